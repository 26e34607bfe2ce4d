"""What strong wind does to creatures and to shots."""

from collections.abc import Mapping
from itertools import count, pairwise
from typing import Literal, NamedTuple, TypeAlias

from ..components.body import Identity
from ..components.forms import Ethereal, Gaseous
from ..components.items import Weapon
from ..components.spell_effects import Gust
from ..components.surroundings import Environment, Wind, Windswept
from ..components.turns import Action
from ..components.words import Size
from ..engine.events import Event
from ..engine.geometry import measure
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import Row
from ..errors import IllegalActionError
from .actions import Charge, FiveFootStep, Run, Travel
from .attacks import check_target, on_map
from .checks import fixed_dc, saving_throw
from .conditions import knock_prone
from .effects import Delivery
from .footing import can_be_shoved
from .gaseous import DRIFT
from .ground import environment, floor_level, is_away, is_buried
from .health import deal
from .incorporeal import is_incorporeal
from .mobility import stays_up, touches_ground
from .questions import AttackBonus, ConditionsHeld, Harm, MayAct
from .space import SIZES, position, size_rank, space
from .stepping import put
from .trace import ruled
from .weapons import MayStrike
from .wrestling import Drag

plugin = Plugin("wind")

FORCE, SIDE_EFFECTS = "d20.wind-force", "d20.wind-side-effects"
_RULES = {
    "blown-away": "condition.blown-away",
    "knocked-down": "condition.knocked-down",
    "checked": "condition.checked",
}
Fate: TypeAlias = Literal["blown-away", "knocked-down", "checked"]
_WORST_FIRST: tuple[Fate, ...] = ("blown-away", "knocked-down", "checked")


class Gale(NamedTuple):
    dc: int
    largest: tuple[Size | None, Size, Size | None]
    """The largest size that is blown away, knocked down and checked."""
    shots: int | None
    """The penalty on ranged attacks. None if they are impossible."""


_GALES = {
    "strong": Gale(10, (None, "tiny", None), -2),
    "severe": Gale(15, ("tiny", "small", "medium"), -4),
    "windstorm": Gale(18, ("small", "medium", "huge"), None),
    "hurricane": Gale(20, ("medium", "large", "huge"), None),
    "tornado": Gale(30, ("large", "huge", "colossal"), None),
}


class Blown(Event, frozen=True):
    """The wind has carried a creature this far."""

    creature: int
    squares: int


def _strong_wind(play: Play) -> Wind | None:
    wind = environment(play).wind
    return wind if wind and wind.force in _GALES and any(wind.toward) else None


def _is_exposed(play: Play, creature: int) -> bool:
    """Gas is not: it drifts by a rule of its own."""
    bodiless = play.has(creature, Gaseous) or play.has(creature, Ethereal) or is_incorporeal(play, creature)
    return not bodiless and not is_buried(play, creature)


@plugin.on(Phase.TURN_START, order=30)
def buffet(play: Play, creature: int) -> None:
    wind = _strong_wind(play)
    if wind is None or not play.has(creature, Identity) or not _is_exposed(play, creature):
        return
    if (fate := _fate_in(play, creature, wind)) is None:
        return
    save = saving_throw(play, creature, "fort", fixed_dc(_GALES[wind.force].dc, FORCE), against="wind")
    if not save.success:
        with play.because(save):
            _sweep(play, creature, fate, wind)


def _fate_in(play: Play, creature: int, wind: Wind) -> Fate | None:
    flying = not touches_ground(play, creature)
    rank, limits = size_rank(play, creature) - flying, zip(_WORST_FIRST, _GALES[wind.force].largest, strict=True)
    fate = next((name for name, largest in limits if largest and rank <= SIZES.index(largest)), None)
    if fate and flying:
        ruled(play, SIDE_EFFECTS, creature)
    return fate


def _sweep(play: Play, creature: int, fate: Fate, wind: Wind) -> None:
    play.set(creature, Windswept(fate, wind.toward if wind != environment(play).wind else None))
    play.then(_bowl_over if touches_ground(play, creature) else _toss, creature, fate, wind)


@plugin.resolves(Gust)
def gust(play: Play, effect: Gust, delivery: Delivery) -> None:
    target = delivery.target
    start = delivery.template.origin if delivery.template else position(play, delivery.source or target)
    offset = tuple(there - here for here, there in zip(start[:2], position(play, target), strict=False))
    if not any(offset) or not (_is_exposed(play, target) or play.has(target, Gaseous)):
        return
    wind = Wind(measure.heading((*offset, 0))[:2], "severe")  # type: ignore[arg-type]
    if play.has(target, Gaseous):
        _carry(play, target, wind, DRIFT[wind.force], "gaseous.wind")
    elif fate := _fate_in(play, target, wind):
        _sweep(play, target, fate, wind)


