"""The layout of later 3.5 books, by section: "Init +2; Senses ...", "AC 15", "hp 33 (6 HD)", "Melee ..."."""

import re
from collections.abc import Iterator
from functools import cache

from .blocks import Block, Paragraph
from .labelled import name_above, type_line
from .page import Page, fold, tidy
from .vocabulary import split_outside_brackets, words

_ANCHOR = re.compile(
    r"\bhp:? ?\d[^()\n]{0,40}\((?:\d[\d/]{0,4} ?hd\)|(?=\d+d\d[^()\n]{0,40}\)[\s\S]{0,900}?\b(?:grp|grapple)\b))"
)
_INITIATIVE = re.compile(r"^[| ]*init(?:iative)?:? ?[-+]? ?\d", re.MULTILINE)
_HIT_POINTS_FIRST = re.compile(r"(?<![^\n])(?:.{1,200}\n){1,4}init(?:iative)?:? ?[-+]? ?\d")
"""The last books put the hit points under the name, and the type after them."""
_SECTION = re.compile(r"defen[sc]es?|offen[sc]e|statistics|tactics|ecology")
_PARAGRAPH = re.compile(r"[a-z][a-z' ,/-]{1,48}\((?:ex|su|sp|ps)\)|special abilities$")
_UNFINISHED = re.compile(r"(?:[,;:]|\band|\bor)$")
_BONUS_THEN_DAMAGE = re.compile(r"([-+] ?\d{1,3})(?: each)?(?: melee| ranged)?( touch)?(?: each)? ?\(", re.IGNORECASE)
_BEFORE, _AFTER = 900, 4000
_STRAY_LINES = 4
"""So many lines with no label may stand between two that have one."""


@cache
def _labels() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (key, re.compile(rf"(?:{label})(?:(?<![a-z])|(?![a-z])) ?:? ?"))
        for key, label in words("en")["sections"].items()
    ]


def _labelled(text: str) -> tuple[str, str] | None:
    folded = fold(text)
    return next(((key, text[match.end() :]) for key, label in _labels() if (match := label.match(folded))), None)


def _has(statements: list[str], label: str) -> bool:
    return any(statement.lower().startswith(label) for statement in statements)


def _statements(page: Page, start: int, anchor: int) -> tuple[list[str], int]:
    """The block's lines, each with those that it wraps onto, and where it ends."""
    statements: list[str] = []
    strays: list[str] = []
    at = end = start
    while at < min(len(page.text), anchor + _AFTER) and len(strays) <= _STRAY_LINES:
        line, at = tidy(page.text[at : page.end_of_line(at)]), page.end_of_line(at) + 1
        folded, last = fold(line), statements[-1] if statements else ""
        again = _INITIATIVE.match(folded) or _ANCHOR.match(folded)
        if statements and at > anchor and (_PARAGRAPH.match(folded) or (again and _has(statements, folded[:2]))):
            break
        if _SECTION.fullmatch(folded) or (start == anchor and len(statements) == 1 and type_line("en").search(folded)):
            continue
        wraps = last.count("(") > last.count(")") or last.endswith(",") or (line[:1].islower() and not last.islower())
        if _labelled(line) and not (wraps and statements and not folded.startswith("hp")):
            statements[-1:] = [*([" ".join((last, *strays))] if statements else []), line]
            strays, end = [], at - 1
        elif not strays and statements and (wraps or _UNFINISHED.search(last) or re.match(r"[-+(\d]", line)):
            statements[-1], end = f"{last} {line}", at - 1
        else:
            strays.append(line)
    return statements, end


