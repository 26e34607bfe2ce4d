"""The map of a skirmish, on which creatures are picked up and put down with the mouse or the keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect, Surface

from ....engine.geometry import Cell
from ....systems.space import side_for
from ...board import draw_brackets, draw_cells, draw_label, draw_token
from ...game.words import Words
from ...widgets import Pixel, Style, clipped, draw_box, draw_icon, draw_text
from ...widgets.controls import ARROWS
from ...widgets.palette import CLEAR, FOE, GROUND, TEXT
from ..map_view import MapView
from ..portraits import placed_token
from .workbench import Workbench


class Placing:
    def __init__(self, bench: Workbench) -> None:
        self.view = MapView()
        self.cursor: Cell | None = None
        self.held: int | None = None
        """The member that has been picked up."""
        self._bench = bench
        self._grip: Cell = (0, 0)

    @property
    def keys(self) -> dict[str, Callable[[], object]]:
        keys: dict[str, Callable[[], object]] = {name: partial(self._nudge, *step) for name, step in ARROWS.items()}
        keys |= {"+": partial(self.zoom, 1), "=": partial(self.zoom, 1), "-": partial(self.zoom, -1)}
        keys |= {"delete": self.remove, "backspace": self.remove}
        return keys | ({"escape": self.let_go} if self.held is not None else {})

    def point_at(self, pixel: Pixel) -> None:
        self.cursor = self.view.camera.cell_at(pixel)

    def pan(self, dx: float, dy: float) -> None:
        self.view.camera = self.view.camera.panned(dx, dy)

    def zoom(self, steps: int, around: Pixel | None = None) -> None:
        self.view.camera = self.view.camera.zoomed(steps, around)

    def pick_up(self, number: int) -> None:
        x, y, *_ = self._bench.lineup.members[number].at
        self.held, self._grip = number, (0, 0)
        self._look_at((x, y))

    def let_go(self) -> None:
        self.held = None

    def click(self) -> None:
        """Pick up whoever is under the cursor, or put down whoever is held. Raises `StonegazeError`."""
        lineup = self._bench.lineup
        if self.cursor is None:
            return
        under = lineup.member_at(self.cursor)
        if self.held is not None and under in (None, self.held):
            self._bench.edit(lineup.moved(self.held, self._corner(self.cursor)))
            self.held = None
        elif under is not None:
            at = lineup.members[under].at
            self.held, self._grip = under, (self.cursor[0] - at[0], self.cursor[1] - at[1])

    def release(self) -> None:
        """The end of a drag puts it down. After a mere click it stays in hand."""
        members = self._bench.lineup.members
        if self.held is not None and self.cursor and self._corner(self.cursor) != members[self.held].at[:2]:
            self.click()

    def remove(self) -> None:
        number = self._bench.lineup.member_at(self.cursor) if self.held is None else self.held
        if number is not None:
            self._bench.edit(self._bench.lineup.without(number))
        self.held = None

    def _corner(self, cursor: Cell) -> Cell:
        return cursor[0] - self._grip[0], cursor[1] - self._grip[1]

    def _nudge(self, dx: int, dy: int) -> None:
        grid = self._bench.lineup.grid
        x, y = self.cursor or self.view.camera.shown.center
        self._look_at((min(max(x + dx, 0), grid.width - 1), min(max(y + dy, 0), grid.height - 1)))

    def _look_at(self, cell: Cell) -> None:
        self.cursor, camera = cell, self.view.camera
        if not camera.viewport.contains(camera.rect_of(cell)):
            self.view.camera = camera.centered_on(cell)

    def draw(self, surface: Surface, rect: Rect, say: Words) -> None:
        lineup, sides = self._bench.lineup, list(self._bench.lineup.players)
        tokens = [placed_token(member, foe=member.side != sides[0]) for member in lineup.members]
        shown = [replace(token, translucent=number == self.held) for number, token in enumerate(tokens)]
        self.view.draw(surface, rect, lineup.grid, shown)
        camera = self.view.camera
        with clipped(surface, rect):
            for member, token in zip(lineup.members, tokens, strict=True) if len(sides) > 2 else ():
                draw_side_number(
                    surface, sides.index(member.side) + 1, camera.rect_of(token.cell, token.space).topright
                )
        if self.cursor is None:
            return
        if self.held is not None:
            member, cell = lineup.members[self.held], self._corner(self.cursor)
            fits, size = lineup.has_room(member, cell, leaving=self.held), side_for(member.creature)
            draw_token(surface, camera, replace(tokens[self.held], cell=cell, current=fits, translucent=not fits))
            draw_brackets(surface, camera, cell, size, CLEAR if fits else FOE)
            if not fits:
                with clipped(surface, rect):
                    draw_icon(surface, "cross", camera.rect_of(cell, size).center, camera.cell_size, FOE)
        elif (under := lineup.member_at(self.cursor)) is not None:
            (x, y, *_), size = lineup.members[under].at, tokens[under].space
            draw_brackets(surface, camera, (x, y), size)
            draw_label(surface, camera, say.label(lineup.named[under].creature.name), (x + size / 2, y - 0.1))
        else:
            draw_cells(surface, camera, [self.cursor], TEXT)


def draw_side_number(surface: Surface, number: int, center: Pixel) -> None:
    """A token's shape tells only the first side from the rest."""
    rect = Rect(0, 0, 18, 18).move_to(center=center).move(-4, 4)
    draw_box(surface, rect, GROUND, TEXT, radius=9)
    draw_text(surface, str(number), rect.center, Style(12, TEXT, "bold"), anchor="center")
