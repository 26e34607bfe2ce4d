"""`stonegaze check`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from ..api.encounter import Encounter
from ..api.staging import play_out, stage, unmet
from ..errors import FileError, StonegazeError
from ..formats.codec import codec_for
from ..formats.content import KINDS, blaming, parse_content
from ..formats.files import MAP_LIMIT, parse_toml, read_bytes, read_text
from ..formats.maps import read_map
from ..formats.messages import Messages
from ..formats.scenarios import read_scenario, scenario_names
from . import options
from .terminal import printable, say

_SAVE = re.compile(rb'"stonegaze"\s*:\s*"save"')
_SCENARIO = re.compile(rb"^\s*(?:place\s*=|\[\[\s*place\s*\]\])", re.MULTILINE)
_CONTENT = re.compile(rb"^\s*(?:(?:%b)\s*=|\[+\s*(?:%b)\b)" % (("|".join(KINDS).encode(),) * 2), re.MULTILINE)


def check(files: Annotated[list[str], typer.Argument(metavar="FILE...")], lang: options.LanguageOption = None) -> None:
    """Validate scenarios, creatures, maps and saves. A scenario's expectations must hold."""
    words, failed = Messages(options.language(lang)), False
    for name in files:
        try:
            _check(name)
        except StonegazeError as error:
            print(printable(str(error)), file=sys.stderr)
            failed = True
        else:
            say(words("cli.checked", file=name))
    raise typer.Exit(2 if failed else 0)


def _check(name: str) -> None:
    # Without its null bytes and its mark, UTF-16 can be told apart by the same patterns.
    data = b"place =" if name in scenario_names() else read_bytes(name, MAP_LIMIT).replace(b"\0", b"")
    data = data.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\r", b"\n")
    if _SAVE.search(data):
        Encounter.load(name).close()
    elif _SCENARIO.search(data):
        _check_scenario(name)
    elif _CONTENT.search(data):
        with blaming(name):
            parse_content(parse_toml(read_text(name), name), codec_for())
    else:
        read_map(Path(name))


def _check_scenario(name: str) -> None:
    scenario = read_scenario(name)
    with stage(scenario, seed=scenario.seed or 0) as fight:
        if any(wish.winner for wish in scenario.expectations):
            list(play_out(fight))
        if faults := list(unmet(scenario, fight)):
            raise FileError("\n".join(f"{name}: {fault}" for fault in faults))
