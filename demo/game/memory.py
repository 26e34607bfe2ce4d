"""What a side remembers of the map."""

from collections import Counter
from typing import NamedTuple

from ...api.examiner import Examiner
from ...api.slices import spend
from ...api.timeline import Timeline
from ...engine.geometry import Cell, Grid, flags_at, has_ray, measure
from ...engine.geometry.features import DOOR_CELL, SIGHT, cells_beside
from ...engine.geometry.walking import STEPS
from ...systems.views import View


class Memory(NamedTuple):
    grid: Grid
    """With each door and square as the side last saw it."""
    explored: frozenset[Cell]
    visible: frozenset[Cell]


def remember(fight: Examiner, side: str, view: View, visible: frozenset[Cell], before: Memory | None) -> Memory:
    """Add what is in sight now."""
    grid, explored = fight.grid, before.explored if before else frozenset()
    if fight.environment.light == "dark":
        # Past the edge of the light, the side knows only the walls that bound it and the ground that it can feel.
        friends = (figure for figure in view.creatures if figure.side == side)
        underfoot = frozenset(cell for friend in friends for cell in measure.cells_of(friend.at, friend.space))
        explored = explored.union(visible, _walls_and_holes(grid, visible), with_surroundings(grid, underfoot))
    elif before is None or visible != before.visible:
        explored |= with_surroundings(grid, visible)
    spend(fight, len(visible) // 8)
    unnoticed = {
        number: old.open
        for number, (door, old) in enumerate(zip(grid.doors, (before.grid if before else grid).doors, strict=True))
        if door.open != old.open and visible.isdisjoint(cells_beside(door))
    }
    unseen = _unseen_changes(before.grid, grid, visible.union(*(zone.cells for zone in view.zones))) if before else {}
    return Memory(grid.edited(cells=unseen, doors=unnoticed) if unnoticed or unseen else grid, explored, visible)


def recall(past: Timeline, side: str) -> Memory | None:
    """As if the side had been watching after each command of a fight that has been played up to now."""
    memory = None
    for last in dict.fromkeys(past.resting_point(event.id) for event in past.events if event.round):
        moment = past.at(last)
        memory = remember(moment, side, moment.view(side), frozenset(moment.lighting(side)), memory)
    return memory


def with_surroundings(grid: Grid, cells: frozenset[Cell]) -> frozenset[Cell]:
    return _with_fringe(grid, _with_fringe(grid, cells))


def _unseen_changes(old: Grid, new: Grid, known: frozenset[Cell]) -> dict[Cell, str]:
    """The old symbol of each square that has changed out of the side's knowledge, as under a foe's fog or web."""
    rows = ((y, was, now) for y, (was, now) in enumerate(zip(old.rows, new.rows, strict=True)) if was != now)
    changed = (((x, y), was[x], now[x]) for y, was, now in rows for x in range(len(was)) if was[x] != now[x])
    return {cell: was for cell, was, now in changed if cell not in known and DOOR_CELL not in (was, now)}


def _with_fringe(grid: Grid, cells: frozenset[Cell]) -> frozenset[Cell]:
    """Add the squares that border seen floor, so that a corner or a pillar's shadow leaves no hole in a room."""
    floor = (cell for cell in cells if not flags_at(grid, cell) & SIGHT)
    pairs = (((x, y), (x + dx, y + dy)) for x, y in floor for dx, dy in STEPS if (x + dx, y + dy) not in cells)
    return cells.union(
        beyond
        for cell, beyond in pairs
        if grid.contains(beyond) and (flags_at(grid, beyond) & SIGHT or has_ray(grid, SIGHT, cell, 1, beyond, 1))
    )


def _walls_and_holes(grid: Grid, seen: frozenset[Cell]) -> list[Cell]:
    """A hole is a dark square with seen ground on most sides. Left black, it would pass for chasms."""
    beside = Counter(
        (x + dx, y + dy) for x, y in seen if not flags_at(grid, (x, y)) & SIGHT for dx, dy in STEPS if not (dx and dy)
    )
    return [cell for cell in _with_fringe(grid, seen) - seen if flags_at(grid, cell) & SIGHT or beside[cell] > 2]
