"""The map as a whole: floor, doors, fog and flames."""

from collections import OrderedDict
from collections.abc import Mapping, Set
from typing import NamedTuple

from pygame import Rect, Surface

from ...engine.geometry import Cell, Grid
from ..widgets import clipped
from ..widgets.palette import GROUND
from .barriers import draw_doors
from .camera import Camera
from .decor import Decor
from .floor import Floor
from .fog import draw_fog, looks_around
from .lighting import draw_flame, draw_holder
from .plan import blocks

_PATCH = 240  # pixels a side, at most
_KEPT_PATCHES = 320  # under 74 MB, and enough for a 4K screen
_IN_A_HURRY = 2  # patches brought up to date in a frame


class _Patch(NamedTuple):
    image: Surface
    shows: tuple[object, ...]
    edition: int


class Board:
    """Draws a map and keeps what it has baked. Make one, and hand it the current grid every frame."""

    def __init__(self, decor: Decor | None = None) -> None:
        """Without a `decor`, each map has its own."""
        self._decor = decor
        self._floor: Floor | None = None
        self._baked: tuple[object, ...] = ()
        self._patches: OrderedDict[tuple[Cell, int], _Patch] = OrderedDict()
        self._given: tuple[object, ...] = ()
        self._edition = 0

    def draw(
        self,
        surface: Surface,
        camera: Camera,
        grid: Grid,
        *,
        lighting: Mapping[Cell, str] | None = None,
        remembered: Set[Cell] = frozenset(),
        lamplit: bool = False,
        blurred: bool = False,
        seconds: float = 0,
        hurried: bool = False,
    ) -> None:
        """Fill the viewport with the map. Without `lighting` there is no fog; `seconds` makes the flames flicker.

        A map is `lamplit` if it is dark but for its lights. When `hurried`, a change of fog spreads over a few frames.
        """
        if (grid, lamplit, blurred, lighting, remembered) != self._given:
            self._given = grid, lamplit, blurred, None if lighting is None else dict(lighting), frozenset(remembered)
            self._edition += 1
            if self._baked != (parts := _baked_parts(grid, lamplit)):
                self._floor, self._baked = None, parts
                self._patches.clear()
        floor = self._floor = self._floor or Floor(grid, self._decor, lamplit=lamplit)
        size, side, allowed = camera.cell_size, max(_PATCH // camera.cell_size, 1), _IN_A_HURRY
        with clipped(surface, camera.viewport):
            _fill_around(surface, camera)
            for corner in blocks(camera.shown, side):
                patch = self._patches.pop((corner, size), None)
                if patch is None or (patch.edition != self._edition and (allowed > 0 or not hurried)):
                    area = Rect(corner, (side, side)).clip(floor.plan.bounds)
                    looks = None if lighting is None else looks_around(area, floor.plan.bounds, lighting, remembered)
                    shows = looks, blurred, [door.open for door in grid.doors]
                    if patch is None or patch.shows != shows:
                        patch, allowed = (
                            _Patch(_composed(floor, grid, area, size, looks, blurred), shows, 0),
                            allowed - 1,
                        )
                    patch = patch._replace(edition=self._edition)
                self._patches[corner, size] = patch
                surface.blit(patch.image, camera.to_screen(corner))
            while len(self._patches) > _KEPT_PATCHES:
                self._patches.popitem(last=False)
            near = camera.shown.inflate(2, 2)
            for lamp in floor.lamps if not blurred else ():
                if near.collidepoint(lamp.cell) and (lighting is None or lamp.cell in lighting):
                    draw_flame(surface, camera, lamp, seconds)


def _fill_around(surface: Surface, camera: Camera) -> None:
    view, whole = camera.viewport, Rect(camera.origin, [side * camera.cell_size for side in camera.map_size])
    for left, top, right, bottom in (
        (view.left, view.top, view.right, whole.top),
        (view.left, whole.bottom, view.right, view.bottom),
        (view.left, view.top, whole.left, view.bottom),
        (whole.right, view.top, view.right, view.bottom),
    ):
        if left < right and top < bottom:
            surface.fill(GROUND, (left, top, right - left, bottom - top))


def _composed(floor: Floor, grid: Grid, area: Rect, size: int, looks: list[str] | None, blurred: bool) -> Surface:
    image = Surface((area.width * size, area.height * size), depth=32)
    if looks is not None and set(looks) == {"unknown"}:
        image.fill(GROUND)
        return image
    camera = Camera((0, 0, *image.get_size()), floor.plan.bounds.size, size, (-area.x * size, -area.y * size))
    floor.draw(image, camera)
    draw_doors(image, camera, floor.plan, grid)
    for lamp in floor.lamps:
        if area.inflate(4, 4).collidepoint(lamp.cell):
            draw_holder(image, camera, lamp)
    if looks is not None:
        draw_fog(image, area.size, looks, blurred=blurred)
    return image


def _baked_parts(grid: Grid, lamplit: bool) -> tuple[object, ...]:
    return grid.rows, grid.walls, grid.lights, grid.picture, [door.edges for door in grid.doors], lamplit
