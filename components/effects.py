"""The effects that spells, gazes and riders share."""

from .base import AnyTrait, Count, Duration, Effect, Positive
from .conditions import InflictedCondition
from .words import DamageType, DiceText


class Damage(Effect, frozen=True):
    dice: DiceText
    damage_type: DamageType = "untyped"
    per_level_up_to: Positive | None = None
    """Roll `dice` once per caster level, up to this many times."""
    nonlethal: bool = False


class Heal(Effect, frozen=True):
    """Positive energy: it heals the living and harms the undead."""

    dice: DiceText
    plus_level_up_to: Count = 0


class Inflict(Effect, frozen=True):
    condition: InflictedCondition
    duration: Duration | None = None


class Grant(Effect, frozen=True):
    """Give the target a trait. From a spell, it takes the spell's name, kind and duration."""

    trait: AnyTrait


class Kill(Effect, frozen=True):
    """Slay outright."""
