"""Breath weapons. They are cast like any other power, so only what sets them apart is here."""

from ..components.effects import Damage
from ..components.magic import BreathWeapon, Power, Spell
from ..engine.play import Play
from ..engine.plugin import Plugin
from .creature_types import is_living
from .powers import Preparation, Repertoire
from .questions import CanAffect

plugin = Plugin("breath")

BREATH = "breath"
"""The descriptor that marks one."""


def as_a_power(breath: BreathWeapon) -> Power:
    energies = (effect.damage_type for effect in breath.effects if isinstance(effect, Damage))
    spell = Spell(
        breath.name,
        0,
        breath.effects,
        range=1 if breath.area.shape == "emanation" else "personal",
        area=breath.area,
        save=breath.save,
        on_save=breath.on_save,
        descriptors=(BREATH, *breath.descriptors, *energies),
        components=(),
        casting_time=breath.action,
    )
    return Power(spell, 1, "con", breath.uses, breath.dc, breath.recharge, source=breath.source, kind=breath.kind)


@plugin.answers(Repertoire)
def breaths(play: Play, repertoire: Repertoire) -> None:
    repertoire.powers += (as_a_power(trait) for trait in repertoire.traits if isinstance(trait, BreathWeapon))


@plugin.answers(Preparation)
def draw_breath(play: Play, ready: Preparation) -> None:
    breather, power = ready.action.actor, ready.power
    if BREATH not in ready.spell.descriptors:
        return
    ready.rule, ready.limit_rule = "breath.standard-action", "breath.limited-use"
    applied = {
        "breath.supernatural": power.kind == "su",
        "breath.limited-use": power.uses is not None or power.recharge is not None,
        "breath.fills-area": True,
        "breath.save": ready.spell.save is not None,
        "breath.no-lungs-needed": not is_living(play, breather),
    }
    for rule in (rule for rule, applies in applied.items() if applies):
        ready.note(rule, breather)


@plugin.answers(CanAffect)
def spare_the_breather(play: Play, question: CanAffect) -> None:
    if BREATH in question.descriptors and question.source == question.target:
        question.forbidden_by = "breath.own-immunity"
