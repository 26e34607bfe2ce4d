"""The title, the round and the order of initiative."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from ...systems.views import Figure
from ..board import draw_portrait
from ..game.playback import Playback
from ..game.scene import Scene, has_fallen
from ..game.words import Words
from ..widgets import DETAIL, TITLE, Button, Style, draw_hp_bar, draw_icon, draw_text, render_text
from ..widgets.controls import Controls
from ..widgets.palette import GOLD, SECONDARY, TEXT
from .looks import color_of, token_of

_WIDE, _NARROW, _GAP = 140, 58, 4
_REST = 26  # for the number of those that do not fit
_NAME = Style(13, TEXT, "semibold")


def draw_title(surface: Surface, say: Words, title: str, playback: Playback) -> None:
    view = playback.scene.view
    draw_icon(surface, "logo", (36, 34), 46, GOLD)
    draw_text(surface, "Stonegaze", (66, 8), TITLE._replace(size=23))
    is_long = render_text(title, DETAIL).get_width() > 156
    draw_text(surface, title, (66, 36 if is_long else 38), DETAIL._replace(size=13 - 2 * is_long), width=156, lines=2)
    heading = say("top.surprise" if view.surprise else "top.round").upper()
    draw_text(surface, heading, (252, 12), Style(11, SECONDARY, "bold"), anchor="midtop")
    draw_text(surface, str(view.round), (252, 24), Style(27, TEXT, "serif"), anchor="midtop")


def draw_initiative(
    surface: Surface, room: Rect, say: Words, playback: Playback, controls: Controls, show: Callable[[int], None]
) -> None:
    """With too little room, cards shrink to portraits; with less still, the strip starts at the acting creature."""
    side, acting = playback.scene.side, playback.acting
    listed = (playback.figures[figure.id] for figure in playback.scene.view.creatures)
    figures = [each for each in listed if each.side == side or each.id == acting or not has_fallen(each)]
    fitting = max((room.width - _WIDE) // (_NARROW + _GAP) + 1, 1)
    if len(figures) > fitting:
        room = Rect(room.topleft, (room.width - _REST, room.height))
        fitting = max((room.width - _WIDE) // (_NARROW + _GAP) + 1, 1)
        draw_text(surface, f"+{len(figures) - fitting}", (room.right + _REST // 2, 35), DETAIL, anchor="center")
        first = next((place for place, figure in enumerate(figures) if figure.id == acting), 0)
        figures = (figures[first:] + figures[:first])[:fitting]
    shared = min((room.width - _WIDE) // max(len(figures) - 1, 1) - _GAP, _WIDE - 20)
    order = [figure.id for figure in playback.scene.view.creatures]
    have_acted = order[: order.index(acting)] if acting in order else []
    x = room.left
    for figure in figures:
        rect = Rect(x, 8, _WIDE if figure.id == acting else shared, 54)
        Button(rect, selected=figure.id == acting).draw(surface, bool(rect.collidepoint(controls.mouse)))
        if figure.id == acting:
            pygame.draw.polygon(surface, GOLD, [(rect.centerx + dx, rect.bottom + 6 - abs(dx)) for dx in (-7, 0, 7)])
        _draw_place(surface, rect, say, figure, playback.scene, figure.id in have_acted)
        tip = say("top.look")
        press = partial(show, figure.id)
        controls.add(f"creature {figure.id}", rect, press, title=say.label(figure.name), tips=[tip])
        x = rect.right + _GAP


def _draw_place(surface: Surface, rect: Rect, say: Words, figure: Figure, scene: Scene, has_acted: bool) -> None:
    unknown = "" if figure.id in scene.sheets else "?"  # where a scenario sets the order, nobody has a count
    count, token = unknown if figure.initiative is None else str(figure.initiative), token_of(figure, scene)
    name, ink = say.label(figure.name), SECONDARY if has_acted else TEXT
    if rect.width >= 108:
        draw_portrait(surface, token, (rect.left + 24, rect.centery))
        left, width = rect.left + 47, rect.width - 51
        draw_text(
            surface, _shortened(name, width), (left, rect.top + 4), _NAME._replace(color=ink), width=width, lines=1
        )
        draw_text(surface, count, (left, rect.top + 21), DETAIL)
        bar, mark = Rect(left, rect.bottom - 13, width - 3, 7), (rect.right - 13, rect.top + 30)
    else:
        draw_portrait(surface, token, (rect.left + 19, rect.top + 19), 32)
        style, width = Style(11, ink, "semibold"), rect.width - 6
        at = rect.centerx, rect.bottom - 2
        draw_text(surface, _shortened(name, width, style), at, style, anchor="midbottom", width=width, lines=1)
        draw_text(surface, count, (rect.left + 37, rect.top + 5), DETAIL)
        bar, mark = Rect(rect.left + 36, rect.top + 25, rect.width - 40, 7), (rect.right - 10, rect.top + 13)
    if has_acted and rect.width >= 70:
        draw_icon(surface, "tick", mark, 11, SECONDARY)
    if token.hp:
        draw_hp_bar(surface, bar, *token.hp, SECONDARY if has_fallen(figure) else color_of(figure, scene.side))


def _shortened(name: str, width: int, style: Style = _NAME) -> str:
    """A number tells one of a kind from the next, so it is the last thing to go."""
    stem, _, number = name.rpartition(" ")
    while number.isdigit() and len(stem) > 2 and render_text(name, style).get_width() > width:
        stem = stem[:-1].rstrip()
        name = f"{stem}…{number}"
    return name
