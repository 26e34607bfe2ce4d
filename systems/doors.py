"""Doors, and other changes to the map."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from ..components.turns import MapEdits
from ..engine.geometry import Cell, Door, Grid, has_ray, measure
from ..engine.geometry.features import EFFECT, cells_beside, unit_edges
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE
from ..errors import IllegalActionError, InvalidValueError
from .actions import CloseDoor, OpenDoor
from .conditions import check_able
from .economy import begin
from .footing import side_at
from .knowledge import side_awareness
from .map_changes import standing_by
from .questions import Options
from .space import position, side_of, space
from .stepping import bump

plugin = Plugin("doors")

K = TypeVar("K")
V = TypeVar("V")


def edit_map(
    play: Play, cells: Mapping[Cell, str], doors: Mapping[int, bool], lights: Mapping[Cell, int] | None = None
) -> int | None:
    """Change the map. Returns a creature that a wall or door would now cut through, if there is one."""
    old = play.get(TABLE, MapEdits) or MapEdits()
    for door in doors:
        if not 0 <= door < len(play.grid.doors):
            raise InvalidValueError(f"there is no door {door}; the map has {len(play.grid.doors)}")
    touched = [*cells, *(cell for door in doors for cell in cells_beside(play.grid.doors[door]))]
    # One that is stuck in a wall already must not jam the door beside it.
    in_the_open = [creature for creature in sorted(standing_by(play, touched)) if _has_room(play, creature)]
    new = MapEdits(_merged(old.cells, cells), (), _merged(old.lights, lights or {}))
    was, built = play.grid.doors, play.world.grid_with(new).doors
    # Doors made of edited cells are numbered in reading order, so one more may renumber the others.
    first = len(play.world.first_grid.doors)
    numbers = {door.cells: number for number, door in enumerate(built[first:], first)}
    swung = {n if n < first else numbers.get(was[n].cells): is_open for n, is_open in _merged(old.doors, doors)}
    differing = sorted((n, is_open) for n, is_open in swung.items() if n is not None and is_open != built[n].open)
    play.set(TABLE, replace(new, doors=tuple(differing)))
    return next((creature for creature in in_the_open if not _has_room(play, creature)), None)


def _merged(old: Iterable[tuple[K, V]], new: Mapping[K, V]) -> tuple[tuple[K, V], ...]:
    return tuple(sorted({**dict(old), **new}.items()))


def _has_room(play: Play, creature: int) -> bool:
    return (side_at(play, creature, position(play, creature)) or 0) >= space(play, creature)[1]


def _doors_by_cell(grid: Grid) -> dict[Cell, list[int]]:
    found: dict[Cell, list[int]] = {}
    for number, door in enumerate(grid.doors):
        for cell in cells_beside(door):
            found.setdefault(cell, []).append(number)
    return found


def doors_at_hand(play: Play, creature: int) -> list[int]:
    """The numbers of those that its space touches."""
    by_cell, ((x, y, _), side) = play.about_map(_doors_by_cell), space(play, creature)
    near = {number for cell in measure.cells_of((x - 1, y - 1), side + 2) for number in by_cell.get(cell, ())}
    return [number for number in sorted(near) if is_at_hand(play, creature, play.grid.doors[number])]


def is_at_hand(play: Play, creature: int, door: Door) -> bool:
    """Whether its space touches the door. To touch a thin one is to touch the cells on both sides."""
    at, side = space(play, creature)
    parts = [*((cell,) for cell in door.cells), *(pair for run in door.edges for pair in unit_edges(*run))]
    return any(
        all(measure.distance((at[0], at[1], 0), side, (*cell, 0), 1) <= 1 for cell in part)
        and any(play.grid.contains(cell) and has_ray(play.grid, EFFECT, at, side, cell, 1) for cell in part)
        for part in parts
    )


@plugin.resolves(OpenDoor)
@plugin.resolves(CloseDoor)
def swing_door(play: Play, action: OpenDoor | CloseDoor) -> None:
    actor, opening, doors = action.actor, isinstance(action, OpenDoor), play.grid.doors
    if not 0 <= action.door < len(doors):
        raise InvalidValueError(f"there is no door {action.door}; the map has {len(doors)}")
    check_able(play, actor, "handle")
    if position(play, actor)[2] < 0 or not is_at_hand(play, actor, doors[action.door]):
        raise IllegalActionError("reach.melee", "door-out-of-reach", creature=actor)
    if doors[action.door].open == opening:
        raise IllegalActionError("d20.action-economy", "already-open" if opening else "already-shut")
    blocker = edit_map(play.fork(), {}, {action.door: opening})
    if blocker is not None and side_awareness(play, side_of(play, actor), blocker) != "unaware":
        raise IllegalActionError("d20.occupied-squares", "doorway-taken")
    with play.because(begin(play, action, "move")):
        if blocker is None:
            edit_map(play, {}, {action.door: opening})
            play.settle()
        else:  # a refusal would give it away for nothing
            bump(play, actor, blocker)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    for number in doors_at_hand(play, options.actor):
        options.actions.append((CloseDoor if play.grid.doors[number].open else OpenDoor)(options.actor, number))
