"""The two tabs that are a search box over a long list: the events, and the rule book."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from pygame import Rect, Surface

from ....api.examples import example_rules
from ....formats import rulebook
from ...widgets import Entry, ScrollList, Style, draw_box, draw_heading, draw_icon, draw_text
from ...widgets.palette import CLEAR, GOLD, MUTED, PANEL, SECONDARY, TEXT, mix
from ..desk import Desk
from ..looks import CODE, SMALL, Press, below, draw_buttons, draw_hint, look_of
from ..opening import show_example
from .branch import list_srd_differences

T = TypeVar("T")


class _Listing(Generic[T]):
    hint = ""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._list, self.entry = desk, ScrollList(Rect(0, 0, 0, 0)), Entry()
        self.rows: Sequence[T] = ()
        self._found_for: object = None
        self._revealed: int | None = None

    def draw(self, surface: Surface, room: Rect) -> None:
        desk, controls = self._desk, self._desk.controls
        desk.search_box(surface, Rect(room.topleft, (room.width - 176, 30)), "search", self.entry, desk.say(self.hint))
        draw_buttons(surface, controls, Rect(room.right - 170, room.top, 170, 30), [self._button()])
        self._list.rect = below(room, 38)
        if self._found_for != (wanted := (self.entry.text, desk.lang, self._source())):
            self._found_for, self.rows, self._revealed = wanted, self._find(self.entry.text.strip()), None
            self._list.set_rows(map(self._height, self.rows))
            self._list.to_top()
        if not self.rows:
            draw_hint(surface, self._list.rect, desk.say("nothing-found"))
        if (current := self._current()) not in (None, self._revealed):
            self._list.reveal(current or 0)
        self._revealed = current
        controls.rows(surface, self._list, partial(self._draw, surface, current), self._press, self._name)
        for key, step in (("up", -1), ("down", 1)):
            controls.key(partial(self._press, step + (-1 if current is None else current)), key)

    def _draw(self, surface: Surface, current: int | None, row: int, rect: Rect) -> None:
        if row == current:
            draw_box(surface, rect, mix(PANEL, CLEAR, 0.16), mix(PANEL, CLEAR, 0.6))
        self._draw_row(surface, self.rows[row], rect)

    def _press(self, row: int) -> None:
        if 0 <= row < len(self.rows):
            self._pick(self.rows[row])

    def _name(self, row: int) -> str:
        return f"row {getattr(self.rows[row], 'id', self.rows[row])}"

    def _button(self) -> Press:
        raise NotImplementedError

    def _source(self) -> object:
        """Whatever else the rows depend on."""
        return None

    def _find(self, words: str) -> Sequence[T]:
        raise NotImplementedError

    def _height(self, row: T) -> int:
        raise NotImplementedError

    def _current(self) -> int | None:
        raise NotImplementedError

    def _pick(self, row: T) -> None:
        raise NotImplementedError

    def _draw_row(self, surface: Surface, row: T, rect: Rect) -> None:
        raise NotImplementedError


class EventsTab(_Listing[int]):
    """A second click on an event asks why it happened."""

    hint = "events.search"
    _every_step = False

    def _button(self) -> Press:
        def toggle() -> None:
            self._every_step = not self._every_step

        say = self._desk.say
        return Press("every step", say("events.all"), toggle, self._every_step, tip=say("events.all-tip"))

    def _source(self) -> object:
        return self._desk.study.timeline, self._every_step

    def _find(self, words: str) -> Sequence[int]:
        timeline = self._desk.study.timeline
        if words:
            return timeline.search(words, lang=self._desk.lang)
        return [event.id for event in timeline.events if self._every_step or event.in_log]

    def _height(self, row: int) -> int:
        return 40

    def _current(self) -> int | None:
        return bisect_right(self.rows, self._desk.study.event) - 1 if self.rows and self._is_reached() else None

    def _is_reached(self) -> bool:
        return self.rows[0] <= self._desk.study.event

    def _pick(self, row: int) -> None:
        study = self._desk.study
        if row == study.event:
            self._desk.tab = "cause"
        study.pinned = False
        study.go(row)

    def _draw_row(self, surface: Surface, row: int, rect: Rect) -> None:
        event = self._desk.study.timeline.event(row)
        entry, (icon, color), left = self._desk.narrator.entry(event), look_of(event), rect.left + 30
        draw_icon(surface, icon, (rect.left + 15, rect.top + 13), 16, color)
        number = draw_text(surface, str(row), (rect.right - 6, rect.top + 4), SMALL, anchor="topright")
        style = Style(14, TEXT if event.in_log else SECONDARY)
        draw_text(surface, entry.text, (left, rect.top + 2), style, width=number.left - left - 6, lines=1)
        rule = draw_text(
            surface, event.rule, (rect.right - 6, rect.top + 21), CODE._replace(size=12), anchor="topright"
        )
        draw_text(surface, entry.dice, (left, rect.top + 21), SMALL, width=max(rule.left - left - 6, 20), lines=1)


class RulesTab(_Listing[rulebook.Rule | rulebook.Topic]):
    """A second click on a rule opens its live example."""

    hint = "rules.search"

    def _button(self) -> Press:
        return Press("srd limits", self._desk.say("rules.srd"), partial(list_srd_differences, self._desk))

    def _find(self, words: str) -> Sequence[rulebook.Rule | rulebook.Topic]:
        found = rulebook.search(words, self._desk.lang)
        if words:
            return found
        by_topic: dict[str, list[rulebook.Rule]] = {}
        for rule in found:
            by_topic.setdefault(rulebook.topic_of(rule.id), []).append(rule)
        rows: list[rulebook.Rule | rulebook.Topic] = []
        for topic in rulebook.topics(self._desk.lang):
            rows += (topic, *by_topic[topic.id])
        return rows

    def _height(self, row: rulebook.Rule | rulebook.Topic) -> int:
        return 30 if isinstance(row, rulebook.Topic) else 42

    def _current(self) -> int | None:
        return next((number for number, row in enumerate(self.rows) if row.id == self._desk.study.rule), None)

    def _pick(self, row: rulebook.Rule | rulebook.Topic) -> None:
        study = self._desk.study
        if isinstance(row, rulebook.Topic):  # only passed over on the way to a rule
            number = self.rows.index(row)
            study.rule = self.rows[number - 1 if number and self._current() == number + 1 else number + 1].id
        elif row.id == study.rule:
            show_example(self._desk, row.id)
        else:
            study.rule = row.id

    def _draw_row(self, surface: Surface, row: rulebook.Rule | rulebook.Topic, rect: Rect) -> None:
        if isinstance(row, rulebook.Topic):
            draw_heading(surface, row.title, (rect.left, rect.top + 10), rect.width)
            return
        draw_text(surface, row.id, (rect.left + 8, rect.top + 3), CODE)
        draw_text(
            surface, row.says, (rect.left + 8, rect.top + 20), Style(14, SECONDARY), width=rect.width - 16, lines=1
        )
        kind = draw_text(
            surface,
            self._desk.words.name(row.kind),
            (rect.right - 8, rect.top + 4),
            SMALL._replace(color=MUTED),
            anchor="topright",
        )
        if row.id in example_rules():
            draw_icon(surface, "play", (kind.left - 10, kind.centery), 12, GOLD)
