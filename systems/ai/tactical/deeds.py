"""A thing that a creature could spend its turn on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from ....components.turns import Action
from ....engine.geometry import Cube

Way: TypeAlias = tuple[float, Action]


@dataclass(slots=True, eq=False)
class Deed:
    done_from: Callable[[Cube, float], Way | None]
    """Its worth and its action from a place. It may give None if it would be worth no more than the second argument."""
    at_most: float
    whole_turn: bool = False
    """Whether it leaves time for a 5-foot step only."""
    is_waiting: bool = False
    """Whether it only waits on the foe, and so brings the fight no nearer its end."""


def anywhere(worth: float, action: Action, *, is_waiting: bool) -> Deed:
    return Deed(lambda at, to_beat: (worth, action), worth, is_waiting=is_waiting)
