"""The ways of moving in a turn: move, withdraw, run, 5-foot step, and getting up or down."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeAlias

from ..components.body import Speed
from ..components.conditions import Condition
from ..components.turns import Action, Tactic
from ..engine.events import Event
from ..engine.geometry import Cube, measure
from ..engine.geometry.layout import MAX_SIDE
from ..engine.geometry.shapes import straight_paths
from ..engine.geometry.walking import STEPS
from ..engine.modifiers import Total
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import DropProne, FiveFootStep, Move, Run, StandUp, Travel, Withdraw
from .activity import stir
from .attacks import on_map
from .conditions import can_act, check_able, conditions, inability, is_hampered_by
from .economy import Cost, actions_left, begin, single_action_rule, turn_of, update_turn
from .figures import ranks, wears
from .mobility import Gait, gait, gaits
from .opportunity import provoke, threateners
from .questions import Options
from .routes import Terrain
from .sight import sees
from .space import position
from .stepping import Walk, leave_square
from .tactics import adopt
from .trace import report
from .traits import attach, detach

plugin = Plugin("movement")

Course: TypeAlias = tuple[Terrain, tuple[Cube, ...]]
_WRONG_ELEMENT = ("no-route", "cannot-cross")


class RouteTaken(Event, frozen=True):
    creature: int
    squares: int
    """What the route costs."""
    speed: Total

    audience: ClassVar = "referee"


def pace(play: Play, creature: int, *, tumbling: bool = False, way: Gait | None = None) -> int:
    """Squares per move action. The prone crawl one, and tumblers and sneaks go at half speed."""
    squares = (way or gait(play, creature)).speed.value
    if "prone" in conditions(play, creature):
        return min(squares, 1)
    return squares // 2 if tumbling else squares


def squares_left(play: Play, creature: int, *, tumbling: bool = False, way: Gait | None = None) -> int:
    """How far one `Move` could take it now."""
    left = actions_left(play, creature)
    moves = 0 if turn_of(play, creature).stepped else ("move" in left) + ("double move" in left)
    return moves * pace(play, creature, tumbling=tumbling, way=way)


def _moves_taken(cost: int, one_move: int) -> int:
    return -(-cost // max(1, one_move))


def best_course(
    play: Play, actor: int, through: Sequence[Cube], attempt: Callable[[Gait], Course], *, tumbling: bool = False
) -> Course:
    """Try each of its gaits, and keep the likeliest of those that take the fewest moves."""
    found: list[tuple[int, Course]] = []
    errors = []
    for way in gaits(play, actor, through):
        try:
            terrain, path = attempt(way)
        except IllegalActionError as error:
            errors.append(error)
            continue
        found.append((_moves_taken(terrain.cost(path), pace(play, actor, tumbling=tumbling, way=way)), (terrain, path)))
        if found[-1][0] <= 1:
            break
    if not found:
        raise next((error for error in errors if error.reason not in _WRONG_ELEMENT), errors[0])
    return min(found, key=lambda entry: entry[0])[1]


def plan(play: Play, action: Travel) -> tuple[Terrain, list[Cube]]:
    """The path that a move would take, whether or not the turn has room for it."""
    actor = action.actor
    path = [on_map(play, place) for place in action.path or ()]
    if action.to is None and not path:
        raise IllegalActionError("d20.speed", "no-destination", creature=actor)
    goal = path[-1] if action.to is None else on_map(play, action.to)
    if path and path[-1] != goal:
        raise IllegalActionError("d20.speed", "broken-path", creature=actor, at=goal[:2])
    if not path and goal == position(play, actor):
        raise IllegalActionError("d20.speed", "already-there", creature=actor)
    slowly = isinstance(action, Move) and (action.tumble or action.silently)
    terrain, steps = best_course(
        play, actor, (goal, *path), lambda way: _plan(play, actor, goal, path, way), tumbling=slowly
    )
    return terrain, list(steps)


def _plan(play: Play, actor: int, goal: Cube, path: list[Cube], way: Gait) -> Course:
    through, limit = (goal, *path), 2 * way.speed.value
    away = max(measure.distance(position(play, actor), 1, at, 1) for at in through)
    if away > limit + 1:
        raise IllegalActionError("d20.speed", "too-far", creature=actor, distance=away, limit=limit)
    terrain = Terrain(play, actor, limit + 1, goal[2], way=way)
    if not path:
        route = play.recall((_plan, actor, goal, way.mode), lambda: terrain.route(goal[:2]))
        path = route or _refuse_route(terrain, goal)
        if terrain.cost(path) > 2 * pace(play, actor, way=terrain.gait) and not terrain.fault([goal]):
            path = [goal]  # a way round may be cheaper, but only the one step is a minimum move
    if error := terrain.fault(path):
        raise error
    return terrain, tuple(path)


def _refuse_route(terrain: Terrain, goal: Cube) -> list[Cube]:
    bit, facts = terrain.floor.bit(goal[:2]), {"creature": terrain.creature, "at": goal[:2]}
    if not bit & terrain.floor.stand:
        raise IllegalActionError("d20.space-and-reach", "no-room", **facts)
    if error := terrain.out_of_its_element(goal):
        raise error
    if bit & terrain.taken:
        raise IllegalActionError("d20.occupied-squares", "occupied", **facts)
    rule = "d20.occupied-squares" if terrain.would_reach_alone(goal[:2]) else "d20.speed"
    raise IllegalActionError(rule, "no-route", **facts)


def check_length(terrain: Terrain, path: Sequence[Cube], limit: int, rule: str) -> None:
    if (cost := terrain.cost(path)) > limit:
        raise IllegalActionError(rule, "too-far", creature=terrain.creature, distance=cost, limit=limit)


def set_off(
    play: Play,
    terrain: Terrain,
    path: Sequence[Cube],
    *,
    tumbling: bool = False,
    wary_of: Sequence[int] = (),
    moves: int = 2,
) -> None:
    actor = terrain.creature
    if turn_of(play, actor).stepped:
        raise IllegalActionError("d20.five-foot-step", "already-stepped", creature=actor)
    update_turn(play, actor, moved=True)
    stir(play, actor, "half" if terrain.cost(path) <= moves * (terrain.gait.speed.value // 2) else "full")
    with play.because(play.emit(RouteTaken(actor, terrain.cost(path), terrain.gait.speed, rule="d20.speed"))):
        report(play, terrain.rulings(path))
    crawling = "prone" in conditions(play, actor)
    walk = Walk(actor, tuple(path), terrain.start, tumbling=tumbling, crawling=crawling, wary_of=frozenset(wary_of))
    play.then(leave_square, walk)


def check_sure_footed(play: Play, action: Action, rule: str) -> None:
    """Running, charging and withdrawing need open eyes and both feet."""
    for condition in ("blinded", "prone"):
        if is_hampered_by(play, action.actor, condition):
            raise IllegalActionError(rule, "not-while", creature=action.actor, condition=condition)


def whole_turn(play: Play, creature: int) -> tuple[Cost, int]:
    """What a charge or a withdrawal costs, and how many moves it covers. With one action only, it covers one."""
    return ("standard", 1) if single_action_rule(play, creature) else ("full-round", 2)


def _can_move_at_all(play: Play, creature: int) -> bool:
    own = play.need(creature, Speed)
    return bool(own.land or own.fly or own.swim or own.burrow)


@plugin.resolves(Move)
def move(play: Play, action: Move) -> None:
    actor = action.actor
    if action.tumble and (not ranks(play, actor, "tumble") or wears(play, actor, "medium", "heavy")):
        raise IllegalActionError("d20.checks", "cannot-tumble", creature=actor)
    terrain, path = plan(play, action)
    one_move = pace(play, actor, tumbling=action.tumble or action.silently, way=terrain.gait)
    length = terrain.cost(path)
    if len(path) == 1 and length > 2 * one_move and _can_move_at_all(play, actor):
        begun = begin(play, action, "full-round", "d20.minimum-move")
    else:
        check_length(terrain, path, one_move * (1 + ("double move" in actions_left(play, actor))), "d20.speed")
        begun = begin(play, action, "move" if length <= one_move else "double move")
    with play.because(begun):
        set_off(play, terrain, path, tumbling=action.tumble, moves=1 if begun.cost == "move" else 2)


@plugin.resolves(Withdraw)
def withdraw(play: Play, action: Withdraw) -> None:
    actor = action.actor
    check_sure_footed(play, action, "d20.withdraw")
    terrain, path = plan(play, action)
    cost, moves = whole_turn(play, actor)
    check_length(terrain, path, moves * terrain.gait.speed.value, "d20.withdraw")
    with play.because(begin(play, action, cost, "d20.withdraw")):
        set_off(play, terrain, path, wary_of=[foe for foe in threateners(play, actor) if sees(play, actor, foe)])


def straight_fault(terrain: Terrain, path: Sequence[Cube]) -> IllegalActionError | None:
    slow = next((at for at in path if terrain.factor(at) > 1), None)
    hindered = slow and IllegalActionError("d20.difficult-terrain", "hindered", creature=terrain.creature, at=slow[:2])
    return terrain.fault(path) or hindered or None


def straight_run(play: Play, action: Run) -> Course:
    actor, goal = action.actor, on_map(play, action.to)
    return best_course(play, actor, [goal], lambda way: _run_to(play, actor, goal, way))


def _run_to(play: Play, actor: int, goal: Cube, way: Gait) -> Course:
    limit = way.speed.value * (3 if wears(play, actor, "heavy") else 4)
    away = measure.distance(position(play, actor), 1, goal, 1)
    if not away:
        raise IllegalActionError("d20.run", "already-there", creature=actor)
    if away > limit:
        raise IllegalActionError("d20.run", "too-far", creature=actor, distance=away, limit=limit)
    terrain = Terrain(play, actor, away, goal[2], way=way)
    path = min(straight_paths(terrain.start, goal), key=lambda path: straight_fault(terrain, path) is not None)
    if error := straight_fault(terrain, path):
        raise error
    return terrain, path


@plugin.resolves(Run)
def run(play: Play, action: Run) -> None:
    check_sure_footed(play, action, "d20.run")
    check_able(play, action.actor, "run")
    terrain, path = straight_run(play, action)
    with play.because(begin(play, action, "full-round", "d20.run")):
        adopt(play, action.actor, Tactic("running"), "d20.run")
        set_off(play, terrain, path)


def _step_to(play: Play, actor: int, goal: Cube, way: Gait) -> Course:
    terrain = Terrain(play, actor, 1, goal[2], way=way)
    if error := terrain.fault([goal]):
        raise error
    if terrain.factor(goal) > 1 or pace(play, actor, way=way) <= 1:
        raise IllegalActionError("d20.five-foot-step", "hindered", creature=actor, at=goal[:2])
    return terrain, (goal,)


@plugin.resolves(FiveFootStep)
def five_foot_step(play: Play, action: FiveFootStep) -> None:
    actor, goal, turn = action.actor, on_map(play, action.to), turn_of(play, action.actor)
    if turn.moved or turn.stepped:
        raise IllegalActionError("d20.five-foot-step", "already-moved", creature=actor)
    if max(measure.gaps(position(play, actor), 1, goal, 1)) != 1:
        raise IllegalActionError("d20.five-foot-step", "one-square-only", creature=actor)
    terrain, _ = best_course(play, actor, [goal], lambda way: _step_to(play, actor, goal, way))
    with play.because(begin(play, action, "free", "d20.five-foot-step")):
        update_turn(play, actor, stepped=True)
        play.then(leave_square, Walk(actor, (goal,), terrain.start, provokes=False))


@plugin.resolves(DropProne)
def drop_prone(play: Play, action: DropProne) -> None:
    if "prone" in conditions(play, action.actor):
        raise IllegalActionError("condition.prone", "not-while", creature=action.actor, condition="prone")
    with play.because(begin(play, action, "free")):
        attach(play, action.actor, Condition("prone"), "condition.prone")


@plugin.resolves(StandUp)
def stand_up(play: Play, action: StandUp) -> None:
    if "prone" not in conditions(play, action.actor):
        raise IllegalActionError("condition.prone", "not-prone", creature=action.actor)
    with play.because(begin(play, action, "move", "condition.prone-stand-up")):
        provoke(play, action.actor, "standing up")
        play.then(_rise, action.actor)


def _rise(play: Play, creature: int) -> None:
    if can_act(play, creature):
        detach(play, creature, lambda held: isinstance(held.trait, Condition) and held.trait.name == "prone")


def reachable(play: Play, creature: int, *, tumbling: bool = False) -> dict[tuple[int, int], int]:
    """Each cell where one `Move` on the level could end, with its cost."""
    if not can_act(play, creature) or turn_of(play, creature).stepped or inability(play, creature, "budge"):
        return {}
    if "grappling" in conditions(play, creature):
        return {}
    best: dict[tuple[int, int], tuple[int, int]] = {}
    for way in gaits(play, creature):
        one_move = pace(play, creature, tumbling=tumbling, way=way)
        for cell, cost in _reachable_by(play, creature, way, tumbling).items():
            moves = _moves_taken(cost, one_move)
            if cell not in best or moves < best[cell][0]:
                best[cell] = moves, cost
    return {cell: cost for cell, (_, cost) in best.items()}


def _reachable_by(play: Play, creature: int, way: Gait, tumbling: bool) -> dict[tuple[int, int], int]:
    limit = squares_left(play, creature, tumbling=tumbling, way=way)
    terrain = Terrain(play, creature, max(1, limit), way=way)
    floor, rings = terrain.floor, terrain.wave(limit).rings.items()
    costs = {cell: halves // 2 for halves, ring in rings if halves for cell in floor.cells(ring & ~terrain.taken)}
    if "full-round" in actions_left(play, creature) and _can_move_at_all(play, creature):
        here = floor.bit(terrain.start[:2])
        for cell in floor.cells((floor.straight(here) | floor.diagonal(here)) & ~terrain.taken):
            costs.setdefault(cell, terrain.cost([(*cell, terrain.height)]))  # by the minimum move
    return costs


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    x, y, z = position(play, actor)
    level = (z,) if z else ()
    ends = [(*cell, *level) for cell in reachable(play, actor)]
    options.actions += [StandUp(actor), DropProne(actor), *(Move(actor, to) for to in ends)]
    options.actions += [FiveFootStep(actor, (x + dx, y + dy, *level)) for dx, dy in STEPS]
    options.actions += [FiveFootStep(actor, (x, y, z + dz)) for dz in (1, -1) if abs(z + dz) <= MAX_SIDE]
    if threateners(play, actor):
        options.actions += [Withdraw(actor, to) for to in ends]
    longest = 4 * pace(play, actor)
    for dx, dy in STEPS:
        beyond_a_walk = (n for n in range(1, longest + 1) if longest // 2 < measure.length(n * dx, n * dy) <= longest)
        options.actions += [Run(actor, (x + n * dx, y + n * dy, *level)) for n in beyond_a_walk]
