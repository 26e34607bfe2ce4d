import ast
import locale
import re
from collections import Counter
from typing import get_args

import pytest
from arena import arena, dummy, start

from stonegaze import Attack, InvalidValueError, bestiary, components, events, scenario_names
from stonegaze.components import Trait
from stonegaze.components import words as vocabulary
from stonegaze.components.base import type_name
from stonegaze.formats.bundle import PACKAGE, asset_names, toml_asset
from stonegaze.formats.messages import LANGUAGES, Messages, catalogue, user_language
from stonegaze.formats.rulebook import rule_texts

ONE_WAY = {"names", "help", "errors", "agreement"}  # English needs none of these
FILES = sorted({name.partition(".")[0] for lang in LANGUAGES for name in asset_names(f"messages/{lang}")} - ONE_WAY)
EVENTS = {
    type_name(name): kind
    for name in events.__all__
    if issubclass(kind := getattr(events, name), events.Event) and kind is not events.Event
}
LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")


def sentences(lang, file):
    return {key: text for key, text in catalogue(lang).items() if key.startswith(f"{file}.")}


def slots(lang, file):
    words = Messages(lang)
    return {key: set(words.slots(key)) for key in sentences(lang, file)}


def without_french(names):
    return sorted({name for name in names if f"names.{name.lower()}" not in catalogue("fr")})


