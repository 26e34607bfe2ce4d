"""The rule book: each rule's text, the rulings that bear on it, and where the code cites it."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources.abc import Traversable

from msgspec import Struct

from .bundle import PACKAGE, asset, toml_asset

_RULING = re.compile(r"^\*\*(R\d+) (.+?)\*\*(.*)\n((?:- .*\n?)+)", re.MULTILINE)


class Rule(Struct, frozen=True):
    id: str
    says: str
    kind: str
    code: tuple[str, ...]
    """Each place that implements it, as "file:function". An unbuilt rule has none."""


class Ruling(Struct, frozen=True):
    """A reading chosen where the rules are unclear."""

    id: str
    title: str
    rules: tuple[str, ...]
    points: tuple[str, ...]


@cache
def _catalogue() -> dict[str, dict[str, str]]:
    return {rule["id"]: rule for rule in toml_asset("rules/catalogue.toml")["rule"]}


@cache
def rule_texts(lang: str = "en") -> dict[str, str]:
    english = {name: rule["says"] for name, rule in _catalogue().items()}
    return english if lang == "en" else english | toml_asset(f"rules/{lang}.toml")


def rules(lang: str = "en") -> list[Rule]:
    texts, cited = rule_texts(lang), _citations()
    return [Rule(name, texts[name], rule["kind"], tuple(cited.get(name, ()))) for name, rule in _catalogue().items()]


@cache
def rulings() -> list[Ruling]:
    text = asset("rules/rulings.md").read_text(encoding="utf-8")
    return [
        Ruling(name, title, tuple(re.findall("`(.+?)`", ids)), tuple(line[2:] for line in points.splitlines()))
        for name, title, ids, points in _RULING.findall(text)
    ]


@cache
def _citations() -> dict[str, dict[str, None]]:
    cited: dict[str, dict[str, None]] = {}
    for folder in ("engine", "systems"):
        for path, file in _sources(PACKAGE / folder, folder):
            for statement in ast.parse(file.read_text(encoding="utf-8")).body:
                for node in ast.walk(statement):
                    if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value in _catalogue():
                        cited.setdefault(node.value, {})[f"{path}:{_name_of(statement)}"] = None
    return cited


def _sources(folder: Traversable, path: str) -> Iterator[tuple[str, Traversable]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _sources(entry, f"{path}/{entry.name}")
        elif entry.name.endswith(".py"):
            yield f"{path}/{entry.name}", entry


def _name_of(statement: ast.stmt) -> str:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return statement.name
    return next((node.id for node in ast.walk(statement) if isinstance(node, ast.Name)), str(statement.lineno))
