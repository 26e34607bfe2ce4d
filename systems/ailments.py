"""The plain conditions that hinder: entangled, fatigued, nauseated, paralyzed and the like."""

from ..components.ailments import Anchored
from ..components.conditions import Condition
from ..engine.modifiers import Term, stack
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from . import fatigue
from .actions import Charge, FiveFootStep, Magical, Offensive, Run, Travel
from .conditions import conditions
from .questions import Able, ConditionsHeld, MayAct, Pace, Standing
from .trace import ruled
from .traits import TraitGained

plugin = Plugin("ailments")

ANCHORED = "condition.entangled-anchored"
_NO_RUNNING = {
    "entangled": "condition.entangled",
    "exhausted": "condition.exhausted",
    "fatigued": "condition.fatigued",
    "nauseated": "condition.nauseated",
}
_WEAKNESS = {"fatigued": -2, "exhausted": -6}


@plugin.answers(ConditionsHeld, order=15)
@plugin.needs(Anchored)
def bound_fast(play: Play, held: ConditionsHeld) -> None:
    if play.has(held.creature, Anchored):
        held.rules.setdefault("entangled", "condition.entangled")


@plugin.answers(Standing)
def weakened(play: Play, standing: Standing) -> None:
    # A score of 0 brings conditions of its own, so this reads the causes and not what is derived from them.
    creature = standing.creature
    if standing.stat not in ("str", "dex"):
        return
    if stage := fatigue.stage(play, creature):
        standing.terms.append(Term(_WEAKNESS[stage], _NO_RUNNING[stage], stage))
    bound = play.has(creature, Anchored) or any(cause.name == "entangled" for cause in play.traits(creature, Condition))
    if bound and standing.stat == "dex":
        standing.terms.append(Term(-4, "condition.entangled", "entangled"))


@plugin.answers(Pace, order=90)
def slowed(play: Play, pace: Pace) -> None:
    for name in ("entangled", "exhausted"):
        if name in conditions(play, pace.creature) and (now := stack(pace.terms).value) > 0:
            pace.terms.append(Term(now // 2 - now, _NO_RUNNING[name], name))
    if play.has(pace.creature, Anchored) and (now := stack(pace.terms).value) > 0:
        pace.terms.append(Term(-now, ANCHORED, "anchored"))


def _kept_from_running_by(play: Play, creature: int) -> str | None:
    held = conditions(play, creature)
    return next((name for name in _NO_RUNNING if name in held), None)


@plugin.answers(Able, order=60)
def hindered(play: Play, able: Able) -> None:
    if able.forbidden_by:
        return
    if able.act == "run" and (name := _kept_from_running_by(play, able.creature)):
        able.forbidden_by = _NO_RUNNING[name]
    elif able.act == "strike":
        able.forbidden_by = conditions(play, able.creature).get("nauseated")
    elif able.act == "budge" and play.has(able.creature, Anchored):
        able.forbidden_by = ANCHORED


@plugin.answers(MayAct)
def forbid(play: Play, question: MayAct) -> None:
    action, actor = question.action, question.action.actor
    if isinstance(action, Travel | Run | FiveFootStep | Charge) and play.has(actor, Anchored):
        raise IllegalActionError(ANCHORED, "anchored", creature=actor)
    if isinstance(action, Run | Charge) and (name := _kept_from_running_by(play, actor)):
        raise IllegalActionError(_NO_RUNNING[name], "not-while", creature=actor, condition=name)
    if isinstance(action, Offensive | Magical) and "nauseated" in conditions(play, actor):
        raise IllegalActionError("condition.nauseated", "one-move-only", creature=actor)


@plugin.after(TraitGained)
def held_by_magic(play: Play, event: TraitGained) -> None:
    cause = event.trait
    if isinstance(cause, Condition) and cause.name == "paralyzed" and cause.kind in ("spell", "sp", "su"):
        ruled(play, "paralysis.magical-source", event.creature)
