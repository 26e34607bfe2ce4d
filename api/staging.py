"""Setting a scenario up as an encounter."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from ..components.base import Trait
from ..components.objectives import Objective
from ..components.surroundings import Ambient
from ..engine.choices import Policy
from ..engine.geometry import Cell, Grid
from ..engine.plugin import Plugin
from ..errors import FileError, StonegazeError
from ..formats.codec import codec_for, unknown
from ..formats.content import Content, key_of
from ..formats.files import FilePath
from ..formats.moments import State, as_save
from ..formats.placement import place_sides
from ..formats.saves import write_save
from ..formats.scenarios import Scenario, read_scenario
from ..formats.scripted_commands import id_of, scripted
from ..formats.user_content import ContentSource, content_from
from ..systems.ai import simple
from ..systems.space import side_for
from ..systems.travel import Traveller
from .ai import AI, Players, seats
from .encounter import Encounter


def stage(
    scenario: Scenario | FilePath,
    *,
    seed: int | None = None,
    grid: Grid | None = None,
    at: Mapping[str, Cell] | None = None,
    light: Ambient | None = None,
    ai: Players = None,
    policies: Mapping[str, Policy | AI] | None = None,
    plugins: Iterable[Plugin] = (),
    content: ContentSource = None,
    travellers: Mapping[str, Traveller] | None = None,
) -> Encounter:
    """A started fight, with the scenario's script played. Sides without a policy choose as the `simple` AI does.

    `ai` is one AI or a mapping of side to AI. It becomes those sides' policy, so `play_out` lets it play them.
    On another `grid`, or given a cell in `at` for any side, the sides are placed afresh and the script is left out.
    On another `grid`, so is an objective that names cells.
    `content` names files or folders to add to the bestiary and the spell list.
    `travellers`, from `export`, take the places of the creatures that have their keys for names.
    """
    plugins = tuple(plugins)
    if not isinstance(scenario, Scenario):
        scenario, content = read_scenario(scenario, plugins=plugins, content=content), None
    known = content_from(content, codec_for(plugins)).extended(scenario.content.tables)
    policies = {**seats(ai, (entrant.side for entrant in scenario.entrants)), **(policies or {})}
    names = [entrant.creature.name for entrant in scenario.entrants]
    for name in (travellers or {}).keys() - names:
        raise unknown("placed creature", name, names)
    moved = grid is not None or bool(at)
    if scenario.state is not None:
        if moved:
            raise FileError(f"{scenario.source}: it holds a fight under way, whose creatures cannot be placed afresh")
        return _resumed(scenario, scenario.state, seed, light, policies, plugins, known)
    grid = grid or scenario.grid
    places = [entrant.at for entrant in scenario.entrants]
    places = _placed(scenario, grid, at or {}) if moved or not all(places) else places
    seed = scenario.seed if seed is None else seed
    fight = Encounter(grid, seed=seed, ruleset=scenario.ruleset, plugins=plugins, content=known)
    fight.policies.update({entrant.side: simple.answer for entrant in scenario.entrants})
    if not scenario.script or moved:
        fight.policies.update(policies)
    with _setting_up(fight, scenario):
        fight.set_environment(replace(scenario.environment, light=light or scenario.environment.light))
        ids = {}
        for entrant, place in zip(scenario.entrants, places, strict=True):
            # Traits come with the creature, so that nobody glimpses one that is to be invisible.
            traits = (*entrant.creature.traits, *(part for part in entrant.add if isinstance(part, Trait)))
            made = (travellers or {}).get(entrant.creature.name) or replace(entrant.creature, traits=traits)
            creature = fight.spawn(made, at=place, side=entrant.side, name=entrant.creature.name)
            ids[key_of(entrant.creature.name)] = creature
            for component in entrant.add:
                if isinstance(made, Traveller) or not isinstance(component, Trait):
                    fight.add(creature, component)
        if (task := scenario.objective) and not (task.cells and grid is not scenario.grid):
            named = tuple(id_of(name, ids) for name in task.creatures)
            side = task.side or scenario.player
            fight.set_objective(Objective(task.kind, side, named, task.cells, task.rounds, task.at_least))
        if scenario.dice and not moved:
            fight.force_dice(*scenario.dice)
        fight.start(None if scenario.order is None else [id_of(name, ids) for name in scenario.order])
        for table in () if moved else scenario.script:
            fight._run(*scripted(table, ids, fight._codec))
    fight.policies.update(policies)
    return fight


@contextmanager
def _setting_up(fight: Encounter, scenario: Scenario) -> Iterator[None]:
    """A refusal is the file's fault, and leaves no fight open."""
    try:
        yield
    except StonegazeError as error:
        fight.close()
        raise FileError(f"{scenario.source}: {error}") from None


def _resumed(
    scenario: Scenario,
    state: State,
    seed: int | None,
    light: Ambient | None,
    policies: Mapping[str, Policy | AI],
    plugins: Iterable[Plugin],
    content: Content,
) -> Encounter:
    seed = next(each for each in (seed, scenario.seed, secrets.randbits(32)) if each is not None)
    text = write_save(as_save(state, scenario.grid, scenario.ruleset, seed))
    answering = {entrant.side: simple.answer for entrant in scenario.entrants}
    fight = Encounter.loads(text, plugins=plugins, policies=answering, content=content, source=scenario.source)
    with _setting_up(fight, scenario):
        if light:
            fight.set_environment(replace(fight.environment, light=light))
        if scenario.dice:
            fight.force_dice(*scenario.dice)
        ids = ids_by_name(fight)
        for table in scenario.script:
            fight._run(*scripted(table, ids, fight._codec))
        if not fight.round:
            fight.start()
    fight.policies.update(policies)
    return fight


def ids_by_name(fight: Encounter) -> dict[str, int]:
    return {key: each for each in fight.creatures for key in (key_of(fight._names[each]), f"#{each}")}


def _placed(scenario: Scenario, grid: Grid, at: Mapping[str, Cell]) -> list[tuple[int, ...]]:
    sides: dict[str, list[int]] = {}
    for entrant in scenario.entrants:
        sides.setdefault(entrant.side, []).append(side_for(entrant.creature))
    for side in at:
        if side not in sides:
            raise unknown("side", side, sides)
    cells = {side: iter(places) for side, places in place_sides(grid, sides, at).items()}
    return [next(cells[entrant.side]) for entrant in scenario.entrants]
