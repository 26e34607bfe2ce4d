"""The picture that an imported map brings with it."""

from io import BytesIO

import pygame
from pygame import Rect, Surface

from ..widgets.palette import GROUND


def decoded(picture: bytes | None) -> Surface | None:
    if not picture:
        return None
    try:
        image = pygame.image.load(BytesIO(picture))
        opaque = Surface(image.get_size(), depth=32)  # `smoothscale` takes no palettes
    except (pygame.error, MemoryError):
        return None
    opaque.fill(GROUND)
    opaque.blit(image, (0, 0))
    return opaque if all(opaque.get_size()) else None


def cropped(picture: Surface, bounds: Rect, area: Rect, size: int) -> Surface:
    """The part of a picture that covers an area, at `size` pixels a square."""
    across, down = picture.get_width() / bounds.width, picture.get_height() / bounds.height
    left, top = int(area.left * across), int(area.top * down)
    part = Rect(left, top, max(int(area.right * across) - left, 1), max(int(area.bottom * down) - top, 1))
    return pygame.transform.smoothscale(picture.subsurface(part), (area.width * size, area.height * size))
