"""Spells that change the map: walls, clouds and webs."""

from collections.abc import Mapping

from ..components.base import Traits
from ..components.body import Position
from ..components.magic import Overlaid, Terrain, Zone
from ..components.turns import MapEdits
from ..components.wards import SpellResistance
from ..engine.geometry import Cell, measure
from ..engine.geometry.features import CELL_FLAGS, FOG, MOVEMENT, SOFT
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE, Row
from .areas import Template, covered, nearby
from .effects import Delivery
from .questions import DeadMagic
from .space import cells, overlapping
from .trace import Ruled
from .zones import all_zones

plugin = Plugin("terrain")

_SYMBOLS: dict[Terrain, str] = {"difficult": "~", "fog": FOG, "force": "F", "stone": "#"}
"""A cell has one symbol, so of two zones over it, the later in this order shows."""
_OPEN = f".~{SOFT}{FOG}"
"""Water, a chasm, a plate or a door would be lost under another symbol, so those cells stay as they are."""


def _blocks(symbol: str) -> bool:
    return bool(CELL_FLAGS[symbol] & MOVEMENT)


def _paint(play: Play, symbols: Mapping[Cell, str]) -> None:
    edits, first = play.get(TABLE, MapEdits) or MapEdits(), play.world.first_grid.rows
    changed = ((cell, new) for cell, new in {**dict(edits.cells), **symbols}.items() if new != first[cell[1]][cell[0]])
    play.set(TABLE, MapEdits(tuple(sorted(changed)), edits.doors))


def reshape_for_good(play: Play, template: Template, terrain: Terrain, delivery: Delivery) -> None:
    """A barrier leaves a gap where a creature stands."""
    symbol, rows = _SYMBOLS[terrain], play.grid.rows
    free = (c for c in covered(play, template) if not (_blocks(symbol) and overlapping(play, (*c, 0), 1)))
    made = [(x, y) for x, y in free if rows[y][x] in _OPEN]
    _paint(play, dict.fromkeys(made, symbol))
    for creature in nearby(play, template):
        touching = (measure.length(x - i, y - j) <= 1 for x, y in made for i, j in cells(play, creature))
        if play.has(creature, SpellResistance) and any(touching):
            play.emit(Ruled(creature, delivery.source, overruled_by="sr.instantaneous", rule="sr.check"))


def _wanted(play: Play) -> dict[Cell, str]:
    wanted: dict[Cell, str] = {}
    zones = [placed for placed in all_zones(play) if placed.zone.terrain]
    for terrain, symbol in _SYMBOLS.items():
        for placed in (placed for placed in zones if placed.zone.terrain == terrain):
            for cell in covered(play, placed.template):
                if placed.zone.kind == "ex" or not play.ask(DeadMagic((*cell, 0), placed.descriptors)).rule:
                    wanted[cell] = symbol
    return wanted


@plugin.settles(Traits, Position, MapEdits, order=22)
def overlay(play: Play, before: Mapping[int, Row]) -> None:
    laid = {cell: (under, over) for cell, under, over in (play.get(TABLE, Overlaid) or Overlaid()).cells}
    wanted = _wanted(play) if play.any_has(Zone) else {}
    if not laid and not wanted:
        return
    rows, kept, repainted = play.grid.rows, [], {}
    for cell in sorted({*laid, *wanted}):
        now = rows[cell[1]][cell[0]]
        # Whatever the host has put there since is the cell's own.
        under = laid[cell][0] if cell in laid and laid[cell][1] == now else now
        over = wanted.get(cell) if under in _OPEN else None
        # A barrier leaves a gap where a creature stands, and closes it behind that creature.
        if over and over != now and _blocks(over) and overlapping(play, (*cell, 0), 1):
            over = None
        if over:
            kept.append((cell, under, over))
        if (over or under) != now:
            repainted[cell] = over or under
    if kept:
        play.set(TABLE, Overlaid(tuple(kept)))
    else:
        play.clear(TABLE, Overlaid)
    if repainted:
        _paint(play, repainted)
