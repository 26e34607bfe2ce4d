"""Movement range and paths beside python-tcod: `python benchmarks/movement.py`.

Both count 2 for a straight step and 3 for a diagonal, but tcod cuts corners and has no thin walls. For a range, tcod
returns an array of costs and Stonegaze a bitboard per cost. For a path, both return the cells.
"""

from random import Random

import numpy as np
import tcod.path
from maps import all_maps, open_cells
from timing import microseconds, print_heading, print_row, print_versions

from stonegaze import Grid
from stonegaze.engine.geometry import Cell
from stonegaze.engine.geometry.features import MOVEMENT
from stonegaze.engine.geometry.walking import Wave


def entry_costs(rows: list[str]) -> np.ndarray:
    return np.array([[{".": 1, "~": 2, "#": 0}[symbol] for symbol in row] for row in rows], dtype=np.int8)


def roughened(rows: list[str]) -> list[str]:
    """The map with difficult terrain on 15% of its floor."""
    dice = Random(6)
    return ["".join("~" if symbol == "." and dice.random() < 0.15 else symbol for symbol in row) for row in rows]


def time_ranges(name: str, rows: list[str], squares: int) -> None:
    grid, costs = Grid(rows), entry_costs(rows)

    def tcod_range(x: int, y: int) -> object:
        # Cropping to the range first is tcod's fastest use.
        left, top = max(x - squares, 0), max(y - squares, 0)
        window = costs[top : y + squares + 1, left : x + squares + 1]
        distances = tcod.path.maxarray(window.shape)
        distances[y - top, x - left] = 0
        return tcod.path.dijkstra2d(distances, window, 2, 3, out=distances)

    def our_range(x: int, y: int) -> object:
        floor = grid.floor(MOVEMENT, near=((x, y), squares))
        return Wave(floor, floor.bit((x, y)), 2 * squares + 1, hindrances=[grid.rough(floor)])

    print_row([name, squares], microseconds([tcod_range, our_range], Random(7).sample(open_cells(rows), 200)))


def time_paths(name: str, rows: list[str], farthest: int) -> None:
    grid, dice, cells = Grid(rows), Random(8), open_cells(rows)
    finder = tcod.path.AStar(entry_costs(rows).T, diagonal=1.5)
    costs: dict[tuple[Cell, Cell], int] = {}
    while len(costs) < 20:
        a, b = dice.choice(cells), dice.choice(cells)
        if grid.distance(a, b) <= farthest and (cost := grid.path_cost(a, b)):
            costs[a, b] = cost

    def our_route(a: Cell, b: Cell) -> list[Cell]:
        floor = grid.floor(MOVEMENT)
        return Wave(floor, floor.bit(a), hindrances=[grid.rough(floor)], goal=floor.bit(b)).route(b)

    times = microseconds([lambda a, b: finder.get_path(*a, *b), grid.path_cost, our_route], list(costs))
    print_row([name, round(sum(costs.values()) / len(costs))], times)


def main() -> None:
    maps = {name: roughened(rows) for name, rows in all_maps().items()}
    print_versions()
    print_heading("Movement range", "map", "squares", "tcod", "`Wave`")
    for squares in (6, 12):
        for name, rows in maps.items():
            time_ranges(name, rows, squares)
    print_heading("Path", "map", "mean cost", "tcod", "`path_cost`", "`Wave.route`")
    for farthest in (12, 400):
        for name, rows in maps.items():
            time_paths(name, rows, farthest)


if __name__ == "__main__":
    main()
