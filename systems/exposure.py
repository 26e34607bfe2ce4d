"""Abilities that fill the air round a creature, and to which one save inures for a day."""

from ..components.base import Effect
from ..components.body import Health, Identity
from ..components.monster_attacks import Inured
from ..engine.geometry.features import EFFECT
from ..engine.play import Play
from .clock import DAY
from .conditions import conditions
from .effects import Delivery, save_or_suffer
from .questions import CanAffect
from .space import distance, has_line
from .traits import held_by, set_timer


def is_kin(play: Play, one: int, other: int) -> bool:
    return play.need(one, Identity).species == play.need(other, Identity).species


def is_exposed(play: Play, target: int, source: int, how: Delivery, radius: int) -> bool:
    """Whether it must save now: it is neither out of reach, nor immune, nor inured, nor under the effect already."""
    if target == source or play.need(target, Health).dead or distance(play, source, target) > radius:
        return False
    held = conditions(play, target)
    if "petrified" in held or ("sonic" in how.descriptors and not {"deafened", "unconscious"}.isdisjoint(held)):
        return False
    if any(entry.creator == source and entry.trait.source == how.name for entry in held_by(play, target)):
        return False
    descriptors = how.descriptors | {how.save} if how.save else how.descriptors
    return has_line(play, EFFECT, source, target) and not play.ask(CanAffect(source, target, descriptors)).forbidden_by


def expose(play: Play, target: int, effect: Effect, how: Delivery) -> None:
    if save_or_suffer(play, target, (effect,), how):
        inure(play, target, how)


def inure(play: Play, target: int, how: Delivery) -> None:
    set_timer(play, target, Inured(source=how.name), DAY, how.rule, how.source)
