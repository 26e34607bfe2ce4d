"""Tells what a file is meant to be, valid or not, by its content alone."""

import codecs
import re
from typing import Literal, TypeAlias

from .content import KINDS
from .maps import looks_like_a_map

FileKind: TypeAlias = Literal["save", "scenario", "content", "map", "stat blocks", "unknown"]

_SAVE = re.compile(rb'"stonegaze"\s*+:\s*+"save"')
_SCENARIO = re.compile(
    rb"^[ \t]*+(?:place\s*+=\s*+\[|(?:map|player|goal|state)\s*+=\s*+[\"']|\[\[\s*+place\s*+\]\])", re.MULTILINE
)
_CONTENT = re.compile(
    rb"^[ \t]*+(?:(?:%b)\s*+=\s*+[\[{]|\[\[?+\s*+(?:%b)\s*+\]\]?+[ \t]*+(?:#|$))" % (("|".join(KINDS).encode(),) * 2),
    re.MULTILINE,
)
_OURS = re.compile(rb"^[ \t]*+format\s*+=", re.MULTILINE)
_ENTRY = re.compile(rb"^[ \t]*+\[\[\w++\]\]\s++name\s*+=", re.MULTILINE)
_STAT_BLOCK = re.compile(rb"hit\W{1,9}di[ec]|s\W{1,9}de\W{1,9}vie|\b(?:hp|pv)\W{1,9}\d|\d\W{0,9}(?:hp|pv)\b", re.I)


def kind_of(data: bytes) -> FileKind:
    # Without its null bytes and its mark, UTF-16 can be told apart by the same patterns.
    plain = data.replace(b"\0", b"").lstrip(codecs.BOM_UTF8 + codecs.BOM_UTF16).replace(b"\r", b"\n")
    plain = plain.replace("\u00a0".encode(), b" ").replace("\u202f".encode(), b" ").replace(b"\xa0", b" ")
    if _SAVE.search(plain):
        return "save"
    if _SCENARIO.search(plain):
        return "scenario"
    if _CONTENT.search(plain) or (_OURS.search(plain) and _ENTRY.search(plain)):
        return "content"
    if looks_like_a_map(data):
        return "map"
    return "stat blocks" if _STAT_BLOCK.search(plain) else "content" if _OURS.search(plain) else "unknown"
