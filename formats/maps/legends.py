"""Legends, which say what symbols stand for, and the grid that rows make under one."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ...engine.geometry import Door, Grid, Light
from ...errors import InvalidValueError
from ..shell import command_line
from .decoding import check_extent
from .vocabulary import DOOR, FLOOR, LIGHT, OPEN_DOOR, WALL, chosen, described, named, words

Legend: TypeAlias = str | Sequence[str] | Mapping[str, str]

_SPACE_NAMES = "space", "blank", "espace"
_RANGE = r"(?:[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9])"
_WORD = r"[^\W\d_]"
_OPTION = re.compile(
    rf"[ ]*?(\S+?| )\s*=\s*({_WORD}+(?:[ '’-]{_WORD}+)*?|\S)"  # any symbol may be a key, even a comma or an equals sign
    r"(?:\s*[,;]\s*|\s+(?=(?:[^\s,;]+|\S)\s*=)|\s*$)"
)
_HEADING = re.compile(r"^\W*(?:l[eé]gende?|key|symbole?s)\s*:\s*", re.IGNORECASE)
_KEY = rf"""(?:['"`‘“«(] ?(?P<quoted>.) ?['"`’”»)]|(?P<key>(?i:{"|".join(_SPACE_NAMES)})|{_RANGE}|\S))"""
_ENTRY = re.compile(rf"{_KEY}(?:\s*(?P<sign>->|=>|[=:→]|(?<=\s)[-‐-―−](?=\s))\s*|\s+)(?P<text>{_WORD}{{3}}.*)")
_RANGES = re.compile(rf"(?P<ranges>{_RANGE}(?:(?:,| and| et) {_RANGE})+)\W+(?P<text>.*)")
_NEXT_ENTRY = re.compile(rf"[,;]\s+(?=\S\s*[=:]\s*{_WORD}|[^\w\s]\s+{_WORD})|\s+(?=\S ?= ?{_WORD})")
_MARGIN = re.compile(r"(?:#+|//|[;*•-])\s+")
_LIKELY_WALLS = "@|-=%XxTO1*W"
_SHOWN = 8
_LONGEST_ENTRY = 400


class Row(NamedTuple):
    """Symbols, and where the first stands in the file. `step` is the columns from one symbol to the next."""

    text: str
    line: int
    column: int = 1
    step: int = 1


class Entry(NamedTuple):
    """One item of a file's legend. `meaning` is None if its words are not known."""

    symbols: str
    meaning: str | None
    text: str


def parse_legend(legend: Legend | None) -> dict[str, str]:
    """The meaning of each symbol in an option. Raises `InvalidValueError`."""
    if legend is None:
        return {}
    if isinstance(legend, Mapping):
        pairs = list(legend.items())
    else:
        texts = legend if isinstance(legend, list | tuple) else [legend]
        pairs = [pair for text in texts for pair in _pairs(text)]
    if not all(isinstance(key, str) and key for key, _ in pairs):
        raise InvalidValueError(f"a legend's keys are symbols, as in {{'T': 'wall'}}; got {legend!r}")
    return {symbol: chosen(value) for key, value in pairs for symbol in _symbols(key)}


def _pairs(text: object) -> list[tuple[str, str]]:
    pairs, place = [], 0
    while isinstance(text, str) and (match := _OPTION.match(text, place)):
        pairs.append((match[1], match[2]))
        place = match.end()
    if not isinstance(text, str) or text[place:].strip():
        raise InvalidValueError(f"a legend is SYMBOLS=KIND, such as 'T=wall,@=floor'; got {text!r}")
    return pairs


def _symbols(key: str) -> str:
    if key.lower() in _SPACE_NAMES:
        return " "
    return re.sub(_RANGE, lambda span: "".join(map(chr, range(ord(span[0][0]), ord(span[0][2]) + 1))), key)


def entries_in(line: str) -> list[Entry]:
    """The legend items on a line of a file, such as `# = wall`, `#   T - tree` or `Legend: # wall, . floor`."""
    if len(line) > _LONGEST_ENTRY:
        return []
    line = _HEADING.sub("", line.strip())
    margin = _MARGIN.match(line)
    # A leading `#` may be the symbol, or may only mark a comment.
    for text in (line[margin.end() :], line) if margin else (line,):
        if ranges := _RANGES.fullmatch(text):
            symbols = _symbols("".join(re.findall(_RANGE, ranges["ranges"])))
            return [Entry(symbols, described(ranges["text"]), ranges["text"])]
        entries = [_entry(item) for item in _NEXT_ENTRY.split(text)]
        if entries[0] or (entries := [_entry(text)])[0]:
            return [entry for entry in entries if entry]
    return []


def _entry(item: str) -> Entry | None:
    match = _ENTRY.fullmatch(item)
    if match is None:
        return None
    symbols, text = _symbols(match["quoted"] or match["key"]), match["text"]
    meaning = described(text)
    if not match["sign"]:
        # With no sign, "A dark pit" and "# Water temple" are titles, and only "T tree" or "# wall" an item.
        brief = len(words(text)) == 1 or (len(words(text)) == 2 and not symbols.isalnum())
        if not (meaning and brief) or (symbols == "#" and named(text) != WALL):
            return None
    elif meaning is None and len(set(words(text)[0] if words(text) else "")) < 2:
        return None  # a row, such as ":www"
    return Entry(symbols, meaning, text)


def grid_of(rows: Sequence[Row], meanings: Mapping[str, str], unclear: Mapping[str, str] | None = None) -> Grid:
    """The grid that rows make. Short ones end in spaces. `unclear` holds the descriptions that meant nothing to us."""
    width = max(len(row.text) for row in rows)
    check_extent(width, len(rows))
    _check_symbols(rows, meanings, unclear or {})
    table = str.maketrans(dict(meanings))
    meant = [row.text.ljust(width).translate(table) for row in rows]

    def cells(meaning: str) -> list[tuple[int, int]]:
        return [
            (x, y) for y, row in enumerate(meant) if meaning in row for x, cell in enumerate(row) if cell == meaning
        ]

    return Grid(
        [row.replace(OPEN_DOOR, DOOR).replace(LIGHT, FLOOR) for row in meant],
        doors=[Door(cells=(cell,), open=True) for cell in cells(OPEN_DOOR)],
        lights=[Light((x + 0.5, y + 0.5)) for x, y in cells(LIGHT)],
    )


def _check_symbols(rows: Sequence[Row], meanings: Mapping[str, str], unclear: Mapping[str, str]) -> None:
    unknown: dict[str, str] = {}
    for row in rows:
        for symbol in sorted(set(row.text).difference(meanings, unknown), key=row.text.index):
            unknown[symbol] = f"line {row.line}, column {row.column + row.step * row.text.index(symbol)}"
    if not unknown:
        return
    first, *others = shown = list(unknown)[:_SHOWN]
    fault = f"unknown symbol {first!r}"
    if first in unclear:
        fault = f"the legend calls {first!r} {unclear[first][:40]!r}, which does not say whether it blocks"
    if others:
        fault += f" (also {' '.join(others)}{' and more' * (len(unknown) > _SHOWN)})"
    guesses = [
        f"{symbol}={'wall' if symbol in _LIKELY_WALLS and symbol not in unclear else 'floor'}" for symbol in shown
    ]
    raise InvalidValueError(
        f"{unknown[first]}: {fault}; say what it stands for, perhaps with --legend {command_line(','.join(guesses))}"
    )
