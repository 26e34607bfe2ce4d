"""Reads maps drawn in text, with their titles, comments and legends."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from ...engine.geometry import Grid
from ...engine.geometry.features import CELL_FLAGS
from ...errors import InvalidValueError
from ..files import COLOR_CODES
from .legends import Entry, Row, entries_in, grid_of
from .vocabulary import DOOR, FLOOR, WALL, folded
from .wrappings import unwrapped, without_rulers

LINE_LIMIT = 100_000

_BOXES = "".join(map(chr, range(0x2500, 0x2580))) + "█▓▒■⬛"
_USUAL = {**{symbol: symbol for symbol in CELL_FLAGS}, **dict.fromkeys(_BOXES, WALL), **dict.fromkeys("·<>⬜", FLOOR)}
_USUAL["🚪"] = DOOR
# What word processors and web pages make of typed symbols.
_TYPESET = str.maketrans(
    {"…": "...", "\u200b": "", "\x1a": "", "\ufe0f": "", **dict.fromkeys("\u00a0\u202f\u2007", " ")}
)
_PREFIX = re.compile(r"[A-Za-z]{1,8}:")
_WORD = re.compile(r"[^\W\d_]{3,}")
_FENCE = re.compile(r"```\w*|\[\w+\]")
_NAME = re.compile(r"\W*(?:name|nom|title|titre)\s*[:=]\s*(.+)", re.IGNORECASE)
_SCENARIOS = re.compile(r"\s*version [\d.]+\s+\d+\s+\S+\.map\s")
_LISTED = 6


class _Drawing(NamedTuple):
    title: str
    rows: list[Row]


def parse_rows(text: str, legend: Mapping[str, str], part: str | int | None = None) -> Grid | None:
    """The map drawn in a text, or None if there is none. `legend` outranks the file's own, which outranks ours."""
    if _SCENARIOS.match(text):
        raise InvalidValueError("this is a Moving AI list of routes; read the .map file that it names")
    if text.count("\n") > LINE_LIMIT:
        raise InvalidValueError(f"the file is longer than the limit of {LINE_LIMIT:,} lines")
    drawings, entries = _survey(text, legend)
    if not drawings:
        return None
    rows = _tightened(without_rulers(_pick(drawings, part).rows))
    meanings, unclear = dict(_USUAL), {}
    symbols = "".join(row.text for row in rows)
    if symbols.count("@") == 1:  # one is the player; in numbers it is rock in some games, so we ask
        meanings["@"] = FLOOR
    # An item that we cannot read yields to one that we can, and a range to a single symbol.
    for entry in sorted(entries, key=lambda entry: (bool(entry.meaning), -len(entry.symbols))):
        for symbol in entry.symbols:
            if entry.meaning:
                meanings[symbol] = entry.meaning
            elif symbol not in (FLOOR, WALL):
                meanings.pop(symbol, None)
                unclear[symbol] = entry.text
    meanings |= legend
    # Where dots are the floor, blanks are what lies outside it.
    dotted = any(meanings.get(dot) == FLOOR and dot in symbols for dot in ".·")
    meanings.setdefault(" ", WALL if dotted else FLOOR)
    return grid_of(rows, meanings, unclear)


def looks_like_rows(text: str) -> bool:
    """Whether a text holds a drawing that is mostly walls and floor, with hardly a word in it."""
    drawings, entries = _survey(text, {})
    plain = {*"#.·@X⬜", *_BOXES, *(entry.symbols for entry in entries if entry.meaning)}
    for rows in (without_rulers(drawing.rows) for drawing in drawings):
        symbols = "".join(row.text for row in rows).replace(" ", "")
        wordy = sum(_has_word(row.text, _USUAL) for row in rows)
        if len(rows) > 1 and 4 * wordy < len(rows) and 3 * sum(map(plain.__contains__, symbols)) >= len(symbols):
            return True
    return False


def holds_a_drawing(text: str) -> bool:
    """Whether it has some rows of symbols, whatever they may stand for."""
    return any(len(drawing.rows) > 2 for drawing in _survey(text, {})[0])


def _survey(text: str, legend: Mapping[str, str]) -> tuple[list[_Drawing], list[Entry]]:
    """The drawings and the legend. Only words part two drawings: a blank line may be an accident of pasting."""
    text = unicodedata.normalize("NFC", COLOR_CODES.sub("", text)).translate(_TYPESET)
    lines = [line.rstrip(" ") if line.strip() else "" for line in unwrapped(text).split("\n")]
    prefix = _row_prefix(lines)
    listed = [
        entries_in(line) if _WORD.search(line) and not (prefix and line.startswith(prefix)) else [] for line in lines
    ]
    entries = [entry for found in listed for entry in found]
    known = {*_USUAL, *legend, *(entry.symbols for entry in entries)}
    drawn = [line.startswith(prefix) for line in lines] if prefix else list(_drawn(lines, listed, known))
    drawings: list[_Drawing] = []
    above: list[str] = []
    for number, (line, is_row, found) in enumerate(zip(lines, drawn, listed, strict=True), 1):
        if is_row:
            if above or not drawings:
                drawings.append(_Drawing(_title(above), []))
                above = []
            drawings[-1].rows.append(Row(line[len(prefix) :], number, len(prefix) + 1))
        elif line:
            above.append("" if found else line)
    return drawings, entries


