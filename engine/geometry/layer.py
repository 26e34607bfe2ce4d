"""A map reduced to the obstacles that block one thing, laid out for fast questions."""

from collections import Counter
from functools import cached_property

from .measure import Cell, Point
from .rays import ALL_RAYS, CELL, NORTH, WEST, pair_table, pair_tables, trace

_NEAR = 12  # up to here, an offset gets its table when first met; beyond, once it is often asked
_TABLE_DISTANCE = 40  # farther offsets are rarely asked twice, so their tables would not pay
_LINES_REMEMBERED = 1 << 14
_EDGES_SWAPPED = bytes(
    code & CELL | (WEST if code & NORTH else 0) | (NORTH if code & WEST else 0) for code in range(256)
)
_DIGITS = {part: bytes(ord("1" if code & part else "0") for code in range(256)) for part in (CELL, NORTH, WEST)}
_asked: Counter[Cell] = Counter()


def _is_often_asked(dx: int, dy: int) -> bool:
    """A table costs as much to build as some twenty tracings, so an offset gets one only after that many."""
    _asked[dx, dy] += 1
    return _asked[dx, dy] > 20


class Layer:
    """A code per cell, row by row: CELL if it blocks, plus NORTH and WEST if those edges do."""

    def __init__(self, width: int, height: int, codes: bytes) -> None:
        self.width = width
        self.height = height
        self.codes = codes
        self._tables = pair_tables(width)
        self._lines: dict[int, bool] = {}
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
        x, y = a
        offset = b[0] - x, b[1] - y
        if (table := self._tables.get(offset)) is None:
            table = pair_table(*offset, self.width)
            if max(map(abs, offset)) <= _TABLE_DISTANCE:
                self._tables[offset] = table
        alive, codes, origin = ALL_RAYS, self.codes, y * self.width + x
        for delta, survivors in table:
            if code := codes[origin + delta]:
                alive &= survivors[code]
                if not alive:
                    break
        return alive

    def has_line(self, a: Cell, b: Cell, among: int = ALL_RAYS) -> bool:
        """Whether a ray from `a` to `b` is clear. `among` has a bit for each ray to try."""
        dx, dy = b[0] - a[0], b[1] - a[1]
        if (dx, dy) not in self._tables:
            far = max(abs(dx), abs(dy))
            if self.empty:
                return True
            if far > _TABLE_DISTANCE or (far > _NEAR and not _is_often_asked(dx, dy)):
                return not self._is_cut(a, b) and self._has_far_line(a, b, among)
        return self.clear_rays(a, b) & among != 0

    def plain_line(self, a: Point, b: Point) -> bool | None:
        """`has_line` for a caller's own arguments, in one go. None unless both are plain cells of the map."""
        if not (type(a) is type(b) is tuple and len(a) == 2 == len(b)):
            return None
        (ax, ay), (bx, by) = a, b
        width, height, codes = self.width, self.height, self.codes
        if not type(ax) is type(ay) is type(bx) is type(by) is int:
            return None
        if not (0 <= ax < width and 0 <= bx < width and 0 <= ay < height and 0 <= by < height):
            return None
        if (table := self._tables.get((bx - ax, by - ay))) is None:
            return self.has_line((ax, ay), (bx, by))
        alive, origin = ALL_RAYS, ay * width + ax
        for delta, survivors in table:
            if codes[origin + delta] and not (alive := alive & survivors[codes[origin + delta]]):
                return False
        return True

    def recalled_line(self, a: Point, b: Point) -> bool:
        """`has_line` for the rules, which ask about the same pairs again and again, and from either end."""
        start, end = a[1] << 12 | a[0], b[1] << 12 | b[0]
        pair = start << 24 | end if start < end else end << 24 | start
        found = self._lines.get(pair)
        if found is None:
            if len(self._lines) >= _LINES_REMEMBERED:
                self._lines.clear()
            found = self._lines[pair] = self.has_line((a[0], a[1]), (b[0], b[1]))
        return found

    def _is_cut(self, a: Cell, b: Cell) -> bool:
        """Whether some row or column is solid all across the band that the rays keep to."""
        (x, y), dx, dy = a, b[0] - a[0], b[1] - a[1]
        if abs(dx) > abs(dy):
            return self.transposed._is_cut((y, x), (b[1], b[0]))
        rows, steps, way = self.cell_rows, abs(dy), 1 if dy > 0 else -1
        for step in range(1, steps):
            # Half way across this row, a ray has come between `step - 1/2` and `step + 1/2` rows.
            least, most = 2 * step * dx - abs(dx), 2 * step * dx + abs(dx)
            band = (2 << x - (-most // (2 * steps))) - (1 << x + least // (2 * steps))
            if rows[y + way * step] & band == band:
                return True
        return False

    def _has_far_line(self, a: Cell, b: Cell, among: int) -> bool:
        if among == ALL_RAYS:
            # What stops one ray tends to stop them all, so trace from the end that is nearer to it.
            forth = self._run_before_block(a, b, 0)
            back = forth and self._run_before_block(b, a, 0)
            if not forth or not back:
                return True
            a, b = (a, b) if forth <= back else (b, a)
        return any(not self._run_before_block(a, b, ray) for ray in range(32) if among >> ray & 1)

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

    def board(self, part: int) -> int:
        """One int for the whole map, with bit `y * width + x` set where that part of the cell blocks."""
        return int(self.codes.translate(_DIGITS[part])[::-1], 2)

    def _rows(self, part: int) -> list[int]:
        digits = self.codes.translate(_DIGITS[part])
        return [int(digits[start : start + self.width][::-1], 2) for start in range(0, len(digits), self.width)]
