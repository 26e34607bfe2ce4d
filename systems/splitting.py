"""Bodies that a blade only divides."""

from itertools import product

from msgspec.structs import replace

from ..components.body import Health
from ..components.monster_attacks import Split
from ..engine.events import Event
from ..engine.geometry import Cube
from ..engine.geometry.features import EFFECT
from ..engine.play import Play
from ..engine.plugin import Plugin
from .figures import hp, max_hp
from .footing import obstruction
from .questions import Harm, Swing
from .space import full_side, overlapping, position, side_of, space
from .strikes import BlowLanded
from .travel import Arrive, arrive, pack

plugin = Plugin("splitting")

RULE = "effect.from-actions"
_FARTHEST = 2  # times its own width


class Divided(Event, frozen=True):
    """The creature is now two, each with `hp` hit points."""

    creature: int
    hp: int


def _cuts(swing: Swing) -> bool:
    return "bludgeoning" not in swing.weapon.damage_types and "touch" not in swing.weapon.qualities


@plugin.answers(Harm, order=Harm.IMMUNITY)
def part_before_blades(play: Play, harm: Harm) -> None:
    if harm.swing and harm.amount and play.has(harm.target, Split) and _cuts(harm.swing):
        harm.note(RULE, harm.target, value=harm.amount)
        harm.amount, harm.stopped_by = 0, RULE


@plugin.after(BlowLanded)
def split_when_cut(play: Play, blow: BlowLanded) -> None:
    if not blow.void and play.has(blow.target, Split) and _cuts(blow.swing):
        play.then(_split, blow.target, play.need(blow.target, Split))


def _split(play: Play, creature: int, split: Split) -> None:
    health, left = play.need(creature, Health), hp(play, creature)
    if health.dead or left <= split.above or (place := _room_for_twin(play, creature)) is None:
        return
    play.set(creature, replace(health, damage=max_hp(play, creature) - left // 2))
    with play.because(play.emit(Divided(creature, left // 2, rule=RULE))):
        arrive(play, Arrive(pack(play, creature), place, side_of(play, creature)))


def _room_for_twin(play: Play, creature: int) -> Cube | None:
    (x, y, z), side = position(play, creature), full_side(play, creature)
    around = range(-_FARTHEST * side, _FARTHEST * side + 1)
    for dx, dy in sorted(product(around, around), key=lambda step: step[0] ** 2 + step[1] ** 2):
        at = x + dx, y + dy, z
        if not play.grid.contains(at, side) or overlapping(play, at, side) or obstruction(play, creature, at):
            continue
        if play.grid.has_line(EFFECT, *space(play, creature), at, side):
            return at
    return None
