"""Spell-like abilities, psionics and spell lists. A spell that we lack is kept as text."""

import re

from ..content import Table
from .blocks import Paragraph
from .clauses import COUNT, count, dc_in
from .draft import Draft
from .vocabulary import plain, split_outside_brackets

_HOW_OFTEN = re.compile(
    rf"(at will|always active|(?:{COUNT})(?: times)?(?: ?/ ?| per )(?:day|week|month|year))(?: each)? ?[-:]"
)
_IN_A_SENTENCE = re.compile(rf"({COUNT})(?: times)? per day|at will")
_LEVEL = re.compile(r"(?<![\w/(])(\d)(?:st|nd|rd|th|er|e)? ?(?:\([^()]{0,20}\))? ?[-:]")
_CASTER_LEVEL = re.compile(
    r"(?:caster|manifester) level:? (\d{1,2})|(\d{1,2})(?:st|nd|rd|th)-level|level (\d{1,2}) caster"
)
_CASTING_SCORES = {"wizard": "int", "cleric": "wis", "druid": "wis", "ranger": "wis", "paladin": "wis", "adept": "wis"}


def _caster_level(draft: Draft, name: str, text: str) -> int:
    if match := _CASTER_LEVEL.search(re.sub(r"\([^()]*\)", "", text)) or _CASTER_LEVEL.search(text):
        return max(1, int(next(filter(None, match.groups()))))
    draft.assume(name, "caster level")
    return max(1, draft.table["racial_hit_dice"] + draft.table["class_levels"])


def _add(draft: Draft, entry: str, **power: object) -> None:
    name = re.sub(r" ?\(.*|^and | (?=')", "", entry).strip(" .-")
    if re.match(r"\d|(?:effective )?(?:caster|manifester) level|(?:the )?save dc|$", name):
        return
    # A domain spell is marked with a raised D, and some spells go under a wizard's name.
    known = next(
        (n for n in (name, name.removesuffix("d"), re.sub(r"^\w+'s ", "", name)) if draft.library.is_a_spell(n)), None
    )
    if known is None:
        draft.keep_as_text(name)
        return
    own: Table = {"spell": known, **{key: value for key, value in power.items() if value is not None}}
    if (dc := dc_in(entry)) is not None:
        own["dc"] = dc
    if level := _CASTER_LEVEL.search(entry):
        own["caster_level"] = max(1, int(next(filter(None, level.groups()))))
    draft.table.setdefault("spells", []).append(own)
    draft.automated.append(known)


def _sections(pattern: re.Pattern[str], text: str) -> list[tuple[str, list[str]]]:
    """Each heading of a list, with the entries that follow it."""
    _, *parts = pattern.split(text)
    lists = (split_outside_brackets(body, r"\.(?: |$)| (?=(?:caster|manifester) level)")[:1] for body in parts[1::2])
    return [(head, split_outside_brackets("".join(body), "[,;]")) for head, body in zip(parts[::2], lists, strict=True)]


def read_innate(draft: Draft, paragraph: Paragraph, *, psionic: bool) -> bool:
    """Whether it found any."""
    text = plain(paragraph.text, draft.block.lang)
    shared = {"kind": "sp", "psionic": psionic or None}
    sections = _sections(_HOW_OFTEN, text)
    if not sections:  # "Once per day it can use blur, as the spell."
        for sentence in text.split(". "):
            names = [
                name
                for name in draft.library.names("spell")
                if re.search(rf"\b{re.escape(name)} (?:spell|\()", sentence)
            ]
            if (said := _IN_A_SENTENCE.search(sentence)) and names:
                sections.append((said[0], [max(names, key=len) + "".join(re.findall(r" \([^()]*\)", sentence)[:1])]))
        if sections:
            draft.keep_as_text(paragraph.name, paragraph)
    level = _caster_level(draft, paragraph.name, text) if sections else 1
    for often, entries in sections:
        times = re.match(COUNT, often)
        for entry in entries:
            _add(draft, entry, **shared, caster_level=level, uses=times and count(times[0]))
    return bool(sections)


def read_lone_spell(draft: Draft, name: str, paragraph: Paragraph | None) -> bool:
    """An ability that goes by a spell's name, such as "dimension door". Returns whether it is now among its powers."""
    if any(power["spell"] == name for power in draft.table.get("spells", ())):
        return True
    text = plain(paragraph.text, draft.block.lang) if paragraph else ""
    often = _IN_A_SENTENCE.search(text)
    if not (paragraph and often and "spell" in text and draft.library.is_a_spell(name)):
        return False
    uses, level = count(often[1]) if often[1] else None, _caster_level(draft, name, text)
    _add(draft, f"{name} ({text})", kind=paragraph.kind or "sp", caster_level=level, uses=uses)
    return True


def read_spells(draft: Draft, about: Paragraph | None) -> bool:
    """Whether it found a list."""
    titled = ((plain(p.name, draft.block.lang), p) for p in draft.block.paragraphs)
    title, listed = next(
        ((title, p) for title, p in titled if re.search("spells (?:known|prepared)", title)), ("", None)
    )
    if listed is None:
        return False
    text = plain(listed.text, draft.block.lang)
    header, _, lists = text.partition(")")
    level = _caster_level(draft, listed.name, f"{plain(about.text, draft.block.lang) if about else ''} {header}")
    ability = next((score for name, score in _CASTING_SCORES.items() if name in title), "cha")
    slots = re.search(r"\d{1,2}(?:/\d{1,2})+", header) if "known" in title else None
    if slots:
        draft.add("spell-slots", by_level=[int(each) for each in slots[0].split("/")])
    for _, entries in _sections(_LEVEL, lists):
        for entry in entries:
            times = re.search(r"\((\d)\)", entry)
            _add(
                draft,
                entry,
                kind="spell",
                caster_level=level,
                ability=ability,
                uses=None if slots else int(times[1]) if times else 1,
            )
    return True
