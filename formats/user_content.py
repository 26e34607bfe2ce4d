"""A user's own files and folders, gathered to be looked up by name beside ours."""

import os
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from ..components.creature import Creature
from ..engine.plugin import Plugin
from ..errors import InvalidValueError
from .codec import Codec, codec_for, unknown
from .content import CHECKING_ORDER, KINDS, Content, Library, Table, key_of, own_tables
from .creature_texts import import_with, is_our_toml, warn_of
from .file_kinds import kind_of
from .files import MAP_LIMIT, FilePath, parse_toml, read_bytes, read_text
from .messages import LANGUAGES, Messages
from .mistakes import FileMistakeError, MistakeError, WordedWarning, blaming
from .statblocks import ImportedCreature, ImportFault, read_blocks

ContentSource: TypeAlias = Content | FilePath | Iterable[FilePath] | None
"""A file or a folder, several of them, or what `read_content` made of some."""

_FILE_LIMIT = 5000
_SUFFIXES = (".toml", ".txt", ".md", ".markdown", ".html", ".htm", ".wiki")


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def files_in(folder: Path) -> list[Path]:
    """Those that may be content, at any depth."""
    files = list(islice(_files_under(folder), _FILE_LIMIT + 1))
    if len(files) > _FILE_LIMIT:
        raise FileMistakeError(str(folder), MistakeError("too-many-files", limit=_FILE_LIMIT))
    return [file for file in files if file.suffix.lower() in _SUFFIXES and file.is_file()]


def _sources(paths: Iterable[FilePath]) -> dict[Path, str]:
    """Each file with its kind. A folder may also hold maps, scenarios and notes, which are passed over."""
    found: dict[Path, str] = {}
    for path in map(Path, paths):
        if not os.path.isdir(path):  # noqa: PTH112 (never raises)
            found[path] = "content" if is_our_toml(read_text(path)) else "named"
            continue
        kinds = ((file, kind_of(read_bytes(file, MAP_LIMIT))) for file in files_in(path))
        found |= {file: kind for file, kind in kinds if kind in ("content", "stat blocks")}
    return found


def _blocks_in(path: Path, library: Library, *, required: bool) -> list[ImportedCreature]:
    """A file that was only come upon may be notes, or hold another game's creatures. It must not spoil the rest."""
    text = read_text(path)
    if required:
        imported = import_with(text, str(path), library)
        found = [*imported.creatures, *imported.faults]
    else:
        with blaming(str(path)):
            found = list(read_blocks(text, library))
    warn_of((each for each in found if isinstance(each, ImportFault)), str(path))
    return [each for each in found if isinstance(each, ImportedCreature)]


def _gathered(paths: Iterable[FilePath], codec: Codec, base: Content) -> Content:
    sources = _sources(paths)
    tables: dict[str, dict[str, Table]] = {kind: {} for kind in KINDS}
    homes: dict[tuple[str, str], Path] = {}
    texts = {path: read_text(path) for path, kind in sources.items() if kind == "content"}
    for path, text in texts.items():
        with blaming(str(path), text):
            for kind, named in own_tables(parse_toml(text, str(path))).items():
                for key, table in named.items():
                    if tables[kind].setdefault(key, table) != table:
                        raise MistakeError("defined-twice", table["name"], what=kind, other=homes[kind, key])
                    homes.setdefault((kind, key), path)
    # One file may use what another defines, so none is checked until all are in.
    library = Library(codec, base.extended(tables))
    for (kind, key), path in sorted(homes.items(), key=lambda home: CHECKING_ORDER.index(home[0][0])):
        with blaming(str(path), texts[path]):
            library.check(kind, key)
    for path in (path for path in sources if path not in texts):
        for each in _blocks_in(path, library, required=sources[path] == "named"):
            key = key_of(each.creature.name)
            # A file of ours outranks the block that it was imported from: it may have been corrected since.
            home = homes.setdefault(("creature", key), path)
            if tables["creature"].setdefault(key, each.table) != each.table and home not in texts:
                details = {"file": path, "line": each.line, "name": each.creature.name, "other": home}
                sentences = {lang: Messages(lang)("import.name-taken", **details) for lang in LANGUAGES}
                warnings.warn(WordedWarning(sentences), stacklevel=2)
    return base.extended(tables)


def content_from(source: ContentSource, codec: Codec, base: Content | None = None) -> Content:
    base = base or Content()
    if source is None or isinstance(source, Content):
        return base.extended(source.tables) if source else base
    paths = list(source) if isinstance(source, Iterable) and not isinstance(source, str) else [source]
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InvalidValueError(f"`content` takes the paths of files or folders; got {str(source)[:80]}")
    return _gathered(paths, codec, base)


def read_content(*paths: FilePath, plugins: Iterable[Plugin] = ()) -> Content:
    """All that some files and folders define, to pass as `content=` many times over. Raises `FileError`."""
    return content_from(paths, codec_for(plugins))


def creatures_called(name: str, library: Library, folder: Path = Path()) -> list[Creature]:
    """One of the bestiary, all those of a file, or the one that FILE:NAME picks."""
    if library.has("creature", name):
        return [library.creature(name)]
    # Either part may hold a colon of its own.
    cuts = [(name, ""), *((name[:at], name[at + 1 :]) for at, sign in enumerate(name) if sign == ":")]
    file, chosen = next((cut for cut in cuts if os.path.isfile(folder / cut[0])), (name, ""))  # noqa: PTH113
    if not Path(file).suffix and not os.path.exists(folder / file):  # noqa: PTH110 (neither raises)
        raise unknown("creature", name, library.names("creature"))
    found = import_with(read_text(path := folder / file), str(path), library)
    warn_of(found.faults, str(path))
    creatures = [each.creature for each in found.creatures]
    if not chosen:
        return creatures
    if picked := [creature for creature in creatures if key_of(creature.name) == key_of(chosen)]:
        return picked[:1]
    raise FileMistakeError(str(path), unknown("creature", chosen, {key_of(each.name) for each in creatures}))
