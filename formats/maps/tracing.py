"""Fits free-drawn lines to the grid, in integers so that a closed outline never leaks.

A line blocks an edge when it crosses the segment between that edge's two cell centres. The one tie-break: every line
is nudged a hair east, and far less south. So a centre that lies on a line is west of it, or north if the line is level.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple, TypeAlias

from ...engine.geometry import Cell
from ...engine.geometry.layout import MAX_SIDE
from ...errors import InvalidValueError

COORDINATE_LIMIT = 1_000_000  # squares; a cropped export keeps the whole level, so this is far past any map
POINT_LIMIT = 1_000_000
WALL_LIMIT = 4 * MAX_SIDE * MAX_SIDE  # edges; every edge of the largest map, twice over

SQUARE = 10_000  # units a square; rounding to these removes the noise of exported floats
_HALF = SQUARE // 2

Spot: TypeAlias = tuple[int, int]
"""A point, in units from the map's top-left corner."""


class Edge(NamedTuple):
    """A unit edge on the grid line `line`, from `start` to `start + 1` along it. Sorting puts runs in order."""

    upright: bool
    line: int
    start: int

    def corner(self, along: int) -> Cell:
        return (self.line, self.start + along) if self.upright else (self.start + along, self.line)


class Tracer:
    """Traces lines onto a map of one size. The map's rim has edges too; what lies beyond it is left out."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height

    def span(self, line: Sequence[Spot]) -> int:
        """How many of the map's rows and columns a line crosses, which is the work of tracing it."""
        return sum(
            len(_centres(a[0], b[0], self.width)) + len(_centres(a[1], b[1], self.height)) for a, b in pairwise(line)
        )

    def edges(self, line: Sequence[Spot]) -> Iterator[Edge]:
        """The edges that a line blocks."""
        for a, b in pairwise(line):
            for row, x in _crossings(a[::-1], b[::-1], self.height, ties_forward=True):
                if 0 <= x <= self.width:
                    yield Edge(True, x, row)
            # Nudged east, a line that falls to the right passes north of a centre that it touched.
            falling = (b[0] - a[0]) * (b[1] - a[1]) > 0
            for column, y in _crossings(a, b, self.width, ties_forward=not falling):
                if 0 <= y <= self.height:
                    yield Edge(False, y, column)

    def enclosed(self, outlines: Iterable[Sequence[Spot]]) -> list[int]:
        """An int per row, with bit x set where a closed outline holds that cell's centre."""
        rows = [0] * self.height
        for outline in outlines:
            inside: dict[int, int] = {}
            for a, b in pairwise(outline):
                for row, x in _crossings(a[::-1], b[::-1], self.height, ties_forward=True):
                    inside[row] = inside.get(row, 0) ^ (1 << min(max(x, 0), self.width)) - 1
            for row, cells in inside.items():
                rows[row] |= cells
        return rows

    def portal_edges(self, portals: Sequence[Sequence[Spot]], walls: Collection[Edge]) -> list[list[Edge]]:
        """Each portal's own edges; the earlier of two keeps one that both cross.

        A portal that is left with none takes a free edge close by. It stays empty only off the map, or where other
        portals hold every edge at its nearest corner.
        """
        taken: set[Edge] = set()
        found = []
        for portal in portals:
            found.append(sorted(set(self.edges(portal)) - taken))
            taken.update(found[-1])
        for portal, edges in zip(portals, found, strict=True):
            if not edges:
                edges += [edge for edge in self._stand_ins(portal[0], portal[-1], walls) if edge not in taken][:1]
                taken.update(edges)
        return found

    def _stand_ins(self, a: Spot, b: Spot, walls: Collection[Edge]) -> list[Edge]:
        """The edges at the corner nearest a portal, best first: along it, in a wall, then close to it."""
        middle = (a[0] + b[0]) / 2 / SQUARE, (a[1] + b[1]) / 2 / SQUARE
        if not (0 <= middle[0] <= self.width and 0 <= middle[1] <= self.height):
            return []
        x, y = int(middle[0] + 0.5), int(middle[1] + 0.5)
        edges = [Edge(True, x, start) for start in (y, y - 1) if 0 <= start < self.height]
        edges += [Edge(False, y, start) for start in (x, x - 1) if 0 <= start < self.width]
        dx, dy = abs(b[0] - a[0]), abs(b[1] - a[1])

        def misfit(edge: Edge) -> tuple[bool, bool, float]:
            across = 2 * (dy if edge.upright else dx) < hypot(dx, dy)
            return across, edge not in walls, dist(middle, edge.corner(0)) + dist(middle, edge.corner(1))

        return sorted(edges, key=misfit)


def check_wall_length(edges: int) -> None:
    if edges > WALL_LIMIT:
        raise InvalidValueError(f"the walls are {edges:,} squares long in all; the limit is {WALL_LIMIT:,}")


def borders(edge: Edge, solid: Sequence[int]) -> bool:
    """Whether a solid cell lies on either side of an edge, and so blocks it already."""
    if edge.upright:
        return bool(solid[edge.start] << 1 >> edge.line & 0b11)
    return any(row >> edge.start & 1 for row in solid[max(edge.line - 1, 0) : edge.line + 1])


def closed(outline: Sequence[Spot]) -> list[Spot] | None:
    """An object's outline with its last side added, or None if it is an open line. Exports leave that side out."""
    if len(outline) < 3:
        return None
    longest = max(dist(a, b) for a, b in pairwise(outline))
    return [*outline, outline[0]] if dist(outline[0], outline[-1]) <= max(longest, SQUARE) else None


def runs(edges: Iterable[Edge]) -> list[tuple[Cell, Cell]]:
    """Edges joined into straight runs, corner to corner."""
    found: list[tuple[Cell, Cell]] = []
    following = None
    for edge in sorted(edges):
        start = found.pop()[0] if edge == following else edge.corner(0)
        found.append((start, edge.corner(1)))
        following = edge.upright, edge.line, edge.start + 1
    return found


def _centres(a: int, b: int, count: int) -> range:
    """The cells along one axis whose centres lie past the lower of two values, up to and on the higher."""
    return range(max((min(a, b) + _HALF) // SQUARE, 0), min((max(a, b) + _HALF) // SQUARE, count))


def _crossings(a: Spot, b: Spot, count: int, *, ties_forward: bool) -> Iterator[tuple[int, int]]:
    """For each cell along the first axis whose centre line a segment crosses, the nearest grid line on the second."""
    (u1, v1), (u2, v2) = sorted((a, b))
    for cell in _centres(u1, u2, count):
        height = (v1 + _HALF) * (u2 - u1) + (cell * SQUARE + _HALF - u1) * (v2 - v1)
        yield cell, (height if ties_forward else height - 1) // (SQUARE * (u2 - u1))
