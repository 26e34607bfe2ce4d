"""Feats and class features that hook one question each. Those that are plain bonuses are data."""

from typing import ClassVar

from msgspec.structs import replace

from ..components.body import SneakAttack
from ..engine.dice import Dice
from ..engine.events import Event
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from .attacks import deliver
from .conditions import immunity, is_down
from .economy import turn_of, update_turn
from .figures import has_feat
from .positioning import LONGEST_REACH
from .questions import ArmorClass, AttackBonus, DamageBonus
from .sides import are_allies
from .sight import can_touch, sees
from .space import distance, position, space
from .strikes import Felled
from .weapons import obstacle_to

plugin = Plugin("feats")

POINT_BLANK = 6  # squares; also the farthest ranged sneak attack


class Cleaved(Event, frozen=True):
    attacker: int
    target: int

    involves: ClassVar = ("attacker", "target")


@plugin.after(Felled)
def cleave(play: Play, event: Felled) -> None:
    attacker, swing = event.attacker, event.swing
    if swing.ranged or not has_feat(play, attacker, "cleave"):
        return
    if turn_of(play, attacker).cleaved and not has_feat(play, attacker, "great cleave"):
        return
    for foe in play.near(position(play, attacker), LONGEST_REACH):
        fair_game = not are_allies(play, foe, attacker) and not is_down(play, foe) and can_touch(play, attacker, foe)
        if (
            fair_game
            and sees(play, attacker, foe)
            and not obstacle_to(play, attacker, swing.weapon, False, space(play, foe))
        ):
            update_turn(play, attacker, cleaved=True)
            with play.because(play.emit(Cleaved(attacker, foe, rule="d20.attack-roll"))):
                play.then(deliver, replace(swing, at=None, opportunity=None), (foe,))
            return


@plugin.answers(AttackBonus)
@plugin.answers(DamageBonus)
def point_blank_shot(play: Play, question: AttackBonus | DamageBonus) -> None:
    swing = question.swing
    trained = swing.ranged and has_feat(play, swing.attacker, "point blank shot")
    if trained and swing.target is not None and distance(play, swing.attacker, swing.target) <= POINT_BLANK:
        rule = "d20.attack-roll" if isinstance(question, AttackBonus) else "d20.damage"
        question.terms.append(Term(1, rule, "point blank shot"))


@plugin.answers(ArmorClass)
def mobility(play: Play, ac: ArmorClass) -> None:
    if ac.swing.opportunity in ("moving", "entering") and has_feat(play, ac.target, "mobility"):
        ac.terms.append(Term(4, "d20.armor-class", "mobility", "dodge"))


@plugin.answers(ArmorClass, order=90)
def uncanny_dodge(play: Play, ac: ArmorClass) -> None:
    if ac.dex_denied_by and has_feat(play, ac.target, "uncanny dodge"):
        for rule in ("condition.flat-footed", "condition.invisible"):
            if rule in ac.dex_denied_by:
                ac.dex_denied_by.remove(rule)
                ac.terms.append(Term(0, rule, "uncanny dodge"))


@plugin.answers(DamageBonus)
@plugin.needs(SneakAttack)
def sneak_attack(play: Play, damage: DamageBonus) -> None:
    attacker, target = damage.swing.attacker, damage.target
    levels = sum(feature.rogue_level for feature in play.traits(attacker, SneakAttack))
    if not levels or not (damage.flanked or damage.dex_denied):
        return
    if obstacle := _spoils_precision(play, damage):
        damage.overrule("d20.sneak-attack", obstacle, attacker, target)
    else:
        damage.extra += Dice((((levels + 1) // 2, 6),))
        damage.note("d20.sneak-attack", attacker, target, (levels + 1) // 2)


def _spoils_precision(play: Play, damage: DamageBonus) -> str | None:
    swing, sight = damage.swing, damage.sight
    if "invisibility.unseen" in sight.hidden_by:
        return "invisibility.crits-yes-precision-no"
    if sight.obscured:
        return "d20.concealment"
    if swing.ranged and distance(play, swing.attacker, damage.target) > POINT_BLANK:
        return "d20.sneak-attack"
    return immunity(play, damage.target, "critical hits", swing.attacker)
