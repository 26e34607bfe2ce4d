"""Loads a Tiled map through pytiled-parser, a layer and a tileset at a time.

Its `parse_map` would open every linked file unchecked, and needs fields that older maps and other editors leave out.
So the files are read here, within our limits, and it is handed records that are complete.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from pytiled_parser import Layer
from pytiled_parser.parsers.json.layer import parse as parse_layer
from pytiled_parser.parsers.json.tileset import parse as parse_tileset

from ....errors import InvalidValueError
from ...files import MAP_LIMIT, MEGABYTE, TEXT_LIMIT, read_bytes
from ..decoding import check_extent
from ..tracing import POINT_LIMIT
from .documents import Record, find, parse_document
from .level import ID_BITS, Block, Level, Palette, Sheet
from .tile_data import unpack

TILESET_LIMIT = 1024
LAYER_LIMIT = 4096

_LAYER = {"name": "", "opacity": 1, "visible": True, "offsetx": 0, "offsety": 0, "draworder": "topdown", "image": ""}
_OBJECT = {"id": 0, "name": "", "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "visible": True}
_TILESET = {"name": "", "tilecount": 0, "columns": 0, "spacing": 0, "margin": 0, "tilewidth": 1, "tileheight": 1}
_UNUSED = "wangsets", "transformations", "grid", "animation", "data", "chunks", "startx", "backgroundcolor"


def load(data: bytes, path: Path) -> Level:
    document = parse_document(data, str(path))
    if document.get("type") == "tileset" or ("layers" not in document and "tilecount" in document):
        raise InvalidValueError("this is a Tiled tileset; read the map (.tmx or .tmj) that uses it")
    orientation = document.get("orientation", "orthogonal")
    if orientation not in ("orthogonal", "isometric"):
        raise InvalidValueError(f"the map is {orientation}, and the rules need squares: orthogonal or isometric")
    square = document["tilewidth"], document["tileheight"]
    if not all(isinstance(side, int) and 1 <= side <= 8192 for side in square):
        raise InvalidValueError(f"a tile is {square[0]} x {square[1]} pixels; each side runs from 1 to 8,192")
    if not document.get("infinite"):
        check_extent(document["width"], document["height"])
    _check_sizes(document.get("layers", []))

    loader = _Loader(path.parent)
    for reference in document.get("tilesets", []):
        loader.add_tileset(reference, path.parent, reference.get("firstgid", 1))
    isometric = orientation == "isometric"
    sheets = list(loader.sheets(document.get("layers", []), ()))
    if isometric:  # objects are then measured in tile heights along both axes, and offsets only move the picture
        square = square[1], square[1]
        for sheet in sheets:
            sheet.offset = 0, 0
    palettes = sorted(loader.palettes, key=lambda palette: -palette.tileset.firstgid)
    size = document.get("width", 1), document.get("height", 1)
    background = document.get("backgroundcolor")
    level = Level(*size, square, sheets, palettes, path.parent, background, isometric, loader.missing)
    if document.get("infinite"):
        _crop(level)
    return level


def _flattened(layers: list[Record]) -> Iterator[Record]:
    for layer in layers:
        yield layer
        yield from _flattened(layer.get("layers", []))


def _blocks(layer: Record) -> list[Record]:
    return list(layer.get("chunks", [layer] if "data" in layer else [])) if layer["type"] == "tilelayer" else []


def _check_sizes(layers: list[Record]) -> None:
    """Refuse by the sizes that are declared, before a byte is inflated."""
    tiles = 0
    for count, layer in enumerate(_flattened(layers), 1):
        if count > LAYER_LIMIT:
            raise InvalidValueError(f"the map has more than the limit of {LAYER_LIMIT:,} layers")
        for block in _blocks(layer):
            check_extent(block["width"], block["height"], f"the layer {layer.get('name', '')!r}")
            tiles += block["width"] * block["height"]
    if 4 * tiles > MAP_LIMIT:
        raise InvalidValueError(
            f"the layers hold {tiles:,} tiles, over the limit of {MAP_LIMIT // MEGABYTE} MB once decompressed"
        )


def _crop(level: Level) -> None:
    """Fit an infinite map to its tiles. The size that it declares is only the editor's last view."""
    drawn = [sheet for sheet in level.sheets if any(any(block.ids) for block in sheet.blocks)]
    if not drawn:
        raise InvalidValueError("the map is infinite and has no tiles, so it has no size")
    _move(level, *drawn[0].offset)  # the lowest layer sets the grid
    columns: set[int] = set()
    rows: set[int] = set()
    for sheet in drawn:
        across, down = level.shift(sheet)
        for x, y, _ in sheet.tiles():
            columns.add(x + across)
            rows.add(y + down)
        level.width, level.height = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
        check_extent(level.width, level.height)
    _move(level, min(columns) * level.square[0], min(rows) * level.square[1])


def _move(level: Level, left: float, top: float) -> None:
    for sheet in level.sheets:
        sheet.offset = sheet.offset[0] - left, sheet.offset[1] - top


