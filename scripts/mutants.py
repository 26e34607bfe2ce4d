"""Mutation testing of engine/ and systems/, on a uniform random sample. It needs git, fork and Python 3.12.

python scripts/mutants.py FOLDER 0 300     # the first 300 of all the mutants, shuffled
python scripts/mutants.py FOLDER 300 400   # a fresh sample

Run it from the repository's root. FOLDER gets a copy of one commit, and the log. Each run lays the checkout's tests
over that copy and carries on from the log: a survivor meets only the tests that are new or changed.

mutmut finds a module's name from its path under the project, and here the project's root is itself the package.
cosmic-ray edits files in place, and runs one fixed test command for every mutant, which would take minutes each.
"""

import argparse
import ast
import io
import json
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import tarfile
import tomllib
from collections import Counter, defaultdict
from math import inf
from pathlib import Path
from random import Random

from mutants_operators import Lineage, Mutant, mutants_of, mutated
from mutants_trials import Trace, Tracer, Trial, forked, plant

FOLDERS = ("engine", "systems")
TESTS = ("tests/engine", "tests/systems", "tests/cases", "tests/api")
TOO_SLOW = ("tests/api/test_simulation.py", "tests/api/test_campaign.py")
EQUIVALENT = Path(__file__).with_name("mutants_equivalent.toml")
SEED = 1
_NEAR_FILES = 2
_SLOW = 0.25  # seconds: one such test could use up a mutant's time, so they all come last
_EVERY_LINE = -1


