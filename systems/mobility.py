"""How a creature gets about: on foot, on the wing, through water or under the ground. And what slows it there."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..components.surroundings import LightSource
from ..components.turns import MapEdits
from ..engine.geometry import Cube, Grid, has_ray, measure, obstacles_of
from ..engine.geometry.features import CELL_FLAGS, CHASM, EFFECT, FOG, FORCE, MOVEMENT, WATER
from ..engine.geometry.walking import Floor
from ..engine.modifiers import Total
from ..engine.play import Play
from ..engine.world import TABLE
from . import light
from .conditions import conditions, is_helpless, is_unhampered
from .figures import speed
from .ground import environment, floor_level, is_all, is_buried, is_over
from .questions import Mobility
from .space import position, space

_FOOTHOLDS = "".join(symbol for symbol in CELL_FLAGS if symbol != CHASM)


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


def passes_solids(own: Mobility) -> bool:
    return own.barriers == FORCE


def _is_wet(play: Play, at: Cube, side: int) -> bool:
    return any(is_all(play, WATER, (*cell, 0), 1) for cell in measure.cells_of(at, side))


def gaits(play: Play, creature: int, through: Sequence[Cube] = ()) -> list[Gait]:
    """The ways by which it might get to the places in `through`, the likeliest first."""
    land, fly, swim, burrow = (speed(play, creature, mode) for mode in ("land", "fly", "swim", "burrow"))
    own, (here, side) = mobility(play, creature), space(play, creature)
    places = here, *through
    if own.floats:
        return [Gait("fly", fly if fly.value >= land.value else land, own)]
    if burrow.value and any(at[2] < floor_level(play, at, side) for at in places):
        return [Gait("burrow", burrow, own)]
    if fly.value and any(at[2] > floor_level(play, at, side) for at in places):
        return [Gait("fly", fly, own)]
    ways = [Gait("walk", land, own)] if land.value or not (fly.value or swim.value) else []
    if swim.value and (not ways or _is_wet(play, here, side)):
        ways.insert(0, Gait("swim", swim, own))
    if fly.value:
        flies_best = not ways or fly.value >= ways[0].speed.value
        ways.insert(0 if flies_best else len(ways), Gait("fly", fly, own))
    return ways


def gait(play: Play, creature: int, *, aloft: bool = False, through: Sequence[Cube] = ()) -> Gait:
    """Its likeliest way to the places in `through`. A winged creature flies if that is no slower, or if it must."""
    ways = gaits(play, creature, through)
    if not all(_is_wet(play, at, space(play, creature)[1]) for at in through):
        ways = [way for way in ways if way.mode != "swim"] or ways
    return next((way for way in ways if aloft and way.airborne), ways[0])


def drag(play: Play, creature: int) -> int:
    """How many times water halves its pace on foot: down to its swim speed, and to a quarter at worst."""
    land, swim = (speed(play, creature, mode).value for mode in ("land", "swim"))
    return 2 if not swim or land > 2 * swim else int(land > swim)


def stays_up(play: Play, creature: int) -> bool:
    """Whether it needs no floor just now."""
    return mobility(play, creature).floats or (
        speed(play, creature, "fly").value > 0 and not is_helpless(play, creature)
    )


def touches_ground(play: Play, creature: int) -> bool:
    """A flier at ground level has landed, unless there is nothing to land on."""
    at, side = space(play, creature)
    hovers = at[2] == 0 and is_over(play, creature, WATER) and stays_up(play, creature)
    return at[2] <= floor_level(play, at, side) and not hovers and not mobility(play, creature).floats


def is_in_water(play: Play, creature: int) -> bool:
    return is_over(play, creature, WATER) and touches_ground(play, creature) and not is_buried(play, creature)


def with_doors_open(play: Play) -> Grid:
    cells = (play.get(TABLE, MapEdits) or MapEdits()).cells
    shut = [number for number, door in enumerate(play.world.grid_with(MapEdits(cells)).doors) if not door.open]
    return play.world.grid_with(MapEdits(cells, tuple((number, True) for number in shut)))


def map_for(play: Play, own: Mobility) -> Grid:
    """What seeps through cracks finds every door open."""
    return with_doors_open(play) if own.seeps else play.grid


def marked(grid: Grid, floor: Floor, symbols: str) -> int:
    layer = obstacles_of(grid).marked(symbols)
    return 0 if layer.empty else floor.holding(layer)


def _over_the_drop(grid: Grid, floor: Floor) -> int:
    """The places with nothing underfoot. A big creature strides over a chasm narrower than itself."""
    near = marked(grid, floor, CHASM)
    return near & ~marked(grid, floor, _FOOTHOLDS) if near and floor.size > 1 else near


def impassable(grid: Grid, floor: Floor, way: Gait, height: int) -> int:
    """The places that this gait cannot cross at a height, though no barrier stands there."""
    if way.mode == "swim":
        return floor.stand & ~marked(grid, floor, WATER)
    if way.mode == "burrow":
        return marked(grid, floor, CHASM + WATER)
    if height < 0 and not passes_solids(way.mobility):
        return floor.stand & ~_over_the_drop(grid, floor)
    if way.mode == "walk":
        return _over_the_drop(grid, floor)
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
            poor |= floor.board(cell for cell in near if has_ray(grid, EFFECT, at, side, cell, 1))
    sees_its_feet = play.has(creature, LightSource) or light.darkvision_range(play, creature) >= 0
    if environment(play).light != "dark" or sees_its_feet:
        return poor
    multiplier, lit = light.low_light_multiplier(play, creature), 0
    for lamp in (*play.about_map(light.fixed_lamps), *light.carried_lamps(play, here, multiplier, span)):
        if measure.distance(lamp.at, lamp.side, here, 1) <= 2 * span + lamp.source.shadowy * multiplier:
            lit |= floor.board(play.about_map(light.lit_cells, lamp._replace(bearer=None), multiplier))
    return poor | floor.stand & ~floor.touching(lit)
