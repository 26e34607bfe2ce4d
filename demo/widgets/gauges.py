"""Numbers drawn as pictures: hit point bars and dice."""

from functools import lru_cache

from pygame import Rect, Surface

from .art import Pixel, gradient, render_svg
from .boxes import draw_box
from .fonts import Style
from .palette import ALLY, GOLD, GROUND, LINE, TEXT, WHITE, Color, css, mix
from .text import draw_text

# For each number of sides: the outline, then the edges between facets.
_TEN_SIDED = "M16 1L31 14V19L16 31L1 19V14Z", "M16 1L5 20L16 27L27 20ZM16 27V31"
_DICE = {
    4: ("M16 1L31 26H1Z", ""),
    6: ("M6 3H26L29 6V26L26 29H6L3 26V6Z", ""),
    8: ("M16 1L31 16L16 31L1 16Z", "M16 1L6 21H26Z"),
    10: _TEN_SIDED,
    12: ("M16 1L25 4L30 11V21L25 28L16 31L7 28L2 21V11L7 4Z", "M16 5L27 13L23 26H9L5 13Z"),
    20: ("M16 1L29.5 8.5V23.5L16 31L2.5 23.5V8.5Z", "M16 4L28 23H4ZM2.5 8.5L16 4L29.5 8.5M4 23L16 31L28 23"),
    100: _TEN_SIDED,
}


def draw_hp_bar(surface: Surface, rect: Rect, hp: float, maximum: float, color: Color = ALLY) -> None:
    """Draw a bar in quarters. Any hit point left shows, and so does any that is lost."""
    draw_box(surface, rect, mix(GROUND, LINE, 0.45), GROUND, radius=3)
    inside = rect.inflate(-2, -2)
    if hp <= 0 or maximum <= 0 or inside.width < 2 or inside.height < 1:
        return
    width = inside.width if hp >= maximum else min(max(round(inside.width * hp / maximum), 1), inside.width - 1)
    filled = Rect(inside.topleft, (width, inside.height))
    draw_box(surface, filled, mix(color, WHITE, 0.3), color, foot=color, radius=2, thickness=0)
    for quarter in (1, 2, 3):
        if (x := inside.width * quarter // 4) < width - 1:
            surface.fill(mix(color, GROUND, 0.7), (inside.left + x, inside.top, 1, inside.height))


def draw_die(surface: Surface, center: Pixel, sides: int, value: int, size: int = 32, color: Color = GOLD) -> Rect:
    """Draw a die in the shape of its kind, showing a value, and return the room it took."""
    image = _die(sides, size, color)
    rect = image.get_rect(center=center)
    surface.blit(image, rect)
    style = Style(max(round(size * (0.44 if value < 100 else 0.34)), 6), TEXT, "bold")
    draw_text(surface, str(value), rect.center, style, anchor="center")
    return rect


@lru_cache(maxsize=64)
def _die(sides: int, size: int, color: Color) -> Surface:
    outline, facets = _DICE.get(sides, _DICE[6])
    markup = (
        gradient("face", mix(GROUND, color, 0.38), mix(GROUND, color, 0.14))
        + f'<path d="{outline}" fill="url(#face)" stroke="{css(color)}" stroke-width="1.5"/>'
        + f'<path d="{facets}" fill="none" stroke="{css(color)}" stroke-width=".8" opacity=".35"/>'
    )
    return render_svg(markup, (size, size), (0, 0, 32, 32))
