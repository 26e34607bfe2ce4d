"""Marks for a creature whose square is not known: its direction, its mere presence, and where it last was."""

from functools import lru_cache
from math import atan2, degrees

from pygame import Surface

from ...engine.geometry import Cell
from ..widgets import Pixel, Style, draw_icon, draw_text
from ..widgets.art import render_svg
from ..widgets.palette import FOE, GROUND, SECONDARY, WHITE, css, mix

_INK = mix(FOE, WHITE, 0.45)


def draw_direction(surface: Surface, origin: Pixel, heading: Cell, size: int, *, faint: bool = False) -> None:
    """An arrow in the square next to `origin`. Unless it is faint, arcs spread beyond it."""
    image = _direction(heading, size, faint)
    surface.blit(image, image.get_rect(center=origin))


def draw_presence(surface: Surface, center: Pixel, size: int) -> None:
    """A ring with an exclamation mark, round whoever senses something."""
    image = _presence(size)
    surface.blit(image, image.get_rect(center=center))


def draw_last_known(surface: Surface, center: Pixel, size: int) -> None:
    """The outline that a located creature leaves behind, with a flag in it."""
    image = _last_known(size)
    surface.blit(image, image.get_rect(center=center))


def _cased(path: str, width: float, extra: str = "") -> str:
    line = f'<path d="{path}" fill="none" stroke-linecap="round" {extra}'
    casing = f'{line} stroke="{css(GROUND)}" stroke-width="{width + 3}" opacity=".7"/>'
    return f'{casing}{line} stroke="{css(_INK)}" stroke-width="{width}"/>'


def _around(markup: str, radius: int, size: int) -> Surface:
    """Rasterise a drawing about the origin, in which a square is 48 units."""
    side, moved = round(2 * radius * size / 48), f'<g transform="translate({radius} {radius})">{markup}</g>'
    return render_svg(moved, (side, side), (0, 0, 2 * radius, 2 * radius))


def _arc(radius: int) -> str:
    x, y = radius * 0.924, radius * 0.383  # an eighth of the compass
    return f"M{x:.1f} {-y:.1f}A{radius} {radius} 0 0 1 {x:.1f} {y:.1f}"


@lru_cache(maxsize=48)
def _direction(heading: Cell, size: int, faint: bool) -> Surface:
    at = 62 if all(heading) else 48
    head = f"M{at + 14} 0L{at - 10} -12L{at - 4} 0L{at - 10} 12Z"
    markup = f'<path d="{head}" fill="{css(_INK)}" stroke="{css(GROUND)}" stroke-width="2"/>' + _cased(
        _arc(at - 16), 2.4
    )
    if not faint:
        for step, opacity in ((24, 0.8), (42, 0.55), (60, 0.3)):
            markup += (
                f'<path d="{_arc(at + step)}" fill="none" stroke="{css(_INK)}" stroke-width="2" opacity="{opacity}"/>'
            )
    turned = f'<g transform="rotate({degrees(atan2(heading[1], heading[0]))})">{markup}</g>'
    image = _around(turned, 128, size)
    image.set_alpha(170 if faint else 255)
    return image


@lru_cache(maxsize=8)
def _presence(size: int) -> Surface:
    ring = _cased("M0 -32A32 32 0 1 1 0 32A32 32 0 1 1 0 -32", 3.6, 'stroke-dasharray="3 7.05"')
    image = _around(
        f'{ring}<circle cy="-32" r="9.5" fill="{css(_INK)}" stroke="{css(GROUND)}" stroke-width="2"/>', 44, size
    )
    top = image.get_width() / 2, image.get_height() / 2 - size * 2 / 3
    draw_text(image, "!", top, Style(max(size // 3, 6), GROUND, "bold"), anchor="center")
    return image


@lru_cache(maxsize=8)
def _last_known(size: int) -> Surface:
    outline = f'stroke="{css(SECONDARY)}" stroke-width="1.6" stroke-dasharray="2 3"'
    image = _around(f'<path d="M0 -21L21 0L0 21L-21 0Z" fill="{css(GROUND)}" fill-opacity=".6" {outline}/>', 24, size)
    draw_icon(image, "flag", image.get_rect().center, round(size * 0.42), SECONDARY)
    return image
