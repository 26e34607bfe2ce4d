"""The part of the board that never moves, baked in chunks as they come into view."""

from collections import OrderedDict

import pygame
from pygame import Rect, Surface

from ...engine.geometry import Cell, Grid
from ..widgets.art import load_art
from .barriers import draw_barrier_cell, draw_edge
from .camera import Camera
from .decor import Decor
from .grounds import ground_tile
from .lighting import Lighting
from .picture import cropped, decoded
from .plan import Plan, blocks, cells_in
from .props import draw_coverings, draw_obstacle, small_prop
from .shading import shading
from .terrain import TERRAIN, terrain_tile
from .walls import draw_cap, draw_face

_CHUNK = 384  # pixels a side, at most
_KEPT_CHUNKS = 128  # under 76 MB, and enough for a 4K screen


class Floor:
    """Paving, walls and light for one map, whatever its doors do."""

    def __init__(self, grid: Grid, decor: Decor | None = None, *, lamplit: bool = False) -> None:
        self.plan = Plan(grid, decor or Decor.of(grid))
        self.picture = decoded(grid.picture)
        self.lighting = Lighting(self.plan, lamplit=lamplit, on_picture=self.picture is not None)
        self.lamps = [] if self.picture else self.lighting.lamps
        """Those to draw. A picture has its own painted in."""
        self._chunks: OrderedDict[tuple[Cell, int], Surface] = OrderedDict()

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
            self._furnish(chunk, camera, area)
        else:
            chunk.blit(cropped(self.picture, self.plan.bounds, area, size), (0, 0))
        chunk.blit(shading(self.plan, self.lighting, area, size), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        chunk.blit(chunk.copy(), (0, 0), special_flags=pygame.BLEND_RGB_ADD)  # so that a lamp can also brighten
        for cell in cells_in(area):
            if (symbol := self.plan.symbol(*cell)) in "gpfFo":
                upright = symbol in "po" and self.plan.is_upright(*cell)
                draw_barrier_cell(chunk, camera.rect_of(cell), symbol, upright)
            elif self.picture is None and self.plan.is_wall(*cell):
                draw_cap(chunk, camera.rect_of(cell), self.plan, cell)
        for edge in self.plan.edges_in(area.inflate(2, 2)):
            if edge.kind != "door" and (edge.kind != "wall" or self.picture is None):
                draw_edge(chunk, camera, edge)
        for cell in cells_in(area.inflate(2, 2)) if self.picture is None else ():
            if self.plan.is_pillar(*cell) or self.plan.symbol(*cell) == "~":
                draw_obstacle(chunk, camera, self.plan, cell, self.lighting.at(cell))
        return chunk

    def _furnish(self, chunk: Surface, camera: Camera, area: Rect) -> None:
        plan, size = self.plan, camera.cell_size
        for cell in cells_in(area):
            if not plan.is_wall(*cell):
                chunk.blit(ground_tile(plan.patch_at(cell).ground, cell, size), camera.to_screen(cell))
        draw_coverings(chunk, camera, plan)
        sconces = {(int(lamp.flame[0]), int(lamp.flame[1])) for lamp in self.lamps if lamp.on_wall}
        for cell in cells_in(area):
            if plan.has_face(*cell):
                draw_face(chunk, camera.rect_of(cell), plan, cell)
            elif plan.symbol(*cell) in TERRAIN:
                chunk.blit(terrain_tile(plan, cell, size), camera.to_screen(cell))
            if cell not in sconces and (prop := small_prop(plan, cell)):
                chunk.blit(load_art("props", prop, size), camera.to_screen(cell))
