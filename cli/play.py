"""`stonegaze play`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..api.staging import stage
from ..engine.choices import defer
from . import options
from .run import narrate
from .terminal import say, speaking


def play(
    scenario: options.OptionalScenario = None,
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
    seed: options.SeedOption = None,
    lang: options.LanguageOption = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Save a picture of the first decision, and open no window.")
    ] = None,
) -> None:
    """Play a scenario in a window."""
    language = options.language(lang)
    with speaking(language) as words:
        level = options.chosen_scenario(scenario, content, against, party)
        grid, cells = options.chosen_map(map_file, open_portals, blocking, legend, part), options.starting_cells(at)
    from ..demo.installation import require_pygame

    require_pygame(language)
    from ..demo import window
    from ..demo.screen.screen import Screen

    start = partial(
        stage, level, seed=seed, grid=grid, at=cells, light=options.ambient(light), policies={level.player: defer}
    )
    if screenshot:
        window.save_screenshot(Screen.of(level, start, language), screenshot)
    elif window.has_display():
        window.show(Screen.of(level, start, language))
    else:
        say(words("cli.no-display"))
        with start(policies={}) as fight:
            narrate(fight, words)
