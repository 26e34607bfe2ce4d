"""What a spell would do to one creature, as a rough count of hit points. Harm counts up, and help counts down."""

from collections.abc import Iterable
from functools import singledispatch

from msgspec.structs import replace

from ...components.ailments import Anchored
from ...components.base import Effect, Trait
from ...components.body import Identity, Modifier
from ...components.conditions import Condition
from ...components.defenses import DamageReduction, TemporaryHp
from ...components.drain import DrainEnergy, SapAbility
from ...components.effects import Damage, Grant, Heal, Inflict, Kill
from ...components.items import Armed, Armored
from ...components.poisons import Envenom
from ...components.senses import Concealed, Invisible
from ...components.shapes import Banish, Polymorph, Polymorphed, Resized
from ...components.spell_effects import Cure, Dispel, Hasted, Outlined, Recur, Saving, Slowed, Weaken, When
from ...components.wards import Antimagic, SpellImmunity, Susceptibility
from ...engine.dice import Dice, parse_dice
from ...engine.modifiers import stack
from ...engine.play import Play
from ..checks import face_needed
from ..conditions import conditions, immunity, is_dead, is_down, is_helpless
from ..dispelling import is_ongoing
from ..effects import Delivery, Spared, damage_dice_of, granted_at
from ..figures import hp, max_hp, save_terms, score, total_hit_dice
from ..questions import CanAffect, Harm
from ..spell_effects import fits
from ..spell_resistance import spell_resistance
from ..traits import held_by

_SHARES = {
    "petrified": 1.0, "compelled": 0.9, "asleep": 0.6, "paralyzed": 0.6, "panicked": 0.5, "charmed": 0.4,
    "confused": 0.4, "blinded": 0.35, "frightened": 0.35, "nauseated": 0.35, "stunned": 0.35, "exhausted": 0.15,
    "dazed": 0.12, "entangled": 0.12, "prone": 0.08, "shaken": 0.05, "sickened": 0.05,
}  # fmt: skip
"""How much of a creature a condition takes out of the fight."""
_TRAIT_SHARES: dict[type[Trait], float] = {
    Slowed: 0.25, Anchored: 0.2, Hasted: -0.15, DamageReduction: -0.15, Invisible: -0.1, Concealed: -0.08,
    Resized: -0.1,
}  # fmt: skip
_A_POINT = 0.025
"""The same for a point of a bonus or a penalty."""
_A_SPELL = 0.1
_BADLY_HURT = 3
"""Healing is worth an action only below a third of full hit points."""


def mean(dice: Dice | str) -> float:
    parsed = parse_dice(dice) if isinstance(dice, str) else dice
    return (parsed.lowest + parsed.highest) / 2


def condition_share(name: str) -> float:
    return _SHARES.get(name, 0)


def _stake(belief: Play, creature: int) -> int:
    """What putting it out of the fight is worth. A stranger's stand-in has no end of hit points."""
    return max(1, min(hp(belief, creature), 12 * total_hit_dice(belief, creature) + 20))


def harm_from(belief: Play, target: int, effects: tuple[Effect, ...], delivery: Delivery) -> float:
    """With the chances that it is resisted or saved against."""
    delivery = replace(delivery, target=target)
    marks = delivery.descriptors | {delivery.save} if delivery.save else delivery.descriptors
    if is_dead(belief, target) or belief.ask(CanAffect(delivery.source, target, marks)).forbidden_by:
        return 0
    if belief.ask(Spared(effects, delivery)).rule or _feeds(belief, effects, delivery):
        return 0
    worth = _chance_past_resistance(belief, delivery) * _after_a_save(belief, effects, delivery)
    return min(worth, 0) if is_down(belief, target) else min(worth, _stake(belief, target) + 10)


def _feeds(belief: Play, effects: tuple[Effect, ...], delivery: Delivery) -> bool:
    energies = {reaction.energy for reaction in belief.traits(delivery.target, Susceptibility)}
    return any(isinstance(effect, Damage) and effect.damage_type in energies for effect in effects)


