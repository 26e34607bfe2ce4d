"""Opens the fight screen, joined to the player's settings, to help and to the autosave."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ...api.encounter import Encounter
from ...api.staging import stage
from ...engine.choices import defer
from ...errors import StonegazeError
from ...formats.messages import Messages
from ...formats.mistakes import worded
from ...formats.scenarios import PERSON, Scenario, read_scenario
from ..page import Page
from ..screen.screen import Screen
from ..screen.sitting import Sitting
from ..settings import Settings
from . import saves
from .help import HelpPage
from .saves import Seating
from .settings_page import SettingsPage


def sitting_fields(settings: Settings) -> dict[str, Any]:
    """What every fight's `Sitting` takes from these pages."""
    pages = {"settings": partial(SettingsPage, settings), "help": partial(HelpPage, settings)}
    return {**pages, "preferences": settings, "ai": settings.opponents}


def seating_for(scenario: Scenario, source: str = "", ais: Mapping[str, str] | None = None) -> Seating:
    """As the scenario has it, but for the sides in `ais`. `source` is where it can be read again."""
    played_by = {scenario.player: PERSON, **scenario.played_by, **(ais or {})}
    people = tuple(side for side, player in played_by.items() if player == PERSON)
    ai = {side: player for side, player in played_by.items() if player != PERSON}
    return Seating(title=scenario.title, people=people, ai=ai, scenario=source)


class Fights:
    """Each method gives a fight's page, or raises `StonegazeError`. Leaving that page leads to `back`."""

    def __init__(self, settings: Settings, back: Page | None, *, autosave: bool = True) -> None:
        self._settings, self._back, self._autosaves = settings, back, autosave

    def begin(self, scenario: Scenario, seating: Seating, **staging: Any) -> Screen:
        """`staging` is for `stage`."""
        sides = [entrant.side for entrant in scenario.entrants]
        ai, people = self._ais(sides, seating), dict.fromkeys(seating.people, defer)
        fight = stage(scenario, ai=ai, policies=people, **staging)
        return self._seated(fight, seating, scenario, staging)

    def resume(self, path: Path) -> Screen:
        """Any save. Unless the game wrote it, people play the sides that were being asked, or else the first."""
        fight = Encounter.load(path)
        try:
            if not fight.creatures:
                raise StonegazeError(Messages(self._settings.lang)("front.saves.nobody", file=path))
            if not fight.has_initiative:
                raise StonegazeError(Messages(self._settings.lang)("front.saves.roguelike", file=path))
            if not fight.round:
                fight.start()
            sides, seating = list(map(fight.side, fight.creatures)), saves.seating_of(path)
            if seating is None or seating.seed != fight.seed or not set(seating.people) <= set(sides):
                asked = tuple(side for side in dict.fromkeys(sides) if fight.policies.get(side) is defer)
                seating = Seating(title=path.stem, people=asked or (sides[0],))
        except StonegazeError:
            fight.close()
            raise
        scenario = None
        with suppress(StonegazeError):  # without it, the fight goes on but cannot be begun again
            scenario = read_scenario(seating.scenario) if seating.scenario else None
        return self._seated(fight, seating, scenario, {})

    def _ais(self, sides: list[str], seating: Seating) -> dict[str, str]:
        return {side: seating.ai.get(side, self._settings.opponents) for side in sides if side not in seating.people}

    def _seated(self, fight: Encounter, seating: Seating, scenario: Scenario | None, staging: dict[str, Any]) -> Screen:
        def autosave(fight: Encounter) -> None:
            try:
                saves.autosave(fight, seating)
            except StonegazeError as error:
                lang = self._settings.lang
                screen.orders.notice = Messages(lang)("front.saves.failed", cause=worded(error, lang))

        def forget(fight: Encounter, outcome: str) -> None:
            path = saves.save_path(seating.title)
            if (noted := saves.seating_of(path)) and noted.seed == fight.seed:
                saves.forget(path)

        fields = sitting_fields(self._settings)
        fields |= {"people": seating.people, "ai": self._ais(list(map(fight.side, fight.creatures)), seating)}
        fields["leave"] = (lambda: self._back) if self._back else None
        fields |= {"autosave": autosave, "on_end": forget} if self._autosaves and seating.people else {}
        if scenario is None:
            screen = Screen(fight, self._settings.lang, Sitting(title=seating.title, **fields))
        else:
            retry = partial(self.begin, scenario, seating, **staging)
            screen = Screen.of(scenario, lambda: fight, self._settings.lang, retry=retry, **fields)
        return screen
