"""The committed state: esper entities, and an index of them that rules read without touching esper's queries."""

import threading
import weakref
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from functools import lru_cache, partial
from itertools import count
from typing import Any

import esper

from ..components.base import Component, Trait, Traits
from ..components.body import Body, Position, Squeezing
from ..components.turns import MapEdits
from ..errors import InvalidValueError
from .geometry import Cube, Grid

TABLE = 0
"""The entity that holds the state of the fight as a whole."""
BUCKET = 16  # squares a side of one cell of the spatial index

_PLACING = frozenset({Position, Body, Squeezing})
_world_numbers = count(1)
_esper_lock = threading.RLock()
"""esper's current world is one global, which encounters on several threads must switch in turn."""
_lodgers: "weakref.WeakValueDictionary[tuple[str, int], World]" = weakref.WeakValueDictionary()
"""Which encounter last put a creature on each entity of a host's world."""


class Row(dict[type[Any], Any]):
    """One entity's components by class. A row is never changed once another draft or the world can see it."""

    __slots__ = ("active", "memo", "space")

    def __init__(self, other: "Row | None" = None) -> None:
        self.active: dict[type[Any], tuple[Any, ...]] = {} if other is None else other.active
        self.memo: dict[object, Any] = {} if other is None else other.memo
        self.space: tuple[Cube, int] | None = None if other is None else other.space
        """The room that it takes up, once a rule has worked it out. Nothing is asked for more often."""
        if other:
            self.update(other)

    def put(self, kind: type[Component], component: Component | None) -> set[type[Any]]:
        """Set or clear one component. Returns the classes that changed, those of standing traits included."""
        if component is None:
            del self[kind]
        else:
            self[kind] = component
        if kind.affects_figures:
            self.memo = {}
        if kind in _PLACING:
            self.space = None
        return {kind, *self._stand(component)} if kind is Traits else {kind}

    def _stand(self, traits: Component | None) -> Iterator[type[Any]]:
        """The one gate: only traits that nothing suppresses are active, and the newest of each class stands."""
        before, self.active = self.active, {}
        for held in traits.held if isinstance(traits, Traits) else ():
            if (trait := held.trait if held.suppressed_by is None else held.residue) is not None:
                self.active[type(trait)] = (*self.active.get(type(trait), ()), trait)
        for kind in before | self.active:
            if kind not in self.active:
                del self[kind]
                yield kind
            elif self.active[kind] != before.get(kind):
                self[kind] = self.active[kind][-1]
                yield kind

    def stored(self) -> list[Component]:
        """What a save holds: all but the standing copies of traits."""
        return sorted((part for part in self.values() if not isinstance(part, Trait)), key=lambda p: type(p).__name__)


NO_ROW = Row()


