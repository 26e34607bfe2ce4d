"""Cheapest routes by bitboard wavefronts. Costs are in half squares: 2 a straight step, 3 a diagonal."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from .layer import Layer
from .measure import Cell

STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
_WAYS_KEPT = 70  # C(8, 4): enough to be exact for 8 dangers, and a bound on the work beyond that


def squeezed(size: int) -> int:
    """The side of a space squeezed to half."""
    return (size + 1) // 2


class Floor:
    """Where a space of one size may stand and step in a window of the map, a bit per top-left cell.

    With `squeeze`, the space shrinks to half its side wherever it does not fit whole; those places are `tight`.
    """

    def __init__(self, layer: Layer, window: tuple[int, int, int, int], size: int = 1, squeeze: bool = False) -> None:
        self.left, self.top, self.right, self.bottom = window
        self.size = size
        stride = self.stride = self.right - self.left + 1  # a spare column keeps shifts from wrapping
        west_column = ((1 << stride * (self.bottom - self.top)) - 1) // ((1 << stride) - 1)
        self.whole = (west_column << stride - 1) - west_column
        free = self.whole & ~self.crop(layer.cell_rows)
        east, south = free & free >> 1, free & free >> stride
        if layer.has_edges:
            east &= ~(self.crop(layer.west_rows) >> 1)
            south &= ~(self.crop(layer.north_rows) >> stride)
        block = east & east >> stride & south & south >> 1

        def fit(side: int) -> tuple[int, int, int, int]:
            stand = free if side == 1 else self._eroded(block, side - 1)
            steps = (self._eroded(east, side) & stand & stand >> 1, self._eroded(south, side) & stand & stand >> stride)
            return stand, *steps, self._eroded(block, side)

        self.stand, self.east, self.south, self.falling = fit(size)
        self.rising = self.falling
        self.tight = 0
        self._holding: dict[Layer, int] = {}
        if squeeze and size > 1:
            stand, self.east, self.south, corners = fit(squeezed(size))
            self.tight = tight = stand & ~self.stand
            self.stand = stand
            self.falling |= corners & (tight | tight >> stride + 1)
            self.rising |= corners & (tight >> 1 | tight >> stride)

    def _eroded(self, board: int, side: int) -> int:
        for _ in range(side - 1):
            board &= board >> 1
            board &= board >> self.stride
        return board

    def crop(self, rows: Sequence[int]) -> int:
        """The window's part of a map given as an int per row."""
        mask, left, stride = (1 << self.stride - 1) - 1, self.left, self.stride
        board = 0
        for row in reversed(rows[self.top : self.bottom]):
            board = board << stride | row >> left & mask
        return board

    def bit(self, cell: Cell) -> int:
        """The bit of a cell, or 0 outside the window."""
        x, y = cell
        if self.left <= x < self.right and self.top <= y < self.bottom:
            return 1 << (y - self.top) * self.stride + x - self.left
        return 0

    def board(self, cells: Iterable[Cell]) -> int:
        board = 0
        for cell in cells:
            board |= self.bit(cell)
        return board

    def cells(self, board: int) -> Iterator[Cell]:
        while board:
            lowest = board & -board
            board ^= lowest
            y, x = divmod(lowest.bit_length() - 1, self.stride)
            yield x + self.left, y + self.top

    def touching(self, board: int) -> int:
        """The places at which the space would hold one of these cells."""
        if not board:
            return 0
        small = board
        for side in range(2, self.size + 1):
            board |= board >> 1 & self.whole
            board |= board >> self.stride
            if side == squeezed(self.size):
                small = board
        return board & ~self.tight | small & self.tight

    def holding(self, layer: Layer) -> int:
        """The places at which the space would hold one of a layer's cells."""
        if layer not in self._holding:
            self._holding[layer] = self.touching(self.crop(layer.cell_rows))
        return self._holding[layer]

    def straight(self, board: int) -> int:
        east, south, stride = self.east, self.south, self.stride
        return (board & east) << 1 | board >> 1 & east | (board & south) << stride | board >> stride & south

    def diagonal(self, board: int) -> int:
        falling, rising, stride = self.falling, self.rising, self.stride
        return (
            (board & falling) << stride + 1
            | board >> stride + 1 & falling
            | (board >> 1 & rising) << stride
            | (board >> stride & rising) << 1
        )

    def can_step(self, start: Cell, end: Cell) -> bool:
        bit = self.bit(start)
        return bool((self.straight(bit) | self.diagonal(bit)) & self.bit(end))


def _no_dangers(cell: Cell) -> int:
    return 0


