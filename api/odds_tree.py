"""An action's odds as a tree: each turn of chance, with how likely it is and what follows."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from ..engine.branching import DAMAGE, Chronicle, Ending, forecast
from ..engine.events import Event
from ..engine.play import Play, Step
from ..formats.narration import Narrator
from ..systems.conditions import ConditionChanged
from .odds import Odds


class Outcome(Struct, frozen=True):
    """Its `branches` may add up to less than its `chance`: in the rest, nothing more is rolled."""

    text: str
    rule: str
    chance: Fraction
    """Of getting this far, from the start of the action."""
    damage: Fraction
    """What everyone is expected to take in all, given that it gets this far."""
    branches: tuple["Outcome", ...]


class OddsTree(Struct, frozen=True):
    odds: Odds
    trees: dict[int | None, tuple[Outcome, ...]]
    """By creature for those in an area, who are taken one at a time. Under None is all the rest."""


def odds_tree(play: Play, steps: Sequence[Step], depth: int, say: Narrator) -> OddsTree:
    examples: dict[Hashable, Event] = {}

    def name(event: Event) -> Hashable | None:
        rolled = event.outcome and event.in_log and (hasattr(event, "die") or hasattr(event, "chance"))
        if not rolled and not (isinstance(event, ConditionChanged) and event.gained and event.in_log):
            return None
        about = (getattr(event, field, "") for field in ("name", "weapon", "condition"))
        key = type(event), event.outcome, *event.creatures, *about
        examples.setdefault(key, event)
        return key

    def grown(endings: list[Ending], level: int) -> tuple[Outcome, ...]:
        forks: dict[Hashable, list[Ending]] = {}
        for ending in endings:
            if len(ending.course) > level:
                forks.setdefault(ending.course[level], []).append(ending)
        outcomes = []
        for key, these in forks.items():
            event, chance = examples[key], sum((ending.chance for ending in these), Fraction(0))
            damage = sum(ending.chance * _damage_in(ending) for ending in these) / chance
            outcomes.append(Outcome(say.entry(event).text, event.rule, chance, damage, grown(these, level + 1)))
        return tuple(sorted(outcomes, key=lambda outcome: -outcome.chance))

    found = forecast(play, steps, Chronicle(name, depth))
    by_creature = groupby(sorted(found.endings, key=lambda e: e.focus.only or 0), key=lambda e: e.focus.only)
    trees = {creature: grown(list(endings), 0) for creature, endings in by_creature}
    return OddsTree(Odds(play, found), {creature: tree for creature, tree in trees.items() if tree})


def _damage_in(ending: Ending) -> int:
    return sum(n for (creature, name), n in ending.tallies.items() if name == DAMAGE and ending.focus.covers(creature))
