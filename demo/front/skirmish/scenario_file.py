"""A skirmish as a scenario file that needs no other: its map, and any creature that is not ours, are written in it."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import tomli_w

from ....components.creature import Creature
from ....formats.content import Table, key_of
from ....formats.maps.native import map_text
from ....formats.scenarios import FORMAT
from . import recruits
from .lineup import Lineup


def scenario_text(lineup: Lineup) -> str:
    """Raises `FileError` if its map is too large to write."""
    names, tables = _creatures(lineup)
    head = tomli_w.dumps({"format": FORMAT, "title": lineup.title, "player": lineup.player})
    parts = {
        "played_by": {side: lineup.players[side] for side in lineup.sides_present},
        "ruleset": recruits.table_of(lineup.ruleset),
        "environment": {key: value for key, value in recruits.table_of(lineup.environment).items() if key != "type"},
    }
    lines = [head, "place = [", *(f"    {_inline(place)}," for place in _places(lineup, names)), "]"]
    lines += (f"\n{tomli_w.dumps({key: part}).rstrip()}" for key, part in parts.items() if part)
    lines += ("\n[[creature]]\n" + "\n".join(f"{_key(k)} = {_inline(v)}" for k, v in table.items()) for table in tables)
    return "\n".join([*lines, "", "[map]", map_text(lineup.grid, lineup.title).partition("\n")[2]])


def _creatures(lineup: Lineup) -> tuple[dict[Creature, str], list[Table]]:
    """What the file calls each kind, and the tables of those that are not ours."""
    kinds = dict.fromkeys(member.creature for member in lineup.members)
    names = {kind: name for kind in kinds if (name := recruits.bundled_name(kind))}
    taken, tables = set(recruits.bundled()), []
    for kind in (kind for kind in kinds if kind not in names):
        # A table of the same name as another, or as one of ours, would take its place.
        free = (kind.name if number == 1 else f"{kind.name[:190]} ({number})" for number in count(1))
        names[kind] = next(name for name in free if key_of(name) not in taken)
        taken.add(key_of(names[kind]))
        renamed = {"name": names[kind], "species": kind.species or kind.name.lower()}
        tables.append(recruits.table_of(kind) | (renamed if names[kind] != kind.name else {}))
    return names, tables


def _places(lineup: Lineup, names: dict[Creature, str]) -> Iterator[Table]:
    for member in lineup.members:
        place = {"creature": names[member.creature], "side": member.side, "at": member.at}
        if key_of(names[member.creature]) != key_of(member.creature.name):
            place["name"] = member.creature.name
        yield place | ({"add": recruits.table_of(member.add)} if member.add else {})


def _inline(data: Any) -> str:
    """On one line. A TOML writer would give each coordinate a line of its own, and people edit these files."""
    if isinstance(data, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_inline(part)}" for key, part in data.items()) + " }"
    if isinstance(data, list | tuple):
        return f"[{', '.join(map(_inline, data))}]"
    return tomli_w.dumps({"x": data}).removeprefix("x = ").rstrip("\n")


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
