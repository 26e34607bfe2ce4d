"""French that is made rather than looked up: errors, agreement, plurals and lengths."""

import ast
import re

import pytest
from arena import arena, dummy, start

from stonegaze import Move, StonegazeError, bestiary, read_map, read_scenario, stage
from stonegaze.formats.bundle import PACKAGE
from stonegaze.formats.lengths import lengths_in
from stonegaze.formats.messages import LANGUAGES, Messages, catalogue
from stonegaze.formats.mistakes import worded
from stonegaze.formats.rewording import in_french
from stonegaze.formats.rulebook import rule_texts

# Where a user's file or option is refused. Elsewhere an error is a programmer's, and stays in English.
FACING_USERS = (
    *("cli/*.py", "components/*.py", "formats/**/*.py", "api/replay.py", "api/snapshots.py", "api/staging.py"),
    *("engine/dice.py", "engine/geometry/layout.py", "systems/objectives.py", "systems/spawning.py"),
)
ERRORS = ("StonegazeError", "InvalidValueError", "FileError")
PATTERNS = {key.removeprefix("errors."): text for key, text in catalogue("fr").items() if key.startswith("errors.")}


def plain(text):
    return re.sub("[\u00a0\u202f]", " ", text)


def raised_sentences():
    """Each error that is spelt out in the source, with a 7 wherever a value goes."""
    for path in (path for pattern in FACING_USERS for path in PACKAGE.glob(pattern)):
        source = path.read_text(encoding="utf-8")
        for call in ast.walk(ast.parse(source)) if any(f"{name}(" in source for name in ERRORS) else ():
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ERRORS and call.args:
                parts = call.args[0].values if isinstance(call.args[0], ast.JoinedStr) else call.args[:1]
                yield "".join(part.value if isinstance(part, ast.Constant) else "7" for part in parts)


def test_every_error_that_a_user_can_meet_has_its_french():
    sentences = [text for text in raised_sentences() if re.search("[a-z]", text)]
    assert len(sentences) > 100
    english = re.compile(r"\b(?:the|is|of|with|has|and|must|got|cannot|not)\b(?![`\"=-])")
    assert [text for text in sentences if in_french(text) == text or english.search(in_french(text))] == []


def test_a_french_pattern_takes_only_gaps_that_its_english_has():
    gaps = {english: len(re.findall(r"\{\*?\}", english)) for english in PATTERNS}
    used = {english: set(map(int, re.findall(r"\{(\d)", french))) for english, french in PATTERNS.items()}
    assert [english for english in PATTERNS if not used[english] <= set(range(gaps[english]))] == []
    # A gap may be left out only for English's own grammar, so a sentence to be reworded never is.
    starred = {e: {n for n, gap in enumerate(re.findall(r"\{\*?\}", e)) if "*" in gap} for e in PATTERNS}
    assert [english for english in PATTERNS if not starred[english] <= used[english]] == []


@pytest.mark.parametrize(
    ("text", "read", "french"),
    [
        (None, read_map, "lecture impossible : ce fichier n’existe pas"),
        ("", read_map, "le fichier est vide ; une carte est au format Universal VTT"),
        ('format = 1\nrows = ["...", ".."]', read_map, "la ligne 1 de la carte a 2 cases, mais la ligne 0 en a 3"),
        ("format = 1\nplace = [", read_scenario, "valeur incorrecte (à la fin du fichier)"),
        (
            'format = 1\nplace = [{ creature = "ogre", side = "a", at = [0, 0] }]\nmap = { rows = ["#.", ".."] }',
            stage,
            "Ogre",
        ),
    ],
)
def test_a_bad_file_is_refused_in_french_and_its_name_is_kept(tmp_path, text, read, french):
    path = tmp_path / "the map (1).toml"
    if text is not None:
        path.write_text(text)
    with pytest.raises(StonegazeError) as refusal:
        read(path)
    said = plain(worded(refusal.value, "fr"))
    assert said.startswith(f"{path} : ")
    assert french in said
    assert not re.search(r"\b(?:the|is|cannot|no room)\b", said.removeprefix(str(path)))


