"""French for sentences that arrive finished, in English: plain errors of ours, and those of libraries and the system.

`messages/fr/errors*.toml` gives each English pattern its French. In a pattern, `{}` stands for text to keep and `{*}`
for a sentence to reword in its turn. The French takes them by number, from `{0}`. The sentences of `refusals` and
`mistakes` serve as patterns too, for where another error quotes one.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from .messages import SLOT, Messages, capitalized, catalogue

_GAP = re.compile(r"\{(\*?)\}")
_CITATION = re.compile(r"(?<=\.) \[[\w.-]{1,80}\]$")  # of the rule behind a refusal
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+")
_JOINTS = {": ": "\u00a0: ", "; ": "\u202f; "}
_QUOTING_SLOTS = ("fault", "cause", "hint", "what", "distance", "limit")
_DEEPEST = 12


class _Pattern(NamedTuple):
    words: list[str]
    """The fixed text before, between and after its gaps."""
    gaps: list[tuple[str, str]]
    """The slot that each fills, and whether it is to "keep", to "reword" or a "name"."""
    key: str


def in_french(text: str) -> str:
    """What no pattern fits stays as it is."""
    return "\n".join(_reworded(line, _DEEPEST) for line in text.split("\n"))


def _reworded(text: str, depth: int) -> str:
    if not depth:
        return text
    for pattern in _patterns():
        if (found := _fitted(pattern, text)) is not None:
            values = {slot: _value(part, how, depth) for (slot, how), part in zip(pattern.gaps, found, strict=True)}
            return _french()(pattern.key, **values)
    if cited := _CITATION.search(text):
        return _reworded(text[: cited.start()], depth - 1) + cited[0]
    joint = min((joint for joint in _JOINTS if joint in text), key=text.find, default=None)
    if joint is None:
        return text
    before, _, after = text.partition(joint)
    parts = [_reworded(part, depth - 1) for part in (before, after)]
    return text if parts == [before, after] else _JOINTS[joint].join((parts[0].rstrip("\u00a0\u202f"), parts[1]))


def _value(text: str, how: str, depth: int) -> str:
    if _THOUSANDS.fullmatch(text):
        return text.replace(",", "\u202f")
    return _reworded(text, depth - 1) if how == "reword" else _french().name(text) if how == "name" else text


def _fitted(pattern: _Pattern, text: str) -> list[str] | None:
    """What stands in each gap. It never backtracks, since a stranger's file may be quoted at any length."""
    if not pattern.gaps:
        return [] if text == pattern.words[0] else None
    first, *middle, last = pattern.words
    if not text.startswith(first) or not text[len(first) :].endswith(last):
        return None
    rest, found = text[len(first) : len(text) - len(last)], []
    for words in middle:
        part, met, rest = rest.partition(words) if words else ("", " ", rest)
        if not met:
            return None
        found.append(part)
    found.append(rest)
    # Without this, a pattern that opens with a gap would swallow the file's name and all else that precedes it.
    is_greedy = found[0].endswith(": ") if pattern.gaps[0][1] == "reword" else ": " in found[0]
    return None if not first and is_greedy else found


@cache
def _french() -> Messages:
    return Messages("fr")


@cache
def _patterns() -> list[_Pattern]:
    """Those with the most fixed text first."""
    return sorted((*_own_patterns(), *_quoted_patterns()), key=lambda pattern: -sum(map(len, pattern.words)))


def _own_patterns() -> Iterator[_Pattern]:
    for key in (key for key in catalogue("fr") if key.startswith("errors.")):
        pieces = _GAP.split(key.removeprefix("errors."))
        yield _Pattern(
            pieces[::2], [(str(n), "reword" if star else "keep") for n, star in enumerate(pieces[1::2])], key
        )


def _quoted_patterns() -> Iterator[_Pattern]:
    for key, sentence in catalogue("en").items():
        is_refusal = key.startswith("refusals.")
        if is_refusal or (key.startswith("mistakes.") and not sentence.startswith("{file}")):
            pieces = SLOT.split(capitalized(sentence) if is_refusal else sentence)
            otherwise = "name" if is_refusal else "keep"
            gaps = [(slot, "reword" if slot in _QUOTING_SLOTS else otherwise) for slot in pieces[1::3]]
            if any(letter.isalpha() for letter in "".join(pieces[::3])):
                yield _Pattern(pieces[::3], gaps, key)
