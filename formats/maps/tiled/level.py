"""A Tiled map once loaded: its groups flattened, its files found, and everything measured from one corner."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pytiled_parser import Layer, Tile, Tileset

from ....engine.geometry import Cell

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
ID_BITS = (1 << 28) - 1


class Block(NamedTuple):
    """Tile ids, row by row, from the cell (x, y) of their layer."""

    x: int
    y: int
    width: int
    ids: "array[int]"


@dataclass
class Sheet:
    """A layer that is no group. `lineage` is the layer, then the groups round it, from the inside out."""

    lineage: tuple[Layer, ...]
    offset: tuple[float, float]  # pixels
    blocks: list[Block] = field(default_factory=list)

    @property
    def layer(self) -> Layer:
        return self.lineage[0]

    @property
    def visible(self) -> bool:
        return all(layer.visible and layer.opacity > 0 for layer in self.lineage)

    def tiles(self) -> Iterator[tuple[int, int, int]]:
        """The layer's own x and y of each tile, and its id with the flips."""
        for left, top, width, ids in self.blocks:
            for index, gid in enumerate(ids):
                if gid & ID_BITS:
                    yield left + index % width, top + index // width, gid


class Palette(NamedTuple):
    """A tileset, the folder that its pictures are found from, and the name of each tile's terrain."""

    tileset: Tileset
    folder: Path
    terrains: dict[int, str]


class Stamp(NamedTuple):
    """One tile of a tileset. `tile` is None unless the tileset says something about it."""

    palette: Palette
    number: int
    tile: Tile | None

    @property
    def size(self) -> tuple[int, int]:
        if self.tile and self.tile.image and self.tile.width and self.tile.height:
            return self.tile.width, self.tile.height
        return self.palette.tileset.tile_width, self.palette.tileset.tile_height


@dataclass
class Level:
    width: int
    height: int
    square: tuple[int, int]  # pixels
    sheets: list[Sheet]
    palettes: list[Palette]  # the highest first id comes first
    folder: Path
    background: str | None
    isometric: bool
    missing: list[str]  # the tilesets that were not found

    def stamp(self, gid: int) -> Stamp | None:
        gid &= ID_BITS
        for palette in self.palettes:
            if gid >= palette.tileset.firstgid:
                number = gid - palette.tileset.firstgid
                return Stamp(palette, number, (palette.tileset.tiles or {}).get(number))
        return None

    def shift(self, sheet: Sheet) -> Cell:
        """The cell of the map on which a layer's cell (0, 0) lies."""
        return round(sheet.offset[0] / self.square[0]), round(sheet.offset[1] / self.square[1])

    def box(self, stamp: Stamp, gid: int) -> tuple[float, float, float, float]:
        """The left, top, width and height in pixels of a tile in the cell (0, 0). A tall one rises from its foot."""
        tileset = stamp.palette.tileset
        width, height = stamp.size[::-1] if gid & FLIP_DIAGONAL else stamp.size
        if tileset.tile_render_size == "grid":
            width, height = self.square
        across, down = tileset.tile_offset or (0, 0)
        return across, self.square[1] - height + down, width, height
