"""A creature's current figures, as plain data."""

from statistics import mode
from typing import Any, get_args

from ..components.base import Held, Trait, Traits, type_name
from ..components.body import Body, Feat, Health, HitDice, Identity, Modifier, SneakAttack, Speed, Text
from ..components.conditions import Condition
from ..components.defenses import Immunity, TemporaryHp
from ..components.healing import FastHealing, Regeneration
from ..components.items import Carried, Item
from ..components.magic import Power
from ..components.psionics import Manifester
from ..components.senses import Blindsense, Blindsight, Darkvision, LowLightVision, Scent, Tremorsense
from ..components.shapes import Polymorphed
from ..components.spell_effects import Flight
from ..components.wards import SpellImmunity
from ..components.words import Ability, Energy, Save
from ..engine.modifiers import stack
from ..engine.play import Play
from . import figures
from .actions import Cast
from .antimagic import RULES as FIELD_RULES
from .antimagic import fields_on
from .conditions import conditions, immunity
from .damage_reduction import reductions_of
from .energy import resistances, vulnerability
from .inventory import carried
from .manifesters import manifester_levels, points_left
from .powers import powers_of, prepare
from .psionics import entry_of
from .reserves import recharge_left, slots_left, uses_left
from .sides import side_of
from .space import SIZES, natural_reach
from .spell_resistance import spell_resistance
from .totals import armor_classes, attack_bonus, damage_bonus
from .traits import name_of_trait
from .turning import turn_resistance, turnings_left
from .weapons import arms

FEET = 5  # per square
_SPACE_FEET = dict(zip(SIZES, (0.5, 1, 2.5, 5, 5, 10, 15, 20, 30), strict=True))
_SENSES: dict[type[Trait], str | None] = {
    Darkvision: "darkvision",
    Blindsight: "blindsight",
    Blindsense: "blindsense",
    Tremorsense: "tremorsense",
    LowLightVision: "low_light_vision",
    Scent: "scent",
    Immunity: None,
}
_NAMED_SENSES = ("all-around vision", "keen senses", "lifesense")
"""A trait with one of these for its source goes under that name, as in a stat block."""
_NOT_IMMUNITIES = (*_NAMED_SENSES, "cannot be tripped")
_IMMUNITY_NAMES = {
    "asleep": "sleep",
    "charmed": "charm",
    "compelled": "compulsion",
    "paralyzed": "paralysis",
    "petrified": "petrification",
    "polymorph": "transformation",
    "weapon": "weapon damage",
}
_MODES = ("land", "fly", "climb", "swim", "burrow")


def sheet(play: Play, creature: int) -> dict[str, Any]:
    who, size = play.need(creature, Identity), play.need(creature, Body).size
    speeds = {way: figures.speed(play, creature, way) for way in _MODES}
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
        "speed_ft": {way: FEET * total.value for way, total in speeds.items() if total.value or total.terms[0].value},
        "maneuverability": "good" if play.has(creature, Flight) else play.need(creature, Speed).maneuverability,
        "space_ft": FEET * own if (own := play.need(creature, Body).space) else _SPACE_FEET[size],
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
        "immunities": _immunities(play, creature),
        "senses": _senses(play, creature),
        "regeneration": max((trait.amount for trait in play.traits(creature, Regeneration)), default=None),
        "fast_healing": max((trait.amount for trait in play.traits(creature, FastHealing)), default=None),
        "resistances": resistances(play, creature),
        "vulnerabilities": _vulnerabilities(play, creature),
        "spell_resistance": spell_resistance(play, creature),
        "turn_resistance": turn_resistance(play, creature),
    }


def _immunities(play: Play, creature: int) -> list[str]:
    listed = (trait.to for trait in play.traits(creature, Immunity) if trait.source not in _NOT_IMMUNITIES)
    energies = (energy for energy in get_args(Energy) if immunity(play, creature, energy))
    return sorted(
        {*(_IMMUNITY_NAMES.get(to, to) for to in listed), *energies, *["magic"] * play.has(creature, SpellImmunity)}
    )


