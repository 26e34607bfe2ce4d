"""What stands on a map, and what each kind of obstacle blocks."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from ...errors import InvalidValueError
from .measure import Cell

MOVEMENT = 1
SIGHT = 2
EFFECT = 4
NEAR_SIGHT = 8  # sight between cells that touch, which a fog cell never breaks
FORCE = 16
GAP = 32  # solid, but with a hole big enough to let an effect through
DIFFICULT = 64
COVER = MOVEMENT | EFFECT
SOLID = MOVEMENT | SIGHT | NEAR_SIGHT | EFFECT

WallKind: TypeAlias = Literal["wall", "glass", "portcullis", "fog", "force", "opening"]

EDGE_FLAGS: dict[str, int] = {
    "wall": SOLID,
    "glass": MOVEMENT | EFFECT,
    "portcullis": MOVEMENT,
    "fog": SIGHT | NEAR_SIGHT,
    "force": MOVEMENT | EFFECT | FORCE,
    "opening": MOVEMENT | GAP,
}
DOOR_CELL = "+"
FOG, WATER, SOFT, CHASM, PLATE = "fwsc^"
CELL_FLAGS: dict[str, int] = {
    ".": 0,
    "~": DIFFICULT,
    "#": SOLID,
    "g": EDGE_FLAGS["glass"],
    "p": EDGE_FLAGS["portcullis"],
    "f": SIGHT,
    "F": EDGE_FLAGS["force"],
    "o": EDGE_FLAGS["opening"],
    **dict.fromkeys((WATER, SOFT, CHASM, PLATE), 0),  # no obstacles: it is for the rules to say who crosses them
    DOOR_CELL: 0,  # its door says whether it blocks
}


class Wall(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A straight run of thin wall from one grid corner to another."""

    start: Cell
    end: Cell
    kind: WallKind = "wall"


class Door(Struct, frozen=True, forbid_unknown_fields=True):
    """Runs of edges (corner to corner) and whole cells that open and close together."""

    edges: tuple[tuple[Cell, Cell], ...] = ()
    cells: tuple[Cell, ...] = ()
    open: bool = False


class Light(Struct, frozen=True, forbid_unknown_fields=True):
    """A fixed lamp. `at` and `radius` are in squares, and `color` is red, green, blue."""

    at: tuple[float, float]
    radius: float = 4
    color: tuple[int, int, int] = (255, 190, 120)


def unit_edges(start: Cell, end: Cell) -> Iterator[tuple[Cell, Cell]]:
    """For each edge of a run, the cell north or west of it, then the cell south or east."""
    (x1, y1), (x2, y2) = sorted((start, end))
    if (x1 == x2) == (y1 == y2):
        raise InvalidValueError(f"the wall from {start} to {end} must run along one grid line")
    if y1 == y2:
        return (((x, y1 - 1), (x, y1)) for x in range(x1, x2))
    return (((x1 - 1, y), (x1, y)) for y in range(y1, y2))


def cells_beside(door: Door) -> list[Cell]:
    """The cells that a door fills or borders."""
    return [*door.cells, *(cell for run in door.edges for pair in unit_edges(*run) for cell in pair)]
