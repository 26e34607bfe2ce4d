"""Giving and taking traits, and the gate that holds suppressed ones off without losing them."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from msgspec.structs import replace

from ..components.base import Duration, Held, Origin, Timer, Trait, Traits, type_name
from ..components.body import Identity
from ..components.magic import Power
from ..components.turns import HostTurns, Order, Round, Timed, Turn
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE, Row
from .questions import OwnSuppression, Suppression

plugin = Plugin("traits")


def name_of_trait(trait: Trait) -> str:
    named = getattr(trait, "spell", None) or getattr(trait, "weapon", None) or trait
    return trait.source or getattr(named, "name", type_name(type(trait).__name__).replace("-", " "))


class TraitEvent(Event, frozen=True):
    creature: int
    trait: Trait

    @property
    def name(self) -> str:
        return name_of_trait(self.trait)


class TraitGained(TraitEvent, frozen=True):
    audience: ClassVar = "referee"


class TraitEnded(TraitEvent, frozen=True):
    @property
    def in_log(self) -> bool:
        return self.trait.kind == "spell" and self.trait.duration is not None and not isinstance(self.trait, Timer)


class TraitSwitched(TraitEvent, frozen=True):
    @property
    def in_log(self) -> bool:
        """Not for the means to cast a spell, which would read as if the spell had been at work."""
        return not isinstance(self.trait, Power)


class TraitSuppressed(TraitSwitched, frozen=True):
    pass


class TraitRestored(TraitSwitched, frozen=True):
    """The rule that held it off no longer does."""


def held_by(play: Play, bearer: int) -> tuple[Held, ...]:
    traits = play.get(bearer, Traits)
    return traits.held if traits else ()


def store(play: Play, bearer: int, held: tuple[Held, ...]) -> None:
    play.set(bearer, Traits(held))
    dues = [entry.due for entry in held if entry.due is not None]
    if dues:
        play.set(bearer, Timed(min(dues)))
    else:
        play.clear(bearer, Timed)


def attach(
    play: Play,
    bearer: int,
    trait: Trait,
    rule: str = "effect.from-actions",
    *,
    creator: int | None = None,
    granted_by: int | None = None,
    level: int = 1,
    origin: Origin | None = None,
) -> None:
    """Give a trait and start its clock. `level` scales a duration that goes by caster level."""
    held = held_by(play, bearer)
    entry = Held(trait, held[-1].key + 1 if held else 0, granted_by, creator=creator, origin=origin)
    if trait.duration:
        scale = max(1, level // trait.duration.levels_each) if trait.duration.per_level else 1
        if trait.duration.times:
            scale *= max(1, play.roll_span(bearer, trait.duration.times, trait.duration.rounds or 0))
        if trait.duration.rounds:
            entry = _on_round_clock(play, entry, trait.duration.rounds * scale, creator)
        if trait.duration.turns:
            now = play.get(TABLE, Round)
            under_way = now is not None and now.current == bearer  # a turn already begun does not count
            entry = replace(entry, turns_left=trait.duration.turns * scale + under_way)
    store(play, bearer, (*held, entry))
    play.emit(TraitGained(bearer, trait, rule=rule))


def set_timer(play: Play, bearer: int, timer: Timer, rounds: int, rule: str, creator: int | None = None) -> None:
    attach(play, bearer, replace(timer, duration=Duration(rounds=rounds)), rule, creator=creator)


def _on_round_clock(play: Play, entry: Held, rounds: int, creator: int | None) -> Held:
    now = play.get(TABLE, Round)
    if now is None:
        return replace(entry, due=play.time + rounds, clock=creator)
    order = () if play.has(TABLE, HostTurns) else play.need(TABLE, Order).creatures
    clock = creator if creator is not None and play.has(creator, Identity) else now.current
    turn = None if clock is None else play.get(clock, Turn)
    # A readied action or a late arrival puts a creature behind the count without its having had a turn.
    passed = order[: order.index(now.current)] if now.current in order else ()
    still_to_come = clock is not None and clock not in passed and (turn is None or turn.round < now.number)
    return replace(entry, due=play.time + rounds - still_to_come, clock=clock)


def detach(play: Play, bearer: int, ends: Callable[[Held], bool], rule: str = "effect.from-actions") -> int:
    """Take away the traits that `ends` picks. Returns how many."""
    ending = [entry for entry in held_by(play, bearer) if ends(entry)]
    for entry in ending:
        if not any(other.key == entry.key and ends(other) for other in held_by(play, bearer)):
            continue  # an earlier ending took it along
        store(play, bearer, tuple(other for other in held_by(play, bearer) if other.key != entry.key))
        with play.because(play.emit(TraitEnded(bearer, entry.trait, rule=rule))):
            play.settle()
    return len(ending)


def strip(trial: Play, bearer: int, kind: type[Trait]) -> None:
    """Take a class of trait away with no event and no consequence, on a draft that is only to be looked at."""
    store(trial, bearer, tuple(entry for entry in held_by(trial, bearer) if not isinstance(entry.trait, kind)))


def rewrite(play: Play, bearer: int, entry: Held) -> None:
    """Put `entry` in the place of the one with its key."""
    store(play, bearer, tuple(entry if other.key == entry.key else other for other in held_by(play, bearer)))


@plugin.settles(order=20)
def apply_suppressors(play: Play, before: Mapping[int, Row]) -> None:
    # A general suppressor may rest on anything, so any change is a reason to ask it again about everyone.
    general = play.is_answered(Suppression)
    for bearer in play.holders(Traits) if general else before:
        if not general and before[bearer].memo is play.memo(bearer):
            continue
        for entry in held_by(play, bearer):
            if not (general or entry.suppressed_by or entry.residue or play.is_answered(OwnSuppression)):
                continue
            own = play.ask(OwnSuppression(bearer, entry.trait, entry))
            if general and (other := play.ask(Suppression(bearer, entry.trait)).rule):
                own.hold_off(other)
            if (rule := own.rule, own.residue) == (entry.suppressed_by, entry.residue):
                continue
            rewrite(play, bearer, replace(entry, suppressed_by=rule, residue=own.residue))
            if rule:
                play.emit(TraitSuppressed(bearer, entry.trait, rule=rule))
            elif entry.suppressed_by:
                play.emit(TraitRestored(bearer, entry.trait, rule=entry.suppressed_by))
