"""The search over places and deeds."""

from collections.abc import Generator, Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from ....components.turns import Action
from ....engine.geometry import measure
from ...actions import EndTurn
from ...economy import actions_left, is_legal, turn_of
from ...figures import max_hp
from ...objectives import mission_of
from ...space import natural_reach
from .deeds import Deed
from .places import Ground, Place
from .prospects import Prospects
from .quarry import Quarry
from .signs import Signs
from .spells import Spellbook
from .survey import Survey
from .talents import talents

T = TypeVar("T")
Thinking: TypeAlias = Generator[None, None, T]

_SLICE = 24  # places
_TRIES = 16
_INERTIA = {"staying": 0.0, "step": 0.15, "move": 0.5, "tumble": 0.55, "double move": 0.6, "withdrawal": 0.6}
"""So that it does not shuffle about for nothing."""
_SQUEEZED = 0.3
"""The share of a turn's work that it loses by standing where it does not fit."""
_PATIENCE = 3
"""In one round of so many, it must strike a blow or gain ground. So no fight stands still."""
_A_LONG_FIGHT = 8
"""After so many rounds it takes the blow that it has, over the promise of a better one."""
_SPENT = 4
"""With less than this part of its hit points, it may leave the fighting to others."""
_A_GOOD_TURN = 0.6
"""With a deed worth this share of its threat, it does not look at what a double move could reach."""


class Plan(NamedTuple):
    score: float
    place: Place
    """Where the deed is done. With no deed, where the turn ends."""
    deed: Deed | None = None
    action: Action | None = None
    worth: float = 0
    is_a_charge: bool = False


