"""Ability damage and drain: taking points, what a score of 0 does, and getting them back."""

from collections.abc import Mapping
from typing import ClassVar, get_args

from msgspec.structs import replace

from ..components.base import Duration, Traits
from ..components.body import Abilities, Health, Identity, Modifier
from ..components.defenses import TemporaryHp
from ..components.drain import AbilityLoss, AbilityRecovery, Points, SapAbility
from ..components.turns import Resting
from ..components.words import Ability
from ..engine.dice import Roll
from ..engine.events import Event
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .clock import DAY, HOUR, NextStop, TimePassed, rested_for
from .conditions import conditions, immunity, knock_prone
from .constitution import follow_constitution
from .durations import TimeUp
from .effects import Delivery, Unaffected
from .figures import own_score
from .health import kill
from .questions import ConditionsHeld, Standing
from .rising import doom
from .trace import ruled
from .traits import TraitEnded, attach, detach, set_timer

plugin = Plugin("ability loss")

ABILITIES: tuple[Ability, ...] = get_args(Ability)
RECOVERY = "ability-loss.damage-recovery"
_AT_ZERO: dict[Ability, tuple[str, str]] = {
    "str": ("helpless", "ability-loss.strength-zero"),
    "dex": ("paralyzed", "ability-loss.dexterity-zero"),
    **dict.fromkeys(ABILITIES[3:], ("unconscious", "ability-loss.mental-zero")),
}


class AbilityLost(Event, frozen=True):
    creature: int
    ability: Ability
    amount: int
    score: int
    drain: bool
    roll: Roll | None = None

    @property
    def outcome(self) -> str:
        return "drain" if self.drain else "damage"


class AbilityRegained(Event, frozen=True):
    creature: int
    ability: Ability
    amount: int
    score: int

    audience: ClassVar = "own side"


def points_lost(play: Play, creature: int, ability: Ability, *, drain: bool = False) -> int:
    loss = play.get(creature, AbilityLoss)
    points: int = getattr(loss.drain if drain else loss.damage, ability) if loss else 0
    return points


def _record(play: Play, creature: int, ability: Ability, change: int, drain: bool) -> None:
    loss, now = play.get(creature, AbilityLoss) or AbilityLoss(), points_lost(play, creature, ability, drain=drain)
    points = replace(loss.drain if drain else loss.damage, **{ability: now + change})
    loss = replace(loss, drain=points) if drain else replace(loss, damage=points)
    if loss == AbilityLoss():
        play.clear(creature, AbilityLoss)
    else:
        play.set(creature, loss)


def _is_spared(play: Play, creature: int, ability: Ability, drain: bool, source: int | None) -> bool:
    if play.need(creature, Health).dead:
        return True
    rule = immunity(play, creature, "ability drain" if drain else f"{ability} damage", source)
    if rule is None and own_score(play, creature, ability) is None:
        rule = "ability-loss.nonability"
    if rule:
        play.emit(Unaffected(creature, "ability drain" if drain else "ability damage", rule=rule))
    return rule is not None


def lose_ability(play: Play, creature: int, ability: Ability, rolled: Roll, *, drain: bool, source: int | None) -> int:
    """Deal ability damage, or drain. Returns the points lost, which are 0 for the immune and the dead."""
    if _is_spared(play, creature, ability, drain, source):
        return 0
    dealt, roll = rolled.total, rolled if rolled.faces else None
    had = own_score(play, creature, ability) or 0
    lost = max(0, min(dealt, had))
    _record(play, creature, ability, lost, drain)
    rule = "condition.ability-drained" if drain else "condition.ability-damaged"
    with play.because(play.emit(AbilityLost(creature, ability, lost, had - lost, drain, roll, rule=rule))):
        if dealt > had:
            ruled(play, "ability-loss.floor-zero", creature, value=dealt - had)
        play.settle()
    return lost


def regain_ability(play: Play, creature: int, ability: Ability, most: int, rule: str, *, drain: bool = False) -> int:
    """Cure ability damage, or drain. Returns the points regained."""
    regained = min(most, points_lost(play, creature, ability, drain=drain))
    if regained:
        _record(play, creature, ability, -regained, drain)
        score = own_score(play, creature, ability) or 0
        with play.because(play.emit(AbilityRegained(creature, ability, regained, score, rule=rule))):
            play.settle()
    return regained


def feed(play: Play, drainer: int | None, amount: int, rule: str) -> None:
    """Give a drainer its temporary hit points."""
    if amount and drainer is not None and play.has(drainer, Identity):
        attach(play, drainer, TemporaryHp(amount, duration=Duration(rounds=HOUR)), rule, creator=drainer)


