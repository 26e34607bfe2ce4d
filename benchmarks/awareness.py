"""What one step costs, awareness included, among 200 creatures and among 20 at the same local density."""

import platform
from itertools import cycle
from random import Random

from maps import open_cells, warren
from timing import microseconds

from stonegaze import Encounter, EndTurn, Grid, Move
from stonegaze.components import Environment, Position

SIDE = 256
KINDS = ("fighter", "wolf", "skeleton", "grimlock", "rogue", "bat", "thoqqua", "pixie", "wizard", "shadow")
WALKERS = 10

Cell = tuple[int, int]


class OnlyWalkers:
    """Skips the turns of the rest, so that the same creatures walk in both fights."""

    def __init__(self) -> None:
        self.walkers: list[int] = []

    def begin(self, play: object, creatures: list[int]) -> list[int]:
        return creatures

    def following(self, play: object, creature: int | None) -> int | None:
        later = self.walkers if creature is None else self.walkers[self.walkers.index(creature) + 1 :]
        return later[0] if later else None


def homes(rows: list[str]) -> list[Cell]:
    """200 places spread over the map, nearest to its middle first. The first 20 are thus as dense as all."""
    roomy = [(x, y) for x, y in open_cells(rows) if x % 2 == 0 and rows[y][x + 1] == "."]
    return sorted(Random(5).sample(roomy, 200), key=lambda cell: max(abs(part - SIDE // 2) for part in cell))


class Crowd:
    def __init__(self, grid: Grid, places: list[Cell], light: str) -> None:
        order = OnlyWalkers()
        self.fight = fight = Encounter(grid, seed=1, turn_order=order, history=0)
        fight.set_environment(Environment(light=light))
        for number, (place, kind) in enumerate(zip(places, cycle(KINDS), strict=False)):
            creature = fight.spawn(kind, at=place, side=f"side {number % 3}")
            if kind in ("fighter", "rogue", "wizard"):
                fight.give(creature, "torch", "worn")
        order.walkers = self.walkers = fight.creatures[:WALKERS]
        fight.start(order=fight.creatures)

    def _next_cell(self, creature: int) -> Cell:
        x, y = self.fight.position(creature)
        return x ^ 1, y

    def step(self, number: int) -> None:
        creature = self.walkers[number]
        self.fight.add(creature, Position(*self._next_cell(creature)))

    def turn(self, number: int) -> None:
        creature = self.fight.current
        self.fight.do(Move(creature, to=self._next_cell(creature)))
        self.fight.do(EndTurn(creature))


def main() -> None:
    rows = warren(SIDE)
    grid, places = Grid.from_rows(rows), homes(rows)
    print(f"Python {platform.python_version()}, {platform.machine()}. Microseconds of CPU per call.\n")
    print("| light | what | 20 creatures | 200 creatures | ratio |\n|---|---|---|---|---|")
    for light in ("bright", "dark"):
        few, many = Crowd(grid, places[:20], light), Crowd(grid, places, light)
        inputs = [(number,) for number in range(WALKERS)] * 10
        for what, rivals in (("a step", (few.step, many.step)), ("a turn with a step", (few.turn, many.turn))):
            small, large = microseconds(rivals, inputs)
            print(f"| {light} | {what} | {small:.0f} | {large:.0f} | {large / small:.2f} |")


if __name__ == "__main__":
    main()
