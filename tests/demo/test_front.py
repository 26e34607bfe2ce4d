"""The title screen and what it leads to, through real events."""

import json
import os

import pygame
import pytest
from visitors import Visitor

from stonegaze import scenario_names, stage
from stonegaze.api.campaign import Campaign
from stonegaze.demo import folders, window
from stonegaze.demo.front import saves
from stonegaze.demo.screen import screen
from stonegaze.demo.settings import Settings
from stonegaze.systems import turns
from stonegaze.systems.ai import tactical

DUEL = """format = 1
title = "Duel"
order = ["fighter", "skeleton"]
place = [
    { creature = "fighter", side = "heroes", at = [1, 1] },
    { creature = "skeleton", side = "monsters", at = [2, 1] },
]
map = { rows = [".....", ".....", "....."] }
"""


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    return path


@pytest.fixture
def opened(monkeypatch, stonegaze):
    """The page that a command would show."""

    def run(*arguments):
        pages = []
        monkeypatch.setattr(window, "show", lambda page, *_: pages.append(page))
        monkeypatch.setattr("stonegaze.demo.sounds.prepare", lambda settings: None)
        assert stonegaze(*arguments)[0] == 0
        return pages[0]

    return run


def close_window(visitor):
    visitor.post(pygame.QUIT)
    visitor.frame()
    assert not visitor.running


def test_every_page_of_the_title_opens_and_closes_and_quit_quits():
    visitor = Visitor()
    for item, page in (("settings", "SettingsPage"), ("help", "HelpPage"), ("rules", "Inspector")):
        visitor.tab_to(item)
        visitor.press("return")
        assert visitor.at == page
        visitor.press("escape")
        assert visitor.at == "TitlePage"
    visitor.click("quit")
    assert not visitor.running


def test_nothing_is_cut_short_in_french_in_the_smallest_window():
    visitor = Visitor("fr")
    cut = visitor.cut_short()
    for steps in ("settings", "back help", "controls", "dangers", "own", "back skirmish", "add_heroes", "character"):
        visitor.click(*(step.replace("_", " ") for step in steps.split()))
        cut += visitor.cut_short()
    assert (visitor.at, cut) == ("CharacterForm", [])


def test_settings_are_changed_by_mouse_or_keys_and_kept():
    visitor = Visitor(None)
    visitor.click("settings", "muted True", "language fr")
    assert "Réglages" in visitor.reads()
    visitor.tab_to("distances None")
    visitor.press("right", "right", "right", "return")
    again = Settings.load()
    assert (again.lang, again.unit, again.muted) == ("fr", "squares", True)
    visitor.click("back", "help")
    assert "pas de placement de 1\u00a0case" in visitor.reads()
    visitor.click("back", "settings", "reset")
    assert (Settings.load().language, Settings.load().muted) == (None, False)


def test_a_unit_and_a_language_chosen_in_mid_fight_reach_its_screen(duel):
    visitor = Visitor()
    visitor.drop(duel)
    visitor.wait_for_a_turn()
    visitor.press("escape", "s")
    assert "1.5 m step" in visitor.reads("distances metres", "back")
    visitor.click("settings")
    assert "Pas de 1\u00a0case" in visitor.reads("distances squares", "language fr", "back")
    close_window(visitor)


def test_a_damaged_settings_file_is_told_of_on_the_title():
    folders.keep(folders.settings_folder() / "settings.toml", b"volume = [")
    assert "could not be read" in Visitor().reads()


def test_a_magnified_window_takes_clicks_where_things_are_shown():
    visitor = Visitor(size=(1600, 900))
    visitor.click("settings", "magnification 125")
    x, y = visitor.pixel("back")
    assert x < 1280
    visitor.post(pygame.MOUSEBUTTONDOWN, pos=(x * 1.25, y * 1.25), button=pygame.BUTTON_LEFT)
    visitor.frame()
    assert visitor.at == "TitlePage"


def test_a_fight_left_half_way_is_continued_after_a_restart_and_forgotten_once_it_ends(duel):
    visitor = Visitor()
    assert "Continue" not in visitor.reads()
    visitor.drop(duel)
    visitor.wait_for_a_turn()
    visitor.press("space")
    visitor.wait_for_a_turn()
    left = visitor.page.match.fight.dumps()
    close_window(visitor)

    visitor = Visitor()
    assert "Duel, round 2" in visitor.reads()
    visitor.press("return")
    visitor.wait_for_a_turn()
    assert visitor.page.match.fight.dumps() == left
    assert visitor.page.sitting.retry is not None
    while not visitor.page.match.outcome:
        visitor.press("tab", "return")
        visitor.wait_for_a_turn()
        if not visitor.page.match.outcome:
            visitor.press("space")
            visitor.wait_for_a_turn()
    assert saves.saved_fights() == []
    close_window(visitor)


