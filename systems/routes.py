"""The routes that a creature can plan from what its side knows."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import pairwise
from operator import or_

from ..components.magic import Zone
from ..components.senses import Blindsense
from ..engine.events import Event
from ..engine.geometry import Cell, Cube, Grid, measure, obstacles_of
from ..engine.geometry.features import MOVEMENT, WATER
from ..engine.geometry.walking import Floor, Wave, squeezed
from ..engine.play import Play
from ..errors import IllegalActionError
from .areas import covered
from .conditions import conditions
from .footing import may_pass, may_share, side_at
from .ground import floor_level
from .knowledge import side_awareness
from .mobility import Gait, drag, gait, impassable, map_for, marked, murk
from .opportunity import why_no_opportunity
from .positioning import LONGEST_REACH
from .sides import are_allies, side_of
from .sight import can_touch
from .space import cells, full_side, position, space
from .trace import Ruled
from .weapons import Space, longest_reach, threat_on
from .zones import all_zones, is_meant

_QUARTERS = (0, 4, 6, 7)  # the cost of a step along one, two or three axes, in quarter squares


class Terrain:
    """The ground within `reach` of a creature, as its side knows it.

    `height` is where the route is to end. `through` and `aloft` are as for `gait`, unless the `way` is given.
    """

    def __init__(
        self,
        play: Play,
        creature: int,
        reach: int,
        height: int | None = None,
        grid: Grid | None = None,
        *,
        aloft: bool = False,
        through: Sequence[Cube] = (),
        way: Gait | None = None,
    ) -> None:
        self._play, self.creature = play, creature
        self.start = position(play, creature)
        self.height = self.start[2] if height is None else height
        self.gait = way = way or gait(play, creature, aloft=aloft or self.height > 0, through=through)
        self.side = full_side(play, creature)
        self.grid = grid = grid or map_for(play, way.mobility)
        self.floor = floor = obstacles_of(grid).floor(way.barriers, self.side, squeeze=True, near=(self.start, reach))
        self.rough = obstacles_of(grid).rough(floor) if way.mode == "walk" else 0
        self.murk = 0 if way.mode == "burrow" else murk(play, creature, floor)
        self._drag = drag(play, creature) if way.mode == "walk" else 0
        self.deep = marked(grid, floor, WATER) if self._drag else 0
        """Water that it has to struggle through."""
        own = side_of(play, creature)
        self.known = [
            other
            for other in play.near(self.start, reach + self.side + LONGEST_REACH)
            if other != creature and side_awareness(play, own, other) in ("seen", "located")
        ]
        self.barred = self.taken = impassable(grid, floor, way, self.height)
        """Places that it can neither cross nor stop in; places that it cannot stop in."""
        self._barred_on_high = impassable(grid, floor, way, max(self.start[2], self.height))
        low, high = (-self.side, -self.side) if way.mode == "burrow" else sorted((self.start[2], self.height))
        self.frozen = 0
        """The places where it has to get round the limbs of the paralyzed."""
        for other in self.known:
            if "paralyzed" in conditions(play, other) and not way.mobility.intangible:
                (*_, z), tall = space(play, other)
                if z < high + self.side and low < z + tall and can_touch(play, creature, other):
                    self.frozen |= floor.touching(floor.board(cells(play, other)))
            if not may_share(play, creature, other):
                (*_, z), tall = space(play, other)
                places = floor.touching(floor.board(cells(play, other)))
                if z < self.height + self.side and self.height < z + tall:
                    self.taken |= places
                if z < high + self.side and low < z + tall and not may_pass(play, creature, other):
                    self.barred |= places
                    self._barred_on_high |= places if high < z + tall else 0

    @cached_property
    def perilous(self) -> int:
        """The places where a lasting area would do something to it as it came in."""
        play, found = self._play, 0
        for placed in all_zones(play) if play.any_has(Zone) else ():
            meant = is_meant(play, placed.zone.affects, self.creature, placed.creator, placed.side)
            if meant and any("enters" in hazard.when for hazard in placed.zone.hazards):
                found |= self.floor.touching(self.floor.board(covered(play, placed.template, self.height)))
        return found

    def wave(self, limit: int | None = None, goal: int = 0) -> Wave:
        """All that it reaches within `limit` squares, stopping early at any place of `goal`."""
        floor, halves = self.floor, None if limit is None else 2 * limit + 1
        start = floor.bit(self.start[:2])
        return Wave(floor, start, halves, barred=self.barred, hindrances=self._hindrances(), goal=goal)

    def would_reach_alone(self, goal: Cell) -> bool:
        """Whether there would be a way there with nobody else about."""
        floor, barred = self.floor, impassable(self.grid, self.floor, self.gait, self.height)
        return Wave(floor, floor.bit(self.start[:2]), barred=barred, goal=floor.bit(goal)).goal_cost is not None

    def _hindrances(self) -> tuple[int, ...]:
        return self.rough, self.floor.tight, self.murk, self.frozen, *[self.deep] * self._drag

    def factor(self, at: Cube) -> int:
        bit, factor = self.floor.bit(at[:2]), 1
        for places in self._hindrances():
            if bit & places:
                factor *= 2
        return factor

    def cost(self, path: Sequence[Cube]) -> int:
        hindered, quarters = any(self._hindrances()), 0
        for a, b in pairwise((self.start, *path)):
            axes = (a[0] != b[0]) + (a[1] != b[1]) + (a[2] != b[2])
            quarters += _QUARTERS[axes] * (self.factor(b) if hindered else 1)
        return quarters // 4

    @cached_property
    def _watchful(self) -> list[tuple[int, Space, int]]:
        """The known foes that could take an attack of opportunity, each with its space and its longest reach."""
        play = self._play
        return [
            (foe, space(play, foe), longest_reach(play, foe))
            for foe in self.known
            if not are_allies(play, foe, self.creature)
            and can_touch(play, foe, self.creature)
            and not why_no_opportunity(play, foe)
        ]

    def is_tight(self, at: Cube) -> bool:
        return bool(self.floor.bit(at[:2]) & self.floor.tight)

    def _side_at(self, at: Cube) -> int:
        return squeezed(self.side) if self.is_tight(at) else self.side

    def threats_at(self, at: Cube) -> list[int]:
        """The known foes that could take an attack of opportunity on it as it leaves this place."""
        side = self._side_at(at)
        return [
            foe
            for foe, ((x, y, _), wide), reach in self._watchful
            if -reach - side < at[0] - x < reach + wide
            and -reach - side < at[1] - y < reach + wide
            and threat_on(self._play, foe, (at, side))
        ]

    def route(self, goal: Cell) -> list[Cube] | None:
        """The safest of the cheapest routes, or None if there is none in reach."""
        wave = self.wave(goal=self.floor.bit(goal))
        if wave.goal_cost is None:
            return self._over_the_top(goal)
        dangers: dict[Cell, int] = {}

        def danger(cell: Cell) -> int:
            if cell not in dangers:
                dangers[cell] = sum(1 << self.known.index(foe) for foe in self.threats_at((*cell, self.start[2])))
                dangers[cell] |= bool(self.floor.bit(cell) & self.perilous) << len(self.known)
            return dangers[cell]

        def exposure(flat: list[Cell]) -> int:
            return reduce(or_, map(danger, flat[:-1]), danger(self.start[:2])).bit_count()

        flat = wave.route(goal, danger)
        if self.height == self.start[2] and wave.goal_cost % 2 == 0 and exposure(flat) > exposure([]):
            flat = min(flat, _half_a_square_longer(wave, wave.goal_cost, goal, danger) or flat, key=exposure)
        return self._sloping_or_square(flat)

    def _over_the_top(self, goal: Cell) -> list[Cube] | None:
        """A route that clears what bars the lower level."""
        floor = self.floor
        if self._barred_on_high == self.barred:
            return None
        wave = Wave(floor, floor.bit(self.start[:2]), barred=self._barred_on_high, goal=floor.bit(goal))
        return None if wave.goal_cost is None else self._sloping_or_square(wave.route(goal))

    def _sloping_or_square(self, flat: list[Cell]) -> list[Cube]:
        """Where a slope would run into something, such as the side of a chasm, rise first or sink last."""
        sloping, (x, y, z) = self._with_heights(flat), self.start
        if z == self.height or not flat or not self.gait.airborne or not self.fault(sloping):
            return sloping
        high = max(z, self.height)
        climb = [(x, y, level) for level in range(z + 1, high + 1)]
        descent = [(*flat[-1], level) for level in range(high - 1, self.height - 1, -1)]
        return climb + [(*cell, high) for cell in flat] + descent

    def _with_heights(self, flat: list[Cell]) -> list[Cube]:
        """Rise or sink along the way, on diagonals first, where it adds least."""
        if self.gait.mode == "burrow":
            return self._underground(flat)
        rise, z = self.height - self.start[2], self.start[2]
        steps = list(pairwise((self.start[:2], *flat)))
        straight = [a[0] == b[0] or a[1] == b[1] for a, b in steps]
        sloping = set(sorted(range(len(steps)), key=straight.__getitem__)[: abs(rise)])
        path = []
        for place, cell in enumerate(flat):
            z += measure.sign(rise) * (place in sloping)
            path.append((*cell, z))
        last = flat[-1] if flat else self.start[:2]
        return path + [(*last, z + measure.sign(rise) * (n + 1)) for n in range(abs(self.height - z))]

    def _underground(self, flat: list[Cell]) -> list[Cube]:
        """Dive at once, and come up only at the end."""
        z, depth, path = self.start[2], min(self.height, self.start[2], -self.side), []
        for left, cell in zip(reversed(range(len(flat))), flat, strict=True):
            z += measure.sign(max(depth, self.height - left) - z)
            path.append((*cell, z))
        last = flat[-1] if flat else self.start[:2]
        return path + [(*last, z + measure.sign(self.height - z) * (n + 1)) for n in range(abs(self.height - z))]

    def out_of_its_element(self, at: Cube) -> IllegalActionError | None:
        way, facts = self.gait, {"creature": self.creature, "at": at[:2]}
        if way.mode == "burrow" and at[2] > 0:
            return IllegalActionError("d20.speed", "cannot-fly", **facts)
        if (way.mode == "burrow" or at[2] < 0) and side_at(self._play, self.creature, at) is None:
            return IllegalActionError("d20.space-and-reach", "no-room", **facts)
        if not self.floor.bit(at[:2]) & impassable(self.grid, self.floor, way, at[2]):
            return None
        shunned = way.mobility.kept_from_water_by if self.grid.rows[at[1]][at[0]] == WATER else None
        return IllegalActionError(shunned or "d20.speed", "cannot-cross", **facts)

    def _floor_between(self, a: Cube, b: Cube) -> Floor:
        """Walls stop a burrower only while it is above the ground."""
        if self.gait.mode != "burrow" or min(a[2], b[2]) < 0:
            return self.floor
        return obstacles_of(self.grid).floor(self.gait.mobility.barriers, self.side, squeeze=True, near=(a, 1))

    def fault(self, path: Sequence[Cube]) -> IllegalActionError | None:
        """What is wrong with a path, however long it is."""
        floor, who = self.floor, {"creature": self.creature}
        for a, b in pairwise((self.start, *path)):
            if max(abs(i - j) for i, j in zip(a, b, strict=True)) != 1:
                return IllegalActionError("d20.speed", "broken-path", at=b[:2], **who)
            if b[2] != a[2] and self.gait.mode not in ("fly", "burrow"):
                return IllegalActionError("d20.speed", "cannot-fly" if b[2] > a[2] else "cannot-burrow", **who)
            if not floor.bit(b[:2]) & floor.stand:
                return IllegalActionError("d20.space-and-reach", "no-room", at=b[:2], **who)
            if error := self.out_of_its_element(b):
                return error
            if a[:2] != b[:2] and not self._floor_between(a, b).can_step(a[:2], b[:2]):
                if a[0] != b[0] and a[1] != b[1]:
                    return IllegalActionError("d20.corners", "cuts-corner", at=b[:2], **who)
                return IllegalActionError("d20.speed", "no-route", at=b[:2], **who)
            if b != path[-1] and any(not may_pass(self._play, self.creature, other) for other in self.occupants(b)):
                return IllegalActionError("d20.occupied-squares", "foe-in-the-way", at=b[:2], **who)
        if any(not may_share(self._play, self.creature, other) for other in self.occupants(path[-1])):
            return IllegalActionError("d20.occupied-squares", "occupied", at=path[-1][:2], **who)
        return None

    def occupants(self, at: Cube) -> list[int]:
        side = self._side_at(at)
        return [other for other in self.known if not any(measure.gaps(at, side, *space(self._play, other)))]

    def rulings(self, path: Sequence[Cube]) -> Iterator[Event]:
        """The rules that shaped a path."""
        floor, flat = self.floor, [at[:2] for at in (self.start, *path)]
        walked = floor.board(flat[1:])
        bends = [(a, c) for a, c in zip(flat, flat[2:], strict=False) if abs(a[0] - c[0]) == 1 == abs(a[1] - c[1])]
        applied = {
            "d20.diagonals": any(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(flat)),
            "d20.corners": any(not floor.can_step(a, c) for a, c in bends),
            "d20.difficult-terrain": walked & (self.rough | self.murk | self.deep),
            "condition.paralyzed-square": walked & self.frozen,
            "d20.squeezing": walked & floor.tight,
            "d20.occupied-squares": any(map(self.occupants, path)),
            "blindsense.movement-hampered": walked & self.murk and self._play.has(self.creature, Blindsense),
        }
        if special := self.gait.mobility.rules:
            solid = obstacles_of(self._play.grid).floor(MOVEMENT, self.side, squeeze=True, near=(self.start, len(path)))
            cases = {
                "move": True,
                "solid": any(a != b and not solid.can_step(a, b) for a, b in pairwise(flat))
                or any(at[2] < floor_level(self._play, at, self.side) for at in path),
                "water": walked & marked(self.grid, floor, WATER),
            }
            applied = {special[case]: applies for case, applies in cases.items() if case in special} | applied
        yield from (Ruled(self.creature, rule=rule) for rule, applies in applied.items() if applies)


def _half_a_square_longer(wave: Wave, cost: int, goal: Cell, danger: Callable[[Cell], int]) -> list[Cell] | None:
    """Costs round down, so where the best is whole, such a route is just as cheap. This uses up the wave."""
    rings, bit = wave.rings, wave.floor.bit(goal)
    late = {n: (rings.get(n, 0) | rings.get(n - 1, 0)) & ~bit for n in range(2, cost)}
    wave.rings = {0: rings[0], **late, cost + 1: bit}
    try:
        return wave.route(goal, danger)
    except LookupError:
        return None
