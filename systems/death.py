"""Death attacks, massive damage, and coming back from the dead or from stone."""

from msgspec.structs import replace

from ..components.base import Held
from ..components.body import Abilities, Health, Identity, Levels
from ..components.conditions import Condition
from ..components.effects import Damage, Revive, Unpetrify
from ..components.healing import Battered, Corpse, DeathWard, JustRevived, Preserved, Regeneration, RevivalToll, Severed
from ..components.turns import Action
from ..components.words import Ability
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from .ability_loss import ABILITIES, regain_ability
from .checks import fixed_dc, saving_throw
from .clock import DAY, TimePassed
from .conditions import ConditionChanged, immunity
from .creature_types import is_living
from .effects import Delivery, Spared, Unaffected, damage_dice_of
from .figures import max_hp, own_score, total_hit_dice
from .health import DEAD_AT, Damaged, kill
from .level_guesses import guess_last_level
from .levels import lose_level
from .limbs import start_regrowing
from .questions import Immune
from .regeneration import DEPRIVATIONS
from .strikes import BlowLanded
from .trace import Ruled, ruled
from .traits import detach

plugin = Plugin("death")

MASSIVE_DAMAGE = 50
MASSIVE_DAMAGE_DC = 15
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


@plugin.after(BlowLanded)
def await_the_riders(play: Play, event: BlowLanded) -> None:
    effects = (rider.effect for rider in event.swing.weapon.riders)
    to_come = sum(damage_dice_of(effect, 1).highest for effect in effects if isinstance(effect, Damage))
    so_far = 0 if event.nonlethal else event.amount
    # Only where it can matter, or the odds would have to tell every amount apart.
    if so_far < MASSIVE_DAMAGE <= so_far + to_come:
        play.set(event.target, Battered(event.attacker, so_far))


@plugin.on(Phase.ACTION)
@plugin.needs(Battered)
def forget_the_blows(play: Play, action: Action) -> None:
    for creature in play.holders(Battered):
        play.clear(creature, Battered)


def _whole_attack(play: Play, event: Damaged) -> int:
    """This damage, with that of the blow that it rides on."""
    blow = play.get(event.creature, Battered)
    if blow is None or event.nonlethal:
        return event.amount
    play.clear(event.creature, Battered)
    if event.damage_type == "weapon" or event.source != blow.attacker:
        return event.amount
    if (total := blow.amount + event.amount) < MASSIVE_DAMAGE:
        play.set(event.creature, replace(blow, amount=total))
    return total


@plugin.after(Damaged, order=90)
def massive_damage(play: Play, event: Damaged) -> None:
    victim = event.creature
    if _whole_attack(play, event) < MASSIVE_DAMAGE or event.hp <= DEAD_AT or event.damage_type in DEPRIVATIONS:
        return
    if not is_living(play, victim):
        play.emit(Ruled(victim, overruled_by="d20.nonliving", rule="d20.massive-damage"))
    elif not event.nonlethal:
        # Not a later step: whoever dealt the blow must see at once that it felled its target.
        _survive(play, victim, MASSIVE_DAMAGE_DC, "d20.massive-damage", "massive damage")
    elif play.has(victim, Regeneration):
        play.emit(Ruled(victim, overruled_by="regeneration.instant-death", rule="d20.massive-damage"))


def _survive(play: Play, creature: int, dc: int, rule: str, against: str) -> None:
    save = saving_throw(play, creature, "fort", fixed_dc(dc, rule), against=against)
    if not save.success:
        kill(play, creature)
        with play.because(save):
            play.settle()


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
    recorded = (play.get(creature, Levels) or Levels()).gained
    with play.because(play.emit(RevivalPaid(creature, rule=REVIVAL))):
        if ability := (recorded[-1] if recorded else guess_last_level(play, creature)).ability:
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
        _survive(play, target, effect.survival_dc, "condition.petrified", delivery.name)
