"""`Grid` on random maps: it agrees with the plain reference, and keeps the guarantees of the rules.

GEOMETRY_EFFORT=50 runs fifty times the examples, and fresh ones.
"""

import json
import os
import pickle
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from geometry_reference import BLOCKS, Reference, RefusedError, cells
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stonegaze import Grid, StonegazeError
from stonegaze.engine.geometry import Door

EFFORT = int(os.environ.get("GEOMETRY_EFFORT", "1"))
CASES = json.loads((Path(__file__).parents[1] / "data" / "geometry-cases.json").read_text())["cases"]
QUERIES = sorted({case["query"] for case in CASES})
AREAS = ["emanation", "aura", "cone", "line"]


def examples(count):
    return settings(
        max_examples=count * EFFORT,
        derandomize=EFFORT == 1,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


class Plan(NamedTuple):
    rows: list
    walls: list
    doors: list

    @property
    def size(self):
        return len(self.rows[0]), len(self.rows)

    def grid(self):
        return Grid(self.rows, self.walls, doors=[Door(*door) for door in self.doors])


def random_run(dice, width, height):
    if dice.random() < 0.5:
        x, y = dice.randrange(width), dice.randint(0, height)
        ends = [(x, y), (min(x + dice.randint(1, 4), width), y)]
    else:
        x, y = dice.randint(0, width), dice.randrange(height)
        ends = [(x, y), (x, min(y + dice.randint(1, 4), height))]
    dice.shuffle(ends)
    return tuple(ends)


def random_plan(dice, widths, heights, densities=(0, 0.04, 0.1, 0.2, 0.4)):
    width, height = dice.randint(*widths), dice.randint(*heights)
    symbols, filled = dice.choice(["#", "#f", "~~#", "f", "#gpfFo~+", "#gpfFo~+"]), dice.choice(densities)
    rows = [
        "".join(dice.choice(symbols) if dice.random() < filled else "." for _ in range(width)) for _ in range(height)
    ]
    kinds = dice.choice([["wall"], [*BLOCKS, "door"]])
    run_count = round(width * height * dice.choice(densities) / 2)
    walls = [(*random_run(dice, width, height), dice.choice(kinds)) for _ in range(run_count)]
    doors = []
    for _ in range(dice.randint(0, 2)):
        runs = tuple(random_run(dice, width, height) for _ in range(dice.randint(0, 2)))
        door_cells = tuple((dice.randrange(width), dice.randrange(height)) for _ in range(dice.randint(0, 1)))
        doors.append((runs, door_cells, dice.random() < 0.5))
    return Plan(rows, walls, doors)


def random_arguments(dice, query, width, height, lengths=(0, 7)):
    heights = dice.choice([[0], [0], [0, 1], [0, 1, 2, 4]])

    def size():
        return min(dice.choice([1, 1, 1, 2, 2, 3, 4]), width, height)

    def place(side=1, near=None):
        x, y = dice.randint(0, width - side), dice.randint(0, height - side)
        if near:
            x = min(max(near[0] + dice.randint(-2, 2), 0), width - side)
            y = min(max(near[1] + dice.randint(-2, 2), 0), height - side)
        return x, y, dice.choice(heights)

    def flip():
        return dice.random() < 0.5

    size_a, size_b, length = size(), size(), dice.randint(*lengths)
    a = place(size_a)
    b = place(size_b, near=a if dice.random() < 0.3 else None)
    pair = {"a": a, "b": b, "size_a": size_a, "size_b": size_b}
    corner = dice.randint(0, width), dice.randint(0, height), dice.choice(heights)
    side = (corner[0] - flip(), corner[1] - flip()) if flip() else None
    area = {"spread": flip(), "level": dice.choice(heights)}
    match query:
        case "in_reach":
            return {**pair, "reach": dice.randint(0, 4)}
        case "cover":
            spaces = {"attacker": a, "target": b, "attacker_size": size_a, "target_size": size_b}
            return {**spaces, "melee": flip(), "creatures": [place() for _ in range(dice.randint(0, 12))]}
        case "corner_cover":
            return {"corner": corner, "target": place(), "side": side}
        case "path_cost":
            return {"a": a, "b": place(size_a), "size": size_a}
        case "field_of_view":
            return {"cell": place(), "radius": length}
        case "emanation":
            return {"corner": corner, "radius": length, "side": side, **area}
        case "aura":
            return {"cell": a, "size": size_a, "radius": length, **area}
        case "cone":
            direction = dice.randint(-1, 1), dice.randint(-1, 1), dice.randint(-1, 1) if any(heights) else 0
            return {"cell": place(), "direction": direction, "length": length, **area}
        case "line":
            lanes = {"width": dice.randint(1, 2), "hand": dice.choice(["left", "right"])}
            return {"cell": a, "toward": b, "length": length, **lanes, **area}
    return pair


def answer(geometry, query, arguments):
    try:
        return getattr(geometry, query)(**arguments)
    except (RefusedError, StonegazeError):
        return "error"


def assert_agreement(dice, plan, query, count, lengths=(0, 7)):
    grid, reference = plan.grid(), Reference(*plan)
    for _ in range(count):
        arguments = random_arguments(dice, query, *plan.size, lengths)
        assert answer(grid, query, arguments) == answer(reference, query, arguments), (plan, arguments)


# Hypothesis's own draws favour tiny and empty values, which on a map means open ground. A seed spreads evenly.
any_dice = st.integers(0, 2**64).map(Random)


def test_the_reference_gives_the_answers_of_the_cases():
    for case in CASES:
        reference = Reference(case.get("map", ["."]), case.get("walls", ()))
        assert json.loads(json.dumps(answer(reference, case["query"], case["args"]))) == case["expect"], case["id"]


@pytest.mark.parametrize("query", QUERIES)
@examples(40)
@given(dice=any_dice)
def test_small_maps_agree_with_the_reference(query, dice):
    assert_agreement(dice, random_plan(dice, (1, 9), (1, 9)), query, 4)


@examples(12)
@given(dice=any_dice)
def test_views_agree_on_both_sides_of_each_table_radius(dice):
    assert_agreement(dice, random_plan(dice, (14, 24), (14, 24), (0.02, 0.06)), "field_of_view", 1, (8, 16))


@pytest.mark.parametrize("query", ["line_of_sight", "line_of_effect", "cover", "corner_cover"])
@examples(10)
@given(dice=any_dice)
def test_distant_pairs_agree(query, dice):
    sides = dice.sample([(90, 130), (2, 8)], 2)
    assert_agreement(dice, random_plan(dice, *sides, (0.005, 0.02)), query, 4)


@pytest.mark.parametrize("query", [*AREAS, "field_of_view"])
@examples(4)
@given(dice=any_dice)
def test_maps_above_4096_cells_agree(query, dice):
    assert_agreement(dice, random_plan(dice, (65, 70), (65, 70), (0.08, 0.15)), query, 3, (2, 5))


@examples(20)
@given(dice=any_dice)
def test_both_lines_are_symmetric_and_a_view_is_its_lines_of_sight(dice):
    plan = random_plan(dice, (2, 7), (2, 7))
    grid, everywhere = plan.grid(), list(product(*map(range, plan.size)))
    for a in everywhere:
        assert grid.field_of_view(a, 12) == [b for b in everywhere if grid.line_of_sight(b, a)]
        assert [grid.line_of_effect(a, b) for b in everywhere] == [grid.line_of_effect(b, a) for b in everywhere]


@examples(25)
@given(dice=any_dice)
def test_all_views_at_once_agree_with_the_reference(dice):
    plan, radius = random_plan(dice, (1, 16), (1, 14)), dice.choice([0, 1, 3, 12])
    grid, everywhere = plan.grid(), list(product(*map(range, plan.size)))
    views = grid.all_views(radius)
    assert list(views) == everywhere
    assert [list(view) for view in views.values()] == [grid.field_of_view(cell, radius) for cell in everywhere]
    cell = dice.choice(everywhere)
    assert list(views[cell]) == Reference(*plan).field_of_view(cell, radius)


@examples(25)
@given(dice=any_dice)
def test_a_range_holds_the_cells_that_the_reference_walks_to(dice):
    plan, squares = random_plan(dice, (2, 22), (2, 12)), dice.randint(0, 9)
    grid, size = plan.grid(), dice.choice([1, 1, 2])
    places = list(product(*(range(side - size + 1) for side in plan.size)))
    start = dice.choice(places)
    reached, costs = grid.reachable(start, squares, size), ((at, grid.path_cost(start, at, size)) for at in places)
    assert list(reached.items()) == [(at, cost) for at, cost in costs if cost is not None and cost <= squares]
    for at in dice.sample(list(reached), min(2, len(reached))):
        assert reached[at] == Reference(*plan).path_cost(start, at, size)


@examples(12)
@given(dice=any_dice)
def test_far_lines_past_thick_rock_agree(dice):
    rock = [(dice.randrange(46), dice.randrange(46), dice.randint(1, 4)) for _ in range(14)]
    rows = [
        "".join("#" if any(0 <= x - i < n and 0 <= y - j < n for i, j, n in rock) else "." for x in range(47))
        for y in range(47)
    ]
    grid, reference = Grid(rows), Reference(rows)
    for _ in range(6):
        a, b = ((dice.randrange(47), dice.randrange(47)) for _ in range(2))
        assert grid.line_of_effect(a, b) == grid.line_of_sight(b, a) == reference.line_of_effect(a, b), (rows, a, b)


def test_views_and_ranges_behave_as_a_set_and_a_dict():
    grid = Grid([".#.", "~#."])
    view, costs = grid.view((0, 0), 20), grid.reachable((0, 0), 5)
    assert view == {(0, 0), (0, 1), (1, 0), (1, 1)} == grid.all_views(2)[0, 0]
    assert view - grid.view((2, 0), 3) == {(0, 0), (0, 1)}
    assert costs == {(0, 0): 0, (0, 1): 2}
    for stranger in ((2, 0), (-1, 0), (0, 9), (0.5, 0), None, "ab", (0, 0, 0)):
        assert stranger not in view and stranger not in costs
    assert (3, 0) not in grid.all_views(2)
    assert pickle.loads(pickle.dumps(grid)) == grid


class Motion(NamedTuple):
    """Mirror either axis, then swap the two or not, then add rock to the west and the north."""

    size: tuple
    mirrors: tuple
    swap: bool
    margin: tuple

    def space(self, at, side=1):
        """Where a space goes. A corner is a space of side 0."""
        x, y = (self.size[axis] - side - at[axis] if self.mirrors[axis] else at[axis] for axis in (0, 1))
        x, y = (y, x) if self.swap else (x, y)
        return (x + self.margin[0], y + self.margin[1], *at[2:])

    def plan(self, plan):
        def run(start, end):
            return self.space(start, 0), self.space(end, 0)

        symbols = {self.space((x, y)): symbol for y, row in enumerate(plan.rows) for x, symbol in enumerate(row)}
        right, bottom = max(symbols)
        rows = ["".join(symbols.get((x, y), "#") for x in range(right + 1)) for y in range(bottom + 1)]
        walls = [(*run(start, end), kind) for start, end, kind in plan.walls]
        doors = [
            (tuple(run(*ends) for ends in runs), tuple(map(self.space, door_cells)), is_open)
            for runs, door_cells, is_open in plan.doors
        ]
        return Plan(rows, walls, doors)

    def arguments(self, old):
        new, size = dict(old), old.get("size", 1)
        sides = {"a": old.get("size_a", size), "b": old.get("size_b", size), "cell": size, "corner": 0}
        sides |= {"attacker": old.get("attacker_size"), "target": old.get("target_size", 1), "toward": 1, "side": 1}
        new |= {name: self.space(old[name], side) for name, side in sides.items() if old.get(name)}
        if "creatures" in old:
            new["creatures"] = [self.space(at) for at in old["creatures"]]
        if "direction" in old:
            (x, y, z), (x0, y0) = self.space(old["direction"]), self.space((0, 0))
            new["direction"] = x - x0, y - y0, z
        if "hand" in old and (sum(self.mirrors) + self.swap) % 2:
            new["hand"] = "left" if old["hand"] == "right" else "right"
        return new


@examples(100)
@given(dice=any_dice, mirrors=st.tuples(st.booleans(), st.booleans()), swap=st.booleans())
def test_no_answer_changes_with_translation_rotation_or_reflection(dice, mirrors, swap):
    plan = random_plan(dice, (2, 12), (2, 12))
    motion = Motion(plan.size, mirrors, swap, (dice.choice([0, 1, 9, 64]), dice.choice([0, 1, 9, 64])))
    grid, moved = plan.grid(), motion.plan(plan).grid()
    for query in QUERIES:
        arguments = random_arguments(dice, query, *plan.size, (0, 14))
        if query == "line" and arguments["cell"][:2] == arguments["toward"][:2]:
            arguments["width"] = 1  # a vertical line's right hand is east, however the map is turned
        expected, found = answer(grid, query, arguments), answer(moved, query, motion.arguments(arguments))
        if isinstance(expected, list):
            expected = sorted(map(motion.space, expected))
        if query == "field_of_view":
            found = [(x, y) for x, y in found if x >= motion.margin[0] and y >= motion.margin[1]]
        assert found == expected, (query, arguments)


@examples(60)
@given(dice=any_dice)
def test_no_effect_leaves_a_sealed_room(dice):
    """The room is a ragged blob. Each gap in its outline is shut by a thin wall, a door, or the cell beyond."""
    plan = random_plan(dice, (9, 9), (9, 9), (0, 0.1))
    room = {(4, 4)}
    for _ in range(dice.randint(0, 25)):
        x, y = dice.choice(sorted(room))
        room |= {dice.choice([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])} & set(cells((1, 1), 7))
    rows, walls = [list(row) for row in plan.rows], list(plan.walls)
    for (x, y), (dx, dy) in product(sorted(room), [(1, 0), (-1, 0), (0, 1), (0, -1)]):
        if (x + dx, y + dy) in room:
            continue
        if dice.random() < 0.5:
            rows[y + dy][x + dx] = dice.choice("#gF")
        else:
            ends = sorted(set(cells((x, y), 2)) & set(cells((x + dx, y + dy), 2)))
            walls.append((*ends, dice.choice(["wall", "glass", "force", "door"])))
    x, y = inside = dice.choice(sorted(room))
    rows[y][x] = "."
    grid = Grid(["".join(row) for row in rows], walls)

    outside = [(x, y) for x, y in cells((0, 0), 9) if (x, y) not in room and rows[y][x] not in "#gF+"]
    assert not any(grid.line_of_effect(inside, cell) for cell in outside)
    assert all(grid.path_cost(inside, cell) is None for cell in outside[::7])
    aim = dice.choice([step for step in cells((-1, -1), 3) if step != (0, 0)])
    for spread in (False, True):
        assert {inside} <= set(grid.aura(inside, 1, 12, spread)) <= room
        assert set(grid.cone(inside, aim, 12, spread)) <= room
        assert set(grid.line(inside, dice.choice(outside), 12, 2, spread=spread)) <= room
        for corner in cells(inside, 2):
            assert {inside} <= set(grid.emanation(corner, 12, inside, spread)) <= room


@pytest.mark.parametrize("length", [2, 3, 7, 60])
def test_a_straight_corridor_gives_no_cover(length):
    rock = Grid(["#" * length, "." * length, "#" * length])
    thin = Grid(["." * length] * 3, [((0, 1), (length, 1)), ((0, 2), (length, 2))])
    for grid, x, melee in product((rock, thin), range(1, length), (False, True)):
        assert grid.cover((0, 1), (x, 1), melee=melee) == grid.cover((x, 1), (0, 1), melee=melee) == "none"


def test_a_lane_ends_at_a_wall_between_two_of_its_cells_though_the_origin_sees_past():
    """Random maps seldom meet this."""
    grid = Grid(["...."] * 2, [((1, 1), (2, 1))])
    assert grid.line_of_effect((0, 0), (1, 1))
    assert grid.line((0, 0), (2, 1), 3) == [(1, 0)]
