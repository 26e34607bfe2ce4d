"""`stonegaze replay`."""

import traceback
from pathlib import Path
from typing import Annotated

import typer

from ..api.replay import replay_save
from ..demo.installation import require_pygame
from ..formats.error_reports import ErrorReport, is_error_report, parse_error_report
from ..formats.files import MAP_LIMIT, read_bytes
from ..formats.messages import Messages
from . import options
from .terminal import complain, say, speaking


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A save, or an error report that the game left.")],
    lang: options.LanguageOption = None,
) -> None:
    """Play a saved fight again from its first command, and say where it diverges if it does."""
    with speaking(options.language(lang)) as words:
        data = read_bytes(file, MAP_LIMIT)
        if is_error_report(data):
            _fail_again(parse_error_report(data, str(file)), str(file), words)
        else:
            say(words("cli.replayed", file=file, count=replay_save(data, str(file))))


def _fail_again(report: ErrorReport, name: str, words: Messages) -> None:
    require_pygame(words.lang)
    from ..demo.front.crashes import reproduce

    if (error := reproduce(report, name)) is None:
        say(report.traceback.rstrip())
        say(words("cli.not-reproduced" if report.fight else "cli.no-fight", file=name, version=report.version))
        return
    complain("".join(traceback.format_exception(error)).rstrip())
    complain(words("cli.reproduced" if type(error).__name__ == report.error else "cli.another-error", file=name))
    raise typer.Exit(1)
