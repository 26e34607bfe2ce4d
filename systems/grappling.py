"""Being in a grapple: what it allows, what it costs, and when it falls apart."""

from collections.abc import Mapping

from ..components.base import Traits
from ..components.body import Body, Identity, Position
from ..components.conditions import Conditions
from ..components.forms import Gaseous
from ..components.grappling import Grappling
from ..components.magic import Casting
from ..components.turns import MapEdits
from ..engine.geometry import measure
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import Row
from ..errors import IllegalActionError
from .actions import Attack, Cast, Delay, Drop, FullAttack, Manifest, ShiftPlane, Speak, SwitchGaze, TurnGaseous
from .casting import concentrate_in_melee
from .conditions import can_act, inability, is_down
from .economy import ActionBegun
from .holds import at_arms_length, grip_on, may_hold, partners, tangle, unlink, unpin
from .powers import magic_of
from .questions import Able, ArmorClass, AttackBonus, CanAffect, ConditionsHeld, MayAct, Sensing
from .space import space
from .trace import ruled
from .weapons import MayStrike, has_opening, is_handy
from .wrestling import ACTIONS, PIN, Drag, Escape, GrappleChanged, Pin, Squeeze

plugin = Plugin("grappling")

GRAPPLING = "condition.grappling"
CONCENTRATION_DC = 20
_WHILE_PINNED = (Escape, Cast, Speak, Delay, Drop, SwitchGaze, ShiftPlane, Manifest, TurnGaseous)
_WHILE_GRAPPLING = (*_WHILE_PINNED, Attack, FullAttack, Squeeze, Pin, Drag)


@plugin.answers(ConditionsHeld)
@plugin.needs(Grappling)
def held_fast(play: Play, held: ConditionsHeld) -> None:
    if grip := play.get(held.creature, Grappling):
        held.rules["grappling"] = GRAPPLING
        if grip.pinned_by is not None:
            held.rules["pinned"] = "condition.pinned"


@plugin.answers(CanAffect)
@plugin.needs(Gaseous)
def gas_slips_through(play: Play, question: CanAffect) -> None:
    for creature in (question.source, question.target) if "hold" in question.descriptors else ():
        if creature is not None and play.has(creature, Gaseous):
            question.forbidden_by = question.forbidden_by or inability(play, creature, "strike")


@plugin.answers(MayAct)
@plugin.needs(Grappling)
def only_grapple_actions(play: Play, question: MayAct) -> None:
    action = question.action
    actor, grip = action.actor, play.get(action.actor, Grappling)
    if grip is None:
        return
    if grip.pinned_by is not None and not isinstance(action, _WHILE_PINNED):
        raise IllegalActionError("condition.pinned", "not-while", creature=actor, condition="pinned")
    if not isinstance(action, _WHILE_GRAPPLING) or (isinstance(action, FullAttack) and action.two_weapons):
        raise IllegalActionError(GRAPPLING, "not-while", creature=actor, condition="grappling")
    components: tuple[str, ...] = ()
    if isinstance(action, Cast):
        spell, delivery = magic_of(play, action)
        components = spell.components if delivery.kind == "spell" else ()
    if "somatic" in components:
        raise IllegalActionError(ACTIONS, "no-free-hand", creature=actor)
    if grip.silenced and ("verbal" in components or isinstance(action, Speak)):
        raise IllegalActionError(PIN, "mouth-held", creature=actor)


@plugin.answers(Able)
@plugin.needs(Grappling)
def has_its_hands_full(play: Play, able: Able) -> None:
    if able.act in ("threaten", "walk on") and play.has(able.creature, Grappling):
        able.forbidden_by = able.forbidden_by or GRAPPLING


@plugin.answers(MayStrike)
@plugin.needs(Grappling)
def at_close_quarters(play: Play, question: MayStrike) -> None:
    attacker, weapon = question.attacker, question.weapon
    if not play.has(attacker, Grappling):
        return
    question.in_reach = any(not any(measure.gaps(*question.aim, *space(play, c))) for c in partners(play, attacker))
    if not question.in_reach:
        question.refusal = IllegalActionError(GRAPPLING, "outside-the-grapple", creature=attacker)
    elif question.ranged or not is_handy(weapon):
        question.refusal = IllegalActionError(ACTIONS, "too-unwieldy", creature=attacker, weapon=weapon.name)


@plugin.answers(AttackBonus)
@plugin.needs(Grappling)
def cramped_blows(play: Play, bonus: AttackBonus) -> None:
    if play.has(bonus.swing.attacker, Grappling) and is_handy(bonus.swing.weapon):
        bonus.terms.append(Term(-4, ACTIONS, "grappling"))


@plugin.answers(ArmorClass)
@plugin.needs(Grappling)
def open_to_others(play: Play, ac: ArmorClass) -> None:
    if grip := play.get(ac.target, Grappling):
        if ac.swing.attacker not in tangle(play, ac.target):
            ac.dex_denied_by.append(GRAPPLING)
        if grip.pinned_by not in (None, ac.swing.attacker):
            ac.terms.append(Term(-4, PIN, "pinned"))


@plugin.answers(Sensing)
@plugin.needs(Grappling)
def felt(play: Play, sensing: Sensing) -> None:
    if sensing.target in grip_on(play, sensing.observer).partners:
        sensing.find("located", GRAPPLING)


@plugin.after(ActionBegun)
@plugin.needs(Grappling)
def cast_while_held(play: Play, event: ActionBegun) -> None:
    if event.action == "cast" and play.has(event.creature, Grappling):
        play.then(_concentrate, event.creature)


@plugin.after(GrappleChanged)
def seized_while_casting(play: Play, event: GrappleChanged) -> None:
    if event.change == "held" and play.has(event.other, Casting):
        play.then(_concentrate, event.other)


def _concentrate(play: Play, caster: int) -> None:
    concentrate_in_melee(play, caster, "d20.concentration", CONCENTRATION_DC)


@plugin.on(Phase.TURN_START, order=10)
@plugin.needs(Grappling)
def pin_lapses(play: Play, holder: int) -> None:
    for other in partners(play, holder):
        if grip_on(play, other).pinned_by == holder:
            unpin(play, other)
            ruled(play, ACTIONS, holder, other)


def _keeps_hold(play: Play, a: int, b: int) -> bool:
    if not (can_act(play, a) or can_act(play, b)) or not (play.has(a, Identity) and play.has(b, Identity)):
        return False
    if is_down(play, a) or is_down(play, b) or not may_hold(play, a, b):
        return False
    return at_arms_length(play, a, b) and has_opening(play, a, space(play, a), space(play, b))


@plugin.settles(Identity, Body, Position, Traits, Conditions, Grappling, MapEdits, order=45)
@plugin.needs(Grappling)
def fall_apart(play: Play, before: Mapping[int, Row]) -> None:
    for creature in play.holders(Grappling) if play.any_has(Grappling) else ():
        body = play.get(creature, Body)
        reshaped = creature in before and before[creature].get(Body, body) != body
        for other in grip_on(play, creature).partners:
            if reshaped or not _keeps_hold(play, creature, other):
                unlink(play, creature, other)
                ruled(play, GRAPPLING, creature)
            elif grip_on(play, creature).pinned_by == other and not can_act(play, other):
                unpin(play, creature)
                ruled(play, ACTIONS, other, creature)