def test_what_has_no_pattern_stays_as_it_is_and_large_numbers_are_french():
    assert in_french("a: b; c\nd") == "a: b; c\nd"
    assert (
        plain(in_french("it holds more than the limit of 5,000 creatures")) == "il dépasse la limite de 5 000 créatures"
    )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_sentence_dodges_a_plural_or_gives_a_distance_without_its_unit(lang):
    sentences = {key: text for key, text in catalogue(lang).items() if not key.startswith(("errors.", "names."))}
    assert [key for key, text in sentences.items() if re.search(r"\w\((?:s|e|x|es)\)", text)] == []
    assert [key for key, text in sentences.items() if re.search(r"\{(?:distance|squares)\}", text)] == []


@pytest.mark.parametrize(
    ("lang", "counts"),
    [("en", ["0 files", "1 file", "2 files"]), ("fr", ["0 fichier écrit", "1 fichier écrit", "2 fichiers écrits"])],
)
def test_each_language_has_its_own_rule_for_plurals(lang, counts):
    for count, words in enumerate(counts):
        assert f"{words} " in Messages(lang)("import.wrote", count=count, folder="x")


@pytest.mark.parametrize(
    ("creature", "line"),
    [
        ("medusa", "Méduse est étourdie."),
        ("troll", "Troll est étourdi."),
        (dummy(name="Camille"), "Camille subit l’état « étourdi »."),
    ],
)
def test_a_condition_agrees_with_a_creature_whose_gender_is_known(creature, line):
    fight = arena()
    who = fight.spawn(creature, at=(1, 1), side="monsters")
    assert line in map(plain, fight.log(fight.apply(who, "stunned", rounds=1), lang="fr"))


def test_every_bundled_creature_has_a_gender():
    say = Messages("fr")
    names = {re.sub(r" de niveau \d+", "", say.name(name).lower()) for name in bestiary()}
    assert sorted(name for name in names if f"agreement.gender.{name}" not in say) == []


@pytest.mark.parametrize(("name", "said"), [("Ogre", "celle d’Ogre."), ("Harpie", "celle de Harpie.")])
def test_de_is_elided_before_a_vowel(name, said):
    assert Messages("fr")("events.wills-opposed", creature="Troll", giver=name).endswith(said)


def test_terms_joined_in_a_damage_reduction_are_each_french():
    assert [Messages("fr").name(each) for each in ("silver and magic", "Tom and Jerry")] == [
        "argent et magie",
        "Tom and Jerry",
    ]


@pytest.mark.parametrize(
    ("lang", "unit", "refusal", "rule"),
    [
        ("en", None, "can cover 12 squares", "6 squares"),
        ("en", "feet", "can cover 60 ft", "30 ft"),
        ("en", "metres", "can cover 18 m", "9 m"),
        ("fr", "metres", "parcourir 18 m", "9 m"),
        ("fr", "feet", "parcourir 60 pieds", "30 pieds"),
    ],
)
def test_the_unit_reaches_refusals_and_the_rule_book(lang, unit, refusal, rule):
    fight = arena()
    mover = fight.spawn(dummy(), at=(0, 0), side="heroes")
    start(fight, mover, fight.spawn(dummy(), at=(0, 11), side="monsters"))
    with lengths_in(unit):
        assert refusal in plain(str(fight.refusal(Move(mover, to=(19, 11)), lang=lang)))
        assert rule in plain(rule_texts(lang)["gaze.range"])
        assert ("1.5 m step" in Messages("en")("refusals.one-square-only")) == (unit == "metres")


@pytest.mark.parametrize(
    ("name", "french"),
    [
        ("+3 cold iron glaive", "coutille en fer froid +3"),
        ("Masterwork sling", "Fronde de maître"),
        ("Old sling", "Old sling"),
    ],
)
def test_any_improved_item_of_ours_has_a_french_name(name, french):
    assert Messages("fr").name(name) == french
