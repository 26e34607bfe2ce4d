"""A host's nested lists and NumPy arrays, as rows of symbols and back. NumPy is imported only to make an array."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ...errors import InvalidValueError, StonegazeError
from . import checks
from .features import CELL_FLAGS
from .measure import Point

if TYPE_CHECKING:
    from numpy import bool_
    from numpy.typing import NDArray

Axes: TypeAlias = Literal["yx", "xy"]
"""How a table is indexed: "yx" is `table[y][x]`, a list of rows, and "xy" is `table[x][y]`."""
Table: TypeAlias = Iterable[Iterable[Any]]

_BY_PASSAGE = {(True, True): ".", (False, False): "#", (False, True): "g", (True, False): "f"}
"""A symbol for each answer to: can it be walked on, can it be seen through?"""
_PLAIN: Mapping[Any, str] = {True: ".", False: "#", **{symbol: symbol for symbol in CELL_FLAGS}}


def rows_of(table: Table, order: Axes, transparent: Table | None, legend: Mapping[Any, str] | None) -> list[str]:
    lines = _lines(table, order)
    if transparent is not None:
        if legend is not None:
            raise InvalidValueError("give `transparent` or `legend`, not both")
        return _by_passage(lines, _lines(transparent, order))
    symbols = _PLAIN if legend is None else dict(checks.changes(legend, "the legend"))
    for value, symbol in symbols.items():
        if not isinstance(symbol, str) or symbol not in CELL_FLAGS:
            raise InvalidValueError(f"the legend makes {value!r} the symbol {symbol!r}; use {' '.join(CELL_FLAGS)}")
    return ["".join(_symbol(symbols, value, x, y) for x, value in enumerate(line)) for y, line in enumerate(lines)]


def _symbol(symbols: Mapping[Any, str], value: object, x: int, y: int) -> str:
    try:
        return symbols[value]
    except (KeyError, TypeError):
        raise InvalidValueError(
            f"no symbol stands for {value!r} at ({x}, {y}); name it in `legend`, such as {{2: '+'}}"
        ) from None


def _by_passage(walkable: list[list[Any]], transparent: list[list[Any]]) -> list[str]:
    sizes = [f"{len(lines[0])} x {len(lines)}" for lines in (walkable, transparent)]
    if sizes[0] != sizes[1]:
        raise InvalidValueError(f"the map is {sizes[0]}, but `transparent` is {sizes[1]}")
    pairs = (zip(*lines, strict=True) for lines in zip(walkable, transparent, strict=True))
    try:
        return ["".join(_BY_PASSAGE[pair] for pair in line) for line in pairs]
    except (KeyError, TypeError):
        raise InvalidValueError("with `transparent`, both tables hold only true and false, or 1 and 0") from None


def _lines(table: Table, order: Axes) -> list[list[Any]]:
    """The table as rows of plain Python values."""
    _check_order(order)
    plain = table.tolist() if hasattr(table, "tolist") else table
    try:
        lines = [] if isinstance(plain, str) else [list(line) for line in plain]
    except TypeError:
        lines = []
    if not lines or not lines[0]:
        raise InvalidValueError("a map is a table of two dimensions: nested lists or an array, with at least one cell")
    for number, line in enumerate(lines):
        if len(line) != len(lines[0]):
            what = "row" if order == "yx" else "column"
            raise InvalidValueError(f"map {what} {number} has {len(line)} cells, but {what} 0 has {len(lines[0])}")
    return lines if order == "yx" else [list(row) for row in zip(*lines, strict=True)]


def _check_order(order: Axes) -> None:
    if order not in ("yx", "xy"):
        raise InvalidValueError(f"`order` is 'yx' for table[y][x], or 'xy' for table[x][y]; got {order!r}")


def _indices(cells: Iterable[Point], width: int, height: int, order: Axes) -> list[tuple[int, int]]:
    _check_order(order)
    found = [checks.position(cell)[:2] for cell in checks.listed(cells, "cells")]
    for x, y in found:
        if not (0 <= x < width and 0 <= y < height):
            raise InvalidValueError(f"{(x, y)} is off the {width} x {height} map")
    return found if order == "xy" else [(y, x) for x, y in found]


def as_lists(cells: Iterable[Point], width: int, height: int, order: Axes) -> list[list[bool]]:
    outer, inner = (width, height) if order == "xy" else (height, width)
    table = [[False] * inner for _ in range(outer)]
    for first, second in _indices(cells, width, height, order):
        table[first][second] = True
    return table


def as_array(cells: Iterable[Point], width: int, height: int, order: Axes) -> "NDArray[bool_]":
    try:
        import numpy
    except ImportError:
        raise StonegazeError("an array needs NumPy: install it, or use `to_lists`") from None
    table = numpy.zeros((width, height) if order == "xy" else (height, width), dtype=bool)
    if indices := _indices(cells, width, height, order):
        table[tuple(zip(*indices, strict=True))] = True
    return table
