"""The dialogs that cover the screen: the pause menu, help, the change of players and the end of the fight."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ..board import draw_portrait
from ..game.match import Match
from ..game.words import Words
from ..widgets import BODY, DETAIL, TITLE, Button, Style, draw_panel, draw_text
from ..widgets.controls import Controls
from ..widgets.palette import FOE, GOLD, GROUND, SECONDARY, Color
from .looks import token_of

_LEAD = Style(15, SECONDARY)
_HELP = (
    "click",
    "hover",
    "undo",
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
    "why",
    "speed",
    "cancel",
)


class Way(NamedTuple):
    """A button along the foot of a dialog. `name` is its key under `dialog`."""

    name: str
    press: Callable[[], object]
    key: str
    """Enter also presses the first way of a dialog."""


def draw_help(surface: Surface, say: Words, controls: Controls, ways: Sequence[Way]) -> None:
    room = draw_frame(surface, controls, (820, 640), GOLD)
    _draw_ways(surface, say, controls, room, ways)
    draw_text(surface, say("help.title"), room.topleft, TITLE._replace(size=26))
    draw_text(surface, say("help.lead"), (room.left, room.top + 40), BODY, width=room.width, lines=3)
    for place, topic in enumerate(_HELP):
        y = room.top + 106 + place * 27
        draw_text(
            surface, say(f"help.{topic}.how"), (room.left + 210, y), Style(15, GOLD, "semibold"), anchor="topright"
        )
        draw_text(surface, say(f"help.{topic}.what"), (room.left + 226, y), width=room.width - 226, lines=1)


def draw_pause(surface: Surface, say: Words, controls: Controls, title: str, ways: Sequence[Way]) -> None:
    room = draw_frame(surface, controls, (340, 104 + 52 * len(ways)), GOLD)
    draw_text(surface, say("pause.title"), room.midtop, TITLE._replace(size=28), anchor="midtop")
    draw_text(surface, title, (room.centerx, room.top + 40), DETAIL, anchor="midtop", width=room.width, lines=1)
    for place, way in enumerate(ways):
        _draw_way(surface, say, controls, Rect(room.left, room.top + 72 + 52 * place, room.width, 44), way, place)


def draw_curtain(surface: Surface, say: Words, controls: Controls, side: str, ways: Sequence[Way]) -> None:
    """Hides the map while people change places."""
    surface.fill(GROUND)
    room = draw_frame(surface, controls, (560, 200), GOLD)
    title = say("curtain.title", side=say.label(side))
    draw_text(surface, title, room.midtop, TITLE._replace(size=30), anchor="midtop", width=room.width, lines=1)
    draw_text(surface, say("curtain.lead"), (room.centerx, room.top + 52), _LEAD, anchor="midtop", width=room.width)
    _draw_ways(surface, say, controls, room, ways)


def draw_ending(surface: Surface, say: Words, controls: Controls, match: Match, ways: Sequence[Way]) -> None:
    color, winner = FOE if match.outcome == "defeat" else GOLD, match.fight.winner
    room = draw_frame(surface, controls, (max(560, 180 * len(ways)), 320), color)
    if len(match.people) == 1:
        title = say(f"end.{match.outcome}")
    else:
        title = say("end.winner", side=say.label(winner)) if winner else say("end.draw")
    draw_text(surface, title, room.midtop, Style(48, color, "serif"), anchor="midtop", width=room.width, lines=1)
    summary = say("end.lead", round=match.scene.view.round, seed=match.fight.seed)
    draw_text(surface, summary, (room.centerx, room.top + 68), _LEAD, anchor="midtop", width=room.width)
    shown = match.side if len(match.people) == 1 or winner is None else winner
    party = [figure for figure in match.scene.view.creatures if figure.side == shown][:5]
    for place, figure in enumerate(party):
        x = room.centerx + (2 * place - len(party) + 1) * 50
        draw_portrait(surface, token_of(figure, match.scene), (x, room.top + 142), 64)
        draw_text(surface, say.label(figure.name), (x, room.top + 178), DETAIL, anchor="midtop", width=96, lines=1)
    _draw_ways(surface, say, controls, room, ways)


def draw_frame(surface: Surface, controls: Controls, size: tuple[int, int], accent: Color) -> Rect:
    surface.fill((120, 120, 130), special_flags=pygame.BLEND_RGB_MULT)
    rect = Rect((0, 0), size).move_to(center=surface.get_rect().center)
    controls.clear()
    controls.add("dialog", surface.get_rect(), lambda: None)
    return draw_panel(surface, rect, accent).inflate(-24, -20)


def _draw_ways(surface: Surface, say: Words, controls: Controls, room: Rect, ways: Sequence[Way]) -> None:
    width = (room.width + 10) // len(ways)
    for place, way in enumerate(ways):
        _draw_way(surface, say, controls, Rect(room.left + place * width, room.bottom - 44, width - 10, 44), way, place)


def _draw_way(surface: Surface, say: Words, controls: Controls, rect: Rect, way: Way, place: int) -> None:
    cap = say.get(f"key.{way.key}", way.key.upper())
    button = Button(rect, say(f"dialog.{way.name}"), hotkey=cap, primary=place == 0)
    controls.button(surface, way.name, button, way.press, way.key, *["return"] * (place == 0))
