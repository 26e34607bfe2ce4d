"""Bodies that are not quite there: ethereal, incorporeal and gaseous."""

from .base import Squares, Supernatural, Trait


class Ethereal(Supernatural, frozen=True):
    """The creature is on the Ethereal Plane."""


class EtherealJaunt(Supernatural, frozen=True):
    """The creature can leave for the Ethereal Plane as a move action, and return as a free action."""


class Manifestation(Supernatural, frozen=True):
    """The creature can manifest while it is ethereal, as a standard action."""


class Manifested(Supernatural, frozen=True):
    """An ethereal creature is also on the Material Plane, where it is incorporeal."""


class Incorporeal(Trait, frozen=True):
    """The creature has no body, though it is on the same plane as those that have one."""


class GaseousForm(Supernatural, frozen=True):
    """The creature can turn to gas, and back, as a standard action."""

    speed: Squares = 2


class Gaseous(Supernatural, frozen=True):
    speed: Squares = 2
