"""The colours. Each meaning also has a shape, so that nothing is said by colour alone."""

from functools import lru_cache
from typing import TypeAlias

Color: TypeAlias = tuple[int, int, int]

GROUND: Color = (10, 12, 18)
PANEL: Color = (26, 31, 44)
PANEL_FOOT: Color = (16, 19, 27)
RAISED: Color = (32, 38, 52)
LINE: Color = (54, 62, 82)
GOLD: Color = (217, 181, 106)

TEXT: Color = (239, 232, 216)
SECONDARY: Color = (166, 173, 189)
MUTED: Color = (133, 141, 160)
WHITE: Color = (255, 255, 255)

ALLY: Color = (86, 180, 233)
FOE: Color = (240, 112, 60)
GAZE: Color = (232, 127, 184)
SPELL: Color = (245, 220, 90)
CLEAR: Color = (79, 214, 174)


@lru_cache(maxsize=1024)
def mix(start: Color, end: Color, share: float) -> Color:
    """The colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def css(color: Color) -> str:
    """The colour as SVG writes it."""
    return "#{:02x}{:02x}{:02x}".format(*color)
