"""Spells, special abilities that work like them, and lasting areas."""

from typing import ClassVar, Literal, TypeAlias

from .base import AnyEffect, AnyTrait, Bookkeeping, Component, Count, Duration, Name, Positive, Record, Squares, Trait
from .words import Ability, Save

Affects: TypeAlias = Literal["all", "others", "allies", "foes"]
"""Who counts, as seen from the creator. "allies" includes it."""


class Area(Record, frozen=True):
    shape: Literal["aura", "cone", "emanation", "line"]
    size: Squares
    """Its radius or length."""
    width: Literal[1, 2] = 1


class Aim(Record, frozen=True, kw_only=True):
    """Where an area goes."""

    at: tuple[int, ...] | None = None
    """An emanation's corner, or the cell that a line is aimed through."""
    direction: tuple[int, ...] | None = None
    """A cone's direction."""
    origin: tuple[int, ...] | None = None
    """The cell of a big creature that a cone or line starts from; the side of a split corner."""
    hand: Literal["left", "right"] = "right"


class Zone(Trait, frozen=True):
    """A lasting area: whoever it reaches has the traits in `grants`. On a creature, it moves with it."""

    area: Area
    grants: tuple[AnyTrait, ...]
    affects: Affects = "all"
    aim: Aim = Aim()
    descriptors: tuple[Name, ...] = ()


class Spell(Record, frozen=True):
    name: Name
    level: Count
    effects: tuple[AnyEffect, ...]
    school: Literal[
        "abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion", "necromancy", "transmutation"
    ] = "evocation"
    range: Literal["personal", "touch", "close", "medium", "long"] | Squares = "close"
    area: Area | None = None
    lingers: bool = False
    """Whether the area lasts, giving its traits to whoever is inside, rather than acting once."""
    affects: Affects = "all"
    save: Save | None = None
    on_save: Literal["negates", "half"] = "negates"
    harmless: bool = False
    duration: Duration | None = None
    descriptors: tuple[Name, ...] = ()
    components: tuple[Literal["verbal", "somatic", "material", "focus"], ...] = ("verbal", "somatic")
    """Only as a spell. Sp, Su and Ex abilities have none."""
    missiles: Positive | None = None
    """One missile, and another for every two caster levels after the first, up to this many."""


class Power(Trait, frozen=True):
    """The means to cast a spell. Its `kind` says whether as a spell or as an Sp, Su or Ex ability."""

    spell: Spell
    caster_level: Positive = 1
    ability: Ability = "cha"
    uses: Count | None = None
    """None for at will."""
    dc: Count | None = None


class SpentPowers(Bookkeeping, frozen=True):
    """The name of a spell for each use spent."""

    names: tuple[str, ...] = ()

    travels: ClassVar[bool] = True


class Casting(Bookkeeping, frozen=True):
    """The creature is in the middle of a spell of this level, and damage may spoil it."""

    level: int


class ZoneOwner(Component, frozen=True):
    """On a zone that stands on its own: who made it, and that creature's side."""

    creator: int | None
    side: str | None


class InZones(Bookkeeping, frozen=True):
    """The bearers of the zones that are giving this creature traits."""

    bearers: tuple[int, ...] = ()
