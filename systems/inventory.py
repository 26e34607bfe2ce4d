"""Carrying, wielding, wearing, dropping and picking up. An item gives its traits only while it is in use."""

from typing import ClassVar, Literal, TypeAlias

from msgspec.structs import replace

from ..components.base import Trait
from ..components.items import Armed, Armored, Carried, Inventory, Item, Lying
from ..engine.events import Event
from ..engine.geometry import Cell, has_ray, measure
from ..engine.geometry.features import EFFECT
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import Drop, PickUp, Stow, Wear, Wield
from .conditions import ConditionChanged, can_act, check_able
from .economy import Cost, begin
from .figures import has_feat
from .knowledge import side_awareness
from .opportunity import provoke
from .questions import Options
from .sides import foes_standing, side_of
from .space import position, space
from .traits import attach, detach, held_by

plugin = Plugin("inventory")

State: TypeAlias = Literal["stowed", "wielded", "worn"]
RULE = "d20.action-economy"
HANDS = 2


class ItemTaken(Event, frozen=True):
    creature: int
    item: int

    audience: ClassVar = "referee"


def carried(play: Play, creature: int) -> tuple[int, ...]:
    return (play.get(creature, Inventory) or Inventory()).items


def _in_state(play: Play, creature: int, state: State) -> list[int]:
    return [item for item in carried(play, creature) if play.need(item, Carried).state == state]


def _pick(play: Play, items: list[int], wanted: str | int) -> int | None:
    name = wanted.casefold() if isinstance(wanted, str) else None
    return next((item for item in items if item == wanted or play.need(item, Item).name.casefold() == name), None)


def find_item(play: Play, creature: int, wanted: str | int, prefer: State = "stowed") -> int:
    states = {item: play.need(item, Carried).state for item in carried(play, creature)}
    items = sorted(states, key=lambda item: (states[item] != prefer, states[item] == "stowed"))
    if (found := _pick(play, items, wanted)) is None:
        known = tuple(play.need(item, Item).name for item in carried(play, creature))
        raise IllegalActionError(RULE, "no-such-item", creature=creature, name=str(wanted), known=known)
    return found


def give(play: Play, creature: int, item: Item, state: State = "stowed") -> int:
    """Make a new item, and put it in a creature's keeping. A second wielded weapon goes in the off hand."""
    entity = play.create()
    play.set(entity, item)
    _take(play, creature, entity)
    if state != "stowed":
        _check_fit(play, creature, entity, state)
        _use(play, creature, entity, state, off_hand=bool(_in_state(play, creature, "wielded")))
    return entity


def _take(play: Play, creature: int, item: int) -> None:
    play.clear(item, Lying)
    play.set(item, Carried(creature))
    play.set(creature, Inventory((*carried(play, creature), item)))


def _use(play: Play, creature: int, entity: int, state: State, *, off_hand: bool = False) -> None:
    item = play.need(entity, Item)
    play.set(entity, Carried(creature, state))
    kind = "ex" if item.mundane else "item"
    traits: list[Trait] = [replace(trait, source=item.name, kind=kind) for trait in item.grants]
    if state == "wielded" and item.weapon:
        traits.append(Armed(item.weapon, off_hand, source=item.name))
    if state == "worn" and item.armor:
        traits.append(Armored(item.armor, source=item.name))
    for trait in traits:
        attach(play, creature, trait, RULE, granted_by=entity)


def _put_away(play: Play, item: int) -> int:
    creature = play.need(item, Carried).by
    play.set(item, Carried(creature))
    detach(play, creature, lambda held: held.granted_by == item, RULE)
    return creature


def part_with(play: Play, item: int, landing: Cell | None) -> None:
    creature = _put_away(play, item)
    play.set(creature, Inventory(tuple(other for other in carried(play, creature) if other != item)))
    if landing is None:
        play.destroy(item)
    else:
        play.clear(item, Carried)
        play.set(item, Lying(*landing))


