"""The baseline: look for foes, close on the nearest, and use the attack with the best average."""

from ...components.body import Identity
from ...components.senses import Ethereal, EtherealJaunt
from ...components.turns import Action
from ...engine.choices import Choice
from ...engine.play import Play
from ..actions import EndTurn, Reload, ShiftPlane, StandUp
from ..conditions import can_act, conditions, is_down
from ..economy import actions_left, is_legal, turn_of
from ..space import are_allies, distance, natural_reach
from .appraisal import best_attack
from .wayfinding import approach, search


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
    return None if foes else first_legal(search(belief, actor))
