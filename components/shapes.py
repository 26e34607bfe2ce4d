"""Bodies that are borrowed, resized or conjured."""

from typing import ClassVar, Literal

from .base import AnyEffect, AnyTrait, Bookkeeping, Component, Count, Effect, Name, PlaceEffect, Positive, Record, Trait
from .body import Abilities, Body, Speed
from .creature import Creature
from .words import CreatureType, DiceText


class Polymorph(Effect, frozen=True):
    """Give the target another creature's shape. Files may give a name for `form`; so may `Cast`, a whole creature."""

    form: Creature | None = None
    max_hit_dice: Positive | None = None
    """With it, the form also has no more Hit Dice than the caster has levels, or than the subject has."""
    types: tuple[CreatureType, ...] = ()
    """The types that the form may have, where they are not the usual ones."""
    keeps_scores: bool = False
    """For a change of shape that leaves Strength, Dexterity and Constitution alone."""
    heals: bool = True
    """Whether the change gives back 1 hit point per Hit Die."""
    disorients: tuple[AnyEffect, ...] = ()
    """What the change does to its subject, if a spell brings it about."""
    willing: bool = False
    """Whether it works only on a living creature of the caster's side."""


class Shape(Record, frozen=True, kw_only=True):
    """All that a form lends."""

    name: Name
    creature_type: CreatureType
    art: str = ""
    body: Body = Body()
    speed: Speed = Speed()
    abilities: Abilities | None = None
    traits: tuple[AnyTrait, ...] = ()
    handy: bool = False
    """Whether it can speak, and wear and hold gear."""


class Polymorphed(Trait, frozen=True):
    shape: Shape


class Resized(Trait, frozen=True):
    """One size larger or smaller, gear and all. Only the newest counts."""

    steps: Literal[-1, 1] = 1


class TrueForm(Bookkeeping, frozen=True):
    """What the creature goes back to, kept while its `Body` and `Speed` are those of another shape."""

    body: Body
    speed: Speed

    travels: ClassVar[bool] = True


class HemmedIn(Component, frozen=True):
    """The changes of shape or size that would take the creature into antimagic: each one's source, and the rule."""

    rules: tuple[tuple[str, str], ...]

    travels: ClassVar[bool] = False


class RacialDodge(Trait, frozen=True):
    """A dodge bonus to AC against whatever has the shape of this type, such as a dwarf's against giants."""

    creature_type: CreatureType = "giant"
    bonus: Count = 4


class Summon(PlaceEffect, frozen=True):
    """Call up creatures on the caster's side, for the spell's duration. Files may give a name."""

    creature: Creature
    count: DiceText = "1"


class Summoned(Trait, frozen=True):
    """The creature is here only for as long as it has this."""


class Banish(Effect, frozen=True):
    """Send the target out of the fight, to another plane."""


class Departing(Bookkeeping, frozen=True):
    """The creature is gone, under this rule, and its entity follows once the command is done."""

    rule: str

    affects_figures: ClassVar[bool] = True
