"""A creature's parts: who it is, where it stands, and the figures that its totals are made from."""

from typing import Annotated, Literal

from msgspec import Meta

from .base import AnyTrait, Bonus, Bookkeeping, Component, Count, Name, Record, Squares, Trait
from .words import Ability, BonusType, CreatureType, Size, Skill, Statistic

Score = Count | None


class Identity(Component, frozen=True):
    name: Name
    species: Name
    """Creatures of one species are kin to each other's gaze."""
    creature_type: CreatureType = "humanoid"
    subtypes: tuple[Name, ...] = ()
    cr: str | None = None
    art: str = ""


class Side(Bookkeeping, frozen=True):
    """Creatures of one side are allies. All others are foes."""

    name: Name


class Position(Bookkeeping, frozen=True):
    """The top-left cell of a creature's space, and its height."""

    x: int
    y: int
    z: int = 0


class Body(Component, frozen=True):
    size: Size = "medium"
    shape: Literal["tall", "long"] = "tall"
    reach: Squares | None = None
    """Natural reach, where it is not the one that size and shape give."""
    space: Annotated[int, Meta(ge=1, le=6)] | None = None
    """The side of its space, where it is not its size's, as a swarm's is not."""


class Squeezing(Component, frozen=True):
    """The creature is in a gap narrower than itself, and fills a space of half its side."""


class Abilities(Component, frozen=True):
    """Scores before any modifier. None is a score that the creature lacks."""

    str: Score = 10
    dex: Score = 10
    con: Score = 10
    int: Score = 10
    wis: Score = 10
    cha: Score = 10


class Saves(Record, frozen=True):
    fort: Bonus = 0
    ref: Bonus = 0
    will: Bonus = 0


class HitDice(Component, frozen=True):
    """What Hit Dice and class levels give, before ability scores."""

    racial: Count = 1
    class_levels: Count = 0
    hp: Bonus = 1
    base_attack: Bonus = 0
    base_saves: Saves = Saves()
    skill_ranks: tuple[tuple[Skill, Count], ...] = ()


class Level(Record, frozen=True, kw_only=True):
    """What one level gave."""

    hp: Bonus = 0
    """The roll of its Hit Die, without Constitution."""
    base_attack: Bonus = 0
    base_saves: Saves = Saves()
    ability: Ability | None = None
    """The score that it raised by 1."""
    skill_ranks: tuple[tuple[Skill, Count], ...] = ()
    traits: tuple[AnyTrait, ...] = ()
    replaces: tuple[AnyTrait, ...] = ()
    """The traits that gave way to `traits`, such as a weaker sneak attack."""
    hit_die: Literal["class", "racial", "none"] = "class"
    master_level: Count = 0
    """For a companion, the level that its master needs for it to keep this one."""


class Levels(Component, frozen=True):
    """The latest levels, as far back as they were recorded, the newest last. `HitDice` already counts them."""

    gained: tuple[Level, ...] = ()


class Experience(Component, frozen=True):
    points: int = 0


class Health(Component, frozen=True):
    """Harm taken. Maximum hit points are derived, so that they follow Constitution."""

    damage: Count = 0
    nonlethal: Count = 0
    stable: bool = False
    dead: bool = False


class Speed(Component, frozen=True):
    """Squares per move action, before armor and conditions."""

    land: Squares = 6
    fly: Squares = 0
    climb: Squares = 0
    swim: Squares = 0
    burrow: Squares = 0
    maneuverability: Literal["clumsy", "poor", "average", "good", "perfect"] | None = None


class Modifier(Trait, frozen=True):
    """A typed bonus or penalty to one statistic."""

    stat: Statistic
    value: Bonus
    bonus_type: BonusType = "untyped"
    weapon: Name | None = None
    """Limits an attack or damage modifier to the weapons of this name or base."""
    against: Name | None = None
    """Limits a save modifier to effects with this descriptor, such as "fear", or to any "spell"."""
    force: bool = False
    """Armor made of force stops the incorporeal, and guards a gaseous body."""


class Feat(Trait, frozen=True):
    """A feat or class feature that the rules look for by name."""

    name: Literal[
        "blind-fight", "cleave", "combat casting", "combat reflexes", "dodge", "evasion", "great cleave",
        "improved evasion", "improved unarmed strike", "mobility", "point blank shot", "power attack", "precise shot",
        "psionic weapon", "quick draw", "rapid shot", "speed of thought", "spell penetration", "steady pace",
        "track", "two-weapon fighting", "uncanny dodge", "weapon finesse",
    ]  # fmt: skip
    innate: bool = False
    """Inborn evasion works in any armor."""


class SneakAttack(Trait, frozen=True):
    rogue_level: Count


class Text(Trait, frozen=True):
    """An ability that is kept on the sheet for the reader. No rule acts on it."""

    name: Name
    says: str = ""


class FavoredEnemy(Trait, frozen=True):
    creature_type: Name
    """A type, or a subtype such as "orc"."""
    bonus: Count = 2


# What no creature can do without.
CREATURE_PARTS: tuple[type[Component], ...] = (Identity, Side, Position, Body, Abilities, HitDice, Health, Speed)
