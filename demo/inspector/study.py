"""What the inspector is looking at: one run of a fight, one moment of it, and the creatures in question."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from ...api.branches import fork
from ...api.encounter import Encounter
from ...api.replay import retraced
from ...api.timeline import Breakpoint, Moment, Timeline
from ...components.body import Identity, Side
from ...engine.events import Event

T = TypeVar("T")
RunKind: TypeAlias = Literal["fight", "sandbox", "branch", "example"]

_UNDO_DEPTH = 200


class Member(NamedTuple):
    identity: Identity
    side: str


class Run(NamedTuple):
    timeline: Timeline
    kind: RunKind


class Study:
    """No run is ever changed. An edit or a branch makes another, and `undo` goes back to the one before."""

    def __init__(self, fight: Encounter, event: int | None = None, kind: RunKind = "fight") -> None:
        self.breakpoints: list[Breakpoint] = []
        self.subject: int | None = None
        """The entity in the panel, whose overlays are drawn."""
        self.other: int | None = None
        self.pinned = False
        """Whether the person chose these two. Otherwise they follow the events."""
        self.viewer: int | None = None
        self.rule = ""
        self._earlier: list[tuple[Run, int]] = []
        self._enter(Run(Timeline(retraced(fight)), kind), event)

    def _enter(self, run: Run, event: int | None) -> None:
        self.run, self.timeline = run, run.timeline
        self.cast = _cast_of(run.timeline)
        """Everyone who is there at any time."""
        sides = [member.side for member in self.cast.values()]
        self.home_side = "heroes" if "heroes" in sides or not sides else sides[0]
        """The one that has the allies' colour."""
        self._of_the_run: dict[Hashable, Any] = {}
        self.go(_last_outcome(run.timeline) if event is None else event)

    def go(self, event: int) -> None:
        """To that event, or the nearest that there is."""
        timeline = self.timeline
        self.event = min(max(event, timeline.first), timeline.last)
        self.moment: Moment = timeline.at(self.event)
        self.present = self.moment.creatures
        self._of_the_moment: dict[Hashable, Any] = {}
        if self.viewer not in self.present:
            self.viewer = None
        if self.subject not in self.moment.entities:
            self.subject, self.pinned = next(iter(self.present), 0), False
        if self.other not in self.present:
            self.other = None
        if (now := self.happening) is not None:
            self.attend_to(now)

    @property
    def happening(self) -> Event | None:
        return self.timeline.event(self.event) if self.timeline.events else None

    @property
    def creature(self) -> int | None:
        """The subject, if it is one."""
        return self.subject if self.subject in self.present else None

    @property
    def before_the_command(self) -> Moment:
        return self.kept("before", lambda: self.timeline.at(self.timeline.events_of_command(self.event)[0].id - 1))

    def attend_to(self, event: Event) -> None:
        """Show its rule, and its creatures. The other party to an effect is found among its causes."""
        self.rule = event.rule
        there = [creature for creature in event.creatures if creature in self.present]
        if self.pinned or not there:
            return
        self.subject, self.other, link = there[0], None, event
        while True:
            self.other = next((c for c in link.creatures if c != self.subject and c in self.present), None)
            if self.other is not None or link.cause is None:
                return
            link = self.timeline.event(link.cause)

    def choose(self, subject: int) -> None:
        self.subject, self.other, self.pinned = subject, self.creature if subject == self.other else self.other, True

    def choose_other(self, other: int) -> None:
        if other != self.subject:
            self.other, self.pinned = other, True

    def unpin(self) -> None:
        self.pinned = False
        self.go(self.event)

    def kept(self, key: Hashable, make: Callable[[], T], *, for_the_run: bool = False) -> T:
        """Worked out once for this moment, or for all of this run."""
        memo = self._of_the_run if for_the_run else self._of_the_moment
        if key not in memo:
            memo[key] = make()
        value: T = memo[key]
        return value

    @property
    def stops(self) -> Sequence[int]:
        """The events at which a breakpoint matches."""
        wanted = tuple(self.breakpoints)
        return self.kept(wanted, lambda: sorted({n for b in wanted for n in self.timeline.stops(b)}), for_the_run=True)

    def go_to_next(self, events: Sequence[int], step: int) -> bool:
        """To the nearest of these events in that direction. False if there is none."""
        ahead = [event for event in events if (event - self.event) * step > 0]
        if ahead:
            self.go(min(ahead) if step > 0 else max(ahead))
        return bool(ahead)

    def stop_at_first(self, rule: str) -> bool:
        """Break on a rule, and go to where it first fires. False if it never does."""
        if stops := self.timeline.stops(wanted := Breakpoint(rule=rule)):
            self.breakpoints += [wanted] * (wanted not in self.breakpoints)
            self.go(stops[0])
        return bool(stops)

    def take_up(self, fight: Encounter, kind: RunKind, event: int | None = None, *, is_another: bool = False) -> None:
        """Look at another run."""
        timeline = Timeline(retraced(fight))
        self._earlier = [*self._earlier[1 - _UNDO_DEPTH :], (self.run, self.event)]
        if is_another:  # in another fight, the same ids mean other creatures
            self.pinned, self.viewer = False, None
            self.breakpoints = [each for each in self.breakpoints if each.creature is None]
        self._enter(Run(timeline, kind), event)

    def edit(self, change: Callable[[Encounter], T]) -> T:
        """Change a copy of the fight, as it stands at the end of this command. A refusal changes nothing."""
        with fork(self.timeline, self.timeline.resting_point(self.event)) as fight:
            result = change(fight)
        self.take_up(fight, "sandbox", fight._ledger.last_event)
        return result

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        if self._earlier:
            self._enter(*self._earlier.pop())


def _last_outcome(timeline: Timeline) -> int:
    return next((event.id for event in reversed(timeline.events) if event.in_log and event.creatures), timeline.last)


def _cast_of(timeline: Timeline) -> dict[int, Member]:
    opening = timeline.at(timeline.first - 1)
    parts = [(creature, part) for creature in opening.creatures for part in opening.components(creature)]
    parts += ((change.entity, change.new) for event in timeline.events for change in event.changes if change.new)
    sides = {entity: part.name for entity, part in reversed(parts) if isinstance(part, Side)}
    return {entity: Member(part, sides.get(entity, "")) for entity, part in parts if isinstance(part, Identity)}
