"""Starting a grapple, and what a won grapple check can do."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from msgspec.structs import replace

from ..components.body import Identity, Position
from ..components.grappling import Constrict, Grab, Grappling, Lunging
from ..components.items import Weapon
from ..components.turns import Action
from ..engine.dice import parse_dice
from ..engine.events import Event
from ..engine.geometry import Cube
from ..engine.geometry.walking import STEPS
from ..engine.modifiers import Term, Total, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import Move, Place
from .activity import stir
from .conditions import is_down
from .contests import (
    ContestRolled,
    Manoeuvre,
    Terms,
    base_attack,
    begin_tries,
    can_lay_hands,
    check_opponent,
    contest,
    contest_bonus,
    is_too_big,
    touch,
)
from .durations import end_on_attack
from .economy import begin, update_turn
from .effects import Delivery
from .figures import ability_term, damage_terms, has_feat, modifier_terms
from .footing import can_be_shoved, fit_in
from .health import Damaged
from .holds import HOLD, at_arms_length, grip_on, link, partners, tangle, unlink, unpin
from .knowledge import learn
from .movement import check_length, pace, plan
from .opportunity import offer_opportunity, threateners
from .questions import CanAffect, Options, Swing
from .sides import foes_standing
from .space import SIZES, position, size_rank, space
from .stepping import Stepped
from .strikes import wound
from .trace import Ruled
from .weapons import obstacle_to, unarmed_strike

plugin = Plugin("wrestling")

START, ACTIONS, PIN = "d20.grapple-start", "d20.grapple-actions", "d20.grapple-pin"
CONSTRICTION = "constrict"
"""The name of the weapon that stands for it in a blow."""


class Grapple(Manoeuvre, frozen=True):
    """Grab a creature within natural reach. Both keep their squares."""

    target: int


class Squeeze(Manoeuvre, frozen=True):
    """Deal unarmed damage to a creature that one grapples with."""

    target: int
    nonlethal: bool = True


class Pin(Manoeuvre, frozen=True):
    """Hold a creature fast until one's next turn. With `silence`, it cannot speak either."""

    target: int
    silence: bool = False


class Escape(Manoeuvre, frozen=True):
    """Break out of a pin or, if not pinned, out of the grapple."""


class Drag(Action, frozen=True):
    """Move at up to half speed, and take the whole grapple along."""

    to: Place


class GrappleChanged(Event, frozen=True):
    """What `creature` has gained over `other` by a grapple check."""

    creature: int
    other: int
    change: Literal["held", "pinned", "unpinned", "escaped", "dragged", "constricted"]

    involves: ClassVar = ("creature", "other")
    audience: ClassVar = "onlookers"

    @property
    def outcome(self) -> str:
        return self.change


def grapple_bonus(play: Play, creature: int, *terms: Term) -> Total:
    strength = ability_term(play, creature, "str")
    own = modifier_terms(play, creature, "grapple")
    return contest_bonus(play, creature, "grapple", base_attack(play, creature, START), strength, *own, *terms)


def _check(play: Play, creature: int, rivals: Sequence[int], terms: Terms = ()) -> ContestRolled:
    stir(play, creature, fighting=True)
    resistance = {rival: grapple_bonus(play, rival) for rival in rivals}
    return contest(play, creature, "grapple", grapple_bonus(play, creature, *terms), resistance)


@plugin.resolves(Grapple)
def grapple(play: Play, action: Grapple) -> None:
    actor, target = action.actor, action.target
    check_opponent(play, actor, target, START)
    if error := obstacle_to(play, actor, unarmed_strike(play, actor).weapon, False, space(play, target)):
        raise error
    begun, tries = begin_tries(play, action, START, target)
    with play.because(begun):
        for terms in tries:
            play.then(_lunge, actor, target, terms)


def _lunge(play: Play, actor: int, target: int, terms: Terms) -> None:
    if not play.has(actor, Grappling) and can_lay_hands(play, actor, target, unarmed_strike(play, actor).weapon):
        play.set(actor, Lunging())
        play.then(offer_opportunity, target, actor, "grabbing")
        play.then(_grab_at, actor, target, terms)


@plugin.after(Damaged)
@plugin.needs(Lunging)
def foiled(play: Play, event: Damaged) -> None:
    if event.amount and play.has(event.creature, Lunging):
        play.clear(event.creature, Lunging)
        play.emit(Ruled(event.creature, overruled_by=START, rule=START))


