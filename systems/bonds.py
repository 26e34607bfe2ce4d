"""Breaking out of what holds a creature fast, such as a web."""

from ..components.ailments import Anchored
from ..components.turns import Action
from ..engine.modifiers import stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .checks import ability_check, check_bonus, fixed_dc, skill_check
from .economy import begin
from .figures import ability_check_bonus
from .questions import Options
from .traits import detach

plugin = Plugin("bonds")

RULE = "condition.entangled"
_HARDER_TO_SLIP = 5


class BreakFree(Action, frozen=True):
    """Spend the round on a Strength check or an Escape Artist check, whichever is the likelier."""


@plugin.resolves(BreakFree)
def break_free(play: Play, action: BreakFree) -> None:
    actor = action.actor
    dc = max((bond.break_dc for bond in play.traits(actor, Anchored) if bond.break_dc is not None), default=None)
    if dc is None:
        raise IllegalActionError(RULE, "nothing-to-break", creature=actor)
    with play.because(begin(play, action, "full-round", RULE)):
        strength = ability_check_bonus(play, actor, "str")
        if stack(check_bonus(play, actor, "escape artist").terms).value - _HARDER_TO_SLIP > strength.value:
            check = skill_check(play, actor, "escape artist", fixed_dc(dc + _HARDER_TO_SLIP, RULE))
        else:
            check = ability_check(play, actor, "str", fixed_dc(dc, RULE))
        if check.success:
            with play.because(check):
                detach(play, actor, lambda e: isinstance(e.trait, Anchored) and e.trait.break_dc is not None, RULE)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    if play.has(options.actor, Anchored):
        options.actions.append(BreakFree(options.actor))
