"""Who plays at the window, and the ways out of a fight."""

import json
from math import inf

import pygame
import pytest
from visitors import Player

from stonegaze import Attack, Encounter, read_scenario
from stonegaze.demo.page import Page
from stonegaze.demo.screen.screen import Screen
from stonegaze.demo.screen.sitting import Sitting

BOTH = ("heroes", "monsters")


class Blank(Page):
    def draw(self, surface):
        pass


def test_two_people_take_turns_with_no_curtain_while_nothing_is_hidden(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)}, people=BOTH)
    player.press("space")
    assert (player.match.side, player.match.hero) == ("monsters", player.id("Ogre"))
    player.click((8, 3))
    assert player.position("Ogre") == (8, 3)


def test_a_curtain_keeps_an_invisible_creature_from_the_other_person(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"invisible stalker": (11, 3)}, people=BOTH)
    player.press("space")
    assert "Next to play: Monsters" in player.reads()
    assert player.match.side == "heroes"
    player.press("space")
    assert player.match.hero == player.id("Invisible stalker")


def test_with_nobody_playing_the_fight_is_watched_to_its_end(sit_down):
    ends = []
    player = sit_down({"fighter": (1, 3)}, {"skeleton": (3, 3)}, people=(), on_end=lambda _, how: ends.append(how))
    assert "Winner: Heroes" in player.reads()
    assert ends == ["ended"]


def test_an_autosave_opens_at_the_same_turn(sit_down):
    saves = []
    heroes = {"fighter": (1, 3), "rogue": (1, 4)}
    player = sit_down(heroes, {"zombie": (13, 3)}, autosave=lambda fight: saves.append(fight.dumps()))
    player.press("space")
    assert len(saves) == 2
    player.window.page = Screen(Encounter.loads(saves[-1]), "en", Sitting(people=("heroes",)))
    player.settle()
    assert player.match.hero == player.id("Rogue")


def continued(player, save):
    player.window.page = Screen(Encounter.loads(save), "en", Sitting(people=("heroes",)))
    player.settle()
    return player.match.scene


def test_a_continued_fight_has_its_log_and_remembers_the_map(sit_down):
    rows = "\n".join([".....#........"] * 6 + ["." * 14])
    player = sit_down({"fighter": (4, 5)}, {"zombie": (0, 0)}, rows=rows)
    player.click((7, 4))
    player.click((7, 0))
    before, log = player.match.scene, player.log
    assert (0, 3) in before.explored - before.lighting.keys() and len(log) > 1
    assert continued(player, player.fight.dumps()).explored == before.explored
    assert player.log == log
    player.screen.close()


def test_a_fight_whose_history_does_not_replay_is_continued_without_it(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"zombie": (13, 3)})
    player.click((4, 3))
    save = json.loads(player.fight.dumps())
    del save["history"][-1]
    continued(player, json.dumps(save))
    assert (player.log, player.position("Fighter")) == ([], (4, 3))
    player.screen.close()


def test_the_log_opens_on_the_surprise_round_with_the_initiative_folded():
    mine = read_scenario("mine")
    player = Player(mine, "en", 1, inf, {})
    assert [line.partition(".")[0] for line in player.log[-2:]] == ["Initiative is rolled", "Surprise round"]
    assert "one standard or move action each" in player.log[-1]
    player.press("r")
    assert sum("has initiative" in line for line in player.log) >= 4
    player.screen.close()


def test_the_pause_menu_retries_and_leaves(sit_down):
    title = Blank()
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)}, leave=lambda: title)
    player.click((3, 3))
    player.press("escape", "n")
    assert player.position("Fighter") == (1, 3)
    fight = player.fight
    player.press("escape")
    player.press("q", wait=False)
    player.frame()
    assert player.window.page is title
    player.window.page = Screen(Encounter.loads(fight.dumps()), "en", Sitting(people=("heroes",)))


def test_one_enter_too_many_does_not_dismiss_the_ending(sit_down):
    onward = []
    player = sit_down({"fighter": (1, 3)}, {"skeleton": (2, 3)}, carry_on=lambda _, outcome: onward.append(outcome))
    player.fight.force_dice(10, 8)
    player.press("tab", "return", "return")
    assert "Victory" in player.reads()
    player.frame(2)
    player.press("return")
    assert onward == ["victory"]


def test_an_order_that_only_looked_legal_is_refused_without_the_reason(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)})
    player.match.do(Attack(player.id("Fighter"), player.id("Ogre")))
    player.settle()
    assert "Something that you cannot make out prevents that." in player.reads()
    assert player.match.hero == player.id("Fighter")


@pytest.mark.parametrize(("loser", "title"), [("Skeleton", "Victoire"), ("Fighter", "Défaite")])
def test_the_dialogs_fit_in_french_in_the_smallest_window(sit_down, loser, title):
    ways = {"leave": Blank, "carry_on": lambda *_: Blank(), "settings": lambda _: Blank()}
    player = sit_down({"fighter": (1, 3)}, {"skeleton": (9, 3)}, lang="fr", **ways)
    pygame.display.set_mode((1280, 720))
    for key, heading in (("escape", "Pause"), ("h", "Comment jouer")):
        player.press(key)
        assert heading in player.reads() and player.cut_short() == []
    player.press("escape")
    player.fight.apply(player.id(loser), "petrified")
    player.press("space")
    assert title in player.reads() and player.cut_short() == []


def test_a_watched_stalemate_ends_in_a_draw(sit_down, monkeypatch):
    monkeypatch.setattr("stonegaze.demo.game.match.MAX_ROUNDS", 2)
    player = sit_down({"fighter": (0, 0)}, {"ogre": (3, 0)}, rows="..g..\n..g..", people=(), ai="simple")
    assert (player.match.outcome, player.fight.winner, player.fight.round) == ("ended", None, 3)
    assert "Winner" not in player.reads()
