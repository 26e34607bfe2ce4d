"""What a side can tell about the foes that it does not see."""

from typing import NamedTuple

from ....components.body import Identity
from ....components.forms import EtherealJaunt
from ....components.knowledge import Stranger
from ....engine.geometry import has_ray
from ....engine.geometry.features import SIGHT
from ...conditions import conditions
from ...ground import is_away
from ...knowledge import contacts
from ...light import is_in_darkness
from .survey import Survey

_CLOSE = 6  # squares
_OF_THE_INVISIBLE = ("invisibility.unseen", "invisibility.spot", "invisibility.strike", "invisibility.reach-strike")


class Signs(NamedTuple):
    invisible: bool
    """Something is where it should have been seen."""
    ethereal: bool
    """Something has left for the Ethereal Plane before its eyes, or can."""


def read_signs(survey: Survey) -> Signs:
    belief = survey.belief
    ethereal = any(belief.has(foe, EtherealJaunt) or is_away(belief, foe) for foe in survey.foes)
    invisible = False
    for friend in survey.friends:
        for contact in contacts(belief, friend):
            other = contact.creature
            if belief.has(other, Identity) and not belief.has(other, Stranger):
                continue
            ethereal |= contact.rule == "ethereal.imperceptible"
            invisible |= contact.rule.startswith(_OF_THE_INVISIBLE)
            if (
                other in survey.foes
                and "blinded" not in conditions(belief, friend)
                and contact.rule != "d20.hide-and-spot"
            ):
                own, there = survey.spaces[friend], survey.spaces[other]
                near = belief.grid.distance(own[0], there[0], own[1], there[1]) <= _CLOSE
                invisible |= near and has_ray(belief.grid, SIGHT, *own, *there) and not is_in_darkness(belief, other)
    return Signs(invisible, ethereal and not is_away(belief, survey.actor))
