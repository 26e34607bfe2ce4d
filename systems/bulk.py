"""The body that a change of shape or size gives, and what leaves no room for it: the map's edge, and antimagic."""

from collections.abc import Iterable, Mapping
from itertools import product

from msgspec.structs import replace

from ..components.base import Held, Trait, Traits
from ..components.body import Body, Position
from ..components.conditions import Conditions
from ..components.shapes import HemmedIn, Polymorphed, Resized, TrueForm
from ..components.turns import MapEdits
from ..engine.dice import Dice
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .questions import DeadMagic, OwnSuppression, WeaponDice
from .space import SIZES, position, side_for
from .traits import held_by

plugin = Plugin("bulk")

_LARGER = {
    (1, 2): (1, 3), (1, 3): (1, 4), (1, 4): (1, 6), (1, 6): (1, 8), (1, 8): (2, 6), (1, 10): (2, 8), (1, 12): (3, 6),
    (2, 4): (2, 6), (2, 6): (3, 6), (2, 8): (3, 8), (2, 10): (4, 8), (3, 6): (4, 6), (3, 8): (4, 8),
}  # fmt: skip
_SMALLER = {
    (1, 2): (1, 1), (1, 3): (1, 2), (1, 4): (1, 3), (1, 6): (1, 4), (1, 8): (1, 6), (1, 10): (1, 8), (1, 12): (1, 10),
    (2, 4): (1, 6), (2, 6): (1, 10), (2, 8): (2, 6), (2, 10): (2, 8), (3, 6): (2, 6), (3, 8): (2, 8),
}  # fmt: skip


def body_with(own: Body, changes: Iterable[Trait]) -> Body:
    """The newest shape, at the newest change of size."""
    body, steps = own, 0
    for change in changes:
        if isinstance(change, Polymorphed):
            body = change.shape.body
        elif isinstance(change, Resized):
            steps = change.steps
    return Body(SIZES[max(0, min(len(SIZES) - 1, SIZES.index(body.size) + steps))], body.shape) if steps else body


def take_body(play: Play, creature: int, body: Body) -> None:
    """No rule can look at a creature that hangs over the map's edge, so it grows inward, and no larger than the map."""
    side, now, grid = side_for(body), play.need(creature, Body), play.grid
    if side > min(grid.width, grid.height):
        body = replace(body, size=now.size)
    elif side > side_for(now) and (at := play.get(creature, Position)):
        play.set(creature, Position(min(at.x, grid.width - side), min(at.y, grid.height - side), at.z))
    play.set(creature, body)


def _field_in_the_way(play: Play, creature: int, changes: list[Held], entry: Held) -> str | None:
    """The rule under which this change would be suppressed again, if the creature had the body that it gives."""
    own = form.body if (form := play.get(creature, TrueForm)) else play.need(creature, Body)
    side = side_for(body_with(own, (change.trait for change in changes)))
    (x, y, z), descriptors = position(play, creature), frozenset(entry.origin.descriptors if entry.origin else ())
    cubes = ((x + dx, y + dy, z + dz) for dx, dy, dz in product(range(side), repeat=3))
    return next(filter(None, (play.ask(DeadMagic(cube, descriptors)).rule for cube in cubes)), None)


@plugin.settles(Position, Traits, Conditions, MapEdits, Body, order=9)  # before the zones see that it has shrunk
def hem_in(play: Play, before: Mapping[int, Row]) -> None:
    """A creature that has shrunk out of a field would otherwise grow back into it, and so on without end."""
    for creature in sorted({*before, *play.holders(HemmedIn)}):
        changes = [entry for entry in held_by(play, creature) if isinstance(entry.trait, Polymorphed | Resized)]
        held_off = [entry for entry in changes if entry.suppressed_by and play.has(creature, Position)]
        rules = {e.trait.source: rule for e in held_off if (rule := _field_in_the_way(play, creature, changes, e))}
        if rules:
            play.set(creature, HemmedIn(tuple(rules.items())))
        elif play.has(creature, HemmedIn):
            play.clear(creature, HemmedIn)


@plugin.answers(OwnSuppression, order=45)
@plugin.needs(HemmedIn)
def stay_small(play: Play, question: OwnSuppression) -> None:
    hemmed = play.get(question.bearer, HemmedIn)
    if hemmed and question.trait.kind != "ex" and (rule := dict(hemmed.rules).get(question.trait.source)):
        question.hold_off(rule)


@plugin.answers(WeaponDice)
def grow_with_the_wielder(play: Play, question: WeaponDice) -> None:
    if resized := play.get(question.creature, Resized):
        steps = _LARGER if resized.steps > 0 else _SMALLER
        question.dice = Dice(tuple(steps.get(group, group) for group in question.dice.groups), question.dice.bonus)
