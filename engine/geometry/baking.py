"""Sight from every cell at once. For one offset, a bit stands for each origin, and an obstacle is the map shifted."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from .cell_sets import CellSet, as_cell
from .layer import Layer
from .measure import Cell, length
from .rays import CELL, NORTH, WEST, Obstacle, needed_rays

MAX_BAKED_RADIUS = 24
_DIGIT_OF_BIT = [bytes(ord("0") + (byte >> bit & 1) for byte in range(256)) for bit in range(8)]


class _Way(NamedTuple):
    """A bundle of rays. One of them is clear if none of the `shared` obstacles is there, and some branch is clear."""

    shared: tuple[int, ...]
    branches: tuple["_Way", ...]


class _Plan:
    """The way to each offset of a half plane, since sight is mutual. It depends on no map."""

    def __init__(self, radius: int, parts: int) -> None:
        self.obstacles: dict[Obstacle, int] = {}
        offsets = product(range(-radius, radius + 1), range(radius + 1))
        self.ways = {
            (dx, dy): self._bundled(needed_rays(dx, dy, parts))
            for dx, dy in offsets
            if (dy, dx) > (0, 0) and length(dx, dy) <= radius
        }

    def _bundled(self, rays: list[frozenset[Obstacle]]) -> _Way:
        shared = frozenset.intersection(*rays)
        rays, branches = [ray - shared for ray in rays], []
        while rays and all(rays):
            ((commonest, _),) = Counter(obstacle for ray in rays for obstacle in ray).most_common(1)
            branches.append(self._bundled([ray for ray in rays if commonest in ray]))
            rays = [ray for ray in rays if commonest not in ray]
        numbers = (self.obstacles.setdefault(obstacle, len(self.obstacles)) for obstacle in shared)
        return _Way(tuple(numbers), tuple(branches))


_plan = lru_cache(maxsize=8)(_Plan)


def _clear(way: _Way, origins: int, free: list[int]) -> int:
    """Those of the `origins` from which a way is clear. `free` has, for each obstacle, those that do not have it."""
    shared, branches = way
    for obstacle in shared:
        origins &= free[obstacle]
    if not branches:
        return origins
    clear = 0
    for branch in branches:
        clear |= _clear(branch, origins, free)
    return clear


def _lines(layer: Layer, radius: int) -> Iterator[tuple[Cell, int]]:
    """For each offset within the radius, the origins that have a line that way, as bit `y * width + x`."""
    width, height = layer.width, layer.height
    whole = (1 << width * height) - 1
    plan = _plan(radius, CELL | NORTH | WEST if layer.has_edges else CELL)
    gaps = {part: whole ^ layer.board(part) for part in (CELL, NORTH, WEST)}
    shifts = ((gaps[part], y * width + x) for x, y, part in plan.obstacles)
    free = [board >> shift if shift >= 0 else board << -shift for board, shift in shifts]
    # A ray keeps to the box between its ends. So while both are on the map, no shift wraps round its edge.
    first_column = whole // ((1 << width) - 1)
    fitting = {dx: first_column * ((1 << max(width - abs(dx), 0)) - 1 << max(-dx, 0)) for dx, _ in plan.ways}
    yield (0, 0), whole
    for (dx, dy), way in plan.ways.items():
        if origins := fitting[dx] >> dy * width:
            clear = _clear(way, origins, free)
            yield (dx, dy), clear
            yield (-dx, -dy), clear << dy * width + dx


class AllViews(Mapping[Cell, CellSet]):
    """What is in view from each cell of a map."""

    def __init__(self, sight: Layer, near_sight: Layer, radius: int) -> None:
        self._width, self._height, self._radius = sight.width, sight.height, radius
        self._stride = stride = (sight.width * sight.height + 7) // 8
        boards = dict(_lines(sight, radius))
        if near_sight is not sight:
            boards.update(_lines(near_sight, min(radius, 1)))
        # Every `stride`th byte concerns the same eight origins, so one slice reads a whole view.
        backward = range(radius, -radius - 1, -1)
        self._packed = b"".join([boards.pop(at, 0).to_bytes(stride, "little") for at in product(backward, backward)])

    def __getitem__(self, cell: Cell) -> CellSet:
        x, y = as_cell(cell) or (-1, -1)
        if not (0 <= x < self._width and 0 <= y < self._height):
            raise KeyError(cell)
        byte, bit = divmod(y * self._width + x, 8)
        board = int(self._packed[byte :: self._stride].translate(_DIGIT_OF_BIT[bit]), 2)
        return CellSet(board, x - self._radius, y - self._radius, 2 * self._radius + 1)

    def __iter__(self) -> Iterator[Cell]:
        return product(range(self._width), range(self._height))

    def __len__(self) -> int:
        return self._width * self._height
