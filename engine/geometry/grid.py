"""The map, and every geometric question about it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from operator import index
from typing import Any, Literal

from msgspec.structs import replace

from ...errors import InvalidValueError
from . import measure, shapes
from .cover import Cover, adjacent_cover, corner_has_line, corner_is_clear, distant_cover, sides_of
from .features import COVER, DIFFICULT, EFFECT, MOVEMENT, NEAR_SIGHT, SIGHT, Door, Light, Wall
from .layer import Layer
from .layout import MAX_SIDE, Layout, checked_rows, walls_and_doors
from .measure import Cell, Cube, Point, cells_of
from .shadows import visible_cells
from .walking import Floor, Wave

_SMALL_MAP = 4096  # cells; below this, one cached floor of the whole map beats cropping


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
        self.lights = tuple(lights)
        self.picture = picture
        self.width, self.height = len(self.rows[0]), len(self.rows)
        self._layout = Layout(self.rows, self.walls, self.doors)
        self._layers: dict[int, Layer] = {}
        self._floors: dict[tuple[int, int, bool], Floor] = {}

    @classmethod
    def from_rows(cls, rows: Iterable[str], walls: Iterable[Wall | Sequence[Any]] = ()) -> "Grid":
        """Build a map from rows of symbols, top first, and walls given as (corner, corner) or (corner, corner, kind)."""
        return cls(rows, walls)

    def edited(self, *, cells: Mapping[Cell, str] | None = None, doors: Mapping[int, bool] | None = None) -> "Grid":
        """A copy with new symbols in some cells, and some doors (by their index) open or shut."""
        rows, new_doors = list(self.rows), list(self.doors)
        for cell, symbol in (cells or {}).items():
            x, y, _ = self._space(cell)
            rows[y] = rows[y][:x] + symbol + rows[y][x + 1 :]
            new_doors = [replace(door, cells=tuple(c for c in door.cells if c != (x, y))) for door in new_doors]
        for number, is_open in (doors or {}).items():
            if not 0 <= number < len(new_doors):
                raise InvalidValueError(f"there is no door {number}; the map has {len(new_doors)}")
            new_doors[number] = replace(new_doors[number], open=is_open)
        return Grid(rows, self.walls, doors=new_doors, lights=self.lights, picture=self.picture)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self.rows)

    def _content(self) -> tuple[object, ...]:
        return self.rows, self.walls, self.doors, self.lights, self.picture

    def __repr__(self) -> str:
        return f"<Grid {self.width} x {self.height}, {len(self.walls)} walls, {len(self.doors)} doors>"

    def contains(self, cell: Point, size: int = 1) -> bool:
        """Whether a whole space lies on the map."""
        return 0 <= cell[0] <= self.width - size and 0 <= cell[1] <= self.height - size

    @staticmethod
    def distance(a: Point, b: Point, size_a: int = 1, size_b: int = 1) -> int:
        """The distance between the nearest cells of two spaces, whatever stands between."""
        return measure.distance(_cube(a), _count(size_a, "size", 1), _cube(b), _count(size_b, "size", 1))

    @staticmethod
    def in_reach(a: Point, b: Point, reach: int, size_a: int = 1, size_b: int = 1) -> bool:
        size_a, size_b = _count(size_a, "size", 1), _count(size_b, "size", 1)
        return measure.in_reach(_cube(a), size_a, _cube(b), size_b, _count(reach, "reach"))

    def line_of_effect(self, a: Point, b: Point, size_a: int = 1, size_b: int = 1) -> bool:
        return self.has_line(EFFECT, self._space(a, size_a), size_a, self._space(b, size_b), size_b)

    def line_of_sight(self, a: Point, b: Point, size_a: int = 1, size_b: int = 1) -> bool:
        return self.has_line(SIGHT, self._space(a, size_a), size_a, self._space(b, size_b), size_b)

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
        a, b = self._space(attacker, attacker_size), self._space(target, target_size)
        if not self.has_line(EFFECT, a, attacker_size, b, target_size):
            return "total"
        own, theirs = cells_of(a, attacker_size), cells_of(b, target_size)
        if melee and measure.distance(a, attacker_size, b, target_size) <= 1:
            return adjacent_cover(self.layer(COVER), own, theirs)
        shared_levels = range(max(a[2], b[2]), min(a[2] + attacker_size, b[2] + target_size))
        crowd = {(x, y) for x, y, z in map(_cube, creatures) if z in shared_levels}
        return distant_cover(self.layer(COVER), own, theirs, crowd.difference(own, theirs))

    def corner_cover(self, corner: Point, target: Point, side: Point | None = None) -> Cover:
        """A cell's cover from a grid corner. `side` names a cell of the side meant, where the corner has several."""
        origin, cell = _cube(corner)[:2], self._space(target)[:2]
        starts = self._side(origin, side)
        if not corner_has_line(self.layer(EFFECT), origin, starts, cell):
            return "total"
        return "none" if corner_is_clear(self.layer(COVER), origin, starts, cell) else "cover"

    def path_cost(self, a: Point, b: Point, size: int = 1) -> int | None:
        """The cost of the cheapest walk, or None if there is none."""
        floor = self.floor(MOVEMENT, size)
        start, goal = (floor.bit(self._space(end, size)[:2]) & floor.stand for end in (a, b))
        wave = Wave(floor, start, hindrances=[self.rough(floor)], goal=goal, keep_rings=False)
        return None if wave.goal_cost is None else wave.goal_cost // 2

    def field_of_view(self, cell: Point, radius: int) -> list[Cell]:
        """The cells in line of sight within `radius`, obstacle cells included."""
        origin = self._space(cell)[:2]
        seen = set(visible_cells(self.layer(SIGHT), origin, _count(radius, "radius")))
        if radius:
            near = [cell for cell in cells_of((origin[0] - 1, origin[1] - 1), 3) if cell not in seen]
            seen.update(cell for cell in near if self.contains(cell) and self.layer(NEAR_SIGHT).has_line(origin, cell))
        return sorted(seen)

    def emanation(
        self, corner: Point, radius: int, side: Point | None = None, spread: bool = False, level: int = 0
    ) -> list[Cell]:
        """The cells within `radius` of a grid corner. With `spread`, the area also goes round barriers."""
        origin = _cube(corner)
        starts, effect = self._side(origin[:2], side), self.layer(EFFECT)
        shape = shapes.emanation(origin, _count(radius, "radius"), level, (self.width, self.height))
        direct = [cell for cell in shape if corner_has_line(effect, origin[:2], starts, cell)]
        return self._area(shape, direct, starts if spread else [], 2 * radius - 2)

    def aura(self, cell: Point, size: int, radius: int, spread: bool = True, level: int = 0) -> list[Cell]:
        """The cells within `radius` of a space, its own included."""
        origin = self._origin(cell, size)
        shape = shapes.aura(origin, size, _count(radius, "radius"), level, (self.width, self.height))
        direct = [cell for cell in shape if self.has_line(EFFECT, origin, size, cell, 1)]
        return self._area(shape, direct, cells_of(origin, size) if spread else [], 2 * radius + 1)

    def cone(self, cell: Point, direction: Point, length: int, spread: bool = False, level: int = 0) -> list[Cell]:
        """A quarter circle from `cell`. `direction` is made of -1, 0 and 1."""
        origin = self._origin(cell)
        shape = shapes.cone(origin, _cube(direction), _count(length, "length"), level, (self.width, self.height))
        direct = [cell for cell in shape if self.has_line(EFFECT, origin, 1, cell, 1)]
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
        origin, effect = self._origin(cell), self.layer(EFFECT)
        shape, direct = [], []
        for lane in shapes.lanes(origin, _cube(toward), _count(length, "length"), width, hand):
            shape += [(x, y) for x, y, z in lane if z == level]
            previous = origin[:2]
            for x, y, z in lane:
                if effect.blocks((x, y)) or not all(effect.has_line(end, (x, y)) for end in (origin[:2], previous)):
                    break
                previous = x, y
                if z == level:
                    direct.append(previous)
        return self._area(shape, direct, [origin[:2]] if spread else [], 2 * length + 1)

    # The rest is for rules. It trusts its arguments, and takes the flags of `features`.

    def flags(self, cell: Point) -> int:
        return self._layout.cells[cell[1] * self.width + cell[0]]

    def layer(self, flags: int) -> Layer:
        """The obstacles that have any of these flags."""
        layer = self._layers.get(flags)
        if layer is None:
            layer = self._layers[flags] = self._layout.layer(flags)
        return layer

    def has_line(self, flags: int, a: Point, size_a: int, b: Point, size_b: int) -> bool:
        """Whether some ray between two spaces is clear of all that has any of these flags."""
        for start, end in product(cells_of(a, size_a), cells_of(b, size_b)):
            near = flags == SIGHT and abs(start[0] - end[0]) <= 1 >= abs(start[1] - end[1])
            if self.layer(NEAR_SIGHT if near else flags).has_line(start, end):
                return True
        return False

    def floor(self, flags: int, size: int = 1, squeeze: bool = False, near: tuple[Point, int] | None = None) -> Floor:
        """Where a space can walk. `near`, a cell and a distance, says that no more than that part is needed."""
        if near is not None and self.width * self.height > _SMALL_MAP:
            (x, y, *_), reach = near
            far = reach + size
            window = max(x - reach, 0), max(y - reach, 0), min(x + far, self.width), min(y + far, self.height)
            return Floor(self.layer(flags), window, size, squeeze)
        key = flags, size, squeeze
        if key not in self._floors:
            self._floors[key] = Floor(self.layer(flags), (0, 0, self.width, self.height), size, squeeze)
        return self._floors[key]

    def rough(self, floor: Floor) -> int:
        """The places of a floor where its space holds difficult terrain."""
        layer = self.layer(DIFFICULT)
        return 0 if layer.empty else floor.touching(floor.crop(layer.cell_rows))

    def _area(self, shape: list[Cell], direct: list[Cell], walk_from: list[Cell], half_squares: int) -> list[Cell]:
        cells = set(direct)
        if walk_from and half_squares >= 0 and len(direct) < len(shape):
            floor = self.floor(EFFECT, near=(walk_from[0], half_squares // 2 + len(walk_from)))
            reached = Wave(floor, floor.board(walk_from), half_squares).reached
            cells.update(cell for cell in shape if floor.bit(cell) & reached)
        effect = self.layer(EFFECT)
        return sorted(cell for cell in cells if not effect.blocks(cell))

    def _space(self, point: Point, size: int = 1) -> Cube:
        at = _cube(point)
        if not self.contains(at, _count(size, "size", 1)):
            what = f"the space of size {size} at {at[:2]}" if size > 1 else str(at[:2])
            raise InvalidValueError(f"{what} is off the {self.width} x {self.height} map")
        return at

    def _origin(self, point: Point, size: int = 1) -> Cube:
        at = self._space(point, size)
        if any(self.flags(cell) & EFFECT for cell in cells_of(at, size)):
            raise InvalidValueError(f"an area cannot start at {at[:2]}, inside a barrier")
        return at

    def _side(self, corner: Cell, named: Point | None) -> list[Cell]:
        sides = sides_of(self.layer(EFFECT), corner)
        if not sides:
            raise InvalidValueError(f"the corner {corner} is off the map or inside a barrier")
        if named is not None:
            sides = [side for side in sides if _cube(named)[:2] in side]
            if not sides:
                raise InvalidValueError(f"{tuple(named)} is not an open cell at the corner {corner}")
        if len(sides) > 1:
            choices = " or ".join(str(side[0]) for side in sides)
            raise InvalidValueError(f"a barrier splits the corner {corner}; name a side: {choices}")
        return sides[0]


def _cube(point: Point) -> Cube:
    try:
        if len(point) == 2:
            return index(point[0]), index(point[1]), 0
        x, y, z = point
        return index(x), index(y), index(z)
    except (TypeError, ValueError, KeyError):
        raise InvalidValueError(f"a position is (x, y) or (x, y, z) in whole squares; got {point!r}") from None


def _count(number: int, name: str, least: int = 0) -> int:
    if not hasattr(number, "__index__") or not least <= number <= 8 * MAX_SIDE:
        raise InvalidValueError(f"a {name} is a whole number of squares from {least} to {8 * MAX_SIDE}; got {number!r}")
    return number
