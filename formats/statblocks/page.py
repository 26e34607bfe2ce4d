"""A document of any markup as one run of plain text, in which `|` parts the cells of a table."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple

from ..bundle import toml_asset
from ..files import COLOR_CODES
from .spreadsheets import as_pasted

_LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("‘’‚ʼ′`´", "'"),
        **dict.fromkeys("“”„«»", '"'),
        **dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff✚▽©®†‡"),
        "×": "x",
        "œ": "oe",
        "Œ": "Oe",
    }
)
_WHOLE_HTML = re.compile(r"<(?:html|body|div|p|h[1-6])[\s>]", re.IGNORECASE)
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(?:(?P<name>/?[a-zA-Z][\w:-]*+)|[!?])[^<>]*+>|<", re.DOTALL)
_SPAN = re.compile(r"""\bcolspan ?= ?["']?([2-9])\b""", re.IGNORECASE)
_MARKDOWN_HEADING = re.compile(r"^(#{1,6}) +(.*?)[ #]*$", re.MULTILINE)
_WIKI_HEADING = re.compile(r"(={2,6}) *([^=]+?) *=+")
_BREAKS = frozenset({"p", "br", "div", "li", "tr", "table", "caption", "dt", "hr", "pre", "blockquote", "section"})
_SKIPPED = frozenset({"script", "style", "head", "sup", "nav"})
_BBCODE = "b|i|u|s|size|colou?r|font|url|center|left|right|indent|quote|code|spoiler|sblock|list|table|tr|td|th|hr|\\*"
_COLUMNS_APART = re.compile(r"(?:hp|pv|points)\)[^\S\n]{2,}+\d", re.IGNORECASE)
"""Only where spaces part the columns of a table does their number matter."""
_FRONT_MATTER = re.compile(r"\A\s*+---\n(?:[\w-]++:.*+\n|[ -] .*+\n){1,40}---(?=\n)")
_UNDERLINED = re.compile(r"^([^\W\d][^\n|:]{0,80})\n(={3,}|-{3,})[ \t]*+$", re.MULTILINE)
_RUNNING_HEAD = re.compile(r"(?:\d{1,4} )?(?:chapter|chapitre|page) \d{1,4}\b[^.]{0,60}", re.IGNORECASE)
_HYPHENATED = re.compile(r"([^\W\d]{2,})-\n(?=([a-zà-ÿ]{2,}))")
DITTO = "〃"
"""Stands in a cell that the one before it spans."""
_MARKUP = (
    (re.compile(r"^\| ?([^\W\d][\w /']{0,30}?) ?= ?(?![\"\s])"), r"\1: "),  # a field of a wiki template
    (re.compile(r"^\{\{[^{}|]*+$|^\}\}$"), ""),
    (re.compile(r"\[t[dh](?:=[^\[\]]{0,80})?\]", re.IGNORECASE), "|"),
    (re.compile(rf"\[/?(?:{_BBCODE})(?:=[^\[\]]{{0,300}})?\](?![(\]])", re.IGNORECASE), ""),
    (re.compile(r'(^!|!!|\|) ?(?:\w{1,12} ?= ?"[^"]{0,200}" ?){1,9}\|'), r"\1"),  # the attributes of a wiki cell
    (re.compile(r"\[\[(?:[^\[\]|]{0,300}\|)?([^\[\]]{0,300})\]\]"), r"\1"),  # wiki links
    (re.compile(r"!?\[([^\[\]]{0,300})\]\([^()]{0,500}\)"), r"\1"),  # Markdown links
    (re.compile(r"\{\{[^{}]{0,300}\}\}|\\\\(?=\s|$)|'{2,5}|(?<!:)//|[*\\]|^ *[>•-] +(?=\D)"), ""),
    (re.compile(r"(?<=[^\W\d])_(?=\d)"), " "),
    (re.compile(r"_"), ""),
    (re.compile(r"\t|\|\||!!|\^|^!"), "|"),
    (re.compile(r"^\{\|.*|^\|[-}].*|^(?=.*(?:---|:-|-:))[|: -]*+$"), ""),  # what only frames a table
    (re.compile("-{2,}"), "-"),
    (re.compile("⁄"), "/"),
)


