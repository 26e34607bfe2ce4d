import pytest
import typer

from stonegaze.cli import app
from stonegaze.cli.french import commands_of, paragraphs_of
from stonegaze.formats.messages import catalogue


def test_every_paragraph_of_help_has_its_french():
    parts = [part for command in commands_of(typer.main.get_command(app)) for part in (command, *command.params)]
    english = {paragraph for part in parts for paragraph in paragraphs_of(part.help)}
    assert len(english) > 40
    assert sorted(paragraph for paragraph in english if f"help.{paragraph}" not in catalogue("fr")) == []


@pytest.mark.parametrize(
    ("arguments", "french"),
    [
        (("--lang", "fr", "--help"), "Jouer dans une fenêtre."),
        (("import", "--help", "--lang=fr"), "--out DOSSIER"),
        (("--lang", "fr", "schema", "--help"), "schéma JSON"),
    ],
)
def test_help_is_french_on_request_headings_and_all(stonegaze, arguments, french):
    code, out, _ = stonegaze(*arguments)
    assert (code, french in out) == (0, True)
    assert [
        english for english in ("Usage:", "Options:", "[default", "required", "this message") if english in out
    ] == []
    assert "Show this message" in stonegaze("import", "--help")[1]


@pytest.mark.parametrize(
    ("arguments", "french"),
    [
        (("run", "--seed", "x"), "nombre entier"),
        (("import",), "il manque l’argument"),
        (("rules", "zzz"), "nom inconnu"),
        (("replay", "nowhere.json"), "ce fichier n’existe pas"),
    ],
)
def test_a_wrong_command_is_refused_in_french(stonegaze, arguments, french):
    code, out, err = stonegaze("--lang", "fr", *arguments)
    assert (code, out, french in err) == (2, "", True)
