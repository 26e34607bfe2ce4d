"""Damage and healing."""

from typing import ClassVar

from msgspec.structs import replace

from ..components.body import Health
from ..components.defenses import TemporaryHp
from ..engine.dice import Roll
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from .conditions import conditions, immunity, is_inert
from .figures import hp, max_hp
from .questions import Harm
from .trace import Ruled, report, ruled
from .traits import detach, held_by, rewrite

plugin = Plugin("health")

DEAD_AT = -10


class Damaged(Event, frozen=True):
    """Damage that got through. `amount` includes what temporary hit points took."""

    creature: int
    source: int | None
    amount: int
    damage_type: str
    nonlethal: bool
    hp: int
    roll: Roll | None = None

    involves: ClassVar = ("creature", "source")

    @property
    def outcome(self) -> str:
        return "none" if not self.amount else "nonlethal" if self.nonlethal else ""


class Healed(Event, frozen=True):
    creature: int
    amount: int
    nonlethal_removed: int
    hp: int
    roll: Roll | None = None


class NonlethalHealed(Event, frozen=True):
    creature: int
    amount: int


class HarmIgnored(Event, frozen=True):
    """The roll for damage that may pass through its target."""

    creature: int
    chance: int
    roll: int

    @property
    def outcome(self) -> str:
        return "ignored" if self.roll <= self.chance else "lands"


def weigh(play: Play, harm: Harm) -> None:
    """Let the rules cut the damage down."""
    play.ask(harm)
    if harm.ignored:
        chance, rule = harm.ignored
        harm.void, roll = play.percent(harm.target, chance)
        play.emit(HarmIgnored(harm.target, chance, roll, rule=rule))
        if harm.void:
            harm.amount, harm.stopped_by = 0, rule
            return
    report(play, harm.rulings)


def deal(play: Play, harm: Harm, rule: str = "d20.damage", *, reopens: bool = True) -> Harm:
    """Weigh the damage, then apply what is left. Unless it `reopens` wounds, the stable stay so."""
    target = harm.target
    if play.need(target, Health).dead:
        harm.amount = 0
        return harm
    weigh(play, harm)
    play.tally(target, "damage", harm.amount)
    health = play.need(target, Health)
    if harm.nonlethal:
        play.set(target, replace(health, nonlethal=health.nonlethal + harm.amount))
        rule = "d20.nonlethal"
    elif wound := _past_temporary_hp(play, target, harm.amount):
        play.set(target, replace(health, damage=health.damage + wound, stable=health.stable and not reopens))
    facts = harm.amount, harm.damage_type, harm.nonlethal, max(DEAD_AT, hp(play, target)), harm.roll
    with play.because(play.emit(Damaged(target, harm.source, *facts, rule=rule))):
        play.settle()
    return harm


def _past_temporary_hp(play: Play, target: int, amount: int) -> int:
    for entry in held_by(play, target) if play.has(target, TemporaryHp) else ():
        if amount and isinstance(entry.trait, TemporaryHp) and not entry.suppressed_by:
            taken = min(amount, entry.trait.amount)
            amount -= taken
            rewrite(play, target, replace(entry, trait=replace(entry.trait, amount=entry.trait.amount - taken)))
            ruled(play, "d20.temporary-hp", target, value=taken)
            detach(play, target, lambda e: isinstance(e.trait, TemporaryHp) and not e.trait.amount, "d20.temporary-hp")
    return amount


def heal(play: Play, creature: int, amount: int, rule: str = "effect.from-actions", roll: Roll | None = None) -> None:
    """Magical healing: as much nonlethal damage goes as hit points are offered."""
    health = play.need(creature, Health)
    if health.dead:
        play.emit(Ruled(creature, overruled_by="condition.dead", rule=rule))
        return
    _restore(play, creature, min(amount, health.damage), min(amount, health.nonlethal), rule, roll)


def mend(play: Play, creature: int, rule: str, *, damage: int = 0, nonlethal: int = 0) -> None:
    """The body's own healing: up to so much of each kind of damage goes. Nothing is recorded if there is none."""
    health = play.need(creature, Health)
    healed, eased = min(damage, health.damage), min(nonlethal, health.nonlethal)
    if healed:
        _restore(play, creature, healed, eased, rule)
    elif eased:
        play.set(creature, replace(health, nonlethal=health.nonlethal - eased))
        with play.because(play.emit(NonlethalHealed(creature, eased, rule=rule))):
            play.settle()


def can_mend(play: Play, creature: int) -> bool:
    return play.has(creature, Health) and not is_inert(play, creature)


def _restore(play: Play, creature: int, healed: int, eased: int, rule: str, roll: Roll | None = None) -> None:
    health = play.need(creature, Health)
    steadied = healed > 0 and "dying" in conditions(play, creature)
    still_below = hp(play, creature) + healed < 0
    stable = still_below and (health.stable or steadied)
    play.set(creature, Health(health.damage - healed, health.nonlethal - eased, stable))
    with play.because(play.emit(Healed(creature, healed, eased, hp(play, creature), roll, rule=rule))):
        if eased:
            ruled(play, "d20.nonlethal", creature, value=eased)
        if steadied:
            ruled(play, "d20.first-aid", creature)
        play.settle()


def kill(play: Play, creature: int) -> None:
    health = play.need(creature, Health)
    play.set(creature, Health(max_hp(play, creature) - DEAD_AT, health.nonlethal, dead=True))


@plugin.answers(Harm, order=Harm.IMMUNITY)
def immunities(play: Play, harm: Harm) -> None:
    rule = immunity(play, harm.target, harm.damage_type)
    if rule is None and harm.nonlethal:
        rule = immunity(play, harm.target, "nonlethal")
    if rule and harm.amount:
        harm.note(rule, harm.target, value=harm.amount)
        harm.amount, harm.stopped_by = 0, rule


@plugin.answers(Harm, order=Harm.SAVE)
def half_on_a_save(play: Play, harm: Harm) -> None:
    if harm.half_on and harm.saved and harm.amount:
        harm.amount //= 2
        harm.note("d20.rounding-and-multiples", harm.target, value=harm.amount)
