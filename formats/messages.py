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
from .bundle import asset_names, toml_asset
from .lengths import PER_SQUARE, Unit, chosen_unit

LANGUAGES = ("en", "fr")
SLOT = re.compile(r"\{(\w+)(?::(length|[^{}|]*\|[^{}|]*))?\}")
_SPELT_OUT = str.maketrans({"’": "'", "œ": "oe"})
_NUMBERED = re.compile(r"(.+) (\d+)")


def user_language() -> str:
    """From the locale. Anything but French is English."""
    names = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    with suppress(ValueError):
        names.append(locale.getlocale()[0])
    return "fr" if next(filter(None, names), "").lower().startswith("fr") else "en"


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

    def __init__(self, lang: str = "en", plugins: Iterable[Plugin] = ()) -> None:
        if lang not in LANGUAGES:
            raise InvalidValueError(f"unknown language {lang!r}; known: {', '.join(LANGUAGES)}")
        self.lang = lang
        self._sentences = catalogue("en") | catalogue(lang)
        for plugin in plugins:
            self._sentences |= {**plugin.messages.get("en", {}), **plugin.messages.get(lang, {})}

    def __contains__(self, key: str) -> bool:
        return key in self._sentences

    def slots(self, key: str) -> list[str]:
        return [name for name, _ in SLOT.findall(self._sentences[key]) if not name.isdigit()]

    def __call__(self, key: str, /, **values: object) -> str:
        """The sentence with each `{slot}` filled. What fills a slot is never read as a pattern itself."""
        return SLOT.sub(lambda slot: self._filled(slot, values), self._sentences[key])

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

    def length(self, squares: float, otherwise: Unit = "squares") -> str:
        """In the unit of `lengths_in`, if there is one."""
        unit = chosen_unit() or otherwise
        return self(f"terms.length.{unit}", amount=self.number(squares * PER_SQUARE[unit]))

    def name(self, name: str) -> str:
        """A creature, item, spell, condition or other term in this language. Users' own names stay as they are."""
        found = self._sentences.get(f"names.{name.lower()}")
        if found is None:
            numbered = _NUMBERED.fullmatch(name)
            return f"{self.name(numbered[1])} {numbered[2]}" if numbered else name
        return capitalized(found) if name[:1].isupper() else found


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
