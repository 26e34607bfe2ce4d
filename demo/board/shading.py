"""All that darkens or brightens the floor, as one picture to multiply it by. 128 changes nothing."""

from functools import lru_cache
from random import Random

import pygame
from pygame import Rect, Surface, Vector2

from ...engine.geometry.features import CHASM
from ..widgets.palette import WHITE
from .lighting import Lighting
from .plan import Plan, blocks, cells_in

_STAIN_PERIOD = 24  # squares
_MARGIN = 2  # squares; no shadow is longer
_OUT_OF_THE_SUN = (150, 158, 196)


def shading(plan: Plan, lighting: Lighting, area: Rect, size: int) -> Surface:
    """It is made small, with a margin so that chunks meet unseen."""
    detail, wide = min(size // 3, 12), area.inflate(2 * _MARGIN, 2 * _MARGIN)
    light = lighting.over(wide, detail)
    if not lighting.on_picture:
        light.blit(_shade(plan, wide, detail), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        for x, y in blocks(wide, _STAIN_PERIOD):
            light.blit(_stains(detail), ((x - wide.x) * detail, (y - wide.y) * detail), None, pygame.BLEND_RGB_MULT)
        for x, y in cells_in(wide):
            if plan.symbol(x, y) == CHASM:  # too deep for any lamp
                part = Rect(x % _STAIN_PERIOD * detail, y % _STAIN_PERIOD * detail, detail, detail)
                light.blit(_mist(detail), ((x - wide.x) * detail, (y - wide.y) * detail), part)
    light = pygame.transform.box_blur(light, 1)
    # `smoothscale` stretches from the first pixel to the last, so one more makes the scale exact.
    inner = light.subsurface(_MARGIN * detail, _MARGIN * detail, area.width * detail + 1, area.height * detail + 1)
    return pygame.transform.smoothscale(inner, (area.width * size, area.height * size))


def _shade(plan: Plan, area: Rect, detail: int) -> Surface:
    """Along walls, and behind whatever stands in the sun."""
    shade = Surface((area.width * detail, area.height * detail), depth=32)
    shade.fill(WHITE)
    squares = {
        (x, y): Rect((x - area.x) * detail, (y - area.y) * detail, detail, detail)
        for x, y in cells_in(area.clip(plan.bounds))
        if plan.symbol(x, y) == "#"
    }
    if sun := plan.decor.sun:
        for cell, square in squares.items():
            foot = square.scale_by(0.6) if plan.is_pillar(*cell) else square
            for step in range(1, 7):
                shade.fill(_OUT_OF_THE_SUN, foot.move(Vector2(sun) * detail * step / 6).clip(shade.get_rect()))
    for cell, square in squares.items():
        if plan.is_wall(*cell):
            shade.fill((230, 230, 240) if plan.has_face(*cell) else (30, 30, 50), square)
    return pygame.transform.box_blur(shade, max(detail // 3, 1))


@lru_cache(maxsize=4)
def _stains(detail: int) -> Surface:
    return _noise(detail, {8: 34, 24: 30, 72: 22})


@lru_cache(maxsize=4)
def _mist(detail: int) -> Surface:
    return _noise(detail, {8: 110, 24: 120, 48: 70})


def _noise(detail: int, depths: dict[int, int]) -> Surface:
    """It repeats without a seam. `depths` has how much each scale darkens, by its number of blotches a side."""
    side, random = _STAIN_PERIOD * detail, Random(0)
    whole = Surface((side, side), depth=32)
    whole.fill((255, 255, 255))
    for count, depth in depths.items():
        tones = [[255 - random.randrange(depth) for _ in range(count)] for _ in range(count)]
        noise = Surface((count + 1, count + 1), depth=32)
        for x, y in cells_in(noise.get_rect()):
            noise.set_at((x, y), (tones[y % count][x % count],) * 3)
        whole.blit(pygame.transform.smoothscale(noise, (side, side)), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return whole
