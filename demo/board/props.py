"""The furniture of a map. Only a square that blocks or slows has any that looks as if it would."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from ...engine.geometry import Cell
from ..widgets.art import load_art, render_svg
from ..widgets.palette import Color, css
from .camera import Camera
from .plan import SIDES, Plan, cells_in, scatter
from .shapes import block, line, tile

_TALL = 1.5  # squares
_LIFT = 94  # obstacles matter to the rules, so they stand out even in shadow
_RAILS = "".join(block(x, 9, 7, 30, (124, 88, 56), 1) for x in (4, 20, 36)) + "".join(
    line("M0 16H48M0 32H48", ink, width) for ink, width in (("#26222a", 3.6), ("#b8bcc8", 1.6))
)


def draw_coverings(surface: Surface, camera: Camera, plan: Plan) -> None:
    """Carpets, rails and inlays."""
    decor, size, shown = plan.decor, camera.cell_size, camera.shown
    for carpet in decor.carpets:
        if shown.colliderect(carpet.area):
            surface.blit(_carpet(carpet.area[2:], carpet.color, size), camera.to_screen(carpet.area[:2]))
    for cell in (cell for track in decor.rails for cell in cells_in(shown.clip(track))):
        surface.blit(_rails(size), camera.to_screen(cell))
    for inlay in decor.inlays:
        if shown.inflate(2, 2).colliderect(inlay.at, (inlay.size, inlay.size)):
            surface.blit(load_art("props", inlay.prop, round(inlay.size * size)), camera.to_screen(inlay.at))


def small_prop(plan: Plan, cell: Cell) -> str | None:
    """What hangs on a wall, or lies about."""
    x, y = cell
    if plan.has_face(x, y):
        return _one_of(plan.decor.hangings, cell) if x % 2 and scatter(cell, "hanging", 4) else None
    if plan.symbol(x, y) != "." or plan.is_covered(cell):
        return None
    by_a_wall = any(plan.symbol(x + dx, y + dy) == "#" for dx, dy in SIDES)
    return _one_of(plan.patch_at(cell).litter, cell) if scatter(cell, "litter", 100) < 12 + 24 * by_a_wall else None


def draw_obstacle(surface: Surface, camera: Camera, plan: Plan, cell: Cell, light: Color) -> None:
    """Difficult ground, or a pillar, which rises into the square north of its own."""
    props, height = (plan.decor.rough, 1.0) if plan.symbol(*cell) == "~" else (plan.decor.pillars, _TALL)
    image = load_art("props", plan.fixtures.get(cell) or _one_of(props, cell), round(camera.cell_size * height)).copy()
    image.fill([min(round(1.3 * part) + _LIFT, 255) for part in light], special_flags=pygame.BLEND_RGB_MULT)
    surface.blit(image, image.get_rect(midbottom=camera.rect_of(cell).midbottom))


def _one_of(props: tuple[str, ...], cell: Cell) -> str:
    return props[scatter(cell, "prop", len(props))]


@lru_cache(maxsize=2)
def _rails(size: int) -> Surface:
    return tile(_RAILS, size)


@lru_cache(maxsize=4)
def _carpet(squares: tuple[int, int], color: Color, size: int) -> Surface:
    """It runs from west to east, and lets the grid show through."""
    whole = Rect(0, 0, 48 * squares[0], 48 * squares[1])
    cloth = whole.inflate(-16, -whole.height * 0.45)
    diamonds = "".join(f"M{x} {cloth.centery - 14}l12 14l-12 14l-12 -14Z" for x in range(48, whole.width - 24, 48))
    ends = cloth.left - 5, cloth.right
    fringe = "".join(f"M{x} {y}h5" for x in ends for y in range(cloth.top + 2, cloth.bottom, 4))

    def outline(rect: Rect) -> str:
        return f"M{rect.left} {rect.top}H{rect.right}V{rect.bottom}H{rect.left}Z"

    markup = (
        f'<path d="{outline(cloth.move(2, 3))}" opacity=".2"/>'
        f'<path d="{outline(cloth)}" fill="{css(color)}" opacity=".8"/>'
        + line(outline(cloth.inflate(-12, -12)), "#e5bd62", 1.6, 0.7)
        + line(diamonds, "#e5bd62", 1.2, 0.4)
        + line(fringe, "#e5bd62", 1.2, 0.7)
    )
    return render_svg(markup, (squares[0] * size, squares[1] * size), (0, 0, *whole.size))