def let_fly(play: Play, creature: int, weapon_name: str, landing: Cell) -> None:
    """A thrown item lands. A weapon from a stat block is no item, and is always at hand."""
    for item in _in_state(play, creature, "wielded"):
        weapon = play.need(item, Item).weapon
        if weapon and weapon.name == weapon_name:
            part_with(play, item, landing)
            return


def drop_weapons(play: Play, creature: int) -> None:
    """Those in its hands. One that has melded into another shape stays."""
    for armed in play.traits(creature, Armed):
        let_fly(play, creature, armed.weapon.name, position(play, creature)[:2])


@plugin.after(ConditionChanged)
def drop_when_stunned(play: Play, event: ConditionChanged) -> None:
    if event.gained and event.condition == "stunned":
        drop_weapons(play, event.creature)


def spend_charge(play: Play, entity: int) -> None:
    item = play.need(entity, Item)
    if item.charges > 1 or item.use in ("wand", "dorje"):
        play.set(entity, replace(item, charges=item.charges - 1))
    else:
        part_with(play, entity, None)


def hands_for(item: Item, state: State) -> int:
    if state == "wielded":
        return 2 if item.weapon and (item.weapon.grip == "two-handed" or item.weapon.ranged == "projectile") else 1
    return int(state == "worn" and item.armor is not None and item.armor.weight == "shield")


def shields(play: Play, creature: int, state: State) -> list[int]:
    return [item for item in _in_state(play, creature, state) if hands_for(play.need(item, Item), "worn")]


def has_a_free_hand(play: Play, creature: int) -> bool:
    """A weapon for two hands can be held in one for a moment, and a light shield leaves the hand free."""
    wielded = len(_in_state(play, creature, "wielded"))
    armors = (play.need(item, Item).armor for item in _in_state(play, creature, "worn"))
    return wielded + sum(a is not None and a.weight == "shield" and a.bonus > 1 for a in armors) < HANDS


def remake(play: Play, entity: int, item: Item) -> None:
    """Make an item into another, wherever it is and however it is used."""
    carrying = play.get(entity, Carried)
    if carrying is None or carrying.state == "stowed":
        play.set(entity, item)
        return
    own = (entry.trait for entry in held_by(play, carrying.by) if entry.granted_by == entity)
    off_hand = any(isinstance(trait, Armed) and trait.off_hand for trait in own)
    _put_away(play, entity)
    play.set(entity, item)
    _use(play, carrying.by, entity, carrying.state, off_hand=off_hand)


def is_suit(item: Item) -> bool:
    return item.armor is not None and item.armor.weight != "shield"


def _check_fit(play: Play, creature: int, entity: int, state: State) -> None:
    item = play.need(entity, Item)
    facts = {"creature": creature, "name": item.name}
    if (item.weapon is None) if state == "wielded" else (item.weapon or not (item.armor or item.grants)):
        raise IllegalActionError(RULE, "not-a-weapon" if state == "wielded" else "not-wearable", **facts)
    if play.need(entity, Carried).state == state:
        raise IllegalActionError(RULE, "already-in-use", **facts)
    busy = sum(hands_for(play.need(i, Item), play.need(i, Carried).state) for i in carried(play, creature))
    if busy + hands_for(item, state) > HANDS:
        if busy == 1 and (raised := shields(play, creature, "worn")):
            raise IllegalActionError(RULE, "shield-in-the-way", **facts, shield=play.need(raised[0], Item).name)
        raise IllegalActionError(RULE, "hands-full", **facts)
    if is_suit(item) and any(is_suit(play.need(worn, Item)) for worn in _in_state(play, creature, "worn")):
        raise IllegalActionError(RULE, "already-in-armor", **facts)


def _cost_of_changing(play: Play, creature: int, item: Item, usual: Cost) -> Cost:
    """A suit of armor takes minutes to put on or off, so it has to wait for a lull."""
    if not is_suit(item):
        return usual
    own = side_of(play, creature)
    if any(side_awareness(play, own, foe) != "unaware" for foe in foes_standing(play, creature)):
        raise IllegalActionError(RULE, "no-time-for-armor", creature=creature, name=item.name)
    return "full-round"


