"""Finishing off the helpless."""

from msgspec.structs import replace

from ..components.ailments import AtMercy
from ..components.body import Identity
from ..components.items import Armed, Weapon
from ..engine.modifiers import Term, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import Offensive
from .activity import stir
from .attacks import check_target, swing_with, unload
from .checks import saving_throw
from .conditions import can_act, conditions, immunity, is_dead
from .durations import end_on_attack
from .economy import begin
from .health import Damaged, kill
from .inventory import spend_charge
from .knowledge import side_awareness
from .opportunity import provoke
from .questions import Options
from .readying import alert
from .sides import are_allies, side_of
from .sight import TOUCH
from .space import distance, space
from .strikes import damage_dice, damage_of, figures, wound
from .tactics import adopt_tactics
from .trace import Ruled, report, ruled
from .weapons import arms, arms_to_try, descriptors_of_blow, is_melee, obstacle_to

plugin = Plugin("coup de grace")

RULE = "condition.helpless-coup-de-grace"
SAVE = "condition.helpless-coup-de-grace-save"


class CoupDeGrace(Offensive, frozen=True):
    """Take the whole round over one sure, critical blow at a helpless creature, which may die of it outright."""

    target: int


def _obstacle(play: Play, actor: int, target: int, weapon: Weapon) -> IllegalActionError | None:
    if is_melee(weapon) or ("sling" not in weapon.qualities and distance(play, actor, target) <= 1):
        return obstacle_to(play, actor, weapon, not is_melee(weapon), space(play, target))
    return IllegalActionError(RULE, "no-coup-with", creature=actor, weapon=weapon.name)


def _weapon_for(play: Play, action: CoupDeGrace) -> Armed:
    """The weapon to use. It refuses whatever stands in the way of the blow."""
    actor, target = action.actor, action.target
    at_hand = arms_to_try(play, actor, action.weapon)
    check_target(play, actor, target, TOUCH.union(*(descriptors_of_blow(armed.weapon) for armed in at_hand)))
    # Sight comes first, or the other refusals would tell the state of someone unseen.
    if side_awareness(play, side_of(play, actor), target) != "seen":
        raise IllegalActionError(RULE, "coup-unseen", creature=actor)
    if "helpless" not in conditions(play, target):
        raise IllegalActionError(RULE, "not-at-mercy", target=target)
    if immunity(play, target, "critical hits", actor):
        raise IllegalActionError("condition.helpless-coup-de-grace-immune", "no-vitals", target=target)
    errors = []
    for armed in sorted(at_hand, key=lambda armed: (armed.weapon.grip == "unarmed", not is_melee(armed.weapon))):
        if (error := _obstacle(play, actor, target, armed.weapon)) is None:
            return armed
        errors.append(error)
    raise errors[0]


@plugin.resolves(CoupDeGrace)
def coup_de_grace(play: Play, action: CoupDeGrace) -> None:
    armed = _weapon_for(play, action)
    swing_with(play, action, armed, not is_melee(armed.weapon))  # refuses the wrong ammunition
    with play.because(begin(play, action, "full-round", RULE, action.target)):
        adopt_tactics(play, action, action.target)
        alert(play, action.actor, "attacks")
        provoke(play, action.actor, "coup de grace")
        play.then(_strike, replace(action, weapon=armed.weapon.name))


def _strike(play: Play, action: CoupDeGrace) -> None:
    actor, target = action.actor, action.target
    if not can_act(play, actor) or not play.has(target, Identity):
        return
    try:
        # What it provoked may since have disarmed it, or roused the victim.
        armed = _weapon_for(play, action)
    except IllegalActionError as error:
        play.emit(Ruled(actor, target, overruled_by=error.rule, rule=RULE))
        return
    weapon = armed.weapon
    swing = replace(swing_with(play, action, armed, not is_melee(weapon)), target=target)
    asked = damage_of(play, swing, target, figures(play, swing))
    stir(play, actor, fighting=True)
    play.set(target, AtMercy())
    with play.because(ruled(play, RULE, actor, target, weapon.multiplier)):
        report(play, asked.rulings)
        play.then(wound, swing, target, damage_dice(asked, weapon.multiplier), stack(asked.terms), weapon.multiplier)
        play.then(_save_or_die, target)
        end_on_attack(play, actor)
    if swing.ammunition is not None:
        play.then(spend_charge, swing.ammunition)
    unload(play, actor, weapon)


@plugin.after(Damaged)
@plugin.needs(AtMercy)
def count_lethal_damage(play: Play, event: Damaged) -> None:
    if (so_far := play.get(event.creature, AtMercy)) and not event.nonlethal:
        play.set(event.creature, AtMercy(so_far.lethal + event.amount))


def _save_or_die(play: Play, victim: int) -> None:
    lethal = (play.get(victim, AtMercy) or AtMercy()).lethal
    play.clear(victim, AtMercy)
    if not lethal or is_dead(play, victim):
        return
    dc = stack([Term(10, SAVE, "base"), Term(lethal, SAVE, "damage")])
    save = saving_throw(play, victim, "fort", dc, against="coup de grace")
    if not save.success:
        with play.because(save):
            kill(play, victim)
            ruled(play, SAVE, victim)
            play.settle()


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    for foe in play.holders(Identity):
        held = conditions(play, foe)
        if "helpless" in held and "petrified" not in held and not are_allies(play, actor, foe):
            names = dict.fromkeys(armed.weapon.name for armed in arms(play, actor))
            options.actions += [CoupDeGrace(actor, foe, weapon=name) for name in names]
