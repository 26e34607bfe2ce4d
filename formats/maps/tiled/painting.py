"""Composes a Tiled map's visible layers into one picture that covers the grid."""

from functools import cache, partial
from math import hypot
from pathlib import Path

from PIL import Image, ImageChops
from pytiled_parser import Color, ImageLayer, ObjectLayer
from pytiled_parser.tiled_object import Tile
from pytiled_parser.util import parse_color

from ..images import PIXEL_LIMIT, opened, png
from .documents import find
from .level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Level, Sheet
from .outlines import object_box, placed

_SQUARE = 64  # pixels; smaller tiles are enlarged here without blur, since the game scales smoothly
_SIDE = 4096
_WORK_LIMIT = 32 * PIXEL_LIMIT  # pixels pasted
_PASTE_COST = 256  # what a paste costs beyond its pixels
_VOID = (14, 14, 20)
_FLIPS = (  # in Tiled's order
    (FLIP_DIAGONAL, Image.Transpose.TRANSPOSE),
    (FLIP_X, Image.Transpose.FLIP_LEFT_RIGHT),
    (FLIP_Y, Image.Transpose.FLIP_TOP_BOTTOM),
)


class _NoPictureError(Exception):
    """The picture would mislead or cost too much. The game then draws its own stonework."""


def paint(level: Level) -> bytes | None:
    """A PNG of the map. None if it is isometric, has nothing to show, or lacks the picture of a layer's tiles."""
    if level.isometric:
        return None
    try:
        return _Painter(level).picture()
    except _NoPictureError:
        return None


