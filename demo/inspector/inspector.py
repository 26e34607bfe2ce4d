"""The inspector's page: its panels laid out, and input handed to them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Protocol, Self

import pygame
from pygame import Rect, Surface

from ...api.encounter import Encounter
from ...api.examples import open_example
from ...errors import StonegazeError
from ..page import Page
from ..widgets import Pixel, Style, draw_box, draw_panel, draw_text, render_text
from ..widgets.controls import DRAG
from ..widgets.palette import CLEAR, FOE, GOLD, GROUND, LINE, SECONDARY, TEXT, mix
from .desk import Desk
from .entity_panel import EntityPanel
from .looks import below
from .map_panel import MapPanel
from .opening import introduce, open_file
from .rule_card import RuleCard
from .study import RunKind, Study
from .tabs.branch import BranchTab
from .tabs.cause import CauseTab
from .tabs.listing import EventsTab, RulesTab
from .tabs.odds import OddsTab
from .tabs.sandbox import SandboxTab
from .tabs.why import WhyTab
from .timeline_panel import TimelinePanel
from .top_bar import draw_top_bar

_GAP, _TOP, _TIMELINE = 10, 68, 182
_WITH_A_RULE = ("cause", "why", "odds", "events", "rules")


class _Tab(Protocol):
    def draw(self, surface: Surface, room: Rect) -> None: ...


class Inspector(Page):
    """It never changes the fight that it is given. `back` is the page to return to; with none, the window closes."""

    def __init__(
        self,
        fight: Encounter,
        lang: str,
        *,
        event: int | None = None,
        back: Page | None = None,
        kind: RunKind = "fight",
    ) -> None:
        super().__init__()
        self.study = Study(fight, event, kind)
        self.desk = desk = Desk(self.study, lang, self.controls)
        self._why, branch, sandbox = WhyTab(desk), BranchTab(desk), SandboxTab(desk)
        self.tabs: dict[str, _Tab] = {
            "cause": CauseTab(desk),
            "why": self._why,
            "odds": OddsTab(desk),
            "branch": branch,
            "sandbox": sandbox,
            "events": EventsTab(desk),
            "rules": RulesTab(desk),
        }
        self.map, self.timeline = MapPanel(desk, sandbox), TimelinePanel(desk)
        self._entity, self._card = EntityPanel(desk), RuleCard(desk, branch.flip)
        self._back, self._dragged = back, 0

    @classmethod
    def of_rule(cls, rule: str, lang: str, *, back: Page | None = None) -> Self:
        """A live example, stopped where a rule or a topic decides."""
        example = open_example(rule)
        with example.fight as fight:
            page = cls(fight, lang, event=example.event, back=back, kind="example")
        introduce(page.desk, example, rule)
        return page

    def close(self) -> None:
        if self._back:
            self._back.close()

    def update(self, seconds: float) -> None:
        self.desk.notice_seconds -= seconds
        self.timeline.update(0 if self.desk.prompt else seconds)

    def draw(self, surface: Surface) -> None:
        desk, (width, height) = self.desk, surface.get_size()
        surface.fill(GROUND)
        self.controls.clear()
        row = Rect(_GAP, _TOP, width - 2 * _GAP, height - _TOP - _TIMELINE - 2 * _GAP)
        side, middle = min(max(width * 215 // 1000, 280), 360), min(max(width * 37 // 100, 500), 660)
        entity = Rect(row.right - side, row.top, side, row.height)
        tabs = Rect(entity.left - _GAP - middle, row.top, middle, row.height)
        draw_top_bar(surface, desk, partial(self.go_to, self._back), "back" if self._back else "close")
        self.controls.key(partial(self._cycle, self.study.choose, lambda: self.study.subject), "tab")
        self.controls.key(partial(self._cycle, self.study.choose_other, lambda: self.study.other), "shift tab")
        self.timeline.draw(surface, Rect(_GAP, row.bottom + _GAP, row.width, _TIMELINE))
        self._draw_tabs(surface, draw_panel(surface, tabs))
        board = Rect(row.topleft, (tabs.left - _GAP - row.left, row.height))
        self.map.draw(surface, board, self._why.line if desk.tab == "why" else None)
        self._entity.draw(surface, entity)
        if desk.notice and desk.notice_seconds > 0:
            self._draw_notice(surface, board)
        if desk.prompt:
            desk.prompt.draw(surface, self.controls, desk.say("confirm"), desk.say("cancel"))
        self.controls.draw_tip(surface)

    def _cycle(self, choose: Callable[[int], None], current: Callable[[], int | None]) -> None:
        others = [each for each in self.study.present if each == current() or each != self.study.subject]
        if others:
            now = current()
            choose(others[(others.index(now) + 1) % len(others) if now in others else 0])

    def _draw_tabs(self, surface: Surface, room: Rect) -> None:
        desk, style = self.desk, Style(14, SECONDARY, "semibold")
        labels = {name: desk.say(f"tab.{name}") for name in self.tabs}
        widths = {name: render_text(label, style).get_width() for name, label in labels.items()}
        margin, left = (room.width - sum(widths.values())) // len(widths), room.left
        surface.fill(LINE, (room.left, room.top + 26, room.width, 1))
        for number, (name, label) in enumerate(labels.items(), 1):
            rect = Rect(left, room.top - 4, widths[name] + margin, 31)
            color = GOLD if name == desk.tab else TEXT if rect.collidepoint(self.controls.mouse) else SECONDARY
            draw_text(surface, label, rect.center, style._replace(color=color), anchor="center")
            surface.fill(GOLD, (rect.left, rect.bottom - 2, rect.width * (name == desk.tab), 2))
            self.controls.add(f"tab {name}", rect, partial(setattr, desk, "tab", name), str(number))
            left = rect.right
        room = below(room, 35)
        card = self._card.height(room) if desk.tab in _WITH_A_RULE else 0
        self.tabs[desk.tab].draw(surface, Rect(room.topleft, (room.width, room.height - (card and card + 6))))
        if card:
            self._card.draw(surface, below(room, room.height - card))

    def _draw_notice(self, surface: Surface, board: Rect) -> None:
        color = FOE if self.desk.notice_is_a_fault else CLEAR
        words = render_text(self.desk.notice, Style(14, TEXT), board.width - 80, 6)
        rect = words.get_rect().inflate(24, 16)
        rect.midtop = board.centerx + 10, board.top + 30
        draw_box(surface, rect, mix(GROUND, color, 0.12), color)
        surface.blit(words, words.get_rect(center=rect.center))

    @contextmanager
    def _refusals_told(self) -> Iterator[None]:
        """A dialog whose answer is refused stays open, with what was typed."""
        desk, asking = self.desk, self.desk.prompt
        try:
            yield
        except StonegazeError as error:
            if asking and desk.prompt is asking:
                asking.done, asking.fault = False, desk.worded(error)
            else:
                desk.tell(desk.worded(error), fault=True)
        if desk.prompt and desk.prompt.done:
            desk.prompt = None

    def press_key(self, key: str) -> None:
        with self._refusals_told():
            super().press_key(key)

    def press_mouse(self, pixel: Pixel, button: int, shift: bool) -> None:
        self.desk.typing, self._dragged = None, 0
        with self._refusals_told():
            if button == pygame.BUTTON_LEFT and not self.controls.under(pixel):
                self.map.press(pixel, for_the_other=shift)
            super().press_mouse(pixel, button, shift)

    def move_mouse(self, pixel: Pixel, dragging: bool) -> None:
        dx, dy = pixel[0] - self.controls.mouse[0], pixel[1] - self.controls.mouse[1]
        super().move_mouse(pixel, dragging)
        self.timeline.drag(pixel)
        self.map.drag(pixel)
        if dragging and self.map.camera.viewport.collidepoint(pixel):
            self._dragged += round(abs(dx) + abs(dy))
            self.map.camera = self.map.camera.panned(dx, dy)

    def release_mouse(self, pixel: Pixel, button: int) -> None:
        with self._refusals_told():
            if button == pygame.BUTTON_LEFT:
                self.timeline.release()
                self.map.release(pixel)
            elif button == pygame.BUTTON_RIGHT and self._dragged <= DRAG and not self.desk.prompt:
                self.map.press(pixel, for_the_other=True)

    def turn_wheel(self, notches: int) -> None:
        mouse, camera = self.controls.mouse, self.map.camera
        if self.controls.turn_wheel(notches) or self.desk.prompt or self.timeline.zoom(notches):
            return
        if camera.viewport.collidepoint(mouse):
            self.map.zoom(notches, mouse)

    def drop_file(self, path: Path) -> None:
        self.desk.prompt = None
        with self._refusals_told():
            open_file(self.desk, str(path))


def rule_book(lang: str, *, back: Page | None = None) -> Inspector:
    page = Inspector.of_rule("gaze", lang, back=back)
    page.desk.tab, page.desk.notice = "rules", ""
    return page
