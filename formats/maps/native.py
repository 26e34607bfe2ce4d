"""Our own map format: as data, and as a TOML file."""

import base64
import json
import re
from typing import Literal, Self

import msgspec
from msgspec import Struct

from ...engine.geometry import Cell, Door, Grid, Light
from ...engine.geometry.features import WallKind
from ...engine.geometry.layout import MAX_SIDE
from ...errors import FileError, InvalidValueError
from ..codec import codec_for
from ..files import MAP_LIMIT, TEXT_LIMIT, FilePath, check_size, parse_toml, write_atomically
from ..mistakes import blaming, under
from ..versions import check_format
from .pictures import check_picture
from .tracing import COORDINATE_LIMIT, check_wall_length

FORMAT = 1

_PICTURE = re.compile(r"""^picture = ['"][A-Za-z0-9+/=]*+""", re.MULTILINE)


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
        self.check_lights_and_picture()
        walls = [(wall.start, wall.end, wall.kind) for wall in self.walls]
        return Grid(rows, walls, doors=self.doors, lights=self.lights, picture=self.picture)

    def check_lights_and_picture(self) -> None:
        for light in self.lights:
            check_light(light)
        if self.picture is not None:
            check_picture(self.picture)


def parse_native(text: str, name: str) -> Grid:
    """The map in our TOML, or in a scenario's `[map]`."""
    _check_text_size(text, name)
    document = parse_toml(text, name)
    with blaming(name, text):
        check_format({"format": FORMAT, **document} if "map" in document else document, FORMAT)
    fields = document.get("map", {key: value for key, value in document.items() if key != "format"})
    if not isinstance(fields, dict):
        raise FileError(f"{name}: `map` is not a table with rows; if it names another file, read that one")
    with blaming(name, text), under(*["map"] * ("map" in document)):
        return codec_for().decode(fields, MapData).to_grid()


def write_map(grid: Grid, path: FilePath) -> None:
    """Write our TOML, picture included, whole or not at all. `read_map` gives an equal grid. Raises `FileError`."""
    write_atomically(path, map_text(grid, str(path)).encode())


def map_text(grid: Grid, name: str) -> str:
    data = MapData.of(grid)
    try:
        data.check_lights_and_picture()
    except InvalidValueError as error:
        raise FileError(f"{name}: cannot be written: {error}") from None
    lines = [f"format = {FORMAT}", 'rows = """', *grid.rows, '"""']
    # A TOML writer would spread each wall over ten lines, and people edit these files.
    for key, entries in (("walls", data.walls), ("doors", data.doors), ("lights", data.lights)):
        if entries:
            lines += [f"{key} = [", *(f"    {_inline(entry)}," for entry in entries), "]"]
    if data.picture is not None:
        lines.append(f"picture = '{base64.b64encode(data.picture).decode()}'")
    text = "\n".join(lines) + "\n"
    _check_text_size(text, name)
    return text


def _inline(entry: Struct) -> str:
    fields = msgspec.to_builtins(entry)
    if not isinstance(fields, dict):
        return json.dumps(fields)
    return "{ " + ", ".join(f"{key} = {json.dumps(value)}" for key, value in fields.items() if value != ()) + " }"


def _check_text_size(text: str, name: str) -> None:
    """A picture may bring the file up to the limit for maps; the rest is held to the limit for text."""
    picture = _PICTURE.search(text)
    check_size(len(text) - (picture.end() - picture.start() if picture else 0), TEXT_LIMIT, name)
    check_size(len(text), MAP_LIMIT, name)


def check_light(light: Light) -> None:
    if not all(abs(number) <= COORDINATE_LIMIT for number in (*light.at, light.radius)) or light.radius < 0:
        raise InvalidValueError(
            f"the light at {light.at} has the radius {light.radius}; "
            f"both must be within the limit of {COORDINATE_LIMIT:,} squares, and a radius cannot be negative"
        )
    if not all(0 <= part <= 255 for part in light.color):
        raise InvalidValueError(f"the light at {light.at} has the color {light.color}; each part runs from 0 to 255")
