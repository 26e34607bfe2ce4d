"""How a creature gets about: on foot, on the wing, through water or under the ground. And what slows it there."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..components.surroundings import LightSource
from ..components.turns import MapEdits
from ..engine.geometry import Cube, Grid, measure
from ..engine.geometry.features import CHASM, EFFECT, FOG, FORCE, MOVEMENT, WATER
from ..engine.geometry.walking import Floor
from ..engine.modifiers import Total
from ..engine.play import Play
from ..engine.world import TABLE
from . import light
from .conditions import conditions, is_helpless, is_unhampered
from .figures import speed
from .ground import environment, is_all, is_buried, is_over
from .questions import Mobility
from .space import position


class Gait(NamedTuple):
    mode: Literal["walk", "fly", "swim", "burrow"]
    speed: Total
    mobility: Mobility

    @property
    def airborne(self) -> bool:
        return self.mode == "fly"

    @property
    def barriers(self) -> int:
        return FORCE if self.mode == "burrow" else self.mobility.barriers


def mobility(play: Play, creature: int) -> Mobility:
    return play.ask(Mobility(creature, MOVEMENT))


def gait(play: Play, creature: int, *, aloft: bool = False, through: Sequence[Cube] = ()) -> Gait:
    """Its fastest way to the places in `through`. A winged creature flies if that is no slower, or if it must."""
    land, fly, swim, burrow = (speed(play, creature, mode) for mode in ("land", "fly", "swim", "burrow"))
    own, places = mobility(play, creature), (position(play, creature), *through)
    over_chasm = [is_all(play, CHASM, at, 1) for at in places]
    if burrow.value and any(at[2] < 0 and not pit for at, pit in zip(places, over_chasm, strict=True)):
        return Gait("burrow", burrow, own)
    if fly.value and (fly.value >= land.value or aloft or any(over_chasm) or any(at[2] > 0 for at in places)):
        return Gait("fly", fly, own)
    if own.floats:
        return Gait("fly", land, own)
    afloat = all(is_all(play, WATER, at, 1) for at in places)
    return (
        Gait("swim", swim, own) if swim.value > land.value and (afloat or not land.value) else Gait("walk", land, own)
    )


def stays_up(play: Play, creature: int) -> bool:
    """Whether it needs no floor just now."""
    return mobility(play, creature).floats or (
        speed(play, creature, "fly").value > 0 and not is_helpless(play, creature)
    )


def touches_ground(play: Play, creature: int) -> bool:
    """A flier at ground level has landed, unless there is nothing to land on."""
    height = position(play, creature)[2]
    hovers = (
        height == 0 and (is_over(play, creature, CHASM) or is_over(play, creature, WATER)) and stays_up(play, creature)
    )
    return height <= 0 and not hovers and not mobility(play, creature).floats


def is_in_water(play: Play, creature: int) -> bool:
    return is_over(play, creature, WATER) and touches_ground(play, creature) and not is_buried(play, creature)


def with_doors_open(play: Play) -> Grid:
    edits = play.get(TABLE, MapEdits) or MapEdits()
    shut = [number for number, door in enumerate(play.world.first_grid.doors) if not door.open]
    return play.world.grid_with(MapEdits(edits.cells, tuple((number, True) for number in shut)))


def map_for(play: Play, own: Mobility) -> Grid:
    """What seeps through cracks finds every door open."""
    return with_doors_open(play) if own.seeps else play.grid


def marked(grid: Grid, floor: Floor, symbols: str) -> int:
    layer = grid.marked(symbols)
    return 0 if layer.empty else floor.holding(layer)


def impassable(grid: Grid, floor: Floor, way: Gait, height: int) -> int:
    """The places that this gait cannot cross at a height, though no barrier stands there."""
    if way.mode == "swim":
        return floor.stand & ~marked(grid, floor, WATER)
    if way.mode == "burrow":
        return marked(grid, floor, CHASM + WATER)
    if height < 0:
        return floor.stand & ~marked(grid, floor, CHASM)
    if way.mode == "walk":
        return marked(grid, floor, CHASM)
    return marked(grid, floor, WATER) if way.mobility.kept_from_water_by and not height else 0


def murk(play: Play, creature: int, floor: Floor) -> int:
    """The places where it would see too poorly to keep its pace. The blinded are slowed already."""
    if "blinded" in conditions(play, creature) or is_unhampered(play, creature):
        return 0
    grid, here = play.grid, position(play, creature)
    span = max(floor.right - floor.left, floor.bottom - floor.top)
    poor = marked(grid, floor, FOG)
    for at, side, shade, _ in light.shades(play, here, span):
        if shade.total:
            around = measure.cells_of((at[0] - shade.radius, at[1] - shade.radius), side + 2 * shade.radius)
            near = (c for c in around if floor.bit(c) and measure.distance(at, side, (*c, 0), 1) <= shade.radius)
            poor |= floor.board(cell for cell in near if grid.has_line(EFFECT, at, side, cell, 1))
    sees_its_feet = play.has(creature, LightSource) or light.darkvision_range(play, creature) >= 0
    if environment(play).light != "dark" or sees_its_feet:
        return poor
    multiplier, lit = light.low_light_multiplier(play, creature), 0
    for lamp in (*play.about_map(light.fixed_lamps), *light.carried_lamps(play, here, multiplier, span)):
        if measure.distance(lamp.at, lamp.side, here, 1) <= 2 * span + lamp.source.shadowy * multiplier:
            lit |= floor.board(play.about_map(light.lit_cells, lamp._replace(bearer=None), multiplier))
    return poor | floor.stand & ~floor.touching(lit)
