"""The baseline: look for foes, close on the nearest, and use the attack or the magic with the best average."""

from collections.abc import Iterable, Iterator

from ...components.body import Identity
from ...components.forms import Ethereal, EtherealJaunt
from ...components.grappling import Constrict
from ...components.items import Item
from ...components.knowledge import Stranger
from ...components.senses import Blindsight
from ...components.surroundings import LightSource
from ...components.turns import Action
from ...engine.choices import Choice
from ...engine.play import Play
from ..actions import Cast, EndTurn, Manifest, Reload, ShiftPlane, StandUp, TurnGaseous, Wear
from ..bonds import BreakFree
from ..conditions import can_act, conditions, is_down
from ..economy import actions_left, is_legal, turn_of
from ..fascination import ShakeFree
from ..holds import partners
from ..inventory import carried
from ..knowledge import noticed
from ..light import is_in_darkness, is_lamp
from ..movement import pace
from ..powers import power_named
from ..sides import are_allies, side_of
from ..space import distance, natural_reach
from ..weapons import UNARMED, arms
from ..wrestling import Escape, Squeeze
from .appraisal import best_attack, best_blow, better_weapon, can_hurt, steps_in
from .errands import errand, has_arrived, run_errand
from .hunting import hunt
from .influence import fascinated_friends, has_its_own_will, orders_to_give, worth_fighting
from .magic import best_item, best_magic, free_magic, reach_of_its_areas
from .specials import special_attacks
from .wayfinding import approach, find_a_shot, is_cut_off, tunnel

_CLOSE = 6  # squares
_WORTH_A_PAUSE = 2
"""The hit points that a helpful spell must be worth, for it to stop on its way to a foe."""


def answer(choice: Choice) -> str:
    """Avert the eyes while a gazer is in sight, and take every attack of opportunity."""
    if choice.kind == "eyes":
        return "open" if choice.other is None else "averted"
    return choice.default


def next_action(belief: Play, actor: int) -> Action:
    return (can_act(belief, actor) and _choose(belief, actor)) or EndTurn(actor)


def _choose(belief: Play, actor: int) -> Action | None:
    def first_of(actions: Iterable[Action | None]) -> Action | None:
        return next((action for action in actions if action and is_legal(belief, action)), None)

    def first_legal(*actions: Action | None) -> Action | None:
        return first_of(actions)

    if not has_its_own_will(belief, actor):
        return None
    if "grappling" in conditions(belief, actor):
        return first_of(_wrestle(belief, actor))
    if "prone" in conditions(belief, actor):
        return first_legal(StandUp(actor))
    others = (c for c in belief.holders(Identity) if not are_allies(belief, c, actor) and not is_down(belief, c))
    foes = worth_fighting(belief, actor, sorted(others, key=lambda foe: distance(belief, actor, foe)))
    if order := first_of(orders_to_give(belief, actor, foes)):
        return order
    if readiness := first_of(get_ready(belief, actor, foes)):
        return readiness
    if foes and (at_no_cost := free_magic(belief, actor)):
        return at_no_cost
    ethereal = belief.has(actor, Ethereal)
    if can_pounce := ethereal and belief.has(actor, EtherealJaunt):
        foes.sort(key=lambda foe: not can_hurt(belief, actor, foe))
    can_pounce = can_pounce and any(distance(belief, actor, foe) <= natural_reach(belief, actor) for foe in foes[:1])
    if "standard" not in actions_left(belief, actor):
        # A foe that walks on unawares would always be a whole turn ahead, so one that was chased is confronted.
        shifts = not ethereal or (can_pounce and turn_of(belief, actor).moved)
        return first_legal(ShiftPlane(actor) if shifts else None, Reload(actor))
    if special := first_of(special_attacks(belief, actor, foes)):
        return special
    goal = errand(belief, actor)
    if goal and (step := first_legal(run_errand(belief, actor, goal))):
        return step
    average, attack = _pick_attack(belief, actor, foes)
    if magic := _better_magic(belief, actor, average, None if attack else foes[0]) if foes else None:
        return magic
    if goal and has_arrived(belief, actor, goal):
        return attack
    if average:
        return first_of(steps_in(belief, attack)) or attack
    if breaking_out := first_legal(BreakFree(actor)):
        return breaking_out
    if rescue := first_of(ShakeFree(actor, friend) for friend in fascinated_friends(belief, actor)):
        return rescue
    if can_pounce:
        return first_legal(ShiftPlane(actor)) or first_legal(approach(belief, actor, foes[0]))
    if attack:
        # A critical hit or a rider may yet tell, but first comes whatever is sure to.
        return first_of(_do_better(belief, actor, foes)) or attack
    return first_of(close_in(belief, actor, foes))


