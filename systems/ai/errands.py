"""Where a side's objective sends each of its members."""

from ...components.body import Identity
from ...components.shapes import Summoned
from ...components.turns import Action
from ...engine.geometry import Cell, has_ray, measure
from ...engine.geometry.features import EFFECT
from ...engine.play import Play
from ..conditions import can_act, is_down
from ..movement import pace
from ..objectives import mission_of, standing
from ..sides import allegiance, are_allies
from ..space import cells, distance, full_side, position, space
from .wayfinding import make_for

_SLACK = 2
"""With no more rounds than this to spare, the quickest of the side leaves the fight to go for a captive."""


def errand(belief: Play, actor: int, *, eager: bool = False) -> list[Cell]:
    """The places that it should make for, if any. Only the `eager` go for a captive while there are foes to fight."""
    mission = mission_of(belief)
    if not mission or mission.outcome or allegiance(belief, actor) != mission.objective.side:
        return []
    objective = mission.objective
    if objective.kind == "escape" and not belief.has(actor, Summoned):
        return _places_on(belief, actor, objective.cells)
    if objective.kind != "rescue":
        return []
    if actor in objective.creatures:
        return _places_on(belief, actor, objective.cells)
    captives = [captive for captive in mission.captives if belief.has(captive, Identity)]
    if not captives or belief.has(actor, Summoned):
        return []
    captive = min(captives, key=lambda captive: distance(belief, actor, captive))
    if any(not are_allies(belief, c, actor) and not is_down(belief, c) for c in belief.holders(Identity)):
        turns = {c: _turns_to(belief, c, captive) for c in standing(belief, objective) if can_act(belief, c)}
        spare = (objective.rounds - belief.round - turns.get(actor, 0)) if objective.rounds else _SLACK + 1
        if not eager or actor != min(turns, key=turns.__getitem__, default=None) or spare > _SLACK:
            return []
    (at, wide), side = space(belief, captive), full_side(belief, actor)
    around = measure.cells_of((at[0] - side, at[1] - side), wide + side + 1)
    return [c for c in around if belief.grid.contains(c, side) and has_ray(belief.grid, EFFECT, c, side, at, wide)]


def _turns_to(belief: Play, runner: int, captive: int) -> float:
    """With something in hand for doors and detours."""
    return 0.8 * distance(belief, runner, captive) / max(1, pace(belief, runner))


def _places_on(belief: Play, actor: int, goal: tuple[Cell, ...]) -> list[Cell]:
    side = full_side(belief, actor)
    others = {
        cell for c in belief.holders(Identity) if c != actor and not is_down(belief, c) for cell in cells(belief, c)
    }
    free = [cell for cell in goal if cell not in others] or goal
    return sorted({(x - i, y - j) for x, y in free for i in range(side) for j in range(side)})


def has_arrived(belief: Play, actor: int, goal: list[Cell]) -> bool:
    x, y, z = position(belief, actor)
    return not z and (x, y) in goal


def run_errand(belief: Play, actor: int, goal: list[Cell]) -> Action | None:
    return None if has_arrived(belief, actor, goal) else make_for(belief, actor, goal)
