"""What a screen shows of a fight, as plain data. Give these a side's belief, and they show only what it knows."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ..components.body import Identity
from ..components.gaze import Eyes, Gaze
from ..components.items import Item, Lying
from ..components.knowledge import Contact, Stranger
from ..components.objectives import Mission
from ..components.shapes import Polymorphed
from ..components.turns import Action, InitiativeCount, Order, Round
from ..components.words import Awareness, Stance
from ..engine.geometry import Cell, Cube, flags_at, measure
from ..engine.geometry.features import SOLID
from ..engine.play import Play
from ..engine.world import TABLE
from .actions import Cast, Charge, Run, Travel, UseItem, Withdraw
from .aiming import aim_spell
from .areas import Template, covered, inside, outline
from .charging import lance, lane
from .conditions import conditions, is_down
from .economy import actions_left, is_legal, turn_of
from .figures import hp, max_hp
from .gaze import dormancy
from .knowledge import contacts, side_awareness
from .lighting import field_of_view, lighting
from .movement import pace, plan, straight_run
from .powers import magic_of
from .questions import Options
from .sides import side_of
from .sight import sees
from .space import space
from .zones import all_zones, is_meant


class Figure(Struct, frozen=True, kw_only=True):
    """A creature on the board. Of a stranger that is only located, the figures are None."""

    id: int
    name: str
    side: str
    art: str
    at: Cube
    space: int
    """The side of its space."""
    awareness: Awareness
    hp: int | None
    max_hp: int | None
    conditions: tuple[str, ...]
    eyes: Stance
    initiative: int | None
    gazes: bool
    """Whether it has a gaze that is working."""


class Patch(Struct, frozen=True):
    """Something on the floor: an item, or a lasting area."""

    name: str
    cells: tuple[Cell, ...]
    descriptors: tuple[str, ...] = ()


class Hint(Struct, frozen=True):
    """A member of the side knows that something is there, or which way, but not its square."""

    observer: int
    level: Awareness
    rule: str
    origin: Cell
    """Where the observer stood."""
    heading: Cell | None
    name: str | None
    """Of a creature known by its smell."""


class View(Struct, frozen=True, kw_only=True):
    round: int
    surprise: bool
    current: int | None
    """None also while a creature unknown to the side is acting."""
    creatures: tuple[Figure, ...]
    """In the order in which they act."""
    actions_left: frozenset[str]
    """What the current creature can still spend: "standard", "move", "double move", "full-round", "step"."""
    pace: int
    """The squares that the current creature covers in one move action."""
    last_seen: tuple[Cell, ...]
    """Where the side lost track of foes."""
    hints: tuple[Hint, ...]
    items: tuple[Patch, ...]
    zones: tuple[Patch, ...]
    mission: Mission | None = None
    """The objective and its progress, if there is one."""


class Route(Struct, frozen=True):
    path: tuple[Cube, ...]
    cost: int
    provokes: tuple[tuple[Cube, int], ...]
    """Each place whose leaving may draw an attack of opportunity, with the foe."""


class Footprint(Struct, frozen=True):
    """An area as it would fall on the ground."""

    shape: str
    origin: Cube
    """A grid corner for an emanation, else a cell."""
    cells: tuple[Cell, ...]
    clipped: tuple[Cell, ...]
    """The cells of its shape that barriers keep it from."""
    creatures: tuple[int, ...]


def view(belief: Play, side: str | None, names: Mapping[int, str]) -> View:
    now, order = belief.get(TABLE, Round) or Round(0), belief.get(TABLE, Order)
    creatures = order.creatures if order else belief.holders(Identity)
    left: set[str] = set()
    if now.current is not None:
        turn = turn_of(belief, now.current)
        left = {*actions_left(belief, now.current), *([] if turn.moved or turn.stepped else ["step"])} - {"free"}
    spots = {item: belief.need(item, Lying) for item in belief.holders(Lying) if belief.has(item, Item)}
    sight = lighting(belief, side) if side is not None and spots else None
    return View(
        round=now.number,
        surprise=now.surprise,
        current=now.current,
        creatures=tuple(_figure(belief, creature, side) for creature in creatures),
        actions_left=frozenset(left),
        pace=0 if now.current is None else pace(belief, now.current),
        last_seen=() if side is None else tuple(_lost_foes(belief, side)),
        hints=() if side is None else tuple(_hints(belief, side, names)),
        items=tuple(
            Patch(belief.need(item, Item).name, ((spot.x, spot.y),))
            for item, spot in spots.items()
            if sight is None or (spot.x, spot.y) in sight
        ),
        zones=tuple(_zones(belief, side)),
        mission=belief.get(TABLE, Mission),
    )


def _zones(belief: Play, side: str | None) -> Iterator[Patch]:
    """Another side's zone that stands on its own shows only where it is in sight."""
    zones = all_zones(belief)
    foreign = [p for p in zones if side not in (None, p.side) and not belief.has(p.bearer, Identity)]
    sight = lighting(belief, side) if side is not None and foreign else {}
    for placed in zones:
        cells = covered(belief, placed.template)
        if placed not in foreign or (cells := cells.intersection(sight)):
            yield Patch(placed.zone.source, tuple(sorted(cells)), tuple(sorted(placed.descriptors)))


