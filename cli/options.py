"""The options that several commands share."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..api.ai import AI
from ..components.surroundings import Ambient
from ..engine.geometry import Cell, Grid
from ..errors import InvalidValueError
from ..formats.lineups import recast
from ..formats.maps import read_map
from ..formats.messages import user_language
from ..formats.mistakes import MistakeError
from ..formats.scenarios import Scenario, read_scenario
from ..formats.variants import vary

DEFAULT_SCENARIO = "temple"


class Language(StrEnum):
    EN = "en"
    FR = "fr"


class Light(StrEnum):
    BRIGHT = "bright"
    SHADOWY = "shadowy"
    MOONLIGHT = "moonlight"
    DARK = "dark"


class Portals(StrEnum):
    WINDOW = "window"
    DOOR = "door"


ScenarioArgument = Annotated[str, typer.Argument(metavar="SCENARIO", help="A TOML file, or a bundled name.")]
OptionalScenario = Annotated[
    str | None,
    typer.Argument(metavar="[SCENARIO]", help=f"A TOML file, or a bundled name. Defaults to {DEFAULT_SCENARIO}."),
]
ContentOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="DIR", help="Add a folder or a file to the bestiary and the spell list. May be repeated."),
]
AgainstOption = Annotated[
    list[str] | None,
    typer.Option(metavar="FILE[:NAME]", help="Fight these creatures, or one of the bestiary. May be repeated."),
]
PartyOption = Annotated[
    list[str] | None, typer.Option(metavar="FILE[:NAME]", help="Put these in the heroes' place. May be repeated.")
]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace files that are there and differ.")]
MapOption = Annotated[
    Path | None,
    typer.Option(
        "--map",
        metavar="FILE",
        help="Fight on this map instead: Universal VTT, Tiled, donjon, Moving AI, text, or ours.",
    ),
]
BlockingOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="LAYERS,IDS",
        help="What blocks on a Tiled map, as in 'Trees,14,20-26,49=floor', or 'none'. May be repeated.",
    ),
]
LegendOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="SYMBOLS=KIND", help="What a text map's symbols are, as in 'T=wall,@=floor'. May be repeated."
    ),
]
PartOption = Annotated[
    str | None, typer.Option(metavar="TITLE", help="One map of a text file that has several, by title or number.")
]
PortalsOption = Annotated[Portals, typer.Option(help="What a Universal VTT portal that is not closed stands for.")]
AtOption = Annotated[list[str] | None, typer.Option(metavar="SIDE=X,Y", help="Start a side here. May be repeated.")]
LightOption = Annotated[Light | None, typer.Option(help="The light over the whole map. Defaults to the scenario's.")]
AIOption = Annotated[
    list[str] | None,
    typer.Option(
        "--ai", metavar="[SIDE=]NAME", help="Who plays every side, or one: simple or tactical. May be repeated."
    ),
]
SwitchOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=VALUE", help="Read a rule another way, as in dying_check=own-turn. May be repeated."),
]
WieldOption = Annotated[
    list[str] | None,
    typer.Option(metavar="CREATURE=WEAPON", help="Change a weapon, as in Fighter=greatsword. May be repeated."),
]
SeedOption = Annotated[int | None, typer.Option(help="The same seed gives the same dice.")]
LanguageOption = Annotated[Language | None, typer.Option(help="Defaults to your locale.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON.")]


def language(chosen: Language | None) -> str:
    return chosen.value if chosen else user_language()


def ambient(chosen: Light | None) -> Ambient | None:
    return chosen.value if chosen else None


def chosen_scenario(
    name: str | None,
    content: list[Path] | None = None,
    against: list[str] | None = None,
    party: list[str] | None = None,
) -> Scenario:
    """With no scenario named, new foes are met in a hall that has room for any."""
    scenario = read_scenario(name or DEFAULT_SCENARIO, content=content)
    if not against and not party:
        return scenario
    return recast(scenario, party=party or (), against=against or (), in_a_hall=name is None and bool(against))


def varied(scenario: Scenario, switches: list[str] | None, wield: list[str] | None) -> Scenario:
    if not switches and not wield:
        return scenario
    values = {name.replace("-", "_"): _typed(value) for name, value in _pairs(switches, "dying_check=own-turn").items()}
    return vary(scenario, switches=values, wield=_pairs(wield, "Fighter=greatsword"))


def _pairs(entries: list[str] | None, example: str) -> dict[str, str]:
    pairs = {}
    for entry in entries or ():
        name, _, value = (part.strip() for part in entry.rpartition("="))
        if not name or not value:
            raise MistakeError("not-a-pair", entry, example=example)
        pairs[name] = value
    return pairs


def _typed(value: str) -> str | int | bool:
    if re.fullmatch(r"\d{1,9}", value, re.ASCII):
        return int(value)
    return {"true": True, "false": False}.get(value.lower(), value)


def chosen_map(
    path: Path | None,
    open_portals: Portals = Portals.WINDOW,
    blocking: list[str] | None = None,
    legend: list[str] | None = None,
    part: str | None = None,
) -> Grid | None:
    if path is None:
        if blocking or legend or part:
            raise InvalidValueError("--blocking, --legend and --part say how to read a map; name it with --map FILE")
        return None
    return read_map(path, open_portals=open_portals.value, blocking=blocking, legend=legend, part=part)


def chosen_ais(entries: list[str] | None, scenario: Scenario, default: str = "simple") -> dict[str, str]:
    """The name of each side's AI. An entry for one side outranks an entry for all, whichever comes first."""
    pairs = [(side.strip(), name.strip()) for side, _, name in (entry.rpartition("=") for entry in entries or ())]
    named = {side: AI.named(name).name for side, name in pairs}
    for_all = named.pop("", default)
    return {entrant.side: for_all for entrant in scenario.entrants} | named


def starting_cells(entries: list[str] | None) -> dict[str, Cell]:
    cells = {}
    for entry in entries or ():
        if not (match := re.fullmatch(r"(.+)=\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*", entry, re.ASCII)):
            raise InvalidValueError(f"--at takes SIDE=X,Y, such as heroes=3,12; got {entry!r}")
        cells[match[1].strip()] = int(match[2]), int(match[3])
    return cells
