"""`stonegaze schema`."""

import json
from typing import Annotated, Any

import typer

from ..formats.schemas import json_schema
from .terminal import say


def schema(kind: Annotated[str, typer.Argument(metavar="KIND", help="content, scenario, map or save.")]) -> None:
    """Print the JSON Schema of a kind of file, for an editor to check it as you type."""
    chosen: Any = "content" if kind == "creature" else kind
    say(json.dumps(json_schema(chosen), indent=2))
