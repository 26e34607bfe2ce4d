"""Where the game keeps what outlasts it. `STONEGAZE_HOME` names one folder to hold it all instead."""

import os
from itertools import count
from pathlib import Path

import platformdirs

from ..formats.files import write_atomically
from ..formats.mistakes import FileMistakeError, MistakeError

_APP = "stonegaze"


def settings_folder() -> Path:
    return _override() or platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    """For saves, skirmishes, imported creatures and error reports."""
    return _override() or platformdirs.user_data_path(_APP, appauthor=False)


def typed_path(text: str) -> Path:
    """With "~" expanded. `Path.expanduser` would raise on a user that does not exist."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _override() -> Path | None:
    named = os.environ.get("STONEGAZE_HOME")
    return typed_path(named).absolute() if named else None


def keep(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, making its folder if need be. Raises `FileError`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError:
        raise FileMistakeError(str(path.parent), MistakeError("folder-not-made")) from None
    write_atomically(path, data)


def unused(path: Path) -> Path:
    """This path or, if it is taken, the first of `name-2`, `name-3` and so on that is not."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def set_aside(path: Path) -> Path:
    """Move a file that cannot be understood out of the way, and return where it went. Raises `FileError`."""
    target = unused(path.with_stem(f"{path.stem}-unreadable"))
    try:
        return path.rename(target)
    except OSError:
        raise FileMistakeError(str(path), MistakeError("not-set-aside")) from None


def files_in(folder: str, suffix: str) -> list[Path]:
    """Those of one of the data folder's own folders, by name. None if it cannot be read."""
    try:
        return sorted(path for path in (data_folder() / folder).iterdir() if path.suffix == suffix and path.is_file())
    except OSError:
        return []
