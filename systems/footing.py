"""Where a creature has room to stand, and whom it may pass or share a square with."""

from collections.abc import Mapping, Sequence

from ..components.body import Body, Position, Squeezing
from ..components.forms import Ethereal
from ..components.turns import MapEdits
from ..engine.geometry import Cube, obstacles_of
from ..engine.geometry.features import FORCE
from ..engine.geometry.walking import squeezed
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from ..errors import IllegalActionError
from .conditions import inability, is_helpless
from .figures import speed
from .ground import floor_level
from .holds import grip_on
from .knowledge import side_awareness
from .map_changes import with_changed_ground
from .mobility import map_for, mobility, passes_solids, stays_up
from .questions import CanAffect
from .sides import are_allies, side_of
from .space import full_side, is_tiny, overlapping, position, size_rank, space

plugin = Plugin("footing")

_SIZES_APART_TO_PASS = 3
_ROOM = frozenset({"room"})


def may_pass(play: Play, mover: int, other: int) -> bool:
    far_apart = abs(size_rank(play, mover) - size_rank(play, other)) >= _SIZES_APART_TO_PASS
    if far_apart or are_allies(play, mover, other) or may_share(play, mover, other):
        return True
    return not play.has(other, Ethereal) and mobility(play, mover).intangible


def may_share(play: Play, mover: int, other: int) -> bool:
    if is_helpless(play, other) or is_tiny(play, mover) or other in grip_on(play, mover).partners:
        return True
    return bool(play.ask(CanAffect(mover, other, _ROOM)).forbidden_by)


def side_at(play: Play, creature: int, at: Cube) -> int | None:
    """The side of the space that it would fill there, whole or squeezed. None if it cannot stand there."""
    side = full_side(play, creature)
    own, underground = mobility(play, creature), at[2] < floor_level(play, at, space(play, creature)[1])
    if underground and not (speed(play, creature, "burrow").value or passes_solids(own)):
        return None
    barriers = FORCE if underground else own.barriers
    floor = obstacles_of(map_for(play, own)).floor(barriers, side, squeeze=True, near=(at, 1))
    bit = floor.bit(at[:2])
    return None if not bit & floor.stand else squeezed(side) if bit & floor.tight else side


def obstruction(play: Play, creature: int, at: Cube, ignoring: Sequence[int] = ()) -> IllegalActionError | None:
    """Why it cannot stay at this place, if it cannot."""
    side = side_at(play, creature, at)
    if side is None:
        return IllegalActionError("d20.space-and-reach", "no-room", creature=creature, at=at[:2])
    others = (other for other in overlapping(play, at, side) if other != creature and other not in ignoring)
    if any(not may_share(play, creature, other) for other in others):
        return IllegalActionError("d20.occupied-squares", "occupied", creature=creature, at=at[:2])
    return None


def can_be_shoved(play: Play, creature: int, to: Cube, ignoring: Sequence[int] = ()) -> bool:
    """Whether force can move it into this neighbouring place, with or without a floor there."""
    at, own, side = position(play, creature), mobility(play, creature), full_side(play, creature)
    if inability(play, creature, "budge") or not play.grid.contains(to, 1) or obstruction(play, creature, to, ignoring):
        return False
    floor = obstacles_of(map_for(play, own)).floor(own.barriers, side, squeeze=True, near=(at, 1))
    return at[:2] == to[:2] or floor.can_step(at[:2], to[:2])


def check_can_stay(play: Play, creature: int, *, may_fall: bool = False) -> None:
    """Refuse a change of form that leaves it no room. A refusal would give away anyone unnoticed, so they share."""
    at, own = position(play, creature), side_of(play, creature)
    around = overlapping(play, at, full_side(play, creature))
    if at[2] > floor_level(play, *space(play, creature)) and not may_fall and not stays_up(play, creature):
        raise IllegalActionError("d20.speed", "cannot-fly", creature=creature)
    if error := obstruction(play, creature, at, [c for c in around if side_awareness(play, own, c) == "unaware"]):
        raise error


def fit_in(play: Play, creature: int) -> None:
    """Squeeze where there is no room for the whole body, and stop where there is."""
    side = full_side(play, creature)
    if side > 1 and side_at(play, creature, position(play, creature)) != side:
        play.set(creature, Squeezing())
    else:
        play.clear(creature, Squeezing)


@plugin.settles(MapEdits, Body, order=5)
def refit(play: Play, before: Mapping[int, Row]) -> None:
    for creature in with_changed_ground(play, before):
        if not play.has(creature, Position):
            continue
        # A door that opens beside a squeezed creature does not let it spread over its neighbours.
        if not (play.has(creature, Squeezing) and obstruction(play, creature, position(play, creature))):
            fit_in(play, creature)
