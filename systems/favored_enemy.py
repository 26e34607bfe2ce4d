"""A ranger's edge against a chosen type of creature."""

from ..components.body import FavoredEnemy, Identity
from ..components.shapes import Polymorphed
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from .incorporeal import is_incorporeal
from .questions import CheckBonus, DamageBonus

plugin = Plugin("favored enemy")

_SKILLS = frozenset({"bluff", "listen", "sense motive", "spot", "survival"})


def _edge(play: Play, ranger: int, quarry: int | None) -> list[Term]:
    """Of several that fit, such as a type and a subtype, the best counts."""
    if quarry is None or not play.has(ranger, FavoredEnemy) or not (who := play.get(quarry, Identity)):
        return []
    kinds = (who.creature_type, *who.subtypes)
    best = max((enemy.bonus for enemy in play.traits(ranger, FavoredEnemy) if enemy.creature_type in kinds), default=0)
    disguised = "polymorph.favored-enemy" if play.has(quarry, Polymorphed) else None
    return [Term(best, "d20.favored-enemy", "favored enemy", cancelled_by=disguised)] if best else []


def _no_vitals_to_find(play: Play, bonus: DamageBonus) -> str | None:
    if is_incorporeal(play, bonus.target, bonus.swing.attacker):
        return "incorporeal.no-precision-damage"
    return "invisibility.crits-yes-precision-no" if "invisibility.unseen" in bonus.sight.hidden_by else None


@plugin.answers(DamageBonus)
@plugin.needs(FavoredEnemy)
def favored_damage(play: Play, bonus: DamageBonus) -> None:
    spoiled_by = _no_vitals_to_find(play, bonus)
    for term in _edge(play, bonus.swing.attacker, bonus.target):
        bonus.terms.append(term.cancelled(spoiled_by) if spoiled_by else term)


@plugin.answers(CheckBonus)
def favored_checks(play: Play, bonus: CheckBonus) -> None:
    if bonus.skill in _SKILLS:
        bonus.terms += _edge(play, bonus.creature, bonus.about)
