"""What a side can work out before it commits itself. Each runs the rules on what that side knows."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..components.body import Position
from ..components.gaze import Eyes, Gaze, GazeLuck
from ..components.turns import Action
from ..components.words import Save, Stance
from ..engine.branching import estimate, forecast
from ..engine.chance import Branches
from ..engine.events import Event
from ..engine.geometry import Cube
from ..engine.play import Play, Step
from ..errors import IllegalActionError
from ..systems.actions import Move, Place, Withdraw
from ..systems.economy import act, is_legal
from ..systems.gaze import gaze_dc, meet_gazes
from ..systems.movement import plan as course_of
from ..systems.questions import Options
from ..systems.referee import agenda
from .observer import Observer
from .odds import Odds


class GazeFigures(NamedTuple):
    range: int
    save: Save
    dc: int


def gaze_of(fight: Observer, gazer: int) -> GazeFigures:
    """Of its gaze that reaches farthest."""
    play = fight._now()
    gaze = max(play.traits(gazer, Gaze), key=lambda gaze: gaze.range)
    return GazeFigures(gaze.range, gaze.save, gaze_dc(play, gazer, gaze).value)


def plan_odds(fight: Observer, plan: Sequence[Action], side: str, samples: int | None = None) -> Odds:
    """Of actions taken in a row. One that has become illegal by its time is left out.

    With `samples`, they are only an estimate from so many runs.
    """
    belief, steps = fight._now(side), _steps_of(fight, plan)
    return Odds(belief, forecast(belief, steps) if samples is None else estimate(belief, steps, samples))


def rehearse(fight: Observer, plan: Sequence[Action], side: str) -> list[Event]:
    """The events of a run in which every die shows its least: they hold the bonuses, ACs and DCs that would apply."""
    play = fight._now(side).fork(Branches())
    play.run(_steps_of(fight, plan))
    return play.events


def gaze_odds(fight: Observer, creature: int, at: Cube, stance: Stance) -> Odds:
    """Of starting a turn in a place and a stance, if the gazers that its side knows of stay where they are."""
    belief = fight._now(fight.side(creature)).fork()
    belief.clear(creature, GazeLuck)
    belief.substitute(creature, Position(*at))
    belief.substitute(creature, Eyes(stance))
    belief.unsettled.clear()
    return Odds(belief, forecast(belief, [Step(meet_gazes, (creature,))]))


def continued(fight: Observer, move: Move | Withdraw, path: tuple[Place, ...]) -> Move | Withdraw:
    """A move that follows a path first, and goes on from there as a move would. With no way on, it is refused."""
    belief = fight._now(fight.side(move.actor)).fork()
    belief.substitute(move.actor, Position(*path[-1]))
    try:
        onward: Sequence[Place] = course_of(belief, move)[1]
    except IllegalActionError as error:
        onward = () if error.reason == "already-there" or move.to is None else (move.to,)
    return replace(move, path=(*path, *onward))


def offered(fight: Observer, creature: int) -> list[Action]:
    """What the rules offer the current creature to try, legal or not."""
    return fight._now(fight.side(creature)).ask(Options(creature)).actions


def _steps_of(fight: Observer, plan: Sequence[Action]) -> list[Step]:
    first, *later = map(fight._checked, plan)
    return [*agenda(first), *(Step(_act_if_legal, (action,)) for action in later)]


def _act_if_legal(play: Play, action: Action) -> None:
    if is_legal(play, action):
        act(play, action)
