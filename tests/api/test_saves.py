import json
from itertools import islice
from pathlib import Path

import pytest
from arena import arena, dummy

from stonegaze import Encounter, FileError, Grid, OpenDoor, play_out, replay, stage
from stonegaze.components import Component, Ethereal, Invisible
from stonegaze.rules import Plugin

SAVED = Path(__file__).parents[1] / "data" / "save-format-1.json"


def midway(commands=25):
    fight = stage("temple", seed=4)
    list(islice(play_out(fight), commands))
    return fight


@pytest.mark.parametrize("commands", [0, 7, 40])
def test_a_loaded_fight_goes_on_exactly_as_the_original(commands):
    fight = midway(commands)
    loaded = Encounter.loads(fight.dumps(), policies=fight.policies)
    assert loaded.dumps() == fight.dumps()
    assert list(play_out(loaded)) == list(play_out(fight))
    assert loaded.dumps() == fight.dumps()


def test_the_map_its_doors_and_the_switches_are_saved():
    fight = arena(".+.", "...", walls=[((0, 1), (1, 1), "glass")], range_penalty="uncapped")
    porter = fight.spawn(dummy(), at=(0, 0), side="a")
    fight.start()
    fight.do(OpenDoor(porter, 0))
    fight.edit_map(cells={(2, 1): "~"})
    loaded = Encounter.loads(fight.dumps())
    assert (loaded.grid, loaded.ruleset) == (fight.grid, fight.ruleset)
    assert (loaded.grid.doors[0].open, loaded.grid.rows[1]) == (True, "..~")


def test_a_stored_save_of_format_one_opens_and_plays_on():
    with Encounter.load(SAVED) as fight:
        assert fight.pending.kind == "eyes"
        fight.policies.clear()
        fight.answer("averted")
        list(play_out(fight))
        assert fight.over


def test_a_replay_agrees_or_says_where_it_diverges_and_the_save_still_opens(tmp_path):
    path = tmp_path / "fight.json"
    midway().save(path)
    save = json.loads(path.read_text())
    assert replay(path) == len(save["history"])
    save["history"][14]["command"] = {"type": "long-forgotten"}
    path.write_text(json.dumps(save))
    with pytest.raises(FileError, match=r"diverges at command 15 \(long-forgotten\)"):
        replay(path)
    assert Encounter.load(path).round > 0
    path.write_text(json.dumps({**json.loads(midway().dumps()), "seed": 5}))
    with pytest.raises(FileError, match=r"diverges at command \d+"):
        replay(path)


@pytest.mark.parametrize("limit", [0, 2])
def test_the_history_can_be_capped_or_off(limit, tmp_path):
    fight = Encounter(Grid.from_rows(["."]), history=limit)
    victim = fight.spawn(dummy(), at=(0, 0), side="a")
    for _ in range(5):
        fight.damage(victim, 1)
    fight.save(tmp_path / "fight.json")
    assert len(json.loads(fight.dumps()).get("history", [])) == limit
    assert len(fight.events) == max(1, limit)
    assert Encounter.load(tmp_path / "fight.json").sheet(victim)["hp"] == 95
    with pytest.raises(FileError, match=f"lacks the first {6 - limit} commands"):
        replay(tmp_path / "fight.json")


def without(save, entity, kind):
    save["entities"][entity] = [part for part in save["entities"][entity] if part["type"] != kind]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda save: save.update(format=2), "reads format 1"),
        (lambda save: save.pop("stonegaze"), "not a Stonegaze save"),
        (lambda save: save.pop("map"), "missing required field `map`"),
        (lambda save: save["ruleset"].update(dying_check=3), "dying_check"),
        (lambda save: save["map"].update(rows=["."]), "off the map|off the 1 x 1"),
        (lambda save: save["entities"]["1"].append({"type": "wings"}), "unknown component 'wings'"),
        (lambda save: without(save, "1", "position"), "creature 1 has no Position"),
        (lambda save: save["entities"].pop("2"), "carries an item that is not there"),
        (lambda save: save["entities"].pop("1"), "turn order does not list"),
    ],
)
def test_a_damaged_save_is_refused_by_name(damage, message, tmp_path):
    save = json.loads(midway(0).dumps())
    damage(save)
    (tmp_path / "bad.json").write_text(json.dumps(save))
    with pytest.raises(FileError, match=rf"bad\.json: .*({message})"):
        Encounter.load(tmp_path / "bad.json")


