"""What was imported, as files of ours in a folder."""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from ..engine.geometry import Grid
from ..errors import FileError
from .content import FORMAT
from .files import MAP_LIMIT, read_bytes, write_atomically
from .maps import preview
from .maps.native import map_text
from .mistakes import FileMistakeError, MistakeError
from .statblocks import ImportedCreature
from .statblocks.page import fold

_DEVICES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\w")  # Windows keeps these names, whatever the suffix
_LONGEST_STEM = 50  # letters, of up to four bytes each


def safe_stem(name: str) -> str:
    """Letters, digits and hyphens only, in one case, so that it is one file's name on any system."""
    stem = "-".join(re.findall(r"[^\W_]+", fold(name).casefold()))[:_LONGEST_STEM].strip("-") or "unnamed"
    return f"{stem}-1" if _DEVICES.fullmatch(stem) else stem


def toml_of(document: Mapping[str, Any]) -> bytes:
    import tomli_w

    return tomli_w.dumps({"format": FORMAT, **document}).encode()


def creature_files(creatures: Iterable[ImportedCreature]) -> dict[str, bytes]:
    """A file for each, by its name."""
    files: dict[str, bytes] = {}
    for each in creatures:
        stem = safe_stem(each.creature.name)
        names = (f"{stem}.toml" if number == 1 else f"{stem}-{number}.toml" for number in count(1))
        files[next(name for name in names if name not in files)] = toml_of({"creature": [each.table]})
    return files


def map_files(grid: Grid, source: Path) -> dict[str, bytes]:
    stem = safe_stem(source.stem)
    return {f"{stem}.toml": map_text(grid, str(source)).encode(), f"{stem}.preview.png": preview(grid)}


def write_files(folder: Path, files: Mapping[str, bytes], *, overwrite: bool = False) -> None:
    """Nothing is written if a file that is already there differs, unless to `overwrite` it."""
    changed = {folder / name: data for name, data in files.items() if not holds(folder / name, data)}
    taken = [path for path in changed if os.path.lexists(path)]
    if odd := next((path for path in taken if path.is_symlink() or not path.is_file()), None):
        raise FileMistakeError(str(odd), MistakeError("not-a-plain-file"))
    if taken and not overwrite:
        raise FileMistakeError(str(folder), MistakeError("would-overwrite", names=", ".join(p.name for p in taken)))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise FileError(f"{folder}: cannot be made a folder: {getattr(error, 'strerror', error)}") from None
    for path, data in changed.items():
        write_atomically(path, data)


def holds(path: Path, data: bytes) -> bool:
    return os.path.isfile(path) and path.stat().st_size == len(data) and read_bytes(path, MAP_LIMIT) == data  # noqa: PTH113
