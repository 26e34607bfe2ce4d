"""The title, the round and the order of initiative."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from ...systems.views import Figure
from ..board import draw_portrait
from ..game.playback import Playback
from ..game.scene import Scene, has_fallen
from ..game.words import Words
from ..widgets import DETAIL, TITLE, Button, Style, draw_hp_bar, draw_icon, draw_text
from ..widgets.controls import Control, Controls
from ..widgets.palette import GOLD, SECONDARY, TEXT
from .looks import color_of, token_of

_WIDE, _NARROW, _GAP = 140, 54, 4


def draw_title(surface: Surface, say: Words, title: str, playback: Playback) -> None:
    view = playback.scene.view
    draw_icon(surface, "logo", (36, 34), 46, GOLD)
    draw_text(surface, "Stonegaze", (66, 8), TITLE._replace(size=23))
    draw_text(surface, title, (66, 38), DETAIL, width=156, lines=1)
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
        first = next((place for place, figure in enumerate(figures) if figure.id == acting), 0)
        figures = (figures[first:] + figures[:first])[:fitting]
    shared = min((room.width - _WIDE) // max(len(figures) - 1, 1) - _GAP, _WIDE - 20)
    x = room.left
    for figure in figures:
        rect = Rect(x, 8, _WIDE if figure.id == acting else shared, 54)
        Button(rect, selected=figure.id == acting).draw(surface, bool(rect.collidepoint(controls.mouse)))
        _draw_place(surface, rect, say, figure, playback.scene)
        tip = say("top.look")
        press = partial(show, figure.id)
        controls.listed.append(Control(f"creature {figure.id}", rect, press, (), say.label(figure.name), [tip]))
        x = rect.right + _GAP


def _draw_place(surface: Surface, rect: Rect, say: Words, figure: Figure, scene: Scene) -> None:
    count, token = "?" if figure.initiative is None else str(figure.initiative), token_of(figure, scene)
    if rect.width >= 100:
        draw_portrait(surface, token, (rect.left + 24, rect.centery))
        left, width = rect.left + 47, rect.width - 52
        draw_text(
            surface, say.label(figure.name), (left, rect.top + 4), Style(13, TEXT, "semibold"), width=width, lines=1
        )
        draw_text(surface, count, (left, rect.top + 21), DETAIL)
        bar = Rect(left, rect.bottom - 13, width - 3, 7)
    else:
        draw_portrait(surface, token, (rect.centerx - (8 if rect.width >= 64 else 0), rect.top + 22), 36)
        if rect.width >= 64:
            draw_text(surface, count, (rect.right - 15, rect.top + 22), DETAIL, anchor="center")
        bar = Rect(rect.left + 7, rect.bottom - 12, rect.width - 14, 7)
    if token.hp:
        draw_hp_bar(surface, bar, *token.hp, SECONDARY if has_fallen(figure) else color_of(figure, scene.side))
