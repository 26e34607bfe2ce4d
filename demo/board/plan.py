"""A map as a mason reads it: where walls show a face, which are pillars, which way a gate runs."""

from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import NamedTuple
from zlib import crc32

from pygame import Rect

from ...engine.geometry import Cell, Grid
from ...engine.geometry.features import unit_edges
from .decor import Decor, Patch

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
AROUND = (*SIDES, (-1, -1), (1, -1), (1, 1), (-1, 1))
_OPEN_GROUND = ".~fwsc^"


class Edge(NamedTuple):
    """One square's length of thin wall, running south from a corner if `upright`, else east."""

    corner: Cell
    upright: bool
    kind: str


def cells_in(area: Rect) -> Iterator[Cell]:
    """The cells of a rectangle in squares, row by row."""
    return ((x, y) for y, x in product(range(area.top, area.bottom), range(area.left, area.right)))


def blocks(area: Rect, side: int) -> Iterator[Cell]:
    """The top left corners of the aligned blocks that cover an area."""
    for y in range(area.top // side * side, area.bottom, side):
        for x in range(area.left // side * side, area.right, side):
            yield x, y


def edges_of(start: Cell, end: Cell, kind: str) -> Iterator[Edge]:
    """A run from corner to corner, cut into single edges."""
    return (Edge(corner, start[0] == end[0], kind) for _, corner in unit_edges(start, end))


def scatter(cell: Cell, purpose: str, choices: int) -> int:
    """A number below `choices` that depends only on the place, so a map looks the same at every zoom and run."""
    return (crc32(f"{purpose}{cell}".encode()) * 2654435761 >> 20) % choices


class Plan:
    """Questions about how a map looks. Beyond its edge is solid rock."""

    def __init__(self, grid: Grid, decor: Decor) -> None:
        self.grid, self.decor = grid, decor
        self.bounds = Rect(0, 0, grid.width, grid.height)
        self.fixtures = {fixture.at: fixture.prop for fixture in decor.fixtures}
        self._patches = [*reversed(decor.patches)]
        self._elsewhere = Patch(decor.ground, (0, 0, grid.width, grid.height), decor.litter)
        self._covered = [Rect(area) for area in (*decor.rails, *(carpet.area for carpet in decor.carpets))]
        self._covered += [Rect(inlay.at, (ceil(inlay.size),) * 2) for inlay in decor.inlays]
        self._runs: list[tuple[Cell, Cell, str]] = [(wall.start, wall.end, wall.kind) for wall in grid.walls]
        self._runs += [(start, end, "door") for door in grid.doors for start, end in door.edges]
        self._run_bounds = [Rect(min(a, b), (abs(b[0] - a[0]) + 1, abs(b[1] - a[1]) + 1)) for a, b, _ in self._runs]

    def symbol(self, x: int, y: int) -> str:
        return self.grid.rows[y][x] if 0 <= x < self.grid.width and 0 <= y < self.grid.height else "#"

    def patch_at(self, cell: Cell) -> Patch:
        return next((patch for patch in self._patches if Rect(patch.area).collidepoint(cell)), self._elsewhere)

    def is_covered(self, cell: Cell) -> bool:
        return any(area.collidepoint(cell) for area in self._covered)

    def is_pillar(self, x: int, y: int) -> bool:
        return self.symbol(x, y) == "#" and all(self.symbol(x + dx, y + dy) in _OPEN_GROUND for dx, dy in SIDES)

    def is_wall(self, x: int, y: int) -> bool:
        return self.symbol(x, y) == "#" and not self.is_pillar(x, y)

    def has_face(self, x: int, y: int) -> bool:
        """Whether a wall shows its bricks, having floor to its south."""
        return self.symbol(x, y + 1) != "#" and self.is_wall(x, y)

    def is_buried(self, x: int, y: int) -> bool:
        return all(self.symbol(x + dx, y + dy) == "#" for dx, dy in AROUND)

    def is_upright(self, x: int, y: int) -> bool:
        """Whether a gate or a door in this cell runs north to south."""
        north, east, south, west = (self.symbol(x + dx, y + dy) not in _OPEN_GROUND for dx, dy in SIDES)
        return north + south > east + west

    def edges_in(self, area: Rect) -> Iterator[Edge]:
        """The thin walls and door edges that start in an area."""
        for number in area.collidelistall(self._run_bounds):
            yield from (edge for edge in edges_of(*self._runs[number]) if area.collidepoint(edge.corner))
