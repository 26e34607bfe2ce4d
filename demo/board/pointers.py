"""Overlays that point: paths, lines to a target, brackets and floating labels."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise

from pygame import BLEND_RGBA_MIN, SRCALPHA, Rect, Surface, Vector2, draw

from ...engine.geometry import Cell
from ..widgets import Style, Text, clipped, draw_chip, draw_icon, render_text
from ..widgets.art import render_svg
from ..widgets.palette import CLEAR, FOE, GROUND, SPELL, TEXT, WHITE, Color, css, mix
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
    length = points[0].distance_to(points[1])
    dashes = [(far, far + 7) for far in range(0, round(length) - 6, 15)] if blocked else [(0, length)]
    with clipped(surface, camera.viewport):
        for color, width in ((GROUND, 4), (FOE if blocked else CLEAR, 2)):
            for dash in dashes:
                _draw_line(surface, color, *(points[0].move_towards(points[1], far) for far in dash), width=width)
    if blocked:
        markup = "".join(_stroke([points[1] - arm, points[1] + arm], FOE, 3) for arm in (Vector2(6), Vector2(6, -6)))
        _draw_markup(surface, camera, markup, points[1:])


def _draw_line(surface: Surface, color: Color, *ends: Vector2, width: int) -> None:
    """Smooth, and far quicker than markup across a whole map."""
    if ends[0] != ends[1]:
        across = (ends[1] - ends[0]).normalize().rotate(90) * (width - 1) / 2
        draw.line(surface, color, ends[0], ends[1], width - 1)
        for side in (across, -across):
            draw.aaline(surface, color, ends[0] + side, ends[1] + side)


def draw_threat(surface: Surface, camera: Camera, start: tuple[float, float], end: tuple[float, float]) -> None:
    """Draw a curved arrow from a foe to where it would strike."""
    tail, tip = (Vector2(camera.to_screen(point)) for point in (start, end))
    if tail.distance_to(tip) < camera.cell_size / 2:
        return
    tip.move_towards_ip(tail, camera.cell_size / 3)
    bend = tail.lerp(tip, 0.5) + (tip - tail).rotate(90) / 5
    points = [tail.lerp(bend, step / 8).lerp(bend.lerp(tip, step / 8), step / 8) for step in range(9)]
    back = (points[-2] - tip).normalize() * 9
    head = [tip + back.rotate(32), tip, tip + back.rotate(-32)]
    _draw_markup(surface, camera, _stroke(points, FOE, 2.4) + _stroke(head, FOE, 2.4), points)


def draw_missile(surface: Surface, camera: Camera, point: tuple[float, float]) -> None:
    with clipped(surface, camera.viewport):
        for radius, color in ((7, GROUND), (5.5, SPELL), (3, WHITE)):
            draw.aacircle(surface, color, camera.to_screen(point), radius)


def draw_brackets(surface: Surface, camera: Camera, cell: Cell, space: int = 1, color: Color = WHITE) -> None:
    """Mark a target's space at its four corners."""
    rect, arm = camera.rect_of(cell, space).inflate(8, 8), camera.cell_size / 4
    corners = [Vector2(corner) for corner in (rect.topleft, rect.topright, rect.bottomright, rect.bottomleft)]
    with clipped(surface, camera.viewport):
        for turns, corner in enumerate(corners):
            image = _bracket(round(arm), turns, color)
            surface.blit(image, image.get_rect(center=corner))


@lru_cache(maxsize=32)
def _bracket(arm: int, turns: int, color: Color) -> Surface:
    corner, along = Vector2(arm + 4), Vector2(arm, 0).rotate(90 * turns)
    return render_svg(_stroke([corner + along, corner, corner + along.rotate(90)], color, 2.4), (2 * arm + 8,) * 2)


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
    image = _outlined(render_text(text, Style(22, color, "bold"), 400, 1))
    image.set_alpha(round(255 * min(max(3 * (1 - progress), 0), 1)))
    with clipped(surface, camera.viewport):
        surface.blit(image, image.get_rect(midbottom=camera.to_screen((point[0], point[1] - 0.7 * progress))))


@lru_cache(maxsize=16)
def _outlined(words: Surface) -> Surface:
    image, shadow = Surface((words.get_width() + 4, words.get_height() + 4), SRCALPHA), words.copy()
    shadow.fill((*GROUND, 255), special_flags=BLEND_RGBA_MIN)
    image.fblits([(shadow, (2 + 2 * dx, 2 + 2 * dy)) for dx, dy in AROUND])
    image.blit(words, (2, 2))
    return image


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
