"""The settings, each of which takes effect and is kept as soon as it is chosen."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pygame import Rect, Surface

from .. import folders, sounds
from ..widgets import DETAIL, Button, Style, draw_heading, draw_panel, draw_text
from ..widgets.palette import LINE, MUTED, PANEL, TEXT, mix
from .page import FrontPage

_SECTIONS: dict[str, dict[str, tuple[object, ...]]] = {
    "words": {"language": (None, "en", "fr"), "distances": (None, "feet", "metres", "squares")},
    "play": {
        "speed": ("slow", "normal", "fast", "instant"),
        "opponents": ("tactical", "simple"),
        "always_ask_eyes": (False, True),
    },
    "senses": {
        "muted": (False, True),
        "volume": (20, 40, 60, 80, 100),
        "fullscreen": (False, True),
        "magnification": (100, 125, 150, 200),
    },
}
_WIDTH, _CHOICES = 1040, 540


class SettingsPage(FrontPage):
    def lay_out(self, surface: Surface) -> None:
        room = self.header(self.say("title.settings"), self.say("settings.lead"))
        pitch = min(64, (room.height - 166) // sum(map(len, _SECTIONS.values())))
        height = 166 + pitch * sum(map(len, _SECTIONS.values()))
        inside = draw_panel(surface, Rect(0, 0, _WIDTH, height).move_to(center=room.center)).inflate(-24, -8)
        y = inside.top
        for section, rows in _SECTIONS.items():
            y = draw_heading(surface, self.say(f"settings.{section}"), (inside.left, y + 4), inside.width).bottom + 6
            for name, values in rows.items():
                self._draw_row(surface, Rect(inside.left, y, inside.width, pitch), name, values)
                y += pitch
        surface.fill(mix(LINE, PANEL, 0.3), (inside.left, inside.bottom - 50, inside.width, 1))
        where = self.say("settings.where", folder=folders.data_folder())
        at = inside.left, inside.bottom - 20
        draw_text(surface, where, at, Style(13, MUTED), anchor="midleft", width=inside.width - 280, lines=2)
        reset = Button(Rect(inside.right - 260, inside.bottom - 38, 260, 36), self.say("settings.reset"))
        self.button("reset", reset, self._reset)

    def _draw_row(self, surface: Surface, rect: Rect, name: str, values: tuple[object, ...]) -> None:
        left, width = rect.left, rect.width - _CHOICES - 16
        label = self.say(f"settings.{name}.label")
        draw_text(surface, label, (left, rect.centery + 1), Style(16, TEXT, "semibold"), anchor="bottomleft")
        draw_text(surface, self.say(f"settings.{name}.about"), (left, rect.centery), DETAIL, width=width, lines=1)
        row = Rect(rect.right - _CHOICES, rect.centery - 18, _CHOICES, 36)
        self.choices(name, row, self._labels(name, values), getattr(self.settings, name), partial(self._pick, name))

    def _labels(self, name: str, values: tuple[object, ...]) -> Mapping[Any, str]:
        if type(values[0]) is int:
            return {value: self.words("units.percent", amount=value) for value in values}
        return {value: self.say(f"settings.{name}.{str(value).lower()}") for value in values}

    def _pick(self, name: str, value: object) -> None:
        self.change(**{name: value})
        if name in ("muted", "volume"):
            sounds.play("turn", self.settings)

    def _reset(self) -> None:
        self.settings.reset()
        self.warn(self.settings.trouble)
