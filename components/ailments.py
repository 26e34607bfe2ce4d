"""What the plain conditions need to remember."""

from typing import Literal

from .base import Bookkeeping, Component, Count, Timer, Trait
from .conditions import InflictedCondition


class Anchored(Trait, frozen=True):
    """Entangled in bonds that are fixed or firmly held, so that it cannot move at all."""

    break_dc: Count | None = None
    """Of the Strength check that frees it, where one can. For Escape Artist it is 5 more."""


class Recuperating(Bookkeeping, frozen=True):
    """The rounds of unbroken rest that count against its present stage of fatigue."""

    rounds: int = 0


class BrokenOff(Trait, frozen=True):
    """A piece off a statue, and what the creature would lose with it. Remove it to put the piece back."""

    hp: Count = 0
    disability: InflictedCondition | None = None


class Maimed(Trait, frozen=True):
    """Hit points lost for good, with a piece that was missing when it returned to flesh."""

    hp: Count


class Sunk(Component, frozen=True):
    """Under water, and unable to come up. `dc` is that of its next Constitution check."""

    dc: Count = 10
    stage: Literal["holding", "senseless", "dying"] = "holding"


class HeldBreath(Timer, frozen=True):
    """Runs out when a sunken creature next needs air."""


class AtMercy(Bookkeeping, frozen=True):
    """A coup de grace is falling on it, and has dealt this much lethal damage so far."""

    lethal: int = 0
