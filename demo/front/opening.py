"""Where a file leads, whatever it holds."""

from pathlib import Path

from ...formats.file_kinds import kind_of
from ...formats.files import MAP_LIMIT, read_bytes
from ...formats.scenarios import read_scenario
from ..page import Page
from ..settings import Settings
from .fights import Fights, seating_for
from .skirmish.page import SkirmishPage


def page_for(path: Path, settings: Settings, back: Page) -> Page:
    """A save or a scenario is played. A map or creatures go to the skirmish. Raises `StonegazeError`."""
    match kind_of(read_bytes(path, MAP_LIMIT)):
        case "save":
            return Fights(settings, back).resume(path)
        case "scenario":
            scenario = read_scenario(path)
            return Fights(settings, back).begin(scenario, seating_for(scenario, str(path.absolute())))
        case _:
            return SkirmishPage(settings, back).take_file(path)
