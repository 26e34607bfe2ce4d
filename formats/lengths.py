"""The unit in which sentences give lengths. The rules themselves always count squares."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, TypeAlias

Unit: TypeAlias = Literal["feet", "metres", "squares"]

PER_SQUARE: dict[Unit, float] = {"feet": 5, "metres": 1.5, "squares": 1}
_chosen: ContextVar[Unit | None] = ContextVar("unit", default=None)


def customary_unit(lang: str) -> Unit:
    """That of the rule books in a language."""
    return "metres" if lang == "fr" else "feet"


def chosen_unit() -> Unit | None:
    return _chosen.get()


@contextmanager
def lengths_in(unit: Unit | None) -> Iterator[None]:
    """Have every sentence that is made inside a `with` block give its lengths in this unit."""
    token = _chosen.set(unit)
    try:
        yield
    finally:
        _chosen.reset(token)
