"""A carpet that leads to a mosaic, laid where a map has room, so that a hall is more than paving."""

from functools import lru_cache

from pygame import Rect, Surface

from ..widgets.art import load_art, render_svg
from .camera import Camera
from .plan import Plan, cells_in

_WIDTH = 3  # squares
_SHORTEST = 8
_SEARCH = 24  # squares a side, around the middle of the map


def find_aisle(plan: Plan) -> Rect | None:
    """The longest band of bare floor near the middle of a map, in squares."""
    window = Rect(0, 0, _SEARCH, _SEARCH).move_to(center=plan.bounds.center).clip(plan.bounds)
    walled = {edge.corner for edge in plan.edges_in(window)}
    bare = {cell for cell in cells_in(window) if plan.symbol(*cell) == "." and cell not in walled}
    bands = []
    for x, y in sorted(bare):
        length = 0
        while all((x + length, y + lane) in bare for lane in range(_WIDTH)):
            length += 1
        if length >= _SHORTEST:
            bands.append(Rect(x, y, length, _WIDTH))
    return max(bands, key=lambda band: (band.width, -abs(band.centery - window.centery)), default=None)


def draw_aisle(surface: Surface, camera: Camera, aisle: Rect) -> None:
    """Draw the carpet, with the mosaic at its east end."""
    surface.blit(_carpet(aisle.width - 2, camera.cell_size), camera.to_screen(aisle.topleft))
    mosaic = load_art("props", "mosaic", _WIDTH * camera.cell_size)
    surface.blit(mosaic, camera.to_screen((aisle.right - _WIDTH - 0.25, aisle.top)))


@lru_cache(maxsize=2)
def _carpet(squares: int, size: int) -> Surface:
    length = squares * 48
    diamonds = "".join(f"M{x} 56l13 16l-13 16l-13 -16Z" for x in range(48, length - 24, 48))
    markup = (
        f'<rect x="10" y="36" width="{length - 10}" height="76" opacity=".16"/>'
        f'<rect x="8" y="33" width="{length - 8}" height="76" fill="#9c2238" opacity=".76"/>'
        f'<path d="M{length} 39H14V103H{length}" fill="none" stroke="#e5bd62" stroke-width="1.6" opacity=".7"/>'
        f'<path d="{diamonds}" fill="#7c182e" stroke="#e5bd62" stroke-width="1.2" opacity=".45"/>'
    )
    return render_svg(markup, (squares * size, _WIDTH * size), (0, 0, length, _WIDTH * 48))
