"""Reads and writes files within our limits. Every failure is a `FileError` that names the file and the cause."""

import codecs
import errno
import os
import re
import shutil
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import accumulate, islice
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from ..errors import FileError
from .mistakes import FileMistakeError, MistakeError
from .toml_text import TOML_STRING_OR_COMMENT, untypeset

FilePath: TypeAlias = str | os.PathLike[str]

MEGABYTE = 1024 * 1024
TEXT_LIMIT = 32 * MEGABYTE
MAP_LIMIT = 256 * MEGABYTE
NESTING_LIMIT = 64
# A decoded value takes up to a hundred times its bytes, so the size of a file is no bound on memory.
VALUE_LIMIT = 16 * 1024 * 1024
RECORD_LIMIT = 2_000_000
COLOR_CODES = re.compile(r"\x1b\[[\d;]{0,40}m")
"""What text copied from a terminal may hold."""

_UTF16_MARKS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
# Closing quotes are optional and nothing backtracks, so that a file cut short is still scanned only once.
_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_TOML_STRING_OR_COMMENT = re.compile(TOML_STRING_OR_COMMENT.encode(), re.DOTALL)
_DEEP_DOTTED_KEY = re.compile(rb"(?:\.[ \t]*+[\w-]++[ \t]*+){%d}" % NESTING_LIMIT)
_DEPTH_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"[{]}")


def read_bytes(path: FilePath, limit: int) -> bytes:
    """The content of a file of at most `limit` bytes."""
    try:
        with Path(path).open("rb") as file:
            check_size(size := os.fstat(file.fileno()).st_size, limit, str(path))
            # A read reserves all that it asks for. A pipe reports no size, so the rest comes a piece at a time.
            rest = islice(iter(lambda: file.read(MEGABYTE), b""), limit // MEGABYTE + 1)
            data = b"".join((file.read(size), *rest))
    except (OSError, ValueError) as error:
        raise FileError(f"{path}: cannot be read: {_cause(error, path)}") from None
    check_size(len(data), limit, str(path))
    return data


def read_text(path: FilePath) -> str:
    """The text of a file of at most `TEXT_LIMIT` bytes, decoded as by `decode_text`."""
    return decode_text(read_bytes(path, TEXT_LIMIT), str(path))


def check_size(size: int, limit: int, name: str) -> None:
    """Refuse the file `name` if its `size` in bytes is over `limit`."""
    if size > limit:
        amount = f"{limit:,} bytes" if limit % MEGABYTE else f"{limit // MEGABYTE} MB"
        raise FileError(f"{name}: the file is larger than the limit of {amount}")


def decode_text(data: bytes, name: str) -> str:
    """Decode UTF-8, UTF-16 that has a byte order mark, or else Windows-1252. Every line then ends in "\\n"."""
    encoding = "UTF-16" if data.startswith(_UTF16_MARKS) else "UTF-8"
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "UTF-8" else encoding, "replace")
    if "\0" in text:
        raise FileError(f"{name}: holds null bytes, so it is not UTF-8 text; if this is text, save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_nesting(json: bytes | str, name: str) -> None:
    """Refuse JSON text (UTF-8, if bytes) that nests deeper than `NESTING_LIMIT`. Call it before decoding."""
    data = json.encode(errors="replace") if isinstance(json, str) else json
    if _brackets_too_deep(_JSON_STRING.sub(b"", data)):
        raise _too_deep(name)


def check_json(json: bytes, name: str, *, in_step: bool = False) -> None:
    """Refuse JSON that nests too deep, or that would take too much memory. Call it before decoding.

    With `in_step`, a larger file may hold more, as long as it is no denser than those that we write.
    """
    size = len(json) if in_step else 0
    values, records = max(VALUE_LIMIT, size // 4), max(RECORD_LIMIT, size // 12)
    if json.count(b",") > values or json.count(b"{") + json.count(b"[") > records:
        raise FileError(f"{name}: the JSON is over the limit of {values:,} values or {records:,} records")
    check_nesting(json, name)


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """Decode TOML text whose brackets and dotted keys nest no deeper than `NESTING_LIMIT`."""
    text = untypeset(text)
    outline = _TOML_STRING_OR_COMMENT.sub(b"_", text.encode(errors="replace"))
    if _brackets_too_deep(outline) or _DEEP_DOTTED_KEY.search(outline):
        raise _too_deep(name)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        reason = "toml-value" if str(error).startswith("Invalid value") else "toml"
        raise FileMistakeError(name, MistakeError(reason, cause=str(error))) from None


def write_atomically(path: FilePath, data: bytes) -> None:
    """Write a file whole or not at all: an earlier file of that name survives a failure."""
    with writing_atomically(path) as write:
        write(data)


@contextmanager
def writing_atomically(path: FilePath) -> Iterator[Callable[[bytes], None]]:
    """As `write_atomically`, a piece at a time. The file takes its place when the block ends without an error."""

    def write(data: bytes) -> None:
        with _writing(path):
            file.write(data)

    with ExitStack() as stack:
        with _writing(path):
            file = stack.enter_context(_opened(Path(path)))
        yield write
        with _writing(path):
            stack.close()


def check_writable(path: FilePath) -> None:
    """Refuse a file that could not be written, before the long work that is to fill it."""
    with _writing(path):
        if Path(path).is_dir():
            raise IsADirectoryError
        if not is_special(Path(path)):
            tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()


@contextmanager
def _writing(path: FilePath) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else _cause(error, path)
        raise FileError(f"{path}: cannot be written: {cause}") from None


def is_special(path: Path) -> bool:
    """Whether it is a pipe or a device, which must be written to and not replaced."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112, PTH113


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    target, special = Path(os.path.realpath(path)), is_special(path)
    if target.is_dir():
        raise IsADirectoryError
    if target.is_file() and not os.access(target, os.W_OK):  # replacing it would need no leave
        raise PermissionError(errno.EACCES, "it is read-only")
    temporary = None if special else target.with_name(f".stonegaze-{os.urandom(8).hex()}.tmp")
    file = temporary.open("xb") if temporary else path.open("wb")
    try:
        if temporary:
            with suppress(OSError):  # there may be no earlier file, or no modes on this file system
                shutil.copymode(target, temporary)
        yield file
        file.flush()
        if temporary:
            os.fsync(file.fileno())
            file.close()
            temporary.replace(target)
    finally:
        with suppress(OSError):
            file.close()
        if temporary:
            with suppress(OSError):
                temporary.unlink()


def _brackets_too_deep(outline: bytes) -> bool:
    steps = memoryview(outline.translate(_DEPTH_STEPS, _NOT_BRACKETS)).cast("b")
    return NESTING_LIMIT + 1 in accumulate(steps)


def _too_deep(name: str) -> FileError:
    return FileError(f"{name}: the data nests deeper than the limit of {NESTING_LIMIT} levels")


def _cause(error: OSError | ValueError, path: FilePath) -> str:
    if isinstance(error, IsADirectoryError | PermissionError) and os.path.isdir(path):  # noqa: PTH112 (never raises)
        return "it is a folder"
    return (getattr(error, "strerror", None) or str(error)).lower()
