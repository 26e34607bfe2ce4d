"""The engine's answers about actions not yet taken, as the side would get them, kept until the fight moves on."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from ...api.foresight import continued, gaze_odds, offered, plan_odds, rehearse
from ...api.odds import Odds
from ...api.slices import Job
from ...components.base import Component
from ...components.items import Item
from ...components.magic import BreathWeapon, Power
from ...components.turns import Action
from ...components.words import Stance
from ...engine.events import Event
from ...engine.geometry import Cell, Cube
from ...errors import IllegalActionError
from ...events import AttackRolled, Damaged, SaveRolled
from ...systems.actions import Cast, Charge, FullAttack, Move, Offensive, Place, Run, Travel, UseItem, Withdraw
from ...systems.breath import as_a_power
from ...systems.views import Footprint, Route
from .match import Match
from .words import Words

C = TypeVar("C", bound=Component)
T = TypeVar("T")


class Preview(NamedTuple):
    action: Action
    refusal: str = ""
    """The engine's sentence, if it would refuse."""
    reason: str = ""
    route: Route | None = None
    footprint: Footprint | None = None
    then: Offensive | None = None
    """The attack that a move is for."""

    @property
    def plan(self) -> tuple[Action, ...]:
        return (self.action,) if self.then is None else (self.action, self.then)


class Forecast(NamedTuple):
    odds: Odds
    rehearsal: list[Event]
    """For the bonuses, ACs and DCs behind the odds."""


class GazeRisk(NamedTuple):
    """Of one turn that starts in a gaze."""

    saves: Fraction
    failures: Fraction
    stone: Fraction


