"""Fast healing and regeneration."""

from collections.abc import Mapping

from ..components.ailments import AtMercy, Sunk
from ..components.body import Health
from ..components.effects import Deprive, Kill
from ..components.healing import Deprivation, FastHealing, Regeneration, Unbloodied
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import Row
from . import limbs
from .clock import TimePassed
from .conditions import immunity
from .damage_reduction import qualities
from .effects import Delivery, Spared
from .health import Damaged, can_mend, deal, mend
from .questions import Harm
from .strikes import BlowLanded
from .trace import ruled

plugin = Plugin("regeneration")
plugin.classes += limbs.plugin.classes
plugin.hooks += limbs.plugin.hooks

DEPRIVATIONS = ("suffocation", "thirst", "starvation")


@plugin.answers(Harm, order=Harm.REGENERATION)
@plugin.needs(Regeneration)
def convert_damage(play: Play, harm: Harm) -> None:
    target, regenerations = harm.target, play.traits(harm.target, Regeneration)
    if not regenerations or not harm.amount or harm.nonlethal or immunity(play, target, "nonlethal"):
        return
    forms = set(qualities(play, harm.swing)) if harm.swing and harm.damage_type == "weapon" else {harm.damage_type}
    if harm.damage_type in DEPRIVATIONS:
        harm.overrule("regeneration.converts-damage", "regeneration.no-deprivation", target)
    elif all(any(forms.issuperset(bane.split(" and ")) for bane in trait.lethal) for trait in regenerations):
        harm.overrule("regeneration.converts-damage", "regeneration.lethal-types", target)
    else:
        harm.nonlethal = True
        harm.note("regeneration.converts-damage", target, value=harm.amount)


@plugin.on(Phase.TURN_START, order=18)  # after expiries, and before a dying check or a gaze
@plugin.needs(Regeneration, FastHealing)
def knit(play: Play, creature: int, rounds: int = 1) -> None:
    if play.has(creature, Regeneration) and can_mend(play, creature):
        _regenerate(play, creature, rounds * max(trait.amount for trait in play.traits(creature, Regeneration)))
    if play.has(creature, FastHealing) and can_mend(play, creature):
        _heal_fast(play, creature, rounds * max(trait.amount for trait in play.traits(creature, FastHealing)))


@plugin.after(TimePassed, order=40)
def knit_outside_combat(play: Play, event: TimePassed) -> None:
    for creature in sorted({*play.holders(Regeneration), *play.holders(FastHealing)}):
        play.then(knit, creature, event.rounds)


def _regenerate(play: Play, creature: int, amount: int) -> None:
    beyond = (play.get(creature, Deprivation) or Deprivation()).nonlethal
    eased = min(amount, play.need(creature, Health).nonlethal - beyond)
    mend(play, creature, "regeneration.heals-per-round", nonlethal=eased)
    if beyond and eased < amount:
        ruled(play, "regeneration.no-deprivation", creature, value=beyond)


def _heal_fast(play: Play, creature: int, amount: int) -> None:
    health, beyond = play.need(creature, Health), play.get(creature, Deprivation) or Deprivation()
    eased = min(amount, health.nonlethal - beyond.nonlethal)
    healed = min(amount - eased, health.damage - beyond.damage)
    if eased:
        ruled(play, "fast-healing.nonlethal-first", creature, value=eased)
    mend(play, creature, "fast-healing.start-of-turn", damage=healed, nonlethal=eased)
    if beyond != Deprivation() and eased + healed < amount:
        ruled(play, "fast-healing.no-deprivation", creature, value=beyond.damage + beyond.nonlethal)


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


@plugin.after(BlowLanded)
@plugin.needs(Regeneration, Unbloodied)
def note_harmless_blow(play: Play, event: BlowLanded) -> None:
    weapon = event.swing.weapon
    slays = any(isinstance(rider.effect, Kill) and rider.vector == "wound" for rider in weapon.riders)
    if slays and event.nonlethal and play.has(event.target, Regeneration):
        play.set(event.target, Unbloodied(event.attacker, weapon.name))
    elif play.has(event.target, Unbloodied):
        play.clear(event.target, Unbloodied)


@plugin.after(Damaged)
@plugin.needs(Unbloodied)
def note_lethal_rider(play: Play, event: Damaged) -> None:
    if event.amount and not event.nonlethal and play.has(event.creature, Unbloodied):
        play.clear(event.creature, Unbloodied)


@plugin.after(Damaged)
@plugin.needs(Regeneration)
def note_wasted_coup_de_grace(play: Play, event: Damaged) -> None:
    if event.nonlethal and play.has(event.creature, AtMercy) and play.has(event.creature, Regeneration):
        ruled(play, "regeneration.instant-death", event.creature, event.source)


@plugin.answers(Spared)
def outlive_a_killing_blow(play: Play, question: Spared) -> None:
    delivery = question.delivery
    blow = play.get(delivery.target, Unbloodied)
    same = blow and delivery.rides and (blow.attacker, blow.weapon) == (delivery.source, delivery.name)
    if same and any(isinstance(effect, Kill) for effect in question.effects):
        question.rule = question.rule or "regeneration.instant-death"
