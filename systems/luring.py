"""The way that a creature takes when it is drawn toward another, heedless of what lies between."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

from ..engine.geometry import Cube
from ..engine.geometry.features import PLATE, WATER
from ..engine.geometry.measure import cells_of
from ..engine.play import Play
from .actions import Move
from .ai.wayfinding import is_cut_off
from .economy import begin, is_legal
from .figures import speed
from .ground import environment, floor_level, is_all
from .mobility import gait, stays_up
from .movement import pace, set_off, squares_left
from .routes import Terrain
from .space import cells, distance, full_side, position

Danger: TypeAlias = Literal["chasm", "water", "trap"]


def _danger_at(play: Play, creature: int, at: Cube) -> Danger | None:
    side = full_side(play, creature)
    if floor_level(play, at, side) < at[2]:
        return "chasm"
    if is_all(play, WATER, at, side) and not speed(play, creature, "swim").value:
        return "water"
    underfoot = (play.grid.rows[y][x] for x, y in cells_of(at, side) if play.grid.contains((x, y)))
    return "trap" if environment(play).plates and PLATE in underfoot else None


def danger_on(play: Play, creature: int, path: Sequence[Cube]) -> Danger | None:
    """The first that it would walk into on this path. One that it stands in already is nothing new."""
    dangers = (_danger_at(play, creature, at) for at in (position(play, creature), *path))
    return next((ahead for behind, ahead in pairwise(dangers) if ahead and ahead != behind), None)


def way_over_the_edge(play: Play, creature: int, lure: int) -> tuple[Cube, ...]:
    """As much as it can walk this turn of a way that ends in a chasm. Empty unless there is no other to the lure."""
    if position(play, creature)[2] or stays_up(play, creature) or not is_cut_off(play, creature, lure):
        return ()
    limit, reach = squares_left(play, creature), 2 * distance(play, creature, lure) + full_side(play, creature)
    # The way that it would take if the air bore it.
    air = Terrain(play, creature, reach, way=gait(play, creature)._replace(mode="fly"))
    beside = [(x + dx, y + dy) for x, y in cells(play, lure) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    goal = air.floor.touching(air.floor.board(beside)) & ~air.taken
    wave = air.wave(goal=goal) if goal else None
    if wave is None or wave.goal_cost is None:
        return ()
    route = [(*cell, 0) for cell in wave.route(next(air.floor.cells(wave.rings[wave.goal_cost] & goal)))]
    edge = next((n for n, at in enumerate(route) if _danger_at(play, creature, at) == "chasm"), None)
    if edge is None:
        return ()
    ground = Terrain(play, creature, reach)
    for length in range(edge + 1, 0, -1):
        path = tuple(route[:length])
        if ground.cost(path) <= limit and (length > edge or is_legal(play, Move(creature, path=path))):
            return path
    return ()


def walk_blindly(play: Play, creature: int, path: tuple[Cube, ...]) -> None:
    """As a `Move`, which would refuse a path that ends in the air."""
    ground = Terrain(play, creature, len(path))
    moves = 1 if ground.cost(path) <= pace(play, creature) else 2
    with play.because(begin(play, Move(creature, path=path), "move" if moves == 1 else "double move")):
        set_off(play, ground, path, moves=moves)
