"""Seeded tiles of open ground. Joints inside one are faint, so that the dark ones still mark the grid."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from random import Random

from pygame import Surface

from ...engine.geometry import Cell
from ..widgets.palette import mix
from .decor import Ground
from .plan import scatter
from .shapes import block, box, crack, line, spot, tile, wear

_VARIANTS = 32
_CUTS = (
    *[((0, 0, 48, 48),)] * 4,
    ((0, 0, 48, 24), (0, 24, 48, 24)),
    ((0, 0, 24, 48), (24, 0, 24, 48)),
    ((0, 0, 48, 26), (0, 26, 22, 22), (22, 26, 26, 22)),
)


def ground_tile(ground: Ground, cell: Cell, size: int) -> Surface:
    """Odd and even variants alternate like the squares of a chessboard."""
    return _tile(ground, 2 * scatter(cell, "ground", _VARIANTS // 2) + sum(cell) % 2, size)


@lru_cache(maxsize=12 * _VARIANTS)
def _tile(ground: Ground, variant: int, size: int) -> Surface:
    return tile(_GROUNDS[ground](Random(variant), variant), size)


def _flagstones(random: Random, variant: int) -> str:
    stone = mix(mix((166, 168, 178), (212, 198, 178), random.random()), (146, 134, 128), random.random() * 0.6)
    markup = box(0, 0, 48, 48, (58, 54, 62)) + box(1, 1, 46, 46, mix(stone, (84, 78, 80), 0.6), 3)
    for x, y, width, height in random.choice(_CUTS):
        left, top, right, bottom = max(x, 0.6), max(y, 0.6), min(x + width, 47.4), min(y + height, 47.4)
        shade = mix(stone, (140, 136, 138), random.random() * 0.4)
        markup += block(left + 0.4, top + 0.4, right - left - 0.8, bottom - top - 0.8, shade, 3)
    return markup + wear(random) + crack(random) * (variant % 3 == 0)


def _marble(random: Random, variant: int) -> str:
    stone = mix((146, 158, 160) if variant % 2 else (208, 202, 194), (160, 152, 150), random.random() * 0.3)
    veins = "".join(crack(random, ink, 0.3) for ink in ("#ffffff", "#50505c", "#ffffff"))
    border = line("M6 6H42V42H6Z", "#40404c", 0.8, 0.25)
    return box(0, 0, 48, 48, (62, 60, 68)) + block(0.7, 0.7, 46.6, 46.6, stone, 1) + veins + border + wear(random)


def _basalt(random: Random, variant: int) -> str:
    stone = mix((128, 124, 132), (164, 152, 146), random.random())
    markup = box(0, 0, 48, 48, (44, 38, 42)) + block(0.9, 0.9, 46.2, 46.2, stone, 4) + wear(random)
    return markup + crack(random, "#2a2024") * (variant % 3 == 0)


def _cobbles(random: Random, variant: int) -> str:
    markup = box(0, 0, 48, 48, (62, 56, 56)) + box(1, 1, 46, 46, (156, 148, 138), 3)
    for row in range(3):
        joints = [1.0, *(x + random.uniform(-3, 3) for x in ((16, 32) if row % 2 else (11, 24, 37))), 47.0]
        for left, right in pairwise(joints):
            stone = mix((164, 162, 162), (196, 184, 166), random.random())
            markup += box(left + 0.5, 1.5 + row * 15.3, right - left - 1, 14.3, stone, 4.5)
    return markup + wear(random)


def _planks(random: Random, variant: int) -> str:
    markup = box(0, 0, 48, 48, (62, 42, 32)) + box(0.8, 0.8, 46.4, 46.4, (120, 88, 62))
    for row in range(4):
        top, wood = 1 + row * 11.6, mix((160, 122, 86), (196, 158, 116), random.random())
        grain = f"M{random.uniform(3, 16):.1f} {top + random.uniform(3, 8):.1f}q12 {random.uniform(-2, 2):.1f} 27 0"
        markup += block(0.9, top, 46.2, 11, wood, 0.8) + line(grain, "#5a3a20", 0.7, 0.4)
        markup += spot(4, top + 5.5, 0.7, "#30241c", 0.6) + spot(44, top + 5.5, 0.7, "#30241c", 0.6)
    return markup


def _grass(random: Random, variant: int) -> str:
    turf = mix((116, 144, 92), (140, 158, 100), 0.4 * random.random() + 0.4 * (variant % 2))
    markup = box(0, 0, 48, 48, (66, 86, 60)) + box(0.6, 0.6, 46.8, 46.8, turf, 2) + wear(random)
    for ink in ("#46682f", "#c0d48c"):
        roots = [(random.uniform(4, 44), random.uniform(8, 45)) for _ in range(20)]
        markup += line("".join(f"M{x:.1f} {y:.1f}l{random.uniform(-2, 2):.1f} -4" for x, y in roots), ink, 0.9, 0.45)
    return markup


def _bedrock(random: Random, variant: int) -> str:
    rock = mix((156, 146, 138), (178, 162, 142), random.random())
    markup = box(0, 0, 48, 48, (82, 74, 72)) + box(0.6, 0.6, 46.8, 46.8, rock, 5)
    for _ in range(3):
        ledge = f"M{random.uniform(4, 22):.1f} {random.uniform(8, 38):.1f}l7 {random.uniform(-4, 4):.1f}l6 2l8 -3"
        markup += line(ledge, "#ffffff", 2.6, 0.12) + line(ledge, "#40342e", 0.9, 0.4)
    return markup + wear(random) + crack(random) * (variant % 4 == 0)


_GROUNDS: dict[Ground, Callable[[Random, int], str]] = {
    "flagstones": _flagstones,
    "marble": _marble,
    "basalt": _basalt,
    "cobbles": _cobbles,
    "planks": _planks,
    "grass": _grass,
    "bedrock": _bedrock,
}
