"""The skirmish that the player is working on, with its earlier states. It outlasts the game as a scenario file."""

import os
from contextlib import suppress
from pathlib import Path

from ....errors import StonegazeError
from ....formats.bundle import toml_asset
from ....formats.content import bundled_library
from ....formats.exporting import safe_stem
from ....formats.scenarios import PERSON, Entrant, Scenario, read_scenario
from ... import folders
from .. import shelf
from .arenas import arenas
from .lineup import Lineup
from .scenario_file import scenario_text

_MOST_UNDONE = 100


class Workbench:
    def __init__(self, opponents: str, scenario: Scenario | None = None) -> None:
        """It takes up the last skirmish. A `scenario` then replaces that, as an edit that can be undone."""
        self.trouble: StonegazeError | None = None
        self._opponents = opponents
        self._path = folders.data_folder() / "last-skirmish.toml"
        self._earlier: list[Lineup] = []
        self.lineup = self._kept = self._last() or _first(opponents)
        if scenario:
            self.take(scenario)

    def _last(self) -> Lineup | None:
        try:
            return Lineup.of(read_scenario(self._path), self._opponents) if os.path.lexists(self._path) else None
        except StonegazeError as error:
            self.trouble = error
            with suppress(StonegazeError):
                folders.set_aside(self._path)
            return None

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def edit(self, lineup: Lineup) -> None:
        if lineup != self.lineup:
            self._earlier = [*self._earlier[-_MOST_UNDONE:], self.lineup]
            self.lineup = lineup

    def take(self, scenario: Scenario) -> None:
        self.edit(Lineup.of(scenario, self._opponents))

    def undo(self) -> None:
        if self._earlier:
            self.lineup = self._earlier.pop()

    def remember(self) -> None:
        if self.lineup is not self._kept and self.lineup.members:
            self._kept = self.lineup  # first, so that a folder which cannot be written is complained of only once
            self.write(self._path)

    def write(self, path: Path) -> None:
        folders.keep(path, scenario_text(self.lineup).encode())


def shelf_path(title: str) -> Path:
    return folders.data_folder() / shelf.SKIRMISHES / f"{safe_stem(title)}.toml"


def _first(opponents: str) -> Lineup:
    first, creature = toml_asset("skirmish/first.toml"), bundled_library().creature
    cast = tuple(Entrant(creature(each["creature"]), each["side"], tuple(each["at"])) for each in first["place"])
    return Lineup(grid=arenas()[first["arena"]], players={"heroes": PERSON, "monsters": opponents}, members=cast)
