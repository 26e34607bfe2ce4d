"""What a host calls to import creatures."""

from collections.abc import Iterable

from ..components.creature import Creature
from ..engine.plugin import Plugin
from .codec import codec_for
from .content import Library
from .creature_texts import Import, import_with, warn_of
from .files import FilePath, read_text
from .user_content import ContentSource, content_from


def import_text(
    text: str,
    source: str = "the text",
    *,
    plugins: Iterable[Plugin] = (),
    content: ContentSource = None,
    lang: str = "en",
) -> Import:
    """Each creature in it with its report, and each block that cannot be read. Raises `FileError` if none can.

    `content` names files or folders with further spells, feats and items that it may name.
    """
    codec = codec_for(plugins)
    return import_with(text, source, Library(codec, content_from(content, codec)), lang)


def import_creatures(
    path: FilePath, *, plugins: Iterable[Plugin] = (), content: ContentSource = None, lang: str = "en"
) -> Import:
    """As `import_text`, from a file."""
    return import_text(read_text(path), str(path), plugins=plugins, content=content, lang=lang)


def read_creatures(path: FilePath, *, plugins: Iterable[Plugin] = (), content: ContentSource = None) -> list[Creature]:
    """The creatures of a TOML file or of a file of stat blocks. Raises `FileError` if it has none.

    A block that cannot be read gives an `UnreadBlockWarning`. `plugins` are needed for a host's own traits.
    """
    found = import_creatures(path, plugins=plugins, content=content)
    warn_of(found.faults, str(path))
    return [each.creature for each in found.creatures]
