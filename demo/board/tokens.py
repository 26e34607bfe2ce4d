"""Creatures on the board and in portraits."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import cos, pi, sin
from typing import Literal, NamedTuple, TypeAlias

import pygame
from pygame import Rect, Surface

from ..widgets import Pixel, Style, clipped, draw_hp_bar, draw_icon, draw_text, emblem
from ..widgets.art import gradient, render_svg
from ..widgets.palette import ALLY, FOE, GOLD, GROUND, SECONDARY, TEXT, WHITE, Color, css, mix
from .camera import Camera

State: TypeAlias = Literal["up", "down", "dead", "petrified", "unseen", "absent"]
Guise: TypeAlias = Literal["incorporeal", "gaseous", "hiding", "floured", "distant"]
"""A distant creature is on the Material Plane, and seen from the Ethereal."""

_BACKDROPS: dict[str, Color] = {
    "fighter": (44, 100, 146),
    "rogue": (36, 112, 116),
    "cleric": (122, 88, 40),
    "wizard": (70, 62, 150),
    "medusa": (92, 36, 88),
    "basilisk": (30, 72, 62),
    "phase-spider": (58, 36, 104),
    "invisible-stalker": (32, 58, 88),
    "spectre": (22, 70, 72),
    "shadow": (112, 104, 150),
    "wraith": (70, 30, 52),
    "ghost": (44, 66, 116),
    "grimlock": (98, 72, 48),
    "bat": (150, 132, 104),
    "wolf": (44, 76, 60),
    "fiendish-wolf": (40, 62, 84),
    "thoqqua": (70, 30, 22),
    "pixie": (40, 96, 70),
    "vampire-spawn": (62, 34, 78),
    "vampire": (40, 36, 72),
    "wight": (34, 52, 74),
    "ghoul": (66, 44, 70),
    "mummy": (36, 70, 96),
    "bodak": (52, 30, 72),
    "wyvern": (58, 88, 120),
    "medium-viper": (104, 76, 44),
    "otyugh": (56, 72, 34),
    "cockatrice": (44, 62, 84),
    "harpy": (52, 86, 110),
    "lamia": (34, 84, 88),
    "troglodyte": (52, 44, 60),
    "wereboar": (46, 72, 52),
    "zombie": (70, 48, 60),
    "black-pudding": (140, 156, 96),
    "djinni": (72, 48, 112),
    "hell-hound": (44, 78, 108),
    "red-dragon": (30, 66, 92),
    "fire-giant": (62, 96, 126),
    "fire-elemental": (30, 44, 84),
}
_LARGEST = 2048  # pixels; a creature that fills more is drawn no larger
_BADGE_ANGLES = (-45, -135, -90, 22)  # degrees; clear of the hit point bar
_SMALLEST_WITH_BADGES = 20
_BODILESS: frozenset[Guise] = frozenset({"incorporeal", "gaseous"})
_UNSOLID = ("unseen", "absent")


class Badge(NamedTuple):
    """A small icon on a token's rim."""

    icon: str
    color: Color = TEXT


@dataclass(frozen=True)
class Token:
    """How a creature looks. `cell` is the top left of its space, and may be fractional while it walks."""

    art: str
    cell: tuple[float, float] = (0, 0)
    space: int = 1
    foe: bool = False
    hp: tuple[int, int] | None = None  # left, and maximum
    state: State = "up"
    translucent: bool = False
    current: bool = False
    badges: tuple[Badge, ...] = ()
    guises: frozenset[Guise] = frozenset()
    height: int = 0  # squares; below the ground if negative
    nonlethal: int = 0


