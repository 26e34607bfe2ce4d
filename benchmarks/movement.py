"""Movement range and paths beside python-tcod, with difficult terrain on 15% of the floor.

Both count 2 for a straight step and 3 for a diagonal, but tcod cuts corners and has no thin walls.
"""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np
import tcod.path
from maps import Level
from timing import Line, microseconds

from stonegaze import Grid

Cell = tuple[int, int]


def roughened(level: Level) -> tuple[Grid, np.ndarray]:
    """The map, and what each cell of it costs to enter."""
    dice = Random(6)
    rows = ["".join("~" if s == "." and dice.random() < 0.15 else s for s in row) for row in level.grid.rows]
    costs = np.array([[{".": 1, "~": 2}.get(symbol, 0) for symbol in row] for row in rows], dtype=np.int8)
    return Grid(rows, level.grid.walls), costs


def _ranges(level: Level, read: Callable[[object], object] | None = None) -> Iterator[Line]:
    grid, costs = roughened(level)

    def theirs(cell: Cell, squares: int) -> object:
        # Cropping to the range first is tcod's fastest use.
        x, y = cell
        left, top = max(x - squares, 0), max(y - squares, 0)
        window = costs[top : y + squares + 1, left : x + squares + 1]
        distances = tcod.path.maxarray(window.shape)
        distances[y - top, x - left] = 0
        return tcod.path.dijkstra2d(distances, window, 2, 3, out=distances)

    ours = grid.reachable if read is None else lambda cell, squares: read(grid.reachable(cell, squares))
    for squares in (6, 12):
        inputs = [(cell, squares) for cell in Random(7).sample(level.floor, 200)]
        yield Line(f"{level.name}, {squares}", *microseconds([theirs, ours], inputs), level.counts)


def ranges(level: Level) -> Iterator[Line]:
    return _ranges(level)


def listed_ranges(level: Level) -> Iterator[Line]:
    return _ranges(level, list)


def paths(level: Level) -> Iterator[Line]:
    """Between cells picked anywhere. tcod also gives the cells on the way."""
    (grid, costs), dice = roughened(level), Random(8)
    finder = tcod.path.AStar(costs.T, diagonal=1.5)
    pairs: list[tuple[Cell, Cell]] = []
    while len(pairs) < 20:
        if grid.path_cost(*(pair := (dice.choice(level.floor), dice.choice(level.floor)))):
            pairs.append(pair)
    times = microseconds([lambda a, b: finder.get_path(*a, *b), grid.path_cost], pairs, repeats=3)
    yield Line(level.name, *times, level.counts)
