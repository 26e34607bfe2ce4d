"""The attack actions: choosing weapon and target, and laying out a full attack."""

from msgspec.structs import replace

from ..components.body import HitDice, Identity
from ..components.items import Armed, Item, Routine, Unloaded, Weapon
from ..engine.geometry import Cube, Point, measure
from ..engine.geometry.layout import MAX_SIDE
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError, InvalidValueError
from .actions import Attack, FullAttack, Offensive, Reload
from .conditions import can_act, is_down
from .economy import begin
from .figures import has_feat
from .inventory import find_item, let_fly, spend_charge
from .knowledge import side_awareness
from .opportunity import offer_opportunity, provoke
from .questions import CanAffect, ExtraAttacks, Options, Swing
from .sides import side_of
from .sight import TOUCH, can_touch
from .space import overlapping, space
from .strikes import strike
from .tactics import adopt_tactics
from .trace import Ruled, ruled
from .weapons import Space, arms, arms_to_try, descriptors_of_blow, is_armed_with, is_melee, obstacle_to

plugin = Plugin("attacks")

_MOST_ITERATIVES = 4


def check_target(play: Play, actor: int, target: int, descriptors: frozenset[str] = TOUCH) -> None:
    """Refuse a target whose square the actor's side does not know, or that is out of its reach on another plane."""
    if side_awareness(play, side_of(play, actor), target) == "unaware":
        raise IllegalActionError("invisibility.guess-a-square", "no-known-target", creature=actor)
    if rule := play.ask(CanAffect(actor, target, descriptors)).forbidden_by:
        raise IllegalActionError(rule, "cannot-affect", creature=actor, target=target)


def on_map(play: Play, place: Point, side: int = 1) -> Cube:
    if len(place) not in (2, 3) or not play.grid.contains(place, side) or abs(measure.cube(place)[2]) > MAX_SIDE:
        raise InvalidValueError(f"{tuple(place)} is not a place on the {play.grid.width} x {play.grid.height} map")
    return measure.cube(place)


def _aim(play: Play, action: Attack | FullAttack) -> Space:
    later = action.then if isinstance(action, FullAttack) else ()
    if (action.target is None) == (action.at is None) or (later and action.at is not None):
        raise IllegalActionError("d20.attack-roll", "target-or-square", creature=action.actor)
    if action.at is not None:
        return on_map(play, action.at), 1
    if action.target is None or action.actor in (action.target, *later):
        raise IllegalActionError("d20.attack-roll", "not-itself", creature=action.actor)
    at_hand = arms_to_try(play, action.actor, action.weapon)
    for target in (action.target, *later):
        check_target(play, action.actor, target, TOUCH.union(*(descriptors_of_blow(a.weapon) for a in at_hand)))
    return space(play, action.target)


def choose_weapon(play: Play, action: Offensive, aim: Space) -> tuple[Armed, bool]:
    """The weapon to use, and whether at range."""
    actor = action.actor
    at_hand = arms_to_try(play, actor, action.weapon)
    melee = [(armed, False) for armed in at_hand if is_melee(armed.weapon)]
    ranged = [(armed, True) for armed in at_hand if armed.weapon.ranged]
    fists_last = sorted(melee + ranged, key=lambda way: way[0].weapon.grip == "unarmed")
    obstacles = []
    for armed, at_range in fists_last:
        obstacle = obstacle_to(play, actor, armed.weapon, at_range, aim)
        if obstacle is None:
            return armed, at_range
        obstacles.append(obstacle)
    raise next((error for error in obstacles if error.reason != "out-of-reach"), obstacles[0])


def swing_with(play: Play, action: Offensive, armed: Armed, ranged: bool, *terms: Term) -> Swing:
    weapon = armed.weapon
    by_nature = "nonlethal" in weapon.qualities
    nonlethal = by_nature if action.nonlethal is None else action.nonlethal
    trained = weapon.grip == "unarmed" and has_feat(play, action.actor, "improved unarmed strike")
    if nonlethal != by_nature and not trained:
        terms = (*terms, Term(-4, "d20.nonlethal", "against its nature"))
    shot = None
    if action.ammunition is not None and ranged:
        shot = find_item(play, action.actor, action.ammunition)
        if weapon.ranged != "projectile" or play.need(shot, Item).ammunition is None:
            raise IllegalActionError("d20.attack-roll", "not-ammunition", name=action.ammunition, weapon=weapon.name)
    return Swing(
        action.actor, None, weapon, ranged, terms=terms, off_hand=armed.off_hand, nonlethal=nonlethal, ammunition=shot
    )


