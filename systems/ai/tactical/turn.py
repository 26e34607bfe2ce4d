"""The order of business: what it must do, what is plainly right, then the best plan, then the search for a foe."""

from collections.abc import Iterable, Iterator

from ....components.body import Identity
from ....components.forms import Ethereal, EtherealJaunt
from ....components.items import Unloaded
from ....components.senses import Hiding
from ....components.turns import Action
from ....engine.play import Play
from ...actions import EndTurn, Hide, Move, Reload, ShiftPlane
from ...bonds import BreakFree
from ...conditions import can_act, conditions, immunity
from ...economy import actions_left, is_legal, turn_of
from ...fascination import ShakeFree
from ...figures import ranks
from ...mobility import gait
from ...movement import pace, plan
from ...song import Sing
from ...space import natural_reach
from .. import simple
from ..errands import errand, has_arrived, run_errand
from ..influence import fascinated_friends, has_its_own_will, orders_to_give
from ..magic import free_magic
from ..specials import special_attacks
from ..wayfinding import recall_ground
from .gear import change_of_weapon, lamp_to_light, shield_to_raise
from .places import Ground
from .planes import hit_and_run, stalk
from .planning import Planner, Thinking
from .signs import read_signs
from .survey import Survey

_A_LONG_SEARCH = 20  # rounds


def think(belief: Play, actor: int) -> Thinking[Action]:
    """It yields after each slice of work, and returns the next action."""
    action = (yield from _decide(belief, actor)) if can_act(belief, actor) and has_its_own_will(belief, actor) else None
    return action or EndTurn(actor)


def _first_legal(belief: Play, actions: Iterable[Action | None]) -> Thinking[Action | None]:
    for action in actions:
        if action and is_legal(belief, action):
            return action
        yield
    return None


def _decide(belief: Play, actor: int) -> Thinking[Action | None]:
    if not {"grappling", "prone"}.isdisjoint(conditions(belief, actor)):
        return simple.next_action(belief, actor)
    survey = Survey(belief, actor)
    if action := (yield from _first_legal(belief, _plainly_right(survey))):
        return action
    left, turn = actions_left(belief, actor), turn_of(belief, actor)
    if not survey.foes and _lets_itself_be_found(belief, actor):
        return (yield from _first_legal(belief, [ShiftPlane(actor)] * belief.has(actor, Ethereal)))
    if belief.has(actor, EtherealJaunt) and belief.has(actor, Ethereal) and not survey.tangible:
        if survey.foes and "standard" in left and (action := (yield from stalk(belief, actor))):
            return action
        return simple.next_action(belief, actor) if "standard" in left else None
    if "move" not in left and (turn.moved or turn.stepped or not survey.foes):
        return None
    yield from survey.take_stock()
    ground = Ground(survey)
    yield
    if action := (yield from _first_legal(belief, _preparations(survey, ground))):
        return action
    action = yield from Planner(survey, ground, read_signs(survey)).next_action()
    if belief.has(actor, EtherealJaunt) and not belief.has(actor, Ethereal) and survey.foes:
        action = (yield from _first_legal(belief, [hit_and_run(action)])) or action
    if action is None or (isinstance(action, EndTurn) and not survey.foes):
        action = yield from _first_legal(belief, _last_resorts(survey))
    if action is None or isinstance(action, EndTurn):
        return (yield from _first_legal(belief, _with_time_to_spare(survey, ground)))
    return action


def _lets_itself_be_found(belief: Play, actor: int) -> bool:
    """Two who search for each other may miss for ever. So now and then one stands still, or steps out of the ether."""
    its_rounds = (4, 5) if belief.has(actor, EtherealJaunt) else (0, 1)
    return belief.round > _A_LONG_SEARCH and belief.round % 8 in its_rounds and not errand(belief, actor, eager=True)


