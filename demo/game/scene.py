"""All that a side knows at one moment. The screen draws from this, never from the fight."""

from collections import Counter
from dataclasses import dataclass
from math import dist
from typing import Any

from ...api.examiner import Examiner
from ...api.foresight import GazeFigures, gaze_of
from ...api.slices import spend
from ...components.base import Trait
from ...components.forms import Manifested
from ...components.grappling import Grappling
from ...components.senses import Floured, Hiding
from ...components.shapes import Polymorphed, Shape
from ...components.surroundings import Environment
from ...engine.geometry import Cell, Grid, flags_at, has_ray
from ...engine.geometry.features import DOOR_CELL, SIGHT, cells_beside
from ...engine.geometry.walking import STEPS
from ...systems.lighting import Look
from ...systems.views import Figure, View
from .origins import Origins, is_drained, origins

_FALLEN = frozenset({"dead", "petrified", "dying", "stable"})


@dataclass(frozen=True, eq=False)
class Scene:
    side: str
    view: View
    grid: Grid
    """With each door and square as the side last saw it."""
    environment: Environment
    lighting: dict[Cell, Look]
    explored: frozenset[Cell]
    figures: dict[int, Figure]
    sheets: dict[int, dict[str, Any]]
    """Strangers have none."""
    gazed: frozenset[Cell]
    manifested: frozenset[int]
    hiding: frozenset[int]
    floured: frozenset[int]
    grapples: dict[int, Grappling]
    forms: dict[int, Shape]
    spells_on: dict[int, frozenset[str]]
    """The sources of each creature's traits that are spells or work like them."""
    located_by: dict[int, tuple[str, ...]]
    """For each stranger, the rules by which members of the side know its square."""
    origins: Origins
    traits: dict[int, list[Trait]]
    gazes: dict[int, GazeFigures]

    @property
    def friends(self) -> list[Figure]:
        return [figure for figure in self.view.creatures if figure.side == self.side]

    def is_in_the_ether(self, figure: Figure) -> bool:
        """One that has manifested is on both planes."""
        return "ethereal" in figure.conditions and figure.id not in self.manifested

    def foes_from(self, creature: int) -> list[Figure]:
        """Those that have not fallen, nearest first."""
        here = center_of(self.figures[creature])
        foes = (figure for figure in self.view.creatures if figure.side != self.side and not has_fallen(figure))
        return sorted(foes, key=lambda foe: dist(here, center_of(foe)))

    def figure_at(self, cell: Cell) -> Figure | None:
        """Where several share a square, the one that is there and standing."""
        there = (each for each in self.view.creatures if cell in cells_of(each))
        return min(there, key=lambda each: (is_absent(each), has_fallen(each)), default=None)