def _grab_at(play: Play, actor: int, target: int, terms: Terms) -> None:
    unhurt = play.has(actor, Lunging) and not play.has(actor, Grappling)
    play.clear(actor, Lunging)
    if unhurt and can_lay_hands(play, actor, target, hand := unarmed_strike(play, actor).weapon):
        roll = touch(play, actor, target, hand, terms)
        if roll.hit:
            with play.because(roll):
                play.then(_try_to_hold, actor, target, terms)


@plugin.resolves(Grab)
def grab(play: Play, effect: Grab, delivery: Delivery) -> None:
    holder, target = delivery.source, delivery.target
    if holder is None or holder == target or not play.has(holder, Identity) or is_down(play, target):
        return
    if target in partners(play, holder) or not at_arms_length(play, holder, target):
        return
    beyond_it = effect.up_to is not None and size_rank(play, target) > SIZES.index(effect.up_to)
    rule = play.ask(CanAffect(holder, target, HOLD)).forbidden_by
    if rule or beyond_it or is_too_big(play, holder, target):
        play.emit(Ruled(holder, target, overruled_by=rule or START, rule=START))
    else:
        play.then(_try_to_hold, holder, target, ())


def _try_to_hold(play: Play, holder: int, target: int, terms: Terms) -> None:
    check = _check(play, holder, [target], terms)
    if check.won:
        with play.because(check):
            play.then(_take_hold, holder, target)


def _take_hold(play: Play, holder: int, target: int) -> None:
    link(play, holder, target)
    with play.because(play.emit(GrappleChanged(holder, target, "held", rule=START))):
        _feel_each_other(play, holder)
        play.then(_constrict, holder, target)


def _feel_each_other(play: Play, creature: int) -> None:
    for other in partners(play, creature):
        learn(play, creature, other, "located", START)
        learn(play, other, creature, "located", START)


def _constrict(play: Play, holder: int, target: int) -> None:
    if coils := play.get(holder, Constrict):
        swing = Swing(holder, target, Weapon(CONSTRICTION, coils.damage, grip="natural"))
        with play.because(play.emit(GrappleChanged(holder, target, "constricted", rule=ACTIONS))):
            wound(play, swing, target, parse_dice(coils.damage), Total(0), 1)


def _check_grappling(play: Play, actor: int, target: int | None = None) -> None:
    if not partners(play, actor):
        raise IllegalActionError(ACTIONS, "not-grappling", creature=actor)
    if target is not None and target not in partners(play, actor):
        raise IllegalActionError(ACTIONS, "outside-the-grapple", creature=actor)


@plugin.resolves(Squeeze)
@plugin.resolves(Pin)
def overpower(play: Play, action: Squeeze | Pin) -> None:
    _check_grappling(play, action.actor, action.target)
    begun, tries = begin_tries(play, action, ACTIONS, action.target)
    lethal = isinstance(action, Squeeze) and not action.nonlethal
    awkward = lethal and not has_feat(play, action.actor, "improved unarmed strike")
    penalty = [Term(-4, "d20.nonlethal", "against its nature")] if awkward else []
    with play.because(begun):
        for terms in tries:
            play.then(_try_to_overpower, action, (*terms, *penalty))
        play.then(end_on_attack, action.actor)


def _try_to_overpower(play: Play, action: Squeeze | Pin, terms: Terms) -> None:
    actor, target = action.actor, action.target
    if target not in partners(play, actor) or (isinstance(action, Pin) and grip_on(play, target).pinned_by == actor):
        return
    check = _check(play, actor, [target], terms)
    if check.won:
        with play.because(check):
            play.then(_pin if isinstance(action, Pin) else _hurt, action)
            play.then(_constrict, actor, target)


def _hurt(play: Play, action: Squeeze) -> None:
    fist = unarmed_strike(play, action.actor).weapon
    bonus = stack(damage_terms(play, action.actor, fist, 2))
    swing = Swing(action.actor, action.target, fist, nonlethal=action.nonlethal)
    wound(play, swing, action.target, parse_dice(fist.damage) + bonus.value, bonus, 1)


def _pin(play: Play, action: Pin) -> None:
    actor, target = action.actor, action.target
    grip = play.get(target, Grappling) or Grappling((actor,))  # a stranger, in a side's belief, has none
    play.set(target, replace(grip, pinned_by=actor, silenced=action.silence))
    for other in grip.partners:
        if grip_on(play, other).pinned_by == target:
            unpin(play, other)
    play.emit(GrappleChanged(actor, target, "pinned", rule=PIN))


