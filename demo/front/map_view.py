"""A map with creatures on it, outside any fight."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from io import BytesIO
from statistics import median

import pygame
from pygame import Rect, Surface

from ...engine.geometry import Grid
from ...formats.maps import preview
from ..board import Board, Camera, Token, draw_token

_SMALLEST_WITH_TOKENS = 16  # pixels a square


class MapView:
    def __init__(self) -> None:
        self.camera = Camera.fit(Rect(0, 0, 1, 1), (1, 1))
        self._board = Board()
        self._fitted: tuple[Rect, Grid] | None = None

    def refit(self) -> None:
        self._fitted = None

    def draw(self, surface: Surface, rect: Rect, grid: Grid, tokens: Iterable[Token] = ()) -> None:
        """The camera is fitted afresh for another map or room: to all of it, or else to where the creatures are."""
        tokens = list(tokens)
        if self._fitted is None or self._fitted[0] != rect or self._fitted[1] is not grid:
            self._fitted = rect.copy(), grid
            self.camera = Camera.fit(rect, (grid.width, grid.height), _SMALLEST_WITH_TOKENS if tokens else 0)
            if tokens and self.camera.shown.size != self.camera.map_size:
                self.camera = self.camera.centered_on(_middle(tokens))
        self._board.draw(surface, self.camera, grid)
        for token in tokens:
            draw_token(surface, self.camera, token)

    def draw_whole(self, surface: Surface, rect: Rect, grid: Grid) -> None:
        """One that is too large for the board to show whole is drawn as a plan."""
        if Camera.fit(rect, (grid.width, grid.height)).shown.size == (grid.width, grid.height):
            self.draw(surface, rect, grid)
        else:
            plan = _plan(grid, rect.size)
            surface.blit(plan, plan.get_rect(center=rect.center))


def _middle(tokens: Sequence[Token]) -> tuple[float, float]:
    """Between the first side and the rest."""
    groups = [group for foe in (False, True) if (group := [token.cell for token in tokens if token.foe == foe])]
    x, y = (sum(median(cell[axis] for cell in group) for group in groups) / len(groups) for axis in (0, 1))
    return x + 0.5, y + 0.5


@lru_cache(maxsize=1)
def _plan(grid: Grid, room: tuple[int, int]) -> Surface:
    picture = pygame.image.load(BytesIO(preview(grid)))
    return pygame.transform.smoothscale(picture.convert(32), picture.get_rect().fit((0, 0), room).size)
