"""SVG markup for the board's tiles, each of which is drawn in a square of 48 units."""

from random import Random

from pygame import Surface

from ..widgets.art import render_svg
from ..widgets.palette import Color, css, mix


def tile(markup: str, size: int) -> Surface:
    """Rasterise a drawing of 48 by 48 units."""
    return render_svg(markup, (size, size), (0, 0, 48, 48))


def box(x: float, y: float, width: float, height: float, color: Color, radius: float = 0) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{css(color)}"/>'


def block(x: float, y: float, width: float, height: float, color: Color, radius: float) -> str:
    """A box with a bevel."""
    lit, shaded = mix(color, (255, 250, 240), color[0] / 900), mix(color, (0, 0, 0), 0.22)
    return (
        box(x, y, width, height, shaded, radius)
        + box(x, y, width - 1, height - 1, lit, radius)
        + box(x + 1, y + 1, width - 2, height - 2, color, radius)
    )


def spot(x: float, y: float, radius: float, ink: str, opacity: float) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{ink}" opacity="{opacity}"/>'


def line(path: str, ink: str, width: float, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="none" stroke="{ink}" stroke-width="{width}" opacity="{opacity}"/>'


def wear(random: Random) -> str:
    """Blotches and grit."""
    markup = ""
    for _ in range(5):
        markup += spot(random.uniform(12, 36), random.uniform(12, 36), random.uniform(4, 11), "#403830", 0.05)
    for _ in range(36):
        ink = random.choice(("#000000", "#ffffff"))
        markup += spot(random.uniform(3, 45), random.uniform(3, 45), random.uniform(0.4, 1.1), ink, 0.12)
    return markup


def crack(random: Random, ink: str = "#3c3638", opacity: float = 0.75) -> str:
    x, y, points = random.uniform(10, 38), 1.0, []
    for _ in range(random.randint(4, 7)):
        points.append(f"{x:.1f} {y:.1f}")
        x, y = x + random.uniform(-6, 6), y + random.uniform(3, 7)
    path = line(f"M{'L'.join(points)}", ink, 0.9, opacity)
    return f'<g transform="rotate({90 * random.randrange(4)} 24 24)">{path}</g>'
