"""Times rivals on the same inputs, and prints the results as Markdown tables."""

import platform
from collections.abc import Callable, Sequence
from importlib.metadata import version
from time import process_time
from typing import Any

REPEATS = 9


def microseconds(rivals: Sequence[Callable[..., object]], inputs: Sequence[tuple[Any, ...]]) -> list[float]:
    """CPU time per call for each rival, best of several passes. They take turns, so that load hits all alike."""
    best = [float("inf")] * len(rivals)
    for _ in range(REPEATS):
        for number, rival in enumerate(rivals):
            started = process_time()
            for arguments in inputs:
                rival(*arguments)
            best[number] = min(best[number], process_time() - started)
    return [seconds * 1e6 / len(inputs) for seconds in best]


def print_versions() -> None:
    print(f"Python {platform.python_version()}, tcod {version('tcod')}, {platform.machine()}.")
    print("Microseconds of CPU per call. In brackets, tcod's time over ours: above 1, Stonegaze is faster.")


def print_heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def print_row(labels: Sequence[object], times: Sequence[float]) -> None:
    """The first time is tcod's, and the others are ours."""
    peer, *ours = times
    figures = [f"{peer:.1f}", *(f"{time:.1f} ({peer / time:.2f}x)" for time in ours)]
    print(f"| {' | '.join([*map(str, labels), *figures])} |")
