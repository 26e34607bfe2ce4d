"""Grabbing, holding and tripping."""

from .base import Effect


class Grab(Effect, frozen=True):
    """As a rider: start a grapple for free, without provoking."""


class Topple(Effect, frozen=True):
    """As a rider: try to trip for free, with no touch attack and no risk of being tripped back."""
