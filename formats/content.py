"""Content as TOML. Names are looked up here, so that the rules only meet whole records."""

import re
import unicodedata
from collections import ChainMap
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, Self, TypeVar, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import fields, replace

from ..components.base import AnyTrait, Component, ComponentFamily, Name, Record
from ..components.body import Feat
from ..components.creature import Creature
from ..components.items import Item
from ..components.magic import Spell
from ..components.poisons import Disease, Poison
from ..errors import InvalidValueError
from ..systems.aiming import lowest_caster_level
from ..systems.spawning import MAX_CREATURES
from .bundle import asset_names, toml_asset
from .codec import Codec, codec_for, unknown
from .expansion import Expansion
from .item_prefixes import PREFIXES, without_prefixes
from .mistakes import MistakeError, under, within
from .versions import check_format

FORMAT = 1
KINDS = ("creature", "item", "spell", "feat", "poison", "disease")
CHECKING_ORDER = ("feat", "poison", "disease", "spell", "item", "creature")
"""What is named comes before what names it, so that a fault is laid at the right door."""
WAND_CHARGES = 50

Table = dict[str, Any]
T = TypeVar("T")

_RULE_FEATS = get_args(get_type_hints(Feat)["name"])
_SPELL_ITEM = re.compile(r"(potion|scroll|wand|dorje) of (.+)")
_DOSE = re.compile(r"dose of (.+)")
_EXPOSURES = {"poison": "envenom", "disease": "infect"}
NAMING_EFFECTS = {"envenom": "poison", "craft-poison": "poison", "infect": "disease"}
CREATURE_FIELDS = {"summon": "creature", "polymorph": "form"}
NAMING_FIELDS = {"spell": "spell", "poison": "poison", "coating": "poison", "taint": "disease"}
_LOOKALIKES = str.maketrans("’‘ʼ‐‑–—", "'''----")
_BUNDLED_CREATURES: dict[str, Creature] = {}
_WITH_WEAPON = re.compile(r"(.+) \((.+)\)")


class FeatData(Record, frozen=True):
    """A feat that is no more than the traits it gives."""

    name: Name
    traits: tuple[AnyTrait, ...]


class Content(Struct, frozen=True):
    """A user's creatures, spells, items, feats, poisons and diseases. They outrank ours of the same name."""

    tables: dict[str, dict[str, Table]] = {}
    """By kind, then by name."""

    def names(self, kind: str = "creature") -> list[str]:
        if kind not in KINDS:
            raise unknown("kind", kind, KINDS)
        return sorted(self.tables.get(kind, ()))

    def extended(self, tables: Mapping[str, dict[str, Table]]) -> "Content":
        return Content({kind: self.tables.get(kind, {}) | tables.get(kind, {}) for kind in KINDS})


