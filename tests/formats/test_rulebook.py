import re

import pytest
from msgspec.structs import asdict

from stonegaze import InvalidValueError, Ruleset
from stonegaze.formats import rulebook
from stonegaze.formats.messages import LANGUAGES


def texts(lang):
    for ruling in rulebook.rulings(lang):
        yield from (ruling.title, ruling.problem, ruling.ruling, ruling.srd)
    yield from (topic.title for topic in rulebook.topics(lang))
    yield from (switch.meaning for switch in rulebook.switches(lang))


def found(text, lang="en"):
    return [rule.id for rule in rulebook.search(text, lang)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_ruling_is_worded_and_bears_on_rules_of_the_book(lang):
    rulings = rulebook.rulings(lang)
    assert [ruling.id for ruling in rulings] == [f"R{number:02}" for number in range(1, 48)]
    assert all(ruling.title and ruling.problem and ruling.ruling and ruling.rules for ruling in rulings)
    assert {rule for ruling in rulings for rule in ruling.rules} <= rulebook.rule_texts().keys()


def test_the_french_keeps_the_figures_of_the_english_and_its_own_typography():
    def figures(text):
        return sorted(figure.replace(",", ".") for figure in re.findall(r"[+-]?\d+(?:[.,]\d+)?", text))

    pairs = list(zip(texts("en"), texts("fr"), strict=True))
    assert [english for english, french in pairs if figures(english) != figures(french)] == []
    assert [english for english, french in pairs if len(english) > 20 and french in ("", english)] == []
    assert [french for _, french in pairs if re.search(r"'| [:;!?%»]|« ", french)] == []


def test_a_rule_gives_the_rulings_that_it_rests_on():
    (ruling,) = rulebook.rulings_on("range.penalty-cap", "fr")
    assert (ruling.id, ruling.switches) == ("R05", ("range_penalty",))
    assert ruling.srd == "Le malus croît jusqu’à -18."
    assert rulebook.rulings_on("a-host.own-rule") == []


def test_topics_follow_the_catalogue():
    topics = rulebook.topics("fr")
    assert (topics[0].id, topics[-1].id) == ("ability", "d20")
    assert rulebook.Topic("dr", "Réduction des dégâts") in topics


def test_every_switch_has_its_values_and_its_ruling():
    switches = {switch.name: switch for switch in rulebook.switches()}
    assert {name: switch.default for name, switch in switches.items()} == asdict(Ruleset())
    assert (switches["gaze_kin_immunity"].values, switches["gaze_kin_immunity"].ruling) == ((True, False), "R09")
    assert (switches["negative_level_hp"].values, switches["negative_level_hp"].ruling) == ((5, 0), "R19")


def test_the_srd_preset_and_its_differences_account_for_every_other_reading():
    flipped = {switch.ruling for switch in rulebook.switches() if getattr(Ruleset.srd(), switch.name) != switch.default}
    left = {ruling.id for ruling in rulebook.srd_differences()}
    assert flipped == {"R01", "R05", "R06", "R16", "R44"}
    assert flipped | left == {ruling.id for ruling in rulebook.rulings() if ruling.srd}
    assert flipped & left == {"R01"}  # no switch makes a fireball spread and leaves a burst alone
    assert "R27" in left  # it has a switch, but for another question


def test_search_finds_ids_topics_and_words_whatever_the_case_and_accents():
    assert found(" GAZE.Kin-Immunity ") == ["gaze.kin-immunity"]
    assert found("line")[:2] == ["line.straight", "line.partial-overlap"]
    assert found("REDUCTION degats", "fr")[0].startswith("dr.")
    assert found("ligne d'effet", "fr") == found("Ligne d’effet", "fr") != []
    assert "gaze.image-is-harmless" in found("mirror gaze")
    assert found("mirror .*") == []
    assert found("") == list(rulebook.rule_texts())


@pytest.mark.parametrize("ask", [rulebook.rules, rulebook.rulings, rulebook.topics, rulebook.switches])
def test_an_unknown_language_is_refused(ask):
    with pytest.raises(InvalidValueError, match="unknown language"):
        ask("de")
