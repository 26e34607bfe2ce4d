"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..formats.messages import user_language

DEFAULT_SCENARIO = "temple"


class Language(StrEnum):
    EN = "en"
    FR = "fr"


OptionalScenario = Annotated[
    str | None,
    typer.Argument(metavar="[SCENARIO]", help=f"A TOML file, or a bundled name. Defaults to {DEFAULT_SCENARIO}."),
]
ContentOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="DIR", help="Add a folder or a file to the bestiary and the spell list. May be repeated."),
]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace files that are there and differ.")]
SeedOption = Annotated[int | None, typer.Option(help="The same seed gives the same dice.")]
LanguageOption = Annotated[Language | None, typer.Option(help="Defaults to your locale.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON.")]


def language(chosen: Language | None) -> str:
    return chosen.value if chosen else user_language()
