"""The sixteen corner-to-corner rays between two spaces, each with what stops it, for those who want to see them."""

from itertools import product
from typing import TypeAlias

from msgspec import Struct

from .features import DOOR_CELL, NEAR_SIGHT, SIGHT, unit_edges
from .grid import Grid, obstacles_of
from .layer import Layer
from .measure import Cell, Point, cells_of
from .rays import CELL, NORTH, Obstacle, trace

Spot: TypeAlias = tuple[float, float]

_CELL_KINDS = {"#": "wall", "g": "glass", "p": "portcullis", "f": "fog", "F": "force", "o": "opening"}


class Ray(Struct, frozen=True):
    """From one grid corner to another."""

    start: Cell
    end: Cell
    blocker: str | None = None
    """A kind of wall, or "door". None if the ray is clear."""
    stop: Spot | None = None
    """Where it meets the blocker, in squares."""


def corner_rays(grid: Grid, flags: int, a: Point, size_a: int, b: Point, size_b: int) -> list[Ray]:
    """Between the two cells, one of each space, that have the most clear rays. Of such pairs, the nearest."""

    def rank(pair: tuple[Cell, Cell]) -> tuple[int, int]:
        (x1, y1), (x2, y2) = pair
        return -_clear(_layer(grid, flags, *pair), *pair).bit_count(), (x1 - x2) ** 2 + (y1 - y2) ** 2

    start, end = min(product(cells_of(a, size_a), cells_of(b, size_b)), key=rank)
    layer = _layer(grid, flags, start, end)
    clear, rays = _clear(layer, start, end), []
    for number in range(16):
        ray = Ray(_corner(start, number >> 2), _corner(end, number & 3))
        if not clear >> number & 1:
            met = ((start[0] + x, start[1] + y, part) for x, y, part in trace(*_offset(start, end), number))
            obstacle = next((x, y, part) for x, y, part in met if layer.codes[y * layer.width + x] & part)
            ray = Ray(ray.start, ray.end, _kind_of(grid, obstacle), _meeting(ray, obstacle))
        rays.append(ray)
    return rays


def _offset(a: Cell, b: Cell) -> Cell:
    return b[0] - a[0], b[1] - a[1]


def _layer(grid: Grid, flags: int, a: Cell, b: Cell) -> Layer:
    return obstacles_of(grid).layer(NEAR_SIGHT if flags == SIGHT and max(map(abs, _offset(a, b))) <= 1 else flags)


def _clear(layer: Layer, a: Cell, b: Cell) -> int:
    """A pair of corners is traced from both ends, and either way will do."""
    rays = layer.clear_rays(a, b)
    return (rays | rays >> 16) & 0xFFFF


def _corner(cell: Cell, corner: int) -> Cell:
    return cell[0] + (corner & 1), cell[1] + (corner >> 1)


def _kind_of(grid: Grid, obstacle: Obstacle) -> str:
    x, y, part = obstacle
    if part == CELL:
        return "door" if grid.rows[y][x] == DOOR_CELL else _CELL_KINDS.get(grid.rows[y][x], "wall")
    edge = ((x, y - 1) if part == NORTH else (x - 1, y)), (x, y)
    return next((wall.kind for wall in grid.walls if edge in unit_edges(wall.start, wall.end)), "door")


def _meeting(ray: Ray, obstacle: Obstacle) -> Spot:
    x, y, part = obstacle
    spans = (x, x + (part in (CELL, NORTH))), (y, y + (part != NORTH))
    entries = (
        min((low - start) / (end - start), (high - start) / (end - start))
        for (low, high), start, end in zip(spans, ray.start, ray.end, strict=True)
        if start != end
    )
    share = min(max(0.0, *entries, 0.0), 1.0)
    dx, dy = _offset(ray.start, ray.end)
    return ray.start[0] + share * dx, ray.start[1] + share * dy
