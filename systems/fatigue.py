"""Fatigued and exhausted: two stages of one ladder, and the rest that leads back down it."""

from msgspec.structs import replace

from ..components.ailments import Recuperating
from ..components.base import Held, Trait
from ..components.conditions import Condition
from ..components.turns import Resting
from ..engine.play import Play
from ..engine.plugin import Plugin
from .clock import HOUR, NextStop, TimePassed, rested_for
from .conditions import conditions
from .questions import ConditionsHeld
from .trace import Ruled, ruled
from .traits import TraitGained, detach, held_by, rewrite

plugin = Plugin("fatigue")

_REST_NEEDED = {"exhausted": HOUR, "fatigued": 8 * HOUR}


def _is_tiring(trait: Trait) -> bool:
    return isinstance(trait, Condition) and trait.name in _REST_NEEDED


def _tiring(play: Play, creature: int) -> list[str]:
    return [cause.name for cause in play.traits(creature, Condition) if _is_tiring(cause)]


def stage(play: Play, creature: int) -> str | None:
    """It reads the causes alone, so that ability scores may rest on it."""
    causes = _tiring(play, creature)
    return "exhausted" if len(causes) > 1 else next(iter(causes), None)


@plugin.answers(ConditionsHeld, order=15)
def climb_the_ladder(play: Play, held: ConditionsHeld) -> None:
    if "fatigued" in held.rules and stage(play, held.creature) == "exhausted":
        del held.rules["fatigued"]
        held.rules.setdefault("exhausted", "condition.fatigued-again")


@plugin.after(TraitGained)
def tire(play: Play, event: TraitGained) -> None:
    if not _is_tiring(event.trait):
        return
    play.clear(event.creature, Recuperating)
    if {"fatigued", "exhausted"} <= set(_tiring(play, event.creature)):
        play.emit(Ruled(event.creature, overruled_by="condition.combining", rule="condition.fatigued"))


def _eased_by_rest(play: Play, creature: int) -> list[Held]:
    """What an item or a zone imposes lasts as long as that does."""
    own = (entry for entry in held_by(play, creature) if entry.granted_by is None and not entry.suppressed_by)
    return [] if "petrified" in conditions(play, creature) else [entry for entry in own if _is_tiring(entry.trait)]


def _rest_needed(causes: list[Held]) -> int:
    worn_out = len(causes) > 1 or any(getattr(entry.trait, "name", "") == "exhausted" for entry in causes)
    return _REST_NEEDED["exhausted" if worn_out else "fatigued"]


def _rest_so_far(play: Play, creature: int) -> int:
    return (play.get(creature, Recuperating) or Recuperating()).rounds


@plugin.answers(NextStop)
def stop_when_rested(play: Play, stop: NextStop) -> None:
    for creature in play.holders(Resting):
        if causes := _eased_by_rest(play, creature):
            rested = min(_rest_so_far(play, creature), rested_for(play, creature))
            stop.rounds = min(stop.rounds, _rest_needed(causes) - rested)


@plugin.after(TimePassed)
def rest(play: Play, event: TimePassed) -> None:
    for creature in play.holders(Resting):
        causes = _eased_by_rest(play, creature)
        rested = min(_rest_so_far(play, creature) + event.rounds, rested_for(play, creature))
        if causes and rested < _rest_needed(causes):
            play.set(creature, Recuperating(rested))
            continue
        play.clear(creature, Recuperating)
        if causes:
            _step_down(play, creature, causes)


def _step_down(play: Play, creature: int, causes: list[Held]) -> None:
    worn_out = _rest_needed(causes) == HOUR
    rule = "condition.exhausted-rest" if worn_out else "condition.fatigued-rest"
    ending = {entry.key for entry in causes}
    with play.because(ruled(play, rule, creature)):
        if worn_out:
            # The cause that would have lasted longest stays, as mere fatigue.
            kept = max(causes, key=lambda entry: (entry.trait.duration is None, entry.due or 0))
            rewrite(play, creature, replace(kept, trait=replace(kept.trait, name="fatigued")))
            ending.remove(kept.key)
        detach(play, creature, lambda entry: entry.key in ending, rule)
        play.settle()
