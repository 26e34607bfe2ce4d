"""Which dialog covers the fight, if any, and where its buttons lead."""

from collections.abc import Callable
from functools import partial
from typing import Literal, TypeAlias

from pygame import Surface

from ...systems.views import Figure
from ..game.match import Match, Outcome
from ..game.words import Words
from ..page import Page
from ..widgets.controls import Controls
from . import dialogs
from .dialogs import Way
from .examine import Examination
from .sitting import Sitting

Following: TypeAlias = Callable[[], Page | None] | None
_Opened: TypeAlias = Literal["pause", "help"] | Examination | None


class Interludes:
    def __init__(self, page: Page, match: Match, sitting: Sitting, leave: Callable[[Following], None]) -> None:
        self._page, self._match, self._sitting, self._leave = page, match, sitting, leave
        self.opened: _Opened = None
        """What the person has asked for. The fight stands still behind it."""
        self.is_reviewing = False
        """Whether the ending has been put aside, to see the map."""

    def open(self, dialog: _Opened) -> None:
        self.opened = dialog

    def examine(self, figure: Figure | None) -> None:
        self.opened = Examination(figure.id) if figure else None

    def help(self) -> None:
        if self._sitting.help:
            self._visit(self._sitting.help)
        else:
            self.opened = "help"

    def draw(self, surface: Surface, say: Words, controls: Controls) -> None:
        match, sitting, close = self._match, self._sitting, partial(self.open, None)
        if match.awaited is not None:
            dialogs.draw_curtain(surface, say, controls, match.awaited, [Way("ready", match.hand_over, "space")])
        elif isinstance(self.opened, Examination):
            self.opened.draw(surface, say, match.playback.scene, controls, close)
        elif self.opened == "help":
            dialogs.draw_help(surface, say, controls, [Way("resume", close, "escape")])
        elif self.opened == "pause":
            ways = [Way("resume", close, "escape")]
            ways += [Way("settings", partial(self._visit, sitting.settings), "s")] if sitting.settings else []
            ways += [Way("help", self.help, "h"), *self._retry(), self._way_out()]
            dialogs.draw_pause(surface, say, controls, say.name(sitting.title), ways)
        elif match.outcome and not self.is_reviewing:
            dialogs.draw_ending(surface, say, controls, match, self._after(match.outcome))

    def _after(self, outcome: Outcome) -> list[Way]:
        review, carry_on = Way("review", partial(setattr, self, "is_reviewing", True), "escape"), self._sitting.carry_on
        if outcome == "defeat":
            return [*self._retry(), review, self._way_out()]
        if carry_on is None:
            return [self._way_out(), review, *self._retry()]
        onward = partial(self._leave, partial(carry_on, self._match.fight, outcome))
        return [Way("carry-on", onward, "return"), *self._retry(), review, self._way_out()]

    def _retry(self) -> list[Way]:
        return [Way("retry", partial(self._leave, self._sitting.retry), "n")] if self._sitting.retry else []

    def _way_out(self) -> Way:
        return Way("to-title" if self._sitting.leave else "quit", partial(self._leave, self._sitting.leave), "q")

    def _visit(self, page: Callable[[Page], Page]) -> None:
        self._page.go_to(page(self._page))
