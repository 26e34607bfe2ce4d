"""Fast healing and regeneration."""

from ..components.ailments import AtMercy
from ..components.body import Health
from ..components.effects import Kill
from ..components.healing import Deprivation, FastHealing, Regeneration, Unbloodied
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from .clock import TimePassed
from .conditions import immunity
from .damage_reduction import qualities
from .deprivation import DEPRIVATIONS
from .effects import Spared
from .health import Damaged, can_mend, mend
from .questions import Harm, Upkeep
from .strikes import BlowLanded
from .trace import ruled

plugin = Plugin("regeneration")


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


@plugin.answers(Upkeep)
@plugin.needs(Regeneration, FastHealing)
def knit_each_turn(play: Play, upkeep: Upkeep) -> None:
    creature, health = upkeep.creature, play.need(upkeep.creature, Health)
    upkeep.needed |= play.has(creature, Regeneration) and health.nonlethal > 0
    upkeep.needed |= play.has(creature, FastHealing) and (health.damage > 0 or health.nonlethal > 0)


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
