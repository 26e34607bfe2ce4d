"""A scenario's commands, which have creatures' names where a fight has their ids."""

from collections.abc import Callable, Mapping
from typing import Any

from ..components.turns import Command
from .codec import Codec, unknown
from .content import key_of
from .mistakes import under

_CREATURE_FIELDS = ("actor", "target", "targets", "then", "after", "watched", "creature")


def scripted(table: Mapping[str, Any], ids: Mapping[str, int], codec: Codec) -> tuple[Command, tuple[str, ...]]:
    """A command of the script, and the `answers` to the choices that come up in it."""
    with under("answers"):
        answers = codec.decode(table.get("answers", ()), tuple[str, ...])
    return codec.command(_with_ids({key: table[key] for key in table if key != "answers"}, ids)), answers


def id_of(name: object, ids: Mapping[str, int]) -> int:
    """`ids` is by `key_of` each name."""
    if not isinstance(name, str) or key_of(name) not in ids:
        raise unknown("placed creature", name, ids)
    return ids[key_of(name)]


def _with_ids(command: Mapping[str, Any], ids: Mapping[str, int]) -> dict[str, Any]:
    """A scripted command with each creature's name replaced by its id."""
    return _with_creatures(command, lambda name: id_of(name, ids))


def with_names(command: Mapping[str, Any], names: Mapping[int, str]) -> dict[str, Any]:
    return _with_creatures(command, lambda creature: names.get(creature, f"#{creature}"))


def _with_creatures(command: Mapping[str, Any], other: Callable[[Any], object]) -> dict[str, Any]:
    def resolved(key: str, value: Any) -> Any:
        if key == "action" and isinstance(value, dict):
            return _with_creatures(value, other)
        if key not in _CREATURE_FIELDS or isinstance(value, dict):
            return value
        return [other(each) for each in value] if isinstance(value, list | tuple) else other(value)

    return {key: resolved(key, value) for key, value in command.items()}
