"""A quick bound on what can be seen from a cell, so that nobody need be tested against the whole map."""

from .layer import Layer
from .measure import Cell

Box = tuple[int, int, int, int]
"""Left, top, right and bottom cells, all included."""


class Outlook:
    """A ray only ever moves one way along each axis, so it stays within what a one-way flood reaches."""

    def __init__(self, layer: Layer) -> None:
        self._width, self._height = layer.width, layer.height
        whole = (1 << layer.width) - 1
        free = [whole & ~row for row in layer.cell_rows]
        from_west = [cells & ~walls for cells, walls in zip(free, layer.west_rows, strict=True)]
        from_east = [cells & ~(walls >> 1) for cells, walls in zip(free, layer.west_rows, strict=True)]
        self._eastward = from_west, free, layer.north_rows
        # A carry runs only toward the high bits, so the westward flood works on a mirror image.
        self._westward = self._mirrored(from_east), self._mirrored(free), self._mirrored(layer.north_rows)

    def _mirrored(self, rows: list[int]) -> list[int]:
        return [int(f"{row:0{self._width}b}"[::-1], 2) for row in rows]

    def box(self, cell: Cell, limit: int) -> Box:
        """It holds every cell within `limit` on each axis that has a line from `cell`, and may hold more."""
        x, y = cell
        right, top, bottom = self._flood(*self._eastward, x, y, limit)
        far, high, low = self._flood(*self._westward, self._width - 1 - x, y, limit)
        # The cell that stops a flood can itself be seen.
        return self._width - 2 - far, min(top, high) - 1, right + 1, max(bottom, low) + 1

    def _flood(
        self, onward: list[int], free: list[int], north: list[int], x: int, y: int, limit: int
    ) -> tuple[int, int, int]:
        in_range = (1 << x + limit + 1) - 1
        reached, ends = 0, []
        for step, edge in ((-1, 0), (1, self._height - 1)):
            row, front = y, 1 << x
            while True:
                passable = onward[row] & in_range
                seeds = front << 1 & passable
                front |= seeds | (passable + seeds ^ passable) & passable
                reached |= front
                if row == edge or abs(row - y) == limit:
                    break
                front &= free[row + step] & ~north[max(row, row + step)]
                if not front:
                    break
                row += step
            ends.append(row)
        return reached.bit_length() - 1, ends[0], ends[1]
