"""Empowering and quickening a spell-like or psi-like ability."""

from ..components.magic import Quickened
from ..engine.play import Play
from ..engine.plugin import Plugin
from .manifesters import cost_of
from .powers import Preparation
from .reserves import spend, spent

plugin = Plugin("metamagic")

EMPOWERED_SHARE = 150  # percent


def _apply(play: Play, ready: Preparation, feat: str, daily: int, margin: int, rule: str) -> None:
    actor, level, charge = ready.action.actor, ready.spell.level, f"{feat} {ready.spell.name}"
    if ready.power.kind != "sp" or not daily:
        ready.refuse(rule, "needs-feat", name=feat)
    elif ready.points > cost_of(ready.spell):
        ready.refuse("psionics.feats-unaugmented-only", "already-augmented")
    elif level > ready.level // 2 - margin:
        ready.refuse(rule, "level-too-high", most=ready.level // 2 - margin)
    elif spent(play, actor).count(charge) >= daily:
        ready.refuse(rule, "spell-spent", name=feat)
    ready.note(rule, actor, value=ready.level // 2 - margin)
    ready.payments.append(lambda now: spend(now, actor, charge))


@plugin.answers(Preparation, order=60)
def empower_and_quicken(play: Play, ready: Preparation) -> None:
    action, power = ready.action, ready.power
    if action.empower:
        _apply(play, ready, "empower spell-like ability", power.empowered, 2, "psionics.empower-limit")
        ready.share = EMPOWERED_SHARE
    if action.quicken:
        _apply(play, ready, "quicken spell-like ability", power.quickened, 4, "psionics.quicken-limit")
        ready.cost = "free"
    if ready.cost == "free":
        if play.get(action.actor, Quickened) == Quickened(play.time):
            ready.refuse("d20.action-economy", "one-quickened-a-round")
        ready.payments.append(lambda now: now.set(action.actor, Quickened(now.time)))
