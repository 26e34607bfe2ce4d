"""A save is the whole state of a fight, with its map. Loading it runs no command again, but for a pending one."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from ..components.base import AnyComponent, Count, Record, Trait
from ..components.body import CREATURE_PARTS, Body, Identity, Position
from ..components.conditions import Conditions
from ..components.items import Carried, Inventory, Item
from ..components.knowledge import Knowledge, Noticed
from ..components.ruleset import Ruleset
from ..components.turns import LastId, MapEdits, Order, Round
from ..engine.geometry import Grid
from ..engine.world import TABLE, edited
from ..errors import InvalidValueError
from ..systems.space import side_for
from ..systems.spawning import MAX_CREATURES
from .codec import Codec, encode
from .files import MAP_LIMIT, check_json, check_size, decode_text
from .maps import MapData
from .versions import check_format

FORMAT = 1


class Played(Record, frozen=True):
    """A command of the history. It stays plain data, so that a save opens even if the command no longer does."""

    command: dict[str, Any]
    answers: tuple[str, ...] = ()
    checksum: int = 0
    """Of the events that it led to."""


class Save(Record, frozen=True, kw_only=True):
    stonegaze: Literal["save"]
    format: int
    seed: int
    ruleset: dict[str, Any]
    """Every switch, so that a later change of default cannot alter the fight."""
    plugins: tuple[str, ...] = ()
    turn_order: str
    deferring: tuple[str, ...] = ()
    """The sides whose choices wait for an answer."""
    dice: dict[int, Count]
    last_event: int
    entities: dict[int, tuple[AnyComponent, ...]]
    pending: Played | None = None
    history: tuple[Played, ...] = ()
    history_limit: Count | None = None
    forgotten: int = 0
    """How many of the earliest commands the history has dropped."""
    map: MapData

    @property
    def switches(self) -> Ruleset:
        try:
            return msgspec.convert(self.ruleset, Ruleset)
        except msgspec.ValidationError as error:
            raise InvalidValueError(f"ruleset: {error}") from None


def write_save(save: Save) -> str:
    data = msgspec.json.encode(encode(save))
    check_size(len(data), MAP_LIMIT, "the save")  # it would never open, and must not replace one that does
    return data.decode()


def parse_save(data: str | bytes, name: str, codec: Codec) -> Save:
    """Raises `InvalidValueError` or `FileError`."""
    if not isinstance(data, str | bytes):
        raise InvalidValueError(f"a save is text or bytes; got {type(data).__name__}")
    check_size(len(data), MAP_LIMIT, name)
    text = data.removeprefix("\ufeff") if isinstance(data, str) else decode_text(data, name)
    check_json(text.encode(errors="replace"), name, in_step=True)
    try:
        document = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InvalidValueError(f"not a save, or a damaged one: {error}") from None
    if not isinstance(document, dict) or document.get("stonegaze") != "save":
        raise InvalidValueError("this is JSON, but not a Stonegaze save")
    check_format(document, FORMAT)
    have = {plugin.name for plugin in codec.registry.plugins}
    needed = document.get("plugins", [])
    if isinstance(needed, list) and (missing := [name for name in needed if str(name) not in have]):
        raise InvalidValueError(f"the fight was played with the plugins {missing}; pass them as `plugins`")
    for key in ("dice", "entities"):
        if isinstance(table := document.get(key), dict):
            document[key] = {int(k) if k.isascii() and k.isdigit() and len(k) < 19 else k: v for k, v in table.items()}
    return codec.decode(document, Save)


def check_consistent(save: Save, grid: Grid) -> None:
    """Refuse a state that is well typed but that no fight could have reached."""
    rows: dict[int, dict[type[Any], Any]] = {e: {type(p): p for p in parts} for e, parts in save.entities.items()}
    creatures = {entity for entity, row in rows.items() if Identity in row or Position in row}
    if len(creatures) > MAX_CREATURES:
        raise InvalidValueError(f"the save holds more than the limit of {MAX_CREATURES:,} creatures")
    table = rows.get(TABLE, {})
    if edits := table.get(MapEdits):
        edited(grid, edits)
    faults = [*_table_faults(table, creatures, max(rows, default=0))]
    for entity, row in rows.items():
        faults += [f"entity {entity} holds a bare trait" for part in row.values() if isinstance(part, Trait)]
        if entity in creatures:
            faults += [f"creature {entity} {fault}" for fault in _creature_faults(row, rows, creatures, grid)]
    if faults:
        raise InvalidValueError(f"the save is damaged: {faults[0]}")


def _table_faults(table: dict[type[Any], Any], creatures: set[int], highest: int) -> Iterator[str]:
    if table.get(LastId, LastId(0)).value < highest:
        yield "its ids run past the last one given out"
    if (Order in table) != (Round in table):
        yield "it has a round or a turn order, but not both"
    elif Order in table and sorted(table[Order].creatures) != sorted(creatures):
        yield "the turn order does not list its creatures"
    elif Round in table and table[Round].current not in (None, *creatures):
        yield "the turn is that of a creature which is not there"


def _creature_faults(
    row: dict[type[Any], Any], rows: dict[int, dict[type[Any], Any]], creatures: set[int], grid: Grid
) -> Iterator[str]:
    if missing := [kind.__name__ for kind in CREATURE_PARTS if kind not in row]:
        yield f"has no {missing[0]}"
        return
    if not grid.contains((row[Position].x, row[Position].y), (side_for(row[Body]) + 1) // 2):
        yield "is off the map"
    if any(not {Item, Carried} <= rows.get(item, {}).keys() for item in row.get(Inventory, Inventory()).items):
        yield "carries an item that is not there"
    if len((held := row.get(Conditions, Conditions())).names) != len(held.rules):
        yield "has conditions without their rules"
    noticed, known = row.get(Noticed, Noticed()), row.get(Knowledge, Knowledge()).contacts
    if not creatures.issuperset(
        (*noticed.seen_by, *noticed.located_by, *noticed.sensed_by, *(contact.creature for contact in known))
    ):
        yield "knows of, or is known to, a creature that is not there"
