"""Checks a map's rows, walls and doors, and turns them into flags per cell and edge."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from ...errors import InvalidValueError
from .checks import listed
from .features import CELL_FLAGS, DOOR_CELL, EDGE_FLAGS, SOLID, Door, Wall, unit_edges
from .layer import Layer
from .measure import Cell
from .rays import CELL, NORTH, WEST

MAX_SIDE = 1024
_FLAGS_BY_BYTE = bytes(CELL_FLAGS.get(chr(byte), 0) for byte in range(256))


def checked_rows(rows: Iterable[str]) -> tuple[str, ...]:
    if isinstance(rows, str) or not isinstance(rows, Iterable):
        raise InvalidValueError("a map is a list of rows, each a string such as '..#.'")
    found = tuple(rows)
    if not found or not all(isinstance(row, str) and row for row in found):
        raise InvalidValueError("a map needs at least one row, each a string such as '..#.'")
    if len(found) > MAX_SIDE or len(found[0]) > MAX_SIDE:
        raise InvalidValueError(f"the map is {len(found[0])} x {len(found)}; the limit is {MAX_SIDE} x {MAX_SIDE}")
    for y, row in enumerate(found):
        if len(row) != len(found[0]):
            raise InvalidValueError(f"map row {y} has {len(row)} cells, but row 0 has {len(found[0])}")
        if unknown := set(row).difference(CELL_FLAGS):
            x = min(row.index(symbol) for symbol in unknown)
            raise InvalidValueError(f"unknown map symbol {row[x]!r} at ({x}, {y}); use {' '.join(CELL_FLAGS)}")
    return found


def _checked_door(door: Door) -> Door:
    if not isinstance(door, Door):
        raise InvalidValueError(f"a door is given as a Door; got {door!r}")
    try:
        return msgspec.convert(msgspec.structs.asdict(door), Door)
    except msgspec.ValidationError as error:
        raise InvalidValueError(f"bad door {door!r}: {error}") from None


def walls_and_doors(
    rows: Sequence[str], runs: Iterable[Wall | Sequence[Any]], doors: Iterable[Door]
) -> tuple[tuple[Wall, ...], tuple[Door, ...]]:
    """Runs of the kind "door", and door cells that no door claims, each become a closed door."""
    walls, found = [], [_checked_door(door) for door in listed(doors, "doors")]
    for run in listed(runs, "walls"):
        # A struct does not check its own fields.
        fields = msgspec.structs.astuple(run) if isinstance(run, Wall) else run
        try:
            if isinstance(fields, Sequence) and len(fields) == 3 and fields[2] == "door":
                found.append(Door(edges=(msgspec.convert(fields[:2], tuple[Cell, Cell]),)))
            else:
                walls.append(msgspec.convert(fields, Wall))
        except msgspec.ValidationError:
            kinds = ", ".join([*EDGE_FLAGS, "door"])
            raise InvalidValueError(f"a wall is two corners and then one of {kinds}; got {run!r}") from None
    claimed = {cell for door in found for cell in door.cells}
    for y, row in enumerate(rows):
        if DOOR_CELL in row:
            cells = [(x, y) for x, symbol in enumerate(row) if symbol == DOOR_CELL]
            found += [Door(cells=(cell,)) for cell in cells if cell not in claimed]
    return tuple(walls), tuple(found)


class Layout:
    """The flags of every cell, and of its north and west edges."""

    def __init__(self, rows: Sequence[str], walls: Iterable[Wall], doors: Iterable[Door]) -> None:
        self.width, self.height = len(rows[0]), len(rows)
        self.cells = bytearray("".join(rows).encode().translate(_FLAGS_BY_BYTE))
        self._north = bytearray(len(self.cells))
        self._west = bytearray(len(self.cells))
        for wall in walls:
            self._raise(wall.start, wall.end, EDGE_FLAGS[wall.kind])
        for door in doors:
            flags = 0 if door.open else SOLID
            for start, end in door.edges:
                self._raise(start, end, flags)
            for x, y in door.cells:
                if not (0 <= x < self.width and 0 <= y < self.height):
                    raise InvalidValueError(f"the door at {(x, y)} is off the {self.width} x {self.height} map")
                self.cells[y * self.width + x] |= flags

    def _raise(self, start: Cell, end: Cell, flags: int) -> None:
        if not all(0 <= x <= self.width and 0 <= y <= self.height for x, y in (start, end)):
            raise InvalidValueError(f"the wall from {start} to {end} leaves the {self.width} x {self.height} map")
        edges = self._north if start[1] == end[1] else self._west
        for _, (x, y) in unit_edges(start, end):
            if x < self.width and y < self.height:
                edges[y * self.width + x] |= flags

    def layer(self, flags: int) -> Layer:
        codes = 0
        for plane, part in ((self.cells, CELL), (self._north, NORTH), (self._west, WEST)):
            codes |= int.from_bytes(plane.translate(bytes(part if byte & flags else 0 for byte in range(256))))
        return Layer(self.width, self.height, codes.to_bytes(len(self.cells)))
