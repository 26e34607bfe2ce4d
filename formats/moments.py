"""A scenario that begins in the middle of a fight. Its `state` holds every entity as a save does."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import msgspec
from msgspec.structs import asdict

from ..components.base import AnyComponent
from ..components.ruleset import Ruleset
from ..engine.geometry import Grid
from ..errors import InvalidValueError
from .codec import Codec, encode
from .files import check_nesting
from .maps import MapData
from .maps.native import map_text
from .saves import FORMAT, Save

State: TypeAlias = dict[int, tuple[AnyComponent, ...]]


def parse_state(text: str, codec: Codec) -> State:
    check_nesting(text, "state")
    try:
        rows = msgspec.json.decode(text, type=dict[int, list[dict[str, Any]]])
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InvalidValueError(f"the state is damaged: {error}") from None
    return codec.decode(rows, State)


def as_save(state: State, grid: Grid, ruleset: Ruleset, seed: int) -> Save:
    """What came before the state is not known, so its history counts as cut short."""
    return Save(
        stonegaze="save",
        format=FORMAT,
        seed=seed,
        ruleset=asdict(ruleset),
        turn_order="Initiative",
        dice={},
        last_event=0,
        entities=state,
        forgotten=1,
        map=MapData.of(grid),
    )


def moment_text(head: Mapping[str, Any], grid: Grid, state: State) -> str:
    """The file, with what people edit at its top. A list of tables in `head` is written a line for each."""
    lines = []
    for key, value in head.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            lines += [f"{key} = [", *(f"    {_inline(table)}," for table in value), "]"]
        elif value or value == 0:
            lines.append(f"{key} = {_inline(value)}")
    entities = (f'"{entity}": [\n{_joined(map(_json, parts), "  ")}\n]' for entity, parts in sorted(state.items()))
    lines += ["", "state = '''{", _joined(entities, ""), "}'''", "", "[map]"]
    return "\n".join((*lines, map_text(grid, "the map").partition("\n")[2]))


def fits_in_toml(data: object) -> bool:
    """TOML has no null."""
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list | tuple) else ()
    return data is not None and all(map(fits_in_toml, parts))


def _joined(lines: Iterable[str], indent: str) -> str:
    return ",\n".join(indent + line for line in lines)


def _json(component: object) -> str:
    return _quoted(encode(component)).replace("'", "\\u0027")


def _quoted(data: object) -> str:
    return json.dumps(data, ensure_ascii=False).replace("\x7f", "\\u007f")


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{key if key.isidentifier() else _quoted(key)} = {_inline(part)}" for key, part in value.items())
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, Sequence) and not isinstance(value, str):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return _quoted(value)
