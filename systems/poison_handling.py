"""Poison and disease on things: coating them, the mishaps, and passing it on by a blow, a touch or a mouthful."""

from typing import ClassVar

from msgspec.structs import replace

from ..components.body import Identity
from ..components.items import Armed, Item
from ..components.poisons import Poison
from ..components.turns import Action
from ..engine.events import Event
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from . import disease
from .attacks import check_target
from .checks import face_needed, fixed_dc, saving_throw
from .conditions import can_act, check_able, conditions
from .economy import begin
from .inventory import ItemTaken, carried, find_item, spend_charge
from .opportunity import provoke
from .poisoning import expose
from .questions import AttackBonus, Options, Swing
from .space import space
from .strikes import AttackRolled, BlowLanded
from .trace import Ruled, ruled
from .traits import held_by
from .weapons import obstacle_to, unarmed_strike

plugin = Plugin("poison handling")

HANDLING = "poison.handling-risk"
FUMBLE = "poison.fumble"
POTENT = "poison.stays-potent"
ONE_DOSE = "poison.one-dose-one-victim"
INGESTED = "poison.ingested"
MISHAP_CHANCE = 5  # percent
FUMBLE_DC = 15


class ApplyPoison(Action, frozen=True):
    """Spread one dose on a carried weapon or object, or mix it into food. A standard action that provokes."""

    dose: str | int
    item: str | int


class WipeOff(Action, frozen=True):
    """Clean a carried item of any poison. A standard action that provokes."""

    item: str | int


class Swallow(Action, frozen=True):
    """Take food, drink or a dose as a standard action, or spend the round feeding it to an unconscious `target`."""

    item: str | int
    target: int | None = None


class PoisonHandled(Event, frozen=True):
    creature: int
    name: str
    roll: int
    chance: int

    audience: ClassVar = "own side"

    @property
    def outcome(self) -> str:
        return "mishap" if self.roll <= self.chance else "safe"


def _takes(item: Item, poison: Poison) -> bool:
    if item.poison or poison.delivery == "inhaled":
        return False
    if poison.delivery == "injury":
        return bool(item.weapon or item.ammunition)
    return poison.delivery == "contact" or item.use == "food"


def _clean(play: Play, entity: int) -> None:
    play.set(entity, replace(play.need(entity, Item), coating=None))


@plugin.resolves(ApplyPoison)
def apply_poison(play: Play, action: ApplyPoison) -> None:
    actor = action.actor
    check_able(play, actor, "use items")
    dose, entity = find_item(play, actor, action.dose), find_item(play, actor, action.item, prefer="wielded")
    poison, item = play.need(dose, Item).poison, play.need(entity, Item)
    if poison is None or not play.need(dose, Item).charges:
        raise IllegalActionError(HANDLING, "not-a-dose", name=play.need(dose, Item).name)
    if not _takes(item, poison):
        raise IllegalActionError(HANDLING, "wrong-poison", name=item.name, poison=poison.name)
    if item.coating:
        raise IllegalActionError(ONE_DOSE, "already-poisoned", name=item.name)
    with play.because(begin(play, action, "standard", HANDLING, about=item.name)):
        provoke(play, actor, "handling an item")
        play.then(_finish_applying, actor, dose, entity, poison)


def _finish_applying(play: Play, actor: int, dose: int, entity: int, poison: Poison) -> None:
    if not can_act(play, actor) or not {dose, entity} <= set(carried(play, actor)):
        return
    spend_charge(play, dose)
    slipped, roll = play.percent(actor, MISHAP_CHANCE)
    if not slipped:  # otherwise the dose has had its one victim
        play.set(entity, replace(play.need(entity, Item), coating=poison))
    with play.because(play.emit(PoisonHandled(actor, poison.name, roll, MISHAP_CHANCE, rule=HANDLING))):
        if slipped:
            play.then(expose, actor, poison)


@plugin.resolves(WipeOff)
def wipe_off(play: Play, action: WipeOff) -> None:
    actor = action.actor
    check_able(play, actor, "use items")
    entity = find_item(play, actor, action.item, prefer="wielded")
    item = play.need(entity, Item)
    # A clean item is not refused, since that would tell of a coating that nobody has noticed.
    if item.use == "food":
        raise IllegalActionError(POTENT, "cannot-wipe", name=item.name)
    with play.because(begin(play, action, "standard", POTENT, about=item.name)):
        provoke(play, actor, "handling an item")
        play.then(_finish_wiping, actor, entity)


def _finish_wiping(play: Play, actor: int, entity: int) -> None:
    if can_act(play, actor) and entity in carried(play, actor):
        _clean(play, entity)


def _pass_on(play: Play, entity: int, victim: int, source: int | None = None) -> None:
    """An item's coating finds its one victim."""
    if poison := play.need(entity, Item).coating:
        _clean(play, entity)
        with play.because(ruled(play, ONE_DOSE, victim)):
            play.then(expose, victim, poison, source)


def _items_of(play: Play, swing: Swing) -> list[int]:
    """The shot and the weapon, where they are items."""
    held = (
        entry.granted_by
        for entry in held_by(play, swing.attacker)
        if isinstance(entry.trait, Armed)
        and (entry.trait.weapon.name, entry.trait.off_hand) == (swing.weapon.name, swing.off_hand)
    )
    return [item for item in (swing.ammunition, next(held, None)) if item is not None and play.has(item, Item)]


