"""A scenario with other creatures in it: the user's own party, or foes from a file."""

from collections.abc import Iterable, Sequence
from math import isqrt

from msgspec.structs import replace

from ..components.surroundings import Environment
from ..engine.geometry import Grid
from ..errors import FileError
from ..systems.space import side_for
from .codec import codec_for
from .content import Library, key_of
from .scenario_story import Task
from .scenarios import Entrant, Scenario, named_apart, which_of
from .user_content import creatures_called

MOST_FROM_A_FILE = 8
"""A file of more is a bestiary to pick from, and no encounter."""


def _side(names: Iterable[str], side: str, library: Library) -> list[Entrant]:
    entrants: list[Entrant] = []
    for name in names:
        if len(found := creatures_called(name, library)) > MOST_FROM_A_FILE:
            raise which_of(name, found)
        entrants += (Entrant(creature, side) for creature in found)
    return entrants


def _hall(entrants: Sequence[Entrant]) -> Grid:
    spaces = [side_for(entrant.creature) for entrant in entrants]
    depth = 10 + max(spaces) + isqrt(2 * sum(space * space for space in spaces))
    wall = "#" * (depth + 10)
    return Grid.from_rows([wall, *["#" + "." * (depth + 8) + "#"] * depth, wall])


def _still_possible(task: Task, entrants: Sequence[Entrant], player: str, *, in_a_hall: bool) -> Task | None:
    """None if it names a creature or a square that is gone. A smaller party is asked for no more than it has."""
    names, named = {key_of(entrant.creature.name) for entrant in entrants}, set(map(key_of, task.creatures))
    members = sum(e.side == (task.side or player) and key_of(e.creature.name) not in named for e in entrants)
    if not members or not named <= names or (in_a_hall and task.cells):
        return None
    return replace(task, at_least=min(task.at_least, members))


def recast(
    scenario: Scenario, *, party: Sequence[str] = (), against: Sequence[str] = (), in_a_hall: bool = False
) -> Scenario:
    """`party` replaces the player's side and `against` every other. All are placed afresh, with no script."""
    if scenario.state is not None:
        raise FileError(f"{scenario.source}: it holds a fight under way, whose creatures cannot be placed afresh")
    library, player = Library(codec_for(), scenario.content), scenario.player
    staying = [replace(entrant, at=()) for entrant in scenario.entrants]
    foes = [entrant for entrant in staying if entrant.side != player]
    other = foes[0].side if foes else "monsters" if player != "monsters" else "heroes"
    entrants = _side(party, player, library) or [entrant for entrant in staying if entrant.side == player]
    entrants += _side(against, other, library) or foes
    named = named_apart(entrants, [entrant.creature.name for entrant in entrants])
    sides = {entrant.side for entrant in named}
    played_by = {side: who for side, who in scenario.played_by.items() if side in sides}
    task = scenario.objective and _still_possible(scenario.objective, named, player, in_a_hall=in_a_hall)
    scenario = replace(scenario, entrants=named, objective=task, played_by=played_by)
    scenario = replace(scenario, order=None, dice=(), script=(), expectations=())
    if against:
        title = ", ".join(dict.fromkeys(entrant.creature.name for entrant in entrants if entrant.side == other))
        scenario = replace(scenario, source=", ".join(against), title=title, goal="", briefing="", lesson="", hints=())
    return replace(scenario, grid=_hall(named), environment=Environment()) if in_a_hall else scenario
