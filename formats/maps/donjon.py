"""Reads the JSON and the TSV that donjon's dungeon generators export."""

import re
from collections.abc import Mapping

from msgspec import Struct

from ...engine.geometry import Grid
from .decoding import check_extent, decode_json
from .legends import Row, grid_of

_USUAL_BITS = {
    "room": 1 << 1,
    "corridor": 1 << 2,
    "arch": 1 << 16,
    "door": 1 << 17,
    "locked": 1 << 18,
    "trapped": 1 << 19,
    "secret": 1 << 20,
    "portcullis": 1 << 21,
    "stair_down": 1 << 22,
    "stair_up": 1 << 23,
}
_SYMBOLS = {  # the first that fits, since a doorway is a corridor too
    "p": ("portcullis",),
    "+": ("door", "locked", "trapped", "secret"),
    ".": ("room", "corridor", "arch", "stair_down", "stair_up"),
}
_AS_EXPORTED = str.maketrans(",;", "\t\t", '" ')  # a spreadsheet may have saved it again
_TSV_CELL = r"(?:F|D[SP]?[TBLR]|S(?:UU?|DD?))?+"
_TSV = re.compile(rf"(?:{_TSV_CELL}[\t\n])++")


class _Export(Struct):
    cells: list[list[int | None]]
    cell_bit: dict[str, int] | None = None


def parse_donjon(data: bytes, name: str, legend: Mapping[str, str]) -> Grid:
    """The dungeon in an export. `legend` changes what our own symbols become, as "p=door" does for portcullises."""
    export = decode_json(data, name, _Export, "donjon map")
    # The settings give the size that was asked for, which a cave does not keep.
    check_extent(max(map(len, export.cells), default=0), len(export.cells))
    bits = export.cell_bit or _USUAL_BITS

    def symbol(cell: int) -> str:
        return next((found for found, names in _SYMBOLS.items() if any(cell & bits.get(n, 0) for n in names)), "#")

    symbols = {cell: symbol(cell or 0) for cell in set().union(*export.cells)}
    rows = [Row("".join(map(symbols.__getitem__, row)), y) for y, row in enumerate(export.cells, 1)]
    return _under(legend, rows)


def is_donjon_tsv(head: str) -> bool:
    """`F` is also a symbol of ours, but a map of nothing else would have no floor."""
    head = head.translate(_AS_EXPORTED)
    return "\tF" in head and _TSV.fullmatch(head[: head.rfind("\t") + 1]) is not None


def parse_donjon_tsv(text: str, legend: Mapping[str, str]) -> Grid:
    """An empty cell is rock, `F` floor, `D` a door, `DP` a portcullis and `S` a stair."""
    lines = [line for line in text.translate(_AS_EXPORTED).split("\n") if "\t" in line]
    check_extent(max(line.count("\t") for line in lines) + 1, len(lines))
    symbols = {"": "#", "F": ".", "DP": "p", "D": "+", "S": "."}

    def symbol(cell: str) -> str:
        return symbols.get(cell[:2]) or symbols.get(cell[:1], cell[:1])

    return _under(legend, [Row("".join(map(symbol, line.split("\t"))), y) for y, line in enumerate(lines, 1)])


def _under(legend: Mapping[str, str], rows: list[Row]) -> Grid:
    return grid_of(rows, {" ": "#", **{found: found for found in "p+.#"}, **legend})
