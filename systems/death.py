"""Dying outright, and what wards it off."""

from ..components.body import Health
from ..components.effects import Kill
from ..components.healing import Corpse, DeathWard, Regeneration
from ..engine.play import Play
from ..engine.plugin import Plugin
from .checks import fixed_dc, saving_throw
from .conditions import ConditionChanged, immunity
from .effects import Delivery, Spared
from .figures import own_score
from .health import DEAD_AT, kill
from .questions import Immune
from .trace import ruled

plugin = Plugin("death")


@plugin.answers(Immune)
@plugin.needs(DeathWard)
def ward(play: Play, question: Immune) -> None:
    if question.to in ("death", "energy drain", "negative") and play.has(question.creature, DeathWard):
        question.rule = question.rule or "death-attack.death-ward"


@plugin.answers(Spared)
def turn_death_aside(play: Play, question: Spared) -> None:
    delivery = question.delivery
    if "death" in delivery.descriptors:
        question.rule = question.rule or immunity(play, delivery.target, "death", delivery.source)


@plugin.after(ConditionChanged)
def note_death(play: Play, event: ConditionChanged) -> None:
    if event.condition == "dead" and event.gained:
        ruled(play, "death-attack.dead-is-minus-ten", event.creature, value=DEAD_AT)
        if play.has(event.creature, Regeneration) and _died_unwounded(play, event.creature):
            ruled(play, "regeneration.non-damage-attacks", event.creature)


def _died_unwounded(play: Play, creature: int) -> bool:
    return (play.get(creature, Corpse) or Corpse()).death_attack or own_score(play, creature, "con") == 0


def save_or_die(play: Play, creature: int, dc: int, rule: str, against: str) -> None:
    save = saving_throw(play, creature, "fort", fixed_dc(dc, rule), against=against)
    if not save.success:
        kill(play, creature)
        with play.because(save):
            play.settle()


@plugin.resolves(Kill)
def slay(play: Play, effect: Kill, delivery: Delivery) -> None:
    target = delivery.target
    if play.need(target, Health).dead:
        return
    kill(play, target)
    ruled(play, delivery.rule, target, delivery.source)
    if "death" in delivery.descriptors:
        play.set(target, Corpse(death_attack=True))
        with play.because(ruled(play, "death-attack.save-or-die", target, delivery.source)):
            ruled(play, "death-attack.no-stabilizing", target)
            play.settle()