def _vague_contacts(belief: Play, side: str) -> Iterator[tuple[int, Contact]]:
    for member in belief.holders(Identity):
        if side_of(belief, member) == side and not is_down(belief, member):
            unplaced = (c for c in contacts(belief, member) if not belief.has(c.creature, Identity))
            yield from ((member, contact) for contact in unplaced if contact.level not in ("located", "seen"))


def _lost_foes(belief: Play, side: str) -> list[Cell]:
    return sorted({contact.at[:2] for _, contact in _vague_contacts(belief, side) if contact.at})


def _hints(belief: Play, side: str, names: Mapping[int, str]) -> list[Hint]:
    hints = set()
    for member, contact in _vague_contacts(belief, side):
        if contact.level != "unaware":
            name = names.get(contact.creature) if contact.rule == "scent.familiar-odors" else None
            origin = contact.origin or space(belief, member)[0][:2]
            hints.add(Hint(member, contact.level, contact.rule, origin, contact.heading, name))
    # Not in the order of the creatures behind them, which the side does not know.
    return sorted(hints, key=repr)


def _figure(belief: Play, creature: int, side: str | None) -> Figure:
    who, count, (at, wide) = (
        belief.need(creature, Identity),
        belief.get(creature, InitiativeCount),
        space(belief, creature),
    )
    stranger, changed = belief.has(creature, Stranger), belief.get(creature, Polymorphed)
    return Figure(
        id=creature,
        name=who.name,
        side=side_of(belief, creature),
        art="" if stranger else changed.shape.art if changed else who.art or who.species,
        at=at,
        space=wide,
        awareness="seen" if side is None else side_awareness(belief, side, creature),
        hp=None if stranger else hp(belief, creature),
        max_hp=None if stranger else max_hp(belief, creature),
        conditions=() if stranger else tuple(sorted(conditions(belief, creature))),
        eyes=(belief.get(creature, Eyes) or Eyes()).stance,
        initiative=count.count if count else None,
        gazes=belief.has(creature, Gaze) and not dormancy(belief, creature),
    )


def gaze_reach(play: Play, gazer: int) -> list[Cell]:
    """The cells where a creature of one square would be exposed."""
    if not play.has(gazer, Gaze) or dormancy(play, gazer):
        return []
    (at, wide), reach, grid = space(play, gazer), max(gaze.range for gaze in play.traits(gazer, Gaze)), play.grid
    around = {cell for own in measure.cells_of(at, wide) for cell in play.about_map(field_of_view, own, reach)}
    open_cells = (cell for cell in around if flags_at(grid, cell) & SOLID != SOLID)
    return sorted(cell for cell in open_cells if measure.distance(at, wide, (*cell, 0), 1) <= reach)


def route(play: Play, action: Travel | Run | Charge) -> Route:
    if isinstance(action, Travel):
        terrain, steps = plan(play, action)
        path = tuple(steps)
    else:
        terrain, path = (
            straight_run(play, action) if isinstance(action, Run) else lane(play, action, lance(play, action))
        )
    first: dict[int, Cube] = {}
    for at in (terrain.start, *path[:-1]):
        for foe in terrain.threats_at(at):
            if not (isinstance(action, Withdraw) and at == terrain.start and sees(play, action.actor, foe)):
                first.setdefault(foe, at)
    return Route(path, terrain.cost(path), tuple((at, foe) for foe, at in first.items()))


def footprint(play: Play, action: Cast | UseItem) -> Footprint | None:
    spell, delivery = magic_of(play, action)
    template = aim_spell(play, action, spell, delivery.level).template
    if template is None:
        return None
    whole, caster = footprint_of(play, template), action.actor
    meant = (c for c in whole.creatures if is_meant(play, spell.affects, c, caster, side_of(play, caster)))
    return replace(whole, creatures=tuple(meant))


def footprint_of(play: Play, template: Template) -> Footprint:
    cells = covered(play, template)
    clipped = sorted(set(outline(play.grid, template)) - cells)
    there = inside(play, template)
    return Footprint(template.area.shape, template.origin, tuple(sorted(cells)), tuple(clipped), tuple(there))


def legal_actions(play: Play) -> list[Action]:
    now = play.get(TABLE, Round)
    if now is None or now.current is None:
        return []
    return [action for action in play.ask(Options(now.current)).actions if is_legal(play, action)]
