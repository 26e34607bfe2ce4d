"""Writing to a terminal, where a name from a file must stay text."""

import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import StonegazeError, UnreadBlockWarning
from ..formats.messages import Messages
from ..formats.mistakes import worded

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub(lambda control: repr(control[0])[1:-1], text)


def say(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(printable(text).encode(encoding, "replace").decode(encoding))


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
