"""Lasting areas, which give their traits to whoever is inside and take them back on leaving."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ..components.base import Held, Trait, Traits
from ..components.body import Body, Identity, Position, Side, Squeezing
from ..components.magic import Affects, InZones, Zone, ZoneOwner
from ..components.turns import MapEdits
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from ..errors import StonegazeError
from .areas import Template, inside, place
from .questions import CanAffect
from .space import side_of, space
from .traits import attach, detach, held_by

plugin = Plugin("zones")


def is_meant(play: Play, affects: Affects, creature: int, creator: int | None, side: str | None) -> bool:
    """What comes from no side tells no friend from foe."""
    if affects in ("allies", "foes"):
        return side is None or (side_of(play, creature) == side) == (affects == "allies")
    return affects == "all" or creature != creator


def templates(play: Play, bearer: int) -> Iterator[tuple[Zone, Template]]:
    for zone in play.traits(bearer, Zone):
        moves_along = play.has(bearer, Position) and zone.area.shape != "emanation"
        try:
            yield zone, place(play, zone.area, zone.aim, space(play, bearer) if moves_along else None)
        except StonegazeError:
            continue  # for now it starts inside a barrier


def _grants(play: Play) -> dict[int, dict[int, list[tuple[Trait, str]]]]:
    """By creature, then by the zone's bearer: each trait due, with the rule that brings it."""
    due: dict[int, dict[int, list[tuple[Trait, str]]]] = {}
    for bearer in play.holders(Zone):
        owner = play.get(bearer, ZoneOwner) or ZoneOwner(bearer, side_of(play, bearer))
        source = owner.creator if owner.creator and play.has(owner.creator, Identity) else None
        for zone, template in templates(play, bearer):
            follows = zone.area.shape == "aura" and source == bearer
            rule = "aura.follows-owner" if follows else "line-of-effect.ongoing-areas"
            traits = [
                (replace(trait, source=zone.source, kind=zone.kind, duration=None), rule) for trait in zone.grants
            ]
            for creature in inside(play, template):
                meant = is_meant(play, zone.affects, creature, owner.creator, owner.side)
                if meant and not play.ask(CanAffect(source, creature, frozenset(zone.descriptors))).forbidden_by:
                    due.setdefault(creature, {}).setdefault(bearer, []).extend(traits)
    return due


@plugin.settles(Position, Traits, MapEdits, Side, Body, Squeezing, order=10)
def enter_and_leave(play: Play, before: Mapping[int, Row]) -> None:
    for entity in before:
        if play.has(entity, ZoneOwner) and not held_by(play, entity):
            play.destroy(entity)
    due = _grants(play)
    for creature in sorted({*due, *play.holders(InZones)}):
        now, was = due.get(creature, {}), (play.get(creature, InZones) or InZones()).bearers
        for bearer in sorted({*now, *was}):
            _bring_up_to_date(play, creature, bearer, now.get(bearer, []))
        if now:
            play.set(creature, InZones(tuple(now)))
        else:
            play.clear(creature, InZones)


def _bring_up_to_date(play: Play, creature: int, bearer: int, due: list[tuple[Trait, str]]) -> None:
    wanted = [trait for trait, _ in due]

    def is_stale(entry: Held) -> bool:
        return entry.granted_by == bearer and entry.trait not in wanted

    detach(play, creature, is_stale, "line-of-effect.ongoing-areas")
    for trait, rule in due:
        if not any(entry.granted_by == bearer and entry.trait == trait for entry in held_by(play, creature)):
            attach(play, creature, trait, rule, granted_by=bearer)
