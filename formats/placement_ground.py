"""Surveys a map for placement: where each size can stand and walk, and which rooms look lived in."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import cached_property
from heapq import heappop, heappush

from ..engine.geometry import Cell, Grid, obstacles_of
from ..engine.geometry.features import CHASM, EDGE_FLAGS, MOVEMENT, PLATE, WATER, cells_beside, unit_edges
from ..engine.geometry.walking import Floor

SMALLEST_CAVE = 25  # squares; with no door or light, anything smaller is likely a pillar or a gap between walls

_BITS = bytes.maketrans(b"01", b"\0\1")


class Appeal(IntEnum):
    """How surely a room is meant to be played in, surest first. Map files do not tell floor from rock."""

    INDOORS = 0  # enclosed, with a door or a light
    ENCLOSED = 1
    LIT = 2
    BY_A_DOOR = 3
    UNMARKED = 4


class Paths:
    """A floor with a byte per place, so that a step costs the same on any size of map.

    A place is the number of a top-left cell's bit in the floor.
    """

    def __init__(self, floor: Floor) -> None:
        self.stride = floor.stride
        # The spare rows make a step off the top, whose index is negative, read a zero.
        length = floor.stride * (floor.bottom + 2)
        self.stand, self.east, self.south, self.corner = (
            f"{board:0{length}b}"[::-1].encode().translate(_BITS)
            for board in (floor.stand, floor.east, floor.south, floor.falling)
        )

    def steps(self, place: int) -> Iterator[tuple[int, int]]:
        """Each neighbour within a step, and its cost in half squares."""
        stride = self.stride
        for way, offset, cost in ((self.east, 1, 2), (self.south, stride, 2), (self.corner, stride + 1, 3)):
            if way[place]:
                yield place + offset, cost
            if way[place - offset]:
                yield place - offset, cost
        if self.corner[place - 1]:
            yield place + stride - 1, 3
        if self.corner[place - stride]:
            yield place - stride + 1, 3

    @cached_property
    def regions(self) -> list[int]:
        """For each place, a number from 1 that it shares with all that it can walk to; 0 where nothing stands."""
        east, south, stride = self.east, self.south, self.stride
        regions = [0] * len(self.stand)
        count = 0
        for start, stands in enumerate(self.stand):
            if not stands or regions[start]:
                continue
            count += 1
            stack = [start]
            while stack:
                place = stack.pop()
                if regions[place]:
                    continue
                regions[place] = count
                # A diagonal step needs both straight ways free, so it joins nothing more.
                if south[place]:
                    stack.append(place + stride)
                if south[place - stride]:
                    stack.append(place - stride)
                if east[place]:
                    stack.append(place + 1)
                if east[place - 1]:
                    stack.append(place - 1)
        return regions


class Walk:
    """Places in order of their cost, in half squares, from the nearest start. Starts may be added on the way."""

    def __init__(self, paths: Paths, limit: int, passable: Callable[[int], bool] = lambda place: True) -> None:
        self._costs: dict[int, int] = {}
        self._paths = paths
        self._limit = limit
        self._passable = passable
        self._queue: list[tuple[int, int, int]] = []
        self._batches = 0

    def start_at(self, places: Iterable[int]) -> None:
        """Add starts. At equal cost, what lies round earlier ones comes first."""
        self._batches += 1
        for place in places:
            self._costs[place] = 0
            heappush(self._queue, (0, self._batches, place))

    def __iter__(self) -> Iterator[int]:
        while self._queue:
            cost, batch, place = heappop(self._queue)
            if cost > self._costs[place]:
                continue
            for neighbour, step in self._paths.steps(place):
                if cost + step < self._costs.get(neighbour, self._limit + 1) and self._passable(neighbour):
                    self._costs[neighbour] = cost + step
                    heappush(self._queue, (cost + step, batch, neighbour))
            yield place


class Ground:
    """One map, seen with all its doors shut and with all of them open."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.stride = grid.width + 1
        firm = grid
        if any(CHASM in row for row in grid.rows):  # to a walker, as good as rock
            firm = Grid([row.replace(CHASM, "#") for row in grid.rows], grid.walls, doors=grid.doors)
        self._unsafe = {
            self.place((x, y))
            for y, row in enumerate(grid.rows)
            if WATER in row or PLATE in row
            for x, symbol in enumerate(row)
            if symbol in (WATER, PLATE)
        }
        self._grids = {
            is_open: firm.edited(doors=dict.fromkeys(range(len(grid.doors)), is_open)) if grid.doors else firm
            for is_open in (False, True)
        }
        self._paths: dict[tuple[int, bool], Paths] = {}

    def place(self, cell: Cell) -> int:
        return cell[1] * self.stride + cell[0]

    def cell(self, place: int) -> Cell:
        return place % self.stride, place // self.stride

    def space(self, place: int, size: int) -> list[int]:
        return [place + down * self.stride + across for down in range(size) for across in range(size)]

    def paths(self, size: int = 1, *, doors_open: bool) -> Paths:
        key = size, doors_open and bool(self.grid.doors)
        if key not in self._paths:
            self._paths[key] = Paths(obstacles_of(self._grids[doors_open]).floor(MOVEMENT, size))
        return self._paths[key]

    def fits(self, place: int, size: int) -> bool:
        """Whether a space stands whole here, with no wall, doorway, water or pressure plate inside it."""
        whole = bool(self.paths(size, doors_open=False).stand[place])
        return whole and (not self._unsafe or self._unsafe.isdisjoint(self.space(place, size)))

    def is_doorway(self, place: int) -> bool:
        """Whether a door fills this cell: a walk may cross it, but nobody starts there."""
        return self.paths(doors_open=True).stand[place] > self.paths(doors_open=False).stand[place]

    @cached_property
    def appeal(self) -> list[Appeal]:
        """For each place, the appeal of its room."""
        grid, rooms = self.grid, self.paths(doors_open=False).regions

        def rooms_at(cells: Iterable[Cell]) -> set[int]:
            return {rooms[self.place(cell)] for cell in cells if grid.contains(cell)}

        outside = rooms_at(self._open_rim())
        lit = rooms_at((int(light.at[0]), int(light.at[1])) for light in grid.lights)
        by_a_door = rooms_at(cell for door in grid.doors for cell in cells_beside(door)) | rooms_at(self._doorsteps())

        def appeal_of(room: int, area: int) -> Appeal:
            if room in outside:
                return Appeal.LIT if room in lit else Appeal.BY_A_DOOR if room in by_a_door else Appeal.UNMARKED
            if room in lit or room in by_a_door:
                return Appeal.INDOORS
            return Appeal.ENCLOSED if area >= SMALLEST_CAVE else Appeal.UNMARKED

        appeals = {room: appeal_of(room, area) for room, area in Counter(rooms).items()} | {0: Appeal.UNMARKED}
        return [appeals[room] for room in rooms]

    def _doorsteps(self) -> Iterator[Cell]:
        """The cells next to doors that fill a cell."""
        for door in self.grid.doors:
            for x, y in door.cells:
                yield from ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))

    def _open_rim(self) -> Iterator[Cell]:
        """The cells from which one could walk off the map."""
        grid = self.grid
        right, bottom = grid.width, grid.height
        barriers = [(wall.start, wall.end) for wall in grid.walls if EDGE_FLAGS[wall.kind] & MOVEMENT]
        barriers += [run for door in grid.doors for run in door.edges]
        on_rim = [(a, b) for a, b in barriers if a[0] == b[0] in (0, right) or a[1] == b[1] in (0, bottom)]
        shut = {pair for run in on_rim for pair in unit_edges(*run)}
        corners = (0, 0), (right, 0), (0, bottom), (right, bottom)
        for first, second in ((0, 1), (0, 2), (1, 3), (2, 3)):
            for pair in unit_edges(corners[first], corners[second]):
                if pair not in shut:
                    yield from pair
