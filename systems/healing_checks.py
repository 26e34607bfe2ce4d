"""A disease that fights healing magic: the caster must pass a caster level check."""

from functools import partial

from ..components.base import Effect
from ..components.drain import Restoration
from ..components.effects import Heal
from ..components.poisons import Diseased
from ..engine.modifiers import Term, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from .checks import D20Rolled, fixed_dc
from .effects import Delivery, Hurdles
from .resistance_guide import plain_effects

plugin = Plugin("healing checks")

RULE = "disease.mummy-rot"


class HealingTested(D20Rolled, frozen=True):
    """The caster level check of the spell `name` against a disease of the creature."""


@plugin.answers(Hurdles, order=60)
def fight_the_cure(play: Play, hurdles: Hurdles) -> None:
    delivery = hurdles.delivery
    dc = max((ill.disease.healing_dc or 0 for ill in play.traits(delivery.target, Diseased)), default=0)
    heals = (isinstance(effect, Heal | Restoration) for effect in plain_effects(hurdles.effects))
    if dc and delivery.kind in ("spell", "sp") and any(heals):
        hurdles.tests.append(partial(_takes_hold, dc))


def _takes_hold(dc: int, play: Play, _: tuple[Effect, ...], delivery: Delivery) -> bool:
    patient, level = delivery.target, delivery.level
    die = play.die(patient, 20, dc - level)
    facts = die, stack([Term(level, RULE, "caster level")]), fixed_dc(dc, RULE), die + level >= dc
    return play.emit(HealingTested(patient, delivery.name, *facts, rule=RULE)).success
