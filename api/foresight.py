"""What a side can work out before it commits itself. Each runs the rules on what that side knows."""

from collections.abc import Sequence

from ..components.body import Position
from ..components.gaze import Eyes, GazeLuck
from ..components.turns import Action
from ..components.words import Stance
from ..engine.branching import forecast
from ..engine.chance import Branches
from ..engine.events import Event
from ..engine.geometry import Cube
from ..engine.play import Play, Step
from ..systems.economy import act, is_legal
from ..systems.gaze import meet_gazes
from ..systems.questions import Options
from ..systems.referee import agenda
from .observer import Observer
from .odds import Odds


def plan_odds(fight: Observer, plan: Sequence[Action], side: str) -> Odds:
    """Of actions taken in a row. One that has become illegal by its time is left out."""
    belief = fight._now(side)
    return Odds(belief, forecast(belief, _steps_of(fight, plan)))


def rehearse(fight: Observer, plan: Sequence[Action], side: str) -> list[Event]:
    """The events of a run in which every die shows its least: they hold the bonuses, ACs and DCs that would apply."""
    play = fight._now(side).fork(Branches())
    play.run(_steps_of(fight, plan))
    return play.events


def gaze_odds(fight: Observer, creature: int, at: Cube, stance: Stance) -> Odds:
    """Of starting a turn in a place and a stance, if the gazers that its side knows of stay where they are."""
    belief = fight._now(fight.side(creature))
    belief.clear(creature, GazeLuck)
    belief.substitute(creature, Position(*at))
    belief.substitute(creature, Eyes(stance))
    belief.unsettled.clear()
    return Odds(belief, forecast(belief, [Step(meet_gazes, (creature,))]))


def offered(fight: Observer, creature: int) -> list[Action]:
    """What the rules offer the current creature to try, legal or not."""
    return fight._now(fight.side(creature)).ask(Options(creature)).actions


def _steps_of(fight: Observer, plan: Sequence[Action]) -> list[Step]:
    first, *later = map(fight._checked, plan)
    return [*agenda(first), *(Step(_act_if_legal, (action,)) for action in later)]


def _act_if_legal(play: Play, action: Action) -> None:
    if is_legal(play, action):
        act(play, action)
