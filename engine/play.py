"""What a rule works with: a draft, the dice, the other rules, the record, and the steps still to come."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import dropwhile
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from ..components.creature import Creature
from ..components.ruleset import Ruleset
from ..components.turns import Elapsed, Round
from ..errors import StonegazeError
from .chance import Chance
from .choices import Choice, by_default
from .dice import Dice, Roll, parse_dice
from .draft import Draft
from .events import Event, Witness
from .plugin import Phase, Registry, Rule
from .world import TABLE, Row, World

Q = TypeVar("Q")
E = TypeVar("E", bound=Event)

MAX_STEPS = 200_000
MAX_DEPTH = 64
_NO_KINDS: frozenset[type[Any]] = frozenset()


class Step(NamedTuple):
    """A rule to run later. Its arguments are plain, hashable data, so that equal futures can be merged."""

    rule: Rule
    args: tuple[Hashable, ...]
    cause: int | None = None


_new_step = tuple.__new__  # a third of the time of `Step(...)`, and a turn queues dozens


class TurnOrder(Protocol):
    """Decides who acts when. It keeps whatever it must remember in components, so that saves and odds cover it."""

    def begin(self, play: "Play", creatures: Sequence[int]) -> Sequence[int]:
        """The order shown to players, when the fight starts without one being given."""

    def following(self, play: "Play", creature: int | None) -> int | None:
        """Who acts after `creature`, or first in the round if it is None. None ends the round."""


class Setting(Struct, frozen=True):
    """What stays the same throughout an encounter."""

    world: World
    registry: Registry
    ruleset: Ruleset
    turn_order: TurnOrder
    creature_for: Callable[[str], Creature]
    """The creature that the rule of this id calls for."""


class Witnesses(Struct):
    """The question: which sides perceive this event?"""

    event: Event
    sides: list[Witness] = []


class Play(Draft):
    """One run of the rules. A host may rely only on the members that docs/api.md lists."""

    def __init__(self, setting: Setting, dice: Chance, parent: "Play | None" = None) -> None:
        super().__init__(setting.world, parent)
        self.setting = setting
        self.ruleset = setting.ruleset
        self.dice = dice
        self.decide: Callable[[Choice], str] = by_default
        self.assumed: Mapping[Choice, str] = parent.assumed if parent else {}
        """Answers that the odds take as given, in place of the default ones."""
        self.events: list[Event] = []
        self.last_event_id: int | None = None
        """None in the odds and in previews, where events are counted but not filled in."""
        self.tallies: dict[tuple[int, str], int] = dict(parent.tallies) if parent else {}
        self.steps_run = 0
        self._rules, self._idle, self._awaited = setting.registry.in_force(self.kinds)
        self._cause: int | None = None
        self._queued: list[Step] = []
        self._depth = 0
        self._settling = False

    def _meet(self, kinds: Iterable[type[Any]]) -> None:
        super()._meet(kinds)
        if not self._awaited.isdisjoint(kinds):
            self._rules, self._idle, self._awaited = self.setting.registry.in_force(self.kinds)

    def fork(self, dice: Chance | None = None) -> "Play":
        return Play(self.setting, dice or self.dice, self)

    @property
    def round(self) -> int:
        """The round under way, or 0 before the fight starts."""
        now: Round | None = self.rows[TABLE].get(Round)
        return now.number if now else 0

    @property
    def is_recorded(self) -> bool:
        """False in the odds and in previews, which need not roll for what cannot matter to them."""
        return self.last_event_id is not None

    @property
    def time(self) -> int:
        """The clock that durations run on, in rounds: those played, and those that went by outside combat."""
        elapsed = self.get(TABLE, Elapsed)
        return max(1, self.round) + (elapsed.rounds if elapsed else 0)

    def ask(self, question: Q) -> Q:
        """Let every rule add to the answer."""
        if self.world.on_step:
            self.world.on_step(1)
        for rule in self._rules.get(type(question), ()):
            rule(self, question)
        return question

    def is_answered(self, question: type[Any]) -> bool:
        return bool(self._rules.get(question))

    def die(self, roller: int, sides: int, *cuts: int) -> int:
        """One die of which only this matters: which of the `cuts` it reaches. The odds branch on that alone."""
        return self.dice.face(roller, sides, cuts)

    def percent(self, roller: int, chance: int) -> tuple[bool, int]:
        """Whether something with this chance in a hundred happens, and the face that said so."""
        face = self.dice.face(roller, 100, (chance + 1,))
        return face <= chance, face

    def roll(self, roller: int, dice: Dice | str) -> Roll:
        """Dice of which the total matters."""
        return self.dice.roll(roller, parse_dice(dice) if isinstance(dice, str) else dice)

    def roll_span(self, roller: int, dice: str, unit: int) -> int:
        """How many times `unit` rounds something will take.

        No action lets two rounds go by, so the odds need not branch on a span that is sure to be that long.
        """
        parsed = parse_dice(dice)
        if not self.is_recorded and parsed.lowest * unit >= 2:
            return parsed.lowest
        return self.roll(roller, parsed).total

    def choose(self, choice: Choice) -> str:
        return self.assumed.get(choice) or self.decide(choice)

    def tally(self, creature: int, name: str, amount: int) -> None:
        """Count something that the odds should report on but that the state does not show."""
        self.tallies[creature, name] = self.tallies.get((creature, name), 0) + amount

    def emit(self, event: E) -> E:
        """Record an event, with the changes made since the last one, and run the rules that react to it."""
        if self.last_event_id is not None:
            self.last_event_id += 1
            force_setattr(event, "id", self.last_event_id)
            force_setattr(event, "cause", self._cause)
            force_setattr(event, "round", self.round)
            force_setattr(event, "changes", self.take_changes())
            force_setattr(event, "witnesses", tuple(self.ask(Witnesses(event)).sides))
        self.events.append(event)
        if self._rules.get(type(event)):
            with self.because(event):
                for rule in self.setting.registry.rules[type(event)]:
                    if rule not in self._idle:  # one reaction may wake the next
                        rule(self, event)
        return event

    def because(self, event: Event) -> AbstractContextManager[None]:
        """Make `event` the cause of the events and steps inside."""
        return _Because(self, event)

    def then(self, rule: Rule, *args: Hashable) -> None:
        """Run `rule(play, *args)` once this step is done, before any step that was waiting already."""
        self._queued.append(Step(rule, args, self._cause))

    def then_all(self, rules: Iterable[Rule], args: tuple[Hashable, ...]) -> None:
        cause = self._cause
        self._queued += [_new_step(Step, (rule, args, cause)) for rule in rules]

    def each(self, rule: Rule, targets: Iterable[int], *args: Hashable) -> None:
        """Run `rule(play, target, *args)` for each target. No run may depend on another, so odds take them singly."""
        self.then(for_each, rule, tuple(targets), args)

    def phase(self, phase: Phase, *args: Hashable) -> None:
        self.setting.registry.phases[phase].process(self, *args)

    def settle(self) -> None:
        """Bring derived state up to date: zones, suppression, conditions, knowledge. It follows every step."""
        if self._settling:
            return
        self._settling = True
        for _ in range(MAX_DEPTH):
            if not self.unsettled:
                self._settling = False
                return
            before, self.unsettled = self.unsettled, {}
            self._run_settlers(before if len(before) == 1 else dict(sorted(before.items())))
        raise StonegazeError(f"the rules still change each other's results after {MAX_DEPTH} passes")

    def _run_settlers(self, before: dict[int, Row]) -> None:
        altered = {}
        for entity, old in before.items():
            new = self.rows[entity]
            altered[entity] = [kind for kind in self.changed[entity] if old.get(kind) is not new.get(kind)]
        for watched, rule in self.setting.registry.settlers_of(_NO_KINDS.union(*altered.values())):
            if rule in self._idle:
                continue
            if watched and len(before) > 1:
                rule(self, {entity: row for entity, row in before.items() if not watched.isdisjoint(altered[entity])})
            else:
                rule(self, before)

    def take(self, step: Step) -> list[Step]:
        """Run one step. Returns the steps that it queued."""
        self._cause = step.cause
        step.rule(self, *step.args)
        if self.unsettled:
            self.settle()
        queued, self._queued = self._queued, []
        return queued

    def run(self, agenda: Sequence[Step], limit: int | None = None) -> list[Step]:
        """Run steps to the end, or until `limit` have run. Returns those left."""
        waiting = list(reversed(agenda))
        self.steps_run = 0
        while waiting and self.steps_run != limit:
            if self.steps_run >= MAX_STEPS:
                raise StonegazeError(f"one command set off more than {MAX_STEPS} steps")
            if (step := waiting.pop()).rule not in self._idle:
                waiting += reversed(self.take(step))
            self.steps_run += 1
        self.report_last_changes()
        return waiting[::-1]

    def past_idle(self, agenda: tuple[Step, ...]) -> tuple[Step, ...]:
        """From the first step that could do anything."""
        return tuple(dropwhile(lambda step: step.rule in self._idle, agenda))

    def report_last_changes(self) -> None:
        """Those that no event has followed go with the last one."""
        if self.events and self.is_recorded:
            force_setattr(self.events[-1], "changes", self.events[-1].changes + self.take_changes())


class _Because:
    """A class, since a generator would take three times as long, and most events come this way."""

    __slots__ = ("_event", "_outer", "_play")

    def __init__(self, play: Play, event: Event) -> None:
        self._play, self._event = play, event

    def __enter__(self) -> None:
        play = self._play
        if play._depth >= MAX_DEPTH:
            raise StonegazeError(f"rules set each other off more than {MAX_DEPTH} deep, at {self._event.rule}")
        self._outer, play._cause = play._cause, self._event.id or None
        play._depth += 1

    def __exit__(self, *exception: object) -> None:
        self._play._cause = self._outer
        self._play._depth -= 1


def for_each(play: Play, rule: Rule, targets: tuple[int, ...], args: tuple[Hashable, ...]) -> None:
    for target in targets:
        play.then(rule, target, *args)


def rejoin(play: Play) -> None:
    """A step that says: what follows hangs on every target of an earlier `each`, so the odds take them together."""
