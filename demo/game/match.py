"""Runs a fight between people's sides and the AI, stopping wherever a person has something to decide.

Each command is worked out in slices while the one before it is being shown, and is taken in once that is over.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf
from typing import Literal, NamedTuple, TypeAlias

from ...api.ai import AI, seats
from ...api.encounter import Encounter
from ...api.odds import Odds
from ...api.playing import MAX_ROUNDS
from ...api.replay import retraced
from ...api.slices import Job, spend
from ...api.timeline import Timeline
from ...api.undo import last_event, take_back
from ...components.turns import Action
from ...engine.choices import Choice, defer
from ...engine.events import Event
from ...errors import IllegalActionError, StonegazeError
from ...events import SaveRolled
from ...formats.codec import unknown
from ...systems.actions import Cast, EndTurn, Speak, TotalDefense, UseItem
from ...systems.views import Footprint
from .playback import Playback
from .scene import Scene, has_fallen
from .seat import Seat
from .second_thoughts import why_final

Outcome: TypeAlias = Literal["victory", "defeat", "ended"]
"""Victory is that of any person's side. A fight that nobody played has merely ended."""
_Result: TypeAlias = Callable[[], None]
"""Takes in what a job has worked out."""

WITH_ODDS = ("eyes", "opportunity")
"""The kinds of choice whose options are shown with their odds."""
_STEPS_PER_THOUGHT = 20  # charged for each of an AI's own slices


class _Before(NamedTuple):
    moment: int
    scenes: dict[str, Scene]


