"""Draws overlays on a host's own surface. It keeps to what classic pygame and pygame-ce share, and needs no display."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias
from zlib import crc32

import pygame

from ..engine.geometry import Cell
from ..engine.geometry.corner_rays import Ray
from ..errors import InvalidValueError

__all__ = ["draw_overlay", "draw_rays"]

Color: TypeAlias = tuple[int, int, int]

_BLUE, _ORANGE, _PINK, _YELLOW = (86, 180, 233), (240, 112, 60), (232, 127, 184), (245, 220, 90)
_GREEN, _GREY, _VIOLET = (79, 214, 174), (166, 173, 189), (160, 140, 245)
_COLORS: dict[str, Color] = {
    **dict.fromkeys(("seen", "clear"), _GREEN),
    **dict.fromkeys(("concealed", "soft", "bright", ""), _YELLOW),
    **dict.fromkeys(("cover", "threatened", "shadowy"), _ORANGE),
    **dict.fromkeys(("exposed", "total"), _PINK),
    **dict.fromkeys(("dark", "dead", "grey"), _GREY),
    **dict.fromkeys(("force", "area", "creature"), _VIOLET),
}
_HATCHED = frozenset({"concealed", "soft", "shadowy", "presence", "direction", "dead"})
"""The lesser degrees, which are not told by colour alone."""
_SIDES = {(0, -1): ((0, 0), (1, 0)), (0, 1): ((0, 1), (1, 1)), (-1, 0): ((0, 0), (0, 1)), (1, 0): ((1, 0), (1, 1))}
_SMALLEST_LABELLED = 14  # pixels


def draw_overlay(
    surface: pygame.Surface,
    marks: Mapping[Cell, str] | Mapping[Cell, int] | Iterable[Cell],
    cell_size: int | tuple[int, int],
    *,
    origin: tuple[int, int] = (0, 0),
    colors: Mapping[str, Color] | Color | None = None,
    alpha: int = 70,
) -> None:
    """Tint and outline cells: what `overlay`, `lighting` or `reachable` gives, or any list of cells.

    `origin` is the pixel of the map's top-left corner. `colors` is one colour, or one for each of some words.
    """
    size = width, height = _checked_size(cell_size)
    if not isinstance(alpha, int) or not 0 <= alpha <= 255:
        raise InvalidValueError(f"`alpha` runs from 0 to 255; got {alpha!r}")
    words = {(c[0], c[1]): str(marks[c]) if isinstance(marks, Mapping) else "" for c in marks}
    regions = {cell: "cost" if word.isdigit() else word for cell, word in words.items()}
    visible = surface.get_clip()
    for (x, y), region in regions.items():
        place = pygame.Rect(origin[0] + x * width, origin[1] + y * height, width, height)
        if not visible.colliderect(place):
            continue
        borders = tuple(side for side in _SIDES if regions.get((x + side[0], y + side[1])) != region)
        surface.blit(_tile(size, _color_of(region, colors), alpha, region in _HATCHED, borders), place)
        if region == "cost" and min(size) >= _SMALLEST_LABELLED:
            label = _label(words[x, y], min(size))
            surface.blit(label, label.get_rect(center=place.center))


def draw_rays(
    surface: pygame.Surface, rays: Iterable[Ray], cell_size: int | tuple[int, int], *, origin: tuple[int, int] = (0, 0)
) -> None:
    """Draw what `rays` gives: a clear ray whole, and a blocked one as far as a cross where it stops."""
    width, height = _checked_size(cell_size)

    def pixel(spot: tuple[float, float]) -> tuple[int, int]:
        return origin[0] + round(spot[0] * width), origin[1] + round(spot[1] * height)

    for ray in sorted(rays, key=lambda ray: ray.stop is None):
        x, y = end = pixel(ray.stop or ray.end)
        pygame.draw.line(surface, _ORANGE if ray.stop else _GREEN, pixel(ray.start), end)
        for arm in (3, -3) if ray.stop else ():
            pygame.draw.line(surface, _ORANGE, (x - 3, y - arm), (x + 3, y + arm), 2)


def _checked_size(cell_size: int | tuple[int, int]) -> tuple[int, int]:
    size = tuple(cell_size) if isinstance(cell_size, Iterable) else (cell_size, cell_size)
    if len(size) != 2 or not all(isinstance(side, int) and side > 0 for side in size):
        raise InvalidValueError(f"`cell_size` is a number of pixels, or a width and a height; got {cell_size!r}")
    return size[0], size[1]


def _color_of(word: str, colors: Mapping[str, Color] | Color | None) -> Color:
    given = colors.get(word) if isinstance(colors, Mapping) else colors
    if given is not None:
        return given[0], given[1], given[2]
    if word in ("cost", "located", "presence", "direction"):
        return _BLUE
    return _COLORS.get(word) or (_BLUE, _ORANGE, _PINK, _GREEN, _VIOLET)[crc32(word.encode()) % 5]


@lru_cache(maxsize=512)
def _tile(size: tuple[int, int], color: Color, alpha: int, hatched: bool, borders: tuple[Cell, ...]) -> pygame.Surface:
    tile, (width, height) = pygame.Surface(size, pygame.SRCALPHA), size
    tile.fill((*color, alpha // 2 if hatched else alpha))
    for third in range(1, 6) if hatched else ():
        ends = (third * width // 3, 0), (0, third * height // 3)
        pygame.draw.line(tile, (*color, min(255, 2 * alpha)), *ends)
    for border in borders:
        start, end = ((x * (width - 1), y * (height - 1)) for x, y in _SIDES[border])
        pygame.draw.line(tile, (*color, 230), start, end)
    return tile


@lru_cache(maxsize=256)
def _label(text: str, size: int) -> pygame.Surface:
    pygame.font.init()  # a font does not outlive `pygame.quit`, so none is kept
    return pygame.font.Font(None, size * 2 // 3).render(text, True, (255, 255, 255))
