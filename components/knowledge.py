"""What each creature knows of the others, and the signs that it gives of itself."""

from typing import Literal

from .base import Bookkeeping, Component, Record
from .words import Awareness


class Contact(Record, frozen=True):
    """What an observer knows of one other creature."""

    creature: int
    level: Awareness
    rule: str
    """Under which it knows that much."""
    at: tuple[int, int, int] | None = None
    """Where it is, or was last known to be. None while it is seen."""
    origin: tuple[int, int] | None = None
    """Where the observer stood when it got a direction."""
    heading: tuple[int, int] | None = None
    fleeting: bool = False
    """It lasts only while a sense keeps giving it."""


class Knowledge(Bookkeeping, frozen=True):
    contacts: tuple[Contact, ...] = ()


class Noticed(Bookkeeping, frozen=True):
    """The other way round: who sees this creature, who knows its square, and who knows less."""

    seen_by: tuple[int, ...] = ()
    located_by: tuple[int, ...] = ()
    sensed_by: tuple[int, ...] = ()


class Recognized(Component, frozen=True):
    """Who can tell this gaseous creature from mist."""

    by: tuple[int, ...] = ()


class KnownSmells(Bookkeeping, frozen=True):
    creatures: tuple[int, ...] = ()


class Reaches(Bookkeeping, frozen=True):
    """On the table: the longest range that any sense but sight, and any light, has had in this fight."""

    senses: int = 0
    light: int = 0
    low_light: int = 1
    """The best multiplier of low-light vision."""


class Activity(Bookkeeping, frozen=True):
    """What a creature has done since its latest turn began. One that has kept still and silent has none."""

    pace: Literal["still", "half", "full", "running"] = "still"
    fighting: bool = False
    talking: bool = False
    stealth: int | None = None
    """Its Move Silently result, once someone has listened."""


class InPlainSight(Bookkeeping, frozen=True):
    """The items that an invisible creature has picked up and not tucked away."""

    items: tuple[int, ...] = ()


class Trail(Bookkeeping, frozen=True):
    """Where a creature's latest moves ended, oldest first: the ground that it remembers having looked over."""

    stops: tuple[tuple[int, int], ...] = ()


class Leg(Record, frozen=True):
    round: int
    cells: tuple[tuple[int, int], ...]


class Tracks(Bookkeeping, frozen=True):
    """The trail that a creature's latest moves have left, oldest first."""

    legs: tuple[Leg, ...] = ()


class Stranger(Bookkeeping, frozen=True):
    """Only in a side's belief: the creature is a stand-in for one that the side has located but cannot see."""
