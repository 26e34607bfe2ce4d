"""Scenarios: a map, who stands where, and perhaps a script with what it should lead to."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..components.base import AnyComponent, Name, Positive, Record
from ..components.body import Identity, Side
from ..components.creature import Creature
from ..components.ruleset import Ruleset
from ..components.surroundings import Environment
from ..engine.geometry import Grid
from ..engine.plugin import Plugin
from ..errors import InvalidValueError
from ..systems.objectives import misfit
from ..systems.spawning import MAX_CREATURES
from .bundle import asset_names, toml_asset
from .codec import Codec, codec_for, encode, unknown
from .content import KINDS, Content, Library, key_of
from .file_kinds import kind_of
from .files import MAP_LIMIT, FilePath, is_special, parse_toml, read_bytes, read_text
from .kits import with_kit
from .maps import MapData, read_map
from .maps.uvtt import OpenPortals
from .mistakes import FileMistakeError, MistakeError, blaming, under
from .moments import State, parse_state
from .scenario_story import Task, Tip, Wording
from .scripted_commands import id_of, scripted
from .user_content import ContentSource, content_from, creatures_called
from .versions import check_format

FORMAT = 1
PERSON = "person"
PLAYERS = (PERSON, "tactical", "simple")


class Place(Record, frozen=True):
    creature: Name
    """Its name in the bestiary or in the scenario's content, a file that holds it, or FILE:NAME."""
    side: Name
    at: tuple[int, ...] = ()
    """If no creature has one, the sides are placed apart, wherever the map suits."""
    name: Name | None = None
    add: tuple[AnyComponent, ...] = ()
    spells: tuple[Name, ...] | None = None
    """In place of those that it has prepared, a name for each casting."""
    carried: tuple[Name, ...] = ()
    """Items on top of its own."""


class MapFile(Record, frozen=True):
    """A map beside the scenario, with the options of `read_map`."""

    file: str
    open_portals: OpenPortals = "window"
    blocking: str | int | tuple[str | int, ...] | None = None
    legend: str | dict[str, str] | None = None
    part: str | int | None = None


class Expectation(Record, frozen=True):
    """What should hold once the script has run: a rule in the trace, figures on a sheet, or a winner."""

    rule: Name | None = None
    creature: Name | None = None
    sheet: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    winner: Name | None = None


class ScenarioFile(Record, frozen=True, kw_only=True):
    format: int
    title: str = ""
    goal: str = ""
    briefing: str | Wording = ""
    """The story, told before the fight."""
    lesson: str | Wording = ""
    """What the player must understand to win."""
    objective: Task | None = None
    hint: tuple[Tip, ...] = ()
    player: Name | None = None
    played_by: dict[Name, Name] = {}  # noqa: RUF012 (msgspec copies it)
    """Who has each side in the window: "person", or an AI. Else a person has `player`, and an AI the others."""
    seed: int | None = None
    ruleset: Ruleset = Ruleset()
    environment: Environment = Environment()
    content: str | tuple[str, ...] = ()
    """Files and folders beside it, whose creatures, spells and items it may name."""
    map: dict[str, Any] | str
    place: tuple[Place, ...] = ()
    state: str | None = None
    """In place of `place`: a fight under way, as the inspector writes it."""
    order: tuple[Name, ...] | None = None
    dice: tuple[Positive, ...] = ()
    command: tuple[dict[str, Any], ...] = ()
    expect: tuple[Expectation, ...] = ()


class Entrant(Struct, frozen=True):
    creature: Creature
    side: str
    at: tuple[int, ...] = ()
    """Empty if it is to be placed with the rest of its side."""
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
    content: Content = Content()
    """All that it can name beyond what is bundled."""
    state: State | None = None
    """Every entity of a fight under way. `entrants` then only says who is there."""
    briefing: str | Wording = ""
    lesson: str | Wording = ""
    objective: Task | None = None
    hints: tuple[Tip, ...] = ()
    played_by: dict[str, str] = {}


def scenario_names() -> list[str]:
    return asset_names("scenarios")


