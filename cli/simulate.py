"""`stonegaze simulate`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from ..api.playing import MAX_ROUNDS
from ..api.simulation import running
from ..api.simulation.results import FightSummary, Simulation, SimulationInterrupted
from ..api.simulation.spreadsheets import FIGHT_COLUMNS, as_csv, fight_rows
from ..api.simulation.wording import Wording
from ..errors import StonegazeError
from ..formats.files import check_writable, write_atomically, writing_atomically
from ..formats.shell import command_line
from . import options
from .fight_options import FightOptions
from .simulation_report import report
from .terminal import complain, say, speaking

_INTERRUPTED = 130
_SPREADSHEET = "utf-8-sig"  # without the mark, Excel reads accents in the system's old code page


def _versus(metavar: str, says: str) -> Any:
    return typer.Option(metavar=metavar, help=says)


def simulate(
    scenario: options.OptionalScenario = None,
    runs: Annotated[int, typer.Option(metavar="N", help="How many fights to play.")] = 100,
    jobs: Annotated[
        int | None, typer.Option(metavar="J", help="How many processes. Defaults to one a processor.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The seed of the first fight. Defaults to the scenario's, or 1.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is here.")
    ] = None,
    max_rounds: Annotated[
        int, typer.Option(metavar="N", help="Call a fight a draw after this many rounds.")
    ] = MAX_ROUNDS,
    *,
    setup: FightOptions,
    versus: Annotated[str | None, _versus("SCENARIO", "Compare with this scenario, on the same seeds.")] = None,
    versus_switch: Annotated[list[str] | None, _versus("NAME=VALUE", "Compare with this switch changed.")] = None,
    versus_wield: Annotated[list[str] | None, _versus("CREATURE=WEAPON", "Compare with this weapon changed.")] = None,
    versus_ai: Annotated[list[str] | None, _versus("[SIDE=]NAME", "Compare with this AI.")] = None,
    versus_party: Annotated[list[str] | None, _versus("FILE[:NAME]", "Compare with this party.")] = None,
    versus_against: Annotated[list[str] | None, _versus("FILE[:NAME]", "Compare against these foes.")] = None,
    as_json: options.JsonOption = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the figures for a spreadsheet.")] = None,
    fights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each fight, for a spreadsheet.")
    ] = None,
    chart: Annotated[Path | None, typer.Option(metavar="SVG", help="Draw the figures.")] = None,
    lang: options.LanguageOption = None,
) -> None:
    """Play many fights with the AI on every side, and add them up."""
    language = options.language(lang)
    words = Wording(language)
    variant = replace(
        setup,
        party=versus_party or setup.party,
        against=versus_against or setup.against,
        switch=[*(setup.switch or ()), *(versus_switch or ())],
        wield=[*(setup.wield or ()), *(versus_wield or ())],
        # An AI for all of the variant's sides must not be outranked by the original's AI for one.
        ai=[*(setup.ai or ()), *(versus_ai or ())] if all("=" in entry for entry in versus_ai or ()) else versus_ai,
    )
    compares = any((versus, versus_party, versus_against, versus_switch, versus_wield, versus_ai))
    described = [(scenario, setup), (versus or scenario, variant)] if compares else [(scenario, setup)]
    latest: list[Simulation] = []

    def tell(result: Simulation) -> None:
        if csv:
            write_atomically(csv, result.to_csv().encode(_SPREADSHEET, "replace"))
        if chart:
            write_atomically(chart, result.to_svg(language).encode())
        if as_json:
            say(json.dumps(result.to_dict(), indent=2))
            if not result.complete:
                complain(words("stopped", runs=result.runs, planned=result.planned))
            return
        for line in report(result, words, [partial(_command, *each) for each in described]):
            say(line)

    with speaking(language):
        staging, levels = setup.staging(), [each.scenario(name) for name, each in described]
        players = [each.ais(level) for (_, each), level in zip(described, levels, strict=True)]
        for path in filter(None, (csv, chart)):
            check_writable(path)  # now, rather than after an hour of fights
        play = partial(
            running.simulate,
            levels[0],
            runs,
            seed=seed,
            ai=players[0],
            versus=levels[1] if compares else None,
            versus_ai=players[1] if compares else None,
            max_rounds=max_rounds,
            jobs=jobs,
            scheduler=scheduler,
            **staging,
        )
        failure: BaseException | None = None
        with ExitStack() as stack:
            on_fight = stack.enter_context(_fight_writer(fights)) if fights else None
            advance = stack.enter_context(_progress_bar(words("progress"), runs))

            def progress(result: Simulation) -> None:
                latest[:] = [result]
                advance(result.runs)

            try:
                latest[:] = [play(progress=progress, on_fight=on_fight)]
            except SimulationInterrupted as interruption:
                latest[:], failure = [interruption.partial], typer.Exit(_INTERRUPTED)
            except StonegazeError as error:
                if not latest:
                    raise
                failure = error
        tell(latest[0])
        if failure:
            raise failure


def _command(scenario: str | None, setup: FightOptions, seed: int) -> str:
    """The one that opens a fight in the inspector."""
    # With new foes, naming no scenario means a hall of their own; otherwise it means the default.
    named = [] if setup.against and not scenario else [scenario or options.DEFAULT_SCENARIO]
    return command_line("stonegaze", "inspect", *named, *setup.flags(), "--seed", seed)


@contextmanager
def _fight_writer(path: Path) -> Iterator[Callable[[tuple[FightSummary, ...]], object]]:
    with writing_atomically(path) as write:
        write(as_csv([FIGHT_COLUMNS]).encode(_SPREADSHEET))
        yield lambda fights: write(as_csv(fight_rows(fights)).encode(errors="replace"))


@contextmanager
def _progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """On standard error, and only if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
