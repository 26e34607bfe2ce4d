"""`stonegaze replay`."""

from pathlib import Path
from typing import Annotated

import typer

from ..api import replay as replaying
from ..formats.messages import Messages
from . import options
from .terminal import say


def replay(file: Annotated[Path, typer.Argument(metavar="FILE")], lang: options.LanguageOption = None) -> None:
    """Play a saved fight again from its first command, and say where it diverges if it does."""
    say(Messages(options.language(lang))("cli.replayed", file=file, count=replaying.replay(file)))
