"""Running the game, so that an unexpected error ends in a report and a page that says where it is."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from ...errors import StonegazeError
from ...formats.messages import Messages
from ...formats.mistakes import worded
from ...formats.shell import command_line
from .. import sounds, window
from ..page import Page
from ..settings import Settings
from ..widgets import TITLE, Button, Style, draw_icon, draw_panel, draw_text
from ..widgets.palette import FOE, SECONDARY
from .crashes import write_report
from .page import FrontPage
from .title import TitlePage


class ErrorPage(FrontPage):
    def __init__(self, settings: Settings, news: str) -> None:
        super().__init__(settings)
        self._news = news

    def lay_out(self, surface: Surface) -> None:
        room = draw_panel(surface, Rect(0, 0, 820, 380).move_to(center=surface.get_rect().center), FOE).inflate(
            -32, -28
        )
        draw_icon(surface, "warn", (room.left + 18, room.top + 20), 34, FOE)
        draw_text(surface, self.say("error.title"), (room.left + 48, room.top), TITLE._replace(size=30))
        place = draw_text(
            surface, self.say("error.lead"), (room.left, room.top + 54), Style(16, SECONDARY), width=room.width
        )
        draw_text(surface, self._news, (room.left, place.bottom + 12), Style(16), width=room.width, lines=8)
        on = Button(Rect(room.right - 240, room.bottom - 44, 240, 44), self.say("error.to-title"), primary=True)
        self.button("title", on, lambda: self.go_to(TitlePage(self.settings)), "escape")
        self.button("quit", Button(on.rect.move(-250, 0), self.say("title.quit")), partial(self.go_to, None))


class Game:
    """`complain` writes to the terminal."""

    def __init__(self, settings: Settings, complain: Callable[[str], object]) -> None:
        self.settings, self._complain = settings, complain
        self.has_failed = False

    def run(self, first: Callable[[Page], Page]) -> None:
        """`first` is given the title page, and gives the page to open. It may raise `StonegazeError`."""
        try:
            page = first(TitlePage(self.settings))
        except StonegazeError:
            raise
        except Exception as error:
            self._report(error, None, window.SIZE)
            return
        sounds.prepare(self.settings)
        window.show(page, self.settings, self.rescue)

    def rescue(self, error: Exception, page: Page, size: tuple[int, int]) -> Page:
        if isinstance(page, ErrorPage):
            raise error
        return ErrorPage(self.settings, self._report(error, page, size))

    def _report(self, error: Exception, page: Page | None, size: tuple[int, int]) -> str:
        self.has_failed, lang = True, self.settings.lang
        say, what = Messages(lang), f"{type(error).__name__}: {error}"[:300]
        try:
            path = write_report(error, page, size)
        except (StonegazeError, OSError) as trouble:
            news = say("front.error.unwritten", error=what, cause=worded(trouble, lang))
        else:
            news = say("front.error.written", error=what, file=path, command=command_line("stonegaze", "replay", path))
        self._complain(news)
        return news