def literals(node):
    """The strings that an expression may give, where the source spells them out."""
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def literal_arguments(function, position):
    folders = (PACKAGE / folder for folder in ("api", "engine", "formats", "systems"))
    trees = (ast.parse(file.read_text(encoding="utf-8")) for folder in folders for file in folder.rglob("*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    wanted = (call for call in calls if getattr(call.func, "id", None) == function and len(call.args) > position)
    found = {text for call in wanted for text in literals(call.args[position])}
    assert found, f"no call to {function} was found"
    return found


def names_on(sheet):
    yield sheet["name"]
    for entry in (entry for place in ("wielded", "worn", "carried", "attacks") for entry in sheet.get(place, ())):
        yield entry if isinstance(entry, str) else entry.get("name") or entry["like"]
    yield from (feat.partition(" (")[0] for feat in sheet.get("feats", ()))
    yield from (trait[key] for trait in sheet.get("traits", ()) for key in ("name", "source") if key in trait)


def figures(text):
    """Its numbers and dice, each with the sign that touches it. French writes 1.5 as 1,5."""
    return Counter(figure.replace(",", ".") for figure in re.findall(r"[+-]?\d+(?:[.,d]\d+)?", text))


@pytest.mark.parametrize("file", FILES)
def test_french_has_the_keys_and_slots_of_english(file):
    assert slots("fr", file) == slots("en", file)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_names_are_filed_in_lower_case(lang):
    assert [key for key in sentences(lang, "names") if key != key.lower()] == []


def test_french_keeps_to_its_typography():
    texts = catalogue("fr") | toml_asset("rules/fr.toml")
    assert [key for key, text in texts.items() if re.search(r"'| [:;!?%»]|« ", text)] == []


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("file", ["events", "dice"])
def test_every_slot_is_a_field_or_property_of_its_event(lang, file):
    for key, names in slots(lang, file).items():
        kind = EVENTS[key.split(".")[1]]
        for name in (name.removeprefix("plus_") for name in names):
            assert name in kind.__struct_fields__ or isinstance(getattr(kind, name, None), property), (key, name)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_event_has_a_sentence(lang):
    worded = {key.split(".")[1] for key in sentences(lang, "events")}
    assert worded == EVENTS.keys() - {"ruled"}  # which is told in the words of its rule


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_refusal_has_a_sentence(lang):
    reasons = literal_arguments("IllegalActionError", 1)
    assert sorted(reason for reason in reasons if f"refusals.{reason}" not in catalogue(lang)) == []


@pytest.mark.parametrize("kind", ["item", "spell", "feat"])
def test_bundled_content_has_french_names(kind):
    files = (name for name in asset_names(".") if name.partition(".")[0] == f"{kind}s")
    entries = [entry for file in files for entry in toml_asset(f"{file}.toml")[kind]]
    assert without_french(name for entry in entries for name in (entry["name"], *entry.get("variants", ()))) == []


def test_bundled_creatures_and_all_they_have_have_french_names():
    sheets = [sheet for file in asset_names("bestiary") for sheet in toml_asset(f"bestiary/{file}.toml")["creature"]]
    assert len(sheets) == len(bestiary())
    assert without_french(name for sheet in sheets for name in names_on(sheet)) == []


@pytest.mark.parametrize("name", scenario_names())
def test_bundled_scenarios_have_a_french_title_goal_and_sides(name):
    scenario = toml_asset(f"scenarios/{name}.toml")
    assert without_french([scenario["title"], scenario["goal"], *(entry["side"] for entry in scenario["place"])]) == []


@pytest.mark.parametrize("kind", ["Statistic", "Size", "CreatureType", "BonusType", "DamageType", "Material"])
def test_the_vocabulary_has_french_names(kind):
    assert without_french(get_args(getattr(vocabulary, kind))) == []


def test_every_kind_of_trait_has_a_french_name():
    bases = Trait, components.Supernatural
    kinds = (kind for kind in vars(components).values() if isinstance(kind, type) and issubclass(kind, Trait))
    assert without_french(type_name(kind.__name__).replace("-", " ") for kind in kinds if kind not in bases) == []


def test_the_sources_of_terms_and_what_provokes_have_french_names():
    assert without_french(literal_arguments("Term", 2) | literal_arguments("provoke", 2)) == []


def test_the_french_rule_book_has_exactly_the_rules_of_the_catalogue():
    assert toml_asset("rules/fr.toml").keys() == rule_texts("en").keys()


def test_each_french_rule_keeps_the_figures_of_the_english():
    french = rule_texts("fr")
    assert [rule for rule, says in rule_texts("en").items() if figures(french[rule]) != figures(says)] == []


@pytest.mark.parametrize(
    ("name", "french"),
    [("Medusa", "Méduse"), ("Skeleton 2", "Squelette 2"), ("+1 longsword", "épée longue +1"), ("Odile 2", "Odile 2")],
)
def test_a_name_keeps_its_capital_and_its_number(name, french):
    assert Messages("fr").name(name) == french


@pytest.mark.parametrize(("lang", "verb"), [("en", "hits"), ("fr", "touche")])
def test_a_name_containing_braces_stays_text(lang, verb):
    fight = arena()
    attacker = fight.spawn(dummy(name="{target} {0"), at=(1, 1), side="heroes")
    target = fight.spawn(dummy(name="{attacker}}"), at=(2, 1), side="monsters")
    start(fight, attacker, target)
    fight.force_dice(15)
    log = fight.log(fight.do(Attack(attacker, target)), lang=lang)
    assert any(line.startswith("{target} {0 " + verb + " {attacker}} ") for line in log), log


@pytest.mark.parametrize("lang", ["de", "", "../en"])
def test_an_unknown_language_is_refused(lang):
    with pytest.raises(InvalidValueError, match="unknown language"):
        Messages(lang)


@pytest.mark.parametrize(
    ("environment", "system", "lang"),
    [
        ({"LANG": "fr_CA.UTF-8"}, None, "fr"),
        ({"LANG": "de_DE.UTF-8"}, "fr_FR", "en"),
        ({"LC_MESSAGES": "fr_FR", "LANG": "en_GB"}, None, "fr"),
        ({"LC_ALL": "C", "LC_MESSAGES": "fr_FR", "LANG": "fr_FR"}, None, "en"),
        ({"LC_ALL": "", "LANG": "fr_BE"}, None, "fr"),
        ({}, "French_France", "fr"),
        ({}, None, "en"),
    ],
)
def test_the_locale_picks_the_default_language(monkeypatch, environment, system, lang):
    for variable in LOCALE_VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    monkeypatch.setattr(locale, "getlocale", lambda: (system, None))
    assert user_language() == lang