def key_of(name: str) -> str:
    """A name as it is looked up, however it was typed."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().translate(_LOOKALIKES).split())


def tables_in(document: Mapping[str, Any], key: str) -> list[Table]:
    tables = document.get(key, [])
    tables = [tables] if isinstance(tables, dict) else tables
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InvalidValueError(f"`{key}` must be tables, each under a `[[{key}]]` heading")
    return tables


def _index(document: Mapping[str, Any], kind: str) -> dict[str, Table]:
    named: dict[str, Table] = {}
    for number, table in enumerate(tables_in(document, kind), 1):
        if number > MAX_CREATURES:
            raise InvalidValueError(f"it holds more than the limit of {MAX_CREATURES:,} `[[{kind}]]` tables")
        if not isinstance(name := table.get("name"), str):
            with under(kind, number - 1):
                raise MistakeError("no-name", what=kind, number=number)
        if named.setdefault(key_of(name), table) is not table:
            with under(kind, number - 1):
                raise MistakeError("two-called", name, what=kind)
    return named


@cache
def _bundled(kind: str) -> dict[str, Table]:
    if kind == "creature":
        paths = [f"bestiary/{name}.toml" for name in asset_names("bestiary")]
    else:  # spells.toml, and any spells.TOPIC.toml beside it
        paths = [f"{name}.toml" for name in asset_names(".") if name.partition(".")[0] == f"{kind}s"]
    return {name: table for path in paths for name, table in _index(toml_asset(path), kind).items()}


def _as_spells(kind: str, tables: Mapping[str, Table]) -> dict[str, Table]:
    """Poisons or diseases as spells that expose their target, so that they can be applied by name."""
    return {
        name: {"name": table["name"], "level": 0, "effects": [{"type": _EXPOSURES[kind], kind: name}]}
        for name, table in tables.items()
    }


@cache
def _bundled_exposures() -> dict[str, Table]:
    return _as_spells("poison", _bundled("poison")) | _as_spells("disease", _bundled("disease"))


class Library:
    """Content by name: a file's own, then ours."""

    def __init__(self, codec: Codec, content: Content | None = None) -> None:
        self.codec, self.content = codec, content or Content()
        self.own = {kind: self.content.tables.get(kind, {}) for kind in KINDS}
        self._creatures: dict[str, Creature] = {}
        self._expansion = Expansion()
        self._exposures = _as_spells("poison", self.own["poison"]) | _as_spells("disease", self.own["disease"])

    @classmethod
    def of(cls, document: Mapping[str, Any], codec: Codec, base: Content | None = None) -> Self:
        """The content of a file, every entry checked, on top of any that it may draw on."""
        tables = {kind: _index(document, kind) for kind in KINDS}
        library = cls(codec, (base or Content()).extended(tables))
        for kind in CHECKING_ORDER:
            for name in tables[kind]:
                library.check(kind, name)
        return library

    def check(self, kind: str, name: str) -> None:
        if kind != "feat":
            getattr(self, kind)(name)
            return
        with within("feat", name):
            table = self._table(kind, name)
            armed = {"traits": [self._armed(trait) for trait in _listed(dict(table), "traits")]}
            self._decode(table | armed if "traits" in table else table, FeatData)

    def _armed(self, trait: Any) -> Any:
        """A feat's trait may leave its weapon for the creature to name, as in "magic strike (bite)"."""
        kind = isinstance(trait, dict) and self.codec.registry.classes.get((Component, str(trait.get("type"))))
        needs_one = kind and any(field.name == "weapon" and field.required for field in fields(kind))
        return {"weapon": "any", **trait} if needs_one else trait

    def _all(self, kind: str) -> Mapping[str, Table]:
        if kind == "spell":
            return ChainMap(self.own[kind], self._exposures, _bundled(kind), _bundled_exposures())
        return ChainMap(self.own[kind], _bundled(kind))

    def _table(self, kind: str, name: object) -> Table:
        table = self._all(kind).get(self._key(kind, name)) if isinstance(name, str) else None
        if table is None:
            raise unknown(kind, name, self._all(kind))
        return table

    def names(self, kind: str) -> list[str]:
        return sorted(self._all(kind))

    def has(self, kind: str, name: str) -> bool:
        return self._key(kind, name) in self._all(kind)

    def is_a_spell(self, name: str) -> bool:
        """A poison or a disease can be applied by name, but is none."""
        return any(self._key("spell", name) in spells for spells in (self.own["spell"], _bundled("spell")))

    def _key(self, kind: str, name: str) -> str:
        """A series of spells, named without a number, means its first."""
        key = key_of(name)
        return f"{key} i" if key not in self._all(kind) and kind == "spell" else key

    def _decode(self, table: Table, kind: type[T]) -> T:
        return self.codec.decode(self._spelled_out(table), kind)

    def _spelled_out(self, data: Any, named_by: tuple[str, ...] = ()) -> Any:
        """The same data with each poison, disease and creature that an effect names, at any depth, written in full."""
        if not isinstance(data, list | dict):
            return data
        with self._expansion:
            if isinstance(data, list):
                return [self._spelled_out(part, named_by) for part in data]
            return self._with_names_spelled_out(data, named_by)

    def _with_names_spelled_out(self, data: Table, named_by: tuple[str, ...]) -> Table:
        table = {key: self._spelled_out(part, named_by) for key, part in data.items()}
        if (kind := NAMING_EFFECTS.get(str(table.get("type")))) and isinstance(name := table.get(kind), str):
            if name in named_by:
                raise InvalidValueError(f"the {kind} {name!r} names itself among its effects")
            table[kind] = self._spelled_out(self._table(kind, name), (*named_by, name))
        if (field := CREATURE_FIELDS.get(str(table.get("type")))) and isinstance(name := table.get(field), str):
            made = self._table("creature", name)["name"]
            if made in named_by:
                raise InvalidValueError(f"the creature {name!r} is named by one of its own spells")
            table[field] = self._spelled_out(self._creature(name), (*named_by, made))
        if isinstance(table.get("variants"), dict):
            named = table["variants"].items()
            table["variants"] = [{"name": k, **(v if isinstance(v, dict) else {"effects": v})} for k, v in named]
        table |= {key: None for key in ("save", "saves_to_cure") if table.get(key) == "none"}  # TOML has no null
        if isinstance(scores := table.get("abilities"), dict):
            table["abilities"] = {ability: None if score == "none" else score for ability, score in scores.items()}
        if isinstance(table.get("riders"), list):
            table["riders"] = [_with_vector(rider) for rider in table["riders"]]
        return table

    def poison(self, name: str) -> Poison:
        table = self._table("poison", name)
        with within("poison", table["name"]):
            return self._decode(table, Poison)

    def disease(self, name: str) -> Disease:
        table = self._table("disease", name)
        with within("disease", table["name"]):
            return self._decode(table, Disease)

    def spell(self, name: str) -> Spell:
        table = self._table("spell", name)
        with within("spell", table["name"]):
            return self._decode(table, Spell)

    def item(self, name: str) -> Item:
        table = self._item(name)
        with within("item", name):
            return self._decode(table, Item)

    def creature(self, name: str) -> Creature:
        if not isinstance(name, str):
            return self._read_creature(name)
        ours_alone = self.codec is codec_for() and not any(self.own.values())
        known, key = _BUNDLED_CREATURES if ours_alone else self._creatures, key_of(name)
        if key not in known:
            known[key] = self._read_creature(name)
        # The two dicts are all that a caller could change.
        return replace(known[key], skills=dict(known[key].skills), skill_ranks=dict(known[key].skill_ranks))

    def _read_creature(self, name: str) -> Creature:
        table = self._creature(name)
        with within("creature", table["name"]):
            try:
                return self._decode(table, Creature)
            except MistakeError as mistake:
                # Its `spells` have become the last of its traits, which is not where the user wrote them.
                first = len(table["traits"]) - len(self._table("creature", name).get("spells", ()))
                if mistake.field[:1] == ("traits",) and (place := int(mistake.field[1])) >= first:
                    mistake.field = ("spells", place - first, *mistake.field[2:])
                raise

    def creature_from(self, table: Table) -> Creature:
        """One that is not among its own."""
        return self._decode(self._in_full(table), Creature)

    def component(self, table: Table) -> Component:
        """One to add to a creature, with the names in it resolved as in a creature's own traits."""
        component: Any = self._decode(self._trait(table, ()), ComponentFamily)
        assert isinstance(component, Component)
        return component

    def _creature(self, name: str, makers: tuple[str, ...] = ()) -> Table:
        return self._in_full(self._table("creature", name), makers)

    def _in_full(self, written: Table, makers: tuple[str, ...] = ()) -> Table:
        table = dict(written)
        with within("creature", table["name"]), self._expansion:
            for place in ("wielded", "worn", "carried"):
                table[place] = [self._item(entry) for entry in _listed(table, place)]
            feats = [trait for feat in _listed(table, "feats") for trait in self.feat(feat)]
            table["traits"] = [*_listed(table, "traits"), *feats, *self._powers(table)]
            table["traits"] = [self._trait(trait, (*makers, table["name"])) for trait in table["traits"]]
            return table

    def _trait(self, trait: Any, makers: tuple[str, ...]) -> Any:
        """With the spell of a power, or the creature that it spawns."""
        if isinstance(trait, dict) and trait.get("type") == "power":
            return self._with_records(trait)
        named = isinstance(trait, dict) and trait.get("type") == "create-spawn" and trait.get("creature")
        if not isinstance(named, str):
            return trait
        if self._table("creature", named)["name"] in makers:
            raise InvalidValueError(f"its spawn lead back to {named!r}; leave `creature` out to make its own kind")
        return {**trait, "creature": self._creature(named, makers)}

    def _powers(self, table: Table) -> list[Table]:
        """`spells` lists names, or tables with a `spell` and its `uses`. `casting` holds what they share."""
        shared = table.pop("casting", {})
        if not isinstance(shared, dict):
            raise InvalidValueError('`casting` is a table, such as { caster_level = 7, ability = "int" }')
        entries = [entry if isinstance(entry, dict) else {"spell": entry} for entry in _listed(table, "spells")]
        return [{"type": "power", "kind": "spell", **shared, **entry} for entry in entries]

    def _with_records(self, table: Table) -> Table:
        """An item or a power, with the spell, poison or disease that it names."""
        named = {key: kind for key, kind in NAMING_FIELDS.items() if isinstance(table.get(key), str)}
        table = table | {key: self._table(kind, table[key]) for key, kind in named.items()}
        if isinstance(spell := table.get("spell"), dict) and isinstance(spell.get("like"), str):
            changes = {key: value for key, value in spell.items() if key != "like"}
            table["spell"] = self._table("spell", spell["like"]) | changes
        if isinstance(table.get("contents"), list):
            with self._expansion:
                table["contents"] = [self._item(entry) for entry in table["contents"]]
        return table

    def feat(self, entry: object) -> list[Table]:
        """The tables of the traits that it gives."""
        full = key_of(str(entry))
        if full in _RULE_FEATS:
            return [{"type": "feat", "name": full}]
        name, weapon = match.groups() if (match := _WITH_WEAPON.fullmatch(full)) else (full, None)
        if not self.has("feat", name):
            raise MistakeError("unknown-feat", entry, (*_RULE_FEATS, *self._all("feat")))
        limit = {"weapon": weapon} if weapon else {}
        return [{**trait, **limit, "source": name} for trait in self._table("feat", name)["traits"]]

    def _item(self, entry: object) -> Table:
        """An item's table, from a table or from a name such as "+1 silver dagger" or "wand of magic missile"."""
        if isinstance(entry, dict):
            base = self._item(entry["like"]) if isinstance(entry.get("like"), str) else {}
            entry = self._with_records({key: value for key, value in entry.items() if key != "like" or not base})
            return _named({**base, **entry})
        name = " ".join(str(entry).split())
        if self.has("item", name):
            table = self._table("item", name)
            return _named(self._with_records(table))
        if match := _SPELL_ITEM.fullmatch(name.casefold()):
            use, spell = match[1], self._table("spell", match[2])
            level = lowest_caster_level(self.spell(match[2]))
            charges = WAND_CHARGES if use in ("wand", "dorje") else 1
            return {"name": name, "use": use, "spell": spell, "caster_level": level, "charges": charges}
        if match := _DOSE.fullmatch(name.casefold()):
            return {"name": name, "poison": self._table("poison", match[1])}
        return self._improved(name)

    def _improved(self, name: str) -> Table:
        rest, changes = without_prefixes(name, lambda rest: self.has("item", rest))
        if not self.has("item", rest):
            for gap in re.finditer(" ", rest):
                if self.has("item", rest[gap.end() :]) and not get_close_matches(rest, self._all("item"), cutoff=0.9):
                    raise MistakeError("unknown-prefix", rest[: gap.start()], PREFIXES, item=repr(name))
        base = _named(self._with_records(self._table("item", rest)))
        part = next((part for part in ("weapon", "armor", "ammunition") if isinstance(base.get(part), dict)), None)
        if part is None:
            raise InvalidValueError(f"{name!r}: only a weapon, armor or ammunition can be improved")
        improved = {**base[part], **changes}
        if part == "weapon":
            if improved.pop("ghost_touch", False):
                improved["qualities"] = [*improved.get("qualities", []), "ghost touch"]
            improved |= {"name": name, "base": base["weapon"].get("base", rest)}
        elif part == "armor" and (improved.pop("masterwork", False) or "enhancement" in changes):
            improved["check_penalty"] = max(0, self.item(rest).armor.check_penalty - 1)  # type: ignore[union-attr]
        return {**base, "name": name, part: improved}


