"""The options that `play`, `run`, `inspect` and `simulate` share."""

from pathlib import Path

import pytest

from stonegaze import FileError, Timeline, read_scenario, scenario_names, stage
from stonegaze.api.excerpts import as_scenario
from stonegaze.cli.fight_options import FightOptions, Light, MapReading, Portals

SAVE = Path(__file__).parents[1] / "data" / "save-format-1.json"


def test_options_give_back_the_flags_that_would_set_them():
    setup = FightOptions(against=["ogre", "wolf"], light=Light.DARK, reading=MapReading(Portals.DOOR, part="2"))
    expected = "--against ogre --against wolf --open-portals door --part 2 --light dark"
    assert (" ".join(map(str, setup.flags())), list(FightOptions().flags())) == (expected, [])


@pytest.mark.parametrize("name", scenario_names())
def test_any_scenario_can_be_fought_by_other_creatures(name):
    with stage(FightOptions(against=["wolf"], party=["rogue"]).scenario(name), seed=1) as fight:
        assert (len(fight.creatures), fight.over) == (2, False)


def test_an_objective_stays_while_all_that_it_names_does():
    assert FightOptions(against=["wolf"]).scenario("lodge").objective == read_scenario("lodge").objective


def test_a_fight_under_way_takes_no_other_creatures(tmp_path):
    with stage(SAVE.with_name("duel.toml"), seed=1) as fight:
        timeline = Timeline(fight)
        (tmp_path / "moment.toml").write_text(as_scenario(timeline, timeline.last), encoding="utf-8")
    with pytest.raises(FileError, match="a fight under way"):
        FightOptions(against=["wolf"]).scenario(str(tmp_path / "moment.toml"))


@pytest.mark.parametrize("command", ["play", "inspect"])
@pytest.mark.parametrize("option", [("--against", "wolf"), ("--switch", "dying_check=own-turn"), ("--seed", 0)])
def test_an_option_that_a_save_would_ignore_is_refused(stonegaze, tmp_path, command, option):
    code, _, err = stonegaze(command, SAVE, *option, "--screenshot", tmp_path / "picture.png")
    assert (code, "is a save" in err) == (2, True)
