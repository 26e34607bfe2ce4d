"""Lamplight, shadows and flames. It is decoration, on a map drawn as if all were bright: `fog` tells the truth."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor, isfinite, sin
from typing import NamedTuple, TypeAlias

import pygame
from pygame import Rect, Surface, Vector2

from ...engine.geometry import Cell, Light
from ..widgets.art import load_art
from ..widgets.palette import Color, mix
from .camera import Camera
from .plan import SIDES, Plan, cells_in, scatter

NEUTRAL: Color = (128, 128, 128)
"""The light that leaves a colour as it was drawn."""
_EVEN: Color = (122, 100, 84)
_LAMPLIT: Color = (144, 104, 70)
_PICTURE_AMBIENT: Color = (102, 104, 112)  # a picture brings its own shading
_BRIGHTEST: Color = (156, 122, 150)  # where lamps overlap, red alone would saturate and the floor turn green
_TORCH = 4  # squares
_BLACK: Color = (0, 0, 0)
_FARTHEST = 20  # squares
_SPILL = 1.25  # light fades out a little beyond a lamp's radius

_Segment: TypeAlias = tuple[tuple[float, float], tuple[float, float]]


class Lamp(NamedTuple):
    """A light made safe to draw. One set in a wall burns there, but shines from the floor beside it."""

    flame: tuple[float, float]
    source: tuple[float, float]
    reach: float
    color: Color
    on_wall: bool

    @property
    def cell(self) -> Cell:
        return floor(self.source[0]), floor(self.source[1])

    @property
    def is_fire(self) -> bool:
        """Any other burns in its own colour."""
        return self.color[0] >= max(self.color)


class Lighting:
    """The lamps of one map."""

    def __init__(self, plan: Plan, *, lamplit: bool, on_picture: bool) -> None:
        """`lamplit` is for a map whose bright squares are all near a flame, which may be a carried one."""
        self._plan, self.on_picture = plan, on_picture
        torches = () if lamplit else (Light((x + 0.5, y + 0.5), _TORCH) for x, y in plan.decor.torches)
        lights = *plan.grid.lights, *torches
        usable = (light for light in lights if all(map(isfinite, light.at)) and light.radius > 0)
        self.lamps = [_lamp(plan, light) for light in usable if max(map(abs, light.at)) < 1e6]
        self._lit_areas = [
            Rect(lamp.cell, (1, 1)).inflate(2 * ceil(lamp.reach), 2 * ceil(lamp.reach)) for lamp in self.lamps
        ]
        self._shine = lru_cache(maxsize=64)(self._cast)
        if on_picture:
            self._ambient = _PICTURE_AMBIENT if self.lamps else NEUTRAL
        else:
            self._ambient = mix(plan.decor.ambient, _LAMPLIT, 0.5 * lamplit) if self.lamps else _EVEN

    def at(self, cell: Cell) -> Color:
        """The light round a square."""
        red, green, blue, _ = pygame.transform.average_color(self.over(Rect(cell, (1, 1)).inflate(2, 2), 2))
        return red, green, blue

    def over(self, area: Rect, detail: int) -> Surface:
        """The light on an area, at `detail` pixels a square."""
        light = Surface((area.width * detail, area.height * detail), depth=32)
        light.fill(self._ambient)
        for number in area.collidelistall(self._lit_areas):
            lit = self._lit_areas[number]
            place = (lit.x - area.x) * detail, (lit.y - area.y) * detail
            light.blit(self._shine(number, detail), place, special_flags=pygame.BLEND_RGB_ADD)
        light.fill(NEUTRAL if self.on_picture else _BRIGHTEST, special_flags=pygame.BLEND_RGB_MIN)
        return light

    def _cast(self, number: int, detail: int) -> Surface:
        lamp, area = self.lamps[number], self._lit_areas[number]
        light = Surface((area.width * detail, area.height * detail), depth=32)
        center = (Vector2(lamp.source) - area.topleft) * detail
        # The light between lamps is cool already, so a flame adds next to no blue.
        red, green, _ = lamp.color
        color = (round(red * 0.46), round(green * 0.35), 0) if lamp.is_fire else mix(_BLACK, lamp.color, 0.42)
        halo = _halo(max(round(lamp.reach * detail), 1), color, 2.2)
        light.blit(halo, halo.get_rect(center=center))
        for segment in self._occluders(lamp, area):
            start, end = ((Vector2(point) - area.topleft) * detail - center for point in segment)
            if abs(start.cross(end)) > 1e-6:
                middle = start.normalize() + end.normalize()
                far = [ray.normalize() * light.get_width() * 2 for ray in (end, middle, start)]
                pygame.draw.polygon(light, _BLACK, [center + point for point in (start, end, *far)])
        return light

    def _occluders(self, lamp: Lamp, area: Rect) -> Iterator[_Segment]:
        """The far sides of obstacles, so that their near sides are lit. Doors count as shut: they move unbaked."""
        plan, (lamp_x, lamp_y) = self._plan, lamp.source
        for x, y in cells_in(area.clip(plan.bounds)):
            if plan.symbol(x, y) not in "#+" or (x, y) == lamp.cell:
                continue
            half = 0.3 if plan.is_pillar(x, y) else 0.5
            for dx, dy in SIDES:
                mid_x, mid_y = x + 0.5 + dx * half, y + 0.5 + dy * half
                faces_away = (mid_x - lamp_x) * dx + (mid_y - lamp_y) * dy > 0
                if faces_away and plan.symbol(x + dx, y + dy) not in "#+":
                    if dy == 1 and plan.has_face(x, y):
                        yield (x, y), (x + 1, y)  # the bricks face away too
                    yield (mid_x - dy * half, mid_y - dx * half), (mid_x + dy * half, mid_y + dx * half)
        for (x, y), upright, kind in plan.edges_in(area):
            if kind in ("wall", "door"):
                yield (x, y), ((x, y + 1) if upright else (x + 1, y))


def draw_holder(surface: Surface, camera: Camera, lamp: Lamp) -> None:
    """Draw the brazier or the sconce that a flame sits in."""
    image = load_art("props", "sconce" if lamp.on_wall else "brazier", camera.cell_size)
    surface.blit(image, image.get_rect(center=camera.to_screen(lamp.flame)))


def draw_flame(surface: Surface, camera: Camera, lamp: Lamp, seconds: float) -> None:
    """Draw a flame and its glow as they flicker at one moment."""
    phase = seconds * 7 + scatter(lamp.cell, "flicker", 100)
    flicker = round(sin(phase) + sin(phase * 1.7)) / 2  # five heights, to keep the caches small
    size, (x, y) = camera.cell_size, camera.to_screen(lamp.flame)
    glow = _halo(round(size * 0.95), mix(_BLACK, lamp.color, 0.36 + 0.03 * flicker), 2.2)
    surface.blit(glow, glow.get_rect(center=(x, y)), special_flags=pygame.BLEND_RGB_ADD)
    height = round(size * ((0.36 if lamp.on_wall else 0.5) + 0.03 * flicker))
    flame = load_art("props", "flame", height) if lamp.is_fire else _cold_flame(height, lamp.color)
    surface.blit(flame, flame.get_rect(midbottom=(x, y + size // 11)))


@lru_cache(maxsize=64)
def _cold_flame(size: int, color: Color) -> Surface:
    flame = pygame.transform.grayscale(load_art("props", "flame", size))
    flame.fill(color, special_flags=pygame.BLEND_RGB_MULT)
    flame.fill((40, 40, 40), special_flags=pygame.BLEND_RGB_ADD)
    return flame


def _lamp(plan: Plan, light: Light) -> Lamp:
    x, y = floor(light.at[0]), floor(light.at[1])
    source, on_wall = light.at, plan.symbol(x, y) == "#"
    if on_wall:
        beside = [(dx, dy) for dx, dy in ((0, 1), *SIDES) if plan.symbol(x + dx, y + dy) != "#"]
        if beside:
            source = x + 0.5 + beside[0][0] * 0.7, y + 0.5 + beside[0][1] * 0.7
    red, green, blue = (min(max(part, 0), 255) for part in light.color)
    return Lamp(light.at, source, min(light.radius * _SPILL, _FARTHEST), (red, green, blue), on_wall)


@lru_cache(maxsize=64)
def _halo(radius: int, color: Color, falloff: float) -> Surface:
    image = Surface((2 * radius, 2 * radius), depth=32)
    for ring in range(radius, 0, -1):
        pygame.draw.circle(image, mix(_BLACK, color, (1 - ring / (radius + 1)) ** falloff), (radius, radius), ring)
    return image
