import pytest
from arena import arena, dummy

from stonegaze import Objective, play_out
from stonegaze.components import Speed

ROWS = ["......#.....", "......+.....", "......#....."]
ROCK = dummy(hp=5000, speed=Speed(land=0), attacks=())


@pytest.mark.parametrize("ai", ["simple", "tactical"])
def test_a_side_that_must_escape_leaves_the_foe_and_gets_everyone_out(ai):
    fight = arena(*ROWS)
    heroes = [fight.spawn(dummy(), at=(1, y), side="a") for y in (0, 1)]
    fight.spawn(ROCK, at=(0, 0), side="b")
    fight.set_objective(Objective("escape", "a", cells=((11, 0), (11, 1))))
    fight.start()
    list(play_out(fight, ai=ai, max_rounds=6))
    assert (fight.winner, {fight.position(hero) for hero in heroes}) == ("a", {(11, 0), (11, 1)})


@pytest.mark.parametrize("ai", ["simple", "tactical"])
def test_a_captive_is_reached_and_walks_out(ai):
    fight = arena(*ROWS, "############", "............")
    fight.spawn(dummy(), at=(1, 1), side="a")
    captive = fight.spawn(dummy(), at=(11, 0), side="a")
    fight.spawn(ROCK, at=(0, 4), side="b")
    fight.set_objective(Objective("rescue", "a", (captive,), cells=((0, 0),)))
    fight.start()
    list(play_out(fight, ai=ai, max_rounds=9))
    assert (fight.winner, fight.position(captive)) == ("a", (0, 0))


def test_with_time_running_out_it_leaves_the_fight_for_the_captive():
    fight = arena(*ROWS)
    fight.spawn(dummy(), at=(1, 1), side="a")
    captive = fight.spawn(dummy(), at=(11, 0), side="a")
    fight.spawn(ROCK, at=(0, 0), side="b")
    fight.set_objective(Objective("rescue", "a", (captive,), rounds=6))
    fight.start()
    list(play_out(fight, ai="tactical"))
    assert fight.winner == "a"


def test_it_goes_for_the_foe_that_the_objective_names():
    fight = arena()
    hero = fight.spawn(dummy(), at=(5, 5), side="a")
    _, named = (fight.spawn(dummy(), at=(6, y), side="b") for y in (5, 6))
    fight.set_objective(Objective("defeat", "a", (named,)))
    fight.start([hero, *fight.creatures[1:]])
    assert fight.suggest("tactical").target == named


def test_a_side_that_has_only_to_survive_keeps_out_of_reach():
    fight = arena()
    hero = fight.spawn(dummy(hp=20), at=(8, 5), side="a")
    fight.spawn("zombie", at=(1, 5), side="b")
    fight.set_objective(Objective("survive", "a", rounds=4))
    fight.start()
    list(play_out(fight, ai={"a": "tactical"}))
    assert (fight.winner, fight.round <= 5, fight.sheet(hero)["hp"]) == ("a", True, 20)


def test_the_last_one_out_takes_the_exit_and_not_a_parting_blow():
    fight = arena()
    hero = fight.spawn("fighter", at=(5, 5), side="a")
    foe = fight.spawn("ogre", at=(3, 5), side="b")
    fight.set_objective(Objective("escape", "a", cells=((10, 5),)))
    fight.start([hero, foe])
    list(play_out(fight, ai="tactical", max_rounds=1))
    assert fight.winner == "a"
