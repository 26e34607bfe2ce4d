"""Grabbing, holding and tripping."""

from typing import ClassVar

from .base import Bookkeeping, Effect, Trait
from .words import DiceText, Size


class Grab(Effect, frozen=True):
    """As a rider: start a grapple for free, without provoking."""

    up_to: Size | None = None
    """The largest foe that it works on, where that is less than a grapple allows."""


class Topple(Effect, frozen=True):
    """As a rider: try to trip for free, with no touch attack and no risk of being tripped back."""


class Constrict(Trait, frozen=True):
    """Crush a foe with each grapple check won to hold, hurt or pin it. `damage` is as printed, Strength included."""

    damage: DiceText

    bodily: ClassVar[bool] = True


class ExtraLegs(Trait, frozen=True):
    """It is harder to trip. A long body is taken to have them without this."""

    bodily: ClassVar[bool] = True


class Grappling(Bookkeeping, frozen=True):
    """The creatures with which it is locked in a grapple."""

    partners: tuple[int, ...] = ()
    pinned_by: int | None = None
    silenced: bool = False

    affects_figures: ClassVar[bool] = True


class Lunging(Bookkeeping, frozen=True):
    """It is reaching for a hold, and any damage will foil that."""