@plugin.resolves(Escape)
def escape(play: Play, action: Escape) -> None:
    _check_grappling(play, action.actor)
    begun, tries = begin_tries(play, action, ACTIONS, None)
    with play.because(begun):
        for terms in tries:
            play.then(_struggle, action.actor, terms)


def _struggle(play: Play, actor: int, terms: Terms) -> None:
    holder, rivals = grip_on(play, actor).pinned_by, partners(play, actor)
    if rivals and (check := _check(play, actor, [c for c in rivals if c == holder] or rivals, terms)).won:
        with play.because(check):
            play.then(_break_free, actor)


def _break_free(play: Play, actor: int) -> None:
    if (holder := grip_on(play, actor).pinned_by) is not None:
        unpin(play, actor)
        play.emit(GrappleChanged(actor, holder, "unpinned", rule=PIN))
        return
    for other in partners(play, actor):
        unlink(play, actor, other)
        play.emit(GrappleChanged(actor, other, "escaped", rule=ACTIONS))


@plugin.resolves(Drag)
def drag(play: Play, action: Drag) -> None:
    actor = action.actor
    _check_grappling(play, actor)
    terrain, path = plan(play, Move(actor, action.to))
    check_length(terrain, path, pace(play, actor, way=terrain.gait) // 2, ACTIONS)
    with play.because(begin(play, action, "standard", ACTIONS)):
        play.then(_try_to_drag, actor, (terrain.start, *path))


def _try_to_drag(play: Play, actor: int, path: tuple[Cube, ...]) -> None:
    if (rivals := tangle(play, actor)[1:]) and (check := _check(play, actor, rivals)).won:
        with play.because(check):
            play.then(_set_off, actor, path)


def _set_off(play: Play, actor: int, path: tuple[Cube, ...]) -> None:
    update_turn(play, actor, moved=True)
    stir(play, actor, "half")
    with play.because(play.emit(GrappleChanged(actor, partners(play, actor)[0], "dragged", rule=ACTIONS))):
        _leave(play, actor, path, frozenset())


def _leave(play: Play, actor: int, path: tuple[Cube, ...], had_their_chance: frozenset[int]) -> None:
    foes = [foe for foe in threateners(play, actor) if foe not in had_their_chance]
    for foe in foes:
        play.then(offer_opportunity, foe, actor, "moving")
    play.then(_haul, actor, path, had_their_chance.union(foes))


def _haul(play: Play, actor: int, path: tuple[Cube, ...], had_their_chance: frozenset[int]) -> None:
    """Everyone takes the same step at once, or the drag ends there."""
    group, (here, there, *rest) = tangle(play, actor), path
    if len(group) == 1 or position(play, actor) != here:
        return
    dx, dy, dz = (j - i for i, j in zip(here, there, strict=True))
    starts = {member: position(play, member) for member in group}
    ends = {member: (x + dx, y + dy, z + dz) for member, (x, y, z) in starts.items()}
    if not all(can_be_shoved(play, member, end, group) for member, end in ends.items()):
        play.emit(Ruled(actor, overruled_by="d20.space-and-reach", rule=ACTIONS))
        return
    for member, end in ends.items():
        play.set(member, Position(*end))
        fit_in(play, member)
    for member, end in ends.items():
        play.emit(Stepped(member, starts[member], end, rule=ACTIONS))
    play.settle()
    for member in group:
        _feel_each_other(play, member)
    if rest:
        play.then(_leave, actor, path[1:], had_their_chance)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    """A drag is offered in each direction. Any other square in range works too."""
    actor = options.actor
    x, y, z = position(play, actor)
    if not play.has(actor, Grappling):
        options.actions += [
            Grapple(actor, foe) for foe in foes_standing(play, actor) if at_arms_length(play, actor, foe)
        ]
        return
    options.actions += [Escape(actor), *(kind(actor, c) for c in partners(play, actor) for kind in (Squeeze, Pin))]
    level, lengths = (z,) if z else (), range(1, pace(play, actor) // 2 + 1)
    options.actions += [Drag(actor, (x + n * dx, y + n * dy, *level)) for dx, dy in STEPS for n in lengths]
