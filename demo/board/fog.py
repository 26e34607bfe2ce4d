"""How well each square is made out: in full color, dim and stippled, grey, from memory, or not at all."""

from collections.abc import Mapping, Sequence, Set
from functools import lru_cache

import pygame
from pygame import SRCALPHA, Rect, Surface

from ...engine.geometry import Cell
from ..widgets.palette import GROUND, WHITE, Color
from .plan import cells_in
from .shapes import tile

_TONES: dict[str, Color] = {
    "bright": WHITE,
    "shadowy": (146, 120, 176),
    "grey": (200, 206, 210),
    "remembered": (70, 96, 132),
    "unknown": (40, 48, 76),
}
_COLORLESS = ("grey", "remembered", "unknown")


def looks_around(area: Rect, bounds: Rect, lighting: Mapping[Cell, str], remembered: Set[Cell]) -> list[str]:
    """Row by row, with a margin of one square. Past the map's edge, its last squares are repeated."""
    cells = (
        (min(max(x, 0), bounds.width - 1), min(max(y, 0), bounds.height - 1)) for x, y in cells_in(area.inflate(2, 2))
    )
    return [lighting.get(cell, "remembered" if cell in remembered else "unknown") for cell in cells]


def draw_fog(surface: Surface, squares: tuple[int, int], looks: Sequence[str], *, blurred: bool = False) -> None:
    """Tone a piece of map that was drawn in full light. `blurred` shows it as it looks from the Ethereal Plane."""
    size, wide = surface.get_width() // squares[0], (squares[0] + 2, squares[1] + 2)
    looks = [look if not blurred or look in _COLORLESS else "grey" for look in looks]
    if set(looks) == {"bright"}:
        return
    if any(look in _COLORLESS for look in looks):
        grey = Surface(surface.get_size(), SRCALPHA)
        grey.blit(pygame.transform.grayscale(surface), (0, 0))
        share = _softened(_mask([(*WHITE, 255 * (look in _COLORLESS)) for look in looks], wide), size)
        grey.blit(share, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        surface.blit(grey, (0, 0))
    tones = _softened(_mask([(*_TONES[look], 255) for look in looks], wide), size)
    surface.blit(tones, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    corners = [((x - 1) * size, (y - 1) * size) for x, y in cells_in(Rect((0, 0), wide))]
    placed = list(zip(corners, looks, strict=True))
    surface.fblits([(_stipple(size), corner) for corner, look in placed if look == "shadowy"])
    # Nothing may show of a cell that was never seen, so those are covered with hard edges, before and after a blur.
    unknown = [Rect(corner, (size, size)).clip(surface.get_rect()) for corner, look in placed if look == "unknown"]
    for square in unknown:
        surface.fill(GROUND, square)
    if blurred:
        surface.blit(pygame.transform.box_blur(surface, max(size // 14, 1)), (0, 0))
        for square in unknown:
            surface.fill(GROUND, square)


def _mask(colors: list[tuple[int, int, int, int]], size: tuple[int, int]) -> Surface:
    """A pixel for each cell, in the order of bytes that blits fastest."""
    pixels = b"".join(bytes((blue, green, red, alpha)) for red, green, blue, alpha in colors)
    return pygame.image.frombytes(pixels, size, "BGRA")


def _softened(mask: Surface, size: int) -> Surface:
    """Without its margin. `smoothscale` stretches from the first pixel to the last, so one more makes it exact."""
    detail, width, height = min(size // 2, 10), mask.get_width() - 2, mask.get_height() - 2
    small = pygame.transform.box_blur(pygame.transform.scale_by(mask, detail), 1)
    inner = small.subsurface(detail, detail, width * detail + 1, height * detail + 1)
    return pygame.transform.smoothscale(inner, (width * size, height * size))


@lru_cache(maxsize=4)
def _stipple(size: int) -> Surface:
    dots = ((x + y // 6 % 2 * 4, y) for x in range(2, 48, 8) for y in range(3, 48, 6))
    return tile("".join(f'<circle cx="{x}" cy="{y}" r="1.3" fill="#0c0818" opacity=".42"/>' for x, y in dots), size)
