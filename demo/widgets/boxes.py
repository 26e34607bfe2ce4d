"""Rounded boxes, and what is made of them: panels, rows, headings, chips and tooltips."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import SRCALPHA, Rect, Surface
from pygame.transform import scale

from .art import Pixel, draw_icon, gradient, render_svg
from .fonts import DETAIL, Style
from .palette import GOLD, GROUND, LINE, PANEL, PANEL_FOOT, RAISED, TEXT, Color, css, mix
from .text import Anchor, Text, draw_text, render_text


def draw_box(
    surface: Surface,
    rect: Rect,
    fill: Color = RAISED,
    border: Color = LINE,
    *,
    foot: Color | None = None,
    radius: int = 6,
    thickness: int = 1,
) -> None:
    """Draw a rounded box whose fill fades down to `foot`."""
    if rect.width > 0 and rect.height > 0:
        surface.blit(_box(rect.size, fill, foot or fill, border, radius, thickness), rect)


def draw_panel(surface: Surface, rect: Rect, accent: Color = GOLD) -> Rect:
    """Draw a panel with ornamented corners, and return the room inside its margins."""
    draw_box(surface, rect, PANEL, foot=PANEL_FOOT, radius=8)
    for turns, corner in enumerate(("topleft", "topright", "bottomright", "bottomleft")):
        ornament = _ornament(accent, turns)
        surface.blit(ornament, ornament.get_rect(**{corner: getattr(rect, corner)}))
    return rect.inflate(-28, -20)


def draw_row_plate(surface: Surface, rect: Rect, *, chosen: bool, hover: bool) -> None:
    """Behind a row of a list. The chosen one has a frame as well as a colour."""
    if chosen:
        draw_box(surface, rect, mix(GROUND, GOLD, 0.28), GOLD, foot=mix(GROUND, GOLD, 0.13), thickness=2)
    elif hover:
        draw_box(surface, rect, RAISED, mix(PANEL, LINE, 0.8))


def draw_heading(surface: Surface, text: str, at: Pixel, width: int, color: Color = GOLD) -> Rect:
    """Draw a small heading in capitals, with a rule that fills the rest of `width`."""
    rect = draw_text(surface, text.upper(), at, Style(11, color, "bold"), width=width, lines=1)
    surface.fill(LINE, (rect.right + 8, rect.centery, max(width - rect.width - 8, 0), 1))
    return Rect(rect.topleft, (width, rect.height))


def draw_chip(
    surface: Surface, text: Text, at: Pixel, color: Color = TEXT, *, icon: str = "", anchor: Anchor = "topleft"
) -> Rect:
    """Draw one outlined line of text, kept inside the surface's clip, and return the room it took."""
    bounds, indent = surface.get_clip(), 25 if icon else 8
    words = render_text(text, Style(13, mix(color, TEXT, 0.25), "semibold"), min(surface.get_width() - 40, 720), 1)
    rect = Rect(0, 0, indent + words.get_width() + 8, 22)
    setattr(rect, anchor, at)
    if rect.colliderect(bounds):
        rect.left = max(min(rect.left, bounds.right - rect.width), bounds.left)
    draw_box(surface, rect, mix(GROUND, color, 0.06), mix(GROUND, color, 0.8), radius=5)
    if icon:
        draw_icon(surface, icon, (rect.left + 14, rect.centery), 14, color)
    surface.blit(words, words.get_rect(midleft=(rect.left + indent, rect.centery)))
    return rect


def draw_tooltip(
    surface: Surface, beside: Rect, title: Text, paragraphs: Sequence[Text] = (), accent: Color = GOLD, width: int = 280
) -> Rect:
    """Draw a titled box above `beside`, or below it if there is no room, and return where it went."""
    images = [render_text(title, Style(16, TEXT, "serif"), width - 28, 2)]
    images += [render_text(paragraph, DETAIL._replace(size=14), width - 28) for paragraph in paragraphs if paragraph]
    rect = Rect(0, 0, max(each.get_width() for each in images) + 28, sum(each.get_height() + 3 for each in images) + 17)
    bounds = surface.get_clip().inflate(-8, -8)
    rect.midbottom = beside.centerx, beside.top - 8
    if rect.top < bounds.top:
        rect.top = beside.bottom + 8
    rect.clamp_ip(bounds)
    x, y = draw_panel(surface, rect, accent).topleft
    for image in images:
        surface.blit(image, (x, y))
        y += image.get_height() + 3
    return rect


@lru_cache(maxsize=256)
def _box(size: tuple[int, int], top: Color, foot: Color, border: Color, radius: int, thickness: int) -> Surface:
    edge = radius + thickness + 1
    if size[0] > 4 * edge:  # rasterising is slow, and every column between the corners is the same
        narrow, image = _box((2 * edge + 1, size[1]), top, foot, border, radius, thickness), Surface(size, SRCALPHA)
        middle = scale(narrow.subsurface(edge, 0, 1, size[1]), (size[0] - 2 * edge, size[1]))
        image.blits([(middle, (edge, 0)), (narrow, (0, 0), (0, 0, edge, size[1]))])
        image.blit(narrow, (size[0] - edge, 0), (edge + 1, 0, edge, size[1]))
        return image
    inset, width, height = thickness / 2, size[0] - thickness, size[1] - thickness
    place = f'x="{inset}" y="{inset}" width="{width}" height="{height}" rx="{min(radius, height / 2, width / 2)}"'
    paint = f'fill="url(#fill)" stroke="{css(border)}" stroke-width="{thickness}"'
    return render_svg(f"{gradient('fill', top, foot)}<rect {place} {paint}/>", size)


@lru_cache(maxsize=32)
def _ornament(color: Color, quarter_turns: int) -> Surface:
    bracket = f'<path d="M1 15V6L6 1H15" fill="none" stroke="{css(color)}" stroke-width="1.6"/>'
    stud = f'<circle cx="6.5" cy="6.5" r="1.3" fill="{css(color)}"/>'
    return render_svg(f'<g transform="rotate({90 * quarter_turns} 8 8)">{bracket}{stud}</g>', (16, 16))
