"""Lasting areas, which give their traits to whoever is inside and take them back on leaving."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from ..components.base import Held, Trait, Traits
from ..components.body import Body, Identity, Position, Side, Squeezing
from ..components.conditions import Conditions
from ..components.effects import Grant
from ..components.forms import Ethereal
from ..components.magic import Affects, Aim, InZones, Spell, Stay, Zone, ZoneOwner
from ..components.turns import Action, MapEdits
from ..engine.events import Event
from ..engine.geometry import Cell, has_ray, measure
from ..engine.geometry.features import EFFECT
from ..engine.geometry.walking import STEPS
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from ..errors import IllegalActionError, StonegazeError
from .actions import Place
from .areas import Template, covered, inside, nearby, place
from .conditions import is_down
from .economy import begin, update_turn
from .effects import Delivery, bestow, delivery_behind, gets_through, granted_at
from .ground import is_away
from .questions import CanAffect, Options
from .sides import side_of
from .space import cells, space
from .traits import attach, detach, held_by, rewrite

plugin = Plugin("zones")

ONGOING = "line-of-effect.ongoing-areas"
STANDING = "standing"
"""The descriptor of what comes from a zone that stands on its own, and so not from where its creator is."""


class AimZone(Action, frozen=True):
    """Point the lasting cones that travel with the actor another way, as a free action."""

    direction: Place


class ZoneEntered(Event, frozen=True):
    """A creature has come into a zone that has hazards, or nearer to it, or the zone has come upon the creature."""

    creature: int
    stay: Stay
    appeared: bool

    audience: ClassVar = "referee"


class Placed(NamedTuple):
    """A zone that is in force, where it is now."""

    bearer: int
    entry: Held
    zone: Zone
    template: Template
    creator: int | None
    side: str | None

    @property
    def descriptors(self) -> frozenset[str]:
        return frozenset(self.zone.descriptors).union(*(trait.carries for trait in self.zone.grants))

    @property
    def clinging(self) -> list[Trait]:
        """What its hazards leave on a creature for as long as that creature is inside."""
        granted = (e.trait for hazard in self.zone.hazards for e in hazard.effects if isinstance(e, Grant))
        return [self.as_its_own(trait) for trait in granted if trait.duration is None]

    def as_its_own(self, trait: Trait) -> Trait:
        return replace(trait, source=self.zone.source, kind=self.zone.kind, duration=None)

    def is_ethereal(self, play: Play) -> bool:
        owner = play.get(self.bearer, ZoneOwner)
        return owner.ethereal if owner else is_away(play, self.bearer)

    def delivery(self, play: Play, target: int) -> Delivery:
        source = self.creator if self.creator and play.has(self.creator, Identity) else None
        descriptors = self.descriptors
        if play.has(self.bearer, ZoneOwner):
            # Rules go by the source's plane, so a creator that has changed planes no longer stands for it.
            source = source if is_away(play, source) == self.is_ethereal(play) else None
            descriptors |= {STANDING} if self.is_ethereal(play) else {STANDING, "material"}
        behind = delivery_behind(self.entry, target)
        return replace(behind, source=source, descriptors=descriptors, template=self.template)


def is_meant(play: Play, affects: Affects, creature: int, creator: int | None, side: str | None) -> bool:
    """What comes from no side tells no friend from foe."""
    if affects in ("allies", "foes"):
        return side is None or (side_of(play, creature) == side) == (affects == "allies")
    return affects == "all" or creature != creator


def template_of(play: Play, bearer: int, zone: Zone) -> Template | None:
    """None while it starts inside a barrier."""
    moves_along = play.has(bearer, Position) and zone.area.shape != "emanation"
    try:
        return place(play, zone.area, zone.aim, space(play, bearer) if moves_along else None)
    except StonegazeError:
        return None


def zones_of(play: Play, bearer: int) -> Iterator[Placed]:
    owner = play.get(bearer, ZoneOwner) or ZoneOwner(bearer, side_of(play, bearer))
    for entry in held_by(play, bearer):
        zone = entry.trait
        if not isinstance(zone, Zone) or entry.suppressed_by:
            continue
        inborn = zone.duration is None and entry.origin is None and play.has(bearer, Identity)
        if not (inborn and is_down(play, bearer)) and (template := template_of(play, bearer, zone)):
            yield Placed(bearer, entry, zone, template, owner.creator, owner.side)


def all_zones(play: Play) -> list[Placed]:
    return [placed for bearer in play.holders(Zone) for placed in zones_of(play, bearer)]


def leave_zone(play: Play, issuer: int | None, spell: Spell, delivery: Delivery, side: str | None) -> None:
    template = delivery.template
    assert template is not None
    shape, origin, pointing = template.area.shape, template.origin, tuple(template.aim)
    aims = {
        "aura": Aim(origin=origin),
        "cone": Aim(direction=pointing, origin=origin),
        "emanation": Aim(at=origin, origin=pointing),
        "line": Aim(at=pointing, origin=origin, hand=template.hand),
        "wall": Aim(at=origin, to=pointing, hand=template.hand),
    }
    follows = shape in ("aura", "cone") and (shape == "aura" if spell.follows is None else spell.follows)
    if issuer is not None and follows:
        bearer, aim = issuer, Aim(direction=aims[shape].direction)
    else:
        bearer, aim = play.create(), aims[shape]
        play.set(bearer, ZoneOwner(delivery.source, side, is_away(play, delivery.source or issuer)))
    grants = tuple(granted_at(effect, delivery.level) for effect in spell.effects if isinstance(effect, Grant))
    dangers = spell.hazards, delivery.dc.value, spell.terrain, spell.shields, spell.covers
    zone = Zone(template.area, grants, spell.affects, aim, tuple(sorted(delivery.descriptors)), *dangers)
    bestow(play, zone, delivery, bearer)


def _faces(template: Template, cell: Cell) -> bool:
    """Whether a cell is on the side of a wall on which it is felt."""
    (x, y, _), (far_x, far_y) = template.origin, template.aim
    turn = (far_x - x) * (cell[1] - y) - (far_y - y) * (cell[0] - x)
    return turn > 0 if template.hand == "right" else turn < 0


def _within(play: Play, placed: Placed, creature: int) -> int | None:
    """For a creature outside: the least `within` of a hazard that reaches it."""
    template, own = placed.template, space(play, creature)
    if template.area.shape == "wall" and not any(_faces(template, cell) for cell in cells(play, creature)):
        return None
    bands = sorted(hazard.within for hazard in placed.zone.hazards if hazard.within)
    gaps = sorted((measure.distance(*own, (*cell, own[0][2]), 1), cell) for cell in covered(play, template, own[0][2]))
    away = next((gap for gap, cell in gaps if gap <= bands[-1] and has_ray(play.grid, EFFECT, *own, cell, 1)), None)
    return None if away is None else next(band for band in bands if away <= band)


def _reached(play: Play, placed: Placed) -> Iterator[tuple[int, int]]:
    """Each creature that it reaches, with how far off."""
    there = inside(play, placed.template)
    beyond = max((hazard.within for hazard in placed.zone.hazards), default=0)
    for creature in nearby(play, placed.template, beyond) if beyond else there:
        away = 0 if creature in there else _within(play, placed, creature)
        if away is None or not is_meant(play, placed.zone.affects, creature, placed.creator, placed.side):
            continue
        if _can_touch(play, placed, creature):
            yield creature, away


def _is_held_off_the_ether(play: Play, creature: int) -> bool:
    return any(entry.suppressed_by and isinstance(entry.trait, Ethereal) for entry in held_by(play, creature))


def _can_touch(play: Play, placed: Placed, creature: int) -> bool:
    if placed.is_ethereal(play):
        # A field keeps hold of those whom it has pulled off its own plane, or they would go straight back.
        if "antimagic" in placed.descriptors and _is_held_off_the_ether(play, creature):
            return True
        if not play.has(creature, Ethereal) and creature != placed.bearer:
            return False
    delivery = placed.delivery(play, creature)
    return not play.ask(CanAffect(delivery.source, creature, delivery.descriptors)).forbidden_by


def stays_of(play: Play, creature: int) -> tuple[Stay, ...]:
    return (play.get(creature, InZones) or InZones()).stays


def stay_in(play: Play, creature: int, placed: Placed) -> Stay | None:
    return next((s for s in stays_of(play, creature) if (s.bearer, s.key) == (placed.bearer, placed.entry.key)), None)


@plugin.settles(Position, Traits, Conditions, MapEdits, Side, Body, Squeezing, order=10)
@plugin.needs(Zone, ZoneOwner, InZones)
def enter_and_leave(play: Play, before: Mapping[int, Row]) -> None:
    for entity in before:
        if play.has(entity, ZoneOwner) and not held_by(play, entity):
            play.destroy(entity)
    reaching: dict[int, list[tuple[Placed, int]]] = {}
    for placed in all_zones(play):
        for creature, away in _reached(play, placed):
            reaching.setdefault(creature, []).append((placed, away))
    for creature in sorted({*reaching, *play.holders(InZones)}):
        _bring_up_to_date(play, creature, reaching.get(creature, []), before)


def _renewed(play: Play, creature: int, placed: Placed, away: int, old: Stay | None) -> Stay:
    stay = old or Stay(placed.bearer, placed.entry.key)
    stay = replace(stay, away=away)
    if away or not placed.zone.grants or (old and not old.away):
        return stay
    resisted = not gets_through(play, (), placed.delivery(play, creature))
    return replace(stay, resisted=resisted, arriving=bool(placed.zone.hazards))


def _bring_up_to_date(play: Play, creature: int, zones: list[tuple[Placed, int]], before: Mapping[int, Row]) -> None:
    former, stays = {stay.bearer for stay in stays_of(play, creature)}, []
    for placed, away in zones:
        zone, old = placed.zone, stay_in(play, creature, placed)
        stays.append((placed, stay := _renewed(play, creature, placed, away, old)))
        if zone.hazards and (old is None or away < old.away):
            appeared = placed.bearer in before and zone not in before[placed.bearer].active.get(Zone, ())
            play.emit(ZoneEntered(creature, stay, appeared, rule=ONGOING))
    if stays:
        play.set(creature, InZones(tuple(stay for _, stay in stays)))
    else:
        play.clear(creature, InZones)
    holding = [placed for placed, stay in stays if not (stay.away or stay.resisted or stay.arriving)]
    due = [(placed, placed.as_its_own(trait)) for placed in holding for trait in placed.zone.grants]
    kept = [(placed.bearer, trait) for placed, trait in due]
    kept += [(placed.bearer, trait) for placed, _ in stays for trait in placed.clinging]
    detach(play, creature, lambda e: e.granted_by in former and (e.granted_by, e.trait) not in kept, ONGOING)
    for placed, trait in due:
        if not any(entry.granted_by == placed.bearer and entry.trait == trait for entry in held_by(play, creature)):
            follows = placed.zone.area.shape == "aura" and placed.creator == placed.bearer
            rule = "aura.follows-owner" if follows else ONGOING
            attach(play, creature, trait, rule, granted_by=placed.bearer, origin=placed.entry.origin)


def take_hold(play: Play, creature: int) -> None:
    """Let the zones that it has just come into give it their traits."""
    if stays := stays_of(play, creature):
        play.set(creature, InZones(tuple(replace(stay, arriving=False) for stay in stays)))
        enter_and_leave(play, {})


@plugin.resolves(AimZone)
def aim_zone(play: Play, action: AimZone) -> None:
    actor, aim = action.actor, Aim(direction=action.direction)
    cones = [(e, e.trait) for e in held_by(play, actor) if isinstance(e.trait, Zone) and e.trait.area.shape == "cone"]
    if not cones:
        raise IllegalActionError("cone.quarter-circle", "no-cone", creature=actor)
    place(play, cones[0][1].area, aim, space(play, actor))
    with play.because(begin(play, action, "free", "cone.quarter-circle", about=cones[0][1].source)):
        update_turn(play, actor, aimed_from=space(play, actor)[0])
        for entry, cone in cones:
            rewrite(play, actor, replace(entry, trait=replace(cone, aim=aim)))
        play.settle()


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    if any(zone.area.shape == "cone" for zone in play.traits(options.actor, Zone)):
        options.actions += [AimZone(options.actor, step) for step in STEPS]
