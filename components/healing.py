"""Bodies that mend, linger at the brink, or lie dead."""

from typing import ClassVar

from .base import Bookkeeping, Component, Count, Effect, Name, Timer, Trait
from .creature import Creature
from .words import DiceText


class FastHealing(Trait, frozen=True):
    amount: Count


class Regeneration(Trait, frozen=True):
    amount: Count
    lethal: tuple[Name, ...] = ("fire", "acid")
    """The energies, or the qualities of weapons, whose damage stays lethal: "fire", "silver", "silver and good"."""
    regrow_minutes: DiceText = "3d6"


class Tended(Component, frozen=True):
    """A patient in a healer's care."""

    healer: int

    affects_figures: ClassVar[bool] = False
    travels: ClassVar[bool] = False


class WellNursed(Bookkeeping, frozen=True):
    """Its healer made the day's check for long-term care."""


class Convalescence(Component, frozen=True):
    """How far a creature that is stable below 0 hp has come."""

    safe: bool = False
    """It has been helped, or has begun to heal, and so loses no more hit points."""
    awake: bool = False


class Relieved(Bookkeeping, frozen=True):
    """The act for which a disabled creature is about to pay has raised its hit points."""


class BodyClock(Timer, frozen=True):
    """The rules wind it again for as long as it has work to do."""

    secret: ClassVar[bool] = True


class HourToWake(BodyClock, frozen=True):
    pass


class DayToRally(BodyClock, frozen=True):
    pass


class HourToFade(BodyClock, frozen=True):
    pass


class Deprivation(Bookkeeping, frozen=True):
    """The part of its damage that comes from suffocation, thirst or starvation."""

    damage: Count = 0
    nonlethal: Count = 0

    travels: ClassVar[bool] = True


class Severed(Trait, frozen=True):
    """A part of the body is gone."""

    part: Name
    attack: Name | None = None
    """The name of an attack that it cannot make without that part."""


class Regrowing(Timer, frozen=True):
    part: Name


class Unbloodied(Bookkeeping, frozen=True):
    """The latest blow on this regenerating creature could have slain outright, but did it no lethal harm."""

    attacker: int
    weapon: str


class Battered(Bookkeeping, frozen=True):
    """The lethal damage so far of a blow whose riders may yet make it massive."""

    attacker: int
    amount: int


class Corpse(Bookkeeping, frozen=True):
    """What decides whether the dead can be brought back."""

    death_attack: bool = False
    decay: int = 0
    """The rounds that it has lain unpreserved, outside combat."""

    travels: ClassVar[bool] = True


class RevivalToll(Effect, frozen=True):
    """Listed after a `Revive` that works, it takes a level for good, or `con` Constitution at 1 Hit Die.

    A creature that has too little Constitution to pay stays dead.
    """

    con: Count = 2


class JustRevived(Bookkeeping, frozen=True):
    """The spell that has brought it back is still being resolved."""

    whole: bool = False


class SpawnTaint(Trait, frozen=True):
    """What it will rise as, if the disease named in `source` kills it."""

    creature: Creature

    secret: ClassVar[bool] = True


class Preserved(Trait, frozen=True):
    """Its dead body does not decay."""


class DeathWard(Trait, frozen=True):
    """Death attacks, energy drain and negative energy do nothing to it."""
