"""Delivering the effects that spells, gazes and riders share."""

from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from ..components.base import Duration, Effect, Kind
from ..components.body import Health, Identity
from ..components.conditions import Condition
from ..components.effects import Damage, Grant, Heal, Inflict, Kill
from ..components.healing import Corpse
from ..components.words import Save
from ..engine.dice import Dice, Roll, parse_dice
from ..engine.events import Event
from ..engine.modifiers import Term, Total
from ..engine.play import Play
from ..engine.plugin import Plugin
from .checks import saving_throw
from .conditions import immunity
from .creature_types import is_living
from .health import deal, heal, kill
from .questions import CanAffect, Harm
from .trace import report, ruled
from .traits import attach

plugin = Plugin("effects")


class Delivery(Struct, frozen=True):
    """How effects arrive: from whom, as what, and against which save."""

    source: int | None
    name: str
    kind: Kind = "ex"
    level: int = 1
    save: Save | None = None
    dc: Total = Total(10)
    half: bool = False
    descriptors: frozenset[str] = frozenset()
    duration: Duration | None = None
    rule: str = "effect.from-actions"
    target: int = 0
    saved: bool = False
    rides: bool = False
    """It comes with a blow, or from the referee, so whether it is magical has been settled already."""


class DiceRolled(Event, frozen=True):
    """The dice of a spell or other effect."""

    creature: int | None
    name: str
    roll: Roll
    shared: bool = False
    """Whether it serves a whole area. Otherwise the damage or the healing shows it."""

    @property
    def in_log(self) -> bool:
        return self.shared


class Unaffected(Event, frozen=True):
    creature: int
    name: str


@dataclass(slots=True)
class Spared:
    """Do effects that have reached their target come to nothing, with no save? Unlike `CanAffect`, it bars no aim."""

    effects: tuple[Effect, ...]
    delivery: Delivery
    rule: str | None = None


def is_unaffected(play: Play, target: int, delivery: Delivery) -> bool:
    """Whether a rule keeps the target out of it altogether. If so, that goes on the record."""
    descriptors = delivery.descriptors | {delivery.save} if delivery.save else delivery.descriptors
    if delivery.kind == "ex" and not delivery.rides:
        descriptors |= {"mundane"}
    reach = play.ask(CanAffect(delivery.source, target, descriptors))
    report(play, reach.rulings)
    if reach.forbidden_by:
        play.emit(Unaffected(target, delivery.name, rule=reach.forbidden_by))
    return reach.forbidden_by is not None


def affect(
    play: Play, target: int, effects: tuple[Effect, ...], delivery: Delivery, save_terms: tuple[Term, ...] = ()
) -> None:
    """Put effects on one creature: is it reached, does it save, and then each in turn."""
    if play.has(target, Health) and not is_unaffected(play, target, delivery):
        save_or_suffer(play, target, effects, delivery, save_terms)


def save_or_suffer(
    play: Play, target: int, effects: tuple[Effect, ...], delivery: Delivery, save_terms: tuple[Term, ...] = ()
) -> bool:
    """Returns whether the target saved."""
    delivery = replace(delivery, target=target)
    if rule := play.ask(Spared(effects, delivery)).rule:
        play.emit(Unaffected(target, delivery.name, rule=rule))
        return False
    if delivery.save is None or play.need(target, Health).dead:
        _resolve(play, effects, delivery)
        return False
    save = saving_throw(play, target, delivery.save, delivery.dc, delivery.descriptors, save_terms, delivery.name)
    with play.because(save):
        if not save.success:
            _resolve(play, effects, delivery)
        elif delivery.half:
            _resolve(play, tuple(e for e in effects if isinstance(e, Damage | Heal)), replace(delivery, saved=True))
        else:
            partial = (parse_dice(e.partial) + delivery.level for e in effects if isinstance(e, Kill) and e.partial)
            _resolve(play, tuple(Damage(str(dice)) for dice in partial), delivery)
    return save.success