def is_save(name: str) -> bool:
    """Of what a person gave for a scenario or a save. A bundled scenario's name outranks a file's."""
    is_file = name not in scenario_names() and os.path.isfile(name)  # noqa: PTH113 (never raises)
    return is_file and kind_of(read_bytes(name, MAP_LIMIT)) == "save"


def read_scenario(source: FilePath, *, plugins: Iterable[Plugin] = (), content: ContentSource = None) -> Scenario:
    """A scenario from a TOML file, or a bundled one by its name. Raises `FileError`.

    `content` names files or folders to add to the bestiary and the spell list.
    """
    name, codec, text = str(source), codec_for(plugins), None
    if isinstance(source, str) and source in scenario_names():
        document = toml_asset(f"scenarios/{source}.toml")
    elif name.replace("-", "").isalnum() and not os.path.exists(name):  # noqa: PTH110 (never raises)
        raise FileMistakeError(name, MistakeError("no-such-scenario", name, scenario_names()))
    else:
        document = parse_toml(text := read_text(source), name)
    given = content_from(content, codec)
    with blaming(name, text):
        return parse_scenario(document, name, codec, given)


def parse_scenario(document: Mapping[str, Any], source: str, codec: Codec, given: Content | None = None) -> Scenario:
    check_format(document, FORMAT)
    folder = Path(source).parent
    for key in document:
        if key not in (known := (*ScenarioFile.__struct_fields__, *KINDS)):
            raise MistakeError("unknown-field", key, known)
    with under("content"):
        beside = codec.decode(document.get("content", ()), str | tuple[str, ...])  # type: ignore[arg-type]
    paths = [_beside(folder, path) for path in ([beside] if isinstance(beside, str) else beside)]
    library = Library.of(document, codec, content_from(paths, codec, given))
    own = {key: value for key, value in document.items() if key not in KINDS}
    file = codec.decode(_with_components(own, library), ScenarioFile)
    with under("state"):
        state = None if file.state is None else parse_state(file.state, codec)
        if state is not None and (file.place or file.order):
            raise InvalidValueError("a `state` says who stands where and who acts; leave out `place` and `order`")
    present = _present(state or {})
    if not 0 < (placed := len(present or file.place)) <= MAX_CREATURES:
        raise InvalidValueError(f"a scenario places from 1 to {MAX_CREATURES:,} creatures; got {placed:,}")
    entrants = present or _entrants(file.place, library, folder)
    _check_names(file, entrants, codec, [f"#{entity}" for entity in state or ()])
    with under("map"):
        grid = _grid(file.map, folder, codec)
    return Scenario(
        source=source,
        title=file.title or Path(source).stem,
        goal=file.goal,
        player=file.player or entrants[0].side,
        seed=file.seed,
        ruleset=file.ruleset,
        environment=file.environment,
        grid=grid,
        entrants=entrants,
        order=file.order,
        dice=file.dice,
        script=file.command,
        expectations=file.expect,
        content=library.content,
        briefing=file.briefing,
        lesson=file.lesson,
        objective=file.objective,
        hints=file.hint,
        played_by=file.played_by,
        state=state,
    )


def _present(state: State) -> tuple[Entrant, ...]:
    rows: Iterable[dict[type, Any]] = ({type(part): part for part in parts} for parts in state.values())
    return tuple(
        Entrant(Creature(name=row[Identity].name, hp=1), row[Side].name) for row in rows if {Identity, Side} <= {*row}
    )


def _beside(folder: Path, path: str) -> Path:
    """A scenario written on Windows opens anywhere."""
    if (written := path.replace("\\", "/")).startswith("//"):
        raise InvalidValueError(f"{path!r} is on another machine; put it beside the scenario")
    beside = folder / written
    if is_special(beside):
        raise InvalidValueError(f"{path!r} is a pipe or a device, and reading it might never end")
    return beside


def _with_components(document: dict[str, Any], library: Library) -> dict[str, Any]:
    """With the spells, poisons and creatures that each `add` names written in full."""
    if not isinstance(document.get("place"), list):
        return document
    places = list(document["place"])
    for number, place in enumerate(places):
        if isinstance(place, dict) and isinstance(place.get("add"), list):
            places[number] = {**place, "add": []}
            for index, table in enumerate(place["add"]):
                with under("place", number, "add", index):
                    places[number]["add"].append(encode(library.component(table)))
    return {**document, "place": places}


