"""The weapons that a creature has at hand, and what each can reach."""

from dataclasses import dataclass

from ..components.body import Body
from ..components.grappling import Grappling
from ..components.items import Armed, Item, Unloaded, Weapon
from ..engine.geometry import Cube, has_ray, measure
from ..engine.geometry.features import EFFECT, FORCE
from ..engine.play import Play
from ..errors import IllegalActionError
from .conditions import can_act, conditions, inability
from .figures import cached, has_feat
from .ground import is_away
from .plain_gear import plain_item
from .questions import DeadMagic, Swing
from .sight import TOUCH, can_touch
from .space import SIZES, natural_reach, space

UNARMED = "unarmed strike"
_UNARMED_DAMAGE = dict(zip(SIZES, ("1", "1", "1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6"), strict=True))
_MOST_INCREMENTS = {"projectile": 10, "thrown": 5}

Space = tuple[Cube, int]


@dataclass(slots=True)
class MayStrike:
    """May this weapon be used on that space? Set `refusal` if not, or `in_reach` to waive the distance."""

    attacker: int
    weapon: Weapon
    ranged: bool
    aim: Space
    refusal: IllegalActionError | None = None
    in_reach: bool = False


@cached
def unarmed_strike(play: Play, creature: int, /) -> Armed:
    damage = _UNARMED_DAMAGE[play.need(creature, Body).size]
    return Armed(Weapon(UNARMED, damage, grip="unarmed", qualities=("nonlethal",)))


@cached
def arms(play: Play, creature: int, /) -> tuple[Armed, ...]:
    """Its attacks in listed order. Fists come last, for whoever has nothing else to strike with."""
    listed = play.traits(creature, Armed)
    serves = is_handy if play.has(creature, Grappling) else is_melee
    if any(serves(armed.weapon) for armed in listed):
        return listed
    return (*listed, unarmed_strike(play, creature))


def named_arm(play: Play, creature: int, name: str) -> Armed:
    known = (*play.traits(creature, Armed), unarmed_strike(play, creature))
    for armed in known:
        if name.casefold() in (armed.weapon.name.casefold(), armed.weapon.base):
            return armed
    at_hand = tuple(armed.weapon.name for armed in known)
    raise IllegalActionError("d20.attack-roll", "no-such-weapon", creature=creature, name=name, known=at_hand)


def arms_to_try(play: Play, creature: int, name: str | None) -> tuple[Armed, ...]:
    """The weapon that an action names, or every one if it names none."""
    return arms(play, creature) if name is None else (named_arm(play, creature, name),)


def descriptors_of_blow(weapon: Weapon) -> frozenset[str]:
    return TOUCH | {"force"} if "force" in weapon.qualities else TOUCH


def shot_of(play: Play, swing: Swing) -> Item | None:
    """Its special ammunition, as it is when loosed."""
    item = None if swing.ammunition is None else play.get(swing.ammunition, Item)
    return plain_item(item) if item and play.ask(DeadMagic(swing.attacker)).rule else item


def is_melee(weapon: Weapon) -> bool:
    return weapon.ranged != "projectile" and "hurled" not in weapon.qualities


def is_handy(weapon: Weapon) -> bool:
    """Whether it can be used in a grapple."""
    return is_melee(weapon) and weapon.grip in ("light", "natural", "unarmed")


def is_armed_with(play: Play, creature: int, weapon: Weapon) -> bool:
    return is_melee(weapon) and (weapon.grip != "unarmed" or has_feat(play, creature, "improved unarmed strike"))


def reach_with(play: Play, creature: int, weapon: Weapon) -> int:
    if weapon.reach is not None:
        return weapon.reach
    return natural_reach(play, creature) * (2 if "reach" in weapon.qualities else 1)


