"""The outlines of Tiled's objects and collision shapes, in pixels."""

from math import cos, radians, sin, tau
from typing import NamedTuple, TypeAlias

from pytiled_parser import ObjectLayer
from pytiled_parser.tiled_object import Ellipse, Polygon, Polyline, Text, Tile, TiledObject

from .level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Level, Stamp

Pixel: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]

_ELLIPSE_SIDES = 32


class Outline(NamedTuple):
    """A line through points. One that ends where it began encloses something; a single point is a place."""

    points: list[Pixel]

    @property
    def closed(self) -> bool:
        return len(self.points) > 3 and self.points[0] == self.points[-1]

    @property
    def middle(self) -> Pixel:
        across, down = zip(*self.points, strict=True)
        return (min(across) + max(across)) / 2, (min(down) + max(down)) / 2


def outline_of(level: Level, item: TiledObject) -> Outline:
    """An object's outline within its layer."""
    left, top, width, height = object_box(level, item)
    if isinstance(item, Polygon | Polyline):
        points = [(x, y) for x, y in item.points]
        points += points[:1] * isinstance(item, Polygon)
    elif isinstance(item, Text) or not (width or height):
        points = [(width / 2, height / 2)]
    elif isinstance(item, Ellipse):
        angles = [tau * (step % _ELLIPSE_SIDES) / _ELLIPSE_SIDES for step in range(_ELLIPSE_SIDES + 1)]
        points = [(width * (1 + cos(angle)) / 2, height * (1 + sin(angle)) / 2) for angle in angles]
    else:
        points = [(left + x * width, top + y * height) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
    return placed(item, points)


def placed(item: TiledObject, points: list[Pixel]) -> Outline:
    """Points that were measured from an object's anchor, turned and moved with it."""
    along, aside = cos(radians(item.rotation)), sin(radians(item.rotation))
    left, top = item.coordinates
    return Outline([(left + x * along - y * aside, top + x * aside + y * along) for x, y in points])


def object_box(level: Level, item: TiledObject) -> Box:
    """An object's left, top, width and height from its anchor. A tile stands on its anchor, where others hang."""
    stamp = level.stamp(item.gid) if isinstance(item, Tile) else None
    if stamp is None:
        return 0, 0, *item.size
    if level.isometric:
        return -level.square[0], -level.square[1], *level.square
    width, height = item.size if all(item.size) else stamp.size
    tileset = stamp.palette.tileset
    anchor = "bottomleft" if tileset.alignment in (None, "unspecified") else str(tileset.alignment)
    across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
    down = 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
    left, top = tileset.tile_offset or (0, 0)
    return left - across * width, top - down * height, width, height


def collision_shapes(level: Level, stamp: Stamp, gid: int, box: Box) -> list[list[Pixel]]:
    """A tile's collision shapes, flipped as the tile is, and fitted to the box in which it is drawn."""
    left, top, width, height = box

    def fitted(point: Pixel) -> Pixel:
        x, y = point[0] / stamp.size[0], point[1] / stamp.size[1]
        if gid & FLIP_DIAGONAL:
            x, y = y, x
        return left + (1 - x if gid & FLIP_X else x) * width, top + (1 - y if gid & FLIP_Y else y) * height

    shapes = stamp.tile.objects if stamp.tile else None
    items = shapes.tiled_objects if isinstance(shapes, ObjectLayer) else []
    return [[fitted(point) for point in outline_of(level, item).points] for item in items]
