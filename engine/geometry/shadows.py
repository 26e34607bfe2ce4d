"""Field of view by shadow tables: every ray to every cell of a window is one bit, and obstacles clear bits."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from .cell_sets import CellSet, marked, packed
from .layer import Layer
from .measure import Cell, length
from .rays import CELL, NORTH, WEST, Obstacle, needed_rays
from .walking import Floor

_SMALL, _LARGE = 8, 12  # the radii that have tables
_CHUNK = 9  # bits of a row looked up at once
_CHUNK_MASK = (1 << _CHUNK) - 1
_THIRD_CHUNK = 1 << 2 * _CHUNK
_DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


class _Shadows(dict[int, int]):
    """The rays that survive each pattern of a chunk of obstacles, worked out when first met."""

    def __init__(self, survivors: list[int], every_ray: int) -> None:
        self._survivors = survivors
        self[0] = every_ray

    def __missing__(self, pattern: int) -> int:
        lowest = pattern & -pattern
        alive = self._survivors[lowest.bit_length() - 1]
        if pattern != lowest:
            alive &= self[pattern ^ lowest]
        self[pattern] = alive
        return alive


_RowTables: TypeAlias = tuple[_Shadows, _Shadows, _Shadows, int]
"""The three chunks of a row, and the rays to the rows beyond it."""


class _HalfWindow:
    """The tables of the rows from the origin's outward, to the south (`way` 1) or the north (-1)."""

    def __init__(self, radius: int, way: int, parts: int) -> None:
        side = 2 * radius + 1
        plane = side * (radius + 1)
        rows = [way * step for step in range(radius + 1)]
        shadow: dict[Obstacle, int] = {}
        targets = dict.fromkeys(rows, 0)
        for dy in rows:
            for dx in range(-radius, radius + 1):
                if length(dx, dy) > radius:
                    continue
                for ray, met in enumerate(needed_rays(dx, dy, parts)):
                    bit = 1 << ray * plane + (dy - min(rows)) * side + dx + radius
                    targets[dy] |= bit
                    for obstacle in met:
                        shadow[obstacle] = shadow.get(obstacle, 0) | bit
        self.rays = sum(targets.values())

        def tables(step: int, part: int) -> _RowTables:
            survivors = [self.rays & ~shadow.get((dx, rows[step], part), 0) for dx in range(-radius, radius + 1)]
            first, second, third = (_Shadows(survivors[n * _CHUNK :][:_CHUNK], self.rays) for n in range(3))
            return first, second, third, sum(targets[far] for far in rows[step + 1 :])

        self.tables = {p: [tables(step, p) for step in range(radius + 1)] for p in (CELL, NORTH, WEST) if p & parts}
        planes = -(-self.rays.bit_length() // plane)
        halves = [1 << power for power in reversed(range((planes - 1).bit_length()))]
        self.folds = [(half * plane, (1 << half * plane) - 1) for half in halves]


@cache
def _halves(radius: int, parts: int) -> tuple[_HalfWindow, _HalfWindow]:
    return _HalfWindow(radius, -1, parts), _HalfWindow(radius, 1, parts)


class _Lantern:
    """The tables of one radius, set on one map. The map is turned, so that bits come in the order of sorted cells."""

    def __init__(self, layer: Layer, radius: int) -> None:
        turned = layer.transposed
        edges = {NORTH: turned.north_rows, WEST: turned.west_rows} if layer.has_edges else {}
        rows = {CELL: turned.cell_rows, **edges}
        self._radius, self._width, self._height = radius, layer.width, layer.height
        padded = {part: [row << radius for row in rows[part]] for part in rows}
        west, east = _halves(radius, sum(rows))
        self._halves = [
            (west.rays, [(padded[part][::-1], west.tables[part]) for part in rows], west.folds, 0),
            (east.rays, [(padded[part], east.tables[part]) for part in rows], east.folds, radius * (2 * radius + 1)),
        ]

    def board(self, x: int, y: int) -> int:
        """The cells of the map within the radius that have a line from (x, y), in a square that is centred on it."""
        radius, width, height = self._radius, self._width, self._height
        window, board = (2 << 2 * radius) - 1, 0
        for alive, obstacles, folds, place in self._halves:
            for rows, tables in obstacles:
                row = x if place else width - 1 - x
                for first, second, third, farther in tables if row + radius < width else tables[: width - row]:
                    if bits := rows[row] >> y & window:
                        alive &= first[bits & _CHUNK_MASK] & second[bits >> _CHUNK & _CHUNK_MASK]
                        if bits >= _THIRD_CHUNK:
                            alive &= third[bits >> 2 * _CHUNK]
                        if not alive & farther:  # no ray to a row beyond is left
                            break
                    row += 1
            for shift, low in folds:
                alive = alive >> shift | alive & low
            board |= alive << place
        if radius <= x < width - radius and radius <= y < height - radius:
            return board
        across = max(-x, -radius), min(width - x, radius + 1)
        return board & _box(radius, *across, max(-y, -radius), min(height - y, radius + 1))


class Viewer:
    """Fields of view on one map. For a cell's neighbours, `near_sight` has the last word."""

    def __init__(self, sight: Layer, near_sight: Layer) -> None:
        self._sight = sight
        self._near = None if near_sight is sight else near_sight
        self._lanterns: dict[int, _Lantern] = {}

    def view(self, x: int, y: int, radius: int) -> CellSet:
        half = _SMALL if radius <= _SMALL else _LARGE
        if half not in self._lanterns:
            self._lanterns[half] = _Lantern(self._sight, half)
        board, side = self._lanterns[half].board(x, y), 2 * half + 1
        if radius < half:
            board &= _disc(half, radius)
        # Fog cells hide no neighbour, and only a diagonal one has cells in between.
        for dx, dy in _DIAGONALS if self._near and radius else ():
            on_map = 0 <= x + dx < self._sight.width and 0 <= y + dy < self._sight.height
            if on_map and self._near and self._near.has_line((x, y), (x + dx, y + dy)):
                board |= 1 << (half + dx) * side + half + dy
        tabled = CellSet(board, x - half, y - half, side)
        return tabled if radius <= half else packed([*tabled, *_beyond_the_tables(self._sight, (x, y), radius)])


def _beyond_the_tables(layer: Layer, origin: Cell, radius: int) -> Iterator[Cell]:
    for y, x in _candidates(layer, origin, radius):
        if _LARGE < length(x - origin[0], y - origin[1]) <= radius and layer.has_line(origin, (x, y)):
            yield x, y


@lru_cache(maxsize=1024)
def _box(radius: int, left: int, right: int, top: int, bottom: int) -> int:
    """The part of a window between these offsets from its centre. The right and the bottom are left out."""
    column = (1 << radius + bottom) - (1 << radius + top)
    return sum(column << (radius + dx) * (2 * radius + 1) for dx in range(left, right))


@cache
def _disc(table: int, radius: int) -> int:
    span = range(-table, table + 1)
    return sum(1 << bit for bit, (dx, dy) in enumerate(product(span, span)) if length(dx, dy) <= radius)


def _candidates(layer: Layer, origin: Cell, radius: int) -> Iterator[tuple[int, int]]:
    """Each (y, x) that may have a line. A ray never turns back on either axis, so a walk that never does finds all."""
    x, y = origin
    right, bottom = min(x + radius + 1, layer.width), min(y + radius + 1, layer.height)
    window = Floor(layer, (max(x - radius, 0), max(y - radius, 0), right, bottom))
    open_west, open_north = ~window.crop(layer.west_rows), ~window.crop(layer.north_rows)
    found = 0
    for east, south in product((False, True), repeat=2):
        frontier = window.bit(origin)
        while frontier:
            across = frontier << 1 & open_west if east else (frontier & open_west) >> 1
            along = frontier << window.stride & open_north if south else (frontier & open_north) >> window.stride
            found |= across | along
            frontier = (across | along) & window.stand
    return marked(found & window.whole, range(window.top, bottom), range(window.left, right + 1))
