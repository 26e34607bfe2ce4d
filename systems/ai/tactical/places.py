"""The places where a creature could end up this turn, and what it would pay on the way."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from ....components.turns import Action
from ....engine.geometry import Cell, Cube, has_ray, measure
from ....engine.geometry.features import EFFECT
from ....engine.geometry.walking import Floor, Wave
from ....engine.modifiers import stack
from ...actions import FiveFootStep, Move, Withdraw
from ...checks import check_bonus
from ...conditions import conditions, inability
from ...economy import actions_left, turn_of
from ...figures import ranks, wears
from ...mobility import gait
from ...movement import pace
from ...opportunity import why_no_opportunity
from ...routes import Terrain
from ...sight import can_touch
from ...space import natural_reach
from ...weapons import is_armed_with
from .blows import hit_chance, styles
from .survey import Survey

_SAMPLE = 36
"""About how many of the places that are beside nobody are looked at, for one move or for two."""
_TUMBLE_DC = 15


@dataclass(slots=True, eq=False)
class Place:
    at: Cube
    by: Literal["staying", "step", "move", "tumble", "double move", "withdrawal"]
    toll: float = 0
    """The attacks of opportunity on the way."""
    wave: Wave | None = None
    last_but_one: Cell | None = None
    """Where it leaves `wave` for a last step into a foe's reach."""
    merit: float = 0
    """What it is worth to end the turn there, less the toll."""


