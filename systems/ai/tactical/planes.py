"""Striking from the Ethereal Plane: come up unseen, step out, strike, and be gone before the answer."""

from ....components.forms import Ethereal
from ....components.turns import Action
from ....engine.play import Play
from ...actions import Attack, Charge, EndTurn, FullAttack, Ready, ShiftPlane, Travel
from ...economy import actions_left, is_legal, turn_of
from ...traits import strip
from .places import Ground
from .planning import Planner, Thinking
from .quarry import Quarry
from .signs import Signs
from .survey import Survey

_BOLD_EVERY = 3
"""In one round of so many it strikes with no time left to get away, or it would never catch a foe that walks on."""


def hit_and_run(planned: Action | None) -> Action | None:
    """For one that could leave: a single blow leaves it the time to, and any journey is better made in the ether."""
    if isinstance(planned, FullAttack):
        return Attack(planned.actor, planned.target, weapon=planned.weapon)
    return ShiftPlane(planned.actor) if isinstance(planned, Travel | Charge | Ready | EndTurn) else None


def stalk(belief: Play, actor: int) -> Thinking[Action | None]:
    """For an ethereal creature that can come and go. It plans as if it had stepped out already."""
    solid = belief.fork()
    strip(solid, actor, Ethereal)
    survey = Survey(solid, actor)
    yield from survey.take_stock()
    ground = Ground(survey)
    ground.swipes = dict.fromkeys(ground.swipes, 0)  # nobody can strike it as it comes
    planner = Planner(survey, ground, Signs(False, False))
    yield from planner.look_about()
    blows = [deed for foe in survey.tangible for deed in Quarry(survey, ground, foe).deeds() if not deed.whole_turn]
    ways = []
    for place in planner.places:
        worths = (way[0] for deed in blows if (way := deed.done_from(place.at, 0)))
        if worth := max(worths, default=0):
            # Those who wait beside its prey with a blow ready are what it has to fear.
            guards = len(ground.threateners(place.at))
            ways.append(
                (
                    worth * (1 if place.by in ("staying", "step") else 0.4) / (1 + 0.2 * guards)
                    - 0.01 * (place.by != "staying"),
                    place,
                )
            )
            yield
    left, moved = actions_left(belief, actor), turn_of(belief, actor).moved
    for _, place in sorted(ways, key=lambda way: -way[0])[:4]:
        if place.by == "staying":
            if "standard" not in left or (moved and belief.round % _BOLD_EVERY):
                return EndTurn(actor)
            action: Action = ShiftPlane(actor)
        else:
            action = ground.going_to(place)
        if is_legal(belief, action):
            return action
    return None
