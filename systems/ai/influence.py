"""What charms, compulsions and the like change in whom to fight."""

from collections.abc import Iterator

from ...components.body import Identity
from ...components.minds import Orders, Swayed, Whim
from ...components.turns import Action
from ...engine.play import Play
from ..actions import Attack
from ..charm import thralls_of
from ..conditions import conditions
from ..fear import must_flee
from ..orders import GiveOrder
from ..sides import are_allies, side_of
from ..space import distance


def has_its_own_will(belief: Play, actor: int) -> bool:
    whim, swayed = belief.get(actor, Whim), belief.get(actor, Swayed)
    seized = (whim and not whim.free) or (swayed and swayed.master is not None) or must_flee(belief, actor)
    return not seized and "fascinated" not in conditions(belief, actor)


def worth_fighting(belief: Play, actor: int, foes: list[int]) -> list[int]:
    """While there are others, it spares its own side, and those whom a blow would free from a friend's charm."""

    def is_spared(foe: int) -> bool:
        swayed = belief.get(foe, Swayed)
        friends = [c for c in swayed.friends if belief.has(c, Identity)] if swayed else []
        return any(side_of(belief, c) == side_of(belief, actor) for c in (foe, *friends))

    return [foe for foe in foes if not is_spared(foe)] or foes


def orders_to_give(belief: Play, actor: int, foes: list[int]) -> Iterator[Action]:
    """Set each idle thrall on the foe nearest to it."""
    for thrall in thralls_of(belief, actor) if foes else ():
        orders = belief.get(thrall, Orders)
        if orders is None or (orders.action is None and orders.time != belief.time):
            foe = min(foes, key=lambda foe: distance(belief, thrall, foe))
            yield GiveOrder(actor, Attack(thrall, foe), "unusual" if are_allies(belief, thrall, foe) else "ordinary")


def fascinated_friends(belief: Play, actor: int) -> list[int]:
    return [
        c for c in belief.holders(Identity) if "fascinated" in conditions(belief, c) and are_allies(belief, c, actor)
    ]
