"""Creatures from a file of any kind that we read: our own TOML, or stat blocks."""

import re
import warnings
from collections.abc import Iterable

from msgspec import Struct

from ..components.creature import Creature
from ..engine.plugin import Plugin
from ..errors import FileError, InvalidValueError
from .codec import codec_for
from .content import KINDS, Content, Library, own_tables
from .files import FilePath, parse_toml, read_text
from .messages import LANGUAGES, Messages
from .mistakes import MistakeError, WordedWarning, blaming
from .statblocks import Fault, ImportedCreature, Report, read_blocks

_OURS = re.compile(
    rf"^[^\S\n]*+(?:format[^\S\n]*+=|\[\[?[^\S\n]*+(?:{'|'.join(KINDS)})[^\S\n]*+\]\]?[^\S\n]*+(?:#|$))", re.MULTILINE
)


class Import(Struct, frozen=True):
    creatures: tuple[ImportedCreature, ...]
    faults: tuple[Fault, ...]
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
    return Import(tuple(ImportedCreature(library.creature(name), 1, Report(), own[name]) for name in own), ())


def import_with(text: str, source: str, library: Library, lang: str = "en") -> Import:
    if is_our_toml(text):
        return _from_toml(text, source, library)
    with blaming(source):
        found = list(read_blocks(text, library))
    creatures = tuple(each for each in found if isinstance(each, ImportedCreature))
    faults = tuple(each for each in found if isinstance(each, Fault))
    if not creatures:
        causes = [fault.describe(lang) for fault in faults] or [Messages(lang)("import.nothing-found")]
        raise FileError("\n".join(f"{source}: {cause}" for cause in causes))
    return Import(creatures, faults)


def warn_of(faults: Iterable[Fault], source: str) -> None:
    for fault in faults:
        warnings.warn(WordedWarning({lang: f"{source}: {fault.describe(lang)}" for lang in LANGUAGES}), stacklevel=3)


def import_text(
    text: str,
    source: str = "the text",
    *,
    plugins: Iterable[Plugin] = (),
    content: Content | None = None,
    lang: str = "en",
) -> Import:
    """Each creature in it with its report, and each block that cannot be read. Raises `FileError` if none can.

    `content`, from `read_content`, holds further spells, feats and items that it may name.
    """
    if not isinstance(content, Content | None):
        raise InvalidValueError(f"`content` takes what `read_content` returns; got {str(content)[:80]}")
    return import_with(text, source, Library(codec_for(plugins), content), lang)


def import_creatures(
    path: FilePath, *, plugins: Iterable[Plugin] = (), content: Content | None = None, lang: str = "en"
) -> Import:
    """As `import_text`, from a file."""
    return import_text(read_text(path), str(path), plugins=plugins, content=content, lang=lang)


def read_creatures(path: FilePath, *, plugins: Iterable[Plugin] = (), content: Content | None = None) -> list[Creature]:
    """The creatures of a TOML file or of a file of stat blocks. Raises `FileError` if it has none.

    A block that cannot be read gives an `UnreadBlockWarning`. `plugins` are needed for a host's own traits.
    """
    found = import_creatures(path, plugins=plugins, content=content)
    warn_of(found.faults, str(path))
    return [each.creature for each in found.creatures]
