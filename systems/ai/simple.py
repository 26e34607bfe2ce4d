"""The baseline: look for foes, close on the nearest, and use the attack with the best average."""

from collections.abc import Iterator

from ...components.body import Identity
from ...components.forms import Ethereal, EtherealJaunt
from ...components.items import Item
from ...components.senses import Blindsight
from ...components.surroundings import LightSource
from ...components.turns import Action
from ...engine.choices import Choice
from ...engine.play import Play
from ..actions import EndTurn, Manifest, Reload, ShiftPlane, Sniff, StandUp, TurnGaseous, Wear
from ..conditions import can_act, conditions, is_down
from ..economy import actions_left, is_legal, turn_of
from ..inventory import carried
from ..knowledge import contacts
from ..light import is_in_darkness
from ..space import are_allies, distance, natural_reach
from .appraisal import best_attack
from .wayfinding import approach, follow_bearing, search

_CLOSE = 6  # squares


def answer(choice: Choice) -> str:
    """Avert the eyes while a gazer is in sight, and take every attack of opportunity."""
    if choice.kind == "eyes":
        return "open" if choice.other is None else "averted"
    return choice.default


def next_action(belief: Play, actor: int) -> Action:
    return (can_act(belief, actor) and _choose(belief, actor)) or EndTurn(actor)


def _choose(belief: Play, actor: int) -> Action | None:
    def first_legal(*actions: Action | None) -> Action | None:
        return next((action for action in actions if action and is_legal(belief, action)), None)

    if "prone" in conditions(belief, actor):
        return first_legal(StandUp(actor))
    others = (c for c in belief.holders(Identity) if not are_allies(belief, c, actor) and not is_down(belief, c))
    foes = sorted(others, key=lambda foe: distance(belief, actor, foe))
    if readiness := first_legal(*_get_ready(belief, actor, foes)):
        return readiness
    ethereal = belief.has(actor, Ethereal)
    can_pounce = ethereal and belief.has(actor, EtherealJaunt)
    can_pounce = can_pounce and any(distance(belief, actor, foe) <= natural_reach(belief, actor) for foe in foes[:1])
    if "standard" not in actions_left(belief, actor):
        # A foe that walks on unawares would always be a whole turn ahead, so one that was chased is confronted.
        shifts = not ethereal or (can_pounce and turn_of(belief, actor).moved)
        return first_legal(ShiftPlane(actor) if shifts else None, Reload(actor))
    for foe in foes:
        if attack := best_attack(belief, actor, foe):
            return attack
    if can_pounce:
        return first_legal(ShiftPlane(actor)) or first_legal(approach(belief, actor, foes[0]))
    if reload := first_legal(Reload(actor)):
        return reload
    for foe in foes:
        if step := first_legal(approach(belief, actor, foe)):
            return step
    if foes:
        return None
    smelled = any(contact.fleeting and contact.level == "presence" for contact in contacts(belief, actor))
    return (
        first_legal(Sniff(actor) if smelled and "double move" in actions_left(belief, actor) else None)
        or first_legal(follow_bearing(belief, actor))
        or first_legal(search(belief, actor))
    )


def _get_ready(belief: Play, actor: int, foes: list[int]) -> Iterator[Action]:
    """Light a lamp in the dark, and take a shape in which it can fight."""
    if is_in_darkness(belief, actor) and not belief.has(actor, LightSource) and not belief.has(actor, Blindsight):
        for item in carried(belief, actor):
            if any(isinstance(trait, LightSource) for trait in belief.need(item, Item).grants):
                yield Wear(actor, item)
    if foes and distance(belief, actor, foes[0]) <= _CLOSE:
        yield from (Manifest(actor), TurnGaseous(actor, on=False))
