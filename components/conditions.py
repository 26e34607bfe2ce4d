"""Conditions and their causes."""

from typing import Literal, TypeAlias

from .base import Bookkeeping, Trait

InflictedCondition: TypeAlias = Literal[
    "asleep", "blinded", "dazed", "dazzled", "deafened", "flat-footed", "helpless", "paralyzed", "petrified", "prone",
    "shaken", "sickened", "stunned", "unconscious",
]  # fmt: skip


class Condition(Trait, frozen=True):
    """One cause of a condition. The condition lasts while any of its causes does."""

    name: InflictedCondition


class Conditions(Bookkeeping, frozen=True):
    """The conditions in force, implied ones included. The rules derive it: add a `Condition` to change it."""

    names: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    """The rule that each is under."""
