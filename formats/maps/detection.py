"""Tells one map format from another, and a map from other files, by content."""

import codecs
import re
from typing import Literal, TypeAlias

from .ascii_rows import holds_a_drawing, looks_like_rows
from .donjon import is_donjon_tsv

Format: TypeAlias = Literal["uvtt", "tiled", "donjon", "tsv", "movingai", "toml", "json", "markup", "image", "text"]

_HEAD = 256 * 1024  # bytes; enough for any title or legend
_JSON_KEYS: dict[Format, tuple[bytes, ...]] = {
    "uvtt": (b'"map_size"', b'"line_of_sight"'),
    "tiled": (b'"tilewidth"', b'"tilesets"'),
    "donjon": (b'"cell_bit"', b'"cells"'),
}
_JSON = re.compile(r'\s*+\{\s*+(?:["\'“}/]|\w+:|$)')
_JSON_FURTHER_DOWN = re.compile(r'"(?:map_size|tilewidth|cell_bit)"\s*+:')
_MARKUP = re.compile(r"\s*+<[?!a-zA-Z][^<>]*+>")
_TILED_ROOT = re.compile(r"<(?:map|tileset)\s[^<>]*?\b(?:tilewidth|orientation)\s*+=")
_MOVING_AI = re.compile(r"^[ \t]*+(?:height|width)[^\S\n]++\d++\s++map[^\S\n]*+$", re.MULTILINE | re.IGNORECASE)
_TOML = re.compile(
    r"""^[ \t]*+(?:["']?(?:format|rows|map(?:\.\w+)?)["']?[ \t]*+="""
    r"""|\[+[ \t]*+[\w.-]++[ \t]*+\]+\s*+\w{2,}+ *+= *+["'\[\d])""",
    re.MULTILINE,
)
_TOML_ROWS = re.compile(r"""^[ \t]*+["']?(?:map\.)?rows["']?[ \t]*+=[ \t]*+["'\[]""", re.MULTILINE)
_IMAGES = b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"
_STAT_BLOCK = re.compile(r"hit\s++dice|armou?r\s++class|d\W?\w?s\s++de\s++vie|\bAC\s++\d++,\s++touch", re.IGNORECASE)


def looks_like_a_map(data: bytes) -> bool:
    """Whether a file is meant as a map, valid or not. It parses nothing, and is false for stat blocks and prose."""
    kind = format_of(data)
    if kind == "toml":
        return bool(_TOML_ROWS.search(_head(data)))
    if kind == "text":
        head = _head(data)
        return not _STAT_BLOCK.search(head) and looks_like_rows(head)
    return kind not in ("json", "markup", "image")


def might_be_a_map(data: bytes) -> bool:
    """Whether the map reader is the one to say what is wrong with a file that is nothing else."""
    kind = format_of(data)
    return kind in ("image", "json") or (kind == "text" and holds_a_drawing(_head(data)))


def format_of(data: bytes) -> Format:
    """A map format, or "json", "markup" or "image" for a file that is none, or "text" for what might be rows."""
    if data.startswith(_IMAGES):
        return "image"
    head = _head(data)
    if _JSON.match(head):
        # Keys come in any order, so one may follow megabytes of picture.
        plain = data.replace(b"\0", b"")
        if b'"stonegaze"' in plain[:200]:  # a save, whose doors have cells
            return "json"
        return next((kind for kind, keys in _JSON_KEYS.items() if any(key in plain for key in keys)), "json")
    if _MARKUP.match(head):
        return "tiled" if _TILED_ROOT.search(head) else "markup"
    if _MOVING_AI.search(head):
        return "movingai"
    if is_donjon_tsv(head):
        return "tsv"
    return "toml" if _TOML.search(head) else "text"


def starts_late(text: str) -> bool:
    """Whether text holds a JSON or XML map, with something before it."""
    return bool(_JSON_FURTHER_DOWN.search(text) or _TILED_ROOT.search(text))


def _head(data: bytes) -> str:
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    return data[:_HEAD].decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")
