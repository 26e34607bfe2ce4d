"""Running a check over a range of seeds, with a log from which a later run carries on."""

import argparse
import json
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path


def parser_for(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("stop", type=int, nargs="?", help="the seed to stop before; without it, one seed is shown")
    parser.add_argument("--log", type=Path, help="a line of JSON a seed; those that passed before are skipped")
    parser.add_argument("--stat-blocks", type=Path, nargs="*", default=[], metavar="DIR", help="creatures to import")
    return parser


def _fault(error: Exception) -> str:
    """Short, and alike for faults of one kind."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return getattr(error, "invariant", None) or f"{type(error).__name__} in {Path(place.filename).name}:{place.name}"


def _attempts(check: Callable[[int], dict], seeds: list[int]) -> Iterator[dict]:
    for seed in seeds:
        began = time.process_time()
        try:
            line = check(seed)
        except Exception as error:
            line = {"fault": _fault(error)}
            print(f"seed {seed}: {line['fault']}: {str(error).removeprefix(line['fault'])[:200]}", flush=True)
        yield {"seed": seed, **line, "cpu_seconds": round(time.process_time() - began, 3)}


def run(check: Callable[[int], dict], seeds: range, log: Path | None) -> list[dict]:
    """The latest line for each of these seeds. A seed that failed before is tried again."""
    written = log.read_text().splitlines() if log and log.exists() else []
    lines = {line["seed"]: line for line in (json.loads(text) for text in written if text.endswith("}"))}
    for line in _attempts(check, [seed for seed in seeds if seed not in lines or "fault" in lines[seed]]):
        lines[line["seed"]] = line
        if log:
            with log.open("a") as file:
                file.write(f"\n{json.dumps(line)}")  # the break comes first, in case the last line was cut short
    return [lines[seed] for seed in seeds]


def summarize(lines: list[dict]) -> int:
    """Print the sum of each count and a tally of each word. Returns the exit status."""
    print(f"seeds: {len(lines):,}")
    for key in sorted({key for line in lines for key, value in line.items() if not isinstance(value, list)} - {"seed"}):
        values = [line[key] for line in lines if key in line]
        tally = ", ".join(f"{word} {count:,}" for word, count in Counter(values).most_common())
        print(f"{key}: {tally if isinstance(values[0], str) else f'{sum(values):,.0f}'}")
    return int(any("fault" in line for line in lines))
