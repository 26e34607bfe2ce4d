"""The `stonegaze` command. It holds no rules."""

import sys

import typer

from ..errors import StonegazeError
from ..formats.mistakes import worded
from . import check, importing, inspect, options, play, replay, rules, run, schema, simulate, template
from .french import language_asked, run_in_french
from .terminal import complain, flush

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"max_content_width": 120},
)
for _command in (play.play, run.run, inspect.inspect, rules.rules, check.check, replay.replay):
    app.command()(_command)
app.command("import")(importing.import_file)
app.command()(simulate.simulate)
app.command()(template.template)
app.command()(schema.schema)


@app.callback(invoke_without_command=True)
def _stonegaze(context: typer.Context, lang: options.LanguageOption = None) -> None:
    """A tactical rules engine for the 3.5 SRD. With no command, it starts the game."""
    if context.invoked_subcommand is None:
        play.play(lang=lang)
    elif lang:
        context.default_map = {context.invoked_subcommand: {"lang": lang.value}}


def main() -> None:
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
