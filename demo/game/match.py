"""Runs a fight between people's sides and the AI, stopping wherever a person has something to decide."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from ...api.encounter import Encounter
from ...api.odds import Odds
from ...components.turns import Action
from ...engine.choices import Choice, defer
from ...engine.events import Event
from ...errors import StonegazeError
from ...events import SaveRolled
from ...formats.codec import unknown
from ...systems.actions import Cast, EndTurn, Speak, TotalDefense, UseItem
from ...systems.ai import simple
from ...systems.views import Footprint
from .playback import Playback
from .scene import Scene, has_fallen
from .seat import Seat

Outcome: TypeAlias = Literal["victory", "defeat", "ended"]
"""Victory is that of any person's side. A fight that nobody played has merely ended."""

WITH_ODDS = ("eyes", "opportunity")
"""The kinds of choice whose options are shown with their odds."""
_STEPS_PER_FRAME = 20  # keeps the window alive through turns that show nothing


class Match:
    def __init__(self, fight: Encounter, people: Sequence[str], ai: str | Mapping[str, str] = "tactical") -> None:
        sides = list(dict.fromkeys(map(fight.side, fight.creatures)))
        for side in people:
            if side not in sides:
                raise unknown("side", side, sides)
        self.fight, self.people, self._ai = fight, tuple(people), ai
        fight.policies.update({side: defer if side in people else simple.answer for side in sides})
        self._seats = {side: Seat(fight, side, onlooker=not people) for side in people or sides[:1]}
        self.seat = next(iter(self._seats.values()))
        """That of whoever is at the window."""
        self.awaited: str | None = None
        """The side that must take the window before play goes on."""
        self.question: Choice | None = None
        self.answers: dict[str, Odds] = {}
        """What each option of the question would lead to."""
        self.hero: int | None = None
        """The creature that is waiting for the person's orders."""
        self.next_stances: dict[int, str] = {}
        self.always_ask_eyes = False
        self._out_of_danger: set[int] = set()
        self._footprints: dict[str, Footprint | None] = {}
        if fight.pending and fight.side(fight.pending.creature) not in people:
            self.answer(simple.answer(fight.pending))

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
    def outcome(self) -> Outcome | None:
        """Known only once the last blow has been shown."""
        if not self.playback.idle or not self._is_over():
            return None
        return "ended" if not self.people else "victory" if self.fight.winner in self.people else "defeat"

    @property
    def waiting(self) -> bool:
        """Whether nothing more will happen without a person."""
        return any(each is not None for each in (self.hero, self.question, self.awaited, self.outcome))

    def update(self, seconds: float) -> None:
        self.playback.advance(seconds)
        for _ in range(_STEPS_PER_FRAME):
            if self.waiting or not self.playback.idle:
                return
            self._step()
            self.playback.advance(0)

    def do(self, action: Action) -> None:
        self._footprints = {side: self._area_of(action, seat) for side, seat in self._seats.items()}
        self._absorb(self.fight.do(action))

    def answer(self, option: str) -> None:
        self._absorb(self.fight.answer(option))

    def hand_over(self) -> None:
        """The awaited side is at the window. It is first shown what it witnessed meanwhile."""
        if self.awaited is not None:
            self.seat, self.awaited = self._seats[self.awaited], None

    def _area_of(self, action: Action, seat: Seat) -> Footprint | None:
        if not isinstance(action, Cast | UseItem) or action.actor not in seat.scene.sheets:
            return None
        try:
            return self.fight.footprint(action, side=None if seat.onlooker else seat.side)
        except StonegazeError:  # a foe may aim at something that this side does not know of
            return None

    def _is_over(self) -> bool:
        friends = (figure for seat in self._seats.values() for figure in seat.scene.friends)
        return self.fight.over or self.fight.current is None or (bool(self.people) and all(map(has_fallen, friends)))

    def _absorb(self, events: list[Event]) -> None:
        self.hero, self.question = None, None
        for side, seat in self._seats.items():
            seat.witness(events, self._footprints.get(side))
        # An unknown creature's turn joins the same batch, so that not even a pause gives it away.
        while self.scene.view.current is None and self._decider() not in (None, *self.people) and not self._is_over():
            events = self.fight.do(self.fight.suggest())
            for side, seat in self._seats.items():
                seat.witness(events, self._footprints.get(side))

    def _decider(self) -> str | None:
        """The side that the fight is waiting for."""
        creature = self.fight.pending.creature if self.fight.pending else self.fight.current
        return None if creature is None else self.fight.side(creature)

    def _step(self) -> None:
        fight, side, current = self.fight, self._decider(), self.fight.current
        if side not in self._seats or not self.people:
            self.do(fight.suggest())
        elif side != self.side:
            self._call(self._seats[side])
        elif fight.pending:
            self._weigh(fight.pending)
        elif current is not None and self._cannot_act(current):
            self.do(EndTurn(current))
        else:
            self.hero, self.playback.driven_by = current, ""

    def _call(self, seat: Seat) -> None:
        """People change places behind a curtain only while one knows of a creature that the other does not."""
        self.awaited = seat.side
        if seat.scene.sheets.keys() == self.scene.sheets.keys():
            self.hand_over()
            self.playback.skip()

    def _cannot_act(self, creature: int) -> bool:
        """Whether it can only end its turn. Listing what is legal is slow, so two likely actions come first."""
        if any(self.fight.refusal(kind(creature), side=self.side) is None for kind in (TotalDefense, Speak)):
            return False
        return all(isinstance(action, EndTurn) for action in self.fight.legal(side=self.side))

    def _weigh(self, choice: Choice) -> None:
        """Put a choice to the person, unless it is about eyes and nothing hangs on it."""
        weighed = choice.options if choice.kind in WITH_ODDS else ()
        self.answers = {option: self.fight.odds(option, side=self.side) for option in weighed}
        if choice.kind != "eyes":
            self.question = choice
            return
        hero, wish = choice.creature, self.next_stances.pop(choice.creature, None)
        risks = {(odds.chance(hero, "petrified"), odds.expected_events(SaveRolled)) for odds in self.answers.values()}
        # Whoever is still looking away is asked once more when the danger has passed.
        just_relieved = choice.default != "open" and hero not in self._out_of_danger and wish is None
        (self._out_of_danger.discard if len(risks) > 1 else self._out_of_danger.add)(hero)
        if len(risks) > 1 or just_relieved or self.always_ask_eyes:
            self.question = choice
        else:
            self.answer(wish or choice.default)
