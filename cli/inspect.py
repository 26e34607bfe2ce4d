"""`stonegaze inspect`."""

from pathlib import Path
from typing import Annotated

import typer

from ..api.encounter import Encounter
from ..api.staging import play_out, stage, to_its_end
from ..formats.files import write_atomically
from ..formats.mistakes import MistakeError
from ..formats.scenarios import is_save
from . import options
from .terminal import say, speaking


def inspect(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A save, or a scenario for the AI to play through.")
    ] = None,
    rule: Annotated[str | None, typer.Option(metavar="ID", help="Open a live example of this rule or topic.")] = None,
    event: Annotated[int | None, typer.Option(metavar="N", help="Stop at this event.")] = None,
    against: options.AgainstOption = None,
    party: options.PartyOption = None,
    content: options.ContentOption = None,
    map_file: options.MapOption = None,
    at: options.AtOption = None,
    open_portals: options.PortalsOption = options.Portals.WINDOW,
    blocking: options.BlockingOption = None,
    legend: options.LegendOption = None,
    part: options.PartOption = None,
    light: options.LightOption = None,
    ai: options.AIOption = None,
    switch: options.SwitchOption = None,
    wield: options.WieldOption = None,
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
    from ..demo.board import Decor
    from ..demo.inspector import Inspector
    from ..demo.inspector.trace_page import trace_page

    with speaking(language) as words:
        if rule is not None and file is None:
            page = Inspector.of_rule(rule, language)
            say(page.desk.notice)
        elif file and is_save(file):
            with Encounter.load(file, content=content) as fight:
                page = Inspector(fight, language)
        else:
            grid = options.chosen_map(map_file, open_portals, blocking, legend, part)
            level = options.varied(options.chosen_scenario(file, content, against, party), switch, wield)
            cells, players = options.starting_cells(at), options.chosen_ais(ai, level)
            with stage(level, seed=seed, grid=grid, at=cells, light=options.ambient(light), ai=players) as fight:
                if seed is None:
                    to_its_end(level, fight)
                else:  # the very fight that `run` and `simulate` play
                    list(play_out(fight))
                page = Inspector(fight, language, decor=Decor.of(level, grid))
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
