"""Gaze attacks, and what a viewer does with its eyes."""

from .base import AnyEffect, Bookkeeping, Component, Count, Name, Squares, Supernatural, Trait
from .effects import Inflict
from .words import Save, Stance


class Gaze(Supernatural, frozen=True):
    """Whoever meets this creature's eyes must save or suffer the effect."""

    effect: AnyEffect = Inflict("petrified")
    save: Save = "fort"
    range: Squares = 6
    dc: Count | None = None
    """None for 10 + half racial Hit Dice + Charisma modifier."""
    spares_kin: bool = True
    controllable: bool = True
    """Whether an intelligent gazer can switch it off."""
    descriptors: tuple[Name, ...] = ()
    """Such as "death". Whoever is proof against one of them makes no save."""


class Eyes(Component, frozen=True):
    """How a creature looks at gazers. Shut eyes blind it; the other stances concern gazers alone."""

    stance: Stance = "open"
    toward: tuple[int, ...] = ()
    """The gazers that the stance is for. Empty means all."""


class Veil(Trait, frozen=True):
    """Covers a gazer's eyes, so that nobody meets them."""


class GazeOff(Bookkeeping, frozen=True):
    """The gazer has switched its gaze off."""


class GazeLuck(Bookkeeping, frozen=True):
    """For each gazer, whether the averting roll that stands for this round spared the viewer."""

    spared: tuple[tuple[int, bool], ...] = ()
