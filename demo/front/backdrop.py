"""The hall behind the pages, drawn by the board's own code."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from ...engine.geometry import Grid, Light
from ..board import Board, Camera, Decor, Token, draw_gaze, draw_token
from ..board.decor import Carpet, Inlay
from ..widgets.palette import GROUND

_ROWS = (
    "########################",
    "#......................#",
    "#....~.........~.......#",
    "#...#...#...#...#...#..#",
    "#......................#",
    "#....................###",
    "#....................###",
    "#....................###",
    "#.............~........#",
    "#...#...#...#...#...#..#",
    "#.......~.........~....#",
    "#......................#",
    "########################",
)
_FLAMES = ((10, 2), (18, 2), (10, 10), (21, 10), (21, 4), (14, 11))
_CAST = (
    Token("medusa", (18.75, 5.5), 2, foe=True),
    Token("fighter", (15, 6), current=True),
    Token("cleric", (14, 7)),
    Token("wizard", (13, 5)),
    Token("rogue", (17, 4), state="petrified"),
    Token("basilisk", (17, 8), foe=True),
)
_DECOR = Decor(
    pillars=("pillar", "statue", "broken-pillar", "robed-statue"),
    hangings=("banner", "relief"),
    rough=("toppled-statue", "rubble-1"),
    carpets=(Carpet((1, 5, 17, 3), (150, 30, 56)),),
    inlays=(Inlay("mosaic", (17.75, 5), 3),),
)
_DIM_SIZE = (384, 208)


def draw_hall(surface: Surface, seconds: float) -> None:
    """Lit and peopled, and fading to the left, where a menu stands."""
    board, camera, shade = _stage(surface.get_size())
    board.draw(surface, camera, _grid(), seconds=seconds)
    draw_gaze(surface, camera, _gaze())
    for token in _CAST:
        draw_token(surface, camera, token)
    surface.blit(shade, (0, 0), special_flags=pygame.BLEND_RGB_MULT)


def draw_dim_hall(surface: Surface) -> None:
    surface.blit(_dim_hall(surface.get_size()), (0, 0))


@lru_cache(maxsize=1)
def _grid() -> Grid:
    return Grid(_ROWS, lights=[Light((x + 0.5, y + 0.5), 6) for x, y in _FLAMES])


@lru_cache(maxsize=1)
def _gaze() -> list[tuple[int, int]]:
    return _grid().aura((19, 6), 1, 4, spread=False)


@lru_cache(maxsize=1)
def _board() -> Board:
    return Board(_DECOR)


@lru_cache(maxsize=1)
def _stage(size: tuple[int, int]) -> tuple[Board, Camera, Surface]:
    columns, rows = len(_ROWS[0]), len(_ROWS)
    # In steps, because the floor is baked again for each size of square.
    cell = -(-max(size[0] / (columns - 2), size[1] / (rows - 0.5)) // 8) * 8
    origin = size[0] - round((columns - 1) * cell), round(size[1] - rows * cell) // 2
    return _board(), Camera((0, 0, *size), (columns, rows), int(cell), origin), _vignette(size)


def _vignette(size: tuple[int, int]) -> Surface:
    small = Surface((48, 30), depth=32)
    for x in range(48):
        for y in range(30):
            rising = min(max((x - 12) / 19, 0), 1)
            level = 0.13 + 0.87 * rising * rising * (3 - 2 * rising) * (1 - 0.6 * ((y - 14.5) / 14.5) ** 2)
            small.set_at((x, y), [round(255 * level**power) for power in (1.1, 1.04, 0.8)])
    return pygame.transform.smoothscale(small, size)


@lru_cache(maxsize=1)
def _blurred_hall() -> Surface:
    small = Surface(_DIM_SIZE, depth=32)
    Board(_DECOR).draw(small, Camera.fit(Rect((0, 0), _DIM_SIZE), (len(_ROWS[0]), len(_ROWS))), _grid())
    small.fill((26, 27, 40), special_flags=pygame.BLEND_RGB_MULT)
    small.fill([part // 2 for part in GROUND], special_flags=pygame.BLEND_RGB_ADD)
    return pygame.transform.box_blur(small, 2)


@lru_cache(maxsize=1)
def _dim_hall(size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(_blurred_hall(), size)
