"""How the ground looks to a side: which cells its members make out, and how well."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from ..components.body import Identity
from ..components.senses import Blindsight
from ..engine.geometry import Cell, Grid, flags_at, has_ray, measure
from ..engine.geometry.features import COVER, EFFECT, NEAR_SIGHT
from ..engine.play import Play
from .conditions import conditions, is_unhampered
from .ethereal import MATERIAL_SIGHT
from .ground import environment, is_away, is_inside
from .knowledge import is_awake
from .light import (
    Seeing,
    best_of,
    carried_lamps,
    darkvision_range,
    fixed_lamps,
    is_broad_daylight,
    is_engulfed,
    low_light_multiplier,
    seeing,
)
from .sides import side_of
from .sight import HORIZON
from .space import cells, space

Look: TypeAlias = Literal["bright", "shadowy", "grey"]
"""Grey is seen without color: by darkvision, by blindsight, or from the Ethereal Plane."""
_RANK: dict[Look | None, int] = {None: 0, "grey": 1, "shadowy": 2, "bright": 3}


def field_of_view(grid: Grid, cell: Cell, radius: int) -> frozenset[Cell]:
    return frozenset(grid.view(cell, min(radius, 2 * max(grid.width, grid.height))))


def _faces(grid: Grid, cell: Cell, view: set[Cell]) -> list[Cell]:
    """The cells whose light shows this one. A wall is lit from the floor before it, never by a torch behind it."""
    if not flags_at(grid, cell) & NEAR_SIGHT:
        return [cell]
    around = measure.cells_of((cell[0] - 1, cell[1] - 1), 3)
    return [near for near in around if near in view and not flags_at(grid, near) & NEAR_SIGHT]


def _farthest_lit(play: Play, member: int) -> int:
    """Beyond this distance from any of its cells, all is dark to it."""
    if environment(play).light != "dark":
        return HORIZON
    (at, side), keenness = space(play, member), low_light_multiplier(play, member)
    reaches = [
        measure.distance(at, side, there, wide) + 2 * wide + max(glow.bright, glow.shadowy) * keenness
        for there, wide, glow, _ in (*play.about_map(fixed_lamps), *carried_lamps(play, at, keenness, HORIZON))
    ]
    # Its own width, and a wall that is lit by the floor before it.
    return max([darkvision_range(play, member) + 1, *reaches]) + 2 * side


def _by_eye(play: Play, member: int, known: dict[Cell, Look]) -> Iterator[tuple[Cell, Look]]:
    if "blinded" in conditions(play, member) or is_engulfed(play, member) or is_inside(play, member, COVER):
        return
    away, daylight = is_away(play, member), is_broad_daylight(play)
    radius = min(MATERIAL_SIGHT if away else HORIZON, _farthest_lit(play, member))
    view = {seen for own in cells(play, member) for seen in play.about_map(field_of_view, own, radius)}
    for cell in view:
        if known.get(cell) == "bright":
            continue
        lit = (
            Seeing("bright")
            if daylight
            else best_of(seeing(play, member, (*c, 0)) for c in _faces(play.grid, cell, view))
        )
        if lit.level != "dark":
            yield cell, lit.level if lit.in_color and not away else "grey"


def _by_blindsight(play: Play, member: int) -> Iterator[tuple[Cell, Look]]:
    if not play.has(member, Blindsight) or not is_unhampered(play, member) or environment(play).vacuum:
        return
    (at, side), grid = space(play, member), play.grid
    reach = max(sense.range for sense in play.traits(member, Blindsight))
    for x in range(max(at[0] - reach, 0), min(at[0] + side + reach, grid.width)):
        for y in range(max(at[1] - reach, 0), min(at[1] + side + reach, grid.height)):
            if measure.distance(at, side, (x, y, 0), 1) <= reach and has_ray(grid, EFFECT, at, side, (x, y), 1):
                yield (x, y), "grey"


def lighting(play: Play, side: str) -> dict[Cell, Look]:
    """The best that any member makes of each cell. Each knows the squares that it stands in."""
    return dict(play.recall((lighting, side), lambda: _made_out(play, side)))


def _made_out(play: Play, side: str) -> dict[Cell, Look]:
    known: dict[Cell, Look] = {}
    for member in play.holders(Identity):
        if side_of(play, member) != side:
            continue
        looks: list[tuple[Cell, Look]] = [(cell, "grey") for cell in cells(play, member)]
        if is_awake(play, member):
            looks += [*_by_eye(play, member, known), *_by_blindsight(play, member)]
        for cell, look in looks:
            if _RANK[look] > _RANK[known.get(cell)]:
                known[cell] = look
    return dict(sorted(known.items()))
