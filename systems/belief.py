"""The fight as one side takes it to be. Whatever is asked of this draft can give nothing away."""

from msgspec.structs import astuple, replace

from ..components.base import Held, Traits
from ..components.body import Body, Identity, Position, Side, Squeezing
from ..components.creature import Creature
from ..components.forms import Ethereal
from ..components.items import Lying
from ..components.knowledge import Noticed, Stranger
from ..components.surroundings import Darkness, LightSource
from ..components.turns import Order, Readied, Round
from ..components.words import Awareness
from ..engine.play import Play
from ..engine.world import TABLE
from .conditions import SENSELESS, conditions, is_down
from .ground import is_away
from .knowledge import side_awareness
from .light import sheds_light
from .sight import look
from .space import cells, side_of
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
    watchers = (c for c in play.need(creature, Noticed).located_by if side_of(play, c) == side)
    awake = (c for c in watchers if SENSELESS.isdisjoint(conditions(play, c)))
    return "seen" if any(not look(play, c, creature, eyes_open=True).hidden_by for c in awake) else level


def believed(play: Play, side: str | None) -> Play:
    """A draft without the creatures that the side knows nothing of. None is the referee, who knows all."""
    if side is None:
        return play
    belief = play.fork()
    levels = {creature: acquaintance(play, side, creature) for creature in play.holders(Identity)}
    for creature, level in levels.items():
        if level != "seen":
            _leave_its_light(belief, creature)
        if level == "unaware":
            belief.destroy(creature)
        elif level == "located":
            _stand_in(belief, creature)
        elif side_of(play, creature) != side:
            belief.clear(creature, Readied)
        if level != "unaware" and belief.has(creature, Noticed):
            belief.set(creature, _without_unseen_watchers(belief.need(creature, Noticed), levels))
    if order := play.get(TABLE, Order):
        known = (tuple(c for c in group if levels[c] != "unaware") for group in (order.creatures, order.aware))
        belief.set(TABLE, Order(*known))
        now = play.need(TABLE, Round)
        if now.current is not None and levels[now.current] == "unaware":
            belief.set(TABLE, replace(now, current=None))
    belief.unsettled.clear()
    belief.take_changes()
    return belief


def _stand_in(belief: Play, creature: int) -> None:
    size, away = belief.need(creature, Body).size, is_away(belief, creature)
    for part in belief.rows[creature].stored():
        if not isinstance(part, Position | Side | Noticed | Squeezing):
            belief.clear(creature, type(part))
    build_body(belief, creature, replace(_SOMETHING, size=size))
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


def _without_unseen_watchers(noticed: Noticed, levels: dict[int, Awareness]) -> Noticed:
    return Noticed(*(tuple(c for c in group if levels.get(c) == "seen") for group in astuple(noticed)))
