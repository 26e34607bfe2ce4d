"""What an action may lead to, and how likely each outcome is."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from fractions import Fraction
from typing import get_args

from ..components.base import Component
from ..components.body import Identity
from ..components.conditions import InflictedCondition
from ..engine.branching import Ending, Forecast
from ..engine.events import Event
from ..engine.play import Play
from ..errors import InvalidValueError
from ..formats.codec import unknown
from ..systems.conditions import conditions, is_down
from ..systems.victory import FightEnded
from .arguments import check_class

_DERIVED = ("dead", "dying", "stable", "disabled", "staggered", "invisible", "ethereal", "incorporeal", "gaseous")
_CONDITIONS = frozenset((*get_args(InflictedCondition), *_DERIVED, "down"))


class Odds:
    """Every branch of one action, run by the rules of play. Choices on the way get their default answers."""

    def __init__(self, start: Play, forecast: Forecast) -> None:
        # The world moves on, so each creature is remembered as it stood.
        self._start = {creature: start.rows[creature] for creature in start.holders(Identity)}
        self._setting, self._dice = start.setting, start.dice
        self._forecast = forecast

    @property
    def exact(self) -> bool:
        """False if there were too many branches, and the figures come from sampling."""
        return self._forecast.exact

    def _endings(self, creature: int) -> Iterator[Ending]:
        if creature not in self._start:
            raise unknown("creature", creature, map(str, self._start))
        for ending in self._forecast.endings:
            if ending.focus.covers(creature):
                if self._setting.world.on_step:
                    self._setting.world.on_step(1)
                yield ending

    def _weigh(self, creature: int, holds: Callable[[Play], bool]) -> Fraction:
        total = Fraction(0)
        for ending in self._endings(creature):
            play = Play(self._setting, self._dice)
            play.lay(creature, ending.rows.get(creature, self._start[creature]))
            if play.has(creature, Identity) and holds(play):
                total += ending.chance
        return total

    def chance(self, creature: int, outcome: str | type[Component]) -> Fraction:
        """That it ends up with a condition ("petrified"), "down" (out of the fight), or with a class of component."""
        if not isinstance(outcome, str):
            check_class(outcome, Component)
            return self._weigh(creature, lambda play: play.has(creature, outcome))
        if outcome == "down":
            return self._weigh(creature, lambda play: is_down(play, creature))
        chance = self._weigh(creature, lambda play: outcome in conditions(play, creature))
        # A host's rules may derive conditions of their own, so only a near miss of ours is taken for a typo.
        if not chance and outcome not in _CONDITIONS and get_close_matches(outcome.lower(), _CONDITIONS, cutoff=0.8):
            raise unknown("condition", outcome, _CONDITIONS)
        return chance

    def damage(self, creature: int) -> dict[int, Fraction]:
        """The chance of each amount of damage, lethal plus nonlethal, from the least up."""
        spread: dict[int, Fraction] = {}
        for ending in self._endings(creature):
            amount = ending.tallies.get((creature, "damage"), 0)
            spread[amount] = spread.get(amount, Fraction(0)) + ending.chance
        return dict(sorted(spread.items()))

    def expected_damage(self, creature: int) -> Fraction:
        return sum((amount * chance for amount, chance in self.damage(creature).items()), Fraction(0))

    def expected_events(self, kind: type[Event], *outcomes: str, creature: int | None = None) -> Fraction:
        """How many events of a class are expected, of these outcomes and about this creature if any are given.

        For one attack, `expected_events(AttackRolled, "hit", "critical")` is its chance to hit.
        """
        check_class(kind, Event)
        if issubclass(kind, FightEnded) and self._forecast.split:
            raise InvalidValueError("these odds take the targets one at a time; ask `chance(id, 'down')` of each")
        return sum(
            (
                count
                for (event, outcome, main), count in self._forecast.events.items()
                if issubclass(event, kind) and outcome in (outcomes or (outcome,)) and creature in (None, main)
            ),
            Fraction(0),
        )
