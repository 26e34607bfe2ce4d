"""The `stonegaze` command. It holds no rules."""

import os
import sys

import typer

from ..errors import StonegazeError
from . import check, importing, inspect, play, replay, rules, run, schema, simulate, template
from .terminal import complain

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for _command in (play.play, run.run, inspect.inspect, rules.rules, check.check, replay.replay):
    app.command()(_command)
app.command("import")(importing.import_file)
app.command()(simulate.simulate)
app.command()(template.template)
app.command()(schema.schema)


@app.callback(invoke_without_command=True)
def _stonegaze(context: typer.Context) -> None:
    """A tactical rules engine for the 3.5 SRD. With no command, it starts the game."""
    if context.invoked_subcommand is None:
        play.play()


def main() -> None:
    try:
        try:
            app(prog_name="stonegaze")
        finally:
            sys.stdout.flush()
    except StonegazeError as error:
        complain(str(error))
        sys.exit(2)
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)
