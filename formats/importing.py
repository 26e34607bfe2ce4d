"""Creatures from a file of any kind that we read: our own TOML, or stat blocks."""

import re
import warnings
from collections.abc import Iterable

from msgspec import Struct

from ..components.creature import Creature
from ..engine.plugin import Plugin
from ..errors import FileError, InvalidValueError, UnreadBlockWarning
from .codec import codec_for
from .content import KINDS, Library, blaming, parse_content
from .files import FilePath, parse_toml, read_text
from .messages import Messages
from .statblocks import Fault, ImportedCreature, Report, read_blocks

_OURS = re.compile(rf"^\s*(?:format\s*=|\[\[?\s*(?:{'|'.join(KINDS)})\s*\]\]?\s*(?:#.*)?$)", re.MULTILINE)


class Import(Struct, frozen=True):
    creatures: tuple[ImportedCreature, ...]
    faults: tuple[Fault, ...]
    """The blocks that could not be read."""


def is_our_toml(text: str) -> bool:
    return _OURS.search(text) is not None


def import_text(text: str, source: str = "the text", *, plugins: Iterable[Plugin] = (), lang: str = "en") -> Import:
    """Each creature in it with its report, and each block that cannot be read. Raises `FileError` if none can."""
    codec = codec_for(plugins)
    with blaming(source):
        if is_our_toml(text):
            library = parse_content(parse_toml(text, source), codec)
            own = library.own["creature"]
            if not own:
                raise InvalidValueError("there is no `[[creature]]` in it")
            return Import(tuple(ImportedCreature(library.creature(n), 1, Report(), own[n]) for n in own), ())
        found = list(read_blocks(text, Library(codec)))
    creatures = tuple(each for each in found if isinstance(each, ImportedCreature))
    faults = tuple(each for each in found if isinstance(each, Fault))
    if not creatures:
        causes = [fault.describe(lang) for fault in faults] or [Messages(lang)("import.nothing-found")]
        raise FileError("\n".join(f"{source}: {cause}" for cause in causes))
    return Import(creatures, faults)


def import_creatures(path: FilePath, *, plugins: Iterable[Plugin] = (), lang: str = "en") -> Import:
    """As `import_text`, from a file."""
    return import_text(read_text(path), str(path), plugins=plugins, lang=lang)


def read_creatures(path: FilePath, *, plugins: Iterable[Plugin] = ()) -> list[Creature]:
    """The creatures of a TOML file or of a file of stat blocks. Raises `FileError` if it has none.

    A block that cannot be read gives an `UnreadBlockWarning`. `plugins` are needed for a host's own traits.
    """
    found = import_creatures(path, plugins=plugins)
    for fault in found.faults:
        warnings.warn(f"{path}: {fault.describe()}", UnreadBlockWarning, stacklevel=2)
    return [each.creature for each in found.creatures]
