"""The small buttons at the top right of the field, and the wide ones above the log."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, get_args

from pygame import Rect, Surface

from ...formats.messages import LANGUAGES
from ..game.orders import Orders
from ..game.words import Words
from ..settings import Settings, Speed
from ..widgets import Button, Span, Style, Text, draw_icon, draw_text
from ..widgets.controls import Controls
from ..widgets.palette import FOE, GOLD, MUTED, TEXT
from .field import Field

_SIDE, _PITCH = 30, 33
WIDTH = 7 * _PITCH + 16
_SPEED_MARKS = {"slow": "½", "normal": "1", "fast": "3", "instant": "∞"}


class _Tool(NamedTuple):
    name: str
    icon: str
    title: str
    press: Callable[[], object]
    keys: tuple[str, ...]
    selected: bool = False
    disabled: bool = False
    refusal: str = ""


def draw_toolbar(surface: Surface, orders: Orders, field: Field, settings: Settings, controls: Controls) -> None:
    say, match, speeds = orders.words, orders.match, get_args(Speed)
    is_idle, no_undo = match.hero is None, orders.why_no_undo()
    can_detour = not is_idle and orders.mode in ("obvious", "move", "sneak", "withdraw")
    gather = partial(setattr, orders, "gathering", not orders.gathering if can_detour else orders.gathering)
    faster = partial(settings.change, speed=speeds[(speeds.index(settings.speed) + 1) % len(speeds)])
    speaker = "speaker-off" if settings.muted else "speaker"
    tools = [
        _Tool(
            "undo", "undo", "undo", orders.undo, ("z", "ctrl z", "backspace"), False, is_idle or bool(no_undo), no_undo
        ),
        _Tool("waypoint", "waypoint", "waypoint", gather, ("w",), can_detour and orders.gathering, not can_detour),
        _Tool("zoom-out", "zoom-out", "zoom-out", partial(field.zoom, -1), ("-",)),
        _Tool("zoom-in", "zoom-in", "zoom-in", partial(field.zoom, 1), ("+", "=")),
        _Tool("centre", "centre", "centre", partial(field.show_acting, match.playback), ("c",)),
        _Tool("fast", "hasten", settings.speed, faster, ("f",), settings.speed != "normal"),
        _Tool("mute", speaker, speaker, partial(settings.change, muted=not settings.muted), ("m",)),
    ]
    corner = field.camera.viewport.topright
    for place, tool in enumerate(tools):
        rect = Rect(corner[0] - WIDTH + 8 + place * _PITCH + 7 * (place > 1), corner[1] + 3, _SIDE, _SIDE)
        Button(rect, selected=tool.selected, disabled=tool.disabled).draw(surface, rect.collidepoint(controls.mouse))
        ink = MUTED if tool.disabled else GOLD if tool.name == "undo" else TEXT
        if tool.name == "fast":
            draw_icon(surface, tool.icon, (rect.left + 11, rect.centery), 13, ink)
            draw_text(surface, _SPEED_MARKS[settings.speed], (rect.right - 8, rect.centery), Style(12), anchor="center")
        else:
            draw_icon(surface, tool.icon, rect.center, 18, ink)
        tips: list[Text] = [say(f"tip.{tool.name}"), *[Span(tool.refusal, FOE)] * bool(tool.refusal)]
        controls.add(tool.name, rect, tool.press, *tool.keys, title=say(f"tool.{tool.title}"), tips=tips)


def draw_wide_buttons(
    surface: Surface,
    rect: Rect,
    say: Words,
    settings: Settings,
    controls: Controls,
    *,
    inspect: Callable[[], object],
    pause: Callable[[], object],
) -> None:
    button = Button(Rect(rect.topleft, (148, rect.height)), say("top.inspector"), hotkey="F2")
    controls.button(surface, "inspect", button, inspect, "f2", tip=say("inspector.tip.open"))
    for place, lang in enumerate(LANGUAGES):
        button = Button(
            Rect(rect.left + 156 + 39 * place, rect.top, 38, rect.height), lang.upper(), selected=lang == say.lang
        )
        keys = () if lang == say.lang else ("l",)
        controls.button(surface, lang, button, partial(settings.change, language=lang), *keys, tip=say("tip.language"))
    button = Button(Rect(rect.right - 61, rect.top, 61, rect.height), say("top.menu"))
    controls.button(surface, "pause", button, pause, tip=say("tip.menu"))
