"""The creatures in a text of any kind that we read: our own TOML, or stat blocks."""

import re
import warnings
from collections.abc import Iterable

from msgspec import Struct

from ..errors import FileError
from .content import KINDS, Library, own_tables
from .files import parse_toml
from .messages import LANGUAGES, Messages
from .mistakes import MistakeError, WordedWarning, blaming
from .statblocks import ImportedCreature, ImportFault, ImportReport, read_blocks

_OURS = re.compile(
    rf"^[^\S\n]*+(?:format[^\S\n]*+=|\[\[?[^\S\n]*+(?:{'|'.join(KINDS)})[^\S\n]*+\]\]?[^\S\n]*+(?:#|$))", re.MULTILINE
)


class Import(Struct, frozen=True):
    creatures: tuple[ImportedCreature, ...]
    faults: tuple[ImportFault, ...]
    """The blocks that could not be read."""


def is_our_toml(text: str) -> bool:
    return _OURS.search(text) is not None


def _from_toml(text: str, source: str, library: Library) -> Import:
    with blaming(source, text):
        document = parse_toml(text, source)
        own = own_tables(document)["creature"]
        library = Library.of(document, library.codec, library.content)
        if not own:
            raise MistakeError("no-creature")
    return Import(tuple(ImportedCreature(library.creature(name), 1, ImportReport(), own[name]) for name in own), ())


def import_with(text: str, source: str, library: Library, lang: str = "en") -> Import:
    if is_our_toml(text):
        return _from_toml(text, source, library)
    with blaming(source):
        found = list(read_blocks(text, library))
    creatures = tuple(each for each in found if isinstance(each, ImportedCreature))
    faults = tuple(each for each in found if isinstance(each, ImportFault))
    if not creatures:
        causes = [fault.describe(lang) for fault in faults] or [Messages(lang)("import.nothing-found")]
        raise FileError("\n".join(f"{source}: {cause}" for cause in causes))
    return Import(creatures, faults)


def warn_of(faults: Iterable[ImportFault], source: str) -> None:
    for fault in faults:
        warnings.warn(WordedWarning({lang: f"{source}: {fault.describe(lang)}" for lang in LANGUAGES}), stacklevel=3)
