"""Opening and closing doors."""

from ..engine.geometry import Cell, Door, Grid, has_ray, measure
from ..engine.geometry.features import EFFECT, cells_beside, unit_edges
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError, InvalidValueError
from .actions import CloseDoor, OpenDoor
from .conditions import check_able
from .economy import begin
from .knowledge import side_awareness
from .map_edits import edit_map
from .questions import Options
from .sides import side_of
from .space import position, space
from .stepping import bump

plugin = Plugin("doors")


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
