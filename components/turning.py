"""Channelling energy against the undead."""

from .base import Count, Positive, Supernatural, Trait


class Turning(Supernatural, frozen=True):
    """The creature turns undead as a cleric of this level, or with `rebukes` as an evil one."""

    level: Positive
    rebukes: bool = False
    extra_uses: Count = 0


class TurnResistance(Trait, frozen=True):
    amount: Count


class Bolstered(Supernatural, frozen=True):
    """It has at least so many Hit Dice against turning."""

    hit_dice: Count
