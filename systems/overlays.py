"""What each square is to one creature, as plain data. A stand-in is put on the square, and the rules are asked."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, TypeAlias

from ..components.base import Held, Trait
from ..components.body import Identity, Position, Side
from ..components.creature import Creature
from ..components.forms import Ethereal
from ..components.knowledge import Activity
from ..components.senses import Blindsense, Blindsight, Darkvision, Invisible, LowLightVision, Scent, Tremorsense
from ..engine.geometry import Cell, flags_at, has_ray, measure
from ..engine.geometry.features import EFFECT, FORCE, SOLID
from ..engine.play import Play
from .areas import covered
from .light import light_at, seeing
from .lighting import field_of_view
from .movement import reachable
from .positioning import LONGEST_REACH, cover_between
from .questions import DeadMagic, Sensing, Sight
from .sides import side_of
from .sight import look
from .space import cells, space
from .spawning import build_body
from .traits import store, strip
from .views import gaze_reach
from .weapons import threat_on
from .why import on_its_turn
from .zones import all_zones

Overlay: TypeAlias = Literal[
    "sight", "effect", "cover", "gaze", "threat", "path", "darkvision", "low-light", "blindsight", "blindsense",
    "tremorsense", "scent", "light", "antimagic", "ethereal",
]  # fmt: skip
Marks: TypeAlias = Iterator[tuple[Cell, str]]

RADIUS = 24
"""How far from a creature its overlays go."""
_SENSES: frozenset[type[Trait]] = frozenset({Blindsense, Tremorsense, Scent})
_STAND_IN = Creature(name="something", hp=1)


def _open_cells(play: Play, creature: int | None, radius: int = RADIUS) -> list[Cell]:
    grid = play.grid
    (x, y, _), side = space(play, creature) if creature else ((0, 0, 0), max(grid.width, grid.height))
    columns = range(max(x - radius, 0), min(x + side + radius, grid.width))
    rows = range(max(y - radius, 0), min(y + side + radius, grid.height))
    return [(x, y) for x in columns for y in rows if flags_at(grid, (x, y)) & SOLID != SOLID]


def _visits(play: Play, creature: int, spots: list[Cell]) -> Iterator[tuple[Cell, Play, int]]:
    """A moving stranger of Medium size on each square in turn."""
    trial, own = play.fork(), set(cells(play, creature))
    visitor = trial.create()
    build_body(trial, visitor, _STAND_IN)
    trial.set(visitor, Side(f"not {side_of(play, creature)}"))
    trial.set(visitor, Activity("full"))
    for cell in spots:
        if cell not in own:
            trial.set(visitor, Position(*cell))
            yield cell, trial, visitor


def _in_view(play: Play, creature: int) -> list[Cell]:
    view = {cell for own in cells(play, creature) for cell in play.about_map(field_of_view, own, RADIUS)}
    return [cell for cell in _open_cells(play, creature) if cell in view]


def _sight(play: Play, creature: int) -> Marks:
    for cell, trial, visitor in _visits(play, creature, _in_view(play, creature)):
        if not (sight := look(trial, creature, visitor, eyes_only=True)).hidden_by:
            yield cell, "concealed" if sight.obscured else "seen"


def _effect(play: Play, creature: int) -> Marks:
    own, grid = space(play, creature), play.grid
    return ((cell, "clear") for cell in _open_cells(play, creature) if has_ray(grid, EFFECT, *own, cell, 1))


def _cover(play: Play, creature: int) -> Marks:
    for cell, trial, visitor in _visits(play, creature, [cell for cell, _ in _effect(play, creature)]):
        if (kind := cover_between(trial, creature, visitor, True)) != "none":
            yield cell, kind


def _threat(play: Play, creature: int) -> Marks:
    around, level = _open_cells(play, creature, LONGEST_REACH), space(play, creature)[0][2]
    return ((cell, "threatened") for cell in around if threat_on(play, creature, ((*cell, level), 1)))


def _path(play: Play, creature: int) -> Marks:
    return ((cell, str(cost)) for cell, cost in reachable(on_its_turn(play, creature), creature).items())


def _by_eyes(kind: type[Trait], play: Play, creature: int) -> Marks:
    """The squares that it makes out better than it would without this gift."""
    without = play.fork()
    strip(without, creature, kind)
    for cell in _in_view(play, creature) if play.has(creature, kind) else ():
        if (level := seeing(play, creature, (*cell, 0)).level) != seeing(without, creature, (*cell, 0)).level:
            yield cell, level


def _blindsight(play: Play, creature: int) -> Marks:
    for cell, trial, visitor in _visits(play, creature, _open_cells(play, creature) * play.has(creature, Blindsight)):
        store(trial, visitor, (Held(Invisible(), 0),))  # it is only called on where eyes fail
        if look(trial, creature, visitor).without_eyes:
            yield cell, "seen"


def _by_sense(kind: type[Trait], play: Play, creature: int) -> Marks:
    alone = play.fork()
    for other in _SENSES - {kind}:
        strip(alone, creature, other)
    for cell, trial, visitor in _visits(alone, creature, _open_cells(play, creature) * play.has(creature, kind)):
        if (sensing := trial.ask(Sensing(creature, visitor, Sight(creature, visitor)))).rule:
            yield cell, sensing.level


def _light(play: Play, creature: int | None) -> Marks:
    return ((cell, light_at(play, (*cell, 0))) for cell in _open_cells(play, creature))


def _antimagic(play: Play, creature: int | None) -> Marks:
    for placed in all_zones(play):
        for cell in covered(play, placed.template):
            if play.ask(DeadMagic((*cell, 0), placed.descriptors & {"psionic"})).rule:
                yield cell, "dead"


def _ethereal(play: Play, creature: int | None) -> Marks:
    """What is there on the Ethereal Plane: its creatures, its own areas, and force."""
    yield from ((cell, "force") for cell in _open_cells(play, creature) if flags_at(play.grid, cell) & FORCE)
    for placed in all_zones(play):
        yield from ((cell, "area") for cell in covered(play, placed.template) if placed.is_ethereal(play))
    for other in play.holders(Ethereal):
        if play.has(other, Identity):
            yield from ((cell, "creature") for cell in measure.cells_of(*space(play, other)))


OF_A_CREATURE: dict[Overlay, Callable[[Play, int], Marks]] = {
    "sight": _sight,
    "effect": _effect,
    "cover": _cover,
    "gaze": lambda play, creature: ((cell, "exposed") for cell in gaze_reach(play, creature)),
    "threat": _threat,
    "path": _path,
    "darkvision": partial(_by_eyes, Darkvision),
    "low-light": partial(_by_eyes, LowLightVision),
    "blindsight": _blindsight,
    "blindsense": partial(_by_sense, Blindsense),
    "tremorsense": partial(_by_sense, Tremorsense),
    "scent": partial(_by_sense, Scent),
}
OF_THE_MAP: dict[Overlay, Callable[[Play, int | None], Marks]] = {
    "light": _light,
    "antimagic": _antimagic,
    "ethereal": _ethereal,
}
