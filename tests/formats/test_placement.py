import os
import random
import subprocess
import sys
from itertools import combinations, product

import pytest

from stonegaze import Grid, StonegazeError
from stonegaze.engine.geometry import Light, obstacles_of
from stonegaze.engine.geometry.features import MOVEMENT
from stonegaze.engine.geometry.measure import cells_of
from stonegaze.engine.geometry.walking import Wave
from stonegaze.formats.placement import place_sides

SIDES = {"heroes": [1, 1, 1, 1], "monsters": [1, 1, 2, 1, 1]}


def field(width, height, walls=(), **features):
    return Grid(["." * width] * height, walls, **features)


def box(left, top, right, bottom):
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def opened(grid):
    return grid.edited(doors=dict.fromkeys(range(len(grid.doors)), True))


def placed(grid, sides=SIDES, at=None):
    """The cells that each side fills, once all that a placement promises has been checked."""
    places, walkable = place_sides(grid, sides, at), opened(grid)
    spaces = {side: list(zip(places[side], sizes, strict=True)) for side, sizes in sides.items()}
    filled = {side: [cell for space in group for cell in cells_of(*space)] for side, group in spaces.items()}
    everyone = [cell for cells in filled.values() for cell in cells]
    assert len(set(everyone)) == len(everyone)
    for cell, size in (space for group in spaces.values() for space in group):
        assert grid.path_cost(cell, cell, size) == 0
        floor = obstacles_of(walkable).floor(MOVEMENT, size, squeeze=True)
        reached = Wave(floor, floor.bit(cell)).reached
        assert all(floor.touching(floor.bit(other)) & reached for other in everyone)
    for first, second in combinations(filled.values(), 2):
        assert all(grid.distance(a, b) > 1 for a, b in product(first, second))
    return filled


def gap(grid, first, second):
    walkable = opened(grid)
    return min(walkable.path_cost(a, b) for a, b in product(first, second))


def inside(filled, left, top, right, bottom):
    return all(left <= x < right and top <= y < bottom for cells in filled.values() for x, y in cells)


@pytest.mark.parametrize("count", [2, 3, 4])
def test_sides_stand_in_close_groups_a_fair_walk_apart(count):
    grid = field(60, 60)
    filled = placed(grid, {f"side {number}": [1, 2, 1, 1] for number in range(count)})
    for side, cells in filled.items():
        assert max(grid.distance(a, b) for a, b in combinations(cells, 2)) <= 5
        assert 8 <= gap(grid, cells, [cell for other in filled if other != side for cell in filled[other]]) <= 20


def test_rooms_with_a_door_beat_the_larger_outside_and_a_larger_sealed_room():
    house = [*box(2, 2, 18, 8), ((10, 2), (10, 4)), ((10, 4), (10, 5), "door"), ((10, 5), (10, 8))]
    assert inside(placed(field(50, 50, house + box(20, 20, 45, 45))), 2, 2, 18, 8)


def test_a_lit_room_beats_a_dark_one_and_a_dark_one_beats_the_outside():
    walls = box(2, 2, 12, 8) + box(20, 20, 35, 35)
    assert inside(placed(field(50, 50, walls, lights=[Light((4.5, 4.5))])), 2, 2, 12, 8)
    assert inside(placed(field(50, 50, walls)), 20, 20, 35, 35)


def test_walls_on_the_rim_enclose_a_room():
    assert inside(placed(field(40, 10, box(28, 0, 40, 10))), 28, 0, 40, 10)


def test_a_closet_too_small_for_the_fight_is_passed_over():
    assert not inside(placed(field(20, 20, box(2, 2, 5, 5), lights=[Light((3, 3))])), 2, 2, 5, 5)


def test_sides_meet_through_a_door_that_a_large_creature_squeezes_through():
    grid = Grid(["#############", "#...#####...#", "#...+...+...#", "#...#####...#", "#############"])
    filled = placed(grid)
    assert gap(grid, *filled.values()) >= 6


def test_a_huge_creature_is_not_left_behind_a_door_too_narrow_for_it():
    grid = Grid(["......#........", "......+........", "......#........", "......#........"])
    assert inside(placed(grid, {"heroes": [1, 1], "giants": [3]}), 7, 0, 15, 4)


