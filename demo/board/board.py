"""The map as a whole: floor, doors, fog and flames."""

from collections.abc import Mapping, Set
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
from .plan import PLAIN, Decor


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
        lighting: Mapping[Cell, str] | None = None,
        remembered: Set[Cell] = frozenset(),
        decor: Decor = PLAIN,
        blurred: bool = False,
        seconds: float = 0,
    ) -> None:
        """Fill the viewport with the map. Without `lighting` there is no fog; `seconds` makes the flames flicker."""
        if (camera, grid, decor, blurred, lighting, remembered) != self._view_shows:
            floor = self._floor
            if floor is None or floor.plan.decor != decor or _baked_parts(floor.plan.grid) != _baked_parts(grid):
                floor = self._floor = Floor(grid, decor)
            self._compose(floor, camera, grid, lighting, remembered, blurred)
            kept = None if lighting is None else dict(lighting)
            self._view_shows = camera, grid, decor, blurred, kept, frozenset(remembered)
        with clipped(surface, camera.viewport):
            surface.blit(self._view, camera.viewport)
            for lamp in self._burning:
                draw_flame(surface, camera, lamp, seconds)

    def _compose(
        self,
        floor: Floor,
        camera: Camera,
        grid: Grid,
        lighting: Mapping[Cell, str] | None,
        remembered: Set[Cell],
        blurred: bool,
    ) -> None:
        left, top, width, height = camera.window
        local = replace(camera, window=(0, 0, width, height), origin=(camera.origin[0] - left, camera.origin[1] - top))
        if self._view.get_size() != (width, height):
            self._view = Surface((max(width, 0), max(height, 0)), depth=32)
        self._view.fill(GROUND)
        floor.draw(self._view, local)
        near = camera.shown.inflate(2, 2).clip(floor.plan.bounds)
        # A picture has its own lamps painted in.
        lamps = [lamp for lamp in floor.lighting.lamps if floor.picture is None and near.collidepoint(lamp.cell)]
        self._burning = [lamp for lamp in lamps if not blurred and (lighting is None or lamp.cell in lighting)]
        with clipped(self._view, local.rect_of((0, 0)).union(local.rect_of((grid.width - 1, grid.height - 1)))):
            draw_doors(self._view, local, floor.plan, grid)
            for lamp in lamps:
                draw_holder(self._view, local, lamp)
        if lighting is not None:
            draw_fog(self._view, local, lighting, remembered, blurred=blurred)


def _baked_parts(grid: Grid) -> tuple[object, ...]:
    return grid.rows, grid.walls, grid.lights, grid.picture, [door.edges for door in grid.doors]