class Planner:
    def __init__(self, survey: Survey, ground: Ground, signs: Signs) -> None:
        belief, actor = survey.belief, survey.actor
        self._survey, self._ground, self._signs = survey, ground, signs
        self._prospects = Prospects(survey, ground)
        self._goal = ground.terrain.floor.board(self._prospects.goal)
        self.places: list[Place] = []
        """The best first."""
        self._deeds: list[Deed] = []
        self._quarries: list[Quarry] = []
        self._left = actions_left(belief, actor)
        self._has_looked_far = False
        patient = belief.round % _PATIENCE != 0 and not self._is_needed()
        self._may_wait = patient or survey.holding_out or "standard" not in self._left

    def _is_needed(self) -> bool:
        """Whether holding back would leave a friend to fight alone, or its side to be shot at. The dying may."""
        survey, belief, actor = self._survey, self._survey.belief, self._survey.actor
        if len(survey.friends) > 1 and _SPENT * survey.vigor(actor) < max_hp(belief, actor):
            return False
        mission = mission_of(belief)
        if mission and mission.objective.kind in ("survive", "escape"):
            return True  # time is on the side of those who have only to last, or to leave
        engaged = any(
            measure.distance(*survey.spaces[friend], *survey.spaces[foe]) <= natural_reach(belief, foe)
            for friend in survey.friends
            for foe in survey.tangible
            if survey.activity(foe)
        )
        return engaged or sum(map(survey.firepower, survey.foes)) > sum(map(survey.firepower, survey.friends))

    def look_about(self) -> Thinking[None]:
        yield from self._prospects.take_stock()
        yield from self._add_places(self._ground.near(self._goal))

    def next_action(self) -> Thinking[Action | None]:
        """None if it has found nothing to do and no way to gain ground."""
        yield from self.look_about()
        if "standard" in self._left:
            yield from self._find_deeds()
        for _ in range(_TRIES):
            if (plan := (yield from self._best_plan())) is None:
                return None
            at_once = plan.place.by == "staying" or plan.is_a_charge
            if (action := plan.action if at_once else self._ground.going_to(plan.place)) is None:
                return EndTurn(self._survey.actor)
            yield
            if is_legal(self._survey.belief, action):
                return action
            if plan.is_a_charge:
                self._quarries.clear()
            elif at_once and plan.deed:
                self._deeds.remove(plan.deed)
            else:
                self.places.remove(plan.place)
        return None

    def _add_places(self, places: Iterator[Place]) -> Thinking[None]:
        fresh = []
        for count, place in enumerate(places):
            fresh += [place] * self._survey.belief.grid.contains(place.at, self._ground.side)
            if count % _SLICE == 1:
                yield
        yield from self._prospects.measure_to(fresh)
        cramped = _SQUEEZED * self._survey.threat[self._survey.actor]
        for count, place in enumerate(fresh):
            if count % _SLICE == 0:
                yield
            place.merit = self._prospects.merit(place.at) - place.toll - _INERTIA[place.by]
            place.merit -= cramped * self._ground.terrain.is_tight(place.at)
        self.places = sorted(self.places + fresh, key=lambda place: -place.merit)

    def _find_deeds(self) -> Thinking[None]:
        survey, ground = self._survey, self._ground
        for foe in (*survey.foes, *survey.rising):
            quarry = Quarry(survey, ground, foe)
            self._deeds += quarry.deeds()
            self._quarries += [quarry] * (foe in survey.foes[:3])
            yield
        self._deeds += talents(survey, ground, self._signs)
        for deed in Spellbook(survey, ground, self._signs, self._prospects.dead_magic).deeds():
            if deed is None:
                yield
            else:
                self._deeds.append(deed)
        self._deeds.sort(key=lambda deed: -deed.at_most)

    def _best_plan(self) -> Thinking[Plan | None]:
        survey = self._survey
        best = yield from self._best_deed()
        good = best is not None and best.worth > _A_GOOD_TURN * survey.threat[survey.actor]
        if not (best and good and best.place.by in ("staying", "step")):
            best = yield from self._best_charge(best)
        if (not good or self._goal) and not self._has_looked_far:
            self._has_looked_far = True
            yield from self._add_places(self._ground.far(self._goal))
        nearer = [place for place in self.places if self._gains_ground(place)]
        idle = best is None or (best.deed is not None and best.deed.is_waiting)
        turns_back = best is not None and self._loses_ground(best.place)
        if not nearer and (idle or turns_back) and self._has_somewhere_to_be():
            return None  # a door, most likely
        if not idle and survey.belief.round > _A_LONG_FIGHT and not (survey.holding_out or self._goal):
            return best
        walks = self.places if self._may_wait else nearer
        if walks and (best is None or walks[0].merit > best.score):
            return Plan(walks[0].merit, walks[0])
        return best

    def _has_somewhere_to_be(self) -> bool:
        survey, to_go = self._survey, self._prospects.squares_to_go(self._ground.here)
        if "standard" not in self._left or turn_of(survey.belief, survey.actor).stepped:
            return False
        if self._prospects.goal:
            return to_go != 0
        lies_in_wait = survey.holding_out or (self._signs.ethereal and self._may_wait)
        return not lies_in_wait and (to_go is None or to_go > 1)

    def _gains_ground(self, place: Place) -> bool:
        now, then = self._prospects.squares_to_go(self._ground.here), self._prospects.squares_to_go(place.at)
        return now is not None and then is not None and then < now

    def _loses_ground(self, place: Place) -> bool:
        """Whether it leads more than a step away from its goal."""
        now, then = self._prospects.squares_to_go(self._ground.here), self._prospects.squares_to_go(place.at)
        return bool(self._prospects.goal) and now is not None and then is not None and then > now + 1

    def _best_deed(self) -> Thinking[Plan | None]:
        steps = [place for place in self.places if place.by in ("staying", "step")]
        moves = [place for place in self.places if place.by not in ("double move", "withdrawal")]
        best: Plan | None = None
        for deed in self._deeds:
            places = steps if deed.whole_turn or "double move" not in self._left else moves
            for count, (place, merit) in enumerate(self._stands(deed, places)):
                to_beat = max(0.0, best.score - merit) if best else 0.0
                if deed.at_most <= to_beat:
                    break
                if count % _SLICE == 0:
                    yield
                if (way := deed.done_from(place.at, to_beat)) and way[0] > to_beat:
                    best = Plan(way[0] + merit, place, deed, way[1], way[0])
        return best

    def _stands(self, deed: Deed, places: list[Place]) -> Iterator[tuple[Place, float]]:
        """Where to try a deed, the best first, each with the merit of where the turn would then end."""
        if deed.is_waiting:
            may_stay = self._may_wait or turn_of(self._survey.belief, self._survey.actor).moved
            yield from ((place, place.merit) for place in places if may_stay or self._gains_ground(place))
            return
        # Done on the spot, it leaves the rest of the turn for going anywhere.
        yield from ((place, places[0].merit) for place in places if place.by == "staying")
        yield from ((place, place.merit) for place in places if place.by != "staying")

    def _best_charge(self, best: Plan | None) -> Thinking[Plan | None]:
        for quarry in self._quarries:
            if found := quarry.charge():
                place, (worth, action) = found
                yield from self._prospects.measure_to([place])
                score = worth + self._prospects.merit(place.at) - place.toll - _INERTIA["move"]
                if worth > 0 and (best is None or score > best.score):
                    best = Plan(score, place, None, action, worth, is_a_charge=True)
                yield
        return best