def attacks_per_round(play: Play, creature: int) -> int:
    return min(_MOST_ITERATIVES, max(1, (play.need(creature, HitDice).base_attack + 4) // 5))


def routine(play: Play, action: FullAttack, main: Armed, ranged: bool) -> list[Swing]:
    """Every attack of a full attack that leads with `main`."""
    actor, weapon = action.actor, main.weapon
    bonus_attacks = 0 if "crossbow" in weapon.qualities else min(1, len(play.ask(ExtraAttacks(actor)).sources))
    if weapon.routine and not (action.rapid_shot or action.two_weapons):
        swings = _as_printed(play, action, main, ranged)
        return swings[:bonus_attacks] + swings
    naturals = [] if ranged else [a for a in arms(play, actor) if a.weapon.grip == "natural" and is_melee(a.weapon)]
    if weapon.grip == "natural":
        leading = [main, *(armed for armed in naturals if armed is not main)]
        swings = [swing_with(play, action, armed, ranged) for armed in leading for _ in range(armed.weapon.count)]
        return swings[:bonus_attacks] + swings
    extras, penalty = _extra_attacks(play, action, main, ranged)
    count = attacks_per_round(play, actor)
    swings = [
        swing_with(
            play, action, main, ranged, *penalty, *([Term(-5 * n, "d20.full-attack", "later attack")] if n else [])
        )
        for n in range(1 if "crossbow" in weapon.qualities else count)
    ]
    for armed in naturals:
        if "hand" not in armed.weapon.qualities:
            beside = replace(armed, weapon=replace(armed.weapon, secondary=True))
            extras += [swing_with(play, action, beside, False)] * armed.weapon.count
    return swings[:bonus_attacks] + swings + extras


def _as_printed(play: Play, action: FullAttack, main: Armed, ranged: bool) -> list[Swing]:
    group = (main.weapon.routine or Routine()).groups[:1]
    others = (a for a in arms(play, action.actor) if a is not main and is_melee(a.weapon) != ranged)
    swings = []
    for armed in (main, *(a for a in others if a.weapon.routine and set(group) & set(a.weapon.routine.groups))):
        printed = armed.weapon.routine or Routine()
        for n in range(printed.attacks):
            later = {"in a full attack": printed.penalty, "later attack": -5 * n}
            terms = (Term(value, "d20.full-attack", source) for source, value in later.items() if value)
            swings += [swing_with(play, action, armed, ranged, *terms)] * armed.weapon.count
    return swings


def _extra_attacks(play: Play, action: FullAttack, main: Armed, ranged: bool) -> tuple[list[Swing], list[Term]]:
    """The attack that Rapid Shot or a second weapon adds, and what it costs the main ones."""
    actor = action.actor
    if action.rapid_shot:
        if not ranged or not has_feat(play, actor, "rapid shot"):
            raise IllegalActionError("d20.full-attack", "needs-feat", creature=actor, name="rapid shot")
        hurry = Term(-2, "d20.full-attack", "rapid shot")
        return [swing_with(play, action, main, ranged, hurry)], [hurry]
    if not action.two_weapons:
        return [], []
    second = next((armed for armed in arms(play, actor) if armed.off_hand and armed is not main), None)
    if second is None or ranged:
        raise IllegalActionError("d20.full-attack", "no-second-weapon", creature=actor)
    penalties = (-4, -4) if has_feat(play, actor, "two-weapon fighting") else (-6, -10)
    eased = 2 if second.weapon.grip == "light" else 0
    first, other = (Term(penalty + eased, "d20.full-attack", "two weapons") for penalty in penalties)
    return [swing_with(play, action, second, False, other)], [first]


@plugin.resolves(Attack)
@plugin.resolves(FullAttack)
def attack(play: Play, action: Attack | FullAttack) -> None:
    aim = _aim(play, action)
    armed, ranged = choose_weapon(play, action, aim)
    targets: tuple[int, ...] = () if action.target is None else (action.target,)
    if isinstance(action, FullAttack):
        swings, targets = routine(play, action, armed, ranged), targets + action.then
        begun = begin(play, action, "full-round", "d20.full-attack", action.target)
    else:
        swings = [swing_with(play, action, armed, ranged)]
        begun = begin(play, action, "standard", target=action.target)
    with play.because(begun):
        adopt_tactics(play, action, action.target)
        if armed.weapon.grip == "natural" and len(swings) > 1:
            ruled(play, "d20.natural-weapons", action.actor, value=len(swings))
        if ranged:
            provoke(play, action.actor, "shooting")
        elif not is_armed_with(play, action.actor, armed.weapon) and action.target is not None:
            play.then(offer_opportunity, action.target, action.actor, "unarmed attack")
        for place, swing in enumerate(swings):
            play.then(deliver, swing if targets else replace(swing, at=aim[0]), targets, place == 0)


def deliver(play: Play, swing: Swing, targets: tuple[int, ...], first: bool = True) -> None:
    """Make one attack on the first of `targets` that is still worth it and in reach, or else on the swing's square."""
    attacker, weapon = swing.attacker, swing.weapon
    if not can_act(play, attacker) or not _still_holds(play, attacker, weapon):
        return
    if swing.ammunition is not None and not play.has(swing.ammunition, Item):
        swing = replace(swing, ammunition=None)  # the special shot has run out
    if swing.at is not None:
        there = [c for c in overlapping(play, swing.at, 1) if c != attacker and can_touch(play, attacker, c)]
        if not obstacle_to(play, attacker, weapon, swing.ranged, (swing.at, 1)):
            _loose(play, replace(swing, target=min(there, key=lambda c: is_down(play, c), default=None)), swing.at)
        return
    for target in targets:
        if not play.has(target, Identity) or (is_down(play, target) and not first):
            continue
        obstacle = obstacle_to(play, attacker, weapon, swing.ranged, space(play, target))
        reach = play.ask(CanAffect(attacker, target, descriptors_of_blow(weapon)))
        rule = obstacle.rule if obstacle else reach.forbidden_by
        if rule is None:
            _loose(play, replace(swing, target=target), space(play, target)[0])
            return
        play.emit(Ruled(attacker, target, overruled_by=rule, rule="d20.attack-roll"))


def _still_holds(play: Play, attacker: int, weapon: Weapon) -> bool:
    return weapon.grip == "unarmed" or any(armed.weapon.name == weapon.name for armed in play.traits(attacker, Armed))


def _loose(play: Play, swing: Swing, landing: Cube) -> None:
    strike(play, swing)
    if swing.ammunition is not None:
        play.then(spend_charge, swing.ammunition)
    if swing.ranged and swing.weapon.ranged == "thrown":
        play.then(let_fly, swing.attacker, swing.weapon.name, landing[:2])
    unload(play, swing.attacker, swing.weapon)


def unload(play: Play, shooter: int, weapon: Weapon) -> None:
    """A crossbow that has been shot must be reloaded."""
    if "crossbow" in weapon.qualities:
        play.set(shooter, Unloaded((*(play.get(shooter, Unloaded) or Unloaded()).weapons, weapon.name)))


@plugin.resolves(Reload)
def reload(play: Play, action: Reload) -> None:
    actor, unloaded = action.actor, (play.get(action.actor, Unloaded) or Unloaded()).weapons
    name = next((armed.weapon.name for armed in arms(play, actor) if armed.weapon.name in unloaded), None)
    if name is None:
        raise IllegalActionError("d20.action-economy", "nothing-to-reload", creature=actor)
    with play.because(begin(play, action, "move", about=name)):
        play.set(actor, Unloaded(tuple(other for other in unloaded if other != name)))
        provoke(play, actor, "reloading")


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    options.actions.append(Reload(actor))
    for foe in play.holders(Identity):
        if side_of(play, foe) != side_of(play, actor) and not is_down(play, foe):
            for name in dict.fromkeys(armed.weapon.name for armed in arms(play, actor)):
                options.actions += [Attack(actor, foe, weapon=name), FullAttack(actor, foe, weapon=name)]
