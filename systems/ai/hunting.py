"""Hunting a foe whose square is not known, from sounds, smells and trails."""

from collections.abc import Iterator

from ...components.body import Health, Identity
from ...components.knowledge import Contact, KnownSmells
from ...components.turns import Action
from ...engine.geometry import Cell, Cube, measure
from ...engine.play import Play
from ..actions import Attack, Grope, Listen, Sniff, Track
from ..conditions import can_act
from ..economy import actions_left, turn_of
from ..knowledge import contacts
from ..sides import are_allies
from ..space import distance, full_side, overlapping, position
from ..weapons import arms, is_melee
from .wayfinding import follow_bearing, go_where_last_known, search

# A sound from behind a wall would hold it at that wall for good, so its patience with bearings comes and goes.
_PATIENCE = 8  # rounds
_TRACKS_EVERY = 4  # rounds; a failed check leaves nothing to remember it by
_CLOSE_AT_HAND = ("scent.direction", "invisibility.reach-strike-direction")
_HELP = 6  # squares within which an ally could make use of a square called out


def hunt(belief: Play, actor: int) -> Iterator[Action | None]:
    """What to try, best first. Some may be illegal."""
    leads = [c for c in contacts(belief, actor) if not belief.has(c.creature, Identity)]
    here, whole_turn = position(belief, actor), "full-round" in actions_left(belief, actor)
    patient = belief.round // _PATIENCE % 2 == 0
    bearings = sorted({c.heading for c in leads if c.heading and c.origin == here[:2]})
    if whole_turn and patient and any(c.fleeting and c.level == "presence" for c in leads):
        yield Sniff(actor)
    for heading in bearings:
        if any(heading):
            yield follow_bearing(belief, actor, heading, retrace=patient)
        else:
            yield _feel_for(belief, actor, (here[0], here[1], here[2] + full_side(belief, actor)))
    if turn_of(belief, actor).moved:
        # It has come most of the way to something that was near, so the next square is a fair guess.
        for heading in sorted({c.heading for c in leads if c.heading and _has_closed_on(here, c)}):
            yield _feel_for(belief, actor, _ahead(belief, actor, heading))
    yield go_where_last_known(belief, actor)
    if whole_turn and patient and any(c.level == "presence" for c in leads):
        yield Listen(actor)
    if whole_turn and belief.round % _TRACKS_EVERY == 0 and _has_met_a_foe(belief, actor):
        yield Track(actor)
    yield search(belief, actor)
    yield from (_feel_for(belief, actor, _ahead(belief, actor, heading)) for heading in bearings)


def _has_closed_on(here: Cube, lead: Contact) -> bool:
    if lead.rule not in _CLOSE_AT_HAND or lead.origin in (None, here[:2]):
        return False
    x, y = lead.origin or here[:2]
    return measure.heading((here[0] - x, here[1] - y, 0))[:2] == lead.heading


def _has_met_a_foe(belief: Play, actor: int) -> bool:
    smells = (belief.get(actor, KnownSmells) or KnownSmells()).creatures
    return belief.need(actor, Health).damage > 0 or any(not belief.has(other, Identity) for other in smells)


def _ahead(belief: Play, actor: int, heading: Cell) -> Cube:
    (x, y, z), side = position(belief, actor), full_side(belief, actor)
    dx, dy = (side if step > 0 else step for step in heading)
    return x + dx, y + dy, z


def _feel_for(belief: Play, actor: int, at: Cube) -> Action | None:
    """A touch lands more often than a blow, but the square that it gives is of use only to an ally who acts next."""
    if not belief.grid.contains(at) or overlapping(belief, at, 1):
        return None
    allies = (c for c in belief.holders(Identity) if c != actor and are_allies(belief, c, actor) and can_act(belief, c))
    if any(distance(belief, actor, ally) <= _HELP for ally in allies):
        return Grope(actor, (at,))
    return next((Attack(actor, at=at, weapon=a.weapon.name) for a in arms(belief, actor) if is_melee(a.weapon)), None)
