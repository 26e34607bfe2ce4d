"""Our own map format, and the reader that tells one map format from another."""

from typing import Literal, Self

from msgspec import Struct

from ..engine.geometry import Cell, Door, Grid, Light
from ..engine.geometry.features import WallKind


class WallRun(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A wall as files give it: two corners and a kind. The kind "door" makes it a closed door."""

    start: Cell
    end: Cell
    kind: WallKind | Literal["door"] = "wall"


class MapData(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A map as TOML and JSON hold it. `rows` is a list, or one string with a line per row; `picture` is base64."""

    rows: tuple[str, ...] | str
    walls: tuple[WallRun, ...] = ()
    doors: tuple[Door, ...] = ()
    lights: tuple[Light, ...] = ()
    picture: bytes | None = None

    @classmethod
    def of(cls, grid: Grid) -> Self:
        """The data from which `to_grid` builds an equal grid."""
        walls = tuple(WallRun(wall.start, wall.end, wall.kind) for wall in grid.walls)
        return cls(grid.rows, walls, grid.doors, grid.lights, grid.picture)

    def to_grid(self) -> Grid:
        """Build the map. Raises `InvalidValueError` if it makes no sense."""
        rows = self.rows
        if isinstance(rows, str):
            rows = tuple(line.strip() for line in rows.strip().splitlines())
        walls = [(wall.start, wall.end, wall.kind) for wall in self.walls]
        return Grid(rows, walls, doors=self.doors, lights=self.lights, picture=self.picture)
