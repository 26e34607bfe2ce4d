"""Damage from want of air, water or food, which is counted apart."""

from collections.abc import Mapping

from ..components.ailments import Sunk
from ..components.body import Health
from ..components.effects import Deprive
from ..components.healing import Deprivation
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .effects import Delivery
from .health import deal
from .questions import Harm

plugin = Plugin("deprivation")

DEPRIVATIONS = ("suffocation", "thirst", "starvation")


@plugin.resolves(Deprive)
def deprive(play: Play, effect: Deprive, delivery: Delivery) -> None:
    target = delivery.target
    before, roll = play.need(target, Health), play.roll(target, effect.dice)
    harm = Harm(target, max(0, roll.total), effect.cause, nonlethal=effect.nonlethal, roll=roll if roll.faces else None)
    deal(play, harm, delivery.rule)
    _count_as_deprivation(play, target, before)


@plugin.settles(Sunk, order=45)
@plugin.needs(Sunk)
def count_drowning(play: Play, before: Mapping[int, Row]) -> None:
    for creature, row in before.items():
        if (sunk := play.get(creature, Sunk)) and sunk.stage != "holding" and (health := row.get(Health)):
            _count_as_deprivation(play, creature, health)


def _count_as_deprivation(play: Play, target: int, before: Health) -> None:
    after, so_far = play.need(target, Health), play.get(target, Deprivation) or Deprivation()
    damage, nonlethal = after.damage - before.damage, after.nonlethal - before.nonlethal
    if (damage or nonlethal) and not after.dead:
        play.set(target, Deprivation(so_far.damage + damage, so_far.nonlethal + nonlethal))


@plugin.settles(Health)
@plugin.needs(Deprivation)
def heal_deprivation_last(play: Play, before: Mapping[int, Row]) -> None:
    for creature in before:
        if (lack := play.get(creature, Deprivation)) and (health := play.get(creature, Health)):
            left = Deprivation(min(lack.damage, health.damage), min(lack.nonlethal, health.nonlethal))
            if health.dead or left == Deprivation():
                play.clear(creature, Deprivation)
            elif left != lack:
                play.set(creature, left)
