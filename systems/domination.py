"""A power that bends one victim's will. It is aimed like a gaze, but does nothing to those who merely look."""

from ..components.base import Duration
from ..components.body import Identity
from ..components.effects import Inflict
from ..components.gaze import Gaze
from ..components.monster_attacks import DominatingGaze
from ..components.turns import Action
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .clock import DAY
from .economy import begin
from .effects import Delivery, Unaffected, is_unaffected
from .gaze import dormancy, stare
from .knowledge import contacts, side_awareness
from .questions import Options
from .sides import side_of
from .space import distance

plugin = Plugin("domination")

RULE = "gaze.active-gaze"
_NAME = "domination"
_DESCRIPTORS = ("mind-affecting", "compulsion")


class Dominate(Action, frozen=True):
    target: int


@plugin.resolves(Dominate)
def dominate(play: Play, action: Dominate) -> None:
    actor, target, power = action.actor, action.target, play.get(action.actor, DominatingGaze)
    if power is None:
        raise IllegalActionError(RULE, "no-such-ability", creature=actor, name=_NAME)
    if rule := dormancy(play, actor):
        raise IllegalActionError(rule, "gaze-dormant", creature=actor)
    if target == actor or side_awareness(play, side_of(play, actor), target) == "unaware":
        raise IllegalActionError(RULE, "no-known-target", creature=actor)
    if (away := distance(play, actor, target)) > power.range:
        raise IllegalActionError("gaze.range", "out-of-range", target=target, distance=away, limit=power.range)
    with play.because(begin(play, action, "standard", RULE, target)):
        if play.need(target, Identity).creature_type != "humanoid":
            play.emit(Unaffected(target, _NAME, rule="effect.from-actions"))
        elif not is_unaffected(play, target, Delivery(actor, _NAME, power.kind, descriptors=frozenset(_DESCRIPTORS))):
            effect = Inflict("compelled", Duration(rounds=power.days * DAY))
            gaze = Gaze(effect, "will", power.range, power.dc, False, descriptors=_DESCRIPTORS, source=_NAME)
            play.then(stare, actor, target, gaze)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    if play.has(options.actor, DominatingGaze):
        options.actions += [Dominate(options.actor, contact.creature) for contact in contacts(play, options.actor)]
