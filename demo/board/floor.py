"""The part of the board that never moves, baked in chunks as they come into view."""

from collections import OrderedDict
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from random import Random

import pygame
from pygame import Rect, Surface

from ...engine.geometry import Cell, Grid
from ..widgets.art import load_art
from ..widgets.palette import GROUND
from . import stonework
from .aisle import draw_aisle, find_aisle
from .barriers import draw_barrier_cell, draw_edge
from .camera import Camera
from .lighting import Lighting
from .plan import PLAIN, SIDES, Decor, Plan, cells_in, scatter
from .terrain import TERRAIN, terrain_tile

_CHUNK = 384  # pixels a side, at most
_KEPT_CHUNKS = 128  # under 76 MB, and enough for a 4K screen
_STAIN_PERIOD = 24  # squares
_PILLAR_LIFT = (66, 62, 62)  # pillars block sight, so they stand out even in shadow
_RIM = (132, 136, 156)


class Floor:
    """Paving, walls and light for one map, whatever its doors do."""

    def __init__(self, grid: Grid, decor: Decor = PLAIN) -> None:
        self.plan = Plan(grid, decor)
        self.lighting = Lighting(self.plan)
        self.picture = _decoded(grid.picture)
        self.lamps = [] if self.picture else self.lighting.lamps
        """Those to draw. A picture has its own painted in."""
        self._chunks: OrderedDict[tuple[Cell, int], Surface] = OrderedDict()
        self._aisle = find_aisle(self.plan) if decor.temple else None

    def draw(self, surface: Surface, camera: Camera) -> None:
        """Draw the chunks in view, baking those that are missing."""
        side = max(_CHUNK // camera.cell_size, 1)
        for corner in blocks(camera.shown, side):
            key = corner, camera.cell_size
            if key not in self._chunks:
                self._chunks[key] = self._bake(Rect(corner, (side, side)).clip(self.plan.bounds), camera.cell_size)
            self._chunks.move_to_end(key)
            surface.blit(self._chunks[key], camera.to_screen(corner))
            if len(self._chunks) > _KEPT_CHUNKS:
                self._chunks.popitem(last=False)

    def _bake(self, area: Rect, size: int) -> Surface:
        chunk = Surface((area.width * size, area.height * size), depth=32)
        camera = Camera((0, 0, *chunk.get_size()), self.plan.bounds.size, size, (-area.x * size, -area.y * size))
        if self.picture is None:
            self._pave(chunk, camera, area)
            self._furnish(chunk, camera, area)
        else:
            chunk.blit(_cropped(self.picture, self.plan.bounds, area, size), (0, 0))
        for cell in cells_in(area):
            if self.picture is None and self.plan.symbol(*cell) in TERRAIN:
                chunk.blit(terrain_tile(self.plan, cell, size), camera.to_screen(cell))
        light = self._shading(area, size)
        chunk.blit(light, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        for x, y in cells_in(area):
            if (symbol := self.plan.symbol(x, y)) in "gpfFo":
                upright = symbol in "po" and self.plan.is_upright(x, y)
                draw_barrier_cell(chunk, camera.rect_of((x, y)), symbol, upright)
            elif symbol == "#" and self.picture is None:
                rect = camera.rect_of((x, y))
                if self.plan.is_pillar(x, y):
                    chunk.blit(_pillar((x, y), light.subsurface(rect), self.plan.decor), rect)
                else:
                    self._cap(chunk, rect, x, y)
        for edge in self.plan.edges_in(area.inflate(2, 2)):
            if edge.kind != "door" and (edge.kind != "wall" or self.picture is None):
                draw_edge(chunk, camera, edge)
        return chunk

    def _pave(self, chunk: Surface, camera: Camera, area: Rect) -> None:
        size = camera.cell_size
        for cell in cells_in(area):
            if not self.plan.is_wall(*cell):
                chunk.blit(stonework.slab(scatter(cell, "slab", stonework.SLABS), size), camera.to_screen(cell))
            elif self.plan.has_face(*cell):
                chunk.blit(stonework.face(scatter(cell, "face", stonework.COURSES), size), camera.to_screen(cell))
        if self._aisle and self._aisle.colliderect(area):
            draw_aisle(chunk, camera, self._aisle)

    def _furnish(self, chunk: Surface, camera: Camera, area: Rect) -> None:
        plan, size = self.plan, camera.cell_size
        sconces = {(int(lamp.flame[0]), int(lamp.flame[1])) for lamp in self.lighting.lamps if lamp.on_wall}
        for x, y in cells_in(area):
            symbol, luck, prop = plan.symbol(x, y), scatter((x, y), "prop", 120), ""
            if symbol == "~":
                prop = f"rubble-{1 + luck % 2}"
            elif symbol == "#":
                has_room = (x, y) not in sconces and all(plan.has_face(x + dx, y) for dx in range(-2, 3))
                if plan.decor.temple and x % 4 == 0 and has_room:
                    prop = "banner"
            elif self._aisle and self._aisle.collidepoint(x, y):
                continue
            elif luck < 2:
                prop = "bones"
            elif luck < 7 or (luck < 34 and any(plan.symbol(x + dx, y + dy) == "#" for dx, dy in SIDES)):
                chunk.blit(stonework.moss(luck % stonework.COURSES, size), camera.to_screen((x, y)))
            if prop:
                chunk.blit(load_art("props", prop, size), camera.to_screen((x, y)))

    def _shading(self, area: Rect, size: int) -> Surface:
        """Light, stains and the shade along walls. It is made small, with a margin so that chunks meet unseen."""
        detail, wide = min(size // 3, 12), area.inflate(4, 4)
        light = self.lighting.over(wide, detail, self.picture is not None)
        if self.picture is None:
            shade = Surface(light.get_size(), depth=32)
            shade.fill((255, 255, 255))
            for x, y in cells_in(wide.clip(self.plan.bounds)):
                if self.plan.is_wall(x, y):
                    tone = 215 if self.plan.has_face(x, y) else 60
                    shade.fill((tone, tone, tone + 15), ((x - wide.x) * detail, (y - wide.y) * detail, detail, detail))
            shade = pygame.transform.box_blur(shade, max(detail // 3, 1))
            light.blit(shade, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
            for x, y in blocks(wide, _STAIN_PERIOD):
                place = (x - wide.x) * detail, (y - wide.y) * detail
                light.blit(_stains(detail), place, special_flags=pygame.BLEND_RGB_MULT)
        light = pygame.transform.box_blur(light, 1)
        # `smoothscale` stretches from the first pixel to the last, so one more makes the scale exact.
        inner = light.subsurface(2 * detail, 2 * detail, area.width * detail + 1, area.height * detail + 1)
        return pygame.transform.smoothscale(inner, (area.width * size, area.height * size))

    def _cap(self, chunk: Surface, rect: Rect, x: int, y: int) -> None:
        plan, size = self.plan, rect.width
        if plan.is_buried(x, y):
            chunk.fill(GROUND, rect)
            return
        has_face, ledge, rim = plan.has_face(x, y), round(size * stonework.FACE_TOP), max(size // 24, 1)
        top = Rect(rect.topleft, (size, ledge if has_face else size))
        chunk.blit(stonework.cap(scatter((x, y), "cap", stonework.COURSES), size), top, ((0, 0), top.size))
        if has_face:
            chunk.fill(_RIM, (top.left, top.bottom - rim, size, rim))
        if not plan.is_wall(x, y - 1):
            chunk.fill(_RIM, (top.left, top.top, size, rim))
        for dx, left in ((-1, top.left), (1, top.right - rim)):
            if not plan.is_wall(x + dx, y):
                chunk.fill(_RIM, (left, top.top, rim, top.height))
            elif not has_face and plan.has_face(x + dx, y):
                chunk.fill(_RIM, (left, top.top + ledge - rim, rim, size - ledge + rim))


def blocks(area: Rect, side: int) -> Iterator[Cell]:
    """The top left corners of the aligned blocks that cover an area."""
    for y in range(area.top // side * side, area.bottom, side):
        for x in range(area.left // side * side, area.right, side):
            yield x, y


def _pillar(cell: Cell, light: Surface, decor: Decor) -> Surface:
    kinds = "broken-pillar", "statue" if decor.temple else "pillar", "pillar"
    image = load_art("props", kinds[scatter(cell, "pillar", 3)], light.get_width()).copy()
    lifted = light.copy()
    lifted.fill(_PILLAR_LIFT, special_flags=pygame.BLEND_RGB_ADD)
    image.blit(lifted, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return image


@lru_cache(maxsize=4)
def _stains(detail: int) -> Surface:
    """Noise at three scales that repeats without a seam."""
    side, random = _STAIN_PERIOD * detail, Random(0)
    stains = Surface((side, side), depth=32)
    stains.fill((255, 255, 255))
    for count, depth in ((8, 34), (24, 26), (72, 22)):
        tones = [[255 - random.randrange(depth) for _ in range(count)] for _ in range(count)]
        noise = Surface((count + 1, count + 1), depth=32)
        for x, y in cells_in(noise.get_rect()):
            noise.set_at((x, y), (tones[y % count][x % count],) * 3)
        stains.blit(pygame.transform.smoothscale(noise, (side, side)), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return stains


def _decoded(picture: bytes | None) -> Surface | None:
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


def _cropped(picture: Surface, bounds: Rect, area: Rect, size: int) -> Surface:
    """The part of a picture that covers an area, at `size` pixels a square."""
    across, down = picture.get_width() / bounds.width, picture.get_height() / bounds.height
    left, top = int(area.left * across), int(area.top * down)
    part = Rect(left, top, max(int(area.right * across) - left, 1), max(int(area.bottom * down) - top, 1))
    return pygame.transform.smoothscale(picture.subsurface(part), (area.width * size, area.height * size))
