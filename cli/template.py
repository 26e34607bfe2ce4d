"""`stonegaze template`."""

from pathlib import Path
from typing import Annotated

import typer

from ..formats.bundle import asset
from ..formats.exporting import write_files
from . import options
from .terminal import say, speaking


def template(
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="FILE", help="Write it to this file.")] = None,
    force: options.ForceOption = False,
    lang: options.LanguageOption = None,
) -> None:
    """Print a commented player character, to fill in from a character sheet."""
    with speaking(options.language(lang)) as words:
        text = asset(f"templates/character.{words.lang}.toml").read_text(encoding="utf-8")
        if out:
            write_files(out.parent, {out.name: text.encode()}, overwrite=force)
        else:
            say(text.rstrip())