@plugin.resolves(SapAbility)
def sap(play: Play, effect: SapAbility, delivery: Delivery) -> None:
    target, source = delivery.target, delivery.source
    if _is_spared(play, target, effect.ability, effect.drain, source):
        return
    roll = play.roll(source or target, effect.dice)
    roll = replace(roll, total=max(min(1, roll.total), roll.total * delivery.share // 100 // (1 + delivery.saved)))
    if lose_ability(play, target, effect.ability, roll, drain=effect.drain, source=source):
        feed(play, source, effect.temporary_hp, "d20.temporary-hp")
    if effect.fatal and own_score(play, target, effect.ability) == 0:
        kill(play, target)
        ruled(play, delivery.rule, target, source)
    if play.need(target, Health).dead:
        doom(play, target, source, always=False)


@plugin.answers(Standing)
@plugin.needs(AbilityLoss)
def lowered_scores(play: Play, standing: Standing) -> None:
    loss = play.get(standing.creature, AbilityLoss)
    if loss and standing.stat in ABILITIES:
        if damage := getattr(loss.damage, standing.stat):
            standing.terms.append(Term(-damage, "condition.ability-damaged", "ability damage"))
        if drain := getattr(loss.drain, standing.stat):
            standing.terms.append(Term(-drain, "condition.ability-drained", "ability drain"))


@plugin.answers(ConditionsHeld, order=80)
def from_scores(play: Play, held: ConditionsHeld) -> None:
    loss = play.get(held.creature, AbilityLoss)
    if loss and loss.damage != Points():
        held.rules["ability damaged"] = "condition.ability-damaged"
    if loss and loss.drain != Points():
        held.rules["ability drained"] = "condition.ability-drained"
    for ability, (condition, rule) in _AT_ZERO.items():
        if own_score(play, held.creature, ability) == 0:
            held.rules.setdefault(condition, rule)


@plugin.settles(AbilityLoss, Traits, Abilities, order=24)
def follow_scores(play: Play, before: Mapping[int, Row]) -> None:
    for creature, row in before.items():
        if not play.has(creature, Identity) or play.need(creature, Health).dead:
            continue
        if own_score(play, creature, "con") == 0:
            kill(play, creature)
            ruled(play, "ability-loss.constitution-zero", creature)
            continue
        follow_constitution(play, creature, row)
        if own_score(play, creature, "str") == 0:
            knock_prone(play, creature, "ability-loss.strength-zero")


@plugin.after(TraitEnded)
def penalty_leaves_no_loss(play: Play, event: TraitEnded) -> None:
    trait = event.trait
    if isinstance(trait, Modifier) and trait.stat in ABILITIES and trait.value < 0:
        ruled(play, "ability-loss.penalty-is-not-loss", event.creature, value=-trait.value)


def _is_mending(play: Play, creature: int) -> bool:
    loss = play.get(creature, AbilityLoss)
    return loss is not None and loss.damage != Points() and not play.need(creature, Health).dead


@plugin.settles(AbilityLoss, Health)
@plugin.needs(AbilityLoss, AbilityRecovery)
def run_the_clock_while_damaged(play: Play, before: Mapping[int, Row]) -> None:
    for creature in before:
        if not _is_mending(play, creature):
            if play.has(creature, AbilityRecovery):
                detach(play, creature, lambda held: isinstance(held.trait, AbilityRecovery), RECOVERY)
        elif not play.has(creature, AbilityRecovery):
            set_timer(play, creature, AbilityRecovery(), DAY, RECOVERY)


def _mend(play: Play, creature: int) -> None:
    for ability in ABILITIES:
        regain_ability(play, creature, ability, 1, RECOVERY)


@plugin.after(TimeUp)
def mend_each_day(play: Play, event: TimeUp) -> None:
    if isinstance(event.timer, AbilityRecovery) and _is_mending(play, event.creature):
        _mend(play, event.creature)
        if _is_mending(play, event.creature) and not play.has(event.creature, AbilityRecovery):
            set_timer(play, event.creature, AbilityRecovery(), DAY, RECOVERY)


def _abed(play: Play) -> dict[int, int]:
    """The rounds that each damaged creature at complete rest has spent there."""
    rests = ((creature, play.need(creature, Resting)) for creature in play.holders(Resting))
    return {
        creature: rested_for(play, creature, in_bed=True)
        for creature, rest in rests
        if rest.in_bed and _is_mending(play, creature) and "petrified" not in conditions(play, creature)
    }


@plugin.answers(NextStop)
def stop_after_a_day_in_bed(play: Play, stop: NextStop) -> None:
    stop.rounds = min([stop.rounds, *(DAY - rested % DAY for rested in _abed(play).values())])


@plugin.after(TimePassed)
def mend_in_bed(play: Play, event: TimePassed) -> None:
    # The second point has a clock of its own, so that a day in bed gives 2 whenever it begins.
    for creature, rested in _abed(play).items():
        if rested and rested % DAY == 0:
            play.then(_mend, creature)
