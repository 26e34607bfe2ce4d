"""A rule that names what it needs is left out until that is in the fight, and no sooner than that matters."""

from itertools import islice

import pytest

from stonegaze import Encounter, EndTurn, Grid, play_out
from stonegaze.components import Invisible
from stonegaze.engine.plugin import Registry
from stonegaze.rules import Phase, Plugin, attach


def duel(plugin):
    fight = Encounter(Grid(["..."]), seed=1, plugins=[plugin])
    pair = [fight.spawn("wolf", at=(x, 0), side=side) for x, side in ((0, "red"), (2, "green"))]
    fight.start(order=pair)
    return fight, *pair


def watching(plugin):
    turns = []

    @plugin.on(Phase.TURN_START, order=99)
    @plugin.needs(Invisible)
    def note(play, creature):
        turns.append(creature)

    return turns


def test_it_runs_only_while_something_has_the_component():
    turns = watching(plugin := Plugin("watch"))
    fight, first, second = duel(plugin)
    fight.add(first, Invisible())
    fight.do(EndTurn(first))
    fight.remove(first, Invisible)
    fight.do(EndTurn(second))
    assert turns == [second]


def test_it_wakes_in_the_phase_in_which_the_component_appears():
    turns = watching(plugin := Plugin("watch"))
    plugin.on(Phase.TURN_START, order=98)(lambda play, creature: attach(play, creature, Invisible()))
    _, first, _ = duel(plugin)
    assert turns == [first]


@pytest.mark.parametrize("monster", ["ghost", "medusa", "harpy", "troll", "vampire", "djinni"])
def test_a_fight_goes_the_same_with_no_rule_idle(monster, monkeypatch):
    def events():
        fight = Encounter(Grid(["......", "..#...", "......"]), seed=2, plugins=[Plugin("a registry of its own")])
        fight.spawn("wizard", at=(0, 0), side="heroes")
        fight.spawn("rogue", at=(0, 2), side="heroes")
        fight.spawn(monster, at=(4, 1), side="monsters")
        fight.start()
        list(islice(play_out(fight, ai="simple"), 14))
        return fight.events

    as_it_is, in_force = events(), Registry._in_force
    monkeypatch.setattr(Registry, "_in_force", lambda registry, present: in_force(registry, registry.needed))
    assert events() == as_it_is
