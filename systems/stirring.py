"""Whose senses a change may concern. Everyone else is left alone, so a step costs the same in any size of dungeon."""

from collections.abc import Iterable, Iterator, Mapping, Set
from functools import lru_cache
from typing import TypeVar

from ..components.base import Bookkeeping, Trait, Traits
from ..components.body import Body, Health, Position
from ..components.conditions import Conditions
from ..components.forms import Ethereal, Manifested
from ..components.items import Item, Lying
from ..components.knowledge import InPlainSight
from ..components.magic import Zone
from ..components.senses import MaskingOdor
from ..components.surroundings import Darkness, Environment, LightSource
from ..components.turns import MapEdits, Tactic
from ..engine.geometry import Cell, Cube, Grid, flags_at, measure, obstacles_of
from ..engine.geometry.features import NEAR_SIGHT
from ..engine.geometry.outlook import Outlook, Prospect
from ..engine.play import Play
from ..engine.world import TABLE, Row
from .antimagic import is_a_field
from .ground import environment, longest_ranges
from .light import Lamp, shine
from .map_changes import changed_cells, standing_by
from .scent import FARTHEST_SMELL
from .sight import HORIZON
from .space import cells, cubes, side_for

T = TypeVar("T", bound=Trait)

# Changes to these never matter to the senses, except through the conditions and other traits that they bring.
_UNSEEING = (Bookkeeping, Traits, Health, Tactic)
_REACHING = frozenset({Darkness, MaskingOdor, LightSource, Item})
"""What may change how others than its bearer are perceived."""


def _outlook(grid: Grid) -> Outlook:
    return Outlook(obstacles_of(grid).layer(NEAR_SIGHT))


@lru_cache(maxsize=1024)  # apart from the other facts of the map, since one can take 100 KB
def _prospect(outlook: Outlook, cell: Cell, limit: int) -> Prospect:
    return outlook.prospect(cell, limit)


def in_view(play: Play, at: Cube, side: int, limit: int, besides: Set[int] = frozenset()) -> set[int]:
    """The creatures to which there may be a line from a space, `besides` those that are known of already."""
    found: set[int] = set()
    if len(play.world.holders.get(Position, ())) <= len(besides) and besides >= set(play.holders(Position)):
        return found
    for cell in measure.cells_of(at, side):
        prospect = _prospect(play.about_map(_outlook), cell, limit)
        others = (other for other in play.within(prospect.box) if other not in besides and other not in found)
        found.update([other for other in others if any(map(prospect.may_show, cells(play, other)))])
    return found


def place_of(row: Row) -> Cube | None:
    if at := row.get(Position):
        return at.x, at.y, at.z
    return (row[Lying].x, row[Lying].y, 0) if Lying in row else None


def stirred(play: Play, before: Mapping[int, Row]) -> list[int]:
    """Those that have changed, and those that a light, a darkness or a stench has come to or left."""
    table = before.get(TABLE)
    if table is not None and table.get(Environment) is not play.get(TABLE, Environment):
        return play.holders(Position)
    found = {entity for entity, old in before.items() if play.has(entity, Position) and _has_changed(play, entity, old)}
    if table is not None and table.get(MapEdits) is not play.get(TABLE, MapEdits):
        found.update(_in_sight_of(play, changed_cells(play, table)))
    for entity, old in before.items():
        new = play.rows[entity]
        if _REACHING.isdisjoint(old) and _REACHING.isdisjoint(new):
            continue
        shifted = any((kind in old) != (kind in new) for kind in (Ethereal, Manifested))
        was, now = _clouds(old), _clouds(new)
        for at, _, trait in (*was, *now) if was != now or shifted else ():
            found.update(play.near(at, trait.radius))
        if environment(play).light != "bright":
            lamps = ([Lamp(*lamp) for lamp in _given_off(row, LightSource)] for row in (old, new))
            found.update(_lit_otherwise(play, *lamps, shifted=shifted))
    if play.any_has(Zone) and any(_has_shifted_a_field(old, play.rows[entity]) for entity, old in before.items()):
        found.update(_in_magical_light(play))
    return sorted(found)