def _values(statements: list[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for statement in statements:
        key = "special qualities"
        for place, part in enumerate(split_outside_brackets(statement, ";")):
            if (found := _labelled(part)) and not (place and key in ("spells", "spell-like abilities")):
                key, value = found
                values.setdefault(key, []).append(value)
            elif key in ("hp", "saves", "immune", "resist", "speed", "initiative"):
                values.setdefault("special qualities", []).append(part)
            else:
                values.setdefault(key, [""])[-1] += f"; {part}"
    return values


def _attacks(values: dict[str, list[str]]) -> str:
    routines = (
        _BONUS_THEN_DAMAGE.sub(rf"\1 {mode}\2 (", line).removesuffix(" or")
        for mode in ("melee", "ranged")
        for line in values.get(mode, ())
    )
    return re.sub(r"\band or\b", "and", " or ".join(routines))


def _spell_lists(values: dict[str, list[str]]) -> Iterator[Paragraph]:
    for key in ("spell-like abilities", "spells"):
        for listed in values.get(key, ()):
            title, _, text = re.sub(r"\b[CM]L ?(?=\d)", "caster level ", listed, flags=re.IGNORECASE).partition("(")
            daily = dict(re.findall(r"\b(\d)(?:st|nd|rd|th)? \((\d\d?)/day\)", text.lower()))
            slots = "/".join(daily.get(str(level), "0") for level in range(int(max(daily)) + 1)) if daily else ""
            yield Paragraph(title.strip() if key == "spells" else key, None, f"({slots} {text}")


def _fields(values: dict[str, list[str]]) -> dict[str, str]:
    def joined(key: str, prefix: str = "") -> str:
        return ", ".join(prefix + value for value in values.get(key, ()))

    fields = {key: joined(key) for key in values}
    hit_points = re.match(r"(\d+)[^(]*\((?:(\d[\d/]*) ?hd|([^()]*))\)(.*)", joined("hp").lower())
    if hit_points:
        fields["hit dice"] = f"{hit_points[3] or f'{hit_points[2]}d8'} ({hit_points[1]} hp)"
    senses = split_outside_brackets(joined("senses"), "[,;]")
    skills = [sense for sense in senses if re.match(r"(?:listen|spot) ?[-+]", sense.lower())]
    qualities = (
        *(sense for sense in senses if sense not in skills),
        hit_points[4] if hit_points else "",
        joined("immune", "immunity to "),
        joined("resist", "resistance to "),
        joined("special qualities"),
    )
    lists = (key for key in ("spell-like abilities", "spells") if key in values)
    return fields | {
        "full attack": _attacks(values),
        "skills": ", ".join((*skills, joined("skills"))),
        "special attacks": ", ".join((joined("special attacks"), *lists)),
        "special qualities": ", ".join(qualities),
    }


def sectioned_blocks(page: Page) -> Iterator[Block]:
    previous_end = 0
    for anchor in _ANCHOR.finditer(page.folded):
        openings = list(_INITIATIVE.finditer(page.folded, max(previous_end, anchor.start() - _BEFORE), anchor.start()))
        if openings:
            at = openings[-1].start()
        elif _HIT_POINTS_FIRST.match(page.folded, anchor.start()):
            at = anchor.start()
        else:
            continue
        start = max(previous_end, at - _BEFORE)
        statements, previous_end = _statements(page, at, anchor.start())
        values = _values(statements)
        fields = _fields(values)
        kinds = list(type_line("en").finditer(page.folded, start, at))
        if kind := type_line("en").search(page.folded, at, at + 300) if at == anchor.start() else kinds and kinds[-1]:
            fields["type"] = tidy(page.text[slice(*kind.span())])
        # A line for race and class may stand between the name, which ends in its rating, and the type.
        rated = re.findall(r"(?im)^(.{0,80}?)[\s|(]+(cr ?[\d/]+)\)?[| ]*$", page.text[max(start, at - 300) : at])
        above = page.text.rfind("\n", start, kinds[-1].start() if kinds else at)
        name = tidy(" ".join(rated[-1])) if rated else name_above(page, start, max(start, above), "en")
        yield Block(name, at, previous_end, "en", fields, paragraphs=list(_spell_lists(values)))
