"""In a great fight, the AI heeds only what is near enough to matter."""

import pytest

from stonegaze import AI, Attack, Creature, Encounter, EndTurn, FullAttack, Grid, Move
from stonegaze.components import Blindsense, Invisible
from stonegaze.systems.space import CROWD

PRISONER = Creature(name="prisoner", hp=1)
# A long hall with a screen near its west end. Far to the south, each prisoner has a cell of its own.
HALL = ["." * 4 + "#" + "." * 135] * 2 + ["." * 140]
GRID = Grid([*HALL, *["#" * 140] * 120, ".#" * 70])


class Onlooker(AI):
    def choose(self, situation):
        self.known = {creature.id for creature in situation.view().creatures}
        return EndTurn(situation.actor)


def fight_with(prisoners, *entrants):
    fight = Encounter(GRID, seed=1)
    ids = [fight.spawn(name, at=at, side=side) for name, at, side in entrants]
    for number in range(prisoners):
        fight.spawn(PRISONER, at=(2 * number, 123), side="heroes")
    return fight, ids


def known_to_the_first(fight):
    fight.start(order=fight.creatures)
    fight.suggest(onlooker := Onlooker())
    return onlooker.known


@pytest.mark.parametrize(("prisoners", "heeded"), [(CROWD - 2, CROWD), (CROWD - 1, 2)])
def test_far_allies_are_left_out_only_in_a_crowd(prisoners, heeded):
    fight, _ = fight_with(prisoners, ("fighter", (0, 0), "heroes"), ("wolf", (1, 0), "monsters"))
    assert len(known_to_the_first(fight)) == heeded


def test_in_a_crowd_it_still_fights_with_what_it_carries():
    fight, (fighter, wolf) = fight_with(CROWD, ("fighter", (0, 0), "heroes"), ("wolf", (1, 0), "monsters"))
    fight.start(order=fight.creatures)
    action = fight.suggest("simple")
    assert isinstance(action, Attack | FullAttack) and (action.actor, action.target) == (fighter, wolf)
    fight.do(action)


def test_it_makes_for_a_far_foe_that_only_a_far_ally_sees_and_knows_of_no_unseen_one():
    entrants = ("wolf", (0, 0), "heroes"), ("zombie", (80, 0), "heroes"), ("skeleton", (85, 0), "monsters")
    fight, (wolf, scout, foe, lurker) = fight_with(CROWD, *entrants, ("zombie", (20, 0), "monsters"))
    fight.add(lurker, Invisible())
    assert known_to_the_first(fight) == {wolf, scout, foe}
    assert fight.awareness(wolf, foe) == "unaware"
    action = fight.suggest("simple")
    assert isinstance(action, Move) and action.to[0] > 4


def rules_of_a_turn(prisoners, monster):
    fight, (wolf, other) = fight_with(prisoners, ("wolf", (10, 0), "heroes"), (monster, (14, 0), "monsters"))
    fight.apply(wolf, "dazzled", rounds=1)
    events = fight.start(order=[other, wolf, *fight.creatures[2:]]) + fight.do(EndTurn(other))
    while fight.round < 3:
        events += fight.do(EndTurn(fight.current))
    return [(event.rule, event.outcome) for event in events if wolf in event.creatures]


@pytest.mark.parametrize("monster", ["troglodyte", "basilisk", "mummy"])
def test_stenches_gazes_auras_and_timers_work_the_same_in_a_crowd(monster):
    alone = rules_of_a_turn(0, monster)
    assert {"d20.saves", "duration.expiry"} <= {rule for rule, _ in alone}
    assert rules_of_a_turn(CROWD, monster) == alone


def test_a_small_side_knows_the_same_in_a_crowd():
    def view(prisoners):
        entrants = ("wolf", (0, 2), "pack"), ("rogue", (90, 2), "heroes"), ("zombie", (1, 2), "heroes")
        # Out of the pack's ken, a third side feels where the lurker is.
        fight, (_, _, lurker, feeler) = fight_with(prisoners, *entrants, ("zombie", (8, 2), "others"))
        fight.add(feeler, Blindsense(range=12))
        fight.add(feeler, Invisible())
        fight.add(lurker, Invisible())
        fight.start(order=fight.creatures)
        return fight.view("pack")

    assert [figure.awareness for figure in view(CROWD).creatures] == ["seen", "seen", "located"]
    assert view(CROWD) == view(0)
