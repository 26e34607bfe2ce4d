"""The effects that spells, gazes and riders share."""

from typing import Literal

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
    """Slay outright. It is a death attack if it comes with the descriptor "death"."""

    partial: DiceText | None = None
    """The damage, plus 1 per caster level, to a victim that makes its save."""


class Deprive(Effect, frozen=True):
    """Damage from want of air, water or food, which neither fast healing nor regeneration mends."""

    dice: DiceText
    cause: Literal["suffocation", "thirst", "starvation"]
    nonlethal: bool = False


class Revive(Effect, frozen=True):
    """Bring back the dead, with 1 hp per Hit Die."""

    days_per_level: Positive | None = None
    """How long the body may have decayed."""
    whole: bool = False
    """It comes back in full health with all its parts, even from a death attack."""


class Unpetrify(Effect, frozen=True):
    """Turn stone back to flesh."""

    survival_dc: Count | None = None
    """Of the Fortitude save to live through it."""
