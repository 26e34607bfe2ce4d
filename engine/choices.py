"""Decisions that come up in the middle of a command."""

from collections.abc import Callable
from typing import TypeAlias

from ..components.base import Record


class Choice(Record, frozen=True):
    """A question for the side that `creature` is on. The rule that asks it names its `kind`."""

    kind: str
    creature: int
    options: tuple[str, ...]
    default: str
    other: int | None = None
    """The creature that it is about."""


Policy: TypeAlias = Callable[[Choice], str | None]
"""Gives one of the options, or None to leave the choice pending."""


def by_default(choice: Choice) -> str:
    """The policy of a side that has none: keep the standing eyes, and take every attack of opportunity."""
    return choice.default


def defer(choice: Choice) -> None:
    """The policy of a person: every choice waits for `Encounter.answer`."""


class Deferred(Exception):  # noqa: N818 (it is a pause, not an error)
    """Stops a command at a choice that has no answer yet."""

    def __init__(self, choice: Choice) -> None:
        super().__init__(choice)
        self.choice = choice
