"""Dodging all or half of what a Reflex save would only halve."""

from ..components.ailments import Anchored
from ..components.body import Feat, Squeezing
from ..engine.play import Play
from ..engine.plugin import Plugin
from .conditions import conditions, is_helpless
from .figures import wears
from .knowledge import awareness
from .questions import Harm

plugin = Plugin("evasion")


def _is_cramped(play: Play, creature: int) -> bool:
    tied_up = is_helpless(play, creature) or play.has(creature, Anchored) or "pinned" in conditions(play, creature)
    return tied_up or play.has(creature, Squeezing)


@plugin.answers(Harm, order=Harm.SAVE - 1)
def evade(play: Play, harm: Harm) -> None:
    if harm.half_on != "ref":
        return
    target, rule = harm.target, "evasion.no-damage-on-save" if harm.saved else "evasion.improved"
    serving = ("evasion", "improved evasion") if harm.saved else ("improved evasion",)
    if not (feats := [feat for feat in play.traits(target, Feat) if feat.name in serving]):
        return
    if wears(play, target, "medium", "heavy") and not any(feat.innate for feat in feats):
        harm.overrule(rule, "evasion.armor-limit", target)
    elif _is_cramped(play, target):
        harm.overrule(rule, "evasion.needs-room", target)
    else:
        left = 0 if harm.saved else harm.amount // 2
        harm.note(rule, target, value=harm.amount - left)
        harm.amount, harm.stopped_by = left, harm.stopped_by if left else rule
        unseen = harm.source is not None and awareness(play, target, harm.source) != "seen"
        if unseen or "flat-footed" in conditions(play, target):
            harm.note("evasion.works-unaware", target, harm.source)
