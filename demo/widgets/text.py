"""Cached text that wraps, ends in an ellipsis and mixes colours. There is no markup: a string is only ever text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Literal, TypeAlias

import pygame
from pygame import Rect, Surface

from .art import Pixel
from .fonts import BODY, Face, Style, font
from .palette import Color

Anchor: TypeAlias = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"
]

_MAX_WIDTH = 4096
_MAX_LINES = 200
_SHORT = 120  # characters that may well fit on one line
_MAX_CHARACTERS = 10_000
_WORDS = re.compile(r"\n| +|[^ \n]+")  # not \s, which would break at the no-break spaces of French


@dataclass(frozen=True)
class Span:
    """A run of text with a colour or a face of its own."""

    text: str
    color: Color | None = None
    face: Face | None = None


Text: TypeAlias = str | Span | Sequence[str | Span]
_Glyph: TypeAlias = tuple[str, Style]


def render_text(text: Text, style: Style = BODY, width: int | None = None, lines: int | None = None) -> Surface:
    """Text wrapped to `width` and cut with an ellipsis after `lines`. The surface is cached and shared."""
    return _render(_spans(text), style, width, lines)


def draw_text(
    surface: Surface,
    text: Text,
    at: Pixel,
    style: Style = BODY,
    *,
    anchor: Anchor = "topleft",
    width: int | None = None,
    lines: int | None = None,
) -> Rect:
    """Draw text with its `anchor` at a point, and return the room it took."""
    image = render_text(text, style, width, lines)
    rect = image.get_rect(**{anchor: at})
    surface.blit(image, rect)
    return rect


def _spans(text: Text) -> tuple[Span, ...]:
    if isinstance(text, str):
        return _plain(text)
    parts = [text] if isinstance(text, Span) else text
    return tuple(Span(part) if isinstance(part, str) else part for part in parts)


@lru_cache(maxsize=1024)
def _plain(text: str) -> tuple[Span, ...]:
    return (Span(text),)


@lru_cache(maxsize=1024)
def _render(spans: tuple[Span, ...], style: Style, width: int | None, lines: int | None) -> Surface:
    rows = _lay_out(spans, style, width, lines)
    base, pitch = font(style.face, style.size), round(style.size * 1.27)
    height = pitch * (len(rows) - 1) + max(pitch, base.get_height())
    image = Surface((max(map(_width, rows)), height), pygame.SRCALPHA)
    for number, row in enumerate(rows):
        x = 0
        for words, look in _runs(row):
            typeface = font(look.face, look.size)
            if advance := typeface.size(words)[0]:  # rendering refuses text of no width
                top = number * pitch + base.get_ascent() - typeface.get_ascent()
                image.blit(typeface.render(words, True, look.color), (x, top))
                x += advance
    return image


def _lay_out(spans: tuple[Span, ...], style: Style, width: int | None, lines: int | None) -> list[list[_Glyph]]:
    room = _MAX_WIDTH if width is None else width
    limit = _MAX_LINES if lines is None else max(lines, 1)
    glyphs = list(_glyphs(spans, style))[:_MAX_CHARACTERS]
    if len(glyphs) < _SHORT and all(letter != "\n" for letter, _ in glyphs) and _width(glyphs) <= room:
        return [_trimmed(glyphs)]
    rows: list[list[_Glyph]] = []
    for row, rest in _rows(glyphs, room):
        if len(rows) + 1 == limit and rest:
            # Refill the last line letter by letter, so that a long second word is cut and not dropped.
            tail = row + rest
            stop = next((i for i, (letter, _) in enumerate(tail) if letter == "\n"), len(tail))
            dots = [("…", tail[max(stop - 1, 0)][1])]
            return [*rows, _trimmed(tail[: _fitting(tail[:stop], room - _width(dots))]) + dots]
        rows.append(_trimmed(row))
        if len(rows) == limit:
            break
    return rows


def _rows(glyphs: list[_Glyph], room: int) -> Iterator[tuple[list[_Glyph], list[_Glyph]]]:
    """Each line, with all that follows it."""
    start = 0
    for word in _WORDS.finditer("".join(letter for letter, _ in glyphs)):
        if word[0] == "\n":
            rest = glyphs[word.start() :] if word.end() < len(glyphs) else []
            yield glyphs[start : word.start()], rest
            start = word.end()
        elif word[0][0] != " ":
            while word.end() - start > 1 and _width(glyphs[start : word.end()]) > room:
                is_first = start >= word.start()
                end = start + max(_fitting(glyphs[start : word.end()], room), 1) if is_first else word.start()
                yield glyphs[start:end], glyphs[end:]
                start = end
    yield glyphs[start:], []


def _fitting(glyphs: list[_Glyph], room: int) -> int:
    """How many of the first glyphs fit."""
    low, high = 0, min(len(glyphs), max(room, 0))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if _width(glyphs[:middle]) <= room else (low, middle - 1)
    return low


def _glyphs(spans: tuple[Span, ...], style: Style) -> Iterator[_Glyph]:
    for span in spans:
        look = Style(style.size, span.color or style.color, span.face or style.face)
        for letter in unicodedata.normalize("NFC", span.text[:_MAX_CHARACTERS]):
            category = unicodedata.category(letter)
            if letter == "\u202f" and look.face == "serif":
                yield "\u00a0", look  # the serif has no narrow no-break space
            elif category in ("Cc", "Zl", "Zp") and letter != "\n":
                yield " ", look
            elif category != "Cf":
                yield ("?" if category == "Cs" else letter), look


def _trimmed(row: list[_Glyph]) -> list[_Glyph]:
    return row[: len("".join(letter for letter, _ in row).rstrip(" "))]


def _runs(row: list[_Glyph]) -> Iterator[tuple[str, Style]]:
    for look, run in groupby(row, key=itemgetter(1)):
        yield "".join(letter for letter, _ in run), look


def _width(row: list[_Glyph]) -> int:
    return sum(font(look.face, look.size).size(words)[0] for words, look in _runs(row))
