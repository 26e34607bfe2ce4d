"""The campaign's pages: the road, each briefing, the camp and the ending."""

from ..page import Page
from ..settings import Settings
from .journey import Journey, campaign_progress, campaign_summary
from .road import RoadPage

__all__ = ["campaign_progress", "campaign_summary", "open_campaign"]


def open_campaign(settings: Settings, back: Page | None) -> Page:
    """The road, as the player left it. Leaving it leads to `back`."""
    return RoadPage(Journey(settings), back)
