"""A quick bound on what can be seen from a cell, so that nobody need be tested against the whole map."""

from typing import NamedTuple

from .layer import Layer
from .measure import Cell, cells_of

Box = tuple[int, int, int, int]
"""Left, top, right and bottom cells, all included."""

_SLOPES = 32  # an octant is cut into at most this many wedges


class _Rows(NamedTuple):
    """An int per row, with a bit per cell."""

    onward: list[int]
    """Cells that can be entered from the lower bit."""
    free: list[int]
    walled_above: list[int]


def _both_ways(layer: Layer) -> tuple[_Rows, _Rows]:
    """A carry runs only toward the high bits, so the way back is worked on a mirror image."""
    whole = (1 << layer.width) - 1
    free = [whole & ~row for row in layer.cell_rows]
    forth = [cells & ~walls for cells, walls in zip(free, layer.west_rows, strict=True)]
    back = [cells & ~(walls >> 1) for cells, walls in zip(free, layer.west_rows, strict=True)]
    mirrored = ([int(f"{row:0{layer.width}b}"[::-1], 2) for row in rows] for rows in (back, free, layer.north_rows))
    return _Rows(forth, free, layer.north_rows), _Rows(*mirrored)


def _flood(rows: _Rows, x: int, y: int, step: int, limit: int, reached: dict[int, int]) -> None:
    """Add to `reached`, row by row, the cells of one octant that a ray might get to.

    A ray moves only one way along each axis, and keeps to the wedge of its slope. So does this flood, whose wedges
    are halved as they widen, lest it snake from room to room.
    """
    onward, free, walled_above = rows
    last = min(limit, y if step < 0 else len(free) - 1 - y)
    wedges = [(0, 0, _SLOPES, 1 << x)]
    while wedges:
        ahead, low, high, front = wedges.pop()
        while front:
            if (high - low) * ahead > 3 * _SLOPES and high - low > 1:
                middle = (low + high) // 2
                wedges.append((ahead, middle, high, front))
                high = middle
            row = y + step * ahead
            # The ray may start anywhere in its cell, hence the slack of a row and a column.
            wedge = (2 << x + high * (ahead + 1) // _SLOPES + 1) - (1 << x + low * max(ahead - 1, 0) // _SLOPES)
            passable = onward[row] & wedge
            front &= wedge
            seeds = front << 1 & passable
            front |= seeds | (passable + seeds ^ passable) & passable
            reached[row] = reached.get(row, 0) | front
            if ahead == last:
                break
            ahead += 1
            front &= free[row + step] & ~walled_above[max(row, row + step)]


class _Fan:
    """The four octants that lie more above or below a cell than beside it."""

    def __init__(self, both_ways: tuple[_Rows, _Rows], width: int, x: int, y: int, limit: int) -> None:
        self._last = width - 1
        self._forth: dict[int, int] = {}
        self._back: dict[int, int] = {}
        for step in (-1, 1):
            _flood(both_ways[0], x, y, step, limit, self._forth)
            _flood(both_ways[1], self._last - x, y, step, limit, self._back)
        rows = (*self._forth, *self._back)
        left, right = width - max(self._back.values()).bit_length(), max(self._forth.values()).bit_length() - 1
        self.box = left, min(rows), right, max(rows)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x <= self._last and bool((self._forth.get(y, 0) >> x | self._back.get(y, 0) >> self._last - x) & 1)


class Prospect:
    """Every cell that has a line from one cell, within a limit on each axis, and some more."""

    def __init__(self, layer: Layer, upright: _Fan, turned: _Fan) -> None:
        self._layer, self._upright, self._turned = layer, upright, turned
        (left, top, right, bottom), (high, west, low, east) = upright.box, turned.box
        self.box: Box = min(left, west) - 1, min(top, high) - 1, max(right, east) + 1, max(bottom, low) + 1

    def may_show(self, cell: Cell) -> bool:
        # The cell that stops a flood can itself be seen.
        around = cells_of((cell[0] - 1, cell[1] - 1), 3) if self._layer.blocks(cell) else [cell]
        return any(self._upright.holds(x, y) or self._turned.holds(y, x) for x, y in around)


class Outlook:
    def __init__(self, layer: Layer) -> None:
        self._layer = layer
        self._upright, self._turned = _both_ways(layer), _both_ways(layer.transposed)

    def prospect(self, cell: Cell, limit: int) -> Prospect:
        (x, y), layer = cell, self._layer
        return Prospect(
            layer, _Fan(self._upright, layer.width, x, y, limit), _Fan(self._turned, layer.height, y, x, limit)
        )
