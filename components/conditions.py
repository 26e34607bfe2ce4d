"""Conditions and their causes."""

from typing import Literal, TypeAlias

from .base import Bookkeeping, Trait

InflictedCondition: TypeAlias = Literal[
    "asleep", "blinded", "charmed", "compelled", "confused", "cowering", "dazed", "dazzled", "deafened", "entangled",
    "exhausted", "fascinated", "fatigued", "flat-footed", "frightened", "helpless", "nauseated", "panicked",
    "paralyzed", "petrified", "prone", "shaken", "sickened", "stunned", "turned", "unconscious",
]  # fmt: skip


class Condition(Trait, frozen=True):
    """One cause of a condition. The condition lasts while any of its causes does."""

    name: InflictedCondition


class Conditions(Bookkeeping, frozen=True):
    """The conditions in force, implied ones included. The rules derive it: add a `Condition` to change it."""

    names: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    """The rule that each is under."""