def _better_magic(belief: Play, actor: int, to_beat: float, distant_foe: int | None = None) -> Action | None:
    """`distant_foe` is the nearest, if it can strike none. Wands and scrolls are for when no blow would hurt."""
    way = best_magic(belief, actor)
    if way is None and distant_foe is None and not to_beat:
        way = best_item(belief, actor)
    if way and distant_foe is not None:
        if isinstance(way[1], Cast) and power_named(belief, actor, way[1].spell).spell.harmless:
            to_beat = _WORTH_A_PAUSE
        elif way[0] < best_blow(belief, actor, distant_foe) and _can_walk_to(belief, actor, distant_foe):
            return None
    return way[1] if way and way[0] > to_beat else None


def _can_walk_to(belief: Play, actor: int, foe: int) -> bool:
    step = approach(belief, actor, foe) if turn_of(belief, actor).move else None
    return step is not None and is_legal(belief, step)


def _wrestle(belief: Play, actor: int) -> Iterator[Action | None]:
    """Crush, or else use whatever hurts more than fists. Failing that, get out."""
    foes = [c for c in partners(belief, actor) if not are_allies(belief, c, actor)]
    if belief.has(actor, Constrict):
        yield from (Squeeze(actor, foe) for foe in foes)
    average, attack = _pick_attack(belief, actor, foes)
    yield _better_magic(belief, actor, average)
    if average and getattr(attack, "weapon", None) != UNARMED:
        yield attack
    yield from (Escape(actor, full=True), Escape(actor))


def _pick_attack(belief: Play, actor: int, foes: list[int]) -> tuple[float, Action | None]:
    """On the nearest foe that it can hurt. One that is unseen has to be worth more than the nearest in sight."""
    ways: list[tuple[float, Action | None]] = []
    for foe in foes:
        if not _is_felt_on_another_plane(belief, actor, foe) and (way := best_attack(belief, actor, foe)):
            ways.append(way)
            if way[0] and not belief.has(foe, Stranger):
                break
    return max(ways, key=lambda way: way[0], default=(0, None))


def _is_felt_on_another_plane(belief: Play, actor: int, foe: int) -> bool:
    """An unseen foe that only ethereal friends have found is taken to be where they are."""
    if not belief.has(foe, Stranger) or belief.has(actor, Ethereal):
        return False
    finders = [c for c in noticed(belief, foe).located_by if side_of(belief, c) == side_of(belief, actor)]
    return bool(finders) and all(belief.has(c, Ethereal) for c in finders)


def _do_better(belief: Play, actor: int, foes: list[int]) -> Iterator[Action | None]:
    """Its blows glance off those in reach: go for another foe, or draw another weapon."""
    soft = [foe for foe in foes if can_hurt(belief, actor, foe)]
    yield from (
        approach(belief, actor, foe) for foe in soft if distance(belief, actor, foe) > natural_reach(belief, actor)
    )
    if not soft:
        yield from (better_weapon(belief, actor, foe) for foe in foes)


def close_in(belief: Play, actor: int, foes: list[int]) -> Iterator[Action | None]:
    yield Reload(actor)
    if foes and turn_of(belief, actor).move and (reach := reach_of_its_areas(belief, actor)):
        # One move may bring a breath to bear, where two would leave no time for it.
        stride = pace(belief, actor)
        if reach < distance(belief, actor, foes[0]) <= reach + stride:
            yield approach(belief, actor, foes[0], stride)
    for soft in (True, False):  # one at a time, since the first will mostly do
        yield from (approach(belief, actor, foe) for foe in foes if can_hurt(belief, actor, foe) == soft)
    if not all(is_cut_off(belief, actor, foe) for foe in foes):
        return  # it waits for room
    if foes:
        yield tunnel(belief, actor)
    if any(armed.weapon.ranged for armed in arms(belief, actor)):
        yield from (find_a_shot(belief, actor, foe) for foe in foes)
    yield from hunt(belief, actor)


def get_ready(belief: Play, actor: int, foes: list[int]) -> Iterator[Action]:
    """Light a lamp in the dark, and take a shape in which it can fight."""
    if is_in_darkness(belief, actor) and not belief.has(actor, LightSource) and not belief.has(actor, Blindsight):
        for item in carried(belief, actor):
            if is_lamp(belief.need(item, Item)):
                yield Wear(actor, item)
    if foes and distance(belief, actor, foes[0]) <= _CLOSE:
        yield from (Manifest(actor), TurnGaseous(actor, on=False))
