"""Checks on what a host passes in, where no record is there to validate it."""

from collections.abc import Iterable
from numbers import Integral

from ..engine.events import Event
from ..errors import InvalidValueError


def check_class(kind: object, base: type) -> None:
    if not isinstance(kind, type) or not issubclass(kind, base):
        raise InvalidValueError(f"expected a class of {base.__name__}, not an instance; got {kind!r}")


def check_instance(value: object, kinds: type | tuple[type, ...], expected: str) -> None:
    if not isinstance(value, kinds):
        raise InvalidValueError(f"expected {expected}; got {str(value)[:80]}")


def events_in(events: Iterable[Event]) -> list[Event]:
    check_instance(events, Iterable, "a list of events")
    listed = list(events)
    for event in listed:
        check_instance(event, Event, "an event")
    return listed


def checked_seed(seed: int | None) -> int | None:
    seed = int(seed) if isinstance(seed, Integral) else seed
    if seed is not None and (type(seed) is not int or not -(2**63) <= seed < 2**64):
        raise InvalidValueError(f"a seed is a whole number of at most 64 bits; got {seed!r}")
    return seed


def dice_text(amount: int | str) -> str:
    if isinstance(amount, int) and amount < 0:
        raise InvalidValueError(f"an amount cannot be negative; got {amount}")
    return str(amount)
