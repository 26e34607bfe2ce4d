"""`simulate`."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from copy import copy
from numbers import Integral

from msgspec.structs import replace

from ...components.surroundings import Ambient
from ...engine.geometry import Cell, Grid
from ...engine.plugin import Plugin
from ...errors import InvalidValueError
from ...formats.codec import codec_for
from ...formats.files import FilePath
from ...formats.mistakes import MistakeError
from ...formats.scenarios import Scenario, read_scenario
from ...formats.user_content import ContentSource, content_from
from ..ai import Players, seats
from ..arguments import check_instance
from ..playing import MAX_ROUNDS
from .bouts import Setup
from .results import FightSummary, Simulation, SimulationInterrupted
from .tally import Comparison

FIRST_SEED = 1
_MOST_RUNS = 10**9
_MOST_JOBS = 4096


def simulate(
    scenario: Scenario | FilePath,
    runs: int = 100,
    *,
    seed: int | None = None,
    ai: Players = None,
    versus: Scenario | FilePath | None = None,
    versus_ai: Players = None,
    grid: Grid | None = None,
    at: Mapping[str, Cell] | None = None,
    light: Ambient | None = None,
    plugins: Iterable[Plugin] = (),
    content: ContentSource = None,
    max_rounds: int = MAX_ROUNDS,
    jobs: int | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    progress: Callable[[Simulation], object] | None = None,
    on_fight: Callable[[tuple[FightSummary, ...]], object] | None = None,
    stop: Callable[[], bool] | None = None,
) -> Simulation:
    """Play the fights of `runs` seeds in a row, each as `stage` and `play_out` would, and add them up.

    The first seed is `seed`, else the scenario's, else 1. `versus` and `versus_ai` make a variant, which is played on
    the same seeds. Neither the number of workers nor their kind changes the result.

    The fights go to `jobs` processes, one a processor by default; `jobs=1` plays them in this thread. They can go to
    an `executor` instead, which is left open and is taken to have `jobs` workers, or to the Dask `scheduler` at an
    address.

    The callbacks run in the calling thread. `progress` gets the result so far. `on_fight` gets each seed's fight, and
    the variant's after it. Once `stop()` is true, the result so far is returned. Ctrl-C raises
    `SimulationInterrupted`, a `KeyboardInterrupt` that carries it.
    """
    # Imported here, so that a host which never simulates does not pay for multiprocessing.
    from . import batches, workers

    runs = _whole("runs", runs, 1, _MOST_RUNS)
    jobs = None if jobs is None else _whole("jobs", jobs, 1, _MOST_JOBS)
    max_rounds, plugins = _whole("max_rounds", max_rounds, 1, _MOST_RUNS), tuple(plugins)
    if executor is not None and scheduler is not None:
        raise InvalidValueError("give an `executor` or a `scheduler`, not both")
    if executor is not None:
        check_instance(executor, Executor, "a concurrent.futures.Executor")
    for callback in (progress, on_fight, stop):
        if callback is not None and not callable(callback):
            raise InvalidValueError(f"`progress`, `on_fight` and `stop` take functions; got {callback!r}")

    def set_up(source: Scenario | FilePath, *players: Players) -> Setup:
        level = _scenario(source, plugins, content)
        sides = [entrant.side for entrant in level.entrants]
        seated = {side: player for each in players for side, player in seats(each, sides).items()}
        own = _without_picture(level.grid)
        other = own if grid is level.grid else grid and _without_picture(grid)
        return Setup(replace(level, grid=own), other, dict(at or {}), light, seated, plugins, max_rounds)

    setups = [set_up(scenario, ai)]
    if versus is not None or versus_ai is not None:
        setups.append(set_up(setups[0].scenario if versus is None else versus, ai, versus_ai))
    first = next(each for each in (seed, setups[0].scenario.seed, FIRST_SEED) if each is not None)
    first = _whole("seed", first, -(2**63), 2**64 - runs)
    seeds, stop = range(first, first + runs), stop or (lambda: False)
    totals = Comparison(setups, first, runs)
    result = totals.result()
    try:
        with ExitStack() as stack:
            count = jobs or workers.processors()
            if scheduler is not None:
                executor, threads = stack.enter_context(workers.cluster(scheduler))
                count = jobs or max(count, threads)
            elif executor is None and jobs != 1:
                executor = stack.enter_context(workers.processes(min(count, runs), setups))
            if executor is None:
                played = batches.played_here(setups, seeds, stop)
            else:
                played = batches.played_by(executor, count, setups, seeds, stop)
            for batch in stack.enter_context(closing(played)):
                for bouts in batch:
                    totals.add(bouts)
                    if on_fight:
                        on_fight(tuple(bout.summary for bout in bouts))
                result = totals.result()
                if progress:
                    progress(result)
    except KeyboardInterrupt:
        raise SimulationInterrupted(result) from None
    return result


def _whole(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise MistakeError("out-of-range", value, name=name, least=least, most=most)
    return int(value)


def _without_picture(grid: Grid) -> Grid:
    """A battle map's picture can be megabytes, and would travel with every batch."""
    check_instance(grid, Grid, "a Grid, such as read_map(path) gives")
    bare = copy(grid)
    bare.picture = None
    return bare


def _scenario(source: Scenario | FilePath, plugins: tuple[Plugin, ...], content: ContentSource) -> Scenario:
    """With its content read once, here: a worker may be on another machine."""
    if not isinstance(source, Scenario):
        return read_scenario(source, plugins=plugins, content=content)
    return replace(source, content=content_from(content, codec_for(plugins)).extended(source.content.tables))
