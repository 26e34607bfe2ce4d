"""Sight and lines beside python-tcod.

The two answer different questions. tcod casts shadows from a cell, or follows one Bresenham line, past whole cells.
Stonegaze tries 32 corner rays to each cell, past cells and thin walls. No answer is cached, on either side.
"""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np
import tcod.constants
import tcod.los
import tcod.map
from maps import Level
from timing import Line, microseconds

from stonegaze import Grid

Cell = tuple[int, int]


def tcod_view(level: Level, algorithm: int) -> Callable[[Cell, int], object]:
    clear = np.array([[symbol != "#" for symbol in row] for row in level.grid.rows])

    def view(cell: Cell, radius: int) -> object:
        # Cropping to the radius first is tcod's fastest use.
        x, y = cell
        left, top = max(x - radius, 0), max(y - radius, 0)
        window = clear[top : y + radius + 1, left : x + radius + 1]
        return tcod.map.compute_fov(window, (y - top, x - left), radius, True, algorithm)

    return view


def all_views(level: Level) -> Iterator[Line]:
    """We start from the rows of the map each time, and also do the cells that are solid."""
    view, floor = tcod_view(level, tcod.constants.FOV_SYMMETRIC_SHADOWCAST), level.floor

    def theirs() -> None:
        for cell in floor:
            view(cell, 12)

    def ours() -> object:
        return fresh.pop().all_views(12)

    fresh = [Grid(level.grid.rows, level.grid.walls) for _ in range(4)]
    yield Line(level.name, *microseconds([theirs, ours], [()], repeats=len(fresh)), level.counts)


def _views(level: Level, radius: int, query: Callable[[Cell, int], object], origins: int = 300) -> Iterator[Line]:
    theirs = tcod_view(level, tcod.constants.FOV_PERMISSIVE_8)
    inputs = [(cell, radius) for cell in Random(4).sample(level.floor, origins)]
    yield Line(level.name, *microseconds([theirs, query], inputs), level.counts)


def one_view(level: Level) -> Iterator[Line]:
    return _views(level, 8, level.grid.view)


def listed_view(level: Level) -> Iterator[Line]:
    return _views(level, 8, level.grid.field_of_view)


def far_view(level: Level) -> Iterator[Line]:
    return _views(level, 24, level.grid.view, origins=10)


def lines(level: Level) -> Iterator[Line]:
    grid, rows, dice, floor = level.grid, level.grid.rows, Random(5), set(level.floor)
    pairs: list[tuple[Cell, Cell]] = []
    while len(pairs) < 2000:
        a = dice.choice(level.floor)
        b = a[0] + dice.randint(-12, 12), a[1] + dice.randint(-12, 12)
        if b in floor and 1 <= grid.distance(a, b) <= 12:
            pairs.append((a, b))

    def theirs(a: Cell, b: Cell) -> bool:
        for x, y in tcod.los.bresenham(a, b).tolist():  # noqa: SIM110 - a generator would slow the rival down
            if rows[y][x] == "#":
                return False
        return True

    yield Line(level.name, *microseconds([theirs, grid.line_of_effect], pairs), level.counts)
