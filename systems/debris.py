"""A whirlwind's cloud of debris, and casting in it or in the wind itself."""

from collections.abc import Iterator, Mapping
from itertools import product

from msgspec.structs import replace

from ..components.base import Traits
from ..components.body import Body, Identity, Position
from ..components.debris import Debris, Funnel
from ..components.magic import Casting
from ..components.monster_attacks import SweptUp, Whirling
from ..components.turns import MapEdits
from ..engine.events import Event
from ..engine.geometry import Cube, has_ray, measure
from ..engine.geometry.features import EFFECT
from ..engine.geometry.shapes import straight_paths
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .casting import concentrate
from .economy import ActionBegun
from .ground import is_away
from .mobility import touches_ground
from .questions import Sight
from .space import cubes, distance, space

plugin = Plugin("debris")

RULE = "effect.from-actions"
CONCENTRATION = "d20.concentration"
CONCENTRATION_DC = 15


class DebrisChanged(Event, frozen=True):
    creature: int
    raised: bool

    @property
    def outcome(self) -> str:
        return "raised" if self.raised else "settled"


def _cloud_of(play: Play, whirler: int, height: int) -> Iterator[Cube]:
    """It is half as wide as the whirlwind is tall. One narrower than the creature hides nothing."""
    at, side = space(play, whirler)
    margin = (height // 2 - side) // 2
    if margin < 0 or not touches_ground(play, whirler):
        return
    across = range(-margin, side + margin)
    for dx, dy, dz in product(across, across, range(side + margin)):
        cube = at[0] + dx, at[1] + dy, at[2] + dz
        near = play.grid.contains(cube[:2]) and measure.distance(at, side, cube, 1) <= margin
        if near and has_ray(play.grid, EFFECT, at, side, cube, 1):
            yield cube


@plugin.settles(Position, Traits, Body, MapEdits, Debris, order=50)
@plugin.needs(Whirling, Funnel, Debris)
def swirl(play: Play, before: Mapping[int, Row]) -> None:
    filled: set[Cube] = set()
    whirlers = sorted({*play.holders(Whirling), *play.holders(Funnel)})
    for whirler in whirlers:
        funnel, whirling = play.get(whirler, Funnel) or Funnel(), play.has(whirler, Whirling)
        cloud = set(_cloud_of(play, whirler, funnel.height)) if whirling else set()
        filled |= cloud
        if not whirling:
            play.clear(whirler, Funnel)
        if bool(cloud) != funnel.raising:
            if whirling:
                play.set(whirler, replace(funnel, raising=bool(cloud)))
            play.emit(DebrisChanged(whirler, bool(cloud), rule=RULE))
    debris = Debris(tuple(sorted(filled)))
    for creature in play.holders(Identity if filled else Debris):
        if not filled:
            play.clear(creature, Debris)
        elif play.get(creature, Debris) != debris:
            play.set(creature, debris)


@plugin.answers(Sight, order=12)
@plugin.needs(Debris)
def obscure(play: Play, sight: Sight) -> None:
    observer, target = sight.observer, sight.target
    if (debris := play.get(observer, Debris)) is None or observer == target:
        return
    cloud = frozenset(debris.cubes)
    ends = product(cubes(play, observer), cubes(play, target))
    if any(cloud.isdisjoint((start, *path)) for start, end in ends for path in straight_paths(start, end)):
        return
    if distance(play, observer, target) <= 1:
        sight.blur("d20.concealment", ambient=True)
    else:
        sight.hide("d20.total-concealment", ambient=True)


def _is_in_the_cloud(play: Play, creature: int) -> bool:
    debris = play.get(creature, Debris)
    # A whirlwind is not caught in its own cloud.
    if debris is None or play.has(creature, Whirling) or is_away(play, creature):
        return False
    return not set(debris.cubes).isdisjoint(cubes(play, creature))


@plugin.after(ActionBegun)
@plugin.needs(SweptUp, Debris)
def cast_in_the_wind(play: Play, event: ActionBegun) -> None:
    caster = event.creature
    if event.action in ("cast", "use-item") and (play.has(caster, SweptUp) or _is_in_the_cloud(play, caster)):
        play.then(_concentrate, caster)


def _concentrate(play: Play, caster: int) -> None:
    """Combat Casting is no help: this is neither casting on the defensive nor a grapple."""
    if play.has(caster, Casting):
        concentrate(play, caster, CONCENTRATION, {"whirlwind": CONCENTRATION_DC})
