"""Losing ability scores and levels."""

from .base import Count, Effect, Name, Positive, Trait
from .words import Ability, DiceText


class SapAbility(Effect, frozen=True):
    """Ability damage, or with `drain` ability drain."""

    ability: Ability
    dice: DiceText
    drain: bool = False


class DrainEnergy(Effect, frozen=True):
    levels: Positive = 1


class CreateSpawn(Trait, frozen=True):
    """Whoever this creature kills by draining rises as the bestiary's `creature`, or as its own kind."""

    creature: Name | None = None


class FavoredEnemy(Trait, frozen=True):
    creature_type: Name
    bonus: Count = 2
