"""Reads Tiled maps, as XML or JSON. Importing this imports pytiled-parser."""

import struct
from collections.abc import Iterable
from pathlib import Path

from ....engine.geometry import Grid
from ....errors import InvalidValueError, StonegazeError
from .conventions import Conventions
from .loading import load
from .obstacles import Obstacles
from .painting import paint

# pytiled-parser checks nothing, so a field of the wrong kind surfaces as any of these, there or in our sums.
_MALFORMED = ValueError, TypeError, AttributeError, IndexError, AssertionError, ArithmeticError, struct.error


def parse_tiled(data: bytes, path: Path, blocking: str | int | Iterable[str | int] | None) -> Grid:
    """The map in a Tiled file at `path`. A bad one raises a `StonegazeError`."""
    try:
        level = load(data, path)
        conventions = Conventions(level, blocking)
        obstacles = Obstacles(level, conventions)
        if not obstacles.any_blocks and not conventions.given:
            raise InvalidValueError(conventions.advice())
        return obstacles.grid(paint(level))
    except StonegazeError:
        raise
    except KeyError as error:
        raise InvalidValueError(f"not a valid Tiled map: the field {error} is missing") from None
    except _MALFORMED as error:
        raise InvalidValueError(f"not a valid Tiled map: a field has the wrong kind of value ({error})") from None
