"""What takes hold of a creature's mind."""

from .base import Squares, Supernatural
from .effects import Inflict


class FearAura(Supernatural, frozen=True):
    """Each foe that sees the creature within `range` makes one Will save, by its Charisma, or suffers the effect."""

    effect: Inflict = Inflict("shaken")
    range: Squares = 6
