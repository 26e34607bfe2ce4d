"""The cloud that a whirlwind raises from the ground."""

from typing import ClassVar

from .base import Bookkeeping, Component, Squares

LOWEST, TALLEST = 2, 10  # squares


class Funnel(Bookkeeping, frozen=True):
    """On a whirlwind: how tall it stands, and whether it is raising a cloud."""

    height: Squares = TALLEST
    raising: bool = False


class Debris(Component, frozen=True):
    """The cubes that debris fills. The rules keep it on every creature, so that each looks again when it shifts."""

    cubes: tuple[tuple[int, int, int], ...] = ()

    affects_figures: ClassVar[bool] = False
    travels: ClassVar[bool] = False
