"""One fight on screen: takes the mouse and the keys, moves time on, and draws every part."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any

import pygame
from pygame import Rect, Surface

from ...api.encounter import Encounter
from ...api.guide import Guide
from ...formats.scenarios import Scenario
from .. import sounds
from ..game.match import Match
from ..game.orders import Orders
from ..game.words import Words
from ..inspector import Inspector
from ..page import Page
from ..widgets import Pixel
from ..widgets.controls import ARROWS, DRAG
from ..widgets.palette import GROUND
from . import toolbar
from .action_bar import ActionBar
from .attention import Attention
from .banner import draw_banner, draw_refusal
from .cards import draw_card
from .coach import Coach
from .field import Field
from .indicators import draw_indicators
from .interludes import Following, Interludes
from .layout import SMALLEST, Layout
from .legend import draw_legend, legend_height
from .log_panel import LogPanel
from .painter import Painter
from .panes import Panes
from .pointer import Pointer
from .popup import Popup
from .question import draw_question
from .sitting import Sitting
from .top_bar import draw_initiative, draw_title

STEPS_PER_FRAME = 240
"""Of the rules' work: the AI's thought, commands and odds."""
_FOR_ODDS = 1.2  # times as many while nothing moves on the map
_HASTE = 10  # times as many while skipping, when smoothness no longer matters
_GUARD = 0.4  # seconds after a skip in which the same key does not end a turn
_ENDING_GUARD = 1.5


class Screen(Page):
    def __init__(self, fight: Encounter, lang: str, sitting: Sitting) -> None:
        """`fight` has been started, or loaded. Its policies are replaced by those of the sitting."""
        super().__init__()
        self.match, self.sitting, self.settings = Match(fight, sitting.people, sitting.ai), sitting, sitting.preferences
        self.orders = Orders(self.match, Words(lang))
        self.layout = Layout.of(SMALLEST)
        self.field = Field(self.layout.field, self.match.scene)
        self._painter = Painter(self.field, self.match.side)
        self.pointer = Pointer(self.field)
        self.log = LogPanel(self.match, self._inspect)
        self.popup = Popup(self.orders)
        self.panes = Panes(self.controls)
        self.steps_per_frame: float = STEPS_PER_FRAME
        self.attention = Attention(self.orders, self.pointer)
        self._interludes = Interludes(self, self.match, sitting, self._leave)
        self._bar = ActionBar(self.orders, self.controls, self.popup.show, self._skip)
        self._coach = Coach(sitting.guide)
        self._has_ended = self._full_legend = self._skipping = False
        self._saved_turn: tuple[int, int] | None = None
        self._dragged, self._guard, self._heard = 0, 0.0, ""
        if self.settings.lang != lang:
            self.settings.override(language=lang)
        self._settled_as = self.settings.lang, self.settings.unit
        self._asks_eyes: bool | None = None
        sounds.prepare(self.settings)

    @classmethod
    def of(cls, scenario: Scenario, start: Callable[[], Encounter], lang: str, **sitting: Any) -> "Screen":
        """A scenario, played by its `player`. `start` stages it, and does so again for a retry."""

        def retry() -> Screen:
            return cls.of(scenario, start, screen.orders.words.lang, **{**sitting, "preferences": screen.settings})

        fight = start()
        usual = Sitting(
            title=scenario.title,
            goal=scenario.goal,
            people=(scenario.player,),
            retry=retry,
            guide=Guide(scenario, fight),
        )
        screen = cls(fight, lang, replace(usual, **sitting))
        return screen

    def update(self, seconds: float) -> None:
        match, mouse = self.match, self.controls.mouse
        self._follow_settings()
        shown = match.playback.revision, self.pointer.spot
        is_running = self._interludes.opened is None
        if is_running:
            match.playback.advance(seconds * self.settings.pace)
        asked = match.question.creature if match.question else match.playback.acting
        if asked is not None and asked in match.playback.figures:
            self.field.follow(match.playback.center_of(asked), seconds)
        self.pointer.update(None if self.controls.under(mouse) else mouse)
        # A frame that has something new to draw is long enough without a slice of work.
        is_quiet = shown == (match.playback.revision, self.pointer.spot) or self.steps_per_frame == inf
        if is_running and (is_quiet or (match.playback.idle and not match.waiting) or self._skipping):
            self._work()
        self._guard = max(self._guard - seconds, 0)
        self._bar.is_guarded = self._guard > 0
        self._coach.update(match)
        self._call_hooks()
        self._play_sounds()

    def _work(self) -> None:
        match = self.match
        if match.hero is not None:
            self.orders.advice.work(self.steps_per_frame * _FOR_ODDS)
        is_hurried = self._skipping or self.settings.speed == "instant"
        match.work(self.steps_per_frame * (_HASTE if is_hurried else 1))
        if is_hurried:
            match.playback.skip()
        self.orders.follow_up()
        if self._skipping and match.waiting:
            self._skipping, self._guard = False, _GUARD

    def _skip(self) -> None:
        self._skipping = True

    def _follow_settings(self) -> None:
        settings = self.settings
        if self._settled_as != (settings.lang, settings.unit):
            self._settled_as = settings.lang, settings.unit
            self.orders.words, self.orders.notice = Words(settings.lang), ""
            self.popup.show(None)
        if self._asks_eyes != settings.always_ask_eyes:
            self._asks_eyes = self.match.always_ask_eyes = settings.always_ask_eyes

    def _play_sounds(self) -> None:
        cues = self.match.playback.cues
        if self.orders.notice and self.orders.notice != self._heard:
            cues.append("refused")
        for sound in dict.fromkeys(cues):
            sounds.play(sound, self.settings)
        self._heard = self.orders.notice
        cues.clear()

    def _call_hooks(self) -> None:
        match, sitting = self.match, self.sitting
        if match.hero is not None and self._saved_turn != (turn := (match.scene.view.round, match.hero)):
            self._saved_turn = turn
            self.pointer.let_go()
            match.playback.cues.append("turn")
            self._autosave()
        elif (outcome := match.outcome) and not self._has_ended:
            self._has_ended, self._guard = True, _ENDING_GUARD
            match.playback.cues.append("defeat" if outcome == "defeat" else "victory")
            if sitting.on_end:
                sitting.on_end(match.fight, outcome)

    def _autosave(self) -> None:
        if self.sitting.autosave and not self._has_ended:
            self.sitting.autosave(self.match.fight)

    def come_to_rest(self) -> None:
        """At the first moment at which a person has something to decide."""
        steps, self.steps_per_frame = self.steps_per_frame, inf
        while self.match.people and not self.match.waiting:
            self.match.playback.skip()
            self.update(1)
        self.draw(Surface((self.layout.bar.right + self.layout.bar.left, self.layout.margins()[-1].bottom)))
        self.update(2)  # for the last figures to fade, and for what that frame asked for
        self.steps_per_frame = steps

    def close(self) -> None:
        self._leave(None)

    def _leave(self, following: Following) -> None:
        self.orders.advice.rest()
        self._autosave()
        page = following() if following else None
        self.match.close()
        self.go_to(page)

    def _inspect(self, event: int | None = None) -> None:
        self.orders.advice.rest()
        self.match.finish_command()
        self.go_to(Inspector(self.match.fight, self.orders.words.lang, event=event, back=self))

    def press_key(self, key: str) -> None:
        """The Enter that dealt the last blow, pressed once too often, must not dismiss the ending."""
        if key != "return" or not (self._has_ended and self._guard):
            super().press_key(key)

    def move_mouse(self, pixel: Pixel, dragging: bool) -> None:
        dx, dy = pixel[0] - self.controls.mouse[0], pixel[1] - self.controls.mouse[1]
        self.controls.mouse, self.pointer.by_keys = pixel, False
        self.popup.point_at(pixel)
        if dragging:
            self._dragged += round(abs(dx) + abs(dy))
            if self._dragged > DRAG:
                self.field.pan(dx, dy)

    def press_mouse(self, pixel: Pixel, button: int, shift: bool) -> None:
        self.move_mouse(pixel, dragging=False)
        self._dragged = 0
        if button != pygame.BUTTON_LEFT:
            return
        self.log.let_go()
        if control := self.controls.under(pixel):
            control.press()
        else:
            self.pointer.update(pixel)
            self._click(more_to_come=shift)

    def release_mouse(self, pixel: Pixel, button: int) -> None:
        if button != pygame.BUTTON_RIGHT or self._dragged > DRAG:
            return
        if self.popup.menu or self._interludes.opened or self.orders.is_aiming:
            self.popup.show(None)
            self._interludes.open(None)
            self.orders.reset()
        elif not self.controls.under(pixel):
            self.pointer.update(pixel)
            self.attention.pin(None)
            self._interludes.examine(self.attention.pointed)

    def turn_wheel(self, notches: int) -> None:
        mouse = self.controls.mouse
        if self._interludes.opened:
            self.controls.turn_wheel(notches)
        elif self.popup.menu:
            self.popup.scroll(-32 * notches)
        elif self.layout.log.collidepoint(mouse):
            self.log.scroll(-60 * notches)
        elif self.layout.field.collidepoint(mouse):
            self.field.zoom(notches, mouse)

    def draw(self, surface: Surface) -> None:
        self._follow_settings()
        tall = legend_height(self.orders.words, self.match.playback.scene, self._goal(), self._full_legend)
        layout = Layout.of(surface.get_size(), tall, self._coach.height(self.orders.words))
        if layout.field != self.layout.field:
            self.field.resize(layout.field)
        self.layout, controls = layout, self.controls
        controls.clear()
        self._listen()
        self.attention.refresh(in_a_menu=self.popup.menu is not None)
        self._painter.hurried = self.steps_per_frame != inf
        self._painter.draw(surface, self.orders, self.pointer.spot, self.attention.preview, self.attention.outlook)
        self._draw_panes(surface)
        self._draw_over_field(surface)
        self.log.listen(controls)
        self.popup.draw(surface, controls)
        self._interludes.draw(surface, self.orders.words, controls)
        controls.draw_tip(surface)

    def _draw_panes(self, surface: Surface) -> None:
        layout, say, controls, playback = self.layout, self.orders.words, self.controls, self.match.playback
        for margin in layout.margins():
            surface.fill(GROUND, margin)

        def top() -> None:
            draw_title(surface, say, say.name(self.sitting.title), playback)
            strip = Rect(290, 0, layout.top.right - 290, layout.top.height)
            draw_initiative(surface, strip, say, playback, controls, self._look_at)

        def legend() -> None:
            goal, toggle = self._goal(), partial(setattr, self, "_full_legend", not self._full_legend)
            draw_legend(
                surface, layout.legend, say, playback.scene, goal, controls, in_full=self._full_legend, toggle=toggle
            )

        def buttons() -> None:
            pause = partial(self._interludes.open, "pause")
            toolbar.draw_wide_buttons(
                surface, layout.settings, say, self.settings, controls, inspect=self._inspect, pause=pause
            )

        # A walk changes only where its walker is, which no pane shows.
        figures = [(each.id, each.hp, each.conditions, each.art) for each in playback.figures.values()]
        known, pane = (say, playback.scene, playback.acting, figures), partial(self.panes.draw, surface)
        pane("top", layout.top, known, top)
        pane("buttons", layout.settings, say, buttons)
        pane("log", layout.log, (say, self.log.shows), partial(self.log.draw, surface, layout.log, say, controls))
        pane("legend", layout.legend, (say, playback.scene), legend)
        pane("bar", layout.bar, (known, self._bar.prepare()), partial(self._bar.draw, surface, layout.bar))

    def _goal(self) -> str:
        return self.orders.words.name(self.sitting.goal) or self.orders.words("legend.goal")

    def _listen(self) -> None:
        """The keys that have no button."""
        key, scene, hero = self.controls.key, self.match.playback.scene, self.match.playback.acting
        stride = 2 * self.field.camera.cell_size
        for name, (dx, dy) in ARROWS.items():
            key(partial(self.pointer.nudge, scene, hero, dx, dy), name)
            key(partial(self.field.pan, -dx * stride, -dy * stride), f"shift {name}")
        key(partial(self.pointer.cycle, scene, hero, 1), "tab")
        key(partial(self.pointer.cycle, scene, hero, -1), "shift tab")
        key(self._click, "return")
        key(partial(self._click, more_to_come=True), "shift return")
        pointed = self.attention.pointed
        key(partial(self.attention.pin, pointed.id if pointed else None), "i")
        key(partial(self._interludes.examine, pointed or self.attention.pinned or scene.figures.get(hero or 0)), "x")
        key(self._interludes.help, "h")
        key(self._cancel, "escape")

    def _click(self, *, more_to_come: bool = False) -> None:
        if self.orders.magic and self.orders.magic.way == "self" and self.pointer.spot is None:
            self.pointer.nudge(self.match.scene, self.match.hero, 0, 0)  # Enter is enough where there is no aiming
        if self.pointer.spot and self.match.hero is not None:
            self.attention.clicked = self.pointer.spot
            self.orders.click(self.pointer.spot, more_to_come=more_to_come)

    def _look_at(self, creature: int) -> None:
        if creature in self.match.playback.figures:
            self.field.center_on(self.match.playback.center_of(creature), if_hidden=True)
            self.attention.pin(creature)

    def _cancel(self) -> None:
        if self._interludes.is_reviewing:
            self._interludes.is_reviewing = False
        elif not (self.attention.pinned or self.orders.notice or self.orders.is_aiming):
            self._interludes.open("pause")
        self.attention.pin(None)
        self.orders.reset()

    def _draw_over_field(self, surface: Surface) -> None:
        match, orders, controls, attention = self.match, self.orders, self.controls, self.attention
        say, field, camera = orders.words, self.layout.field, self.field.camera
        draw_banner(surface, Rect(field.topleft, (field.width - toolbar.WIDTH, field.height)), orders, controls)
        toolbar.draw_toolbar(surface, orders, self.field, self.settings, controls)
        draw_indicators(surface, field, orders, controls)
        if match.question:
            on_top = camera.to_screen(match.playback.center_of(match.question.creature))[1] > field.bottom - 260
            field = draw_question(surface, field, say, match, match.question, controls, on_top=on_top)
        self._coach.draw(surface, camera, say, controls, self.layout.hint, match)
        if card := attention.card(in_a_menu=self.popup.menu is not None):
            worth_seeing = self.field.worth_seeing(match.playback, self.pointer.spot, attention.preview)
            rect = draw_card(surface, card, field, worth_seeing)
            if card.footer == say("card.examine-pinned"):
                controls.add("card", rect, partial(self._interludes.examine, attention.pinned))
        if refusal := orders.notice or ("" if card else attention.refusal()):
            draw_refusal(surface, field, refusal)
