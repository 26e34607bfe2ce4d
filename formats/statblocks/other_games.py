"""Stat blocks of other games and editions, which are refused by name rather than misread."""

import re
from collections.abc import Iterator

from .blocks import BlockError, Unread
from .page import Page

_SIGNS = {
    "Pathfinder": r"\b(?:cmb|bmo)\b\W{0,4}[-+]?\d[^\n]{0,80}\s{0,3}\b(?:cmd|dmd)\b",
    "Pathfinder 2": r"\b(?:creature|créature) -?\d+\s[\s\S]{0,300}?\bperception \+\d",
    "4e": r"\b(?:bloodied|peril) \d+\b[\s\S]{0,200}?\b(?:fortitude|vigueur) \d",
    "5e": r"\b(?:hit points|points de vie|hp|pv)\W{1,4}\d+ \(\d+d\d+[^)]{0,12}\)\W{1,6}(?:speed|vitesse)\b",
    "3.0": r"\b(?:face ?/ ?reach|espace occupe ?/ ?allonge : [\d,]+ m x)\b",
    "2e": r"\b(?:thac0|taco)\W{1,4}\d",
}
_PATTERNS = {game: re.compile(sign) for game, sign in _SIGNS.items()}


def foreign_blocks(page: Page) -> Iterator[Unread]:
    for game, pattern in _PATTERNS.items():
        for match in pattern.finditer(page.folded):
            title = next((heading.title for heading in page.headings_over(match.start())), "")
            yield Unread(title, match.start(), BlockError("another-game", game=game))
