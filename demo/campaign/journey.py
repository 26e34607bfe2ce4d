"""The campaign that is being played. Every step of it is written down at once."""

import os
from pathlib import Path

from ...api.campaign import CHAPTERS, Campaign
from ...errors import StonegazeError
from ...formats.messages import Messages
from ...formats.mistakes import worded
from .. import folders
from ..settings import Settings


def campaign_path() -> Path:
    return folders.data_folder() / "campaign.json"


def campaign_progress() -> int | None:
    """How many fights have been won. None if no campaign has been begun, or if it cannot be read."""
    try:
        return Campaign.load(campaign_path()).won
    except StonegazeError:
        return None


def campaign_summary(won: int | None, lang: str) -> str:
    return "" if won is None else Messages(lang)("campaign.summary", won=won, total=len(CHAPTERS))


class Journey:
    def __init__(self, settings: Settings) -> None:
        self.settings, self._path = settings, campaign_path()
        self.trouble = ""
        """What last went wrong with the file, until a page has shown it."""
        self._is_unreadable = False
        try:
            self.campaign = Campaign.load(self._path) if os.path.lexists(self._path) else Campaign.new()
        except StonegazeError as error:
            self.campaign, self._is_unreadable = Campaign.new(), True
            self.complain("unreadable", error)

    def keep(self, campaign: Campaign) -> None:
        """Play goes on even if it cannot be written. A file that could not be read is first moved aside."""
        self.campaign = campaign
        try:
            if self._is_unreadable and os.path.lexists(self._path):
                folders.set_aside(self._path)
            self._is_unreadable = False
            folders.keep(self._path, campaign.dumps())
        except StonegazeError as error:
            self.complain("unwritable", error)

    def complain(self, key: str, error: StonegazeError) -> None:
        lang = self.settings.lang
        self.trouble = Messages(lang)(f"campaign.trouble.{key}", cause=worded(error, lang))

    def take_trouble(self) -> str:
        trouble, self.trouble = self.trouble, ""
        return trouble
