"""What the ground does to whoever is on it, or is not: falling, pressure plates, and being buried."""

from collections.abc import Mapping

from ..components.base import Traits
from ..components.body import Position, Speed
from ..components.conditions import Conditions
from ..components.knowledge import Stranger
from ..components.turns import MapEdits
from ..engine.dice import Dice
from ..engine.events import Event
from ..engine.geometry import Cell, measure
from ..engine.geometry.features import PLATE
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .conditions import conditions, inability, is_helpless, knock_prone
from .displacement import make_room
from .figures import speed
from .ground import environment, floor_level, is_buried
from .health import deal
from .map_changes import with_changed_ground
from .mobility import gait, mobility, stays_up, touches_ground
from .powers import item_dc
from .questions import CanAffect, Harm, Sight
from .space import cells, position, space
from .spells import delivery_of, strike_target
from .stepping import Halted, Stepped, put
from .trace import Ruled, ruled

plugin = Plugin("hazards")

FALLING = "d20.falling"
MOST_FALLING_DICE = 20


class Fell(Event, frozen=True):
    creature: int
    squares: int


class PlatePressed(Event, frozen=True):
    creature: int
    at: tuple[int, int]


def _drop(play: Play, creature: int) -> int:
    at, side = space(play, creature)
    return at[2] - floor_level(play, at, side)


def _is_unsupported(play: Play, creature: int) -> bool:
    return not stays_up(play, creature) and not inability(play, creature, "budge")


@plugin.settles(Position, Traits, Conditions, Speed, MapEdits, order=70)
def find_the_unsupported(play: Play, before: Mapping[int, Row]) -> None:
    for creature in with_changed_ground(play, before):
        if not play.has(creature, Position) or play.has(creature, Stranger) or _drop(play, creature) <= 0:
            continue
        if _is_unsupported(play, creature):
            play.then(_fall, creature)
        elif rule := mobility(play, creature).rules.get("fall"):
            play.emit(Ruled(creature, overruled_by=rule, rule=FALLING))


def _fall(play: Play, creature: int) -> None:
    if (
        not play.has(creature, Position)
        or not _is_unsupported(play, creature)
        or (squares := _drop(play, creature)) <= 0
    ):
        return
    x, y, z = position(play, creature)
    with play.because(play.emit(Fell(creature, squares, rule=FALLING))):
        if "paralyzed" in conditions(play, creature) and speed(play, creature, "fly").value:
            ruled(play, "paralysis.flier-falls", creature, value=squares)
        put(play, creature, (x, y, z - squares), FALLING)
        if z >= squares and not is_helpless(play, creature):  # at the foot of a chasm there may be nowhere else
            play.then(make_room, creature)
        if dice := min(squares // 2, MOST_FALLING_DICE):
            knock_prone(play, creature, FALLING)
            roll = play.roll(creature, Dice(((dice, 6),)))
            deal(play, Harm(creature, roll.total, "untyped", roll=roll), FALLING)


def _plates_under(play: Play, creature: int) -> list[Cell]:
    rows = play.grid.rows
    return [] if position(play, creature)[2] else [(x, y) for x, y in cells(play, creature) if rows[y][x] == PLATE]


def _press(play: Play, creature: int, plate: Cell) -> None:
    with play.because(play.emit(PlatePressed(creature, plate, rule="effect.from-actions"))):
        if trap := environment(play).plates:
            play.then(strike_target, creature, trap, delivery_of(trap, None, "ex", max(1, trap.level), item_dc(trap)))


@plugin.after(Stepped)
def tread_on_plates(play: Play, event: Stepped) -> None:
    creature = event.creature
    if not (plates := _plates_under(play, creature)):
        return
    held_down = () if event.start[2] else measure.cells_of(event.start, space(play, creature)[1])
    if rule := mobility(play, creature).rules.get("plate"):
        play.emit(Ruled(creature, overruled_by=rule, rule="effect.from-actions"))
    elif event.rule == FALLING or not gait(play, creature).airborne:
        for plate in plates:
            if plate not in held_down:
                _press(play, creature, plate)


@plugin.after(Halted)
def land_on_plates(play: Play, event: Halted) -> None:
    """A flier skims the plates on its way, but not the one where it comes to rest."""
    creature = event.creature
    for plate in _plates_under(play, creature):
        if gait(play, creature).airborne and touches_ground(play, creature):
            _press(play, creature, plate)


@plugin.answers(Sight, order=11)
def earth_hides(play: Play, sight: Sight) -> None:
    if is_buried(play, sight.observer) or is_buried(play, sight.target):
        sight.hide("d20.total-cover")


@plugin.answers(CanAffect)
def earth_shields(play: Play, question: CanAffect) -> None:
    source, target, descriptors = question.source, question.target, question.descriptors
    from_outside = "material" in descriptors if source is None else source != target
    if from_outside and "room" not in descriptors and ((source and is_buried(play, source)) or is_buried(play, target)):
        question.forbidden_by = question.forbidden_by or "d20.total-cover"
