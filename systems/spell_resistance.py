"""Spell resistance: the check, how long its result holds, and lowering it."""

from functools import partial

from msgspec.structs import replace

from ..components.base import Count, Duration, Effect, Held, type_name
from ..components.body import Identity
from ..components.effects import Damage
from ..components.magic import InZones
from ..components.shapes import Summoned
from ..components.spell_effects import Dispel, Oppose
from ..components.turns import Action
from ..components.wards import Contests, LoweredResistance, SpellImmunity, SpellResistance, Susceptibility
from ..engine.modifiers import Term, stack
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..errors import IllegalActionError
from .checks import D20Rolled, fixed_dc
from .conditions import is_dead, is_helpless
from .economy import begin
from .effects import Delivery, Hurdles, Unaffected, delivery_behind, resolve, roll_damage
from .figures import has_feat
from .health import heal
from .knowledge import awareness
from .questions import Options
from .resistance_guide import plain_effects
from .space import distance, position
from .spells import SpellPlaced
from .strikes import BlowLanded
from .trace import Ruled, ruled
from .traits import attach, detach, held_by
from .zones import all_zones, stays_of

plugin = Plugin("spell resistance")

CHECK = "sr.check"
_FELT_WITHIN = 12  # squares within which the trace says why a spell on a square met no resistance


class LowerResistance(Action, frozen=True):
    """Drop one's spell resistance, or lower it to a figure, until one's next turn."""

    to: Count = 0


class ResistanceTested(D20Rolled, frozen=True):
    """The caster level check of the spell `name` against the creature's spell resistance."""

    @property
    def outcome(self) -> str:
        return "overcome" if self.success else "resisted"


def spell_resistance(play: Play, creature: int) -> int | None:
    """Against any spell, as it is now."""
    best = max((sr.amount for sr in play.traits(creature, SpellResistance) if not sr.against), default=None)
    return best and _as_lowered(play, creature, best)


def _as_lowered(play: Play, creature: int, amount: int) -> int:
    lowered = play.get(creature, LoweredResistance)
    return min(amount, lowered.to) if lowered else amount


def _bears_on(play: Play, resistance: SpellResistance, delivery: Delivery) -> bool:
    who = play.get(delivery.source, Identity) if delivery.source else None
    marks = delivery.descriptors.union(who.subtypes if who else ())
    in_kind = play.ruleset.psionics_is_magic or resistance.psionic == ("psionic" in delivery.descriptors)
    return in_kind and (not resistance.against or not marks.isdisjoint(resistance.against))


@plugin.answers(Hurdles)
def resist(play: Play, hurdles: Hurdles) -> None:
    delivery, target = hurdles.delivery, hurdles.delivery.target
    if not play.any_has(SpellResistance) and not play.has(target, SpellImmunity):
        return
    if (delivery.rides and delivery.kind == "ex") or is_dead(play, target):
        return
    if not (play.has(target, SpellResistance) or play.has(target, SpellImmunity)):
        around = play.near(position(play, target), 1) if delivery.is_resistible else ()
        for other in (c for c in around if play.has(c, SpellResistance) and distance(play, c, target) <= 1):
            hurdles.overrule(CHECK, "sr.not-shared", target, other)
    elif delivery.kind not in ("spell", "sp"):
        hurdles.overrule(CHECK, "sr.spells-and-sp-only", target)
    elif delivery.resistance and not delivery.resistance[0]:
        hurdles.overrule(CHECK, delivery.resistance[1], target)
    elif delivery.source == target:
        hurdles.overrule(CHECK, "sr.own-magic", target)
    else:
        hurdles.tests.append(_overcomes)


def _overcomes(play: Play, effects: tuple[Effect, ...], delivery: Delivery) -> bool:
    target, memory = delivery.target, play.get(delivery.target, Contests) or Contests()
    if play.has(target, SpellImmunity) and (play.ruleset.psionics_is_magic or "psionic" not in delivery.descriptors):
        play.emit(Unaffected(target, delivery.name, rule=CHECK))
        return False
    amounts = [sr.amount for sr in play.traits(target, SpellResistance) if _bears_on(play, sr, delivery)]
    if not amounts:
        mismatch = play.has(target, SpellImmunity) or any(not sr.against for sr in play.traits(target, SpellResistance))
        play.emit(Ruled(target, overruled_by="psionics.transparency" if mismatch else "sr.best-only", rule=CHECK))
        return True
    if delivery.casting in (*memory.beaten_by, *memory.stopped):
        ruled(play, "sr.once-per-casting", target, delivery.source)
        return delivery.casting in memory.beaten_by
    raised = _as_lowered(play, target, max(amounts))
    with play.because(ruled(play, "sr.kind" if raised else "sr.lowering", target, value=raised)):
        through = not raised or _check(play, delivery, raised, _reasons(play, delivery, len(amounts)))
        if not through and (delivery.duration or delivery.template):
            ruled(play, "sr.does-not-dispel", target)
        if not through and any(isinstance(effect, Dispel | Oppose) for effect in plain_effects(effects)):
            ruled(play, "sr.guards-own-spells", target)
    _remember(play, delivery, "stopped" if not through else "untested" if raised < max(amounts) else "beaten_by")
    return through


def _reasons(play: Play, delivery: Delivery, resistances: int) -> list[str]:
    target, source = delivery.target, delivery.source
    basis = delivery.resistance[1] if delivery.resistance else "sr.spells-and-sp-only"
    in_play = basis == "sr.existing-spell"
    applied = {
        basis: True,
        "sr.area" if delivery.template else "sr.targeted": True,
        "sr.effect-spells": in_play and "conjuration" in delivery.descriptors,
        "sr.instantaneous": not in_play and delivery.duration is None,
        "sr.best-only": resistances > 1,
        "sr.always-on": is_helpless(play, target) or (source is not None and awareness(play, target, source) != "seen"),
        "psionics.power-resistance": "psionic" in delivery.descriptors,
    }
    return [rule for rule, applies in applied.items() if applies]


