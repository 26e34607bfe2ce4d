"""Makes a floor: a room in most cells of a coarse lattice, joined to its neighbours."""

from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np
from game_map import DOOR, FLOOR, HEIGHT, RUBBLE, WALL, WIDTH, Cell, GameMap
from numpy.typing import NDArray
from tables import Level

_ACROSS, _DOWN = 4, 3
_PLOT_WIDTH, _PLOT_HEIGHT = WIDTH // _ACROSS, HEIGHT // _DOWN


class Room(NamedTuple):
    xs: range
    ys: range

    @property
    def middle(self) -> Cell:
        return self.xs[len(self.xs) // 2], self.ys[len(self.ys) // 2]


class Plan(NamedTuple):
    map: GameMap
    monsters: dict[Cell, str]
    items: dict[Cell, str]


def generate(level: Level, luck: Random, *, last: bool) -> Plan:
    tiles = np.full((WIDTH, HEIGHT), WALL, np.uint8)
    rooms = {plot: _room_in(plot, luck) for plot in product(range(_ACROSS), range(_DOWN))}
    for room in rooms.values():
        tiles[np.ix_(room.xs, room.ys)] = FLOOR
    links = _links(list(rooms), luck)
    for a, b in links:
        _join(tiles, rooms[a], rooms[b], luck)
    start = links[0][0]
    first, *others, farthest = (
        rooms[p] for p in sorted(rooms, key=lambda p: abs(p[0] - start[0]) + abs(p[1] - start[1]))
    )
    lit = [first, farthest, *luck.sample(others, 3)]
    braziers = [(luck.choice((room.xs[0], room.xs[-1])), luck.choice((room.ys[0], room.ys[-1]))) for room in lit]
    game_map = GameMap(tiles, first.middle, None if last else farthest.middle, braziers)

    # A monster keeps off the east and south sides, and two squares from the next, in case it is large.
    monsters = {(farthest.xs[1], farthest.ys[1]): level.guardian}
    for room in luck.sample(others, 7):
        spots = list(product(room.xs[:-1:2], room.ys[:-1:2]))
        monsters |= {spot: luck.choice(level.monsters) for spot in luck.sample(spots, luck.choice((1, 1, 2)))}
    hoards = zip(luck.sample(others, len(level.loot)), level.loot, strict=True)
    items = {(luck.choice(room.xs[1:-1]), luck.choice(room.ys[1:-1])): item for room, item in hoards}
    for room in luck.sample(others, 4):
        for _ in range(4):
            tiles[luck.choice(room.xs), luck.choice(room.ys)] = RUBBLE
    return Plan(game_map, monsters, items)


def _room_in(plot: Cell, luck: Random) -> Room:
    def span(index: int, pitch: int) -> range:
        length = luck.randint(4, pitch - 3)
        start = index * pitch + 2 + luck.randint(0, pitch - 3 - length)
        return range(start, start + length)

    return Room(span(plot[0], _PLOT_WIDTH), span(plot[1], _PLOT_HEIGHT))


def _links(plots: list[Cell], luck: Random) -> list[tuple[Cell, Cell]]:
    """A tree that reaches every plot, then two more links to make loops."""
    pairs = [(a, b) for a, b in product(plots, plots) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    luck.shuffle(pairs)
    reached, links = {pairs[0][0]}, []
    while link := next(((a, b) for a, b in pairs if a in reached and b not in reached), None):
        reached.add(link[1])
        links.append(link)
    return links + [(a, b) for a, b in pairs if a < b and not {(a, b), (b, a)} & {*links}][:2]


def _join(tiles: NDArray[np.uint8], a: Room, b: Room, luck: Random) -> None:
    """A corridor with one jog, in the rock between two rooms."""
    if a.ys[0] // _PLOT_HEIGHT != b.ys[0] // _PLOT_HEIGHT:  # one is above the other, so work on the map turned over
        tiles, a, b = tiles.T, Room(a.ys, a.xs), Room(b.ys, b.xs)
    west, east = sorted((a, b), key=lambda room: room.xs[0])
    leaves, enters = (west.xs[-1] + 1, luck.choice(west.ys)), (east.xs[0] - 1, luck.choice(east.ys))
    jog, (top, bottom) = luck.randint(leaves[0] + 1, enters[0] - 1), sorted((leaves[1], enters[1]))
    tiles[leaves[0] : jog, leaves[1]] = tiles[jog, top : bottom + 1] = tiles[jog : enters[0] + 1, enters[1]] = FLOOR
    for mouth in (leaves, enters):
        if luck.random() < 0.45:
            tiles[mouth] = DOOR
