"""Sentences by key, in English or French.

A key is its file's name up to the first dot, then its path in that file: `events.poison.toml` adds to `events`.
A slot is `{name}`. `{name:length}` gives a number of squares in the reader's unit, and so does `{2:length}`.
`{name:foe|foes}` is the singular or the plural, as the number in `name` calls for.
"""

import locale
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from ..engine.plugin import Plugin
from ..errors import InvalidValueError
from .agreement import SLOT_START, agreeing, elided
from .bundle import asset_names, toml_asset
from .lengths import PER_SQUARE, Unit, chosen_unit

LANGUAGES = ("en", "fr")
SLOT = re.compile(r"\{(\w+)(?::(length|[^{}|]*\|[^{}|]*))?\}")
_SPELT_OUT = str.maketrans({"’": "'", "œ": "oe"})
_FIVE_FOOT = re.compile(r"\b5-f(?:oo)?t(?= step)")  # the rule's name, which is a length too
_SQUARES = re.compile(r"\b(\d+d)?(\d+)[ \u00a0-](?:squares?|cases?)\b")
_PREFIX = re.compile(r"(?:(\+\d+)|(cold iron|ghost touch|\w+)) ")
_JOINED = re.compile(r" (and|or) ")
_FRENCH_LOCALE = re.compile("fr(?![a-z])|french", re.IGNORECASE)  # Windows spells the language out
_NUMBERED = re.compile(r"(.+) (\d+)")


def user_language() -> str:
    """From the locale. Anything but French is English."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    with suppress(ValueError):
        names.append(locale.getlocale()[0])
    return "fr" if _FRENCH_LOCALE.match(next(filter(None, names), "")) else "en"


def _flattened(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}.{key}")
        else:
            yield f"{prefix}.{key}", value


@cache
def catalogue(lang: str) -> dict[str, str]:
    files = asset_names(f"messages/{lang}")
    return dict(
        entry
        for file in files
        for entry in _flattened(toml_asset(f"messages/{lang}/{file}.toml"), file.partition(".")[0])
    )


class Messages:
    """One language's sentences, with those of a host's plugins. What a language lacks is said in English."""

    def __init__(self, lang: str = "en", plugins: Iterable[Plugin] = (), *, unit: Unit = "squares") -> None:
        """`unit` is that of its lengths, outside any `lengths_in`."""
        if lang not in LANGUAGES:
            raise InvalidValueError(f"unknown language {lang!r}; known: {', '.join(LANGUAGES)}")
        self.lang, self._unit = lang, unit
        self._sentences = catalogue("en") | catalogue(lang)
        for plugin in plugins:
            self._sentences |= {**plugin.messages.get("en", {}), **plugin.messages.get(lang, {})}

    def __contains__(self, key: str) -> bool:
        return key in self._sentences

    def slots(self, key: str) -> list[str]:
        return [name for name, _ in SLOT.findall(self._sentences[key]) if not name.isdigit()]

    def __call__(self, key: str, /, **values: object) -> str:
        """The sentence with each `{slot}` filled. What fills a slot is never read as a pattern itself."""
        if self.lang == "fr":
            sentence, agreed = agreeing(self._sentences, key, values)
            return elided(SLOT.sub(lambda slot: SLOT_START + self._filled(slot, agreed), sentence))
        sentence = self._sentences[key]
        if "5-f" in sentence and chosen_unit() not in (None, "feet"):
            sentence = _FIVE_FOOT.sub("{1:length}", sentence)
        return SLOT.sub(lambda slot: self._filled(slot, values), sentence)

    def _filled(self, slot: re.Match[str], values: Mapping[str, object]) -> str:
        name, form = slot.groups()
        value = values.get(name, name if form and name.isdigit() else slot[0])
        if form is None:
            return str(value)
        number = _number_in(value)
        if form == "length":
            return str(value) if number is None else self.length(number)
        is_singular = number is not None and (abs(number) < 2 if self.lang == "fr" else abs(number) == 1)
        return str(form.split("|")[0 if is_singular else 1])

    def number(self, value: float) -> str:
        """To one decimal, if it has any."""
        return f"{value:.1f}".removesuffix(".0").replace(".", "," if self.lang == "fr" else ".")

    def length(self, squares: float) -> str:
        unit = chosen_unit() or self._unit
        return self(f"terms.length.{unit}", amount=self.number(squares * PER_SQUARE[unit]))

    def with_lengths(self, prose: str) -> str:
        """Prose that counts in squares, such as a rule's text, in the reader's unit."""

        def converted(found: re.Match[str]) -> str:
            return f"{found[1]}{found[2]} × {self.length(1)}" if found[1] else self.length(int(found[2]))

        return prose if (chosen_unit() or self._unit) == "squares" else _SQUARES.sub(converted, prose)

    def name(self, name: str) -> str:
        """A creature, item, spell, condition or other term in this language. Users' own names stay as they are."""
        found = self._sentences.get(f"names.{name.lower()}")
        if found is None:
            numbered = _NUMBERED.fullmatch(name)
            return f"{self.name(numbered[1])} {numbered[2]}" if numbered else self._improved(name) or self._joined(name)
        return capitalized(found) if name[:1].isupper() else found

    def _improved(self, name: str) -> str:
        """An item of ours under prefixes, which French puts after it: "+1 silver dagger". Empty for anything else."""
        rest, after = name.lower(), list[str]()
        while self.lang == "fr" and f"names.{rest}" not in self and (found := _PREFIX.match(rest)):
            if (suffix := found[1] or self._sentences.get(f"agreement.suffix.{found[2]}")) is None:
                break
            rest, after = rest[found.end() :], [suffix, *after]
        item = self._sentences.get(f"names.{rest}") if after else None
        said = " ".join((item, *after)) if item else ""
        return capitalized(said) if name[:1].isupper() else said

    def _joined(self, name: str) -> str:
        """Terms of ours joined by "and" or "or", as in "silver and magic". Anything else stays as it is."""
        parts = [self._sentences.get(f"names.{part}") for part in _JOINED.split(name)]
        return " ".join(filter(None, parts)) if all(parts) else name


def _number_in(value: object) -> float | None:
    try:
        return float(str(value).replace(",", "."))
    except ValueError:
        return None


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def folded(text: str) -> str:
    """For searching: without case or accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold().translate(_SPELT_OUT)))
