"""Weapons, armor and the rest of what creatures carry. An item is an entity of its own."""

from typing import Annotated, Literal

from msgspec import Meta

from .base import (
    AnyEffect,
    AnyTrait,
    Bonus,
    Bookkeeping,
    Component,
    Count,
    Kind,
    Name,
    Positive,
    Record,
    Squares,
    Trait,
)
from .magic import Spell
from .poisons import Disease, Poison
from .words import Ability, Alignment, CreatureType, DiceText, Material, PhysicalDamage, Save


class Rider(Record, frozen=True):
    """What a hit brings besides its own damage."""

    effect: AnyEffect
    vector: Literal["wound", "contact", "energy"] = "wound"
    """A rider that needs a wound fails when the blow does no damage."""
    save: Save | None = None
    dc: Count = 10
    dc_ability: Ability | None = None
    """With it, the DC is `dc` + half the attacker's racial Hit Dice + its modifier in this ability."""
    descriptors: tuple[Name, ...] = ()
    kind: Kind = "ex"
    """A magic weapon's own, such as its flames, are "item"."""
    once_a_round: bool = False


class Routine(Record, frozen=True, kw_only=True):
    """A weapon's part in the full attacks that a stat block prints, which then stand in for the usual rules."""

    groups: tuple[Count, ...] = ()
    """A full attack that leads with it has every weapon that shares the first of these. With none, it is alone."""
    attacks: Annotated[int, Meta(ge=1, le=10)] = 1
    """Each at 5 less than the last."""
    penalty: Bonus = 0
    """What it takes in a full attack, on top of its bonus alone."""


class Weapon(Record, frozen=True):
    name: Name
    damage: DiceText
    bonus: Bonus | None = None
    """In `Creature.attacks`, the printed attack bonus. With it, `damage` is taken as printed too."""
    damage_types: tuple[PhysicalDamage, ...] = ("bludgeoning",)
    grip: Literal["light", "one-handed", "two-handed", "natural", "unarmed"] = "one-handed"
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    multiplier: Annotated[int, Meta(ge=1, le=10)] = 2
    ranged: Literal["projectile", "thrown"] | None = None
    """A thrown weapon also serves in melee."""
    increment: Squares = 0
    base: Name | None = None
    """The plain weapon that this is one of, for feats: a "+1 rapier" is a "rapier"."""
    material: Material = "steel"
    enhancement: Count = 0
    masterwork: bool = False
    alignments: tuple[Alignment, ...] = ()
    qualities: tuple[
        Literal[
            "reach",
            "finesse",
            "crossbow",
            "composite",
            "sling",
            "nonlethal",
            "touch",
            "force",
            "ghost touch",
            "ignores dr",
            "hand",
            "hurled",
        ],
        ...,
    ] = ()
    """A "hand" natural weapon cannot strike alongside a held one; a "composite" bow or a "sling" adds Strength.

    A "hurled" weapon is thrown, and never serves in melee.
    """
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    """How many of this natural weapon the creature has."""
    secondary: bool = False
    riders: tuple[Rider, ...] = ()
    reach: Annotated[int, Meta(ge=0, le=12)] | None = None
    """Where it is not its wielder's."""
    routine: Routine | None = None
    bane: tuple[CreatureType, ...] = ()
    """Against these types, its enhancement is 2 higher and it deals 2d6 more."""


class Ammunition(Record, frozen=True):
    """Special shot. Ordinary shot is not counted."""

    material: Material = "steel"
    enhancement: Count = 0
    alignments: tuple[Alignment, ...] = ()


class Armor(Record, frozen=True):
    weight: Literal["light", "medium", "heavy", "shield"]
    bonus: Count
    max_dex: Count | None = None
    check_penalty: Count = 0
    enhancement: Count = 0
    ghost_touch: bool = False


class Item(Component, frozen=True):
    name: Name
    weapon: Weapon | None = None
    armor: Armor | None = None
    ammunition: Ammunition | None = None
    grants: tuple[AnyTrait, ...] = ()
    """Traits that its wielder or wearer has."""
    use: Literal["potion", "scroll", "wand", "dorje", "flour", "food"] | None = None
    spell: Spell | None = None
    caster_level: Positive = 1
    charges: Count = 1
    """Doses, charges or pieces of ammunition."""
    poison: Poison | None = None
    """What it holds doses of."""
    coating: Poison | None = None
    """One dose spread on it or mixed into it. On a bow or a bundle of ammunition, it is on the next shot."""
    taint: Disease | None = None
    """What it passes to whoever picks it up, swallows it or is wounded by it, as that disease spreads."""
    mundane: bool = False
    """Whether what it grants is no magic, as a torch's light is not."""
    contents: "tuple[Item, ...] | None" = None
    """What it holds, if it is a container. One that is not `mundane` is bigger inside than out."""

    @property
    def is_contraband(self) -> bool:
        return self.poison is not None or self.coating is not None


class Carried(Bookkeeping, frozen=True):
    """On an item: who has it, and how."""

    by: int
    state: Literal["stowed", "wielded", "worn"] = "stowed"


class Lying(Bookkeeping, frozen=True):
    """On an item: the cell where it lies."""

    x: int
    y: int


class Inventory(Bookkeeping, frozen=True):
    items: tuple[int, ...] = ()


class Armed(Trait, frozen=True):
    """A weapon ready to use: a natural one, one from a stat block, or a wielded item."""

    weapon: Weapon
    off_hand: bool = False


class Armored(Trait, frozen=True):
    armor: Armor


class RidersSpent(Bookkeeping, frozen=True):
    """The weapons whose once-a-round riders have landed in this round."""

    time: int
    weapons: tuple[str, ...] = ()


class Unloaded(Bookkeeping, frozen=True):
    """The names of the creature's crossbows that have been shot and not reloaded."""

    weapons: tuple[str, ...] = ()
