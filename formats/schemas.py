"""JSON Schemas of our files: generated from the types, then widened by the short forms that files may use."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, get_args

import msgspec

from ..components.base import type_name
from ..components.creature import Creature
from ..components.turns import CommandFamily
from ..engine.plugin import Plugin
from . import content, saves, scenarios
from .codec import FAMILIES, Codec, codec_for, unknown
from .content import CREATURE_FIELDS, KINDS, NAMING_EFFECTS, NAMING_FIELDS, FeatData
from .maps import MapData, native
from .saves import Save
from .scenarios import MapFile, ScenarioFile

SchemaKind: TypeAlias = Literal["content", "scenario", "map", "save"]
Schema: TypeAlias = dict[str, Any]

_FORMATS = {"content": content.FORMAT, "scenario": scenarios.FORMAT, "map": native.FORMAT, "save": saves.FORMAT}
_NAME: Schema = {"type": "string", "minLength": 1}
_NONE: Schema = {"const": "none"}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _either(*options: Schema) -> Schema:
    return {"anyOf": list(options)}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _table(properties: Schema, *required: str) -> Schema:
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def _without(table: Schema, *optional: str, **more: Schema) -> Schema:
    """The same table, with fewer of its fields required, and some added."""
    return _table(table["properties"] | more, *(name for name in table["required"] if name not in optional))


def _definitions(codec: Codec) -> dict[str, Schema]:
    members = {
        stand_in: {
            name: kind for (of, name), kind in codec.registry.classes.items() if of is family and issubclass(kind, base)
        }
        for stand_in, (family, base) in FAMILIES.items()
        if stand_in is not CommandFamily  # a script has names where a command has ids
    }
    classes = list(dict.fromkeys(kind for named in members.values() for kind in named.values()))
    roots = (Creature, FeatData, MapData, MapFile, Save, ScenarioFile)
    refs, found = msgspec.json.schema_components([*classes, *roots], schema_hook=lambda kind: _ref(kind.__name__))
    ref_of = dict(zip(classes, refs, strict=False))
    for stand_in, named in members.items():
        found[stand_in.__name__] = {
            "type": "object",
            "properties": {"type": {"enum": sorted(named)}},
            "required": ["type"],
            "allOf": [
                {"if": {"properties": {"type": {"const": name}}, "required": ["type"]}, "then": ref_of[kind]}
                for name, kind in sorted(named.items())
            ],
        }
    # Where its class is known, a table need not name it.
    for definition in found.values():
        if "type" in definition.get("required", ()) and "title" in definition:
            definition["required"].remove("type")
    return found


def _widen(table: Schema, field: str, *options: Schema) -> None:
    table["properties"][field] = _either(*options, table["properties"][field])


def _allow_feats_without_a_weapon(found: dict[str, Schema], tagged: dict[str, Schema]) -> None:
    """A creature names the weapon as it takes the feat."""
    tags = found["TraitFamily"]["properties"]["type"]["enum"]
    armed = (tagged[tag] for tag in tags if "weapon" in tagged.get(tag, {}).get("required", ()))
    traits = _either(_ref("TraitFamily"), *(_without(trait, "weapon") for trait in armed))
    found["FeatData"]["properties"]["traits"] = _list(traits)


def _allow_short_forms(found: dict[str, Schema]) -> None:
    """What `Library` spells out before it decodes."""
    tagged = {type_name(name): definition for name, definition in found.items()}
    for tag, field in (NAMING_EFFECTS | CREATURE_FIELDS | {"create-spawn": "creature"}).items():
        _widen(tagged[tag], field, _NAME)
    for definition in found.values():
        for field in {"save", "saves_to_cure"} & definition.get("properties", {}).keys():
            _widen(definition, field, _NONE)
    for score in found["Abilities"]["properties"]:
        _widen(found["Abilities"], score, _NONE)
    variant = _either(_list(_ref("EffectFamily")), _without(found["Variant"], "name"))
    _widen(found["Spell"], "variants", {"type": "object", "additionalProperties": variant})

    _allow_feats_without_a_weapon(found, tagged)
    item, power, creature = found["Item"], found["Power"], found["Creature"]
    found["LikeSpell"] = _table(found["Spell"]["properties"] | {"like": _NAME}, "like")
    for table in (item, power):
        for field in NAMING_FIELDS.keys() & table["properties"].keys():
            _widen(table, field, _NAME, *[_ref("LikeSpell")] * (field == "spell"))
    item["properties"] |= {"weapon": _without(found["Weapon"], "name"), "contents": _list(_ref("AnyItem"))}
    found["AnyItem"] = _either(_NAME, _ref("Item"), _table(item["properties"] | {"like": _NAME}, "like"))
    creature["properties"] |= {
        **{place: _list(_ref("AnyItem")) for place in ("wielded", "worn", "carried")},
        "feats": _list(_NAME),
        "spells": _list(_either(_NAME, _ref("Power"))),
        "casting": _without(power, "spell"),
    }


def _root(kind: SchemaKind, found: dict[str, Schema]) -> Schema:
    version = {"format": {"const": _FORMATS[kind]}}
    if kind == "save":
        return _without(found["Save"], **version)
    if kind == "map":
        return _table(found["MapData"]["properties"] | version, "format", "rows")
    _allow_short_forms(found)
    tables = {name: _ref("FeatData" if name == "feat" else name.capitalize()) for name in KINDS}
    entries = {name: _either(_list(table), table) for name, table in tables.items()}
    if kind == "content":
        return _table(version | entries, "format")
    any_map = _either(_NAME, _ref("MapFile"), _ref("MapData"))
    return _without(found["ScenarioFile"], **version, **entries, map=any_map)


def _reached(schema: object, found: dict[str, Schema], names: set[str]) -> set[str]:
    if isinstance(schema, dict) and (name := str(schema.get("$ref")).rpartition("/")[2]) in found.keys() - names:
        names.add(name)
        _reached(found[name], found, names)
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        _reached(part, found, names)
    return names


def json_schema(kind: SchemaKind, *, plugins: Iterable[Plugin] = ()) -> Schema:
    """For "content" (creatures, spells, items and the rest), "scenario", "map" or "save" files."""
    if kind not in get_args(SchemaKind):
        raise unknown("kind of file", kind, get_args(SchemaKind))
    found: dict[str, Schema] = msgspec.json.decode(msgspec.json.encode(_definitions(codec_for(plugins))))
    root = _root(kind, found)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Stonegaze {kind}, format {_FORMATS[kind]}",
        **root,
        "$defs": {name: found[name] for name in sorted(_reached(root, found, set()))},
    }
