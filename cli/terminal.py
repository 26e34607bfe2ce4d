"""Writing to a terminal, where a name from a file must stay text."""

import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..errors import FileError, StonegazeError, UnreadBlockWarning
from ..formats.messages import Messages
from ..formats.mistakes import worded

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub(lambda control: repr(control[0])[1:-1], text)


def say(text: str) -> None:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"  # there is no stdout if it was closed
    with _writing_out():
        print(printable(text).encode(encoding, "replace").decode(encoding))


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
        if isinstance(error, BrokenPipeError):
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
