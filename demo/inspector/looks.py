"""The styles, icons and small controls that the inspector's panels share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ...engine.events import Event
from ...systems.conditions import ConditionChanged
from ..game.statuses import KNOWN
from ..widgets import TITLE, Button, Color, Controls, Pixel, Style, draw_icon, draw_text
from ..widgets.palette import ALLY, CLEAR, FOE, GAZE, GROUND, LINE, MUTED, SECONDARY, SPELL, TEXT, mix

CODE = Style(13, mix(ALLY, TEXT, 0.45), "semibold")
"""Rule ids and other names that are the same in every language."""
SMALL = Style(12, SECONDARY)

_BY_EVENT = {
    "TurnStarted": ("flag", TEXT),
    "RoundStarted": ("flag", TEXT),
    "FightEnded": ("flag", SPELL),
    "Damaged": ("attack", FOE),
    "DamageReduced": ("total-defense", CLEAR),
    "Healed": ("heal", CLEAR),
    "SpellCast": ("cast", SPELL),
    "AreaFilled": ("burst", SPELL),
    "AwarenessChanged": ("ear", SECONDARY),
    "Stepped": ("step", SECONDARY),
    "RouteTaken": ("move", TEXT),
}
_BY_TOPIC = {"gaze": ("eye-open", GAZE), "antimagic": ("antimagic", SPELL), "ethereal": ("ethereal", ALLY)}


class Press(NamedTuple):
    """One of a row of buttons."""

    name: str
    label: str
    press: Callable[[], object]
    selected: bool = False
    disabled: bool = False
    tip: str = ""
    icon: str = ""


def look_of(event: Event) -> tuple[str, Color]:
    if isinstance(event, ConditionChanged):
        key = event.condition.replace(" ", "-")
        return key if key in KNOWN else "warn", GAZE if event.gained else SECONDARY
    if look := _BY_EVENT.get(type(event).__name__):
        return look
    if hasattr(event, "die") or hasattr(event, "roll"):
        return "die", TEXT
    return _BY_TOPIC.get(event.rule.partition(".")[0], ("dot", SECONDARY))


def draw_medal(surface: Surface, icon: str, center: Pixel, color: Color, radius: int = 11) -> None:
    pygame.draw.aacircle(surface, GROUND, center, radius)
    pygame.draw.aacircle(surface, color, center, radius, 1)
    draw_icon(surface, icon, center, radius + 4, color)


def draw_title(surface: Surface, room: Rect, title: str, aside: str = "") -> Rect:
    """Head a panel, and return the room below."""
    taken = draw_text(surface, aside, (room.right, room.top + 6), CODE._replace(color=MUTED), anchor="topright")
    draw_text(surface, title, room.topleft, TITLE._replace(size=19), width=room.width - taken.width - 10, lines=1)
    surface.fill(LINE, (room.left, room.top + 31, room.width, 1))
    return below(room, 38)


def draw_hint(surface: Surface, room: Rect, text: str) -> None:
    draw_text(surface, text, (room.left, room.top + 6), Style(14, MUTED, "italic"), width=room.width)


def below(room: Rect, height: int) -> Rect:
    return Rect(room.left, room.top + height, room.width, max(room.height - height, 0))


def draw_buttons(surface: Surface, controls: Controls, room: Rect, presses: Sequence[Press], height: int = 30) -> Rect:
    """Side by side at the top of `room`, each as wide as its label deserves. Returns the room below."""
    weights = [len(each.label) + 5 + 3 * bool(each.icon) for each in presses]
    spare, x = room.width - 5 * (len(presses) - 1), float(room.left)
    for each, weight in zip(presses, weights, strict=True):
        width = spare * weight / sum(weights)
        rect = Rect(round(x), room.top, round(width), height)
        button = Button(rect, each.label, each.icon, selected=each.selected, disabled=each.disabled)
        controls.button(surface, each.name, button, (lambda: None) if each.disabled else each.press, tip=each.tip)
        x += width + 5
    return below(room, height + 6)