def _in_sight_of(play: Play, changed: set[Cell]) -> Iterable[int]:
    """Any line that a change has opened or cut runs clear from one of its ends to a cell beside the change."""
    beside = {cell for x, y in changed for cell in measure.cells_of((x - 1, y - 1), 3) if play.grid.contains(cell)}
    if len(beside) >= len(play.world.holders.get(Position, ())):
        return play.holders(Position)  # it is less work to ask everyone
    found = standing_by(play, changed, 1 + longest_ranges(play).senses * FARTHEST_SMELL)
    for cell in beside:
        found |= in_view(play, (*cell, 0), 1, HORIZON, found)
    return found


def _has_changed(play: Play, entity: int, old: Row) -> bool:
    new = play.rows[entity]
    return any(old.get(kind) is not new.get(kind) for kind in _perceptible(play.changed[entity]))


@lru_cache(maxsize=1024)
def _perceptible(kinds: frozenset[type]) -> list[type]:
    return [kind for kind in kinds if kind in (Position, Conditions, InPlainSight) or not issubclass(kind, _UNSEEING)]


def _has_shifted_a_field(old: Row, new: Row) -> bool:
    was, now = ([zone for zone in row.active.get(Zone, ()) if is_a_field(zone)] for row in (old, new))
    return was != now or (bool(now) and any(old.get(kind) != new.get(kind) for kind in (Position, Body, Conditions)))


def _in_magical_light(play: Play) -> Iterator[int]:
    """Those within reach of the light or darkness of a magic item that lies about, which antimagic puts out."""
    keenest = longest_ranges(play).low_light
    for row in (play.rows[thing] for thing in play.holders(Lying)):
        if Item in row and not row[Item].mundane:
            for at, _, lamp in _given_off(row, LightSource):
                yield from play.near(at, max(lamp.bright, lamp.shadowy) * keenest)
            for at, _, shade in _given_off(row, Darkness):
                yield from play.near(at, shade.radius)


def _given_off(row: Row, kind: type[T]) -> Iterator[tuple[Cube, int, T]]:
    """The traits of this class on a creature or on an item that lies about, each with its space."""
    if at := place_of(row):
        for trait in row[Item].grants if Item in row else row.active.get(kind, ()):
            if isinstance(trait, kind):
                yield at, side_for(row[Body]) if Body in row else 1, trait


def _clouds(row: Row) -> list[tuple[Cube, int, Darkness | MaskingOdor]]:
    return [*_given_off(row, Darkness), *_given_off(row, MaskingOdor)]


def _lit_otherwise(play: Play, was: list[Lamp], now: list[Lamp], *, shifted: bool) -> Iterator[int]:
    """The creatures that one entity's lamps have begun or ceased to show."""
    if was == now and not shifted:
        return
    grid, keenest = play.grid, longest_ranges(play).low_light
    # A lamp that is big, or is in or under anything, does not shine just as its place would suggest.
    plain = not shifted and all(
        lamp.side == 1 and lamp.at[2] >= 0 and not flags_at(grid, lamp.at) for lamp in (*was, *now)
    )

    def shown(lamps: list[Lamp], creature: int) -> list[bool]:
        return [
            any(shine(grid, lamp, cube, multiplier) != "dark" for lamp in lamps for cube in cubes(play, creature))
            for multiplier in (1, 2, 4)
            if multiplier <= keenest
        ]

    reaches = ((lamp.at, max(lamp.source.bright, lamp.source.shadowy) * keenest) for lamp in (*was, *now))
    for creature in {creature for at, reach in reaches for creature in play.near(at, reach)}:
        if not plain or shown(was, creature) != shown(now, creature):
            yield creature