def _chance_past_resistance(belief: Play, delivery: Delivery) -> float:
    if not delivery.is_resistible or delivery.source == delivery.target:
        return 1
    if belief.has(delivery.target, SpellImmunity):
        return 0
    return min(20, max(0, 21 + delivery.level - (spell_resistance(belief, delivery.target) or 0))) / 20


def _sum(belief: Play, effects: Iterable[Effect], delivery: Delivery) -> float:
    return sum(_worth(effect, belief, delivery) for effect in effects)


def _after_a_save(belief: Play, effects: tuple[Effect, ...], delivery: Delivery) -> float:
    if delivery.save is None or "harmless" in delivery.descriptors:
        return _sum(belief, effects, delivery)
    bonus = stack(save_terms(belief, delivery.target, delivery.save, delivery.descriptors)).value
    fails = (face_needed(bonus, delivery.dc.value) - 1) / 20
    halved = (effect for effect in effects if delivery.half and isinstance(effect, Damage))
    lesser = _sum(belief, (*halved, *delivery.if_saved), replace(delivery, saved=delivery.half))
    return fails * _sum(belief, effects, delivery) + (1 - fails) * lesser


@singledispatch
def _worth(effect: Effect, belief: Play, delivery: Delivery) -> float:
    """An effect that it does not know, such as a host's, is never a reason to cast."""
    return 0


@_worth.register
def _damage(effect: Damage, belief: Play, delivery: Delivery) -> float:
    amount = round(mean(damage_dice_of(effect, delivery.level)) * delivery.share / 100)
    harm = Harm(delivery.target, amount, effect.damage_type, delivery.source, saved=delivery.saved, kind=delivery.kind)
    harm.half_on = delivery.save if delivery.half else None
    return belief.ask(harm).amount * (1 - harm.ignored[0] / 100 if harm.ignored else 1)


@_worth.register
def _heal(effect: Heal, belief: Play, delivery: Delivery) -> float:
    target, amount = delivery.target, mean(effect.dice) + min(delivery.level, effect.plus_level_up_to)
    kind, left, whole = belief.need(target, Identity).creature_type, hp(belief, target), max_hp(belief, target)
    if kind == "undead":
        return amount * 0.75
    return -min(amount, whole - left) if kind != "construct" and _BADLY_HURT * left < whole else 0


def _condition(belief: Play, target: int, name: str) -> float:
    if name in conditions(belief, target) or immunity(belief, target, name) or is_helpless(belief, target):
        return 0
    return _SHARES.get(name, 0) * _stake(belief, target)


@_worth.register
def _inflict(effect: Inflict, belief: Play, delivery: Delivery) -> float:
    return _condition(belief, delivery.target, effect.condition)


@_worth.register
def _cure(effect: Cure, belief: Play, delivery: Delivery) -> float:
    cured = (name for name in effect.conditions if name in conditions(belief, delivery.target))
    return -sum(_SHARES.get(name, 0) for name in cured) * _stake(belief, delivery.target)


@_worth.register
def _slay(effect: Kill | Banish, belief: Play, delivery: Delivery) -> float:
    return _stake(belief, delivery.target)


@_worth.register
def _drain(effect: DrainEnergy, belief: Play, delivery: Delivery) -> float:
    target = delivery.target
    share = min(1, mean(str(effect.levels)) / total_hit_dice(belief, target))
    return 0 if immunity(belief, target, "energy drain") else share * _stake(belief, target)


def is_under(belief: Play, delivery: Delivery) -> bool:
    """Whether it has this very spell on it already."""
    held = held_by(belief, delivery.target)
    return any(entry.origin is not None and entry.trait.source == delivery.name for entry in held)


