"""Creatures, items, spells and feats as TOML. Names are looked up here, so that the rules only meet whole records."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, Self, get_args, get_type_hints

from ..components.base import AnyTrait, Name, Record
from ..components.body import Feat
from ..components.creature import Creature
from ..components.items import Item
from ..components.magic import Spell
from ..components.words import Alignment, Material
from ..engine.plugin import Plugin
from ..errors import FileError, InvalidValueError
from .bundle import asset_names, toml_asset
from .codec import Codec, codec_for, unknown
from .files import FilePath, parse_toml, read_text

FORMAT = 1
KINDS = ("creature", "item", "spell", "feat")
WAND_CHARGES = 50

Table = dict[str, Any]

_RULE_FEATS = get_args(get_type_hints(Feat)["name"])
_SPELL_ITEM = re.compile(r"(potion|scroll|wand) of (.+)")
_PREFIX = re.compile(rf"(?:\+(\d\d?)|(masterwork)|({'|'.join(get_args(Material))})|({'|'.join(get_args(Alignment))})) ")
_WITH_WEAPON = re.compile(r"(.+) \((.+)\)")


class FeatData(Record, frozen=True):
    """A feat that is no more than the traits it gives."""

    name: Name
    traits: tuple[AnyTrait, ...]


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Turn a bad value into an error that names its file."""
    try:
        yield
    except InvalidValueError as error:
        raise FileError(f"{name}: {error}") from None


@contextmanager
def _within(kind: str, name: object) -> Iterator[None]:
    try:
        yield
    except InvalidValueError as error:
        raise InvalidValueError(f"{kind} {name!r}: {error}") from None


def check_format(document: Mapping[str, Any], current: int) -> None:
    version = document.get("format")
    if version is None:
        raise InvalidValueError(f"`format = {current}` is missing from the top of the file")
    if type(version) is not int:
        raise InvalidValueError(f"`format` must be a whole number, such as {current}; got {version!r}")
    if version != current:
        raise InvalidValueError(f"the format is {version!r}, and this version of Stonegaze reads format {current}")


def tables_in(document: Mapping[str, Any], key: str) -> list[Table]:
    tables = document.get(key, [])
    tables = [tables] if isinstance(tables, dict) else tables
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InvalidValueError(f"`{key}` must be tables, each under a `[[{key}]]` heading")
    return tables


def _index(document: Mapping[str, Any], kind: str) -> dict[str, Table]:
    named: dict[str, Table] = {}
    for number, table in enumerate(tables_in(document, kind), 1):
        if not isinstance(name := table.get("name"), str):
            raise InvalidValueError(f"{kind} number {number} needs a `name`, in quotes")
        if named.setdefault(name.casefold(), table) is not table:
            raise InvalidValueError(f"there are two {kind}s called {name!r}")
    return named


@cache
def _bundled(kind: str) -> dict[str, Table]:
    if kind == "creature":
        paths = [f"bestiary/{name}.toml" for name in asset_names("bestiary")]
    else:  # spells.toml, and any spells.TOPIC.toml beside it
        paths = [f"{name}.toml" for name in asset_names(".") if name.partition(".")[0] == f"{kind}s"]
    return {name: table for path in paths for name, table in _index(toml_asset(path), kind).items()}


