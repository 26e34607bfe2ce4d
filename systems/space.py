"""The room that creatures take up, and how far apart they are."""

from collections.abc import Iterator
from typing import get_args

from ..components.base import Component
from ..components.body import Body, Identity, Position, Squeezing
from ..components.creature import Creature
from ..components.words import Size
from ..engine.draft import Draft
from ..engine.geometry import Cell, Cube, has_ray, measure
from ..engine.geometry.walking import squeezed

CROWD = 64
"""With more creatures than this, what is far from the action is left out of account."""
SIZES: tuple[Size, ...] = get_args(Size)
SIZE_MODIFIER = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
SIDE = dict(zip(SIZES, (1, 1, 1, 1, 1, 2, 3, 4, 6), strict=True))
_REACH = {
    "tall": dict(zip(SIZES, (0, 0, 0, 1, 1, 2, 3, 4, 6), strict=True)),
    "long": dict(zip(SIZES, (0, 0, 0, 1, 1, 1, 2, 3, 4), strict=True)),
}


def size_rank(play: Draft, creature: int) -> int:
    return SIZES.index(play.need(creature, Body).size)


def is_tiny(play: Draft, creature: int) -> bool:
    """Tiny or smaller, and so able to share a square."""
    return size_rank(play, creature) <= SIZES.index("tiny")


def natural_reach(play: Draft, creature: int) -> int:
    body = play.need(creature, Body)
    return _REACH[body.shape][body.size] if body.reach is None else body.reach


def full_side(play: Draft, creature: int) -> int:
    return side_for(play.need(creature, Body))


def side_for(body: Body | Creature) -> int:
    return body.space or SIDE[body.size]


def position(play: Draft, creature: int) -> Cube:
    if known := play.rows[creature].space:
        return known[0]
    at = play.need(creature, Position)
    return at.x, at.y, at.z


def space(play: Draft, creature: int) -> tuple[Cube, int]:
    """Its top-left cube, and the side of the space that it fills now."""
    row = play.rows[creature]
    if row.space is None:
        side = full_side(play, creature)
        row.space = position(play, creature), squeezed(side) if side > 1 and Squeezing in row else side
    return row.space


def cells(play: Draft, creature: int) -> list[Cell]:
    return measure.cells_of(*space(play, creature))


def cubes(play: Draft, creature: int) -> Iterator[Cube]:
    at, side = space(play, creature)
    return ((x, y, at[2] + level) for x, y in measure.cells_of(at, side) for level in range(side))


def distance(play: Draft, a: int, b: int) -> int:
    return measure.distance(*space(play, a), *space(play, b))


def has_line(play: Draft, flags: int, a: int, b: int) -> bool:
    return has_ray(play.grid, flags, *space(play, a), *space(play, b))


def overlapping(play: Draft, at: Cube, side: int) -> list[int]:
    """The creatures that fill any of a space."""
    around = play.within((at[0], at[1], at[0] + side - 1, at[1] + side - 1))
    return [other for other in around if not any(measure.gaps(at, side, *space(play, other)))]


def is_crowded(play: Draft) -> bool:
    return len(play.world.holders.get(Identity, ())) > CROWD


def at_hand(play: Draft, kind: type[Component], creature: int, reach: int) -> list[int]:
    """Those that have a component of this class. In a crowd, only those that may be within `reach` of a creature."""
    if not is_crowded(play):
        return play.holders(kind)
    near = play.near(position(play, creature), reach) if play.has(creature, Position) else ()
    return [other for other in near if play.has(other, kind)]
