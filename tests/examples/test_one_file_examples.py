"""Each example runs as it is, and shows what it says it does."""

import ast
import runpy
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
PUBLIC = {f"stonegaze{name}" for name in ("", ".components", ".events", ".rules", ".demo", ".demo.overlay")}
SHOWN = {
    "arrays": ["The far wall is in sight: False then True", "#.......#"],
    "extending": ["Expected damage from the flames: 7/2", "Ogre beats out the flames.", "smothers them: ['burning']"],
    "first_fight": ["Chance of turning to stone: 3/20"],  # half the time, a save that fails on 1 to 6
    "overlays": ["'FullAttack': 1", "is down to 5 hit points"],  # 13, less 1 + 7
    "own_rule": ["Expected damage from the thorns: 9/4"],  # 2.5, on the 18 faces that hit
    "own_world": ["Gazers in my game - 0", "M at 1, 0 gazes 6 squares", "(Sprite(glyph='M'),)"],
    "pieces": ["7 with chance 1/6", "a longsword leaves 2", "silver longsword leaves 12"],  # DR 10/silver
    "roguelike_turns": ["opens a door", "hits Wolf", "has yet to regenerate 7", "shaken: True"],  # 12, less 5
}


@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("*.py")))
def test_an_example_runs(name, capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", [name])
    runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    printed = capsys.readouterr().out
    assert [line for line in SHOWN[name] if line not in printed] == []


def test_examples_use_only_what_is_public_and_the_roguelike_only_in_its_glue():
    users = set()
    for path in EXAMPLES.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        modules = {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
        modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
        ours = {module for module in modules if module.startswith("stonegaze")}
        private = [n for n in nodes if isinstance(n, ast.Attribute) and n.attr[0] == "_" != n.attr[1]]
        assert (ours - PUBLIC, {ast.unparse(node.value) for node in private} - {"self"}) == (set(), set()), path
        users |= {path.name} if ours and path.parent != EXAMPLES else set()
    assert users == {"referee.py"}
