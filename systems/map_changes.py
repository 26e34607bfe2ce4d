"""Where the map has just changed, so that a door in one room is nothing to those who sleep in another."""

from collections.abc import Iterable, Mapping

from ..components.body import Position
from ..components.turns import MapEdits
from ..engine.geometry import Cell, Door
from ..engine.geometry.features import cells_beside
from ..engine.play import Play
from ..engine.world import TABLE, Row


def changed_cells(play: Play, table: Row) -> set[Cell]:
    """Those with a new symbol or lamp, or at a door that has swung, since the table was like this."""
    old, new = table.get(MapEdits) or MapEdits(), play.get(TABLE, MapEdits) or MapEdits()
    if old == new:
        return set()

    def swung(edits: MapEdits) -> set[Door]:
        return {play.world.grid_with(edits).doors[number] for number, _ in edits.doors}

    written = {cell for cell, _ in (set(old.cells) ^ set(new.cells)) | (set(old.lights) ^ set(new.lights))}
    return written.union(*map(cells_beside, swung(old) ^ swung(new)))


def standing_by(play: Play, cells: Iterable[Cell], distance: int = 1) -> set[int]:
    """The creatures that may be within `distance` of any of these cells."""
    return set[int]().union(*(play.near(cell, distance) for cell in cells))


def with_changed_ground(play: Play, before: Mapping[int, Row]) -> Iterable[int]:
    """For a settler: the entities that have changed, and the creatures under or beside which the map has."""
    if TABLE not in before:
        return before
    changed = (entity for entity in before if play.has(entity, Position))
    return sorted(standing_by(play, changed_cells(play, before[TABLE])).union(changed))
