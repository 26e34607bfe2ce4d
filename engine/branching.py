"""Exact odds: run the same rules down every branch, merging equal states between steps.

States that differ only in how much damage one creature has taken count as one, with a spread of amounts.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from ..components.base import Bookkeeping
from ..components.body import Health, Position
from .chance import Chance, OpenBranches, Streams, TooManyBranchesError
from .events import Event
from .play import Play, Step, for_each, rejoin
from .spread import Spread, summed
from .unknowns import ROLLED, SO_FAR, NotOpenError, Slopes, parts_of
from .world import Row

MAX_STEPS = 50_000
SAMPLES = 2_000
DAMAGE = "damage"
"""The name of the tally of damage taken."""
_SAMPLING_SEED = 0x0DD5
_BRANCH_WORK, _SUMS_A_STEP = 10, 100  # what branches and their arithmetic cost, in questions put to the rules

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
    course: tuple[Hashable, ...] = ()
    """The first turns of chance that led here, if they were asked for."""


class Forecast(NamedTuple):
    endings: list[Ending]
    events: dict[EventKey, Fraction]
    """How many of each are expected."""
    exact: bool

    @property
    def split(self) -> bool:
        """Whether some creatures were taken one at a time, so that nothing is known of their joint fate."""
        return any(ending.focus.only is not None for ending in self.endings)


class _Victim(NamedTuple):
    """The creature whose damage a state leaves open, and the field of its `Health` that rises with it, if one does."""

    creature: int
    field: str | None


class _State(NamedTuple):
    """With a victim, `play` is as if its damage so far were 0."""

    play: Play
    agenda: tuple[Step, ...]
    focus: Focus
    victim: _Victim | None = None
    course: tuple[Hashable, ...] = ()

    def key(self) -> Hashable:
        tallies = frozenset(self.play.tallies.items())
        return self.agenda, self.focus, self.victim, self.course, self.play.fingerprint(), tallies

    def with_damage(self, amount: int, dice: Chance) -> Play:
        play = self.play.fork(dice)
        if self.victim:
            creature, field = self.victim
            play.tallies[creature, DAMAGE] = amount
            if field:
                health = play.need(creature, Health)
                play.substitute(creature, replace(health, **{field: getattr(health, field) + amount}))
        return play


class _Outcome(NamedTuple):
    state: _State
    key: Hashable
    spread: Spread
    events: list[EventKey]


class _EntangledError(Exception):
    """One target's part of an area changed another creature, so the targets cannot be taken singly."""


class Chronicle(NamedTuple):
    """Keeps branches apart by their first `depth` turns of chance. `name` gives None for any other event."""

    name: Callable[[Event], Hashable | None]
    depth: int

    def extended(self, course: tuple[Hashable, ...], events: Sequence[Event]) -> tuple[Hashable, ...]:
        if len(course) >= self.depth:
            return course
        return (*course, *filter(None, map(self.name, events)))[: self.depth]


_UNTOLD = Chronicle(lambda event: None, 0)


def forecast(play: Play, agenda: Sequence[Step], chronicle: Chronicle = _UNTOLD) -> Forecast:
    """Every way in which these steps can end. `play` is left as it is."""
    start = _State(play, tuple(Step(step.rule, step.args) for step in agenda), Focus())
    try:
        try:
            return _Enumeration(chronicle, singly=True).run(start)
        except _EntangledError:
            return _Enumeration(chronicle, singly=False).run(start)
    except TooManyBranchesError:
        return _sampled(start, chronicle, SAMPLES)


def estimate(play: Play, agenda: Sequence[Step], samples: int) -> Forecast:
    """A few runs on dice of their own, for whoever cannot wait."""
    return _sampled(_State(play, tuple(Step(step.rule, step.args) for step in agenda), Focus()), _UNTOLD, samples)


def _key(event: Event) -> EventKey:
    return type(event), event.outcome, getattr(event, event.involves[0]) if event.involves else None


def _report_work(play: Play, steps: int) -> None:
    if play.world.on_step:
        play.world.on_step(steps)


def _ending(chance: Fraction, play: Play, focus: Focus, course: tuple[Hashable, ...]) -> Ending:
    _report_work(play, 2)
    return Ending(chance, focus, {entity: play.rows[entity] for entity in play.changed}, play.tallies, course)


def _leave_target(play: Play) -> None:
    """Marks the end of one target's part of an area."""


