"""Tripping."""

from ..components.body import Body
from ..components.grappling import ExtraLegs, Topple
from ..components.items import Weapon
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from .conditions import can_act, conditions, is_down, knock_prone
from .contests import (
    Manoeuvre,
    Terms,
    begin_tries,
    can_lay_hands,
    check_opponent,
    contest,
    contest_bonus,
    is_too_big,
    touch,
)
from .effects import Delivery
from .figures import ability_term
from .holds import HOLD
from .mobility import touches_ground
from .opportunity import offer_opportunity
from .questions import CanAffect, Options
from .sides import foes_standing
from .space import distance, natural_reach, space
from .trace import Ruled
from .weapons import arms_to_try, is_armed_with, is_melee, obstacle_to, unarmed_strike

plugin = Plugin("tripping")

RULE = "d20.trip"


class Trip(Manoeuvre, frozen=True):
    """Try to throw a creature to the ground."""

    target: int
    weapon: str | None = None
    """Without one: the first melee weapon in reach, else bare hands."""


def _weapon_for(play: Play, action: Trip) -> Weapon:
    actor, aim = action.actor, space(play, action.target)
    at_hand = arms_to_try(play, actor, action.weapon)
    errors = []
    for armed in (*at_hand, unarmed_strike(play, actor)):
        if is_melee(armed.weapon):
            if (error := obstacle_to(play, actor, armed.weapon, False, aim)) is None:
                return armed.weapon
            errors.append(error)
    raise errors[0]


@plugin.resolves(Trip)
def trip(play: Play, action: Trip) -> None:
    actor, target = action.actor, action.target
    check_opponent(play, actor, target, RULE)
    weapon = _weapon_for(play, action)
    begun, tries = begin_tries(play, action, RULE, target)
    with play.because(begun):
        if not is_armed_with(play, actor, weapon):
            play.then(offer_opportunity, target, actor, "unarmed attack")
        for terms in tries:
            play.then(_hook, actor, target, weapon, terms)


def _hook(play: Play, actor: int, target: int, weapon: Weapon, terms: Terms) -> None:
    if can_lay_hands(play, actor, target, weapon) and _can_fell(play, actor, target):
        roll = touch(play, actor, target, weapon, terms)
        if roll.hit:
            with play.because(roll):
                play.then(_heave, actor, target, True)


def _can_fell(play: Play, tripper: int, target: int) -> bool:
    """If it cannot, that goes on the record."""
    rule = play.ask(CanAffect(tripper, target, HOLD)).forbidden_by or conditions(play, target).get("prone")
    if rule or is_too_big(play, tripper, target) or not touches_ground(play, target):
        play.emit(Ruled(tripper, target, overruled_by=rule or RULE, rule=RULE))
        return False
    return True


def _heave(play: Play, tripper: int, target: int, may_backfire: bool) -> None:
    footing = max(ability_term(play, target, "str"), ability_term(play, target, "dex"), key=lambda term: term.value)
    steady = play.has(target, ExtraLegs) or play.need(target, Body).shape == "long"
    resistance = contest_bonus(play, target, "trip", footing, *([Term(4, RULE, "extra legs")] if steady else []))
    bonus = contest_bonus(play, tripper, "trip", ability_term(play, tripper, "str"))
    check = contest(play, tripper, "trip", bonus, {target: resistance})
    with play.because(check):
        if check.won:
            play.then(knock_prone, target, RULE)
        elif may_backfire:
            play.then(_try_for_free, target, tripper)


def _try_for_free(play: Play, tripper: int, target: int) -> None:
    if can_act(play, tripper) and not is_down(play, target) and _can_fell(play, tripper, target):
        play.then(_heave, tripper, target, False)


@plugin.resolves(Topple)
def topple(play: Play, effect: Topple, delivery: Delivery) -> None:
    if delivery.source is not None and delivery.source != delivery.target:
        _try_for_free(play, delivery.source, delivery.target)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    near = (foe for foe in foes_standing(play, actor) if distance(play, actor, foe) <= 3 * natural_reach(play, actor))
    options.actions += [Trip(actor, foe) for foe in near if "prone" not in conditions(play, foe)]
