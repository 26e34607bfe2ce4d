"""Decides what a Tiled layer, tile or object stands for. Tiled itself has no notion of a wall."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from pytiled_parser import ObjectLayer, TileLayer
from pytiled_parser.tiled_object import Tile, TiledObject

from ....errors import InvalidValueError
from ..vocabulary import DOOR, FLOOR, LIGHT, OPEN_DOOR, WALL, chosen, folded, named, words
from .level import ID_BITS, Level, Sheet, Stamp

SHAPED = "?"  # a tile that blocks where its collision shapes lie

_IDS = re.compile(r"(?:(.+):)?\s*(\d{1,10})(?:\s*[-‐-―−]\s*(\d{1,10}))?")
_KIND_PROPERTIES = "stonegaze", "kind", "type", "terrain", "nature"
_WALKABLE = {"walkable", "passable", "walk", "praticable", "franchissable", "traversable"}
_TRUTH = dict.fromkeys(("true", "1", "yes", "vrai", "oui"), True) | dict.fromkeys(
    ("false", "0", "no", "faux", "non"), False
)
_NONE = "none", "aucun", "rien"
_LISTED = 12


class Conventions:
    """The meanings on one map: first by the option `blocking`, then by its properties, classes and names."""

    def __init__(self, level: Level, blocking: str | int | Iterable[str | int] | None) -> None:
        self._level = level
        self._names = {folded(layer.name): layer.name for sheet in level.sheets for layer in sheet.lineage}
        self._layers: dict[str, str] = {}
        self._ids: list[tuple[range, str]] = []
        items = [] if blocking is None else blocking
        if isinstance(items, Mapping):
            items = [f"{key}={value}" for key, value in items.items()]
        listed = [items] if isinstance(items, str) or not isinstance(items, Iterable) else list(items)
        for item in listed:
            if isinstance(item, int | range):
                self._ids.append((item if isinstance(item, range) else range(item, item + 1), WALL))
            elif not isinstance(item, str):
                raise InvalidValueError(f"`blocking` takes layer names and tile ids; got {item!r}")
            else:
                # A layer's own name may hold a comma.
                whole = any(map(self._is_layer, (item, item.rpartition("=")[0])))
                for part in [item] if whole else item.split(","):
                    self._choose(part.strip())
        self.given = any(item != "" for item in listed)
        if level.missing and not self.given:
            raise InvalidValueError(
                f"the tileset {level.missing[0]!r} is missing, and it may say which tiles block; put it at that path "
                "or beside the map, or name the layers or tile ids that block with --blocking"
            )

    def of_layer(self, sheet: Sheet) -> str | None:
        return self._chosen_layer(sheet) or _first(
            _declared(layer.properties) or named(layer.class_ or "") or named(layer.name) for layer in sheet.lineage
        )

    def of_tile(self, sheet: Sheet, gid: int) -> str | None:
        """What a tile stands for in a layer. A light is no kind of square, so `is_light` tells that."""
        if meaning := _first(meaning for ids, meaning in reversed(self._ids) if gid & ID_BITS in ids):
            return meaning
        layer, stamp = self._chosen_layer(sheet), self._level.stamp(gid)
        if layer == FLOOR:
            return FLOOR
        own = self._own(stamp)
        if own not in (None, FLOOR, LIGHT):
            return own
        if layer is None and stamp and stamp.tile and _declared(stamp.tile.properties) == FLOOR:
            return FLOOR
        if (layer := self.of_layer(sheet)) not in (None, FLOOR, LIGHT):
            return layer
        if stamp and stamp.tile and isinstance(stamp.tile.objects, ObjectLayer) and stamp.tile.objects.tiled_objects:
            return SHAPED
        terrain = named(stamp.palette.terrains.get(stamp.number, "")) if stamp else None
        return _first(meaning for meaning in (terrain, own, layer) if meaning != LIGHT)

    def is_light(self, gid: int) -> bool:
        return self._own(self._level.stamp(gid)) == LIGHT

    def of_object(self, sheet: Sheet, item: TiledObject) -> str | None:
        if self._chosen_layer(sheet) == FLOOR:
            return None
        meaning = _declared(item.properties)
        if meaning is None:
            # A "ground" in a layer of collisions is a platformer's word for solid, so only a property says floor.
            meaning = _first(found for found in (named(item.class_), named(item.name)) if found != FLOOR)
        if meaning is None and isinstance(item, Tile):
            meaning = LIGHT if self.is_light(item.gid) else self.of_tile(sheet, item.gid)
        if meaning in (None, FLOOR) and self.of_layer(sheet) == LIGHT:
            return LIGHT
        return _opened(meaning or self.of_layer(sheet), item.properties)

    def advice(self) -> str:
        """What to tell someone whose map has nothing that blocks."""
        counts: Counter[int] = Counter()
        layers = []
        for sheet in self._level.sheets:
            used = Counter(gid & ID_BITS for _, _, gid in sheet.tiles())
            counts += used
            if isinstance(sheet.layer, TileLayer):
                layers.append(f"{sheet.layer.name!r} ({used.total():,} tiles)")
            elif isinstance(sheet.layer, ObjectLayer):
                layers.append(f"{sheet.layer.name!r} ({len(sheet.layer.tiled_objects):,} objects)")
        commonest = ", ".join(f"{gid} (x{count})" for gid, count in counts.most_common(_LISTED))
        return (
            "nothing blocks on this Tiled map: no layer, tile or object is marked as a wall.\n"
            f"  Layers: {_listing(layers)}\n"
            f"  Commonest tile ids: {commonest or 'none'}\n"
            "  Name the layers or tile ids that block, as in --blocking 'LAYER,14,20-26', or a layer but for its "
            "floor, as in --blocking 'LAYER,49=floor'; use --blocking none for open ground.\n"
            "  Or, in Tiled, call a layer Walls or give tiles the property `collides`."
        )

    def _is_layer(self, text: str) -> bool:
        return folded(text) in self._names and bool(words(text)) and "=" not in text

    def _choose(self, text: str) -> None:
        target, sign, kind = text.rpartition("=") if "=" in text else (text, "", "")
        meaning, target = chosen(kind.strip()) if sign else WALL, target.strip()
        ids = None if self._is_layer(target) else _IDS.fullmatch(target)
        if ids:
            first, last = sorted((int(ids[2]), int(ids[3] or ids[2])))
            base = self._first_id(ids[1]) if ids[1] else 0
            self._ids.append((range(base + first, base + last + 1), meaning))
        elif target and folded(target) in self._names:
            self._layers[folded(target)] = meaning
        elif target and folded(target) not in _NONE:
            raise _unknown("layer", target, list(self._names.values()))

    def _first_id(self, name: str) -> int:
        tilesets = [palette.tileset for palette in self._level.palettes]
        for tileset in tilesets:
            if folded(tileset.name) == folded(name):
                return tileset.firstgid
        raise _unknown("tileset", name, [tileset.name for tileset in tilesets])

    def _chosen_layer(self, sheet: Sheet) -> str | None:
        return _first(self._layers.get(folded(layer.name)) for layer in sheet.lineage) if self._layers else None

    @staticmethod
    def _own(stamp: Stamp | None) -> str | None:
        if stamp is None:
            return None
        tile, shared = stamp.tile, _declared(stamp.palette.tileset.properties)
        if tile is None:
            return shared
        by_class, declared = named(tile.class_ or ""), _declared(tile.properties)
        # A door that collides is still a door, and water that does is still water.
        meaning = by_class if declared == WALL and by_class not in (None, FLOOR, LIGHT) else declared or by_class
        return _opened(meaning or shared, tile.properties)


def property_of(properties: Mapping[str, object] | None, *names: str) -> object:
    """The value of the first property that has one of these names, whatever its case and accents."""
    return next((value for key, value in (properties or {}).items() if folded(key) in names), None)


def _truth(value: object) -> bool | None:
    return _TRUTH.get(str(value).strip().lower())


def _declared(properties: Mapping[str, object] | None) -> str | None:
    """What properties say: `kind = "water"`, `collides = true`, `walkable = false` and the like."""
    found = []
    for key, value in (properties or {}).items():
        truth, parts = _truth(value), words(key)
        if folded(key) in _KIND_PROPERTIES:
            found.append(chosen(value) if folded(key) == "stonegaze" else named(str(value)))
        elif truth is None:
            continue
        elif _WALKABLE.intersection(parts):
            found.append(FLOOR if truth else WALL)
        elif {"block", "blocks"}.intersection(parts) or named(key) == WALL:
            sight = {"sight", "view", "vision", "light", "vue"}.intersection(parts)
            found.append(("f" if truth else None) if sight else WALL if truth else FLOOR)
        elif truth:
            found.append(named(key))
    # The most particular says most: a door that is also solid is a door.
    return min(filter(None, found), key=lambda meaning: (WALL + "f" + FLOOR).find(meaning), default=None)


def _opened(meaning: str | None, properties: Mapping[str, object] | None) -> str | None:
    if meaning in (DOOR, OPEN_DOOR):
        if (is_open := _truth(property_of(properties, "open", "isopen", "opened", "ouvert", "ouverte"))) is not None:
            return OPEN_DOOR if is_open else DOOR
        if (is_closed := _truth(property_of(properties, "closed", "ferme", "fermee"))) is not None:
            return DOOR if is_closed else OPEN_DOOR
    return meaning


def _first(meanings: Iterable[str | None]) -> str | None:
    return next(filter(None, meanings), None)


def _listing(names: list[str]) -> str:
    return (", ".join(names[: 2 * _LISTED]) or "none") + ", ..." * (len(names) > 2 * _LISTED)


def _unknown(what: str, name: str, names: list[str]) -> InvalidValueError:
    close = get_close_matches(name, names, 1)
    hint = f"did you mean {close[0]!r}? " if close else ""
    return InvalidValueError(f"there is no {what} {name!r}; {hint}the {what}s are {_listing(list(map(repr, names)))}")