def enter_copy(folder: Path, commit: str) -> None:
    """Move into the fixed copy of the source, with the checkout's tests laid over it."""
    copy = folder / "stonegaze"
    if not copy.exists():
        archive = subprocess.run(["git", "archive", commit], stdout=subprocess.PIPE, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(copy, filter="data")
    for stale in (copy / "tests").rglob("*.py"):
        stale.unlink()
    shutil.copytree("tests", copy / "tests", dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    os.chdir(copy)
    sys.path.insert(0, str(folder))


def shuffled_mutants(sources: dict[str, str], kept: Path) -> list[Mutant]:
    if not kept.exists():
        mutants = [mutant for path, source in sources.items() for mutant in mutants_of(path, source)]
        Random(SEED).shuffle(mutants)
        kept.write_text(json.dumps(mutants))
    return [Mutant(*fields) for fields in json.loads(kept.read_text())]


def traced_tests(sources: dict[str, str], kept: Path) -> dict[str, Trace]:
    """What each test reaches. They must all pass on the unmutated source."""
    tracer = Tracer(list(sources), pickle.loads(kept.read_bytes()) if kept.exists() else {})

    def trace(tell):
        tracer.run([*(tests for tests in TESTS if Path(tests).exists()), *(f"--ignore={slow}" for slow in TOO_SLOW)])
        tell((tracer.traces, tracer.failures))

    told, code = forked(trace)
    if code:
        sys.exit(f"tracing the tests ended with code {code}")
    traces, failures = told
    if traces:
        kept.write_bytes(pickle.dumps(traces))
    if failures:
        sys.exit("\n".join(["these fail without any mutant:", *failures]))
    return traces


def _span(node: ast.AST) -> int:
    return (2 << node.end_lineno) - (1 << node.lineno)


def _uses_of(statement: ast.stmt, path: str, sources: dict[str, str]) -> dict[str, int]:
    """The lines that mention a name which this statement binds."""
    bound = [node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store]
    mention = re.compile(rf"\b(?:{'|'.join(bound)})\b")
    return {
        user: sum(1 << number for number, line in enumerate(source.splitlines(), 1) if mention.search(line))
        for user, source in sources.items()
        if bound and (user == path or (not bound[0].startswith("_") and mention.search(source)))
    }


def covering_tests(path: str, lineage: Lineage, sources: dict[str, str], traces: dict[str, Trace]) -> list[str]:
    """Code that runs on import has no trace. It meets the tests of what uses it, and those that only read data."""

    def reaching(lines: dict[str, int]) -> list[str]:
        return [test for test, trace in traces.items() if any(trace.lines.get(f, 0) & lines[f] for f in lines)]

    statement = next(node for node in reversed(lineage) if isinstance(node, ast.stmt))
    function = next((node for node in lineage if isinstance(node, ast.FunctionDef)), None)
    callers = reaching({path: _span(function)} if function else _uses_of(statement, path, sources))
    if callers and function and function is not statement:  # in its body, and not a default or a decorator
        return reaching({path: _span(lineage[-1])}) or reaching({path: _span(statement)})
    about_data = [test for test, trace in traces.items() if not trace.lines]
    return list(dict.fromkeys((callers or reaching({path: _EVERY_LINE}) or list(traces)) + about_data))


def in_batches(path: str, tests: list[str], traces: dict[str, Trace]) -> list[list[str]]:
    """The quick tests of the nearest files, then the rest. Those that take a new way through the module lead."""
    reached: dict[str, int] = defaultdict(int)
    alike: Counter[tuple[str, int]] = Counter()
    ranks, files = {}, {test: test.partition("::")[0] for test in tests}
    for test in sorted(tests, key=lambda test: traces[test].seconds):
        lines = traces[test].lines.get(path, 0)
        is_slow = traces[test].seconds > _SLOW
        reached[files[test]] |= 0 if is_slow else lines
        alike[files[test], lines] += 1
        ranks[test] = is_slow, alike[files[test], lines] * traces[test].seconds
    near = sorted(reached, key=lambda file: (Path(path).stem not in file, -reached[file].bit_count()))[:_NEAR_FILES]
    ordered = sorted(tests, key=ranks.__getitem__)
    first = dict.fromkeys(test for test in ordered if files[test] in near and traces[test].seconds <= _SLOW)
    return [batch for batch in (list(first), [test for test in ordered if test not in first]) if batch]


def try_mutant(mutant: Mutant, sources: dict[str, str], traces: dict[str, Trace], since: int, cap: float) -> dict:
    """Its line of the log, after meeting the tests whose serial is above `since`."""
    lineage, code = mutated(sources[mutant.path], mutant.number, str(Path(mutant.path).resolve()))
    tests = [test for test in covering_tests(mutant.path, lineage, sources, traces) if traces[test].serial > since]

    def trial(tell):
        plant(code)
        Trial(traces, tell).run(in_batches(mutant.path, tests, traces), cap)

    told, exit_code = forked(trial)
    if exit_code not in (0, -signal.SIGPROF, -signal.SIGSEGV):
        sys.exit(f"{mutant.name}: the trial ended with code {exit_code}")
    verdict = "timed out" if exit_code == -signal.SIGPROF else "killed" if "by" in told else "survived"
    return {"mutant": mutant.name, "line": lineage[-1].lineno, "verdict": verdict, "covering": len(tests), **told}


def check_control(killers: set[str], traces: dict[str, Trace]) -> None:
    """The tests that killed must pass when run in the same way without a mutant."""
    tests = sorted(killers & traces.keys())
    told, code = forked(lambda tell: Trial(traces, tell).run([tests], inf))
    if code or told != {"ran": len(tests)}:
        sys.exit(f"the unmutated control fails: {told}")


def read_log(log: Path) -> dict[str, list[dict]]:
    history = defaultdict(list)
    for text in log.read_text().splitlines() if log.exists() else ():
        if text.endswith("}"):
            line = json.loads(text)
            history[line["mutant"]].append(line)
    return history


def tests_met(lines: list[dict], traces: dict[str, Trace]) -> float:
    """The serial up to which tests need not be tried again. A kill stands while its test is unchanged."""
    if not lines:
        return 0
    killer, serial = lines[-1].get("by"), lines[-1]["serial"]
    if killer is None:
        return serial
    return inf if killer == "import" or (killer in traces and traces[killer].serial <= serial) else 0


def summarize(histories: list[list[dict]], total: int) -> None:
    labelled = tomllib.loads(EQUIVALENT.read_text(encoding="utf-8"))
    alive = [lines[-1] for lines in histories if lines[-1]["verdict"] == "survived"]
    gaps = [line for line in alive if line["mutant"] not in labelled]
    for line in sorted(gaps, key=lambda line: line["mutant"]):
        print(f"survives: {line['mutant']}  [line {line['line']}]")
    print(f"sampled: {len(histories)} of {total:,}\nequivalent: {len(alive) - len(gaps)}")
    others = len(histories) - len(alive) + len(gaps)
    for when, place in (("at first", 0), ("now", -1)):
        verdicts = Counter(lines[place]["verdict"] for lines in histories)
        dead = len(histories) - verdicts["survived"]
        print(f"killed {when}: {dead} of {others} ({dead / max(1, others):.1%}), {verdicts['timed out']} by timeout")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the copy and the log are kept, outside the checkout")
    parser.add_argument("first", type=int, help="the place of the first mutant in the shuffle")
    parser.add_argument("stop", type=int, help="the place to stop before")
    parser.add_argument("--commit", default="HEAD", help="what to copy, if the folder is new")
    parser.add_argument("--cap", type=float, default=5, help="seconds of CPU after which a mutant meets no more tests")
    options = parser.parse_args()
    folder = options.folder.resolve()
    if folder.is_relative_to(Path.cwd()) or Path.cwd().is_relative_to(folder / "stonegaze"):
        parser.error("the folder must lie apart from the checkout")
    enter_copy(folder, options.commit)
    paths = sorted(path for name in FOLDERS for path in Path(name).rglob("*.py"))
    sources = {path.as_posix(): path.read_text(encoding="utf-8") for path in paths}
    mutants = shuffled_mutants(sources, folder / "mutants.json")
    traces = traced_tests(sources, folder / "traces.pickle")
    log, serial = folder / "log.jsonl", max(trace.serial for trace in traces.values())
    history, sample, killers = read_log(log), mutants[options.first : options.stop], set()
    for mutant in sample:
        if (since := tests_met(history[mutant.name], traces)) < serial:
            line = {**try_mutant(mutant, sources, traces, int(since), options.cap), "serial": serial}
            history[mutant.name].append(line)
            killers.add(line.get("by"))
            with log.open("a") as file:
                file.write(f"\n{json.dumps(line)}")  # the break comes first, in case the last line was cut short
    check_control(killers, traces)
    summarize([history[mutant.name] for mutant in sample], len(mutants))


if __name__ == "__main__":
    main()