class Wave:
    """All that a walk reaches, ring by ring. Each board of `hindrances` doubles the cost of entering its places."""

    def __init__(
        self,
        floor: Floor,
        start: int,
        limit: int | None = None,
        *,
        barred: int = 0,
        hindrances: Iterable[int] = (),
        goal: int = 0,
        keep_rings: bool = True,
    ) -> None:
        self.floor = floor
        self.rings: dict[int, int] = {}
        self.goal_cost: int | None = None
        self.tiers = cost_tiers(floor.stand & ~barred, hindrances)
        unseen = everywhere = floor.stand | start
        east, south, falling, rising, stride = floor.east, floor.south, floor.falling, floor.rising, floor.stride
        prices = [(2 * factor, 3 * factor, places) for factor, places in self.tiers]
        dearest = 3 * max(self.tiers, default=(0, 0))[0]
        coming = deque([start] + [0] * dearest)  # by how much more than `cost` it takes to get there
        cost = last_cost = 0
        while cost <= last_cost and (limit is None or cost <= limit):
            if ring := coming[0] & unseen:
                unseen ^= ring
                if keep_rings:
                    self.rings[cost] = ring
                if ring & goal:
                    self.goal_cost = cost
                    break
                # `Floor.straight` and `Floor.diagonal`, sharing their shifts: this loop is all the cost of a walk.
                left, up = ring >> 1, ring >> stride
                straight = (ring & east) << 1 | left & east | (ring & south) << stride | up & south
                diagonal = ((ring & falling) << 1 | left & rising) << stride | up >> 1 & falling | (up & rising) << 1
                for straight_price, diagonal_price, places in prices:
                    coming[straight_price] |= straight & places
                    coming[diagonal_price] |= diagonal & places
                last_cost = cost + dearest
            coming.popleft()
            coming.append(0)
            cost += 1
        self.reached = everywhere ^ unseen

    def cost_to(self, cell: Cell) -> int | None:
        bit = self.floor.bit(cell)
        return next((cost for cost, ring in self.rings.items() if ring & bit), None)

    def route(self, goal: Cell, dangers: Callable[[Cell], int] = _no_dangers) -> list[Cell]:
        """Of the cheapest routes to a reached cell, one that meets the fewest dangers. The start is left out.

        `dangers` gives a bit for each danger of leaving a cell; meeting one twice is no worse than once.
        With more than 8 different dangers on the way, the route is still a cheapest one but may not be the safest.
        """
        total = self.cost_to(goal)
        if total is None:
            raise LookupError(goal)
        if dangers is _no_dangers:
            return self._any_route(goal, total)
        # Working back from the goal: per cost and cell, a way onward for each set of dangers.
        onward: dict[int, dict[Cell, dict[int, list[Cell]]]] = {total: {goal: {0: []}}}
        for cost in range(total, 0, -1):
            for cell, ways in onward.pop(cost, {}).items():
                best = _safest(ways)
                for earlier_cost, earlier in self._before(cell, cost):
                    known = onward.setdefault(earlier_cost, {}).setdefault(earlier, {})
                    danger = dangers(earlier)
                    for met in best:
                        if met | danger not in known:
                            known[met | danger] = [cell, *ways[met]]
        from_starts = (way for ways in onward[0].values() for way in ways.items())
        return min(from_starts, key=lambda way: way[0].bit_count())[1]

    def _any_route(self, cell: Cell, cost: int) -> list[Cell]:
        backward = []
        while cost:
            backward.append(cell)
            cost, cell = next(self._before(cell, cost))
        return backward[::-1]

    def _before(self, cell: Cell, cost: int) -> Iterator[tuple[int, Cell]]:
        floor = self.floor
        bit = floor.bit(cell)
        factor = next(factor for factor, places in self.tiers if places & bit)
        for step, neighbours in ((2 * factor, floor.straight(bit)), (3 * factor, floor.diagonal(bit))):
            for earlier in floor.cells(neighbours & self.rings.get(cost - step, 0)):
                yield cost - step, earlier


def rings_within(floor: Floor, start: int, rough: int, limit: int) -> list[int]:
    """The places that each cost up to `limit` leads to. It is `Wave` cut down to one hindrance, for twice the speed."""
    east, south, falling, rising, stride = floor.east, floor.south, floor.falling, floor.rising, floor.stride
    unseen, even = floor.stand ^ start, floor.stand & ~rough
    rings, ring = [start], start
    # What is due in one, two or more half squares: on even ground, and on any ground at twice the price.
    in_1 = in_2 = rough_1 = rough_2 = rough_3 = rough_4 = rough_5 = 0
    for _ in range(limit):
        if ring:
            left, up = ring >> 1, ring >> stride
            straight = (ring & east) << 1 | left & east | (ring & south) << stride | up & south
            diagonal = ((ring & falling) << 1 | left & rising) << stride | up >> 1 & falling | (up & rising) << 1
        elif in_1 or in_2 or rough_1 or rough_2 or rough_3 or rough_4 or rough_5:
            straight = diagonal = 0
        else:
            break
        ring = (in_1 & even | rough_1) & unseen
        unseen ^= ring
        rings.append(ring)
        in_1, in_2 = in_2 | straight, diagonal
        rough_1, rough_2, rough_3, rough_4, rough_5 = rough_2, rough_3, rough_4 | straight, rough_5, diagonal
    return rings


def _safest(danger_sets: Iterable[int]) -> list[int]:
    """The sets that contain no other, smallest first. A larger one may still win, if its dangers come up again."""
    kept: list[int] = []
    for met in sorted(danger_sets, key=int.bit_count):
        if len(kept) < _WAYS_KEPT and all(other & ~met for other in kept):
            kept.append(met)
    return kept


def cost_tiers(places: int, hindrances: Iterable[int]) -> list[tuple[int, int]]:
    """Split a board by how many times its cost doubles: (factor, places) pairs."""
    tiers = {1: places}
    for hindrance in hindrances:
        if hindrance & places:
            for factor in sorted(tiers, reverse=True):
                tiers[2 * factor] = tiers.get(2 * factor, 0) | tiers[factor] & hindrance
                tiers[factor] &= ~hindrance
    return [(factor, board) for factor, board in tiers.items() if board]
