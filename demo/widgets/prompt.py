"""A dialog that asks for one thing: a choice from a list that typing narrows, or a line of text."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import SRCALPHA, Rect, Surface

from ...formats.messages import folded
from .art import draw_icon
from .boxes import draw_box, draw_panel
from .buttons import Button
from .controls import Controls
from .entry import Entry
from .fonts import BODY, DETAIL, TITLE
from .palette import FOE, GOLD, GROUND, MUTED, RAISED, TEXT, Color, mix
from .scrolling import ScrollList
from .text import draw_text, render_text

_WIDTH, _MOST_HEIGHT = 600, 400


class Option(NamedTuple):
    label: str
    pick: Callable[[], object]
    detail: str = ""
    icon: str = ""
    color: Color = TEXT


class Prompt:
    """Its owner shows it until it is `done`. With `accept`, Enter hands over the text itself."""

    def __init__(
        self,
        title: str,
        options: Sequence[Option] = (),
        *,
        accept: Callable[[str], object] | None = None,
        text: str = "",
        note: str = "",
    ) -> None:
        self.title, self.note, self.entry = title, note, Entry(text)
        self.fault = ""
        self.done = False
        self._options, self._accept = options, accept
        self._shown: Sequence[Option] = ()
        self._narrowed_by: str | None = None
        self._list, self._row = ScrollList(Rect(0, 0, 0, 0)), 0

    def draw(self, surface: Surface, controls: Controls, confirm: str, cancel: str) -> None:
        """`confirm` and `cancel` are the labels of its buttons."""
        self._narrow()
        shade = Surface(surface.get_size(), SRCALPHA)
        shade.fill((*GROUND, 170))
        surface.blit(shade, (0, 0))
        notes = [(self.note, DETAIL), (self.fault, DETAIL._replace(color=mix(FOE, TEXT, 0.3)))]
        images = [render_text(text, style, _WIDTH - 28, 6) for text, style in notes if text]
        listed = min(sum(map(_height, self._options)), _MOST_HEIGHT)
        rect = Rect(0, 0, _WIDTH, 142 + listed + sum(image.get_height() + 6 for image in images))
        rect.center = surface.get_rect().center
        controls.clear()
        controls.add("outside", surface.get_rect(), self._cancel)
        controls.add("dialog", rect, lambda: None)
        room = draw_panel(surface, rect)
        draw_text(surface, self.title, room.topleft, TITLE, width=room.width, lines=1)
        self.entry.draw(surface, Rect(room.left, room.top + 36, room.width, 32), icon="" if self._accept else "find")
        controls.typing, y = self.entry, room.top + 76
        for image in images:
            y = surface.blit(image, (room.left, y)).bottom + 6
        self._list.rect = Rect(room.left, y, room.width, listed)
        controls.rows(surface, self._list, partial(self._draw_row, surface), self._pick, lambda n: self._shown[n].label)
        controls.key(partial(self._move, -1), "up")
        controls.key(partial(self._move, 1), "down")
        yes = Button(Rect(room.right - 130, room.bottom - 34, 130, 32), confirm, primary=True)
        controls.button(surface, "confirm", yes, self._confirm, "return")
        controls.button(surface, "cancel", Button(yes.rect.move(-138, 0), cancel), self._cancel, "escape")

    def _narrow(self) -> None:
        if self._narrowed_by != self.entry.text:
            self._narrowed_by, words = self.entry.text, folded(self.entry.text).split()
            fitting = (o for o in self._options if all(word in folded(f"{o.label} {o.detail}") for word in words))
            self._shown = sorted(fitting, key=lambda o: bool(words) and folded(o.label).split() != words)
            self._list.set_rows(map(_height, self._shown))
            self._list.to_top()
            self._row = 0

    def _draw_row(self, surface: Surface, number: int, rect: Rect) -> None:
        option = self._shown[number]
        if number == self._row and not self._accept:
            draw_box(surface, rect, RAISED, GOLD)
        left = rect.left + (32 if option.icon else 10)
        if option.icon:
            draw_icon(surface, option.icon, (rect.left + 17, rect.top + 14), 15, option.color)
        draw_text(surface, option.label, (left, rect.top + 4), BODY, width=rect.right - left - 6, lines=1)
        style = DETAIL._replace(color=MUTED)
        draw_text(surface, option.detail, (left, rect.top + 23), style, width=rect.right - left - 6, lines=1)

    def _move(self, step: int) -> None:
        if self._shown:
            self._row = (self._row + step) % len(self._shown)
            self._list.reveal(self._row)

    def _pick(self, number: int) -> None:
        self.done = True
        self._shown[number].pick()

    def _confirm(self) -> None:
        if self._accept:
            self.done = True
            self._accept(self.entry.text.strip())
        elif self._shown:
            self._pick(self._row)

    def _cancel(self) -> None:
        self.done = True


def _height(option: Option) -> int:
    return 44 if option.detail else 28
