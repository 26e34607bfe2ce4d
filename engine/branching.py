"""Exact odds: run the same rules down every branch, merging equal states between steps.

States that differ only in how much damage one creature has taken count as one, with a spread of amounts.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, takewhile
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from ..components.base import Bookkeeping
from ..components.body import Health, Position
from .chance import Chance, OpenBranches, Streams, TooManyBranchesError
from .events import Event
from .play import Play, Step, for_each, rejoin
from .plugin import Rule
from .spread import Spread, summed
from .targets import Draw, for_each_sharing, one_at_a_time
from .unknowns import SO_FAR, NotOpenError, parts_of
from .world import Row

MAX_STEPS = 50_000
SAMPLES = 2_000
DAMAGE = "damage"
"""The name of the tally of damage taken."""
_WIDEST_STRIDE = 4  # a half of a half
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


class _Openness(NamedTuple):
    """Which numbers a step can leave open, as far as is known."""

    so_far: bool = True
    stride: int = 1
    """Of its first roll, as `OpenBranches` takes it."""
    second_roll: bool = True

    def after(self, error: NotOpenError) -> "_Openness":
        if self.second_roll and error.slopes[0]:  # it shares its place with the damage so far, and is given up first
            return self._replace(second_roll=False)
        if not error.slopes[1]:
            return self._replace(so_far=False)
        stride = self.stride * error.stride
        return self._replace(stride=stride if self.stride < stride <= _WIDEST_STRIDE else 0)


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
        self._opennesses: dict[Step, _Openness] = {}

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
        elif step.rule in _SPLITS and self._singly and all(later.rule is not rejoin for later in state.agenda):
            onward = list(_one_branch_per_target(state, _SPLITS[step.rule](state.agenda)))
        else:
            return self._take(state, spread, step)
        return [_Outcome(after, after.key(), spread, []) for after in onward]

    def _take(self, state: _State, spread: Spread, step: Step) -> list[_Outcome]:
        while True:
            openness = self._opennesses.get(step, _Openness())
            parts = [spread] if openness.so_far else [Spread.of(*each) for each in spread.chances()]
            try:
                return [outcome for part in parts for outcome in self._branches(state, part, openness)]
            except NotOpenError as error:
                self._opennesses[step] = openness.after(error)

    def _branches(self, state: _State, spread: Spread, openness: _Openness) -> Iterator[_Outcome]:
        least, most, focus = min(spread.ways), max(spread.ways), state.focus
        dice = OpenBranches(openness.stride, opens_two=openness.second_roll and least == most)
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
            before = Spread.rolled(dice.second_roll, spread.chance) if dice.second_roll else spread
            _report_work(play, len(before.ways) * len(dice.open_roll) // _SUMS_A_STEP)
            reached = before.moved(dice.region, dice.open_roll, *parts_of(amount))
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


class _Parts(NamedTuple):
    """An agenda, cut into what happens to each target and what follows for everyone."""

    own: Sequence[tuple[int, tuple[Step, ...]]]
    rest: tuple[Step, ...]
    once: tuple[Step, ...] = ()
    """What is counted once for them all."""


def _parts_of_each(agenda: tuple[Step, ...]) -> _Parts:
    parts: Any = agenda[0].args
    rule, targets, args = parts
    return _Parts([(target, (Step(rule, (target, *args)),)) for target in targets], agenda[1:])


def _parts_of_sharing(agenda: tuple[Step, ...]) -> _Parts:
    """Each target draws for itself. Its own odds are the same for that, and the roll can stay open."""
    parts: Any = agenda[0].args
    draw, rule, targets, args = parts
    own = [(target, (Step(_draw_alone, (draw, rule, target, args)),)) for target in targets]
    return _Parts(own, agenda[1:], (Step(draw, args),))


def _draw_alone(play: Play, draw: Draw, rule: Rule, target: int, args: tuple[Hashable, ...]) -> None:
    drawn = draw(play, *args)
    play.events.clear()
    rule(play, target, *drawn)


def _parts_of_run(agenda: tuple[Step, ...]) -> _Parts:
    run: list[Any] = list(takewhile(lambda step: step.rule in agenda[0].args, agenda[1:]))
    own = [(target, tuple(steps)) for target, steps in groupby(run, lambda step: step.args[0])]
    return _Parts(own, agenda[1 + len(run) :])


_SPLITS: dict[Rule, Callable[[tuple[Step, ...]], _Parts]] = {
    for_each: _parts_of_each,
    for_each_sharing: _parts_of_sharing,
    one_at_a_time: _parts_of_run,
}


def _one_branch_per_target(state: _State, parts: _Parts) -> Iterator[_State]:
    targets = frozenset(target for target, _ in parts.own)
    if state.focus != Focus() or len(targets) < len(parts.own):
        raise _EntangledError  # a second area, or a target met twice
    for target, steps in parts.own:
        yield state._replace(agenda=(*steps, Step(_leave_target, ()), *parts.rest), focus=Focus(target, inside=True))
    yield state._replace(agenda=(*parts.once, *parts.rest), focus=Focus(without=targets))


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
