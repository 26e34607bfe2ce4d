from collections import Counter

import pytest

from stonegaze import InvalidValueError, events, read_scenario, stage
from stonegaze.api import examples
from stonegaze.api.examples import example_rules, open_example
from stonegaze.api.expectations import unmet
from stonegaze.formats.bundle import asset, asset_names, toml_asset
from stonegaze.formats.messages import catalogue
from stonegaze.formats.rulebook import rules, topic_of, topics

NAMES = asset_names("examples")
IN_FULL = {"gaze", "dr", "invisibility", "ethereal", "line-of-effect", "area", "aura", "cone", "emanation", "line"}


def rules_of(name):
    return [wish["rule"] for wish in toml_asset(f"examples/{name}.toml")["expect"] if "rule" in wish]


def event_of(example):
    return next(event for event in example.fight.events if event.id == example.event)


def ids_in(fight):
    return {fight.sheet(creature)["name"]: creature for creature in fight.creatures}


@pytest.mark.parametrize("name", NAMES)
def test_an_example_meets_its_expectations_and_stops_where_each_of_its_rules_shows(name, monkeypatch):
    scenario = read_scenario(asset(f"examples/{name}.toml"))
    with stage(scenario) as fight:
        assert list(unmet(scenario, fight)) == []
        # One fight serves all the rules of a file.
        monkeypatch.setattr(examples, "read_scenario", {asset(f"examples/{name}.toml"): scenario}.__getitem__)
        monkeypatch.setattr(examples, "stage", lambda _: fight)
        for rule in rules_of(name):
            example = open_example(rule)
            assert (example.rule, example.exact) == (rule, True)
            assert rule in event_of(example).rules


@pytest.mark.parametrize("name", NAMES)
def test_an_example_reads_in_french(name):
    document = toml_asset(f"examples/{name}.toml")
    own = [table["name"] for kind in ("creature", "spell") for table in document.get(kind, ())]
    own += [attack["name"] for table in document.get("creature", ()) for attack in table.get("attacks", ())]
    texts = [document["title"], document["goal"], *own]
    assert [text for text in texts if f"names.{text.lower()}" not in catalogue("fr")] == []


def test_every_topic_has_an_example_that_opens_on_one_of_its_rules():
    assert [topic.id for topic in topics() if topic_of(rules_of(topic.id)[0]) != topic.id] == []


def test_the_core_topics_have_an_example_for_every_rule():
    assert {rule.id for rule in rules() if topic_of(rule.id) in IN_FULL} - example_rules() == set()


def test_each_listed_rule_is_in_the_book_and_has_one_example():
    counts = Counter(rule for name in NAMES for rule in rules_of(name))
    assert counts == Counter(example_rules() & {rule.id for rule in rules()})


@pytest.mark.parametrize(
    ("wanted", "shown", "exact"), [("dr", "dr.subtracts", True), ("breath.saved-for-need", "breath.fills-area", False)]
)
def test_a_topic_opens_its_own_example_which_stands_in_for_a_rule_that_has_none(wanted, shown, exact):
    example = open_example(wanted)
    with example.fight:
        assert (example.rule, event_of(example).rule, example.exact) == (shown, shown, exact)


@pytest.mark.parametrize(
    ("rule", "kind", "creature"),
    [
        ("gaze.averted-eyes", events.GazeDodged, "Guard"),  # the roll, and not the choice of stance before it
        ("gaze.active-gaze", events.GazeMet, "Guard"),  # the exposure, and not the declared action
        ("gaze.save-dc", events.SaveRolled, "Guard"),  # it is only ever a term
        ("dr.bypass", events.Ruled, "Werewolf"),  # it sets another rule aside
        ("condition.prone", events.ConditionChanged, "Brute"),
        ("aura.follows-owner", events.TraitGained, "Guard"),  # as the aura moves, and not as the fight is set up
    ],
)
def test_it_stops_where_the_rule_decides(rule, kind, creature):
    example = open_example(rule)
    with example.fight as fight:
        event = event_of(example)
        assert (type(event), event.creatures[0]) == (kind, ids_in(fight)[creature])
        assert getattr(event, "gained", True)


@pytest.mark.parametrize(
    ("rule", "observer", "other", "level"),
    [
        ("ethereal.imperceptible", "Guard", "Phase spider", "unaware"),
        ("ethereal.perceives-material", "Spirit", "Guard", "seen"),
        ("invisibility.flour", "Squire", "Prowler", "located"),
        ("invisibility.can-also-hide", "Mage", "Prowler", "unaware"),
        ("invisibility.ethereal-unfindable", "Wolf", "Prowler", "unaware"),
        ("invisibility.incorporeal-invisible", "Wolf", "Spirit", "unaware"),
        ("scent.pinpoint-adjacent", "Wolf", "Prowler", "located"),
        ("scent.wind", "Wolf", "Prowler", "presence"),
        ("tremorsense.locates", "Beast", "Guard", "located"),
        ("tremorsense.movers-only", "Beast", "Scout", "unaware"),
    ],
)
def test_what_no_sheet_shows_is_as_the_goal_says(rule, observer, other, level):
    with open_example(rule).fight as fight:
        ids = ids_in(fight)
        assert fight.awareness(ids[observer], ids[other]) == level


@pytest.mark.parametrize(
    ("wanted", "hint"),
    [("gaze.vail", "gaze.veil"), ("etheral", "ethereal"), ("gaze.aimed", "unknown"), ([], "unknown")],
)
def test_an_unknown_id_is_refused_with_the_nearest(wanted, hint):
    with pytest.raises(InvalidValueError, match=hint):
        open_example(wanted)
