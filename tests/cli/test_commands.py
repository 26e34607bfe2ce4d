import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from stonegaze import Encounter

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_seeded_run_is_byte_identical_under_any_hash_seed(tmp_path):
    command = [sys.executable, "-m", "stonegaze", "run", "temple", "--seed", "1", "--json"]
    outputs = {
        subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, cwd=tmp_path, capture_output=True).stdout
        for seed in ("0", "1", "4242")
    }
    (output,) = outputs
    events = [json.loads(line) for line in output.splitlines()]
    assert all(event["rule"] for event in events)
    assert "fight-ended" in {event["type"] for event in events}


def test_a_run_can_be_explained_saved_checked_and_replayed(stonegaze, tmp_path):
    save = tmp_path / "fight.json"
    code, out, _ = stonegaze("run", "temple", "--seed", 2, "--explain", "--save", save)
    assert (code, "[d20.attack-roll]" in out, "The fight is over" in out) == (0, True, True)
    assert stonegaze("check", save)[0] == 0
    assert "come out the same" in stonegaze("replay", save)[1]


def test_a_run_on_another_map_places_the_sides_as_asked(stonegaze, tmp_path):
    (tmp_path / "hall.txt").write_text(("." * 24 + "\n") * 9)
    code, out, _ = stonegaze("run", "temple", "--map", tmp_path / "hall.txt", "--at", "heroes=22,4", "--json")
    changes = (change["new"] for line in out.splitlines() for change in json.loads(line)["changes"])
    first = next(part for part in changes if part and part["type"] == "position")
    assert (code, first["x"], first["y"]) == (0, 22, 4)


@pytest.mark.parametrize("light", ["bright", "shadowy", "moonlight", "dark"])
def test_a_run_takes_place_in_the_light_asked_for(stonegaze, tmp_path, light):
    placed = ("--at", "heroes=0,0", "--seed", 1, "--save", tmp_path / "fight.json")
    assert stonegaze("run", EXAMPLES / "silver.toml", "--light", light, *placed)[0] == 0
    with Encounter.load(tmp_path / "fight.json") as fight:
        assert fight.environment.light == light


def test_an_unknown_light_is_refused_with_the_choices(stonegaze):
    code, out, err = stonegaze("run", "temple", "--light", "dusk")
    assert (code, out, "moonlight" in err) == (2, "", True)


def test_the_rule_book_shows_code_only_for_built_rules(stonegaze):
    book = {rule["id"]: rule for rule in json.loads(stonegaze("rules", "--json")[1])}
    assert len(book) == 563
    assert "systems/gaze.py:gaze_dc" in book["gaze.save-dc"]["code"]
    assert book["ability.extraordinary-training"]["code"] == []
    assert "R09 Who is immune" in stonegaze("rules", "gaze.kin-immunity")[1]


def test_check_plays_a_scenarios_script_and_reports_what_it_did_not_expect(stonegaze, tmp_path):
    assert stonegaze("check", EXAMPLES / "silver.toml", "temple")[0] == 0
    wrong = tmp_path / "wrong.toml"
    wrong.write_text((EXAMPLES / "silver.toml").read_text().replace("hp = 3", "hp = 4"))
    code, _, err = stonegaze("check", wrong)
    assert (code, err) == (2, f"{wrong}: expected the hp of werewolf to be 4; got 3\n")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "", "`format = 1` is missing"),
        ("at = [1, 0]", "at = [9, 0]", "not a place on the 4 x 1 map"),
        ("at = [1, 0]", "at = [0, 0]", "already someone"),
        ('creature = "werewolf", side', 'creature = "wulf", side', "unknown creature 'wulf'"),
        ('"wield"', '"weild"', "did you mean 'wield'"),
        ('"end-turn", actor = "werewolf"', '"end-turn", actor = "fighter"', "not the turn of Fighter"),
        ("title", "titel", "unknown field `titel`"),
        ('["...."]', '["..?."]', "'?'"),
        ("[map]", "[map", "not valid TOML"),
    ],
)
def test_a_broken_scenario_gets_one_line_naming_the_file(stonegaze, tmp_path, old, new, message):
    path = tmp_path / "broken.toml"
    path.write_text((EXAMPLES / "silver.toml").read_text().replace(old, new))
    code, out, err = stonegaze("run", path, "--save", tmp_path / "out.json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"{path}: ")
    assert message in err
    assert not (tmp_path / "out.json").exists()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["run", "tempel"], "did you mean 'temple'"),
        (["run", "temple", "--map", "nowhere.dd2vtt"], "nowhere.dd2vtt: cannot be read"),
        (["run", "temple", "--at", "heroes"], "SIDE=X,Y"),
        (["run", "temple", "--at", "heros=1,1"], "did you mean 'heroes'"),
        (["rules", "gaze.rang"], "did you mean 'gaze.range'"),
    ],
)
def test_bad_arguments_are_explained(stonegaze, args, message):
    code, _, err = stonegaze(*args)
    assert (code, message in err) == (2, True)


def test_a_name_cannot_drive_the_terminal(stonegaze, tmp_path):
    path = tmp_path / "escape.toml"
    path.write_text(r"""
        format = 1
        map = { rows = [".."] }
        place = [
            { creature = "fighter", side = "a", at = [0, 0], name = "\u001b[2J{target}" },
            { creature = "skeleton", side = "b", at = [1, 0] },
        ]
    """)
    out = stonegaze("run", path, "--seed", 1)[1]
    assert "\x1b" not in out
    assert r"\x1b[2J{target} has initiative" in out


def test_a_run_seats_an_ai_on_every_side_or_on_one(stonegaze):
    def story(*ais):
        duel = "--party", "rogue", "--against", "ghoul", "--seed", 1
        return stonegaze("run", *duel, *(word for ai in ais for word in ("--ai", ai)))

    assert story("heroes=tactical") == story("monsters=simple", "tactical") != story()
    assert [story(ai)[0] for ai in ("clever", "gods=simple")] == [2, 2]


def test_the_version_is_that_of_the_project(stonegaze):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert stonegaze("--version") == (0, f"stonegaze {project['version']}\n", "")
