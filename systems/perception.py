"""Keeps knowledge true as things move and change. It looks only as far as some sense could, and rolls no die."""

from collections.abc import Mapping
from typing import TypeAlias, get_args

from msgspec.structs import replace

from ..components.base import Traits
from ..components.body import Position
from ..components.items import Item, Lying
from ..components.knowledge import Activity, Contact, Reaches
from ..components.senses import Blindsense, Blindsight, Detection, Odor, Scent, Tremorsense
from ..components.surroundings import Darkness, LightSource
from ..engine.geometry import Cube, measure
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE, Row
from .activity import is_moving
from .conditions import is_dead
from .ground import environment, longest_ranges
from .knowledge import RANK, awareness, contact_at, contact_with, contacts, is_awake, noticed, record
from .light import low_light_multiplier
from .questions import Sensing, Sight
from .sides import are_allies
from .sight import HORIZON, look
from .space import distance, position, space
from .stirring import in_view, place_of, stirred

plugin = Plugin("perception")

_Special: TypeAlias = Blindsense | Blindsight | Detection | Scent | Tremorsense
_SPECIAL = frozenset(get_args(_Special))
_PLAIN_SIGHT = "d20.light-levels"
_CALLING_DISTANCE = 24  # squares


@plugin.settles(Traits, Lying, order=55)
def stretch_reaches(play: Play, before: Mapping[int, Row]) -> None:
    old = longest_ranges(play)
    senses, light, low_light = old.senses, old.light, old.low_light
    for entity in before:
        item = play.get(entity, Item)
        for trait in item.grants if item else (t for group in play.rows[entity].active.values() for t in group):
            if isinstance(trait, _Special):
                senses = max(senses, trait.range)
            elif isinstance(trait, LightSource | Darkness):
                light = max(light, trait.radius if isinstance(trait, Darkness) else max(trait.bright, trait.shadowy))
        low_light = max(low_light, low_light_multiplier(play, entity))
    if Reaches(senses, light, low_light) != old:
        play.set(TABLE, Reaches(senses, light, low_light))


@plugin.settles(order=60)
def refresh(play: Play, before: Mapping[int, Row]) -> None:
    done: set[int] = set()
    for creature in stirred(play, before):
        senses = longest_ranges(play).senses
        (at, side), known = space(play, creature), noticed(play, creature)
        others = {*known.seen_by, *known.located_by, *known.sensed_by}
        others.update([contact.creature for contact in contacts(play, creature) if contact.level != "unaware"])
        others.update(in_view(play, at, side, HORIZON, besides={creature, *others, *done}))
        done.add(creature)
        for other in sorted(others - done):
            if play.has(other, Position):
                _refresh_pair(play, creature, other, before)
                _refresh_pair(play, other, creature, before)
        keen = not _SPECIAL.isdisjoint(play.rows[creature])
        for other in play.near(at, senses * _smell_factor(play, None)) if senses else ():
            if other in others or other in done:
                continue
            if keen:
                _refresh_by_other_senses(play, creature, other, before)
            if not _SPECIAL.isdisjoint(play.rows[other]):
                _refresh_by_other_senses(play, other, creature, before)
        _cross_off_searched_squares(play, creature)


@plugin.settles(Activity, order=61)
@plugin.needs(Tremorsense)
def feel_tremors(play: Play, before: Mapping[int, Row]) -> None:
    for creature, old in before.items() if play.any_has(Tremorsense) else ():
        if (
            play.has(creature, Position)
            and is_moving(play.get(creature, Activity))
            and not is_moving(old.get(Activity))
        ):
            for other in play.near(position(play, creature), play.need(TABLE, Reaches).senses):
                if other != creature and play.has(other, Tremorsense):
                    _refresh_by_other_senses(play, other, creature, {})


def _refresh_by_other_senses(play: Play, observer: int, target: int, before: Mapping[int, Row]) -> None:
    """For a pair with a wall between them, which only a special sense could bring into contact."""
    if (senses := _special_senses(play.rows[observer])) and distance(play, observer, target) <= max(
        sense.range * (_smell_factor(play, target) if isinstance(sense, Scent) else 1) for sense in senses
    ):
        _refresh_pair(play, observer, target, before)


