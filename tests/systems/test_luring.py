import pytest
from arena import arena, dummy, next_turn_of, of, only, rolled, start

from stonegaze import EndTurn, Sing
from stonegaze.components import Damage, Environment, Speed, Spell, Stench
from stonegaze.events import Damaged, Enthralled, Fell, SaveRolled
from stonegaze.systems.song import Lured

PASS, FAIL = 16, 15  # against DC 16


def captivated(*rows, at=(0, 0), singer_at=(9, 0), **fields):
    fight = arena(*rows)
    harpy = fight.spawn("harpy", at=singer_at, side="monsters")
    victim = fight.spawn(dummy(**fields), at=at, side="heroes")
    start(fight, harpy, victim)
    rolled(fight, Sing(harpy), FAIL)
    return fight, harpy, victim


def test_a_captive_that_fails_its_second_save_walks_off_the_edge():
    fight, harpy, victim = captivated("....cc....")
    events = rolled(fight, EndTurn(harpy), FAIL, 3, 4)
    assert (only(events, SaveRolled).name, only(events, SaveRolled).dc.value) == ("will", 16)
    assert (fight.position(victim), only(events, Fell).squares, only(events, Damaged).amount) == ((4, 0, -4), 4, 7)
    assert "The song draws Dummy toward a sheer drop." in fight.log(events)
    assert "Le chant attire Dummy vers le vide." in fight.log(events, lang="fr")
    assert not of(next_turn_of(fight, victim), Lured)


@pytest.mark.parametrize(("row", "danger"), [("....cc....", "chasm"), ("....ww....", "water"), ("....^.....", "trap")])
def test_the_second_save_frees_it_for_a_day(row, danger):
    fight, harpy, victim = captivated(row)
    fight.set_environment(Environment(plates=Spell("darts", 1, (Damage("1"),))))
    assert only(rolled(fight, EndTurn(harpy), PASS), Lured).danger == danger
    assert (fight.position(victim), fight.sheet(victim)["conditions"]) == ((0, 0), [])
    assert not of(next_turn_of(fight, victim), SaveRolled)


def test_the_save_waits_for_the_move_that_reaches_the_edge():
    fight, harpy, victim = captivated("." * 15 + "cc...", singer_at=(19, 0))
    assert not of(fight.do(EndTurn(harpy)), SaveRolled)
    assert fight.position(victim) == (12, 0)
    assert only(next_turn_of(fight, victim), Lured)


def test_one_stretch_of_water_gives_one_save():
    fight, harpy, victim = captivated(".wwwwww...")
    events = rolled(fight, EndTurn(harpy), FAIL) + next_turn_of(fight, victim) + next_turn_of(fight, victim)
    assert (len(of(events, SaveRolled)), fight.position(victim)) == (1, (8, 0))


@pytest.mark.parametrize(
    ("rows", "speed"),
    [
        (["....ww...."], Speed(swim=6)),
        (["....cc...."], Speed(fly=8, maneuverability="good")),
        (["....cc....", ".........."], Speed()),
        (["....^....."], Speed()),
    ],
)
def test_a_way_that_is_safe_for_it_gives_no_save(rows, speed):
    fight, harpy, victim = captivated(*rows, speed=speed)
    assert not of(fight.do(EndTurn(harpy)), SaveRolled)
    assert fight.position(victim)[0] == 8


def test_a_wall_is_not_a_danger_and_a_big_captive_falls_once_nothing_is_under_it():
    fight, harpy, victim = captivated("..c.p.....")
    assert not of(fight.do(EndTurn(harpy)), SaveRolled)
    fight, harpy, victim = captivated("....ccc...", "....ccc...", size="large")
    rolled(fight, EndTurn(harpy), FAIL)
    assert fight.position(victim) == (4, 0, -4)


def test_the_odds_count_the_second_save():
    fight, harpy, _ = captivated("....cc....")
    assert fight.odds(EndTurn(harpy)).expected_events(Fell) == 15 / 20


def test_a_walk_toward_the_edge_has_the_consequences_of_any_move():
    fight, _, victim = captivated("." * 15 + "cc...", "." * 15 + "cc...", singer_at=(19, 0))
    fight.spawn(dummy(Stench(range=2), name="Skunk", attacks=()), at=(13, 1), side="heroes")
    saves = of(next_turn_of(fight, victim), SaveRolled)
    assert [save.name for save in saves if save.creature == victim] == ["fort"]


def test_the_log_tells_who_is_captivated():
    fight, _, victim = captivated("." * 10)
    assert only(fight.events, Enthralled).creature == victim
    assert "Dummy is captivated by the song." in fight.log(fight.events)
