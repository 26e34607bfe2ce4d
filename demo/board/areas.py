"""Overlays that cover sets of cells. Each has a pattern of its own as well as a colour."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, TypeAlias

import pygame
from pygame import Rect, Surface

from ...engine.geometry import Cell
from ..widgets import clipped, draw_icon
from ..widgets.art import render_svg
from ..widgets.palette import ALLY, GAZE, GROUND, SPELL, WHITE, Color, css, mix
from .camera import Camera
from .plan import SIDES

_Look: TypeAlias = Literal["plain", "rim", "move", "second move", "gaze", "spell", "clipped"]
_Point: TypeAlias = tuple[float, float]

_FILL_ALPHA: dict[_Look, int] = {"plain": 46, "gaze": 20, "spell": 48}
_MOVES = ("move", "second move")
_DASHED = ("rim", "second move", "gaze", "clipped")


def draw_cells(surface: Surface, camera: Camera, cells: Iterable[Cell], color: Color) -> None:
    """Tint and outline any cells, such as the one under the pointer."""
    _draw(surface, camera, frozenset(cells), "plain", color)


def draw_rim(surface: Surface, camera: Camera, cells: Iterable[Cell], color: Color) -> None:
    """Only outline a lasting area, so that it hides none of the overlays inside it."""
    _draw(surface, camera, frozenset(cells), "rim", color)


def draw_move_range(surface: Surface, camera: Camera, cells: Iterable[Cell], second_move: Iterable[Cell] = ()) -> None:
    """Outline one move with a dot in each square, and a second move beyond it with dashes and rings."""
    near = frozenset(cells)
    if not near.issuperset(far := frozenset(second_move)):
        _draw(surface, camera, near | far, "second move", ALLY)
    _draw(surface, camera, near, "move", ALLY)


def draw_gaze(surface: Surface, camera: Camera, cells: Iterable[Cell]) -> None:
    """Hatch the cells that a gaze reaches, inside a dashed outline."""
    _draw(surface, camera, frozenset(cells), "gaze", GAZE)


def draw_spell_area(
    surface: Surface,
    camera: Camera,
    cells: Iterable[Cell],
    origin: _Point,
    blocked: Iterable[Cell] = (),
    color: Color = SPELL,
) -> None:
    """Fill an area with arcs around `origin`, a corner or any point in squares, and cross out the `blocked` cells."""
    _draw(surface, camera, frozenset(blocked), "clipped", color)
    _draw(surface, camera, frozenset(cells), "spell", color, origin)
    with clipped(surface, camera.viewport):
        pygame.draw.aacircle(surface, GROUND, camera.to_screen(origin), 6)
        pygame.draw.aacircle(surface, color, camera.to_screen(origin), 4)


def _draw(
    surface: Surface, camera: Camera, cells: frozenset[Cell], look: _Look, color: Color, origin: _Point = (0, 0)
) -> None:
    if cells and (layer := _layer(camera, cells, look, color, origin)):
        surface.blit(*layer)


@lru_cache(maxsize=24)
def _layer(
    camera: Camera, cells: frozenset[Cell], look: _Look, color: Color, origin: _Point
) -> tuple[Surface, Rect] | None:
    shown = camera.shown
    squares = {cell: camera.rect_of(cell) for cell in cells if shown.collidepoint(cell)}
    if not squares:
        return None
    first, *others = squares.values()
    bounds = first.unionall(others).clip(camera.viewport)
    layer = Surface(bounds.size, pygame.SRCALPHA)
    layer.fill((*color, _FILL_ALPHA.get(look, 0)))
    if look == "gaze":
        _hatch(layer, color, bounds.x + bounds.y - sum(camera.origin), max(camera.cell_size // 4, 6))
    elif look == "spell":
        _ripple(layer, color, pygame.Vector2(camera.to_screen(origin)) - bounds.topleft, camera.cell_size * 3 // 4)
    stencil = Surface(bounds.size, pygame.SRCALPHA)
    for square in squares.values():
        square.move_ip(-bounds.x, -bounds.y)
        pygame.draw.rect(stencil, WHITE, square)
    layer.blit(stencil, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    for (x, y), square in squares.items():
        _mark(layer, square, look, color)
        if look == "clipped":
            _outline(layer, square.inflate(-square.width // 8, -square.height // 8), SIDES, look, color)
        else:
            sides = [(dx, dy) for dx, dy in SIDES if _is_outside((x + dx, y + dy), cells, look)]
            _outline(layer, square, sides, look, color)
    return layer, bounds


def _is_outside(cell: Cell, cells: frozenset[Cell], look: _Look) -> bool:
    if cell in cells:
        return False
    # A box around every pillar and ally would clutter a range, and the missing dot already says enough.
    return look not in _MOVES or not all((cell[0] + dx, cell[1] + dy) in cells for dx, dy in SIDES)


def _hatch(layer: Surface, color: Color, shift: int, gap: int) -> None:
    width, height = layer.get_size()
    for x in range(-shift % gap, width + height, gap):
        pygame.draw.line(layer, (*color, 84), (x, 0), (x - height, height))


def _ripple(layer: Surface, color: Color, center: pygame.Vector2, gap: int) -> None:
    rect = layer.get_rect()
    farthest = max(map(center.distance_to, (rect.topleft, rect.topright, rect.bottomleft, rect.bottomright)))
    radii = range(max(int(farthest - sum(rect.size)) // gap, 1) * gap, int(farthest) + 1, gap)
    rings = "".join(f'<circle cx="{center.x}" cy="{center.y}" r="{radius}"/>' for radius in radii)
    paint = f'fill="none" stroke="{css(mix(color, WHITE, 0.3))}" stroke-width="1.6" stroke-opacity=".6"'
    layer.blit(render_svg(f"<g {paint}>{rings}</g>", rect.size), (0, 0))


def _mark(layer: Surface, square: Rect, look: _Look, color: Color) -> None:
    if look == "clipped":
        draw_icon(layer, "cross", square.center, square.width * 2 // 5, color)
    elif look in _MOVES and square.width >= 12:
        dot = _dot(max(square.width // 6, 4), mix(color, WHITE, 0.3), hollow=look == "second move")
        layer.blit(dot, dot.get_rect(center=square.center))


@lru_cache(maxsize=16)
def _dot(size: int, color: Color, hollow: bool) -> Surface:
    ink = css(color)
    paint = f'r="2.8" fill="none" stroke="{ink}" stroke-width="1.2"' if hollow else f'r="2.8" fill="{ink}"'
    return render_svg(f'<circle cx="4" cy="4" {paint}/>', (size, size), (0, 0, 8, 8))


def _outline(layer: Surface, square: Rect, sides: Iterable[Cell], look: _Look, color: Color) -> None:
    size, width = square.width, 1 if look == "clipped" or square.width < 16 else 2
    count = max(size // 12, 1)
    dashes = [(size * (5 * step + 1) // (5 * count), size * 2 // (3 * count)) for step in range(count)]
    ink = (*mix(color, WHITE, 0.1), 190 if look == "second move" else 255)
    for dx, dy in sides:
        for start, length in dashes if look in _DASHED else [(0, size)]:
            if dy:
                stroke = square.left + start, square.top if dy < 0 else square.bottom - width, length, width
            else:
                stroke = square.left if dx < 0 else square.right - width, square.top + start, width, length
            pygame.draw.rect(layer, ink, stroke)
