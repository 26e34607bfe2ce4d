"""Cancelling another's spell as it is cast."""

from typing import ClassVar

from ..components.body import Identity
from ..components.magic import Casting, Power
from ..components.spell_effects import Dispel
from ..components.turns import Action, Readied
from ..engine.events import Event
from ..engine.modifiers import Term, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .actions import Cast
from .aiming import range_of
from .areas import trace_effect
from .checks import skill_check
from .dispelling import dispel_check
from .economy import ActionBegun, begin, has_the_turn
from .powers import Preparation, power_named, powers_of, prepare
from .questions import Options
from .space import distance
from .spell_components import check_components, use_up_material
from .trace import Ruled

plugin = Plugin("counterspell")

RULE = "d20.counterspell"
IDENTIFY_DC = 15


class Counterspell(Action, frozen=True):
    """Stand ready to counter the next spell of a foe, or of `watched`: with the same spell, or else by dispelling."""

    watched: int | None = None


class SpellCountered(Event, frozen=True):
    creature: int
    caster: int
    name: str
    means: str

    involves: ClassVar = ("creature", "caster")
    audience: ClassVar = "onlookers"


def _spells_at_hand(play: Play, creature: int) -> list[Preparation]:
    spells = (power for power in powers_of(play, creature) if power.kind == "spell")
    return [ready for power in spells if not (ready := prepare(play, Cast(creature, power.spell.name))).refusal]


def _dispelling(ready: Preparation) -> Dispel | None:
    return next((e for e in ready.spell.effects if isinstance(e, Dispel) and not e.only), None)


def _reach(ready: Preparation) -> int:
    """A cone or a line has no range but its length."""
    return max(range_of(ready.spell, ready.level), ready.spell.area.size if ready.spell.area else 0)


@plugin.resolves(Counterspell)
def counterspell(play: Play, action: Counterspell) -> None:
    actor, spells = action.actor, _spells_at_hand(play, action.actor)
    if not spells:
        psionic = any(power.psionic for power in powers_of(play, actor))
        raise IllegalActionError("psionics.no-counterspell" if psionic else RULE, "no-spell-to-counter", creature=actor)
    casters = [c for c in play.holders(Casting) if c != actor and action.watched in (None, c)]
    if has_the_turn(play, actor) and not casters:
        if action.watched is not None:
            play.need(action.watched, Identity)
        begin(play, action, "standard", RULE, about="ready")
        play.set(actor, Readied(action, "casts", action.watched))
        return
    # From here on it is the readied action. A refusal leaves it waiting.
    caster = next((c for c in casters if play.need(c, Casting).kind == "spell"), None)
    if caster is None:
        raise IllegalActionError(RULE, "no-spell-to-counter", creature=actor)
    trace_effect(play, actor, caster)
    name, away = play.need(caster, Casting).name, distance(play, actor, caster)
    means = [ready for ready in spells if (ready.spell.name == name or _dispelling(ready)) and away <= _reach(ready)]
    if not means:
        raise IllegalActionError(RULE, "no-spell-to-counter", creature=actor)
    for ready in means:
        check_components(play, actor, ready.spell)
    with play.because(begin(play, action, "standard", RULE, caster, "now")):
        play.then(_counter, actor, caster, tuple(ready.spell.name for ready in means))


def _counter(play: Play, actor: int, caster: int, names: tuple[str, ...]) -> None:
    if (casting := play.get(caster, Casting)) is None:
        return
    means = [prepare(play, Cast(actor, name)) for name in names]
    same = next((ready for ready in means if ready.spell.name == casting.name), None)
    dc = stack([Term(IDENTIFY_DC, RULE, "base"), Term(casting.level, RULE, "spell level")])
    if same and skill_check(play, actor, "spellcraft", dc).success:
        chosen, dispel = same, None
    elif fallback := next((ready for ready in means if _dispelling(ready)), None):
        chosen, dispel = fallback, _dispelling(fallback)
    else:
        return
    use_up_material(play, actor, chosen.spell)
    for pay in chosen.payments:
        pay(play)
    level = min(chosen.level, dispel.level_cap) if dispel else None
    if level is None or dispel_check(play, actor, level, casting.name, casting.caster_level):
        play.clear(caster, Casting)
        play.emit(SpellCountered(actor, caster, casting.name, chosen.spell.name, rule=RULE))


@plugin.after(ActionBegun)
@plugin.needs(Readied)
def explain_waiting(play: Play, event: ActionBegun) -> None:
    for waiter in play.holders(Readied) if event.action == "cast" else ():
        power = power_named(play, event.creature, event.about)
        if isinstance(play.need(waiter, Readied).action, Counterspell) and power.kind != "spell":
            rule = "psionics.no-counterspell" if power.psionic else RULE
            play.emit(Ruled(waiter, event.creature, overruled_by=rule, rule=RULE))


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    if any(power.kind == "spell" for power in play.traits(options.actor, Power)):
        options.actions.append(Counterspell(options.actor))
