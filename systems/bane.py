"""Weapons that are the bane of a type of creature."""

from ..components.body import Identity
from ..components.knowledge import Stranger
from ..components.shapes import Polymorphed
from ..engine.dice import parse_dice
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from .damage_reduction import EPIC_ENHANCEMENT
from .questions import AttackBonus, Counting, DamageBonus, Swing

plugin = Plugin("bane")

_EDGE = 2
_EXTRA = parse_dice("2d6")


def _enhancement(play: Play, swing: Swing, target: int | None) -> int:
    """What the weapon counts as against a target whose bane it is, and otherwise 0."""
    if not swing.weapon.bane or target is None or play.has(target, Stranger):
        return 0
    return swing.weapon.enhancement + _EDGE if play.need(target, Identity).creature_type in swing.weapon.bane else 0


@plugin.answers(AttackBonus)
def strike_truer(play: Play, bonus: AttackBonus) -> None:
    if enhancement := _enhancement(play, bonus.swing, bonus.swing.target):
        bonus.terms.append(Term(enhancement, "d20.attack-roll", "bane", "enhancement"))


@plugin.answers(DamageBonus)
def bite_deeper(play: Play, bonus: DamageBonus) -> None:
    if enhancement := _enhancement(play, bonus.swing, bonus.target):
        bonus.terms.append(Term(enhancement, "d20.damage", "bane", "enhancement"))
        bonus.extra += _EXTRA
        if play.has(bonus.target, Polymorphed):
            bonus.note("polymorph.type-unchanged", bonus.target)


@plugin.answers(Counting)
def count_as_stronger(play: Play, blow: Counting) -> None:
    if enhancement := _enhancement(play, blow.swing, blow.swing.target):
        blow.qualities.setdefault("magic", "dr.magic-bypass")
        if enhancement >= EPIC_ENHANCEMENT:
            blow.qualities["epic"] = "dr.magic-bypass"
