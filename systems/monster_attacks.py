"""Special attacks and qualities that take a rule or two each, such as rending, swarming and ferocity."""

from typing import ClassVar

from msgspec.structs import replace

from ..components.body import Health, Identity
from ..components.drain import SapAbility
from ..components.effects import Kill
from ..components.grappling import Grappling
from ..components.items import Weapon
from ..components.monster_attacks import (
    AirMastery,
    BloodDrain,
    Clawed,
    Ferocity,
    Rend,
    SingleActions,
    SnuffOut,
    Spares,
    StrikeOnHold,
    Swarm,
)
from ..components.turns import Action
from ..engine.dice import parse_dice
from ..engine.events import Event
from ..engine.modifiers import Term, Total
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from .attacks import deliver
from .conditions import can_act, is_dead
from .creature_types import is_living
from .effects import Delivery, affect
from .figures import modifier
from .health import deal
from .questions import Able, AttackBonus, CanAffect, ConditionsHeld, DamageBonus, Harm, Immune, Swing
from .rising import doom
from .sides import are_allies
from .sight import can_touch
from .space import overlapping, position, space
from .strikes import BlowLanded, wound
from .weapons import arms
from .wrestling import GrappleChanged

plugin = Plugin("monster attacks")

RULE = "effect.from-actions"


class Rent(Event, frozen=True):
    attacker: int
    target: int

    involves: ClassVar = ("attacker", "target")
    audience: ClassVar = "onlookers"


class BloodDrunk(Event, frozen=True):
    attacker: int
    target: int

    involves: ClassVar = ("attacker", "target")
    audience: ClassVar = "onlookers"


@plugin.after(BlowLanded)
@plugin.needs(Rend)
def count_claws(play: Play, blow: BlowLanded) -> None:
    rend = play.get(blow.attacker, Rend)
    if rend is None or blow.void or blow.swing.opportunity or blow.swing.weapon.name != rend.weapon:
        return
    targets = (*(play.get(blow.attacker, Clawed) or Clawed()).targets, blow.target)
    play.set(blow.attacker, Clawed(targets))
    if targets.count(blow.target) == 2:
        play.then(_rend, blow.swing, blow.target, rend)


def _rend(play: Play, swing: Swing, target: int, rend: Rend) -> None:
    if play.need(target, Health).dead:
        return
    attacker, strength = swing.attacker, modifier(play, swing.attacker, "str")
    with play.because(play.emit(Rent(attacker, target, rule=RULE))):
        roll = play.roll(attacker, parse_dice(rend.dice) + max(strength, strength * 3 // 2))
        deal(play, Harm(target, max(1, roll.total), "weapon", attacker, swing, swing.nonlethal, roll=roll))


@plugin.on(Phase.ACTION)
@plugin.needs(Clawed)
def forget_claws(play: Play, action: Action) -> None:
    if play.has(action.actor, Clawed):
        play.clear(action.actor, Clawed)


@plugin.after(GrappleChanged)
def strike_the_held(play: Play, event: GrappleChanged) -> None:
    if event.change == "held" and (follow := play.get(event.creature, StrikeOnHold)):
        for armed in arms(play, event.creature):
            if armed.weapon.name == follow.weapon:
                play.then(deliver, Swing(event.creature, None, armed.weapon), (event.other,))


@plugin.on(Phase.TURN_END)
@plugin.needs(BloodDrain)
def drain_blood(play: Play, drinker: int) -> None:
    thirst = play.get(drinker, BloodDrain)
    if thirst is None or not can_act(play, drinker):
        return
    for victim in (play.get(drinker, Grappling) or Grappling()).partners:
        if play.need(victim, Grappling).pinned_by == drinker and is_living(play, victim):
            with play.because(play.emit(BloodDrunk(drinker, victim, rule=RULE))):
                effect = SapAbility("con", thirst.dice, drain=True, temporary_hp=thirst.temporary_hp)
                affect(play, victim, (effect,), Delivery(drinker, "blood drain", thirst.kind))


@plugin.on(Phase.TURN_END, order=30)
@plugin.needs(Swarm)
def overrun(play: Play, swarm: int) -> None:
    if (biting := play.get(swarm, Swarm)) is None or not can_act(play, swarm):
        return
    weapon = Weapon("swarm", biting.damage, grip="natural", riders=biting.riders)
    for victim in overlapping(play, *space(play, swarm)):
        if not are_allies(play, swarm, victim) and not is_dead(play, victim) and can_touch(play, swarm, victim):
            play.then(wound, Swing(swarm, victim, weapon), victim, parse_dice(biting.damage), Total(0), 1)


@plugin.answers(Able)
@plugin.needs(Swarm)
def has_no_blow_to_strike(play: Play, able: Able) -> None:
    if able.act == "strike" and play.has(able.creature, Swarm):
        able.forbidden_by = RULE


@plugin.answers(Immune)
@plugin.needs(Swarm)
def has_no_one_body(play: Play, question: Immune) -> None:
    if question.to in ("critical hits", "flanking", "prone") and play.has(question.creature, Swarm):
        question.rule = question.rule or RULE


@plugin.resolves(SnuffOut)
def snuff_out(play: Play, effect: SnuffOut, delivery: Delivery) -> None:
    target = delivery.target
    affect(play, target, (Kill(),), replace(delivery, save=None, descriptors=delivery.descriptors | {"death"}))
    if play.need(target, Health).dead and play.need(target, Identity).creature_type == "humanoid":
        doom(play, target, delivery.source, always=False)


@plugin.answers(CanAffect)
@plugin.needs(Spares)
def spare(play: Play, question: CanAffect) -> None:
    if question.source is None or not play.has(question.source, Spares):
        return
    target = play.need(question.target, Identity)
    for spares in play.traits(question.source, Spares):
        if spares.descriptor in question.descriptors and {target.species, *target.subtypes} & set(spares.whom):
            question.forbidden_by = question.forbidden_by or RULE


@plugin.answers(ConditionsHeld)
@plugin.needs(SingleActions)
def shamble(play: Play, held: ConditionsHeld) -> None:
    if play.has(held.creature, SingleActions):
        held.rules["staggered"] = "condition.staggered"


@plugin.answers(Able)
@plugin.needs(SingleActions)
def never_run(play: Play, able: Able) -> None:
    if able.act == "run" and play.has(able.creature, SingleActions):
        able.forbidden_by = "d20.run"


@plugin.answers(ConditionsHeld, order=91)
@plugin.needs(Ferocity)
def fight_on(play: Play, held: ConditionsHeld) -> None:
    if not play.has(held.creature, Ferocity):
        return
    spent = [held.rules.pop(name) for name in ("disabled", "dying", "stable") if name in held.rules]
    if spent and play.need(held.creature, Health).nonlethal:
        held.rules["unconscious"] = "condition.unconscious"


@plugin.answers(AttackBonus)
@plugin.answers(DamageBonus)
@plugin.needs(AirMastery)
def master_the_air(play: Play, bonus: AttackBonus | DamageBonus) -> None:
    swing = bonus.swing
    if swing.target is not None and play.has(swing.target, AirMastery) and position(play, swing.attacker)[2] > 0:
        bonus.terms.append(Term(-1, RULE, "air mastery"))
