"""What can be clicked or pressed. Each frame lists its controls as it draws them, so the two cannot disagree."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from ..widgets import Button, Pixel, Span, Text, draw_tooltip
from ..widgets.palette import FOE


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

    def clear(self) -> None:
        """Begin a frame, or a dialog that covers all that was drawn before it."""
        self.listed = []

    def add(self, name: str, rect: Rect, press: Callable[[], object], *keys: str) -> None:
        self.listed.append(Control(name, rect, press, keys))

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
        self.listed.append(Control(name, button.rect, press, keys, button.label, tips))

    def explain(self, name: str, rect: Rect, title: str, tips: Sequence[Text], clear_of: Rect) -> None:
        """Something that only has a tip."""
        self.listed.append(Control(name, rect, lambda: None, (), title, tips, clear_of))

    def under(self, pixel: Pixel) -> Control | None:
        return next((control for control in reversed(self.listed) if control.rect.collidepoint(pixel)), None)

    def for_key(self, key: str) -> Control | None:
        return next((control for control in reversed(self.listed) if key in control.keys), None)

    def draw_tip(self, surface: Surface) -> None:
        if (control := self.under(self.mouse)) and control.tips:
            draw_tooltip(surface, control.clear_of or control.rect, control.title, control.tips)
