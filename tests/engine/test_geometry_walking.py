"""`Floor` and `Wave`, which the movement rules use directly: squeezing, hindrances, windows and routes."""

import os
from functools import reduce
from itertools import pairwise, product
from operator import or_
from random import Random

import pytest
from geometry_reference import NEIGHBOURS, Reference, cheapest, step_price
from hypothesis import given, settings
from hypothesis import strategies as st

from stonegaze import Grid
from stonegaze.engine.geometry import obstacles_of
from stonegaze.engine.geometry.features import MOVEMENT
from stonegaze.engine.geometry.walking import Wave

EFFORT = int(os.environ.get("GEOMETRY_EFFORT", "1"))
SQUEEZED = {1: 1, 2: 1, 3: 2, 4: 2, 6: 3}
any_dice = st.integers(0, 2**64).map(Random)


def examples(count):
    return settings(max_examples=count * EFFORT, derandomize=EFFORT == 1, database=None, deadline=None)


def random_map(dice, width, height):
    weights = [dice.choice([12, 40, 120]), 3, 1, 1, 1]
    rows = ["".join(dice.choices(".~#pf", weights, k=width)) for _ in range(height)]
    walls = []
    for _ in range(dice.randint(0, width * height // 15)):
        x, y = dice.randrange(width), dice.randrange(height)
        walls.append(((x, y), dice.choice([(x + 1, y), (x, y + 1)]), dice.choice(["wall", "portcullis", "fog"])))
    return Grid(rows, walls), Reference(rows, walls)


class Walker:
    """A space that is whole where it fits, and half its side elsewhere if it may squeeze."""

    def __init__(self, reference, size, squeeze):
        self.reference, self.size = reference, size
        self.sides = [size, SQUEEZED[size]] if squeeze else [size]
        self.barred = set()

    def side_at(self, at):
        return next((side for side in self.sides if self.reference.fits(at, side)), 0)

    def steps_from(self, at):
        own_side = self.side_at(at)
        for dx, dy in NEIGHBOURS:
            new = at[0] + dx, at[1] + dy
            side = self.side_at(new)
            if side and new not in self.barred and self.reference.can_step(at, (dx, dy), min(side, own_side)):
                doublings = (side < self.size) + self.reference.holds_difficult(new, side)
                yield new, step_price(at, new) * 2**doublings


def costs_of(wave):
    return {cell: cost for cost, ring in wave.rings.items() for cell in wave.floor.cells(ring)}


def walk(grid, floor, start, limit=None, barred=()):
    return Wave(
        floor,
        floor.bit(start),
        limit,
        barred=floor.board(barred),
        hindrances=[obstacles_of(grid).rough(floor), floor.tight],
    )


@pytest.mark.parametrize("size", SQUEEZED)
@examples(12)
@given(dice=any_dice, squeeze=st.booleans())
def test_places_steps_and_costs_agree_with_the_reference(size, dice, squeeze):
    grid, reference = random_map(dice, dice.randint(1, 7 + size), dice.randint(1, 7 + size))
    floor, walker = obstacles_of(grid).floor(MOVEMENT, size, squeeze), Walker(reference, size, squeeze)
    sides = {at: side for at in reference.symbols if (side := walker.side_at(at))}
    assert set(floor.cells(floor.stand)) == set(sides)
    assert set(floor.cells(floor.tight)) == {at for at, side in sides.items() if side < size}
    if not sides:
        return
    start, *barred = dice.sample(sorted(sides), min(len(sides), 4))
    assert {at for at in reference.symbols if floor.can_step(start, at)} == set(dict(walker.steps_from(start)))

    walker.barred, limit = set(barred), dice.choice([None, dice.randint(0, 20)])
    wave, expected = walk(grid, floor, start, limit, barred), cheapest({start: 0}, walker.steps_from, limit)
    assert costs_of(wave) == expected
    assert set(floor.cells(wave.reached)) == set(expected)
    assert [wave.cost_to(at) for at in sides] == [expected.get(at) for at in sides]


def test_a_large_creature_squeezes_down_a_corridor_at_double_cost():
    grid = Grid(["......", "..##.."])
    assert grid.path_cost((0, 0), (4, 0), size=2) is None
    # Three tight places at 4 half squares each, then 2 into the far room.
    assert walk(grid, obstacles_of(grid).floor(MOVEMENT, 2, squeeze=True), (0, 0)).cost_to((4, 0)) == 14


@examples(15)
@given(dice=any_dice)
def test_a_window_of_a_large_map_gives_the_costs_of_the_whole(dice):
    grid, _ = random_map(dice, 70, 66)
    for size, squeeze in product(SQUEEZED, (False, True)):
        whole, squares = obstacles_of(grid).floor(MOVEMENT, size, squeeze), dice.randint(0, 9)
        places = list(whole.cells(whole.stand))
        for start in places[:1] + places[-1:] + dice.sample(places, min(len(places), 2)):
            window = obstacles_of(grid).floor(MOVEMENT, size, squeeze, near=(start, squares))
            assert window.stride < whole.stride
            near, far = (costs_of(walk(grid, floor, start, 2 * squares + 1)) for floor in (window, whole))
            assert near == far


@examples(6)
@given(dice=any_dice)
def test_short_paths_on_a_large_map_agree_with_the_reference(dice):
    grid, reference = random_map(dice, 90, 50)
    walker = Walker(reference, dice.choice([1, 2]), squeeze=False)
    start = dice.choice([at for at in reference.symbols if walker.side_at(at)])
    for goal, cost in cheapest({start: 0}, walker.steps_from, limit=24).items():
        assert grid.path_cost(start, goal, walker.size) == cost // 2


def test_a_path_on_a_large_map_may_stray_far_from_its_ends():
    # 70 steps east, one south round the end of the wall, and 70 back.
    assert Grid(["." * 80] * 80, [((0, 1), (70, 1))]).path_cost((0, 0), (0, 1)) == 141


def test_a_dear_path_near_at_hand_does_not_hide_a_cheaper_one_farther_out():
    # Round the east end of the wall: 10 doubled steps and a plain one, 21. Round the west end: 7 + 1 + 7.
    rows = ["." * 41 + "~" * 39] * 2 + ["#" * 80] * 78
    assert Grid(rows, [((34, 1), (45, 1))]).path_cost((40, 0), (40, 1)) == 15


def dangers_of_cheapest_routes(walker, costs, dangers):
    """For each place, every set of dangers that some cheapest route to it meets."""
    met = {at: {0} if cost == 0 else set() for at, cost in costs.items()}
    for at in sorted(costs, key=costs.get):
        for new, price in walker.steps_from(at):
            if costs[at] + price == costs[new]:
                met[new] |= {bits | dangers[at] for bits in met[at]}
    return met


@examples(40)
@given(dice=any_dice)
def test_a_route_is_legal_cheapest_and_meets_the_fewest_dangers(dice):
    grid, reference = random_map(dice, 12, 6)
    size = dice.choice([1, 1, 2])
    floor, walker = obstacles_of(grid).floor(MOVEMENT, size, squeeze=True), Walker(reference, size, squeeze=True)
    dangers = {at: 1 << dice.randrange(8) if dice.random() < 0.8 else 0 for at in reference.symbols}
    start = next(floor.cells(floor.stand))
    wave, costs = walk(grid, floor, start), cheapest({start: 0}, walker.steps_from)
    possible = dangers_of_cheapest_routes(walker, costs, dangers)
    prices = {at: dict(walker.steps_from(at)) for at in costs}
    for goal in costs:
        plain, safest = [start, *wave.route(goal)], [start, *wave.route(goal, dangers.get)]
        for route in (plain, safest):
            assert route[-1] == goal
            assert sum(prices[at][new] for at, new in pairwise(route)) == costs[goal]
        met = reduce(or_, map(dangers.get, safest[:-1]), 0)
        assert met.bit_count() == min(bits.bit_count() for bits in possible[goal])


@pytest.mark.parametrize(("threatened", "route"), [((0, 0), [(3, 0), (2, 0)]), ((4, 0), [(1, 0), (2, 0)])])
def test_a_route_from_several_starts_takes_the_safer(threatened, route):
    floor = obstacles_of(Grid(["....."])).floor(MOVEMENT)
    wave = Wave(floor, floor.board([(0, 0), (4, 0)]))
    assert wave.route((2, 0), lambda cell: int(cell == threatened)) == route


def test_there_is_no_route_to_a_cell_not_reached():
    floor = obstacles_of(Grid([".#."])).floor(MOVEMENT)
    with pytest.raises(LookupError):
        Wave(floor, floor.bit((0, 0))).route((2, 0))
