"""Reads the maps of the Moving AI pathfinding benchmarks."""

import re
from collections.abc import Mapping

from ...engine.geometry import Grid
from ...errors import InvalidValueError
from .decoding import check_extent
from .legends import Row, grid_of

_SYMBOLS = {".": ".", "G": ".", "@": "#", "O": "#", "T": "#", "S": "~", "W": "w"}
_START = re.compile(r"^[^\S\n]*+map[^\S\n]*+$", re.MULTILINE | re.IGNORECASE)


def parse_moving_ai(text: str, legend: Mapping[str, str]) -> Grid:
    """The map under a header of `type`, `height`, `width` and `map`. Raises `InvalidValueError`."""
    header, *rest = _START.split(text, maxsplit=1)
    width, height = _side(header, "width"), _side(header, "height")
    check_extent(width, height)
    rows = []
    for line in re.finditer(r"\S[^\n]*", body := "".join(rest)):
        number = header.count("\n") + body.count("\n", 0, line.start()) + 1
        rows.append(Row(line[0].rstrip(), number))
        if len(rows) > height:
            raise InvalidValueError(f"line {number}: the header says `height {height}`, but the rows go on")
        if len(rows[-1].text) != width:
            raise InvalidValueError(
                f"line {number} has {len(rows[-1].text)} squares, but the header says `width {width}`"
            )
    if len(rows) < height:
        raise InvalidValueError(f"there are {len(rows)} rows, but the header says `height {height}`; is it cut short?")
    return grid_of(rows, _SYMBOLS | {symbol.lower(): cell for symbol, cell in _SYMBOLS.items()} | dict(legend))


def _side(header: str, name: str) -> int:
    match = re.search(rf"^[^\S\n]*+{name}[^\S\n]++(\d{{1,18}})\b", header, re.MULTILINE | re.IGNORECASE)
    if match is None:
        raise InvalidValueError(f"a Moving AI map gives its `{name}` on a line above `map`")
    return int(match[1])
