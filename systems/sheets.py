"""A creature's current figures, as plain data."""

from typing import Any, NamedTuple, get_args

from ..components.base import Held, Traits, type_name
from ..components.body import Body, Feat, Health, HitDice, Identity, Modifier, SneakAttack, Speed, Text
from ..components.conditions import Condition
from ..components.defenses import Immunity, TemporaryHp
from ..components.healing import FastHealing, Regeneration
from ..components.items import Armed, Carried, Item
from ..components.magic import Power
from ..components.senses import Blindsense, Blindsight, Darkvision, LowLightVision, Scent, Tremorsense
from ..components.words import Ability, Save
from ..engine.dice import parse_dice
from ..engine.modifiers import stack
from ..engine.play import Play
from . import figures
from .casting import power_dc, uses_left
from .conditions import conditions, dex_denials
from .damage_reduction import reductions_of
from .inventory import carried
from .space import SIZES, natural_reach, side_of
from .tactics import standing_armor_terms
from .weapons import arms, strength_halves

FEET = 5  # per square
_SPACE_FEET = dict(zip(SIZES, (0.5, 1, 2.5, 5, 5, 10, 15, 20, 30), strict=True))
_MODES = ("land", "fly", "climb", "swim", "burrow")


class ArmorClasses(NamedTuple):
    ac: int
    touch: int
    flat_footed: int


def armor_classes(play: Play, creature: int) -> ArmorClasses:
    """Against any attacker. Not having acted yet is what `flat_footed` is for, so it leaves the other two alone."""
    terms = [*figures.armor_terms(play, creature), *standing_armor_terms(play, creature)]
    denied = any(rule != "condition.flat-footed" for rule in dex_denials(play, creature))
    off_guard = denied or not figures.has_feat(play, creature, "uncanny dodge")
    return ArmorClasses(
        figures.armor_class(terms, dex_denied=denied).value,
        figures.armor_class(terms, touch=True, dex_denied=denied).value,
        figures.armor_class(terms, dex_denied=off_guard).value,
    )


def attack_bonus(play: Play, creature: int, armed: Armed) -> int:
    """A weapon that can be thrown counts as a melee one, unless it has a printed bonus: that is for the throw."""
    weapon = armed.weapon
    ranged = weapon.ranged == "projectile" or (weapon.ranged == "thrown" and weapon.bonus is not None)
    return stack(figures.attack_terms(play, creature, weapon, ranged)).value


def damage_bonus(play: Play, creature: int, armed: Armed) -> int:
    halves = strength_halves(play, creature, armed.weapon, armed.off_hand)
    return stack(figures.damage_terms(play, creature, armed.weapon, halves)).value


def sheet(play: Play, creature: int) -> dict[str, Any]:
    who, size = play.need(creature, Identity), play.need(creature, Body).size
    speeds = {mode: figures.speed(play, creature, mode) for mode in _MODES}
    return {
        "name": who.name,
        "side": side_of(play, creature),
        "size": size.title(),
        "type": who.creature_type.title(),
        "subtypes": [subtype.title() for subtype in who.subtypes],
        "cr": who.cr,
        "hp": figures.hp(play, creature),
        "max_hp": figures.max_hp(play, creature),
        "temporary_hp": sum(extra.amount for extra in play.traits(creature, TemporaryHp)),
        "nonlethal": play.need(creature, Health).nonlethal,
        "conditions": sorted(conditions(play, creature)),
        "initiative": figures.initiative_bonus(play, creature).value,
        **armor_classes(play, creature)._asdict(),
        "saves": {save: stack(figures.save_terms(play, creature, save)).value for save in get_args(Save)},
        "abilities": {ability: figures.score(play, creature, ability) for ability in get_args(Ability)},
        "speed_ft": {mode: FEET * total.value for mode, total in speeds.items() if total.value or total.terms[0].value},
        "maneuverability": play.need(creature, Speed).maneuverability,
        "space_ft": _SPACE_FEET[size],
        "reach_ft": FEET * natural_reach(play, creature),
        **_defenses(play, creature),
        **_offense(play, creature),
        **_features(play, creature),
    }