def draw_token(surface: Surface, camera: Camera, token: Token) -> None:
    """Draw a creature in its space. An unseen one is a "?" that tells nothing else but its badges."""
    space = camera.rect_of(token.cell, max(token.space, 1))
    if not space.inflate(space.size).colliderect(camera.viewport):
        return
    size = min(round(space.width * (0.84 if token.state == "dead" or token.height < 0 else 1.08)), _LARGEST)
    with clipped(surface, camera.viewport):
        if token.height < 0:
            _draw_centered(surface, _pit(min(round(space.width * 1.1), _LARGEST)), space.center)
        elif token.height or not (token.translucent or token.guises & _BODILESS or token.state in _UNSOLID):
            _draw_centered(surface, _shadow(size), (space.centerx, space.centery + size // (7 if token.height else 16)))
        if token.height > 0:
            space.y -= camera.cell_size // 6
        if token.current:
            _draw_centered(surface, _turn_ring(size), space.center)
        draw_portrait(surface, token, space.center, size)
        if token.hp and token.state not in (*_UNSOLID, "dead"):
            bar = Rect(0, 0, round(space.width * 0.8), min(max(camera.cell_size // 6, 4), 10))
            bar.midbottom = space.centerx, space.bottom + 2
            draw_hp_bar(
                surface, bar, *token.hp, SECONDARY if token.state == "petrified" else FOE if token.foe else ALLY
            )
            _draw_bruises(surface, bar.inflate(-2, -2), *token.hp, token.nonlethal)
        if camera.cell_size >= _SMALLEST_WITH_BADGES:
            shown = token.badges
            if len(shown) > len(_BADGE_ANGLES):
                shown = (*shown[: len(_BADGE_ANGLES) - 1], Badge("and-more"))
            for badge, angle in zip(shown, _BADGE_ANGLES, strict=False):
                center = pygame.Vector2(size * 0.5, 0).rotate(angle) + space.center
                spot = Rect((0, 0), [min(max(camera.cell_size * 3 // 8, 14), 26)] * 2).move_to(center=center)
                # Within its own space, or a neighbour would cover it.
                draw_badge(surface, badge, spot.clamp(space.inflate(4, 10)).center, spot.width)


def _draw_bruises(surface: Surface, bar: Rect, hp: int, maximum: int, nonlethal: int) -> None:
    """Stripes over as much of the bar as nonlethal damage has matched."""
    if nonlethal > 0 and maximum > 0:
        start, end = (bar.width * min(max(points, 0), maximum) // maximum for points in (hp - nonlethal, hp))
        for x in range(start, end, 3):
            surface.fill(GROUND, (bar.left + x, bar.top, 2, bar.height))


def draw_phantom(surface: Surface, camera: Camera, token: Token) -> None:
    """Draw a creature faintly where it would stand."""
    space = camera.rect_of(token.cell, token.space)
    with clipped(surface, camera.viewport):
        draw_portrait(surface, replace(token, translucent=True), space.center, min(space.width * 9 // 10, _LARGEST))


def draw_badge(surface: Surface, badge: Badge, center: Pixel, size: int) -> None:
    _draw_centered(surface, _badge(badge, size), center)


def draw_portrait(surface: Surface, token: Token, center: Pixel, size: int = 40) -> None:
    """Draw a token's disc alone, as in an initiative strip."""
    if token.state == "unseen":
        _draw_centered(surface, _question_mark(size), center)
    else:
        _draw_centered(
            surface,
            _disc(replace(token, cell=(0, 0), hp=None, current=False, badges=(), height=0, nonlethal=0), size),
            center,
        )


def _draw_centered(surface: Surface, image: Surface, center: Pixel) -> None:
    surface.blit(image, image.get_rect(center=center))


@lru_cache(maxsize=96)
def _disc(token: Token, size: int) -> Surface:
    side = FOE if token.foe else ALLY
    if token.state == "absent":
        return _outline(token.art, side, size)
    backdrop = _BACKDROPS.get(token.art, (92, 40, 36) if token.foe else (44, 84, 120))
    paints = gradient("rim", mix(side, WHITE, 0.35), mix(side, GROUND, 0.2))
    paints += gradient("field", backdrop, mix(backdrop, GROUND, 0.6))
    rim = f'<polygon points="{_spikes()}"' if token.foe else '<circle r="29.5"'
    rim += ' fill="url(#rim)" stroke="#12131a" stroke-width="1.4"/>'
    field = f'<circle r="{24.3 if token.foe else 25.6}" fill="url(#field)" stroke="#12131a" stroke-width="1.2"/>'
    image = _round_art(paints + rim + field, size)
    figure = emblem(token.art, round(size * 0.41) * 2 + size % 2)
    if token.state in ("down", "dead"):
        figure = pygame.transform.rotate(figure, 90)
    _draw_centered(image, figure, image.get_rect().center)
    if token.state in ("petrified", "dead"):
        image = pygame.transform.grayscale(image)
    if token.state == "petrified":
        image.fill((44, 43, 40), special_flags=pygame.BLEND_RGB_ADD)
        cracks = '<path d="M6 -25L2 -15L8 -8L4 0M-24 8L-14 10L-9 18" fill="none" stroke="#24242a" stroke-width="1.3"/>'
        image.blit(_round_art(cracks, size), (0, 0))
    elif token.state != "up":
        image.fill((205, 180, 180), special_flags=pygame.BLEND_RGB_MULT)
    if token.state == "dead":
        draw_icon(image, "cross", image.get_rect().center, round(size * 0.7), mix(side, TEXT, 0.3))
    image = _disguised(image, token.guises)
    if token.translucent:
        image.fill((255, 255, 255, 135), special_flags=pygame.BLEND_RGBA_MULT)
        ink = css(mix(side, WHITE, 0.5))
        dashes = f'<circle r="30" fill="none" stroke="{ink}" stroke-width="2" stroke-dasharray="5 4.4"/>'
        image.blit(_round_art(dashes, size), (0, 0))
    return image


def _outline(art: str, side: Color, size: int) -> Surface:
    ink = css(mix(side, WHITE, 0.5))
    image = _round_art(f'<circle r="28" fill="none" stroke="{ink}" stroke-width="2" stroke-dasharray="2 3.5"/>', size)
    shape = pygame.mask.from_surface(emblem(art, round(size * 0.72)))
    shift = (size - shape.get_size()[0]) // 2
    for part in shape.connected_components(size):
        if len(edge := [(x + shift, y + shift) for x, y in part.outline()]) > 2:
            pygame.draw.aalines(image, mix(side, WHITE, 0.5), True, edge)
    image.fill((255, 255, 255, 200), special_flags=pygame.BLEND_RGBA_MULT)
    return image


def _disguised(image: Surface, guises: frozenset[Guise]) -> Surface:
    size, markup = image.get_width(), ""
    if "incorporeal" in guises:
        image.fill((10, 40, 46), special_flags=pygame.BLEND_RGB_ADD)
        for y in range(size):  # it thins out toward its foot
            image.fill((255, 255, 255, 250 - 190 * y * y // size**2), (0, y, size, 1), pygame.BLEND_RGBA_MULT)
        wisps = "".join(f"M{x} {20 - abs(x) // 3}q-4 3 0 6t0 6" for x in (-18, -9, 0, 9, 18))
        markup += f'<path d="{wisps}" fill="none" stroke="#bff8f0" stroke-width="1.8" opacity=".85"/>'
    if "gaseous" in guises:
        image = pygame.transform.box_blur(image, max(size // 36, 1))
        puffs = ((-20, 10, 11), (-8, 19, 12), (8, 18, 13), (21, 8, 10), (-18, -14, 9), (17, -17, 9), (0, 0, 27))
        markup += "".join(f'<circle cx="{x}" cy="{y}" r="{r}" fill="#dde8e4" opacity=".36"/>' for x, y, r in puffs)
    if "hiding" in guises:
        slats = "".join(f"M-{half} {y}H{half}" for y, half in ((3, 25), (9, 24), (15, 20), (21, 14)))
        markup += f'<circle r="26" opacity=".25"/><path d="{slats}" stroke="#0a0c12" stroke-width="4.2" opacity=".85"/>'
    if "floured" in guises:
        specks = (pygame.Vector2(4 + n * 0.7, 0).rotate(n * 137.5) for n in range(34))
        markup += "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="1.7" fill="#ffffff"/>' for x, y in specks)
    if markup:
        image.blit(_round_art(markup, size), (0, 0))
    if "distant" in guises:
        image = pygame.transform.box_blur(pygame.transform.grayscale(image), 1)
    return image


@lru_cache(maxsize=8)
def _pit(size: int) -> Surface:
    return _round_art('<circle r="29" fill="#120c08" stroke="#a98452" stroke-width="4" stroke-dasharray="7 3"/>', size)


def _spikes() -> str:
    points = [(32 if step % 2 == 0 else 26.5, step * pi / 12) for step in range(24)]
    return " ".join(f"{radius * sin(angle):.2f},{radius * cos(angle):.2f}" for radius, angle in points)


def _round_art(markup: str, size: int) -> Surface:
    """Rasterise a drawing of radius 32 around the origin."""
    return render_svg(f'<g transform="translate(32 32)">{markup}</g>', (size, size), (0, 0, 64, 64))


@lru_cache(maxsize=16)
def _shadow(size: int) -> Surface:
    return _round_art("".join(f'<circle r="{radius}" opacity=".14"/>' for radius in range(27, 33)), size + size // 12)


@lru_cache(maxsize=8)
def _turn_ring(size: int) -> Surface:
    glow = "".join(f'<circle r="{radius}" fill="{css(GOLD)}" opacity=".13"/>' for radius in range(26, 33))
    ring = '<circle r="25.4" fill="#12131a" fill-opacity=".6" stroke="#fff0c0" stroke-width="2"/>'
    return _round_art(glow + ring, size + 2 * round(size * 0.19))


@lru_cache(maxsize=8)
def _question_mark(size: int) -> Surface:
    ripple = f'<circle r="30" fill="none" stroke="{css(TEXT)}" opacity=".4"/>'
    dashes = f'stroke="{css(TEXT)}" stroke-width="2.2" stroke-dasharray="5 3.5"'
    image = _round_art(f'{ripple}<path d="M0 -27L27 0L0 27L-27 0Z" fill="#1a1622" {dashes}/>', size)
    draw_text(image, "?", image.get_rect().center, Style(max(size // 2, 6), TEXT, "bold"), anchor="center")
    return image


@lru_cache(maxsize=192)
def _badge(badge: Badge, size: int) -> Surface:
    image = _round_art(f'<circle r="29" fill="{css(GROUND)}" stroke="{css(badge.color)}" stroke-width="4.5"/>', size)
    draw_icon(image, badge.icon, image.get_rect().center, size - 2 * round(size * 0.16), badge.color)
    return image
