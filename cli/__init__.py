"""The `stonegaze` command. It holds no rules."""

import sys
from collections.abc import Callable
from importlib import metadata
from typing import Annotated

import typer

from ..errors import StonegazeError
from ..formats.mistakes import worded
from . import check, importing, inspect, options, play, replay, rules, run, schema, simulate, template
from .fight_options import FightOptions
from .french import language_asked, run_in_french
from .groups import with_groups
from .terminal import allow_any_encoding, complain, flush, say

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"max_content_width": 120},
)
_COMMANDS: dict[str, Callable[..., None]] = {
    "play": play.play,
    "run": run.run,
    "inspect": inspect.inspect,
    "rules": rules.rules,
    "check": check.check,
    "replay": replay.replay,
    "import": importing.import_file,
    "simulate": simulate.simulate,
    "template": template.template,
    "schema": schema.schema,
}
for _name, _command in _COMMANDS.items():
    app.command(_name)(with_groups(_command))


@app.callback(invoke_without_command=True)
def _stonegaze(
    context: typer.Context,
    lang: options.LanguageOption = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A tactical rules engine for the 3.5 SRD. With no command, it starts the game."""
    if version:
        say(f"stonegaze {metadata.version('stonegaze')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.play(setup=FightOptions(), lang=lang)
    elif lang:
        context.default_map = {context.invoked_subcommand: {"lang": lang.value}}


def main() -> None:
    allow_any_encoding()
    lang = language_asked(sys.argv[1:])
    try:
        try:
            if lang == "fr":
                sys.exit(run_in_french(typer.main.get_command(app)))
            app(prog_name="stonegaze")
        finally:
            flush()
    except StonegazeError as error:
        complain(worded(error, lang))
        sys.exit(2)
    except BrokenPipeError:  # the reader has left, as `head` does
        sys.exit(0)
