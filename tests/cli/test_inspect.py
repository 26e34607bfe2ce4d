"""`stonegaze inspect`, where there is no window."""

from stonegaze import Encounter

DUEL = """format = 1
map = { rows = ["....", "...."] }
place = [{ creature = "fighter", side = "heroes", at = [0, 0] }, { creature = "wolf", side = "b", at = [3, 1] }]
expect = [{ creature = "fighter", sheet = { nonlethal = 0 } }]
"""


def test_a_scenario_and_its_save_give_the_same_trace(stonegaze, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.toml").write_text(DUEL)
    stonegaze("run", "duel.toml", "--seed", 4, "--save", "duel.json")
    assert stonegaze("inspect", "duel.toml", "--seed", 4, "--html", "a.html")[0] == 0
    assert stonegaze("inspect", "duel.json", "--html", "b.html", "--screenshot", "b.png")[0] == 0
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
    assert (tmp_path / "b.png").read_bytes().startswith(b"\x89PNG")
    last = Encounter.load("duel.json")._ledger.last_event
    assert f"runs from 1 to {last}" in stonegaze("inspect", "duel.json", "--event", 9999)[2]
    code, _, complaint = stonegaze("inspect", "duel.json", "--rule", "gaze.range")
    assert (code, "never fires" in complaint) == (2, True)


def test_a_rule_opens_its_example_and_a_typo_is_caught(stonegaze, tmp_path):
    code, said, _ = stonegaze("inspect", "--rule", "gaze.averted-eyes", "--screenshot", tmp_path / "a.png")
    assert (code, said) == (0, "Stopped where gaze.averted-eyes decides.\n")
    assert "did you mean 'gaze.averted-eyes'" in stonegaze("inspect", "--rule", "gaze.avertd-eyes")[2]
