"""A scenario's hints, one at a time. Play goes on while one is shown."""

from collections import deque
from math import sin

from pygame import Rect, Surface

from ...api.guide import Guide
from ...formats.scenario_story import Tip, in_language
from .. import board
from ..board import Camera
from ..game.match import Match
from ..game.words import Words
from ..widgets import Button, Style, draw_box, draw_heading, render_text
from ..widgets.controls import Controls
from ..widgets.palette import CLEAR, PANEL, mix
from .layout import SIDE


class Coach:
    def __init__(self, guide: Guide | None) -> None:
        self._guide = guide
        self._tips: deque[Tip] = deque()
        self._asked_at: object = None
        self._turn: object = None

    def update(self, match: Match) -> None:
        """A hint that has been on show makes way as the next turn begins."""
        decider = match.question.creature if match.question else match.hero
        if self._guide is None or decider is None or self._asked_at is match.scene:
            return
        turn = match.scene.view.round, match.scene.view.current
        if self._tips and turn != self._turn:
            self._tips.popleft()
        self._asked_at, self._turn = match.scene, turn
        self._tips += self._guide.due()

    def height(self, say: Words) -> int:
        """0 with nothing to say."""
        return self._words(say).get_height() + 52 if self._tips else 0

    def _words(self, say: Words) -> Surface:
        return render_text(in_language(self._tips[0].text, say.lang), Style(15), SIDE - 28, 11)

    def draw(self, surface: Surface, camera: Camera, say: Words, controls: Controls, rect: Rect, match: Match) -> None:
        if not self._tips:
            return
        hero, clock = match.scene.figures.get(match.hero or 0), match.playback.clock
        is_wanted = hero and "standard" in match.scene.view.actions_left and hero.at[:2] not in self._tips[0].cells
        cells = self._tips[0].cells if is_wanted else ()
        board.draw_cells(surface, camera, cells, CLEAR)
        for x, y in cells[:1]:
            board.draw_label(surface, camera, say("coach.here"), (x + 0.5, y + 0.06 * sin(4 * clock)), CLEAR, "down")
        draw_box(surface, rect, mix(PANEL, CLEAR, 0.16), CLEAR, foot=PANEL, radius=8, thickness=2)
        inside = rect.inflate(-28, -20)
        controls.add("hint", rect, lambda: None)
        heading = say("coach.title") + (f" 1/{len(self._tips)}" if len(self._tips) > 1 else "")
        draw_heading(surface, heading, (inside.left, inside.top + 4), inside.width - 108, CLEAR)
        surface.blit(self._words(say), (inside.left, inside.top + 30))
        button = Button(Rect(inside.right - 100, inside.top - 2, 100, 26), say("dialog.got-it"), hotkey="G")
        controls.button(surface, "got-it", button, self._tips.popleft, "g")