@lru_cache(maxsize=64)
def _lattice(stride: int, rows: int, spacing: int) -> int:
    row = sum(1 << x for x in range(0, stride, spacing))
    return sum(row << y * stride + y // spacing % 2 * (spacing // 2) for y in range(0, rows, spacing))


def _thinned(floor: Floor, board: int) -> int:
    spacing = round((board.bit_count() / _SAMPLE) ** 0.5 + 0.2)
    return board if spacing <= 1 else board & _lattice(floor.stride, floor.bottom - floor.top, spacing)


@lru_cache(maxsize=256)
def _offsets(own: int, other: int, reach: int, height: int) -> tuple[Cell, ...]:
    span = range(-reach - own + 1, reach + other)
    return tuple((x, y) for x in span for y in span if measure.in_reach((x, y, height), own, (0, 0, 0), other, reach))


class Ground:
    """The ground round the actor, with the reach of each foe marked on it."""

    def __init__(self, survey: Survey) -> None:
        belief, actor = survey.belief, survey.actor
        self._survey = survey
        self.here, self.side = survey.spaces[actor]
        way, turn, left = gait(belief, actor), turn_of(belief, actor), actions_left(belief, actor)
        self.pace = pace(belief, actor, way=way)
        free = not turn.stepped and not inability(belief, actor, "budge") and self.pace > 0
        self._moves = ("move" in left) + ("double move" in left) if free else 0
        self._may_step = free and not turn.moved and self.pace > 1
        self.flies = gait(belief, actor, aloft=True).airborne
        self.terrain = Terrain(belief, actor, self._moves * self.pace + 1, way=way)
        self.swipes = {foe: worth for foe in survey.foes if (worth := self._swipe(foe))}
        """What an attack of opportunity would cost, from each foe that could make one."""
        self._threateners: dict[Cube, list[int]] = {}
        self._reaches = {foe: self._reach_of(foe) for foe in self.swipes}

    def _swipe(self, foe: int) -> float:
        survey, belief = self._survey, self._survey.belief
        if not survey.activity(foe) or why_no_opportunity(belief, foe) or not can_touch(belief, foe, survey.actor):
            return 0
        armed = (v for v in survey.volleys(foe, survey.actor) if not v.style.ranged)
        first = next((v for v in armed if is_armed_with(belief, foe, v.style.weapon)), None)
        return survey.worth_of(first.harm(full=False), survey.actor) if first else 0

    def _reach_of(self, foe: int) -> int:
        return max((style.reach for style in styles(self._survey.belief, foe) if not style.ranged), default=0)

    def threateners(self, at: Cube) -> list[int]:
        if at not in self._threateners:
            self._threateners[at] = self._threateners_at(at)
        return self._threateners[at]

    def _threateners_at(self, at: Cube) -> list[int]:
        spaces, grid = self._survey.spaces, self._survey.belief.grid
        return [
            foe
            for foe, reach in self._reaches.items()
            if measure.in_reach(at, self.side, *spaces[foe], reach)
            and has_ray(grid, EFFECT, at, self.side, *spaces[foe])
        ]

    def provoked(self, at: Cube) -> float:
        """What it would cost to drop its guard there."""
        return sum(self.swipes[foe] for foe in self.threateners(at))

    def _around(self, other: int, reach: int, height: int) -> int:
        (x, y, z), wide = self._survey.spaces[other]
        return self.terrain.floor.board((x + dx, y + dy) for dx, dy in _offsets(self.side, wide, reach, height - z))

    def _beside_someone(self, height: int) -> int:
        survey = self._survey
        reaches = [style.reach for style in styles(survey.belief, survey.actor) if not style.ranged]
        reach, board = max([natural_reach(survey.belief, survey.actor), *reaches]), 0
        for other in (*survey.foes, *survey.rising, *survey.friends, *survey.fallen):
            board |= 0 if other == survey.actor else self._around(other, reach, height)
        return board

    def near(self, wanted: int = 0) -> Iterator[Place]:
        """Where it is, and where a 5-foot step or one move would take it. The places of `wanted` are never left out."""
        yield Place(self.here, "staying")
        terrain, floor, z = self.terrain, self.terrain.floor, self.here[2]
        start = floor.bit(self.here[:2])
        beside = (floor.straight(start) | floor.diagonal(start)) & ~terrain.taken & ~terrain.perilous
        steps = [(*cell, z) for cell in floor.cells(beside if self._may_step else 0) if terrain.factor((*cell, z)) == 1]
        yield from (Place(at, "step") for at in steps)
        for level in (z - 1, z + 1) if self._may_step and self.flies and z > 0 else ():
            yield from (Place((x, y, level), "step") for x, y, _ in (self.here, *steps))
        if self._moves:
            yield from self._walks(self.pace, ~start & ~floor.board(at[:2] for at in steps), wanted, "move")
            yield from self._flights(self.pace)

    def far(self, wanted: int = 0) -> Iterator[Place]:
        """Where both moves would take it."""
        if self._moves < 2:
            return
        start = self.terrain.floor.bit(self.here[:2])
        if self.threateners(self.here) and "blinded" not in conditions(self._survey.belief, self._survey.actor):
            yield from self._walks(2 * self.pace, ~start, wanted, "withdrawal")
        else:
            yield from self._walks(2 * self.pace, ~self.terrain.wave(self.pace).reached, wanted, "double move")

    def _walks(
        self, limit: int, among: int, wanted: int, by: Literal["move", "double move", "withdrawal"]
    ) -> Iterator[Place]:
        terrain, floor, z = self.terrain, self.terrain.floor, self.here[2]
        first = [] if by == "withdrawal" else self.threateners(self.here)
        zones = {foe: self._around(foe, reach, z) for foe, reach in self._reaches.items() if foe not in first}
        watched, barred = 0, terrain.barred
        for zone in zones.values():
            watched |= zone
        if not terrain.perilous & floor.bit(self.here[:2]):
            terrain.barred |= terrain.perilous
        direct = terrain.wave(limit)
        terrain.barred |= watched
        safe, terrain.barred = terrain.wave(limit) if watched else direct, barred
        ends = direct.reached & ~terrain.taken & among
        beside = self._beside_someone(z)
        ends &= beside | wanted | _thinned(floor, ends & ~beside)
        toll = sum(self.swipes[foe] for foe in first)
        for cell in floor.cells(ends):
            if floor.bit(cell) & safe.reached:
                place = Place((*cell, z), by, toll, safe)
            elif before := self._last_safe_cell(safe, cell, limit):
                place = Place((*cell, z), by, toll, safe, before)
            elif floor.bit(cell) & (beside | wanted) and by != "withdrawal":
                crossed = floor.board(direct.route(cell)[:-1])
                more = sum(self.swipes[foe] for foe, zone in zones.items() if zone & crossed)
                place = Place((*cell, z), by, toll + more, direct)
            else:
                continue
            yield self._tumbling(place, direct) if place.toll and by == "move" else place

    def _last_safe_cell(self, safe: Wave, cell: Cell, limit: int) -> Cell | None:
        floor, factor = safe.floor, self.terrain.factor((*cell, self.here[2]))
        bit = floor.bit(cell)
        for price, neighbours in ((2 * factor, floor.straight(bit)), (3 * factor, floor.diagonal(bit))):
            for cost, ring in safe.rings.items() if neighbours & safe.reached else ():
                if ring & neighbours and cost + price <= 2 * limit + 1:
                    return next(floor.cells(ring & neighbours))
        return None

    def _tumbling(self, place: Place, direct: Wave) -> Place:
        belief, actor = self._survey.belief, self._survey.actor
        if not ranks(belief, actor, "tumble") or wears(belief, actor, "medium", "heavy"):
            return place
        if (direct.cost_to(place.at[:2]) or 0) // 2 > self.pace // 2:
            return place
        slips = 1 - hit_chance(_TUMBLE_DC - stack(check_bonus(belief, actor, "tumble").terms).value)
        return Place(place.at, "tumble", place.toll * slips, direct)

    def _flights(self, limit: int) -> Iterator[Place]:
        """Up or down: to the ground, to the level of a foe, or out of everyone's reach."""
        if not self.flies:
            return
        survey, floor, (x, y, z) = self._survey, self.terrain.floor, self.here
        shoots = survey.sorcery[survey.actor].reach > 1 or any(s.ranged for s in styles(survey.belief, survey.actor))
        levels = {0, *(max(0, survey.spaces[foe][0][2]) for foe in survey.foes[:2])}
        if shoots and not z:
            levels.add(max((survey.spaces[foe][1] + self._reach_of(foe) for foe in survey.foes), default=0))
        toll = self.provoked(self.here)
        for level in sorted(levels - {z}):
            terrain = Terrain(survey.belief, survey.actor, limit + 1, level)
            floor, climb = terrain.floor, abs(level - z)
            ends = terrain.wave(limit - (climb + 1) // 2).reached & ~terrain.taken if climb <= limit else 0
            wanted = _thinned(floor, _thinned(floor, ends))
            for foe in survey.foes[:3]:
                (i, j, k), wide = survey.spaces[foe]
                wanted |= floor.board((i + dx, j + dy) for dx, dy in _offsets(self.side, wide, 1, level - k))
            for i, j in floor.cells(ends & (wanted | floor.bit((x, y)))):
                if measure.length(i - x, j - y, climb) <= limit:
                    yield Place((i, j, level), "move", toll)

    def going_to(self, place: Place) -> Action:
        actor, z = self._survey.actor, place.at[2]
        if place.by == "step":
            return FiveFootStep(actor, place.at)
        if place.wave is None:
            return Move(actor, place.at)
        cells = (
            [*place.wave.route(place.last_but_one), place.at[:2]]
            if place.last_but_one
            else place.wave.route(place.at[:2])
        )
        path = tuple((*cell, z) for cell in cells)
        if place.by == "withdrawal":
            return Withdraw(actor, place.at, path)
        return Move(actor, place.at, path, tumble=place.by == "tumble")
