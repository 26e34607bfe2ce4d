"""Becoming a whirlwind, and carrying creatures off in it."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from ..components.base import Duration, Traits
from ..components.body import Health, Identity, Speed
from ..components.conditions import Conditions
from ..components.debris import LOWEST, TALLEST, Funnel
from ..components.effects import Damage, Grant
from ..components.monster_attacks import Buffeted, SweptUp, Whirling, Whirlwind, Winded
from ..components.turns import Action
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import Row
from ..errors import IllegalActionError
from .actions import Charge, FiveFootStep, Move, Run, Withdraw
from .checks import saving_throw
from .clock import MINUTE
from .conditions import can_act
from .economy import begin
from .effects import Delivery, affect
from .figures import ability_dc
from .footing import obstruction
from .making_room import room_near
from .questions import Able, CanAffect, MayAct, MayReact, Mobility, Options, Pace, Standing
from .space import overlapping, position, size_rank, space
from .stepping import Stepped, put
from .traits import TraitEnded, attach, detach, held_by, set_timer

plugin = Plugin("whirlwind")

RULE = "effect.from-actions"
EVERY = 10 * MINUTE
_PENALTIES = {"dex": -4, "attack": -2}


class Whirl(Action, frozen=True):
    """Become a whirlwind as a standard action, or stop and set everyone down as a free one."""

    on: bool = True
    height: Annotated[int, Meta(ge=LOWEST, le=TALLEST)] = TALLEST
    """In squares. On the ground, it raises a cloud of debris half as wide."""


@plugin.resolves(Whirl)
def whirl(play: Play, action: Whirl) -> None:
    actor, wind = action.actor, play.get(action.actor, Whirlwind)
    if wind is None:
        raise IllegalActionError(RULE, "no-such-ability", creature=actor, name="whirlwind")
    if play.has(actor, Winded) if action.on else not play.has(actor, Whirling):
        raise IllegalActionError(RULE, "winded" if action.on else "not-whirling", creature=actor)
    about = "becomes a whirlwind" if action.on else "stops whirling"
    with play.because(begin(play, action, "standard" if action.on else "free", RULE, about=about)):
        if action.on:
            play.set(actor, Funnel(action.height))
            attach(play, actor, Whirling(duration=Duration(rounds=wind.rounds)), creator=actor)
            set_timer(play, actor, Winded(), EVERY, RULE, actor)
        else:
            _subside(play, actor)


def _subside(play: Play, whirler: int) -> None:
    detach(play, whirler, lambda entry: isinstance(entry.trait, Whirling))


def _carrier_of(play: Play, creature: int) -> int | None:
    return next((entry.creator for entry in held_by(play, creature) if isinstance(entry.trait, SweptUp)), None)


def _gust(play: Play, whirler: int, wind: Whirlwind, *, save: bool = True) -> Delivery:
    dc = ability_dc(play, whirler, "str", 10 + wind.dc_bonus)
    return Delivery(whirler, "whirlwind", wind.kind, save="ref" if save else None, dc=dc)


@plugin.after(Stepped)
@plugin.needs(Whirling)
def sweep(play: Play, step: Stepped) -> None:
    for whirler in play.holders(Whirling):
        for captive in play.holders(SweptUp) if whirler == step.creature else ():
            if _carrier_of(play, captive) == whirler:
                put(play, captive, step.end, RULE)
        for other in overlapping(play, *space(play, whirler)):
            if step.creature in (whirler, other) and size_rank(play, other) < size_rank(play, whirler):
                play.then(_buffet, whirler, other)


def _buffet(play: Play, whirler: int, target: int) -> None:
    wind, touched = play.get(whirler, Whirlwind), (play.get(whirler, Buffeted) or Buffeted()).creatures
    if wind and target not in touched and not play.has(target, SweptUp) and not play.need(target, Health).dead:
        play.set(whirler, Buffeted((*touched, target)))
        play.then(affect, target, (Damage(wind.damage),), _gust(play, whirler, wind))
        play.then(affect, target, (Grant(SweptUp()),), _gust(play, whirler, wind))


@plugin.on(Phase.TURN_START, order=55)
@plugin.needs(Buffeted, SweptUp)
def batter(play: Play, creature: int) -> None:
    if play.has(creature, Buffeted):
        play.clear(creature, Buffeted)
    whirler = _carrier_of(play, creature) if play.has(creature, SweptUp) else None
    if whirler is not None and (wind := play.get(whirler, Whirlwind)):
        play.then(affect, creature, (Damage(wind.damage_each_round),), _gust(play, whirler, wind, save=False))
        play.then(_fly_free, creature, _gust(play, whirler, wind))


def _fly_free(play: Play, captive: int, gust: Delivery) -> None:
    if not (can_act(play, captive) and play.need(captive, Speed).fly):
        return
    if saving_throw(play, captive, "ref", gust.dc, against=gust.name).success:
        _release(play, captive)


def _release(play: Play, captive: int) -> None:
    detach(play, captive, lambda entry: isinstance(entry.trait, SweptUp))


@plugin.settles(Conditions, Traits, order=45)
@plugin.needs(Whirling, SweptUp)
def follow_the_wind(play: Play, before: Mapping[int, Row]) -> None:
    for whirler in play.holders(Whirling):
        if not can_act(play, whirler):
            _subside(play, whirler)
    for captive in play.holders(SweptUp):
        if (carrier := _carrier_of(play, captive)) is None or not play.has(carrier, Whirling):
            _release(play, captive)


@plugin.after(TraitEnded)
def set_down(play: Play, event: TraitEnded) -> None:
    if isinstance(event.trait, Whirling | SweptUp):
        play.then(_make_way, event.creature)


def _make_way(play: Play, creature: int) -> None:
    crowded = play.has(creature, Identity) and obstruction(play, creature, position(play, creature))
    if crowded and (place := room_near(play, creature)):
        put(play, creature, place, "d20.occupied-squares")


@plugin.answers(CanAffect)
@plugin.needs(Whirling, SweptUp)
def share_squares(play: Play, question: CanAffect) -> None:
    if "room" in question.descriptors:
        pair = (creature for creature in (question.source, question.target) if creature is not None)
        if any(play.has(creature, Whirling) or play.has(creature, SweptUp) for creature in pair):
            question.forbidden_by = question.forbidden_by or RULE


@plugin.answers(Able)
@plugin.needs(Whirling)
def strike_no_blows(play: Play, able: Able) -> None:
    if able.act == "strike" and play.has(able.creature, Whirling):
        able.forbidden_by = RULE


@plugin.answers(MayReact)
@plugin.needs(Whirling)
def provoke_nobody(play: Play, question: MayReact) -> None:
    if play.has(question.target, Whirling):
        question.forbidden_by = question.forbidden_by or RULE


@plugin.answers(Standing)
@plugin.needs(SweptUp)
def tumble_about(play: Play, standing: Standing) -> None:
    if standing.stat in _PENALTIES and play.has(standing.creature, SweptUp):
        standing.terms.append(Term(_PENALTIES[standing.stat], RULE, "whirlwind"))


@plugin.answers(Pace, order=90)
@plugin.needs(Whirling)
def go_with_the_wind(play: Play, pace: Pace) -> None:
    if play.has(pace.creature, Whirling) and pace.mode == "land":
        gain = play.need(pace.creature, Speed).fly - play.need(pace.creature, Speed).land
        pace.terms.append(Term(max(0, gain), RULE, "whirlwind"))


@plugin.answers(MayAct)
@plugin.needs(SweptUp)
def go_nowhere(play: Play, question: MayAct) -> None:
    action = question.action
    if isinstance(action, Move | Run | Withdraw | FiveFootStep | Charge) and play.has(action.actor, SweptUp):
        raise IllegalActionError(RULE, "swept-up", creature=action.actor)


@plugin.answers(Mobility)
@plugin.needs(SweptUp)
def hang_in_the_air(play: Play, mobility: Mobility) -> None:
    if play.has(mobility.creature, SweptUp):
        mobility.floats = True
        mobility.rules.setdefault("fall", RULE)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    if play.has(options.actor, Whirlwind):
        options.actions.append(Whirl(options.actor, not play.has(options.actor, Whirling)))
