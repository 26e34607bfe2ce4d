"""Thin walls, gates, glass, force, fog and doors. Each is drawn running east, and turned when it stands upright."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from ...engine.geometry import Grid
from .camera import Camera
from .plan import Edge, Plan, edges_of
from .shapes import line, tile


def _band(height: float, paint: str, left: float = 0, width: float = 48) -> str:
    return f'<rect x="{left}" y="{24 - height / 2}" width="{width}" height="{height}" {paint}/>'


def _puffs(centers: list[tuple[int, int]], radius: int) -> str:
    rings = [(x, y, radius * share) for x, y in centers for share in (1, 0.85, 0.7, 0.5)]
    return "".join(f'<circle cx="{x}" cy="{y}" r="{r}" fill="#dde5f0" opacity=".1"/>' for x, y, r in rings)


_INK = 'stroke="#14151c" stroke-width="1"'
_STONE = f'fill="#4a4e62" {_INK}'
_POSTS = _band(13, f'fill="#8a8ea3" {_INK}', 0, 4) + _band(13, f'fill="#8a8ea3" {_INK}', 44, 4)
_BARS = "".join(f"M{x} 13V35" for x in range(4, 48, 8))
_LEAF = f'fill="#a8692f" {_INK}'
_HONEYCOMB = "M24 10L36 17V31L24 38L12 31V17ZM24 1V10M24 38V47M1 11L12 17M47 11L36 17M1 37L12 31M47 37L36 31"

_STRIPS = {
    "wall": _band(16, 'opacity=".3"')
    + _band(12, 'fill="#14151c"')
    + _band(10, 'fill="#aeb2c4"')
    + _band(6, 'fill="#5a5f76"')
    + line("M12 21V27M36 21V27", "#23252f", 1),
    "glass": _band(7, 'fill="#9fe4f2" opacity=".55"')
    + line("M0 20.5H48M0 27.5H48", "#e2fbff", 1)
    + line("M12 27L17 21M18 27L23 21M34 27L39 21", "#ffffff", 1.2),
    "portcullis": line(f"{_BARS}M0 20H48M0 28H48", "#14151c", 4.4)
    + line("M0 20H48M0 28H48", "#8c8c98", 2.2)
    + line(_BARS, "#d5d2d0", 2.2),
    "force": _band(16, 'fill="#9b7bff" opacity=".2"')
    + _band(8, 'fill="#9b7bff" opacity=".5"')
    + line("M0 24L6 19L18 29L30 19L42 29L48 24L42 19L30 29L18 19L6 29Z", "#efe6ff", 1.2),
    "fog": _band(10, 'fill="#dde5f0" opacity=".3"') + _puffs([(9, 23), (19, 26), (29, 22), (39, 25)], 9),
    "opening": _band(9, _STONE, 0, 17) + _band(9, _STONE, 31, 17) + line("M17 21H31M17 27H31", "#c9ccda", 1),
    "door": _band(12, _LEAF, 3, 42)
    + line("M4 22H44M4 26H44", "#6b3d17", 0.8)
    + line("M12 18V30M36 18V30", "#2c2a30", 3)
    + '<circle cx="24" cy="24" r="3" fill="#33200f" stroke="#ffd97a" stroke-width="1.4"/>'
    + _POSTS,
    "open door": f'<g transform="rotate(-72 4 24)">{_band(6, _LEAF, 3, 21)}</g>'
    + f'<g transform="rotate(72 44 24)">{_band(6, _LEAF, 24, 21)}</g>'
    + _POSTS,
}
_CELLS = {
    "g": _band(48, 'fill="#8fdcec" opacity=".38"')
    + line("M1 1H47V47H1Z", "#d2f6ff", 1.5, 0.85)
    + line("M8 26L26 8M11 32L32 11M28 41L41 28", "#ffffff", 1.8, 0.7),
    "p": _band(30, 'opacity=".3"') + _STRIPS["portcullis"],
    "F": _band(48, 'fill="#8a68f5" opacity=".42"')
    + line("M1 1H47V47H1Z", "#cdbaff", 1.5)
    + line(_HONEYCOMB, "#efe6ff", 1),
    "f": _band(48, 'fill="#cdd6e4" opacity=".45"')
    + _puffs([(15, 15), (33, 18), (17, 33), (34, 34)], 14)
    + line("M8 20Q16 13 24 19T38 17M12 34Q20 28 28 33T42 31", "#ffffff", 1.3, 0.4),
    "o": f'<path d="M0 0H17L21 18V30L17 48H0ZM48 0H31L27 18V30L31 48H48Z" {_STONE}/>'
    + line("M16 0L20 18V30L16 48M32 0L28 18V30L32 48", "#9094a8", 1.5)
    + line("M0 16H19M0 32H19M29 16H48M29 32H48", "#23252f", 1),
    "door": f'<g transform="translate(0 -19.2) scale(1 1.8)">{_STRIPS["door"]}</g>',
    "open door": _STRIPS["open door"],
}


def draw_edge(surface: Surface, camera: Camera, edge: Edge) -> None:
    """Draw one edge of thin wall astride its grid line."""
    x, y = edge.corner
    corner = (x - 0.5, y) if edge.upright else (x, y - 0.5)
    surface.blit(_turned(_STRIPS[edge.kind], edge.upright, camera.cell_size), camera.to_screen(corner))


def draw_barrier_cell(surface: Surface, rect: Rect, kind: str, upright: bool) -> None:
    """Draw a cell that is filled by something other than rock, given its map symbol."""
    surface.blit(_turned(_CELLS[kind], upright, rect.width), rect)


def draw_doors(surface: Surface, camera: Camera, plan: Plan, grid: Grid) -> None:
    """Draw the doors of `grid` as they stand now."""
    near = camera.shown.inflate(2, 2)
    for door in grid.doors:
        kind = "open door" if door.open else "door"
        for cell in filter(near.collidepoint, door.cells):
            draw_barrier_cell(surface, camera.rect_of(cell), kind, plan.is_upright(*cell))
        for edge in (edge for run in door.edges for edge in edges_of(*run, kind)):
            if near.collidepoint(edge.corner):
                draw_edge(surface, camera, edge)


@lru_cache(maxsize=96)
def _turned(markup: str, upright: bool, size: int) -> Surface:
    image = tile(markup, size)
    return pygame.transform.rotate(image, 90) if upright else image
