"""What the pages around the fight share: the backdrop, a header, a notice, and controls that the keyboard reaches."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from typing import NamedTuple, TypeVar

import pygame
from pygame import Rect, Surface

from ...errors import StonegazeError
from ...formats.messages import Messages
from ...formats.mistakes import worded
from .. import sounds
from ..game.words import Words
from ..page import Page
from ..settings import Settings
from ..widgets import TITLE, Button, Entry, Pixel, Prompt, ScrollList, Style, draw_box, draw_icon, draw_panel, draw_text
from ..widgets.palette import CLEAR, FOE, GOLD, GROUND, SECONDARY, TEXT, mix
from ..widgets.text import render_text
from .backdrop import draw_dim_hall
from .focus import Focus, Stop

T = TypeVar("T")
MARGIN, HEADER, GAP = 16, 72, 10
_NEWS_SECONDS = 8
_words, _messages = cache(Words), cache(Messages)


class _Question(NamedTuple):
    text: str
    label: str
    agree: Callable[[], object]
    entry: Entry | None
    hint: str
    asked_from: str


class FrontPage(Page):
    """A subclass draws itself in `lay_out`. `back` is where Esc leads."""

    def __init__(self, settings: Settings, back: Page | None = None) -> None:
        super().__init__()
        self.settings, self.back = settings, back
        self.focus = Focus()
        self.prompt: Prompt | None = None
        self._question: _Question | None = None
        self.notice, self._is_warning, self._notice_left = "", False, 0.0
        self._surface = Surface((0, 0))
        self._was_away = True
        self._row_being_drawn: tuple[ScrollList, str, int] | None = None

    @property
    def words(self) -> Words:
        return _words(self.settings.lang)

    def say(self, key: str, /, **values: object) -> str:
        """A sentence of `front.toml`."""
        return _messages(self.settings.lang, unit=self.settings.unit)(f"front.{key}", **values)

    def enter(self) -> None:
        """The page is about to be shown, for the first time or again."""

    def lay_out(self, surface: Surface) -> None:
        raise NotImplementedError

    def draw_backdrop(self, surface: Surface) -> None:
        draw_dim_hall(surface)

    def go_to(self, page: Page | None) -> None:
        self._was_away, self.notice = True, ""
        super().go_to(page)

    def go_back(self) -> None:
        self.go_to(self.back)

    def close(self) -> None:
        if self.back:
            self.back.close()

    def tell(self, news: str) -> None:
        self.notice, self._is_warning, self._notice_left = news, False, _NEWS_SECONDS

    def warn(self, trouble: object) -> None:
        """It stays until it is dismissed, or something else is done."""
        self.notice, self._is_warning = worded(trouble, self.settings.lang), True
        if self.notice:
            sounds.play("refused", self.settings)

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except StonegazeError as error:
            self.warn(error)

    def change(self, **choices: object) -> None:
        self.settings.change(**choices)
        self.warn(self.settings.trouble)

    def update(self, seconds: float) -> None:
        self._notice_left -= seconds
        if not self._is_warning and self._notice_left < 0:
            self.notice = ""

    def draw(self, surface: Surface) -> None:
        if self._was_away:
            self._was_away = False
            self.enter()
        self._surface, self.focus.stops = surface, []
        self.controls.clear()
        self.draw_backdrop(surface)
        self.lay_out(surface)
        if self.prompt and not self.prompt.done:
            self.focus.stops = []
            self.prompt.draw(surface, self.controls, self.say("confirm"), self.say("cancel"))
        if self._question:
            self._draw_question(surface, self._question)
        self.focus.draw(surface)
        self._draw_notice(surface)
        self.controls.draw_tip(surface)

    def ask(
        self, text: str, label: str, agree: Callable[[], object], entry: Entry | None = None, hint: str = ""
    ) -> None:
        """Put a question, or ask for a line of text. `label` is that of the button which calls `agree`."""
        self._question = _Question(text, label, agree, entry, hint, self.focus.name)
        self.focus.name = "answer" if entry else "cancel"

    def _draw_question(self, surface: Surface, question: _Question) -> None:
        text = render_text(question.text, Style(19, TEXT, "serif"), 480, 4)
        room = self.dialog((540, text.height + (150 if question.entry else 104)))
        surface.blit(text, room)
        agree = partial(self._answer, question, question.agree)
        if question.entry:
            self.field(
                "answer",
                Rect(room.left, room.bottom - 88, room.width, 34),
                question.entry,
                question.hint,
                confirm=agree,
            )
        yes = Button(Rect(room.right - 170, room.bottom - 38, 170, 38), question.label, primary=True)
        no = Button(yes.rect.move(-180, 0), self.say("cancel"), hotkey=self.words("key.escape"))
        self.button("cancel", no, partial(self._answer, question, lambda: None), "escape")
        self.button("agree", yes, agree)

    def _answer(self, question: _Question, deed: Callable[[], object]) -> None:
        self._question, self.focus.name = None, question.asked_from
        deed()

    def dialog(self, size: tuple[int, int]) -> Rect:
        """Cover all that has been drawn with a panel, and return the room in it."""
        self._surface.fill((110, 110, 120), special_flags=pygame.BLEND_RGB_MULT)
        self.controls.clear()
        self.focus.stops = []
        return draw_panel(self._surface, Rect((0, 0), size).move_to(center=self._surface.get_rect().center)).inflate(
            -24, -20
        )

    def _draw_notice(self, surface: Surface) -> None:
        if not self.notice:
            return
        color = FOE if self._is_warning else CLEAR
        text = render_text(self.notice, Style(15, TEXT), 680, 8)
        rect = Rect(0, 0, text.get_width() + 84, text.get_height() + 20).move_to(midtop=(surface.width // 2, 14))
        draw_box(surface, rect, mix(GROUND, color, 0.16), color, radius=8)
        draw_icon(surface, "warn" if self._is_warning else "tick", (rect.left + 22, rect.top + 20), 18, color)
        draw_icon(surface, "cross", (rect.right - 20, rect.top + 20), 13, SECONDARY)
        surface.blit(text, (rect.left + 42, rect.top + 10))
        self.controls.add("notice", rect, partial(setattr, self, "notice", ""), *["escape"] * self._is_warning)

    def press_key(self, key: str) -> None:
        typing = self.controls.typing
        with self._deed(keeps_notice=key == "escape"):
            own = (stop := self.focus.stop) is not None and key in stop.keys
            if typing and not own and (typing.press(key) or len(key) == 1 or key == "space"):
                return
            if not self.focus.press(key) and (control := self.controls.for_key(key)):
                control.press()

    def press_mouse(self, pixel: Pixel, button: int, shift: bool) -> None:
        control = self.controls.under(pixel)
        if button == pygame.BUTTON_LEFT and control and any(stop.name == control.name for stop in self.focus.stops):
            self.focus.name, self.focus.by_keys = control.name, False
        with self._deed():
            super().press_mouse(pixel, button, shift)

    @contextmanager
    def _deed(self, *, keeps_notice: bool = False) -> Iterator[None]:
        if self._is_warning and not keeps_notice:
            self.notice = ""
        with self.refusals_shown():
            yield

    def header(self, title: str, lead: str = "") -> Rect:
        """Draw the top of the page, and return the room that is left under it."""
        surface = self._surface
        draw_icon(surface, "logo", (MARGIN + 24, 36), 46, GOLD)
        draw_text(surface, title, (MARGIN + 58, 8), TITLE._replace(size=26), width=900, lines=1)
        draw_text(
            surface,
            "" if self.notice else lead,
            (MARGIN + 58, 42),
            Style(14, SECONDARY),
            width=surface.width - 260,
            lines=1,
        )
        back = Button(
            Rect(surface.width - MARGIN - 136, 18, 136, 36), self.say("back"), hotkey=self.words("key.escape")
        )
        self.controls.button(surface, "back", back, self.go_back, "escape")
        return Rect(MARGIN, HEADER, surface.width - 2 * MARGIN, surface.height - HEADER - MARGIN)

    def target(
        self,
        name: str,
        rect: Rect,
        press: Callable[[], object],
        *,
        group: str = "",
        arrive: Callable[[], object] | None = None,
        keys: Mapping[str, Callable[[], object]] | None = None,
        leads: bool = False,
    ) -> bool:
        """Let the mouse and the keyboard reach something that the caller draws. Whether the pointer is over it."""
        within = None
        if self._row_being_drawn:
            rows, group, row = self._row_being_drawn
            arrive, within = partial(_both, partial(rows.reveal, row), arrive), rows.rect
            keys = {**_paging(rows), **(keys or {})}
        self.focus.stops.append(Stop(name, rect, press, group, arrive, keys or {}, within, leads))
        shown = rect.clip(within or rect)
        self.controls.add(name, shown, press)
        return bool(shown.collidepoint(self.controls.mouse))

    def button(
        self, name: str, button: Button, press: Callable[[], object], *keys: str, tip: str = "", group: str = ""
    ) -> None:
        """A disabled one gives its `tip` as the reason when it is pressed."""
        act = partial(self.warn, tip) if button.disabled else partial(self._clicked, press)
        button.draw(self._surface, self.target(name, button.rect, act, group=group, leads=button.selected))
        listed = self.controls.listed
        tips = [tip if button.label else ""] if tip else []
        listed[-1] = listed[-1]._replace(keys=keys, title=button.label or tip, tips=tips)

    def _clicked(self, press: Callable[[], object]) -> None:
        sounds.play("click", self.settings)
        press()

    def choices(self, name: str, rect: Rect, labels: Mapping[T, str], chosen: T, pick: Callable[[T], object]) -> None:
        """A row of buttons of which one is chosen, and ticked."""
        width = (rect.width + 6) // len(labels)
        for place, (value, label) in enumerate(labels.items()):
            cell, is_chosen = Rect(rect.left + place * width, rect.top, width - 6, rect.height), value == chosen
            self.button(f"{name} {value}", Button(cell, label, selected=is_chosen), partial(pick, value), group=name)
            if is_chosen:
                mark = [
                    (cell.centerx - 6, cell.bottom - 2),
                    (cell.centerx + 5, cell.bottom - 2),
                    (cell.centerx, cell.bottom - 7),
                ]
                pygame.draw.polygon(self._surface, GOLD, mark)

    def field(
        self,
        name: str,
        rect: Rect,
        entry: Entry,
        hint: str = "",
        *,
        icon: str = "",
        confirm: Callable[[], object] | None = None,
    ) -> None:
        """A line of text, typed into while it has the focus. Without `confirm`, Enter goes on to the next control."""
        has_focus = self.focus.name == name
        self.target(name, rect, lambda: None, keys={"return": confirm or partial(self.focus.press, "tab")})
        entry.draw(self._surface, rect, hint, focused=has_focus, icon=icon)
        if has_focus:
            self.controls.typing = entry

    def rows(self, name: str, rows: ScrollList, rect: Rect, draw_row: Callable[[int, Rect], object]) -> None:
        """A scrolling list. The controls of its rows make one group, and scroll into view as the keyboard comes."""

        def draw(row: int, place: Rect) -> None:
            self._row_being_drawn = rows, name, row
            draw_row(row, place)
            self._row_being_drawn = None

        rows.rect = rect
        self.controls.rows(self._surface, rows, draw, beyond=2)
        for key, scroll in _paging(rows).items():
            self.controls.key(scroll, key)


def _paging(rows: ScrollList) -> dict[str, Callable[[], object]]:
    stride = rows.rect.height * 4 // 5
    return {"page up": partial(rows.scroll, -stride), "page down": partial(rows.scroll, stride)}


def _both(first: Callable[[], object], second: Callable[[], object] | None) -> None:
    first()
    if second:
        second()
