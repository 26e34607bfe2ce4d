"""Being unseen, and the senses that find a creature anyway."""

from typing import Literal

from .base import Component, Percent, Squares, Supernatural, Trait
from .words import CreatureType


class Invisible(Supernatural, frozen=True):
    miss_chance: Percent = 50
    """A very large or slow creature may be given less."""


class SeeInvisible(Supernatural, frozen=True):
    """Shows invisible and ethereal creatures."""


class Concealed(Supernatural, frozen=True):
    """A blurred outline or the like: attacks on the creature have this miss chance."""

    miss_chance: Percent = 20


class Hiding(Component, frozen=True):
    """The creature is hidden from each foe against which it has cover or concealment, until that foe spots it."""

    result: int | None = None
    """Of its Hide check. None until the check is first needed."""
    bonus: int = 0
    spotted_by: tuple[int, ...] = ()


class Floured(Trait, frozen=True):
    """A coating that shows the creature's square."""


class Darkvision(Trait, frozen=True):
    range: Squares = 12


class LowLightVision(Trait, frozen=True):
    superior: bool = False


class Scent(Trait, frozen=True):
    range: Squares = 6
    """In still air, for an ordinary smell."""


class Odor(Trait, frozen=True):
    strength: Literal["strong", "overpowering"] = "strong"


class MaskingOdor(Trait, frozen=True):
    """No creature within `radius` of its bearer can be smelled."""

    radius: Squares = 4


class Tremorsense(Trait, frozen=True):
    range: Squares = 12


class Blindsense(Trait, frozen=True):
    range: Squares = 6


class Blindsight(Trait, frozen=True):
    range: Squares = 12
    senses: tuple[Literal["vibration", "smell", "hearing", "sonar"], ...] = ("vibration",)


class Detection(Supernatural, frozen=True):
    """Gives the direction of each creature of a type, seen or not, to which there is line of effect."""

    creature_type: CreatureType
    range: Squares = 12
