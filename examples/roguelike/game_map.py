"""One floor as the game keeps it. Arrays are indexed [x, y]."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]

WIDTH, HEIGHT = 46, 29
WALL, FLOOR, DOOR, RUBBLE = range(4)
DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


@dataclass
class GameMap:
    tiles: NDArray[np.uint8]
    up: Cell
    down: Cell | None
    braziers: list[Cell]
    explored: NDArray[np.bool_] = field(default_factory=lambda: np.zeros((WIDTH, HEIGHT), bool))
    items_seen: dict[Cell, str] = field(default_factory=dict)
    visited: set[Cell] = field(default_factory=set)
    """Where the hero has stood. Exploring has nothing more to find there."""

    def can_dig(self, x: int, y: int) -> bool:
        return 0 < x < WIDTH - 1 and 0 < y < HEIGHT - 1 and self.tiles[x, y] in (WALL, RUBBLE)

    def is_frontier(self, cell: Cell) -> bool:
        x, y = cell
        return cell not in self.visited and not self.explored[x - 1 : x + 2, y - 1 : y + 2].all()

    def _steps_from(self, x: int, y: int) -> Iterator[Cell]:
        """Over known ground, and round corners rather than across them."""
        for dx, dy in DIRECTIONS:
            beside = (self.tiles[x + dx, y], self.tiles[x, y + dy]) if dx and dy else ()
            if self.explored[x + dx, y + dy] and self.tiles[x + dx, y + dy] != WALL and not {WALL, DOOR} & {*beside}:
                yield dx, dy

    def first_step(self, start: Cell, is_goal: Callable[[Cell], bool]) -> Cell | None:
        """The direction in which the nearest goal lies, other than `start`."""
        first: dict[Cell, Cell | None] = {start: None}
        waiting = deque([start])
        while waiting:
            x, y = here = waiting.popleft()
            if here != start and is_goal(here):
                return first[here]
            for dx, dy in self._steps_from(x, y):
                if (x + dx, y + dy) not in first:
                    first[x + dx, y + dy] = first[here] or (dx, dy)
                    waiting.append((x + dx, y + dy))
        return None
