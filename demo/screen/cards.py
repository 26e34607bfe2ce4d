"""The card beside the map: a creature's figures, or the odds of the action under the pointer."""

from typing import NamedTuple

from pygame import Rect, Surface

from ..board import Badge, Token, draw_badge, draw_portrait
from ..widgets import DETAIL, Color, Style, draw_hp_bar, draw_icon, draw_panel, draw_text, render_text
from ..widgets.palette import FOE, GOLD, LINE, SECONDARY, TEXT

WIDTH = 288
_ROOM = WIDTH - 28
_VALUE = Style(14, TEXT, "semibold")
_LABEL = Style(14, SECONDARY)
_NOTE = Style(12, SECONDARY)
_LEAST_ROW = 22


class Line(NamedTuple):
    icon: str
    label: str
    value: str = ""
    color: Color = SECONDARY
    note: str = ""
    """Small print under it, if there is room."""
    is_badge: bool = False


class Card(NamedTuple):
    title: str
    subtitle: str = ""
    token: Token | None = None
    accent: Color = GOLD
    headlines: tuple[tuple[str, str], ...] = ()
    """Up to two big figures, each with its caption."""
    share: float | None = None
    """How much of a bar to fill under them."""
    lines: tuple[Line, ...] = ()
    refusal: str = ""
    footer: str = ""


def draw_card(surface: Surface, card: Card, field: Rect, *, on_left: bool) -> Rect:
    """Draw a card in a bottom corner of the field, with as many of its lines as fit."""
    notes = [
        render_text(text, DETAIL._replace(color=color), _ROOM, 4)
        for text, color in ((card.refusal, FOE), (card.footer, GOLD))
        if text
    ]
    height = 72 + (68 if card.headlines else 0) + (14 if card.share is not None else 0)
    height += sum(note.get_height() + 5 for note in notes)
    rows: list[tuple[Line, Surface, Surface, Surface | None]] = []
    for place, line in enumerate(card.lines):
        value = render_text(line.value, DETAIL._replace(color=GOLD) if line.is_badge else _VALUE, _ROOM - 90, 1)
        label = render_text(line.label, _VALUE if line.is_badge else _LABEL, _ROOM - 28 - value.get_width(), 3)
        if height + label.get_height() + 3 < field.height:
            height += label.get_height() + 3
            small = render_text(line.note, _NOTE, _ROOM - 23, 6) if line.note else None
            to_come = _LEAST_ROW * sum(later.is_badge for later in card.lines[place + 1 :])
            if small and height + small.get_height() + to_come + 9 >= field.height:
                small = None
            rows.append((line, label, value, small))
            height += small.get_height() + 3 if small else 0
    rect = Rect(field.left + 4 if on_left else field.right - WIDTH - 4, field.bottom - height - 6, WIDTH, height)
    room = draw_panel(surface, rect, card.accent)
    y = _draw_head(surface, card, room)
    for line, label, value, small in rows:
        if line.is_badge:
            draw_badge(surface, Badge(line.icon, line.color), (room.left + 8, y + 10), 22)
        else:
            draw_icon(surface, line.icon, (room.left + 8, y + 9), 15, line.color)
        surface.blit(label, (room.left + 23, y))
        surface.blit(value, value.get_rect(topright=(room.right, y)))
        y += label.get_height() + 3
        if small:
            surface.blit(small, (room.left + 23, y - 3))
            y += small.get_height() + 3
    for note in notes:
        surface.blit(note, (room.left, y + 4))
        y += note.get_height() + 5
    return rect


def _draw_head(surface: Surface, card: Card, room: Rect) -> int:
    """Returns where the lines begin."""
    indent = 52 if card.token else 0
    if card.token:
        draw_portrait(surface, card.token, (room.left + 22, room.top + 22), 44)
    left, width = room.left + indent, room.width - indent
    draw_text(surface, card.title, (left, room.top), Style(19, TEXT, "serif"), width=width, lines=1)
    draw_text(surface, card.subtitle, (left, room.top + 26), DETAIL, width=width, lines=1)
    surface.fill(LINE, (room.left, room.top + 48, room.width, 1))
    y = room.top + 54
    for (figure, caption), is_first in zip(card.headlines, (True, False), strict=False):
        x, style = (room.left, Style(38, TEXT, "serif")) if is_first else (room.right, Style(38, GOLD, "serif"))
        draw_text(surface, figure, (x, y - 2), style, anchor="topleft" if is_first else "topright")
        draw_text(surface, caption, (x, y + 44), DETAIL, anchor="topleft" if is_first else "topright")
    y += 68 if card.headlines else 0
    if card.share is not None:
        draw_hp_bar(surface, Rect(room.left, y - 2, room.width, 10), round(100 * card.share), 100)
        y += 14
    return y
