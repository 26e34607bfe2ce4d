"""Turns a map file's bytes into text or JSON, within our limits."""

import re
from typing import TypeVar

import msgspec

from ...engine.geometry.layout import MAX_SIDE
from ...errors import FileError, InvalidValueError
from ..files import check_json, decode_text

_T = TypeVar("_T")


def decode_json(data: bytes, name: str, shape: type[_T], what: str) -> _T:
    """JSON of some shape. `what` names the kind of file in a refusal."""
    if not data.isascii() or b"\0" in data:
        data = decode_text(data, name).encode()
    check_json(data, name)
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except msgspec.ValidationError as error:
        raise FileError(f"{name}: not a valid {what}: {error}") from None
    except msgspec.DecodeError as error:
        raise FileError(f"{name}: {_syntax_fault(data, str(error))}") from None


def check_extent(width: int, height: int, what: str = "the map") -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InvalidValueError(
            f"{what} is {width} x {height} squares; the limit is {MAX_SIDE} x {MAX_SIDE}, and the least 1 x 1"
        )


def _syntax_fault(data: bytes, message: str) -> str:
    place = re.search(r" \(byte (\d+)\)", message)
    if place is None:
        return f"not valid JSON: {message}"
    offset = int(place[1])
    line = data.count(b"\n", 0, offset) + 1
    if data.startswith((b"NaN", b"Infinity", b"-Infinity"), offset):
        return f"line {line} holds a number that is not finite (byte {offset})"
    return f"line {line}: {message}"