def _check_names(file: ScenarioFile, entrants: Sequence[Entrant], codec: Codec, ids: Iterable[str]) -> None:
    sides = {entrant.side for entrant in entrants}
    stand_ins = {key_of(entrant.creature.name): 0 for entrant in entrants} | dict.fromkeys(ids, 0)
    with under("player"):
        if file.player is not None and file.player not in sides:
            raise unknown("side", file.player, sides)
    for side, player in file.played_by.items():
        with under("played_by", side):
            if side not in sides:
                raise unknown("side", side, sides)
            if player not in PLAYERS:
                raise unknown("AI", player, PLAYERS)
    for number, name in enumerate(file.order or ()):
        with under("order", number):
            id_of(name, stand_ins)
    for number, wish in enumerate(file.expect):
        with under("expect", number):
            if wish.creature:
                id_of(wish.creature, stand_ins)
            if wish.winner and wish.winner not in sides:
                raise unknown("side", wish.winner, sides)
    for number, tip in enumerate(file.hint):
        with under("hint", number):
            for name in filter(None, (tip.turn, tip.sees)):
                id_of(name, stand_ins)
    if task := file.objective:
        with under("objective"):
            if task.side and task.side not in sides:
                raise unknown("side", task.side, sides)
            for name in task.creatures:
                id_of(name, stand_ins)
            if fault := misfit(task.kind, bool(task.creatures), bool(task.cells), task.rounds is not None):
                raise MistakeError(f"objective-{fault[0].replace(' ', '-')}", task.kind, field=fault[1])
    for number, table in enumerate(file.command):
        with under("command", number):
            scripted(table, stand_ins, codec)


def _grid(written: dict[str, Any] | str, folder: Path, codec: Codec) -> Grid:
    if isinstance(written, dict) and written.keys().isdisjoint(MapFile.__struct_fields__):
        return codec.decode(written, MapData).to_grid()
    named = MapFile(written) if isinstance(written, str) else codec.decode(written, MapFile)
    path = _beside(folder, named.file)
    return read_map(
        path, open_portals=named.open_portals, blocking=named.blocking, legend=named.legend, part=named.part
    )


def _entrants(places: Sequence[Place], library: Library, folder: Path) -> tuple[Entrant, ...]:
    kinds: dict[str, Creature] = {}
    entrants = []
    for number, place in enumerate(places):
        with under("place", number):
            if bool(place.at) != bool(places[0].at):
                raise MistakeError("at-for-all-or-none")
            if place.creature not in kinds:
                _beside(folder, place.creature)
                found = creatures_called(place.creature.replace("\\", "/"), library, folder)
                if len(found) > 1:
                    raise which_of(place.creature, found)
                kinds[place.creature] = found[0]
            made = with_kit(kinds[place.creature], place.spells, place.carried, library)
            entrants.append(Entrant(made, place.side, place.at, place.add))
    return named_apart(entrants, [place.name or kinds[place.creature].name for place in places])


def which_of(file: str, creatures: Sequence[Creature]) -> MistakeError:
    names = ", ".join(repr(creature.name) for creature in creatures)
    return MistakeError("which-creature", file, count=len(creatures), first=creatures[0].name, names=names)


def named_apart(entrants: Sequence[Entrant], names: Sequence[str]) -> tuple[Entrant, ...]:
    """Under these names, numbered where they would be shared."""
    totals, taken = Counter(map(key_of, names)), set(map(key_of, names))
    numbers = {key: count(1) for key in totals}
    renamed = []
    for entrant, name in zip(entrants, names, strict=True):
        if totals[key_of(name)] > 1:
            numbered = (f"{name} {number}" for number in numbers[key_of(name)])
            name = next(each for each in numbered if key_of(each) not in taken)
        made = entrant.creature
        renamed.append(replace(entrant, creature=replace(made, name=name, species=made.species or made.name.lower())))
    return tuple(renamed)
