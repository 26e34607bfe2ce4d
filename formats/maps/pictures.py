"""Checks the picture that a map carries, from its header alone."""

import binascii
import struct

from ...errors import InvalidValueError
from ..files import MAP_LIMIT, MEGABYTE

_BYTES_PER_PIXEL = 4
_LONGEST_PATH = 4096
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def decode_picture(text: str) -> bytes | None:
    """The picture in base64 text or a data URL. None if the text is empty, or only names a file."""
    if text.startswith("data:"):
        text = text.partition(",")[2]
    elif len(text) <= _LONGEST_PATH and ("." in text or not text.strip()):
        return None
    try:
        picture = binascii.a2b_base64(text + "==")  # some writers leave the padding out
    except ValueError:
        raise InvalidValueError("the picture is not valid base64") from None
    check_picture(picture)
    return picture


def check_picture(picture: bytes) -> None:
    """Refuse what is not a PNG, JPEG or WebP file, or would be too large once decompressed."""
    try:
        size = _size(picture)
    except struct.error:
        raise InvalidValueError("the picture is cut short") from None
    if size is None:
        raise InvalidValueError("the picture is not a PNG, JPEG or WebP file")
    if size[0] * size[1] * _BYTES_PER_PIXEL > MAP_LIMIT:
        raise InvalidValueError(
            f"the picture is {size[0]:,} x {size[1]:,} pixels, over the limit of {MAP_LIMIT // MEGABYTE} MB "
            "once decompressed; export it with fewer pixels per square"
        )


def _size(picture: bytes) -> tuple[int, ...] | None:
    if picture.startswith(b"\x89PNG\r\n\x1a\n"):
        return struct.unpack_from(">II", picture, 16)
    if picture.startswith(b"\xff\xd8"):
        return _jpeg_size(picture)
    if picture.startswith(b"RIFF") and picture[8:12] == b"WEBP":
        return _webp_size(picture)
    return None


def _jpeg_size(picture: bytes) -> tuple[int, ...] | None:
    offset = 2
    while True:
        lead, marker, length = struct.unpack_from(">BBH", picture, offset)
        if lead != 0xFF:
            return None
        if marker in _JPEG_FRAMES:
            return struct.unpack_from(">HH", picture, offset + 5)[::-1]
        offset += 1 if marker == 0xFF else 2 + length


def _webp_size(picture: bytes) -> tuple[int, ...] | None:
    match picture[12:16]:
        case b"VP8 ":
            return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", picture, 26))
        case b"VP8L":
            (bits,) = struct.unpack_from("<I", picture, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"VP8X":
            return tuple(int.from_bytes(side, "little") + 1 for side in struct.unpack_from("3s3s", picture, 24))
    return None
