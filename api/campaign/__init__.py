"""The game's campaign, with no screen in it. It is no part of the public interface."""

from .progress import Campaign
from .road import CHAPTERS

__all__ = ["CHAPTERS", "Campaign"]
