"""Antimagic, and the null psionics field. They suppress, and end nothing."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ..components.base import Held, Trait, Traits
from ..components.body import Identity, Position
from ..components.conditions import Conditions
from ..components.forms import Incorporeal, Manifestation, Manifested
from ..components.items import Armed, Armored, Lying
from ..components.magic import Power, Zone, ZoneOwner
from ..components.shapes import Summoned
from ..components.spell_effects import Dispel
from ..components.turns import MapEdits
from ..components.wards import Antimagic, Smothered, WinkedOut
from ..engine.geometry import Cube
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .areas import covered, origin_cubes, outline
from .conditions import is_dead
from .effects import Spared
from .plain_gear import plain_armor, plain_weapon
from .questions import DeadMagic, OwnSuppression
from .trace import ruled
from .traits import TraitEnded, TraitGained, TraitRestored, held_by
from .zones import Placed, all_zones, template_of

plugin = Plugin("antimagic")

SUPPRESSES, ITEMS = "antimagic.suppresses-magic", "antimagic.items-suppressed"
ORIGIN_INSIDE = "antimagic.area-origin-inside"
NULL_FIELD, TRANSPARENCY = "psionics.null-field", "psionics.transparency"
RULES = frozenset({SUPPRESSES, ITEMS, ORIGIN_INSIDE, NULL_FIELD, TRANSPARENCY})
"""Those under which a field holds a trait off."""
EXEMPT = "withstands antimagic"
_STAY_PUT = ("construct", "elemental", "outsider", "undead")


def is_a_field(trait: Trait) -> bool:
    return isinstance(trait, Zone) and any(isinstance(granted, Antimagic) for granted in trait.grants)


def fields(play: Play) -> list[Placed]:
    there_are_some = play.any_has(Zone) and any(is_a_field(z) for b in play.holders(Zone) for z in play.traits(b, Zone))
    return [placed for placed in all_zones(play) if is_a_field(placed.zone)] if there_are_some else []


def fields_on(play: Play, entity: int) -> tuple[Antimagic, ...]:
    smothered = play.get(entity, Smothered)
    return smothered.fields if smothered else play.traits(entity, Antimagic)


def _fields_over(play: Play, cube: Cube, among: list[Placed]) -> list[Antimagic]:
    zones = (placed.zone for placed in among if cube[:2] in covered(play, placed.template, cube[2]))
    return [Antimagic(t.psionic, source=zone.source) for zone in zones for t in zone.grants if isinstance(t, Antimagic)]


def _stopping(play: Play, over: Iterable[Antimagic], descriptors: Iterable[str]) -> str | None:
    """The rule under which these fields stop magic with these descriptors, if they do."""
    marks, kinds = set(descriptors), {field.psionic for field in over}
    if not kinds or EXEMPT in marks:
        return None
    if ("psionic" in marks) in kinds:
        return NULL_FIELD if "psionic" in marks else SUPPRESSES
    return TRANSPARENCY if play.ruleset.psionics_is_magic else None


def _descriptors(entry: Held) -> tuple[str, ...]:
    trait = entry.trait
    if isinstance(trait, Power):
        return ("psionic",) if trait.psionic or trait.psionic_class or trait.spell.psionic else ()
    return entry.origin.descriptors if entry.origin else trait.descriptors if isinstance(trait, Zone) else ()


@plugin.answers(OwnSuppression, order=40)
@plugin.needs(Antimagic, Smothered)
def suppress(play: Play, question: OwnSuppression) -> None:
    trait, over = question.trait, fields_on(play, question.bearer)
    if not over or isinstance(trait, Antimagic) or is_a_field(trait):
        return
    descriptors = _descriptors(question.held)
    if (rule := _stopping(play, over, descriptors)) is None:
        return
    if trait.kind != "ex" or ("psionic" in descriptors and isinstance(trait, Power)):
        finer = ITEMS if trait.kind == "item" else ORIGIN_INSIDE if isinstance(trait, Zone) else rule
        question.hold_off(finer if rule == SUPPRESSES else rule)
    elif isinstance(trait, Armed) and (weapon := plain_weapon(trait.weapon)) != trait.weapon:
        question.hold_off(rule if weapon.grip == "natural" else ITEMS, replace(trait, weapon=weapon))
    elif isinstance(trait, Armored) and (armor := plain_armor(trait.armor)) != trait.armor:
        question.hold_off(ITEMS, replace(trait, armor=armor))


@plugin.answers(DeadMagic)
@plugin.needs(Antimagic, Smothered, Zone)
def deaden(play: Play, question: DeadMagic) -> None:
    where = question.where
    over = fields_on(play, where) if isinstance(where, int) else _fields_over(play, where, fields(play))
    question.rule = question.rule or _stopping(play, over, question.descriptors)


@plugin.answers(Spared, order=10)
def keep_magic_out(play: Play, question: Spared) -> None:
    delivery = question.delivery
    if delivery.kind == "ex" or not play.has(delivery.target, Antimagic):
        return
    rule = _stopping(play, fields_on(play, delivery.target), delivery.descriptors)
    if rule and any(isinstance(effect, Dispel) for effect in question.effects):
        rule = "antimagic.not-dispellable"
    elif rule == SUPPRESSES and delivery.template:
        rule = "antimagic.area-origin-outside"
    question.rule = question.rule or rule


def _origin_of(play: Play, thing: int) -> list[Cube]:
    if spot := play.get(thing, Lying):
        return [(spot.x, spot.y, 0)]
    zones = (entry.trait for entry in held_by(play, thing) if isinstance(entry.trait, Zone))
    templates = (template_of(play, thing, zone) for zone in zones)
    return [cube for template in templates if template for cube in origin_cubes(play, template)]


@plugin.settles(Position, Traits, Conditions, MapEdits, order=8)
@plugin.needs(Zone, Smothered)
def smother(play: Play, before: Mapping[int, Row]) -> None:
    """A spell that stands on its own is in a field if all of its origin is."""
    among = fields(play)
    for thing in play.holders(ZoneOwner) if among or play.any_has(Smothered) else ():
        over = [_fields_over(play, cube, among) for cube in _origin_of(play, thing)]
        if over and all(over):
            play.set(thing, Smothered(tuple(over[0])))
        else:
            play.clear(thing, Smothered)


def _winks_out_by(play: Play, creature: int) -> str | None:
    """It goes by traits whether they are suppressed or not, since the field itself suppresses them."""
    over, held = fields_on(play, creature), held_by(play, creature)
    # An inborn field would go out with its owner, and so let it straight back.
    if not over or is_dead(play, creature) or any(is_a_field(entry.trait) and not entry.origin for entry in held):
        return None
    undead = play.need(creature, Identity).creature_type == "undead"
    for entry in held:
        if isinstance(entry.trait, Summoned) and _stopping(play, over, _descriptors(entry)):
            return "antimagic.summoned-wink-out"
        if undead and isinstance(entry.trait, Incorporeal | Manifestation | Manifested) and _stopping(play, over, ()):
            return "antimagic.incorporeal-undead-wink-out"
    return None


@plugin.settles(Traits, order=19)
@plugin.needs(Antimagic, Smothered, WinkedOut)
def wink_out_and_back(play: Play, before: Mapping[int, Row]) -> None:
    for creature in (entity for entity in before if play.has(entity, Identity)):
        if rule := _winks_out_by(play, creature):
            play.set(creature, WinkedOut(rule))
        elif play.has(creature, WinkedOut):
            play.clear(creature, WinkedOut)
            ruled(play, "antimagic.reappear", creature)


@plugin.after(TraitGained)
@plugin.needs(Antimagic, Zone)
def explain_what_stays(play: Play, event: TraitGained) -> None:
    creature, trait = event.creature, event.trait
    if isinstance(trait, Antimagic) and play.has(creature, Identity):
        if len(fields_on(play, creature)) > 1:
            ruled(play, "antimagic.overlap", creature)
        if play.need(creature, Identity).creature_type in _STAY_PUT and not _winks_out_by(play, creature):
            ruled(play, "antimagic.creatures-unharmed", creature)
    elif isinstance(trait, Zone) and (among := fields(play)):
        for placed in (placed for placed in all_zones(play) if EXEMPT in placed.descriptors):
            # A wall of force stops the field, which so lies against it rather than over it.
            touched = any(not covered(play, placed.template).isdisjoint(outline(play.grid, f.template)) for f in among)
            if touched and (placed.zone == trait or is_a_field(trait)):
                ruled(play, "antimagic.exempt-spells", placed.creator)


@plugin.after(TraitRestored)
def explain_return(play: Play, event: TraitRestored) -> None:
    if event.rule in RULES and play.has(event.creature, Identity):
        ruled(play, "antimagic.magic-resumes", event.creature)


@plugin.after(TraitEnded)
def explain_expiry(play: Play, event: TraitEnded) -> None:
    if event.rule == "duration.expiry" and event.trait.kind != "ex" and play.has(event.creature, Antimagic):
        ruled(play, "antimagic.durations-run", event.creature)
