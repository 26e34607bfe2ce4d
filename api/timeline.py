"""Travelling through a fight. Any moment is rebuilt from the changes that events recorded, and no rule runs."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..components.base import Component, type_name
from ..components.body import Side
from ..components.turns import Action, Command, Round
from ..engine.events import Change, Event
from ..engine.world import TABLE, Row
from ..errors import InvalidValueError
from ..formats.messages import folded
from ..formats.rulebook import topic_of, topics
from ..systems.actions import EndTurn
from ..systems.economy import ActionBegun
from ..systems.roguelike import ActionLost
from ..systems.trace import Ruled
from ..systems.turns import RoundStarted, TurnStarted
from .encounter import Encounter
from .examiner import Examiner
from .ledger import Ledger, Ran

State: TypeAlias = dict[int, dict[type[Any], Component]]
"""Each entity's stored components. States share the dicts of the entities that they have in common."""

VIEWPOINT = "\0viewpoint"
"""The side on which a moment's viewer stands alone."""
_KEYFRAME = 128  # events between two kept states


class Span(Struct, frozen=True):
    """A stretch of events, by their ids."""

    first: int
    last: int
    round: int
    creature: int | None
    """Whose turn it lies in."""
    phase: str = ""
    """One of "setup", "round-start", "turn-start", "turn-end", "round-end" and "referee", or an action's name."""


class Breakpoint(Struct, frozen=True, kw_only=True):
    """It matches the events that fit all that it names."""

    rule: str | None = None
    """An id, or a topic such as "gaze"."""
    event: str | None = None
    """A kebab-case class name, such as "save-rolled"."""
    creature: int | None = None
    condition: str | None = None
    """It stops where this is gained."""

    def matches(self, event: Event) -> bool:
        return (
            (self.rule is None or any(self.rule in (rule, topic_of(rule)) for rule in event.rules))
            and self.event in (None, type_name(type(event).__name__))
            and self.creature in (None, *event.creatures)
            and self.condition in (None, getattr(event, "gained", None) and getattr(event, "condition", None))
        )


class Moment(Examiner):
    """The fight just after one event. It answers the questions that an `Encounter` does, and cannot be changed."""

    viewpoint: str | None = None
    """With a viewer, the side to pass to `view` and `lighting` for what that one creature knows."""

    @property
    def entities(self) -> list[int]:
        """The ids of its creatures, items and zones, and 0."""
        return sorted(self._ledger.setting.world.rows)

    def components(self, entity: int) -> list[Component]:
        """All that a creature or an item has, or with 0 the fight as a whole. Traits are inside `Traits`."""
        return self._now().rows[entity].stored()


