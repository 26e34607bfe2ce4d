"""Stat blocks saved from a spreadsheet, with a creature to a column or to a row."""

import csv
import re
import unicodedata
from functools import lru_cache

from ..bundle import toml_asset
from ..messages import LANGUAGES

_HIT_DICE = r"(?:hit[\s_]+dice|d.s\s+de\s+vie)"
_IN_COLUMNS = re.compile(rf'^[^\S\n]*+"?{_HIT_DICE}\s?:?"?([,;])"?\d', re.IGNORECASE | re.MULTILINE)
_IN_ROWS = re.compile(rf'([,;\t]) ?"?(?:{_HIT_DICE}|hd|dv) ?"?\1', re.IGNORECASE)
_DICE = re.compile(r"[\d/½ ]{1,5}d\d")
_FEWEST_LABELS = 5
_NAME_LABELS = ("name", "nom", "creature", "créature", "monster", "monstre")


def as_pasted(source: str) -> str:
    """The same lines, as they would have been pasted. Text that is no spreadsheet stays as it is."""
    try:
        if row := _IN_COLUMNS.search(source):
            return _with_tabs(source, row[1])
        return _with_labels(source)
    except csv.Error:
        return source


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=separator == "\t"), [])


def _with_tabs(source: str, separator: str) -> str:
    rows = ("\t".join(_cells(line, separator)) for line in source.split("\n"))
    # A sentence is no row, though it has commas: a space follows each.
    return "\n".join(re.sub(r"\t(?=[^\S\t])", separator, row) for row in rows)


def _with_labels(source: str) -> str:
    """Under a row of labels, each row becomes a block. `<br>` parts its lines, so that they keep their number."""
    if (header := _IN_ROWS.search(source)) is None:
        return source
    top = source.count("\n", 0, header.start())
    lines = source.split("\n")
    labels = [label.strip(" :").replace("_", " ") for label in _cells(lines[top], header[1])]
    named = next((place for place, label in enumerate(labels) if label.casefold() in _NAME_LABELS), None)
    if named is None or len(labels) < _FEWEST_LABELS or any(map(str.isdigit, lines[top])):
        return source
    labels[named] = "Name"
    rows = csv.reader((f"{line}\n" for line in lines[top + 1 :]), delimiter=header[1])
    blocks = [""] * len(lines)
    for cells in rows:
        if not any(_DICE.match(cell) for cell in cells):  # a sentence under the table
            blocks[top + rows.line_num] = lines[top + rows.line_num]
            continue
        fields = sorted(zip(labels, cells, strict=False), key=lambda field: _place_of(field[0]))
        said = (
            f"{label}: " * _is_a_label(label) + cell.replace("\n", "<br>") for label, cell in fields if cell.strip()
        )
        blocks[top + rows.line_num] = "<br>".join(said)
    return "\n".join(blocks)


@lru_cache(maxsize=256)
def _is_a_label(label: str) -> bool:
    patterns = (each for lang in LANGUAGES for each in toml_asset(f"vocabulary/{lang}.toml")["labels"].values())
    letters = unicodedata.normalize("NFD", label.lower().replace("’", "'")).encode("ascii", "ignore").decode()
    return any(re.match(f"(?:{each.replace(' ', ' ?')}):", f"{letters}: 1d8") for each in patterns)


def _place_of(label: str) -> int:
    """A block opens with its name, its kind and its Hit Dice, and closes with its alignment. Any notes follow it."""
    if not _is_a_label(label):
        return 9
    order = ("name$", "size|type|taille|subtype", rf"{_HIT_DICE}|hd$|dv$", "(?!align|advance|level adj)")
    return next((place for place, pattern in enumerate(order) if re.match(pattern, label, re.IGNORECASE)), len(order))
