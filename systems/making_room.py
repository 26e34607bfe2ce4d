"""Finding a free place for a body that has none."""

from itertools import product

from ..engine.geometry import Cube
from ..engine.geometry.features import EFFECT
from ..engine.play import Play
from .footing import obstruction
from .space import full_side, overlapping, position, space

_FARTHEST = 6  # squares


def room_near(play: Play, creature: int) -> Cube | None:
    """The nearest empty place that would hold it, clear of where it is now and with no wall between."""
    (x, y, z), side = position(play, creature), full_side(play, creature)
    around = range(-_FARTHEST, _FARTHEST + 1)
    for dx, dy in sorted(product(around, around), key=lambda step: step[0] ** 2 + step[1] ** 2):
        at = x + dx, y + dy, z
        if not play.grid.contains(at, side) or overlapping(play, at, side) or obstruction(play, creature, at):
            continue
        if play.grid.has_line(EFFECT, *space(play, creature), at, side):
            return at
    return None
