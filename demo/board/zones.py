"""Lasting areas. Each kind has a pattern of its own as well as a colour."""

from collections.abc import Callable, Set
from functools import lru_cache
from random import Random
from typing import Literal, TypeAlias

from pygame import Surface

from ...engine.geometry import Cell
from ..widgets import clipped
from ..widgets.palette import CLEAR, Color
from .areas import draw_rim
from .camera import Camera
from .plan import scatter
from .shapes import line, tile

ZoneLook: TypeAlias = Literal["plain", "grease", "web", "cloud", "force", "blades", "fire", "prismatic", "antimagic"]
"""In the order in which they are laid over each other."""

ZONE_COLORS: dict[ZoneLook, Color] = {
    "plain": CLEAR,
    "grease": (206, 196, 110),
    "web": (236, 232, 220),
    "cloud": (196, 214, 232),
    "force": (186, 162, 255),
    "blades": (170, 226, 240),
    "fire": (255, 150, 60),
    "prismatic": (255, 214, 246),
    "antimagic": (150, 196, 200),
}
_VARIANTS = 4
_FRAMES_A_SECOND = 7
_MOVING = ("fire", "blades")
_SPECTRUM = ("#f0443c", "#ff9830", "#ffe84a", "#48d060", "#3c9cff", "#4a48d0", "#b858f0")


def draw_zone(surface: Surface, camera: Camera, cells: Set[Cell], look: ZoneLook, seconds: float = 0) -> None:
    """Fill an area with its pattern, inside a dashed outline. `seconds` makes flames and blades move."""
    if look != "plain":
        frame, shown = int(seconds * _FRAMES_A_SECOND) if look in _MOVING else 0, camera.shown
        variants = {cell: (scatter(cell, "zone", _VARIANTS) + frame) % _VARIANTS for cell in cells}
        with clipped(surface, camera.viewport):
            for cell in filter(shown.collidepoint, cells):
                surface.blit(_tile(look, variants[cell], camera.cell_size), camera.to_screen(cell))
    draw_rim(surface, camera, cells, ZONE_COLORS[look])


def draw_heat(surface: Surface, camera: Camera, wall: Set[Cell], step: Cell) -> None:
    """Chevrons beside a wall, which point out of its hot side."""
    turn = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): 270}[step]
    with clipped(surface, camera.viewport):
        for x, y in wall:
            if (beside := (x + step[0], y + step[1])) not in wall and camera.shown.collidepoint(beside):
                surface.blit(_chevrons(turn, camera.cell_size), camera.to_screen(beside))


@lru_cache(maxsize=8)
def _chevrons(turn: int, size: int) -> Surface:
    glow = "".join(f'<rect width="{width}" height="48" fill="#ff5a14" opacity=".14"/>' for width in (12, 24, 36, 48))
    marks = "M9 13L20 24L9 35M23 13L34 24L23 35"
    marks = line(marks, "#2a0c04", 6, 0.7) + line(marks, "#ffb45a", 3.2)
    return tile(f'<g transform="rotate({turn} 24 24)">{glow}{marks}</g>', size)


@lru_cache(maxsize=96)
def _tile(look: ZoneLook, variant: int, size: int) -> Surface:
    return tile(_PATTERNS[look](variant), size)


def _wash(ink: str, opacity: float) -> str:
    return f'<rect width="48" height="48" fill="{ink}" opacity="{opacity}"/>'


def _antimagic(_: int) -> str:
    """Struck-out rings, off the middle of the square, where the move range has its dots."""
    ring = '<circle r="5.5" fill="none" stroke="#c4e4e6" stroke-width="1.4" opacity=".7"/>'
    mark = ring + line("M-3.9 3.9L3.9 -3.9", "#c4e4e6", 1.4, 0.7)
    return _wash("#2c4048", 0.66) + "".join(f'<g transform="translate({n} {n})">{mark}</g>' for n in (11, 37))


