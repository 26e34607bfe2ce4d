"""The fight as one side takes it to be. Whatever is asked of this draft can give nothing away."""

from collections.abc import Set

from msgspec.structs import astuple, replace

from ..components.base import Held, Traits
from ..components.body import Body, Identity, Position, Side, Squeezing
from ..components.creature import Creature
from ..components.forms import Ethereal
from ..components.items import Inventory, Lying
from ..components.knowledge import Noticed, Stranger
from ..components.magic import ZoneOwner
from ..components.surroundings import Darkness, LightSource
from ..components.turns import Order, Readied, Round
from ..components.words import Awareness
from ..engine.play import Play
from ..engine.world import TABLE, Row
from .conditions import is_down
from .ground import is_away
from .knowledge import contacts, is_awake, side_awareness
from .light import sheds_light
from .sides import members, side_of
from .sight import look
from .space import cells, is_crowded
from .spawning import build_body

_SOMETHING = Creature(name="something", hp=10_000)
"""Stands in for a creature of which only the square is known. No blow is expected to fell it."""


def acquaintance(play: Play, side: str, creature: int) -> Awareness:
    """As `side_awareness`, but a creature that the side merely declines to look at is no stranger to it."""
    level = side_awareness(play, side, creature)
    if level != "located":
        return level
    if is_down(play, creature):
        return "unaware"  # a body out of sight is no longer worth a marker
    watchers = (c for c in play.need(creature, Noticed).located_by if play.get(c, Side) == Side(side))
    awake = (c for c in watchers if is_awake(play, c))
    return "seen" if any(not look(play, c, creature, eyes_open=True).hidden_by for c in awake) else level


def believed(play: Play, side: str | None) -> Play:
    """A draft without the creatures that the side knows nothing of. None is the referee, who knows all."""
    if side is None:
        return play
    # Each caller gets a fork of one belief, so that what is worked out on one is known to the next.
    belief = play.recall((believed, side), lambda: _pieced_together(play, side)).fork(play.dice)
    belief.assumed, belief.tallies = play.assumed, dict(play.tallies)
    return belief


def _pieced_together(play: Play, side: str) -> Play:
    if is_crowded(play):
        own = members(play).get(side, ())
        known = (contact.creature for member in own for contact in contacts(play, member))
        play = cut_down(play, {*own, *known, *play.holders(LightSource), *play.holders(Darkness)})
    return as_known(play, side)


def cut_down(play: Play, creatures: Set[int]) -> Play:
    """A fight of these creatures alone, with what they carry and what lies about. It is only to be looked at."""
    carried = (item for creature in creatures for item in (play.get(creature, Inventory) or Inventory()).items)
    kept = (*creatures, *carried, *play.holders(Lying), *play.holders(ZoneOwner))
    rows = {entity: row for entity in kept if (row := play.rows[entity])}
    table = rows[TABLE] = Row(play.rows[TABLE])
    if order := play.get(TABLE, Order):
        table.put(Order, Order(*(tuple(filter(creatures.__contains__, group)) for group in astuple(order))))
    return Play(replace(play.setting, world=play.world.detached(rows)), play.dice)


def as_known(play: Play, side: str) -> Play:
    belief = play.fork()
    levels = {creature: acquaintance(play, side, creature) for creature in play.holders(Identity)}
    seen = {creature for creature, level in levels.items() if level == "seen"}
    for creature, level in levels.items():
        if level != "seen":
            _leave_its_light(belief, creature)
        if level == "unaware":
            belief.destroy(creature)
        elif level == "located":
            _stand_in(belief, creature)
        elif side_of(play, creature) != side:
            belief.clear(creature, Readied)
        if level != "unaware" and (watchers := belief.get(creature, Noticed)):
            belief.set(creature, Noticed(*[tuple(filter(seen.__contains__, group)) for group in astuple(watchers)]))
    if order := play.get(TABLE, Order):
        known = (tuple(c for c in group if levels[c] != "unaware") for group in (order.creatures, order.aware))
        belief.set(TABLE, Order(*known))
        now = play.get(TABLE, Round)  # a timeline can stop between the order and the first round
        if now and now.current is not None and levels.get(now.current, "unaware") == "unaware":
            belief.set(TABLE, replace(now, current=None))
    belief.unsettled.clear()
    belief.take_changes()
    return belief


def _stand_in(belief: Play, creature: int) -> None:
    body, away = belief.need(creature, Body), is_away(belief, creature)
    for part in belief.rows[creature].stored():
        if not isinstance(part, Position | Side | Noticed | Squeezing):
            belief.clear(creature, type(part))
    build_body(belief, creature, replace(_SOMETHING, size=body.size, space=body.space))
    belief.set(creature, Stranger())
    if away:  # or blows at it would seem legal, and then be refused
        belief.set(creature, Traits((Held(Ethereal(), 0),)))


def _leave_its_light(belief: Play, creature: int) -> None:
    """Its light or darkness is there for all to see, though it is not."""
    glow = (*belief.traits(creature, LightSource), *belief.traits(creature, Darkness))
    for number, cell in enumerate(cells(belief, creature) if glow and sheds_light(belief, creature) else ()):
        # No entity has an id below the table's, so the next one to be given out stays the same.
        lamp = -(creature << 8 | number)
        belief.set(lamp, Lying(*cell))
        belief.set(lamp, Traits(tuple(Held(trait, key) for key, trait in enumerate(glow))))
