"""Who is on whose side."""

from collections.abc import Mapping, Sequence

from ..components.body import Identity, Side
from ..components.minds import Swayed
from ..engine.draft import Draft
from ..engine.play import Play
from .conditions import is_down


def _roll_call(play: Draft) -> dict[str, list[int]]:
    sides: dict[str, list[int]] = {}
    for creature in play.holders(Side):
        sides.setdefault(side_of(play, creature), []).append(creature)
    return sides


def members(play: Draft) -> Mapping[str, Sequence[int]]:
    """Those of each side."""
    return play.survey(Side, _roll_call)


def side_of(play: Draft, creature: int) -> str:
    return play.need(creature, Side).name


def allegiance(play: Draft, creature: int) -> str:
    """The side that it fights for: its own, unless it is compelled."""
    swayed = play.get(creature, Swayed)
    return (swayed and swayed.side) or side_of(play, creature)


def are_allies(play: Draft, a: int, b: int) -> bool:
    """A charm makes friends of two creatures, and leaves all their other loyalties as they were."""
    if Swayed not in play.kinds:
        return play.need(a, Side).name == play.need(b, Side).name
    first, second = play.get(a, Swayed), play.get(b, Swayed)
    if first is None and second is None:
        return side_of(play, a) == side_of(play, b)
    charmed = (first is not None and b in first.friends) or (second is not None and a in second.friends)
    return charmed or allegiance(play, a) == allegiance(play, b)


def foes_standing(play: Play, creature: int) -> list[int]:
    """Known to it or not."""
    return [c for c in play.holders(Identity) if not are_allies(play, c, creature) and not is_down(play, c)]