def _defenses(play: Play, creature: int) -> dict[str, Any]:
    return {
        "damage_reduction": [
            {"amount": reduction.amount, "bypass": reduction.bypass if reduction.ways_past else None}
            for reduction in reductions_of(play, creature)
        ],
        "immunities": sorted({immunity.to for immunity in play.traits(creature, Immunity)}),
        "senses": _senses(play, creature),
        "regeneration": max((trait.amount for trait in play.traits(creature, Regeneration)), default=None),
        "fast_healing": max((trait.amount for trait in play.traits(creature, FastHealing)), default=None),
        # No component gives these, so no creature has them.
        "resistances": {},
        "vulnerabilities": [],
        **dict.fromkeys(("spell_resistance", "turn_resistance")),
    }


def _senses(play: Play, creature: int) -> dict[str, int | bool]:
    senses: dict[str, int | bool] = {}
    for kind in (Darkvision, Blindsight, Blindsense, Tremorsense):
        if ranges := [sense.range for sense in play.traits(creature, kind)]:  # type: ignore[attr-defined]
            senses[kind.__name__.lower()] = FEET * max(ranges)
    plain = {"low_light_vision": LowLightVision, "scent": Scent}
    return senses | {name: True for name, kind in plain.items() if play.has(creature, kind)}


def _offense(play: Play, creature: int) -> dict[str, Any]:
    powers = {power.spell.name: power for power in reversed(play.traits(creature, Power))}
    return {
        "base_attack": play.need(creature, HitDice).base_attack,
        "attacks": [
            {
                "name": armed.weapon.name,
                "bonus": attack_bonus(play, creature, armed),
                "damage": str(parse_dice(armed.weapon.damage) + damage_bonus(play, creature, armed)),
                "ranged": armed.weapon.ranged,
            }
            for armed in arms(play, creature)
        ],
        "spells": [
            {
                "name": name,
                "level": power.spell.level,
                "uses": uses_left(play, creature, name),
                "dc": power_dc(play, creature, power).value if power.spell.save else None,
            }
            for name, power in reversed(powers.items())
        ],
    }


def _features(play: Play, creature: int) -> dict[str, Any]:
    items = {entity: play.need(entity, Item) for entity in carried(play, creature)}
    held = (play.get(creature, Traits) or Traits()).held
    feats = [feat.name for feat in play.traits(creature, Feat)]
    return {
        "skills": {
            skill: stack(figures.skill_terms(play, creature, skill)).value
            for skill, _ in play.need(creature, HitDice).skill_ranks
        },
        "feats": feats + ["sneak attack"] * play.has(creature, SneakAttack),
        "modifiers": [
            {"source": bonus.source, "stat": bonus.stat, "value": bonus.value, "type": bonus.bonus_type}
            for bonus in play.traits(creature, Modifier)
        ],
        "items": [
            {"id": entity, "name": item.name, "state": play.need(entity, Carried).state, "charges": item.charges}
            for entity, item in items.items()
        ],
        "text": [{"name": text.name, "says": text.says} for text in play.traits(creature, Text)],
        "effects": [_effect(play, entry) for entry in held if _is_passing(entry, creature)],
        "suppressed": [
            {"type": type_name(type(entry.trait).__name__), "source": entry.trait.source, "by": entry.suppressed_by}
            for entry in held
            if entry.suppressed_by
        ],
    }


def _is_passing(entry: Held, bearer: int) -> bool:
    """Whether it is something that has befallen the creature, and that shows."""
    trait = entry.trait
    befell = isinstance(trait, Condition) or trait.duration is not None or entry.creator not in (None, bearer)
    return befell and not getattr(trait, "secret", False)


def _effect(play: Play, entry: Held) -> dict[str, Any]:
    trait = entry.trait
    left = (entry.paused, entry.turns_left, None if entry.due is None else max(0, entry.due - play.time))
    return {
        "type": type_name(type(trait).__name__),
        "condition": trait.name if isinstance(trait, Condition) else None,
        "source": trait.source,
        "rounds_left": min((rounds for rounds in left if rounds is not None), default=None),
    }
