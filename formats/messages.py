"""Sentences by key, in English or French.

A key is its file's name up to the first dot, then its path in that file: `events.poison.toml` adds to `events`.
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

LANGUAGES = ("en", "fr")
_SLOT = re.compile(r"\{(\w+)\}")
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
        return _SLOT.findall(self._sentences[key])

    def __call__(self, key: str, /, **values: object) -> str:
        """The sentence with each `{slot}` filled. What fills a slot is never read as a pattern itself."""
        return _SLOT.sub(lambda slot: str(values.get(slot[1], slot[0])), self._sentences[key])

    def name(self, name: str) -> str:
        """A creature, item, spell, condition or other term in this language. Users' own names stay as they are."""
        found = self._sentences.get(f"names.{name.lower()}")
        if found is None:
            numbered = _NUMBERED.fullmatch(name)
            return f"{self.name(numbered[1])} {numbered[2]}" if numbered else name
        return capitalized(found) if name[:1].isupper() else found


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def folded(text: str) -> str:
    """For searching: without case or accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold().translate(_SPELT_OUT)))
