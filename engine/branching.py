"""Exact odds: run the same rules down every branch, merging equal states between steps."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from ..components.base import Bookkeeping
from ..components.body import Position
from .chance import Branches, Streams, TooManyBranchesError
from .events import Event
from .play import Play, Step, for_each
from .world import Row

MAX_STEPS = 50_000
SAMPLES = 2_000
_SAMPLING_SEED = 0x0DD5

EventKey: TypeAlias = tuple[type[Event], str, int | None]
"""An event's class, outcome and main creature."""


class Focus(NamedTuple):
    """Whose fate a branch tells: one creature's, or everyone's but those that have branches of their own."""

    only: int | None = None
    without: frozenset[int] = frozenset()
    inside: bool = False  # whether that one creature's own part of an area is being run

    def covers(self, creature: int) -> bool:
        return creature == self.only if self.only is not None else creature not in self.without


class Ending(NamedTuple):
    chance: Fraction
    focus: Focus
    rows: dict[int, Row]
    tallies: dict[tuple[int, str], int]


class Forecast(NamedTuple):
    endings: list[Ending]
    events: dict[EventKey, Fraction]
    """How many of each are expected."""
    exact: bool

    @property
    def split(self) -> bool:
        """Whether some creatures were taken one at a time, so that nothing is known of their joint fate."""
        return any(ending.focus.only is not None for ending in self.endings)


class _State(NamedTuple):
    play: Play
    agenda: tuple[Step, ...]
    focus: Focus


class _EntangledError(Exception):
    """One target's part of an area changed another creature, so the targets cannot be taken singly."""


def forecast(play: Play, agenda: Sequence[Step]) -> Forecast:
    """Every way in which these steps can end. `play` is left as it is."""
    start = _State(play, tuple(Step(step.rule, step.args) for step in agenda), Focus())
    try:
        try:
            return _Enumeration(singly=True).run(start)
        except _EntangledError:
            return _Enumeration(singly=False).run(start)
    except TooManyBranchesError:
        return _sampled(start)


def _key(event: Event) -> EventKey:
    return type(event), event.outcome, getattr(event, event.involves[0]) if event.involves else None


def _ending(chance: Fraction, play: Play, focus: Focus) -> Ending:
    return Ending(chance, focus, {entity: play.rows[entity] for entity in play.changed}, play.tallies)


def _leave_target(play: Play) -> None:
    """Marks the end of one target's part of an area."""


class _Enumeration:
    def __init__(self, singly: bool) -> None:
        self._singly = singly
        self._steps = 0
        self._events: dict[EventKey, Fraction] = {}

    def run(self, start: _State) -> Forecast:
        # The longest agendas go first, so that branches which took a detour catch up and merge with the rest.
        waiting: dict[int, dict[Hashable, tuple[_State, Fraction]]] = {len(start.agenda): {None: (start, Fraction(1))}}
        while longest := max(waiting):
            for state, chance in waiting.pop(longest).values():
                for after, share in self._successors(state, chance):
                    peers = waiting.setdefault(len(after.agenda), {})
                    key = after.agenda, after.focus, after.play.fingerprint(), frozenset(after.play.tallies.items())
                    peers[key] = after, (peers[key][1] + share if key in peers else share)
        endings = [_ending(chance, state.play, state.focus) for state, chance in waiting[0].values()]
        return Forecast(endings, self._events, exact=True)

    def _successors(self, state: _State, chance: Fraction) -> Iterator[tuple[_State, Fraction]]:
        step, rest, focus = state.agenda[0], state.agenda[1:], state.focus
        if step.rule is _leave_target:
            yield _State(state.play, rest, focus._replace(inside=False)), chance
            return
        if step.rule is for_each and self._singly:
            yield from ((branch, chance) for branch in _one_branch_per_target(state))
            return
        dice = Branches()
        while True:
            self._steps += 1
            if self._steps > MAX_STEPS:
                raise TooManyBranchesError
            play = state.play.fork(dice)
            queued = play.take(step)
            share = chance if dice.ways == dice.out_of else chance * Fraction(dice.ways, dice.out_of)
            if focus.inside:
                _check_only_touched(focus.only, play)
            if focus.inside or focus.only is None:
                for key in map(_key, play.events):
                    self._events[key] = self._events.get(key, 0) + share
            yield _State(play, (*queued, *rest), focus), share
            if not dice.advance():
                return


def _one_branch_per_target(state: _State) -> Iterator[_State]:
    play, agenda, focus = state
    parts: Any = agenda[0].args
    rule, targets, args = parts
    if focus.only is not None or focus.without or len(set(targets)) < len(targets):
        raise _EntangledError  # a second area, or a target met twice
    for target in targets:
        yield _State(
            play, (Step(rule, (target, *args)), Step(_leave_target, ()), *agenda[1:]), Focus(target, inside=True)
        )
    yield _State(play, agenda[1:], Focus(without=frozenset(targets)))


def _check_only_touched(target: int | None, play: Play) -> None:
    for change in play.take_changes():
        part = change.new or change.old
        if change.entity != target and (isinstance(part, Position) or not isinstance(part, Bookkeeping)):
            raise _EntangledError


def _sampled(start: _State) -> Forecast:
    dice = Streams(_SAMPLING_SEED, {})
    endings = []
    events: Counter[EventKey] = Counter()
    for _ in range(SAMPLES):
        play = start.play.fork(dice)
        play.run(start.agenda)
        events.update(map(_key, play.events))
        endings.append(_ending(Fraction(1, SAMPLES), play, start.focus))
    return Forecast(endings, {key: Fraction(count, SAMPLES) for key, count in events.items()}, exact=False)
