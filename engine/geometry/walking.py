"""Cheapest routes by bitboard wavefronts. Costs are in half squares: 2 a straight step, 3 a diagonal."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from .layer import Layer
from .measure import Cell

STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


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
        whole = ((1 << stride - 1) - 1) * ((1 << stride * (self.bottom - self.top)) - 1) // ((1 << stride) - 1)
        free = whole & ~self.crop(layer.cell_rows)
        east = free & free >> 1 & ~(self.crop(layer.west_rows) >> 1)
        south = free & free >> stride & ~(self.crop(layer.north_rows) >> stride)
        block = east & east >> stride & south & south >> 1

        def fit(side: int) -> tuple[int, int, int, int]:
            stand = free if side == 1 else self._eroded(block, side - 1)
            steps = (self._eroded(east, side) & stand & stand >> 1, self._eroded(south, side) & stand & stand >> stride)
            return stand, *steps, self._eroded(block, side)

        self.stand, self.east, self.south, self.falling = fit(size)
        self.rising = self.falling
        self.tight = 0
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
            board |= board >> 1 & ~self._spare_column()
            board |= board >> self.stride
            if side == squeezed(self.size):
                small = board
        return board & ~self.tight | small & self.tight

    def _spare_column(self) -> int:
        return ((1 << self.stride * (self.bottom - self.top)) - 1) // ((1 << self.stride) - 1) << self.stride - 1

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
        coming = {0: start}
        cost = -1
        while coming and (limit is None or cost < limit):
            cost += 1
            ring = coming.pop(cost, 0) & unseen
            if not ring:
                continue
            unseen ^= ring
            if keep_rings:
                self.rings[cost] = ring
            if ring & goal:
                self.goal_cost = cost
                break
            straight, diagonal = floor.straight(ring) & unseen, floor.diagonal(ring) & unseen
            for factor, places in self.tiers:
                if step := straight & places:
                    coming[cost + 2 * factor] = coming.get(cost + 2 * factor, 0) | step
                if step := diagonal & places:
                    coming[cost + 3 * factor] = coming.get(cost + 3 * factor, 0) | step
        self.reached = everywhere ^ unseen

    def cost_to(self, cell: Cell) -> int | None:
        bit = self.floor.bit(cell)
        return next((cost for cost, ring in self.rings.items() if ring & bit), None)

    def route(self, goal: Cell, dangers: Callable[[Cell], int] = lambda cell: 0) -> list[Cell]:
        """Of the cheapest routes to a reached cell, one that meets the fewest dangers. The start is left out.

        `dangers` gives a bit for each danger of leaving a cell; meeting one twice is no worse than once.
        """
        total = self.cost_to(goal)
        if total is None:
            raise LookupError(goal)
        # Working back from the goal: per cost and cell, a way onward for each set of dangers.
        onward: dict[int, dict[Cell, dict[int, list[Cell]]]] = {total: {goal: {0: []}}}
        for cost in range(total, 0, -1):
            for cell, ways in onward.pop(cost, {}).items():
                best = sorted(ways.items(), key=lambda way: way[0].bit_count())[:4]
                for earlier_cost, earlier in self._before(cell, cost):
                    known = onward.setdefault(earlier_cost, {}).setdefault(earlier, {})
                    danger = dangers(earlier)
                    for met, rest in best:
                        known.setdefault(met | danger, [cell, *rest])
        ways = next(iter(onward[0].values()))
        return ways[min(ways, key=int.bit_count)]

    def _before(self, cell: Cell, cost: int) -> Iterator[tuple[int, Cell]]:
        floor = self.floor
        bit = floor.bit(cell)
        factor = next(factor for factor, places in self.tiers if places & bit)
        for step, neighbours in ((2 * factor, floor.straight(bit)), (3 * factor, floor.diagonal(bit))):
            for earlier in floor.cells(neighbours & self.rings.get(cost - step, 0)):
                yield cost - step, earlier


def cost_tiers(places: int, hindrances: Iterable[int]) -> list[tuple[int, int]]:
    """Split a board by how many times its cost doubles: (factor, places) pairs."""
    tiers = {1: places}
    for hindrance in hindrances:
        if hindrance & places:
            for factor in sorted(tiers, reverse=True):
                tiers[2 * factor] = tiers.get(2 * factor, 0) | tiers[factor] & hindrance
                tiers[factor] &= ~hindrance
    return [(factor, board) for factor, board in tiers.items() if board]
