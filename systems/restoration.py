"""The three restoration spells."""

from ..components.base import Held
from ..components.body import Health, Modifier
from ..components.conditions import Condition
from ..components.drain import Restoration
from ..components.words import Ability
from ..engine.choices import Choice
from ..engine.play import Play
from ..engine.plugin import Plugin
from .ability_loss import ABILITIES, points_lost, regain_ability
from .clock import DAY
from .conditions import conditions
from .effects import Delivery, Unaffected
from .energy_drain import lift_negative_levels
from .levels import regain_levels
from .trace import ruled
from .traits import attach, detach, held_by

plugin = Plugin("restoration")

CURE = "ability-loss.damage-magic-cure"
PERMANENT = "ability-loss.drain-is-permanent"
_TIRED = ("fatigued", "exhausted")


def _penalty(held: Held, ability: Ability) -> int:
    """What passing magic takes from a score. An item or a zone would only put it back."""
    trait = held.trait
    if isinstance(trait, Modifier) and trait.stat == ability and trait.kind != "ex" and held.granted_by is None:
        return max(0, -trait.value)
    return 0


def _pick(play: Play, delivery: Delivery, harm: dict[Ability, int]) -> list[Ability]:
    """The one score that the caster chooses, by default the worst off. Empty if none needs it."""
    needy = sorted((ability for ability in harm if harm[ability]), key=lambda ability: -harm[ability])
    if len(needy) < 2 or delivery.source is None:
        return needy[:1]
    answer = play.choose(Choice("restored score", delivery.source, tuple(needy), needy[0], delivery.target))
    return [ability for ability in needy if ability == answer]


def _dispel_penalties(play: Play, creature: int, *abilities: Ability) -> int:
    return detach(play, creature, lambda held: any(_penalty(held, ability) for ability in abilities), CURE)


def _end(play: Play, creature: int, *names: str) -> None:
    detach(play, creature, lambda held: isinstance(held.trait, Condition) and held.trait.name in names, CURE)


def _restore_a_little(play: Play, delivery: Delivery) -> None:
    target = delivery.target
    held = held_by(play, target)
    harm = {a: points_lost(play, target, a) + sum(_penalty(entry, a) for entry in held) for a in ABILITIES}
    for ability in _pick(play, delivery, harm):
        if not _dispel_penalties(play, target, ability):
            regain_ability(play, target, ability, play.roll(delivery.source or target, "1d4").total, CURE)
    if any(points_lost(play, target, ability, drain=True) for ability in ABILITIES):
        ruled(play, PERMANENT, target)
    exhausted = "exhausted" in conditions(play, target)
    _end(play, target, *_TIRED)
    if exhausted and "exhausted" not in conditions(play, target):
        attach(play, target, Condition("fatigued"), CURE)


def _restore_fully(play: Play, delivery: Delivery, *, greater: bool) -> None:
    target = delivery.target
    _dispel_penalties(play, target, *ABILITIES)
    for ability in ABILITIES:
        regain_ability(play, target, ability, points_lost(play, target, ability), CURE)
    drained = {ability: points_lost(play, target, ability, drain=True) for ability in ABILITIES}
    for ability in ABILITIES if greater else _pick(play, delivery, drained):
        regain_ability(play, target, ability, drained[ability], PERMANENT, drain=True)
    regain_levels(play, target, delivery.level * DAY * (7 if greater else 1), None if greater else 1)
    _end(play, target, *_TIRED, *(["confused"] if greater else []))


@plugin.resolves(Restoration)
def restore(play: Play, effect: Restoration, delivery: Delivery) -> None:
    if play.need(delivery.target, Health).dead:
        play.emit(Unaffected(delivery.target, delivery.name, rule="condition.dead"))
    elif effect.power == "lesser":
        _restore_a_little(play, delivery)
    else:
        lift_negative_levels(play, delivery.target)
        _restore_fully(play, delivery, greater=effect.power == "greater")