class Heading(NamedTuple):
    at: int
    level: int
    """1 is the outermost."""
    title: str


class _Line(NamedTuple):
    text: str
    number: int
    level: int = 0


class _Tags(HTMLParser):
    """Takes the tags out. Unless the document is `whole` HTML, its own line breaks count outside tables."""

    def __init__(self, whole: bool) -> None:
        super().__init__()
        self.lines: list[_Line] = []
        self._whole, self._parts, self._number, self._level = whole, list[str](), 1, 0
        self._spanned = 0
        self._open = {"skipped": 0, "table": 0, "pre": 0}

    def end_line(self) -> None:
        self.lines.append(_Line("".join(self._parts), self._number, self._level))
        self._parts, self._level = [], 0

    def _add(self, text: str, number: int) -> None:
        if not any(part.strip(" |") for part in self._parts[-3:]) and len(self._parts) < 4:
            self._number = number
        self._parts.append(text)

    def _tag(self, tag: str, step: int) -> None:
        if (kind := "skipped" if tag in _SKIPPED else tag) in self._open:
            self._open[kind] = max(0, self._open[kind] + step)
        if tag == "body":
            self._open["skipped"] = 0  # a head need not be closed
        if self._spanned and tag in ("td", "th", "tr", "table"):
            self._parts += [f"|{DITTO}" * self._spanned] * any(part.strip(" |") for part in self._parts[-9:])
            self._spanned = 0
        is_heading = re.fullmatch("h[1-6]", tag)
        if tag in _BREAKS or is_heading:
            self.end_line()
            self._level = int(tag[1]) if is_heading and step > 0 else 0
        elif tag in ("td", "th", "dd") and step > 0:
            self._add("|", self.getpos()[0])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tag(tag, 1)
        if tag == "td" and (span := dict(attrs).get("colspan")):
            self._spanned = int(span) - 1

    def handle_endtag(self, tag: str) -> None:
        self._tag(tag, -1)

    def handle_data(self, data: str) -> None:
        flows = (self._whole or self._open["table"]) and not self._open["pre"]
        for place, text in enumerate(() if self._open["skipped"] else data.split("\n")):
            if place and not flows:
                self.end_line()
            self._add(f"{' ' * bool(place)}{text}".replace("\t", " ") if flows else text, self.getpos()[0] + place)


def _bare_tag(tag: re.Match[str]) -> str:
    """With only what we read of it. The parser would go to the end of the text from each tag that is left open."""
    if tag[0] == "<":
        return "&lt;"
    span, breaks = _SPAN.search(tag[0]), "\n" * tag[0].count("\n")
    return f"<{tag['name'] or 'wbr'}{f' colspan={span[1]}' if span else ''}{breaks}{' /' * tag[0].endswith('/>')}>"


def _as_heading(underlined: re.Match[str]) -> str:
    """Dashes under a line with figures are a rule between two parts of a block."""
    if underlined[2][0] == "-" and re.search(r"\d|[,;.]", underlined[1]):
        return underlined[0]
    return f"{'#' if underlined[2][0] == '=' else '##'} {underlined[1]}\n"


def _without_page_breaks(lines: list[_Line]) -> list[_Line]:
    """A book's running heads, and the page numbers beside them, can fall in the middle of a block."""
    heads = {place for place, line in enumerate(lines) if not line.level and _RUNNING_HEAD.fullmatch(line.text)}
    beside = {place + step for place in heads for step in (-1, 1)}
    return [x for place, x in enumerate(lines) if place not in heads and not (place in beside and x.text.isdigit())]


