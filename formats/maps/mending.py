"""Mends what snapping free-drawn walls to the grid would spoil: a narrow doorway, and a lamp close to its wall."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import dist
from typing import TypeAlias

from .tracing import SQUARE, Spot

_Segment: TypeAlias = tuple[Spot, Spot]

_NARROWEST = SQUARE // 2  # what a creature can squeeze through; less is a slip of the pen
_STRAIGHT = 0.9  # the cosine of the angle by which a wall may turn at a doorway
_WORK_LIMIT = 5_000_000  # segments looked at; past it, the map stays as it was traced


class Drawing:
    """All the lines of a map as they were drawn: `walls`, and the portals and objects that may close a gap in one."""

    def __init__(self, walls: Sequence[Sequence[Spot]], others: Sequence[Sequence[Spot]]) -> None:
        self._walls = walls
        self._segments = [(a, b) for line in (*walls, *others) for a, b in pairwise(line) if a != b]
        self._work = 0

    def doorways(self) -> Iterator[_Segment]:
        """The bare gaps of less than a square in a wall, which may fall between two cell centres and be lost."""
        meetings = Counter(spot for segment in self._segments for spot in segment)
        ends: dict[Spot, list[_Segment]] = defaultdict(list)
        for line in self._walls:
            for way in (line, line[::-1]):
                if way and meetings[end := way[0]] == 1 and (before := next((s for s in way if s != end), None)):
                    ends[end[0] // SQUARE, end[1] // SQUARE].append((before, end))
        for (x, y), here in ends.items():
            around = [end for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)) for end in ends.get(cell, ())]
            if not self._affords(len(here) * len(around)):
                return
            for (before, a), (after, b) in product(here, around):
                narrow = a < b and _NARROWEST <= dist(a, b) < SQUARE
                if narrow and _runs_on(before, a, b) and _runs_on(after, b, a) and self._is_bare(a, b):
                    yield a, b

    def beside_its_wall(self, lamp: Spot, width: int, height: int) -> Spot:
        """The nearest place to a lamp in a cell of its own room. Its own cell may have gone to the room next door."""
        x, y = lamp[0] // SQUARE, lamp[1] // SQUARE
        near = self._near(lamp) or []
        cells = product(range(max(x - 1, 0), min(x + 2, width)), range(max(y - 1, 0), min(y + 2, height)))
        centres = [(across * SQUARE + SQUARE // 2, down * SQUARE + SQUARE // 2) for across, down in cells]
        seen = [centre for centre in centres if not any(_cross(lamp, centre, *segment) for segment in near)]
        if not seen or (x * SQUARE + SQUARE // 2, y * SQUARE + SQUARE // 2) in seen or x == width or y == height:
            return lamp
        (across, down), reach = min(seen, key=lambda centre: dist(centre, lamp)), SQUARE * 2 // 5
        return min(max(lamp[0], across - reach), across + reach), min(max(lamp[1], down - reach), down + reach)

    def _is_bare(self, a: Spot, b: Spot) -> bool:
        """Whether one can step through the middle of a gap, from half a square before it to as far beyond."""
        x, y = (a[0] + b[0]) // 2, (a[1] + b[1]) // 2
        scale = SQUARE * 0.55 / dist(a, b)
        across, down = round((a[1] - b[1]) * scale), round((b[0] - a[0]) * scale)
        near, step = self._near((x, y)), ((x - across, y - down), (x + across, y + down))
        return near is not None and not any(_cross(*step, *segment, touching=True) for segment in near)

    def _near(self, spot: Spot) -> list[_Segment] | None:
        if not self._affords(len(self._segments)):
            return None
        left, top, right, bottom = (part + way * 2 * SQUARE for way in (-1, 1) for part in spot)
        return [
            (a, b)
            for a, b in self._segments
            if not (a[0] < left > b[0] or a[0] > right < b[0] or a[1] < top > b[1] or a[1] > bottom < b[1])
        ]

    def _affords(self, work: int) -> bool:
        self._work += work
        return self._work <= _WORK_LIMIT


def _runs_on(a: Spot, b: Spot, c: Spot) -> bool:
    return (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) >= _STRAIGHT * dist(a, b) * dist(b, c)


def _cross(a: Spot, b: Spot, c: Spot, d: Spot, *, touching: bool = False) -> bool:
    """Whether the segments ab and cd cross. With `touching`, an end of ab that lies on cd counts too."""

    def side(start: Spot, end: Spot, spot: Spot) -> int:
        return (end[0] - start[0]) * (spot[1] - start[1]) - (end[1] - start[1]) * (spot[0] - start[0])

    return side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) < touching
