"""Bodies that a blade only divides."""

from msgspec.structs import replace

from ..components.body import Health
from ..components.monster_attacks import Split
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from .figures import hp, max_hp
from .making_room import room_near
from .questions import Harm, Swing
from .sides import side_of
from .strikes import BlowLanded
from .travel import Arrive, arrive, pack

plugin = Plugin("splitting")

RULE = "effect.from-actions"


class Divided(Event, frozen=True):
    """The creature is now two, each with `hp` hit points."""

    creature: int
    hp: int


def _cuts(swing: Swing) -> bool:
    return "bludgeoning" not in swing.weapon.damage_types and "touch" not in swing.weapon.qualities


@plugin.answers(Harm, order=Harm.IMMUNITY)
@plugin.needs(Split)
def part_before_blades(play: Play, harm: Harm) -> None:
    if harm.swing and harm.amount and play.has(harm.target, Split) and _cuts(harm.swing):
        harm.note(RULE, harm.target, value=harm.amount)
        harm.amount, harm.stopped_by = 0, RULE


@plugin.after(BlowLanded)
@plugin.needs(Split)
def split_when_cut(play: Play, blow: BlowLanded) -> None:
    if not blow.void and play.has(blow.target, Split) and _cuts(blow.swing):
        play.then(_split, blow.target, play.need(blow.target, Split))


def _split(play: Play, creature: int, split: Split) -> None:
    health, left = play.need(creature, Health), hp(play, creature)
    if health.dead or left <= split.above or (place := room_near(play, creature)) is None:
        return
    play.set(creature, replace(health, damage=max_hp(play, creature) - left // 2))
    with play.because(play.emit(Divided(creature, left // 2, rule=RULE))):
        arrive(play, Arrive(pack(play, creature), place, side_of(play, creature)), mid_action=True)
