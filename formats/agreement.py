"""French grammar that depends on what fills a slot: elision, and the gender of a creature.

`messages/fr/agreement.toml` has the genders that are known. For any other name, the usual sentence agrees with nothing.
"""

import re
from collections.abc import Mapping

_BEFORE_A_VOWEL = re.compile(r"\b([Dd]|[Qq]u)e \x00(?=[aeiouàâéèêîïôœ])", re.IGNORECASE)
_NUMBER_OR_LEVEL = re.compile(r"(?: de niveau)? \d+$")
SLOT_START = "\x00"
"""Marks where a slot's value begins, since only there may the sentence have left an elision undone."""


def elided(sentence: str) -> str:
    return _BEFORE_A_VOWEL.sub(r"\1’", sentence).replace(SLOT_START, "")


def agreeing(sentences: Mapping[str, str], key: str, values: Mapping[str, object]) -> tuple[str, Mapping[str, object]]:
    """A sentence about a `creature` and its `condition`, with the one agreeing with the other if that can be done."""
    if (better := sentences.get(f"agreement.sentence.{key}")) is None:
        return sentences[key], values
    gender = sentences.get(f"agreement.gender.{_NUMBER_OR_LEVEL.sub('', str(values.get('creature'))).lower()}")
    feminine = sentences.get(f"agreement.feminine.{values.get('condition')}")
    if gender is None or feminine is None:
        return sentences[key], values
    return better, {**values, "condition": feminine} if gender == "f" else values
