"""The maps that the benchmarks run on, the same on every run."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from stonegaze import Grid, Wall, read_map


class Level(NamedTuple):
    name: str
    grid: Grid
    floor: list[tuple[int, int]]
    counts: bool
    """Whether it is one of the three kinds of map that a geometry figure is the mean of."""


def dungeon(width: int = 80, height: int = 50) -> list[str]:
    """Rooms, each joined to the one before by a bent corridor."""
    dice = Random(1)
    floor: set[tuple[int, int]] = set()
    previous = None
    for _ in range(16):
        across, down = dice.randint(5, 11), dice.randint(4, 9)
        left, top = dice.randint(1, width - across - 1), dice.randint(1, height - down - 1)
        floor.update((x, y) for x in range(left, left + across) for y in range(top, top + down))
        centre = left + across // 2, top + down // 2
        if previous:
            (x1, x2), (y1, y2) = sorted((previous[0], centre[0])), sorted((previous[1], centre[1]))
            floor.update((x, previous[1]) for x in range(x1, x2 + 1))
            floor.update((centre[0], y) for y in range(y1, y2 + 1))
        previous = centre
    return ["".join("." if (x, y) in floor else "#" for x in range(width)) for y in range(height)]


def pillars(width: int = 80, height: int = 50) -> list[str]:
    """Open ground with a pillar in one cell of ten."""
    dice = Random(2)
    return ["".join("#" if dice.random() < 0.1 else "." for _ in range(width)) for _ in range(height)]


def cave(side: int = 256) -> list[str]:
    """Noise smoothed by a cellular automaton."""
    dice = Random(3)
    cells = [(x, y) for x in range(side) for y in range(side)]
    rock = {cell for cell in cells if dice.random() < 0.42}
    for _ in range(3):
        rock = {(x, y) for x, y in cells if sum((x + i, y + j) in rock for i in (-1, 0, 1) for j in (-1, 0, 1)) >= 5}
    return ["".join("#" if (x, y) in rock else "." for x in range(side)) for y in range(side)]


def thin_walls(width: int = 80, height: int = 50) -> list[Wall]:
    """On 6% of the edges."""
    dice = Random(9)
    edges = (((x, y), end) for x in range(width) for y in range(height) for end in ((x + 1, y), (x, y + 1)))
    return [Wall(*edge) for edge in edges if dice.random() < 0.06]


def levels(files: Iterable[Path] = ()) -> list[Level]:
    """The three kinds of map, then one with thin walls, then any that are read from files."""
    kinds = {"dungeon": Grid(dungeon()), "pillars": Grid(pillars()), "cave": Grid(cave())}
    others = {"thin walls": Grid(pillars(), thin_walls()), **{path.stem: read_map(path) for path in files}}
    return [Level(name, grid, open_cells(grid.rows), name in kinds) for name, grid in (kinds | others).items()]


def open_cells(rows: Sequence[str]) -> list[tuple[int, int]]:
    return [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "."]


def warren(side: int = 256, tile: int = 16) -> list[str]:
    """A room in each tile, with corridors to the next ones, so that every part of it is like every other."""
    dice = Random(4)
    floor: set[tuple[int, int]] = set()
    for left in range(0, side, tile):
        for top in range(0, side, tile):
            x, y = left + dice.randint(1, 4), top + dice.randint(1, 4)
            floor.update((x + i, y + j) for i in range(dice.randint(7, 10)) for j in range(dice.randint(7, 10)))
            east, south = top + dice.randint(5, 7), left + dice.randint(5, 7)
            floor.update((left + 6 + step, east) for step in range(tile))
            floor.update((south, top + 6 + step) for step in range(tile))
    return ["".join("." if (x, y) in floor else "#" for x in range(side)) for y in range(side)]


def arena(side: int = 14) -> list[str]:
    """A few pillars between two open ends."""
    dice = Random(2)
    return [
        "".join("#" if dice.random() < 0.08 and 2 < x < side - 3 else "." for x in range(side)) for _ in range(side)
    ]
