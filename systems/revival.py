"""Coming back from the dead, or from stone."""

from msgspec.structs import replace

from ..components.base import Held
from ..components.body import Abilities, Health, Identity
from ..components.conditions import Condition
from ..components.effects import Revive, Unpetrify
from ..components.healing import Corpse, JustRevived, Preserved, RevivalToll, Severed
from ..components.words import Ability
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from .ability_loss import ABILITIES, regain_ability
from .clock import DAY, TimePassed
from .creature_types import is_living
from .death import save_or_die
from .effects import Delivery, Spared, Unaffected
from .figures import max_hp, own_score, total_hit_dice
from .levels import last_level, lose_level
from .limbs import start_regrowing
from .traits import detach

plugin = Plugin("revival")

REVIVAL = "condition.dead-revival"
_PAST_RECALL = ("construct", "elemental", "outsider", "undead")


class Revived(Event, frozen=True):
    creature: int
    whole: bool


class RevivalPaid(Event, frozen=True):
    """`con` is the Constitution that it costs, or None where it costs a level."""

    creature: int
    con: int | None = None

    @property
    def outcome(self) -> str:
        return "level" if self.con is None else "con"


@plugin.after(TimePassed)
def decay(play: Play, event: TimePassed) -> None:
    for creature in play.holders(Identity):
        if play.need(creature, Health).dead and not play.has(creature, Preserved):
            corpse = play.get(creature, Corpse) or Corpse()
            play.set(creature, replace(corpse, decay=corpse.decay + event.rounds))


def _bar_to_revival(play: Play, effect: Revive, delivery: Delivery) -> str | None:
    target = delivery.target
    corpse = play.get(target, Corpse) or Corpse()
    if not play.need(target, Health).dead or play.need(target, Identity).creature_type in _PAST_RECALL:
        return REVIVAL
    if corpse.death_attack and not effect.whole:
        return "death-attack.no-raise-dead"
    return REVIVAL if effect.days_per_level and corpse.decay > effect.days_per_level * delivery.level * DAY else None


@plugin.resolves(Revive)
def revive(play: Play, effect: Revive, delivery: Delivery) -> None:
    target = delivery.target
    if rule := _bar_to_revival(play, effect, delivery):
        play.emit(Unaffected(target, delivery.name, rule=rule))
        return
    if effect.whole:
        detach(play, target, lambda entry: isinstance(entry.trait, Severed), REVIVAL)
    for ability in ABILITIES:  # a score left at 0 would kill it again, or keep it senseless
        _lift_to(play, target, ability, 1)
    play.clear(target, Corpse)
    _set_health(play, target, effect.whole)
    play.set(target, JustRevived(effect.whole))
    play.then(_end_revival, target)
    with play.because(play.emit(Revived(target, effect.whole, rule=REVIVAL))):
        play.settle()
        start_regrowing(play, target)


def _lift_to(play: Play, creature: int, ability: Ability, least: int) -> None:
    for drain in (False, True):
        if (score := own_score(play, creature, ability)) is not None and score < least:
            regain_ability(play, creature, ability, least - score, REVIVAL, drain=drain)


def _set_health(play: Play, creature: int, whole: bool) -> None:
    play.set(creature, Health(0 if whole else max(0, max_hp(play, creature) - total_hit_dice(play, creature))))


def _end_revival(play: Play, creature: int) -> None:
    play.clear(creature, JustRevived)


@plugin.answers(Spared)
def too_frail_to_return(play: Play, question: Spared) -> None:
    target = question.delivery.target
    for toll in question.effects:
        if isinstance(toll, RevivalToll) and play.need(target, Health).dead and total_hit_dice(play, target) <= 1:
            con = play.need(target, Abilities).con
            if con is not None and con <= toll.con:
                question.rule = question.rule or REVIVAL


@plugin.resolves(RevivalToll)
def take_toll(play: Play, toll: RevivalToll, delivery: Delivery) -> None:
    target = delivery.target
    if (revival := play.get(target, JustRevived)) is None:
        return
    # Its hit points are counted from what it is left with, so the loss must not find it wounded and kill it again.
    _set_health(play, target, whole=True)
    if total_hit_dice(play, target) > 1:
        _pay_a_level(play, target)
    else:
        _pay_constitution(play, target, toll.con)
    if not play.need(target, Health).dead:
        _set_health(play, target, revival.whole)


def _pay_a_level(play: Play, creature: int) -> None:
    with play.because(play.emit(RevivalPaid(creature, rule=REVIVAL))):
        if ability := last_level(play, creature).ability:
            _lift_to(play, creature, ability, 2)  # the level takes a point with it
        lose_level(play, creature)


def _pay_constitution(play: Play, creature: int, points: int) -> None:
    scores = play.need(creature, Abilities)
    if scores.con is None:
        return
    _lift_to(play, creature, "con", points + 1)
    # Off the score itself, since no magic gives it back.
    play.set(creature, replace(scores, con=max(0, scores.con - points)))
    with play.because(play.emit(RevivalPaid(creature, points, rule=REVIVAL))):
        play.settle()


@plugin.resolves(Unpetrify)
def unpetrify(play: Play, effect: Unpetrify, delivery: Delivery) -> None:
    def is_stone(entry: Held) -> bool:
        return isinstance(entry.trait, Condition) and entry.trait.name == "petrified"

    target = delivery.target
    if not detach(play, target, is_stone, "condition.petrified"):
        play.emit(Unaffected(target, delivery.name, rule="condition.petrified"))
    elif effect.survival_dc is not None and is_living(play, target) and not play.need(target, Health).dead:
        save_or_die(play, target, effect.survival_dc, "condition.petrified", delivery.name)
