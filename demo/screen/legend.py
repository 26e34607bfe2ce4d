"""The objective, and what the marks on the map mean."""

from pygame import Rect, Surface

from ..board import Camera, Token, draw_gaze, draw_move_range, draw_portrait, draw_rim, draw_spell_area
from ..game.words import Words
from ..widgets import DETAIL, Style, draw_heading, draw_icon, draw_panel, draw_text
from ..widgets.palette import CLEAR, SECONDARY, TEXT

_SWATCH = 20
_MARKS = ("move", "gaze", "spell", "unseen", "zone", "last-seen")


def draw_legend(surface: Surface, rect: Rect, say: Words, goal: str) -> None:
    room = draw_panel(surface, rect)
    draw_heading(surface, say("legend.objective"), room.topleft, room.width)
    draw_text(surface, goal, (room.left, room.top + 18), Style(14, TEXT, "semibold"), width=room.width, lines=2)
    for place, mark in enumerate(_MARKS):
        swatch = Rect(room.left + place % 2 * room.width // 2, room.top + 66 + place // 2 * 27, _SWATCH, _SWATCH)
        _draw_swatch(surface, swatch, mark)
        at, width = (swatch.right + 7, swatch.centery), room.width // 2 - _SWATCH - 8
        draw_text(surface, say(f"legend.{mark}"), at, DETAIL, anchor="midleft", width=width, lines=1)


def _draw_swatch(surface: Surface, rect: Rect, mark: str) -> None:
    """Drawn by the board's own code, on a map of one square."""
    camera, cells = Camera.fit(rect, (1, 1)), [(0, 0)]
    match mark:
        case "move":
            draw_move_range(surface, camera, cells)
        case "gaze":
            draw_gaze(surface, camera, cells)
        case "spell":
            draw_spell_area(surface, camera, cells, (0, 0))
        case "zone":
            draw_rim(surface, camera, cells, CLEAR)
        case "unseen":
            draw_portrait(surface, Token("", state="unseen"), rect.center, _SWATCH + 4)
        case _:
            draw_icon(surface, "flag", rect.center, _SWATCH - 2, SECONDARY)
