"""What a lasting area does to those who enter it or stay, and to what would cross it."""

from msgspec.structs import replace

from ..components.body import Identity
from ..components.magic import Hazard, InZones, Stay, Zone
from ..engine.geometry import Cube, shapes
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from .areas import covered
from .checks import fixed_dc
from .conditions import is_dead, is_inert
from .effects import affect
from .questions import CanAffect, Sight
from .space import distance, position
from .zones import ONGOING, Placed, ZoneEntered, all_zones, stays_of, zones_of

plugin = Plugin("zone hazards")


def _zone_behind(play: Play, stay: Stay) -> Placed | None:
    zones = zones_of(play, stay.bearer) if play.has(stay.bearer, Zone) else ()
    return next((placed for placed in zones if placed.entry.key == stay.key), None)


def _queue(play: Play, creature: int, stay: Stay, occasion: str) -> None:
    placed = _zone_behind(play, stay)
    for hazard in placed.zone.hazards if placed else ():
        if hazard.within == stay.away and occasion in hazard.when:
            play.then(_suffer, creature, stay, hazard)


def _suffer(play: Play, creature: int, stay: Stay, hazard: Hazard) -> None:
    placed = _zone_behind(play, stay)
    if placed is None or not play.has(creature, Identity) or is_dead(play, creature):
        return
    delivery = placed.delivery(play, creature)
    how = {"save": hazard.save, "dc": fixed_dc(placed.zone.dc, "d20.save-dcs"), "half": hazard.on_save == "half"}
    descriptors = delivery.descriptors.union(hazard.descriptors)
    affect(play, creature, hazard.effects, replace(delivery, rule=ONGOING, descriptors=descriptors, **how))


@plugin.after(ZoneEntered)
def on_entering(play: Play, event: ZoneEntered) -> None:
    _queue(play, event.creature, event.stay, "appears" if event.appeared else "enters")


@plugin.on(Phase.ROUND_START, order=15)
@plugin.on(Phase.TURN_START, order=15)
def on_staying(play: Play, clock: int | None = None) -> None:
    for creature in play.holders(InZones):
        for stay in stays_of(play, creature):
            placed = _zone_behind(play, stay)
            if placed and placed.zone.hazards and _clock_of(play, placed) == clock:
                _queue(play, creature, stay, "stays")


def _clock_of(play: Play, placed: Placed) -> int | None:
    """Its creator's turn, or the start of the round once that creature takes none."""
    creator = placed.creator
    return creator if creator and play.has(creator, Identity) and not is_inert(play, creator) else None


def _is_screened(play: Play, one: int, other: int) -> bool:
    """Whether a zone that shields lies between two creatures, and does not hold them both."""
    if one == other or not play.any_has(Zone):
        return False
    screens = [placed for placed in all_zones(play) if placed.zone.shields]
    start, end = position(play, one), position(play, other)
    if not screens or start == end:
        return False
    between = shapes.lanes(start, end, distance(play, one, other), 1, "right")[0]

    def holds(placed: Placed, cube: Cube) -> bool:
        return cube[:2] in covered(play, placed.template, cube[2])

    return any(
        not (holds(placed, start) and holds(placed, end)) and any(holds(placed, at) for at in (start, *between, end))
        for placed in screens
    )


@plugin.answers(CanAffect)
def shield_from_effects(play: Play, question: CanAffect) -> None:
    source, passing = question.source, not question.descriptors.isdisjoint(("room", "withstands antimagic"))
    if source is not None and not passing and _is_screened(play, source, question.target):
        question.forbidden_by = question.forbidden_by or "line-of-effect.required"


@plugin.answers(Sight, order=15)
def shield_from_sight(play: Play, sight: Sight) -> None:
    if _is_screened(play, sight.observer, sight.target):
        sight.hide("d20.total-concealment")
