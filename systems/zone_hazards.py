"""What a lasting area does to those who enter it or stay, and to what would cross it."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import dist

from msgspec.structs import replace

from ..components.base import Traits
from ..components.body import Identity, Position
from ..components.magic import Hazard, InZones, Screens, Stay, Zone
from ..engine.geometry import Cube, shapes
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import Row
from .areas import covered
from .checks import fixed_dc
from .clock import NextStop, TimePassed
from .conditions import is_dead, is_inert
from .effects import affect
from .ground import is_away
from .questions import CanAffect, Restless, Sight
from .space import cubes, distance, position
from .traits import held_by, rewrite
from .zones import ONGOING, STANDING, Placed, ZoneEntered, all_zones, stays_of, take_hold, zones_of

plugin = Plugin("zone hazards")


def _zone_behind(play: Play, stay: Stay) -> Placed | None:
    zones = zones_of(play, stay.bearer) if play.has(stay.bearer, Zone) else ()
    return next((placed for placed in zones if placed.entry.key == stay.key), None)


def _queue(play: Play, creature: int, stay: Stay, occasion: str) -> None:
    placed = _zone_behind(play, stay)
    for hazard in placed.zone.hazards if placed else ():
        if hazard.within == stay.away and occasion in hazard.when:
            play.then(suffer, creature, stay, hazard)


def suffer(play: Play, creature: int, stay: Stay, hazard: Hazard) -> None:
    placed = _zone_behind(play, stay)
    if placed is None or not play.has(creature, Identity) or is_dead(play, creature):
        return
    delivery = placed.delivery(play, creature)
    how = {"save": hazard.save, "dc": fixed_dc(placed.zone.dc, "d20.save-dcs"), "half": hazard.on_save == "half"}
    descriptors = delivery.descriptors.union(hazard.descriptors)
    affect(play, creature, hazard.effects, replace(delivery, rule=ONGOING, descriptors=descriptors, **how))
    for entry in held_by(play, creature):
        if entry.granted_by is None and entry.trait in placed.clinging:
            rewrite(play, creature, replace(entry, granted_by=placed.bearer))


@plugin.after(ZoneEntered)
def on_entering(play: Play, event: ZoneEntered) -> None:
    _queue(play, event.creature, event.stay, "appears" if event.appeared else "enters")
    if event.stay.arriving:  # or a web would entangle its victims before their Reflex saves
        play.then(take_hold, event.creature)


@plugin.on(Phase.ROUND_START, order=15)
@plugin.on(Phase.TURN_START, order=15)
@plugin.needs(InZones)
def on_staying(play: Play, clock: int | None = None) -> None:
    for creature, stay, placed in _exposed(play):
        if _clock_of(play, placed) == clock:
            _queue(play, creature, stay, "stays")


def _exposed(play: Play) -> Iterator[tuple[int, Stay, Placed]]:
    """Those that have something to fear from staying where they are."""
    for creature in play.holders(InZones):
        for stay in () if is_dead(play, creature) else stays_of(play, creature):
            placed = _zone_behind(play, stay)
            if placed and any(h.within == stay.away and "stays" in h.when for h in placed.zone.hazards):
                yield creature, stay, placed


@plugin.answers(NextStop)
def stop_each_round(play: Play, stop: NextStop) -> None:
    """Not for a zone with no end, beside which a long wait would have to be played out round by round."""
    if any(placed.entry.due is not None for _, _, placed in _exposed(play)):
        stop.rounds = 1


@plugin.answers(Restless)
def keep_zones_at_work(play: Play, restless: Restless) -> None:
    restless.creatures.update(clock for _, _, placed in _exposed(play) if (clock := _clock_of(play, placed)))


@plugin.after(TimePassed)
def on_waiting(play: Play, event: TimePassed) -> None:
    for creature, stay, placed in _exposed(play):
        if placed.entry.due is not None and placed.entry.due > play.time:
            _queue(play, creature, stay, "stays")


def _clock_of(play: Play, placed: Placed) -> int | None:
    """Its creator's turn, or the start of the round once that creature takes none."""
    creator = placed.creator
    return creator if creator and play.has(creator, Identity) and not is_inert(play, creator) else None


@plugin.settles(Position, Traits, order=50)
@plugin.needs(Zone, Screens)
def note_screens(play: Play, before: Mapping[int, Row]) -> None:
    zones = all_zones(play) if play.any_has(Zone) else ()
    screens = Screens(tuple(placed.template.origin for placed in zones if placed.zone.shields))
    for creature in play.holders(Identity if screens.origins else Screens):
        if not screens.origins:
            play.clear(creature, Screens)
        elif play.get(creature, Screens) != screens:
            play.set(creature, screens)


def _is_screened(play: Play, one: int, other: int) -> bool:
    """Whether a zone that shields lies between two creatures, and does not hold them both."""
    if one == other or not play.any_has(Screens):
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


def is_behind_cover(play: Play, attacker: int, target: int) -> bool:
    """Whether a zone that gives cover has a square between the two, outside both their spaces."""
    thickets = [placed for placed in all_zones(play) if placed.zone.covers] if play.any_has(Zone) else []
    if not thickets or (away := distance(play, attacker, target)) < 2:
        return False
    pairs = product(cubes(play, attacker), cubes(play, target))
    start, end = min(pairs, key=lambda pair: dist(*pair))
    between = shapes.lanes(start, end, away - 1, 1, "right")[0]
    return any(
        at[:2] in covered(play, placed.template, at[2])
        for placed in thickets
        if placed.is_ethereal(play) == is_away(play, attacker)
        for at in between
    )


@plugin.answers(CanAffect)
@plugin.needs(Screens)
def shield_from_effects(play: Play, question: CanAffect) -> None:
    source, passing = question.source, not question.descriptors.isdisjoint(("room", STANDING))
    if source is not None and not passing and _is_screened(play, source, question.target):
        question.forbidden_by = question.forbidden_by or "line-of-effect.required"


@plugin.answers(Sight, order=15)
@plugin.needs(Screens)
def shield_from_sight(play: Play, sight: Sight) -> None:
    if _is_screened(play, sight.observer, sight.target):
        sight.hide("d20.total-concealment")
