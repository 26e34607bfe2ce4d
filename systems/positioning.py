"""What the lie of the land does to an attack: cover, flanking and range."""

from itertools import product

from ..engine.geometry import Cell, measure
from ..engine.geometry.cover import Cover
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from .conditions import immunity, is_helpless
from .figures import has_feat
from .questions import ArmorClass, AttackBonus
from .sides import are_allies
from .sight import can_touch
from .space import cubes, distance, natural_reach, position, space
from .weapons import Space, threatens
from .zone_hazards import is_behind_cover

plugin = Plugin("positioning")

FLANKING = "d20.flanking"
LONGEST_REACH = 12  # a Colossal creature with a reach weapon
_CAPPED_PENALTY = -10


def cover_between(play: Play, attacker: int, target: int, ranged: bool) -> Cover:
    (a, size_a), (b, size_b) = space(play, attacker), space(play, target)
    away = measure.distance(a, size_a, b, size_b)
    bystanders = play.near(a, away + size_a) if ranged or away > 1 else []
    crowd = [
        cube
        for other in bystanders
        if other not in (attacker, target) and not is_helpless(play, other) and can_touch(play, attacker, other)
        for cube in cubes(play, other)
    ]
    return play.grid.cover(a, b, size_a, size_b, not ranged, crowd)


@plugin.answers(ArmorClass)
def cover(play: Play, ac: ArmorClass) -> None:
    kind = cover_between(play, ac.swing.attacker, ac.target, ac.swing.ranged)
    if kind in ("none", "soft") and is_behind_cover(play, ac.swing.attacker, ac.target):
        kind = "cover"
    if kind == "soft":
        ac.terms.append(Term(4, "d20.soft-cover", "soft cover"))
    elif kind != "none":
        ac.terms.append(Term(4, "d20.cover", "cover"))


def _crosses_opposite_edges(a: Cell, b: Cell, corner: Cell, side: int) -> bool:
    """Whether the line between two cell centres meets both the west and the east edge of a space."""
    (x1, y1), (x2, y2) = sorted((2 * x + 1, 2 * y + 1) for x, y in (a, b))
    west, north = 2 * corner[0], 2 * corner[1]
    east, south, run = west + 2 * side, north + 2 * side, x2 - x1
    return (
        x1 < west
        and x2 > east
        and all(north * run <= y1 * run + (y2 - y1) * (x - x1) <= south * run for x in (west, east))
    )


def are_opposite(one: Space, other: Space, between: Space) -> bool:
    """Whether two spaces lie on opposite sides of a third."""
    (x, y, _), side = between
    return any(
        _crosses_opposite_edges(a, b, (x, y), side) or _crosses_opposite_edges(a[::-1], b[::-1], (y, x), side)
        for a, b in product(measure.cells_of(*one), measure.cells_of(*other))
    )


def flanker(play: Play, attacker: int, target: int) -> int | None:
    """An ally of the attacker that threatens the target from the far side."""
    for ally in play.near(position(play, target), LONGEST_REACH):
        if ally in (attacker, target) or not are_allies(play, ally, attacker) or not threatens(play, ally, target):
            continue
        if are_opposite(space(play, attacker), space(play, ally), space(play, target)):
            return ally
    return None


@plugin.answers(AttackBonus)
def flanking(play: Play, bonus: AttackBonus) -> None:
    swing = bonus.swing
    if not swing.ranged and swing.target is not None and flanker(play, swing.attacker, swing.target) is not None:
        bonus.terms.append(Term(2, FLANKING, "flanking", cancelled_by=immunity(play, swing.target, "flanking")))


@plugin.answers(AttackBonus)
def reach_and_range(play: Play, bonus: AttackBonus) -> None:
    swing = bonus.swing
    attacker, target = swing.attacker, swing.target
    if target is None:
        return
    away = distance(play, attacker, target)
    if not swing.ranged:
        own = natural_reach(play, attacker)
        if away > 1:
            beyond_its_own = not measure.in_reach(*space(play, attacker), *space(play, target), own)
            bonus.note("reach.weapon-trait" if beyond_its_own else "reach.default", attacker, target, away)
        return
    further = max(0, away - 1) // max(1, swing.weapon.increment)
    if not further:
        bonus.note("range.first-increment", attacker, target, away)
    elif -2 * further < _CAPPED_PENALTY and play.ruleset.range_penalty == "capped":
        bonus.terms.append(Term(_CAPPED_PENALTY, "range.penalty-cap", "range"))
    else:
        bonus.terms.append(Term(-2 * further, "range.increment-penalty", "range"))


@plugin.answers(AttackBonus)
def shooting_into_melee(play: Play, bonus: AttackBonus) -> None:
    attacker, target = bonus.swing.attacker, bonus.swing.target
    if not bonus.swing.ranged or target is None:
        return
    friends = (c for c in play.near(position(play, target), LONGEST_REACH) if c not in (attacker, target))
    if any(
        are_allies(play, friend, attacker)
        and not is_helpless(play, friend)
        and (threatens(play, friend, target) or threatens(play, target, friend))
        for friend in friends
    ):
        bonus.terms.append(Term(-4, "d20.shooting-into-melee", "shooting into melee"))
        if has_feat(play, attacker, "precise shot"):
            bonus.terms.append(Term(4, "d20.shooting-into-melee", "precise shot"))
