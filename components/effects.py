"""The effects that spells, gazes and riders share."""

from typing import Literal

from ..errors import InvalidValueError
from .base import AnyTrait, Count, Duration, Effect, Name, Positive, Record
from .conditions import InflictedCondition
from .words import CreatureType, DamageType, DiceText


class Damage(Effect, frozen=True):
    dice: DiceText
    damage_type: DamageType = "untyped"
    per_level_up_to: Positive | None = None
    """Roll `dice` once per caster level, up to this many times."""
    nonlethal: bool = False
    levels_each: Positive = 1
    """With `per_level_up_to`, how many caster levels count as one."""
    plus_level_up_to: Count = 0
    doubled_against: tuple[CreatureType, ...] = ()


class Heal(Effect, frozen=True):
    """Positive energy: it heals the living and harms the undead."""

    dice: DiceText
    plus_level_up_to: Count = 0


class Inflict(Effect, frozen=True):
    condition: InflictedCondition
    duration: Duration | None = None
    saves_each_turn: bool = False
    """Whether the victim saves again at the end of each of its turns."""


class Growth(Record, frozen=True):
    """How one figure of a trait grows: by `step` for every `levels` caster levels past `after`, up to `most`."""

    field: Name
    levels: Positive = 1
    step: Count = 1
    after: Count = 0
    most: Count | None = None


class Grant(Effect, frozen=True):
    """Give the target a trait. From a spell, it takes the spell's name, kind and duration."""

    trait: AnyTrait
    grows: Growth | None = None

    def __post_init__(self) -> None:
        if self.grows and type(getattr(self.trait, self.grows.field, None)) is not int:
            raise InvalidValueError(f"{type(self.trait).__name__} has no figure {self.grows.field!r} that could grow")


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
