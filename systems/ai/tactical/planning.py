"""The search over places and deeds."""

from collections.abc import Generator, Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from ....components.turns import Action
from ....components.wards import Antimagic
from ...actions import EndTurn
from ...economy import actions_left, is_legal, turn_of
from .deeds import Deed, Way
from .places import Ground, Place
from .prospects import Prospects
from .quarry import Quarry
from .signs import Signs
from .spells import Spellbook
from .survey import Survey
from .talents import talents
from .tuning import T as TT

T = TypeVar("T")
Thinking: TypeAlias = Generator[None, None, T]

_SLICE = 24  # places
_TRIES = 16
_INERTIA = {"staying": 0.0, "step": 0.15, "move": 0.3, "tumble": 0.35, "double move": 0.4, "withdrawal": 0.4}
"""So that it does not shuffle about for nothing."""
_PATIENCE = 3
"""In one round of so many, it must strike a blow or gain ground. So no fight stands still."""


class Plan(NamedTuple):
    score: float
    place: Place
    """Where the deed is done. With no deed, where the turn ends."""
    deed: Deed | None = None
    action: Action | None = None
    carries_it_there: bool = False


class Planner:
    def __init__(self, survey: Survey, ground: Ground, signs: Signs) -> None:
        self._survey, self._ground, self._signs = survey, ground, signs
        self.prospects = Prospects(survey, ground)
        self.places: list[Place] = []
        """The best first."""
        self._deeds: list[Deed] = []
        self._charges: list[Plan] = []
        self._left = actions_left(survey.belief, survey.actor)
        self._gone_far = False
        belief, actor = survey.belief, survey.actor
        alone = len(survey.friends) == 1
        self._may_wait = survey.holding_out or "standard" not in self._left or (belief.round % _PATIENCE != 0 and not (alone and ground.threateners(ground.here)))

    def add_places(self, places: Iterator[Place]) -> Thinking[None]:
        fresh = list(places)
        self.prospects.measure_to(fresh)
        for count, place in enumerate(fresh):
            if count % _SLICE == 0:
                yield
            place.merit = self.prospects.merit(place.at) - place.toll - _INERTIA[place.by]
        self.places = sorted(self.places + fresh, key=lambda place: -place.merit)

    def look_about(self) -> Thinking[None]:
        yield from self.prospects.take_stock()
        yield from self.add_places(self._ground.near(self._ground.terrain.floor.board(self.prospects.goal)))

    def _find_deeds(self) -> Thinking[None]:
        survey, ground = self._survey, self._ground
        for foe in (*survey.foes, *survey.rising):
            quarry = Quarry(survey, ground, foe)
            self._deeds += quarry.deeds()
            if foe in survey.foes[:4]:
                self._quarries.append(quarry)
            yield
        self._deeds += talents(survey, ground, self._signs)
        for deed in Spellbook(survey, ground, self._signs, self.prospects.dead_magic).deeds():
            if deed is None:
                yield
            else:
                self._deeds.append(deed)
        self._deeds.sort(key=lambda deed: -deed.at_most)

    def next_action(self) -> Thinking[Action | None]:
        """None if it has found nothing to do and no way to gain ground."""
        belief, actor = self._survey.belief, self._survey.actor
        self._quarries: list[Quarry] = []
        yield from self.look_about()
        if "standard" in self._left:
            yield from self._find_deeds()
        for _ in range(_TRIES):
            plan = yield from self._best_plan()
            if plan is None:
                return None
            stays = plan.place.by == "staying" or plan.carries_it_there
            action = plan.action if stays else self._ground.going_to(plan.place)
            if action is None:
                return EndTurn(actor)
            yield
            if is_legal(belief, action):
                return action
            if plan.carries_it_there:
                self._quarries.clear()
            elif stays and plan.deed:
                self._deeds.remove(plan.deed)
            else:
                self.places.remove(plan.place)
        return None

    def _best_plan(self) -> Thinking[Plan | None]:
        survey, ground, prospects = self._survey, self._ground, self.prospects
        best = yield from self._best_deed()
        strong = best is not None and best.score - best.place.merit > 0.6 * survey.threat[survey.actor]
        if not strong or prospects.goal:
            best = yield from self._best_charge(best)
            if not self._gone_far:
                self._gone_far = True
                yield from self.add_places(ground.far(ground.terrain.floor.board(prospects.goal)))
        elif best and best.place.by != "staying" and not best.deed.whole_turn if best and best.deed else False:
            best = yield from self._best_charge(best)
        nearer = [place for place in self.places if self._gains_ground(place)]
        if not nearer and (best is None or (best.deed and best.deed.idle)) and self._is_blocked():
            return None
        walks = self.places if self._may_wait else nearer
        if walks and (best is None or walks[0].merit + self._freed(walks[0]) > best.score):
            return Plan(walks[0].merit, walks[0])
        return best

    def _freed(self, place: Place) -> float:
        return 0

    def _is_blocked(self) -> bool:
        """Whether it has somewhere to be, and time to get on with it."""
        to_go = self.prospects.squares_to_go(self._ground.here)
        waits = self._survey.holding_out and not self.prospects.goal
        return "move" in self._left and not waits and (to_go is None or to_go > (0 if self.prospects.goal else 1)) and not turn_of(self._survey.belief, self._survey.actor).stepped and ("standard" in self._left)

    def _gains_ground(self, place: Place) -> bool:
        now, then = self.prospects.squares_to_go(self._ground.here), self.prospects.squares_to_go(place.at)
        return now is not None and then is not None and then < now

    def _best_deed(self) -> Thinking[Plan | None]:
        here = next(place for place in self.places if place.by == "staying")
        has_a_move = "double move" in self._left
        steps = [place for place in self.places if place.by in ("staying", "step")]
        moves = [place for place in self.places if place.by in ("move", "tumble", "step", "staying")] if has_a_move else steps
        best: Plan | None = None
        for deed in self._deeds:
            places = steps if deed.whole_turn else moves
            if best and deed.at_most + places[0].merit <= best.score:
                continue
            # Done from here, it leaves the rest of the turn for going anywhere.
            for count, (place, merit) in enumerate([(here, places[0].merit), *((p, p.merit) for p in places if p is not here)]):
                floor = max(0.0, best.score - merit) if best else 0.0
                if deed.at_most <= floor:
                    break
                if count % _SLICE == 0:
                    yield
                if deed.idle and (place is here or not self._may_wait) and not self._may_idle(place):
                    continue
                way = deed.done_from(place.at, floor)
                if deed.idle and place is here:
                    merit = here.merit
                    floor = max(0.0, best.score - merit) if best else 0.0
                if way and way[0] > floor:
                    best = Plan(way[0] + merit, place, deed, way[1])
        return best

    def _may_idle(self, place: Place) -> bool:
        turn = turn_of(self._survey.belief, self._survey.actor)
        return self._may_wait or turn.moved or self._gains_ground(place)

    def _best_charge(self, best: Plan | None) -> Thinking[Plan | None]:
        for quarry in self._quarries:
            if found := quarry.charge():
                place, (worth, action) = found
                self.prospects.measure_to([place])
                score = worth + self.prospects.merit(place.at) - place.toll - _INERTIA["move"]
                if worth > 0 and (best is None or score > best.score):
                    best = Plan(score, place, None, action, carries_it_there=True)
                yield
        return best
