"""Delivering the effects that spells, gazes and riders share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from ..components.base import Duration, Effect, Held, Kind, Origin, Trait, type_name
from ..components.body import Health, Identity
from ..components.conditions import Condition
from ..components.drain import SapAbility
from ..components.effects import Damage, Grant, Heal, Inflict, Kill
from ..components.spell_effects import Struggling
from ..components.words import Save
from ..engine.dice import Dice, Roll, parse_dice
from ..engine.events import Event
from ..engine.geometry import Cube
from ..engine.modifiers import Term, Total
from ..engine.play import Play
from ..engine.plugin import Plugin
from .areas import Template
from .checks import saving_throw
from .conditions import immunity
from .creature_types import is_living
from .health import deal, heal
from .questions import CanAffect, Harm, Question
from .trace import report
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
    if_saved: tuple[Effect, ...] = ()
    casting: int = 0
    """The number of the casting, where it is a spell or works like one."""
    resistance: tuple[bool, str] | None = None
    """Whether spell resistance applies, and the rule that says so. None leaves it to the kind."""
    template: Template | None = None
    at: Cube | None = None
    share: int = 100
    """The percentage of its damage or healing that counts."""
    attack_terms: tuple[Term, ...] = ()
    critical: bool = False
    totals: tuple[tuple[Damage, int], ...] = ()
    """What has been rolled already for some of its effects, once for a whole area."""

    @property
    def is_resistible(self) -> bool:
        return self.kind in ("spell", "sp") and (self.resistance is None or self.resistance[0])

    @property
    def origin(self) -> Origin | None:
        if not self.casting:
            return None
        return Origin(self.casting, self.level, tuple(sorted(self.descriptors)), self.is_resistible)


def delivery_behind(entry: Held, target: int) -> Delivery:
    """How a trait that goes on acting reaches a creature."""
    trait, origin = entry.trait, entry.origin or Origin(0, 1, resistible=True)
    return Delivery(
        entry.creator,
        trait.source or type_name(type(trait).__name__),
        trait.kind,
        origin.level,
        descriptors=frozenset(origin.descriptors),
        target=target,
        casting=origin.casting,
        resistance=(origin.resistible, "sr.existing-spell"),
    )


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


@dataclass(slots=True)
class Hurdles(Question):
    """What must an effect get past by a roll, before any save? Each of `tests` says whether it does."""

    effects: tuple[Effect, ...]
    delivery: Delivery
    tests: list[Callable[[Play, tuple[Effect, ...], Delivery], bool]] = field(default_factory=list)


def gets_through(play: Play, effects: tuple[Effect, ...], delivery: Delivery) -> bool:
    hurdles = play.ask(Hurdles(effects, delivery))
    report(play, hurdles.rulings)
    return all(test(play, effects, delivery) for test in hurdles.tests)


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
    return gets_through(play, effects, delivery) and save_against(play, effects, delivery, save_terms)


def save_against(play: Play, effects: tuple[Effect, ...], delivery: Delivery, terms: tuple[Term, ...] = ()) -> bool:
    target = delivery.target
    if delivery.save is None or play.need(target, Health).dead:
        resolve(play, effects, delivery)
        return False
    marks = delivery.descriptors | {"spell"} if delivery.kind in ("spell", "sp") else delivery.descriptors
    save = saving_throw(play, target, delivery.save, delivery.dc, marks, terms, delivery.name)
    with play.because(save):
        if not save.success:
            resolve(play, effects, delivery)
        elif delivery.half:
            halved = tuple(effect for effect in effects if isinstance(effect, Damage | Heal | SapAbility))
            resolve(play, (*halved, *delivery.if_saved), replace(delivery, saved=True))
        else:
            partial = (parse_dice(e.partial) + delivery.level for e in effects if isinstance(e, Kill) and e.partial)
            resolve(play, (*(Damage(str(dice)) for dice in partial), *delivery.if_saved), delivery)
    return save.success


def resolve(play: Play, effects: tuple[Effect, ...], delivery: Delivery) -> None:
    for effect in effects:
        play.setting.registry.resolver(effect)(play, effect, delivery)
        play.settle()


def bestow(play: Play, trait: Trait, delivery: Delivery, bearer: int | None = None) -> None:
    """Give the target a trait that has the delivery's name, kind and duration, and is part of its casting."""
    made = replace(trait, source=delivery.name, kind=delivery.kind, duration=trait.duration or delivery.duration)
    _leave(play, delivery.target if bearer is None else bearer, made, delivery)


