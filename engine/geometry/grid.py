"""The map, and every geometric question about it."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import replace

from ...errors import InvalidValueError
from . import arrays, checks, measure, shapes
from .arrays import Axes, Table
from .baking import MAX_BAKED_RADIUS, AllViews
from .cell_sets import Costs
from .cover import Cover, adjacent_cover, corner_has_line, corner_is_clear, distant_cover, sides_of
from .features import CELL_FLAGS, COVER, EFFECT, MOVEMENT, NEAR_SIGHT, SIGHT, Door, Light, Wall
from .layer import Layer
from .layout import Layout, checked_rows, walls_and_doors
from .measure import Cell, Cube, Point, cells_of
from .obstacles import SMALL_MAP, Obstacles
from .shadows import Viewer
from .walking import Floor, Wave, rings_within

if TYPE_CHECKING:
    from numpy import bool_
    from numpy.typing import NDArray

_ONE = 1  # compared by identity, which 1.0 does not pass
_TILE = 8  # cells a side; all the walks that start in one tile share a window of the map
_WINDOW_CELLS_KEPT = 1 << 20


class Grid:
    """A map of cells, thin walls and doors. It never changes: `edited` gives a new one.

    Lengths are in squares. A position is (x, y) or (x, y, z), and cells come back sorted by x, then y.
    A query that makes no sense raises an error that is both a `StonegazeError` and a `ValueError`.
    """

    def __init__(
        self,
        rows: Iterable[str],
        walls: Iterable[Wall | Sequence[Any]] = (),
        *,
        doors: Iterable[Door] = (),
        lights: Iterable[Light] = (),
        picture: bytes | None = None,
    ) -> None:
        self.rows = checked_rows(rows)
        self.walls, self.doors = walls_and_doors(self.rows, walls, doors)
        self.lights = checks.listed(lights, "lights")
        self.picture = picture
        self.width, self.height = len(self.rows[0]), len(self.rows)
        self._obstacles = Obstacles(self.rows, Layout(self.rows, self.walls, self.doors))
        self._windows: dict[tuple[int, int, int, int], tuple[Floor, int]] = {}

    @classmethod
    def from_rows(cls, rows: Iterable[str], walls: Iterable[Wall | Sequence[Any]] = ()) -> "Grid":
        """Build a map from rows of symbols, top first, and walls: (corner, corner) or (corner, corner, kind)."""
        return cls(rows, walls)

    @classmethod
    def from_array(
        cls,
        table: Table,
        walls: Iterable[Wall | Sequence[Any]] = (),
        *,
        order: Axes = "yx",
        transparent: Table | None = None,
        legend: Mapping[Any, str] | None = None,
    ) -> "Grid":
        """Build a map from nested lists or a NumPy array of symbols, or of booleans that are true on floor.

        `legend` gives the symbols of other values. With `transparent`, `table` says only what can be walked on.
        """
        return cls(arrays.rows_of(table, order, transparent, legend), walls)

    def to_array(self, cells: Iterable[Point], *, order: Axes = "yx") -> "NDArray[bool_]":
        """A NumPy array the size of the map that is true on these cells: a field of view, say, or a cone."""
        return arrays.as_array(cells, self.width, self.height, order)

    def to_lists(self, cells: Iterable[Point], *, order: Axes = "yx") -> list[list[bool]]:
        """As `to_array`, in nested lists."""
        return arrays.as_lists(cells, self.width, self.height, order)

    def edited(
        self,
        *,
        cells: Mapping[Cell, str] | None = None,
        doors: Mapping[int, bool] | None = None,
        lights: Mapping[Cell, int] | None = None,
    ) -> "Grid":
        """A copy with new symbols in some cells, and some doors (by their index) open or shut.

        Each cell of `lights` has one lamp of that radius, or none for 0.
        """
        radii = {self._space(cell)[:2]: checks.squares(r, "radius") for cell, r in checks.changes(lights, "lights")}
        lamps = [lamp for lamp in self.lights if (int(lamp.at[0]), int(lamp.at[1])) not in radii]
        lamps += [Light((x + 0.5, y + 0.5), radius) for (x, y), radius in radii.items() if radius]
        rows, written = list(self.rows), set()
        for cell, symbol in checks.changes(cells, "cells"):
            x, y, _ = self._space(cell)
            if not isinstance(symbol, str) or symbol not in CELL_FLAGS:
                raise InvalidValueError(f"unknown map symbol {symbol!r} at ({x}, {y}); use {' '.join(CELL_FLAGS)}")
            rows[y] = rows[y][:x] + symbol + rows[y][x + 1 :]
            written.add((x, y))
        new_doors = [replace(door, cells=tuple(c for c in door.cells if c not in written)) for door in self.doors]
        for number, is_open in checks.changes(doors, "doors"):
            if not isinstance(number, int) or not 0 <= number < len(new_doors):
                raise InvalidValueError(f"there is no door {number!r}; the map has {len(new_doors)}")
            new_doors[number] = replace(new_doors[number], open=is_open)
        return Grid(rows, self.walls, doors=new_doors, lights=lamps, picture=self.picture)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._content() == other._content()

    def __reduce__(self) -> tuple[Any, ...]:
        """Without all that it has worked out."""
        return partial(Grid, doors=self.doors, lights=self.lights, picture=self.picture), (self.rows, self.walls)

    def __hash__(self) -> int:
        return hash(self.rows)

    def _content(self) -> tuple[object, ...]:
        return self.rows, self.walls, self.doors, self.lights, self.picture

    def __repr__(self) -> str:
        return f"<Grid {self.width} x {self.height}, {len(self.walls)} walls, {len(self.doors)} doors>"

    def contains(self, cell: Point, size: int = 1) -> bool:
        """Whether a whole space lies on the map."""
        (x, y, _), size = checks.position(cell), checks.size(size)
        return 0 <= x <= self.width - size and 0 <= y <= self.height - size

    @staticmethod
    def distance(a: Point, b: Point, size_a: int = 1, size_b: int = 1) -> int:
        """The distance between the nearest cells of two spaces, whatever stands between."""
        return measure.distance(checks.position(a), checks.size(size_a), checks.position(b), checks.size(size_b))

    @staticmethod
    def in_reach(a: Point, b: Point, reach: int, size_a: int = 1, size_b: int = 1) -> bool:
        size_a, size_b = checks.size(size_a), checks.size(size_b)
        return measure.in_reach(checks.position(a), size_a, checks.position(b), size_b, checks.squares(reach, "reach"))

    def line_of_effect(self, a: Point, b: Point, size_a: int = 1, size_b: int = 1) -> bool:
        if size_a is size_b is _ONE and (found := self._effect.plain_line(a, b)) is not None:
            return found
        return self._checked_line(EFFECT, a, b, size_a, size_b)

    def line_of_sight(self, a: Point, b: Point, size_a: int = 1, size_b: int = 1) -> bool:
        far, near = self._sight
        if size_a is size_b is _ONE and far is near and (found := far.plain_line(a, b)) is not None:
            return found
        return self._checked_line(SIGHT, a, b, size_a, size_b)

    def _checked_line(self, flags: int, a: Point, b: Point, size_a: int, size_b: int) -> bool:
        size_a, size_b = checks.size(size_a), checks.size(size_b)
        return self._obstacles.has_line(flags, self._space(a, size_a), size_a, self._space(b, size_b), size_b)

    def cover(
        self,
        attacker: Point,
        target: Point,
        attacker_size: int = 1,
        target_size: int = 1,
        melee: bool = False,
        creatures: Iterable[Point] = (),
    ) -> Cover:
        """The target's cover. `creatures` lists the positions that third creatures fill."""
        attacker_size, target_size = checks.size(attacker_size), checks.size(target_size)
        a, b = self._space(attacker, attacker_size), self._space(target, target_size)
        filled = [checks.position(at) for at in checks.listed(creatures, "creatures")]
        if not self._obstacles.has_line(EFFECT, a, attacker_size, b, target_size):
            return "total"
        own, theirs = cells_of(a, attacker_size), cells_of(b, target_size)
        if melee and measure.distance(a, attacker_size, b, target_size) <= 1:
            return adjacent_cover(self._obstacles.layer(COVER), own, theirs)
        shared_levels = range(max(a[2], b[2]), min(a[2] + attacker_size, b[2] + target_size))
        crowd = {(x, y) for x, y, z in filled if z in shared_levels}
        return distant_cover(self._obstacles.layer(COVER), own, theirs, crowd.difference(own, theirs))

    def corner_cover(self, corner: Point, target: Point, side: Point | None = None) -> Cover:
        """A cell's cover from a grid corner. `side` names a cell of the side meant, where the corner has several."""
        origin, cell = checks.position(corner)[:2], self._space(target)[:2]
        starts = self._side(origin, side)
        if not corner_has_line(self._obstacles.layer(EFFECT), origin, starts, cell):
            return "total"
        return "none" if corner_is_clear(self._obstacles.layer(COVER), origin, starts, cell) else "cover"

    def path_cost(self, a: Point, b: Point, size: int = 1) -> int | None:
        """The cost of the cheapest walk, or None if there is none."""
        size = checks.size(size)
        start, goal = self._space(a, size)[:2], self._space(b, size)[:2]
        if self.width * self.height > SMALL_MAP:
            # Most walks are nearly straight, and a window is far cheaper than the whole of a large map.
            reach = measure.distance((*start, 0), 1, (*goal, 0), 1) * 3 // 2 + 4
            if 4 * reach < max(self.width, self.height):
                window = self._obstacles.floor(MOVEMENT, size, near=(start, reach))
                if (cost := self._walk(window, start, goal, 2 * reach + 1)) is not None:
                    return cost
        return self._walk(self._obstacles.floor(MOVEMENT, size), start, goal)

    def reachable(self, cell: Point, squares: int, size: int = 1) -> Mapping[Cell, int]:
        """Each cell whose `path_cost` from `cell` is at most `squares`, with that cost."""
        size, squares = checks.size(size), checks.squares(squares, "range in squares")
        x, y, _ = self._space(cell, size)
        floor, rough = self._window(x // _TILE * _TILE, y // _TILE * _TILE, squares, size)
        start = floor.bit((x, y)) & floor.stand
        return Costs(floor, rings_within(floor, start, rough, 2 * squares + 1))

    def _window(self, x: int, y: int, squares: int, size: int) -> tuple[Floor, int]:
        found = self._windows.get((x, y, squares, size))
        if found is None:
            if len(self._windows) * (squares + _TILE) ** 2 >= _WINDOW_CELLS_KEPT:
                self._windows.clear()
            far = _TILE - 1 + squares + size
            window = max(x - squares, 0), max(y - squares, 0), min(x + far, self.width), min(y + far, self.height)
            floor = Floor(self._obstacles.layer(MOVEMENT), window, size)
            found = self._windows[x, y, squares, size] = floor, self._obstacles.rough(floor)
        return found

    def field_of_view(self, cell: Point, radius: int) -> list[Cell]:
        """The cells in line of sight within `radius`, obstacle cells included."""
        return list(iter(self.view(cell, radius)))

    def view(self, cell: Point, radius: int) -> Set[Cell]:
        """`field_of_view` as a read-only set, which is quicker to get and to test."""
        x, y, _ = self._space(cell)
        return self._viewer.view(x, y, checks.squares(radius, "radius"))

    def all_views(self, radius: int) -> Mapping[Cell, Set[Cell]]:
        """The `view` from every cell, worked out for all at once. `radius` is 24 at most."""
        if checks.squares(radius, "radius") > MAX_BAKED_RADIUS:
            raise InvalidValueError(f"all the views at once have a radius of {MAX_BAKED_RADIUS} at most; got {radius}")
        return AllViews(*self._sight, checks.squares(radius, "radius"))

    def emanation(
        self, corner: Point, radius: int, side: Point | None = None, spread: bool = False, level: int = 0
    ) -> list[Cell]:
        """The cells within `radius` of a grid corner. With `spread`, the area also goes round barriers."""
        origin, radius = checks.position(corner), checks.squares(radius, "radius")
        starts, effect = self._side(origin[:2], side), self._obstacles.layer(EFFECT)
        shape = shapes.emanation(origin, radius, checks.level(level), (self.width, self.height))
        direct = [cell for cell in shape if corner_has_line(effect, origin[:2], starts, cell)]
        return self._area(shape, direct, starts if spread else [], 2 * radius - 2)

    def aura(self, cell: Point, size: int, radius: int, spread: bool = True, level: int = 0) -> list[Cell]:
        """The cells within `radius` of a space, its own included."""
        size, radius = checks.size(size), checks.squares(radius, "radius")
        origin = self._origin(cell, size)
        shape = shapes.aura(origin, size, radius, checks.level(level), (self.width, self.height))
        direct = [cell for cell in shape if self._obstacles.has_line(EFFECT, origin, size, cell, 1)]
        return self._area(shape, direct, cells_of(origin, size) if spread else [], 2 * radius + 1)

    def cone(self, cell: Point, direction: Point, length: int, spread: bool = False, level: int = 0) -> list[Cell]:
        """A quarter circle from `cell`. `direction` is made of -1, 0 and 1."""
        origin, length = self._origin(cell), checks.squares(length, "length")
        shape = shapes.cone(origin, checks.position(direction), length, checks.level(level), (self.width, self.height))
        direct = [cell for cell in shape if self._obstacles.has_line(EFFECT, origin, 1, cell, 1)]
        return self._area(shape, direct, [origin[:2]] if spread else [], 2 * length + 1)

    def line(
        self,
        cell: Point,
        toward: Point,
        length: int,
        width: int = 1,
        hand: Literal["left", "right"] = "right",
        spread: bool = False,
        level: int = 0,
    ) -> list[Cell]:
        """A line from `cell` through `toward`, up to the first barrier. A second lane lies on the given hand."""
        origin, effect = self._origin(cell), self._obstacles.layer(EFFECT)
        length, width = checks.squares(length, "length"), checks.squares(width, "width", 1)
        level = checks.level(level)
        shape, direct = [], []
        for lane in shapes.lanes(origin, checks.position(toward), length, width, hand):
            shape += [(x, y) for x, y, z in lane if z == level]
            previous = origin[:2]
            for x, y, z in lane:
                if effect.blocks((x, y)) or not all(effect.has_line(end, (x, y)) for end in (origin[:2], previous)):
                    break
                previous = x, y
                if z == level:
                    direct.append(previous)
        return self._area(shape, direct, [origin[:2]] if spread else [], 2 * length + 1)

    @cached_property
    def _effect(self) -> Layer:
        return self._obstacles.layer(EFFECT)

    @cached_property
    def _viewer(self) -> Viewer:
        return Viewer(*self._sight)

    @cached_property
    def _sight(self) -> tuple[Layer, Layer]:
        return self._obstacles.layer(SIGHT), self._obstacles.layer(NEAR_SIGHT)

    def _walk(self, floor: Floor, start: Cell, goal: Cell, limit: int | None = None) -> int | None:
        start_bit, goal_bit = floor.bit(start) & floor.stand, floor.bit(goal) & floor.stand
        if not goal_bit:
            return None
        wave = Wave(floor, start_bit, limit, hindrances=[self._obstacles.rough(floor)], goal=goal_bit, keep_rings=False)
        return None if wave.goal_cost is None else wave.goal_cost // 2

    def _area(self, shape: list[Cell], direct: list[Cell], walk_from: list[Cell], half_squares: int) -> list[Cell]:
        cells = set(direct)
        if walk_from and half_squares >= 0 and len(direct) < len(shape):
            floor = self._obstacles.floor(EFFECT, near=(walk_from[0], half_squares // 2 + len(walk_from)))
            reached = Wave(floor, floor.board(walk_from), half_squares).reached
            cells.update(cell for cell in shape if floor.bit(cell) & reached)
        effect = self._obstacles.layer(EFFECT)
        return sorted(cell for cell in cells if not effect.blocks(cell))

    def _space(self, point: Point, size: int = 1) -> Cube:
        at = checks.position(point)
        if not (0 <= at[0] <= self.width - size and 0 <= at[1] <= self.height - size):
            what = f"the space of size {size} at {at[:2]}" if size > 1 else str(at[:2])
            raise InvalidValueError(f"{what} is off the {self.width} x {self.height} map")
        return at

    def _origin(self, point: Point, size: int = 1) -> Cube:
        at = self._space(point, size)
        if any(self._obstacles.flags(cell) & EFFECT for cell in cells_of(at, size)):
            raise InvalidValueError(f"an area cannot start at {at[:2]}, inside a barrier")
        return at

    def _side(self, corner: Cell, named: Point | None) -> list[Cell]:
        sides = sides_of(self._obstacles.layer(EFFECT), corner)
        if not sides:
            raise InvalidValueError(f"the corner {corner} is off the map or inside a barrier")
        if named is not None:
            sides = [side for side in sides if checks.position(named)[:2] in side]
            if not sides:
                raise InvalidValueError(f"{tuple(named)} is not an open cell at the corner {corner}")
        if len(sides) > 1:
            choices = " or ".join(str(side[0]) for side in sides)
            raise InvalidValueError(f"a barrier splits the corner {corner}; name a side: {choices}")
        return sides[0]


def obstacles_of(grid: Grid) -> Obstacles:
    """The map as the rules ask about it. It is no method, since those of `Grid` are public."""
    return grid._obstacles


def has_ray(grid: Grid, flags: int, a: Point, size_a: int, b: Point, size_b: int) -> bool:
    """Whether some ray between two spaces is clear of all that has any of these flags."""
    return grid._obstacles.has_line(flags, a, size_a, b, size_b)


def flags_at(grid: Grid, cell: Point) -> int:
    return grid._obstacles.flags(cell)
