"""`stonegaze run`."""

import json
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ..api.encounter import Encounter
from ..api.playing import MAX_ROUNDS, play_out
from ..api.staging import stage
from ..engine.events import Event
from ..formats.codec import encode
from ..formats.messages import Messages
from . import options
from .fight_options import FightOptions
from .terminal import say, speaking


def run(
    scenario: options.OptionalScenario = None,
    *,
    setup: FightOptions,
    seed: options.SeedOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write every event as a line of JSON.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show the tree of causes, rule by rule.")] = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the finished fight.")] = None,
    lang: options.LanguageOption = None,
) -> None:
    """Play a fight with the AI on every side."""
    with speaking(options.language(lang)) as words:
        staging, level = setup.staging(), setup.scenario(scenario)
        with stage(level, seed=seed, ai=setup.ais(level), **staging) as fight:
            with suppress(BrokenPipeError):
                narrate(fight, words, as_json=as_json, explain=explain)
            if save:
                list(play_out(fight))  # what is left, if the reader went away
                fight.save(save)


def narrate(fight: Encounter, words: Messages, *, as_json: bool = False, explain: bool = False) -> None:
    """Play it out, telling it as it goes."""
    if not as_json:
        say(words("cli.seed", seed=fight.seed))
    for events in chain([fight.events], play_out(fight)):
        if as_json:
            lines = [_json_line(fight, event, words.lang) for event in events]
        else:
            lines = [fight.explain(events, lang=words.lang)] if explain else fight.log(events, lang=words.lang)
        for line in lines:
            say(line)
    if not fight.over and not as_json:
        say(words("cli.draw", rounds=MAX_ROUNDS))


def _json_line(fight: Encounter, event: Event, lang: str) -> str:
    return json.dumps({**encode(event), "text": fight.describe(event, lang=lang)}, separators=(",", ":"))
