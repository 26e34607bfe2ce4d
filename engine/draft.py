"""A layer of changes over the world. A finished command commits it; refusals, odds and previews drop it."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from ..components.base import Component, Trait, Traits
from ..components.body import Identity, Position
from ..components.turns import LastId, MapEdits
from ..errors import InvalidValueError
from .events import Change
from .geometry import Grid, Point
from .geometry.outlook import Box
from .world import BUCKET, NO_ROW, TABLE, Row, World

C = TypeVar("C", bound=Component)
F = TypeVar("F")
T = TypeVar("T", bound=Trait)

_WIDEST_SPACE = 6
_FEW = 24  # creatures; up to this many, to try them all is quicker than the spatial index
_NOTHING: frozenset[type[Any]] = frozenset()


class _Rows(dict[int, Row]):
    """The rows that a draft has read or written. Others come from the world."""

    __slots__ = ("committed",)
    committed: dict[int, Row]

    def __missing__(self, entity: int) -> Row:
        row = self[entity] = self.committed.get(entity, NO_ROW)
        return row


class Draft:
    """Reads and writes components by our own entity ids."""

    def __init__(self, world: World, parent: "Draft | None" = None) -> None:
        self.world = world
        self.rows: _Rows = _Rows(parent.rows if parent else ())
        self.rows.committed = world.rows
        self.changed: dict[int, frozenset[type[Any]]] = dict(parent.changed) if parent else {}
        self.kinds: frozenset[type[Any]] = parent.kinds if parent else world.kinds
        """The classes that some entity has, or has had since the last commit."""
        self._moved: frozenset[int] = parent._moved if parent else frozenset()
        if parent and parent._answers is None:
            parent._answers = {}
        self._answers: dict[Hashable, Any] | None = parent._answers if parent else world.answers
        self.unsettled: dict[int, Row] = {}
        """Each entity written since the rules last settled, as it was before."""
        self._unreported: list[Change] = []
        self._mine: set[int] = set()
        if parent:
            parent._mine.clear()

    def get(self, entity: int, kind: type[C]) -> C | None:
        """The component of this class, or for a trait the newest active one."""
        return self.rows[entity].get(kind)

    def need(self, entity: int, kind: type[C]) -> C:
        try:
            found: C = self.rows[entity][kind]
        except KeyError:
            what = f"creature {entity!r}" if kind is Identity else f"entity {entity!r} with {kind.__name__}"
            raise InvalidValueError(f"there is no {what} in this fight") from None
        return found

    def has(self, entity: int, kind: type[Component]) -> bool:
        return kind in self.rows[entity]

    def traits(self, entity: int, kind: type[T]) -> tuple[T, ...]:
        """Every active trait of this class, oldest first."""
        return self.rows[entity].active.get(kind, ())

    def memo(self, entity: int) -> dict[object, Any]:
        """A cache for what rests on this entity's own components alone. It empties when they change."""
        return self.rows[entity].memo

    def recall(self, key: Hashable, work: Callable[[], F]) -> F:
        """`work()`, remembered until anything is written. Drafts that hold the same state share what they recall."""
        if self._answers is None:
            self._answers = {}
        answers = self._answers
        if key not in answers:
            answers[key] = work()
        found: F = answers[key]
        return found

    def set(self, entity: int, component: Component) -> None:
        """Set plain state. Traits go through the rules' `attach`, which starts their clock."""
        if isinstance(component, Trait):
            raise InvalidValueError(f"{type(component).__name__} is a trait: attach it instead of setting it")
        self._put(entity, type(component), component)

    def clear(self, entity: int, kind: type[Component]) -> None:
        self._put(entity, kind, None)

    def _put(self, entity: int, kind: type[Component], new: Component | None) -> None:
        row = self.rows[entity]
        old = row.get(kind)
        if old == new:
            return
        if entity not in self._mine or entity not in self.unsettled:
            self.unsettled.setdefault(entity, row)
            self._mine.add(entity)
            row = self.rows[entity] = Row(row)
        kinds = row.put(kind, new)
        self._answers = None
        self.changed[entity] = self.changed.get(entity, _NOTHING) | kinds
        if kind is Position:
            self._moved |= {entity}
        if not kinds <= self.kinds:
            self._meet(kinds)
        self._unreported.append(Change(entity, old, new))

    def _meet(self, kinds: Iterable[type[Any]]) -> None:
        self.kinds = self.kinds.union(kinds)

    def lay(self, entity: int, row: Row) -> None:
        """Show an entity as it is in another draft, in one that is only to be read."""
        self.rows[entity] = row
        self._answers = None
        self._meet(row)

    def substitute(self, entity: int, component: Component) -> None:
        """Put a component in place as if it had been there all along: nothing settles, and nothing is reported."""
        row = self.rows[entity] = Row(self.rows[entity])
        self.changed[entity] = self.changed.get(entity, frozenset()) | row.put(type(component), component)
        self._mine.discard(entity)
        self._answers = None
        if isinstance(component, Position):
            self._moved |= {entity}
        if type(component) not in self.kinds or isinstance(component, Traits):
            self._meet(row)

    def take_changes(self) -> tuple[Change, ...]:
        changes = tuple(self._unreported)
        self._unreported.clear()
        return changes

    def create(self) -> int:
        """A new id, never used before."""
        last = self.get(TABLE, LastId)
        entity = last.value + 1 if last else 1
        self.set(TABLE, LastId(entity))
        return entity

    def destroy(self, entity: int) -> None:
        for component in self.rows[entity].stored():
            self.clear(entity, type(component))

    def holders(self, kind: type[Component]) -> list[int]:
        """The entities that have a component, or an active trait, of this class, by id."""
        if kind not in self.kinds:
            return []
        committed = self.world.holders.get(kind, ())
        touched = [entity for entity, kinds in self.changed.items() if kind in kinds]
        if not touched:
            return sorted(committed)
        return sorted({*committed}.difference(touched).union(e for e in touched if kind in self.rows[e]))

    def survey(self, kind: type[Component], sum_up: Callable[["Draft"], F]) -> F:
        """`sum_up(draft)`, which reads only components of this class, remembered until one of them changes."""
        if any(kind in kinds for kinds in self.changed.values()):
            return sum_up(self)
        known = self.world.surveys.setdefault(kind, {})
        if sum_up not in known:
            known[sum_up] = sum_up(Draft(self.world))  # this draft may be older than the last commit
        found: F = known[sum_up]
        return found

    def any_has(self, kind: type[Component]) -> bool:
        """A quick test. It may still say yes of a class whose last holder this draft has removed."""
        return kind in self.kinds

    def near(self, at: Point, distance: int) -> list[int]:
        """By id, the creatures that may be within `distance` of a space. Some may be farther."""
        far = distance + _WIDEST_SPACE - 1
        return self.within((at[0] - distance, at[1] - distance, at[0] + far, at[1] + far))

    def within(self, box: Box) -> list[int]:
        """By id, the creatures whose space may touch a box."""
        left, top, right, bottom = box[0] - _WIDEST_SPACE + 1, box[1] - _WIDEST_SPACE + 1, box[2], box[3]
        found = self.world.holders.get(Position) or set()
        if len(found) > _FEW:
            found, grid, buckets = set(), self.world.first_grid, self.world.buckets
            for x in range(max(left, 0) // BUCKET, min(right, grid.width - 1) // BUCKET + 1):
                for y in range(max(top, 0) // BUCKET, min(bottom, grid.height - 1) // BUCKET + 1):
                    found.update(buckets.get((x, y), ()))
        rows = self.rows
        return [
            entity
            for entity in sorted(found | self._moved)
            if (place := rows[entity].get(Position)) and left <= place.x <= right and top <= place.y <= bottom
        ]

    @property
    def grid(self) -> Grid:
        edits = self.rows[TABLE].get(MapEdits)
        return self.world.first_grid if edits is None else self.world.grid_with(edits)

    def about_map(self, fact: Callable[..., F], *args: Hashable) -> F:
        """`fact(grid, *args)`, remembered for as long as the map stays as it is."""
        if self.world.on_step:
            self.world.on_step(2)
        found: F = self.world.about_map(self.get(TABLE, MapEdits), fact, *args)
        return found

    def fingerprint(self) -> Hashable:
        """Equal for two drafts of one world that hold the same state."""
        committed = self.world.rows
        return frozenset(
            (entity, kind, _hashable(part))
            for entity, kinds in self.changed.items()
            for kind in kinds
            if (part := self.rows[entity].get(kind)) != committed.get(entity, NO_ROW).get(kind)
        )

    def commit(self) -> None:
        self.world.commit(self.rows, self.changed)
        self._mine.clear()


def _hashable(component: Component | None) -> Hashable:
    try:
        hash(component)
    except TypeError:  # a host's component that holds a list or a dict
        return repr(component)
    return component
