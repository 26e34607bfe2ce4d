"""Unseen creatures, and their edge in a fight."""

from ..components.items import Armed
from ..components.senses import Invisible
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from .conditions import conditions
from .figures import has_feat
from .knowledge import learn
from .mobility import is_in_water
from .questions import ArmorClass, AttackBonus, ConditionsHeld, MissChance, Sight, Swing
from .sight import look, sees_the_unseen
from .space import natural_reach
from .strikes import AttackRolled
from .weapons import reach_with

plugin = Plugin("invisibility")


@plugin.answers(ConditionsHeld)
@plugin.needs(Invisible)
def invisible(play: Play, held: ConditionsHeld) -> None:
    if play.has(held.creature, Invisible):
        held.rules["invisible"] = "condition.invisible"


@plugin.answers(Sight)
@plugin.needs(Invisible)
def unseen(play: Play, sight: Sight) -> None:
    if not play.has(sight.target, Invisible) or sees_the_unseen(play, sight.observer, sight.target):
        return
    miss_chance = max(trait.miss_chance for trait in play.traits(sight.target, Invisible))
    if is_in_water(play, sight.target):
        sight.blur("invisibility.in-water", min(miss_chance, 20))
        sight.note("invisibility.in-water", sight.target, sight.observer)
        return
    sight.hide("invisibility.unseen", miss_chance)
    rule = "invisibility.pinpointed-still-concealed" if miss_chance >= 50 else "invisibility.huge-and-slow"
    sight.note(rule, sight.target, sight.observer, miss_chance)


def _edge_lost_to(play: Play, swing: Swing, target: int) -> str | None:
    sight = look(play, target, swing.attacker)
    if not sight.hidden_by:
        return "condition.invisible-other-senses" if sight.without_eyes else "invisibility.unseen"
    return "invisibility.blind-fight" if not swing.ranged and has_feat(play, target, "blind-fight") else None


@plugin.answers(AttackBonus)
@plugin.needs(Invisible)
def attackers_edge(play: Play, bonus: AttackBonus) -> None:
    swing = bonus.swing
    if swing.target is not None and play.has(swing.attacker, Invisible):
        # A blinded target already has its own -2 for not seeing the blow.
        lost_to = _edge_lost_to(play, swing, swing.target) or conditions(play, swing.target).get("blinded")
        bonus.terms.append(Term(2, "condition.invisible", "invisible", cancelled_by=lost_to))


@plugin.answers(ArmorClass)
@plugin.needs(Invisible)
def no_dex_against_the_unseen(play: Play, ac: ArmorClass) -> None:
    if play.has(ac.swing.attacker, Invisible) and not _edge_lost_to(play, ac.swing, ac.target):
        ac.dex_denied_by.append("condition.invisible")


@plugin.answers(MissChance)
def blind_fight(play: Play, miss: MissChance) -> None:
    if miss.percent and not miss.swing.ranged and has_feat(play, miss.swing.attacker, "blind-fight"):
        miss.rolls = 2
        miss.note("invisibility.blind-fight", miss.swing.attacker)


@plugin.after(AttackRolled)
def a_blow_gives_away_the_attacker(play: Play, event: AttackRolled) -> None:
    if event.target is None or not event.hit:
        return
    weapon = next((a.weapon for a in play.traits(event.attacker, Armed) if a.weapon.name == event.weapon), None)
    reach = reach_with(play, event.attacker, weapon) if weapon else natural_reach(play, event.attacker)
    if event.ranged or reach > 1:
        learn(play, event.target, event.attacker, "direction", "invisibility.reach-strike-direction")
    else:
        learn(play, event.target, event.attacker, "located", "invisibility.strike-reveals")
