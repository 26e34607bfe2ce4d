"""Time outside combat. The clock jumps from one thing that is due to the next, however far apart they are."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from ..components.base import Held, Traits
from ..components.body import Identity
from ..components.turns import Command, Elapsed, Resting, Timed
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE
from .durations import end_what_is_due
from .traits import detach, held_by, rewrite

plugin = Plugin("clock")

MINUTE = 10
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST_WAIT = 36_500 * DAY
NOON = 12 * HOUR
"""The time of day at which every fight begins."""


class Advance(Command, frozen=True):
    """Let time go by. The creatures in `resting` spend it asleep, or with `in_bed` at complete rest."""

    rounds: Annotated[int, Meta(ge=1, le=LONGEST_WAIT)]
    resting: tuple[int, ...] = ()
    in_bed: bool = False


class TimePassed(Event, frozen=True):
    """A stretch of an `Advance` in which nothing was due. `Resting` already counts it."""

    rounds: int

    involves: ClassVar = ()
    audience: ClassVar = "referee"


@dataclass(slots=True)
class NextStop:
    """In how many rounds must the clock stop, though no timer is due? Rules lower `rounds`."""

    rounds: int


@plugin.resolves(Advance)
def advance(play: Play, command: Advance) -> None:
    for creature in command.resting:
        play.need(creature, Identity)
    for creature in play.holders(Resting):
        if creature not in command.resting:
            play.clear(creature, Resting)
    for creature in command.resting:
        so_far = play.get(creature, Resting)
        if so_far is None or so_far.until != play.time or so_far.in_bed != command.in_bed:
            play.set(creature, Resting(play.time, play.time, command.in_bed))
    play.then(_run_on, play.time + command.rounds)


def _run_on(play: Play, until: int) -> None:
    dues = (play.need(bearer, Timed).due - play.time for bearer in play.holders(Timed))
    counted = (e.turns_left for bearer in play.holders(Traits) for e in held_by(play, bearer) if e.turns_left)
    rounds = max(1, play.ask(NextStop(min(until - play.time, *dues, *counted, LONGEST_WAIT))).rounds)
    play.set(TABLE, Elapsed((play.get(TABLE, Elapsed) or Elapsed()).rounds + rounds))
    for creature in play.holders(Resting):
        play.set(creature, replace(play.need(creature, Resting), until=play.time))
    with play.because(play.emit(TimePassed(rounds, rule="d20.time"))):
        play.then(_count_off_turns, rounds)
        play.then(end_what_is_due, True, None)
    if play.time < until:
        play.then(_run_on, until)


def _count_off_turns(play: Play, rounds: int) -> None:
    def has_run_out(entry: Held) -> bool:
        return entry.turns_left is not None and entry.turns_left <= 0

    for bearer in play.holders(Traits):
        for entry in held_by(play, bearer):
            if entry.turns_left is not None:
                rewrite(play, bearer, replace(entry, turns_left=entry.turns_left - rounds))
        detach(play, bearer, has_run_out, "duration.expiry")


def rested_for(play: Play, creature: int, *, in_bed: bool = False) -> int:
    """The rounds of unbroken rest that end just now."""
    rest = play.get(creature, Resting)
    return rest.until - rest.since if rest and rest.until == play.time and rest.in_bed >= in_bed else 0


def rounds_until(play: Play, hour: int) -> int:
    """Until the clock next shows this hour of the day."""
    return (hour * HOUR - NOON - play.time) % DAY + 1
