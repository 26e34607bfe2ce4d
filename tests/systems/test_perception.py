"""Awareness is updated piecemeal, and only nearby. It must come out as if everything had been looked at again."""

from itertools import permutations, product
from random import Random

import pytest
from arena import arena, dummy, of, start
from boards import GUISES, board, cells, creatures, environments, grids
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from stonegaze import EndTurn, Grid, Move, Speak, StonegazeError
from stonegaze.components import Environment, Ethereal, Invisible, LightSource, Position, Tremorsense
from stonegaze.engine.geometry import obstacles_of
from stonegaze.engine.geometry.features import NEAR_SIGHT
from stonegaze.engine.geometry.outlook import Outlook
from stonegaze.events import NoticeRolled
from stonegaze.systems.space import CROWD

thorough = settings(
    max_examples=100, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)


@pytest.mark.parametrize("seed", range(12))
def test_nothing_in_line_of_sight_lies_outside_what_is_searched(seed):
    dice, side = Random(seed), 30
    rock = dice.choice([0.01, 0.08, 0.2])
    rows = ["".join("#" if dice.random() < rock else "." for _ in range(side)) for _ in range(side)]
    corners = [(dice.randrange(side - 4), dice.randrange(side - 4)) for _ in range(12)]
    grid = Grid(rows, [((x, y), dice.choice([(x + 4, y), (x, y + 4)])) for x, y in corners])
    outlook = Outlook(obstacles_of(grid).layer(NEAR_SIGHT))
    for eye in dice.sample(list(product(range(side), repeat=2)), 25):
        prospect = outlook.prospect(eye, 120)
        left, top, right, bottom = prospect.box
        for x, y in grid.field_of_view(eye, 2 * side):
            assert prospect.may_show((x, y))
            assert left <= x <= right and top <= y <= bottom


def test_the_search_stops_at_the_walls_of_a_shut_room():
    walls = [((9, 9), (14, 9)), ((9, 9), (9, 12)), ((9, 12), (14, 12)), ((14, 9), (14, 12))]
    prospect = Outlook(obstacles_of(Grid(["." * 30] * 30, walls)).layer(NEAR_SIGHT)).prospect((10, 10), 120)
    assert (prospect.box, prospect.may_show((13, 11)), prospect.may_show((14, 11))) == ((8, 8, 14, 12), True, False)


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


def test_allies_share_one_last_known_square_and_cross_it_off_together():
    fight = arena("........", "..#.....", "..######", "........", "........")
    sneak = fight.spawn(dummy(skills={"move silently": 40}), at=(0, 3), side="b")
    first, _ = (fight.spawn(dummy(), at=at, side="a") for at in ((0, 0), (1, 0)))
    start(fight)
    fight.do(Move(sneak, to=(7, 4)))
    fight.do(EndTurn(sneak))
    ((x, y),) = fight.view("a").last_seen
    fight.add(sneak, Invisible())
    fight.do(Move(first, to=(x, y)))
    assert fight.view("a").last_seen == ()


def test_talking_is_heard_but_is_not_moving():
    fight = arena()
    talker = fight.spawn(dummy(Invisible()), at=(2, 0), side="b")
    feeler = fight.spawn(dummy(Tremorsense()), at=(0, 0), side="a")
    start(fight)
    fight.do(Speak(talker))
    assert fight.awareness(feeler, talker) == "unaware"
    assert {(e.name, e.dc.value) for e in of(fight.do(EndTurn(talker)), NoticeRolled)} == {("spot", 30), ("listen", 1)}


def test_a_torch_shows_nobody_from_the_ethereal_plane_nor_once_its_huge_bearer_is_gone():
    fight = arena(*["." * 40] * 3)
    fight.set_environment(Environment(light="dark"))
    watcher, foe = fight.spawn(dummy(), at=(0, 0), side="a"), fight.spawn(dummy(), at=(30, 0), side="b")
    bearer = fight.spawn(dummy(LightSource(), size="huge"), at=(20, 0), side="a")
    assert fight.awareness(watcher, foe) == "seen"
    fight.add(bearer, Ethereal())
    assert fight.awareness(watcher, foe) == "unaware"
    fight.remove(bearer, Ethereal)
    assert fight.awareness(watcher, foe) == "seen"
    fight.despawn(bearer)
    assert fight.awareness(watcher, foe) == "unaware"


@pytest.mark.parametrize("onlookers", [0, CROWD])
def test_a_big_creature_is_seen_by_the_one_square_of_it_that_shows_even_in_a_crowd(onlookers):
    fight = arena("." * 16, *["#" * 10 + "." * 6] * 5, "#" * 16, *["." * 16] * 4)
    for number in range(onlookers):
        fight.spawn(dummy(), at=(number % 16, 7 + number // 16), side="c")
    giant = fight.spawn(dummy(size="colossal"), at=(10, 0), side="b")
    hero = fight.spawn(dummy(skills={"listen": -99}), at=(0, 0), side="a")
    assert fight.awareness(hero, giant) == "seen"
