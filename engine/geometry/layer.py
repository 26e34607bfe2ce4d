"""A map reduced to the obstacles that block one thing, laid out for fast questions."""

from functools import cached_property

from .measure import Cell
from .rays import ALL_RAYS, CELL, NORTH, WEST, pair_table, trace

_TABLE_DISTANCE = 40  # farther pairs are rarely asked twice, so their tables would not pay
_EDGES_SWAPPED = bytes(
    code & CELL | (WEST if code & NORTH else 0) | (NORTH if code & WEST else 0) for code in range(256)
)


class Layer:
    """A code per cell, row by row: CELL if it blocks, plus NORTH and WEST if those edges do."""

    def __init__(self, width: int, height: int, codes: bytes) -> None:
        self.width = width
        self.height = height
        self.codes = codes
        self._last_far: tuple[object, bool] = None, False
        self.empty = codes.count(0) == len(codes)

    def blocks(self, cell: Cell) -> bool:
        """Whether a cell blocks. All that lies off the map does."""
        x, y = cell
        return not (0 <= x < self.width and 0 <= y < self.height) or bool(self.codes[y * self.width + x] & CELL)

    def parts(self, a: Cell, b: Cell) -> bool:
        """Whether the edge between two side-by-side cells blocks."""
        x, y = max(a, b)
        return bool(self.codes[y * self.width + x] & (WEST if a[1] == b[1] else NORTH))

    def clear_rays(self, a: Cell, b: Cell) -> int:
        """Which of the 32 rays from `a` to `b` are clear, a bit each."""
        alive = ALL_RAYS
        codes = self.codes
        origin = a[1] * self.width + a[0]
        for delta, survivors in pair_table(b[0] - a[0], b[1] - a[1], self.width):
            if code := codes[origin + delta]:
                alive &= survivors[code]
                if not alive:
                    break
        return alive

    def has_line(self, a: Cell, b: Cell, among: int = ALL_RAYS) -> bool:
        """Whether a ray from `a` to `b` is clear. `among` has a bit for each ray to try."""
        if self.empty:
            return True
        dx, dy = b[0] - a[0], b[1] - a[1]
        if abs(dx) <= _TABLE_DISTANCE >= abs(dy):
            return self.clear_rays(a, b) & among != 0
        # A far pair is asked about both ways in a row, and the answer is the same.
        asked = (a, b, among) if a < b or among != ALL_RAYS else (b, a, among)
        last = self._last_far
        if last[0] != asked:
            last = self._last_far = asked, self._has_far_line(a, b, among)
        return last[1]

    def _has_far_line(self, a: Cell, b: Cell, among: int) -> bool:
        rays = [ray for ray in range(32) if among >> ray & 1]
        if among == ALL_RAYS:
            # What stops one ray tends to stop them all, so trace from the end that is nearer to it.
            forth = self._run_before_block(a, b, 0)
            back = forth and self._run_before_block(b, a, 0)
            if not forth or not back:
                return True
            a, b = (a, b) if forth <= back else (b, a)
        return any(not self._run_before_block(a, b, ray) for ray in rays)

    def _run_before_block(self, a: Cell, b: Cell, ray: int) -> int:
        """How many cells and edges a ray meets, up to and including the first that blocks it. 0 if it is clear."""
        codes, width = self.codes, self.width
        origin = a[1] * width + a[0]
        for count, (x, y, part) in enumerate(trace(b[0] - a[0], b[1] - a[1], ray), 1):
            if codes[origin + y * width + x] & part:
                return count
        return 0

    @cached_property
    def transposed(self) -> "Layer":
        """The same obstacles with x and y exchanged."""
        columns = b"".join(self.codes[x :: self.width] for x in range(self.width))
        return Layer(self.height, self.width, columns.translate(_EDGES_SWAPPED))

    @cached_property
    def has_edges(self) -> bool:
        return bool(self.codes.translate(None, bytes([0, CELL])))

    @cached_property
    def cell_rows(self) -> list[int]:
        """An int per row, with bit x set where the cell blocks."""
        return self._rows(CELL)

    @cached_property
    def north_rows(self) -> list[int]:
        return self._rows(NORTH)

    @cached_property
    def west_rows(self) -> list[int]:
        return self._rows(WEST)

    def _rows(self, part: int) -> list[int]:
        digits = self.codes.translate(bytes(ord("1" if code & part else "0") for code in range(256)))
        return [int(digits[start : start + self.width][::-1], 2) for start in range(0, len(digits), self.width)]
