"""One fight on screen: takes the mouse and the keys, moves time on, and draws every part."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from pygame import Rect, Surface

from ...api.encounter import Encounter
from ...formats.messages import LANGUAGES
from ...formats.scenarios import Scenario
from ..board import Decor
from ..game import menus, spellbook
from ..game.advice import Preview
from ..game.aims import Magic
from ..game.clues import clues_at
from ..game.match import Match
from ..game.orders import Orders
from ..game.words import Words
from ..inspector import Inspector
from ..page import Page
from ..widgets import Button, Pixel, clipped, draw_chip
from ..widgets.palette import FOE, GAZE, GOLD, GROUND, SPELL, TEXT
from . import dialogs
from .action_bar import ActionBar
from .card_texts import action_card, creature_card, needs_odds, with_clues
from .cards import WIDTH, draw_card
from .dialogs import Way
from .field import Field
from .indicators import draw_indicators
from .layout import SMALLEST, Layout
from .legend import draw_legend
from .log_panel import LogPanel
from .looks import color_of
from .pointer import Pointer
from .popup import Popup
from .question import draw_question
from .sitting import Sitting
from .top_bar import draw_initiative, draw_title

_FAST = 4  # times the usual pace
# Seconds that the pointer must rest before odds are worked out, so that sweeping across the map stays smooth.
_REST, _REST_ON_A_ROUTE = 0.1, 0.35
_DRAG = 6  # pixels that tell a drag from a click
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Screen(Page):
    def __init__(self, fight: Encounter, lang: str, sitting: Sitting) -> None:
        """`fight` has been started, or loaded. Its policies are replaced by those of the sitting."""
        super().__init__()
        self.match, self.sitting = Match(fight, sitting.people, sitting.ai), sitting
        self.orders = Orders(self.match, Words(lang))
        self.layout = Layout.of(SMALLEST)
        self.field = Field(self.layout.field, self.match.scene, sitting.decor)
        self.pointer = Pointer(self.field)
        self.log = LogPanel(self.match, self._inspect)
        self.popup = Popup(self.orders)
        self.fast = False
        self._bar = ActionBar(self.orders, self.controls, self.popup.show)
        self._paused = self._helping = self._reviewing = self._has_ended = False
        self._saved_turn: tuple[int, int] | None = None
        self._pinned: int | None = None
        self._dragged = 0

    @classmethod
    def of(cls, scenario: Scenario, start: Callable[[], Encounter], lang: str, **sitting: Any) -> "Screen":
        """A scenario, played by its `player`. `start` stages it, and does so again for a retry."""

        def retry() -> Screen:
            return cls.of(scenario, start, screen.orders.words.lang, **sitting)

        fight = start()
        decor = Decor(temple=scenario.source == "temple" and fight.grid.rows == scenario.grid.rows)
        usual = Sitting(title=scenario.title, goal=scenario.goal, people=(scenario.player,), decor=decor, retry=retry)
        screen = cls(fight, lang, replace(usual, **sitting))
        return screen

    def update(self, seconds: float) -> None:
        match, mouse = self.match, self.controls.mouse
        if not self._paused and not self._helping:
            match.update(seconds * (_FAST if self.fast else 1))
        self._call_hooks()
        playback = match.playback
        asked = match.question.creature if match.question else playback.acting
        if asked is not None and asked in playback.figures:
            self.field.follow(playback.center_of(asked), seconds)
        self.pointer.update(seconds, None if self.controls.under(mouse) else mouse)

    def _call_hooks(self) -> None:
        match, sitting = self.match, self.sitting
        if match.hero is not None and self._saved_turn != (turn := (match.scene.view.round, match.hero)):
            self._saved_turn = turn
            self._autosave()
        elif (outcome := match.outcome) and not self._has_ended:
            self._has_ended = True
            if sitting.on_end:
                sitting.on_end(match.fight, outcome)

    def _autosave(self) -> None:
        if self.sitting.autosave and not self._has_ended:
            self.sitting.autosave(self.match.fight)

    def come_to_rest(self) -> None:
        """At the first moment at which a person has something to decide."""
        while self.match.people and not self.match.waiting:
            self.update(1)
        self.update(2)  # for the last figures to fade

    def close(self) -> None:
        self._autosave()
        self.match.fight.close()

    def _leave(self, following: Callable[[], Page | None] | None) -> None:
        self._autosave()
        page = following() if following else None
        self.match.fight.close()
        self.go_to(page)

    def _inspect(self, event: int | None = None) -> None:
        decor = self.field.decor
        self.go_to(Inspector(self.match.fight, self.orders.words.lang, event=event, back=self, decor=decor))

    def move_mouse(self, pixel: Pixel, dragging: bool) -> None:
        dx, dy = pixel[0] - self.controls.mouse[0], pixel[1] - self.controls.mouse[1]
        self.controls.mouse, self.pointer.by_keys = pixel, False
        self.popup.point_at(pixel)
        if dragging:
            self._dragged += round(abs(dx) + abs(dy))
            if self._dragged > _DRAG:
                self.field.pan(dx, dy)

    def press_mouse(self, pixel: Pixel, button: int, shift: bool) -> None:
        self.move_mouse(pixel, dragging=False)
        self._dragged = 0
        if button != pygame.BUTTON_LEFT:
            return
        if control := self.controls.under(pixel):
            control.press()
        else:
            self.pointer.update(0, pixel)
            self._click(more_to_come=shift)

    def release_mouse(self, pixel: Pixel, button: int) -> None:
        if button == pygame.BUTTON_RIGHT and self._dragged <= _DRAG:
            self.pointer.update(0, pixel)
            self.popup.show(None)
            self._pin()
            if self._pinned is None:
                self.orders.reset()

    def turn_wheel(self, notches: int) -> None:
        mouse = self.controls.mouse
        if self.popup.menu:
            self.popup.scroll(-32 * notches)
        elif self.layout.log.collidepoint(mouse):
            self.log.scroll(-60 * notches)
        elif self.layout.field.collidepoint(mouse):
            self.field.zoom(notches, mouse)

    def draw(self, surface: Surface) -> None:
        if (layout := Layout.of(surface.get_size())) != self.layout:
            self.layout = layout
            self.field.resize(layout.field)
        match, say, controls = self.match, self.orders.words, self.controls
        controls.clear()
        self._listen()
        surface.fill(GROUND)
        preview = self._preview()
        self.field.draw(surface, self.orders, self.pointer.spot, preview)
        draw_title(surface, say, say.name(self.sitting.title), match.playback)
        strip = Rect(290, 0, layout.field.right - 290, layout.top.height)
        draw_initiative(surface, strip, say, match.playback, controls, self._look_at)
        self.log.draw(surface, layout.log, say, controls)
        draw_legend(surface, layout.legend, say, say.name(self.sitting.goal) or say("legend.goal"), controls)
        self._bar.draw(surface, layout.bar)
        self._draw_over_field(surface, preview)
        self.popup.draw(surface, controls)
        self._draw_dialog(surface)
        self._draw_settings(surface)
        controls.draw_tip(surface)

    def _listen(self) -> None:
        """The keys that have no button."""
        key, scene, hero = self.controls.key, self.match.playback.scene, self.match.playback.acting
        stride = 2 * self.field.camera.cell_size
        for name, (dx, dy) in _ARROWS.items():
            key(partial(self.pointer.nudge, scene, hero, dx, dy), name)
            key(partial(self.field.pan, -dx * stride, -dy * stride), f"shift {name}")
        key(partial(self.pointer.cycle, scene, hero, 1), "tab")
        key(partial(self.pointer.cycle, scene, hero, -1), "shift tab")
        key(self._click, "return")
        key(partial(self._click, more_to_come=True), "shift return")
        key(partial(self.field.zoom, 1), "+", "=")
        key(partial(self.field.zoom, -1), "-")
        key(partial(self._look_at, hero, pin=False), "c")
        key(self._pin, "i")
        key(self._inspect, "f2")
        key(self._cancel, "escape")

    def _click(self, *, more_to_come: bool = False) -> None:
        if self.orders.magic and self.orders.magic.way == "self" and self.pointer.spot is None:
            self.pointer.nudge(self.match.scene, self.match.hero, 0, 0)  # Enter is enough where there is no aiming
        if self.pointer.spot and self.match.hero is not None:
            self.orders.click(self.pointer.spot, more_to_come=more_to_come)

    def _pin(self) -> None:
        figure = self.match.playback.scene.figure_at(self.pointer.spot.cell) if self.pointer.spot else None
        self._pinned = figure.id if figure and figure.id != self._pinned else None

    def _look_at(self, creature: int | None, *, pin: bool = True) -> None:
        if creature is not None and creature in self.match.playback.figures:
            self.field.center_on(self.match.playback.center_of(creature), if_hidden=pin)
            self._pinned = creature if pin and creature != self._pinned else None

    def _cancel(self) -> None:
        if self._reviewing:
            self._reviewing = False
        elif self._pinned is None and not self.orders.notice and not self._is_aiming():
            self._paused = True
        self._pinned = None
        self.orders.reset()

    def _is_aiming(self) -> bool:
        return self.orders.mode != "obvious" or (self.match.hero is not None and self.orders.changes_level)

    def _preview(self) -> Preview | None:
        if self.match.hero is None or self.pointer.spot is None or self.popup.menu:
            return None
        action = self.orders.action_at(self.pointer.spot)
        return self.orders.advice.preview(action) if action else None

    def _draw_over_field(self, surface: Surface, preview: Preview | None) -> None:
        match, say, field, spot = self.match, self.orders.words, self.layout.field, self.pointer.spot
        scene, camera = match.playback.scene, self.field.camera
        pointed = scene.figure_at(spot.cell) if spot else None
        card = None
        if preview:
            rest = _REST_ON_A_ROUTE if preview.route else _REST
            work_out = needs_odds(preview) and self.pointer.still_for >= rest
            odds = self.orders.advice.odds(preview.action, work_out=work_out)
            card = action_card(scene, say, preview, odds, pointed)
        pinned = scene.figures.get(self._pinned or 0)
        if (figure := pointed or pinned) and (card is None or figure is pinned):
            card = creature_card(scene, say, figure)
        card = with_clues(card, say, clues_at(scene, say, spot.cell) if spot else [])
        with clipped(surface, field):
            self._draw_banner(surface, preview if card is None else None)
        draw_indicators(surface, field, self.orders, self.controls)
        if match.question:
            asked = camera.to_screen(match.playback.center_of(match.question.creature))
            field = draw_question(
                surface, field, say, match, match.question, self.controls, on_top=asked[1] > field.bottom - 260
            )
        if card:
            x = camera.rect_of(spot.cell).right if spot else field.left
            draw_card(surface, card, field, on_left=x > field.right - WIDTH - 3 * camera.cell_size)

    def _draw_banner(self, surface: Surface, preview: Preview | None) -> None:
        """Whose turn it is, what a click would do, and why an order was or would be refused."""
        match, orders, say, field = self.match, self.orders, self.orders.words, self.layout.field
        figure = match.playback.figures.get(match.playback.acting or 0)
        chips = []
        if figure and not match.outcome:
            chips.append((say("hint.turn", creature=say.label(figure.name)), color_of(figure, match.side), ""))
        if figure and figure.side == match.side and match.playback.driven_by and not match.waiting:
            cause = match.playback.driven_by
            icon = "frightened" if cause == "fear" else "confused"
            chips.append((say(f"hint.{cause}", creature=say.label(figure.name)), GAZE, icon))
        if magic := orders.magic:
            chips = [(spellbook.choices_made(say, magic), SPELL, spellbook.icon_of(magic.spell))]
            chips.append((say(f"aim.{magic.way}", count=len(orders.picked), most=magic.most), TEXT, ""))
        elif match.hero is not None:
            spent = orders.mode == "obvious" and not {"move", "standard"} & match.scene.view.actions_left
            hint = "spent" if spent else "grope-again" if orders.felt else orders.mode
            chips.append((say(f"hint.{hint}"), TEXT, ""))
        x = field.left + 4
        for text, color, icon in chips:
            x = draw_chip(surface, text, (x, field.top + 4), color, icon=icon).right + 6
        if magic and magic.has_a_hot_side:
            self._draw_wall_switch(surface, magic, (x, field.top + 1))
        for place, tactic in enumerate(menus.tactics_in_force(orders) if match.hero is not None else ()):
            draw_chip(surface, tactic, (field.left + 4, field.top + 30 + 26 * place), GOLD, icon="flag")
        if refusal := orders.notice or (preview.refusal if preview else ""):
            draw_chip(surface, refusal, (field.centerx, field.bottom - 6), FOE, icon="warn", anchor="midbottom")

    def _draw_wall_switch(self, surface: Surface, magic: Magic, at: Pixel) -> None:
        label = self.orders.words("aim.hot-near" if magic.action.left_hand else "aim.hot-far")
        button = Button(Rect(at, (236, 28)), label, hotkey="T", selected=magic.action.left_hand)
        self.controls.button(surface, "turn-wall", button, self.orders.turn_wall, "t")

    def _draw_dialog(self, surface: Surface) -> None:
        say, match, sitting = self.orders.words, self.match, self.sitting
        ways_out = [Way("retry", partial(self._leave, sitting.retry), "n")] if sitting.retry else []
        ways_out.append(Way("to-title" if sitting.leave else "quit", partial(self._leave, sitting.leave), "q"))
        if match.awaited is not None:
            ready = Way("ready", match.hand_over, "space")
            dialogs.draw_curtain(surface, say, self.controls, match.awaited, [ready])
        elif self._helping:
            dialogs.draw_help(surface, say, self.controls, [Way("resume", self._toggle("_helping"), "escape")])
        elif self._paused:
            ways = [Way("resume", self._toggle("_paused"), "escape")]
            ways += [Way("settings", partial(self._visit, sitting.settings), "s")] if sitting.settings else []
            ways += [Way("help", self._help, "h"), *ways_out]
            dialogs.draw_pause(surface, say, self.controls, say.name(sitting.title), ways)
        elif (outcome := match.outcome) and not self._reviewing:
            ways = [*ways_out[:-1], Way("review", self._toggle("_reviewing"), "escape"), ways_out[-1]]
            if sitting.carry_on and outcome != "defeat":
                onward = partial(self._leave, partial(sitting.carry_on, match.fight, outcome))
                ways.insert(0, Way("carry-on", onward, "return"))
            dialogs.draw_ending(surface, say, self.controls, match, ways)

    def _visit(self, page: Callable[[Page], Page]) -> None:
        self.go_to(page(self))

    def _help(self) -> None:
        if self.sitting.help:
            self._visit(self.sitting.help)
        else:
            self._helping = True

    def _draw_settings(self, surface: Surface) -> None:
        say, left = self.orders.words, self.layout.log.left
        other = LANGUAGES[LANGUAGES.index(say.lang) - 1]
        buttons: dict[str, tuple[Button, Callable[[], None]]] = {
            "fast": (
                Button(Rect(left, 17, 98, 34), say("top.fast"), hotkey="F", selected=self.fast),
                self._toggle("fast"),
            ),
            "language": (
                Button(Rect(left + 104, 17, 104, 34), say("top.language"), hotkey="L"),
                partial(self._speak, other),
            ),
            "help": (Button(Rect(left + 214, 17, 88, 34), say("top.help"), hotkey="H"), self._help),
        }
        for name, (button, press) in buttons.items():
            self.controls.button(surface, name, button, press, button.hotkey.lower(), tip=say(f"tip.{name}"))

    def _toggle(self, flag: str) -> Callable[[], None]:
        return partial(setattr, self, flag, not getattr(self, flag))

    def _speak(self, lang: str) -> None:
        self.orders.words, self.orders.notice = Words(lang), ""
        self.popup.show(None)
