"""Stopping another's bleeding with the Heal skill."""

from msgspec.structs import replace

from ..components.body import Health, Identity
from ..components.healing import Convalescence
from ..components.turns import Action
from ..engine.events import Event
from ..engine.geometry import measure
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .areas import trace_effect
from .attacks import check_target
from .checks import fixed_dc, skill_check
from .conditions import can_act, check_able, conditions
from .economy import begin
from .health import can_mend
from .opportunity import provoke
from .questions import Options
from .space import distance, natural_reach, space

plugin = Plugin("first aid")

RULE = "d20.first-aid"
DC = 15


class FirstAid(Action, frozen=True):
    """Stabilize a dying creature within reach, or keep one that stabilized on its own from sinking further."""

    target: int


class Stabilized(Event, frozen=True):
    creature: int


def _needs_aid(play: Play, creature: int) -> bool:
    if not can_mend(play, creature):
        return False
    held = conditions(play, creature)
    return "dying" in held or ("stable" in held and not (play.get(creature, Convalescence) or Convalescence()).safe)


@plugin.resolves(FirstAid)
def give_first_aid(play: Play, action: FirstAid) -> None:
    actor, target = action.actor, action.target
    play.need(target, Identity)
    check_able(play, actor, "handle")
    check_target(play, actor, target)
    reach = natural_reach(play, actor)
    if not measure.in_reach(*space(play, actor), *space(play, target), reach):
        away = distance(play, actor, target)
        raise IllegalActionError(RULE, "out-of-range", target=target, distance=away, limit=reach)
    if not _needs_aid(play, target):
        raise IllegalActionError(RULE, "needs-no-first-aid", target=target)
    trace_effect(play, actor, target)
    with play.because(begin(play, action, "standard", RULE, target)):
        provoke(play, actor, "first aid")
        play.then(_bind_wounds, actor, target)


def _bind_wounds(play: Play, actor: int, target: int) -> None:
    if can_act(play, actor) and _needs_aid(play, target):
        check = skill_check(play, actor, "heal", fixed_dc(DC, RULE))
        if check.success:
            play.set(target, replace(play.need(target, Health), stable=True))
            play.set(target, replace(play.get(target, Convalescence) or Convalescence(), safe=True))
            with play.because(check), play.because(play.emit(Stabilized(target, rule=RULE))):
                play.settle()


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions += [FirstAid(options.actor, other) for other in play.holders(Identity) if _needs_aid(play, other)]
