"""Runs commands on drafts and commits those that finish. All that changes in a fight goes through here."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from ..components.base import type_name
from ..components.turns import Command, ForcedDice
from ..engine.chance import Branches, Streams
from ..engine.choices import Choice, Deferred, Policy, by_default
from ..engine.events import Change, Event
from ..engine.play import Play, Setting, Step
from ..engine.world import NO_ROW, TABLE
from ..errors import InvalidValueError, StonegazeError
from ..formats.codec import encode
from ..formats.saves import Played
from ..systems.referee import RULE as REFEREE
from ..systems.referee import Edited, ForceDice, agenda
from ..systems.sides import side_of
from ..systems.vicinity import believed_around
from .ai import AI, Situation


class Pending(NamedTuple):
    """A command that stopped at a choice."""

    command: Command
    answered: tuple[tuple[Choice, str], ...]
    choice: Choice
    play: Play
    """The draft as it stood."""


class Ran(NamedTuple):
    """A finished command, with all that it takes to undo it."""

    command: Command
    answered: tuple[tuple[Choice, str], ...]
    events: list[Event]
    dice_before: dict[int, int]
    """Where each stream that it drew from stood."""

    def undoing(self) -> Iterator[Change]:
        """The changes that take it back."""
        latest_first = (change for event in reversed(self.events) for change in reversed(event.changes))
        return (Change(change.entity, change.new, change.old) for change in latest_first)


class Ledger:
    def __init__(self, setting: Setting, seed: int, history_limit: int | None) -> None:
        self.setting = setting
        self.seed = seed
        self.dice: dict[int, int] = {}
        """How far each creature's stream has been drawn."""
        self.last_event = 0
        self.policies: dict[str, Policy | AI] = {}
        self.history: deque[Played] = deque(maxlen=history_limit)
        self.trace: deque[Ran] = deque(maxlen=history_limit if history_limit is None else max(1, history_limit))
        """The end of the history that was played here, rather than loaded."""
        self.forgotten = 0
        self.pending: Pending | None = None
        self.closed = False
        self._running: Play | None = None

    def now(self) -> Play:
        """A draft to read or to throw away. While a choice is pending, it holds what has happened so far."""
        return Play(self.setting, Branches(), self.pending.play if self.pending else None)

    def _draft(self) -> tuple[Play, Streams]:
        forced = self.setting.world.rows.get(TABLE, NO_ROW).get(ForcedDice) or ForcedDice()
        dice = Streams(self.seed, self.dice, forced.faces)
        play = Play(self.setting, dice)
        play.last_event_id = self.last_event
        return play, dice

    def check_open(self) -> None:
        if self.closed:
            raise StonegazeError("this encounter is closed")
        if self._running:
            raise StonegazeError("a rule or a policy cannot change the encounter in the middle of a command")

    def run(
        self,
        command: Command,
        answers: Sequence[str] = (),
        *,
        policies: Mapping[str, Policy | AI] | Policy | None = None,
        before_commit: Callable[[list[Event]], None] | None = None,
    ) -> list[Event]:
        """All the events of a command, to its end or to a choice that waits. `answers` settle its first choices."""
        self.check_open()
        play, dice = self._draft()
        answered: list[tuple[Choice, str]] = []
        deciders = self.policies if policies is None else policies

        def decide(choice: Choice) -> str:
            policy = deciders if callable(deciders) else deciders.get(side_of(play, choice.creature), by_default)
            if not callable(policy) and not isinstance(policy, AI):
                raise InvalidValueError(f"a policy is a function from a choice to an option; got {policy!r}")
            answer = answers[len(answered)] if len(answered) < len(answers) else self.consult(policy, choice)
            if answer is None:
                raise Deferred(choice)
            if answer not in choice.options:
                raise InvalidValueError(f"{answer!r} is not one of the options {choice.options}")
            answered.append((choice, answer))
            return answer

        play.decide, self._running = decide, play
        try:
            play.run(agenda(command))
        except Deferred as pause:
            self.pending = Pending(command, tuple(answered), pause.choice, play)
            return play.events
        finally:
            play.decide, self._running = by_default, None  # or the draft and `decide` would keep each other alive
        if before_commit:
            before_commit(play.events)
        self._commit(play, dice, command, tuple(answered))
        return play.events

    def consult(self, policy: Policy | AI, choice: Choice) -> str | None:
        """Its answer to a choice of the running command. An AI is shown what its side knows at that moment."""
        if not isinstance(policy, AI):
            return policy(choice)
        play = (self._running or self.now()).fork(Branches())
        return policy.answer(Situation(believed_around(play, choice.creature), choice.creature), choice)

    def _commit(self, play: Play, dice: Streams, command: Command, answered: tuple[tuple[Choice, str], ...]) -> None:
        if play.has(TABLE, ForcedDice) and not isinstance(command, ForceDice):
            play.set(TABLE, ForcedDice(tuple(dice.forced)))
        if not play.events and play.changed:
            play.emit(Edited(None, type_name(type(command).__name__), rule=REFEREE))  # to carry the changes
        play.report_last_changes()
        play.commit()
        self.pending, answers = None, tuple(answer for _, answer in answered)
        self.trace.append(Ran(command, answered, play.events, {n: self.dice.get(n, 0) for n in dice.positions}))
        self.dice.update(dice.positions)
        self.last_event += len(play.events)
        self.forgotten += len(self.history) == self.history.maxlen
        self.history.append(Played(encode(command), answers, self.checksum(play.events)))

    def checksum(self, events: Sequence[Event]) -> int:
        course = " ".join(f"{event.rule}:{event.outcome}:{getattr(event, 'amount', '')}" for event in events)
        return crc32(f"{course} {sum(self.dice.values())}".encode(errors="replace"))

    def at_the_choice(self, pending: Pending, option: str) -> tuple[Play, list[Step]]:
        """The draft just before the step that stopped, with `option` taken as chosen, and the steps to come."""
        play, _ = self._draft()
        earlier = iter(answer for _, answer in pending.answered)
        play.decide = lambda choice: next(earlier)
        steps = play.run(agenda(pending.command), limit=pending.play.steps_run)
        in_this_step = pending.answered[len(pending.answered) - len(list(earlier)) :]
        play.assumed = {**dict(in_this_step), pending.choice: option}
        return play, steps
