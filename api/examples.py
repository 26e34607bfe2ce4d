"""The rule book's live examples: bundled scenarios, each stopped where a rule decides.

An example shows the rules that it expects in its trace. `TOPIC.toml` is a topic's own example, and its first rule is
the one shown for the topic; `TOPIC.MORE.toml` are further ones.
"""

from collections.abc import Iterable
from functools import cache
from importlib.resources import as_file

from msgspec import Struct

from ..engine.events import Event
from ..formats.bundle import asset, asset_names, toml_asset
from ..formats.codec import unknown
from ..formats.rulebook import rule_texts, topic_of
from ..formats.scenarios import Scenario, read_scenario
from ..systems.conditions import ConditionChanged
from ..systems.economy import ActionBegun
from ..systems.gaze import EyesChanged
from ..systems.noticing import StealthRolled
from ..systems.referee import Edited
from ..systems.trace import Ruled
from ..systems.traits import TraitGained
from .encounter import Encounter
from .staging import stage

_PRELUDES = (ActionBegun, EyesChanged, StealthRolled, TraitGained)
"""These cite a rule ahead of the roll or the ruling in which it decides."""


class Example(Struct, frozen=True):
    scenario: Scenario
    fight: Encounter
    """With the scenario's script played. It is the caller's to close."""
    event: int
    """The id of the event at which `rule` decides."""
    rule: str
    exact: bool
    """False if the rule asked for has no example, and that of its topic stands in."""


def example_rules() -> frozenset[str]:
    """The ids of the rules that have an example of their own."""
    return frozenset(_homes())


def open_example(rule_or_topic: str) -> Example:
    """A fresh fight that shows a rule, or a topic. Raises `InvalidValueError` if there is no such id."""
    homes, topics = _homes(), {topic_of(rule) for rule in rule_texts()}
    if not isinstance(rule_or_topic, str) or not (rule_or_topic in topics or rule_or_topic in rule_texts()):
        raise unknown("rule", rule_or_topic, rule_texts() if "." in str(rule_or_topic) else topics)
    name = homes.get(rule_or_topic, topic_of(rule_or_topic))
    rule = rule_or_topic if rule_or_topic in homes else _shown_by()[name][0]
    with as_file(asset(f"examples/{name}.toml")) as path:
        scenario = read_scenario(path)
    fight = stage(scenario)
    exact = rule_or_topic in (rule, name)
    return Example(scenario, fight, _deciding_event(fight.events, rule).id, rule, exact)


def _deciding_event(events: Iterable[Event], rule: str) -> Event:
    """The first of those in which the rule has most say. The fight itself is preferred to its setting up."""

    def rank(event: Event) -> tuple[int, bool, bool, bool]:
        incidental = isinstance(event, Edited) or (isinstance(event, ConditionChanged) and not event.gained)
        return _remoteness(event, rule), incidental, not event.round, isinstance(event, _PRELUDES)

    return min((event for event in events if rule in event.rules), key=rank)


def _remoteness(event: Event, rule: str) -> int:
    """0 if the event is the rule's own, 1 if the rule sets another aside or gives a modifier, 2 if it lost."""
    overruled_by = event.overruled_by if isinstance(event, Ruled) else None
    if event.rule == rule and not overruled_by:
        return 0
    prevailing = (term.cancelled_by or term.rule for total in event.totals.values() for term in total.terms)
    return 1 if rule in (overruled_by, *prevailing) else 2


@cache
def _shown_by() -> dict[str, list[str]]:
    expectations = {name: toml_asset(f"examples/{name}.toml")["expect"] for name in asset_names("examples")}
    return {name: [wish["rule"] for wish in wishes if "rule" in wish] for name, wishes in expectations.items()}


@cache
def _homes() -> dict[str, str]:
    return {rule: name for name, rules in _shown_by().items() for rule in rules}
