"""What a poison does once it is in: two saves a minute apart, who is immune, and the magic that stops it."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from ..components.base import Duration, Effect, Held, Traits
from ..components.body import Abilities, Identity
from ..components.conditions import Condition, Conditions
from ..components.defenses import Immunity
from ..components.drain import SapAbility
from ..components.effects import Inflict
from ..components.items import Armed
from ..components.poisons import DormantPoison, Drugged, Envenom, NeutralizePoison, Poison, PoisonDelayed, Poisoned
from ..engine.events import Event
from ..engine.modifiers import Term, Total, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .checks import fixed_dc, saving_throw
from .clock import MINUTE
from .conditions import conditions, immunity, is_dead
from .durations import TimeUp
from .effects import Delivery, Unaffected, is_unaffected, save_or_suffer
from .figures import ability_dc
from .questions import Immune, Paused
from .trace import ruled
from .traits import attach, detach, held_by, set_timer

plugin = Plugin("poisoning")

INITIAL = "poison.initial-save"
SECONDARY = "poison.secondary-save"
_BY_TYPE = "poison.immune-types"
_TAILORED = "poison.tailored-poison"
_IMMUNE_TYPES = {
    "construct": _BY_TYPE,
    "undead": _BY_TYPE,
    "elemental": _BY_TYPE,
    "ooze": _TAILORED,
    "plant": _TAILORED,
}
_ROUTES = {
    "injury": "poison.injury",
    "contact": "poison.contact",
    "ingested": "poison.ingested",
    "inhaled": "poison.inhaled-cloud",
}
_DESCRIPTORS = frozenset({"poison"})


class PoisonMet(Event, frozen=True):
    """A poison has got into a creature that is not immune to it."""

    creature: int
    name: str

    audience: ClassVar = "referee"


class PoisonNeutralized(Event, frozen=True):
    creature: int


def secretes(play: Play, creature: int, poison: Poison) -> bool:
    """Whether this is the creature's own venom."""
    if poison.secreted_by and poison.secreted_by.casefold() == play.need(creature, Identity).species.casefold():
        return True
    weapons = (armed.weapon for armed in play.traits(creature, Armed) if armed.weapon.grip == "natural")
    effects = (rider.effect for weapon in weapons for rider in weapon.riders)
    # The DC is left out: it grows with each creature of a kind, and the venom stays the same.
    return any(isinstance(e, Envenom) and replace(e.poison, dc=poison.dc) == poison for e in effects)


@plugin.answers(Immune, order=20)
def immune_to_poison(play: Play, question: Immune) -> None:
    if question.to != "poison":
        return
    creature = question.creature
    if play.need(creature, Abilities).con is None:
        question.rule = _BY_TYPE
    elif rule := _IMMUNE_TYPES.get(play.need(creature, Identity).creature_type):
        question.rule = rule
    elif any(trait.to == "poison" for trait in play.traits(creature, Immunity)):
        question.rule = "poison.venom-is-poison"


def _is_designed_for(play: Play, creature: int, poison: Poison) -> bool:
    """Design gets round a creature's nature, though not round magic."""
    identity = play.need(creature, Identity)
    named = {name.casefold() for name in poison.tailored_to} & {identity.creature_type, identity.species.casefold()}
    return bool(named) and not any(t.to == "poison" and t.kind != "ex" for t in play.traits(creature, Immunity))


def _shrugs_off(play: Play, creature: int, poison: Poison) -> bool:
    rule = immunity(play, creature, "poison")
    if rule and rule != _BY_TYPE and _is_designed_for(play, creature, poison):
        ruled(play, _TAILORED, creature)
        rule = None
    if rule := rule or ("poison.own-venom" if secretes(play, creature, poison) else None):
        play.emit(Unaffected(creature, poison.name, rule=rule))
    return rule is not None


def poison_dc(play: Play, poison: Poison, source: int | None, otherwise: int = 10) -> Total:
    if poison.dc is not None:
        return fixed_dc(poison.dc, "poison.table")
    has_source = source is not None and play.has(source, Identity)
    dc = ability_dc(play, source, "con") if source is not None and has_source else fixed_dc(otherwise, "d20.save-dcs")
    return stack((*dc.terms, Term(poison.dc_bonus, "d20.save-dcs", "racial"))) if poison.dc_bonus else dc