def can_reach(play: Play, creature: int, weapon: Weapon, own: Space, other: Space) -> bool:
    """Whether it could strike from one space into the other, barriers aside."""
    if not measure.in_reach(*own, *other, reach_with(play, creature, weapon)):
        return False
    too_close = "reach" in weapon.qualities and play.ruleset.reach_weapon_dead_zone
    return not (too_close and measure.in_reach(*own, *other, natural_reach(play, creature)))


def longest_shot(play: Play, weapon: Weapon) -> int:
    most = _MOST_INCREMENTS[weapon.ranged or "thrown"]
    return weapon.increment * (min(most, 6) if play.ruleset.range_penalty == "six-increments" else most)


def has_opening(play: Play, attacker: int, own: Space, aim: Space) -> bool:
    """Whether a blow can pass from one space to the other. Of Material barriers, only force stops an ethereal one."""
    return has_ray(play.grid, FORCE if is_away(play, attacker) else EFFECT, *own, *aim)


def obstacle_to(play: Play, attacker: int, weapon: Weapon, ranged: bool, aim: Space) -> IllegalActionError | None:
    """Why this weapon cannot be used on that space from where the attacker stands, if it cannot."""
    own = space(play, attacker)
    facts = {"creature": attacker, "weapon": weapon.name, "distance": measure.distance(*own, *aim)}
    if rule := inability(play, attacker, "strike"):
        return IllegalActionError(rule, "cannot-strike", creature=attacker)
    asked = play.ask(MayStrike(attacker, weapon, ranged, aim))
    if asked.refusal:
        return asked.refusal
    if not ranged and not asked.in_reach and not can_reach(play, attacker, weapon, own, aim):
        return IllegalActionError("reach.melee", "out-of-reach", limit=reach_with(play, attacker, weapon), **facts)
    if ranged and measure.distance(*own, *aim) > longest_shot(play, weapon):
        rule = "d20.thrown-range" if weapon.ranged == "thrown" else "range.maximum"
        return IllegalActionError(rule, "beyond-shot", limit=longest_shot(play, weapon), **facts)
    if ranged and "prone" in conditions(play, attacker) and "crossbow" not in weapon.qualities:
        return IllegalActionError("condition.prone-attacks", "prone-shot", **facts)
    if weapon.name in (play.get(attacker, Unloaded) or Unloaded()).weapons:
        return IllegalActionError("d20.action-economy", "unloaded", **facts)
    if not has_opening(play, attacker, own, aim):
        return IllegalActionError("d20.total-cover", "total-cover", **facts)
    return None


@cached
def longest_reach(play: Play, creature: int, /) -> int:
    """No weapon of its own reaches farther."""
    return max(2 * natural_reach(play, creature), *(a.weapon.reach or 0 for a in play.traits(creature, Armed)), 0)


def threat_on(play: Play, creature: int, other: Space) -> Armed | None:
    """The first weapon with which it threatens a space, if it does."""
    own = space(play, creature)
    if max(measure.gaps(*own, *other)) > longest_reach(play, creature) or not can_act(play, creature):
        return None
    unable = inability(play, creature, "strike") or inability(play, creature, "threaten")
    for armed in () if unable else arms(play, creature):
        weapon = armed.weapon
        if is_armed_with(play, creature, weapon) and can_reach(play, creature, weapon, own, other):
            return armed if has_opening(play, creature, own, other) else None
    return None


def threatens(play: Play, creature: int, target: int) -> bool:
    return threat_on(play, creature, space(play, target)) is not None and can_touch(play, creature, target)


def strength_halves(play: Play, creature: int, weapon: Weapon, off_hand: bool = False) -> int:
    """How many halves of its Strength bonus go into the damage."""
    if weapon.ranged == "projectile":
        return 2 if "composite" in weapon.qualities or "sling" in weapon.qualities else 0
    if off_hand or weapon.secondary:
        return 1
    sole = weapon.grip == "natural" and sum(armed.weapon.count for armed in play.traits(creature, Armed)) == 1
    return 3 if weapon.grip == "two-handed" or sole else 2