class Match:
    def __init__(self, fight: Encounter, people: Sequence[str], ai: str | Mapping[str, str] = "tactical") -> None:
        sides = list(dict.fromkeys(map(fight.side, fight.creatures)))
        for side in people:
            if side not in sides:
                raise unknown("side", side, sides)
        self.fight, self.people = fight, tuple(people)
        self._ais = seats("tactical", sides) | seats(ai, sides)
        past = Timeline(retraced(fight))  # a save has no events
        fight.policies.update(self._ais | dict.fromkeys(people, defer))
        self._seats = {side: Seat(fight, side, past, onlooker=not people) for side in people or sides[:1]}
        self.seat = next(iter(self._seats.values()))
        """That of whoever is at the window."""
        self.awaited: str | None = None
        """The side that must take the window before play goes on."""
        self.question: Choice | None = None
        self.answers: dict[str, Odds] = {}
        """What each option of the question would lead to."""
        self.hero: int | None = None
        """The creature that is waiting for the person's orders."""
        self.outcome: Outcome | None = None
        """Known only once the last blow has been shown."""
        self.why_no_undo = "nothing"
        """Empty while the latest move can be taken back."""
        self.was_thwarted = False
        """Set when an order that looked legal to the side is refused, for a reason that it may not be told."""
        self.next_stances: dict[int, str] = {}
        self.always_ask_eyes = False
        self._out_of_danger: set[int] = set()
        self._footprints: dict[str, Footprint | None] = {}
        self._undoable: list[_Before] = []
        self._job: Job[_Result] | None = None

    @property
    def side(self) -> str:
        return self.seat.side

    @property
    def scene(self) -> Scene:
        return self.seat.scene

    @property
    def playback(self) -> Playback:
        return self.seat.playback

    @property
    def waiting(self) -> bool:
        """Whether nothing more will happen without a person."""
        return any(each is not None for each in (self.hero, self.question, self.awaited, self.outcome))

    def work(self, steps: float) -> None:
        """Move the fight on by so many steps, or until its next news has to wait for the playback."""
        while not self.waiting and steps > 0:
            self._job = job = self._job or Job(self.fight, self._next)
            steps = job.advance(steps)
            if not job.done or not self.playback.idle:
                return
            self._job = None
            job.result()
            self.playback.advance(0)
            if not self.playback.idle:
                return

    def finish_command(self) -> None:
        """For whoever is about to read the fight at length."""
        if self._job:
            self._job.advance(inf)

    def close(self) -> None:
        if self._job:
            self._job.abandon()
        self.fight.close()

    def do(self, action: Action) -> None:
        self._begin(partial(self._try, action))

    def answer(self, option: str) -> None:
        self._begin(partial(self._answer, option))

    def undo(self) -> None:
        if self.hero is None or self.why_no_undo:
            return
        moment, scenes = self._undoable.pop()
        take_back(self.fight, moment)
        for side, scene in scenes.items():
            self._seats[side].rewind(scene, moment)
        self.why_no_undo = "" if self._undoable else "nothing"

    def hand_over(self) -> None:
        """The awaited side is at the window. It is first shown what it witnessed meanwhile."""
        if self.awaited is not None:
            self.seat, self.awaited = self._seats[self.awaited], None

    def _begin(self, work: Callable[[], _Result]) -> None:
        self.hero, self.question, self._job = None, None, Job(self.fight, work)

    def _next(self) -> _Result:
        fight, side, current = self.fight, self._decider(), self.fight.current
        if side is None or self._is_over({side: seat.scene for side, seat in self._seats.items()}):
            return self._end
        if side not in self.people:
            # Only a fight that was saved with a person on this side can have left it a choice.
            return self._answer(fight.pending.default) if fight.pending else self._do(self._think(side))
        if side != self.side:
            return partial(self._call, self._seats[side])
        if fight.pending:
            return self._weigh(fight.pending)
        assert current is not None
        return self._do(EndTurn(current)) if self._cannot_act(current) else partial(self._await_orders, current)

    def _think(self, side: str) -> Action:
        thought = self.fight.think(self._ais.get(side) or AI.named("tactical"))
        while (action := next(thought)) is None:
            spend(self.fight, _STEPS_PER_THOUGHT)
        return action

    def _try(self, action: Action) -> _Result:
        try:
            return self._do(action)
        except IllegalActionError:
            if self.fight.refusal(action) is None:
                raise
            return partial(setattr, self, "was_thwarted", True)

    def _do(self, action: Action) -> _Result:
        before = _Before(last_event(self.fight), {side: seat.scene for side, seat in self._seats.items()})
        self._footprints = {side: self._area_of(action, seat) for side, seat in self._seats.items()}
        events, scenes = self._witness(self.fight.do(action))
        is_a_persons = self.fight.current == action.actor and self._decider() == self.side and not self.fight.pending
        final = why_final(action, events, before.scenes[self.side], scenes[self.side]) if is_a_persons else "nothing"
        return partial(self._show, events, scenes, final, before)

    def _answer(self, option: str) -> _Result:
        return partial(self._show, *self._witness(self.fight.answer(option)), "nothing", None)

    def _witness(self, events: list[Event]) -> tuple[list[Event], dict[str, Scene]]:
        scenes = {side: seat.look(seat.scene) for side, seat in self._seats.items()}
        # An unknown creature's turn joins the same batch, so that no beat of the playback gives it away.
        while scenes[self.side].view.current is None and not self.fight.pending and not self._is_over(scenes):
            if (side := self._decider()) is None or side in self.people:
                break
            events += self.fight.do(self._think(side))
            scenes = {side: seat.look(scenes[side]) for side, seat in self._seats.items()}
        return events, scenes

    def _show(self, events: list[Event], scenes: dict[str, Scene], final: str, before: _Before | None) -> None:
        for side, seat in self._seats.items():
            seat.witness(events, scenes[side], self._footprints.get(side))
        self.why_no_undo, self._undoable = final, [] if final or before is None else [*self._undoable, before]

    def _area_of(self, action: Action, seat: Seat) -> Footprint | None:
        if not isinstance(action, Cast | UseItem) or action.actor not in seat.scene.sheets:
            return None
        try:
            return self.fight.footprint(action, side=None if seat.onlooker else seat.side)
        except StonegazeError:  # a foe may aim at something that this side does not know of
            return None

    def _decider(self) -> str | None:
        """The side that the fight is waiting for."""
        creature = self.fight.pending.creature if self.fight.pending else self.fight.current
        return None if creature is None else self.fight.side(creature)

    def _is_over(self, scenes: dict[str, Scene]) -> bool:
        if not self.people:  # nobody is there to break a stalemate
            return self.fight.over or self.fight.round > MAX_ROUNDS
        return self.fight.over or all(has_fallen(figure) for scene in scenes.values() for figure in scene.friends)

    def _end(self) -> None:
        self.outcome = "ended" if not self.people else "victory" if self.fight.winner in self.people else "defeat"
        if self.outcome == "defeat":  # the fallen see nothing, and would be left with a black map
            self.seat.witness([], self.seat.look_back(), None)

    def _call(self, seat: Seat) -> None:
        """People change places behind a curtain only while one knows of a creature that the other does not."""
        self.awaited = seat.side
        if seat.scene.sheets.keys() == self.scene.sheets.keys():
            self.hand_over()
            self.playback.skip()

    def _await_orders(self, hero: int) -> None:
        self.hero, self.playback.driven_by = hero, ""

    def _cannot_act(self, creature: int) -> bool:
        """Whether it can only end its turn. Listing what is legal is slow, so two likely actions come first."""
        if any(self.fight.refusal(kind(creature), side=self.side) is None for kind in (TotalDefense, Speak)):
            return False
        return all(isinstance(action, EndTurn) for action in self.fight.legal(side=self.side))

    def _weigh(self, choice: Choice) -> _Result:
        """Put a choice to the person, unless it is about eyes and nothing hangs on it."""
        weighed = choice.options if choice.kind in WITH_ODDS else ()
        answers = {option: self.fight.odds(option, side=self.side) for option in weighed}
        ask = partial(self._ask, choice, answers)
        if choice.kind != "eyes":
            return ask
        hero, wish = choice.creature, self.next_stances.pop(choice.creature, None)
        risks = {(odds.chance(hero, "petrified"), odds.expected_events(SaveRolled)) for odds in answers.values()}
        # Whoever is still looking away is asked once more when the danger has passed.
        just_relieved = choice.default != "open" and hero not in self._out_of_danger and wish is None
        (self._out_of_danger.discard if len(risks) > 1 else self._out_of_danger.add)(hero)
        return ask if len(risks) > 1 or just_relieved or self.always_ask_eyes else self._answer(wish or choice.default)

    def _ask(self, choice: Choice, answers: dict[str, Odds]) -> None:
        self.question, self.answers = choice, answers
