"""The game's own esper components. Stonegaze puts its own beside them, on the same entities."""

from .actor import Actor, Monster
from .appearance import Appearance, Remains

__all__ = ["Actor", "Appearance", "Monster", "Remains"]
