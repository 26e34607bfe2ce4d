"""Inhaled poison: a container thrown or smashed, and the cloud that it lets out."""

from ..components.items import Item, Lying, Weapon
from ..components.magic import Aim, Area
from ..components.poisons import Envenom, Poison
from ..components.turns import Action
from ..engine.geometry import Cube, flags_at, has_ray, measure
from ..engine.geometry.features import EFFECT
from ..engine.geometry.walking import STEPS
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import Place
from .areas import inside, place
from .attacks import check_target, on_map
from .checks import D20Rolled, face_needed, fixed_dc
from .conditions import can_act, check_able
from .durations import end_on_attack
from .economy import begin
from .effects import Delivery, affect
from .inventory import carried, find_item, lying_at_hand, spend_charge
from .opportunity import provoke
from .questions import Options, Swing
from .sides import foes_standing
from .space import space
from .spells import AreaFilled
from .strikes import figures, roll_attack
from .weapons import Space, arms, is_melee, obstacle_to

plugin = Plugin("poison clouds")

THROWN = "poison.inhaled-thrown"
CLOUD = "poison.inhaled-cloud"
INCREMENT = 2
OBJECT_AC = 5
"""That of a square, and of something that lies in one."""
_CUBE = Area("emanation", 1)


class ThrowPoison(Action, frozen=True):
    """Throw a dose of inhaled poison at a creature or a square. The cloud forms round that square's top-left corner."""

    item: str | int
    target: int | None = None
    at: Place | None = None


class SmashPoison(Action, frozen=True):
    """Strike a container of inhaled poison that lies within a square."""

    item: str | int


class ContainerAimed(D20Rolled, frozen=True):
    """An attack roll against a square, or against a container on the ground. `name` is the poison."""


def _fumes_in(item: Item) -> Poison | None:
    return item.poison if item.charges and item.poison and item.poison.delivery == "inhaled" else None


def _flask(poison: Poison) -> Weapon:
    return Weapon(poison.name, "0", grip="light", ranged="thrown", increment=INCREMENT, qualities=("touch",))


@plugin.resolves(ThrowPoison)
def throw(play: Play, action: ThrowPoison) -> None:
    actor, target = action.actor, action.target
    check_able(play, actor, "use items")
    entity = find_item(play, actor, action.item)
    if (poison := _fumes_in(play.need(entity, Item))) is None:
        raise IllegalActionError(THROWN, "not-inhaled", name=play.need(entity, Item).name)
    if action.at is not None and target is None:
        aim: Space = on_map(play, action.at), 1
    elif action.at is None and target is not None and target != actor:
        check_target(play, actor, target)
        aim = space(play, target)
    else:
        raise IllegalActionError(THROWN, "target-or-square", creature=actor)
    if obstacle := obstacle_to(play, actor, _flask(poison), True, aim):
        raise obstacle
    with play.because(begin(play, action, "standard", THROWN, target, poison.name)):
        provoke(play, actor, "shooting")
        play.then(_let_fly, Swing(actor, target, _flask(poison), True), entity, poison, aim)


def _aim_at_object(play: Play, swing: Swing, name: str) -> ContainerAimed:
    bonus, ac = figures(play, swing).bonus, fixed_dc(OBJECT_AC, THROWN)
    needed = face_needed(bonus.value, ac.value)
    die = play.die(swing.attacker, 20, needed)
    return play.emit(ContainerAimed(swing.attacker, name, die, bonus, ac, die >= needed, rule=THROWN))


def _let_fly(play: Play, swing: Swing, entity: int, poison: Poison, aim: Space) -> None:
    actor = swing.attacker
    if not can_act(play, actor) or entity not in carried(play, actor):
        return
    spend_charge(play, entity)
    further = max(0, measure.distance(*space(play, actor), *aim) - 1) // INCREMENT
    if swing.target is None:
        terms = (Term(-2 * further, "range.increment-penalty", "range"),) if further else ()
        aimed = _aim_at_object(play, Swing(actor, None, swing.weapon, True, terms=terms), poison.name)
        cause, hit = play.because(aimed), aimed.success
    else:
        attack = roll_attack(play, swing, figures(play, swing), can_crit=False)
        cause, hit = play.because(attack), attack.hit
    with cause:
        if hit:
            play.then(_burst, actor, poison, aim[0])
        else:
            play.then(_go_astray, actor, poison, aim[0], further + 1)
        end_on_attack(play, actor)


def _go_astray(play: Play, actor: int, poison: Poison, aim: Cube, squares: int) -> None:
    """As any splash weapon: a square for each range increment, in one of eight directions, until a wall stops it."""
    dx, dy = STEPS[play.die(actor, len(STEPS), *range(2, len(STEPS) + 1)) - 1]
    at = aim[0], aim[1], 0
    for _ in range(squares):
        ahead = at[0] + dx, at[1] + dy, 0
        if not play.grid.contains(ahead) or flags_at(play.grid, ahead[:2]) & EFFECT:
            break
        if not has_ray(play.grid, EFFECT, at, 1, ahead, 1):
            break
        at = ahead
    play.then(_burst, actor, poison, at)


def _burst(play: Play, actor: int, poison: Poison, at: Cube) -> None:
    if flags_at(play.grid, at[:2]) & EFFECT:  # round a creature inside a wall, there is no air to foul
        return
    # Centred a level up, it is two levels high.
    template = place(play, _CUBE, Aim(at=(at[0], at[1], at[2] + 1), origin=at[:2]), None)
    delivery = Delivery(actor, poison.name, descriptors=frozenset({"inhaled"}), rule=CLOUD)
    with play.because(play.emit(AreaFilled(actor, poison.name, template, rule=CLOUD))):
        for creature in inside(play, template):
            play.then(affect, creature, (Envenom(poison),), delivery)


def _containers_at_hand(play: Play, actor: int) -> dict[int, Poison]:
    return {entity: poison for entity in lying_at_hand(play, actor) if (poison := _fumes_in(play.need(entity, Item)))}


@plugin.resolves(SmashPoison)
def smash(play: Play, action: SmashPoison) -> None:
    actor, wanted = action.actor, str(action.item).casefold()
    check_able(play, actor, "strike")
    near = _containers_at_hand(play, actor)
    entity = next((e for e in near if e == action.item or play.need(e, Item).name.casefold() == wanted), None)
    if entity is None:
        raise IllegalActionError(THROWN, "nothing-to-smash", creature=actor)
    weapon = next(armed.weapon for armed in arms(play, actor) if is_melee(armed.weapon))
    with play.because(begin(play, action, "standard", THROWN, about=near[entity].name)):
        blow = _aim_at_object(play, Swing(actor, None, weapon), near[entity].name)
        if blow.success:
            spot, doses = play.need(entity, Lying), play.need(entity, Item).charges
            play.destroy(entity)
            with play.because(blow):
                play.then(_burst_each, actor, near[entity], (spot.x, spot.y, 0), doses)


def _burst_each(play: Play, actor: int, poison: Poison, at: Cube, doses: int) -> None:
    for _ in range(doses):
        play.then(_burst, actor, poison, at)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    options.actions += [SmashPoison(actor, entity) for entity in _containers_at_hand(play, actor)]
    for entity in carried(play, actor):
        if _fumes_in(play.need(entity, Item)):
            options.actions += [ThrowPoison(actor, entity, foe) for foe in foes_standing(play, actor)]
