"""All that a side knows at one moment. The screen draws from this, never from the fight."""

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
from ...engine.geometry import Cell, Grid, measure
from ...systems.lighting import Look
from ...systems.views import Figure, View
from .memory import Memory, remember, with_surroundings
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

    @property
    def memory(self) -> Memory:
        return Memory(self.grid, self.explored, frozenset(self.lighting))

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


def look(fight: Examiner, side: str, before: Memory | None = None) -> Scene:
    """What the side knows now, added to what it remembers."""
    view, lighting = fight.view(side), fight.lighting(side)
    memory = remember(fight, side, view, frozenset(lighting), before)
    return scene_of(fight, side, view, memory.grid, lighting, memory.explored)


def look_on(fight: Examiner, side: str) -> Scene:
    """The referee's scene. Each square is as the best placed of all sides makes it out."""
    view, grid = fight.view(), fight.grid
    lighting: dict[Cell, Look] = {}
    for each in dict.fromkeys(figure.side for figure in view.creatures):
        lighting.update({cell: seen for cell, seen in fight.lighting(each).items() if lighting.get(cell) != "bright"})
    return scene_of(fight, side, view, grid, lighting, with_surroundings(grid, frozenset(lighting)))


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


def has_fallen(figure: Figure) -> bool:
    return not _FALLEN.isdisjoint(figure.conditions)


def is_absent(figure: Figure) -> bool:
    return "winked out" in figure.conditions or "vanished" in figure.conditions


def cells_of(figure: Figure) -> list[Cell]:
    return measure.cells_of(figure.at, figure.space)


def center_of(figure: Figure) -> tuple[float, float]:
    return figure.at[0] + figure.space / 2, figure.at[1] + figure.space / 2
