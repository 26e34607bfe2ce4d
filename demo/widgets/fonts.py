"""The typefaces, and the styles that text is set in."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Literal, NamedTuple, TypeAlias

import pygame

from .palette import GOLD, SECONDARY, TEXT, Color

Face: TypeAlias = Literal["regular", "semibold", "bold", "italic", "serif"]

_FILES: dict[Face, tuple[str, str]] = {
    "regular": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "semibold": ("font_source_sans_pro", "SourceSansPro-Semibold.ttf"),
    "bold": ("font_source_sans_pro", "SourceSansPro-Bold.ttf"),
    "italic": ("font_source_sans_pro", "SourceSansPro-It.ttf"),
    "serif": ("font_source_serif_pro", "SourceSerifPro-Bold.ttf"),
}


class Style(NamedTuple):
    """How text looks. The size is in pixels."""

    size: int = 15
    color: Color = TEXT
    face: Face = "regular"


BODY = Style()
DETAIL = Style(13, SECONDARY)
TITLE = Style(20, GOLD, "serif")


@cache
def font(face: Face, size: int) -> pygame.font.Font:
    """A typeface at one size."""
    pygame.font.init()
    pygame.register_quit(font.cache_clear)  # a font does not outlive `pygame.quit`
    package, name = _FILES[face]
    return pygame.font.Font(BytesIO((files(package) / "files" / name).read_bytes()), size)
