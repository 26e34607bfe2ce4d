"""Poisons. Each of these modules hangs its rules on the one plugin."""

from . import poison_clouds, poison_craft, poison_handling
from .poisoning import plugin

__all__ = ["plugin", "poison_clouds", "poison_craft", "poison_handling"]
