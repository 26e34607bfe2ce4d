"""Draws the tiles when the game starts, so that it ships no font and no art.

Text has cells half as wide as they are high. A square of the map is two such cells, each with half of a glyph.
"""

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from tcod.tileset import Tileset

WIDTH, HEIGHT = 10, 20
BRICKS, DOT, STONES, SHUT_DOOR, OPEN_DOOR, FLAME = "▓·∴▣□♨"
_TEXT = [*map(chr, range(33, 127)), *"·−→×’é"]
_HALVES = 0xF0000  # in a private plane
_MONOSPACED = ("DejaVuSansMono.ttf", "Menlo.ttc", "consola.ttf", "LiberationMono-Regular.ttf")
_BOLD = ("DejaVuSansMono-Bold.ttf", "Menlo.ttc", "consolab.ttf", "LiberationMono-Bold.ttf")


def halves(glyph: str) -> tuple[int, int]:
    return _HALVES + 2 * ord(glyph), _HALVES + 2 * ord(glyph) + 1


def build() -> Tileset:
    tileset, small, large = Tileset(WIDTH, HEIGHT), _font(_MONOSPACED, 15), _font(_BOLD, 18)
    for glyph in _TEXT:
        tileset[ord(glyph)] = _white(_lettered(glyph, small, WIDTH))
    squares = {glyph: _lettered(glyph, large, 2 * WIDTH) for glyph in _TEXT} | _scenery()
    for glyph, image in squares.items():
        for code, half in zip(halves(glyph), np.hsplit(_white(image), 2), strict=True):
            tileset[code] = np.ascontiguousarray(half)
    return tileset


def _white(mask: Image.Image) -> NDArray[np.uint8]:
    return np.asarray(Image.merge("RGBA", [*Image.new("RGB", mask.size, "white").split(), mask]))


def _font(names: tuple[str, ...], size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in names:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


def _lettered(glyph: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont, width: int) -> Image.Image:
    """Squeezed if it is too wide, as in a font that is not monospaced."""
    image = Image.new("L", (max(width, round(font.getlength(glyph))), HEIGHT))
    ImageDraw.Draw(image).text((image.width / 2, 15.5), glyph, fill=255, font=font, anchor="ms")
    return image.resize((width, HEIGHT))


def _scenery() -> dict[str, Image.Image]:
    images = {
        glyph: Image.new("L", (2 * WIDTH, HEIGHT)) for glyph in (BRICKS, DOT, STONES, SHUT_DOOR, OPEN_DOOR, FLAME)
    }
    pen = {glyph: ImageDraw.Draw(image) for glyph, image in images.items()}
    for box, shade in (((0, 0, 8, 8), 255), ((10, 0, 18, 8), 215), ((5, 10, 13, 18), 235)):
        pen[BRICKS].rectangle(box, shade)
    for box in ((0, 10, 3, 18), (15, 10, 19, 18)):
        pen[BRICKS].rectangle(box, 195)
    pen[DOT].rectangle((9, 9, 10, 10), 255)
    for box in ((3, 10, 8, 14), (11, 4, 15, 7), (12, 13, 15, 16), (5, 4, 7, 6)):
        pen[STONES].ellipse(box, 255)
    for left in (2, 8, 14):
        pen[SHUT_DOOR].rectangle((left, 1, left + 4, 18), 255)
    pen[SHUT_DOOR].rectangle((14, 9, 16, 11), 40)
    pen[OPEN_DOOR].rectangle((1, 1, 18, 18), outline=200, width=2)
    pen[FLAME].polygon(((10, 1), (14, 8), (12, 12), (7, 12), (6, 7), (8, 8)), 255)
    pen[FLAME].polygon(((4, 14), (15, 14), (12, 18), (7, 18)), 130)
    return images
