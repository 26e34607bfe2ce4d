"""Losing ability scores and levels."""

from typing import ClassVar, Literal

from .base import Bookkeeping, Component, Count, Effect, Name, Positive, Record, Timer, Trait
from .body import Level
from .creature import Creature
from .words import Ability, DiceText


class SapAbility(Effect, frozen=True):
    """Ability damage, or with `drain` ability drain."""

    ability: Ability
    dice: DiceText
    drain: bool = False
    temporary_hp: Count = 0
    """What its source gains, for an hour, if any points are lost."""
    fatal: bool = False
    """Whether it kills at 0, whichever the score."""


class Points(Record, frozen=True):
    """A count for each ability."""

    str: Count = 0
    dex: Count = 0
    con: Count = 0
    int: Count = 0
    wis: Count = 0
    cha: Count = 0


class AbilityLoss(Component, frozen=True):
    damage: Points = Points()
    drain: Points = Points()


class AbilityRecovery(Timer, frozen=True):
    """The day until damaged scores next heal."""


class SparedHp(Component, frozen=True):
    """Damage set aside to keep current hit points on their floor. It is back when Constitution is."""

    amount: Count


class DrainEnergy(Effect, frozen=True):
    levels: Positive | DiceText = 1
    dc: Count | None = None
    """Of the save after 24 hours, where it is not the one that the drainer's Hit Dice and Charisma give."""
    hours_up_to: Positive | None = None
    """With it, they fade after an hour per caster level, up to so many, and cost no real level."""


class NegativeLevel(Record, frozen=True):
    dc: Count
    spell: Name | None = None
    """The spell, or the slot, that it keeps spent."""
    power: Name | None = None
    """The psionic power that it locks."""
    points: Count = 0
    fades: bool = False


class NegativeLevels(Component, frozen=True):
    """Oldest first."""

    held: tuple[NegativeLevel, ...] = ()


class NegativeLevelSave(Timer, frozen=True):
    """The day until the save against one negative level."""


class NegativeLevelFades(Timer, frozen=True):
    """The hours until one negative level ends by itself."""


class CreateSpawn(Trait, frozen=True):
    """Whoever this creature kills by draining rises as `creature`, or as its own kind. Files may give a name."""

    creature: Creature | None = None


class Rising(Component, frozen=True):
    """What a corpse is to rise as, and for whom. Without `creature`, it is the one that the rule calls for."""

    creature: Creature | None = None
    side: Name | None = None


class Nightfall(Timer, frozen=True):
    """The wait until a corpse rises."""

    secret: ClassVar[bool] = True


class LoseLevel(Effect, frozen=True):
    levels: Positive = 1


class GainLevel(Effect, frozen=True):
    level: Level


class DrainedLevel(Record, frozen=True):
    level: Level
    rounds_ago: int = 0


class DrainedLevels(Bookkeeping, frozen=True):
    """The levels that restoration may yet give back, the latest last."""

    lost: tuple[DrainedLevel, ...] = ()

    travels: ClassVar[bool] = True


class Companion(Trait, frozen=True):
    """A familiar, mount or the like, tied to the level of the ally with this name."""

    master: Name


class Restoration(Effect, frozen=True):
    power: Literal["lesser", "standard", "greater"] = "standard"
