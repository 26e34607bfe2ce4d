"""Resistance and vulnerability to energy, and creatures of fire and cold."""

from ..components.body import Identity
from ..components.magic import Casting
from ..components.wards import EnergyResistance, Vulnerability
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from .conditions import immunity
from .questions import Harm, Immune

plugin = Plugin("energy")

PER_ATTACK = "energy-resistance.per-attack"
_OPPOSITES = {
    "cold": ("fire", "immunity.fire-creature-vulnerable"),
    "fire": ("cold", "immunity.cold-creature-vulnerable"),
}
"""For an energy: the subtype that fears it, and the rule."""


class EnergyResisted(Event, frozen=True):
    creature: int
    energy: str
    amount: int


def resistances(play: Play, creature: int) -> dict[str, int]:
    ranked = sorted(play.traits(creature, EnergyResistance), key=lambda trait: trait.amount)
    return {trait.energy: trait.amount for trait in ranked}


def vulnerability(play: Play, creature: int, energy: str) -> str | None:
    """The rule under which it takes half as much again, if one does. Immunity wins."""
    opposite, rule = _OPPOSITES.get(energy, (None, "immunity.vulnerability-ignores-save"))
    listed = any(trait.energy == energy for trait in play.traits(creature, Vulnerability))
    implied = opposite and play.ruleset.immunity_implies_vulnerability and immunity(play, creature, opposite)
    by_nature = opposite in play.need(creature, Identity).subtypes
    return rule if (listed or implied or by_nature) and not immunity(play, creature, energy) else None


@plugin.answers(Immune)
def made_of_it(play: Play, question: Immune) -> None:
    if question.to in _OPPOSITES and question.to in play.need(question.creature, Identity).subtypes:
        question.rule = "immunity.fire" if question.to == "fire" else "immunity.cold"


@plugin.answers(Harm, order=Harm.REDUCTION)
@plugin.needs(EnergyResistance)
def resist(play: Play, harm: Harm) -> None:
    target = harm.target
    amounts = [trait.amount for trait in play.traits(target, EnergyResistance) if trait.energy == harm.damage_type]
    if not (taken := min(harm.amount, max(amounts, default=0))):
        return
    harm.amount -= taken
    harm.rulings.append(EnergyResisted(target, harm.damage_type, taken, rule=PER_ATTACK))
    if len(amounts) > 1:
        harm.note("energy-resistance.best-only", target, value=max(amounts))
    if harm.kind in (None, "ex"):
        harm.note("energy-resistance.any-source", target)
    if not harm.amount:
        harm.stopped_by = PER_ATTACK
        if play.has(target, Casting):
            harm.note("energy-resistance.no-concentration", target)


@plugin.answers(Harm, order=Harm.VULNERABILITY)
def suffer_the_more(play: Play, harm: Harm) -> None:
    if harm.amount and harm.damage_type != "weapon" and (rule := vulnerability(play, harm.target, harm.damage_type)):
        harm.amount += harm.amount // 2
        harm.note(rule, harm.target, value=harm.amount)
        if harm.half_on:
            harm.note("immunity.vulnerability-ignores-save", harm.target)
