"""The selected rule: its text, the rulings that it rests on, and their switches."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from ...api.timeline import Breakpoint
from ...formats import rulebook
from ..widgets import Span, Style, draw_box, draw_text
from ..widgets.palette import GOLD, GROUND, LINE, PANEL, TEXT, mix
from .desk import Desk
from .form import Form
from .looks import CODE, Press, below, draw_buttons
from .opening import show_example

_TEXT = Style(14, TEXT)
_ROOM_FOR_ODDS = 480  # pixels; with less, the tree and the histogram need it all


class RuleCard:
    def __init__(self, desk: Desk, flip: Callable[[str], None]) -> None:
        """`flip` branches with another value of a switch."""
        self._desk, self._flip, self._form = desk, flip, Form(desk.controls)
        self._unfolded = False

    def _rulings(self) -> list[rulebook.Ruling]:
        desk, rule = self._desk, self._desk.study.rule
        return desk.study.kept((rule, desk.lang), lambda: rulebook.rulings_on(rule, desk.lang), for_the_run=True)

    def height(self, room: Rect) -> int:
        if not self._desk.study.rule or (self._desk.tab == "odds" and room.height < _ROOM_FOR_ODDS):
            return 0
        if self._unfolded and self._rulings():
            return room.height * 3 // 5
        # It does not follow the length of the text, or the list above would shift between two clicks.
        return 46 + 18 * (4 if self._desk.tab == "rules" else 3)

    def draw(self, surface: Surface, rect: Rect) -> None:
        desk, form, rule = self._desk, self._form, self._desk.study.rule
        draw_box(surface, rect, mix(PANEL, GROUND, 0.5), LINE)
        room = rect.inflate(-22, -12)
        tools = [Press("break here", "", self._break_here, icon="stop", tip=desk.say("rule.break"))]
        if rule in rulebook.rule_texts():
            tools.append(
                Press("example", "", partial(show_example, desk, rule), icon="play", tip=desk.say("rule.example"))
            )
        if rulings := self._rulings():
            label = desk.say("rule.ruling", id=", ".join(ruling.id for ruling in rulings[:2]))
            unfold = partial(setattr, self, "_unfolded", not self._unfolded)
            tools.append(Press("ruling", label, unfold, self._unfolded, tip=rulings[0].title))
        width = sum(5 + 6 * (len(tool.label) + 5 + 3 * bool(tool.icon)) for tool in tools)
        draw_buttons(surface, desk.controls, Rect(room.right - width, room.top, width, 24), tools, 25)
        draw_text(surface, rule, (room.left, room.top + 2), CODE._replace(size=14), width=room.width - width, lines=1)
        form.begin(below(room, 29), rule)
        form.paragraph(desk.narrator.rule_text(rule), _TEXT)
        for ruling in rulings if self._unfolded else ():
            form.heading(desk.say("rule.ruling", id=ruling.id))
            form.paragraph([Span(f"{ruling.title}. ", TEXT, "semibold"), ruling.ruling])
            form.paragraph([Span(desk.say("rule.srd") + " ", GOLD), ruling.srd or desk.say("rule.srd-agrees")])
            for switch in ruling.switches:
                value, tip = str(getattr(desk.study.moment.ruleset, switch)).lower(), desk.say("rule.flip")
                form.setting(f"flip {switch}", switch, value, partial(self._flip, switch), tip=tip)
            form.paragraph([Span(desk.say("rule.problem") + " ", GOLD), ruling.problem])
        form.draw(surface)

    def _break_here(self) -> None:
        study = self._desk.study
        if (wanted := Breakpoint(rule=study.rule)) not in study.breakpoints:
            study.breakpoints.append(wanted)
