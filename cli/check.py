"""`stonegaze check`."""

import os
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ..api.encounter import Encounter
from ..api.expectations import unmet
from ..api.playing import play_out
from ..api.staging import stage
from ..errors import FileError, StonegazeError, UnreadBlockWarning
from ..formats.codec import codec_for
from ..formats.content import Content
from ..formats.creature_texts import warn_of
from ..formats.file_kinds import kind_of
from ..formats.files import MAP_LIMIT, read_bytes
from ..formats.importing import import_creatures
from ..formats.mistakes import worded
from ..formats.scenarios import read_scenario, scenario_names
from ..formats.user_content import content_from, read_content
from . import options
from .fight_options import MapReading
from .terminal import complain, say, speaking


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files, or folders of content.")],
    content: options.ContentOption = None,
    *,
    reading: MapReading,
    lang: options.LanguageOption = None,
) -> None:
    """Validate scenarios, creatures, stat blocks, maps and saves. A scenario's expectations must hold."""
    failed = False
    with speaking(options.language(lang)) as words:
        known = read_content(*content or ())
        for name in files:
            troubles: list[object] = []
            with warnings.catch_warnings(record=True) as unread:
                try:
                    if (kind := _kind_of(name)) in ("map", "unknown"):
                        reading.read(name)
                    else:
                        _check(name, kind, known, words.lang)
                except StonegazeError as error:
                    troubles.append(error)
            troubles[:0] = (each.message for each in unread if isinstance(each.message, UnreadBlockWarning))
            for trouble in troubles:
                complain(worded(trouble, words.lang))
            if not troubles:
                with suppress(BrokenPipeError):  # the exit status still has to tell
                    say(words("cli.checked", file=name))
            failed = failed or bool(troubles)
    raise typer.Exit(2 if failed else 0)


def _kind_of(name: str) -> str:
    if name in scenario_names():
        return "scenario"
    return "content" if os.path.isdir(name) else kind_of(read_bytes(name, MAP_LIMIT))  # noqa: PTH112 (never raises)


def _check(name: str, kind: str, known: Content, lang: str) -> None:
    if kind == "save":
        Encounter.load(name).close()
    elif kind == "scenario":
        _check_scenario(name, known)
    elif kind == "content":
        content_from(Path(name), codec_for(), known)
    else:
        warn_of(import_creatures(name, content=known, lang=lang).faults, name)


def _check_scenario(name: str, known: Content) -> None:
    scenario = read_scenario(name, content=known)
    with stage(scenario, seed=scenario.seed or 0) as fight:
        if any(wish.winner for wish in scenario.expectations):
            list(play_out(fight))
        if faults := list(unmet(scenario, fight)):
            raise FileError("\n".join(f"{name}: {fault}" for fault in faults))
