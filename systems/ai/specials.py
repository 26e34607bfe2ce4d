"""When a program should use a creature's own special attack rather than a blow."""

from collections.abc import Iterator

from ...components.drain import SapAbility
from ...components.grappling import Grappling
from ...components.magic import Power
from ...components.monster_attacks import BloodDrain, CaptivatingSong, DominatingGaze, Moan
from ...components.turns import Action
from ...engine.play import Play
from ..actions import Cast
from ..conditions import conditions
from ..domination import Dominate
from ..moan import Wail, hearers_of_moan
from ..sides import are_allies
from ..song import Sing
from ..space import distance, natural_reach
from ..wrestling import Pin

# It cannot tell what has taken hold and what never will, so it goes back to blows in between.
_EVERY = 3  # rounds


def special_attacks(belief: Play, actor: int, foes: list[int]) -> Iterator[Action]:
    """What to try before a blow, best first. `foes` has the nearest first. Some may be illegal."""
    if foes and belief.has(actor, CaptivatingSong):
        yield Sing(actor)
    if belief.has(actor, BloodDrain):
        yield from (Pin(actor, foe) for foe in (belief.get(actor, Grappling) or Grappling()).partners)
    if not foes or belief.round % _EVERY != 1:
        return
    hearers = hearers_of_moan(belief, actor, moan) if (moan := belief.get(actor, Moan)) else []
    if hearers and not any(are_allies(belief, actor, hearer) for hearer in hearers):
        yield Wail(actor)
    if belief.has(actor, DominatingGaze) and distance(belief, actor, foes[0]) > natural_reach(belief, actor):
        yield from (Dominate(actor, foe) for foe in foes if "compelled" not in conditions(belief, foe))
    for power in belief.traits(actor, Power):
        if power.spell.range == "touch" and any(isinstance(effect, SapAbility) for effect in power.spell.effects):
            yield Cast(actor, power.spell.name, foes[0])
