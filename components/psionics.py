"""Minds that have power points to spend."""

from typing import Annotated, ClassVar

from msgspec import Meta

from .base import Bookkeeping, Component, Count, Trait
from .magic import PsionicClass


class Manifester(Trait, frozen=True):
    """Levels in a psionic class, or with `innate` the powers of one and nothing else of it. Those of one class add."""

    psionic_class: PsionicClass
    level: Annotated[int, Meta(ge=1, le=100)]
    innate: bool = False


class SpentPoints(Bookkeeping, frozen=True):
    amount: Count

    travels: ClassVar[bool] = True


class Focused(Component, frozen=True):
    """The creature has its psionic focus."""
