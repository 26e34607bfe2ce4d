"""Setting up a skirmish, through real events."""

import threading

import pygame
import pytest
from msgspec.structs import replace
from visitors import Visitor

from stonegaze import read_scenario, simulate, stage
from stonegaze.demo import folders
from stonegaze.demo.front import shelf
from stonegaze.demo.front.skirmish import difficulty, recruits
from stonegaze.demo.front.skirmish.lineup import Lineup
from stonegaze.demo.front.skirmish.scenario_file import scenario_text

BLOCK = """Bog Troll
Large Giant
Hit Dice: 6d8+36 (63 hp)
Initiative: +2
Speed: 30 ft. (6 squares)
Armor Class: 16 (-1 size, +2 Dex, +5 natural), touch 11, flat-footed 14
Base Attack/Grapple: +4/+14
Attack: Claw +9 melee (1d6+6)
Full Attack: 2 claws +9 melee (1d6+6)
Special Qualities: Darkvision 90 ft., swamp lore
Saves: Fort +11, Ref +4, Will +3
Abilities: Str 23, Dex 14, Con 23, Int 6, Wis 9, Cha 6
Challenge Rating: 5
"""
BLOCKS = BLOCK + "\n" + BLOCK.replace("Bog", "Torn").replace("6d8+36 (63 hp)", "lots")


@pytest.fixture
def visitor():
    visitor = Visitor()
    visitor.click("skirmish")
    yield visitor
    visitor.post(pygame.QUIT)
    visitor.frame()


def cast(page):
    return [(member.creature.name, member.side, member.at) for member in page.bench.lineup.named]


def test_with_the_mouse_alone_a_skirmish_is_set_up_saved_and_fought(visitor):
    visitor.click("empty monsters", "fight")
    assert "two sides" in visitor.page.notice
    visitor.click("add monsters", "row 1", "add", "add", "done", "remove 3", "monsters person")
    visitor.drag(visitor.pixel((5, 6)), visitor.pixel((8, 7)))
    visitor.click((4, 5), (0, 0))
    assert "cannot stand there" in visitor.page.notice
    visitor.click((2, 2), "tool light", "tool save", "agree")
    planned = cast(visitor.page)
    assert planned[:2] == [("Fighter", "heroes", (8, 7)), ("Rogue", "heroes", (2, 2))]
    assert [side for _, side, _ in planned] == ["heroes"] * 3 + ["monsters"] * 2
    saved = read_scenario(*shelf.skirmish_files())
    assert [(each.creature.name, each.side, each.at) for each in saved.entrants] == planned
    assert (saved.played_by, saved.environment.light) == ({"heroes": "person", "monsters": "person"}, "shadowy")
    visitor.click("fight")
    fight = visitor.page.match.fight
    assert [
        fight.position(creature)[:2] for creature in fight.creatures if fight.sheet(creature)["name"] == "Rogue"
    ] == [(2, 2)]
    assert visitor.page.sitting.people == ("heroes", "monsters")


def test_with_the_keys_alone_a_creature_is_added_and_moved_and_it_is_all_there_next_time(visitor):
    visitor.press("2")
    visitor.type("medu")
    visitor.press("return", "escape")
    assert cast(visitor.page)[-1][:2] == ("Medusa", "monsters")
    visitor.tab_to("heroes person")
    visitor.press("down", "return", "right", "right", "up", "return")
    assert cast(visitor.page)[0] == ("Fighter", "heroes", (7, 5))
    visitor.press("delete")
    assert cast(visitor.page)[0][0] == "Rogue"
    visitor.press("z")
    planned = cast(visitor.page)
    assert planned[0] == ("Fighter", "heroes", (7, 5))
    visitor.press("escape", "return")
    assert cast(visitor.page) == planned


def test_a_pasted_stat_block_gets_its_report_joins_the_fight_and_is_kept(visitor, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "")
    visitor.press("ctrl v")
    assert "no text to paste" in visitor.page.notice
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: BLOCKS)
    visitor.press("ctrl v")
    report = visitor.reads()
    assert "1 creature read, 1 block not read" in report
    assert "Kept as text: swamp lore" in report
    visitor.click("add", "row 1")
    assert "hit dice line cannot be read" in visitor.reads()
    visitor.click("done", "tool save", "agree")
    assert [each.creature.name for each in recruits.kept()[0]] == ["Bog Troll"]
    folders.files_in("creatures", ".toml")[0].unlink()
    with stage(*shelf.skirmish_files()) as fight:
        assert ("Bog Troll", 63, 16) in [(s["name"], s["hp"], s["ac"]) for s in map(fight.sheet, fight.creatures)]


