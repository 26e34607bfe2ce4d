"""Scenarios: a map, who stands where, and perhaps a script with what it should lead to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..components.base import AnyComponent, Name, Positive, Record
from ..components.creature import Creature
from ..components.ruleset import Ruleset
from ..components.surroundings import Environment
from ..engine.geometry import Grid
from ..engine.plugin import Plugin
from ..errors import FileError, InvalidValueError
from ..systems.spawning import MAX_CREATURES
from .bundle import asset_names, toml_asset
from .codec import Codec, codec_for, unknown
from .content import KINDS, Library, blaming, check_format
from .files import FilePath, parse_toml, read_text
from .map_picture import check_picture
from .maps import MapData, read_map

FORMAT = 1
_CREATURE_FIELDS = ("actor", "target", "targets", "then", "after", "watched", "creature")


class _Place(Record, frozen=True):
    creature: Name
    side: Name
    at: tuple[int, ...]
    name: Name | None = None
    add: tuple[AnyComponent, ...] = ()


class Expectation(Record, frozen=True):
    """What should hold once the script has run: a rule in the trace, figures on a sheet, or a winner."""

    rule: Name | None = None
    creature: Name | None = None
    sheet: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    winner: Name | None = None


class _File(Record, frozen=True, kw_only=True):
    format: int
    title: str = ""
    goal: str = ""
    player: Name | None = None
    seed: int | None = None
    ruleset: Ruleset = Ruleset()
    environment: Environment = Environment()
    map: MapData | str
    place: tuple[_Place, ...]
    order: tuple[Name, ...] | None = None
    dice: tuple[Positive, ...] = ()
    command: tuple[dict[str, Any], ...] = ()
    expect: tuple[Expectation, ...] = ()


class Entrant(Struct, frozen=True):
    creature: Creature
    side: str
    at: tuple[int, ...]
    add: tuple[AnyComponent, ...] = ()


class Scenario(Struct, frozen=True, kw_only=True):
    source: str
    """Its file, or its bundled name."""
    title: str
    goal: str
    player: str
    """The side that a person plays."""
    seed: int | None
    ruleset: Ruleset
    environment: Environment
    grid: Grid
    entrants: tuple[Entrant, ...]
    order: tuple[str, ...] | None
    dice: tuple[int, ...]
    script: tuple[dict[str, Any], ...]
    """Commands as tables, with names where they will have ids."""
    expectations: tuple[Expectation, ...]


def scenario_names() -> list[str]:
    return asset_names("scenarios")


def read_scenario(source: FilePath, *, plugins: Iterable[Plugin] = ()) -> Scenario:
    """A scenario from a TOML file, or a bundled one by its name. Raises `FileError`."""
    name, codec = str(source), codec_for(plugins)
    if isinstance(source, str) and source in scenario_names():
        document = toml_asset(f"scenarios/{source}.toml")
    elif name.replace("-", "").isalnum() and not Path(name).exists():
        raise FileError(f"{name}: no such file, and {unknown('bundled scenario', name, scenario_names())}")
    else:
        document = parse_toml(read_text(source), name)
    with blaming(name):
        return parse_scenario(document, name, codec)


def parse_scenario(document: Mapping[str, Any], source: str, codec: Codec) -> Scenario:
    check_format(document, FORMAT)
    library = Library.of(document, codec)
    file = codec.decode({key: value for key, value in document.items() if key not in KINDS}, _File)
    if not 0 < len(file.place) <= MAX_CREATURES:
        raise InvalidValueError(f"a scenario places from 1 to {MAX_CREATURES:,} creatures; got {len(file.place):,}")
    entrants = _entrants(file.place, library)
    sides = list(dict.fromkeys(entrant.side for entrant in entrants))
    if file.player is not None and file.player not in sides:
        raise unknown("side", file.player, sides)
    stand_ins = {entrant.creature.name.casefold(): 0 for entrant in entrants}
    for name in (*(file.order or ()), *(wish.creature for wish in file.expect if wish.creature)):
        id_of(name, stand_ins)
    for table in file.command:
        codec.command(with_ids(table, stand_ins))
    return Scenario(
        source=source,
        title=file.title or Path(source).stem,
        goal=file.goal,
        player=file.player or sides[0],
        seed=file.seed,
        ruleset=file.ruleset,
        environment=file.environment,
        grid=read_map(Path(source).parent / file.map) if isinstance(file.map, str) else grid_of(file.map),
        entrants=entrants,
        order=file.order,
        dice=file.dice,
        script=file.command,
        expectations=file.expect,
    )


def grid_of(data: MapData) -> Grid:
    if data.picture is not None:
        check_picture(data.picture)
    return data.to_grid()


def _entrants(places: tuple[_Place, ...], library: Library) -> tuple[Entrant, ...]:
    """Creatures that would share a name are numbered."""
    kinds = {kind: library.creature(kind) for kind in dict.fromkeys(place.creature for place in places)}
    names = [place.name or kinds[place.creature].name for place in places]
    totals, so_far = Counter(map(str.casefold, names)), Counter[str]()
    entrants = []
    for place, name in zip(places, names, strict=True):
        made = kinds[place.creature]
        so_far[name.casefold()] += 1
        unique = f"{name} {so_far[name.casefold()]}" if totals[name.casefold()] > 1 else name
        renamed = replace(made, name=unique, species=made.species or made.name.lower())
        entrants.append(Entrant(renamed, place.side, place.at, place.add))
    return tuple(entrants)


def id_of(name: object, ids: Mapping[str, int]) -> int:
    if not isinstance(name, str) or name.casefold() not in ids:
        raise unknown("placed creature", name, ids)
    return ids[name.casefold()]


def with_ids(command: Mapping[str, Any], ids: Mapping[str, int]) -> dict[str, Any]:
    """A scripted command with each creature's name replaced by its id."""

    def resolved(key: str, value: Any) -> Any:
        if key == "action" and isinstance(value, dict):
            return with_ids(value, ids)
        if key not in _CREATURE_FIELDS or isinstance(value, dict):
            return value
        return [id_of(name, ids) for name in value] if isinstance(value, list) else id_of(value, ids)

    return {key: resolved(key, value) for key, value in command.items()}
