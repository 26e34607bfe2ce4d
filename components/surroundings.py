"""Light, darkness and weather."""

from typing import ClassVar, Literal, TypeAlias

from .base import Bookkeeping, Component, Positive, Record, Squares, Supernatural, Trait
from .magic import Spell

Ambient: TypeAlias = Literal["bright", "shadowy", "moonlight", "dark"]
Step: TypeAlias = Literal[-1, 0, 1]


class Wind(Record, frozen=True):
    toward: tuple[Step, Step]
    force: Literal["light", "moderate", "strong", "severe", "windstorm", "hurricane", "tornado"] = "light"


class Environment(Component, frozen=True, kw_only=True):
    """What holds over the whole map."""

    light: Ambient = "bright"
    wind: Wind | None = None
    vacuum: bool = False
    chasm_depth: Positive = 4
    plates: Spell | None = None
    """What a pressure plate does to whoever sets it off."""


class LightSource(Trait, frozen=True):
    """The radii are those of a torch unless they are given."""

    bright: Squares = 4
    shadowy: Squares = 8


class Darkness(Supernatural, frozen=True):
    """Magical darkness round its bearer. No light is better than shadowy in it, and darkvision does not help."""

    radius: Squares = 4
    total: bool = False
    """Whether it is wholly dark."""


class Windswept(Bookkeeping, frozen=True):
    """The worst that the wind has done to it this turn."""

    condition: Literal["checked", "knocked-down", "blown-away"]
    gust: tuple[int, int] | None = None
    """The way that it blew, if it was not the wind of the whole map."""

    affects_figures: ClassVar[bool] = True
