"""What if: a new encounter that leaves a timeline at some command, and where the two first differ."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from ..components.ruleset import Ruleset
from ..components.turns import Action, ForcedDice
from ..engine.chance import Streams
from ..engine.choices import Choice, by_default, defer
from ..engine.draft import Draft
from ..engine.events import Event
from ..engine.play import Play
from ..engine.world import TABLE
from ..errors import InvalidValueError, StonegazeError
from ..systems.referee import ForceDice, agenda
from ..systems.sides import side_of
from .encounter import Encounter
from .ledger import Ran
from .timeline import Timeline


class Die(Struct, frozen=True):
    sides: int
    face: int
    event: int
    """The first event after it was thrown."""


class Branch(Struct, frozen=True):
    fight: Encounter
    """The other run, as far as the recorded commands stayed legal. It can be played on."""
    difference: tuple[Event | None, Event | None] | None
    """The first events that differ, the original's and then this run's. None is a run that has ended."""
    refusal: StonegazeError | None
    """Why it could not follow the recorded commands to their end."""


def fork(timeline: Timeline, event: int, *, ruleset: Ruleset | None = None) -> Encounter:
    """A new encounter with every command that had finished by this event. No choice in it waits."""
    timeline._check(event, or_before=True)
    source, finished = timeline.fight, timeline._finished
    kept = [ran for ran in finished if not ran.events or ran.events[-1].id <= event]
    last = next((ran.events[-1].id for ran in reversed(kept) if ran.events), timeline.first - 1)
    setting = source._ledger.setting
    fight = Encounter(
        setting.world.first_grid,
        seed=source.seed,
        ruleset=ruleset or source.ruleset,
        plugins=source._plugins,
        turn_order=setting.turn_order,
        policies={side: policy for side, policy in source.policies.items() if policy is not defer},
    )
    ledger, draft = fight._ledger, Draft(fight._ledger.setting.world)
    for entity, parts in timeline._state(last).items():
        for part in parts.values():
            draft.set(entity, part)
    draft.commit()
    dice = dict(timeline._dice)
    for ran in reversed(finished[len(kept) :]):
        dice.update(ran.dice_before)
    ledger.dice.update((stream, position) for stream, position in dice.items() if position)
    ledger.last_event, ledger.forgotten = last, timeline._forgotten
    ledger.trace.extend(kept)
    history = timeline._history[: max(0, len(timeline._history) - len(finished) + len(kept))]
    if fight.ruleset == source.ruleset:
        ledger.history.extend(history)
    else:
        ledger.forgotten += len(history)  # they were played under other rules, and would not replay
    fight._library = source._library
    fight._names.update(source._names)
    fight._sides.update(source._sides)
    return fight


class _Recorder(Streams):
    play: Play

    def __init__(self, seed: int, positions: Mapping[int, int], forced: Sequence[int | None]) -> None:
        super().__init__(seed, positions, forced)
        self.thrown: list[Die] = []

    def face(self, stream: int, sides: int, cuts: Sequence[int] = ()) -> int:
        face = super().face(stream, sides, cuts)
        self.thrown.append(Die(sides, face, (self.play.last_event_id or 0) + 1))
        return face


def dice_of(timeline: Timeline, event: int) -> list[Die]:
    """Every die thrown by the command that led to an event, in order."""
    ran = timeline._ran(event)
    with fork(timeline, ran.events[0].id - 1) as fight:
        ledger, forced = fight._ledger, fight._now().get(TABLE, ForcedDice) or ForcedDice()
        dice = _Recorder(ledger.seed, ledger.dice, forced.faces)
        dice.play = play = Play(ledger.setting, dice)
        play.last_event_id, play.decide = ledger.last_event, _Chooser(fight, ran)
        play.run(agenda(ran.command))
    return [die for die in dice.thrown if die.event <= ran.events[-1].id]


class _Chooser:
    """Answers as the record does, where the same choice comes up again. Otherwise the side's policy does."""

    def __init__(self, fight: Encounter, ran: Ran) -> None:
        self._fight, self._left = fight, list(ran.answered)

    def __call__(self, choice: Choice) -> str:
        for place, (earlier, answer) in enumerate(self._left):
            if (earlier.kind, earlier.creature) == (choice.kind, choice.creature) and answer in choice.options:
                del self._left[place]
                return answer
        now = self._fight._now()
        side = side_of(now, choice.creature) if now.rows[choice.creature] else ""
        return self._fight._ledger.consult(self._fight.policies.get(side, by_default), choice) or choice.default


def branch(
    timeline: Timeline,
    event: int,
    *,
    action: Action | None = None,
    dice: Mapping[int, int] | None = None,
    ruleset: Ruleset | None = None,
) -> Branch:
    """Play again from the command that led to an event, and then on through the recorded ones.

    `action` takes that command's place. `dice` gives new faces to some of `dice_of`, by their index.
    """
    ran = timeline._ran(event)
    start = ran.events[0].id
    fight, refusal = fork(timeline, start - 1, ruleset=ruleset), None
    if dice:
        thrown = dice_of(timeline, event)
        for index, face in dice.items():
            if index not in range(len(thrown)) or face not in range(1, thrown[index].sides + 1):
                raise InvalidValueError(f"die {index!r} of this command's {len(thrown)} cannot show {face!r}")
        earlier = (fight._now().get(TABLE, ForcedDice) or ForcedDice()).faces
        faces = {**dict(enumerate(earlier)), **dice}
        fight._run(ForceDice(tuple(faces.get(index) for index in range(max(faces) + 1))))
    resumed = fight._ledger.last_event
    for later in timeline._commands[timeline._commands.index(ran) :]:
        command = fight._checked(action) if action and later is ran else later.command
        try:
            with fight._worded():
                fight._publish(fight._ledger.run(command, policies=_Chooser(fight, later)))
        except StonegazeError as error:
            if later is ran and action:
                raise
            refusal = error
            break
    pairs = zip_longest(timeline.events[start - timeline.first :], (e for e in fight.events if e.id > resumed))
    return Branch(fight, next((pair for pair in pairs if _gist(pair[0]) != _gist(pair[1])), None), refusal)


def _gist(event: Event | None) -> Event | None:
    """Without what merely follows from its place in the trace."""
    return event and replace(event, id=0, cause=None, changes=(), witnesses=())
