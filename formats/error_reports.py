"""What the game leaves when it fails: the fight as it stood, and what was being asked of it."""

import re
from typing import Any, Literal

import msgspec
from msgspec import Struct

from .files import check_nesting, decode_text
from .mistakes import MistakeError, blaming
from .versions import check_format

FORMAT = 1
_MARK = re.compile(rb'"stonegaze"\s*+:\s*+"error-report"')


class Call(Struct, frozen=True):
    """A method of `Encounter`. An action among its arguments is a table, and a square is a list."""

    method: str
    arguments: dict[str, Any]


class Scene(Struct, frozen=True):
    """The fight screen, as far as it can be set up again."""

    people: tuple[str, ...]
    ai: str | dict[str, str]
    lang: str
    size: tuple[int, int]
    pointer: tuple[float, float]


class ErrorReport(Struct, frozen=True, kw_only=True):
    stonegaze: Literal["error-report"] = "error-report"
    format: int = FORMAT
    version: str
    error: str
    """The name of the exception's class."""
    traceback: str
    call: Call | None = None
    scene: Scene | None = None
    policies: dict[str, str] = {}
    """The AI that answers each side's choices."""
    fight: dict[str, Any] | None = None
    """A save."""


def is_error_report(data: bytes) -> bool:
    return _MARK.search(data.replace(b"\0", b"")) is not None  # UTF-16 too


def parse_error_report(data: bytes, name: str) -> ErrorReport:
    """Raises `FileError`."""
    text = decode_text(data, name)
    check_nesting(text, name)
    with blaming(name):
        try:
            check_format(document := msgspec.json.decode(text, type=dict[str, Any]), FORMAT)
            return msgspec.convert(document, ErrorReport)
        except msgspec.MsgspecError as error:
            raise MistakeError("damaged-report", cause=str(error)) from None