class Advice:
    """Good for one scene in one language."""

    def __init__(self, match: Match, words: Words) -> None:
        self.scene, self.words, self.lang = match.scene, words, words.lang
        self._fight, self._side = match.fight, match.side
        self._refusals: dict[Action, Preview] = {}
        self._previews: dict[Action, Preview] = {}
        self._reach: dict[tuple[int, bool], dict[Cell, int]] = {}
        self._paths: dict[Hashable, Move | Withdraw] = {}
        self._offered: list[Action] | None = None
        self._gazes: dict[tuple[int, Cube, Stance], GazeRisk] = {}
        self._answers: dict[Hashable, Any] = {}
        self._jobs: dict[Hashable, Job[Any]] = {}
        self._wanted: dict[Hashable, tuple[int, Callable[[], object]]] = {}

    def soon(self, key: Hashable, work: Callable[[], T], *, haste: int = 0) -> T | None:
        """The result of slow work, or None until `work` has got there. Ask every frame, or it is given up."""
        if key not in self._answers:
            self._wanted[key] = haste, work
        return self._answers.get(key)

    def steps_spent(self, key: Hashable) -> float:
        """On work that is still under way."""
        return self._jobs[key].spent if key in self._jobs else 0

    def work(self, steps: float) -> None:
        """On what was asked for since the last call, the most pressing first."""
        wanted, self._wanted = self._wanted, {}
        for key in self._jobs.keys() - wanted.keys():
            self._jobs.pop(key).abandon()
        for key, (_, work) in sorted(wanted.items(), key=lambda wish: -wish[1][0]):
            job = self._jobs.setdefault(key, Job(self._fight, work))
            steps = job.advance(steps)
            if not job.done:
                return
            self._answers[key] = self._jobs.pop(key).result

    def rest(self) -> None:
        """Give up all work, as the fight is about to change."""
        self._wanted.clear()
        self.work(0)

    def refusal(self, action: Action) -> str:
        return self.judged(action).refusal

    def common_refusal(self, actions: Iterable[Action]) -> str:
        """Empty if any of them is allowed; else the commonest reason why they are not."""
        refused = []
        for action in actions:
            if not self.refusal(action):
                return ""
            refused.append(self.judged(action))
        counts = Counter(preview.reason for preview in refused)
        return max(refused, key=lambda preview: counts[preview.reason]).refusal if refused else ""

    def preview(self, action: Action) -> Preview:
        if action not in self._previews:
            preview = self.judged(action)
            if not preview.refusal and isinstance(action, Travel | Run | Charge):
                preview = preview._replace(route=self._fight.route(action))
            elif not preview.refusal and isinstance(action, Cast | UseItem):
                preview = preview._replace(footprint=self._fight.footprint(action, side=self._side))
            self._previews[action] = preview
        return self._previews[action]

    def forecast(self, *plan: Action, samples: int | None = None) -> Forecast:
        """It can take many frames."""
        # The card is about one foe, and each further one multiplies the work.
        plan = tuple(replace(action, then=()) if isinstance(action, FullAttack) else action for action in plan)
        return Forecast(plan_odds(self._fight, plan, self._side, samples), rehearse(self._fight, plan, self._side))

    def blows_in(self, action: Offensive) -> int:
        events = rehearse(self._fight, [action], self._side)
        return sum(isinstance(event, AttackRolled) and event.attacker == action.actor for event in events)

    def gaze_risk(self, creature: int, at: Cube, stance: Stance) -> GazeRisk:
        if (key := (creature, at, stance)) not in self._gazes:
            odds = gaze_odds(self._fight, *key)
            saves, failures = (odds.expected_events(SaveRolled, *kind, creature=creature) for kind in ((), ["failure"]))
            self._gazes[key] = GazeRisk(saves, failures, odds.chance(creature, "petrified"))
        return self._gazes[key]

    def continued(self, move: Move | Withdraw, path: tuple[Place, ...]) -> Move | Withdraw:
        if (move, path) not in self._paths:
            self._paths[move, path] = continued(self._fight, move, path)
        return self._paths[move, path]

    def offered(self, hero: int) -> list[Action]:
        """Whether allowed or not."""
        if self._offered is None:
            self._offered = offered(self._fight, hero)
        return self._offered

    def reachable(self, creature: int, tumble: bool) -> dict[Cell, int]:
        if (creature, tumble) not in self._reach:
            costs = self._fight.reachable(creature, tumble=tumble)
            self._reach[creature, tumble] = {cell: costs[cell] for cell in costs if cell in self.scene.explored}
        return self._reach[creature, tumble]

    def powers(self, hero: int) -> dict[str, Power]:
        """By name, the first of each. Suppressed ones are among them."""
        breaths = map(as_a_power, self._fight.get_all(hero, BreathWeapon))
        found: dict[str, Power] = {}
        for power in (*self._fight.get_all(hero, Power), *breaths):
            found.setdefault(power.spell.name, power)
        return found

    def item(self, item: int) -> Item:
        found = self._fight.get(item, Item)
        assert found is not None, "the id comes from a sheet"
        return found

    def part(self, hero: int, kind: type[C]) -> C | None:
        return self._fight.get(hero, kind)

    def owns(self, hero: int, kind: type[Component]) -> bool:
        """Even if it is suppressed just now."""
        return bool(self._fight.get_all(hero, kind))

    def judged(self, action: Action) -> Preview:
        if action not in self._refusals:
            error = self._fight.refusal(action, side=self._side, lang=self.lang)
            if isinstance(error, IllegalActionError):
                self._refusals[action] = Preview(action, error.sentence, error.reason)
            else:
                self._refusals[action] = Preview(action, str(error or ""))
        return self._refusals[action]


def expected_hits(odds: Odds, attacker: int, target: int) -> Fraction:
    """For one attack, its chance to hit."""
    # The first count takes in a cleave into someone else, and the second any damage that is not the blow's own.
    hits = odds.expected_events(AttackRolled, "hit", "critical", creature=attacker)
    return min(hits, odds.expected_events(Damaged, creature=target))


def miss_chance(odds: Odds, attacker: int) -> Fraction:
    """The share of good attack rolls that concealment spoils. It does not depend on the target's figures."""
    spoiled = odds.expected_events(AttackRolled, "concealed", creature=attacker)
    good = spoiled + odds.expected_events(AttackRolled, "hit", "critical", creature=attacker)
    return spoiled / good if good else Fraction(0)
