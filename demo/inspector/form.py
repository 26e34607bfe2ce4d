"""A scrolling column of headings, paragraphs and settings, listed afresh each frame."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from ..widgets import Controls, ScrollList, Style, Text, draw_box, draw_heading, draw_text, render_text
from ..widgets.palette import LINE, PANEL, RAISED, SECONDARY, SPELL, TEXT, mix
from .looks import Press, draw_buttons


class _Row(NamedTuple):
    height: int
    draw: Callable[[Surface, Rect], object]


class Form:
    def __init__(self, controls: Controls) -> None:
        self._controls, self._list = controls, ScrollList(Rect(0, 0, 0, 0))
        self._rows: list[_Row] = []
        self._about: object = None

    def begin(self, room: Rect, about: object = None) -> None:
        """It scrolls back to the top when it is `about` something else."""
        self._list.rect, self._rows = room, []
        if about != self._about:
            self._about = about
            self._list.to_top()

    def heading(self, text: str) -> None:
        self._rows.append(_Row(26, lambda surface, at: draw_heading(surface, text, (at.left, at.top + 8), at.width)))

    def paragraph(self, text: Text, style: Style | None = None) -> None:
        image = render_text(text, style or Style(14, SECONDARY), self._list.row_width)
        self._rows.append(_Row(image.get_height() + 4, lambda surface, at: surface.blit(image, at)))

    def buttons(self, *presses: Press) -> None:
        def draw(surface: Surface, at: Rect) -> None:
            if self._list.rect.contains(at.inflate(0, -12)):  # half a button must not be pressed through its neighbour
                draw_buttons(surface, self._controls, at.move(0, 2), presses, 28)

        self._rows.append(_Row(33, draw))

    def setting(
        self, name: str, label: str, value: str, press: Callable[[], object], *, changed: bool = False, tip: str = ""
    ) -> None:
        self._rows.append(_Row(26, partial(self._draw_setting, Press(name, label, press, changed, tip=tip), value)))

    def _draw_setting(self, setting: Press, value: str, surface: Surface, at: Rect) -> None:
        box, controls = at.inflate(0, -2), self._controls
        fill = mix(PANEL, SPELL, 0.16) if setting.selected else RAISED
        draw_box(surface, box, fill, LINE if box.collidepoint(controls.mouse) else fill, radius=4)
        style = Style(14, SPELL if setting.selected else TEXT, "bold" if setting.selected else "semibold")
        right = box.right - 8, box.centery
        taken = draw_text(surface, value, right, style, anchor="midright", width=box.width * 3 // 5, lines=1)
        left, room = (box.left + 8, box.centery), taken.left - box.left - 16
        draw_text(surface, setting.label, left, Style(14, SECONDARY), anchor="midleft", width=room, lines=1)
        tips = [setting.tip] if setting.tip else []
        controls.add(setting.name, box.clip(self._list.rect), setting.press, title=setting.label, tips=tips)

    def draw(self, surface: Surface) -> None:
        self._list.set_rows(row.height for row in self._rows)
        self._controls.rows(surface, self._list, lambda row, at: self._rows[row].draw(surface, at))
