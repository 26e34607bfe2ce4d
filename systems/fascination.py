"""Fascination."""

from ..components.body import Identity
from ..components.conditions import Condition
from ..components.minds import Alarmed
from ..components.turns import Action
from ..engine.geometry import measure
from ..engine.geometry.features import EFFECT
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .attacks import check_target
from .conditions import ConditionChanged, check_able, conditions
from .economy import ActionBegun, begin
from .fear import must_flee
from .health import Damaged
from .knowledge import noticed
from .minds import Aggression, assault, causes, release, remember_save, saves_again
from .questions import MayAct, MayReact, Options, Standing
from .sides import are_allies
from .space import has_line, natural_reach, position, space
from .stepping import Stepped
from .strikes import AttackRolled
from .trace import ruled
from .traits import TraitGained

plugin = Plugin("fascination")

RULE = "condition.fascinated"
_REACTIVE = ("spot", "listen", "sense motive")
_MENACING = ("wield", "cast", "use-item")


class ShakeFree(Action, frozen=True):
    """Shake a fascinated creature within reach out of its trance, as a standard action."""

    target: int


@plugin.answers(MayAct)
def only_watches(play: Play, question: MayAct) -> None:
    actor = question.action.actor
    if "fascinated" in conditions(play, actor) and not must_flee(play, actor):
        raise IllegalActionError(RULE, "cannot-act", creature=actor, condition="fascinated")


@plugin.answers(MayReact)
def takes_no_opportunity(play: Play, question: MayReact) -> None:
    if "fascinated" in conditions(play, question.creature):
        question.forbidden_by = RULE


@plugin.answers(Standing)
def heedless(play: Play, standing: Standing) -> None:
    if standing.stat in _REACTIVE and causes(play, standing.creature, "fascinated"):
        standing.terms.append(Term(-4, RULE, "fascinated"))


@plugin.after(TraitGained)
def take_hold(play: Play, event: TraitGained) -> None:
    if isinstance(event.trait, Condition) and event.trait.name == "fascinated":
        remember_save(play, event, "fascinated")


@plugin.after(ConditionChanged)
def come_round(play: Play, event: ConditionChanged) -> None:
    if event.condition == "fascinated" and not event.gained:
        play.clear(event.creature, Alarmed)


def _entranced_foes(play: Play, creature: int) -> list[int]:
    """The fascinated creatures that see this one, and to which it is hostile."""
    watchers = noticed(play, creature).seen_by
    return [c for c in watchers if "fascinated" in conditions(play, c) and not are_allies(play, c, creature)]


@plugin.after(Stepped)
def notice_an_approach(play: Play, event: Stepped) -> None:
    mover = event.creature
    for victim in _entranced_foes(play, mover):
        before, after = (
            measure.distance(*space(play, victim), at, space(play, mover)[1]) for at in (event.start, event.end)
        )
        alarmed = play.get(victim, Alarmed)
        earlier = alarmed.creatures if alarmed and alarmed.time == play.time else ()
        if after < before and mover not in earlier:
            play.set(victim, Alarmed(play.time, (*earlier, mover)))
            play.then(_stir, victim, mover)


def _stir(play: Play, victim: int, mover: int) -> None:
    rule = "condition.fascinated-potential-threat"
    # What it is entranced by may come as near as it likes.
    for cause in [cause for cause in causes(play, victim, "fascinated") if cause.creator != mover]:
        with play.because(ruled(play, rule, victim, mover)):
            if saves_again(play, victim, cause, frozenset({"mind-affecting"})):
                release(play, victim, [cause], rule)


@plugin.after(AttackRolled)
@plugin.after(Damaged)
@plugin.after(ActionBegun)
def start_at_a_threat(play: Play, event: Aggression) -> None:
    victims = [pair[1]] if (pair := assault(play, event, "fascinated")) else []
    if isinstance(event, ActionBegun) and event.action in _MENACING:
        victims += _entranced_foes(play, event.creature)
    for victim in victims:
        release(play, victim, causes(play, victim, "fascinated"), "condition.fascinated-obvious-threat")


@plugin.resolves(ShakeFree)
def shake_free(play: Play, action: ShakeFree) -> None:
    actor, target, rule = action.actor, action.target, "condition.fascinated-shaken-free"
    play.need(target, Identity)
    check_target(play, actor, target)
    check_able(play, actor, "handle")
    near = measure.in_reach(*space(play, actor), *space(play, target), natural_reach(play, actor))
    if not near or not has_line(play, EFFECT, actor, target) or "fascinated" not in conditions(play, target):
        raise IllegalActionError(rule, "nobody-to-shake", creature=actor)
    with play.because(begin(play, action, "standard", rule, target)):
        release(play, target, causes(play, target, "fascinated"), rule)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    near = play.near(position(play, actor), natural_reach(play, actor) + space(play, actor)[1])
    options.actions += [ShakeFree(actor, c) for c in near if "fascinated" in conditions(play, c)]
