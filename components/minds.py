"""What takes hold of a creature's mind."""

from typing import ClassVar

from .base import AnyEffect, Bonus, Bookkeeping, Component, Count, Name, Squares, Supernatural, Trait
from .effects import Inflict
from .turns import AnyCommand
from .words import Save


class FearAura(Supernatural, frozen=True):
    """Each foe that sees the creature within `range` makes one Will save, by its Charisma, or suffers the effect."""

    effect: AnyEffect = Inflict("shaken")
    range: Squares = 6
    dc: Count | None = None
    weaker_only: bool = False
    """Whether it spares those with as many Hit Dice as the creature."""


class Languages(Trait, frozen=True):
    """What it understands. A creature without this trait speaks Common, unless its Intelligence is below 3."""

    names: tuple[Name, ...] = ()


class Familiar(Component, frozen=True):
    """The creature that is this one's familiar."""

    creature: int

    affects_figures: ClassVar[bool] = False
    travels: ClassVar[bool] = False


class FailedSave(Trait, frozen=True):
    """The save by which the effect called `source` took hold, kept for when it is allowed again."""

    save: Save
    dc: Bonus

    secret: ClassVar[bool] = True


class Impelled(Bookkeeping, frozen=True):
    """The action now being checked is one that a condition makes it take."""


class Cornered(Component, frozen=True):
    """It found no way out on its latest turn."""

    travels: ClassVar[bool] = False


class Dread(Bookkeeping, frozen=True):
    """The squares where it last knew what it flees to be."""

    cells: tuple[tuple[int, int], ...]


class AurasFaced(Bookkeeping, frozen=True):
    """The creatures against whose fear aura it has had its one save."""

    creatures: tuple[int, ...] = ()


class Whim(Bookkeeping, frozen=True):
    """What a confused creature is set on until its next turn, and who has attacked it since."""

    free: bool = False
    target: int | None = None
    attacker: int | None = None


class Swayed(Bookkeeping, frozen=True):
    """Derived: the standing creatures that have charmed it, the one that compels it, and that one's side."""

    friends: tuple[int, ...] = ()
    master: int | None = None
    side: str | None = None


class Orders(Bookkeeping, frozen=True):
    """The latest order that it was given, and when. `action` is None once it is refused or done."""

    giver: int
    time: int
    action: AnyCommand | None = None


class Alarmed(Bookkeeping, frozen=True):
    """The foes whose approach has given a fascinated creature a save in this round."""

    time: int
    creatures: tuple[int, ...] = ()