def test_a_character_is_copied_into_the_form_and_keeps_its_totals(visitor):
    visitor.click("add heroes", "character")
    visitor.type("Maëlle")
    visitor.tab_to("hp")
    visitor.press("5", "8", "return", "right", "right")
    visitor.click("saves will minus", "damage 0 plus", "add spells")
    visitor.type("bless")
    visitor.press("return")
    visitor.click("damage 0")
    visitor.type("x")
    visitor.click("keep")
    assert "no roll of dice" in visitor.page.notice
    visitor.press("backspace", "ctrl s", "return")
    visitor.click("edit", "hp plus", "keep", "done")
    with stage(visitor.page.bench.lineup.scenario()) as fight:
        sheet = next(sheet for sheet in map(fight.sheet, fight.creatures) if sheet["name"] == "Maëlle")
    assert (sheet["side"], sheet["hp"], sheet["ac"], sheet["saves"]["will"]) == ("heroes", 59, 21, 1)
    assert (sheet["attacks"][0]["damage"], sheet["spells"][0]["name"]) == ("1d8+4", "bless")
    assert len(folders.files_in("party", ".toml")) == 1


def test_a_dropped_map_is_read_with_a_legend_and_one_too_small_changes_nothing(visitor, tmp_path):
    before, page = visitor.page.bench.lineup, visitor.page
    (tiny := tmp_path / "tiny.txt").write_text("#####\n#...#\n#...#\n#####\n")
    visitor.drop(tiny)
    visitor.press("return")
    assert ("no room" in visitor.page.notice, page.bench.lineup) == (True, before)
    (hall := tmp_path / "hall.txt").write_text(
        "\n".join(["#" * 18, *["#" + "." * 8 + "§" + "." * 7 + "#", "#" + "." * 16 + "#"] * 3, "#" * 18])
    )
    visitor.drop(hall)
    assert "unknown symbol" in visitor.reads()
    visitor.type("§=wall")
    visitor.press("return", "return")
    assert (visitor.page, page.bench.lineup.grid.rows[1][9]) == (page, "#")
    stage(page.bench.lineup.scenario()).close()


def test_how_hard_shows_the_simulated_rate_and_the_window_goes_on_meanwhile(visitor, monkeypatch):
    may_begin = threading.Event()
    monkeypatch.setattr(difficulty, "RUNS", 2)
    monkeypatch.setattr(difficulty, "simulate", lambda *a, **k: may_begin.wait() and simulate(*a, jobs=1, **k))
    visitor.click("empty monsters", "heroes simple", "monsters simple", "add monsters")
    visitor.type("bat")
    visitor.press("return", "escape", "d")
    assert "being played" in visitor.reads()
    may_begin.set()
    visitor.page.trial._thread.join()
    shown = visitor.reads().splitlines()
    assert {"100%", "Easy", "2 of 2 fights played"} <= set(shown)


def test_a_saved_skirmish_holds_any_creature_whole_even_under_a_bundled_name(tmp_path):
    lineup = Lineup.of(shelf.scenario("forge"), "tactical")
    vampire = recruits.bundled()["vampire"].creature
    for creature in (vampire, replace(vampire, hp=1), replace(vampire, name='"\n]')):
        lineup = lineup.joined_by(creature, "monsters")
    (path := tmp_path / "own.toml").write_text(scenario_text(lineup), encoding="utf-8")
    again = read_scenario(path)
    assert (again.entrants, again.grid, again.environment) == (lineup.named, lineup.grid, lineup.environment)


def test_a_number_that_is_part_of_a_name_is_kept():
    lineup, ogre = Lineup.of(shelf.scenario("forge"), "tactical"), recruits.bundled()["ogre"].creature
    names = ["Agent 47", "Golem 3", "Golem 2", "Twin", "Twin"]
    for name in names:
        lineup = lineup.joined_by(replace(ogre, name=name), "monsters")
    again = Lineup.of(lineup.scenario(), "tactical")
    assert [member.creature.name for member in again.members[-5:]] == names


def test_watching_a_skirmish_leaves_alone_what_a_saved_one_is_begun_again_from(visitor):
    visitor.click("fight")
    visitor.press("escape", "q")
    (source,) = folders.files_in("saves", ".toml")
    played = source.read_bytes()
    visitor.click("heroes simple", "fight")
    assert visitor.page.sitting.people == ()
    assert source.read_bytes() == played