@_worth.register
def _sap(effect: SapAbility | Weaken, belief: Play, delivery: Delivery) -> float:
    target, ability = delivery.target, effect.ability
    if ability == "hp" or not (now := score(belief, target, ability)) or is_under(belief, delivery):
        return 0
    # A score matters long before it is gone, but most of all to those who fight by it.
    return min(1, mean(effect.dice) / now) * _stake(belief, target) * (0.7 if ability in ("str", "con") else 0.3)


@_worth.register
def _poison(effect: Envenom, belief: Play, delivery: Delivery) -> float:
    if immunity(belief, delivery.target, "poison"):
        return 0
    return _after_a_save(belief, effect.poison.initial, replace(delivery, save="fort", half=False)) + 1


@_worth.register
def _saving(effect: Saving, belief: Play, delivery: Delivery) -> float:
    further = replace(delivery, save=effect.save, half=effect.half, if_saved=effect.if_saved)
    return _after_a_save(belief, effect.effects, further)


@_worth.register
def _when(effect: When, belief: Play, delivery: Delivery) -> float:
    return _sum(belief, effect.effects if fits(belief, effect, delivery.target) else effect.otherwise, delivery)


@_worth.register
def _recur(effect: Recur, belief: Play, delivery: Delivery) -> float:
    return 2 * _sum(belief, effect.effects, delivery)


def count_of_magic(belief: Play, creature: int) -> int:
    """How much antimagic would take from it, whether or not some does already."""

    def is_magical(trait: Trait) -> bool:
        gear = trait.weapon if isinstance(trait, Armed) else trait.armor if isinstance(trait, Armored) else None
        return (trait.kind != "ex" and not isinstance(trait, Antimagic)) or bool(gear and gear.enhancement)

    return sum(is_magical(entry.trait) for entry in held_by(belief, creature))


@_worth.register
def _grant(effect: Grant, belief: Play, delivery: Delivery) -> float:
    target, trait = delivery.target, granted_at(effect, delivery.level)
    if is_under(belief, delivery):
        return 0
    if isinstance(trait, Condition):
        return _condition(belief, target, trait.name)
    if isinstance(trait, Antimagic):
        return min(0.8, count_of_magic(belief, target) * _A_SPELL) * _stake(belief, target)
    if isinstance(trait, TemporaryHp):
        return -trait.amount / 2
    if isinstance(trait, Modifier):
        counts = (
            trait.stat in ("ac", "attack", "saves") and not trait.against and not is_outranked(belief, target, trait)
        )
        return -trait.value * _A_POINT * _stake(belief, target) * counts
    if isinstance(trait, Outlined):
        return 0.3 * _stake(belief, target) * belief.has(target, Invisible)
    return 0 if belief.has(target, type(trait)) else _TRAIT_SHARES.get(type(trait), 0) * _stake(belief, target)


def is_outranked(belief: Play, creature: int, bonus: Modifier) -> bool:
    worn = bonus.bonus_type == "armor" and belief.has(creature, Armored)
    rivals = (m for m in belief.traits(creature, Modifier) if (m.stat, m.bonus_type) == (bonus.stat, bonus.bonus_type))
    return worn or (bonus.bonus_type != "untyped" and any(rival.value >= bonus.value for rival in rivals))


@_worth.register
def _polymorph(effect: Polymorph, belief: Play, delivery: Delivery) -> float:
    target, form = delivery.target, effect.form
    if form is None or effect.keeps_scores or belief.has(target, Polymorphed):
        return 0
    gained = (form.abilities.str or 0) - (score(belief, target, "str") or 0)
    return -max(0, gained) * _A_POINT * _stake(belief, target)


@_worth.register
def _dispel(effect: Dispel, belief: Play, delivery: Delivery) -> float:
    held = (entry.origin for entry in held_by(belief, delivery.target) if entry.origin and is_ongoing(entry))
    helpful = {origin.casting: "harmless" in origin.descriptors for origin in held}
    tally = sum(1 if helps else -3 for helps in helpful.values())
    return 0 if effect.only else tally * _A_SPELL * _stake(belief, delivery.target) / 2