def _bowl_over(play: Play, creature: int, fate: str, wind: Wind) -> None:
    rule = _RULES[fate]
    if fate != "checked":
        knock_prone(play, creature, rule)
    if fate == "blown-away" and (dice := _carry(play, creature, wind, 2 * play.roll(creature, "1d4").total, rule) // 2):
        play.then(_batter, creature, f"{dice}d4", rule)


def _toss(play: Play, creature: int, fate: str, wind: Wind) -> None:
    dice, times, rule = {
        "checked": ("1d6", 1, SIDE_EFFECTS),
        "knocked-down": ("1d6", 2, "condition.knocked-down"),
        "blown-away": ("2d6", 2, "condition.blown-away-flying"),
    }[fate]
    _carry(play, creature, wind, times * play.roll(creature, dice).total, rule)
    if fate == "blown-away":
        play.then(_batter, creature, "2d6", rule)


def _carry(play: Play, creature: int, wind: Wind, squares: int, rule: str) -> int:
    """Returns `squares`, or fewer if something stopped it or it went over an edge."""
    (x, y, z), (dx, dy), covered = position(play, creature), wind.toward, 0
    for steps in count(1):
        onward, length = (x + steps * dx, y + steps * dy, z), measure.length(steps * dx, steps * dy)
        if length > squares:
            break
        dropping = z > floor_level(play, *space(play, creature)) and not stays_up(play, creature)
        if dropping or not can_be_shoved(play, creature, onward):
            squares = covered
            break
        put(play, creature, onward, rule)
        covered = length
    if covered:
        play.emit(Blown(creature, covered, rule=rule))
    return squares


def _batter(play: Play, creature: int, dice: str, rule: str) -> None:
    roll = play.roll(creature, dice)
    deal(play, Harm(creature, roll.total, "untyped", nonlethal=True, roll=roll), rule)


@plugin.on(Phase.TURN_END)
@plugin.needs(Windswept)
def lull(play: Play, creature: int) -> None:
    play.clear(creature, Windswept)


@plugin.settles(Environment, order=20)
@plugin.needs(Windswept)
def die_down(play: Play, before: Mapping[int, Row]) -> None:
    for creature in () if _strong_wind(play) else play.holders(Windswept):
        play.clear(creature, Windswept)


@plugin.answers(ConditionsHeld)
@plugin.needs(Windswept)
def windswept(play: Play, held: ConditionsHeld) -> None:
    """Whoever is small enough to be knocked down is small enough to be checked."""
    if swept := play.get(held.creature, Windswept):
        held.rules |= {name: _RULES[name] for name in (swept.condition, "checked")}


def _headings(play: Play, action: Action) -> list[tuple[int, int]]:
    """The directions in which an action would take its actor."""
    here, side = space(play, action.actor)
    if isinstance(action, Charge):
        check_target(play, action.actor, action.target)
        (x, y, _), wide = space(play, action.target)
        return [(2 * (x - here[0]) + wide - side, 2 * (y - here[1]) + wide - side)]
    if not isinstance(action, Travel | Run | FiveFootStep | Drag):
        return []
    path = action.path if isinstance(action, Travel) else None
    stops = [on_map(play, place) for place in (*(path or ()), action.to) if place is not None]
    return [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise((here, *stops))]


@plugin.answers(MayAct)
@plugin.needs(Windswept)
def no_headway(play: Play, question: MayAct) -> None:
    actor = question.action.actor
    swept = play.get(actor, Windswept)
    if swept and (toward := swept.gust or ((wind := _strong_wind(play)) and wind.toward)) and _is_exposed(play, actor):
        wx, wy = toward
        if any(dx * wx + dy * wy < 0 for dx, dy in _headings(play, question.action)):
            raise IllegalActionError("condition.checked", "against-the-wind", creature=actor)


def _gale_on(play: Play, attacker: int, weapon: Weapon) -> Gale | None:
    """A ray is no missile, and no wind blows on the Ethereal Plane."""
    wind = _strong_wind(play)
    return _GALES[wind.force] if wind and "touch" not in weapon.qualities and not is_away(play, attacker) else None


@plugin.answers(AttackBonus)
def shots_go_astray(play: Play, bonus: AttackBonus) -> None:
    swing = bonus.swing
    if swing.ranged and (gale := _gale_on(play, swing.attacker, swing.weapon)) and gale.shots:
        bonus.terms.append(Term(gale.shots, SIDE_EFFECTS, "wind"))


@plugin.answers(MayStrike)
def no_shots_in_a_storm(play: Play, question: MayStrike) -> None:
    if question.ranged and (gale := _gale_on(play, question.attacker, question.weapon)) and gale.shots is None:
        question.refusal = IllegalActionError(SIDE_EFFECTS, "too-windy", creature=question.attacker)
