"""`stonegaze inspect`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ..api.encounter import Encounter
from ..api.expectations import to_its_end
from ..api.playing import play_out
from ..api.staging import stage
from ..formats.files import write_atomically
from ..formats.mistakes import MistakeError
from ..formats.scenarios import is_save
from . import options
from .fight_options import FightOptions
from .terminal import say, speaking


def inspect(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A save, or a scenario for the AI to play through.")
    ] = None,
    rule: Annotated[str | None, typer.Option(metavar="ID", help="Open a live example of this rule or topic.")] = None,
    event: Annotated[int | None, typer.Option(metavar="N", help="Stop at this event.")] = None,
    *,
    setup: FightOptions,
    seed: options.SeedOption = None,
    lang: options.LanguageOption = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Save a picture of it, and open no window.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the trace as a web page, and open no window.")
    ] = None,
) -> None:
    """Ask why of anything in a fight, and travel through it. With FILE, --rule stops where that rule first fires."""
    from ..demo.installation import require_pygame

    require_pygame(language := options.language(lang))
    from ..demo import window
    from ..demo.inspector import Inspector
    from ..demo.inspector.trace_page import trace_page

    with speaking(language) as words:
        if rule is not None and file is None:
            page = Inspector.of_rule(rule, language)
            say(page.desk.notice)
        elif file and is_save(file):
            if seed is not None or any(replace(setup, content=None).flags()):
                raise MistakeError("save-is-fixed", file=file)
            with Encounter.load(file, content=setup.content) as fight:
                page = Inspector(fight, language)
        else:
            staging, level = setup.staging(), setup.scenario(file)
            with stage(level, seed=seed, ai=setup.ais(level), **staging) as fight:
                if seed is None:
                    to_its_end(level, fight)
                else:  # the very fight that `run` and `simulate` play
                    list(play_out(fight))
                page = Inspector(fight, language)
            if tested := next((wish.rule for wish in level.expectations if wish.rule), None):
                page.study.stop_at_first(tested)
        if rule is not None and file is not None and not page.study.stop_at_first(rule):
            raise MistakeError("rule-never-fires", rule)
        if event is not None:
            page.study.go(page.study.timeline.event(event).id)
        if html:
            write_atomically(html, trace_page(page.desk).encode(errors="replace"))
        if screenshot or not html:
            window.present(page, words, screenshot)
