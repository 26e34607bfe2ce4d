"""The `format` number that every stored file has. Each kind of file counts its own."""

from collections.abc import Mapping
from typing import Any

from ..errors import InvalidValueError
from .mistakes import MistakeError


def check_format(document: Mapping[str, Any], current: int) -> None:
    version = document.get("format")
    if version is None:
        raise MistakeError("no-format", current=current)
    if type(version) is not int:
        raise InvalidValueError(f"`format` must be a whole number, such as {current}; got {version!r}")
    if version != current:
        raise MistakeError("other-format", "format", version=version, current=current)
