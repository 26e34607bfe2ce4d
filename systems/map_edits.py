"""Changing cells, doors and lamps in the middle of a fight."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from ..components.turns import MapEdits
from ..engine.geometry import Cell
from ..engine.geometry.features import cells_beside
from ..engine.play import Play
from ..engine.world import TABLE
from ..errors import InvalidValueError
from .footing import side_at
from .map_changes import standing_by
from .space import position, space

K = TypeVar("K")
V = TypeVar("V")


def edit_map(
    play: Play, cells: Mapping[Cell, str], doors: Mapping[int, bool], lights: Mapping[Cell, int] | None = None
) -> int | None:
    """Change the map. Returns a creature that a wall or door would now cut through, if there is one."""
    old = play.get(TABLE, MapEdits) or MapEdits()
    for door in doors:
        if not 0 <= door < len(play.grid.doors):
            raise InvalidValueError(f"there is no door {door}; the map has {len(play.grid.doors)}")
    touched = [*cells, *(cell for door in doors for cell in cells_beside(play.grid.doors[door]))]
    # One that is stuck in a wall already must not jam the door beside it.
    in_the_open = [creature for creature in sorted(standing_by(play, touched)) if _has_room(play, creature)]
    new = MapEdits(_merged(old.cells, cells), (), _merged(old.lights, lights or {}))
    was, built = play.grid.doors, play.world.grid_with(new).doors
    # Doors made of edited cells are numbered in reading order, so one more may renumber the others.
    first = len(play.world.first_grid.doors)
    numbers = {door.cells: number for number, door in enumerate(built[first:], first)}
    swung = {n if n < first else numbers.get(was[n].cells): is_open for n, is_open in _merged(old.doors, doors)}
    differing = sorted((n, is_open) for n, is_open in swung.items() if n is not None and is_open != built[n].open)
    play.set(TABLE, replace(new, doors=tuple(differing)))
    return next((creature for creature in in_the_open if not _has_room(play, creature)), None)


def _merged(old: Iterable[tuple[K, V]], new: Mapping[K, V]) -> tuple[tuple[K, V], ...]:
    return tuple(sorted({**dict(old), **new}.items()))


def _has_room(play: Play, creature: int) -> bool:
    return (side_at(play, creature, position(play, creature)) or 0) >= space(play, creature)[1]