def _vulnerabilities(play: Play, creature: int) -> list[str]:
    """With those that are only text, such as sunlight."""
    names = (text.name.lower().partition("vulnerability to ") for text in play.traits(creature, Text))
    energies = (energy for energy in get_args(Energy) if vulnerability(play, creature, energy))
    return [*energies, *(what for before, _, what in names if what and not before)]


def _senses(play: Play, creature: int) -> dict[str, int | bool]:
    senses: dict[str, int | bool] = {}
    for kind, usual in _SENSES.items():
        for sense in play.traits(creature, kind):
            if name := sense.source.replace(" ", "_").replace("-", "_") if sense.source in _NAMED_SENSES else usual:
                feet = FEET * getattr(sense, "range", 0) if kind is not Scent else 0
                senses[name] = max(senses.get(name, 0), feet or True)
    return senses


def _offense(play: Play, creature: int) -> dict[str, Any]:
    powers = powers_of(play, creature)
    usual_level = mode([power.caster_level for power in powers] or [1])
    return {
        "base_attack": play.need(creature, HitDice).base_attack,
        "attacks": [
            {
                "name": armed.weapon.name,
                "bonus": attack_bonus(play, creature, armed),
                "damage": str(figures.weapon_dice(play, creature, armed.weapon) + damage_bonus(play, creature, armed)),
                "ranged": armed.weapon.ranged,
            }
            for armed in arms(play, creature)
        ],
        "spells": [_power(play, creature, power, usual_level) for power in powers],
        "slots": slots_left(play, creature),
        "power_points": points_left(play, creature) if play.has(creature, Manifester) else None,
        "manifester_levels": manifester_levels(play, creature),
        "turnings": turnings_left(play, creature),
    }


def _power(play: Play, creature: int, power: Power, usual_level: int) -> dict[str, Any]:
    ready = prepare(play, Cast(creature, power.spell.name))
    return {
        "name": power.spell.name,
        "level": power.spell.level,
        "kind": power.kind,
        "caster_level": ready.level,
        "uses": uses_left(play, creature, power),
        "recharge": recharge_left(play, creature, power.spell.name),
        "points": ready.points if power.psionic_class else None,
        "dc": ready.delivery.dc.value if ready.spell.save or ready.spell.hazards else None,
        "variants": [variant.name for variant in power.spell.variants],
        "entry": entry_of(ready, usual_level) if power.psionic and not power.psionic_class else None,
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
        "suppressed": [_suppressed(play, creature, entry) for entry in held if entry.suppressed_by],
        "form": changed.shape.name if (changed := play.get(creature, Polymorphed)) else None,
    }


def _suppressed(play: Play, bearer: int, entry: Held) -> dict[str, Any]:
    """`by` is the rule that holds it off, and `suppressor` the field or the form behind that, if there is one."""
    rule = entry.suppressed_by or ""
    causes = (
        fields_on(play, bearer)
        if rule in FIELD_RULES
        else play.traits(bearer, Polymorphed)[-1:]
        if rule.startswith("polymorph.")
        else ()
    )
    return {
        "type": type_name(type(entry.trait).__name__),
        "name": name_of_trait(entry.trait),
        "source": entry.trait.source,
        "by": rule,
        "suppressor": next((name_of_trait(cause) for cause in causes), None),
    }


def _is_passing(entry: Held, bearer: int) -> bool:
    """Whether it is something that has befallen the creature, and that shows."""
    trait = entry.trait
    befell = isinstance(trait, Condition) or trait.duration is not None or entry.creator not in (None, bearer)
    return befell and not trait.secret


def _effect(play: Play, entry: Held) -> dict[str, Any]:
    trait = entry.trait
    left = (entry.paused, entry.turns_left, None if entry.due is None else max(0, entry.due - play.time))
    return {
        "type": type_name(type(trait).__name__),
        "condition": trait.name if isinstance(trait, Condition) else None,
        "source": trait.source,
        "rounds_left": min((rounds for rounds in left if rounds is not None), default=None),
    }
