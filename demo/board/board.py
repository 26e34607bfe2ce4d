"""The map as a whole: floor, doors, fog and flames."""

from collections.abc import Set
from dataclasses import replace

from pygame import Surface

from ...engine.geometry import Cell, Grid
from ..widgets import clipped
from ..widgets.palette import GROUND
from .barriers import draw_doors
from .camera import Camera
from .floor import Floor
from .fog import draw_fog
from .lighting import Lamp, draw_flame, draw_holder


class Board:
    """Draws a map and keeps what it has baked. Make one, and hand it the current grid every frame."""

    def __init__(self) -> None:
        self._floor: Floor | None = None
        self._view = Surface((0, 0))
        self._view_shows: tuple[object, ...] = ()
        self._burning: list[Lamp] = []

    def draw(
        self,
        surface: Surface,
        camera: Camera,
        grid: Grid,
        *,
        visible: Set[Cell] | None = None,
        remembered: Set[Cell] = frozenset(),
        seconds: float = 0,
    ) -> None:
        """Fill the viewport with the map. Without `visible` there is no fog; `seconds` makes the flames flicker."""
        if (camera, grid, visible, remembered) != self._view_shows:
            self._compose(camera, grid, visible, remembered)
            self._view_shows = camera, grid, None if visible is None else frozenset(visible), frozenset(remembered)
        with clipped(surface, camera.viewport):
            surface.blit(self._view, camera.viewport)
            for lamp in self._burning:
                draw_flame(surface, camera, lamp, seconds)

    def _compose(self, camera: Camera, grid: Grid, visible: Set[Cell] | None, remembered: Set[Cell]) -> None:
        if self._floor is None or _baked_parts(self._floor.plan.grid) != _baked_parts(grid):
            self._floor = Floor(grid)
        floor, (left, top, width, height) = self._floor, camera.window
        local = replace(camera, window=(0, 0, width, height), origin=(camera.origin[0] - left, camera.origin[1] - top))
        if self._view.get_size() != (width, height):
            self._view = Surface((max(width, 0), max(height, 0)), depth=32)
        self._view.fill(GROUND)
        floor.draw(self._view, local)
        near = camera.shown.inflate(2, 2).clip(floor.plan.bounds)
        # A picture has its own lamps painted in.
        lamps = [lamp for lamp in floor.lighting.lamps if floor.picture is None and near.collidepoint(lamp.cell)]
        self._burning = [lamp for lamp in lamps if visible is None or lamp.cell in visible]
        with clipped(self._view, local.rect_of((0, 0)).union(local.rect_of((grid.width - 1, grid.height - 1)))):
            draw_doors(self._view, local, floor.plan, grid)
            for lamp in lamps:
                draw_holder(self._view, local, lamp)
        if visible is not None:
            draw_fog(self._view, local, visible, remembered)


def _baked_parts(grid: Grid) -> tuple[object, ...]:
    return grid.rows, grid.walls, grid.lights, grid.picture, [door.edges for door in grid.doors]
