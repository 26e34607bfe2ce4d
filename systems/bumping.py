"""`Bump`: a direction, read as the attack, the door or the step that lies that way."""

from itertools import chain

from ..components.turns import Action, HostTurns
from ..engine.geometry import Cell, Cube, measure
from ..engine.geometry.features import unit_edges
from ..engine.geometry.walking import STEPS
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE
from ..errors import IllegalActionError
from .actions import Attack, Bump, Charge, EndTurn, FiveFootStep, FullAttack, Move, OpenDoor, Run, Travel
from .conditions import is_down
from .doors import doors_at_hand
from .economy import act, actions_left, begin, is_legal
from .knowledge import side_awareness
from .questions import Options
from .sides import are_allies, side_of
from .sight import can_touch
from .space import natural_reach, overlapping, position, space
from .views import route

plugin = Plugin("bumping")


@plugin.resolves(Bump)
def bump(play: Play, action: Bump) -> None:
    actor, in_place = action.actor, action.dx == action.dy == 0
    (x, y, z), side = space(play, actor)
    goal = x + action.dx, y + action.dy, z
    door = None if in_place else _door_in_the_way(play, actor, goal)
    # One that has no reach must get into a foe's square before it can strike.
    foe = _foe_at(play, actor, goal, side) if in_place or natural_reach(play, actor) else None
    if door is not None:
        act(play, OpenDoor(actor, door))
    elif foe is not None:
        act(play, (FullAttack if "full-round" in actions_left(play, actor) else Attack)(actor, foe))
    elif in_place:
        begin(play, action, "free")
    elif not play.grid.contains(goal):
        raise IllegalActionError("d20.space-and-reach", "no-room", creature=actor, at=goal[:2])
    else:
        _step(play, actor, goal)


def _step(play: Play, actor: int, goal: Cube) -> None:
    try:
        act(play, FiveFootStep(actor, goal))
    except IllegalActionError as error:
        if error.reason not in ("hindered", "already-moved"):
            raise
        act(play, Move(actor, path=(goal,)))


def _foe_at(play: Play, actor: int, at: Cube, side: int) -> int | None:
    """One that it knows of and that is still in the fight. The fallen are stepped over."""
    own = side_of(play, actor)
    foes = (c for c in overlapping(play, at, side) if not are_allies(play, actor, c) and not is_down(play, c))
    return next((c for c in foes if side_awareness(play, own, c) != "unaware" and can_touch(play, actor, c)), None)


def _door_in_the_way(play: Play, actor: int, goal: Cube) -> int | None:
    at, side = space(play, actor)
    here, there = set(measure.cells_of(at, side)), set(measure.cells_of(goal, side))

    def parts(a: Cell, b: Cell) -> bool:
        return (a in here and b in there - here) or (b in here and a in there - here)

    for number in doors_at_hand(play, actor):
        door = play.grid.doors[number]
        crossed = any(parts(*pair) for pair in chain.from_iterable(unit_edges(*run) for run in door.edges))
        if not door.open and (crossed or not there.isdisjoint(door.cells)):
            # A ghost goes through it, and a creature with no hands is told so by the door.
            return None if is_legal(play, Move(actor, path=(goal,))) else number
    return None


def one_step_of(belief: Play, action: Action) -> Action:
    """A move cut down to its first square, since that is as far as a `Bump` would take anyone else."""
    if not isinstance(action, Travel | Run | Charge) or not (path := route(belief, action).path):
        return action
    actor, (x, y, z) = action.actor, position(belief, action.actor)
    if path[0][2] != z:
        rise = Move(actor, path=path[:1])
        return rise if is_legal(belief, rise) else action

    def left_to_go(step: Cell) -> int:
        ahead = path[min(1, len(path) - 1)]
        return (x + step[0] - ahead[0]) ** 2 + (y + step[1] - ahead[1]) ** 2

    # The route may pass through a friend's square, where it cannot stop.
    round_about = sorted((step for step in STEPS if left_to_go(step) < left_to_go((0, 0))), key=left_to_go)
    steps = (Bump(actor, *step) for step in ((path[0][0] - x, path[0][1] - y), *round_about))
    return next((step for step in steps if is_legal(belief, step)), EndTurn(actor))


@plugin.answers(Options, order=10)
def offer(play: Play, options: Options) -> None:
    if play.has(TABLE, HostTurns):
        options.actions += [Bump(options.actor, dx, dy) for dx, dy in STEPS]
