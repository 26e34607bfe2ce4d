"""Water, soft ground, chasms and pressure plates. A patch has an edge only where other ground begins."""

from functools import lru_cache
from random import Random

from pygame import Surface

from ...engine.geometry import Cell
from ...engine.geometry.features import CHASM, PLATE, SOFT, WATER
from .plan import SIDES, Plan, scatter
from .stonework import COURSES, tile

TERRAIN = WATER + SOFT + CHASM + PLATE


def terrain_tile(plan: Plan, cell: Cell, size: int) -> Surface:
    """To be laid over the paving."""
    (x, y), symbol = cell, plan.symbol(*cell)
    edges = tuple(turns for turns, (dx, dy) in enumerate(SIDES) if plan.symbol(x + dx, y + dy) != symbol)
    return _tile(symbol, edges, scatter(cell, "terrain", COURSES), size)


@lru_cache(maxsize=256)
def _tile(symbol: str, edges: tuple[int, ...], variant: int, size: int) -> Surface:
    ground, edge = {WATER: _water, SOFT: _soft, CHASM: _chasm, PLATE: _plate}[symbol](Random(variant))
    return tile(ground + "".join(f'<g transform="rotate({90 * turns} 24 24)">{edge}</g>' for turns in edges), size)


def _water(random: Random) -> tuple[str, str]:
    """Like the others, it gives the ground and its northern edge."""
    ripples = "".join(
        f"M{random.uniform(4, 24):.1f} {y + random.uniform(-3, 3):.1f}q5 -4 10 0t10 0" for y in (13, 25, 37)
    )
    ground = '<rect width="48" height="48" fill="#1c7cff" opacity=".86"/>'
    ground += f'<path d="{ripples}" fill="none" stroke="#d2f6ff" stroke-width="1.5" opacity=".7"/>'
    return (
        ground,
        '<rect width="48" height="6" fill="#06284a" opacity=".45"/><rect width="48" height="2.4" fill="#ddd"/>',
    )


def _soft(random: Random) -> tuple[str, str]:
    ground = '<rect x=".4" y=".4" width="47.2" height="47.2" fill="#a98452"/>'
    for _ in range(60):
        x, y, ink = random.uniform(2, 46), random.uniform(2, 46), random.choice(("#5a3e20", "#e0c48c"))
        ground += f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{random.uniform(0.5, 1.5):.1f}" fill="{ink}" opacity=".5"/>'
    furrows = "".join(f"M{random.uniform(5, 22):.1f} {y}q9 -5 20 0" for y in (14, 27, 40))
    ground += f'<path d="{furrows}" fill="none" stroke="#664624" stroke-width="1.4" opacity=".7"/>'
    return ground, '<path d="M0 0H48V2Q40 6 33 2T18 3T0 2Z" fill="#6e5232" opacity=".7"/>'


def _chasm(random: Random) -> tuple[str, str]:
    lip = [(x, random.uniform(3, 8)) for x in range(40, 0, -8)]
    ledges = (
        f'<path d="M0 0H48V{4 * depth}{"".join(f"L{x} {y * depth:.1f}" for x, y in lip)}L0 {4 * depth}Z" {paint}/>'
        for depth, paint in (
            (2.6, 'fill="#3a3440" opacity=".5"'),
            (1.7, 'fill="#5c5258" opacity=".8"'),
            (0.8, 'fill="#c4b8b0" stroke="#2a2428" stroke-width=".8"'),
        )
    )
    return '<rect width="48" height="48" fill="#08070c"/>', "".join(ledges)


def _plate(_: Random) -> tuple[str, str]:
    plate = '<rect x="6" y="6" width="36" height="36" rx="3" fill="#241e20"/>'
    plate += '<rect x="8.5" y="8" width="31" height="30.5" rx="2" fill="#cfae6c" stroke="#fbe9b8"/>'
    plate += '<path d="M24 15L33 31H15Z" fill="none" stroke="#54401e" stroke-width="2.2"/>'
    return plate + "".join(
        f'<circle cx="{x}" cy="{y}" r="1.5" fill="#54401e"/>' for x in (12, 36) for y in (12, 35)
    ), ""
