"""Lays a Tiled map's tiles and objects on the grid, as cells, thin walls, doors and lights."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from math import ceil, dist, floor

from pytiled_parser import ImageLayer, ObjectLayer
from pytiled_parser.tiled_object import Ellipse, Tile, TiledObject
from pytiled_parser.util import parse_color

from ....engine.geometry import Cell, Door, Grid, Light, Wall
from ....engine.geometry.features import CELL_FLAGS, MOVEMENT, WallKind
from ....engine.geometry.layout import MAX_SIDE
from ....errors import InvalidValueError
from ..native import check_light
from ..tracing import COORDINATE_LIMIT, POINT_LIMIT, SQUARE, Edge, Spot, Tracer, check_wall_length, runs
from ..vocabulary import DOOR, FLOOR, LIGHT, OPEN_DOOR, WALL
from .conventions import SHAPED, Conventions, property_of
from .level import Level, Sheet
from .outlines import Outline, Pixel, collision_shapes, object_box, outline_of, placed

COVER_LIMIT = 16 * MAX_SIDE * MAX_SIDE  # squares under shapes, overlaps included

_THIN: dict[str, WallKind] = {WALL: "wall", "g": "glass", "p": "portcullis", "F": "force", "o": "opening", "f": "fog"}
# A cell takes a new meaning of its own rank or higher: a bridge covers water, a wall both, and a door is cut in a wall.
_RANKS = {WALL: 1, **dict.fromkeys("gpFo", 2), DOOR: 3, OPEN_DOOR: 3}
_BARE = " "


class Obstacles:
    """All that a map's layers put on the grid, from the lowest layer up. Hidden layers count."""

    def __init__(self, level: Level, conventions: Conventions) -> None:
        self._level = level
        self._conventions = conventions
        self._tracer = Tracer(level.width, level.height)
        self._cells = [[_BARE] * level.width for _ in range(level.height)]
        self._edges: dict[Edge, WallKind] = {}
        self._doors: list[Door] = []
        self._claimed: set[Cell] = set()  # two doors on one cell would both have to be opened
        self._portals: list[tuple[list[Spot], bool]] = []
        self._openings: set[Edge] = set()
        self._lights: list[Light] = []
        self._points = self._length = self._covered = 0
        for sheet in level.sheets:
            self._lay_tiles(sheet)
            for item in sheet.layer.tiled_objects if isinstance(sheet.layer, ObjectLayer) else ():
                self._lay_object(sheet, item)

    @property
    def any_blocks(self) -> bool:
        """Whether there is a wall. Doors alone are a sign that the walls were missed."""
        meanings = set().union(*self._cells)
        return bool(self._edges) or any(CELL_FLAGS.get(meaning, 0) & MOVEMENT for meaning in meanings)

    def grid(self, picture: bytes | None) -> Grid:
        sheets = self._level.sheets
        floored = any(sheet.blocks and self._conventions.of_layer(sheet) == FLOOR for sheet in sheets)
        backdrop = any(isinstance(sheet.layer, ImageLayer) for sheet in sheets)
        # Where the floor is a layer of its own, a square with no tile at all is outside the dungeon.
        table = str.maketrans({_BARE: WALL if floored and not backdrop else FLOOR, OPEN_DOOR: DOOR})
        rows = ["".join(row) for row in self._cells]
        ajar = [(x, y) for y, row in enumerate(rows) if OPEN_DOOR in row for x, c in enumerate(row) if c == OPEN_DOOR]
        doors = self._doors + [Door(cells=(cell,), open=True) for cell in ajar if cell not in self._claimed]
        rows = [row.translate(table) for row in rows]

        found = self._tracer.portal_edges([line for line, _ in self._portals], self._edges)
        doors += [Door(tuple(runs(e)), open=is_open) for (_, is_open), e in zip(self._portals, found, strict=True) if e]
        cut = self._openings.union(*found)
        kept = {edge: kind for edge, kind in self._edges.items() if edge not in cut and not _is_buried(edge, rows)}
        walls = [Wall(*run, kind) for kind in _THIN.values() for run in runs(e for e in kept if kept[e] == kind)]
        return Grid(rows, walls, doors=doors, lights=self._lights, picture=picture)

    def _holds(self, x: int, y: int) -> bool:
        return 0 <= x < self._level.width and 0 <= y < self._level.height

    def _put(self, x: int, y: int, meaning: str) -> None:
        if self._holds(x, y) and _RANKS.get(meaning, 0) >= _RANKS.get(self._cells[y][x], 0):
            self._cells[y][x] = meaning

    def _lay_tiles(self, sheet: Sheet) -> None:
        meaning_of, is_light = cache(partial(self._conventions.of_tile, sheet)), cache(self._conventions.is_light)
        footprint = cache(self._footprint)
        across, down = self._level.shift(sheet)
        for x, y, gid in sheet.tiles():
            x, y = x + across, y + down
            if not self._holds(x, y):
                continue
            if self._cells[y][x] == _BARE:
                self._cells[y][x] = FLOOR
            meaning = meaning_of(gid)
            if meaning == LIGHT or is_light(gid):
                self._add_light((x + 0.5, y + 0.5), self._tile_properties(gid))
            if meaning == SHAPED:
                self._lay_footprint(x, y, *footprint(gid))
            elif meaning and meaning != LIGHT:
                self._put(x, y, meaning)

    def _footprint(self, gid: int) -> tuple[list[Cell], list[Edge]]:
        """The cells and edges that a tile's collision shapes block, from the cell (0, 0). It is traced only once."""
        level, stamp = self._level, self._level.stamp(gid)
        if stamp is None or level.isometric:  # whose shapes are drawn at a slant
            return [(0, 0)], []
        shapes = collision_shapes(level, stamp, gid, level.box(stamp, gid))
        lines = [self._spots(shape, (0, 0)) for shape in shapes]
        xs, ys = zip(*(spot for line in lines for spot in line), strict=True)
        left, top = floor(min(xs) / SQUARE) - 1, floor(min(ys) / SQUARE) - 1
        tracer = Tracer(
            min(ceil(max(xs) / SQUARE) - left + 1, MAX_SIDE), min(ceil(max(ys) / SQUARE) - top + 1, MAX_SIDE)
        )
        cells: set[Cell] = set()
        edges: set[Edge] = set()
        for shape, line in zip(shapes, lines, strict=True):
            moved = [(x - left * SQUARE, y - top * SQUARE) for x, y in line]
            edges.update(self._traced(tracer, moved))
            cells.update(self._inside(tracer, moved) if Outline(shape).closed else ())
        if not cells and not edges:  # a barrel or a post, too small to part any two centres
            return [(0, 0)], []
        bare = [_moved(edge, left, top) for edge in edges if cells.isdisjoint(_sides(edge))]
        return [(x + left, y + top) for x, y in cells], bare

    def _lay_footprint(self, x: int, y: int, cells: list[Cell], edges: list[Edge]) -> None:
        self._spend(length=len(edges), covered=len(cells))
        for across, down in cells:
            self._put(x + across, y + down, WALL)
        for edge in (_moved(edge, x, y) for edge in edges):
            if any(self._holds(*cell) for cell in _sides(edge)):
                self._edges.setdefault(edge, "wall")

    def _lay_object(self, sheet: Sheet, item: TiledObject) -> None:
        level, meaning = self._level, self._conventions.of_object(sheet, item)
        if meaning is None:
            return
        outline = outline_of(level, item)
        if meaning == LIGHT:
            ((x, y),) = self._spots([outline.middle], sheet.offset)
            inherited = self._tile_properties(item.gid) if isinstance(item, Tile) else {}
            glow = max(item.size) / 2 / level.square[0] if isinstance(item, Ellipse) else 0
            self._add_light((x / SQUARE, y / SQUARE), {**inherited, **item.properties}, glow if glow > 1 else None)
        elif meaning != SHAPED:
            self._lay_shape(outline, sheet.offset, meaning)
        elif isinstance(item, Tile) and (stamp := level.stamp(item.gid)):
            for shape in collision_shapes(level, stamp, item.gid, object_box(level, item)):
                self._lay_shape(placed(item, shape), sheet.offset, WALL)

    def _lay_shape(self, outline: Outline, offset: Pixel, meaning: str) -> None:
        line = self._spots(outline.points, offset)
        cells = list(self._inside(self._tracer, line)) if outline.closed else []
        edges = self._traced(self._tracer, line)
        is_door = meaning in (DOOR, OPEN_DOOR)
        if not cells and (len(line) == 1 or (outline.closed and not edges and not is_door)):
            ((x, y),) = self._spots([outline.middle], offset)
            cells = [(x // SQUARE, y // SQUARE)] * self._holds(x // SQUARE, y // SQUARE)
        if is_door:
            span = _long_axis(line) if outline.closed else line
            if not cells:
                self._portals.append((span, meaning == OPEN_DOOR))
            elif free := [cell for cell in cells if cell not in self._claimed]:
                self._claimed.update(free)
                self._doors.append(Door(cells=tuple(free), open=meaning == OPEN_DOOR))
                self._openings.update(self._tracer.edges(span))
        elif kind := _THIN.get(meaning):
            inside = set(cells)
            for edge in edges:
                if inside.isdisjoint(_sides(edge)) and self._edges.get(edge, "wall") == "wall":
                    self._edges[edge] = kind
        for x, y in cells:
            self._put(x, y, meaning)

    def _tile_properties(self, gid: int) -> Mapping[str, object]:
        stamp = self._level.stamp(gid)
        return (stamp.tile.properties if stamp and stamp.tile else None) or {}

    def _add_light(self, at: Pixel, properties: Mapping[str, object], glow: float | None = None) -> None:
        if not (0 <= at[0] <= self._level.width and 0 <= at[1] <= self._level.height):
            return
        self._spend(points=1)
        usual = Light(at)
        radius = property_of(properties, "radius", "range", "rayon", "portee") or glow or usual.radius
        color = property_of(properties, "color", "colour", "couleur")
        try:
            red, green, blue = parse_color(str(color))[:3] if color else usual.color
            light = Light(at, float(str(radius).replace(",", ".")), (red, green, blue))
        except ValueError:
            raise InvalidValueError(
                f"the light at {at} has the radius {radius!r} and the color {color!r}; "
                "give a number of squares, and #RRGGBB"
            ) from None
        check_light(light)
        self._lights.append(light)

    def _spots(self, points: Sequence[Pixel], offset: Pixel) -> list[Spot]:
        self._spend(points=len(points))
        width, height = self._level.square
        squares = [((x + offset[0]) / width, (y + offset[1]) / height) for x, y in points]
        if not all(abs(part) <= COORDINATE_LIMIT for point in squares for part in point):
            raise InvalidValueError(f"an object lies beyond the limit of {COORDINATE_LIMIT:,} squares")
        return [(round(x * SQUARE), round(y * SQUARE)) for x, y in squares]

    def _traced(self, tracer: Tracer, line: Sequence[Spot]) -> list[Edge]:
        self._spend(length=tracer.span(line))
        return list(tracer.edges(line))

    def _inside(self, tracer: Tracer, line: Sequence[Spot]) -> Iterator[Cell]:
        for y, cells in enumerate(tracer.enclosed([line])):
            if cells:
                self._spend(covered=cells.bit_count())
                first = (cells & -cells).bit_length() - 1
                yield from ((x, y) for x in range(first, cells.bit_length()) if cells >> x & 1)

    def _spend(self, *, points: int = 0, length: int = 0, covered: int = 0) -> None:
        """Count work before it is done, so that a small file cannot ask for hours of it."""
        self._points += points
        self._length += length
        self._covered += covered
        check_wall_length(self._length)
        if self._points > POINT_LIMIT or self._covered > COVER_LIMIT:
            raise InvalidValueError(
                f"the shapes are over the limit of {POINT_LIMIT:,} points or {COVER_LIMIT:,} squares"
            )


def _sides(edge: Edge) -> tuple[Cell, Cell]:
    x, y = edge.corner(0)
    return (x - 1, y) if edge.upright else (x, y - 1), (x, y)


def _moved(edge: Edge, x: int, y: int) -> Edge:
    return Edge(True, edge.line + x, edge.start + y) if edge.upright else Edge(False, edge.line + y, edge.start + x)


def _is_buried(edge: Edge, rows: Sequence[str]) -> bool:
    return any(0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] == WALL for x, y in _sides(edge))


def _long_axis(outline: Sequence[Spot]) -> list[Spot]:
    """The line through the middle of a door's shape, along its longest side."""
    a, b = max(pairwise(outline), key=lambda side: dist(*side))
    x, y = (sum(axis) // (len(outline) - 1) for axis in zip(*outline[1:], strict=True))
    across, down = (b[0] - a[0]) // 2, (b[1] - a[1]) // 2
    return [(x - across, y - down), (x + across, y + down)]
