"""Which part of the map is on screen, and how large."""

from dataclasses import dataclass, replace
from math import floor

from pygame import Rect

from ...engine.geometry import Cell
from ..widgets import Pixel

# Few steps, because the floor is baked again for each.
_ZOOM_STEPS = (6, 8, 12, 16, 20, 26, 32, 40, 48, 58, 70, 84, 100)
_LARGEST_FIT = 70


@dataclass(frozen=True)
class Camera:
    """A view of a map. It never changes, so drawings can be cached by it: moving gives a new one."""

    window: tuple[int, int, int, int]
    map_size: tuple[int, int]
    cell_size: int
    origin: tuple[int, int]  # where the map's top left corner falls on the screen

    @classmethod
    def fit(cls, viewport: Rect, map_size: tuple[int, int], smallest: int = _ZOOM_STEPS[0]) -> "Camera":
        """Centre the whole map in a viewport, or as much as fits with cells of `smallest` pixels."""
        size = min(viewport.width // map_size[0], viewport.height // map_size[1], _LARGEST_FIT)
        window = viewport.x, viewport.y, viewport.width, viewport.height
        camera = cls(window, map_size, max(size, smallest, _ZOOM_STEPS[0]), (0, 0))
        return camera.centered_on((map_size[0] / 2, map_size[1] / 2))

    @property
    def viewport(self) -> Rect:
        """The part of the screen that shows the map."""
        return Rect(self.window)

    @property
    def shown(self) -> Rect:
        """The cells of the map that are at least partly on screen, as a rectangle in squares."""
        view = self.viewport
        left, top = (floor(part) for part in self._to_map(view.topleft))
        right, bottom = (floor(part) + 1 for part in self._to_map((view.right - 1, view.bottom - 1)))
        return Rect(left, top, right - left, bottom - top).clip((0, 0), self.map_size)

    def panned(self, dx: float, dy: float) -> "Camera":
        """Drag the map by some pixels. It always reaches the middle of the viewport."""
        (x, y), (width, height) = self.viewport.center, self.map_size
        left = min(max(round(self.origin[0] + dx), x - width * self.cell_size), x)
        top = min(max(round(self.origin[1] + dy), y - height * self.cell_size), y)
        return replace(self, origin=(left, top))

    def zoomed(self, steps: int, around: Pixel | None = None) -> "Camera":
        """Zoom in, or out if negative, keeping still the point under a pixel."""
        size = self.cell_size
        for _ in range(steps):
            size = min((step for step in _ZOOM_STEPS if step > size), default=size)
        for _ in range(-steps):
            size = max((step for step in _ZOOM_STEPS if step < size), default=size)
        pivot = around or self.viewport.center
        return replace(self, cell_size=size)._placing(self._to_map(pivot), pivot)

    def centered_on(self, point: tuple[float, float]) -> "Camera":
        """Put a point of the map, in squares, in the middle of the viewport."""
        return self._placing(point, self.viewport.center)

    def to_screen(self, point: tuple[float, float]) -> tuple[int, int]:
        """The pixel of a grid corner, or of any point in squares."""
        return self.origin[0] + round(point[0] * self.cell_size), self.origin[1] + round(point[1] * self.cell_size)

    def rect_of(self, cell: tuple[float, float], space: int = 1) -> Rect:
        """The pixels of a space, given its top left cell."""
        return Rect(self.to_screen(cell), (space * self.cell_size,) * 2)

    def cell_at(self, pixel: Pixel) -> Cell | None:
        """The cell under a pixel; None outside the map or the viewport."""
        x, y = (floor(part) for part in self._to_map(pixel))
        on_map = 0 <= x < self.map_size[0] and 0 <= y < self.map_size[1]
        return (x, y) if on_map and self.viewport.collidepoint(pixel) else None

    def corner_at(self, pixel: Pixel) -> Cell:
        """The map's nearest grid corner."""
        x, y = (floor(part + 0.5) for part in self._to_map(pixel))
        return min(max(x, 0), self.map_size[0]), min(max(y, 0), self.map_size[1])

    def _to_map(self, pixel: Pixel) -> tuple[float, float]:
        return (pixel[0] - self.origin[0]) / self.cell_size, (pixel[1] - self.origin[1]) / self.cell_size

    def _placing(self, point: tuple[float, float], pixel: Pixel) -> "Camera":
        x, y = self.to_screen(point)
        return self.panned(pixel[0] - x, pixel[1] - y)
