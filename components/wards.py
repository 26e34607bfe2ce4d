"""What stands up to magic and to energy."""

from typing import ClassVar

from .base import AnyEffect, Bookkeeping, Component, Count, Name, Positive, Trait
from .words import Energy


class SpellResistance(Trait, frozen=True):
    amount: Count
    against: tuple[Name, ...] = ()
    """Limits it to spells with one of these descriptors, and to casters with one of them as a subtype."""
    psionic: bool = False
    """Makes it power resistance, which differs only where the campaign keeps psionics and magic apart."""


class SpellImmunity(Trait, frozen=True):
    """Spell resistance that no check overcomes, and that cannot be lowered."""


class SpellWard(Trait, frozen=True):
    """The spell of this name, or any effect with this descriptor, does nothing to its bearer."""

    against: Name


class Susceptibility(Trait, frozen=True):
    """What a magical attack of this energy does to the creature, in place of its damage."""

    energy: Energy
    effects: tuple[AnyEffect, ...] = ()
    heals_one_per: Positive | None = None
    """It regains 1 hp for every so many points of the damage."""
    ends: tuple[Name, ...] = ()
    """The classes of trait that it takes away, as files name them."""


class LoweredResistance(Trait, frozen=True):
    to: Count = 0


class Contests(Bookkeeping, frozen=True):
    """How the creature's spell resistance has fared against each casting that may yet reach it again."""

    beaten_by: tuple[int, ...] = ()
    stopped: tuple[int, ...] = ()
    untested: tuple[int, ...] = ()
    """Those that took hold while it was lowered."""


class EnergyResistance(Trait, frozen=True):
    energy: Energy
    amount: Count


class Vulnerability(Trait, frozen=True):
    """Half as much again from this energy. The fire and cold subtypes need no such trait."""

    energy: Energy


class Antimagic(Trait, frozen=True):
    """Its bearer's magic is suppressed, and no magic reaches it. A `Zone` that grants it is an antimagic field."""

    psionic: bool = False
    """Makes it a null psionics field, which differs only where the campaign keeps psionics and magic apart."""

    carries: ClassVar[frozenset[str]] = frozenset({"abjuration", "antimagic"})


class Smothered(Component, frozen=True):
    """On a spell that stands on its own: the fields in which its origin lies."""

    fields: tuple[Antimagic, ...]


class WinkedOut(Component, frozen=True):
    """Antimagic has put the creature out of play, under this rule. It keeps its place, to come back to."""

    rule: str

    travels: ClassVar[bool] = False