def expose(play: Play, creature: int, poison: Poison, source: int | None = None, usual_dc: int = 10) -> None:
    """One dose gets into a creature. `usual_dc` serves for a venom with no DC and no creature behind it."""
    if not play.has(creature, Identity) or is_dead(play, creature):
        return
    route = Delivery(None, poison.name, poison.kind, descriptors=_DESCRIPTORS | {poison.delivery}, rides=True)
    if _shrugs_off(play, creature, poison) or is_unaffected(play, creature, route):
        return
    if "petrified" in conditions(play, creature):
        play.emit(Unaffected(creature, poison.name, rule="condition.petrified"))
        return
    dc = poison_dc(play, poison, source, usual_dc)
    poison = replace(poison, dc=max(0, dc.value))
    with play.because(play.emit(PoisonMet(creature, poison.name, rule=_ROUTES[poison.delivery]))):
        if poison.kind == "ex":
            ruled(play, "poison.extraordinary", creature)
        if play.has(creature, PoisonDelayed):
            attach(play, creature, DormantPoison(poison, source=poison.name), INITIAL, creator=source)
        else:
            _take_hold(play, creature, poison, dc, source)


@plugin.resolves(Envenom)
def envenom(play: Play, effect: Envenom, delivery: Delivery) -> None:
    expose(play, delivery.target, effect.poison, delivery.source, delivery.dc.value)


def _take_hold(play: Play, creature: int, poison: Poison, dc: Total, source: int | None) -> None:
    if not is_dead(play, creature):
        set_timer(play, creature, Poisoned(poison, source=poison.name), MINUTE, SECONDARY, source)
        _save_against(play, creature, poison, dc, source, INITIAL)


def _save_against(play: Play, creature: int, poison: Poison, dc: Total, source: int | None, rule: str) -> None:
    with play.because(ruled(play, rule, creature)):
        save = saving_throw(play, creature, "fort", dc, _DESCRIPTORS, against=poison.name)
    if not save.success:
        source = source if source is not None and play.has(source, Identity) else None
        delivery = Delivery(source, poison.name, poison.kind, descriptors=_DESCRIPTORS, rule=rule, rides=True)
        with play.because(save):
            for effect in poison.initial if rule == INITIAL else poison.secondary:
                play.then(_suffer, creature, effect, delivery)


def _suffer(play: Play, creature: int, effect: Effect, delivery: Delivery) -> None:
    if is_dead(play, creature):
        return
    if isinstance(effect, SapAbility) and not effect.drain:
        ruled(play, "poison.damage-by-default", creature)
    save_or_suffer(play, creature, (effect,), delivery)
    if isinstance(effect, Inflict) and effect.condition in conditions(play, creature):
        attach(play, creature, Drugged(source=delivery.name, duration=Duration(during=effect.condition)), delivery.rule)


@plugin.after(TimeUp)
def second_save(play: Play, event: TimeUp) -> None:
    creature, timer = event.creature, event.timer
    if isinstance(timer, Poisoned) and not is_dead(play, creature) and not _shrugs_off(play, creature, timer.poison):
        _save_against(play, creature, timer.poison, poison_dc(play, timer.poison, None), event.creator, SECONDARY)


@plugin.answers(Paused)
def wait_out_the_delay(play: Play, question: Paused) -> None:
    if isinstance(question.timer, Poisoned) and play.has(question.bearer, PoisonDelayed):
        question.rule = SECONDARY


def _is_pending(entry: Held) -> bool:
    return isinstance(entry.trait, Poisoned | DormantPoison)


@plugin.settles(Traits, Conditions, order=43)
@plugin.needs(DormantPoison, Poisoned)
def wake_or_drop_poisons(play: Play, before: Mapping[int, Row]) -> None:
    for creature in before:
        if not (play.has(creature, DormantPoison) or play.has(creature, Poisoned)):
            continue
        if is_dead(play, creature):
            detach(play, creature, _is_pending, SECONDARY)
        elif not play.has(creature, PoisonDelayed) and "petrified" not in conditions(play, creature):
            for entry in held_by(play, creature):
                if isinstance(entry.trait, DormantPoison):
                    play.then(_wake, creature, entry.trait.poison, entry.creator)
            detach(play, creature, lambda held: isinstance(held.trait, DormantPoison), INITIAL)


def _wake(play: Play, creature: int, poison: Poison, source: int | None) -> None:
    if play.has(creature, Identity) and not _shrugs_off(play, creature, poison):
        _take_hold(play, creature, poison, poison_dc(play, poison, None), source)


@plugin.resolves(NeutralizePoison)
def neutralize(play: Play, _: NeutralizePoison, delivery: Delivery) -> None:
    creature = delivery.target
    drugs = {trait.source for trait in play.traits(creature, Drugged)}

    def is_poison(entry: Held) -> bool:
        return _is_pending(entry) or (isinstance(entry.trait, Condition | Drugged) and entry.trait.source in drugs)

    if any(map(is_poison, held_by(play, creature))):
        with play.because(play.emit(PoisonNeutralized(creature, rule=delivery.rule))):
            detach(play, creature, is_poison, delivery.rule)
