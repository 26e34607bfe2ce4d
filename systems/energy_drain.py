"""Negative levels."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar

from ..components.body import Health, Identity
from ..components.drain import (
    DrainEnergy,
    NegativeLevel,
    NegativeLevelFades,
    NegativeLevels,
    NegativeLevelSave,
    SapAbility,
)
from ..components.items import Armed
from ..components.magic import Power, SpentPowers
from ..engine.choices import Choice
from ..engine.events import Event
from ..engine.modifiers import Term, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .ability_loss import feed
from .checks import fixed_dc, saving_throw
from .clock import DAY, HOUR
from .conditions import immunity
from .durations import TimeUp
from .dying import succumb
from .effects import Delivery, Unaffected
from .figures import lost_from_dc, modifier, total_hit_dice
from .health import can_mend, kill
from .levels import LevelLost, lose_level
from .manifesters import cost_of, known_powers, locked_powers, points_left
from .questions import ConditionsHeld, EffectiveLevel, Standing
from .reserves import highest_charge, spend, spent, uses_left
from .rising import doom
from .strikes import BlowLanded
from .trace import ruled
from .traits import detach, held_by, set_timer

plugin = Plugin("energy drain")

ENERGY_DRAIN = "energy drain"
TEMPORARY_HP = 5
LASTS = "energy-drain.lasts-24-hours"
SAVE = "energy-drain.removal-save"


class EnergyDrained(Event, frozen=True):
    creature: int
    levels: int
    held: int


class SpellDrained(Event, frozen=True):
    creature: int
    name: str

    audience: ClassVar = "own side"


class NegativeLevelsEnded(Event, frozen=True):
    creature: int
    levels: int

    audience: ClassVar = "own side"


def negative_levels(play: Play, creature: int) -> tuple[NegativeLevel, ...]:
    drained = play.get(creature, NegativeLevels)
    return drained.held if drained else ()


def _keep(play: Play, creature: int, held: tuple[NegativeLevel, ...]) -> None:
    if held:
        play.set(creature, NegativeLevels(held))
    else:
        play.clear(creature, NegativeLevels)


def _forget_all(play: Play, creature: int, rule: str) -> None:
    _keep(play, creature, ())
    detach(play, creature, lambda held: isinstance(held.trait, NegativeLevelSave | NegativeLevelFades), rule)


def lift_negative_levels(play: Play, creature: int) -> None:
    """End them all, with no save."""
    if count := len(negative_levels(play, creature)):
        _keep(play, creature, ())
        with play.because(play.emit(NegativeLevelsEnded(creature, count, rule=LASTS))):
            _forget_all(play, creature, LASTS)


def _removal_dc(play: Play, effect: DrainEnergy, delivery: Delivery) -> int:
    drainer = delivery.source
    if effect.dc is not None:
        return effect.dc
    if drainer is None or not play.has(drainer, Identity):
        return delivery.dc.value
    dice = total_hit_dice(play, drainer)
    return 10 + dice // 2 + modifier(play, drainer, "cha") + stack(lost_from_dc(play, drainer, dice)).value


@plugin.resolves(DrainEnergy)
def drain(play: Play, effect: DrainEnergy, delivery: Delivery) -> None:
    victim, drainer = delivery.target, delivery.source
    if play.need(victim, Health).dead:
        return
    if rule := immunity(play, victim, ENERGY_DRAIN, drainer):
        play.emit(Unaffected(victim, ENERGY_DRAIN, rule=rule))
        return
    levels = effect.levels if isinstance(effect.levels, int) else play.roll(drainer or victim, effect.levels).total
    levels = max(1, levels * delivery.share // 100)
    dc, count = max(0, _removal_dc(play, effect, delivery)), len(negative_levels(play, victim)) + levels
    with play.because(play.emit(EnergyDrained(victim, levels, count, rule="energy-drain.delivery"))):
        if delivery.kind not in ("spell", "sp"):
            feed(play, drainer, TEMPORARY_HP * levels, "energy-drain.drainer-temporary-hp")
        if count >= total_hit_dice(play, victim):
            _die(play, victim)
        else:
            for _ in range(levels):
                _bestow(play, victim, dc, effect.hours_up_to and min(effect.hours_up_to, delivery.level))
            succumb(play, victim)
        if play.need(victim, Health).dead:
            doom(play, victim, drainer)


def _bestow(play: Play, victim: int, dc: int, hours: int | None) -> None:
    level = NegativeLevel(dc, _lose_spell(play, victim), *_lose_power(play, victim), fades=hours is not None)
    _keep(play, victim, (*negative_levels(play, victim), level))
    set_timer(
        play, victim, NegativeLevelFades() if hours else NegativeLevelSave(), hours * HOUR if hours else DAY, LASTS
    )


def _die(play: Play, victim: int) -> None:
    # They have done their work. Left on the corpse, they would kill it again as soon as it was raised.
    _keep(play, victim, ())
    kill(play, victim)
    with play.because(ruled(play, "energy-drain.death", victim)):
        _forget_all(play, victim, "energy-drain.death")


@plugin.after(LevelLost)
def outnumbered(play: Play, event: LevelLost) -> None:
    if len(negative_levels(play, event.creature)) >= event.level and not play.need(event.creature, Health).dead:
        _die(play, event.creature)
        doom(play, event.creature, None)


def _pick_highest(play: Play, victim: int, kind: str, levels: Mapping[str, int]) -> str | None:
    names = tuple(name for name, level in levels.items() if level == max(levels.values()))
    return play.choose(Choice(kind, victim, names, names[0])) if len(names) > 1 else next(iter(names), None)


def _lose_spell(play: Play, victim: int) -> str | None:
    spells = (entry.trait for entry in held_by(play, victim) if isinstance(entry.trait, Power))
    usable = (p for p in spells if p.kind == "spell" and not p.psionic_class and uses_left(play, victim, p))
    charges = (highest_charge(play, victim, power) for power in usable)
    if name := _pick_highest(play, victim, "lost spell", {name: level for level, name in charges}):
        spend(play, victim, name)
        play.emit(SpellDrained(victim, name, rule="energy-drain.spell-loss"))
    return name


def _lose_power(play: Play, victim: int) -> tuple[str | None, int]:
    """The psionic power that one negative level locks, and the points that go with it."""
    spells = {
        p.spell.name: p.spell for p in known_powers(play, victim) if p.spell.name not in locked_powers(play, victim)
    }
    if (name := _pick_highest(play, victim, "lost power", {name: s.level for name, s in spells.items()})) is None:
        return None, 0
    play.emit(SpellDrained(victim, name, rule="energy-drain.psionic-loss"))
    return name, min(cost_of(spells[name]), points_left(play, victim))


@plugin.settles(SpentPowers)
@plugin.needs(NegativeLevels)
def keep_slots_lost(play: Play, before: Mapping[int, Row]) -> None:
    for caster in before:
        locked = Counter(level.spell for level in negative_levels(play, caster) if level.spell)
        if regained := locked - Counter(spent(play, caster)):
            spend(play, caster, *regained.elements())
            ruled(play, "energy-drain.slot-stays-lost", caster, value=regained.total())


@plugin.settles(NegativeLevels)
@plugin.needs(NegativeLevels)
def explain_powers_regained(play: Play, before: Mapping[int, Row]) -> None:
    for creature, row in before.items():
        was = sum(level.points for level in row.get(NegativeLevels, NegativeLevels()).held)
        if (regained := was - sum(level.points for level in negative_levels(play, creature))) > 0 and can_mend(
            play, creature
        ):
            ruled(play, "energy-drain.psionic-recovery", creature, value=regained)


@plugin.after(TimeUp)
def end_when_due(play: Play, event: TimeUp) -> None:
    victim, held, fades = (
        event.creature,
        negative_levels(play, event.creature),
        isinstance(event.timer, NegativeLevelFades),
    )
    place = next((n for n, level in enumerate(held) if level.fades == fades), None)
    if place is None or not (fades or isinstance(event.timer, NegativeLevelSave)):
        return
    others = held[:place] + held[place + 1 :]
    if play.need(victim, Health).dead:
        _keep(play, victim, others)
    elif fades:
        _keep(play, victim, others)
        play.emit(NegativeLevelsEnded(victim, 1, rule="duration.expiry"))
    else:
        save = saving_throw(play, victim, "fort", fixed_dc(held[place].dc, SAVE), against=ENERGY_DRAIN)
        _keep(play, victim, others)
        with (
            play.because(save),
            play.because(play.emit(NegativeLevelsEnded(victim, 1, rule="energy-drain.removal-outcome"))),
        ):
            if not save.success:
                lose_level(play, victim, drained=True)


@plugin.after(BlowLanded)
def striking_a_drainer_is_safe(play: Play, event: BlowLanded) -> None:
    target, weapon = event.target, event.swing.weapon
    if weapon.grip not in ("natural", "unarmed") or event.swing.ranged or event.void:
        return
    effects = {type(rider.effect) for armed in play.traits(target, Armed) for rider in armed.weapon.riders}
    for effect, rule in ((DrainEnergy, "energy-drain.no-drain-on-contact"), (SapAbility, "ability-loss.attack-only")):
        if effect in effects:
            ruled(play, rule, event.attacker, target)


@plugin.answers(Standing)
@plugin.needs(NegativeLevels)
def penalties(play: Play, standing: Standing) -> None:
    if count := len(negative_levels(play, standing.creature)):
        if standing.stat in ("attack", "saves", "checks"):
            standing.terms.append(Term(-count, "energy-drain.roll-penalties", "negative levels"))
        elif standing.stat == "hp":
            lost = count * play.ruleset.negative_level_hp
            standing.terms.append(Term(-lost, "condition.energy-drained", "negative levels"))


@plugin.answers(EffectiveLevel)
def lower_level(play: Play, question: EffectiveLevel) -> None:
    if count := len(negative_levels(play, question.creature)):
        question.level -= count
        question.note("energy-drain.effective-level", question.creature, value=question.level)


@plugin.answers(ConditionsHeld)
@plugin.needs(NegativeLevels)
def energy_drained(play: Play, held: ConditionsHeld) -> None:
    if play.has(held.creature, NegativeLevels):
        held.rules["energy drained"] = "condition.energy-drained"
