"""The mutation runner, on a toy repository whose verdicts are known."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from mutants_operators import mutants_of, mutated

RUNNER = Path(__file__).parents[1] / "scripts" / "mutants.py"
SOURCE = """\
LIMIT = 3


def is_low(hp):
    return hp < LIMIT


def drain(pool):
    while pool:
        pool.pop()
    return pool
"""
TESTS = """\
from stonegaze.systems.toy import drain, is_low


def test_low():
    assert is_low(0) and not is_low(9)


def test_drain():
    assert drain([1]) == []
"""


def changes(source):
    return [mutant.name.removeprefix("toy.py ") for mutant in mutants_of("toy.py", source)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a = b <= c", ["b <= c -> b < c", "b <= c -> b > c"]),
        ("a = b + c", ["b + c -> b - c"]),
        ("a = b and not c", ["b and (not c) -> b or not c", "not c -> c"]),
        ("a = min(b, 2)", ["min(b, 2) -> max(b, 2)", "a = min(b, 2) -> a = min(b, 3)"]),
        ("a = b if c else True", ["c -> not c", "if c else True -> if c else False"]),
        ("a.b = c; a.b = c", ["a.b = c -> pass", "a.b = c -> pass (2)"]),
        ("def f(a: b | c) -> d[1]:\n    'Words.'\n    assert a > 1", []),
    ],
)
def test_what_is_mutated(source, expected):
    assert changes(source) == [f"module: {change}" for change in expected]


def test_each_mutant_holds_its_own_change_alone():
    results = []
    for mutant in mutants_of("toy.py", "a = 10 - 4"):
        exec(mutated("a = 10 - 4", mutant.number, "toy.py")[1], names := {})
        results.append(names["a"])
    assert results == [10 + 4, 11 - 4, 10 - 5]


@pytest.mark.skipif(sys.version_info < (3, 12) or sys.platform != "linux", reason="needs sys.monitoring and fork")
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_run_judges_each_mutant_and_carries_on_with_new_tests(tmp_path):
    checkout, tests = tmp_path / "toy", tmp_path / "toy/tests/systems/test_toy.py"
    files = {"__init__.py": "", "pytest.ini": "[pytest]", "systems/toy.py": SOURCE, "tests/systems/test_toy.py": TESTS}
    for name, text in files.items():
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / name).write_text(text)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}

    def run(*command):
        return subprocess.run(command, cwd=checkout, env=environment, capture_output=True, text=True)

    run("git", "init")
    run("git", "add", ".")
    command = sys.executable, RUNNER, tmp_path / "work", "0", "9", "--commit", run("git", "write-tree").stdout.strip()

    assert "killed now: 3 of 5 (60.0%), 1 by timeout" in run(*command).stdout
    assert run("git", "status", "--short").stdout.splitlines() == [f"A  {name}" for name in files]

    tests.write_text(TESTS + "\n\ndef test_edge():\n    assert not is_low(3)\n")
    report = run(*command).stdout
    assert "killed at first: 3 of 5" in report
    assert "killed now: 5 of 5" in report
    log = [json.loads(line) for line in (tmp_path / "work/log.jsonl").read_text().strip().splitlines()]
    assert {(line["mutant"], line["ran"]) for line in log[5:]} == {
        ("systems/toy.py module: LIMIT = 3 -> LIMIT = 4", 1),
        ("systems/toy.py is_low: hp < LIMIT -> hp <= LIMIT", 1),
    }

    tests.write_text(TESTS + "\n\ndef test_wrong():\n    assert is_low(3)\n")
    refused = run(*command)
    assert refused.returncode == 1
    assert "fail without any mutant:\ntests/systems/test_toy.py::test_wrong" in refused.stderr
