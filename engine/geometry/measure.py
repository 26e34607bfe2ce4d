"""Distances between cells and spaces. Diagonals count 1-2-1, and obstacles are ignored."""

from collections.abc import Sequence
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]
Cube: TypeAlias = tuple[int, int, int]
Point: TypeAlias = Sequence[int]
"""(x, y), or (x, y, z) above the ground."""


def cube(point: Point) -> Cube:
    return point[0], point[1], point[2] if len(point) > 2 else 0


def length(dx: int, dy: int, dz: int = 0) -> int:
    """The length of an offset, in squares."""
    dx, dy = abs(dx), abs(dy)
    if not dz:
        return dx + dy // 2 if dx > dy else dy + dx // 2
    least, middle, most = sorted((dx, dy, abs(dz)))
    return (4 * most + 2 * middle + least) // 4


def gap(a: int, size_a: int, b: int, size_b: int) -> int:
    """The offset along one axis between the nearest cells of two spaces."""
    if a < b:
        return b - a - size_a + 1 if b - a >= size_a else 0
    return a - b - size_b + 1 if a - b >= size_b else 0


def gaps(a: Cube, size_a: int, b: Cube, size_b: int) -> Cube:
    if size_a == 1 == size_b:
        return abs(a[0] - b[0]), abs(a[1] - b[1]), abs(a[2] - b[2])
    return gap(a[0], size_a, b[0], size_b), gap(a[1], size_a, b[1], size_b), gap(a[2], size_a, b[2], size_b)


def distance(a: Cube, size_a: int, b: Cube, size_b: int) -> int:
    if size_a == 1 == size_b:
        return length(a[0] - b[0], a[1] - b[1], a[2] - b[2])
    return length(*gaps(a, size_a, b, size_b))


def in_reach(a: Cube, size_a: int, b: Cube, size_b: int, reach: int) -> bool:
    offset = gaps(a, size_a, b, size_b)
    # A reach of 2 takes in the second diagonal, or a walker could come up it unthreatened.
    return max(offset) <= 2 if reach == 2 else length(*offset) <= reach


def cells_of(at: Point, size: int) -> list[Cell]:
    """The cells of the space whose top-left cell is `at`."""
    if size == 1:
        return [(at[0], at[1])]
    return [(at[0] + i, at[1] + j) for i in range(size) for j in range(size)]


def cells_round(corner: Point) -> list[Cell]:
    return cells_of((corner[0] - 1, corner[1] - 1), 2)


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def heading(offset: Cube) -> Cube:
    """The nearest direction made of -1, 0 and 1. 5/12 is close to the tangent of 22.5 degrees."""
    longest = max(map(abs, offset))
    x, y, z = (sign(part) if 12 * abs(part) > 5 * longest else 0 for part in offset)
    return x, y, z
