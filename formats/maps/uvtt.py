"""Reads Universal VTT maps, as Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge export them."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from ...engine.geometry import Door, Grid, Light, Wall
from ...engine.geometry.layout import MAX_SIDE
from ...errors import FileError, InvalidValueError
from ..files import MAP_LIMIT, check_size
from .decoding import decode_json
from .mending import Drawing
from .pictures import decode_picture
from .tracing import COORDINATE_LIMIT, POINT_LIMIT, SQUARE, Spot, Tracer, borders, check_wall_length, closed, runs

OpenPortals: TypeAlias = Literal["window", "door"]

_COLOR = re.compile(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)
_SYMBOLS = str.maketrans("01", ".#")


class _Point(Struct, gc=False):
    x: float
    y: float


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Lamp(Struct):
    position: _Point
    range: float = 4
    color: str | None = None


class _Export(Struct):
    """The fields that we use. Each program adds others, and converters omit some or write null."""

    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[_Lamp] | None = None
    image: str | None = None


def parse_uvtt(data: bytes, name: str, *, open_portals: OpenPortals = "window") -> Grid:
    """The map in a Universal VTT file. A bad one raises a `FileError` that begins with `name`.

    A portal with `closed: false` is a glass wall, or an open door if `open_portals` is "door".

    `picture` is the bytes of a PNG, JPEG or WebP file, or None. It covers exactly the grid: its top-left corner is the
    corner (0, 0) and its bottom-right one is (width, height). A size that is not a whole number of squares is rounded,
    and the walls stretch with the picture.
    """
    check_open_portals(open_portals)
    check_size(len(data), MAP_LIMIT, name)
    try:
        return _grid(decode_json(data, name, _Export, "Universal VTT map"), open_portals)
    except InvalidValueError as error:
        raise FileError(f"{name}: {error}") from None


def check_open_portals(choice: str) -> None:
    if choice not in get_args(OpenPortals):
        raise InvalidValueError(f"an open portal is read as 'window' or 'door'; got {choice!r}")


class _Frame:
    """Turns the file's coordinates into the map's."""

    def __init__(self, resolution: _Resolution) -> None:
        size = resolution.map_size
        if not (1 <= size.x <= MAX_SIDE and 1 <= size.y <= MAX_SIDE):
            raise InvalidValueError(
                f"the map is {size.x:g} x {size.y:g} squares; the limit is {MAX_SIDE} x {MAX_SIDE}, and the least 1 x 1"
            )
        self.width, self.height = round(size.x), round(size.y)
        self._scale = self.width / size.x * SQUARE, self.height / size.y * SQUARE
        self._origin = _checked(resolution.map_origin or _Point(0, 0), "map_origin")

    def line(self, points: Sequence[_Point], field: str) -> tuple[Spot, ...]:
        origin, (across, down) = self._origin, self._scale
        checked = (_checked(point, field) for point in points)
        return tuple((round((point.x - origin.x) * across), round((point.y - origin.y) * down)) for point in checked)


def _checked(point: _Point, field: str) -> _Point:
    if not (abs(point.x) <= COORDINATE_LIMIT and abs(point.y) <= COORDINATE_LIMIT):
        raise InvalidValueError(
            f"{field} has the point ({point.x:g}, {point.y:g}); "
            f"coordinates must be finite and within the limit of {COORDINATE_LIMIT:,} squares"
        )
    return point


def _grid(export: _Export, open_portals: OpenPortals) -> Grid:
    frame = _Frame(export.resolution)
    _check_points(export)
    picture = decode_picture(export.image or "")
    lines = [frame.line(line, "line_of_sight") for line in export.line_of_sight or ()]
    outlines = []
    for points in export.objects_line_of_sight or ():
        line = frame.line(points, "objects_line_of_sight")
        if outline := closed(line):
            outlines.append(outline)
        else:
            lines.append(line)
    portals = _portals(export.portals or (), frame)

    tracer = Tracer(frame.width, frame.height)
    check_wall_length(sum(map(tracer.span, [*lines, *outlines, *portals])))
    solid = tracer.enclosed(outlines)
    walled = {edge for line in lines for edge in tracer.edges(line)}
    walled.update(edge for line in outlines for edge in tracer.edges(line) if not borders(edge, solid))

    drawing = Drawing(lines, [*outlines, *portals])
    lights = [light for lamp in export.lights or () if (light := _light(lamp, frame, drawing))]
    lost = [gap for gap in drawing.doorways() if not any(tracer.edges(gap))]
    walled.difference_update(*tracer.portal_edges(lost, walled))

    doors, windows = [], []
    for is_closed, edges in zip(portals.values(), tracer.portal_edges(list(portals), walled), strict=True):
        walled.difference_update(edges)
        if not is_closed and open_portals == "window":
            windows += edges
        elif edges:
            doors.append(Door(edges=tuple(runs(edges)), open=not is_closed))
    walls = [Wall(*run) for run in runs(walled)] + [Wall(*run, "glass") for run in runs(windows)]
    rows = [f"{cells:0{frame.width}b}"[::-1].translate(_SYMBOLS) for cells in solid]
    return Grid(rows, walls, doors=doors, lights=lights, picture=picture)


def _check_points(export: _Export) -> None:
    lines = [*(export.line_of_sight or ()), *(export.objects_line_of_sight or ())]
    points = sum(len(line) or 1 for line in lines) + 2 * len(export.portals or ()) + len(export.lights or ())
    if points > POINT_LIMIT:
        raise InvalidValueError(f"the map is drawn with {points:,} points; the limit is {POINT_LIMIT:,}")


def _portals(portals: Sequence[_Portal], frame: _Frame) -> dict[tuple[Spot, ...], bool]:
    """Whether each portal is closed, by its ends. Doors come first, so that no window takes the only way in."""
    found: dict[tuple[Spot, ...], bool] = {}
    for portal in sorted(portals, key=lambda portal: not portal.closed):
        found.setdefault(tuple(sorted(frame.line(portal.bounds, "portals"))), portal.closed)
    return found


def _light(lamp: _Lamp, frame: _Frame, drawing: Drawing) -> Light | None:
    """The light of a lamp, or None if it was cropped away."""
    ((x, y),) = frame.line([lamp.position], "lights")
    if not 0 <= lamp.range <= COORDINATE_LIMIT:
        raise InvalidValueError(f"a light has the range {lamp.range:g}; the limit is 0 to {COORDINATE_LIMIT:,} squares")
    if not (0 <= x <= frame.width * SQUARE and 0 <= y <= frame.height * SQUARE):
        return None
    x, y = drawing.beside_its_wall((x, y), frame.width, frame.height)
    at = x / SQUARE, y / SQUARE
    if not lamp.color:
        return Light(at, lamp.range)
    color = _COLOR.fullmatch(lamp.color.strip())
    if color is None:
        raise InvalidValueError(f"a light has the color {lamp.color[:20]!r}; write it as AARRGGBB in hexadecimal")
    red, green, blue = bytes.fromhex(color[1])
    return Light(at, lamp.range, (red, green, blue))
