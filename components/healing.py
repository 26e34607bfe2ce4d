"""Bodies that mend themselves."""

from .base import Bookkeeping, Count, Name, Trait


class FastHealing(Trait, frozen=True):
    amount: Count


class Regeneration(Trait, frozen=True):
    amount: Count
    lethal: tuple[Name, ...] = ("fire", "acid")
    """The energies, or the qualities of weapons, whose damage stays lethal."""


class Tended(Bookkeeping, frozen=True):
    """A patient in a healer's care."""

    healer: int
