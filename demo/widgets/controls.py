"""What can be clicked or pressed. Each frame lists its controls as it draws them, so the two cannot disagree."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from .art import Pixel
from .boxes import draw_tooltip
from .buttons import Button
from .entry import Entry
from .palette import FOE
from .scrolling import ScrollList
from .text import Span, Text

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
DRAG = 6  # pixels that tell a drag from a click
_NOTCH = 60  # pixels


class Control(NamedTuple):
    name: str
    rect: Rect
    press: Callable[[], object]
    keys: Sequence[str] = ()
    title: str = ""
    tips: Sequence[Text] = ()
    clear_of: Rect | None = None
    """What its tip must not cover, if that is more than itself."""


class Controls:
    def __init__(self) -> None:
        self.mouse: Pixel = (-1, -1)
        self.listed: list[Control] = []
        self.typing: Entry | None = None
        """Where typed text goes."""
        self._lists: list[ScrollList] = []

    def clear(self) -> None:
        """Begin a frame, or a dialog that covers all that was drawn before it."""
        self.listed, self._lists, self.typing = [], [], None

    def add(
        self, name: str, rect: Rect, press: Callable[[], object], *keys: str, title: str = "", tips: Sequence[Text] = ()
    ) -> None:
        self.listed.append(Control(name, rect, press, keys, title, tips))

    def key(self, press: Callable[[], object], *keys: str) -> None:
        self.add(keys[0], Rect(0, 0, 0, 0), press, *keys)

    def button(
        self,
        surface: Surface,
        name: str,
        button: Button,
        press: Callable[[], object],
        *keys: str,
        tip: str = "",
        refusal: str = "",
    ) -> None:
        button.draw(surface, bool(button.rect.collidepoint(self.mouse)))
        tips: list[Text] = [text for text in (tip, refusal and Span(refusal, FOE)) if text]
        self.add(name, button.rect, press, *keys, title=button.label, tips=tips)

    def explain(self, name: str, rect: Rect, title: str, tips: Sequence[Text], clear_of: Rect) -> None:
        """Something that only has a tip."""
        self.listed.append(Control(name, rect, lambda: None, (), title, tips, clear_of))

    def rows(
        self,
        surface: Surface,
        rows: ScrollList,
        draw_row: Callable[[int, Rect], object],
        press: Callable[[int], object] | None = None,
        name: Callable[[int], str] = str,
        beyond: int = 0,
    ) -> None:
        """A list that the wheel scrolls, and whose rows can be clicked."""

        def draw(row: int, rect: Rect) -> None:
            if press:
                self.add(name(row), rect.clip(rows.rect), partial(press, row))
            draw_row(row, rect)

        self._lists.append(rows)
        rows.draw(surface, draw, beyond)

    def turn_wheel(self, notches: int) -> bool:
        """Whether the pointer was over a list."""
        rows = next((rows for rows in reversed(self._lists) if rows.rect.collidepoint(self.mouse)), None)
        if rows is not None:
            rows.scroll(-_NOTCH * notches)
        return rows is not None

    def under(self, pixel: Pixel) -> Control | None:
        return next((control for control in reversed(self.listed) if control.rect.collidepoint(pixel)), None)

    def for_key(self, key: str) -> Control | None:
        return next((control for control in reversed(self.listed) if key in control.keys), None)

    def draw_tip(self, surface: Surface) -> None:
        if (control := self.under(self.mouse)) and control.tips:
            draw_tooltip(surface, control.clear_of or control.rect, control.title, control.tips)
