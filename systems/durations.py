"""The clocks that end traits."""

from collections.abc import Mapping
from math import inf
from typing import ClassVar

from msgspec.structs import replace

from ..components.base import Held, Timer, Traits
from ..components.body import Identity
from ..components.conditions import Conditions
from ..components.turns import Timed
from ..engine.draft import Draft
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import Row
from .conditions import conditions
from .questions import Paused, Restless
from .trace import ruled
from .traits import detach, held_by, rewrite

plugin = Plugin("durations")


class TimeUp(Event, frozen=True):
    """A timer has run out, and is gone. `creator` may have left the fight."""

    creature: int
    timer: Timer
    creator: int | None

    audience: ClassVar = "referee"


@plugin.on(Phase.ROUND_START, order=10)
@plugin.on(Phase.TURN_START, order=10)
@plugin.needs(Timed)
def expire_rounds(play: Play, clock: int | None = None) -> None:
    end_what_is_due(play, False, clock)


def _soonest(play: Draft) -> float:
    return min((play.need(bearer, Timed).due for bearer in play.holders(Timed)), default=inf)


def end_what_is_due(play: Play, on_any_clock: bool, clock: int | None) -> None:
    """`clock` is a creature's, or None for the round's own."""
    now = play.time

    def is_due(entry: Held) -> bool:
        return entry.due is not None and entry.due <= now and (on_any_clock or entry.clock == clock)

    for bearer in play.holders(Timed) if play.survey(Timed, _soonest) <= now else ():
        timed = play.get(bearer, Timed)
        if timed and timed.due <= now and (due := list(filter(is_due, held_by(play, bearer)))):
            with play.because(ruled(play, "duration.rounds", bearer, clock)):
                detach(play, bearer, is_due, "duration.expiry")
                for entry in due:
                    if isinstance(entry.trait, Timer):
                        play.then(_ring, bearer, entry.trait, entry.creator)


@plugin.answers(Restless)
def keep_every_clock_going(play: Play, restless: Restless) -> None:
    now = play.time
    for bearer in play.holders(Timed) if play.survey(Timed, _soonest) <= now else ():
        if play.need(bearer, Timed).due <= now:
            restless.creatures.update(e.clock for e in held_by(play, bearer) if e.clock and e.due and e.due <= now)


def _ring(play: Play, bearer: int, timer: Timer, creator: int | None) -> None:
    if play.has(bearer, Identity):
        play.emit(TimeUp(bearer, timer, creator, rule="duration.expiry"))


@plugin.settles(Conditions, Traits, order=42)
def stop_and_start_timers(play: Play, before: Mapping[int, Row]) -> None:
    for bearer in before:
        for entry in held_by(play, bearer) if play.has(bearer, Conditions) else ():
            if not isinstance(entry.trait, Timer):
                continue
            stopped = play.ask(Paused(bearer, entry.trait)).rule
            if stopped and entry.due is not None:
                rewrite(play, bearer, replace(entry, due=None, paused=max(0, entry.due - play.time)))
            elif not stopped and entry.paused is not None:
                rewrite(play, bearer, replace(entry, due=play.time + entry.paused, paused=None))


@plugin.on(Phase.TURN_END, order=90)
def count_turns(play: Play, creature: int) -> None:
    last_tick = None
    for entry in held_by(play, creature):
        if entry.turns_left is None or entry.trait.duration is None:
            continue
        rewrite(play, creature, replace(entry, turns_left=entry.turns_left - 1))
        just_one = entry.trait.duration.turns == 1 and not entry.trait.duration.per_level
        rule = "duration.end-of-next-turn" if just_one else "duration.target-turns"
        tick = ruled(play, rule, creature, value=entry.turns_left - 1)
        last_tick = tick if entry.turns_left == 1 else last_tick
    # Every clock ticks before any trait ends, because an ending may change the others.
    if last_tick:
        with play.because(last_tick):
            detach(play, creature, lambda held: held.turns_left == 0, "duration.expiry")


@plugin.settles(Conditions, Traits, order=40)
def end_on_conditions(play: Play, before: Mapping[int, Row]) -> None:
    for bearer in before:
        if play.has(bearer, Conditions):
            _end_if_met(play, bearer)


def _end_if_met(play: Play, bearer: int) -> None:
    def is_met(entry: Held) -> bool:
        lasting = entry.trait.duration
        if lasting is None:
            return False
        now = conditions(play, bearer)
        return lasting.until in now or (lasting.during is not None and lasting.during not in now)

    detach(play, bearer, is_met, "duration.conditional")


def end_on_attack(play: Play, attacker: int) -> None:
    def is_broken(entry: Held) -> bool:
        return entry.trait.duration is not None and entry.trait.duration.until == "attack"

    detach(play, attacker, is_broken, "duration.conditional")


def hand_over_clock(play: Play, leaver: int, heir: int | None) -> None:
    """Keep the clocks of a creature that leaves ticking on its count: before `heir`, or as the next round starts."""
    for bearer in play.holders(Timed):
        for entry in held_by(play, bearer):
            if entry.clock == leaver and entry.due is not None:
                rewrite(play, bearer, replace(entry, clock=heir, due=entry.due + (heir is None and play.round > 0)))
