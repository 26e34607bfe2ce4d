"""Field of view and line of sight beside python-tcod: `python benchmarks/sight.py`.

The two answer different questions. tcod casts shadows from the centre of a cell, or follows one Bresenham line, past
whole cells. Stonegaze tries 32 corner rays to each cell, past cells and thin walls. Both start with tables warm.
"""

from random import Random

import numpy as np
import tcod.constants
import tcod.los
import tcod.map
from maps import all_maps, open_cells
from timing import microseconds, print_heading, print_row, print_versions

from stonegaze import Grid
from stonegaze.engine.geometry import Cell
from stonegaze.engine.geometry.features import SIGHT
from stonegaze.engine.geometry.shadows import TABLE_RADII, visible_board


def time_views(name: str, rows: list[str], radius: int) -> None:
    grid, clear = Grid(rows), np.array([[symbol == "." for symbol in row] for row in rows])
    layer = grid.layer(SIGHT)

    def tcod_view(x: int, y: int) -> object:
        # Cropping to the radius first is tcod's fastest use.
        left, top = max(x - radius, 0), max(y - radius, 0)
        window = clear[top : y + radius + 1, left : x + radius + 1]
        return tcod.map.compute_fov(window, (y - top, x - left), radius, True, tcod.constants.FOV_SYMMETRIC_SHADOWCAST)

    rivals = [tcod_view, lambda x, y: grid.field_of_view((x, y), radius)]
    if radius in TABLE_RADII:
        rivals.append(lambda x, y: visible_board(layer, (x, y), radius))
    origins = Random(4).sample(open_cells(rows), 200 if radius in TABLE_RADII else 20)
    print_row([name, radius], microseconds(rivals, origins))


def time_pairs(name: str, rows: list[str], nearest: int, farthest: int) -> None:
    grid, dice, cells = Grid(rows), Random(5), open_cells(rows)
    layer, is_open = grid.layer(SIGHT), set(cells)
    pairs: list[tuple[Cell, Cell]] = []
    while len(pairs) < 1000:
        a = dice.choice(cells)
        b = a[0] + dice.randint(-farthest, farthest), a[1] + dice.randint(-farthest, farthest)
        if b in is_open and nearest <= grid.distance(a, b) <= farthest:
            pairs.append((a, b))

    def tcod_line(a: Cell, b: Cell) -> bool:
        for x, y in tcod.los.bresenham(a, b).tolist():  # noqa: SIM110 - a generator would slow the rival down
            if rows[y][x] == "#":
                return False
        return True

    print_row([name, f"{nearest}-{farthest}"], microseconds([tcod_line, grid.line_of_sight, layer.has_line], pairs))


def main() -> None:
    maps = all_maps()
    print_versions()
    print_heading("Field of view", "map", "radius", "tcod", "`field_of_view`", "bitboard only")
    for radius in (8, 12, 24):
        for name, rows in maps.items():
            time_views(name, rows, radius)
    print_heading("Line of sight", "map", "distance", "tcod", "`line_of_sight`", "unchecked")
    for nearest, farthest in ((2, 6), (7, 12), (13, 24)):
        for name in ("dungeon", "pillars"):
            time_pairs(name, maps[name], nearest, farthest)


if __name__ == "__main__":
    main()