def _row_prefix(lines: Sequence[str]) -> str:
    """The tag, such as `D:`, with which some games' files begin every row."""
    tags = [
        match[0] if (match := _PREFIX.match(line)) and not _is_prose(line[match.end() :], _USUAL) else ""
        for line in lines
        if line
    ]
    repeated = Counter(tag for tag, following in pairwise(tags) if tag and tag == following)
    return repeated.most_common(1)[0][0] if repeated else ""


def _drawn(lines: Sequence[str], listed: Sequence[list[Entry]], known: Collection[str]) -> Iterator[bool]:
    """Whether each line is a row."""
    text = [
        bool(found or _FENCE.fullmatch(line.strip())) or _is_prose(line, known)
        for line, found in zip(lines, listed, strict=True)
    ]
    rows = [bool(line) and not is_text for line, is_text in zip(lines, text, strict=True)]
    for index, line in enumerate(lines):
        around = slice(max(index - 1, 0), index + 2)
        marks = set(line.strip())
        if rows[index]:
            underline = len(marks) == 1 and marks <= set("=-_*") and marks.isdisjoint(known)
            yield not (any(text[around]) and (underline or line.strip() in ("#", "//", ";")))
        else:
            # Words amid rows are symbols, and are refused as such rather than dropped.
            amid = sum(rows[around]) == 2 and min(len(lines[index - 1]), len(lines[index + 1])) > 2
            yield amid and bool(line) and not listed[index] and not re.match(r"#+ \w|//|[\w ]+$", line)


def _has_word(line: str, known: Collection[str]) -> bool:
    return any(len(set(word)) > 2 and not all(letter in known for letter in word) for word in _WORD.findall(line))


def _is_prose(line: str, known: Collection[str]) -> bool:
    return _has_word(line, known) and 5 * sum(map(str.isalnum, line)) >= 2 * len(line.replace(" ", ""))


def _title(above: Sequence[str]) -> str:
    names = [match[1] for line in above if (match := _NAME.fullmatch(line))]
    return (names or [line for line in above if _WORD.search(line) and not _FENCE.fullmatch(line)] or [""])[-1].strip(
        "#;/=*: "
    )


def _pick(drawings: Sequence[_Drawing], part: str | int | None) -> _Drawing:
    if part is None and len(drawings) == 1:
        return drawings[0]
    titles, wanted = [folded(drawing.title) for drawing in drawings], folded(str(part))
    if part is not None and re.fullmatch(r"\s*\d{1,9}\s*", str(part)) and 1 <= int(wanted) <= len(drawings):
        return drawings[int(wanted) - 1]
    if part is not None and wanted in titles:
        return drawings[titles.index(wanted)]
    if part is not None and (close := get_close_matches(wanted, titles, 1)):
        raise InvalidValueError(f"there is no map {part!r}; did you mean {drawings[titles.index(close[0])].title!r}?")
    listing = ", ".join(
        f"{number} {title[:40]!r} (line {rows[0].line})" for number, (title, rows) in enumerate(drawings[:_LISTED], 1)
    )
    fault = "" if part is None else f"there is no map {part!r}; "
    raise InvalidValueError(
        f"{fault}the file holds {len(drawings)} map{'s' * (len(drawings) > 1)}: "
        f"{listing}{', ...' * (len(drawings) > _LISTED)}; choose one by title or number, as with --part 1"
    )


def _tightened(rows: list[Row]) -> list[Row]:
    """Rows with one character to a square: without a spreadsheet's separators, an indent, or spaces between cells."""
    for separator in "\t;,":
        if all(separator in row.text for row in rows):
            cells = [row.text.split(separator) for row in rows]
            if all(len(cell) <= 1 for row in cells for cell in row):
                joined = ("".join(cell or " " for cell in row) for row in cells)
                return [row._replace(text=text, step=2) for row, text in zip(rows, joined, strict=True)]
    texts = [row.text.rstrip().expandtabs() for row in rows]
    indent = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
    texts = [text[indent:] for text in texts]
    step = 2 if all(not text[1::2].strip() for text in texts) else 1
    return [Row(text[::step], row.line, row.column + indent, step) for row, text in zip(rows, texts, strict=True)]
