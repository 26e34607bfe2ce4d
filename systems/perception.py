"""Keeps knowledge true as things move and change. It looks only as far as some sense could, and rolls no die."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..components.base import Bookkeeping, Traits
from ..components.body import Body, Health, Position
from ..components.conditions import Conditions
from ..components.items import Item, Lying
from ..components.knowledge import Activity, Contact, InPlainSight, Reaches
from ..components.senses import Blindsense, Blindsight, Detection, MaskingOdor, Scent, Tremorsense
from ..components.surroundings import Darkness, Environment, LightSource
from ..components.turns import MapEdits, Tactic
from ..engine.geometry import Cube, Grid, measure
from ..engine.geometry.features import NEAR_SIGHT
from ..engine.geometry.outlook import Box, Outlook
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE, Row
from .ground import environment
from .knowledge import RANK, contact_at, contact_with, contacts, is_awake, noticed, record
from .light import low_light_multiplier
from .questions import Sensing, Sight
from .sight import HORIZON, look
from .space import SIDE, position, space

plugin = Plugin("perception")

_PLAIN_SIGHT = "d20.light-levels"
_FARTHEST_SMELL = 6  # times the range: downwind of something overpowering
# Changes to these never matter to the senses, except through the conditions and other traits that they bring.
_UNSEEING = (Bookkeeping, Traits, Health, Tactic)


@plugin.settles(Traits, Lying, order=55)
def stretch_reaches(play: Play, before: Mapping[int, Row]) -> None:
    old = play.get(TABLE, Reaches) or Reaches()
    senses, light, low_light = old.senses, old.light, old.low_light
    for entity in before:
        item = play.get(entity, Item)
        for trait in item.grants if item else (t for group in play.rows[entity].active.values() for t in group):
            if isinstance(trait, Blindsense | Blindsight | Detection | Scent | Tremorsense):
                senses = max(senses, trait.range * (_FARTHEST_SMELL if isinstance(trait, Scent) else 1))
            elif isinstance(trait, LightSource | Darkness):
                light = max(light, trait.radius if isinstance(trait, Darkness) else max(trait.bright, trait.shadowy))
        low_light = max(low_light, low_light_multiplier(play, entity))
    if Reaches(senses, light, low_light) != old:
        play.set(TABLE, Reaches(senses, light, low_light))


def _outlook(grid: Grid) -> Outlook:
    return Outlook(grid.layer(NEAR_SIGHT))


def _in_view(play: Play, at: Cube, side: int, limit: int) -> list[int]:
    """The creatures to which there may be a line from a space."""
    outlook = play.about_map(_outlook)
    lefts, tops, rights, bottoms = zip(*(outlook.box(cell, limit) for cell in measure.cells_of(at, side)), strict=True)
    box: Box = min(lefts), min(tops), max(rights), max(bottoms)
    return play.within(box)


def _is_stirred(play: Play, entity: int, old: Row) -> bool:
    new = play.rows[entity]
    felt = (Position, Conditions, InPlainSight, *([Activity] if play.any_has(Tremorsense) else []))
    return any(
        old.get(kind) is not new.get(kind)
        for kind in play.changed[entity]
        if kind in felt or not issubclass(kind, _UNSEEING)
    )


def _place_of(row: Row) -> Cube | None:
    if at := row.get(Position):
        return at.x, at.y, at.z
    return (row[Lying].x, row[Lying].y, 0) if Lying in row else None


def _influence(play: Play, row: Row) -> list[tuple[Cube, int, int, bool]]:
    """For each light, shade or stench of an entity: its space, how far it tells, and whether walls stop it."""
    at, lit = _place_of(row), environment(play).light != "bright"
    grants = row[Item].grants if Item in row else ()
    traits = (*grants, *(t for kind in (LightSource, Darkness, MaskingOdor) for t in row.active.get(kind, ())))
    low_light = (play.get(TABLE, Reaches) or Reaches()).low_light
    side = SIDE[row[Body].size] if Body in row else 1
    found = []
    for trait in traits if at else ():
        if at and isinstance(trait, LightSource) and lit:
            found.append((at, side, max(trait.bright, trait.shadowy) * low_light, True))
        elif at and isinstance(trait, Darkness | MaskingOdor):
            found.append((at, side, trait.radius, False))
    return found


def _stirred(play: Play, before: Mapping[int, Row]) -> list[int]:
    table = before.get(TABLE)
    if table is not None and any(table.get(kind) is not play.get(TABLE, kind) for kind in (MapEdits, Environment)):
        return play.holders(Position)
    stirred = {
        entity for entity, old in before.items() if play.has(entity, Position) and _is_stirred(play, entity, old)
    }
    touched: set[int] = set()
    for entity, old in before.items():
        was, now = _influence(play, old), _influence(play, play.rows[entity])
        for at, side, radius, walled in {*was, *now} if was != now or entity in stirred else ():
            fits = play.grid.contains(at, side)
            touched.update(_in_view(play, at, side, radius) if walled and fits else play.near(at, radius))
    return sorted(stirred | touched)


@plugin.settles(order=60)
def refresh(play: Play, before: Mapping[int, Row]) -> None:
    senses = (play.get(TABLE, Reaches) or Reaches()).senses
    done: set[int] = set()
    for creature in _stirred(play, before):
        (at, side), known = space(play, creature), noticed(play, creature)
        others = {*_in_view(play, at, side, HORIZON), *known.seen_by, *known.located_by, *known.sensed_by}
        others.update(contact.creature for contact in contacts(play, creature) if contact.level != "unaware")
        done.add(creature)
        for other in sorted(others - done):
            if play.has(other, Position):
                _refresh_pair(play, creature, other, before)
                _refresh_pair(play, other, creature, before)
        for other in play.near(at, senses) if senses else ():
            if other not in others and other not in done:
                _refresh_by_other_senses(play, creature, other, before)
                _refresh_by_other_senses(play, other, creature, before)
        _cross_off_searched_squares(play, creature)


def _refresh_by_other_senses(play: Play, observer: int, target: int, before: Mapping[int, Row]) -> None:
    """For a pair with a wall between them, which only a special sense could bring into contact."""
    if not play.rows[observer].keys().isdisjoint((Blindsense, Blindsight, Detection, Scent, Tremorsense)):
        _refresh_pair(play, observer, target, before)


def _refresh_pair(play: Play, observer: int, target: int, before: Mapping[int, Row]) -> None:
    sight = look(play, observer, target)
    if not sight.hidden_by:
        rule = sight.rulings[0].rule if sight.rulings else _PLAIN_SIGHT
        record(play, observer, target, Contact(target, "seen", rule), rule, sight.rulings[1:])
        return
    contact, rule = _remembered(play, sight, before)
    sensing = Sensing(observer, target, sight)
    if is_awake(play, observer) and play.ask(sensing).rule:
        fresh = contact_at(play, observer, target, sensing.level, sensing.rule or rule)
        if contact is None or RANK[fresh.level] >= RANK[contact.level]:
            last_known = fresh.at if fresh.level == "located" else contact and contact.at
            contact, rule = replace(fresh, at=last_known, fleeting=fresh.level != "located"), fresh.rule
    record(play, observer, target, contact, rule, sensing.rulings)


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
    was_at = (_place_of(before[target]) if target in before else None) or at
    absent = next((veil.rule for veil in sight.obscured if veil.absent), None)
    if was_at == at and not absent and not known.fleeting:
        return (Contact(target, "located", hidden_by, at), hidden_by) if known.level == "seen" else (known, known.rule)
    rule = absent or ("invisibility.pinpoint-lost-on-move" if known.level == "located" else hidden_by)
    last_at = was_at if known.level == "seen" else known.at
    return (Contact(target, "unaware", rule, last_at) if last_at else None), rule


def _cross_off_searched_squares(play: Play, observer: int) -> None:
    for contact in contacts(play, observer):
        if contact.at and contact.level != "located" and measure.distance(*space(play, observer), contact.at, 1) <= 1:
            left = None if contact.level == "unaware" else replace(contact, at=None)
            record(play, observer, contact.creature, left, contact.rule)


def reason(play: Play, observer: int, target: int) -> str:
    """The rule under which one knows as much as it does of the other."""
    contact = contact_with(play, observer, target)
    if contact and contact.level != "unaware":
        return contact.rule
    return _PLAIN_SIGHT if observer == target else next(iter(look(play, observer, target).hidden_by), _PLAIN_SIGHT)