def _unhyphenated(lines: list[_Line]) -> list[_Line]:
    """A word that a PDF broke goes back together, and its two lines with it."""
    runs: list[tuple[_Line, list[str]]] = []
    for line in lines:
        parts = runs[-1][1] if runs else [""]
        if parts[-1].endswith("-") and (broken := _HYPHENATED.search(f"{parts[-1][-40:]}\n{line.text[:40]}")):
            is_compound = _compounds().search(fold(f"{broken[1]}-{broken[2]}"))
            parts[-1:] = parts[-1] if is_compound else parts[-1][:-1], line.text
        else:
            runs.append((line, [line.text]))
    return [line._replace(text="".join(parts)) for line, parts in runs]


@cache
def _compounds() -> re.Pattern[str]:
    return re.compile("|".join(toml_asset(f"vocabulary/{lang}.toml")["compounds"] for lang in ("en", "fr")))


def _lines(source: str) -> Iterator[_Line]:
    source = COLOR_CODES.sub("", re.sub(r"\r\n?", "\n", source))
    source = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), source)
    source = _UNDERLINED.sub(_as_heading, source)
    gap = "  " if _COLUMNS_APART.search(source) else " "
    tags = _Tags(whole=bool(_WHOLE_HTML.search(source)) and not _MARKDOWN_HEADING.search(source))
    tags.feed(_TAG.sub(_bare_tag, as_pasted(source)))
    tags.close()
    tags.end_line()
    dokuwiki = "======" in source  # it gives the most signs to the outermost heading
    for text, number, level in tags.lines:
        text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)½", "-1/2", text).translate(_LOOKALIKES))
        text = re.sub(" {2,}", gap, text).strip(" ")
        text = re.sub(r"^(?:> ?)+", "", text)
        if marked := _MARKDOWN_HEADING.fullmatch(text) or _WIKI_HEADING.fullmatch(text):
            text, level = marked[2], 7 - len(marked[1]) if dokuwiki and text[0] == "=" else len(marked[1])
        for pattern, replacement in _MARKUP:
            text = pattern.sub(replacement, text)
        if text := re.sub(r"\s{2,}", gap, text).strip():
            yield _Line(text, number, level)


@cache
def _plain_letter(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0].lower()[0]


def fold(text: str) -> str:
    """In lower case and without accents, letter for letter."""
    return text.lower() if text.isascii() else "".join(map(_plain_letter, text))


def tidy(text: str) -> str:
    """On one line, with no stray cell marks."""
    return " ".join(text.replace("|", " ").replace(DITTO, " ").split())


class Page:
    """`folded` is `text` as patterns see it. An offset into one is the same place in the other."""

    def __init__(self, source: str) -> None:
        lines = _unhyphenated(_without_page_breaks(list(_lines(source))))
        self.text = "\n".join(line.text for line in lines)
        self.folded = fold(self.text)
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
        self._numbers = [line.number for line in lines] or [1]
        self.headings = [
            Heading(at, x.level, tidy(x.text)) for at, x in zip(self._starts, lines, strict=False) if x.level
        ]
        self._heading_starts = [heading.at for heading in self.headings]

    def line_number(self, at: int) -> int:
        """In the file."""
        return self._numbers[min(bisect_right(self._starts, at), len(self._numbers)) - 1]

    def end_of_line(self, at: int) -> int:
        return self._starts[min(bisect_right(self._starts, at), len(self._starts) - 1)] - 1

    def next_heading(self, at: int) -> int:
        later = bisect_right(self._heading_starts, at)
        return self._heading_starts[later] if later < len(self.headings) else len(self.text)

    def headings_over(self, at: int) -> list[Heading]:
        """Those that a place lies under, the nearest first."""
        over: list[Heading] = []
        for place in range(bisect_right(self._heading_starts, at) - 1, -1, -1):
            if not over or self.headings[place].level < over[-1].level:
                over.append(self.headings[place])
            if over[-1].level == 1:
                break
        return over

    def end_of_section(self, heading: Heading) -> int:
        later = (self.headings[n] for n in range(bisect_right(self._heading_starts, heading.at), len(self.headings)))
        return next((other.at for other in later if other.level <= heading.level), len(self.text))
