"""Water, soft ground, chasms and pressure plates. A patch has an edge only where other ground begins."""

from functools import lru_cache
from random import Random

from pygame import Surface

from ...engine.geometry import Cell
from ...engine.geometry.features import CHASM, PLATE, SOFT, WATER
from ..widgets.palette import Color, css, mix
from .plan import SIDES, Plan, scatter
from .shapes import box, line, spot, tile

TERRAIN = WATER + SOFT + CHASM + PLATE
_VARIANTS = 8


def terrain_tile(plan: Plan, cell: Cell, size: int) -> Surface:
    """To be laid over the paving."""
    (x, y), symbol = cell, plan.symbol(*cell)
    beside = ((x + dx, y + dy) for dx, dy in SIDES)
    edges = tuple(n for n, at in enumerate(beside) if plan.symbol(*at) != symbol and plan.bounds.collidepoint(at))
    return _tile(symbol, edges, scatter(cell, "terrain", _VARIANTS), plan.decor.depths, size)


@lru_cache(maxsize=256)
def _tile(symbol: str, edges: tuple[int, ...], variant: int, depths: Color, size: int) -> Surface:
    random = Random(variant)
    if symbol == CHASM:
        ground, edge = _depths(random, depths) + _cliff(random, depths) * (0 in edges), _brink(random)
    else:
        ground, edge = {WATER: _water, SOFT: _soft, PLATE: _plate}[symbol](random)
    return tile(ground + "".join(f'<g transform="rotate({90 * turns} 24 24)">{edge}</g>' for turns in edges), size)


def _water(random: Random) -> tuple[str, str]:
    """Like the others, it gives the ground and its northern edge."""
    ripples = "".join(
        f"M{random.uniform(4, 24):.1f} {y + random.uniform(-3, 3):.1f}q5 -4 10 0t10 0" for y in (13, 25, 37)
    )
    ground = '<rect width="48" height="48" fill="#0c8cc4" opacity=".8"/>' + line(ripples, "#d2fbff", 1.2, 0.55)
    bank = "M0 0H48V2Q40 5 33 2.500T18 3T0 2Z"
    shallows = "".join(f'<rect width="48" height="{depth}" fill="#04283c" opacity=".16"/>' for depth in (6, 9, 13))
    return ground, f'{shallows}<path d="{bank}" fill="#b4bcb8" stroke="#1c3038" stroke-width=".7"/>'


def _soft(random: Random) -> tuple[str, str]:
    ground = '<rect x=".4" y=".4" width="47.2" height="47.2" fill="#a98452"/>'
    for _ in range(60):
        x, y, ink = random.uniform(2, 46), random.uniform(2, 46), random.choice(("#5a3e20", "#e0c48c"))
        ground += f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{random.uniform(0.5, 1.5):.1f}" fill="{ink}" opacity=".5"/>'
    furrows = "".join(f"M{random.uniform(5, 22):.1f} {y}q9 -5 20 0" for y in (14, 27, 40))
    ground += f'<path d="{furrows}" fill="none" stroke="#664624" stroke-width="1.4" opacity=".7"/>'
    return ground, '<path d="M0 0H48V2Q40 6 33 2T18 3T0 2Z" fill="#6e5232" opacity=".7"/>'


def _depths(random: Random, depths: Color) -> str:
    haze, markup = css(mix(depths, (255, 230, 200), 0.5)), box(0, 0, 48, 48, depths)
    for _ in range(3):
        markup += spot(random.uniform(4, 44), random.uniform(4, 44), random.uniform(0.4, 0.9), haze, 0.5)
    return markup


def _cliff(random: Random, depths: Color) -> str:
    """The rock under a northern brink, fading as it goes down."""
    markup = ""
    for longest, share in ((46, 0.75), (34, 0.45), (22, 0.1)):
        for x in range(0, 48, 8):
            rock, length = mix((44 + 8 * random.randrange(4),) * 3, depths, share), longest - random.uniform(0, 12)
            markup += f'<path d="M{x} 0h8v{length - 5:.1f}l-4 5l-4 -4Z" fill="{css(rock)}"/>'
    return markup


def _brink(random: Random) -> str:
    lip = "".join(f"L{x} {random.uniform(2, 6):.1f}" for x in range(40, 0, -8))
    gloom = "".join(f'<rect width="48" height="{depth}" opacity=".13"/>' for depth in (7, 10, 14, 19))
    return f'{gloom}<path d="M0 0H48V3{lip}L0 3Z" fill="#8c8486" stroke="#1c181e" stroke-width=".8"/>'


def _plate(_: Random) -> tuple[str, str]:
    plate = '<rect x="6" y="6" width="36" height="36" rx="3" fill="#241e20"/>'
    plate += '<rect x="8.5" y="8" width="31" height="30.5" rx="2" fill="#cfae6c" stroke="#fbe9b8"/>'
    plate += '<path d="M24 15L33 31H15Z" fill="none" stroke="#54401e" stroke-width="2.2"/>'
    return plate + "".join(
        f'<circle cx="{x}" cy="{y}" r="1.5" fill="#54401e"/>' for x in (12, 36) for y in (12, 35)
    ), ""
