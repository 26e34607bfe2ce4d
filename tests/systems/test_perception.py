"""Awareness is updated piecemeal, and only nearby. It must come out as if everything had been looked at again."""

from itertools import permutations, product

import pytest
from arena import arena, dummy, start
from boards import GUISES, board, cells, creatures, environments, grids
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from stonegaze import EndTurn, Move, StonegazeError
from stonegaze.components import Invisible, Position
from stonegaze.engine.geometry.features import NEAR_SIGHT
from stonegaze.engine.geometry.outlook import Outlook

thorough = settings(
    max_examples=100, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)


@thorough
@given(grids(), cells)
def test_nothing_in_line_of_sight_lies_outside_the_box_that_is_searched(grid, eye):
    left, top, right, bottom = Outlook(grid.layer(NEAR_SIGHT)).box(eye, 120)
    seen = [cell for cell in product(range(grid.width), range(grid.height)) if grid.line_of_sight(eye, cell)]
    assert all(left <= x <= right and top <= y <= bottom for x, y in seen)


def test_the_box_stops_at_the_walls_of_a_shut_room():
    grid = arena(
        *["." * 30] * 30, walls=[((9, 9), (14, 9)), ((9, 9), (9, 12)), ((9, 12), (14, 12)), ((14, 9), (14, 12))]
    ).grid
    assert Outlook(grid.layer(NEAR_SIGHT)).box((10, 10), 120) == (8, 8, 14, 12)


@thorough
@given(
    grids(),
    environments,
    st.lists(st.tuples(creatures(guises=GUISES[:4]), cells, st.sampled_from("ab")), min_size=3, max_size=6),
    st.lists(st.tuples(st.integers(0, 5), cells), min_size=1, max_size=8),
)
def test_awareness_after_any_moves_is_that_of_a_board_set_up_afresh(grid, environment, entrants, moves):
    fight = board(grid, environment, entrants)
    assume(len(ids := fight.creatures) == len(entrants))
    for number, to in moves:
        try:
            fight.add(ids[number % len(ids)], Position(*to))
        except StonegazeError:
            continue
    afresh = board(
        grid,
        environment,
        [(made, fight.position(c), side) for (made, _, side), c in zip(entrants, ids, strict=True)][::-1],
    )
    assume(len(afresh.creatures) == len(ids))
    twin = dict(zip(ids, afresh.creatures[::-1], strict=True))
    for a, b in permutations(ids, 2):
        assert fight.awareness(a, b) == afresh.awareness(twin[a], twin[b])


@pytest.mark.rule("invisibility.pinpoint-lost-on-move")
def test_a_square_is_known_until_its_creature_moves_and_remembered_until_it_is_searched():
    fight = arena()
    sneak = fight.spawn(dummy(skills={"move silently": 40}), at=(5, 0), side="b")
    hunter = fight.spawn(dummy(), at=(0, 0), side="a")
    start(fight)
    fight.add(sneak, Invisible())
    known = fight.awareness(hunter, sneak)
    assert (known, known.rule, known.at) == ("located", "invisibility.unseen", (5, 0, 0))
    fight.do(Move(sneak, to=(5, 6)))
    fight.do(EndTurn(sneak))
    known = fight.awareness(hunter, sneak)
    assert (known, known.at, fight.view("a").last_seen) == ("unaware", (5, 0, 0), ((5, 0),))
    fight.do(Move(hunter, to=(4, 0)))
    assert fight.view("a").last_seen == ()
