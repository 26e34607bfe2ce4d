"""The mountain that the road climbs, with the place of each fight on it."""

from functools import lru_cache
from itertools import pairwise
from random import Random

from pygame import Rect, Surface

from ..widgets.art import gradient, render_svg
from ..widgets.palette import GOLD, MUTED, css

_WIDTH, _HEIGHT = 1000, 760
_STOPS = ((125, 640), (375, 655), (635, 640), (850, 545), (600, 455), (340, 400), (575, 265), (505, 95))
_FAR = "M0 430L90 330L170 395L255 270L350 380L640 330L790 215L880 330L940 285L1000 350V760H0Z"
_EAST_FACE = "M505 62L570 150L640 190L705 310L800 375L880 470L1000 540V760"
_PEAK = f"{_EAST_FACE}H0V640L110 535L185 490L260 350L330 300L385 205L440 165Z"
_SHADE = f"{_EAST_FACE}H590L640 590L545 480L590 370L520 265L545 180Z"
_SNOW = "M505 62L570 150L640 190L668 242L612 222L575 250L540 205L495 246L462 208L415 250L368 235L385 205L440 165Z"
_CRAGS = (
    "M330 300L372 372L345 470M260 350L272 455L222 540M440 165L448 300L408 380M705 310L690 420L745 505M800 375L790 470"
)
_NEAR = "M0 700Q140 660 280 705T560 715T800 690T1000 705V760H0Z"
_MOON = (
    "".join(f'<circle r="{radius}" fill="#efe8d8" opacity=".04"/>' for radius in (52, 66, 84))
    + '<circle r="40" fill="#efe8d8"/>'
    + '<g fill="#cfc8ba"><circle cx="-12" cy="-11" r="8"/><circle cx="13" cy="13" r="6"/></g>'
)
_BOLT = "M690 0L640 52L668 58L598 128L622 70L596 64L640 0Z"


def stop_at(rect: Rect, chapter: int) -> tuple[int, int]:
    x, y = _STOPS[chapter]
    return rect.left + x * rect.width // _WIDTH, rect.top + y * rect.height // _HEIGHT


def draw_mountain(surface: Surface, rect: Rect, won: int) -> None:
    """The road is solid as far as the party has come, and dotted beyond."""
    surface.blit(_picture(rect.size, won), rect)


@lru_cache(maxsize=2)
def _picture(size: tuple[int, int], won: int) -> Surface:
    scatter = Random(8)
    stars = "".join(
        f'<circle cx="{scatter.randrange(_WIDTH)}" cy="{scatter.randrange(330)}" r="{scatter.choice((0.8, 1, 1.5))}"/>'
        for _ in range(110)
    )
    roots = ((scatter.randrange(_WIDTH), scatter.randrange(725, 775), scatter.randrange(26, 52)) for _ in range(70))
    pines = "".join(f"M{x} {y - tall}l{tall / 3.5} {tall}h{-tall / 1.75}Z" for x, y, tall in roots)
    markup = (
        gradient("sky", (10, 14, 34), (96, 66, 84))
        + gradient("rock", (84, 94, 128), (24, 29, 44))
        + gradient("far", (44, 46, 78), (52, 44, 68))
        + f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="url(#sky)"/><g fill="#efe8d8" opacity=".7">{stars}</g>'
        + f'<g transform="translate(150 125) scale({size[1] * _WIDTH / (size[0] * _HEIGHT)} 1)">{_MOON}</g>'
        + f'<path d="{_FAR}" fill="url(#far)"/><path d="{_PEAK}" fill="url(#rock)"/>'
        + f'<path d="{_SNOW}" fill="#c9d2e6" opacity=".85"/><path d="{_SHADE}" fill="#0a0c12" opacity=".3"/>'
        + f'<path d="{_CRAGS}" fill="none" stroke="#0a0c12" stroke-width="3" opacity=".22"/>'
        + (f'<path d="{_BOLT}" fill="#9fd4ff" opacity=".85"/>' if won < len(_STOPS) else "")
        + f'<path d="{_NEAR}" fill="#121a22"/><path d="{pines}" fill="#0b1216"/>'
        + "".join(_stretch(start, end, number < won) for number, (start, end) in enumerate(pairwise(_STOPS)))
    )
    return render_svg(markup, size, (0, 0, _WIDTH, _HEIGHT))


def _stretch(start: tuple[int, int], end: tuple[int, int], travelled: bool) -> str:
    (x1, y1), (x2, y2) = start, end
    path = f'd="M{x1} {y1}C{(x1 + x2) / 2} {y1 - 25} {(x1 + x2) / 2} {y2 + 10} {x2} {y2}" fill="none"'
    paint = f'stroke="{css(GOLD)}"' if travelled else f'stroke="{css(MUTED)}" stroke-dasharray="1 11"'
    return (
        f'<path {path} stroke="#0a0c12" stroke-width="10" opacity=".35"/>'
        f'<path {path} {paint} stroke-width="4.5" stroke-linecap="round"/>'
    )
