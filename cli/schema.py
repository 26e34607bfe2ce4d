"""`stonegaze schema`."""

import json
from typing import Annotated, Any

import typer

from ..formats.schemas import json_schema
from . import options
from .terminal import say, speaking


def schema(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="content, scenario, map or save.")],
    lang: options.LanguageOption = None,
) -> None:
    """Print the JSON Schema of a kind of file, for an editor to check it as you type."""
    chosen: Any = "content" if kind == "creature" else kind
    with speaking(options.language(lang)):
        say(json.dumps(json_schema(chosen), indent=2))
