"""`stonegaze play`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..api.encounter import Encounter
from ..api.staging import stage
from ..demo.installation import require_pygame
from ..formats.lengths import lengths_in
from ..formats.mistakes import MistakeError
from ..formats.scenarios import is_save, scenario_names
from . import options
from .fight_options import FightOptions
from .run import narrate
from .terminal import complain, say, speaking

if TYPE_CHECKING:
    from ..demo.page import Page


def play(
    scenario: Annotated[
        str | None,
        typer.Argument(
            metavar="[SCENARIO]", help="A TOML file, a bundled name or a save. Without one, the title screen opens."
        ),
    ] = None,
    list_names: Annotated[bool, typer.Option("--list", help="Print the bundled scenarios' names.")] = False,
    *,
    setup: FightOptions,
    seed: options.SeedOption = None,
    lang: Annotated[
        options.Language | None, typer.Option(help="Defaults to the game's settings, then to your locale.")
    ] = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Save a picture of the first decision, and open no window.")
    ] = None,
) -> None:
    """Play in a window."""
    if list_names:
        say("\n".join(scenario_names()))
        return
    from ..demo.settings import Settings

    settings = Settings.load()
    settings.override(**{"language": lang.value} if lang else {})
    if settings.trouble:
        complain(settings.trouble)
    changes = any(replace(setup, ai=None).flags())
    is_adjusted = changes or bool(setup.ai) or seed is not None
    with speaking(settings.lang) as words, lengths_in(settings.unit):
        save = Path(scenario) if scenario and is_save(scenario) else None
        if save and is_adjusted:
            raise MistakeError("save-is-fixed", file=save)
        level, staging = None if save else setup.scenario(scenario), {"seed": seed, **setup.staging()}
        ais = setup.ais(level, settings.opponents) if level and setup.ai else {}

        require_pygame(settings.lang)
        from ..demo import window
        from ..demo.front.fights import Fights, seating_for
        from ..demo.front.launch import Game

        def open_fight(back: "Page | None") -> "Page":
            fights = Fights(settings, back, autosave=back is not None)
            if level is None:
                return fights.resume(Path(str(save)))
            source = level.source if level.source in scenario_names() else str(Path(level.source).absolute())
            # An AI for every side leaves people theirs, unless it names them.
            kept = set(seating_for(level).people) - setup.named_ais().keys()
            seated = {side: name for side, name in ais.items() if side not in kept}
            return fights.begin(level, seating_for(level, "" if changes else source, seated), **staging)

        if screenshot:
            window.save_screenshot(open_fight(None), screenshot)
        elif window.has_display():
            game = Game(settings, complain)
            game.run(open_fight if scenario or is_adjusted else lambda title: title)
            if game.has_failed:
                raise typer.Exit(1)
        else:
            with stage(level, ai=ais, **staging) if level else _unattended(Path(str(save))) as fight:
                say(words("cli.no-display"))
                narrate(fight, words)


def _unattended(save: Path) -> Encounter:
    """The saved fight, with nobody left to ask."""
    fight = Encounter.load(save)
    fight.policies.clear()
    while fight.pending:
        fight.answer(fight.pending.default)
    return fight
