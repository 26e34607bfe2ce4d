"""The usual layout: a label before each value, in a table of one creature or several, or a line at a time."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from .blocks import Block, BlockError, Unread
from .page import DITTO, Page, fold, tidy
from .vocabulary import words

_HIT_POINTS = re.compile(r"\(\s*\d+\s*(?:hp|pv|hit points)")
_DICE = re.compile(r"[\s|]*(?:\d[\d/]*\s*)?d\s?\d")
_CELL = re.compile(r"[ \n]*\|")
_FIGURE = re.compile(r" +[-+\d]")
_AS_THE_FIRST = re.compile(r"\(?(?:same as|comme|idem)\b")
_ALIGNMENT = re.compile(r"(?:(?:always|usually|often) )?(?:[lnc][gne]|n) ")
_LONGEST_VALUE = 1200
"""For each creature. A label farther on than this belongs to something else."""
_LONGEST_NAME = 80
_HEADER = 900
_UNLABELLED = {
    "abilities": re.compile(r"^[| ]*+(?:str|for)\W{1,4}(?:dex.*\n|\d+\W{1,4}dex).*", re.MULTILINE),
    "saves": re.compile(r"^[| ]*+(?:fort|ref|vig)\w*:? ?[-+]\d.*", re.MULTILINE),
}
_OPENING = ("name", "size", "type", "subtypes")
_CLOSING = ("alignment", "advancement", "level adjustment")


@cache
def _labels(lang: str) -> tuple[re.Pattern[str], list[str]]:
    """A label may be broken over lines anywhere."""
    listed = words(lang)["labels"]
    each = ("(" + pattern.replace(" ", r"\s*").replace("/", r"\s*/\s*") + ")" for pattern in listed.values())
    return re.compile(rf"(?<![\w'/])(?:{'|'.join(each)})(?![a-z/])(?:\s*:)?"), list(listed)


def _fields_in(page: Page, lang: str) -> Iterator[tuple[str, int, int]]:
    """Each label, with where it starts and ends.

    Without a colon, a label starts its line, and a cell or a figure follows. In a block that has no colons at all,
    anything may follow.
    """
    pattern, keys = _labels(lang)
    last, bare, capital = None, False, True
    for match in pattern.finditer(page.folded):
        key, before = keys[(match.lastindex or 1) - 1], page.folded[max(0, match.start() - 3) : match.start()]
        has_colon, upper = match[0].endswith(":"), page.text[match.start()].isupper()
        if key == "hit dice" and _DICE.match(page.folded, match.end()):
            bare, capital = not has_colon and not _CELL.match(page.folded, match.end()), upper
        fits = _CELL.match(page.folded, match.end()) or _FIGURE.match(page.folded, match.end())
        # A value may repeat its own label: "Armor Class: AC 23".
        starts = before.rstrip(" |")[-1:] in ("", "\n") and key != last
        if has_colon or (starts and (fits or (bare and upper == capital))):
            yield (last := key), match.start(), match.end()


def _end_of_last_value(page: Page, start: int) -> int:
    """Its line, and the next ones for as long as it is plainly unfinished."""
    end = page.end_of_line(start)
    while end < min(page.next_heading(start) - 1, start + _LONGEST_VALUE):
        so_far = page.text[start:end].rstrip(" |")
        if so_far.strip() and not so_far.endswith(",") and so_far.count("(") <= so_far.count(")"):
            break
        end = page.end_of_line(end + 1)
    return end


def _spans(
    page: Page, labels: list[tuple[str, int, int]], first: int, above: Iterable[str]
) -> dict[str, tuple[int, int]]:
    """Where each value lies, in the block that goes on from one label. `above` are those that it has had."""
    spans: dict[str, tuple[int, int]] = {}
    room = _LONGEST_VALUE * max(1, len(_HIT_POINTS.findall(page.folded, labels[first][2], labels[first][2] + _HEADER)))
    for place in range(first, len(labels)):
        key, _, start = labels[place]
        following, stop, _ = labels[place + 1] if place + 1 < len(labels) else ("hit dice", 0, 0)
        closed = key in _CLOSING and following not in _CLOSING
        if (
            closed
            or following in (*spans, *above, *_OPENING, key, "hit dice")
            or stop > min(start + room, page.next_heading(start))
        ):
            spans[key] = start, _end_of_last_value(page, start)
            break
        spans[key] = start, stop
    return spans


def _add_unlabelled(page: Page, spans: dict[str, tuple[int, int]]) -> None:
    """Scores and saves name themselves, so their lines may go without a label."""
    start, end = min(low for low, _ in spans.values()), max(high for _, high in spans.values())
    for key, pattern in _UNLABELLED.items():
        if key not in spans and (match := pattern.search(page.folded, start, min(end + 200, page.next_heading(start)))):
            spans |= {
                other: (low, match.start()) for other, (low, high) in spans.items() if low <= match.start() < high
            }
            spans[key] = match.span()


def _more_qualities(page: Page, spans: dict[str, tuple[int, int]], end: int, lang: str) -> tuple[list[str], int]:
    """Lines such as "SR: 12", in a block or right under it, which no value may swallow. Also where they end."""
    label = re.compile(rf"^[| ]*+(?:{words(lang)['more-qualities']}) ?[:|]", re.MULTILINE)
    starts: list[tuple[re.Match[str], int]] = []
    for key, (low, high) in spans.items():
        if inside := [line for line in label.finditer(page.folded, low, high) if _is_capital(page, line)]:
            spans[key] = low, inside[0].start()
            starts += zip(inside, [*(line.start() for line in inside[1:]), high], strict=True)
    while (line := label.match(page.folded, end + 1)) and page.end_of_line(end + 1) - end < _LONGEST_NAME:
        if page.text[page.end_of_line(end + 1) - 1] == "." and "ft" not in page.folded[end : page.end_of_line(end + 1)]:
            break  # the paragraph of an ability
        starts.append((line, end := page.end_of_line(end + 1)))
    said = (page.text[line.end() if line[1] else line.start() : stop] for line, stop in starts)
    return [tidy(quality.replace(":", " ", 1)) for quality in said], end


def _is_capital(page: Page, line: re.Match[str]) -> bool:
    return page.text[line.start() : line.end()].lstrip("| ")[0].isupper()


def _cells(value: str, count: int) -> list[str]:
    if count == 1:
        return [tidy(value)]
    cells: list[str] = []
    for cell in value.split("|") if "|" in value else re.split(r" {2,}", value.strip()):
        cells.append(cells[-1] if cells and cell.strip() == DITTO else tidy(cell))
    cells = cells if cells[0] else cells[1:]
    filled = [cell for cell in cells if cell]
    # One value for the whole row is each creature's.
    return filled * count if len(filled) == 1 and len(cells) < count else [*cells, *[""] * count][:count]


@cache
def type_line(lang: str) -> re.Pattern[str]:
    return re.compile(words(lang)["type-line"].replace(" ", r"\s+"))


def _is_a_name(text: str, lang: str) -> bool:
    junk = text.casefold() in words(lang)["not-names"]
    return 0 < len(text) <= _LONGEST_NAME and not junk and not text.endswith((".", ":")) and any(map(str.isalpha, text))


def name_above(page: Page, start: int, end: int, lang: str) -> str:
    """The line just before a place if it can be a name, else the nearest heading that can."""
    lines = (tidy(line) for line in reversed(page.text[start:end].split("\n")))
    nearest = next((line for line in lines if line and line.casefold() not in words(lang)["not-names"]), "")
    titles = (heading.title for heading in page.headings_over(end))
    return next((name for name in (nearest, *titles) if _is_a_name(name, lang)), "")


def _names(page: Page, start: int, end: int, count: int, lang: str) -> list[str]:
    header = page.text[start:end]
    cells = [cell.strip() for cell in re.split(r"\|| {2,}", header) if tidy(cell)][-count:] if count > 1 else []
    if len(cells) == count:
        # The first cell runs back into whatever stands above the table.
        cells[0] = "\n".join(cells[0].split("\n")[-len(cells[1].split("\n")) :])
        if all(_is_a_name(tidy(cell), lang) for cell in cells):
            return [tidy(cell) for cell in cells]
    name = name_above(page, start, end, lang)
    return [f"{name} {number}" for number in range(1, count + 1)] if count > 1 else [name]


def _header(page: Page, labels: list[tuple[str, int, int]], first: int, floor: int) -> dict[str, tuple[int, int]]:
    """The labels that stand just above the Hit Dice, with where each starts and ends."""
    header: dict[str, tuple[int, int]] = {}
    for place in range(first - 1, -1, -1):
        key, start, end = labels[place]
        near = page.text.count("\n", end, labels[place + 1][1]) <= 2 or key == "type"
        if start < max(floor, labels[first][1] - _HEADER * 3) or key in header or not near:
            break
        if key not in (*_OPENING, "challenge rating", "alignment") or page.next_heading(start) < labels[first][1]:
            break
        header[key] = start, end
    return header


def labelled_blocks(page: Page, lang: str) -> Iterator[Block | Unread]:
    labels, previous_end = list(_fields_in(page, lang)), 0
    for first, (key, at, after) in enumerate(labels):
        if key != "hit dice":
            continue
        header = _header(page, labels, first, previous_end)
        spans = _spans(page, labels, first, header)
        if not _DICE.match(page.folded, after) and not {"armor class", "abilities", "initiative"} <= set(spans):
            continue  # a template's "Hit Dice: Increase to d12"
        if len(spans) < 3:
            continue
        _add_unlabelled(page, spans)
        count = max(1, len(_HIT_POINTS.findall(page.folded, *spans[key])))
        start = max(previous_end, at - _HEADER * count, *(h.at for h in page.headings_over(at)[:1]))
        types = list(type_line(lang).finditer(page.folded, start, at))[-count:]
        types = (
            types if types and not page.text[types[-1].end() : at].strip(f" |\n.{DITTO}") else _last_if_near(types, at)
        )
        above = min([*(at for at, _ in header.values()), types[0].start() if types else at])
        line_start = page.folded.rfind("\n", max(0, above - _LONGEST_NAME), above) + 1
        above = line_start if _ALIGNMENT.fullmatch(page.folded, line_start, above) else above
        names = _names(page, start, max(start, above), count, lang)
        ends = dict(zip(header, [at, *(label for label, _ in header.values())], strict=False))
        spans = {
            key: (low, min(page.end_of_line(low), ends[key]))
            for key, (_, low) in header.items()
            if key != "type" or not types
        } | spans
        previous_end = max(end for _, end in spans.values())
        more, previous_end = _more_qualities(page, spans, previous_end, lang) if count == 1 else ([], previous_end)
        values = {key: _cells(page.text[low:high], count) for key, (low, high) in spans.items()}
        if count > 1 and not all(len(_HIT_POINTS.findall(cell.lower())) == 1 for cell in values[key]):
            yield Unread(names[0], at, BlockError("columns-run-together"))
            continue
        for column, name in enumerate(names):
            fields = {
                key: cells[0 if _AS_THE_FIRST.match(fold(cells[column])) else column] for key, cells in values.items()
            }
            if more:
                fields["special qualities"] = "; ".join((fields.get("special qualities", ""), *more))
            if types:
                fields["type"] = tidy(page.text[slice(*types[min(column, len(types) - 1)].span())])
            yield Block(fields.pop("name", "") or name, at, previous_end, lang, fields, column, count)


def headless_blocks(page: Page, lang: str) -> Iterator[Unread]:
    """Each Armor Class with ability scores soon after it. If no block holds it, its Hit Dice are lost or misspelt."""
    labels = list(_fields_in(page, lang))
    for place, (key, at, after) in enumerate(labels):
        rest = {key for key, start, _ in labels[place + 1 : place + 12] if start < at + _LONGEST_VALUE}
        if (
            key == "armor class"
            and {"saves", "abilities"} <= rest
            and re.match(r"[\s|]*\d", page.folded[after : after + 9])
        ):
            start = max(0, at - _HEADER // 3)
            kinds = list(type_line(lang).finditer(page.folded, start, at))
            name = name_above(page, start, kinds[-1].start(), lang) if kinds else ""
            yield Unread(name, at, BlockError("no-field", field="hit dice"))


def _last_if_near(types: list[re.Match[str]], at: int) -> list[re.Match[str]]:
    """Another row, such as "Natural lycanthrope", may stand between the type and the Hit Dice."""
    return types if types and at - types[-1].end() < _LONGEST_NAME * len(types) else []