def _check(play: Play, delivery: Delivery, resistance: int, reasons: list[str]) -> bool:
    target, caster = delivery.target, delivery.source
    trained = caster is not None and play.has(caster, Identity) and has_feat(play, caster, "spell penetration")
    bonus = stack([Term(delivery.level, CHECK, "caster level"), *[Term(2, CHECK, "spell penetration")] * trained])
    # On the target's dice: how many in an area have resistance must not show in its caster's later rolls.
    die = play.die(target, 20, resistance - bonus.value)
    facts = die, bonus, fixed_dc(resistance, CHECK), die + bonus.value >= resistance
    with play.because(event := play.emit(ResistanceTested(target, delivery.name, *facts, rule=CHECK))):
        for rule in reasons:
            ruled(play, rule, target, caster)
    return event.success


def _remember(play: Play, delivery: Delivery, result: str) -> None:
    target, casting = delivery.target, delivery.casting
    if not casting or (result == "untested" and "harmless" in delivery.descriptors):
        return
    entries = (*held_by(play, target), *(placed.entry for placed in all_zones(play)))
    in_play = {entry.origin.casting for entry in entries if entry.origin} - {casting}
    old = play.get(target, Contests) or Contests()
    kept = {name: tuple(c for c in getattr(old, name) if c in in_play) for name in Contests.__struct_fields__}
    play.set(target, Contests(**{**kept, result: (*kept[result], casting)}))


@plugin.resolves(LowerResistance)
def lower(play: Play, action: LowerResistance) -> None:
    actor = action.actor
    if not any(sr.amount > action.to for sr in play.traits(actor, SpellResistance)):
        raise IllegalActionError("sr.lowering", "no-resistance", creature=actor)
    with play.because(begin(play, action, "standard", "sr.lowering")):
        attach(
            play, actor, LoweredResistance(action.to, duration=Duration(rounds=1)), "sr.keeping-lowered", creator=actor
        )


@plugin.on(Phase.TURN_END)
@plugin.needs(Contests)
def second_chance(play: Play, creature: int) -> None:
    """It waits for the end of the turn, since the creature may yet keep its resistance down."""
    memory = play.get(creature, Contests)
    if memory and memory.untested and not play.has(creature, LoweredResistance):
        play.set(creature, replace(memory, untested=()))
        for casting in memory.untested:
            play.then(_shake_off, creature, casting)


def _shake_off(play: Play, creature: int, casting: int) -> None:
    def is_of_it(entry: Held) -> bool:
        return entry.origin is not None and entry.origin.casting == casting and entry.trait.kind != "ex"

    if (entry := next(filter(is_of_it, held_by(play, creature)), None)) is None:
        return
    with play.because(ruled(play, "sr.second-chance", creature)):
        if not _overcomes(play, (), delivery_behind(entry, creature)):
            stays = (replace(s, resisted=True) if s.bearer == entry.granted_by else s for s in stays_of(play, creature))
            if entry.granted_by is not None:
                play.set(creature, InZones(tuple(stays)))
            detach(play, creature, is_of_it, "sr.second-chance")


@plugin.after(SpellPlaced)
def no_check_for_a_square(play: Play, event: SpellPlaced) -> None:
    for creature in play.near(event.at, _FELT_WITHIN) if play.any_has(SpellResistance) else ():
        if play.has(creature, SpellResistance):
            play.emit(Ruled(creature, event.creature, overruled_by="sr.direct-only", rule=CHECK))


@plugin.after(BlowLanded)
@plugin.needs(SpellResistance)
def no_check_for_a_blow(play: Play, blow: BlowLanded) -> None:
    if play.has(blow.target, SpellResistance) and play.has(blow.attacker, Summoned):
        play.emit(Ruled(blow.target, blow.attacker, overruled_by="sr.effect-spells", rule=CHECK))
    elif play.has(blow.target, SpellResistance) and blow.swing.weapon.enhancement:
        play.emit(Ruled(blow.target, blow.attacker, overruled_by="sr.spells-and-sp-only", rule=CHECK))


@plugin.answers(Hurdles, order=10)
def react_to_energy(play: Play, hurdles: Hurdles) -> None:
    if hurdles.delivery.kind != "ex" and play.has(hurdles.delivery.target, Susceptibility):
        hurdles.tests.append(_does_not_react)


def _is_of_class(names: tuple[str, ...], entry: Held) -> bool:
    return type_name(type(entry.trait).__name__) in names


def _does_not_react(play: Play, effects: tuple[Effect, ...], delivery: Delivery) -> bool:
    target, harms = delivery.target, {e.damage_type: e for e in plain_effects(effects) if isinstance(e, Damage)}
    reactions = [reaction for reaction in play.traits(target, Susceptibility) if reaction.energy in harms]
    for reaction in reactions:
        with play.because(ruled(play, "effect.from-actions", target, delivery.source)):
            detach(play, target, partial(_is_of_class, reaction.ends))
            resolve(play, reaction.effects, replace(delivery, save=None))
            if reaction.heals_one_per:
                heal(play, target, roll_damage(play, harms[reaction.energy], delivery).total // reaction.heals_one_per)
    return not reactions


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    if play.has(options.actor, SpellResistance):
        options.actions.append(LowerResistance(options.actor))
