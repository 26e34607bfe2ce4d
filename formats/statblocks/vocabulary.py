"""The words of stat blocks. French is put into telegraphic English, so that one set of patterns reads both."""

import re
from functools import cache
from typing import Any

from ..bundle import toml_asset
from ..messages import catalogue
from .page import fold, tidy

FEET = 5  # per square
_METRES = re.compile(r"(\d{1,4}(?:[.,]\d{1,2})?) ?(?:m|metres?|meters?)\b")
_SQUARES = re.compile(r"\b(\d{1,4}) ?(?:cases?|squares?|sq\b\.?)")
_FEET = re.compile(r"\b(\d{1,2},\d{3}|\d{1,4}(?:[.,]\d)?)(-1/2)?[- ]?(?:ft\b\.?|feet|foot|pieds?|'(?!\w))")
_SPLIT_WORD = re.compile(r"(?<=[a-z])- (?=[a-z])")


@cache
def words(lang: str) -> dict[str, Any]:
    return toml_asset(f"vocabulary/{lang}.toml")


@cache
def _from_french() -> tuple[re.Pattern[str], dict[str, str]]:
    names = ((key.removeprefix("names."), text) for key, text in catalogue("fr").items() if key.startswith("names."))
    phrases = {fold(tidy(french)).replace("’", "'"): english for english, french in names if len(french) > 3}
    phrases |= dict.fromkeys(words("fr")["fillers"], "") | words("fr")["phrases"]
    longest_first = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])({longest_first})(?:(?<=')|[sx]?(?![\w-]))"), phrases


def _in_feet(text: str) -> str:
    def feet(match: re.Match[str]) -> str:
        whole = float(match[1].replace(",", "" if len(match[1].partition(",")[2]) == 3 else "."))
        return f"{whole + 0.5 * bool(match[2]):g} ft"

    text = _FEET.sub(feet, text)
    text = _METRES.sub(lambda match: f"{round(float(match[1].replace(',', '.')) / 0.3, 1):g} ft", text)
    return _SQUARES.sub(lambda match: f"{int(match[1]) * FEET} ft", text)


def plain(text: str, lang: str) -> str:
    """Folded, on one line, in English, and with every length as so many "ft"."""
    text = _in_feet(_SPLIT_WORD.sub("-", fold(tidy(text))))
    if lang == "fr":
        pattern, phrases = _from_french()
        text = pattern.sub(lambda match: f" {phrases[match[1]]} ", text)
        text = re.sub(r" (?=[,;.)])|(?<=\() ", "", " ".join(text.split()))
    return text


def squares(feet: str) -> int:
    return int(float(feet) / FEET + 0.4)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """`separator` is a pattern. A comma between two digits is never one."""
    parts, start, depth = [], 0, 0
    for match in re.finditer(rf"[()]|\d,\d|(?P<cut>{separator})", text, re.IGNORECASE):
        depth = max(0, depth + (match[0] == "(") - (match[0] == ")"))
        if match["cut"] and not depth:
            parts.append(text[start : match.start()])
            start = match.end()
    return [tidied for part in (*parts, text[start:]) if (tidied := tidy(part).strip(" .")) not in ("", "-")]
