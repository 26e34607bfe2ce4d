"""Reads a Tiled file into the shape of Tiled's JSON, so that the limits are checked once for both of its formats."""

import re
from pathlib import Path, PureWindowsPath
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ....errors import FileError
from ...files import NESTING_LIMIT, RECORD_LIMIT, decode_text
from ..decoding import decode_json

Record: TypeAlias = dict[str, Any]

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {
    "tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks", "wangcolor": "colors",
    "wangtile": "wangtiles", "terrain": "terrains",
}  # fmt: skip
_NUMBERS = re.compile(
    "x|y|id|gid|firstgid|tileid|tilecount|columns|spacing|margin|rotation|opacity|offset[xy]|(?:tile|image)?(?:width|height)"
)
_FLAGS = "visible", "infinite", "repeatx", "repeaty"


def parse_document(data: bytes, name: str) -> Record:
    """A map, tileset or template, with its kind under "type"."""
    if not data[:4096].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        return _tidied(decode_json(data, name, Record, "Tiled file"), name)
    root = _Reader(name).parse(decode_text(data, name))
    record = _record(root, name) | {"type": root.tag}
    if root.tag == "template":
        record |= {"object": record["objects"][0], "tileset": record.get("tilesets", [None])[0]}
    return record


def find(folder: Path, source: object) -> Path | None:
    """The file that a map names. One that is not at that path, perhaps another machine's, may lie beside the map."""
    written = PureWindowsPath(str(source))  # which takes either slash
    shared = written.drive.startswith("\\\\")  # to look there would be to call another machine
    for path in [folder / written.as_posix()] * (not shared) + [folder / written.name]:
        try:
            if path.is_file():
                return path
        except (OSError, ValueError):
            continue
    return None


def _tidied(record: Record, name: str) -> Record:
    """JSON as other programs write it: null for what is absent, and numbers in quotes or as 16.0."""
    tidy = {}
    for key, value in record.items():
        if isinstance(value, dict) and key != "properties":
            value = _tidied(value, name)
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            value = [_tidied(item, name) for item in value]
        elif isinstance(value, str) or (isinstance(value, float) and _NUMBERS.fullmatch(key)):
            value = _typed(key, str(value), name)
        if value is not None:
            tidy[key] = value
    return tidy


class _Reader:
    """Builds an XML tree, refusing entities and depth before they cost anything."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._tree = TreeBuilder()
        self._open: list[str] = []
        self._count = 0

    def parse(self, text: str) -> Element:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._tree.data
        body = text.lstrip()
        try:
            parser.Parse(body, True)
        except expat.ExpatError as error:
            line = error.lineno + text.count("\n", 0, len(text) - len(body))
            raise FileError(f"{self._name}: line {line} is not valid XML: {expat.ErrorString(error.code)}") from None
        return self._tree.close()

    def _doctype(self, name: str, system: str | None, public: str | None, has_declarations: int) -> None:
        if has_declarations:
            raise FileError(f"{self._name}: the DOCTYPE declares entities, which can expand without limit; remove it")

    def _is_cell(self, tag: str) -> bool:
        return tag == "tile" and self._open[-1:] in (["data"], ["chunk"])

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._is_cell(tag):  # the oldest encoding has an element per square; as CSV it is far smaller
            self._tree.data(attributes.get("gid", "0") + ",")
        else:
            self._count += 1
            self._tree.start(tag, attributes)
        self._open.append(tag)
        if len(self._open) > NESTING_LIMIT:
            raise FileError(f"{self._name}: the data nests deeper than the limit of {NESTING_LIMIT} levels")
        if self._count > RECORD_LIMIT // 4:
            raise FileError(f"{self._name}: the XML is over the limit of {RECORD_LIMIT // 4:,} elements")

    def _end(self, tag: str) -> None:
        self._open.pop()
        if not self._is_cell(tag):
            self._tree.end(tag)


def _typed(key: str, text: str, name: str) -> object:
    if key in _FLAGS:
        return text.strip().lower() not in ("0", "false")
    if _NUMBERS.fullmatch(key):
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            raise FileError(f"{name}: {key}={text[:20]!r} is not a number") from None
        return int(number) if number.is_integer() else number
    return text


def _record(element: Element, name: str) -> Record:
    record: Record = {key: _typed(key, text, name) for key, text in element.attrib.items()}
    for child in element:
        tag = child.tag
        if tag == "properties":
            record[tag] = [{"value": item.text or "", **item.attrib} for item in child.findall("property")]
            continue
        inner = _record(child, name)
        if tag in _LAYERS and element.tag == "tile":
            record[tag] = inner
        elif tag in _LAYERS:
            record.setdefault("layers", []).append(inner | {"type": _LAYERS[tag]})
        elif tag in _LISTS:
            record.setdefault(_LISTS[tag], []).append(inner)
        elif tag in ("polygon", "polyline"):
            pairs = (point.split(",") for point in inner.get("points", "").split())
            record[tag] = [{"x": float(x), "y": float(y)} for x, y in pairs]
        elif tag == "image":
            renamed = {"source": "image", "width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}
            record |= {new: inner[old] for old, new in renamed.items() if old in inner}
        elif tag in ("data", "terraintypes"):
            record |= inner
        elif tag == "wangsets":
            record[tag] = [_record(wangset, name) for wangset in child]
        elif tag in ("ellipse", "point", "text"):
            record[tag] = {"text": ""} if tag == "text" else True
        elif tag == "tileoffset":
            record[tag] = inner
    if element.tag in ("data", "chunk") and "chunks" not in record:
        record["data"] = element.text or ""
    return record