def _leave(play: Play, bearer: int, trait: Trait, delivery: Delivery) -> None:
    attach(play, bearer, trait, delivery.rule, creator=delivery.source, level=delivery.level, origin=delivery.origin)


def _rolled(play: Play, dice: Dice, delivery: Delivery, shared: bool = False) -> Roll:
    if not dice.groups:
        return Roll(str(dice), dice.bonus)
    roll = play.roll(delivery.source or delivery.target, dice)
    play.emit(DiceRolled(delivery.source, delivery.name, roll, shared, rule=delivery.rule))
    return roll


def roll_damage(play: Play, effect: Damage, delivery: Delivery, *, shared: bool = False) -> Roll:
    for rolled, total in delivery.totals:
        if rolled is effect:  # two equal effects have a roll each
            return Roll("", total)
    return _rolled(play, damage_dice_of(effect, delivery.level) * (2 if delivery.critical else 1), delivery, shared)


def damage_dice_of(effect: Damage, level: int) -> Dice:
    times = min(max(1, level // effect.levels_each), effect.per_level_up_to or 1)
    return parse_dice(effect.dice) * times + min(level, effect.plus_level_up_to)


def _harm(play: Play, roll: Roll, damage_type: str, delivery: Delivery, nonlethal: bool = False) -> None:
    if damage_type == "untyped" and "force" in delivery.descriptors:
        damage_type = "force"
    amount = max(0, roll.total) * delivery.share // 100
    harm = Harm(delivery.target, amount, damage_type, delivery.source, nonlethal=nonlethal)
    harm.kind = None if delivery.rides else delivery.kind
    harm.half_on = delivery.save if delivery.half else None
    harm.saved, harm.roll = delivery.saved, roll if roll.faces else None
    deal(play, harm, delivery.rule)


@plugin.resolves(Damage)
def damage(play: Play, effect: Damage, delivery: Delivery) -> None:
    if play.need(delivery.target, Identity).creature_type in effect.doubled_against:
        delivery = replace(delivery, share=2 * delivery.share)
    _harm(play, roll_damage(play, effect, delivery), effect.damage_type, delivery, effect.nonlethal)


@plugin.resolves(Heal)
def cure(play: Play, effect: Heal, delivery: Delivery) -> None:
    roll = _rolled(play, parse_dice(effect.dice) + min(delivery.level, effect.plus_level_up_to), delivery)
    if play.need(delivery.target, Identity).creature_type == "undead":
        _harm(play, roll, "positive", delivery)
    elif is_living(play, delivery.target):
        amount = max(0, roll.total) * delivery.share // 100 // (2 if delivery.saved else 1)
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
    _leave(play, delivery.target, cause, delivery)
    if effect.saves_each_turn and delivery.save:
        bestow(play, Struggling(delivery.save, delivery.dc.value, duration=duration), delivery)


@plugin.resolves(Grant)
def grant(play: Play, effect: Grant, delivery: Delivery) -> None:
    bestow(play, granted_at(effect, delivery.level), delivery)


def granted_at(effect: Grant, level: int) -> Trait:
    if (growth := effect.grows) is None:
        return effect.trait
    value = getattr(effect.trait, growth.field) + growth.step * (max(0, level - growth.after) // growth.levels)
    return replace(effect.trait, **{growth.field: value if growth.most is None else min(value, growth.most)})
