"""A rule that names what it needs is left out until that is in the fight, and no sooner than that matters."""

from stonegaze import Encounter, EndTurn, Grid
from stonegaze.components import Invisible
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
