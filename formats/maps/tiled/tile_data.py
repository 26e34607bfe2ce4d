"""Unpacks a layer's tile ids. pytiled-parser would inflate without bound, and to ten times the memory."""

import base64
import sys
import zlib
from array import array
from importlib import import_module

from ....errors import InvalidValueError
from .documents import Record


def unpack(layer: Record, block: Record) -> "array[int]":
    """The ids of a layer or of one of its chunks, row by row. The caller has checked the size that it declares."""
    data, count = block.get("data"), block["width"] * block["height"]
    where = f"the layer {layer.get('name', '')!r}"
    try:
        if data is None:
            ids = array("I", bytes(4 * count))
        elif not isinstance(data, str):
            ids = array("I", map(int, data))
        elif layer.get("encoding") == "base64":
            ids = array("I", _inflated(base64.b64decode(data), layer.get("compression") or "", 4 * count + 4))
            if sys.byteorder == "big":
                ids.byteswap()
        else:
            ids = array("I", map(int, data.replace(",", " ").split(maxsplit=count + 1)[: count + 1]))
    except InvalidValueError as error:
        raise InvalidValueError(f"{where} {error}") from None
    except (ValueError, TypeError, OverflowError, zlib.error) as error:
        raise InvalidValueError(f"{where} has damaged tile data: {error}") from None
    if len(ids) != count:
        held = f"only {len(ids):,}" if len(ids) < count else "more"
        raise InvalidValueError(
            f"{where} is {block['width']} x {block['height']}, which sets a limit of {count:,} tiles, but holds {held}"
        )
    return ids


def _inflated(data: bytes, compression: str, limit: int) -> bytes:
    if not compression:
        return data[:limit]
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(data, limit)  # either header
    if compression != "zstd":
        raise InvalidValueError(f"has the unknown compression {compression!r}; save it as CSV or zlib")
    try:
        zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
    except ImportError:
        raise InvalidValueError("uses Zstandard; install backports.zstd, or save it as CSV or zlib") from None
    try:
        return bytes(zstd.ZstdDecompressor().decompress(data, limit))
    except zstd.ZstdError as error:
        raise ValueError(error) from None
