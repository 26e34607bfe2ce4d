"""A moment, written as a scenario, is the same moment when it is staged."""

import pytest

from stonegaze import Attack, Creature, Encounter, EndTurn, FileError, Grid, Move, defer, read_scenario, stage
from stonegaze.api.excerpts import as_scenario, as_test
from stonegaze.api.expectations import unmet
from stonegaze.api.playing import play_out
from stonegaze.api.replay import retraced
from stonegaze.api.timeline import Timeline
from stonegaze.components import Abilities

AWKWARD = "O'Neil ''' \"x\" \\ é\x7f"


def duel(seed=2, **options):
    fight = Encounter(Grid.from_rows(["......", "..#...", "......"], [((4, 0), (4, 1))]), seed=seed, **options)
    hero = fight.spawn("fighter", at=(0, 0), side="heroes", name=AWKWARD)
    wolves = [fight.spawn("wolf", at=at, side="monsters") for at in ((1, 0), (0, 1))]
    fight.start([hero, *wolves])
    return fight, hero, wolves


def written(tmp_path, text):
    (tmp_path / "moment.toml").write_text(text, encoding="utf-8")
    return read_scenario(tmp_path / "moment.toml")


def sheets(fight):
    return [(fight.position(creature), fight.sheet(creature)) for creature in fight.creatures]


def test_every_command_of_a_fight_makes_a_test_that_holds(tmp_path):
    fight, *_ = duel()
    list(play_out(fight))
    timeline = Timeline(fight)
    for span in (span for span in timeline.phases if span.round):
        scenario = written(tmp_path, as_test(timeline, span.last))
        with stage(scenario, seed=99) as again:
            assert list(unmet(scenario, again)) == []
            assert sheets(again) == sheets(timeline.at(timeline.resting_point(span.last)))


def test_other_dice_break_the_test(tmp_path):
    fight, hero, wolves = duel()
    fight.force_dice(15, 4)
    fight.do(Attack(hero, wolves[1]))
    text = as_test(timeline := Timeline(fight), timeline.last)
    assert "dice = [15, 4" in text
    assert f'target = "#{wolves[1]}"' in text  # two are called Wolf
    scenario = written(tmp_path, text.replace("dice = [15", "dice = [1"))
    with stage(scenario) as again:
        assert any("the hp of #" in fault for fault in unmet(scenario, again))


def test_a_persons_answer_is_part_of_the_script(tmp_path):
    fight, hero, _ = duel(policies={"monsters": defer})
    fight.do(Move(hero, to=(3, 2)))
    while fight.pending:
        fight.answer(next(option for option in fight.pending.options if option != fight.pending.default))
    scenario = written(tmp_path, as_test(timeline := Timeline(fight), timeline.last))
    with stage(scenario) as again:
        assert not any(event.rule == "d20.attack-roll" for event in again.events)
        assert sheets(again) == sheets(fight)


def test_a_command_that_toml_cannot_hold_leaves_the_state_after_it(tmp_path):
    fight, *_ = duel()
    fight.spawn(Creature(name="Statue", hp=9, abilities=Abilities(con=None)), at=(5, 2), side="monsters")
    with stage(written(tmp_path, as_test(timeline := Timeline(fight), timeline.last))) as again:
        assert sheets(again) == sheets(fight)


def test_a_scenario_plays_on_from_its_moment_but_not_on_another_map(tmp_path):
    fight, hero, wolves = duel()
    fight.edit_map(cells={(5, 2): "f"})
    fight.do(EndTurn(hero))
    scenario = written(tmp_path, as_scenario(timeline := Timeline(fight), timeline.last))
    with stage(scenario) as again:
        assert (again.current, again.grid, scenario.player) == (wolves[0], fight.grid, "heroes")
        list(play_out(again))
        assert again.over
    with pytest.raises(FileError, match="fight under way"):
        stage(scenario, grid=Grid.from_rows(["..."]))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"0": [', '"0": ', "the state is damaged"),
        ('"type": "health"', '"type": "helth"', "did you mean 'health'"),
        ('"x": 1', '"x": 70', "off the map"),
        ("format = 1", 'format = 1\norder = ["Wolf"]', "leave out `place` and `order`"),
    ],
)
def test_a_damaged_state_is_refused(tmp_path, old, new, message):
    timeline = Timeline(duel()[0])
    with pytest.raises(FileError, match=message):
        stage(written(tmp_path, as_scenario(timeline, timeline.last).replace(old, new)))


def test_a_loaded_fight_gets_its_events_back_unless_its_history_is_capped():
    for history, whole in ((None, True), (2, False)):
        fight, *_ = duel(history=history)
        list(play_out(fight))
        loaded = Encounter.loads(fight.dumps())
        assert loaded.events == []
        assert retraced(loaded).events == (fight.events if whole else [])
