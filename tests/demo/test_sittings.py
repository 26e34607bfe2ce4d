"""Who plays at the window, and the ways out of a fight."""

from stonegaze import Attack, Encounter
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
    player.wait()
    assert player.match.hero == player.id("Rogue")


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
    player.wait()
    assert "Something that you cannot make out prevents that." in player.reads()
    assert player.match.hero == player.id("Fighter")
