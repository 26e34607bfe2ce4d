"""Any component as rows of fields, a host's own included, and the way back from typed text."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, fields

from ..components.base import Component, ComponentFamily, Tagged, Traits, type_name
from ..engine.events import Event
from ..errors import FileError, InvalidValueError
from ..formats.codec import Codec
from ..formats.files import parse_toml
from .timeline import Timeline

FieldPath: TypeAlias = tuple[str | int, ...]


class Part(Struct, frozen=True):
    """One component or trait of an entity, before and after an event. None is none."""

    old: Component | None
    new: Component | None
    key: int | None = None
    """Of a trait, among those of its bearer."""
    was: Mapping[FieldPath, object] = {}
    now: Mapping[FieldPath, object] = {}
    """Every field, with a trait's clock and suppressor."""

    @property
    def component(self) -> Component:
        either = self.old if self.new is None else self.new
        assert either is not None
        return either

    @property
    def changed(self) -> bool:
        return self.was != self.now or (self.old is None) != (self.new is None)


def parts_of(timeline: Timeline, event: int, entity: int) -> list[Part]:
    """Those that the event changed come first."""
    before, after = (_listed(timeline.at(max(n, timeline.first - 1)).components(entity)) for n in (event - 1, event))
    parts = []
    for identity in after | before:
        (old, was), (new, now) = (side.get(identity, (None, {})) for side in (before, after))
        parts.append(Part(old, new, identity[1], was, now))
    return sorted(parts, key=lambda part: (not part.changed, part.key is not None))


def last_change(timeline: Timeline, event: int, entity: int, part: Part) -> Event | None:
    """The latest event, up to this one, that changed a part."""
    identity = type(part.component), part.key
    for earlier in reversed(timeline.events[: event - timeline.first + 1]):
        for change in earlier.changes:
            if change.entity == entity:
                old, new = (
                    _listed([side] if side is not None else []).get(identity) for side in (change.old, change.new)
                )
                if old != new:
                    return earlier
    return None


def _listed(parts: Sequence[Component]) -> dict[tuple[type, int | None], tuple[Component, dict[FieldPath, object]]]:
    listed: dict[tuple[type, int | None], tuple[Component, dict[FieldPath, object]]] = {}
    for part in parts:
        if not isinstance(part, Traits):
            listed[type(part), None] = part, dict(_leaves(part))
            continue
        for held in part.held:
            clock = {(name,): getattr(held, name) for name in ("suppressed_by", "due", "turns_left", "paused")}
            extras: dict[FieldPath, object] = {path: value for path, value in clock.items() if value is not None}
            listed[type(held.trait), held.key] = held.trait, dict(_leaves(held.trait)) | extras
    return listed


def _leaves(value: object, path: FieldPath = ()) -> Iterator[tuple[FieldPath, object]]:
    if isinstance(value, Struct):
        if path and isinstance(value, Tagged):
            yield (*path, "type"), type_name(type(value).__name__)
        for name, part in asdict(value).items():
            yield from _leaves(part, (*path, name))
    elif isinstance(value, tuple | list) and any(isinstance(part, Struct) for part in value):
        for index, part in enumerate(value):
            yield from _leaves(part, (*path, index))
    else:
        yield path, value


def _plain(value: object) -> Any:
    """With its defaults too, so that any field can be reached."""
    if isinstance(value, Struct):
        tag = {"type": type_name(type(value).__name__)} if isinstance(value, Tagged) else {}
        return tag | {name: _plain(part) for name, part in asdict(value).items()}
    return [_plain(part) for part in value] if isinstance(value, tuple | list) else value


def edited(codec: Codec, component: Component, path: FieldPath, text: str) -> Component:
    """With one field set to a TOML value. A bare word is text, and "none" is None."""
    table = holder = _plain(component)
    for step in path[:-1]:
        holder = holder[step]
    if path[-1] not in holder:
        raise InvalidValueError(f"the rules keep `{path[-1]}` for themselves")
    try:
        value = parse_toml(f"value = {text}", "the value")["value"]
    except FileError:
        value = None if text.lower() == "none" else text
    try:
        holder[path[-1]] = value
        return _decoded(codec, table)
    except InvalidValueError:
        if not isinstance(value, int | float):
            raise
        holder[path[-1]] = text  # a name or dice that look like a number
        with suppress(InvalidValueError):
            return _decoded(codec, table)
        raise


def made(codec: Codec, kind: type[Component], text: str) -> Component:
    """From its fields as TOML has them on one line: `amount = 5, kind = "su"`."""
    table = parse_toml(f"fields = {{ {text} }}", kind.__name__)["fields"]
    return _decoded(codec, {**table, "type": type_name(kind.__name__)})


def _decoded(codec: Codec, table: object) -> Component:
    component: Any = codec.decode(table, ComponentFamily)
    assert isinstance(component, Component)
    return component


def field_names(kind: type[Component]) -> tuple[list[str], list[str]]:
    """Those that it requires, and the others."""
    return [f.name for f in fields(kind) if f.required], [f.name for f in fields(kind) if not f.required]
