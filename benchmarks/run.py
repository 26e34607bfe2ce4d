"""Measures Stonegaze and its peers, taking turns in one run, and prints the tables of docs/speed.md."""

import argparse
import platform
from collections.abc import Callable, Iterable
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from footprint import peaks
from maps import levels
from timing import Line


class Row(NamedTuple):
    work: str
    beside: str
    target: float | None
    measure: str
    """A module and a function. They are loaded only if wanted, and those of the geometry take a map."""


_PERMISSIVE, _DIJKSTRA, _TWO_ROLLS = "tcod PERMISSIVE_8", "tcod dijkstra2d", "d20 rolling `1d20+7` and `1d8+4`"
ROWS = {
    "bake": Row("Sight from every square, radius 12", "tcod symmetric shadowcast", 3, "sight.all_views"),
    "view": Row("One field of view, radius 8", _PERMISSIVE, 0.75, "sight.one_view"),
    "line": Row("Line of effect, up to 12 squares", "tcod bresenham and a check", 1, "sight.lines"),
    "range": Row("Movement range, 6 and 12 squares", _DIJKSTRA, 1.5, "movement.ranges"),
    "attack": Row("One whole explained attack", _TWO_ROLLS, 0.5, "fights.attacks"),
    "turn": Row("One whole turn, four against four", _TWO_ROLLS, 0.1, "fights.turns"),
    "processes": Row("Simulation on 2 processes", "1 process", 1.7, "fights.two_processes"),
    "crowd": Row("A turn among 2,000 creatures", "a turn among 20", 0.5, "crowds.turns"),
    "view-list": Row("One field of view, radius 8, as a list", _PERMISSIVE, None, "sight.listed_view"),
    "view-far": Row("One field of view, radius 24", _PERMISSIVE, None, "sight.far_view"),
    "range-list": Row("Movement range, as a list", _DIJKSTRA, None, "movement.listed_ranges"),
    "path": Row("The cost of a long path", "tcod A*", None, "movement.paths"),
    "start": Row("Start-up", "`import tcod, d20`", None, "footprint.start_up"),
}
MEMORY = "memory"
_ON_MAPS = ("sight", "movement")


def measured(row: Row, files: list[Path]) -> Iterable[Line]:
    module, name = row.measure.split(".")
    measure: Callable[..., Iterable[Line]] = getattr(import_module(module), name)
    return (line for level in levels(files) for line in measure(level)) if module in _ON_MAPS else measure()


def print_heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def as_time(microseconds: float) -> str:
    amount, unit = (microseconds, "µs") if microseconds < 999.5 else (microseconds / 1000, "ms")
    return f"{amount:.3g} {unit}" if amount < 999.5 else f"{amount / 1000:.3g} s"


def as_ratio(ratio: float) -> str:
    return f"{ratio:.2f}x" if 0.1 <= ratio < 10 else f"{ratio:.2g}x"


def verdict(row: Row, ratio: float) -> str:
    against_target = [] if row.target is None else ["met" if ratio >= row.target else "**missed**"]
    return ", ".join([*against_target, "faster" if ratio >= 1 else "slower"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"all by default: {', '.join([*ROWS, MEMORY])}")
    parser.add_argument("--skip", action="append", default=[], metavar="ROW", help="leave one out; may be repeated")
    parser.add_argument("--maps", type=Path, metavar="FOLDER", help="also use the Moving AI .map files in this folder")
    options = parser.parse_args()
    if unknown := {*options.rows, *options.skip} - {*ROWS, MEMORY}:
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    files = sorted(options.maps.glob("*.map")) if options.maps else []
    if options.maps and not files:
        parser.error(f"no .map file in {options.maps}")
    wanted = [name for name in options.rows or [*ROWS, MEMORY] if name not in options.skip]

    print(f"Python {platform.python_version()}, {platform.machine()}, tcod {version('tcod')}, d20 {version('d20')}.")
    print("A ratio is the peer's time over ours: above 1, Stonegaze is faster.")
    means = {}
    print_heading("Row", "Case", "Peer", "Stonegaze", "Ratio")
    for name in (name for name in wanted if name in ROWS):
        counted = []
        for line in measured(ROWS[name], files):
            print_row(name, line.case, as_time(line.theirs), as_time(line.ours), as_ratio(line.ratio))
            counted += [line.ratio] * line.counts
        means[name] = geometric_mean(counted)
    print_heading("Row", "Work", "Beside", "Target", "Ratio", "Result")
    for name, ratio in means.items():
        row = ROWS[name]
        print_row(
            name, row.work, row.beside, f"{row.target}x" if row.target else "", as_ratio(ratio), verdict(row, ratio)
        )
    if MEMORY in wanted:
        print_heading("Peak resident memory", "MB")
        for case, megabytes in peaks():
            print_row(case, f"{megabytes:.0f}")


if __name__ == "__main__":
    main()
