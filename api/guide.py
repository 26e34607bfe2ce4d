"""Which of a scenario's hints have come due."""

from collections.abc import Iterable

from ..formats.content import key_of
from ..formats.scenario_story import Tip
from ..formats.scenarios import Scenario
from ..systems.views import View
from .encounter import Encounter


class Guide:
    """Gives out each hint once. It goes by what the player's side knows, so a hint gives nothing away by its timing."""

    def __init__(self, scenario: Scenario, fight: Encounter, shown: Iterable[int] = ()) -> None:
        self._hints, self._side, self._fight = scenario.hints, scenario.player, fight
        self.shown = set(shown)
        """The numbers of the hints given so far, to keep beside a saved fight."""

    def due(self) -> list[Tip]:
        """The hints whose moment has come since the last call. Ask whenever the player is about to decide."""
        waiting = {number: hint for number, hint in enumerate(self._hints) if number not in self.shown}
        if not waiting:
            return []
        view = self._fight.view(self._side)
        rules = self._rules_witnessed() if any(hint.rule for hint in waiting.values()) else set()
        ripe = {number: hint for number, hint in waiting.items() if self._is_ripe(hint, view, rules)}
        self.shown.update(ripe)
        return list(ripe.values())

    def _rules_witnessed(self) -> set[str]:
        seen = (e for e in self._fight.events if any(witness.side == self._side for witness in e.witnesses))
        return {rule for event in seen for rule in event.rules}

    def _is_ripe(self, hint: Tip, view: View, rules: set[str]) -> bool:
        in_sight = {key_of(figure.name): figure.id for figure in view.creatures if figure.awareness == "seen"}
        suffered = {name for figure in view.creatures if figure.side == self._side for name in figure.conditions}
        return (
            view.round >= hint.round
            and (hint.turn is None or in_sight.get(key_of(hint.turn), -1) == view.current)
            and (hint.sees is None or key_of(hint.sees) in in_sight)
            and (hint.condition is None or hint.condition in suffered)
            and (hint.rule is None or hint.rule in rules)
        )
