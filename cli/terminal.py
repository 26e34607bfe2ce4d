"""Writing to a terminal, where a name from a file must stay text."""

import codecs
import errno
import io
import os
import re
import sys
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..errors import FileError, StonegazeError, UnreadBlockWarning
from ..formats.messages import Messages
from ..formats.mistakes import worded

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_STAND_INS = {"−": "-", "–": "-", "—": "-", "→": "->", "×": "x", "·": "*", "’": "'", "«": '"', "»": '"', "œ": "oe"}


def allow_any_encoding() -> None:
    """On Windows, output that is redirected is in an old code page, which has no minus sign or narrow space."""
    codecs.register_error("stonegaze-plain", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stonegaze-plain")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    plain = _STAND_INS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return plain or "?", error.start + 1


def printable(text: str) -> str:
    return _CONTROL.sub(lambda control: repr(control[0])[1:-1], text)


def say(text: str) -> None:
    with _writing_out():
        print(printable(text))


def flush() -> None:
    with suppress(BrokenPipeError), _writing_out():
        print(end="", flush=True)


@contextmanager
def _writing_out() -> Iterator[None]:
    """Raises `BrokenPipeError` if the reader has left, as `head` does, and `FileError` for any other failure."""
    try:
        yield
    except OSError as error:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL):
            raise BrokenPipeError from None  # with its number, Typer would make it a failure
        raise FileError(f"the output cannot be written: {str(error.strerror).lower()}") from None


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr)


@contextmanager
def speaking(lang: str) -> Iterator[Messages]:
    """Have refusals and warnings said in this language, and with no line of Python."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", UnreadBlockWarning)
        warnings.showwarning = lambda message, *_, **__: complain(worded(message, lang))
        try:
            yield Messages(lang)
        except StonegazeError as error:
            raise StonegazeError(worded(error, lang)) from None
