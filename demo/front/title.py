"""The title screen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from pygame import Rect, Surface

from ...formats.messages import LANGUAGES
from ..campaign import campaign_progress, campaign_summary, open_campaign
from ..campaign.journey import campaign_path
from ..page import Page
from ..settings import Settings
from ..widgets import TITLE, Button, Pixel, Style, draw_box, draw_icon, draw_key, draw_text
from ..widgets.palette import GOLD, GROUND, LINE, MUTED, SECONDARY, TEXT, mix
from . import saves
from .backdrop import draw_hall
from .encounters import EncountersPage
from .fights import Fights
from .help import HelpPage
from .opening import page_for
from .page import FrontPage
from .settings_page import SettingsPage
from .skirmish.page import SkirmishPage

_WIDTH = 440


class _Item(NamedTuple):
    name: str
    icon: str
    press: Callable[[], object]
    detail: str = ""


class TitlePage(FrontPage):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._seconds = 0.0
        self._saved: saves.SavedFight | None = None
        self._campaign: int | None = None
        self._campaign_written = self._played_at = 0.0
        self._version = metadata.version("stonegaze")
        self.notice, self._is_warning = settings.trouble, True

    def enter(self) -> None:
        self._saved = next(iter(saves.saved_fights()), None)
        self._campaign = campaign_progress()
        earlier, self._campaign_written = self._played_at, 0.0
        with suppress(OSError):
            self._campaign_written = 0 if self._campaign is None else campaign_path().stat().st_mtime
        self._played_at = max(self._campaign_written, self._saved.written if self._saved else 0)
        if self._played_at > earlier:
            self.focus.name = "continue"

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._seconds += seconds

    def drop_file(self, path: Path) -> None:
        with self.refusals_shown():
            self.go_to(page_for(path, self.settings, self))

    def move_mouse(self, pixel: Pixel, dragging: bool) -> None:
        super().move_mouse(pixel, dragging)
        if stop := next((stop for stop in self.focus.stops if stop.rect.collidepoint(pixel)), None):
            self.focus.name = stop.name

    def draw_backdrop(self, surface: Surface) -> None:
        draw_hall(surface, self._seconds)

    def _items(self) -> list[_Item]:
        def visit(page: Callable[[Settings, Page], Page]) -> Callable[[], None]:
            return lambda: self.go_to(page(self.settings, self))

        return [
            *self._continuation(),
            _Item("campaign", "flag", visit(open_campaign), campaign_summary(self._campaign, self.settings.lang)),
            _Item("encounters", "attack", visit(EncountersPage)),
            _Item("skirmish", "die", visit(SkirmishPage)),
            _Item("rules", "book", self._open_rule_book),
            _Item("settings", "sliders", visit(SettingsPage)),
            _Item("help", "question", visit(HelpPage)),
            _Item("quit", "door", partial(self.go_to, None)),
        ]

    def _open_rule_book(self) -> None:
        from ..inspector import rule_book  # most games never open it

        self.go_to(rule_book(self.settings.lang, back=self))

    def _continuation(self) -> list[_Item]:
        """Whichever was played last: the campaign, or a single fight."""
        if self._campaign_written and self._campaign_written == self._played_at:
            return [
                _Item(
                    "continue",
                    "play",
                    lambda: self.go_to(open_campaign(self.settings, self)),
                    self.say("title.campaign"),
                )
            ]
        if self._saved is None:
            return []
        path, seating, _ = self._saved
        where = self.say("saves.summary", title=self.words.name(seating.title), round=seating.round)
        return [_Item("continue", "play", lambda: self.go_to(Fights(self.settings, self).resume(path)), where)]

    def lay_out(self, surface: Surface) -> None:
        items, left = self._items(), max(72, surface.width // 16)
        pitch = min(62, (surface.height - 250) // len(items))
        top = (surface.height - 176 - pitch * len(items)) // 2
        draw_icon(surface, "logo", (left + 46, top + 52), 96, GOLD)
        draw_text(surface, "Stonegaze", (left + 106, top + 2), TITLE._replace(size=72))
        draw_text(surface, self.say("title.motto"), (left + 4, top + 108), Style(19, SECONDARY, "italic"))
        surface.fill(mix(LINE, GOLD, 0.4), (left, top + 146, _WIDTH, 1))
        for place, item in enumerate(items):
            self._draw_item(surface, Rect(left, top + 162 + place * pitch, _WIDTH, pitch - 4), item, str(place + 1))
        foot = self.say("title.foot", version=self._version)
        draw_text(surface, foot, (left, surface.height - 16), Style(13, MUTED), anchor="bottomleft")
        names = {lang: lang.upper() for lang in LANGUAGES}
        corner = Rect(surface.width - 112, 18, 96, 34)
        self.choices("language", corner, names, self.settings.lang, lambda lang: self.change(language=lang))
        sound = Button(
            Rect(corner.left - 56, corner.top, 44, corner.height), icon="mute" if self.settings.muted else "sound"
        )
        tip = self.say("title.unmute" if self.settings.muted else "title.mute")
        self.button("mute", sound, partial(self.change, muted=not self.settings.muted), "m", tip=tip)
        self.controls.key(lambda: self.go_to(HelpPage(self.settings, self)), "h")

    def _draw_item(self, surface: Surface, rect: Rect, item: _Item, key: str) -> None:
        press = partial(self._clicked, item.press)
        self.target(item.name, rect, press)
        self.controls.key(press, key)
        is_chosen = self.focus.name == item.name
        if is_chosen:
            draw_box(surface, rect, mix(GROUND, GOLD, 0.3), GOLD, foot=mix(GROUND, GOLD, 0.12), radius=7, thickness=2)
        draw_icon(surface, item.icon, (rect.left + 28, rect.centery), 26, GOLD if is_chosen else SECONDARY)
        left, width = rect.left + 56, rect.width - 90
        draw_text(
            surface,
            self.say(f"title.{item.name}"),
            (left, rect.centery + 6),
            Style(22, TEXT, "serif"),
            anchor="bottomleft",
        )
        detail = item.detail or self.say(f"title.about.{item.name}")
        style = Style(13, TEXT if is_chosen else SECONDARY)
        draw_text(surface, detail, (left, rect.centery + 5), style, width=width, lines=1)
        draw_key(surface, key, (rect.right - 12, rect.centery), "midright")
