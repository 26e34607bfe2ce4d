"""Answers that stay packed in bits until they are read. Listing the cells costs more than finding them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import compress, product
from operator import index
from typing import Any

from .measure import Cell
from .walking import Floor

_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


def marked(board: int, rows: range, columns: range) -> Iterator[tuple[int, int]]:
    """The row and column of each bit set."""
    return compress(product(rows, columns), bin(board)[:1:-1].encode().translate(_DIGIT_VALUES))


def as_cell(value: Any) -> Cell | None:
    try:
        x, y = value
        return index(x), index(y)
    except (TypeError, ValueError):
        return None


class CellSet(Set[Cell]):
    """A read-only set of cells, which come sorted by x, then y."""

    __slots__ = ("_board", "_left", "_side", "_top")

    def __init__(self, board: int, left: int, top: int, side: int) -> None:
        """`board` has a bit for each cell of a square, column by column."""
        self._board, self._left, self._top, self._side = board, left, top, side

    def __contains__(self, cell: object) -> bool:
        if (at := as_cell(cell)) is None:
            return False
        x, y, side = at[0] - self._left, at[1] - self._top, self._side
        return 0 <= x < side and 0 <= y < side and bool(self._board >> x * side + y & 1)

    def __iter__(self) -> Iterator[Cell]:
        left, top, side = self._left, self._top, self._side
        return marked(self._board, range(left, left + side), range(top, top + side))

    def __len__(self) -> int:
        return self._board.bit_count()

    def __repr__(self) -> str:
        return f"<CellSet {list(self)}>"

    @classmethod
    def _from_iterable(cls, cells: Iterable[Any]) -> frozenset[Any]:
        return frozenset(cells)  # what `&`, `|` and `-` give


def packed(cells: Sequence[Cell]) -> CellSet:
    xs, ys = zip(*cells, strict=True)
    left, top = min(xs), min(ys)
    side = max(max(xs) - left, max(ys) - top) + 1
    digits = bytearray(b"0" * side * side)
    for x, y in cells:
        digits[-1 - (x - left) * side - y + top] = ord("1")
    return CellSet(int(digits, 2), left, top, side)


class Costs(Mapping[Cell, int]):
    """The squares that it takes to walk to each of some cells."""

    def __init__(self, floor: Floor, rings: list[int]) -> None:
        """`rings` has the places that each number of half squares leads to."""
        self._floor, self._rings = floor, rings

    def __getitem__(self, cell: Cell) -> int:
        bit = self._floor.bit(at) if (at := as_cell(cell)) else 0
        for halves, ring in enumerate(self._rings):
            if ring & bit:
                return halves // 2
        raise KeyError(cell)

    @cached_property
    def _cells(self) -> list[Cell]:
        floor = self._floor
        found = marked(sum(self._rings), range(floor.top, floor.bottom), range(floor.left, floor.right + 1))
        return sorted([(x, y) for y, x in found])

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells)

    def __len__(self) -> int:
        return sum(self._rings).bit_count()

    def __repr__(self) -> str:
        return repr(dict(self))
