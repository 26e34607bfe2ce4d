"""A smell that sickens."""

from ..components.base import Duration
from ..components.effects import Inflict
from ..components.monster_attacks import Stench
from ..components.turns import Action
from ..engine.draft import Draft
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from .conditions import immunity, is_down
from .effects import Delivery
from .exposure import expose, is_exposed, is_kin
from .figures import ability_dc
from .space import at_hand, position

plugin = Plugin("stench")

_DESCRIPTORS = frozenset({"poison", "inhaled", "mundane"})


def _longest_range(play: Draft) -> int:
    return max((play.need(source, Stench).range for source in play.holders(Stench)), default=0)


@plugin.on(Phase.TURN_START, order=65)
@plugin.on(Phase.ACTION)
@plugin.needs(Stench)
def reek(play: Play, occasion: int | Action) -> None:
    # In a crowd, each is exposed as its own turn begins at the latest.
    actor = occasion if isinstance(occasion, int) else occasion.actor
    for source in at_hand(play, Stench, actor, play.survey(Stench, _longest_range)):
        if is_down(play, source):
            continue
        stench, dc = play.need(source, Stench), ability_dc(play, source, "con")
        how = Delivery(source, "stench", stench.kind, save="fort", dc=dc, descriptors=_DESCRIPTORS)
        around = play.near(position(play, source), stench.range)
        others = (c for c in around if not is_kin(play, c, source) and not immunity(play, c, "poison"))
        if caught := [other for other in others if is_exposed(play, other, source, how, stench.range)]:
            play.each(expose, caught, Inflict("sickened", Duration(rounds=stench.rounds)), how)