@pytest.mark.parametrize(("latest", "page"), [("campaign.json", "RoadPage"), ("saves/duel.json", "Screen")])
def test_continue_takes_up_whatever_was_played_last(duel, latest, page):
    with stage(duel) as fight:
        saves.autosave(fight, saves.Seating(title="Duel", people=("heroes",)))
    folders.keep(folders.data_folder() / "campaign.json", Campaign.new().dumps())
    os.utime(folders.data_folder() / latest, (2**32, 2**32))
    visitor = Visitor()
    visitor.press("return")
    assert visitor.at == page
    close_window(visitor)


def test_a_damaged_autosave_is_refused_by_name_and_kept():
    folders.keep(path := saves.save_path("Duel"), b'{"stonegaze": "save", "form')
    visitor = Visitor()
    visitor.click("continue")
    assert (visitor.at, str(path) in visitor.page.notice, path.exists()) == ("TitlePage", True, True)


def test_a_fight_goes_on_and_says_so_when_it_cannot_be_saved(duel, monkeypatch):
    monkeypatch.setenv("STONEGAZE_HOME", str(duel / "home"))
    visitor = Visitor()
    visitor.drop(duel)
    visitor.wait_for_a_turn()
    assert "could not be saved" in visitor.reads()
    close_window(visitor)


def test_encounters_lists_ours_and_the_players_and_opens_a_file_that_is_browsed_to(duel):
    folders.keep(own := folders.data_folder() / "skirmishes" / "own.toml", DUEL.encode())
    folders.keep(own.with_name("torn.toml"), b"format = ")
    visitor = Visitor()
    visitor.click("encounters")
    visitor.press(*["down"] * (len(scenario_names()) + 1))
    assert "not valid TOML" in visitor.reads()
    visitor.click("delete", "agree")
    assert [path.name for path in own.parent.iterdir()] == ["own.toml"]
    visitor.click("open")
    visitor.type(str(duel.parent))
    visitor.press("return")
    visitor.click("file duel.toml")
    assert visitor.page.sitting.title == "Duel"
    close_window(visitor)
    assert Settings.load().folder == str(duel.parent)


def test_the_command_lists_scenarios_and_opens_the_title_a_scenario_or_a_save(stonegaze, opened, duel):
    assert stonegaze("play", "--list") == (0, "".join(f"{name}\n" for name in scenario_names()), "")
    assert [type(opened(*arguments)).__name__ for arguments in ((), ("play",))] == ["TitlePage"] * 2
    assert opened("--lang", "fr").settings.lang == "fr"
    with stage(duel, seed=5) as fight:
        fight.save(save := duel.with_suffix(".json"))
    pages = [
        opened("play", save),
        opened("play", duel, "--ai", "simple"),
        opened("play", duel, "--ai", "heroes=simple"),
    ]
    assert [page.sitting.people for page in pages] == [("heroes",), ("heroes",), ()]
    assert (pages[0].match.fight.seed, pages[1].sitting.ai) == (5, {"monsters": "simple"})
    assert "is a save" in stonegaze("play", save, "--seed", 1)[2]
    for page in pages:
        page.match.fight.close()


def break_the_rules(monkeypatch):
    """For the fighter's command alone, which the history therefore lacks."""
    usual = turns.TurnStarted
    monkeypatch.setattr(turns, "TurnStarted", lambda who, *a, **k: usual(who, *a, **k) if who == 1 else 1 / 0)


def break_the_ai(monkeypatch):
    monkeypatch.setattr(tactical, "think", lambda *_: 1 / 0)


def break_the_screen(monkeypatch):
    monkeypatch.setattr(screen.Screen, "draw", lambda *_: 1 / 0)


@pytest.mark.parametrize("sabotage", [break_the_rules, break_the_ai, break_the_screen])
def test_an_unexpected_error_leaves_a_report_that_brings_it_back(duel, stonegaze, sabotage):
    visitor = Visitor(rescued=True)
    visitor.drop(duel)
    visitor.wait_for_a_turn()
    with pytest.MonkeyPatch.context() as patch:
        sabotage(patch)
        visitor.press("space")
        for _ in range(200):
            if visitor.at == "Screen":
                visitor.frame(2)
        (report,) = folders.files_in("errors", ".json")
        assert f"stonegaze replay {report}" in visitor.reads()
        assert str(report) in visitor.complaints[0]
        code, _, err = stonegaze("replay", report)
        assert (code, "ZeroDivisionError" in err, "happens again" in err) == (1, True, True)
    code, out, _ = stonegaze("replay", report)
    assert (code, "plays again without the error" in out) == (0, True)
    visitor.click("title", "continue")
    assert visitor.at == "Screen"
    close_window(visitor)


def test_a_report_can_ask_nothing_of_a_fight_but_to_be_played_or_read(duel, stonegaze, tmp_path):
    with stage(duel) as fight:
        report = {"stonegaze": "error-report", "format": 1, "version": "1", "error": "KeyError", "traceback": ""}
        report |= {"fight": json.loads(fight.dumps())}
    report["call"] = {"method": "save", "arguments": {"path": str(tmp_path / "written")}}
    (path := tmp_path / "report.json").write_text(json.dumps(report))
    code, _, err = stonegaze("replay", path)
    assert (code, "damaged" in err, (tmp_path / "written").exists()) == (2, True, False)
