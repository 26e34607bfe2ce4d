"""Making poison by the Craft rules. The rules keep no purse: the events say what is to be paid."""

from typing import ClassVar

from msgspec.structs import replace

from ..components.body import Identity
from ..components.items import Item
from ..components.poisons import Brewing, CraftPoison, Poison
from ..engine.events import Event
from ..engine.modifiers import Term
from ..engine.play import Play
from ..errors import IllegalActionError
from .checks import fixed_dc, skill_check
from .clock import DAY
from .conditions import can_act, is_dead
from .durations import TimeUp
from .effects import Delivery
from .inventory import give
from .poisoning import plugin, secretes
from .trace import ruled
from .traits import set_timer

CRAFTING = "poison.crafting"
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
    give(play, maker, Item(f"dose of {poison.name}", poison=poison))
    with play.because(play.emit(PoisonMade(maker, poison.name, rule=CRAFTING))):
        ruled(play, "poison.illegal", maker)