def _resolve(play: Play, effects: tuple[Effect, ...], delivery: Delivery) -> None:
    for effect in effects:
        play.setting.registry.resolver(effect)(play, effect, delivery)
        play.settle()


def _rolled(play: Play, dice: Dice, delivery: Delivery, shared: bool = False) -> Roll:
    if not dice.groups:
        return Roll(str(dice), dice.bonus)
    roll = play.roll(delivery.source or delivery.target, dice)
    play.emit(DiceRolled(delivery.source, delivery.name, roll, shared, rule=delivery.rule))
    return roll


def roll_damage(play: Play, effect: Damage, delivery: Delivery, *, shared: bool = False) -> Roll:
    return _rolled(play, damage_dice_of(effect, delivery.level), delivery, shared)


def damage_dice_of(effect: Damage, level: int) -> Dice:
    return parse_dice(effect.dice) * (min(level, effect.per_level_up_to) if effect.per_level_up_to else 1)


def _harm(play: Play, roll: Roll, damage_type: str, delivery: Delivery, nonlethal: bool = False) -> None:
    if damage_type == "untyped" and "force" in delivery.descriptors:
        damage_type = "force"
    harm = Harm(delivery.target, max(0, roll.total), damage_type, delivery.source, nonlethal=nonlethal)
    harm.kind = None if delivery.rides else delivery.kind
    harm.half_on = delivery.save if delivery.half else None
    harm.saved, harm.roll = delivery.saved, roll if roll.faces else None
    deal(play, harm, delivery.rule)


@plugin.resolves(Damage)
def damage(play: Play, effect: Damage, delivery: Delivery) -> None:
    _harm(play, roll_damage(play, effect, delivery), effect.damage_type, delivery, effect.nonlethal)


@plugin.resolves(Heal)
def cure(play: Play, effect: Heal, delivery: Delivery) -> None:
    roll = _rolled(play, parse_dice(effect.dice) + min(delivery.level, effect.plus_level_up_to), delivery)
    if play.need(delivery.target, Identity).creature_type == "undead":
        _harm(play, roll, "positive", delivery)
    elif is_living(play, delivery.target):
        amount = max(0, roll.total) // (2 if delivery.saved else 1)
        heal(play, delivery.target, amount, delivery.rule, roll if roll.faces else None)
    else:
        play.emit(Unaffected(delivery.target, delivery.name, rule="d20.construct-traits"))


@plugin.resolves(Inflict)
def inflict(play: Play, effect: Inflict, delivery: Delivery) -> None:
    if rule := immunity(play, delivery.target, effect.condition):
        play.emit(Unaffected(delivery.target, delivery.name, rule=rule))
        return
    duration = effect.duration or delivery.duration
    # What an instant leaves behind, such as stone, is no longer magic and cannot be suppressed.
    cause = Condition(
        effect.condition, source=delivery.name, kind=delivery.kind if duration else "ex", duration=duration
    )
    attach(play, delivery.target, cause, delivery.rule, creator=delivery.source, level=delivery.level)


@plugin.resolves(Grant)
def grant(play: Play, effect: Grant, delivery: Delivery) -> None:
    trait = effect.trait
    trait = replace(trait, source=delivery.name, kind=delivery.kind, duration=trait.duration or delivery.duration)
    attach(play, delivery.target, trait, delivery.rule, creator=delivery.source, level=delivery.level)


@plugin.resolves(Kill)
def slay(play: Play, effect: Kill, delivery: Delivery) -> None:
    target = delivery.target
    if play.need(target, Health).dead:
        return
    kill(play, target)
    ruled(play, delivery.rule, target, delivery.source)
    if "death" in delivery.descriptors:
        play.set(target, Corpse(death_attack=True))
        with play.because(ruled(play, "death-attack.save-or-die", target, delivery.source)):
            ruled(play, "death-attack.no-stabilizing", target)
            play.settle()
