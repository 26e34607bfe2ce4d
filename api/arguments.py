"""Checks on what a host passes in, where no record is there to validate it."""

from collections.abc import Iterable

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
