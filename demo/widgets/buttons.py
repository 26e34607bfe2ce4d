"""Buttons. They only draw: the screen that owns one tests its `rect` for clicks."""

from dataclasses import dataclass

from pygame import Rect, Surface

from .art import Pixel, draw_icon
from .boxes import draw_box
from .fonts import Style
from .palette import GOLD, GROUND, LINE, MUTED, PANEL, RAISED, SECONDARY, TEXT, WHITE, Color, mix
from .text import Anchor, draw_text, render_text

_SMALLEST_LABEL = 11


@dataclass(frozen=True)
class Button:
    """A button. A squarish one stacks its icon over its label; a wide one sets them side by side."""

    rect: Rect
    label: str = ""
    icon: str = ""
    hotkey: str = ""
    detail: str = ""
    color: Color = TEXT
    accent: Color = GOLD
    selected: bool = False
    disabled: bool = False
    primary: bool = False

    def draw(self, surface: Surface, hover: bool = False) -> None:
        """Draw the button in its state."""
        self._draw_plate(surface, hover)
        ink = MUTED if self.disabled else GROUND if self.primary else TEXT
        tint = mix(MUTED, PANEL, 0.4) if self.disabled else GROUND if self.primary else self.color
        if self.icon and self.label and self.rect.height >= 56 and self.rect.width < 1.7 * self.rect.height:
            self._draw_stacked(surface, ink, tint)
        elif self.primary and self.rect.height >= 56:
            self._draw_banner(surface, ink)
        else:
            self._draw_in_line(surface, ink, tint)

    def _draw_plate(self, surface: Surface, hover: bool) -> None:
        top, foot, border = mix(RAISED, LINE, 0.2), mix(RAISED, PANEL, 0.6), LINE
        if self.disabled:
            top, foot, border = PANEL, PANEL, mix(PANEL, LINE, 0.6)
        elif self.primary:
            top, foot, border = mix(self.accent, WHITE, 0.2), mix(self.accent, GROUND, 0.2), mix(self.accent, TEXT, 0.7)
        elif self.selected:
            top, foot, border = mix(GROUND, self.accent, 0.34), mix(GROUND, self.accent, 0.15), self.accent
        if hover and not self.disabled:
            top, foot, border = mix(top, WHITE, 0.1), mix(foot, WHITE, 0.06), mix(border, TEXT, 0.4)
        draw_box(surface, self.rect, top, border, foot=foot, thickness=2 if self.selected else 1)

    def _draw_stacked(self, surface: Surface, ink: Color, tint: Color) -> None:
        rect, room = self.rect, self.rect.width - 6
        style = _shrunk(self.label, Style(13, ink, "semibold"), room)
        label = render_text(self.label, style, room, 2)
        place = label.get_rect(midbottom=(rect.centerx, rect.bottom - 4))
        surface.blit(label, place)
        size = min(30, place.top - rect.top - 10)
        draw_icon(surface, self.icon, (rect.centerx, place.top - 3 - size // 2), size, tint)
        if self.hotkey:
            draw_key(surface, self.hotkey, (rect.left + 3, rect.top + 3))

    def _draw_banner(self, surface: Surface, ink: Color) -> None:
        rect, room = self.rect, self.rect.width - 16
        style = _shrunk(self.label, Style(23, ink, "serif"), room)
        center = rect.centerx, rect.centery - (10 if self.hotkey else 0)
        draw_text(surface, self.label, center, style, anchor="center", width=room, lines=1)
        if self.hotkey:
            draw_key(surface, self.hotkey, (rect.centerx, rect.centery + 10), "midtop")

    def _draw_in_line(self, surface: Surface, ink: Color, tint: Color) -> None:
        room = self.rect.inflate(-16, 0)
        if self.hotkey:
            room.width -= draw_key(surface, self.hotkey, room.midright, "midright").width + 4
        if self.icon:
            size = min(24, room.height - 12)
            x = room.left + size // 2 if self.label else room.centerx
            draw_icon(surface, self.icon, (x, room.centery), size, tint)
            room = Rect(room.left + size + 7, room.top, room.width - size - 7, room.height)
        anchor: Anchor = "midleft" if self.icon else "center"
        x, y = getattr(room, anchor)
        style = _shrunk(self.label, Style(15, ink, "semibold"), room.width)
        rise = 8 if self.detail else 0
        draw_text(surface, self.label, (x, y - rise), style, anchor=anchor, width=room.width, lines=1)
        style = Style(12, ink if self.selected or self.primary else SECONDARY)
        draw_text(surface, self.detail, (x, y + 10), style, anchor=anchor, width=room.width, lines=1)


def draw_key(surface: Surface, key: str, at: Pixel, anchor: Anchor = "topleft") -> Rect:
    """Draw a keyboard key's cap, and return the room it took."""
    label = render_text(key, Style(11, TEXT, "bold"), 80, 1)
    rect = Rect(0, 0, max(label.get_width() + 9, 16), 16)
    setattr(rect, anchor, at)
    draw_box(surface, rect, GROUND, mix(LINE, MUTED, 0.5), radius=3)
    surface.blit(label, label.get_rect(center=rect.center))
    return rect


def _shrunk(label: str, style: Style, room: int) -> Style:
    """French labels run long, and a smaller whole word reads better than a cut one."""
    while style.size > _SMALLEST_LABEL and render_text(label, style).get_width() > room:
        style = style._replace(size=style.size - 1)
    return style
