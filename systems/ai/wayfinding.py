"""Getting to a foe, or to ground where one might be, opening doors on the way."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from ...components.body import Identity
from ...components.knowledge import Trail
from ...components.senses import Blindsight
from ...components.surroundings import LightSource
from ...components.turns import Action
from ...engine.geometry import Cell, has_ray, measure, obstacles_of
from ...engine.geometry.features import EFFECT, MOVEMENT, cells_beside
from ...engine.geometry.walking import Wave, squeezed
from ...engine.play import Play
from ..actions import Move, OpenDoor
from ..conditions import conditions, is_down, is_helpless
from ..doors import is_at_hand
from ..economy import is_legal
from ..figures import speed
from ..ground import environment, is_buried
from ..knowledge import contacts
from ..light import darkvision_range
from ..lighting import field_of_view
from ..mobility import gait, map_for, with_doors_open
from ..movement import squares_left
from ..routes import Terrain
from ..sides import are_allies
from ..space import cells, full_side, is_tiny, natural_reach, position, space

_FARTHEST_PLAN = 96  # squares
_BEARING_STRIDES = (3, 2, 4, 1, 5, 6)  # squares, in order of preference
_LOOKS_OVER = 12  # squares round a stop that count as searched
_COMBS = 2  # the same, for a foe that eyes would miss


class _Planner:
    """Plans as if every door were open. Even an ethereal walker stops only where a body could stand."""

    def __init__(self, belief: Play, actor: int, height: int | None = None) -> None:
        self.belief, self.actor = belief, actor
        self.grid = with_doors_open(belief)
        height = 0 if is_buried(belief, actor) else height
        self.terrain = terrain = Terrain(belief, actor, _FARTHEST_PLAN, height, self.grid)
        near = terrain.start, _FARTHEST_PLAN
        self.ground = obstacles_of(self.grid).floor(MOVEMENT, terrain.side, squeeze=True, near=near)
        self.as_it_is = obstacles_of(map_for(belief, terrain.gait.mobility)).floor(
            terrain.gait.barriers, terrain.side, squeeze=True, near=near
        )
        bodies = (cell for other in terrain.known if not is_helpless(belief, other) for cell in cells(belief, other))
        self.elsewhere = self.ground.stand & ~self.ground.bit(terrain.start[:2])
        taken = 0 if is_tiny(belief, actor) else self.ground.touching(self.ground.board(bodies))
        self.free = self.elsewhere & ~taken

    def _wave_to(self, goal: int) -> Wave:
        """Round what would hurt it, if there is a way round."""
        terrain, barred = self.terrain, self.terrain.barred
        if terrain.perilous and not terrain.perilous & terrain.floor.bit(terrain.start[:2]):
            terrain.barred |= terrain.perilous
            wave, terrain.barred = terrain.wave(goal=goal), barred
            if wave.goal_cost is not None:
                return wave
        return terrain.wave(goal=goal)

    def head_for(self, goal: int, most: int | None = None) -> Action | None:
        terrain = self.terrain
        wave = self._wave_to(goal) if goal else None
        if wave is None or wave.goal_cost is None:
            return None
        route = wave.route(next(terrain.floor.cells(wave.rings[wave.goal_cost] & goal)))
        steps = enumerate(pairwise((terrain.start[:2], *route)))
        open_way = next((place for place, step in steps if not self.as_it_is.can_step(*step)), len(route))
        if open_way < len(route) and (door := self.door_toward(route[open_way], within=terrain.side)):
            return door
        limit = min(squares_left(self.belief, self.actor), most or _FARTHEST_PLAN)
        for length in range(min(open_way, limit), 0, -1):
            move = Move(self.actor, (*route[length - 1], terrain.height))
            if terrain.perilous and terrain.height == terrain.start[2]:  # the cheapest way there may be through it
                move = Move(self.actor, path=tuple((*cell, terrain.height) for cell in route[:length]))
            affordable = terrain.cost([(*cell, terrain.start[2]) for cell in route[:length]]) <= limit or length == 1
            if affordable and self.ground.bit(route[length - 1]) & self.free and is_legal(self.belief, move):
                return move
        return None

    def door_toward(self, cell: Cell, within: int) -> Action | None:
        for number, door in enumerate(self.belief.grid.doors):
            bars_the_way = any(measure.length(x - cell[0], y - cell[1]) <= within for x, y in cells_beside(door))
            if not door.open and bars_the_way and is_at_hand(self.belief, self.actor, door):
                return OpenDoor(self.actor, number)
        return None


def _plan_to_reach(belief: Play, actor: int, foe: int) -> tuple[_Planner, int]:
    (x, y, z), wide = aim = space(belief, foe)
    planner = _Planner(belief, actor, max(z, 0) if gait(belief, actor, aloft=True).airborne else None)
    ground, reach, whole = planner.ground, natural_reach(belief, actor), planner.terrain.side
    offsets = range(-reach - whole + 1, reach + wide)
    goal = 0
    for dx, dy in product(offsets, offsets):
        at, bit = (x + dx, y + dy, planner.terrain.height), ground.bit((x + dx, y + dy)) & ground.stand
        side = squeezed(whole) if bit & ground.tight else whole
        if bit and measure.in_reach(at, side, *aim, reach) and has_ray(planner.grid, EFFECT, at, side, *aim):
            goal |= bit
    return planner, goal


def approach(belief: Play, actor: int, foe: int, most: int | None = None) -> Action | None:
    """Head for the nearest free place within reach of the foe; failing that, queue behind those who are there.

    It goes no more than `most` squares.
    """
    (planner, goal), (at, wide) = _plan_to_reach(belief, actor, foe), space(belief, foe)
    ground, reach = planner.ground, natural_reach(belief, actor)
    if goal & ~planner.elsewhere and (door := planner.door_toward(at[:2], within=reach + wide)):
        return door
    return (
        planner.head_for(goal & planner.free & ~ground.tight, most)
        or planner.head_for(goal & planner.free & ground.tight, most)
        or planner.head_for(goal & planner.elsewhere, most)
    )


def make_for(belief: Play, actor: int, places: Iterable[Cell]) -> Action | None:
    """Head for the nearest of these places that is free."""
    planner = _Planner(belief, actor)
    return planner.head_for(planner.free & planner.ground.board(places))


def is_cut_off(belief: Play, actor: int, foe: int) -> bool:
    """Whether no way leads to the foe, as against there being no room beside it yet."""
    planner, goal = _plan_to_reach(belief, actor, foe)
    return not goal or planner.terrain.wave(goal=goal).goal_cost is None


def find_a_shot(belief: Play, actor: int, foe: int) -> Action | None:
    """Head for the nearest place with a clear line to the foe."""
    planner, aim = _Planner(belief, actor), space(belief, foe)
    in_view = belief.about_map(field_of_view, aim[0][:2], _LOOKS_OVER)
    side = planner.terrain.side
    clear = (
        cell for cell in in_view if belief.grid.contains(cell, side) and has_ray(belief.grid, EFFECT, cell, side, *aim)
    )
    return planner.head_for(planner.free & planner.ground.board(clear))


def tunnel(belief: Play, actor: int) -> Action | None:
    """Go underground, from where `approach` plans under the walls."""
    x, y, z = position(belief, actor)
    return Move(actor, (x, y, -full_side(belief, actor))) if z == 0 and speed(belief, actor, "burrow").value else None


def _stops(belief: Play, creature: int) -> tuple[Cell, ...]:
    return *(belief.get(creature, Trail) or Trail()).stops, position(belief, creature)[:2]


def _friends(belief: Play, actor: int) -> list[int]:
    return [
        c for c in belief.holders(Identity) if c != actor and are_allies(belief, c, actor) and not is_down(belief, c)
    ]


def follow_bearing(belief: Play, actor: int, heading: Cell, *, retrace: bool) -> Action | None:
    """Go the way that a sound or a smell came from. Without `retrace`, only onto ground that it has not trodden."""
    planner, (x, y, _), (dx, dy) = _Planner(belief, actor), position(belief, actor), heading
    trodden = () if retrace else _stops(belief, actor)
    for far in _BEARING_STRIDES:
        goal = x + far * dx, y + far * dy
        if any(measure.length(goal[0] - i, goal[1] - j) <= _COMBS for i, j in trodden):
            continue
        if step := planner.head_for(planner.free & planner.ground.bit(goal)):
            return step
    return None


def go_where_last_known(belief: Play, actor: int) -> Action | None:
    """Where it lost a foe itself, else where an ally did, unless that is ground which it has just been over."""

    def lost_by(member: int) -> list[Cell]:
        stale = (c for c in contacts(belief, member) if c.level != "located" and not belief.has(c.creature, Identity))
        return [contact.at[:2] for contact in stale if contact.at]

    stops = _stops(belief, actor)
    told = (cell for friend in _friends(belief, actor) for cell in lost_by(friend))
    untried = [(x, y) for x, y in told if all(measure.length(x - i, y - j) > 1 for i, j in stops)]
    for lost in filter(None, (lost_by(actor), untried)):
        planner = _Planner(belief, actor)
        if step := planner.head_for(planner.free & planner.ground.board(lost)):
            return step
    return None


def _search_radius(belief: Play, actor: int) -> int:
    if environment(belief).light != "dark" and "blinded" not in conditions(belief, actor):
        return _LOOKS_OVER
    glow = (source.shadowy for source in belief.traits(actor, LightSource))
    sonar = (sense.range for sense in belief.traits(actor, Blindsight))
    return min(_LOOKS_OVER, max(1, darkvision_range(belief, actor), *glow, *sonar))


def recall_ground(belief: Play, actor: int) -> Iterator[None]:
    """Work out, a stop at a time, the fields of view that `search` will want."""
    radius = _search_radius(belief, actor)
    for creature in (actor, *_friends(belief, actor)):
        for stop in _stops(belief, creature):
            belief.about_map(field_of_view, stop, radius)
            yield


def search(belief: Play, actor: int) -> Action | None:
    """Go to the ground that has gone longest without being looked over. With all of it in view, comb it on foot."""
    planner = _Planner(belief, actor)
    return _sweep(planner, _search_radius(belief, actor)) or _sweep(planner, _COMBS)


def _sweep(planner: _Planner, radius: int) -> Action | None:
    belief, actor = planner.belief, planner.actor

    def unseen_from(stop: Cell, places: int) -> int:
        return places & ~planner.ground.board(belief.about_map(field_of_view, stop, radius))

    # The stalest ground stays the stalest while it walks there, so it never turns back half way.
    stalest = unseen_from(position(belief, actor)[:2], planner.free & planner.terrain.wave().reached)
    for stop in reversed(_stops(belief, actor)):
        if not (staler := unseen_from(stop, stalest)):
            break
        stalest = staler
    new_to_all = stalest
    for stop in {stop for friend in _friends(belief, actor) for stop in _stops(belief, friend)}:
        new_to_all = new_to_all and unseen_from(stop, new_to_all)
    return planner.head_for(new_to_all) or planner.head_for(stalest)
