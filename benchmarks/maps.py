"""The maps that the benchmarks run on, the same on every run."""

from random import Random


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


def all_maps() -> dict[str, list[str]]:
    return {"dungeon": dungeon(), "pillars": pillars(), "cave": cave()}


def open_cells(rows: list[str]) -> list[tuple[int, int]]:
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
