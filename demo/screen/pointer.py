"""Where on the map the person is pointing, with the mouse or with the keyboard."""

from ...systems.views import Figure
from ..game.orders import Spot
from ..game.scene import Scene
from ..widgets import Pixel
from .field import Field


class Pointer:
    def __init__(self, field: Field) -> None:
        self._field = field
        self.spot: Spot | None = None
        self.by_keys = False

    def update(self, mouse: Pixel | None) -> None:
        """`mouse` is None while it is over something else than the map."""
        if not self.by_keys:
            self.spot = self._field.spot_at(mouse) if mouse else None

    def nudge(self, scene: Scene, hero: int | None, dx: int, dy: int) -> None:
        """The keyboard's cursor sets out from the hero."""
        figure = _home(scene, hero)
        home = figure.at[:2] if figure else (0, 0)
        x, y = self.spot.cell if self.spot and self.by_keys else home
        self._jump_to(min(max(x + dx, 0), scene.grid.width - 1), min(max(y + dy, 0), scene.grid.height - 1))

    def cycle(self, scene: Scene, hero: int | None, step: int) -> None:
        """Go through the foes, nearest first, and then the party."""
        if (home := _home(scene, hero)) is None:
            return
        foes = scene.foes_from(home.id)
        cells = list(dict.fromkeys(figure.at[:2] for figure in (*foes, *scene.friends)))
        now = self.spot.cell if self.spot and self.by_keys else None
        self._jump_to(*cells[(cells.index(now) + step) % len(cells) if now in cells else min(step, 0)])

    def let_go(self) -> None:
        """So that the keyboard's cursor sets out afresh, and Tab from the nearest foe."""
        if self.by_keys:
            self.spot = None

    def _jump_to(self, x: int, y: int) -> None:
        self.by_keys = True
        self.spot = Spot((x, y), (x, y))
        self._field.center_on((x + 0.5, y + 0.5), if_hidden=True)


def _home(scene: Scene, hero: int | None) -> Figure | None:
    """None once the whole party has been sent to another plane."""
    return scene.figures.get(hero or 0) or next(iter(scene.friends), None)
