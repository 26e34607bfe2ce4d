"""From one block's text to a creature's table and its report."""

import re
from typing import Any

from ..content import Library
from .attacks import read_attacks
from .blocks import Block, BlockError
from .draft import Draft
from .figures import read_figures
from .qualities import entries_of, read_quality
from .specials import Special, read_special
from .spell_lists import read_innate, read_lone_spell, read_spells
from .vocabulary import plain, split_outside_brackets

_RATING = re.compile(r"[ ,(-]+(?:cr|fp) ?:? ?(\d[\d/]*)\)?$", re.IGNORECASE)
_SMALL_WORD = re.compile(r"'S\b|(?<= )(?:Of|The|And|Des?|Du|Les?|La|Aux?|À|Et|[DL](?='))\b")
_EMPTY = ("none", "aucun", "aucune", "see text")


def draft_of(block: Block, library: Library) -> Draft:
    """Raises `BlockError`."""
    name = block.name
    if rated := _RATING.search(name):
        name, block.fields["challenge rating"] = name[: rated.start()], block.fields.get("challenge rating") or rated[1]
    if not name:
        raise BlockError("no-name")
    draft = Draft(block, library, {"name": _in_mixed_case(name)})
    read_figures(draft)
    read_attacks(draft)
    entries = (*entries_of(draft, "special attacks"), *entries_of(draft, "special qualities"))
    for entry in dict.fromkeys(entry for entry in entries if entry.lower() not in _EMPTY):
        _read_ability(draft, entry)
    _read_unlisted_paragraphs(draft)
    for rider in list(draft.named_by):  # such as "plus poison", with no poison among its special attacks
        if rider in draft.named_by and not any(rider in plain(kept, block.lang) for kept in draft.text):
            _read_ability(draft, rider)
    for entry in split_outside_brackets(block.fields.get("gear", ""), "[,;]"):
        draft.keep_as_text(entry)
    if "incorporeal" in draft.table["subtypes"]:
        draft.add("incorporeal")
    draft.table = _without_defaults(draft.table)
    return draft


def _in_mixed_case(name: str) -> str:
    if not name.isupper() and not name.islower():
        return name
    return _SMALL_WORD.sub(lambda word: word[0].lower(), name.title())


def _read_unlisted_paragraphs(draft: Draft) -> None:
    """A creature with a table to itself has the abilities described under it, even those that it forgot to list."""
    for paragraph in draft.block.paragraphs if draft.block.columns == 1 and not draft.block.row else ():
        title = plain(paragraph.name, draft.block.lang)
        if paragraph.kind and draft.block.end <= paragraph.at < draft.block.text_end and title not in draft.consulted:
            draft.consulted.add(title)
            if not any(title in plain(entry, draft.block.lang) for entry in (*draft.automated, *draft.text)):
                _read_ability(draft, paragraph.name)


def _read_ability(draft: Draft, entry: str) -> None:
    said = plain(entry, draft.block.lang)
    title = re.sub(r" ?\(.*| \+?\d.*", "", said)
    if title in draft.table["feats"]:  # later books list feats among the attack options too
        return
    paragraph = draft.paragraph(title)
    if (whole := read_quality(draft, said)) is not None:
        draft.automated.append(entry) if whole else draft.keep_as_text(entry, paragraph)
    elif title in ("spell-like abilities", "spell-like ability", "psionics", "psi-like abilities"):
        if not (paragraph and read_innate(draft, paragraph, psionic=title.startswith("psi"))):
            draft.keep_as_text(entry, paragraph)
    elif title == "spells":
        if not read_spells(draft, paragraph):
            draft.keep_as_text(entry, paragraph)
    else:
        special = Special(draft, said, paragraph)
        if not special.missing if read_special(special) else read_lone_spell(draft, title, paragraph):
            draft.automated.append(entry)
        else:
            draft.keep_as_text(entry, paragraph)
        draft.assume(entry, *dict.fromkeys(special.assumed), missing=tuple(special.missing))


def _without_defaults(data: Any) -> Any:
    if isinstance(data, list):
        return [_without_defaults(part) for part in data]
    if not isinstance(data, dict):
        return data
    kept = ((key, value) for key, value in data.items() if value is not False and (value != [] or key == "lethal"))
    return {key: _without_defaults(value) for key, value in kept}
