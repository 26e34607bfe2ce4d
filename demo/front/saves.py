"""Fights under way. Each is an ordinary save, with a note beside it of who was playing, and one is kept per title."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...api.encounter import Encounter
from ...errors import StonegazeError
from ...formats.codec import encode
from ...formats.exporting import safe_stem
from ...formats.files import TEXT_LIMIT, read_bytes
from .. import folders

_NOTE = ".sitting"


class Seating(Struct, frozen=True, kw_only=True):
    """What a save does not say of a fight."""

    format: Literal[1] = 1
    title: str
    people: tuple[str, ...]
    ai: dict[str, str] = {}
    """By side. One that is left out has the AI of the settings."""
    scenario: str = ""
    """The bundled name or the file that it was staged from, unchanged. Empty if there is none."""
    seed: int = 0
    round: int = 0


class SavedFight(NamedTuple):
    path: Path
    seating: Seating
    written: float


def save_path(title: str) -> Path:
    return folders.data_folder() / "saves" / f"{safe_stem(title)}.json"


def autosave(fight: Encounter, seating: Seating) -> None:
    """Raises `FileError`."""
    path = save_path(seating.title)
    folders.keep(path, fight.dumps().encode())
    note: dict[str, Any] = encode(replace(seating, seed=fight.seed, round=fight.round))
    folders.keep(path.with_suffix(_NOTE), msgspec.json.encode(note))


def forget(path: Path) -> None:
    for file in (path, path.with_suffix(_NOTE)):
        with suppress(OSError):
            file.unlink()


def seating_of(path: Path) -> Seating | None:
    """None for a save that the game did not write, or whose note is damaged."""
    try:
        return msgspec.json.decode(read_bytes(path.with_suffix(_NOTE), TEXT_LIMIT), type=Seating)
    except (StonegazeError, ValueError, RecursionError):
        return None


def saved_fights() -> list[SavedFight]:
    """The latest first."""
    return sorted(_saved_fights(), key=lambda saved: -saved.written)


def _saved_fights() -> Iterator[SavedFight]:
    for path in folders.files_in("saves", ".json"):
        with suppress(OSError):
            yield SavedFight(path, seating_of(path) or Seating(title=path.stem, people=()), os.lstat(path).st_mtime)