class _Loader:
    """Follows a map's links to tilesets and templates, reading each file once."""

    def __init__(self, folder: Path) -> None:
        self.palettes: list[Palette] = []
        self.missing: list[str] = []
        self._folder = folder
        self._first_ids: dict[Path, int] = {}
        self._templates: dict[str, Record] = {}
        self._bytes = self._points = 0

    def add_tileset(self, record: Record, folder: Path, first_id: int) -> None:
        if len(self.palettes) >= TILESET_LIMIT:
            raise InvalidValueError(f"the map has more than the limit of {TILESET_LIMIT:,} tilesets")
        if source := record.get("source"):
            if path := find(folder, source):
                record, folder = self._read(path), path.parent
                self._first_ids[path.resolve()] = first_id
            elif not source.startswith(":"):  # which is built into Tiled
                self.missing.append(source)
        tiles = record.get("tiles", [])
        if isinstance(tiles, dict):  # as before Tiled 1.2
            properties = record.get("tileproperties", {})
            tiles = [{**tiles.get(n, {}), "id": int(n), "properties": properties.get(n)} for n in {*tiles, *properties}]
        elif "tileproperties" in record:
            tiles = [{"id": int(n), "properties": found} for n, found in record["tileproperties"].items()]
        complete = _complete(record, _TILESET)
        complete["tiles"] = [self._tile(tile) for tile in tiles]
        if "tileoffset" in complete:
            complete["tileoffset"] = {"x": 0, "y": 0} | complete["tileoffset"]
        tileset = parse_tileset(cast(Any, complete), first_id, "utf-8")
        self.palettes.append(Palette(tileset, folder, _terrains(record, tiles)))

    def sheets(self, records: list[Record], lineage: tuple[Layer, ...]) -> Iterator[Sheet]:
        for record in records:
            if record["type"] not in ("tilelayer", "objectgroup", "imagelayer", "group"):
                raise InvalidValueError(f"the layer {record.get('name', '')!r} has the unknown type {record['type']!r}")
            layers = parse_layer(cast(Any, self._layer(record)), "utf-8"), *lineage
            if record["type"] == "group":
                yield from self.sheets(record.get("layers", []), layers)
                continue
            offset = sum(layer.offset.x for layer in layers), sum(layer.offset.y for layer in layers)
            blocks = [Block(b.get("x", 0), b.get("y", 0), b["width"], unpack(record, b)) for b in _blocks(record)]
            yield Sheet(layers, offset, blocks)

    def _read(self, path: Path) -> Record:
        data = read_bytes(path, TEXT_LIMIT)
        self._bytes += len(data)
        if self._bytes > TEXT_LIMIT:
            raise InvalidValueError(f"its tilesets and templates are over the limit of {TEXT_LIMIT // MEGABYTE} MB")
        return parse_document(data, str(path))

    def _layer(self, record: Record) -> Record:
        objects = [self._object(item) for item in record.get("objects", [])]
        return _complete(record, _LAYER) | {"objects": objects, "layers": []}

    def _tile(self, record: Record) -> Record:
        tile = _complete(record, {})
        if "objectgroup" in tile:
            tile["objectgroup"] = self._layer(tile["objectgroup"] | {"type": "objectgroup"})
        return tile

    def _object(self, record: Record) -> Record:
        record = _complete(record, {})
        if source := record.pop("template", None):
            template = self._template(source)
            record = template | record | {"properties": template["properties"] | record["properties"]}
        # A template is copied for each object that uses it, so a small file can stand for a great many points.
        self._points += 1 + sum(len(record.get(key, ())) for key in ("polygon", "polyline", "properties"))
        if self._points > POINT_LIMIT:
            raise InvalidValueError(f"the objects are over the limit of {POINT_LIMIT:,} points and properties")
        return _OBJECT | record

    def _template(self, source: str) -> Record:
        if source not in self._templates:
            path = find(self._folder, source)
            if path is None:
                raise InvalidValueError(f"the template {source!r} is missing; put it at that path, or beside the map")
            document = self._read(path)
            record = self._templates[source] = _complete(document["object"], {})
            record.pop("template", None)
            if "gid" in record:  # which counts from the template's own tileset
                reference = document["tileset"]
                record["gid"] += self._first_id(reference, path.parent) - reference.get("firstgid", 1)
        return self._templates[source]

    def _first_id(self, reference: Record, folder: Path) -> int:
        path = find(folder, reference["source"])
        if path and path.resolve() in self._first_ids:
            return self._first_ids[path.resolve()]
        spare = ID_BITS // 2 + (len(self.palettes) << 16)  # far above any id that the map itself uses
        self.add_tileset(reference, folder, spare)
        return spare


def _complete(record: Record, defaults: Record) -> Record:
    """A record with the fields that the parser needs, and without those that we do not."""
    properties = record.get("properties") or {}
    if isinstance(properties, list):  # as a plain mapping they go through unconverted, so an unset color is no fault
        properties = {item["name"]: item.get("value", "") for item in properties}
    return defaults | {key: record[key] for key in record if key not in _UNUSED} | {"properties": properties}


def _terrains(tileset: Record, tiles: list[Record]) -> dict[int, str]:
    """The terrain that covers most of each tile, from the brushes that the tileset defines."""
    brushes = [
        (tile["id"], tile["terrain"], dict(enumerate(tileset.get("terrains", []))))
        for tile in tiles
        if "terrain" in tile
    ]
    for wangset in tileset.get("wangsets", []):
        colors = dict(enumerate(wangset.get("colors", []), 1))
        brushes += [(tile["tileid"], tile["wangid"], colors) for tile in wangset.get("wangtiles", [])]
    found = {}
    for number, marks, colors in brushes:
        parts = marks.split(",") if isinstance(marks, str) else marks
        counts = Counter(int(part) for part in parts if str(part).isdecimal() and int(part) in colors)
        for color, count in counts.most_common(1):
            if count > max(counts.total(), 4) / 2:
                found[number] = colors[color].get("name", "")
    return found
