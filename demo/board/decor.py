"""What a grid does not say of a map's look. The bundled maps' is in `assets/art/decor.toml`."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal, TypeAlias

from msgspec import Struct, convert

from ...engine.geometry import Cell, Grid
from ...formats.bundle import toml_asset
from ..widgets.palette import Color

Ground: TypeAlias = Literal["flagstones", "marble", "basalt", "cobbles", "planks", "grass", "bedrock"]
Masonry: TypeAlias = Literal["sandstone", "slate", "logs", "rock"]
Area: TypeAlias = tuple[int, int, int, int]
"""Left, top, width and height, in squares."""


class _Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Patch(_Data, frozen=True):
    ground: Ground
    area: Area
    litter: tuple[str, ...] = ("pebbles",)


class Carpet(_Data, frozen=True):
    area: Area
    color: Color


class Inlay(_Data, frozen=True):
    """A prop that lies flat, so that nobody takes it for an obstacle."""

    prop: str
    at: tuple[float, float]
    size: float = 1


class Fixture(_Data, frozen=True):
    """The prop of one pillar, or of one square of difficult ground."""

    prop: str
    at: Cell


class Decor(_Data, frozen=True):
    ground: Ground = "flagstones"
    masonry: Masonry = "sandstone"
    ambient: Color = (72, 74, 96)
    """The light between lamps. 128 leaves a colour as it was drawn."""
    sun: tuple[float, float] | None = None
    """Out of doors, where the shadow of a wall ends, in squares from its foot."""
    depths: Color = (14, 14, 24)
    """What shows at the bottom of a chasm."""
    pillars: tuple[str, ...] = ("pillar", "broken-pillar", "pillar")
    hangings: tuple[str, ...] = ("ivy", "chains", "shield")
    rough: tuple[str, ...] = ("rubble-1", "rubble-2")
    litter: tuple[str, ...] = ("moss", "pebbles", "moss", "bones")
    patches: tuple[Patch, ...] = ()
    """Of other ground. A later one covers an earlier."""
    carpets: tuple[Carpet, ...] = ()
    rails: tuple[Area, ...] = ()
    inlays: tuple[Inlay, ...] = ()
    fixtures: tuple[Fixture, ...] = ()
    torches: tuple[Cell, ...] = ()
    """On walls. They light nothing by the rules, so they are left out unless the whole map is bright."""

    @staticmethod
    def of(grid: Grid) -> "Decor":
        """That of the bundled map with the same walls, so that it follows a map into skirmishes and saves."""
        for walls, decor in _bundled():
            if (len(walls[0]), len(walls)) == (grid.width, grid.height) and walls == _walls(grid.rows):
                return decor
        return Decor()


@cache
def _bundled() -> list[tuple[list[str], Decor]]:
    return [
        (_walls(toml_asset(f"scenarios/{name}.toml")["map"]["rows"].split()), convert(table, Decor))
        for name, table in toml_asset("art/decor.toml").items()
    ]


def _walls(rows: Iterable[str]) -> list[str]:
    return [re.sub("[^#]", ".", row) for row in rows]
