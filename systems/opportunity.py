"""Attacks of opportunity."""

from typing import ClassVar

from ..components.base import Kind
from ..components.body import Identity
from ..components.turns import Tactic
from ..engine.choices import Choice
from ..engine.events import Event
from ..engine.play import Play
from .conditions import conditions, is_down
from .economy import turn_of, update_turn
from .figures import has_feat, modifier
from .positioning import LONGEST_REACH, cover_between
from .questions import MayReact, Swing
from .sides import are_allies
from .sight import sees
from .space import position, space
from .strikes import strike
from .trace import Ruled, ruled
from .weapons import threat_on, threatens

_KIND_RULES: dict[Kind, str] = {"ex": "ability.extraordinary", "sp": "ability.spell-like", "su": "ability.supernatural"}


class OpportunityTaken(Event, frozen=True):
    attacker: int
    target: int
    provoked_by: str

    involves: ClassVar = ("attacker", "target")


def threateners(play: Play, creature: int) -> list[int]:
    """The foes in whose reach it stands."""
    return [
        other
        for other in play.near(position(play, creature), LONGEST_REACH)
        if not are_allies(play, other, creature) and threatens(play, other, creature)
    ]


def provoke(play: Play, creature: int, act: str) -> None:
    """Queue an attack from each threatening foe. Queue the act itself afterwards."""
    for foe in threateners(play, creature):
        play.then(offer_opportunity, foe, creature, act)


def provoke_by_kind(play: Play, creature: int, kind: Kind) -> None:
    """Spells and Sp abilities provoke; Su and Ex abilities do not."""
    if kind in _KIND_RULES:
        with play.because(ruled(play, "ability.three-kinds", creature)):
            ruled(play, _KIND_RULES[kind], creature)
    if kind in ("spell", "sp"):
        provoke(play, creature, "casting")


def why_no_opportunity(play: Play, foe: int) -> str | None:
    """The rule that denies it any attack of opportunity just now, if one does."""
    reflexes = has_feat(play, foe, "combat reflexes")
    if "flat-footed" in conditions(play, foe) and not reflexes:
        return "condition.flat-footed"
    if any(tactic.name == "total defense" for tactic in play.traits(foe, Tactic)):
        return "d20.defensive-actions"
    allowed = 1 + (max(0, modifier(play, foe, "dex")) if reflexes else 0)
    return "d20.opportunity-attack" if turn_of(play, foe).opportunities >= allowed else None


def shelter(play: Play, foe: int, creature: int) -> str | None:
    if not sees(play, foe, creature):
        return "d20.total-concealment"
    return {"none": None, "soft": "d20.soft-cover"}.get(cover_between(play, foe, creature, ranged=False), "d20.cover")


def offer_opportunity(play: Play, foe: int, creature: int, act: str) -> None:
    if not (play.has(foe, Identity) and play.has(creature, Identity)) or is_down(play, creature):
        return
    armed = threat_on(play, foe, space(play, creature))
    if armed is None:
        return
    if (
        rule := why_no_opportunity(play, foe)
        or play.ask(MayReact(foe, creature)).forbidden_by
        or shelter(play, foe, creature)
    ):
        play.emit(Ruled(foe, creature, overruled_by=rule, rule="d20.opportunity-triggers"))
        return
    if play.choose(Choice("opportunity", foe, ("attack", "pass"), "attack", creature)) == "pass":
        return
    update_turn(play, foe, opportunities=turn_of(play, foe).opportunities + 1)
    with play.because(play.emit(OpportunityTaken(foe, creature, act, rule="d20.opportunity-attack"))):
        for rule in ("d20.opportunity-triggers", "d20.threatened-squares", "reach.reaction-zone"):
            ruled(play, rule, foe, creature)
        nonlethal = "nonlethal" in armed.weapon.qualities
        strike(play, Swing(foe, creature, armed.weapon, off_hand=armed.off_hand, nonlethal=nonlethal, opportunity=act))