class _Enumeration:
    def __init__(self, chronicle: Chronicle, singly: bool) -> None:
        self._chronicle = chronicle
        self._singly = singly
        self._steps = 0
        self._events: dict[EventKey, Fraction] = {}
        self._needs_plain: dict[Step, set[Slopes]] = {}
        """The numbers that each step was found unable to leave open."""

    def run(self, start: _State) -> Forecast:
        # The longest agendas go first, so that branches which took a detour catch up and merge with the rest.
        waiting: dict[int, dict[Hashable, tuple[_State, list[Spread]]]] = {
            len(start.agenda): {None: (start, [Spread.of(0, Fraction(1))])}
        }
        while longest := max(waiting):
            for state, spreads in waiting.pop(longest).values():
                _report_work(state.play, len(spreads) // 4)
                for after, key, spread, events in self._successors(state, summed(spreads)):
                    _report_work(state.play, 1 + len(events) // 3)
                    waiting.setdefault(len(after.agenda), {}).setdefault(key, (after, []))[1].append(spread)
                    for event, count in Counter(events).items():
                        self._events[event] = self._events.get(event, 0) + spread.chance * count
        endings = [
            _ending(chance, state.with_damage(amount, state.play.dice), state.focus, state.course)
            for state, spreads in waiting[0].values()
            for amount, chance in summed(spreads).chances()
        ]
        return Forecast(endings, self._events, exact=True)

    def _successors(self, state: _State, spread: Spread) -> list[_Outcome]:
        step = state.agenda[0]
        _report_work(state.play, 3)
        if step.rule is _leave_target:
            onward = [state._replace(agenda=state.agenda[1:], focus=state.focus._replace(inside=False))]
        elif step.rule is for_each and self._singly and all(later.rule is not rejoin for later in state.agenda):
            onward = list(_one_branch_per_target(state))
        else:
            return self._take(state, spread, step)
        return [_Outcome(after, after.key(), spread, []) for after in onward]

    def _take(self, state: _State, spread: Spread, step: Step) -> list[_Outcome]:
        plain = self._needs_plain.setdefault(step, set())
        while True:
            parts = [Spread.of(*each) for each in spread.chances()] if SO_FAR in plain else [spread]
            try:
                return [outcome for part in parts for outcome in self._branches(state, part, ROLLED not in plain)]
            except NotOpenError as error:
                plain.add(ROLLED if error.slopes[1] else SO_FAR)

    def _branches(self, state: _State, spread: Spread, opens_a_roll: bool) -> Iterator[_Outcome]:
        dice, least, most, focus = OpenBranches(opens_a_roll), min(spread.ways), max(spread.ways), state.focus
        while True:
            self._steps += 1
            if self._steps > MAX_STEPS:
                raise TooManyBranchesError
            _report_work(state.play, _BRANCH_WORK)
            so_far = dice.region.open(SO_FAR, least, most)
            play = state.with_damage(so_far if least < most else least, dice)
            queued = play.take(state.agenda[0])
            events = list(map(_key, play.events)) if focus.inside or focus.only is None else []
            if focus.inside:
                _check_only_touched(focus.only, play)
            dice.region.closed = True
            victim, amount = _set_damage_aside(play, state.victim)
            _report_work(play, len(spread.ways) * len(dice.open_roll[1]) // _SUMS_A_STEP)
            reached = spread.moved(dice.region, dice.open_roll, *parts_of(amount))
            course = self._chronicle.extended(state.course, play.events) if events else state.course
            after = _State(play, play.past_idle((*queued, *state.agenda[1:])), focus, victim, course)
            if reached.all_ways:
                yield _Outcome(after, after.key(), reached.times(dice.ways, dice.out_of), events)
            if not dice.advance():
                return


def _set_damage_aside(play: Play, victim: _Victim | None) -> tuple[_Victim | None, int]:
    """Take the open damage out of a draft. Any that is left in it is found as the draft is hashed."""
    if victim is None:
        opened = (c for (c, name), amount in play.tallies.items() if name == DAMAGE and any(parts_of(amount)[0]))
        if (creature := next(opened, None)) is None:
            return None, 0
        victim = _Victim(creature, None)
    amount, health = play.tallies.pop((victim.creature, DAMAGE)), play.get(victim.creature, Health)
    rising = (field for field in (victim.field, "damage", "nonlethal") if health and field)
    field = next((field for field in rising if not any(parts_of(getattr(health, field) - amount)[0])), None)
    if health and field:
        play.substitute(victim.creature, replace(health, **{field: getattr(health, field) - amount}))
    return _Victim(victim.creature, field), amount


def _one_branch_per_target(state: _State) -> Iterator[_State]:
    agenda, focus = state.agenda, state.focus
    parts: Any = agenda[0].args
    rule, targets, args = parts
    if focus.only is not None or focus.without or len(set(targets)) < len(targets):
        raise _EntangledError  # a second area, or a target met twice
    for target in targets:
        own = Step(rule, (target, *args)), Step(_leave_target, ()), *agenda[1:]
        yield state._replace(agenda=own, focus=Focus(target, inside=True))
    yield state._replace(agenda=agenda[1:], focus=Focus(without=frozenset(targets)))


def _check_only_touched(target: int | None, play: Play) -> None:
    for change in play.take_changes():
        part = change.new or change.old
        if change.entity != target and (isinstance(part, Position) or not isinstance(part, Bookkeeping)):
            raise _EntangledError


def _sampled(start: _State, chronicle: Chronicle, samples: int) -> Forecast:
    dice = Streams(_SAMPLING_SEED, {})
    endings = []
    events: Counter[EventKey] = Counter()
    for _ in range(samples):
        play = start.play.fork(dice)
        play.run(start.agenda)
        events.update(map(_key, play.events))
        endings.append(_ending(Fraction(1, samples), play, start.focus, chronicle.extended((), play.events)))
    return Forecast(endings, {key: Fraction(count, samples) for key, count in events.items()}, exact=False)