def _plainly_right(survey: Survey) -> Iterator[Action | None]:
    belief, actor, foes = survey.belief, survey.actor, survey.foes
    yield from orders_to_give(belief, actor, foes)
    yield from simple.get_ready(belief, actor, foes)
    if foes:
        yield free_magic(belief, actor)
    if "standard" in actions_left(belief, actor):
        specials = special_attacks(belief, actor, foes)
        yield from (action for action in specials if not isinstance(action, Sing) or _song_would_pay(survey))
    elif belief.has(actor, EtherealJaunt) and not belief.has(actor, Ethereal):
        yield ShiftPlane(actor)


def _song_would_pay(survey: Survey) -> bool:
    """A song takes friend and foe alike, all but the singer's own kind."""
    belief, actor = survey.belief, survey.actor
    kind = belief.need(actor, Identity).species

    def hearers(creatures: list[int]) -> int:
        others = (c for c in creatures if belief.need(c, Identity).species != kind)
        return sum(not immunity(belief, c, "mind-affecting") for c in others)

    return hearers(survey.foes) > hearers(survey.friends)


def _preparations(survey: Survey, ground: Ground) -> Iterator[Action]:
    belief, actor = survey.belief, survey.actor
    goal, pressed = errand(belief, actor, eager=True), bool(ground.threateners(ground.here))
    if goal and not has_arrived(belief, actor, goal) and not pressed:
        return  # it needs its moves
    yield from change_of_weapon(survey, ground)
    if not pressed and "double move" in actions_left(belief, actor):
        yield from shield_to_raise(survey)
        yield from lamp_to_light(survey, at_leisure=False)
    shoots = survey.sorcery[actor].harm < survey.threat[actor] * 0.9
    if belief.has(actor, Unloaded) and shoots and not pressed:
        yield Reload(actor)


def _last_resorts(survey: Survey) -> Iterator[Action | None]:
    belief, actor = survey.belief, survey.actor
    yield BreakFree(actor)
    yield from (ShakeFree(actor, friend) for friend in fascinated_friends(belief, actor))
    if goal := errand(belief, actor, eager=True):
        yield run_errand(belief, actor, goal)
    elif "standard" in actions_left(belief, actor) and not survey.holding_out and not _must_let_them_come(survey):
        yield from () if survey.foes else recall_ground(belief, actor)
        for action in simple.close_in(belief, actor, survey.foes):
            yield _half_way(belief, action) if isinstance(action, Move) and not survey.foes else action
        if survey.foes:
            yield simple.next_action(belief, actor)


def _must_let_them_come(survey: Survey) -> bool:
    """Whether its foes are all on the wing and out of its reach, so that no road leads to them."""
    belief, actor = survey.belief, survey.actor
    aloft = (survey.spaces[foe][0][2] > natural_reach(belief, actor) and survey.activity(foe) for foe in survey.foes)
    grounded = not gait(belief, actor, aloft=True).airborne and not survey.firepower(actor)
    return bool(survey.foes) and grounded and all(aloft)


def _half_way(belief: Play, move: Move) -> Action:
    """One move at a time, so that it has an action in hand for whatever it comes upon."""
    terrain, path = plan(belief, move)
    stride = pace(belief, move.actor, way=terrain.gait)
    if terrain.cost(path) <= stride:
        return move
    for length in range(min(stride, len(path)), max(0, stride - 3), -1):
        if terrain.cost(path[:length]) <= stride and not terrain.fault(path[:length]):
            return Move(move.actor, path[length - 1], tuple(path[:length]))
    return move


def _with_time_to_spare(survey: Survey, ground: Ground) -> Iterator[Action]:
    belief, actor = survey.belief, survey.actor
    if not ground.threateners(ground.here):
        yield Reload(actor)
    yield from lamp_to_light(survey, at_leisure=True)
    if survey.foes and ranks(belief, actor, "hide") and not belief.has(actor, Hiding):
        own, grid = survey.spaces[actor], belief.grid
        if all(
            grid.cover(at, own[0], side, own[1]) != "none" for at, side in (survey.spaces[foe] for foe in survey.foes)
        ):
            yield Hide(actor)
