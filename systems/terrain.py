"""Spells that change the map: walls, clouds and webs."""

from collections.abc import Mapping

from ..components.base import Traits
from ..components.body import Position
from ..components.magic import Overlaid, Terrain, Zone
from ..components.turns import MapEdits
from ..components.wards import SpellResistance
from ..engine.geometry import Cell, measure
from ..engine.geometry.features import CELL_FLAGS, CHASM, FOG, MOVEMENT, PLATE, SOFT, WATER
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE, Row
from .areas import Template, covered, nearby
from .effects import Delivery
from .questions import DeadMagic
from .space import cells
from .trace import Ruled
from .zones import all_zones

plugin = Plugin("terrain")

_SYMBOLS: dict[Terrain, str] = {"difficult": "~", "fog": FOG, "force": "F", "stone": "#"}
"""A cell has one symbol, so of two zones over it, the later in this order shows."""


def _blocks(symbol: str) -> bool:
    return bool(CELL_FLAGS[symbol] & MOVEMENT)


def _can_cover(symbol: str, under: str) -> bool:
    """Water, a chasm or a plate would be lost under another symbol, which matters only where one can still walk."""
    return under in f".~{SOFT}" or (_blocks(symbol) and under in (FOG, WATER, CHASM, PLATE))


def _occupied(play: Play) -> set[Cell]:
    """At any height, since a barrier on the map reaches the ceiling."""
    return {cell for creature in play.holders(Position) for cell in cells(play, creature)}


def _paint(play: Play, symbols: Mapping[Cell, str]) -> None:
    edits, first = play.get(TABLE, MapEdits) or MapEdits(), play.world.first_grid.rows
    changed = ((cell, new) for cell, new in {**dict(edits.cells), **symbols}.items() if new != first[cell[1]][cell[0]])
    play.set(TABLE, MapEdits(tuple(sorted(changed)), edits.doors, edits.lights))


def reshape_for_good(play: Play, template: Template, terrain: Terrain, delivery: Delivery) -> None:
    """A barrier leaves a gap where a creature stands."""
    symbol, rows = _SYMBOLS[terrain], play.grid.rows
    gaps = _occupied(play) if _blocks(symbol) else set()
    made = [(x, y) for x, y in covered(play, template) - gaps if _can_cover(symbol, rows[y][x])]
    _paint(play, dict.fromkeys(made, symbol))
    for creature in nearby(play, template):
        touching = (measure.length(x - i, y - j) <= 1 for x, y in made for i, j in cells(play, creature))
        if play.has(creature, SpellResistance) and any(touching):
            play.emit(Ruled(creature, delivery.source, overruled_by="sr.instantaneous", rule="sr.check"))


def _wanted(play: Play) -> dict[Cell, str]:
    wanted: dict[Cell, str] = {}
    zones = [placed for placed in all_zones(play) if placed.zone.terrain]
    # Both planes share one map, and only force is on both.
    zones = [placed for placed in zones if placed.zone.terrain == "force" or not placed.is_ethereal(play)]
    for terrain, symbol in _SYMBOLS.items():
        for placed in (placed for placed in zones if placed.zone.terrain == terrain):
            for cell in covered(play, placed.template):
                if placed.zone.kind == "ex" or not play.ask(DeadMagic((*cell, 0), placed.descriptors)).rule:
                    wanted[cell] = symbol
    return wanted


@plugin.settles(Traits, Position, MapEdits, order=22)
@plugin.needs(Zone, Overlaid)
def overlay(play: Play, before: Mapping[int, Row]) -> None:
    laid = {cell: (under, over) for cell, under, over in (play.get(TABLE, Overlaid) or Overlaid()).cells}
    wanted = _wanted(play) if play.any_has(Zone) else {}
    if not laid and not wanted:
        return
    rows, kept, repainted = play.grid.rows, [], {}
    occupied = _occupied(play) if any(map(_blocks, set(wanted.values()))) else set()
    for cell in sorted({*laid, *wanted}):
        now = rows[cell[1]][cell[0]]
        # Whatever the host has put there since is the cell's own.
        under = laid[cell][0] if cell in laid and laid[cell][1] == now else now
        over = wanted[cell] if cell in wanted and _can_cover(wanted[cell], under) else None
        # A barrier leaves a gap where a creature stands, and closes it behind that creature.
        if over and over != now and _blocks(over) and cell in occupied:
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
