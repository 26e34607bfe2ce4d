"""Overlays that point: paths, lines to a target, brackets and floating labels."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise

from pygame import SRCALPHA, Rect, Surface, Vector2

from ...engine.geometry import Cell
from ..widgets import Style, Text, clipped, draw_chip, draw_icon, render_text
from ..widgets.art import render_svg
from ..widgets.palette import CLEAR, FOE, GROUND, TEXT, WHITE, Color, css, mix
from .camera import Camera
from .plan import AROUND


def draw_path(
    surface: Surface, camera: Camera, cells: Sequence[Cell], warnings: Collection[Cell] = (), space: int = 1
) -> None:
    """Draw an arrow through `cells`, start included. It has a triangle on each warning, and dashes after the first."""
    points = [Vector2(camera.rect_of(cell, space).center) for cell in cells]
    steps = [(a, b) for a, b in pairwise(points) if a != b]
    if not steps:
        return
    risky = next((number for number, cell in enumerate(cells[:-1]) if cell in warnings), len(cells))
    width, danger = max(camera.cell_size / 12, 2), mix(FOE, WHITE, 0.5)
    before, tip = steps[-1]
    back = (before - tip).normalize() * width * 3.4
    markup = _stroke(points[: risky + 1], TEXT, width) + _stroke(points[risky:], danger, width, dashed=True)
    markup += _stroke([tip + back.rotate(38), tip, tip + back.rotate(-38)], danger if points[risky:] else TEXT, width)
    _draw_markup(surface, camera, markup, points)
    with clipped(surface, camera.viewport):
        for cell in warnings:
            center, size = camera.rect_of(cell, space).center, max(camera.cell_size * 7 // 12, 12)
            draw_icon(surface, "warn", (center[0], center[1] - 1), size + 6, GROUND)
            draw_icon(surface, "warn", center, size, FOE)


def draw_target_line(
    surface: Surface, camera: Camera, start: tuple[float, float], end: tuple[float, float], blocked: bool = False
) -> None:
    """Draw a ray between two points in squares: solid if clear, dashed and ending in a cross if blocked."""
    points = [Vector2(camera.to_screen(point)) for point in (start, end)]
    markup = _stroke(points, FOE if blocked else CLEAR, 2, dashed=blocked)
    if blocked:
        markup += "".join(_stroke([points[1] - arm, points[1] + arm], FOE, 3) for arm in (Vector2(6), Vector2(6, -6)))
    _draw_markup(surface, camera, markup, points)


def draw_brackets(surface: Surface, camera: Camera, cell: Cell, space: int = 1, color: Color = WHITE) -> None:
    """Mark a target's space at its four corners."""
    rect, arm = camera.rect_of(cell, space).inflate(8, 8), camera.cell_size / 4
    corners = [Vector2(corner) for corner in (rect.topleft, rect.topright, rect.bottomright, rect.bottomleft)]
    markup = ""
    for turns, corner in enumerate(corners):
        along = Vector2(arm, 0).rotate(90 * turns)
        markup += _stroke([corner + along, corner, corner + along.rotate(90)], color, 2.4)
    _draw_markup(surface, camera, markup, corners)


def draw_label(
    surface: Surface, camera: Camera, text: Text, point: tuple[float, float], color: Color = TEXT, icon: str = ""
) -> None:
    """Float a chip just above a point in squares, if that point is on screen."""
    x, y = camera.to_screen(point)
    if camera.viewport.collidepoint(x, y):
        with clipped(surface, camera.viewport):
            draw_chip(surface, text, (x, max(y - 4, camera.viewport.top + 24)), color, icon=icon, anchor="midbottom")


def draw_rising_text(
    surface: Surface, camera: Camera, text: str, point: tuple[float, float], progress: float, color: Color = TEXT
) -> None:
    """Draw damage or a miss that rises from a point in squares and fades as `progress` goes from 0 to 1."""
    words, shadow = (render_text(text, Style(22, ink, "bold"), 400, 1) for ink in (color, GROUND))
    image = Surface((words.get_width() + 4, words.get_height() + 4), SRCALPHA)
    for dx, dy in AROUND:
        image.blit(shadow, (2 + 2 * dx, 2 + 2 * dy))
    image.blit(words, (2, 2))
    image.set_alpha(round(255 * min(max(3 * (1 - progress), 0), 1)))
    with clipped(surface, camera.viewport):
        surface.blit(image, image.get_rect(midbottom=camera.to_screen((point[0], point[1] - 0.7 * progress))))


def _stroke(points: Sequence[Vector2], color: Color, width: float, dashed: bool = False) -> str:
    if len(points) < 2:
        return ""
    places = " ".join(f"{point.x:.1f},{point.y:.1f}" for point in points)
    line = f'<polyline points="{places}" fill="none" stroke-linecap="round"'
    dashes = f'stroke-dasharray="{width * 2.4} {width * 2.4}"' if dashed else ""
    casing = f'{line} stroke="{css(GROUND)}" stroke-width="{width + 3}" opacity=".65"/>'
    return f'{casing}{line} stroke="{css(color)}" stroke-width="{width}" {dashes}/>'


def _draw_markup(surface: Surface, camera: Camera, markup: str, points: Sequence[Vector2]) -> None:
    first, *others = (Rect(point, (1, 1)) for point in points)
    margin = camera.cell_size + 20
    if bounds := first.unionall(others).inflate(margin, margin).clip(camera.viewport):
        moved = f'<g transform="translate({-bounds.x} {-bounds.y})">{markup}</g>'
        surface.blit(_rendered(moved, bounds.size), bounds)


_rendered = lru_cache(maxsize=24)(render_svg)
