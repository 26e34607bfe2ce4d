"""The referee's deeper questions: why and why not, what each square is to a creature, and how an action may branch."""

from collections.abc import Iterable
from typing import get_args

from msgspec import Struct

from ..components.magic import Aim, Area
from ..components.turns import Action
from ..engine.geometry import Cell
from ..engine.geometry.corner_rays import Ray
from ..formats.codec import unknown
from ..formats.reasons import Reason, of_finding
from ..systems import overlays, views, why
from ..systems.areas import place
from ..systems.overlays import Overlay
from ..systems.referee import agenda
from ..systems.roguelike import is_between_turns
from ..systems.space import space
from ..systems.why import Finding, Line, Verb
from .observer import Observer
from .odds_tree import OddsTree, odds_tree


class Answer(Struct, frozen=True):
    possible: bool
    reasons: tuple[Reason, ...]

    def __str__(self) -> str:
        return "\n".join(f"{reason.text} {reason.detail}  [{reason.rule}]" for reason in self.reasons)


class Examiner(Observer):
    """These know all that the referee knows. Out of a creature's turn, they suppose that its turn had just begun."""

    def _answer(self, findings: Iterable[Finding], lang: str) -> Answer:
        reasons = tuple(of_finding(self._narrator(lang), finding) for finding in findings)
        return Answer(all(reason.verdict != "no" for reason in reasons), reasons)

    def can(self, creature: int, verb: Verb, other: int, *, lang: str = "en") -> Answer:
        """Whether one can "see", "reach", "target", "charge" or "gaze" at the other, and why."""
        if verb not in why.ANSWERS:
            raise unknown("question", verb, why.ANSWERS)
        return self._answer(why.ANSWERS[verb](self._with(creature, other), creature, other), lang)

    def can_do(self, action: Action, *, lang: str = "en") -> Answer:
        """Whether an action is legal, and under which rule it is not."""
        action = self._checked(action)
        return self._answer(why.why_action(self._with(action.actor), action), lang)

    def conceivable(self, creature: int) -> list[Action]:
        """As `legal`, with the actions that would be refused."""
        return why.conceivable(self._with(creature), creature)

    def rays(self, creature: int, other: int, line: Line = "sight") -> list[Ray]:
        """The 16 corner rays of "sight", "effect" or "cover" between two creatures, with what blocks each."""
        if line not in get_args(Line):
            raise unknown("line", line, get_args(Line))
        return why.rays(self._with(creature, other), creature, other, line)

    def overlay(self, kind: Overlay, creature: int | None = None) -> dict[Cell, str]:
        """A word for each cell that stands out, within 24 squares of the creature.

        "light", "antimagic" and "ethereal" need no creature, and then cover the map.
        """
        if kind in overlays.OF_THE_MAP:
            return dict(overlays.OF_THE_MAP[kind](self._now() if creature is None else self._with(creature), creature))
        if kind not in overlays.OF_A_CREATURE:
            raise unknown("overlay", kind, get_args(Overlay))
        return dict(overlays.OF_A_CREATURE[kind](self._with(creature), creature))  # type: ignore[arg-type]

    def template(self, area: Area, aim: Aim, source: int | None = None) -> views.Footprint:
        """Where an area would fall, from a creature or from nobody."""
        play = self._now() if source is None else self._with(source)
        with self._worded():
            template = place(
                play, self._codec.checked(area), self._codec.checked(aim), space(play, source) if source else None
            )
            return views.footprint_of(play, template)

    def odds_tree(self, action: Action, *, depth: int = 4, lang: str = "en") -> OddsTree:
        """The odds of an action, with its branches told apart by their first `depth` turns of chance."""
        action = self._checked(action)
        with self._worded(lang):
            play = self._with(action.actor)
            play = play if is_between_turns(play) else why.on_its_turn(play, action.actor)
            return odds_tree(play, agenda(action), depth, self._narrator(lang))
