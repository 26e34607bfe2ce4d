"""Seeded tiles of stone, each drawn in a square of 48 units and cached per size."""

from functools import lru_cache
from random import Random

from pygame import Surface

from ..widgets.art import render_svg
from ..widgets.palette import Color, css, mix

SLABS = 48
COURSES = 8  # variants of a wall's cap and face
FACE_TOP = 0.3  # the share of a wall's cell that its cap keeps above the bricks

_WHOLE = ((0, 0, 48, 48),)
_CUTS = (
    *[_WHOLE] * 5,
    ((0, 0, 48, 24), (0, 24, 48, 24)),
    ((0, 0, 24, 48), (24, 0, 24, 48)),
    ((0, 0, 48, 26), (0, 26, 22, 22), (22, 26, 26, 22)),
)


def tile(markup: str, size: int) -> Surface:
    """Rasterise a drawing of 48 by 48 units."""
    return render_svg(markup, (size, size), (0, 0, 48, 48))


@lru_cache(maxsize=4 * SLABS)
def slab(variant: int, size: int) -> Surface:
    """A square of paving. Joints inside it are faint, so that the dark ones still mark the grid."""
    random = Random(variant)
    stone = mix(mix((176, 174, 178), (218, 204, 184), random.random()), (160, 144, 134), random.random() * 0.5)
    markup = _rect(0, 0, 48, 48, (70, 64, 70)) + _rect(1, 1, 46, 46, mix(stone, (84, 78, 80), 0.5), 3)
    for x, y, width, height in random.choice(_CUTS):
        left, top, right, bottom = max(x, 0.6), max(y, 0.6), min(x + width, 47.4), min(y + height, 47.4)
        shade = mix(stone, (150, 144, 144), random.random() * 0.3)
        markup += _block(left + 0.4, top + 0.4, right - left - 0.8, bottom - top - 0.8, shade, 2.5)
    for _ in range(5):
        markup += _spot(random.uniform(12, 36), random.uniform(12, 36), random.uniform(4, 11), "#403830", 0.05)
    for _ in range(46):
        ink = random.choice(("#000000", "#ffffff"))
        markup += _spot(random.uniform(3, 45), random.uniform(3, 45), random.uniform(0.4, 1.1), ink, 0.12)
    if variant % 4 == 0:
        markup += _crack(random)
    return tile(markup, size)


@lru_cache(maxsize=4 * COURSES)
def moss(variant: int, size: int) -> Surface:
    """A patch of moss on a clear ground."""
    random = Random(variant)
    x, y = random.uniform(14, 34), random.uniform(14, 34)
    tufts = [(random.gauss(x, 5.5), random.gauss(y, 4.5), random.uniform(0.8, 3)) for _ in range(40)]
    return tile("".join(_spot(*tuft, random.choice(("#4c6a34", "#68823e")), 0.36) for tuft in tufts), size)


@lru_cache(maxsize=4 * COURSES)
def cap(variant: int, size: int) -> Surface:
    """The top of a wall."""
    bricks = _bricks(Random(variant), 0, 3, 24, (38, 41, 53), (54, 57, 71))
    return tile(_rect(0, 0, 48, 48, (31, 33, 44)) + bricks, size)


@lru_cache(maxsize=4 * COURSES)
def face(variant: int, size: int) -> Surface:
    """The side of a wall, darker at its foot. Its cap hides the top."""
    bricks = _bricks(Random(variant), 48 * FACE_TOP, 4, 16, (150, 130, 116), (214, 186, 154))
    shade = "".join(f'<rect y="{y}" width="48" height="{48 - y}" opacity=".13"/>' for y in (32, 40, 45, 46.5))
    return tile(_rect(0, 0, 48, 48, (58, 48, 48)) + bricks + shade, size)


def _bricks(random: Random, top: float, courses: int, length: int, dark: Color, pale: Color) -> str:
    markup, height = "", (48 - top) / courses
    for course in range(courses):
        for x in range(-(course % 2) * length // 2, 48, length):
            # A brick that crosses into the next tile must match its other half.
            share = random.random() if 0 <= x <= 48 - length else 0.5
            markup += _block(x + 0.5, top + course * height + 0.5, length - 1, height - 1, mix(dark, pale, share), 1)
    return markup


def _block(x: float, y: float, width: float, height: float, color: Color, radius: float) -> str:
    lit, shaded = mix(color, (255, 250, 240), color[0] / 900), mix(color, (0, 0, 0), 0.18)
    return (
        _rect(x, y, width, height, shaded, radius)
        + _rect(x, y, width - 1, height - 1, lit, radius)
        + _rect(x + 1, y + 1, width - 2, height - 2, color, radius)
    )


def _crack(random: Random) -> str:
    x, y, points = random.uniform(10, 38), 1.0, []
    for _ in range(random.randint(4, 7)):
        points.append(f"{x:.1f},{y:.1f}")
        x, y = x + random.uniform(-6, 6), y + random.uniform(3, 7)
    line = f'<polyline points="{" ".join(points)}" fill="none" stroke="#3c3638" stroke-width=".9" opacity=".75"/>'
    return f'<g transform="rotate({90 * random.randrange(4)} 24 24)">{line}</g>'


def _rect(x: float, y: float, width: float, height: float, color: Color, radius: float = 0) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{css(color)}"/>'


def _spot(x: float, y: float, radius: float, ink: str, opacity: float) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{ink}" opacity="{opacity}"/>'
