"""The one-paragraph layout of published adventures: "Orc: CR 1/2; Medium humanoid; HD 1d8+1; hp 5; Init +0; ..."."""

import re
from collections.abc import Iterator
from functools import cache

from .blocks import Block, BlockError, Unread
from .labelled import name_above, type_line
from .page import Page, fold, tidy
from .vocabulary import split_outside_brackets, words

_ANCHOR = re.compile(
    r"[;:]\s*(?:hd|dv)\s*:?\s*\d[^;]{0,80};\s*(?:\d+\s*)?(?:hp|pv)\b|;\s*(?:hd|dv)\s+\d[^;]{0,80}(?:hp|pv)\);"
)
_NAME = re.compile(r"(?:^|\n)([^\n:;]{1,100}?)\s*(?:\(\d{1,3}\))?\s*[:.,]\s(?=[^:]{0,400}\Z)")
_SCORES_END = re.compile(r"\bcha\s*(?:\d+|-)")
_SKILLS_AND_FEATS = re.compile(
    r"\s*\.?\s*(skills\s+and\s+feats|competences\s+et\s+dons|skills|competences|feats|dons|possessions|equipement)\s*:"
    r"((?:[^.]|(?<=ft)\.){0,1500})\.?"
)
_KEYS = {"feats": "feats", "dons": "feats", "possessions": "gear", "equipement": "gear"}
_WHO_IT_IS = re.compile(r", (?:male|female|homme|femme)\b.*", re.IGNORECASE)
_REFERENCE = re.compile(
    r"^([^\n:;]{1,80}?)(?: \(\d{1,3}\))? ?: (?:cr [\d/]{1,5}; )?(?:hp|pv) \d[^;\n]{0,60}[;,] ?"
    r"(?:see |voir |(?:[a-z']{2,20},? ){1,6}(?:p\. ?)?\d{1,3}\.$)",
    re.MULTILINE,
)
_LONGEST = 3000
_BEFORE = 500


@cache
def _abbreviations(lang: str) -> list[tuple[str, re.Pattern[str]]]:
    return [(key, re.compile(rf"(?:{pattern})\b\.?\s*:?\s*")) for key, pattern in words(lang)["abbreviations"].items()]


def _fields(text: str, lang: str) -> dict[str, str]:
    fields: dict[str, str] = {}
    key = ""
    for part in split_outside_brackets(text, ";"):
        labels = ((name, match) for name, pattern in _abbreviations(lang) if (match := pattern.match(fold(part))))
        if found := next((label for label in labels if label[0] not in fields), None):
            key = found[0]
            fields[key] = part if key == "abilities" else part[found[1].end() :]
        elif key == "hit dice" and re.fullmatch(r"\d+ ?(?:hp|pv)", fold(part)):
            fields["hp"] = part
        elif "type" not in fields and (kind := type_line(lang).search(fold(part))):
            fields["type"] = part[kind.start() : kind.end()]
        elif key:  # an attack line has semicolons of its own
            fields[key] += f"; {part}"
    return fields


def _skills_and_feats(page: Page, at: int, fields: dict[str, str]) -> int:
    """Returns where they end."""
    while match := _SKILLS_AND_FEATS.match(page.folded, at):
        text, label = tidy(page.text[match.start(2) : match.end(2)]), match[1].split()
        if len(label) > 1:
            skills, _, feats = text.rpartition(";") if ";" in text or "+" not in text else (text, "", "")
            fields |= {"skills": skills, "feats": feats}
        else:
            fields[_KEYS.get(label[0], "skills")] = text
        at = match.end()
    return at


def references(page: Page) -> Iterator[Unread]:
    """An adventure gives only the hit points of a creature that stands in another book."""
    for match in _REFERENCE.finditer(page.folded):
        yield Unread(tidy(page.text[slice(*match.span(1))]), match.start(), BlockError("only-a-reference"))


def run_in_blocks(page: Page) -> Iterator[Block]:
    previous_end = 0
    for anchor in _ANCHOR.finditer(page.folded):
        at, lang = anchor.start(), "fr" if "dv" in anchor[0] else "en"
        start = max(previous_end, at - _BEFORE)
        named = list(_NAME.finditer(page.text[start : at + 2]))
        lead = next((match for match in reversed(named) if ":" in match[0]), named[-1] if named else None)
        begin = start + lead.end() if lead else max(start, page.text.rfind("\n", start, at))
        name = _WHO_IT_IS.sub("", tidy(lead[1])) if lead else name_above(page, start, begin, lang)
        following = _ANCHOR.search(page.folded, anchor.end(), at + _LONGEST)
        scores = _SCORES_END.search(page.folded, at, following.start() if following else at + _LONGEST)
        end = scores.end() if scores else page.end_of_line(at)
        fields = _fields(page.text[min(begin, at) : end], lang)
        previous_end = _skills_and_feats(page, end, fields)
        yield Block(name, at, previous_end, lang, fields)