class _Painter:
    def __init__(self, level: Level) -> None:
        self._level = level
        native = max(level.square)
        self._square = min(native * max(_SQUARE // native, 1), _SIDE // max(level.width, level.height))
        self._scale = self._square / level.square[0], self._square / level.square[1]
        ground = parse_color(level.background)[:3] if level.background else _VOID
        self._canvas = Image.new("RGB", (level.width * self._square, level.height * self._square), ground)
        self._source = cache(self._load)
        self._held = self._cached = self._work = 0  # pixels: of source pictures, of one layer's tiles, and pasted

    def picture(self) -> bytes | None:
        for sheet in self._level.sheets:
            if sheet.visible:
                self._cached = 0
                self._paint_tiles(sheet)
                if isinstance(sheet.layer, ObjectLayer):
                    self._paint_objects(sheet, sheet.layer)
                elif isinstance(sheet.layer, ImageLayer):
                    self._paint_image(sheet, sheet.layer)
        return png(self._canvas) if self._work else None

    def _paint_tiles(self, sheet: Sheet) -> None:
        sprite_of, square = cache(partial(self._sprite, sheet)), self._square
        for x, y, gid in sheet.tiles():
            sprite, left, top = sprite_of(gid)
            self._paste(sprite, x * square + left, y * square + top)

    def _sprite(self, sheet: Sheet, gid: int) -> tuple[Image.Image, int, int]:
        """A layer's tile as drawn, and its place for the cell (0, 0)."""
        stamp, image = self._level.stamp(gid), self._tile(gid)
        if stamp is None or image is None:
            raise _NoPictureError  # the missing tiles might be the walls
        left, top, width, height = self._level.box(stamp, gid)
        sprite = self._fitted(image, sheet, width, height)
        self._cached += sprite.width * sprite.height
        return sprite, *self._place(sheet, left, top)

    def _paint_objects(self, sheet: Sheet, layer: ObjectLayer) -> None:
        items = [item for item in layer.tiled_objects if isinstance(item, Tile) and item.visible]
        if layer.draw_order != "index":
            items.sort(key=lambda item: item.coordinates.y)
        for item in items:
            if image := self._tile(item.gid):
                left, top, width, height = object_box(self._level, item)
                sprite = self._fitted(image, sheet, width, height)
                if item.rotation:
                    self._check_size(hypot(*sprite.size) ** 2)
                    sprite = sprite.rotate(-item.rotation, Image.Resampling.BILINEAR, expand=True)
                x, y = self._place(sheet, *placed(item, [(left + width / 2, top + height / 2)]).middle)
                self._paste(sprite, x - sprite.width // 2, y - sprite.height // 2)

    def _paint_image(self, sheet: Sheet, layer: ImageLayer) -> None:
        if image := self._source(self._level.folder, layer.image, layer.transparent_color):
            sprite = self._fitted(image, sheet, *image.size)
            (left, top), (width, height) = self._place(sheet, 0, 0), sprite.size
            for y in range(top % height - height, self._canvas.height, height) if layer.repeat_y else [top]:
                for x in range(left % width - width, self._canvas.width, width) if layer.repeat_x else [left]:
                    self._paste(sprite, x, y)

    def _load(self, folder: Path, source: Path, key: Color | None) -> Image.Image | None:
        path = find(folder, source)
        image = opened(path, PIXEL_LIMIT - self._held) if path else None
        if image:
            self._held += image.width * image.height
            if key:  # the color that stands for "clear" in a picture with no alpha
                red, green, blue = ImageChops.difference(
                    image.convert("RGB"), Image.new("RGB", image.size, key[:3])
                ).split()
                shown = ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda level: 255 * bool(level))
                image.putalpha(ImageChops.darker(image.getchannel("A"), shown))
        return image

    def _tile(self, gid: int) -> Image.Image | None:
        stamp = self._level.stamp(gid)
        if stamp is None:
            return None
        tileset, tile, (width, height) = stamp.palette.tileset, stamp.tile, stamp.size
        source = tile.image if tile and tile.image else tileset.image
        image = self._source(stamp.palette.folder, source, tileset.transparent_color) if source else None
        if image is None:
            return None
        if tile and tile.image:
            left, top, width, height = tile.x, tile.y, tile.width or image.width, tile.height or image.height
        else:
            margin, gap = tileset.margin, tileset.spacing
            row, column = divmod(stamp.number, tileset.columns or max((image.width - margin + gap) // (width + gap), 1))
            left, top = margin + column * (width + gap), margin + row * (height + gap)
        if not (0 <= left < image.width and 0 <= top < image.height):
            return None
        self._check_size(width * height)
        image = image.crop((left, top, left + width, top + height))
        for flag, flip in _FLIPS:
            if gid & flag:
                image = image.transpose(flip)
        return image

    def _fitted(self, image: Image.Image, sheet: Sheet, width: float, height: float) -> Image.Image:
        """A picture at its size on the canvas, with its layer's tint and opacity."""
        size = max(round(width * self._scale[0]), 1), max(round(height * self._scale[1]), 1)
        self._check_size(size[0] * size[1])
        image = image.resize(size, Image.Resampling.NEAREST if size[0] >= image.width else Image.Resampling.BOX)
        for layer in sheet.lineage:
            red, green, blue, alpha = layer.tint_color or (255, 255, 255, 255)
            tint = red, green, blue, round(alpha * min(layer.opacity, 1))
            if min(tint) < 255:
                image = ImageChops.multiply(image, Image.new("RGBA", size, tint))
        return image

    def _place(self, sheet: Sheet, x: float, y: float) -> tuple[int, int]:
        return round((x + sheet.offset[0]) * self._scale[0]), round((y + sheet.offset[1]) * self._scale[1])

    def _paste(self, sprite: Image.Image, x: int, y: int) -> None:
        width, height = sprite.size
        self._work += width * height + _PASTE_COST
        if self._work > _WORK_LIMIT:
            raise _NoPictureError
        if -width < x < self._canvas.width and -height < y < self._canvas.height:
            self._canvas.paste(sprite, (x, y), sprite)

    def _check_size(self, pixels: float) -> None:
        if pixels + self._cached > PIXEL_LIMIT:
            raise _NoPictureError
