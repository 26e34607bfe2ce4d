"""The part of a great fight that one creature heeds as it decides, so that a turn costs the same in any size of it."""

from ..components.body import Identity, Side
from ..components.objectives import Mission
from ..components.turns import Round
from ..engine.play import Play
from ..engine.world import TABLE
from .belief import as_known, cut_down
from .conditions import is_down
from .figures import speed
from .knowledge import contacts, noticed, side_awareness
from .sides import are_allies, side_of
from .space import distance, is_crowded, position

_LEAST_RADIUS = 16  # squares
_FARTHEST_FOE = 96  # squares; no route is planned beyond
_FAR_FOES = 3


def believed_around(play: Play, creature: int) -> Play:
    """As `believed` by its side, but in a crowd only of what is near enough to matter to it."""
    side = side_of(play, creature)
    return as_known(cut_down(play, _heeded(play, creature, side)) if is_crowded(play) else play, side)


def _heeded(play: Play, creature: int, side: str) -> set[int]:
    """All within a run of it or known to it, else the nearest foes known to its side; and who tells it of each."""
    here, stride = position(play, creature), max(speed(play, creature, m).value for m in ("land", "fly", "swim"))
    now, mission = play.get(TABLE, Round), play.get(TABLE, Mission)
    named = (now and now.current, *(mission.objective.creatures if mission else ()))
    found = {*play.near(here, max(_LEAST_RADIUS, 4 * stride)), *(c.creature for c in contacts(play, creature)), *named}
    heeded = {other for other in found if other and play.has(other, Identity)}

    def is_a_known_foe(other: int) -> bool:
        hostile = not are_allies(play, creature, other) and side_awareness(play, side, other) != "unaware"
        return hostile and not is_down(play, other)

    if not any(map(is_a_known_foe, heeded)):
        foes = filter(is_a_known_foe, play.near(here, _FARTHEST_FOE))
        heeded.update(sorted(foes, key=lambda foe: distance(play, creature, foe))[:_FAR_FOES])
    for other in [other for other in heeded if side_of(play, other) != side]:
        known = noticed(play, other)
        heeded.update(c for c in (*known.seen_by, *known.located_by) if play.get(c, Side) == Side(side))
    return heeded
