"""A creature that turns solid, or grows, where there is no room for it is put in the nearest place that has."""

from collections.abc import Iterator, Mapping

from ..components.base import Traits
from ..components.body import Body, Position
from ..components.forms import Ethereal, Gaseous, Incorporeal
from ..components.wards import WinkedOut
from ..engine.events import Event
from ..engine.geometry import Cube, measure
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .footing import fit_in, obstruction
from .space import position
from .stepping import put

plugin = Plugin("displacement")

_FARTHEST = 32  # squares; deeper in the rock than this, it stays entombed


class Displaced(Event, frozen=True):
    creature: int


@plugin.settles(Traits, Body, WinkedOut, order=65)
def find_the_misplaced(play: Play, before: Mapping[int, Row]) -> None:
    for creature, old in before.items():
        solidified = any(
            kind in old and not play.has(creature, kind) for kind in (Ethereal, Gaseous, Incorporeal, WinkedOut)
        )
        reshaped = Body in old and old[Body] != play.get(creature, Body)
        if (solidified or reshaped) and play.has(creature, Position):
            play.then(make_room, creature)


def _outward(x: int, y: int, z: int) -> Iterator[Cube]:
    for ring in range(_FARTHEST + 1):
        square = measure.cells_of((-ring, -ring), 2 * ring + 1)
        rim = (offset for offset in square if max(map(abs, offset)) == ring)
        yield from ((x + dx, y + dy, max(z, 0)) for dx, dy in sorted(rim, key=lambda o: o[0] ** 2 + o[1] ** 2))


def make_room(play: Play, creature: int) -> None:
    if not play.has(creature, Position):
        return
    if (error := obstruction(play, creature, position(play, creature))) is None:
        fit_in(play, creature)  # there may be room only if it squeezes
        return
    on_map = (at for at in _outward(*position(play, creature)) if play.grid.contains(at))
    if free := next((at for at in on_map if not obstruction(play, creature, at)), None):
        with play.because(play.emit(Displaced(creature, rule=error.rule))):
            put(play, creature, free, error.rule)