def _special_senses(row: Row) -> list[_Special]:
    return [sense for kind in _SPECIAL if kind in row for sense in row.active[kind]]


def _smell_factor(play: Play, source: int | None) -> int:
    """The most by which wind and reek can multiply a range of scent, for one source or for any."""
    reeks = play.any_has(Odor) if source is None else play.has(source, Odor)
    return (2 if environment(play).wind else 1) * (3 if reeks else 1)


def _refresh_pair(play: Play, observer: int, target: int, before: Mapping[int, Row]) -> None:
    sight = play.ask(Sight(observer, target))
    if not sight.obscured or not sight.hidden_by:
        rule = sight.rulings[0].rule if sight.rulings else _PLAIN_SIGHT
        if (seen := Contact(target, "seen", rule)) not in contacts(play, observer):
            record(play, observer, target, seen, rule, sight.rulings[1:])
        return
    contact, rule = _remembered(play, sight, before)
    sensing = Sensing(observer, target, sight)
    if is_awake(play, observer) and not is_dead(play, target) and play.ask(sensing).rule:
        fresh = contact_at(play, observer, target, sensing.level, sensing.rule or rule)
        if contact is None or RANK[fresh.level] >= RANK[contact.level]:
            last_known = fresh.at if fresh.level == "located" else contact and contact.at
            contact, rule = replace(fresh, at=last_known, fleeting=fresh.level != "located"), fresh.rule
    had_its_square = RANK[awareness(play, observer, target)] >= RANK["located"]
    record(play, observer, target, contact, rule, sensing.rulings)
    if had_its_square and contact and contact.level != "located":
        _call_out(play, observer, target, contact.at)


def _call_out(play: Play, caller: int, target: int, last_at: Cube | None) -> None:
    """Tell the allies around, who lost track of it earlier, where it was last, or that it is not there."""
    for ally in play.near(position(play, caller), _CALLING_DISTANCE):
        known = contact_with(play, ally, target)
        if known and known.at and known.level != "located" and are_allies(play, ally, caller):
            forgotten = last_at is None and known.level == "unaware"
            record(play, ally, target, None if forgotten else replace(known, at=last_at), known.rule)


def _remembered(play: Play, sight: Sight, before: Mapping[int, Row]) -> tuple[Contact | None, str]:
    """What is left of what the observer knew of a creature that it does not see, and the rule that says so."""
    observer, target, hidden_by = sight.observer, sight.target, sight.hidden_by[0]
    known, at = contact_with(play, observer, target), position(play, target)
    if not play.round:
        # Nothing is remembered from before the fight, but whoever chose not to look knows what at.
        chose_not_to = not look(play, observer, target, eyes_open=True).hidden_by
        return (Contact(target, "located", hidden_by, at) if chose_not_to else None), hidden_by
    if known is None or known.level == "unaware":
        return known, hidden_by
    was_at = (place_of(before[target]) if target in before else None) or at
    absent = next((veil.rule for veil in sight.obscured if veil.absent), None)
    if was_at == at and not absent and not known.fleeting:
        return (Contact(target, "located", hidden_by, at), hidden_by) if known.level == "seen" else (known, known.rule)
    rule = absent or ("invisibility.pinpoint-lost-on-move" if known.level == "located" else hidden_by)
    last_at = was_at if known.level == "seen" else known.at
    return (Contact(target, "unaware", rule, last_at) if last_at else None), rule


def _cross_off_searched_squares(play: Play, observer: int) -> None:
    for contact in contacts(play, observer):
        if contact.at and contact.level != "located" and measure.distance(*space(play, observer), contact.at, 1) <= 1:
            _call_out(play, observer, contact.creature, None)


def reason(play: Play, observer: int, target: int) -> str:
    """The rule under which one knows as much as it does of the other."""
    contact = contact_with(play, observer, target)
    if contact and contact.level != "unaware":
        return contact.rule
    return _PLAIN_SIGHT if observer == target else next(iter(look(play, observer, target).hidden_by), _PLAIN_SIGHT)
