"""The options that say which fight is meant, and how to read its map."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ..api.ai import AI
from ..engine.geometry import Cell, Grid
from ..errors import InvalidValueError
from ..formats.lineups import recast
from ..formats.maps import read_map
from ..formats.mistakes import MistakeError
from ..formats.scenarios import Scenario, read_scenario
from ..formats.variants import vary
from .options import DEFAULT_SCENARIO, ContentOption


class Light(StrEnum):
    BRIGHT = "bright"
    SHADOWY = "shadowy"
    MOONLIGHT = "moonlight"
    DARK = "dark"


class Portals(StrEnum):
    WINDOW = "window"
    DOOR = "door"


def _repeatable(metavar: str, says: str) -> Any:
    return typer.Option(metavar=metavar, help=f"{says} May be repeated.")


class _Group:
    def flags(self) -> Iterator[object]:
        """The words that would give these options again."""
        for field in fields(self):  # type: ignore[arg-type]
            value = getattr(self, field.name)
            if isinstance(value, _Group):
                yield from value.flags()
            elif value and value != field.default:
                for each in value if isinstance(value, list) else [value]:
                    yield from (f"--{field.name.replace('_', '-')}", each)


@dataclass(frozen=True)
class MapReading(_Group):
    open_portals: Annotated[
        Portals, typer.Option(help="What a Universal VTT portal that is not closed stands for.")
    ] = Portals.WINDOW
    blocking: Annotated[
        list[str] | None,
        _repeatable("LAYERS,IDS", "What blocks on a Tiled map, as in 'Trees,14,20-26,49=floor', or 'none'."),
    ] = None
    legend: Annotated[
        list[str] | None, _repeatable("SYMBOLS=KIND", "What a text map's symbols are, as in 'T=wall,@=floor'.")
    ] = None
    part: Annotated[
        str | None, typer.Option(metavar="TITLE", help="One map of a text file that has several, by title or number.")
    ] = None

    @property
    def calls_for_a_map(self) -> bool:
        return bool(self.blocking or self.legend or self.part)

    def read(self, path: Path | str) -> Grid:
        return read_map(
            path, open_portals=self.open_portals.value, blocking=self.blocking, legend=self.legend, part=self.part
        )


@dataclass(frozen=True)
class FightOptions(_Group):
    against: Annotated[
        list[str] | None, _repeatable("FILE[:NAME]", "Fight these creatures, or one of the bestiary.")
    ] = None
    party: Annotated[list[str] | None, _repeatable("FILE[:NAME]", "Put these in the heroes' place.")] = None
    content: ContentOption = None
    map: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Fight on this map instead: Universal VTT, Tiled, donjon, Moving AI, text, or ours."
        ),
    ] = None
    at: Annotated[list[str] | None, _repeatable("SIDE=X,Y", "Start a side here.")] = None
    reading: MapReading = MapReading()
    light: Annotated[Light | None, typer.Option(help="The light over the whole map. Defaults to the scenario's.")] = (
        None
    )
    ai: Annotated[list[str] | None, _repeatable("[SIDE=]NAME", "Who plays every side, or one: simple or tactical.")] = (
        None
    )
    switch: Annotated[
        list[str] | None, _repeatable("NAME=VALUE", "Read a rule another way, as in dying_check=own-turn.")
    ] = None
    wield: Annotated[list[str] | None, _repeatable("CREATURE=WEAPON", "Change a weapon, as in Fighter=greatsword.")] = (
        None
    )

    def scenario(self, name: str | None) -> Scenario:
        """With no scenario named, new foes are met in a hall that has room for any."""
        level = read_scenario(name or DEFAULT_SCENARIO, content=self.content)
        if self.against or self.party:
            in_a_hall = name is None and bool(self.against)
            level = recast(level, party=self.party or (), against=self.against or (), in_a_hall=in_a_hall)
        if self.switch or self.wield:
            given = _pairs(self.switch, "dying_check=own-turn")
            switches = {switch.replace("-", "_"): _typed(value) for switch, value in given.items()}
            level = vary(level, switches=switches, wield=_pairs(self.wield, "Fighter=greatsword"))
        return level

    def staging(self) -> dict[str, Any]:
        """The keywords with which `stage` and `simulate` set the scene."""
        if self.map is None and self.reading.calls_for_a_map:
            raise InvalidValueError("--blocking, --legend and --part say how to read a map; name it with --map FILE")
        return {
            "grid": self.map and self.reading.read(self.map),
            "at": _starting_cells(self.at),
            "light": self.light and self.light.value,
        }

    def named_ais(self) -> dict[str, str]:
        """By side. The one for every side is under ""."""
        entries = (entry.rpartition("=") for entry in self.ai or ())
        return {side.strip(): AI.named(name.strip()).name for side, _, name in entries}

    def ais(self, scenario: Scenario, default: str = "simple") -> dict[str, str]:
        """The name of each side's AI. An entry for one side outranks an entry for all, whichever comes first."""
        named = self.named_ais()
        for_all = named.pop("", default)
        return {entrant.side: for_all for entrant in scenario.entrants} | named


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


def _starting_cells(entries: list[str] | None) -> dict[str, Cell]:
    cells = {}
    for entry in entries or ():
        if not (match := re.fullmatch(r"(.+)=\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*", entry, re.ASCII)):
            raise InvalidValueError(f"--at takes SIDE=X,Y, such as heroes=3,12; got {entry!r}")
        cells[match[1].strip()] = int(match[2]), int(match[3])
    return cells
