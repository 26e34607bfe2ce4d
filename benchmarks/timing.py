"""Times rivals on the same inputs, taking turns, so that whatever else the machine is doing hits all alike."""

from collections.abc import Callable, Sequence
from time import process_time
from typing import Any, NamedTuple

REPEATS = 9


class Line(NamedTuple):
    """One comparison, in microseconds. Only those that `count` go into the mean that is held against the target."""

    case: str
    theirs: float
    ours: float
    counts: bool = True

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def microseconds(
    rivals: Sequence[Callable[..., object]], inputs: Sequence[tuple[Any, ...]], repeats: int = REPEATS
) -> list[float]:
    """CPU time per call for each rival, best of several passes."""
    best = [float("inf")] * len(rivals)
    for _ in range(repeats):
        for number, rival in enumerate(rivals):
            started = process_time()
            for arguments in inputs:
                rival(*arguments)
            best[number] = min(best[number], process_time() - started)
    return [seconds * 1e6 / len(inputs) for seconds in best]


class Stopwatch:
    """Adds up the CPU time of the blocks that it is entered for, and divides it by what they `did`."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.did = 0

    def __enter__(self) -> None:
        self._started = process_time()

    def __exit__(self, *exception: object) -> None:
        self.seconds += process_time() - self._started

    @property
    def microseconds(self) -> float:
        return self.seconds * 1e6 / self.did
