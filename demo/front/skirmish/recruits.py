"""The creatures that can be put on a map: ours, those that the player has imported, and the player's characters."""

from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ....components.creature import Creature
from ....errors import StonegazeError
from ....formats.codec import encode
from ....formats.content import Table, bestiary, bundled_library
from ....formats.exporting import holds, safe_stem, toml_of
from ....formats.importing import import_creatures
from ....formats.statblocks import ImportReport
from ... import folders
from .lineup import is_same

Origin = Literal["bundled", "creatures", "party"]
"""The last two are folders."""


class Recruit(NamedTuple):
    creature: Creature
    origin: Origin
    table: Table | None = None
    """As it was written, where that can stand alone."""
    path: Path | None = None
    report: ImportReport | None = None


@cache
def bundled() -> dict[str, Recruit]:
    return {name: Recruit(bundled_library().creature(name), "bundled") for name in bestiary()}


def kept() -> tuple[list[Recruit], list[StonegazeError]]:
    """The player's own, and the trouble with each file that cannot be read."""
    recruits: list[Recruit] = []
    troubles = []
    origins: tuple[Origin, ...] = ("party", "creatures")
    for origin in origins:
        for path in folders.files_in(origin, ".toml"):
            try:
                found = import_creatures(path).creatures
            except StonegazeError as error:
                troubles.append(error)
                continue
            # A file that someone has filled with several is theirs to edit, not ours.
            alone = path if len(found) == 1 else None
            recruits += (Recruit(each.creature, origin, standalone(each.creature, each.table), alone) for each in found)
    return recruits, troubles


def keep(recruit: Recruit) -> Recruit:
    """Write it to its file. One that has none gets a new one, unless the very same is kept already."""
    data, path = toml_of({"creature": [recruit.table or table_of(recruit.creature)]}), recruit.path
    if path is None:
        stem = safe_stem(recruit.creature.name)
        namesakes = (file for file in folders.files_in(recruit.origin, ".toml") if file.stem.startswith(stem))
        path = next((file for file in namesakes if holds(file, data)), None)
    path = path or folders.unused(folders.data_folder() / recruit.origin / f"{stem}.toml")
    folders.keep(path, data)
    return recruit._replace(path=path)


def standalone(creature: Creature, table: Table) -> Table | None:
    """Its table, unless that names spells or items which only its own file has."""
    try:
        return table if bundled_library().creature_from(table) == creature else None
    except StonegazeError:
        return None


def bundled_name(creature: Creature) -> str | None:
    return next((name for name, each in bundled().items() if is_same(creature, each.creature)), None)


def table_of(record: object) -> Any:
    """A record in full, as a file of ours would have it."""
    return _without_null(encode(record))


def _without_null(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_null(part) for key, part in data.items()}
    return [*map(_without_null, data)] if isinstance(data, list | tuple) else "none" if data is None else data
