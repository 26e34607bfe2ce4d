"""Small fights for tests."""

from stonegaze import Creature, Encounter, EndTurn, Grid, Ruleset
from stonegaze.components import Weapon

CLUB = Weapon("club", "1d6")


def arena(*rows, walls=(), seed=1, plugins=(), **switches):
    """A fight on these rows, or on open ground of 20 x 12."""
    grid = Grid.from_rows(rows or ["." * 20] * 12, walls)
    return Encounter(grid, seed=seed, ruleset=Ruleset(**switches), plugins=plugins)


def dummy(*traits, **fields):
    """A Medium humanoid with 100 hp, AC 10, speed 6, a club, and +0 to everything, unless told otherwise."""
    return Creature(**{"name": "Dummy", "hp": 100, "attacks": (CLUB,), "traits": traits, **fields})


def start(fight, *order):
    """Start, and let a round go by so that nobody is flat-footed. It is then the turn of the first in `order`."""
    fight.start(order=order or fight.creatures)
    for _ in fight.creatures:
        fight.do(EndTurn(fight.current))


def next_turn_of(fight, creature):
    """End turns until this creature's next one has begun. Returns the events on the way."""
    events = fight.do(EndTurn(fight.current))
    while fight.current != creature:
        events += fight.do(EndTurn(fight.current))
    return events


def ai_turn(fight, ai="simple"):
    """Do all that the AI would, short of ending the turn. Returns the actions."""
    actions = []
    while not isinstance(action := fight.suggest(ai), EndTurn):
        fight.do(action)
        actions.append(action)
        assert len(actions) < 20
    return actions


def rolled(fight, action, *dice):
    fight.force_dice(*dice)
    return fight.do(action)


def of(events, kind):
    return [event for event in events if isinstance(event, kind)]


def only(events, kind):
    (event,) = of(events, kind)
    return event


def rules_in(events):
    return {rule for event in events for rule in event.rules}


def waited(fight, *faces, **time):
    """Let time go by, with these dice."""
    fight.force_dice(*faces)
    return fight.advance(**time)
