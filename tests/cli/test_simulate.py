import csv
import json
import shlex
from pathlib import Path

import pytest

from stonegaze.api.simulation import batches

DUEL = Path(__file__).parents[1] / "data" / "duel.toml"
QUICK = ("simulate", DUEL, "--jobs", 1, "--runs")


def test_the_printed_commands_play_the_very_fights_that_they_name(stonegaze):
    changes = "--versus-wield", "Ann=+1 greatsword", "--versus-switch", "dying-check=own-turn"
    code, out, err = stonegaze(*QUICK, 3, "--seed", 40, "--light", "shadowy", *changes)
    result = json.loads(stonegaze(*QUICK, 3, "--seed", 40, "--light", "shadowy", *changes, "--json")[1])
    assert (code, err) == (0, "")
    assert out.index("Bob: swagger") < out.index("Winner")
    commands = [shlex.split(line) for line in out.splitlines() if "stonegaze inspect" in line]
    named = [each[key] for each in (result, result["versus"]) for key in ("typical", "worst")]
    assert ["--wield" in command for command in commands] == [False, False, True, True]
    for command, fight in zip(commands, named, strict=True):
        events = [json.loads(line) for line in stonegaze("run", *command[2:], "--json")[1].splitlines()]
        assert (events[-1]["winner"], events[-1]["round"]) == (fight["winner"], fight["rounds"])
        damage = sum(event["amount"] for event in events if event["type"] == "damaged")
        assert damage == fight["damage_taken"] + fight["damage_dealt"]


def test_ctrl_c_leaves_the_results_so_far_in_every_file(stonegaze, monkeypatch, tmp_path):
    play = batches.play_bout

    def interrupted(setup, seed):
        if seed == 4:
            raise KeyboardInterrupt
        return play(setup, seed)

    monkeypatch.setattr(batches, "play_bout", interrupted)
    files = [tmp_path / name for name in ("figures.csv", "fights.csv", "chart.svg")]
    code, out, err = stonegaze(*QUICK, 50, "--json", "--csv", files[0], "--fights", files[1], "--chart", files[2])
    figures, fights = (list(csv.DictReader(file.read_text("utf-8-sig").splitlines())) for file in files[:2])
    assert (code, json.loads(out)["runs"], err) == (130, 3, "Stopped after 3 of 50 fights.\n")
    assert [row["seed"] for row in fights] == ["1", "2", "3"]
    assert [row["value"] for row in figures if row["measure"] == "runs"] == ["3"]
    assert "Duel: 3 fights" in files[2].read_text("utf-8")


def test_the_report_speaks_french_and_keeps_escapes_out_of_the_terminal(stonegaze, tmp_path):
    (path := tmp_path / "duel.toml").write_text(DUEL.read_text().replace("Bob", r"Bob\u001b[2J"))
    code, out, _ = stonegaze("simulate", path, "--jobs", 1, "--runs", 2, "--lang", "fr")
    assert (code, "\x1b" in out, "Combat typique" in out, r"Bob\x1b[2J" in out) == (0, False, True, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--runs", 0), "`runs` is a whole number"),
        (("--switch", "dying_check"), "such as dying_check=own-turn"),
        (("--csv", "no/such/folder.csv", "--runs", 10**9), "its folder does not exist"),
        (("--chart", ".", "--runs", 10**9), "it is a folder"),
    ],
)
def test_bad_options_are_refused_before_any_fight(stonegaze, options, cause):
    code, out, err = stonegaze("simulate", DUEL, *options)
    assert (code, out, cause in err) == (2, "", True), err