def _with_vector(rider: Any) -> Any:
    """A rider that brings a contact poison or disease needs no wound, unless it says so."""
    effect = rider.get("effect") if isinstance(rider, dict) else None
    brought = (effect.get("poison") or effect.get("disease")) if isinstance(effect, dict) else None
    by_touch = isinstance(brought, dict) and brought.get("delivery") == "contact"
    return {"vector": "contact", **rider} if by_touch else rider


def _named(item: Table) -> Table:
    """An item's weapon takes the item's name unless it has one."""
    if isinstance(item.get("weapon"), dict):
        return {**item, "weapon": {"name": item.get("name"), **item["weapon"]}}
    return item


def _listed(table: Table, key: str) -> list[Any]:
    entries = table.pop(key, [])
    if not isinstance(entries, list):
        raise MistakeError("not-a-list", key, got=repr(entries)[:80])
    return entries


def own_tables(document: Mapping[str, Any]) -> dict[str, dict[str, Table]]:
    """The entries of a file of content, by kind and name. What they hold is not checked."""
    for key in document:
        if key not in (known := ("format", *KINDS)):
            raise unknown("key", key, known)
    check_format(document, FORMAT)
    return {kind: _index(document, kind) for kind in KINDS}


@cache
def bundled_library() -> Library:
    """Our content, with no file's own."""
    return Library(codec_for())


def poisons() -> dict[str, Poison]:
    """The bundled poisons, by name."""
    library = Library(codec_for())
    return {name: library.poison(name) for name in library.names("poison")}


def diseases() -> dict[str, Disease]:
    """The bundled diseases, by name."""
    library = Library(codec_for())
    return {name: library.disease(name) for name in library.names("disease")}


def creature_for(rule: str) -> Creature:
    """The bundled creature that a rule calls for. No file's own replaces it, or a save would not replay alone."""
    return Library(codec_for()).creature(toml_asset("rules/creatures.toml")[rule])


def bestiary() -> list[str]:
    """The names that `Encounter.spawn` knows."""
    return sorted(_bundled("creature"))