class Timeline:
    """A fight's events as they stand now. It does not follow the fight any further."""

    def __init__(self, fight: Encounter) -> None:
        ledger, pending = fight._ledger, fight._ledger.pending
        self.fight = fight
        self._finished = list(ledger.trace)
        self._waiting = Ran(pending.command, pending.answered, list(pending.play.events), {}) if pending else None
        self._commands = [ran for ran in (*self._finished, self._waiting) if ran and ran.events]
        self._dice = dict(ledger.dice)
        self._history, self._forgotten = list(ledger.history), ledger.forgotten
        self.events: Sequence[Event] = [event for ran in self._commands for event in ran.events]
        self.first = self.events[0].id if self.events else ledger.last_event + 1
        self.last = self.first + len(self.events) - 1
        """The ids of the first and last events. `first - 1` stands for the time before them all."""
        self._starts = [ran.events[0].id for ran in self._commands]
        now = {entity: {type(part): part for part in row.stored()} for entity, row in ledger.setting.world.rows.items()}
        undone = (change for ran in reversed(self._finished) for change in ran.undoing())
        self._keyframes = [_changed(now, undone)]
        for start in range(0, len(self.events) - _KEYFRAME + 1, _KEYFRAME):
            self._keyframes.append(_changed(self._keyframes[-1], _changes(self.events[start : start + _KEYFRAME])))
        self._rows: dict[int, tuple[dict[type[Any], Component], Row]] = {}
        self._texts: dict[str, list[str]] = {}
        self._names = dict(fight._names)
        self.phases: Sequence[Span] = _joined(self._phase_of_each())
        self.turns: Sequence[Span] = _joined(replace(span, phase="") for span in self.phases)

    def _check(self, event: int, *, or_before: bool = False) -> None:
        if type(event) is not int or not self.first - or_before <= event <= self.last:
            raise InvalidValueError(f"there is no event {event!r}; this timeline runs from {self.first} to {self.last}")

    def event(self, event: int) -> Event:
        self._check(event)
        return self.events[event - self.first]

    def command(self, event: int) -> Command:
        """The one that led to an event."""
        return self._ran(event).command

    def events_of_command(self, event: int) -> list[Event]:
        """All that came of the command that led to an event."""
        return list(self._ran(event).events)

    def resting_point(self, event: int) -> int:
        """The last event of this one's command; or of the command before, if a choice in this one still waits."""
        if event < self.first:
            return event
        ran = self._ran(event)
        return ran.events[0].id - 1 if ran is self._waiting else ran.events[-1].id

    def _ran(self, event: int) -> Ran:
        self._check(event)
        return self._commands[bisect_right(self._starts, event) - 1]

    def _state(self, event: int) -> State:
        keyframe, rest = divmod(event - self.first + 1, _KEYFRAME)
        start = keyframe * _KEYFRAME
        return _changed(self._keyframes[keyframe], _changes(self.events[start : start + rest]))

    def _row(self, entity: int, parts: dict[type[Any], Component]) -> Row:
        known = self._rows.get(entity)
        if known is None or known[0] is not parts:
            row = Row()
            for kind, part in parts.items():
                row.put(kind, part)
            known = self._rows[entity] = parts, row
        return known[1]

    def at(self, event: int, *, viewer: int | None = None) -> Moment:
        """The fight just after an event. `viewer` is a creature whose own knowledge is wanted."""
        self._check(event, or_before=True)
        state, original = self._state(event), self.fight._ledger
        if viewer is not None:
            if Side not in state.get(viewer, ()):
                raise InvalidValueError(f"there is no creature {viewer!r} at event {event}")
            state[viewer] = {**state[viewer], Side: Side(VIEWPOINT)}
        world = original.setting.world.detached({entity: self._row(entity, parts) for entity, parts in state.items()})
        ledger = Ledger(replace(original.setting, world=world), original.seed, 0)
        ledger.closed = True
        moment = Moment(ledger, self.fight._codec)
        moment._names, moment._narrators = self.fight._names, self.fight._narrators
        moment._sides = {*self.fight._sides, VIEWPOINT}
        moment.viewpoint = None if viewer is None else VIEWPOINT
        return moment

    def stops(self, breakpoint: Breakpoint) -> list[int]:
        """The ids of the events that match."""
        return [event.id for event in self.events if breakpoint.matches(event)]

    def search(self, words: str, *, lang: str = "en") -> list[int]:
        """The ids of the events whose sentence, topic or rules hold all these words; case and accents aside."""
        if lang not in self._texts:
            titles = {topic.id: topic.title for topic in topics(lang)}
            self._texts[lang] = [
                folded(" ".join((self.fight.describe(e, lang=lang), titles.get(topic_of(e.rule), ""), *e.rules)))
                for e in self.events
            ]
        wanted = folded(words).split()
        return [n for n, text in enumerate(self._texts[lang], self.first) if all(word in text for word in wanted)]

    def name(self, creature: int) -> str:
        """Even of one that has left."""
        return self._names.get(creature, "?")

    def _phase_of_each(self) -> Iterator[Span]:
        now: Any = self._keyframes[0].get(TABLE, {}).get(Round) or Round(0)
        for ran in self._commands:
            if isinstance(ran.command, Action) and now.current is None:
                yield from _roguelike_turn(ran.command, ran.events, now.number)
                continue
            phases: dict[int | None, str] = {}
            turn_passed = False
            for event in ran.events:
                for change in event.changes:
                    if isinstance(change.new, Round):
                        now, turn_passed = change.new, True
                phase = phases[event.id] = phases.get(event.cause) or _phase(event, ran.command, now, turn_passed)
                yield Span(event.id, event.id, now.number, now.current, phase)


def _phase(root: Event, command: Command, now: Round, turn_passed: bool) -> str:
    if not now.number:
        return "setup"
    if isinstance(root, RoundStarted):
        return "round-start"
    if turn_passed or isinstance(root, TurnStarted):
        return "round-end" if now.current is None else "turn-start"
    if not isinstance(command, Action):
        return "referee"
    return "turn-end" if isinstance(command, EndTurn) else type_name(type(command).__name__)


def _roguelike_turn(action: Action, events: Iterable[Event], number: int) -> Iterator[Span]:
    """It begins, acts and ends in one command."""
    phase = "turn-start"
    for event in events:
        if event.cause is None and isinstance(event, ActionBegun | ActionLost):
            phase = type_name(type(action).__name__)
        elif event.cause is None and isinstance(event, Ruled) and event.rule == "d20.action-economy":
            phase = "turn-end"
        yield Span(event.id, event.id, number, action.actor, phase)


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in spans:
        if joined and replace(joined[-1], first=span.first, last=span.last) == span:
            joined[-1] = replace(joined[-1], last=span.last)
        else:
            joined.append(span)
    return joined


def _changes(events: Iterable[Event]) -> Iterator[Change]:
    return (change for event in events for change in event.changes)


def _changed(state: Mapping[int, dict[type[Any], Component]], changes: Iterable[Change]) -> State:
    touched: State = {}
    for change in changes:
        if change.entity not in touched:
            touched[change.entity] = dict(state.get(change.entity, ()))
        if change.new is None:
            del touched[change.entity][type(change.old)]
        else:
            touched[change.entity][type(change.new)] = change.new
    return {entity: parts for entity, parts in {**state, **touched}.items() if parts}
