"""Cover between spaces and from a grid corner."""

from collections.abc import Collection, Sequence
from itertools import product
from typing import Literal, TypeAlias

from .layer import Layer
from .measure import Cell, cells_round
from .rays import CELL, FORWARD_RAYS, blockers, from_corner

Cover: TypeAlias = Literal["none", "soft", "cover", "total"]
_CORNERS = [from_corner(corner) for corner in range(4)]


def adjacent_cover(barriers: Layer, attacker: Sequence[Cell], target: Sequence[Cell]) -> Cover:
    """Cover against a blow from next door: every ray must be clear, and creatures do not count."""
    for a, b in product(attacker, target):
        if abs(a[0] - b[0]) <= 1 >= abs(a[1] - b[1]) and barriers.clear_rays(a, b) & FORWARD_RAYS == FORWARD_RAYS:
            return "none"
    return "cover"


def distant_cover(barriers: Layer, attacker: Sequence[Cell], target: Sequence[Cell], crowd: Collection[Cell]) -> Cover:
    """Cover against any other attack, from the attacker's best corner. `crowd` is the cells of third creatures."""
    best: Cover = "cover"
    for a, b in product(attacker, target):
        clear = barriers.clear_rays(a, b)
        corners = [rays for rays in _CORNERS if clear & rays == rays]
        if not corners:
            continue
        if not crowd:
            return "none"
        on_the_way = blockers(b[0] - a[0], b[1] - a[1])
        screened = 0
        for x, y in crowd:
            screened |= on_the_way.get((x - a[0], y - a[1], CELL), 0)
        if any(not rays & screened for rays in corners):
            return "none"
        best = "soft"
    return best


def sides_of(effect: Layer, corner: Cell) -> list[list[Cell]]:
    """The open cells round a corner, grouped by what an effect can pass between."""
    sides: list[list[Cell]] = []
    for cell in cells_round(corner):
        if effect.blocks(cell):
            continue
        joined = [
            side
            for side in sides
            if any(abs(x - cell[0]) + abs(y - cell[1]) == 1 and not effect.parts((x, y), cell) for x, y in side)
        ]
        sides = [side for side in sides if side not in joined]
        sides.append([*(other for side in joined for other in side), cell])
    return sides


def _rays_from(corner: Cell, start: Cell) -> int:
    return from_corner(corner[0] - start[0] + 2 * (corner[1] - start[1]))


def corner_has_line(effect: Layer, corner: Cell, side: Sequence[Cell], target: Cell) -> bool:
    return any(effect.has_line(start, target, _rays_from(corner, start)) for start in side)


def corner_is_clear(barriers: Layer, corner: Cell, side: Sequence[Cell], target: Cell) -> bool:
    return any(not ~barriers.clear_rays(start, target) & _rays_from(corner, start) for start in side)
