"""`stonegaze play`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..api.staging import stage
from ..engine.choices import defer
from ..formats.messages import Messages
from ..formats.scenarios import read_scenario
from . import options
from .run import run
from .terminal import say


def play(
    scenario: options.ScenarioArgument = "temple",
    map_file: options.MapOption = None,
    at: options.AtOption = None,
    open_portals: options.PortalsOption = options.Portals.WINDOW,
    blocking: options.BlockingOption = None,
    legend: options.LegendOption = None,
    part: options.PartOption = None,
    light: options.LightOption = None,
    seed: options.SeedOption = None,
    lang: options.LanguageOption = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Save a picture of the first decision, and open no window.")
    ] = None,
) -> None:
    """Play a scenario in a window."""
    language, level = options.language(lang), read_scenario(scenario)
    grid, cells = options.chosen_map(map_file, open_portals, blocking, legend, part), options.starting_cells(at)
    from ..demo.installation import require_pygame

    require_pygame(language)
    from ..demo import window
    from ..demo.screen.screen import Screen

    start = partial(
        stage, level, seed=seed, grid=grid, at=cells, light=options.ambient(light), policies={level.player: defer}
    )
    if screenshot:
        window.save_screenshot(Screen(level, start, language), screenshot)
    elif window.has_display():
        window.show(Screen(level, start, language))
    else:
        say(Messages(language)("cli.no-display"))
        run(
            scenario,
            map_file=map_file,
            at=at,
            open_portals=open_portals,
            blocking=blocking,
            legend=legend,
            part=part,
            light=light,
            seed=seed,
            lang=lang,
        )
