"""Small files that once took the readers' time, memory or stack. scripts/check_limits.py has the large ones."""

import json
import os
import tracemalloc

import pytest
from arena import arena

from stonegaze import Encounter, FileError, read_creatures, read_scenario
from stonegaze.formats import content, expansion, files, saves

SCENARIO = 'format = 1\nmap = {map}\nplace = [{{ creature = {creature}, side = "a" }}]\n'


@pytest.fixture
def written(tmp_path):
    def written(text):
        (tmp_path / "file.toml").write_text(text, encoding="utf-8")
        return tmp_path / "file.toml"

    return written


def chain(length, trait, copies=1):
    links = (", ".join([trait % f"c{number + 1}"] * copies) for number in range(length))
    tables = (f'[[creature]]\nname = "c{n}"\nhp = 1\ntraits = [{traits}]\n' for n, traits in enumerate((*links, "")))
    return "format = 1\n" + "".join(tables)


SPAWN = '{ type = "create-spawn", creature = "%s" }'


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (chain(400, SPAWN), "48 levels"),
        (chain(8, SPAWN, copies=9), "500 tables"),
        ('format = 1\n[[item]]\nname = "bag"\ncontents = ["bag"]\n', "48 levels"),
    ],
    ids=["a long chain", "a wide tree", "a bag in itself"],
)
def test_names_cannot_stand_for_more_than_a_limit(written, monkeypatch, text, limit):
    monkeypatch.setattr(expansion, "TABLE_LIMIT", 500)
    with pytest.raises(FileError, match=f"limit of {limit}"):
        read_creatures(written(text))


def test_the_longest_chain_that_is_read_can_be_saved_and_loaded(written):
    with arena() as fight:
        fight.spawn(read_creatures(written(chain(15, SPAWN)))[0], at=(0, 0), side="a")
        Encounter.loads(fight.dumps()).close()
    with pytest.raises(FileError, match="48 levels"):
        read_creatures(written(chain(16, SPAWN)))


def test_the_limit_on_creatures_holds_in_content_and_in_saves(written, monkeypatch):
    with arena() as fight:
        for x in range(3):
            fight.spawn("bat", at=(x, 0), side="a")
        save = fight.dumps()
    for module in (content, saves):
        monkeypatch.setattr(module, "MAX_CREATURES", 2)
    with pytest.raises(FileError, match="limit of 2 creatures"):
        Encounter.loads(save)
    with pytest.raises(FileError, match=r"limit of 2 `..creature..` tables"):
        read_creatures(written(chain(2, SPAWN)))


def test_a_save_is_counted_before_it_is_decoded(monkeypatch):
    monkeypatch.setattr(files, "RECORD_LIMIT", 10)
    with pytest.raises(FileError, match="or 10 records"):
        Encounter.loads(json.dumps({"stonegaze": "save", "padding": [[]] * 10}))


def test_a_save_that_we_write_is_one_that_we_open(monkeypatch):
    monkeypatch.setattr(files, "RECORD_LIMIT", 10)
    monkeypatch.setattr(files, "VALUE_LIMIT", 10)
    with arena() as fight:
        for x in range(20):
            fight.spawn("bat", at=(x, 0), side="a")
        Encounter.loads(fight.dumps()).close()
        monkeypatch.setattr(saves, "MAP_LIMIT", 1000)
        with pytest.raises(FileError, match="limit of 1,000 bytes"):
            fight.dumps()


def test_a_small_file_takes_little_memory_whatever_the_limit(written):
    tracemalloc.start()
    files.read_bytes(written("#"), files.MAP_LIMIT)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2 * files.MEGABYTE


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_scenario_cannot_wait_on_a_pipe(written, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(FileError, match="a pipe or a device"):
        read_scenario(written(SCENARIO.format(map='"pipe"', creature='"bat"')))


def test_a_scenario_cannot_name_a_network_path(written, tmp_path):
    with pytest.raises(FileError, match="on another machine"):
        read_scenario(written(SCENARIO.format(map='"x"', creature=json.dumps(f"/{tmp_path.as_posix()}/a.toml"))))