class World:
    """Every entity of one encounter, kept in an esper world of its own or in a host's."""

    def __init__(self, grid: Grid, name: str | None = None) -> None:
        self.first_grid = grid
        self.rows: dict[int, Row] = {}
        self.holders: dict[type[Any], set[int]] = {}
        self._kinds: frozenset[type[Any]] | None = None
        self.buckets: dict[tuple[int, int], set[int]] = {}
        self.entities: dict[int, int] = {}
        self.borrowed: set[int] = set()
        self.on_step: Callable[[int], None] | None = None
        """Told of the rules' work as it goes, by whoever runs it in slices. It may keep them waiting."""
        self.grid_with, self.about_map = _memory_of(grid)
        self.answers: dict[Hashable, Any] = {}
        """What has been worked out about the committed state as a whole."""
        self.surveys: dict[type[Any], dict[Hashable, Any]] = {}
        """The same, of all the components of one class. It lasts until one of those changes."""
        self.name = name or f"stonegaze-{next(_world_numbers)}"
        self._discard = None if name else weakref.finalize(self, _delete_world, self.name)

    @property
    def kinds(self) -> frozenset[type[Any]]:
        """The classes that some entity has."""
        if self._kinds is None:
            self._kinds = frozenset(kind for kind, holders in self.holders.items() if holders)
        return self._kinds

    @contextmanager
    def _entered(self) -> Iterator[None]:
        with _esper_lock:
            previous = esper.current_world
            if previous == self.name:
                yield
                return
            try:
                esper.switch_world(self.name)
                yield
            finally:
                esper.switch_world(previous)

    def detached(self, rows: dict[int, Row]) -> "World":
        """Another state on the same map, only to be read. It is in no esper world."""
        other = copy(self)
        other.rows, other.holders, other.buckets, other.entities = rows, {}, {}, {}
        other._kinds, other.answers, other.surveys, other.on_step = None, {}, {}, None
        holders = other.holders
        for entity, row in rows.items():
            for kind in row:
                if kind in holders:
                    holders[kind].add(entity)
                else:
                    holders[kind] = {entity}
            if at := row.get(Position):
                other.buckets.setdefault((at.x // BUCKET, at.y // BUCKET), set()).add(entity)
        return other

    def check_host_entity(self, entity: int) -> None:
        with self._entered():
            if not esper.entity_exists(entity):
                raise InvalidValueError(f"the esper world {self.name!r} has no entity {entity!r}")
        if entity in self.entities.values():
            raise InvalidValueError(f"the esper entity {entity} is already in this encounter")

    def borrow(self, our_id: int, entity: int) -> None:
        """Put the components of `our_id` on a host's entity, which then outlives them."""
        if (earlier := _lodgers.get((self.name, entity))) is not None:
            earlier._move_out(entity)
        _lodgers[self.name, entity] = self
        self.entities[our_id] = entity
        self.borrowed.add(our_id)

    def _move_out(self, entity: int) -> None:
        """Another encounter wants a host's entity, so the creature on it goes to one of our own."""
        our_id = next((our_id for our_id in self.borrowed if self.entities.get(our_id) == entity), None)
        if our_id is None or (row := self.rows.get(our_id)) is None:
            return
        with self._entered():
            if esper.try_component(entity, Position) is row.get(Position):  # or the host has cleared its world since
                for kind in row:
                    esper.try_remove_component(entity, kind)
                self.entities[our_id] = esper.create_entity(*row.values())
                self.borrowed.remove(our_id)

    def commit(self, rows: Mapping[int, Row], changed: Mapping[int, Iterable[type[Any]]]) -> None:
        self.answers = {}
        with self._entered():
            for our_id in sorted(changed):
                old, new = self.rows.get(our_id, NO_ROW), rows[our_id]
                if our_id not in self.entities:
                    self.entities[our_id] = esper.create_entity()
                for kind in changed[our_id]:
                    self._write(our_id, kind, old.get(kind), new.get(kind))
                self.rows[our_id] = new
                if not new:
                    self._forget(our_id)

    def _write(self, our_id: int, kind: type[Any], old: Component | None, new: Component | None) -> None:
        entity = self.entities[our_id]
        self.surveys.pop(kind, None)
        if new is None or old is None:
            holders = self.holders.setdefault(kind, set())
            (holders.discard if new is None else holders.add)(our_id)
            if len(holders) <= 1:
                self._kinds = None
        if isinstance(old, Position):
            self.buckets[old.x // BUCKET, old.y // BUCKET].discard(our_id)
        if isinstance(new, Position):
            self.buckets.setdefault((new.x // BUCKET, new.y // BUCKET), set()).add(our_id)
        if not esper.entity_exists(entity):
            return  # the host deleted it; the creature fights on until it is despawned
        if new is not None:
            esper.add_component(entity, new)
        elif esper.has_component(entity, kind):
            esper.remove_component(entity, kind)

    def _forget(self, our_id: int) -> None:
        del self.rows[our_id]
        entity = self.entities.pop(our_id)
        if our_id not in self.borrowed and esper.entity_exists(entity):
            esper.delete_entity(entity, immediate=True)

    def close(self) -> None:
        """Leave esper as it was found. The rows stay readable."""
        rows, holders, buckets = dict(self.rows), self.holders, self.buckets
        if self._discard is None and self.name in esper.list_worlds():
            self.holders = {}
            self.buckets = {bucket: set() for bucket in buckets}
            self.commit(dict.fromkeys(rows, NO_ROW), rows)
        elif self._discard is not None:
            self._discard()
        self.rows, self.holders, self.buckets, self.entities = rows, holders, buckets, {}
        self._kinds, self.answers = None, {}


def edited(grid: Grid, edits: MapEdits) -> Grid:
    changed = grid.edited(cells=dict(edits.cells), lights=dict(edits.lights)) if edits.cells or edits.lights else grid
    return changed.edited(doors=dict(edits.doors)) if edits.doors else changed


@lru_cache(maxsize=4)
def _memory_of(grid: Grid) -> tuple[Callable[[MapEdits], Grid], Callable[..., Any]]:
    """Fights on one map share what is known of it, and of its edited forms, since doors swing back and forth."""
    grid_with = lru_cache(maxsize=16)(partial(edited, grid))
    return grid_with, lru_cache(maxsize=8192)(partial(_about_map, grid, grid_with))


def _about_map(
    first: Grid,
    grid_with: Callable[[MapEdits], Grid],
    edits: MapEdits | None,
    fact: Callable[..., Any],
    *args: Hashable,
) -> Any:
    return fact(first if edits is None else grid_with(edits), *args)


def _delete_world(name: str) -> None:
    with _esper_lock, suppress(KeyError, PermissionError):  # never used, or a host has made it the current one
        esper.delete_world(name)
