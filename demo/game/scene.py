"""All that a side knows at one moment. The screen draws from this, never from the fight."""

from dataclasses import dataclass
from math import dist
from typing import Any

from ...api.encounter import Encounter
from ...engine.geometry import Cell, Grid
from ...engine.geometry.features import SIGHT, cells_beside
from ...engine.geometry.walking import STEPS
from ...systems.views import Figure, View

_FALLEN = frozenset({"dead", "petrified", "dying", "stable"})


@dataclass(frozen=True)
class Scene:
    side: str
    view: View
    grid: Grid
    """With each door as the side last saw it."""
    visible: frozenset[Cell]
    explored: frozenset[Cell]
    figures: dict[int, Figure]
    sheets: dict[int, dict[str, Any]]
    """Strangers have none."""
    gazed: frozenset[Cell]

    @property
    def friends(self) -> list[Figure]:
        return [figure for figure in self.view.creatures if figure.side == self.side]

    def foes_from(self, creature: int) -> list[Figure]:
        """Those that have not fallen, nearest first."""
        here = center_of(self.figures[creature])
        foes = (figure for figure in self.view.creatures if figure.side != self.side and not has_fallen(figure))
        return sorted(foes, key=lambda foe: dist(here, center_of(foe)))

    def figure_at(self, cell: Cell) -> Figure | None:
        """Where several share a square, the one that is standing."""
        return min((each for each in self.view.creatures if cell in cells_of(each)), key=has_fallen, default=None)


def look(fight: Encounter, side: str, before: Scene | None = None) -> Scene:
    """What the side knows now, added to what it remembers."""
    view, visible, grid = fight.view(side), frozenset(fight.visible_cells(side)), fight.grid
    explored = before.explored if before else frozenset()
    if before is None or visible != before.visible:
        explored |= _with_fringe(grid, _with_fringe(grid, visible))
    unnoticed = {
        number: old.open
        for number, (door, old) in enumerate(zip(grid.doors, (before.grid if before else grid).doors, strict=True))
        if door.open != old.open and visible.isdisjoint(cells_beside(door))
    }
    known = [figure for figure in view.creatures if figure.hp is not None]
    gazed = (cell for figure in known if figure.gazes and figure.side != side for cell in fight.gaze_reach(figure.id))
    return Scene(
        side=side,
        view=view,
        grid=grid.edited(doors=unnoticed) if unnoticed else grid,
        visible=visible,
        explored=explored,
        figures={figure.id: figure for figure in view.creatures},
        sheets={figure.id: fight.sheet(figure.id) for figure in known},
        gazed=explored.intersection(gazed),
    )


def _with_fringe(grid: Grid, cells: frozenset[Cell]) -> frozenset[Cell]:
    """Add the squares that border seen floor, so that a corner or a pillar's shadow leaves no hole in a room."""
    floor = (cell for cell in cells if not grid.flags(cell) & SIGHT)
    pairs = (((x, y), (x + dx, y + dy)) for x, y in floor for dx, dy in STEPS if (x + dx, y + dy) not in cells)
    return cells.union(
        beyond
        for cell, beyond in pairs
        if grid.contains(beyond) and (grid.flags(beyond) & SIGHT or grid.has_line(SIGHT, cell, 1, beyond, 1))
    )


def has_fallen(figure: Figure) -> bool:
    return not _FALLEN.isdisjoint(figure.conditions)


def cells_of(figure: Figure) -> list[Cell]:
    x, y, _ = figure.at
    return [(x + dx, y + dy) for dx in range(figure.space) for dy in range(figure.space)]


def center_of(figure: Figure) -> tuple[float, float]:
    return figure.at[0] + figure.space / 2, figure.at[1] + figure.space / 2
