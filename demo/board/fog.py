"""The fog of war."""

from collections.abc import Set

import pygame
from pygame import Rect, Surface

from ...engine.geometry import Cell
from ..widgets.palette import GROUND
from .camera import Camera
from .plan import cells_in

# Blue, green, red, alpha: the order that blits fastest.
_CLEAR = bytes((*GROUND[::-1], 0))
_REMEMBERED = bytes((42, 22, 14, 150))
_UNKNOWN = bytes((*GROUND[::-1], 255))


def draw_fog(surface: Surface, camera: Camera, visible: Set[Cell], remembered: Set[Cell]) -> None:
    """Veil remembered cells in blue-grey and hide the unknown ones."""
    area, size = camera.shown, camera.cell_size
    if not area:
        return
    veils = [_CLEAR if cell in visible else _REMEMBERED if cell in remembered else _UNKNOWN for cell in cells_in(area)]
    place, full_size = camera.to_screen(area.topleft), (area.width * size, area.height * size)
    soft = pygame.transform.box_blur(pygame.transform.scale_by(_mask(veils, area), min(size // 2, 10)), 1)
    surface.blit(pygame.transform.smoothscale(soft, full_size), place)
    # The blur must show nothing of a cell that was never seen, so those are covered again with hard edges.
    unknown = _mask([veil if veil == _UNKNOWN else _CLEAR for veil in veils], area)
    surface.blit(pygame.transform.scale(unknown, full_size), place)


def _mask(veils: list[bytes], area: Rect) -> Surface:
    return pygame.image.frombytes(b"".join(veils), area.size, "BGRA")
