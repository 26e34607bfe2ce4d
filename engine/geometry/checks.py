"""Turns a caller's arguments into plain ints and tuples, or refuses them."""

from collections.abc import Iterable, Mapping
from operator import index
from typing import TypeVar

from ...errors import InvalidValueError
from .measure import Cube, Point

MAX_LENGTH = 8192  # the nudges of a ray are exact this far

Item = TypeVar("Item")
Key = TypeVar("Key")


def position(point: Point) -> Cube:
    try:
        if len(point) == 2:
            return index(point[0]), index(point[1]), 0
        x, y, z = point
        return index(x), index(y), index(z)
    except (TypeError, ValueError, KeyError):
        raise InvalidValueError(f"a position is (x, y) or (x, y, z) in whole squares; got {point!r}") from None


def squares(number: int, name: str, least: int = 0) -> int:
    try:
        if least <= (whole := index(number)) <= MAX_LENGTH:
            return whole
    except TypeError:
        pass
    raise InvalidValueError(f"a {name} is a whole number of squares from {least} to {MAX_LENGTH}; got {number!r}")


def size(number: int) -> int:
    return squares(number, "size", 1)


def level(number: int) -> int:
    return squares(number, "level", -MAX_LENGTH)


def listed(items: Iterable[Item], name: str) -> tuple[Item, ...]:
    if not isinstance(items, Iterable):
        raise InvalidValueError(f"{name} come in a list; got {items!r}")
    return tuple(items)


def changes(mapping: Mapping[Key, Item] | None, name: str) -> Iterable[tuple[Key, Item]]:
    if mapping is None:
        return ()
    if not isinstance(mapping, Mapping):
        raise InvalidValueError(f"changes to {name} come in a dict; got {mapping!r}")
    return mapping.items()
