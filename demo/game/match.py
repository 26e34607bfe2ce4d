"""Runs a fight between a person's side and the AI, stopping wherever the person has something to decide."""

from typing import Literal

from ...api.encounter import Encounter
from ...api.odds import Odds
from ...components.turns import Action
from ...engine.choices import Choice, defer
from ...engine.events import Event
from ...errors import StonegazeError
from ...events import SaveRolled
from ...systems.actions import Cast, EndTurn, Speak, TotalDefense, UseItem
from ...systems.views import Footprint
from .playback import Playback
from .scene import has_fallen, look

WITH_ODDS = ("eyes", "opportunity")
"""The kinds of choice whose options are shown with their odds."""
_STEPS_PER_FRAME = 20  # keeps the window alive through turns that show nothing


class Match:
    def __init__(self, fight: Encounter, side: str) -> None:
        fight.policies[side] = defer
        self.fight, self.side = fight, side
        self.scene = look(fight, side)
        self.playback = Playback(self.scene, fight.events)
        self.question: Choice | None = None
        self.answers: dict[str, Odds] = {}
        """What each option of the question would lead to."""
        self.hero: int | None = None
        """The creature that is waiting for the person's orders."""
        self.next_stances: dict[int, str] = {}
        self.always_ask_eyes = False
        self._out_of_danger: set[int] = set()
        self._footprint: Footprint | None = None

    @property
    def outcome(self) -> Literal["victory", "defeat"] | None:
        """Known only once the last blow has been shown."""
        if not self.playback.idle or not self._is_over():
            return None
        return "victory" if self.fight.winner == self.side else "defeat"

    @property
    def waiting(self) -> bool:
        """Whether nothing more will happen without the person."""
        return self.hero is not None or self.question is not None or self.outcome is not None

    def update(self, seconds: float) -> None:
        self.playback.advance(seconds)
        for _ in range(_STEPS_PER_FRAME):
            if self.waiting or not self.playback.idle:
                return
            self._step()
            self.playback.advance(0)

    def do(self, action: Action) -> None:
        self._footprint = self._area_of(action) if action.actor in self.scene.sheets else None
        self._absorb(self.fight.do(action))

    def answer(self, option: str) -> None:
        self._absorb(self.fight.answer(option))

    def _area_of(self, action: Action) -> Footprint | None:
        try:
            return self.fight.footprint(action, side=self.side) if isinstance(action, Cast | UseItem) else None
        except StonegazeError:  # a foe may aim at something that this side does not know of
            return None

    def _is_over(self) -> bool:
        return self.fight.over or self.fight.current is None or all(map(has_fallen, self.scene.friends))

    def _absorb(self, events: list[Event]) -> None:
        fight, self.hero, self.question = self.fight, None, None
        self.scene = look(fight, self.side, self.scene)
        # An unknown creature's turn joins the same batch, so that not even a pause gives it away.
        while self.scene.view.current is None and not fight.pending and not self._is_over():
            events += fight.do(fight.suggest())
            self.scene = look(fight, self.side, self.scene)
        self.playback.queue(events, self.scene, self._footprint)

    def _step(self) -> None:
        fight, current = self.fight, self.scene.view.current
        if fight.pending:
            self._weigh(fight.pending)
        elif current is None:
            self._absorb([])
        elif self.scene.figures[current].side != self.side:
            self.do(fight.suggest())
        elif self._cannot_act(current):
            self.do(EndTurn(current))
        else:
            self.hero, self.playback.driven_by = current, ""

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
