"""Making poison by the Craft rules, and buying it. The rules keep no purse: the events say what is to be paid."""

from typing import ClassVar

from msgspec.structs import replace

from ..components.body import Identity
from ..components.items import Item
from ..components.poisons import Brewing, BuyPoison, CraftPoison, Poison
from ..engine.events import Event
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .checks import fixed_dc, skill_check
from .clock import DAY
from .conditions import can_act, conditions, hindrance, is_dead
from .durations import TimeUp
from .effects import Delivery
from .inventory import give
from .poisoning import secretes
from .trace import ruled
from .traits import set_timer

plugin = Plugin("poison craft")

CRAFTING = "poison.crafting"
ILLEGAL = "poison.illegal"
WEEK = 7 * DAY
ALCHEMY = Term(-4, "poison.crafting-with-alchemy", "alchemy")
RUINOUS_MARGIN = 5


class MaterialsBought(Event, frozen=True):
    """`again` if they replace the half that a bad week ruined."""

    creature: int
    name: str
    cost_cp: int
    again: bool = False

    audience: ClassVar = "own side"

    @property
    def outcome(self) -> str:
        return "again" if self.again else "first"

    @property
    def cost_gp(self) -> str:
        return f"{self.cost_cp / 100:.2f}".removesuffix(".00")


class PoisonMade(Event, frozen=True):
    creature: int
    name: str

    audience: ClassVar = "own side"


class PoisonBought(Event, frozen=True):
    creature: int
    name: str
    doses: int
    cost_gp: int

    audience: ClassVar = "own side"


class ContrabandGained(Event, frozen=True):
    """The creature has made or bought `item`, a poison called `name`, which it is a crime to own."""

    creature: int
    name: str
    item: int

    audience: ClassVar = "own side"


def _hand_over(play: Play, owner: int, poison: Poison, doses: int, event: Event) -> None:
    item = give(play, owner, Item(f"dose of {poison.name}", poison=poison, charges=doses))
    with play.because(play.emit(event)):
        play.emit(ContrabandGained(owner, poison.name, item, rule=ILLEGAL))


@plugin.resolves(BuyPoison)
def buy(play: Play, order: BuyPoison, delivery: Delivery) -> None:
    buyer, poison, doses = delivery.target, order.poison, order.doses
    if condition := hindrance(play, buyer):
        raise IllegalActionError(conditions(play, buyer)[condition], "cannot-act", creature=buyer, condition=condition)
    if order.dealer == "lawful":
        raise IllegalActionError(ILLEGAL, "contraband", name=poison.name)
    if poison.price_gp is None:
        raise IllegalActionError("poison.table", "no-price", name=poison.name)
    bought = PoisonBought(buyer, poison.name, doses, doses * poison.price_gp, rule="poison.table")
    _hand_over(play, buyer, poison, doses, bought)


def _recipe(poison: Poison) -> tuple[int, int]:
    """Its price in gold pieces, and its Craft DC."""
    if poison.price_gp is None or poison.craft_dc is None:
        raise IllegalActionError(CRAFTING, "no-recipe", name=poison.name)
    return poison.price_gp, poison.craft_dc


@plugin.resolves(CraftPoison)
def set_to_work(play: Play, order: CraftPoison, delivery: Delivery) -> None:
    maker, poison = delivery.target, order.poison
    price, _ = _recipe(poison)
    if play.has(maker, Brewing):
        raise IllegalActionError(CRAFTING, "already-brewing", creature=maker)
    bodies = (creature for creature in play.holders(Identity) if is_dead(play, creature))
    from_corpse = order.has_corpse or any(secretes(play, body, poison) for body in bodies)
    cost = price * 100 // (6 if from_corpse else 3)
    rule = "poison.crafting-from-corpse" if from_corpse else CRAFTING
    with play.because(play.emit(MaterialsBought(maker, poison.name, cost, rule=rule))):
        set_timer(play, maker, Brewing(order, cost, source=poison.name), WEEK, CRAFTING)


@plugin.after(TimeUp)
def end_a_week_of_work(play: Play, event: TimeUp) -> None:
    maker, work = event.creature, event.timer
    if not isinstance(work, Brewing) or is_dead(play, maker):
        return
    poison, progress = work.order.poison, work.progress_sp
    price, dc = _recipe(poison)
    if can_act(play, maker):
        check = skill_check(play, maker, "craft", fixed_dc(dc, CRAFTING), [ALCHEMY] * (work.order.craft == "alchemy"))
        if check.success:
            progress += check.total * dc
        elif dc - check.total >= RUINOUS_MARGIN:
            play.emit(MaterialsBought(maker, poison.name, work.cost_cp // 2, True, rule=CRAFTING))
    if progress < price * 10:
        with play.because(ruled(play, CRAFTING, maker, value=progress)):
            set_timer(play, maker, replace(work, progress_sp=progress), WEEK, CRAFTING)
        return
    _hand_over(play, maker, poison, 1, PoisonMade(maker, poison.name, rule=CRAFTING))
