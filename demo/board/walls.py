"""Solid walls: a dark cap with a pale rim, and a face where floor lies to the south."""

from functools import lru_cache
from itertools import pairwise
from random import Random

from pygame import Rect, Surface

from ...engine.geometry import Cell
from ..widgets.palette import GROUND, Color, css, mix
from .decor import Masonry
from .plan import Plan, scatter
from .shapes import block, box, tile

_VARIANTS = 8
_FACE_TOP = 0.3  # the share of a wall's cell that its cap keeps above the face
_RIM = (132, 136, 156)
_COURSES: dict[Masonry, tuple[int, int, Color, Color]] = {
    "sandstone": (4, 16, (140, 120, 108), (206, 178, 148)),
    "slate": (3, 24, (118, 126, 140), (174, 180, 188)),
    "logs": (4, 96, (128, 88, 56), (172, 126, 82)),
}
"""How many there are in a face, the length of a block, and its darkest and palest colours."""


def draw_face(surface: Surface, rect: Rect, plan: Plan, cell: Cell) -> None:
    surface.blit(_face(plan.decor.masonry, scatter(cell, "face", _VARIANTS), rect.width), rect)


def draw_cap(surface: Surface, rect: Rect, plan: Plan, cell: Cell) -> None:
    (x, y), size = cell, rect.width
    if plan.is_buried(x, y):
        surface.fill(GROUND, rect)
        return
    has_face, ledge, rim = plan.has_face(x, y), round(size * _FACE_TOP), max(size // 24, 1)
    top = Rect(rect.topleft, (size, ledge if has_face else size))
    surface.blit(_cap(plan.decor.masonry, scatter(cell, "cap", _VARIANTS), size), top, ((0, 0), top.size))
    if has_face:
        surface.fill(_RIM, (top.left, top.bottom - rim, size, rim))
    if not plan.is_wall(x, y - 1):
        surface.fill(_RIM, (top.left, top.top, size, rim))
    for dx, left in ((-1, top.left), (1, top.right - rim)):
        if not plan.is_wall(x + dx, y):
            surface.fill(_RIM, (left, top.top, rim, top.height))
        elif not has_face and plan.has_face(x + dx, y):
            surface.fill(_RIM, (left, top.top + ledge - rim, rim, size - ledge + rim))


@lru_cache(maxsize=4 * _VARIANTS)
def _cap(masonry: Masonry, variant: int, size: int) -> Surface:
    random, tones = Random(variant), ((38, 41, 53), (56, 59, 74))
    stones = _crags(random, 0, *tones) if masonry == "rock" else _blocks(random, 0, 3, 24, *tones)
    return tile(box(0, 0, 48, 48, (29, 31, 42)) + stones, size)


@lru_cache(maxsize=4 * _VARIANTS)
def _face(masonry: Masonry, variant: int, size: int) -> Surface:
    """Darker at its foot. Its cap hides the top."""
    random, top = Random(variant), 48 * _FACE_TOP
    if masonry == "rock":
        stones = _crags(random, top, (104, 94, 92), (176, 160, 142))
    else:
        stones = _blocks(random, top, *_COURSES[masonry])
    shade = "".join(f'<rect y="{y}" width="48" height="{48 - y}" opacity=".13"/>' for y in (32, 40, 45, 46.5))
    return tile(box(0, 0, 48, 48, (52, 44, 46)) + stones + shade, size)


def _blocks(random: Random, top: float, courses: int, length: int, dark: Color, pale: Color) -> str:
    markup, height = "", (48 - top) / courses
    for course in range(courses):
        for x in range(-(course % 2) * length // 2, 48, length):
            # A block that crosses into the next tile must match its other half.
            share = random.random() if 0 <= x <= 48 - length else 0.35 + 0.3 * (course % 2)
            markup += block(x + 0.5, top + course * height + 0.5, length - 1, height - 1, mix(dark, pale, share), 1)
    return markup


def _crags(random: Random, top: float, dark: Color, pale: Color) -> str:
    """A mesh of nine facets, whose inner corners are shaken."""

    def corner(column: int, row: int) -> str:
        x = 16 * column + random.uniform(-6, 6) * (0 < column < 3)
        return f"{x:.1f} {top + (48 - top) * (row + random.uniform(-0.4, 0.4) * (0 < row < 3)) / 3:.1f}"

    mesh, markup = [[corner(column, row) for column in range(4)] for row in range(4)], ""
    for above, below in pairwise(mesh):
        for n in range(3):
            paint = f'fill="{css(mix(dark, pale, random.random()))}" stroke="{css(mix(dark, GROUND, 0.4))}"'
            markup += f'<path d="M{above[n]}L{above[n + 1]}L{below[n + 1]}L{below[n]}Z" {paint} stroke-width=".8"/>'
    return markup
