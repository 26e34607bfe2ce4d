"""Finding a free place for a body that has none."""

from itertools import product

from ..components.creature import Creature
from ..engine.geometry import Cube, has_ray
from ..engine.geometry.features import EFFECT
from ..engine.play import Play
from .footing import obstruction
from .space import full_side, overlapping, position, side_for, space
from .spawning import try_on

_FARTHEST = 6  # squares
_OUTWARD = sorted(product(range(-_FARTHEST, _FARTHEST + 1), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)


def room_near(play: Play, creature: int) -> Cube | None:
    """The nearest empty place that would hold it, clear of where it is now and with no wall between."""
    (x, y, z), side = position(play, creature), full_side(play, creature)
    for dx, dy in _OUTWARD:
        at = x + dx, y + dy, z
        if not play.grid.contains(at, side) or overlapping(play, at, side) or obstruction(play, creature, at):
            continue
        if has_ray(play.grid, EFFECT, *space(play, creature), at, side):
            return at
    return None


def room_for(play: Play, kind: Creature, near: Cube) -> Cube | None:
    """The nearest place that would hold a new creature, with no wall between."""
    (x, y, z), side, (trial, body) = near, side_for(kind), try_on(play, kind)
    for dx, dy in _OUTWARD:
        at = x + dx, y + dy, z
        fits = play.grid.contains(at, side) and not obstruction(trial, body, at)
        if fits and (not (dx or dy) or has_ray(play.grid, EFFECT, near, 1, at, side)):
            return at
    return None
