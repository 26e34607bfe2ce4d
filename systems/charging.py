"""The charge."""

from functools import partial
from itertools import product

from ..components.items import Armed
from ..components.turns import Tactic
from ..engine.geometry import Cube, measure
from ..engine.geometry.shapes import straight_paths
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import Charge
from .attacks import check_target, deliver, swing_with
from .conditions import can_act, check_able, is_helpless
from .economy import begin
from .mobility import Gait, gait
from .movement import Course, best_course, check_length, check_sure_footed, set_off, straight_fault, whole_turn
from .opportunity import offer_opportunity
from .questions import Options, Swing
from .readying import alert
from .routes import Terrain
from .sides import foes_standing
from .sight import can_touch, sees
from .space import distance, full_side, position, space
from .tactics import adopt, adopt_tactics
from .weapons import arms, can_reach, has_opening, is_armed_with, is_melee, named_arm, obstacle_to, reach_with

plugin = Plugin("charging")

SHORTEST = 2  # squares


def _striking_places(play: Play, actor: int, target: int, armed: Armed) -> list[Cube]:
    """The nearest places from which the target can be struck."""
    (x, y, z), wide = aim = space(play, target)
    start, side, reach = position(play, actor), full_side(play, actor), reach_with(play, actor, armed.weapon)
    offsets = range(-reach - side + 1, reach + wide)
    heights = {start[2], z} if gait(play, actor, aloft=True).airborne else {start[2]}
    places = [
        at
        for dx, dy, height in product(offsets, offsets, sorted(heights))
        if play.grid.contains(at := (x + dx, y + dy, height), side)
        and can_reach(play, actor, armed.weapon, (at, side), aim)
    ]
    nearest = min((measure.distance(start, 1, at, 1) for at in places), default=SHORTEST)
    if nearest < SHORTEST:
        raise IllegalActionError("d20.charge", "too-close-to-charge", creature=actor, target=target)
    closest = [at for at in places if measure.distance(start, 1, at, 1) == nearest]
    return sorted(closest, key=lambda at: (at[0] - start[0]) ** 2 + (at[1] - start[1]) ** 2)


def lane(play: Play, action: Charge, armed: Armed) -> Course:
    """A clear straight path to the foe."""
    actor, target = action.actor, action.target
    error = _blocked(actor, target)
    for end in _striking_places(play, actor, target, armed):
        try:
            return best_course(play, actor, [end], partial(_lane_to, play, actor, target, end))
        except IllegalActionError as refusal:
            error = error if refusal.reason == "charge-blocked" else refusal
    raise error


def _blocked(actor: int, target: int) -> IllegalActionError:
    return IllegalActionError("d20.charge", "charge-blocked", creature=actor, target=target)


def _lane_to(play: Play, actor: int, target: int, end: Cube, way: Gait) -> Course:
    error = _blocked(actor, target)
    terrain = Terrain(play, actor, distance(play, actor, target) + full_side(play, actor), end[2], way=way)
    for path in straight_paths(terrain.start, end):
        check_length(terrain, path, whole_turn(play, actor)[1] * way.speed.value, "d20.charge")
        fault = straight_fault(terrain, path)
        if fault and fault.reason == "hindered":
            error = fault
        crowd = (other for at in path for other in terrain.occupants(at) if other != target)
        in_the_way = any(not is_helpless(play, other) and can_touch(play, actor, other) for other in crowd)
        if not fault and not in_the_way and has_opening(play, actor, (end, terrain.side), space(play, target)):
            return terrain, path
    raise error


def lance(play: Play, action: Charge) -> Armed:
    """The weapon that a charge is made with."""
    if action.weapon is None:
        return next(armed for armed in arms(play, action.actor) if is_melee(armed.weapon))
    armed = named_arm(play, action.actor, action.weapon)
    if not is_melee(armed.weapon):
        raise IllegalActionError("d20.charge", "not-melee", creature=action.actor, weapon=armed.weapon.name)
    return armed


@plugin.resolves(Charge)
def charge(play: Play, action: Charge) -> None:
    actor, target = action.actor, action.target
    check_sure_footed(play, action, "d20.charge")
    check_able(play, actor, "strike")
    check_target(play, actor, target)
    if not sees(play, actor, target):
        raise IllegalActionError("d20.charge", "must-see", creature=actor, target=target)
    armed = lance(play, action)
    terrain, path = lane(play, action, armed)
    with play.because(begin(play, action, whole_turn(play, actor)[0], "d20.charge", target)):
        adopt_tactics(play, action, target)
        adopt(play, actor, Tactic("charging"), "d20.charge")
        set_off(play, terrain, path)
        play.then(_arrive, swing_with(play, action, armed, False, Term(2, "d20.charge", "charging")), target)


def _arrive(play: Play, swing: Swing, target: int) -> None:
    """The blow at the end of a charge sets off all that any other attack would."""
    actor, weapon = swing.attacker, swing.weapon
    if can_act(play, actor) and not obstacle_to(play, actor, weapon, False, space(play, target)):
        alert(play, actor, "attacks")
        if not is_armed_with(play, actor, weapon):
            play.then(offer_opportunity, target, actor, "unarmed attack")
    play.then(deliver, swing, (target,))


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions += [Charge(options.actor, foe) for foe in foes_standing(play, options.actor)]