@pytest.mark.parametrize("text", ["", '{"stonegaze": "save", "form', "[" * 100, "[]"])
def test_what_is_no_save_is_refused(text):
    with pytest.raises(FileError, match="the save: "):
        Encounter.loads(text)


def test_a_loaded_fight_ends_a_condition_under_the_same_rule():
    fight = arena()
    spirit = fight.spawn(dummy(Ethereal()), at=(0, 0), side="a")
    assert Encounter.loads(fight.dumps()).remove(spirit, Ethereal) == fight.remove(spirit, Ethereal)


def test_a_fight_reloaded_before_every_command_has_the_events_of_one_played_straight():
    straight, fight = stage("crypt", seed=2), stage("crypt", seed=2)
    for events in islice(play_out(straight), 15):
        fight = Encounter.loads(fight.dumps(), policies=fight.policies)
        assert fight.do(fight.suggest()) == events


def test_timers_knowledge_and_dice_are_saved():
    fight = arena()
    victim, lurker = fight.spawn(dummy(), at=(0, 0), side="a"), fight.spawn(dummy(), at=(4, 0), side="b")
    fight.start(order=[victim, lurker])
    fight.add(lurker, Invisible())
    fight.apply(victim, "stunned", rounds=2)
    fight.force_dice(4)
    loaded = Encounter.loads(fight.dumps())
    assert loaded.awareness(victim, lurker) == fight.awareness(victim, lurker) != "seen"
    assert loaded.damage(victim, "9d6") == fight.damage(victim, "9d6")
    assert "stunned" in loaded.sheet(victim)["conditions"]
    assert loaded.advance(rounds=3) == fight.advance(rounds=3)
    assert "stunned" not in loaded.sheet(victim)["conditions"]


def test_a_hosts_registered_components_are_saved():
    class Purse(Component, frozen=True):
        coins: int

    (shop := Plugin("shop")).register(Purse)
    fight = Encounter(Grid.from_rows(["."]), plugins=[shop])
    buyer = fight.spawn(dummy(), at=(0, 0), side="a")
    fight.add(buyer, Purse(12))
    assert Encounter.loads(fight.dumps(), plugins=[shop]).get(buyer, Purse) == Purse(12)


def test_a_save_opens_and_replays_after_its_creature_and_map_files_have_changed(tmp_path):
    imp, room, level, save = (tmp_path / name for name in ("imp.toml", "room.txt", "level.toml", "fight.json"))
    imp.write_text('format = 1\n[[creature]]\nname = "Imp"\nhp = 30')
    room.write_text("#...\n....")
    level.write_text('format = 1\nmap = "room.txt"\nplace = [{ creature = "imp.toml", side = "a", at = [1, 0] }]')
    stage(level).save(save)
    imp.write_text('format = 1\n[[creature]]\nname = "Imp"\nhp = 1')
    room.unlink()
    loaded = Encounter.load(save, content=imp)
    assert (loaded.sheet(loaded.creatures[0])["hp"], loaded.grid.rows) == (30, ("#...", "...."))
    assert replay(save) > 0


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) // 2], "damaged.*truncated"),
        (lambda data: data.replace(b'"format":1', b'"format":2,"novelty":0'), "format is 2.*reads format 1"),
    ],
)
def test_a_truncated_or_newer_save_is_refused_and_left_as_it_was(tmp_path, spoil, message):
    (path := tmp_path / "fight.json").write_bytes(data := spoil(SAVED.read_bytes()))
    with pytest.raises(FileError, match=message):
        Encounter.load(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], data)


def test_a_save_that_fails_halfway_leaves_the_earlier_one(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "fight.json").write_text("earlier")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(FileError, match="no space left"):
        arena().save(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "earlier")