class Library:
    """Content by name: a file's own, then ours."""

    def __init__(self, codec: Codec, own: Mapping[str, dict[str, Table]] | None = None) -> None:
        self._codec = codec
        self.own = own or {kind: {} for kind in KINDS}

    @classmethod
    def of(cls, document: Mapping[str, Any], codec: Codec) -> Self:
        """The content of a file, every entry checked."""
        library = cls(codec, {kind: _index(document, kind) for kind in KINDS})
        for name, table in library.own["feat"].items():
            with _within("feat", name):
                codec.decode(table, FeatData)
        for kind, build in (("spell", library.spell), ("item", library.item), ("creature", library.creature)):
            for name in library.own[kind]:
                build(name)
        return library

    def _all(self, kind: str) -> Mapping[str, Table]:
        return ChainMap(self.own[kind], _bundled(kind))

    def _table(self, kind: str, name: object) -> Table:
        table = self._all(kind).get(name.strip().casefold()) if isinstance(name, str) else None
        if table is None:
            raise unknown(kind, name, self._all(kind))
        return table

    def names(self, kind: str) -> list[str]:
        return sorted(self._all(kind))

    def has(self, kind: str, name: str) -> bool:
        return name.strip().casefold() in self._all(kind)

    def spell(self, name: str) -> Spell:
        table = self._table("spell", name)
        with _within("spell", table["name"]):
            return self._codec.decode(table, Spell)

    def item(self, name: str) -> Item:
        table = self._item(name)
        with _within("item", name):
            return self._codec.decode(table, Item)

    def creature(self, name: str) -> Creature:
        table = dict(self._table("creature", name))
        with _within("creature", table["name"]):
            for place in ("wielded", "worn", "carried"):
                table[place] = [self._item(entry) for entry in _listed(table, place)]
            if isinstance(scores := table.get("abilities"), dict):  # TOML has no null
                table["abilities"] = {ability: None if score == "none" else score for ability, score in scores.items()}
            feats = [trait for feat in _listed(table, "feats") for trait in self._feat(feat)]
            table["traits"] = [*_listed(table, "traits"), *feats, *self._powers(table)]
            return self._codec.decode(table, Creature)

    def _powers(self, table: Table) -> list[Table]:
        """`spells` lists names, or tables with a `spell` and its `uses`. `casting` holds what they share."""
        shared = table.pop("casting", {})
        if not isinstance(shared, dict):
            raise InvalidValueError('`casting` is a table, such as { caster_level = 7, ability = "int" }')
        entries = [entry if isinstance(entry, dict) else {"spell": entry} for entry in _listed(table, "spells")]
        return [self._with_spell({"type": "power", "kind": "spell", **shared, **entry}) for entry in entries]

    def _with_spell(self, table: Table) -> Table:
        named = isinstance(table.get("spell"), str)
        return {**table, "spell": self._table("spell", table["spell"])} if named else table

    def _feat(self, entry: object) -> list[Table]:
        full = str(entry).strip().casefold()
        if full in _RULE_FEATS:
            return [{"type": "feat", "name": full}]
        name, weapon = match.groups() if (match := _WITH_WEAPON.fullmatch(full)) else (full, None)
        if not self.has("feat", name):
            error = unknown("feat", entry, (*_RULE_FEATS, *self._all("feat")))
            raise InvalidValueError(f'{error} (to keep it as text, use a trait of type "text")')
        limit = {"weapon": weapon} if weapon else {}
        return [{**trait, **limit, "source": name} for trait in self._table("feat", name)["traits"]]

    def _item(self, entry: object) -> Table:
        """An item's table, from a table or from a name such as "+1 silver dagger" or "wand of magic missile"."""
        if isinstance(entry, dict):
            base = self._item(entry["like"]) if isinstance(entry.get("like"), str) else {}
            entry = self._with_spell({key: value for key, value in entry.items() if key != "like" or not base})
            return _named({**base, **entry})
        name = str(entry).strip()
        if self.has("item", name):
            table = self._table("item", name)
            return _named(self._with_spell(table))
        if match := _SPELL_ITEM.fullmatch(name.casefold()):
            use, spell = match[1], self._table("spell", match[2])
            level = max(1, 2 * self.spell(match[2]).level - 1)  # the lowest at which it can be cast
            charges = WAND_CHARGES if use == "wand" else 1
            return {"name": name, "use": use, "spell": spell, "caster_level": level, "charges": charges}
        return self._improved(name)

    def _improved(self, name: str) -> Table:
        rest = name.casefold()
        changes: Table = {}
        while not self.has("item", rest) and (match := _PREFIX.match(rest)):
            plus, masterwork, material, alignment = match.groups()
            changes |= {"enhancement": int(plus)} if plus else {"masterwork": True} if masterwork else {}
            changes |= {"material": material} if material else {}
            changes |= {"alignments": [*changes.get("alignments", []), alignment]} if alignment else {}
            rest = rest[match.end() :]
        base = _named(self._with_spell(self._table("item", rest if self.has("item", rest) else name)))
        part = next((part for part in ("weapon", "armor", "ammunition") if isinstance(base.get(part), dict)), None)
        if part is None:
            raise InvalidValueError(f"{name!r}: only a weapon, armor or ammunition can be improved")
        improved = {**base[part], **changes}
        if part == "weapon":
            improved |= {"name": name, "base": base["weapon"].get("base", rest)}
        elif part == "armor" and (improved.pop("masterwork", False) or "enhancement" in changes):
            improved["check_penalty"] = max(0, self.item(rest).armor.check_penalty - 1)  # type: ignore[union-attr]
        return {**base, "name": name, part: improved}


def _named(item: Table) -> Table:
    """An item's weapon takes the item's name unless it has one."""
    if isinstance(item.get("weapon"), dict):
        return {**item, "weapon": {"name": item.get("name"), **item["weapon"]}}
    return item


def _listed(table: Table, key: str) -> list[Any]:
    entries = table.pop(key, [])
    if not isinstance(entries, list):
        raise InvalidValueError(f"`{key}` must be a list; got {entries!r}")
    return entries


def check_keys(document: Mapping[str, Any], allowed: Iterable[str]) -> None:
    known = list(allowed)
    if (stray := next((key for key in document if key not in known), None)) is not None:
        raise unknown("key", stray, known)


def parse_content(document: Mapping[str, Any], codec: Codec) -> Library:
    check_format(document, FORMAT)
    check_keys(document, ("format", *KINDS))
    return Library.of(document, codec)


def read_creatures(path: FilePath, *, plugins: Iterable[Plugin] = ()) -> list[Creature]:
    """The creatures of a TOML file. `plugins` are needed if it uses a host's own traits. Raises `FileError`."""
    document, codec = parse_toml(read_text(path), str(path)), codec_for(plugins)
    with blaming(str(path)):
        library = parse_content(document, codec)
        if not library.own["creature"]:
            raise InvalidValueError("there is no `[[creature]]` in it")
        return [library.creature(name) for name in library.own["creature"]]


def bestiary() -> list[str]:
    """The names that `Encounter.spawn` knows."""
    return sorted(_bundled("creature"))
