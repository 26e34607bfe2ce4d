"""The card beside the map: a creature's figures, or the odds of the action under the pointer."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ..board import Badge, Token, draw_badge, draw_portrait
from ..widgets import DETAIL, Color, Style, clipped, draw_box, draw_icon, draw_panel, draw_text, render_text
from ..widgets.palette import ALLY, FOE, GAZE, GOLD, GROUND, LINE, PANEL, SECONDARY, TEXT, mix

WIDTH = 292
WAITING = "…"
"""In place of a figure that is being worked out."""
_ROOM = WIDTH - 28
_VALUE = Style(14, TEXT, "semibold")
_LABEL = Style(14, SECONDARY)
_NOTE = Style(12, SECONDARY)
_LEAST_ROW, _INDENT, _PAD = 22, 23, 7
_BELOW_THE_BANNER, _CELL = 100, 48


class Line(NamedTuple):
    icon: str
    label: str
    value: str = ""
    color: Color = SECONDARY
    note: str = ""
    """Small print under it, if there is room."""
    is_badge: bool = False
    cells: tuple[str, ...] = ()
    """In place of a value: its figures in a table. A line with no icon is the table's head."""


class Card(NamedTuple):
    title: str
    subtitle: str = ""
    token: Token | None = None
    accent: Color = GOLD
    headlines: tuple[tuple[str, str], ...] = ()
    """Up to two big figures, each with its caption."""
    shares: tuple[float, float] | None = None
    """How much of a bar under them to fill, and how much more to hatch."""
    lines: tuple[Line, ...] = ()
    warning: Line | None = None
    refusal: str = ""
    footer: str = ""


class Row(NamedTuple):
    """A line, laid out."""

    line: Line
    label: Surface
    value: Surface
    note: Surface | None

    @classmethod
    def of(cls, line: Line, width: int, label: Style = _LABEL) -> "Row":
        value = render_text(line.value, DETAIL._replace(color=GOLD) if line.is_badge else _VALUE, width - 90, 1)
        if line.cells:
            value = Surface((_CELL * len(line.cells), value.get_height()), pygame.SRCALPHA)
            for place, cell in enumerate(line.cells, 1):
                at, style = (_CELL * place, value.get_height() // 2), _VALUE if line.icon else _NOTE
                draw_text(value, cell, at, style, anchor="midright", width=_CELL, lines=1)
        words = render_text(line.label, _VALUE if line.is_badge else label, width - 24 - value.get_width(), 3)
        return cls(line, words, value, render_text(line.note, _NOTE, width - _INDENT, 8) if line.note else None)

    @property
    def height(self) -> int:
        return self.label.get_height() + 3 + (self.note.get_height() + 1 if self.note else 0)

    def draw(self, surface: Surface, left: int, top: int, width: int) -> None:
        if self.line.is_badge:
            draw_badge(surface, Badge(self.line.icon, self.line.color), (left + 8, top + 10), 22)
        elif self.line.icon:
            draw_icon(surface, self.line.icon, (left + 8, top + 9), 15, self.line.color)
        surface.blit(self.label, (left + _INDENT, top))
        surface.blit(self.value, self.value.get_rect(topright=(left + width, top)))
        if self.note:
            surface.blit(self.note, (left + _INDENT, top + self.label.get_height()))


def draw_card(surface: Surface, card: Card, field: Rect, worth_seeing: Sequence[tuple[Rect, int]] = ()) -> Rect:
    """Draw a card in the corner of the field where it hides least, with as many of its lines as fit."""
    notes = [
        render_text(text, DETAIL._replace(color=color), _ROOM, 4)
        for text, color in ((card.refusal, FOE), (card.footer, GOLD))
        if text
    ]
    warning = card.warning and Row.of(card.warning, _ROOM - _PAD, _VALUE._replace(color=card.warning.color))
    height = 74 + (68 if card.headlines else 0) + (16 if card.shares else 0)
    height += sum(note.get_height() + 5 for note in notes) + (warning.height + 2 * _PAD if warning else 0)
    rows = _fitting(card.lines, field.height - height - 10)
    height += sum(row.height for row in rows)
    tops = field.bottom - height - 6, min(field.top + _BELOW_THE_BANNER, field.bottom - height - 6)
    corners = (Rect(x, y, WIDTH, height) for y in tops for x in (field.right - WIDTH - 4, field.left + 4))
    rect = min(corners, key=lambda corner: sum(worth for place, worth in worth_seeing if corner.colliderect(place)))
    room = draw_panel(surface, rect, card.accent)
    y = _draw_head(surface, card, room)
    for row in rows:
        row.draw(surface, room.left, y, room.width)
        y += row.height
    if warning:
        box, color = Rect(room.left - 4, y + 3, room.width + 8, warning.height + 2 * _PAD - 4), warning.line.color
        draw_box(surface, box, mix(PANEL, color, 0.16), mix(PANEL, color, 0.6))
        warning.draw(surface, room.left + _PAD // 2, y + _PAD + 1, room.width - _PAD)
        y += warning.height + 2 * _PAD
    for note in notes:
        surface.blit(note, (room.left, y + 4))
        y += note.get_height() + 5
    return rect


def _fitting(lines: tuple[Line, ...], room: int) -> list[Row]:
    """Small print gives way to the conditions that are still to come."""
    rows = []
    for place, line in enumerate(lines):
        row, to_come = Row.of(line, _ROOM), _LEAST_ROW * sum(later.is_badge for later in lines[place + 1 :])
        if row.height + to_come > room:
            row = row._replace(note=None)
        if row.height <= room:
            rows.append(row)
            room -= row.height
    return rows


def _draw_head(surface: Surface, card: Card, room: Rect) -> int:
    """Returns where the lines begin."""
    indent = 52 if card.token else 0
    if card.token:
        draw_portrait(surface, card.token, (room.left + 22, room.top + 22), 44)
    left, width = room.left + indent, room.width - indent
    style = Style(19, TEXT, "serif")
    if render_text(card.title, style).get_width() > width:
        style = style._replace(size=15)
    draw_text(surface, card.title, (left, room.top + 13), style, anchor="midleft", width=width, lines=1)
    draw_text(surface, card.subtitle, (left, room.top + 26), DETAIL, width=width, lines=1)
    surface.fill(LINE, (room.left, room.top + 48, room.width, 1))
    y = room.top + 55
    for (figure, caption), is_first in zip(card.headlines, (True, False), strict=False):
        x, style = (room.left, Style(38, TEXT, "serif")) if is_first else (room.right, Style(38, GOLD, "serif"))
        draw_text(surface, figure, (x, y - 2), style, anchor="topleft" if is_first else "topright")
        draw_text(surface, caption, (x, y + 44), DETAIL, anchor="topleft" if is_first else "topright")
    y += 68 if card.headlines else 0
    if card.shares:
        _draw_shares(surface, Rect(room.left, y - 2, room.width, 9), *card.shares)
        y += 16
    return y


def _draw_shares(surface: Surface, bar: Rect, solid: float, hatched: float) -> None:
    surface.fill(LINE, bar)
    filled = surface.fill(ALLY, Rect(bar.topleft, (round(bar.width * min(solid, 1)), bar.height)))
    lost = Rect(bar.left + filled.width + 1, bar.top, round(bar.width * hatched), bar.height).clip(bar)
    with clipped(surface, lost):
        surface.fill(mix(GROUND, GAZE, 0.3), lost)
        for x in range(lost.left, lost.right + lost.height, 5):
            pygame.draw.line(surface, GAZE, (x, lost.top), (x - lost.height, lost.bottom), 2)
