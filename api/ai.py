"""Programs that play a side: ours by name, and the base class for a host's own."""

from collections.abc import Generator, Iterable, Mapping
from typing import Any, TypeAlias

from ..components.body import Identity
from ..components.turns import Action
from ..engine.branching import forecast
from ..engine.choices import Choice
from ..engine.geometry import Cell, Grid
from ..engine.play import Play
from ..errors import InvalidValueError
from ..formats.codec import unknown
from ..systems import movement, sheets, views
from ..systems.ai import simple, tactical
from ..systems.economy import is_legal
from ..systems.referee import agenda
from ..systems.sides import side_of
from .odds import Odds


class Situation:
    """The fight as one side knows it, at the moment when `actor` has to decide. It holds nothing more."""

    def __init__(self, belief: Play, actor: int) -> None:
        self.actor = actor
        self.side = side_of(belief, actor)
        self.belief = belief
        """The same knowledge as components, to read as a rule would."""

    @property
    def grid(self) -> Grid:
        return self.belief.grid

    def view(self) -> views.View:
        names = {creature: self.belief.need(creature, Identity).name for creature in self.belief.holders(Identity)}
        return views.view(self.belief, self.side, names)

    def sheet(self, creature: int) -> dict[str, Any]:
        self.belief.need(creature, Identity)
        return sheets.sheet(self.belief, creature)

    def legal(self) -> list[Action]:
        """What the current creature can do, without every variation of aim and option."""
        return views.legal_actions(self.belief)

    def is_legal(self, action: Action) -> bool:
        return is_legal(self.belief, action)

    def reachable(self) -> dict[Cell, int]:
        """Where one `Move` could take the actor, and at what cost."""
        return movement.reachable(self.belief, self.actor)

    def odds(self, action: Action) -> Odds:
        return Odds(self.belief, forecast(self.belief, agenda(action)))


class AI:
    """A player that is a program. To write one, override `choose`, or `think` if it is slow."""

    name = "custom"

    def choose(self, situation: Situation) -> Action:
        """The actor's next action. It is asked again after each one, until it gives `EndTurn`."""
        if type(self).think is AI.think:
            raise InvalidValueError(f"{type(self).__name__} must override `choose` or `think`")
        thought = self.think(situation)
        try:
            while True:
                next(thought)
        except StopIteration as done:
            action: Action = done.value
            return action

    def think(self, situation: Situation) -> Generator[None, None, Action]:
        """As `choose`, but it yields wherever a screen might want to draw a frame, and then returns the action."""
        yield from ()
        return self.choose(situation)

    def answer(self, situation: Situation, choice: Choice) -> str:
        """One of the options of a choice that comes up in the middle of a command."""
        return choice.default

    @staticmethod
    def names() -> tuple[str, ...]:
        """Those of the bundled AIs."""
        return tuple(_BUNDLED)

    @staticmethod
    def named(ai: "str | AI") -> "AI":
        """The bundled AI of this name. Given an AI, that one."""
        if isinstance(ai, AI):
            return ai
        if not isinstance(ai, str):
            raise InvalidValueError(f'expected an AI, or the name of one, such as "tactical"; got {ai!r}')
        if ai not in _BUNDLED:
            raise unknown("AI", ai, _BUNDLED)
        return _BUNDLED[ai]

    def __repr__(self) -> str:
        return f"<AI {self.name}>"


class _Simple(AI):
    name = "simple"

    def choose(self, situation: Situation) -> Action:
        return simple.next_action(situation.belief, situation.actor)

    def answer(self, situation: Situation, choice: Choice) -> str:
        return simple.answer(choice)


class _Tactical(AI):
    name = "tactical"

    def think(self, situation: Situation) -> Generator[None, None, Action]:
        return tactical.think(situation.belief, situation.actor)

    def answer(self, situation: Situation, choice: Choice) -> str:
        return tactical.answer(situation.belief, choice)


_BUNDLED: dict[str, AI] = {ai.name: ai for ai in (_Simple(), _Tactical())}

Players: TypeAlias = str | AI | Mapping[str, str | AI] | None
"""One AI for every side, or one for each of some."""


def seats(ai: Players, sides: Iterable[str]) -> dict[str, AI]:
    """The AI of each side that is given one."""
    sides = sorted(set(sides))
    if ai is None:
        return {}
    if not isinstance(ai, Mapping):
        return dict.fromkeys(sides, AI.named(ai))
    for side in ai:
        if side not in sides:
            raise unknown("side", side, sides)
    return {side: AI.named(player) for side, player in ai.items()}
