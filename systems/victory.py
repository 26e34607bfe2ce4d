"""Which side is left standing, and saying so."""

from collections.abc import Mapping, Sequence
from itertools import chain, combinations
from typing import ClassVar

from ..components.body import Identity, Side
from ..components.conditions import Conditions
from ..components.minds import Swayed
from ..components.objectives import Mission
from ..components.turns import Order, Victory
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import TABLE, Row
from .conditions import is_down
from .sides import allegiance, are_allies, side_of

plugin = Plugin("victory")


class FightEnded(Event, frozen=True):
    winner: str | None
    drawn: bool = False
    """Whether some are still standing, though no side has won."""

    involves: ClassVar = ()
    audience: ClassVar = "everyone"

    @property
    def outcome(self) -> str:
        return "" if self.winner else "drawn" if self.drawn else "nobody"


def _sides_standing(play: Play, creatures: Sequence[int]) -> set[str]:
    """Two at most. Where a charm leaves nobody anyone to fight, the field belongs to those who kept their own minds."""
    if play.any_has(Swayed):
        up = [c for c in creatures if not is_down(play, c)]
        if all(are_allies(play, a, b) for a, b in combinations(up, 2)):
            return {allegiance(play, c) for c in up if not play.has(c, Swayed)}
    standing: set[str] = set()
    # From both ends, since sides tend to be spawned one after the other.
    for creature in chain.from_iterable(zip(creatures, reversed(creatures), strict=True)):
        if not is_down(play, creature):
            standing.add(allegiance(play, creature))
            if len(standing) > 1:
                break
    return standing


@plugin.settles(Conditions, Side, Order, Swayed, order=80)
def declare_victory(play: Play, before: Mapping[int, Row]) -> None:
    mission = play.get(TABLE, Mission)
    if not play.has(TABLE, Order) or (mission and mission.outcome):
        return
    creatures = play.holders(Identity)
    standing = _sides_standing(play, creatures)
    if len(standing) > 1:
        play.clear(TABLE, Victory)
    elif len({side_of(play, c) for c in creatures} | {row[Side].name for row in before.values() if Side in row}) > 1:
        winner, so_far = min(standing, default=None), play.get(TABLE, Victory)
        if so_far is None or so_far.side != winner:
            play.set(TABLE, Victory(winner, announced=False))


def announce_victory(play: Play) -> None:
    """The last step of a command, since a rider or the rest of an area may yet change who is left."""
    victory = play.get(TABLE, Victory)
    if victory and not victory.announced:
        play.set(TABLE, Victory(victory.side))
        standing = victory.side is None and not all(is_down(play, c) for c in play.holders(Identity))
        play.emit(FightEnded(victory.side, standing, rule="d20.initiative"))
