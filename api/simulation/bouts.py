"""One fight of a simulation, played and boiled down to a few counts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias, get_args

from msgspec import Struct

from ...components.body import Identity, Side, Text
from ...components.conditions import Conditions
from ...components.surroundings import Ambient
from ...engine.events import Event
from ...engine.geometry import Cell, Grid
from ...engine.plugin import Plugin
from ...formats.scenarios import Scenario
from ...systems.casting import SpellCast
from ...systems.conditions import DOWN, ConditionChanged
from ...systems.health import Damaged
from ...systems.spells import AreaFilled
from ...systems.strikes import AttackRolled
from ..ai import AI
from ..encounter import Encounter
from ..playing import play_out
from ..staging import stage
from .results import FightSummary

_ANY_EFFECT = "effect.from-actions"
_STEPS = (_ANY_EFFECT, "d20.saves", "d20.checks", "d20.attack-roll", "d20.action-economy", "d20.initiative", "d20.time")
"""Rules that lie on the way to many outcomes, and so say nothing of what brought one about."""


class Setup(Struct, frozen=True):
    """All that a fight needs but its seed."""

    scenario: Scenario
    grid: Grid | None
    at: Mapping[str, Cell]
    light: Ambient | None
    ai: Mapping[str, AI]
    plugins: tuple[Plugin, ...]
    max_rounds: int

    def staged(self, seed: int) -> Encounter:
        return stage(
            self.scenario, seed=seed, grid=self.grid, at=self.at, light=self.light, ai=self.ai, plugins=self.plugins
        )


class Who(NamedTuple):
    name: str
    side: str
    latecomer: bool = False


class Means(NamedTuple):
    rule: str
    name: str
    against: str


Figure: TypeAlias = Literal["dead", "down", "taken", "dealt"]
Count: TypeAlias = tuple[Who | Means, Figure]


class Bout(NamedTuple):
    summary: FightSummary
    finished: bool
    counts: Counter[Count]


def not_automated(fight: Encounter) -> dict[str, tuple[str, ...]]:
    texts = {fight.sheet(creature)["name"]: fight.get_all(creature, Text) for creature in sorted(fight.creatures)}
    return {name: tuple(dict.fromkeys(text.name for text in held)) for name, held in texts.items() if held}


def play_bout(setup: Setup, seed: int) -> Bout:
    with setup.staged(seed) as fight:
        placed = {Who(entrant.creature.name, entrant.side) for entrant in setup.scenario.entrants}
        record = _Record(fight, placed)
        record.read(fight.events)
        for events in play_out(fight, max_rounds=setup.max_rounds):
            record.read(events)
        counts = record.close(fight)
        ours = [who for who in placed if who.side == setup.scenario.player]
        figures = (sum(counts[who, what] for who in ours) for what in get_args(Figure))
        summary = FightSummary(seed, fight.winner, min(fight.round, setup.max_rounds), *figures)
        return Bout(summary, fight.over, counts)


class _Record:
    """Who hurt and felled whom, and by what, as the events tell it."""

    def __init__(self, fight: Encounter, placed: set[Who]) -> None:
        self._unclaimed = set(placed)
        self._cast: dict[int, Who] = {}
        self._counts: Counter[Count] = Counter()
        self._felled: dict[int, dict[str, Means]] = {}
        """The conditions that keep each creature down, with what brought them."""
        self._falls: dict[int, Means] = {}
        """What first laid each of them low."""
        self._meet(fight.events)
        for creature in fight.creatures:  # a fight that is taken up in mid-course has no events for their arrival
            self._name(creature, fight.sheet(creature)["name"], fight.side(creature))

    def _name(self, creature: int, name: str, side: str) -> None:
        if creature not in self._cast:
            self._cast[creature] = Who(name, side, Who(name, side) not in self._unclaimed)
            self._unclaimed.discard(Who(name, side))

    def _meet(self, events: Iterable[Event]) -> None:
        names, sides = {}, {}
        for change in (change for event in events for change in event.changes if change.old is None):
            if isinstance(change.new, Identity):
                names[change.entity] = change.new.name
            elif isinstance(change.new, Side):
                sides[change.entity] = change.new.name
        for creature, name in names.items():
            self._name(creature, name, sides[creature])

    def read(self, events: list[Event]) -> None:
        self._meet(events)
        by_id = {event.id: event for event in events}
        for event in events:
            if isinstance(event, Damaged) and event.amount:
                victim = self._cast[event.creature]
                self._counts[victim, "taken"] += event.amount
                self._counts[_means(event, by_id, victim.side), "taken"] += event.amount
                if event.source in self._cast and event.source != event.creature:
                    self._counts[self._cast[event.source], "dealt"] += event.amount
            elif isinstance(event, ConditionChanged) and event.condition in DOWN:
                felled = self._felled.setdefault(event.creature, {})
                if event.gained:
                    felled[event.condition] = _means(event, by_id, self._cast[event.creature].side)
                    self._falls.setdefault(event.creature, felled[event.condition])
                else:
                    felled.pop(event.condition, None)
        # Only now, since one who bleeds to death stops being unconscious just before it is dead.
        self._falls = {creature: means for creature, means in self._falls.items() if self._felled[creature]}

    def close(self, fight: Encounter) -> Counter[Count]:
        present = set(fight.creatures)
        for creature, who in self._cast.items():
            felled = self._felled.get(creature, {})
            held = (fight.get(creature, Conditions) or Conditions()).names if creature in present else felled
            if "dead" in held:
                self._counts[who, "dead"] = 1
            if not DOWN.isdisjoint(held):
                self._counts[who, "down"] = 1
            if "dead" in felled:
                self._counts[felled["dead"], "dead"] += 1
            if felled:
                self._counts[self._falls[creature], "down"] += 1
        return self._counts


def _lineage(event: Event, by_id: Mapping[int, Event]) -> Iterator[Event]:
    link: Event | None = event
    while link is not None:
        yield link
        link = by_id.get(link.cause or 0)


def _means(event: Event, by_id: Mapping[int, Event], against: str) -> Means:
    """The nearest rule that says what happened, and the weapon or spell that it happened by."""
    rule = None
    for link in _lineage(event, by_id):
        if not isinstance(link, ConditionChanged | AreaFilled) and link.rule not in _STEPS:
            rule = rule or link.rule
        if isinstance(link, AttackRolled | SpellCast | AreaFilled):
            name = link.weapon if isinstance(link, AttackRolled) else link.name
            return Means(rule or _ANY_EFFECT, name, against)
    return Means(rule or event.rule, "", against)
