"""The two dialogs that cover the screen: help, and the end of the fight."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ..board import draw_portrait
from ..game.match import Match
from ..game.words import Words
from ..widgets import BODY, DETAIL, TITLE, Button, Style, draw_panel, draw_text
from ..widgets.controls import Controls
from ..widgets.palette import FOE, GOLD, SECONDARY, Color
from .looks import token_of

_HELP = (
    "click",
    "hover",
    "card",
    "bar",
    "senses",
    "height",
    "end",
    "cursor",
    "missiles",
    "pan",
    "zoom",
    "log",
    "speed",
    "cancel",
)


class Way(NamedTuple):
    """A button along the foot of a dialog. `name` is its key under `dialog`."""

    name: str
    press: Callable[[], object]
    cap: str
    keys: tuple[str, ...]


def draw_help(surface: Surface, say: Words, controls: Controls, ways: Sequence[Way]) -> None:
    room = _draw_frame(surface, say, controls, (760, 584), GOLD, ways)
    draw_text(surface, say("help.title"), room.topleft, TITLE._replace(size=26))
    draw_text(surface, say("help.lead"), (room.left, room.top + 40), BODY, width=room.width, lines=3)
    for place, topic in enumerate(_HELP):
        y = room.top + 106 + place * 27
        draw_text(
            surface, say(f"help.{topic}.how"), (room.left + 210, y), Style(15, GOLD, "semibold"), anchor="topright"
        )
        draw_text(surface, say(f"help.{topic}.what"), (room.left + 226, y), width=room.width - 226, lines=1)


def draw_ending(surface: Surface, say: Words, controls: Controls, match: Match, ways: Sequence[Way]) -> None:
    color = GOLD if match.outcome == "victory" else FOE
    room = _draw_frame(surface, say, controls, (560, 320), color, ways)
    draw_text(surface, say(f"end.{match.outcome}"), room.midtop, Style(48, color, "serif"), anchor="midtop")
    summary = say(f"end.{match.outcome}-lead", round=match.scene.view.round, seed=match.fight.seed)
    draw_text(surface, summary, (room.centerx, room.top + 68), Style(15, SECONDARY), anchor="midtop", width=room.width)
    party = match.scene.friends[:5]
    for place, figure in enumerate(party):
        x = room.centerx + (2 * place - len(party) + 1) * 50
        draw_portrait(surface, token_of(figure, match.scene), (x, room.top + 142), 64)
        draw_text(surface, say.label(figure.name), (x, room.top + 178), DETAIL, anchor="midtop", width=96, lines=1)


def _draw_frame(
    surface: Surface, say: Words, controls: Controls, size: tuple[int, int], accent: Color, ways: Sequence[Way]
) -> Rect:
    surface.fill((120, 120, 130), special_flags=pygame.BLEND_RGB_MULT)
    rect = Rect((0, 0), size)
    rect.center = surface.get_rect().center
    room = draw_panel(surface, rect, accent).inflate(-24, -20)
    controls.clear()
    controls.add("dialog", surface.get_rect(), lambda: None)
    width = (room.width + 10) // len(ways)
    for place, way in enumerate(ways):
        box = Rect(room.left + place * width, room.bottom - 44, width - 10, 44)
        button = Button(box, say(f"dialog.{way.name}"), hotkey=way.cap, primary=place == 0)
        controls.button(surface, way.name, button, way.press, *way.keys)
    return room
