"""Whether one creature sees another, and how well."""

from ..components.conditions import Condition
from ..components.gaze import Eyes
from ..components.knowledge import Stranger
from ..components.senses import Concealed, SeeInvisible
from ..components.spell_effects import TrueSight
from ..engine.geometry import measure, obstacles_of
from ..engine.geometry.features import NEAR_SIGHT, SIGHT
from ..engine.play import Play
from ..engine.plugin import Plugin
from .conditions import SENSELESS, conditions
from .questions import CanAffect, Sight
from .space import cells, distance, space

plugin = Plugin("sight")

HORIZON = 120
"""Nobody is seen from farther: it is the longest shot of a shortbow."""
TOUCH = frozenset({"touch"})


def look(play: Play, observer: int, target: int, *, eyes_open: bool = False, eyes_only: bool = False) -> Sight:
    return play.ask(Sight(observer, target, eyes_open, eyes_only))


def sees(play: Play, observer: int, target: int) -> bool:
    return observer == target or not look(play, observer, target).hidden_by


def sees_the_unseen(play: Play, observer: int, target: int) -> bool:
    """Whether invisibility and the Ethereal Plane hide nothing from it, at this distance."""
    seeing = play.get(observer, TrueSight)
    return play.has(observer, SeeInvisible) or (seeing is not None and distance(play, observer, target) <= seeing.range)


def can_touch(play: Play, source: int, target: int) -> bool:
    """Whether they are solid to each other, wherever they stand."""
    return play.ask(CanAffect(source, target, TOUCH)).forbidden_by is None


def _has_only_shut_its_eyes(play: Play, creature: int) -> bool:
    eyes = play.get(creature, Eyes)
    blind_anyway = any(cause.name == "blinded" for cause in play.traits(creature, Condition))
    return eyes is not None and eyes.stance == "shut" and not blind_anyway


@plugin.answers(Sight, order=10)
def eyes_and_obstacles(play: Play, sight: Sight) -> None:
    observer, target = sight.observer, sight.target
    if held := conditions(play, observer):
        if not SENSELESS.isdisjoint(held):
            sight.hide("condition.unconscious", absent=True)
            return
        if "blinded" in held and not _has_only_shut_its_eyes(play, observer):
            sight.hide("condition.blinded")
    obstacles, (here, own_side), (there, side) = obstacles_of(play.grid), space(play, observer), space(play, target)
    if max(measure.gaps(here, own_side, there, side)) > HORIZON:
        sight.hide("d20.total-concealment")
    elif not obstacles.has_line(SIGHT, here, own_side, there, side):
        only_fog = obstacles.has_fog and obstacles.has_line(NEAR_SIGHT, here, own_side, there, side)
        sight.hide("d20.fog" if only_fog else "d20.total-concealment", ambient=only_fog)
    elif obstacles.has_fog and all(obstacles.flags(at) & (SIGHT | NEAR_SIGHT) == SIGHT for at in cells(play, target)):
        sight.blur("d20.fog", ambient=True)
    for blur in play.traits(target, Concealed):
        sight.blur("d20.concealment", blur.miss_chance)


@plugin.answers(Sight, order=95)
@plugin.needs(Stranger)
def strangers_stay_unseen(play: Play, sight: Sight) -> None:
    if play.has(sight.target, Stranger):
        sight.hide("d20.total-concealment")
