"""Creatures with no body, on the same plane as those that have one."""

from ..components.effects import Damage
from ..components.forms import Ethereal, Incorporeal, Manifested
from ..components.items import Armored
from ..components.knowledge import Activity
from ..components.senses import Invisible
from ..engine.geometry.features import COVER, FORCE
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from .damage_reduction import qualities
from .figures import BODY_ARMOR, force_armor
from .ground import is_inside
from .questions import (
    Able,
    ArmorClass,
    CanAffect,
    CheckBonus,
    ConditionsHeld,
    Harm,
    Immune,
    Imperceptible,
    MissChance,
    Mobility,
    Sight,
    Swing,
)

plugin = Plugin("incorporeal")

IGNORE_CHANCE = 50  # percent
_MAGICAL = ("su", "sp", "spell", "item")


def is_incorporeal(play: Play, creature: int, toward: int | None = None) -> bool:
    """A manifested ghost is solid to whoever is on the Ethereal Plane with it."""
    if play.has(creature, Incorporeal):
        return True
    manifested = play.has(creature, Manifested) and play.has(creature, Ethereal)
    return manifested and (toward is None or toward == creature or not play.has(toward, Ethereal))


def _is_magical(play: Play, swing: Swing) -> bool:
    return "magic" in qualities(play, swing) or _bites_deep(swing)


def _bites_deep(swing: Swing) -> bool:
    return "force" in swing.weapon.qualities or "ghost touch" in swing.weapon.qualities


@plugin.answers(ConditionsHeld)
@plugin.needs(Incorporeal, Manifested)
def incorporeal(play: Play, held: ConditionsHeld) -> None:
    if is_incorporeal(play, held.creature):
        held.rules["incorporeal"] = "condition.incorporeal"


@plugin.answers(Able)
@plugin.needs(Incorporeal, Manifested)
def moves_nothing(play: Play, able: Able) -> None:
    if able.act == "handle" and is_incorporeal(play, able.creature):
        able.forbidden_by = able.forbidden_by or "incorporeal.no-physical-force"


@plugin.answers(CanAffect)
@plugin.needs(Incorporeal, Manifested)
def what_reaches_it(play: Play, question: CanAffect) -> None:
    source, target, descriptors = question.source, question.target, question.descriptors
    if question.forbidden_by or source == target:
        return
    ghostly_source = source is not None and is_incorporeal(play, source, target)
    ghostly_target = is_incorporeal(play, target, source)
    if ghostly_source != ghostly_target and "hold" in descriptors:
        question.forbidden_by = "incorporeal.no-physical-force" if ghostly_source else "incorporeal.no-trip-or-grapple"
    elif ghostly_target and not ghostly_source and "mundane" in descriptors:
        question.forbidden_by = "incorporeal.mundane-immunity"
    elif (ghostly_source or ghostly_target) and "touch" in descriptors:
        question.note("incorporeal.same-plane", source, target)


@plugin.answers(Harm, order=Harm.INCORPOREAL)
@plugin.needs(Incorporeal, Manifested)
def half_passes_through(play: Play, harm: Harm) -> None:
    target, source, swing = harm.target, harm.source, harm.swing
    if (swing is None and harm.kind is None) or not is_incorporeal(play, target, source):
        return
    if source is not None and is_incorporeal(play, source, target):
        harm.note("incorporeal.harmed-only-by", target, source)
    elif not (_is_magical(play, swing) if swing else harm.kind in _MAGICAL):
        harm.note("incorporeal.mundane-immunity", target, value=harm.amount)
        harm.amount, harm.stopped_by, harm.void = 0, "incorporeal.mundane-immunity", True
    elif _bites_deep(swing) if swing else harm.damage_type == "force":
        harm.note("incorporeal.force-and-ghost-touch", target, source)
    elif harm.amount or (swing and any(isinstance(rider.effect, Damage) for rider in swing.weapon.riders)):
        harm.note("incorporeal.harmed-only-by", target, source)
        harm.ignored = IGNORE_CHANCE, "incorporeal.half-ignore"


@plugin.answers(Immune, order=20)
@plugin.needs(Incorporeal, Manifested)
def has_no_vitals(play: Play, question: Immune) -> None:
    if question.to == "critical hits" and is_incorporeal(play, question.creature, question.source):
        question.rule = "incorporeal.no-precision-damage"


@plugin.answers(ArmorClass, order=60)
@plugin.needs(Incorporeal, Manifested)
def reaches_through_armor(play: Play, ac: ArmorClass) -> None:
    target = ac.target
    if not is_incorporeal(play, ac.swing.attacker, target) or is_incorporeal(play, target, ac.swing.attacker):
        return
    holds = force_armor(play, target)
    holds.update(piece.source for piece in play.traits(target, Armored) if piece.armor.ghost_touch)
    ac.touch = False  # force armor counts even against its touch
    ac.terms = [
        term.cancelled("incorporeal.ignores-armor")
        if term.bonus_type in BODY_ARMOR and term.source not in holds
        else term
        for term in ac.terms
    ]


@plugin.answers(MissChance, order=60)
@plugin.needs(Incorporeal, Manifested)
def leaves_blind_fight_nothing_to_go_on(play: Play, miss: MissChance) -> None:
    attacker, target = miss.swing.attacker, miss.swing.target
    if miss.rolls > 1 and target is not None and play.has(target, Invisible) and is_incorporeal(play, target, attacker):
        # The second die is still thrown, or the attacker's later rolls would tell what it had struck at.
        miss.rolls_counted = 1
        miss.overrule("invisibility.blind-fight", "invisibility.incorporeal-invisible", attacker, target)


@plugin.answers(Mobility)
@plugin.needs(Incorporeal, Manifested)
def drifts(play: Play, mobility: Mobility) -> None:
    creature = mobility.creature
    if is_incorporeal(play, creature):
        mobility.barriers, mobility.floats, mobility.intangible = FORCE, True, True
        mobility.rules.update(
            move="incorporeal.free-movement",
            solid="incorporeal.through-solids",
            water="incorporeal.water",
            fall="incorporeal.no-falling",
            plate="incorporeal.weightless",
        )


@plugin.answers(Sight, order=12)
@plugin.needs(Incorporeal, Manifested)
def within_solids(play: Play, sight: Sight) -> None:
    if play.has(sight.observer, Incorporeal) and is_inside(play, sight.observer, COVER):
        sight.hide("incorporeal.blind-inside-solids")
    if is_incorporeal(play, sight.target, sight.observer) and is_inside(play, sight.target):
        sight.hide("incorporeal.located-like-invisible")


@plugin.answers(CheckBonus)
def hears_through_stone(play: Play, check: CheckBonus) -> None:
    if check.skill == "listen" and is_incorporeal(play, check.creature) and is_inside(play, check.creature, COVER):
        check.terms.append(Term(2, "incorporeal.listen-inside-solids", "within a solid"))


@plugin.answers(Imperceptible)
@plugin.needs(Incorporeal, Manifested)
def gives_no_sign(play: Play, question: Imperceptible) -> None:
    target, sense = question.target, question.sense
    if question.rule or not is_incorporeal(play, target, question.observer):
        return
    if sense in ("smell", "blindsight") and play.has(target, Invisible):
        question.rule = "invisibility.incorporeal-invisible"
    elif sense in ("smell", "tracks"):
        question.rule = "incorporeal.no-scent-or-tracks"
    elif sense == "vibration":
        question.rule = "incorporeal.weightless"
    elif sense == "hearing" and not (play.get(target, Activity) or Activity()).talking:
        question.rule = "incorporeal.silent"
