"""Vector art, from `assets/art` or from markup. The surfaces are cached and shared: copy one before changing it."""

from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO
from typing import TypeAlias

import pygame
from pygame import Surface

from .palette import TEXT, Color, css

Pixel: TypeAlias = tuple[float, float]


def icon(name: str, size: int, color: Color = TEXT) -> Surface:
    """A square icon in one colour; a dot if there is none of that name."""
    return _tinted(name if name in _folder("icons") else "dot", size, color)


def draw_icon(surface: Surface, name: str, center: Pixel, size: int, color: Color = TEXT) -> None:
    """Draw an icon around a point."""
    image = icon(name, size, color)
    surface.blit(image, image.get_rect(center=center))


def emblem(name: str, size: int) -> Surface:
    """A creature's emblem; a hooded stranger if there is none of that name."""
    return load_art("emblems", emblem_name(name), size)


def emblem_name(*names: str | None, creature_type: str = "") -> str:
    """The first of these names that has an emblem, less the number of a "Troll 2"; or else that of the type."""
    tried = (*(name.rstrip("0123456789 ") for name in names if name), f"type-{creature_type}")
    slugs = (name.lower().replace(" ", "-").replace("_", "-") for name in tried)
    return next((slug for slug in slugs if slug in _folder("emblems")), "unknown")


@lru_cache(maxsize=256)
def load_art(folder: str, name: str, size: int) -> Surface:
    """One square picture from a folder of `assets/art`."""
    return _quick(pygame.image.load_sized_svg(BytesIO(_folder(folder)[name].read_bytes()), (max(size, 1),) * 2))


def render_svg(markup: str, size: tuple[int, int], view: tuple[float, float, float, float] | None = None) -> Surface:
    """Rasterise SVG elements, the one way to get smooth polygons. `view` is the part shown; the default is pixels."""
    width, height = max(size[0], 1), max(size[1], 1)
    view_box = " ".join(map(str, view or (0, 0, width, height)))
    head = f'<svg width="{width}" height="{height}" viewBox="{view_box}" preserveAspectRatio="none">'
    document = f'{head}<g stroke-linejoin="round">{markup}</g></svg>'
    return _quick(pygame.image.load(BytesIO(document.encode()), "shape.svg"))


def _quick(image: Surface) -> Surface:
    """The rasteriser's byte order is not the screen's, and blitting across the two is thirty times slower."""
    copy = Surface(image.get_size(), pygame.SRCALPHA)
    copy.blit(image, (0, 0))
    return copy


def gradient(name: str, top: Color, bottom: Color) -> str:
    """Markup that defines a vertical gradient, for `fill="url(#name)"`."""
    stops = f'<stop offset="0" stop-color="{css(top)}"/><stop offset="1" stop-color="{css(bottom)}"/>'
    return f'<defs><linearGradient id="{name}" x1="0%" y1="0%" x2="0%" y2="100%">{stops}</linearGradient></defs>'


@lru_cache(maxsize=512)
def _tinted(name: str, size: int, color: Color) -> Surface:
    image = load_art("icons", name, size).copy()
    image.fill((*color, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return image


@cache
def _folder(name: str) -> dict[str, Traversable]:
    # Names come from data files, so they are looked up in a listing and never joined to a path.
    root = files(__name__.rsplit(".", 3)[0])
    return {file.name.removesuffix(".svg"): file for file in (root / "assets" / "art" / name).iterdir()}
