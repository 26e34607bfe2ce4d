"""Opens and writes pictures. Pillow is imported only when one is needed."""

import warnings
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from ..files import MAP_LIMIT

if TYPE_CHECKING:
    from PIL.Image import Image

PIXEL_LIMIT = MAP_LIMIT // 4
_FORMATS = "PNG", "JPEG", "WEBP", "GIF", "BMP"


def opened(source: Path | BytesIO, limit: int = PIXEL_LIMIT) -> "Image | None":
    """A picture in RGBA. None if it is missing, damaged or of more than `limit` pixels: a map can do without."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=_FORMATS) as image:
            return image.convert("RGBA") if image.width * image.height <= limit else None
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        return None


def png(image: "Image") -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