@plugin.resolves(Wield)
def wield(play: Play, action: Wield) -> None:
    check_able(play, action.actor, "use items")
    actor = action.actor
    item = find_item(play, actor, action.item)
    cost: Cost = "free" if has_feat(play, actor, "quick draw") else "move"
    with play.because(begin(play, action, cost, about=play.need(item, Item).name)):
        for held in [] if action.off_hand else _in_state(play, actor, "wielded"):
            if held != item:
                drop(play, Drop(actor, held))
        _check_fit(play, actor, item, "wielded")
        _use(play, actor, item, "wielded", off_hand=action.off_hand)


@plugin.resolves(Wear)
def wear(play: Play, action: Wear) -> None:
    check_able(play, action.actor, "use items")
    entity = find_item(play, action.actor, action.item)
    item = play.need(entity, Item)
    _check_fit(play, action.actor, entity, "worn")
    with play.because(begin(play, action, _cost_of_changing(play, action.actor, item, "move"), about=item.name)):
        _use(play, action.actor, entity, "worn")


def _cost_of_removing(play: Play, creature: int, entity: int, usual: Cost) -> Cost:
    worn = play.need(entity, Carried).state == "worn"
    return _cost_of_changing(play, creature, play.need(entity, Item), "move") if worn else usual


@plugin.resolves(Stow)
def stow(play: Play, action: Stow) -> None:
    check_able(play, action.actor, "use items")
    actor = action.actor
    item = find_item(play, actor, action.item, prefer="wielded")
    name = play.need(item, Item).name
    if play.need(item, Carried).state == "stowed":
        raise IllegalActionError(RULE, "already-stowed", creature=actor, name=name)
    with play.because(begin(play, action, _cost_of_removing(play, actor, item, "move"), about=name)):
        provoke(play, actor, "handling an item")
        play.then(_finish_stowing, actor, item)


def _finish_stowing(play: Play, creature: int, item: int) -> None:
    if can_act(play, creature) and item in carried(play, creature):
        _put_away(play, item)


@plugin.resolves(Drop)
def drop(play: Play, action: Drop) -> None:
    check_able(play, action.actor, "use items")
    actor = action.actor
    item = find_item(play, actor, action.item, prefer="wielded")
    cost = _cost_of_removing(play, actor, item, "free")
    with play.because(begin(play, action, cost, about=play.need(item, Item).name)):
        part_with(play, item, position(play, actor)[:2])


def lying_at_hand(play: Play, creature: int) -> list[int]:
    own = space(play, creature)
    spots = ((item, play.need(item, Lying)) for item in play.holders(Lying) if play.has(item, Item))
    return [
        item
        for item, spot in spots
        if measure.distance(*own, (spot.x, spot.y, 0), 1) <= 1 and has_ray(play.grid, EFFECT, *own, (spot.x, spot.y), 1)
    ]


@plugin.resolves(PickUp)
def pick_up(play: Play, action: PickUp) -> None:
    actor = action.actor
    if (item := _pick(play, lying_at_hand(play, actor), action.item)) is None:
        raise IllegalActionError("reach.melee", "nothing-to-pick-up", creature=actor, name=str(action.item))
    check_able(play, actor, "handle")
    with play.because(begin(play, action, "move", about=play.need(item, Item).name)):
        provoke(play, actor, "handling an item")
        play.then(_finish_picking_up, actor, item)


def _finish_picking_up(play: Play, creature: int, item: int) -> None:
    if can_act(play, creature) and play.has(item, Lying):
        _take(play, creature, item)
        play.emit(ItemTaken(creature, item, rule=RULE))


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    options.actions += [kind(actor, item) for item in carried(play, actor) for kind in (Wield, Wear, Stow, Drop)]
    options.actions += [PickUp(actor, item) for item in lying_at_hand(play, actor)]
