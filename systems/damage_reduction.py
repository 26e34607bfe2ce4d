"""Damage reduction: what it stops, and what gets past it."""

from typing import ClassVar

from msgspec.structs import replace

from ..components.defenses import DamageReduction
from ..components.magic import Casting
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from .questions import Counting, Harm, Reductions, RiderAlone, Swing
from .traits import detach, held_by, rewrite
from .weapons import shot_of

plugin = Plugin("damage reduction")

EPIC_ENHANCEMENT = 6
_RIDER_RULES = {"wound": "dr.negates-riders", "contact": "dr.other-vectors", "energy": "dr.energy-and-drain-riders"}


class DamageReduced(Event, frozen=True):
    creature: int
    attacker: int
    amount: int
    reduction: int
    bypass: str
    counted_as: tuple[str, ...] = ()
    """The blow's damage types, material, alignments and magic."""

    involves: ClassVar = ("creature", "attacker")
    audience: ClassVar = "onlookers"  # a weapon is felt to glance off, even by one who strikes blindly

    def outcome_seen(self, unseen: tuple[int, ...]) -> str:
        return "unseen" if self.creature in unseen else self.outcome


def reductions_of(play: Play, creature: int) -> list[DamageReduction]:
    return play.ask(Reductions(creature, list(play.traits(creature, DamageReduction)))).reductions


def qualities(play: Play, swing: Swing) -> dict[str, str]:
    """What the blow counts as, each with the rule that says so."""
    weapon = swing.weapon
    item = shot_of(play, swing)
    shot = item.ammunition if item else None
    launched = swing.ranged and weapon.ranged == "projectile"
    found: dict[str, str] = dict.fromkeys(weapon.damage_types, "dr.bypass")
    found.update(dict.fromkeys(weapon.alignments, "dr.aligned-launcher" if launched else "dr.bypass"))
    if weapon.enhancement:
        found["magic"] = "dr.magic-launcher" if launched else "dr.magic-bypass"
    if not launched:
        found[weapon.material] = "dr.bypass"
    if shot:
        found.update(dict.fromkeys((shot.material, *shot.alignments), "dr.bypass"))
        if shot.enhancement:
            found["magic"] = "dr.magic-bypass"
    if max(weapon.enhancement, shot.enhancement if shot else 0) >= EPIC_ENHANCEMENT:
        found["epic"] = "dr.magic-bypass"
    return play.ask(Counting(swing, found)).qualities


@plugin.answers(Harm, order=Harm.REDUCTION)
def reduce_damage(play: Play, harm: Harm) -> None:
    target, swing = harm.target, harm.swing
    reductions = [reduction for reduction in reductions_of(play, target) if reduction.amount]
    if not reductions or not harm.amount:
        return
    if swing is None or harm.damage_type != "weapon":
        harm.overrule("dr.subtracts", "dr.spells-and-energy", target)
        return
    if exemption := _exemption(swing):
        harm.overrule("dr.subtracts", exemption, target)
        return
    has = qualities(play, swing)
    standing = []
    for reduction in reductions:
        way = next((way for way in reduction.ways_past if all(quality in has for quality in way)), None)
        if way is None:
            standing.append(reduction)
        for rule in dict.fromkeys(has[quality] for quality in way or ()):
            harm.overrule("dr.subtracts", rule, target, swing.attacker)
    if standing:
        _absorb(play, harm, swing.attacker, standing, tuple(has))


def _exemption(swing: Swing) -> str | None:
    if "touch" in swing.weapon.qualities:
        return "dr.touch-attacks"
    return "dr.dash" if "ignores dr" in swing.weapon.qualities else None


def _absorb(play: Play, harm: Harm, attacker: int, standing: list[DamageReduction], has: tuple[str, ...]) -> None:
    target, best = harm.target, max(standing, key=lambda reduction: reduction.amount)
    taken = min(best.amount, harm.amount, harm.amount if best.limit is None else best.limit)
    harm.amount -= taken
    harm.rulings.append(
        DamageReduced(target, attacker, taken, best.amount, best.bypass or "-", has, rule="dr.subtracts")
    )
    harm.note("dr.is-noticeable", attacker, target)
    if len(standing) > 1:
        harm.note("dr.best-only", target, value=best.amount)
    if not best.ways_past:
        harm.note("dr.dash", target, value=best.amount)
    if best.kind == "su":
        harm.note("dr.supernatural", target)
    if not harm.amount:
        harm.stopped_by = "dr.subtracts"
        if play.has(target, Casting):
            harm.note("dr.no-concentration", target)


@plugin.answers(RiderAlone)
def explain_riders(play: Play, question: RiderAlone) -> None:
    if question.stopped_by == "dr.subtracts":
        question.note(_RIDER_RULES[question.rider.vector], question.target, question.swing.attacker)


@plugin.after(DamageReduced)
def wear_out(play: Play, event: DamageReduced) -> None:
    for entry in held_by(play, event.creature):
        if not isinstance(worn := entry.trait, DamageReduction) or worn.limit is None or entry.suppressed_by:
            continue
        if (worn.amount, worn.bypass or "-") == (event.reduction, event.bypass):
            rewrite(play, event.creature, replace(entry, trait=replace(worn, limit=worn.limit - event.amount)))
            detach(
                play,
                event.creature,
                lambda e: isinstance(e.trait, DamageReduction) and e.trait.limit == 0,
                "duration.conditional",
            )
            return
