"""Ways of fighting that last a round: fighting defensively, Power Attack, Dodge, and the price of charging."""

from ..components.base import Duration
from ..components.body import HitDice, Identity
from ..components.turns import Tactic
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import Dodge, Offensive, TotalDefense
from .economy import begin
from .figures import has_feat
from .questions import ArmorClass, AttackBonus, DamageBonus, Options
from .traits import attach, detach

plugin = Plugin("tactics")

UNTIL_NEXT_TURN = Duration(rounds=1)
_ARMOR_CLASS = {
    "charging": Term(-2, "d20.charge", "charging"),
    "total defense": Term(4, "d20.defensive-actions", "total defense", "dodge"),
    "fighting defensively": Term(2, "d20.defensive-actions", "fighting defensively", "dodge"),
}


def adopt(play: Play, creature: int, tactic: Tactic, rule: str) -> None:
    detach(play, creature, lambda held: isinstance(held.trait, Tactic) and held.trait.name == tactic.name, rule)
    attach(play, creature, Tactic(tactic.name, tactic.value, duration=UNTIL_NEXT_TURN), rule, creator=creature)


def adopt_tactics(play: Play, action: Offensive, target: int | None) -> None:
    actor = action.actor
    if action.power_attack:
        if not has_feat(play, actor, "power attack"):
            raise IllegalActionError("d20.attack-roll", "needs-feat", creature=actor, name="power attack")
        if action.power_attack > (limit := play.need(actor, HitDice).base_attack):
            raise IllegalActionError("d20.attack-roll", "power-attack-limit", creature=actor, limit=limit)
        adopt(play, actor, Tactic("power attack", action.power_attack), "d20.attack-roll")
    if action.defensively:
        adopt(play, actor, Tactic("fighting defensively"), "d20.defensive-actions")
    if target and has_feat(play, actor, "dodge") and all(t.name != "dodge" for t in play.traits(actor, Tactic)):
        adopt(play, actor, Tactic("dodge", target), "d20.armor-class")


@plugin.resolves(TotalDefense)
def total_defense(play: Play, action: TotalDefense) -> None:
    with play.because(begin(play, action, "standard", "d20.defensive-actions")):
        adopt(play, action.actor, Tactic("total defense"), "d20.defensive-actions")


@plugin.resolves(Dodge)
def dodge(play: Play, action: Dodge) -> None:
    if not has_feat(play, action.actor, "dodge"):
        raise IllegalActionError("d20.armor-class", "needs-feat", creature=action.actor, name="dodge")
    play.need(action.target, Identity)
    with play.because(begin(play, action, "free")):
        adopt(play, action.actor, Tactic("dodge", action.target), "d20.armor-class")


def standing_armor_terms(play: Play, creature: int) -> list[Term]:
    return [_ARMOR_CLASS[tactic.name] for tactic in play.traits(creature, Tactic) if tactic.name in _ARMOR_CLASS]


@plugin.answers(ArmorClass)
@plugin.needs(Tactic)
def to_armor_class(play: Play, ac: ArmorClass) -> None:
    ac.terms += standing_armor_terms(play, ac.target)
    for tactic in play.traits(ac.target, Tactic):
        if tactic.name == "running":
            ac.dex_denied_by.append("d20.run")
        elif tactic.name == "dodge" and tactic.value == ac.swing.attacker:
            ac.terms.append(Term(1, "d20.armor-class", "dodge", "dodge"))


@plugin.answers(AttackBonus)
@plugin.needs(Tactic)
def to_attack(play: Play, bonus: AttackBonus) -> None:
    for tactic in play.traits(bonus.swing.attacker, Tactic):
        if tactic.name == "fighting defensively":
            bonus.terms.append(Term(-4, "d20.defensive-actions", "fighting defensively"))
        elif tactic.name == "power attack" and not bonus.swing.ranged:
            bonus.terms.append(Term(-tactic.value, "d20.attack-roll", "power attack"))


@plugin.answers(DamageBonus)
@plugin.needs(Tactic)
def to_damage(play: Play, damage: DamageBonus) -> None:
    swing = damage.swing
    for tactic in play.traits(swing.attacker, Tactic):
        if tactic.name == "power attack" and not swing.ranged:
            factor = {"light": 0, "two-handed": 2}.get(swing.weapon.grip, 1)
            damage.terms.append(Term(tactic.value * factor, "d20.damage", "power attack"))


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions.append(TotalDefense(options.actor))
