"""Natural healing, first aid, and waking from the brink."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..components.base import Traits
from ..components.body import Health, Identity
from ..components.healing import BodyClock, Convalescence, DayToRally, HourToFade, HourToWake, Tended, WellNursed
from ..components.turns import Resting
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .checks import fixed_dc, skill_check
from .clock import DAY, HOUR, NextStop, TimePassed, rested_for
from .conditions import can_act
from .creature_types import is_living
from .durations import TimeUp
from .figures import hp, score, total_hit_dice
from .health import Healed, can_mend, mend
from .questions import EffectiveLevel
from .trace import ruled
from .traits import detach, held_by, set_timer

plugin = Plugin("recovery")

RECOVERY_CHANCE = 10  # percent
NIGHT = 8 * HOUR
CARE_DC = 15


class RecoveryCheck(Event, frozen=True):
    """The hourly roll to wake, or the daily one to start healing, of a creature that is stable below 0 hp."""

    creature: int
    roll: int
    result: str
    """One of "wakes", "rallies", "lingers" and "sinks"."""
    hp: int

    @property
    def outcome(self) -> str:
        return self.result

    @property
    def in_log(self) -> bool:
        return self.result != "lingers"


def healer_of(play: Play, patient: int) -> int | None:
    """Whoever tends it, if that is someone else who is there and able to."""
    care = play.get(patient, Tended)
    return care.healer if care and care.healer != patient and can_act(play, care.healer) else None


def _level(play: Play, creature: int) -> int:
    return max(1, play.ask(EffectiveLevel(creature, total_hit_dice(play, creature))).level)


def _progress(play: Play, creature: int) -> Convalescence:
    return play.get(creature, Convalescence) or Convalescence()


def _is_safe(play: Play, creature: int) -> bool:
    return _progress(play, creature).safe or healer_of(play, creature) is not None


@plugin.settles(Health, Traits, Convalescence, order=27)
def wind_clocks(play: Play, before: Mapping[int, Row]) -> None:
    for creature in before:
        if (health := play.get(creature, Health)) is None:
            continue
        stable = health.stable and not health.dead and hp(play, creature) < 0
        if not stable and (health.stable or play.has(creature, Convalescence)):
            play.set(creature, replace(health, stable=False))
            play.clear(creature, Convalescence)
        so_far = _progress(play, creature)
        rallying = stable and so_far.awake and not so_far.safe
        _keep(play, creature, HourToWake, HOUR, "condition.stable", stable and not so_far.awake)
        _keep(play, creature, DayToRally, DAY, "condition.disabled-recovery", rallying)
        _keep(play, creature, HourToFade, HOUR, "d20.nonlethal", health.nonlethal > 0 and not health.dead)


def _keep(play: Play, creature: int, clock: type[BodyClock], rounds: int, rule: str, wanted: bool) -> None:
    if wanted and not any(isinstance(entry.trait, clock) for entry in held_by(play, creature)):
        set_timer(play, creature, clock(), rounds, rule)
    elif not wanted and play.has(creature, clock):
        detach(play, creature, lambda entry: isinstance(entry.trait, clock), rule)


@plugin.after(TimeUp)
def ring(play: Play, event: TimeUp) -> None:
    creature, timer = event.creature, event.timer
    if not isinstance(timer, BodyClock) or not can_mend(play, creature):
        return
    if isinstance(timer, HourToFade):
        mend(play, creature, "d20.nonlethal", nonlethal=_level(play, creature))
    elif not play.need(creature, Health).stable:
        return
    elif isinstance(timer, HourToWake):
        rule = "condition.stable-aided" if _is_safe(play, creature) else "condition.stable-unaided"
        _roll_to_recover(play, creature, "wakes", replace(_progress(play, creature), awake=True), rule)
    elif not _is_safe(play, creature):
        _roll_to_recover(play, creature, "rallies", Convalescence(safe=True, awake=True), "condition.disabled-recovery")
        if _is_safe(play, creature):  # the day that is ending counts
            _heal_by_rest(play, creature, _shares(play, creature, min(DAY, rested_for(play, creature))))


def _roll_to_recover(play: Play, creature: int, success: str, reached: Convalescence, rule: str) -> None:
    made, roll = play.percent(creature, RECOVERY_CHANCE)
    result = success if made else "lingers" if _is_safe(play, creature) else "sinks"
    if made:
        play.set(creature, reached)
    elif result == "sinks":
        health = play.need(creature, Health)
        play.set(creature, replace(health, damage=health.damage + 1))
    with play.because(play.emit(RecoveryCheck(creature, roll, result, hp(play, creature), rule=rule))):
        play.settle()


@plugin.after(Healed)
def end_the_losses(play: Play, event: Healed) -> None:
    if event.amount and event.hp < 0:
        play.set(event.creature, replace(_progress(play, event.creature), safe=True))


def _heals_naturally(play: Play, creature: int) -> bool:
    if not can_mend(play, creature) or not (health := play.need(creature, Health)).damage:
        return False
    if not is_living(play, creature):
        return play.need(creature, Identity).creature_type == "undead" and score(play, creature, "int") is not None
    return hp(play, creature) >= 0 or (health.stable and _is_safe(play, creature))


def _shares(play: Play, creature: int, rested: int) -> int:
    """How many times its level this rest heals: once for each day's first 8 hours, and again for a day in bed."""
    in_bed = rested_for(play, creature, in_bed=True) > 0
    return (rested + DAY - NIGHT) // DAY + (rested // DAY if in_bed else 0)


@plugin.answers(NextStop)
def stop_for_the_healer(play: Play, stop: NextStop) -> None:
    for patient in play.holders(Tended):
        if play.has(patient, Resting) and healer_of(play, patient) is not None and _heals_naturally(play, patient):
            into_day = rested_for(play, patient) % DAY
            stop.rounds = min(stop.rounds, (NIGHT if into_day < NIGHT else DAY) - into_day)


@plugin.after(TimePassed)
def rest(play: Play, event: TimePassed) -> None:
    for creature in play.holders(Resting):
        rested = rested_for(play, creature)
        if shares := _shares(play, creature, rested) - _shares(play, creature, max(0, rested - event.rounds)):
            play.then(_heal_by_rest, creature, shares)


def _heal_by_rest(play: Play, creature: int, shares: int) -> None:
    if not shares or not _heals_naturally(play, creature):
        return
    healer = healer_of(play, creature)
    if healer is None or rested_for(play, creature) % DAY:  # one check serves the whole day
        play.clear(creature, WellNursed)
        if healer is not None and skill_check(play, healer, "heal", fixed_dc(CARE_DC, "d20.natural-healing")).success:
            play.set(creature, WellNursed())
    if hp(play, creature) < 0:
        ruled(play, "condition.disabled-recovery", creature, healer)
    rate = 2 if play.has(creature, WellNursed) else 1
    mend(play, creature, "d20.natural-healing", damage=shares * rate * _level(play, creature))
