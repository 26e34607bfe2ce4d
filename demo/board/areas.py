"""Overlays that cover sets of cells. Each has a pattern of its own as well as a colour."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, TypeAlias

import pygame
from pygame import Rect, Surface

from ...engine.geometry import Cell
from ..widgets import clipped, draw_icon
from ..widgets.art import render_svg
from ..widgets.palette import ALLY, GAZE, GOLD, GROUND, SPELL, WHITE, Color, css, mix
from .camera import Camera
from .plan import SIDES

_Look: TypeAlias = Literal["plain", "rim", "move", "second move", "gaze", "spell", "clipped", "goal"]
_Point: TypeAlias = tuple[float, float]

_FILL_ALPHA: dict[_Look, int] = {"plain": 46, "gaze": 20, "goal": 50}
_HATCHES = 4  # lines a square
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


def draw_goal(surface: Surface, camera: Camera, cells: Iterable[Cell]) -> None:
    """Flag the squares that an objective asks for."""
    _draw(surface, camera, frozenset(cells), "goal", GOLD)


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
    """Each square is a tile from a small set, so that an area costs no more when it or the camera moves."""
    size, (left, top) = camera.cell_size, camera.origin
    tiles = _tiles(cells, tuple(camera.shown.clip(_bounds(cells))), size, look, color, origin) if cells else []
    with clipped(surface, camera.viewport):
        surface.fblits([(tile, (left + x, top + y)) for tile, x, y in tiles])


@lru_cache(maxsize=32)
def _bounds(cells: frozenset[Cell]) -> Rect:
    first, *others = (Rect(cell, (1, 1)) for cell in cells)
    return first.unionall(others)


@lru_cache(maxsize=32)
def _tiles(
    cells: frozenset[Cell], shown: tuple[int, ...], size: int, look: _Look, color: Color, origin: _Point
) -> list[tuple[Surface, int, int]]:
    found, area = [], Rect(shown)
    for x, y in filter(area.collidepoint, cells):
        sides = tuple((dx, dy) for dx, dy in SIDES if look == "clipped" or _is_outside((x + dx, y + dy), cells, look))
        if look == "spell":
            found.append((_ripple(size, color, (origin[0] - x, origin[1] - y)), x * size, y * size))
        if sides or look not in ("rim", "spell"):
            tile, (dx, dy) = _tile(size, look, color, sides)
            found.append((tile, x * size + dx, y * size + dy))
    return found


@lru_cache(maxsize=256)
def _tile(size: int, look: _Look, color: Color, sides: tuple[Cell, ...]) -> tuple[Surface, Cell]:
    """Cropped to what is drawn on it, with where that goes."""
    tile = Surface((size, size), pygame.SRCALPHA)
    tile.fill((*color, _FILL_ALPHA.get(look, 0)))
    square = tile.get_rect()
    if look == "gaze":
        for step in range(1, 2 * _HATCHES + 1):
            x = step * size // _HATCHES - 1
            pygame.draw.line(tile, (*color, 84), (x, 0), (x - size, size))
    _mark(tile, square, look, color)
    _outline(tile, square.inflate(-size // 8, -size // 8) if look == "clipped" else square, sides, look, color)
    drawn = tile.get_bounding_rect()
    return tile.subsurface(drawn).copy(), drawn.topleft


def _is_outside(cell: Cell, cells: frozenset[Cell], look: _Look) -> bool:
    if cell in cells:
        return False
    # A box around every pillar and ally would clutter a range, and the missing dot already says enough.
    return look not in _MOVES or not all((cell[0] + dx, cell[1] + dy) in cells for dx, dy in SIDES)


@lru_cache(maxsize=1024)
def _ripple(size: int, color: Color, center: _Point) -> Surface:
    """One square's part of the rings round a point, which is given from its top left corner."""
    middle, gap = pygame.Vector2(center) * size, size * 3 / 4
    nearest = round(middle.distance_to((size / 2, size / 2)) / gap)
    tile = Surface((size, size), pygame.SRCALPHA)
    tile.fill((*color, 48))
    for ring in range(max(nearest - 1, 1), nearest + 2):
        pygame.draw.circle(tile, (*mix(color, WHITE, 0.3), 96), middle, ring * gap + 1, 3)
        pygame.draw.circle(tile, (*mix(color, WHITE, 0.3), 170), middle, ring * gap, 1)
    return tile


def _mark(layer: Surface, square: Rect, look: _Look, color: Color) -> None:
    if look == "clipped":
        draw_icon(layer, "cross", square.center, square.width * 2 // 5, color)
    elif look == "goal":
        draw_icon(
            layer, "flag", square.center, square.width * 3 // 5 if square.width < 24 else square.width * 2 // 5, color
        )
    elif look in _MOVES and square.width >= 12:
        dot = _dot(max(square.width // 7, 4), mix(color, WHITE, 0.3), hollow=look == "second move")
        layer.blit(dot, dot.get_rect(center=square.center))


@lru_cache(maxsize=16)
def _dot(size: int, color: Color, hollow: bool) -> Surface:
    ink = css(color)
    paint = f'r="2.8" fill="none" stroke="{ink}" stroke-width="1.2"' if hollow else f'r="2.8" fill="{ink}"'
    return render_svg(
        f'<circle cx="4" cy="4" r="4" opacity=".3"/><circle cx="4" cy="4" {paint}/>', (size, size), (0, 0, 8, 8)
    )


def _outline(layer: Surface, square: Rect, sides: tuple[Cell, ...], look: _Look, color: Color) -> None:
    size, width = square.width, 1 if look == "clipped" or square.width < 16 else 2
    count = max(size // 12, 1)
    dashes = [(size * (5 * step + 1) // (5 * count), size * 2 // (3 * count)) for step in range(count)]
    ink = (*mix(color, WHITE, 0.1), 190 if look == "second move" else 255)
    # A dark edge keeps the line clear on pale ground.
    for color_of_line, thickness in (((*GROUND, 110), width + 1), (ink, width)):
        for dx, dy in sides:
            for start, length in dashes if look in _DASHED else [(0, size)]:
                if dy:
                    stroke = square.left + start, square.top if dy < 0 else square.bottom - thickness, length, thickness
                else:
                    stroke = square.left if dx < 0 else square.right - thickness, square.top + start, thickness, length
                pygame.draw.rect(layer, color_of_line, stroke)
