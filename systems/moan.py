"""A frightful moan."""

from ..components.body import Identity
from ..components.monster_attacks import Moan
from ..components.turns import Action
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .activity import stir
from .checks import fixed_dc
from .creature_types import is_living
from .durations import end_on_attack
from .economy import begin
from .effects import Delivery
from .exposure import expose, is_exposed
from .figures import ability_dc
from .questions import Options

plugin = Plugin("moan")

RULE = "effect.from-actions"

_MOAN = frozenset({"sonic", "mind-affecting", "necromancy", "fear"})


class Wail(Action, frozen=True):
    """Let out a frightful moan."""


@plugin.resolves(Wail)
def wail(play: Play, action: Wail) -> None:
    actor, moan = action.actor, play.get(action.actor, Moan)
    if moan is None:
        raise IllegalActionError(RULE, "no-such-ability", creature=actor, name="frightful moan")
    with play.because(begin(play, action, "standard", RULE)):
        stir(play, actor, talking=True)
        play.each(expose, hearers_of_moan(play, actor, moan), moan.effect, _moan_of(play, actor, moan))
        play.then(end_on_attack, actor)


def _moan_of(play: Play, actor: int, moan: Moan) -> Delivery:
    dc = ability_dc(play, actor, "cha") if moan.dc is None else fixed_dc(moan.dc, "d20.save-dcs")
    return Delivery(actor, "frightful moan", moan.kind, save="will", dc=dc, descriptors=_MOAN)


def hearers_of_moan(play: Play, actor: int, moan: Moan) -> list[int]:
    how = _moan_of(play, actor, moan)
    return [c for c in play.holders(Identity) if is_living(play, c) and is_exposed(play, c, actor, how, moan.range)]


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    if play.has(options.actor, Moan):
        options.actions.append(Wail(options.actor))
