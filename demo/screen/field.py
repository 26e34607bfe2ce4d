"""The camera that looks at a fight, and what is under a pixel."""

from pygame import Rect

from ..board import Camera
from ..game.advice import Preview
from ..game.orders import Spot
from ..game.playback import Playback, Point
from ..game.scene import Scene, center_of, has_fallen
from ..widgets import Pixel

_SMALLEST_CELL = 36  # pixels; a map that would need less is scrolled instead
_EDGE = 0.3  # squares from the middle of a square, past which the pointer is on its edge
_GLIDE = 9  # the share of the way that the camera covers, per second


class Field:
    def __init__(self, viewport: Rect, scene: Scene) -> None:
        self._followed: Point | None = None
        self._gliding = False
        self.camera = Camera.fit(viewport, (scene.grid.width, scene.grid.height), _SMALLEST_CELL)
        for friend in scene.friends[:1]:
            self.center_on(center_of(friend), if_hidden=True)

    def resize(self, viewport: Rect) -> None:
        self.camera = Camera.fit(viewport, self.camera.map_size, _SMALLEST_CELL)
        self._followed = None

    def pan(self, dx: float, dy: float) -> None:
        self.camera, self._gliding = self.camera.panned(dx, dy), False

    def zoom(self, steps: int, around: Pixel | None = None) -> None:
        self.camera = self.camera.zoomed(steps, around)

    def center_on(self, point: Point, *, if_hidden: bool = False) -> None:
        if not if_hidden or self._is_hidden(point):
            self.camera = self.camera.centered_on(point)

    def show_acting(self, playback: Playback) -> None:
        if playback.acting is not None and playback.acting in playback.figures:
            self.center_on(playback.center_of(playback.acting))

    def follow(self, point: Point, seconds: float) -> None:
        """Glide to a point that has moved out of sight. While it stays put, the person may look elsewhere."""
        if point != self._followed:
            self._followed, self._gliding = point, self._gliding or self._is_hidden(point)
        if self._gliding:
            (x, y), (to_x, to_y) = self.camera.to_screen(point), self.camera.viewport.center
            share = min(_GLIDE * seconds, 1)
            self.camera = self.camera.panned((to_x - x) * share, (to_y - y) * share)
            self._gliding = abs(to_x - x) + abs(to_y - y) > 2 * self.camera.cell_size

    def spot_at(self, pixel: Pixel) -> Spot | None:
        cell = self.camera.cell_at(pixel)
        if cell is None:
            return None
        square = self.camera.rect_of(cell)
        dx, dy = pixel[0] - square.centerx, pixel[1] - square.centery
        step = (1 if dx > 0 else -1, 0) if abs(dx) > abs(dy) else (0, 1 if dy > 0 else -1)
        on_an_edge = max(abs(dx), abs(dy)) > _EDGE * square.width
        return Spot(cell, self.camera.corner_at(pixel), (cell[0] + step[0], cell[1] + step[1]) if on_an_edge else None)

    def worth_seeing(self, playback: Playback, spot: Spot | None, preview: Preview | None) -> list[tuple[Rect, int]]:
        """Places on the screen, each with how much it would cost to cover it."""
        rect_of, standing = self.camera.rect_of, (f for f in playback.figures.values() if not has_fallen(f))
        places = [(rect_of(f.at[:2], f.space).inflate(-12, -12), 6 if f.id == playback.acting else 2) for f in standing]
        places += [(rect_of(spot.cell).inflate(60, 60), 100)] if spot else []
        if preview and preview.route:
            places += [(rect_of(at[:2]), 1) for at in preview.route.path]
        return places

    def _is_hidden(self, point: Point) -> bool:
        camera, margin = self.camera, 4 * self.camera.cell_size
        whole_map = Rect(camera.origin, [side * camera.cell_size for side in camera.map_size])
        surroundings = Rect(camera.to_screen(point), (0, 0)).inflate(margin, margin).clip(whole_map)
        return not camera.viewport.contains(surroundings)
