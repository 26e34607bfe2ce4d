"""The engine's answers about actions not yet taken, as the side would get them, kept until the fight moves on."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from ...api.odds import Odds
from ...components.base import Component
from ...components.items import Item
from ...components.magic import BreathWeapon, Power
from ...components.turns import Action
from ...engine.geometry import Cell
from ...errors import IllegalActionError
from ...events import AttackRolled, Damaged
from ...systems.actions import Cast, Charge, FullAttack, Run, Travel, UseItem
from ...systems.breath import as_a_power
from ...systems.views import Footprint, Route
from .match import Match

C = TypeVar("C", bound=Component)


class Preview(NamedTuple):
    action: Action
    refusal: str = ""
    """The engine's sentence, if it would refuse."""
    reason: str = ""
    route: Route | None = None
    footprint: Footprint | None = None


class Advice:
    """Good for one scene in one language."""

    def __init__(self, match: Match, lang: str) -> None:
        self.scene, self.lang = match.scene, lang
        self._fight, self._side = match.fight, match.side
        self._refusals: dict[Action, Preview] = {}
        self._previews: dict[Action, Preview] = {}
        self._odds: dict[Action, Odds] = {}
        self._reach: dict[tuple[int, bool], dict[Cell, int]] = {}
        self._legal: list[Action] | None = None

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

    def odds(self, action: Action, *, work_out: bool) -> Odds | None:
        """None for a refused action. They can take many frames, so without `work_out` only known odds are given."""
        if isinstance(action, FullAttack):  # the card is about one foe, and each further one multiplies the work
            action = replace(action, then=())
        if work_out and action not in self._odds and not self.refusal(action):
            self._odds[action] = self._fight.odds(action, side=self._side)
        return self._odds.get(action)

    def legal(self) -> list[Action]:
        if self._legal is None:
            self._legal = self._fight.legal(side=self._side)
        return self._legal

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
