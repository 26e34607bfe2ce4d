"""The objective, and what the marks on the map mean."""

from functools import lru_cache

from pygame import SRCALPHA, Rect, Surface
from pygame.transform import smoothscale

from ...engine.geometry import Grid
from .. import board
from ..board import Board, Camera, Decor, Token
from ..game.words import Words
from ..widgets import DETAIL, Style, clipped, draw_heading, draw_panel, draw_text
from ..widgets.controls import Control, Controls
from ..widgets.palette import CLEAR, TEXT

_SWATCH, _ROW = 20, 23
_COLUMNS = (
    ("seen", "unseen", "direction", "presence", "last-seen", "gaze", "zone"),
    ("bright", "shadowy", "grey", "remembered", "move", "spell"),
)


def draw_legend(surface: Surface, rect: Rect, say: Words, goal: str, controls: Controls) -> None:
    room = draw_panel(surface, rect)
    draw_heading(surface, say("legend.objective"), room.topleft, room.width)
    draw_text(surface, goal, (room.left, room.top + 18), Style(14, TEXT, "semibold"), width=room.width, lines=3)
    width = room.width // 2
    for column, marks in enumerate(_COLUMNS):
        for row, mark in enumerate(marks):
            line = Rect(room.left + column * width, room.bottom - (len(_COLUMNS[0]) - row) * _ROW + 4, width, _SWATCH)
            _draw_swatch(surface, Rect(line.topleft, (_SWATCH, _SWATCH)), mark)
            label, at = say(f"legend.{mark}"), (line.left + _SWATCH + 7, line.centery)
            draw_text(surface, label, at, DETAIL, anchor="midleft", width=width - _SWATCH - 8, lines=1)
            if meaning := say.get(f"meaning.{mark}", ""):
                controls.listed.append(Control(f"legend {mark}", line, lambda: None, (), label, [meaning]))


def _draw_swatch(surface: Surface, rect: Rect, mark: str) -> None:
    """Drawn by the board's own code, on a map of one square."""
    camera, cells = Camera.fit(rect, (1, 1)), [(0, 0)]
    match mark:
        case "move":
            board.draw_move_range(surface, camera, cells)
        case "gaze":
            board.draw_gaze(surface, camera, cells)
        case "spell":
            board.draw_spell_area(surface, camera, cells, (0, 0))
        case "zone":
            board.draw_rim(surface, camera, cells, CLEAR)
        case "seen" | "unseen":
            token = Token("unknown", foe=True, state="up" if mark == "seen" else "unseen")
            board.draw_portrait(surface, token, rect.center, _SWATCH + 3)
        case "direction":
            with clipped(surface, rect.inflate(4, 4)):
                board.draw_direction(surface, (rect.centerx - 27, rect.centery), (1, 0), 28)
        case "presence":
            ring = Surface((88, 88), SRCALPHA)
            board.draw_presence(ring, (44, 44), 48)
            surface.blit(smoothscale(ring, (28, 28)), rect.move(-4, -3))
        case "last-seen":
            board.draw_last_known(surface, rect.center, _SWATCH + 5)
        case _:
            surface.blit(_ground(mark), rect)


@lru_cache(maxsize=4)
def _ground(look: str) -> Surface:
    square, cell = Surface((40, 40), depth=32), (0, 0)
    camera, lighting = Camera.fit(square.get_rect(), (1, 1)), {} if look == "remembered" else {cell: look}
    Board().draw(square, camera, Grid(["."]), lighting=lighting, remembered={cell}, decor=Decor(lamplit=True))
    return square.subsurface(10, 10, _SWATCH, _SWATCH)
