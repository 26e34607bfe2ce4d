"""How well each square is made out: in full color, dim and stippled, grey, from memory, or not at all."""

from collections.abc import Mapping, Set
from functools import lru_cache

import pygame
from pygame import SRCALPHA, Rect, Surface

from ...engine.geometry import Cell
from ..widgets.palette import GROUND, WHITE, Color
from .camera import Camera
from .plan import cells_in
from .stonework import tile

_TONES: dict[str, Color] = {
    "bright": WHITE,
    "shadowy": (140, 134, 176),
    "grey": (236, 240, 242),
    "remembered": (76, 92, 122),
    "unknown": (40, 48, 76),
}
_COLORLESS = ("grey", "remembered", "unknown")


def draw_fog(
    surface: Surface, camera: Camera, lighting: Mapping[Cell, str], remembered: Set[Cell], *, blurred: bool = False
) -> None:
    """Tone a map that was drawn in full light. `blurred` shows it as it looks from the Ethereal Plane."""
    area, size = camera.shown, camera.cell_size
    if not area:
        return
    looks = {cell: lighting.get(cell, "remembered" if cell in remembered else "unknown") for cell in cells_in(area)}
    if blurred:
        looks |= dict.fromkeys(looks.keys() & lighting.keys(), "grey")
    place = Rect(camera.to_screen(area.topleft), (area.width * size, area.height * size))
    shown = place.clip(surface.get_rect())
    if any(look in _COLORLESS for look in looks.values()):
        grey = Surface(shown.size, SRCALPHA)
        # `grayscale` shears a subsurface, so it is given the whole.
        grey.blit(pygame.transform.grayscale(surface), (0, 0), shown)
        share = _softened(_mask([(*WHITE, 255 * (look in _COLORLESS)) for look in looks.values()], area), size)
        grey.blit(share, place.move(-shown.x, -shown.y), special_flags=pygame.BLEND_RGBA_MULT)
        surface.blit(grey, shown)
    tones = _softened(_mask([(*_TONES[look], 255) for look in looks.values()], area), size)
    surface.blit(tones, place, special_flags=pygame.BLEND_RGB_MULT)
    surface.fblits([(_stipple(size), camera.to_screen(cell)) for cell, look in looks.items() if look == "shadowy"])
    # Nothing may show of a cell that was never seen, so those are covered with hard edges, before and after a blur.
    unknown = _mask([(*GROUND, 255 * (look == "unknown")) for look in looks.values()], area)
    cover = pygame.transform.scale(unknown, place.size)
    surface.blit(cover, place)
    if blurred:
        surface.blit(pygame.transform.box_blur(surface.subsurface(shown).copy(), max(size // 14, 1)), shown)
        surface.blit(cover, place)


def _mask(colors: list[tuple[int, int, int, int]], area: Rect) -> Surface:
    """A pixel for each cell, in the order of bytes that blits fastest."""
    pixels = b"".join(bytes((blue, green, red, alpha)) for red, green, blue, alpha in colors)
    return pygame.image.frombytes(pixels, area.size, "BGRA")


def _softened(mask: Surface, size: int) -> Surface:
    small = pygame.transform.box_blur(pygame.transform.scale_by(mask, min(size // 2, 10)), 1)
    return pygame.transform.smoothscale(small, (mask.get_width() * size, mask.get_height() * size))


@lru_cache(maxsize=4)
def _stipple(size: int) -> Surface:
    dots = ((x + y // 6 % 2 * 4, y) for x in range(2, 48, 8) for y in range(3, 48, 6))
    return tile("".join(f'<circle cx="{x}" cy="{y}" r="1.3" fill="#0c0818" opacity=".42"/>' for x, y in dots), size)