def _is_shot(item: Item) -> bool:
    return item.ammunition is not None or (item.weapon is not None and item.weapon.ranged == "projectile")


@plugin.answers(AttackBonus)
def mark_poisoned_swing(play: Play, bonus: AttackBonus) -> None:
    """The term adds nothing. It tells the roll, which knows no items, which coating is at stake."""
    items = (play.need(entity, Item) for entity in _items_of(play, bonus.swing))
    bonus.terms += [Term(0, POTENT, item.name) for item in items if item.coating]


def _is_natural_one(play: Play, event: AttackRolled) -> bool:
    if play.is_recorded or event.result != "miss":
        return event.die == 1
    # The odds take every face that misses as one case, so the 1 has to be told from the others here.
    misses = face_needed(event.bonus.value, event.ac.value) - 1 if event.ac else 20
    return misses == 1 or play.die(event.attacker, misses, 2) == 1


@plugin.after(AttackRolled)
def fumble_or_lose_the_shot(play: Play, event: AttackRolled) -> None:
    names = [term.source for term in event.bonus.terms if term.rule == POTENT]
    if not names or event.hit:
        return
    attacker, fumbled = event.attacker, _is_natural_one(play, event)
    in_hand = {entry.granted_by for entry in held_by(play, attacker)}
    items = {entity: play.need(entity, Item) for entity in carried(play, attacker)}
    for name in names:
        coated = (entity for entity, item in items.items() if item.name == name and item.coating)
        entity = max(coated, key=in_hand.__contains__)
        if fumbled and (poison := items[entity].coating):
            with play.because(ruled(play, FUMBLE, attacker)):
                if not saving_throw(play, attacker, "ref", fixed_dc(FUMBLE_DC, FUMBLE), against=poison.name).success:
                    _pass_on(play, entity, attacker)
        if _is_shot(items[entity]):
            _clean(play, entity)


@plugin.after(BlowLanded)
def deliver_by_blow(play: Play, event: BlowLanded) -> None:
    routes = () if event.void else ("contact", "injury") if event.amount else ("contact",)
    for entity in _items_of(play, event.swing):
        item = play.need(entity, Item)
        if item.coating and item.coating.delivery in routes:
            _pass_on(play, entity, event.target, event.attacker)
        elif item.coating:
            play.emit(Ruled(event.target, event.attacker, overruled_by="poison.injury", rule=ONE_DOSE))
            if _is_shot(item):
                _clean(play, entity)
        if item.taint and item.taint.delivery in routes:
            play.then(disease.expose, event.target, item.taint)


@plugin.after(ItemTaken)
def deliver_by_touch(play: Play, event: ItemTaken) -> None:
    item = play.need(event.item, Item)
    # A weapon is coated on its blade, and picked up by its grip.
    if item.coating and item.coating.delivery == "contact" and not (item.weapon or item.ammunition):
        _pass_on(play, event.item, event.creature)
    if item.taint and item.taint.delivery == "contact":
        play.then(disease.expose, event.creature, item.taint)


def _is_edible(item: Item) -> bool:
    return item.charges > 0 and (item.use == "food" or (item.poison is not None and item.poison.delivery == "ingested"))


@plugin.resolves(Swallow)
def swallow(play: Play, action: Swallow) -> None:
    actor = action.actor
    check_able(play, actor, "use items")
    entity = find_item(play, actor, action.item)
    item = play.need(entity, Item)
    if not _is_edible(item):
        raise IllegalActionError(INGESTED, "not-edible", name=item.name)
    fed = None if action.target == actor else action.target
    if fed is not None:
        check_target(play, actor, fed)
        if obstacle := obstacle_to(play, actor, unarmed_strike(play, actor).weapon, False, space(play, fed)):
            raise obstacle
        if "unconscious" not in conditions(play, fed):
            raise IllegalActionError(INGESTED, "not-unconscious", target=fed)
    with play.because(begin(play, action, "standard" if fed is None else "full-round", INGESTED, fed, item.name)):
        provoke(play, actor, "handling an item")
        play.then(_finish_swallowing, actor, entity, actor if fed is None else fed)


def _finish_swallowing(play: Play, actor: int, entity: int, eater: int) -> None:
    if not can_act(play, actor) or entity not in carried(play, actor):
        return
    item = play.need(entity, Item)
    _pass_on(play, entity, eater)
    if item.poison:
        play.then(expose, eater, item.poison)
    if item.taint and item.taint.delivery != "injury":  # what can be breathed in can be swallowed too
        play.then(disease.expose, eater, item.taint)
    spend_charge(play, entity)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    items = {entity: play.need(entity, Item) for entity in carried(play, actor)}
    for entity, item in items.items():
        if item.poison:
            options.actions += [ApplyPoison(actor, entity, other) for other in items]
        if item.coating and (item.weapon or item.ammunition):
            options.actions.append(WipeOff(actor, entity))
        if item.use == "food":
            options.actions.append(Swallow(actor, entity))
        if _is_edible(item):
            options.actions += [Swallow(actor, entity, other) for other in play.holders(Identity) if other != actor]
