"""A scenario as a test: playing it as far as it expects, and saying what does not hold."""

from collections.abc import Iterator

from ..formats.content import key_of
from ..formats.scenarios import Scenario
from .encounter import Encounter
from .playing import play_out
from .staging import ids_by_name


def to_its_end(scenario: Scenario, fight: Encounter) -> Encounter:
    """A staged scenario, played out. One that is a test ends with its script, unless it expects a winner."""
    if not scenario.expectations or any(wish.winner for wish in scenario.expectations):
        list(play_out(fight))
    return fight


def unmet(scenario: Scenario, fight: Encounter) -> Iterator[str]:
    """A sentence for each of the scenario's expectations that does not hold."""
    ids = ids_by_name(fight)
    rules = {rule for event in fight.events for rule in event.rules}
    for wish in scenario.expectations:
        if wish.rule is not None and wish.rule not in rules:
            yield f"expected the rule {wish.rule} in the trace"
        if wish.winner is not None and fight.winner != wish.winner:
            yield f"expected {wish.winner} to win; the winner is {fight.winner or 'nobody'}"
        sheet = fight.sheet(ids[name]) if (name := key_of(wish.creature or "")) in ids else {}
        for key, value in wish.sheet.items():
            if sheet.get(key) != value:
                yield f"expected the {key} of {wish.creature} to be {value!r}; got {sheet.get(key)!r}"
