"""Our own map format, and the reader that tells one map format from another."""

import codecs
import re
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct

from ..engine.geometry import Cell, Door, Grid, Light
from ..engine.geometry.features import WallKind
from ..engine.geometry.layout import MAX_SIDE
from ..errors import FileError, InvalidValueError
from .files import MAP_LIMIT, TEXT_LIMIT, FilePath, check_size, decode_text, parse_toml, read_bytes
from .map_picture import check_picture
from .uvtt import COORDINATE_LIMIT, OpenPortals, check_open_portals, check_wall_length, parse_uvtt

FORMAT = 1

_KINDS = "Universal VTT, a Stonegaze TOML map, or rows of symbols"
_UVTT_KEY = re.compile(r'"map_size"\s*+:')
_TOML_KEY = re.compile(r"""^[ \t]*+["']?(?:format|rows|map)["']?[ \t]*+[=.]|^[ \t]*+\[""", re.MULTILINE)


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
        runs = [(wall.start, wall.end) for wall in self.walls] + [run for door in self.doors for run in door.edges]
        # A run that leaves the map is capped here, so that the grid gets to name it.
        check_wall_length(sum(min(abs(x2 - x1) + abs(y2 - y1), MAX_SIDE) for (x1, y1), (x2, y2) in runs))
        for light in self.lights:
            _check_light(light)
        walls = [(wall.start, wall.end, wall.kind) for wall in self.walls]
        return Grid(rows, walls, doors=self.doors, lights=self.lights, picture=self.picture)


def read_map(path: FilePath, *, open_portals: OpenPortals = "window") -> Grid:
    """The map in a file: Universal VTT, our TOML (a scenario too) or rows of symbols, whatever the file's name.

    `open_portals` says what a Universal VTT portal that is not closed stands for. Raises `FileError`.
    """
    check_open_portals(open_portals)
    name, data = str(path), read_bytes(path, MAP_LIMIT)
    if _first_character(data) == "{":
        return parse_uvtt(data, name, open_portals=open_portals)
    check_size(len(data), TEXT_LIMIT, name)
    text = decode_text(data, name)
    if not text.strip():
        raise FileError(f"{name}: the file is empty; a map is {_KINDS}")
    if _UVTT_KEY.search(text):
        raise FileError(f"{name}: a Universal VTT map begins with `{{`; remove what comes before it")
    if _TOML_KEY.search(text):
        return _toml_map(parse_toml(text, name), name)
    try:
        return MapData(text).to_grid()
    except InvalidValueError as error:
        raise FileError(f"{name}: {error} (read as rows of symbols; a map is {_KINDS})") from None


def _first_character(data: bytes) -> str:
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    return data[:4096].decode(encoding, "replace").lstrip()[:1]


def _toml_map(document: dict[str, Any], name: str) -> Grid:
    version = document.pop("format", FORMAT if "map" in document else None)
    if version is None:
        raise FileError(f"{name}: a TOML map begins with `format = {FORMAT}`")
    if version != FORMAT:
        raise FileError(f"{name}: `format` must be the number {FORMAT}, the only map format known; got {version!r}")
    fields = document.get("map", document)
    if not isinstance(fields, dict):
        raise FileError(f"{name}: `map` is not a table with rows; if it names another file, read that one")
    try:
        data = msgspec.convert(fields, MapData)
        if data.picture is not None:
            check_picture(data.picture)
        return data.to_grid()
    except (msgspec.ValidationError, InvalidValueError) as error:
        raise FileError(f"{name}: {error}") from None


def _check_light(light: Light) -> None:
    if not all(abs(number) <= COORDINATE_LIMIT for number in (*light.at, light.radius)) or light.radius < 0:
        raise InvalidValueError(
            f"the light at {light.at} has the radius {light.radius}; "
            f"both must be within the limit of {COORDINATE_LIMIT:,} squares, and a radius cannot be negative"
        )
    if not all(0 <= part <= 255 for part in light.color):
        raise InvalidValueError(f"the light at {light.at} has the color {light.color}; each part runs from 0 to 255")
