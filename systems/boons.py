"""The traits that spells leave, where no topic owns them. Each answers a question or two."""

from msgspec.structs import replace

from ..components.body import Modifier
from ..components.senses import Invisible
from ..components.spell_effects import (
    Flight,
    Hasted,
    Imbue,
    Imbued,
    Outlined,
    Silenced,
    Slowed,
    SpectralHand,
    TrueSight,
)
from ..components.wards import SpellWard
from ..engine.modifiers import Term, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from .effects import Delivery, Spared, Unaffected, bestow
from .figures import is_slowed_by_armor
from .light import RULE as LIGHT_LEVELS
from .powers import Preparation
from .questions import (
    Able,
    CanAffect,
    ConditionsHeld,
    Counting,
    ExtraAttacks,
    Imperceptible,
    OwnSuppression,
    Pace,
    Sight,
    Standing,
)
from .space import distance
from .spells import BY_TOUCH
from .weapons import arms

plugin = Plugin("boons")

RULE = "effect.from-actions"
_HASTE_BONUS = 6  # squares


@plugin.answers(Pace, order=40)
@plugin.needs(Flight)
def fly(play: Play, pace: Pace) -> None:
    flight = play.get(pace.creature, Flight) if pace.mode == "fly" else None
    if flight:
        speed = flight.speed - flight.speed // 3 * is_slowed_by_armor(play, pace.creature)
        if speed > stack(pace.terms).value:
            pace.terms = [Term(speed, "d20.speed", flight.source or "flight")]


@plugin.answers(Pace, order=70)
@plugin.needs(Hasted, Slowed)
def haste_and_slow(play: Play, pace: Pace) -> None:
    now = stack(pace.terms).value if play.has(pace.creature, Hasted) or play.has(pace.creature, Slowed) else 0
    if now and play.has(pace.creature, Hasted):
        pace.terms.append(Term(min(now, _HASTE_BONUS), "d20.speed", "haste", "enhancement"))
    if now and play.has(pace.creature, Slowed):
        now = stack(pace.terms).value
        pace.terms.append(Term(now // 2 - now, "d20.speed", "slow"))


@plugin.answers(ExtraAttacks)
def one_more_blow(play: Play, extra: ExtraAttacks) -> None:
    if play.has(extra.creature, Hasted):
        extra.sources.append("haste")


@plugin.answers(Standing)
@plugin.needs(Hasted, Slowed)
def quick_or_sluggish(play: Play, standing: Standing) -> None:
    if standing.stat in ("attack", "ac", "ref"):
        if play.has(standing.creature, Hasted):
            standing.terms.append(Term(1, RULE, "haste", "untyped" if standing.stat == "attack" else "dodge"))
        if play.has(standing.creature, Slowed):
            standing.terms.append(Term(-1, RULE, "slow"))


@plugin.answers(ConditionsHeld)
@plugin.needs(Slowed)
def one_action_only(play: Play, held: ConditionsHeld) -> None:
    if play.has(held.creature, Slowed):
        held.rules["staggered"] = "condition.staggered"


@plugin.answers(Able)
@plugin.needs(Silenced)
def has_no_voice(play: Play, able: Able) -> None:
    if able.act == "speak" and play.has(able.creature, Silenced):
        able.forbidden_by = able.forbidden_by or "d20.spell-components"


@plugin.answers(Imperceptible)
@plugin.needs(Silenced)
def makes_and_hears_no_sound(play: Play, question: Imperceptible) -> None:
    if question.sense == "hearing" and (play.has(question.observer, Silenced) or play.has(question.target, Silenced)):
        question.rule = question.rule or RULE


@plugin.answers(CanAffect)
@plugin.needs(Silenced)
def no_sound_gets_through(play: Play, question: CanAffect) -> None:
    if "sonic" in question.descriptors and any(c and play.has(c, Silenced) for c in (question.source, question.target)):
        question.forbidden_by = question.forbidden_by or RULE


@plugin.answers(OwnSuppression)
@plugin.needs(Outlined)
def cannot_fade(play: Play, question: OwnSuppression) -> None:
    if isinstance(question.trait, Invisible) and play.has(question.bearer, Outlined):
        question.hold_off("invisibility.detect-spells")


@plugin.answers(Sight, order=70)
@plugin.needs(TrueSight)
def see_truly(play: Play, sight: Sight) -> None:
    seeing = play.get(sight.observer, TrueSight)
    if seeing and distance(play, sight.observer, sight.target) <= seeing.range:
        sight.obscured = [veil for veil in sight.obscured if veil.rule not in (LIGHT_LEVELS, "d20.concealment")]


@plugin.answers(Preparation)
def touch_from_afar(play: Play, ready: Preparation) -> None:
    hand, spell = play.get(ready.action.actor, SpectralHand), ready.spell
    if hand and ready.power.kind == "spell" and spell.range == "touch" and spell.level <= hand.up_to:
        ready.spell = replace(spell, range="medium", descriptors=(*spell.descriptors, BY_TOUCH))
        ready.attack_terms.append(Term(2, "d20.attack-roll", "spectral hand"))


@plugin.answers(Spared)
def ward_off(play: Play, question: Spared) -> None:
    delivery = question.delivery
    if any(ward.against in (delivery.name, *delivery.descriptors) for ward in play.traits(delivery.target, SpellWard)):
        question.rule = question.rule or RULE


@plugin.resolves(Imbue)
def imbue(play: Play, effect: Imbue, delivery: Delivery) -> None:
    weapons = (armed.weapon for armed in arms(play, delivery.target))
    weapon = next((w for w in weapons if (w.grip in ("natural", "unarmed")) == effect.natural), None)
    if weapon is None or (effect.alignment and weapon.alignments):
        play.emit(Unaffected(delivery.target, delivery.name, rule=RULE))
        return
    bestow(play, Imbued(weapon.name, effect.enhancement, effect.alignment), delivery)
    for stat in ("attack", "damage") if effect.enhancement else ():
        bestow(play, Modifier(stat, effect.enhancement, "enhancement", weapon.name), delivery)


@plugin.answers(Counting)
def count_as_imbued(play: Play, blow: Counting) -> None:
    swing = blow.swing
    launched = swing.ranged and swing.weapon.ranged == "projectile"
    for imbued in (trait for trait in play.traits(swing.attacker, Imbued) if trait.weapon == swing.weapon.name):
        if imbued.enhancement:
            blow.qualities["magic"] = "dr.magic-launcher" if launched else "dr.magic-bypass"
        if imbued.alignment:
            blow.qualities[imbued.alignment] = "dr.aligned-launcher" if launched else "dr.bypass"
