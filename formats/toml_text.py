"""What a TOML parser does not do: see past a word processor, and say on which line something stands."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, TypeAlias

Steps: TypeAlias = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

TOML_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)
_SPACES, _DASHES = "\u00a0\u202f\u2009", "‐‑–—−"
_TYPESET = re.compile(
    rf"{TOML_STRING_OR_COMMENT}|[“”«](?P<quoted>[^“”«»\"\n]*+)[“”»]|[{_SPACES}{_DASHES}]|(?m:^```\w*+$)", re.DOTALL
)
_TOKEN = re.compile(rf"{TOML_STRING_OR_COMMENT}|\[\s*+\]|\{{\s*+\}}|[\w+-]++(?:[.:]\d++)*+|[\[\]{{}}=\n]", re.DOTALL)
_ENDS_A_KEY = re.compile(r"[ \t]*+[=.]")


def untypeset(text: str) -> str:
    """With plain quotes, spaces and minus signs, and no Markdown fence. Strings and line numbers stay as they are."""

    def plain(match: re.Match[str]) -> str:
        if match["quoted"] is not None:
            return f'"{match["quoted"].strip()}"'
        return " " if match[0] in _SPACES else "-" if match[0] in _DASHES else "" if match[0][0] == "`" else match[0]

    return text if text.isascii() and "```" not in text else _TYPESET.sub(plain, text)


def _numbered(text: str) -> str:
    """The same document, with the number of its line in place of each value."""
    line, depth, in_value = 1, 0, False

    def renumber(match: re.Match[str]) -> str:
        nonlocal line, depth, in_value
        token, here = match[0], line
        line += token.count("\n")
        if token in ("\n", "="):
            in_value = token == "=" or depth > 0
        elif token in ("[", "{", "]", "}"):
            depth += 1 if token in "[{" else -1
        elif in_value and token[0] != "#" and not _ENDS_A_KEY.match(text, match.end()):
            return str(here)
        return token

    return _TOKEN.sub(renumber, text)


def _leaves(data: Any, lines: Any, keys: Steps = ()) -> Iterator[tuple[Steps, object, int]]:
    if isinstance(lines, int):
        yield keys, data, lines
        return
    for step in lines if isinstance(lines, dict) else range(len(lines)):
        yield from _leaves(data[step], lines[step], (*keys, step))


def _steps_to(document: dict[str, Any], kind: str, name: str) -> Steps:
    tables = document.get(kind)
    if not isinstance(tables, list):
        return (kind,)
    named = (n for n, table in enumerate(tables) if str(table.get("name")).casefold() == name.casefold())
    return next(((kind, number) for number in named), (kind,))


def line_of(text: str, entry: tuple[str, str] | None, field: Steps, word: object) -> int | None:
    """Where a field stands, in the entry of some kind and name or else from the top.

    What a name stands for is not in the file, so the field may not be either. The nearest `word` then serves.
    """
    try:
        document = tomllib.loads(text := untypeset(text))
        leaves = list(_leaves(document, tomllib.loads(_numbered(text))))
    except ValueError:
        return None
    steps = (*(_steps_to(document, *entry) if entry else ()), *field)
    wanted, nearest = str(word).casefold(), None
    for depth in range(len(steps), -1, -1):
        below = [leaf for leaf in leaves if leaf[0][:depth] == steps[:depth]]
        if below and depth and nearest is None:
            nearest = min(line for _, _, line in below)
        same = [line for keys, value, line in below if word in keys[depth:] or wanted == str(value).casefold()]
        holding = [line for _, value, line in below if isinstance(value, str) and wanted in value.casefold()]
        if isinstance(word, str) and (same or holding):
            return min(same or holding)
        if nearest and (depth == len(steps) or (entry and depth <= 2)):
            break
    return nearest