def _fire(variant: int) -> str:
    random, markup = Random(variant), _wash("#6e1404", 0.8)
    for x, foot in ((13, 28), (35, 26), (10, 47), (38, 47), (24, 46)):
        tall, lean = random.uniform(21, 26) + 8 * (x == 24), random.uniform(-4, 4)
        for ink, share in (("#ee4a10", 1), ("#ffa028", 0.7), ("#fff0a0", 0.38)):
            half, top = 12 * share, foot - tall * share
            side = f"C{x - half * 1.2} {foot} {x - half} {foot - half} {x + lean * share:.1f} {top:.1f}"
            back = f"C{x + half / 4} {foot - half * 1.4} {x + half * 1.6} {foot} {x} {foot}"
            markup += f'<path d="M{x} {foot}{side}{back}Z" fill="{ink}"/>'
    return markup


def _force(_: int) -> str:
    honeycomb = "M24 10L36 17V31L24 38L12 31V17ZM24 1V10M24 38V47M1 11L12 17M47 11L36 17M1 37L12 31M47 37L36 31"
    return _wash("#8a68f5", 0.24) + line(honeycomb, "#efe6ff", 1.3, 0.9)


def _blades(variant: int) -> str:
    blade = '<path d="M24 24Q17 14 26 3Q25 14 30 20Z" fill="#eef6fa" stroke="#10161e" stroke-width=".9"/>'
    whirl = "".join(f'<g transform="rotate({90 * n + 22.5 * variant} 24 24)">{blade}</g>' for n in range(4))
    trail = '<circle cx="24" cy="24" r="18" fill="none" stroke="#aae2f0" stroke-width="4" opacity=".25"/>'
    return _wash("#14303e", 0.66) + trail + whirl + '<circle cx="24" cy="24" r="2.6" fill="#10161e"/>'


def _web(variant: int) -> str:
    spokes = "M0 0L48 48M48 0L0 48M24 0V48M0 24H48"
    sags = "".join(f"M24 {24 - r}Q{24 + r * 0.3} {24 - r * 0.7} {24 + r * 0.72} {24 - r * 0.72}" for r in (10, 19))
    sags += "".join(f"M{24 + r} 24Q{24 + r * 0.7} {24 - r * 0.3} {24 + r * 0.72} {24 - r * 0.72}" for r in (10, 19))
    rings = "".join(f'<g transform="rotate({90 * n} 24 24)">{line(sags, "#fffaf0", 1, 0.8)}</g>' for n in range(4))
    return _wash("#1c1a20", 0.3) + line(spokes, "#fffaf0", 0.9, 0.5 + variant / 16) + rings


def _cloud(variant: int) -> str:
    x, y = 8 + 3 * (variant % 2), 30 + 4 * (variant // 2)
    billow = f"M{x} {y}a6 6 0 0 1 2 -11a8 8 0 0 1 15 -3a6 6 0 0 1 9 5a5 5 0 0 1 0 9Z"
    return _wash("#b4c2d4", 0.42) + f'<path d="{billow}" fill="#f0f5fc" opacity=".42"/>'


def _prismatic(_: int) -> str:
    width = 48 / len(_SPECTRUM)
    bands = (
        f'<rect x="{n * width:.2f}" width="{width:.2f}" height="48" fill="{ink}" opacity=".66"/>'
        for n, ink in enumerate(_SPECTRUM)
    )
    return "".join(bands) + '<path d="M24 13L26.5 21.5L35 24L26.5 26.5L24 35L21.5 26.5L13 24L21.5 21.5Z" fill="#fff"/>'


def _grease(variant: int) -> str:
    pool = '<path d="M6 26Q4 10 20 9T42 18T34 39T6 26Z" fill="#5c5420" opacity=".8"/>'
    gleam = line("M13 20Q16 14 24 14M28 33Q34 32 36 26", "#fff6c0", 1.8, 0.85)
    return _wash("#8a8030", 0.3) + f'<g transform="rotate({90 * variant} 24 24)">{pool}{gleam}</g>'


_PATTERNS: dict[ZoneLook, Callable[[int], str]] = {
    "antimagic": _antimagic,
    "blades": _blades,
    "cloud": _cloud,
    "fire": _fire,
    "force": _force,
    "grease": _grease,
    "prismatic": _prismatic,
    "web": _web,
}
