"""Being unseen, seeing anyway, and what each creature knows of the others."""

from .base import Bookkeeping, Name, Percent, Record, Squares, Supernatural, Trait
from .words import Awareness


class Invisible(Supernatural, frozen=True):
    miss_chance: Percent = 50
    """A very large or slow creature may be given less."""


class SeeInvisible(Supernatural, frozen=True):
    """Shows invisible and ethereal creatures."""


class Ethereal(Supernatural, frozen=True):
    """The creature is on the Ethereal Plane."""


class EtherealJaunt(Supernatural, frozen=True):
    """The creature can leave for the Ethereal Plane as a move action, and return as a free action."""


class Concealed(Supernatural, frozen=True):
    """A blurred outline or the like: attacks on the creature have this miss chance."""

    miss_chance: Percent = 20


class Sense(Trait, frozen=True):
    """A special sense, as listed on the sheet. No rule acts on it."""

    name: Name
    range: Squares | None = None


class Contact(Record, frozen=True):
    """What an observer knows of one other creature."""

    creature: int
    level: Awareness
    at: tuple[int, int, int] | None = None
    """Where it is, or was last known to be. None while it is seen."""


class Knowledge(Bookkeeping, frozen=True):
    contacts: tuple[Contact, ...] = ()


class Noticed(Bookkeeping, frozen=True):
    """The other way round: who sees this creature, and who only knows its square."""

    seen_by: tuple[int, ...] = ()
    located_by: tuple[int, ...] = ()


class Trail(Bookkeeping, frozen=True):
    """Where a creature's latest moves ended, oldest first: the ground that it remembers having looked over."""

    stops: tuple[tuple[int, int], ...] = ()


class Stranger(Bookkeeping, frozen=True):
    """Only in a side's belief: the creature is a stand-in for one that the side has located but cannot see."""
