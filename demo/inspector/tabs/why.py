"""Why one creature can or cannot do something to another."""

from functools import partial
from typing import get_args

from pygame import Rect, Surface

from ....api.examiner import Answer
from ....components.turns import Action
from ....systems.why import Line, Verb
from ...widgets import Style, draw_text
from ...widgets.palette import CLEAR, FOE
from ..desk import Desk
from ..looks import Press, below, draw_buttons, draw_hint, draw_medal
from ..reason_tree import ReasonTree

_LINES: dict[Verb, Line] = {"see": "sight", "gaze": "sight", "target": "effect", "reach": "cover", "charge": "cover"}


class WhyTab:
    def __init__(self, desk: Desk) -> None:
        self._desk, self.tree = desk, ReasonTree(desk)
        self._verb: Verb = "see"
        self._action: Action | None = None
        self._answered: Answer | None = None

    @property
    def line(self) -> Line:
        """The rays that bear on the question."""
        return _LINES[self._verb]

    def draw(self, surface: Surface, room: Rect) -> None:
        desk, study = self._desk, self._desk.study
        asker, other = study.creature, study.other
        if self._action and self._action.actor != asker:
            self._action = None
        names = [desk.say("why.choose") if each is None else desk.name(each) for each in (asker, other)]
        who = [
            Press("asker", names[0], partial(desk.ask_creature, study.choose)),
            Press(
                "swap", "", partial(study.choose, other or 0), disabled=not other, icon="swap", tip=desk.say("why.swap")
            ),
            Press("other", names[1], partial(desk.ask_creature, study.choose_other)),
        ]
        what = [
            Press(verb, desk.say(f"why.verb.{verb}"), partial(self._ask, verb), verb == self._verb and not self._action)
            for verb in get_args(Verb)
        ]
        what.append(Press("any action", desk.say("why.action"), self._choose_action, bool(self._action), not asker))
        room = draw_buttons(surface, desk.controls, draw_buttons(surface, desk.controls, room, who), what)
        if asker is None or (other is None and self._action is None):
            draw_hint(surface, room, desk.say("why.hint"))
            return
        key = "why", asker, other, self._verb, self._action, desk.lang
        answer, asked = study.kept(key, partial(self._answer, asker, other))
        if answer is not self._answered:
            self._answered, study.rule = answer, _deciding_rule(answer)
        color, at = CLEAR if answer.possible else FOE, (room.left + 16, room.top + 17)
        draw_medal(surface, "tick" if answer.possible else "cross", at, color, 14)
        verdict = f"{asked} {desk.say('why.yes' if answer.possible else 'why.no')}"
        draw_text(
            surface,
            verdict,
            (at[0] + 24, at[1]),
            Style(17, color, "serif"),
            anchor="midleft",
            width=room.width - 44,
            lines=2,
        )
        self.tree.draw(surface, below(room, 42), answer.reasons)

    def _answer(self, asker: int, other: int | None) -> tuple[Answer, str]:
        desk, moment = self._desk, self._desk.study.moment
        if self._action or other is None:
            assert self._action
            asked = desk.say("why.can.do", action=desk.action_namer(moment)(self._action))
            return moment.can_do(self._action, lang=desk.lang), asked
        asked = desk.say(f"why.can.{self._verb}", creature=desk.name(asker), other=desk.name(other))
        return moment.can(asker, self._verb, other, lang=desk.lang), asked

    def _ask(self, verb: Verb, action: Action | None = None) -> None:
        self._verb, self._action, self._desk.study.pinned = verb, action, True

    def _choose_action(self) -> None:
        study = self._desk.study
        if study.creature is not None:
            self._desk.ask_action(study.moment, study.creature, partial(self._ask, self._verb), legal_only=False)


def _deciding_rule(answer: Answer) -> str:
    return min(answer.reasons, key=lambda reason: (reason.verdict != "no", reason.verdict != "yes")).rule