def test_a_side_strings_out_along_a_corridor():
    grid = field(30, 1)
    assert gap(grid, *placed(grid, {"a": [1] * 10, "b": [1] * 10}).values()) >= 8


def test_at_overrides_the_choice_of_room_and_the_distance():
    grid = field(40, 40, box(2, 2, 14, 14), lights=[Light((4, 4))])
    filled = placed(grid, at={"heroes": (30, 30)})
    assert filled["heroes"][0] == (30, 30)
    assert 8 <= gap(grid, *filled.values()) <= 20
    places = place_sides(grid, SIDES, {"heroes": (30, 30), "monsters": (31, 30)})
    assert (places["heroes"][0], places["monsters"][0]) == ((30, 30), (31, 30))
    assert len({*places["heroes"], *places["monsters"]}) == 9


def test_one_side_or_an_empty_one():
    assert place_sides(field(1, 1), {"nobody": [], "hermit": [1]}) == {"nobody": [], "hermit": [(0, 0)]}
    assert place_sides(field(1, 1), {}) == {}


def test_promises_hold_on_random_ruins():
    successes = 0
    for seed in range(60):
        dice = random.Random(seed)
        rows = ["".join(dice.choices(".#+", (40, seed % 8, 1), k=16)) for _ in range(14)]
        corners = [(dice.randrange(12), dice.randrange(10)) for _ in range(6)]
        walls = [((x, y), dice.choice([(x + 4, y), (x, y + 4)]), dice.choice(["wall", "door"])) for x, y in corners]
        sides = {side: dice.choices((1, 2, 3), (8, 2, 1), k=3) for side in "abc"}
        try:
            placed(Grid(rows, walls), sides)
        except StonegazeError:
            continue
        successes += 1
    assert successes >= 50


@pytest.mark.parametrize(
    ("sides", "at", "cause"),
    [
        ({"a": [1]}, {"b": (0, 0)}, "no side 'b'"),
        ({"a": [1]}, {"a": (7, 0)}, "off the 7 x 4 map"),
        ({"a": [1]}, {"a": (3, 0)}, "inside an obstacle"),
        ({"a": [1]}, {"a": (0.5, 0)}, "whole squares"),
        ({"a": [1], "b": [1]}, {"a": (0, 0), "b": (0, 0)}, "cannot both start"),
        ({"a": [1], "b": [1]}, {"a": (0, 0), "b": (6, 0)}, "could never meet"),
        ({"a": [0]}, None, "whole number of squares"),
        ({"a": [4]}, None, "fits nowhere"),
        ({"a": [1] * 5, "b": [1] * 5}, None, "no room .* 10 creatures"),
        ({"a": [1] * 5001}, None, "limit is 5,000"),
    ],
)
def test_refusals_name_the_cause(sides, at, cause):
    with pytest.raises(StonegazeError, match=cause):
        place_sides(Grid(["...#..."] * 4), sides, at)


def test_the_hash_seed_changes_nothing():
    script = (
        "from stonegaze import Grid; from stonegaze.formats.placement import place_sides;"
        "print(place_sides(Grid(['.' * 30] * 30), {side: [1, 2] for side in 'abcd'}, {'c': (3, 3), 'b': (9, 9)}))"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "123"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize("symbol", "wc^")
def test_nobody_starts_in_water_over_a_chasm_or_on_a_plate(symbol):
    grid = Grid([("..." + symbol) * 8, ("..." + symbol) * 8, "." * 32] * 3)
    assert {grid.rows[y][x] for cells in placed(grid).values() for x, y in cells} == {"."}
    with pytest.raises(StonegazeError, match=r"cannot start at \(3, 0\), (in water|over a chasm|on a pressure plate)"):
        place_sides(grid, SIDES, {"heroes": (3, 0)})
    with pytest.raises(StonegazeError):
        place_sides(Grid([symbol * 20] * 20), SIDES)


def test_water_is_a_way_across_and_a_chasm_is_not():
    river, gorge = (Grid(["." * 8 + symbol * 2 + "." * 8] * 8) for symbol in "wc")
    banks = {"heroes": (1, 1), "monsters": (15, 1)}
    assert placed(river, at=banks)
    with pytest.raises(StonegazeError, match="could never meet"):
        place_sides(gorge, SIDES, banks)
    assert len({x < 8 for cells in placed(gorge).values() for x, _ in cells}) == 1
