"""Opens the campaign's fights on the fight screen, and takes them back."""

from collections.abc import Callable

from ...api.encounter import Encounter
from ...api.guide import Guide
from ...errors import StonegazeError
from ..front.fights import sitting_fields
from ..page import Page
from ..screen.screen import Screen
from .journey import Journey


class Battles:
    def __init__(self, journey: Journey, road: Page, after_victory: Callable[[Encounter], Page]) -> None:
        self._journey, self._road, self._after_victory = journey, road, after_victory

    def begin(self) -> Page:
        """Raises `StonegazeError` if the party cannot march."""
        campaign, fight = self._journey.campaign.marching(ai={"monsters": self._journey.settings.opponents})
        self._journey.keep(campaign)
        return self._seated(fight)

    def resume(self) -> Page:
        """If the fight's save is damaged, the party is back in its camp."""
        journey = self._journey
        try:
            return self._seated(Encounter.loads(journey.campaign.fight or ""))
        except StonegazeError as error:
            journey.keep(journey.campaign.going_to(journey.campaign.at))
            journey.complain("fight-lost", error)
            return self._road

    def _seated(self, fight: Encounter) -> Page:
        journey, chapter, scenario = self._journey, self._journey.campaign.at, self._journey.campaign.scenario
        guide, following = Guide(scenario, fight, journey.campaign.hints_shown), self._road

        def autosave(fight: Encounter) -> None:
            journey.keep(journey.campaign.pausing(fight, guide.shown))

        def on_end(fight: Encounter, outcome: str) -> None:
            nonlocal following
            if outcome == "victory":
                following = self._after_victory(fight)
            else:
                journey.keep(journey.campaign.going_to(chapter))

        def retry() -> Page:
            journey.campaign = journey.campaign.going_to(chapter)
            return self.begin()

        hooks = {"autosave": autosave, "on_end": on_end, "retry": retry, "guide": guide}
        ways_out = {"leave": lambda: following, "carry_on": lambda fight, outcome: following}
        fields = sitting_fields(journey.settings) | hooks | ways_out
        return Screen.of(scenario, lambda: fight, journey.settings.lang, **fields)
