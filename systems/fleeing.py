"""The ways of getting away from something, planned on a side's belief."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..components.base import Trait
from ..components.effects import Grant
from ..components.forms import Ethereal
from ..components.items import Item
from ..components.senses import Invisible
from ..components.turns import Action, Turn
from ..engine.chance import Branches
from ..engine.geometry import Cell, measure
from ..engine.geometry.shapes import straight_paths
from ..engine.geometry.walking import STEPS, Wave
from ..engine.play import Play, Step
from .actions import Cast, Move, Run, ShiftPlane, StandUp, TurnGaseous, UseItem, Withdraw
from .ai.wayfinding import make_for
from .economy import act, actions_left, is_legal
from .inventory import carried
from .knowledge import COMPASS
from .mobility import gait, with_doors_open
from .movement import pace, squares_left
from .opportunity import threateners
from .powers import powers_of
from .routes import Terrain
from .traits import attach

_RUN = 4  # times its speed


class WayOut(NamedTuple):
    name: str
    """A point of the compass, or a power."""
    action: Action
    gain: int = 0
    """The squares that it puts between the creature and what it flees."""
    dangers: frozenset[int] = frozenset()
    """The foes whose reach it crosses, once under way."""


def _remoteness(terrain: Terrain, dreaded: Sequence[Cell]) -> dict[Cell, int]:
    """How far each place is from the dreaded squares: on foot where a way leads from them, else as the crow flies."""
    floor = terrain.floor
    rings = Wave(floor, floor.touching(floor.board(dreaded))).rings
    walked = {cell: halves // 2 for halves, ring in rings.items() for cell in floor.cells(ring)}
    if terrain.start[:2] in walked:
        return walked
    places = floor.cells(floor.stand | floor.bit(terrain.start[:2]))
    return {(x, y): min(measure.length(x - i, y - j) for i, j in dreaded) for x, y in places}


def _gains(terrain: Terrain, dreaded: Sequence[Cell]) -> dict[Cell, int]:
    """What each place would gain it. Those that would bring it nearer are barred from the terrain."""
    far = _remoteness(terrain, dreaded)
    here = far[terrain.start[:2]]
    terrain.barred |= terrain.floor.board(cell for cell, away in far.items() if away < here)
    return {cell: away - here for cell, away in far.items() if away >= here}


def _dashes(belief: Play, terrain: Terrain, gains: dict[Cell, int]) -> Iterator[tuple[Cell, bool]]:
    """Each place that it might make for, and whether at a run."""
    (x, y, _), floor, actor = terrain.start, terrain.floor, terrain.creature
    limit = squares_left(belief, actor, way=terrain.gait)
    yield from ((cell, False) for cell in floor.cells(terrain.wave(limit).reached & ~terrain.taken))
    if "full-round" not in actions_left(belief, actor):
        return
    longest = _RUN * pace(belief, actor, way=terrain.gait)
    for dx, dy in STEPS:
        for n in range(1, longest + 1):
            cell, length = (x + n * dx, y + n * dy), measure.length(n * dx, n * dy)
            if cell not in gains or length > longest:
                break
            if length > limit or n == 1:
                yield cell, n > 1


def on_foot(belief: Play, actor: int, dreaded: Sequence[Cell]) -> list[WayOut]:
    """The farthest dash in each direction, best first. One that gains under half of the best is no flight."""
    way = gait(belief, actor)
    terrain = Terrain(belief, actor, _RUN * way.speed.value + 1, way=way)
    gains, (x, y, z) = _gains(terrain, dreaded), terrain.start
    wave, pressed = terrain.wave(), bool(threateners(belief, actor))
    dashes = [(cell, running) for cell, running in _dashes(belief, terrain, gains) if gains.get(cell)]
    dashes.sort(key=lambda dash: (-gains[dash[0]], dash[1], abs(dash[0][0] - x) + abs(dash[0][1] - y)))
    found: dict[str, WayOut] = {}
    best = 0
    for cell, running in dashes:
        name = COMPASS[measure.heading((cell[0] - x, cell[1] - y, 0))[:2]]
        if 2 * gains[cell] < best:
            break
        if name in found or wave.cost_to(cell) is None:
            continue
        tries: list[Action]
        if running:
            path = straight_paths(terrain.start, (*cell, z))[0]
            tries = [Run(actor, (*cell, z))]
        else:
            path = tuple((*step, z) for step in wave.route(cell))
            tries = [Withdraw(actor, path=path)] * pressed + [Move(actor, path=path)]
        if action := next((action for action in tries if is_legal(belief, action)), None):
            dangers = frozenset(foe for at in path for foe in terrain.threats_at(at))
            found[name], best = WayOut(name, action, gains[cell], dangers), max(best, gains[cell])
    return list(found.values())


def _through_a_door(belief: Play, actor: int, dreaded: Sequence[Cell]) -> list[WayOut]:
    if all(door.open for door in belief.grid.doors):
        return []
    terrain = Terrain(belief, actor, _RUN * pace(belief, actor) + 1, grid=with_doors_open(belief))
    gains = _gains(terrain, dreaded)
    places = [cell for cell in terrain.floor.cells(terrain.wave().reached & ~terrain.taken) if gains.get(cell)]
    action = make_for(belief, actor, [max(places, key=gains.__getitem__)]) if places else None
    return [WayOut("door", action)] if action and is_legal(belief, action) else []


def ways_out(belief: Play, actor: int, dreaded: Sequence[Cell]) -> list[WayOut]:
    """What it could do next to get away by its own legs or wings, best first."""
    if is_legal(belief, StandUp(actor)):
        return [WayOut("stand up", StandUp(actor))]
    return on_foot(belief, actor, dreaded) or _through_a_door(belief, actor, dreaded)


def _powers(belief: Play, actor: int) -> Iterator[tuple[str, Action, list[Trait]]]:
    if not belief.has(actor, Ethereal):
        yield "ethereal", ShiftPlane(actor), []
    yield "gaseous", TurnGaseous(actor), []
    items = ((entity, belief.need(entity, Item).spell) for entity in carried(belief, actor))
    spells = [(power.spell, Cast(actor, power.spell.name, actor)) for power in powers_of(belief, actor)]
    for spell, action in (*spells, *((spell, UseItem(actor, entity, actor)) for entity, spell in items if spell)):
        grants = [effect.trait for effect in spell.effects if isinstance(effect, Grant)]
        if grants and (spell.harmless or spell.range == "personal"):
            yield spell.name, action, grants


def escape_powers(belief: Play, actor: int, dreaded: Sequence[Cell], to_beat: int) -> list[WayOut]:
    """The powers after which it could gain more than `to_beat` squares in a turn, or slip off unseen."""
    found: dict[str, WayOut] = {}
    for name, action, grants in _powers(belief, actor):
        if name in found or not is_legal(belief, action):
            continue
        trial = belief.fork(Branches())
        for trait in grants:
            attach(trial, actor, trait)
        trial.run([] if grants else [Step(act, (action,))])
        trial.set(actor, Turn(belief.round))
        vanishes = any(trial.has(actor, kind) and not belief.has(actor, kind) for kind in (Ethereal, Invisible))
        if (ways := on_foot(trial, actor, dreaded)) and (vanishes or ways[0].gain > to_beat):
            found[name] = WayOut(name, action, ways[0].gain)
    return sorted(found.values(), key=lambda way: -way.gain)
