"""What one step costs, awareness included, among 200 creatures and among 20 at the same local density."""

import platform
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random

from maps import open_cells, warren
from timing import microseconds

from stonegaze import Choice, Encounter, EndTurn, Grid, Move
from stonegaze.components import Environment, Position

SIDE = 256
KINDS = ("fighter", "wolf", "skeleton", "grimlock", "rogue", "bat", "thoqqua", "pixie", "wizard", "shadow")
SIDES = ("red", "green", "blue")
WALKERS = 10

Cell = tuple[int, int]


def hold_fire(choice: Choice) -> str:
    return "pass" if choice.kind == "opportunity" else choice.default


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
    return sorted(Random(5).sample(open_cells(rows), 200), key=lambda cell: max(abs(part - SIDE // 2) for part in cell))


def stroll(rows: list[str], places: list[Cell]) -> Iterator[Cell]:
    """The next cell of each walker in turn. Each keeps to the ground it has trodden least, near its home."""
    dice, at, trodden = Random(6), places[:WALKERS], Counter[Cell]()
    for walker in cycle(range(WALKERS)):
        (x, y), (home_x, home_y) = at[walker], places[walker]
        around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        free = [(i, j) for i, j in around if rows[j][i] == "." and (i, j) not in (*at, *places[WALKERS:])]
        at[walker] = min(free, key=lambda c: (abs(c[0] - home_x) + abs(c[1] - home_y) > 12, trodden[c], dice.random()))
        trodden[at[walker]] += 1
        yield at[walker]


class Crowd:
    def __init__(self, grid: Grid, places: list[Cell], light: str, route: list[Cell]) -> None:
        self.route = iter(route)
        order = OnlyWalkers()
        self.fight = fight = Encounter(
            grid, seed=1, turn_order=order, history=0, policies=dict.fromkeys(SIDES, hold_fire)
        )
        fight.set_environment(Environment(light=light))
        for number, (place, kind) in enumerate(zip(places, cycle(KINDS), strict=False)):
            creature = fight.spawn(kind, at=place, side=SIDES[number % len(SIDES)])
            if kind in ("fighter", "rogue", "wizard"):
                fight.give(creature, "torch", "worn")
        order.walkers = self.walkers = fight.creatures[:WALKERS]
        fight.start(order=fight.creatures)

    def step(self, number: int) -> None:
        self.fight.add(self.walkers[number], Position(*next(self.route)))

    def turn(self, number: int) -> None:
        creature = self.walkers[number]
        self.fight.do(Move(creature, path=(next(self.route),)))
        self.fight.do(EndTurn(creature))


def main() -> None:
    rows = warren(SIDE)
    grid, places = Grid.from_rows(rows), homes(rows)
    route = list(islice(stroll(rows, places), 2000))
    print(f"Python {platform.python_version()}, {platform.machine()}. Microseconds of CPU per call.\n")
    print("| light | what | 20 creatures | 200 creatures | ratio |\n|---|---|---|---|---|")
    for light in ("bright", "dark"):
        few, many = Crowd(grid, places[:20], light, route), Crowd(grid, places, light, route)
        inputs = [(number,) for number in range(WALKERS)] * 10
        for what, rivals in (("a step", (few.step, many.step)), ("a turn with a step", (few.turn, many.turn))):
            small, large = microseconds(rivals, inputs)
            print(f"| {light} | {what} | {small:.0f} | {large:.0f} | {large / small:.2f} |")


if __name__ == "__main__":
    main()
