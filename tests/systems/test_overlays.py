"""What the referee says of each square, and the corner rays between two creatures."""

from itertools import product

import pytest
from arena import arena, dummy

from stonegaze import Environment
from stonegaze.components import Darkness, LightSource


def first_row(marks):
    return "".join(marks.get((x, 0), " ")[0] for x in range(12))


@pytest.mark.parametrize(
    ("ambient", "traits", "row"),
    [
        ("dark", (), "dddddddddddd"),
        ("dark", (LightSource(),), "bbbbbssssddd"),
        ("bright", (Darkness(),), "sssssbbbbbbb"),
        ("bright", (Darkness(total=True),), "dddddbbbbbbb"),
        ("dark", (Darkness(),), "dddddddddddd"),
    ],
)
def test_the_light_of_a_square_is_the_best_that_darkness_leaves_it(ambient, traits, row):
    fight = arena("." * 12)
    fight.set_environment(Environment(light=ambient))
    fight.spawn(dummy(*traits), at=(0, 0), side="a")
    assert first_row(fight.overlay("light")) == row


@pytest.mark.parametrize(("size", "side"), [("medium", 1), ("large", 2)])
def test_an_overlay_goes_24_squares_each_way_from_a_creature_and_without_one_covers_the_map(size, side):
    fight = arena(*["." * 54] * 55)
    one = fight.spawn(dummy(size=size), at=(26, 27), side="a")
    assert set(fight.overlay("light", one)) == set(product(range(2, 50 + side), range(3, 51 + side)))
    assert len(fight.overlay("light")) == 54 * 55


def test_an_overlay_leaves_out_rock_and_what_it_does_not_reach():
    fight = arena("..fp.....#..", walls=[((6, 0), (6, 1), "glass")])
    one = fight.spawn(dummy(), at=(0, 0), side="a")
    assert first_row(fight.overlay("light")) == "bbbbbbbbb bb"
    assert first_row(fight.overlay("effect", one)) == "cccccc      "


@pytest.mark.parametrize(
    ("other", "nearest"), [((9, 5), (5, 5)), ((9, 4), (5, 4)), ((0, 5), (4, 5)), ((5, 0), (5, 4)), ((4, 9), (4, 5))]
)
def test_rays_join_the_corners_of_the_nearest_two_squares(other, nearest):
    fight = arena()
    big, small = fight.spawn(dummy(size="large"), at=(4, 4), side="a"), fight.spawn(dummy(), at=other, side="b")
    starts, ends = ({(x + dx, y + dy) for dx in (0, 1) for dy in (0, 1)} for x, y in (nearest, other))
    rays = fight.rays(big, small)
    assert {(ray.start, ray.end) for ray in rays} == set(product(starts, ends))
    assert not any(ray.blocker for ray in rays)
