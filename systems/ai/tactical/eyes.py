"""The choices that come up in the middle of a command."""

from ....components.gaze import Gaze
from ....components.senses import Blindsight
from ....engine.choices import Choice
from ....engine.geometry import has_ray, measure
from ....engine.geometry.features import SIGHT
from ....engine.play import Play
from ...figures import has_feat
from ...movement import pace
from ...sides import are_allies
from .survey import Survey, gaze_harm

_BLIND = 0.9
"""The rounds of its own work that a round of blindness costs: misses, blows taken, and spells that need sight."""
_BLIND_FIGHTING = 0.4
_AVERTED = 0.2
_SINGLED_OUT = 0.5
"""A gazer looks for open eyes, so a crowd is little shelter."""
_FOR_GOOD = 1.5
"""What a gaze takes is seldom given back, so it counts for more than its hit points."""


def answer(belief: Play, choice: Choice) -> str:
    if choice.kind == "eyes":
        return _stance(belief, choice.creature)
    if choice.kind == "opportunity" and choice.other is not None:
        survey = Survey(belief, choice.creature)
        if choice.other in survey.bystanders and not are_allies(belief, choice.creature, choice.other) and survey.foes:
            return "pass"  # a blow would free it from a friend's charm
    return choice.default


def _stance(belief: Play, viewer: int) -> str:
    """Weigh what the gazes of this round would cost against what not looking would."""
    survey = Survey(belief, viewer)
    own, risk, fights_a_gazer = survey.spaces[viewer], 0.0, False
    for gazer in (c for c in belief.holders(Gaze) if c in survey.spaces):
        harm, reach = gaze_harm(belief, viewer, gazer)
        away = measure.distance(*own, *survey.spaces[gazer])
        now = away <= reach and has_ray(belief.grid, SIGHT, *own, *survey.spaces[gazer])
        if gazer in survey.foes:
            # Before its next turn the two may close, and the gazer may pick it to stare at.
            within = away <= reach + pace(belief, gazer) + pace(belief, viewer)
            risk += harm * (now + within * max(_SINGLED_OUT, 1 / len(survey.friends)))
            fights_a_gazer |= bool(harm)
        else:
            risk += harm * now / 2
    if not risk:
        return "open"
    if belief.has(viewer, Blindsight):
        return "shut"
    for _ in survey.take_stock():
        pass
    work, risk = survey.threat[viewer], risk * max(1, survey.weight(viewer)) * _FOR_GOOD
    blind = _BLIND_FIGHTING if has_feat(belief, viewer, "blind-fight") and not survey.firepower(viewer) else _BLIND
    must_aim = fights_a_gazer and not survey.sorcery[viewer].area
    costs = {"open": risk, "averted": risk / 2 + _AVERTED * work * must_aim, "shut": blind * work}
    return min(costs, key=costs.__getitem__)
