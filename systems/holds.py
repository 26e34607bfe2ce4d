"""Who has hold of whom."""

from msgspec.structs import replace

from ..components.body import Identity
from ..components.grappling import Grappling
from ..engine.geometry import measure
from ..engine.play import Play
from .questions import CanAffect
from .space import natural_reach, space

HOLD = frozenset({"touch", "hold"})
_FREE = Grappling()


def grip_on(play: Play, creature: int) -> Grappling:
    return play.get(creature, Grappling) or _FREE


def partners(play: Play, creature: int) -> list[int]:
    """Those that it grapples with. A side's belief may lack some of them."""
    return [other for other in grip_on(play, creature).partners if play.has(other, Identity)]


def tangle(play: Play, creature: int) -> list[int]:
    """The creature, then everyone else in its grapple."""
    found = [creature]
    for member in found:
        found += [other for other in partners(play, member) if other not in found]
    return found


def may_hold(play: Play, holder: int, target: int) -> bool:
    present = play.has(holder, Identity) and play.has(target, Identity)
    return present and not play.ask(CanAffect(holder, target, HOLD)).forbidden_by


def at_arms_length(play: Play, a: int, b: int) -> bool:
    reach = max(1, natural_reach(play, a), natural_reach(play, b))
    return measure.in_reach(*space(play, a), *space(play, b), reach)


def link(play: Play, a: int, b: int) -> None:
    for one, other in ((a, b), (b, a)):
        grip = grip_on(play, one)
        play.set(one, replace(grip, partners=tuple(sorted({*grip.partners, other}))))


def unpin(play: Play, creature: int) -> None:
    play.set(creature, Grappling(grip_on(play, creature).partners))


def unlink(play: Play, a: int, b: int) -> None:
    for one, other in ((a, b), (b, a)):
        grip = grip_on(play, one)
        left = tuple(partner for partner in grip.partners if partner != other)
        if not left:
            play.clear(one, Grappling)
        else:
            play.set(one, Grappling(left) if grip.pinned_by == other else replace(grip, partners=left))
