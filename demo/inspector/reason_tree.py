"""The rows of an explanation, drawn as a tree."""

from collections.abc import Iterator, Sequence, Set
from functools import partial

from msgspec.structs import replace
from pygame import Rect, Surface

from ...formats.reasons import Reason
from ..widgets import Color, ScrollList, Style, draw_box, draw_chip, draw_icon, render_text
from ..widgets.palette import CLEAR, FOE, GAZE, LINE, MUTED, PANEL, SECONDARY, SPELL, TEXT, mix
from .desk import Desk
from .looks import CODE, draw_medal, look_of

_INDENT, _DEEPEST = 22, 7
_VERDICTS: dict[str, tuple[str, Color]] = {
    "yes": ("tick", CLEAR),
    "no": ("cross", FOE),
    "partly": ("warn", SPELL),
    "note": ("book", SECONDARY),
}
_LINK = mix(LINE, MUTED, 0.4)


class ReasonTree:
    """A click shows a row's rule, and unfolds its modifiers. A second click on it goes to its event."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._list = desk, ScrollList(Rect(0, 0, 0, 0))
        self.reasons: Sequence[Reason] = ()
        """The rows as they are shown."""
        self._all: Sequence[Reason] = ()
        self._unfolded: set[int | None] = set()
        self._selected: int | None = None
        self._focus: int | None = None

    def draw(self, surface: Surface, room: Rect, reasons: Sequence[Reason], event: int | None = None) -> None:
        """`event` is the one that the other rows explain."""
        controls, is_new = self._desk.controls, reasons is not self._all
        if is_new:
            self._all, self._unfolded, self._selected = reasons, {event}, None
        if is_new or room != self._list.rect or not self.reasons:
            self.reasons, self._list.rect = list(_folded(reasons, self._unfolded)), room
            self._focus = next((row for row, each in enumerate(self.reasons) if event and each.event == event), None)
            self._list.set_rows(self._height(reason) for reason in self.reasons)
        if is_new:
            self._list.to_top()
            if self._focus is not None:
                self._list.reveal(len(self.reasons) - 1)
                self._list.reveal(self._focus)
        controls.rows(surface, self._list, partial(self._draw_row, surface), self._press, lambda row: f"reason {row}")
        controls.key(partial(self._move, -1), "up")
        controls.key(partial(self._move, 1), "down")
        if self._selected is not None:
            controls.key(partial(self._press, self._selected), "return")

    def _press(self, row: int) -> None:
        study, reason = self._desk.study, self.reasons[row]
        if row == self._selected and reason.event not in (None, study.event):
            study.go(reason.event or study.event)
            return
        self._selected = row
        if reason.event is not None:
            study.attend_to(study.timeline.event(reason.event))
        study.rule = reason.rule
        if reason.verdict == "happened" and reason.event not in self._unfolded:
            self._unfolded.add(reason.event)
            self.reasons = ()

    def _move(self, step: int) -> None:
        start = next(row for row in (self._selected, self._focus, -1) if row is not None)
        if 0 <= start + step < len(self.reasons):
            self._list.reveal(start + step)
            self._press(start + step)

    def _pieces(self, reason: Reason) -> tuple[Surface, Surface, Surface | None]:
        """Its rule, its text and its detail."""
        greyed, width = reason.verdict == "skipped", self._list.row_width - _left_of(reason) - 26
        rule = render_text(reason.rule, CODE._replace(size=12, color=MUTED if greyed else CODE.color), 190, 1)
        if reason.verdict in ("modifier", "note", "skipped"):
            style = Style(14, MUTED if greyed else SECONDARY if reason.verdict == "note" else TEXT)
        else:
            style = Style(15, TEXT, "semibold")
        text = render_text(
            reason.text, style, max(width - rule.get_width() - 8, 90), 2 if reason.verdict == "note" else 5
        )
        style = Style(13, MUTED, "italic") if greyed else Style(13, SECONDARY)
        return rule, text, render_text(reason.detail, style, width, 6) if reason.detail else None

    def _height(self, reason: Reason) -> int:
        _, text, detail = self._pieces(reason)
        padding = 1 if reason.verdict == "modifier" else 12
        return text.get_height() + (detail.get_height() if detail else 0) + 25 * bool(reason.dice) + padding

    def _draw_row(self, surface: Surface, row: int, rect: Rect) -> None:
        reason = self.reasons[row]
        if row in (self._selected, self._focus):
            accent = CLEAR if row == self._selected else GAZE
            draw_box(surface, rect, mix(PANEL, accent, 0.16), mix(PANEL, accent, 0.6))
        x, y = rect.left + _left_of(reason), rect.top + (0 if reason.verdict == "modifier" else 5)
        self._draw_links(surface, row, rect, y + 10)
        self._draw_mark(surface, reason, (x, y + 10))
        rule, text, detail = self._pieces(reason)
        surface.blit(rule, rule.get_rect(topright=(rect.right - 6, y + 2)))
        surface.blit(text, (x + 19, y))
        y += text.get_height()
        if reason.dice:
            y = draw_chip(surface, reason.dice, (x + 19, y + 1), mix(FOE, TEXT, 0.3)).bottom + 2
        if detail:
            surface.blit(detail, (x + 19, y))

    def _draw_mark(self, surface: Surface, reason: Reason, center: tuple[int, int]) -> None:
        if reason.verdict == "skipped":
            draw_icon(surface, "not-applied", center, 16, MUTED)
        elif reason.verdict == "modifier":
            draw_icon(surface, "dot", center, 12, SECONDARY)
        elif reason.verdict == "happened" and reason.event is not None:
            icon, color = look_of(self._desk.study.timeline.event(reason.event))
            draw_medal(surface, icon, center, color)
        else:
            icon, color = _VERDICTS.get(reason.verdict, ("dot", TEXT))
            draw_medal(surface, icon, center, color)

    def _draw_links(self, surface: Surface, row: int, rect: Rect, middle: int) -> None:
        """A line goes down from each row for as long as a child of it is still to come."""
        depth, shallowest = self.reasons[row].depth, _DEEPEST + 99
        continuing = set()
        for later in self.reasons[row + 1 :]:
            if later.depth < shallowest:
                continuing.add(shallowest := later.depth)
            if not shallowest:
                break
        for level in range(1, min(depth + 1, _DEEPEST) + 1):
            x = rect.left + 16 + _INDENT * (level - 1)
            top = middle if level > depth else rect.top
            bottom = rect.bottom if level in continuing else middle if level == depth else top
            surface.fill(_LINK, Rect(x, top, 1, bottom - top).clip(surface.get_clip()))
            if level == depth:
                surface.fill(_LINK, Rect(x, middle, _INDENT - 9, 1).clip(surface.get_clip()))


def _left_of(reason: Reason) -> int:
    return 16 + _INDENT * min(reason.depth, _DEEPEST)


def _folded(reasons: Sequence[Reason], unfolded: Set[int | None]) -> Iterator[Reason]:
    """The modifiers that counted become one line under their event."""
    terms: dict[int | None, dict[str, list[str]]] = {}
    for reason in reasons:
        if reason.verdict == "modifier" and reason.event not in unfolded:
            total, colon, term = reason.text.partition(": ")
            terms.setdefault(reason.event, {}).setdefault(total + colon, []).append(term)
    for reason in reasons:
        if reason.event not in terms or reason.verdict not in ("happened", "modifier"):
            yield reason
        elif reason.verdict == "happened":
            yield replace(
                reason, detail=". ".join(total + ", ".join(each) for total, each in terms[reason.event].items())
            )
