"""What people put round a drawn map and is no part of it: rulers, the quotes of source code, a Markdown table."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from .legends import Row

_QUOTED_ROW = re.compile(r"""^[ \t]*+(["'])(.{2,})\1[ \t]*+,?[ \t]*+$""", re.MULTILINE)
_LIST_END = re.compile(r"^(?:[\w .:\[\]]{0,80}= *+)?[\[({]?[ \t]*+$|^[ \t]*+[\])}];?[ \t]*+$", re.MULTILINE)
_ONE_LINE_LIST = re.compile(r'\s*+\[\s*+((?:"[^"\\\n]++"\s*+,?\s*+){2,}+)\]\s*+')
_TABLE_HEAD = re.compile(r"^\|[^\n|]{0,40}?[^\W\d]{3}[^\n]*+\n\|(?: ?:?-++:? ?\|){2,}+[ \t]*+$", re.MULTILINE)
_TABLE_ROW = re.compile(r"^\| *+`?(\\?[^\s`])`? *+\| *+([^\W\d]{3}[^|\n]*+)\|.*+$", re.MULTILINE)
_ROW_NUMBER = re.compile(r" *+(\d{1,4})[ |:\t,;]")


def unwrapped(text: str) -> str:
    """Rows without their quotes, and a table's legend as `T = tree`. Each stays on its line."""
    if listed := _ONE_LINE_LIST.fullmatch(text):
        return "\n".join(re.findall(r'"([^"]+)"', listed[1]))
    bare, count = _QUOTED_ROW.subn(r"\2", text)
    if count > 1 and "," in text:
        text = _LIST_END.sub("", bare)
    if _TABLE_HEAD.search(text):
        text = _TABLE_ROW.sub(lambda row: f"{row[1][-1]} = {row[2].strip()}", _TABLE_HEAD.sub("Key\n", text))
    return text


def without_rulers(rows: Sequence[Row]) -> list[Row]:
    """Without the numbers down the left, and the digits or letters that count the columns above and below."""
    inner = list(rows)
    for end in (0, 0, -1, -1):  # the tens may have a line of their own
        if len(inner) > 2 and (_counts_columns(inner[end].text) or _counts_tens(inner, end)):
            del inner[end]
    numbers = [match for row in inner if (match := _ROW_NUMBER.match(row.text))]
    first = int(numbers[0][1]) if numbers else 0
    if len(inner) < 3 or [int(match[1]) for match in numbers] != list(range(first, first + len(inner))):
        return inner
    margin = max(match.end() for match in numbers)
    return [row._replace(text=row.text[margin:], column=row.column + margin) for row in inner]


def _counts_columns(text: str) -> bool:
    marks = re.sub(r"[\s,;|]", "", text).upper()
    runs = ("0123456789" * 103, "1234567890" * 103, ascii_uppercase, *("".join(map(str, range(n, 99))) for n in (0, 1)))
    return len(marks) > 3 and any(run.startswith(marks) for run in runs)


def _counts_tens(rows: Sequence[Row], end: int) -> bool:
    return rows[end].text.replace(" ", "").isdigit() and _counts_columns(rows[1 if end == 0 else -2].text)