def look(fight: Examiner, side: str, before: Scene | None = None) -> Scene:
    """What the side knows now, added to what it remembers."""
    view, lighting, grid, environment = fight.view(side), fight.lighting(side), fight.grid, fight.environment
    visible, friends = frozenset(lighting), [figure for figure in view.creatures if figure.side == side]
    explored = before.explored if before else frozenset()
    if environment.light == "dark":
        # Past the edge of the light, the side knows only the walls that bound it and the ground that it can feel.
        underfoot = frozenset(cell for friend in friends for cell in cells_of(friend))
        explored = explored.union(
            visible, _walls_and_holes(grid, visible), _with_fringe(grid, _with_fringe(grid, underfoot))
        )
    elif before is None or visible != before.lighting.keys():
        explored |= _with_fringe(grid, _with_fringe(grid, visible))
    spend(fight, len(visible) // 8)
    unnoticed = {
        number: old.open
        for number, (door, old) in enumerate(zip(grid.doors, (before.grid if before else grid).doors, strict=True))
        if door.open != old.open and visible.isdisjoint(cells_beside(door))
    }
    unseen = _unseen_changes(before.grid, grid, visible.union(*(zone.cells for zone in view.zones))) if before else {}
    remembered = grid.edited(cells=unseen, doors=unnoticed) if unnoticed or unseen else grid
    return scene_of(fight, side, view, remembered, lighting, explored)


def _unseen_changes(old: Grid, new: Grid, known: frozenset[Cell]) -> dict[Cell, str]:
    """The old symbol of each square that has changed out of the side's knowledge, as under a foe's fog or web."""
    rows = ((y, was, now) for y, (was, now) in enumerate(zip(old.rows, new.rows, strict=True)) if was != now)
    changed = (((x, y), was[x], now[x]) for y, was, now in rows for x in range(len(was)) if was[x] != now[x])
    return {cell: was for cell, was, now in changed if cell not in known and DOOR_CELL not in (was, now)}


def look_on(fight: Examiner, side: str) -> Scene:
    """The referee's scene. Each square is as the best placed of all sides makes it out."""
    view, grid = fight.view(), fight.grid
    lighting: dict[Cell, Look] = {}
    for each in dict.fromkeys(figure.side for figure in view.creatures):
        lighting.update({cell: seen for cell, seen in fight.lighting(each).items() if lighting.get(cell) != "bright"})
    return scene_of(fight, side, view, grid, lighting, _with_fringe(grid, _with_fringe(grid, frozenset(lighting))))


def scene_of(
    fight: Examiner, side: str, view: View, grid: Grid, lighting: dict[Cell, Look], explored: frozenset[Cell]
) -> Scene:
    known = [figure for figure in view.creatures if figure.hp is not None]
    friends = [figure for figure in view.creatures if figure.side == side]
    gazed = (cell for figure in known if figure.gazes and figure.side != side for cell in fight.gaze_reach(figure.id))
    return Scene(
        side=side,
        view=view,
        grid=grid,
        environment=fight.environment,
        lighting=lighting,
        explored=explored,
        figures={figure.id: figure for figure in view.creatures},
        sheets={figure.id: _sheet(fight, figure.id) for figure in known},
        gazed=explored.intersection(gazed),
        manifested=frozenset(figure.id for figure in known if fight.get(figure.id, Manifested)),
        hiding=frozenset(figure.id for figure in known if fight.get(figure.id, Hiding)),
        floured=frozenset(figure.id for figure in known if fight.get(figure.id, Floured)),
        grapples={figure.id: hold for figure in known if (hold := fight.get(figure.id, Grappling))},
        forms={figure.id: changed.shape for figure in known if (changed := fight.get(figure.id, Polymorphed))},
        spells_on={figure.id: _spells_on(fight, figure.id) for figure in known},
        located_by={each.id: _locating_rules(fight, friends, each) for each in view.creatures if each.hp is None},
        origins=origins(fight.events, side, {f.id: f.name for f in known}) if any(map(is_drained, known)) else {},
        traits={figure.id: fight.get_all(figure.id, Trait) for figure in known},
        gazes={figure.id: gaze_of(fight, figure.id) for figure in known if figure.gazes},
    )


def _sheet(fight: Examiner, creature: int) -> dict[str, Any]:
    spend(fight, 10)
    return fight.sheet(creature)


def _spells_on(fight: Examiner, creature: int) -> frozenset[str]:
    return frozenset(trait.source for trait in fight.get_all(creature, Trait) if trait.kind in ("spell", "sp"))


def _locating_rules(fight: Examiner, friends: list[Figure], stranger: Figure) -> tuple[str, ...]:
    found = (fight.awareness(friend.id, stranger.id) for friend in friends)
    return tuple(level.rule for level in found if level == "located")


def _with_fringe(grid: Grid, cells: frozenset[Cell]) -> frozenset[Cell]:
    """Add the squares that border seen floor, so that a corner or a pillar's shadow leaves no hole in a room."""
    floor = (cell for cell in cells if not flags_at(grid, cell) & SIGHT)
    pairs = (((x, y), (x + dx, y + dy)) for x, y in floor for dx, dy in STEPS if (x + dx, y + dy) not in cells)
    return cells.union(
        beyond
        for cell, beyond in pairs
        if grid.contains(beyond) and (flags_at(grid, beyond) & SIGHT or has_ray(grid, SIGHT, cell, 1, beyond, 1))
    )


def _walls_and_holes(grid: Grid, seen: frozenset[Cell]) -> list[Cell]:
    """A hole is a dark square with seen ground on most sides. Left black, it would pass for chasms."""
    beside = Counter(
        (x + dx, y + dy) for x, y in seen if not flags_at(grid, (x, y)) & SIGHT for dx, dy in STEPS if not (dx and dy)
    )
    return [cell for cell in _with_fringe(grid, seen) - seen if flags_at(grid, cell) & SIGHT or beside[cell] > 2]


def has_fallen(figure: Figure) -> bool:
    return not _FALLEN.isdisjoint(figure.conditions)


def is_absent(figure: Figure) -> bool:
    return "winked out" in figure.conditions or "vanished" in figure.conditions


def cells_of(figure: Figure) -> list[Cell]:
    x, y, _ = figure.at
    return [(x + dx, y + dy) for dx in range(figure.space) for dy in range(figure.space)]


def center_of(figure: Figure) -> tuple[float, float]:
    return figure.at[0] + figure.space / 2, figure.at[1] + figure.space / 2
