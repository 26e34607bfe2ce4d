"""A whole map with creatures on it, outside any fight."""

from collections.abc import Iterable

from pygame import Rect, Surface

from ...engine.geometry import Grid
from ..board import Board, Camera, Decor, Token, draw_token
from ..board.plan import PLAIN


class MapView:
    def __init__(self) -> None:
        self.camera = Camera.fit(Rect(0, 0, 1, 1), (1, 1))
        self._board = Board()
        self._fitted: object = None

    def draw(
        self, surface: Surface, rect: Rect, grid: Grid, tokens: Iterable[Token] = (), decor: Decor = PLAIN
    ) -> None:
        """The camera is fitted afresh whenever the map or the room for it changes."""
        if self._fitted != (fitted := (tuple(rect), id(grid))):
            self._fitted, self._grid = fitted, grid  # kept, so that no other grid can take its id
            self.camera = Camera.fit(rect, (grid.width, grid.height))
        self._board.draw(surface, self.camera, grid, decor=decor)
        for token in tokens:
            draw_token(surface, self.camera, token)
