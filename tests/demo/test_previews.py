"""What the screen says before an order is given, and the orders that need more than a click."""

import pygame
import pytest

from stonegaze import Attack, EndTurn, Move, Ready, TotalDefense, events
from stonegaze.components.turns import Action, Readied
from stonegaze.demo.game import offers, rarities
from stonegaze.formats.codec import codec_for


def test_a_click_on_a_distant_foe_gives_the_odds_of_the_blow_and_then_deals_it(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"werewolf": (5, 3)})
    player.hover((5, 3))
    assert {"Click to move and attack.", "DR 10/silver", "applies"} <= set(player.reads())
    player.click((5, 3))
    player.settle()
    assert player.position("Fighter") == (4, 3)
    assert sum(isinstance(event, events.AttackRolled) for event in player.fight.events) == 1


def test_the_card_names_what_position_adds(sit_down):
    player = sit_down({"fighter": (1, 3), "rogue": (3, 3)}, {"zombie": (2, 3)})
    player.hover((2, 3))
    assert {"Attack +15 vs AC 11", "flanking\u00a0+2", "2 attacks"} <= set(player.reads())


def test_a_path_that_ends_in_a_gaze_gives_the_risk_in_each_stance(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"medusa": (10, 3)})
    player.hover((3, 3))
    assert "Ends inside a gaze" not in player.reads()
    player.hover((4, 3))
    shown = player.reads()
    assert "15 ft · gaze 30%" in shown  # +8 against DC 15
    assert any(text.endswith("Open 30% · Averted 15% · Shut 0%") for text in shown)


def test_a_waypoint_bends_the_path(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"zombie": (13, 3)})
    player.click("waypoint", (1, 1), (3, 1))
    assert [event.cell for event in player.fight.events if isinstance(event, events.Stepped)] == [
        (1, 2),
        (1, 1),
        (2, 1),
        (3, 1),
    ]


def test_missiles_can_be_shared_with_the_mouse_alone(sit_down):
    player = sit_down({"wizard": (0, 2)}, {"ogre": (6, 1), "werewolf": (9, 5)})
    player.click("spells", "Magic missile", "several", (6, 1), (9, 5), "cast")
    struck = {event.creature for event in player.fight.events if isinstance(event, events.Damaged)}
    assert struck == {player.id("Ogre"), player.id("Werewolf")}


def test_any_order_can_be_readied_against_one_foe(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)})
    player.click(
        "more", "Ready an action…", "Any other action…", "Whom to watch…", "Ogre", "When a foe moves", "defend"
    )
    hero = player.id("Fighter")
    assert player.fight.get(hero, Readied) == Readied(TotalDefense(hero), "moves", player.id("Ogre"))


def test_a_manoeuvre_out_of_reach_is_listed_with_the_reason(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"zombie": (11, 3)})
    player.click("more")
    assert "Fighter reaches" in {entry.label: entry.refusal for entry in player.screen.popup.menu.entries}["Trip"]


def test_every_action_of_the_rules_has_a_button_or_a_named_row():
    def leaves(kind):
        for each in kind.__subclasses__():
            yield from (each, *leaves(each))

    codec_for(())  # imports every rule
    kinds = {kind for kind in leaves(Action) if kind.__module__.startswith("stonegaze.")}
    kinds -= {base for kind in kinds for base in kind.__bases__}
    rows = {offers.type_name(kind.__name__) for kind in kinds - offers._ON_BUTTONS}
    assert {Attack, Ready} <= kinds
    assert rows - rarities._ICONS.keys() == set()


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_right_click_gives_the_whole_sheet(sit_down, lang):
    player = sit_down({"fighter": (1, 3)}, {"wight": (11, 3)}, lang=lang)
    player.click((11, 3), button=pygame.BUTTON_RIGHT)
    wanted = {"en": {"energy drain", "Create spawn"}, "fr": {"absorption d’énergie", "Création de rejetons"}}
    assert wanted[lang] <= set(player.reads())


def test_a_log_line_opens_in_the_inspector_from_the_keyboard(sit_down, monkeypatch):
    player, opened = sit_down({"fighter": (1, 3)}, {"ogre": (2, 3)}), []
    player.fight.force_dice(10, 4)
    player.click((2, 3))
    screen = player.screen
    monkeypatch.setattr(
        "stonegaze.demo.screen.screen.Inspector", lambda *_, event, **__: opened.append(event) or screen
    )
    player.press("j", "up", "return")
    assert opened == [event.id for event in player.fight.events if isinstance(event, events.AttackRolled)]


def test_a_move_is_taken_back_with_its_dice_and_its_log(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)}, add={"fighter": '{ type = "invisible" }'})
    before, log = player.fight.dumps(), player.log
    player.click((4, 3), (8, 3), "undo")  # the ogre rolls to hear it, unknown to the party
    assert player.position("Fighter") == (4, 3)
    player.press("z")
    assert (player.fight.dumps(), player.log) == (before, log)
    player.press("z")
    assert "There is no move to take back." in player.reads()


def test_a_move_that_drew_a_blow_stands(sit_down):
    player = sit_down({"fighter": (5, 3)}, {"skeleton": (6, 3)}, order=["skeleton", "fighter"])
    player.click((2, 3), "undo")
    assert player.position("Fighter") == (2, 3)
    assert "That move stands: dice were rolled." in player.reads()


def test_a_move_that_showed_new_ground_stands(sit_down):
    rows = "\n".join(["...#......", "...#......", "...#......", "...#......", ".........."])
    player = sit_down({"fighter": (2, 0)}, {"skeleton": (9, 0)}, rows=rows)
    player.click((2, 4), "undo")
    assert player.position("Fighter") == (2, 4)
    assert "That move stands: it showed the party something new." in player.reads()


def test_skipping_jumps_to_the_next_decision_and_spares_that_turn(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (12, 3)})
    script = [EndTurn(player.id("Ogre")), Move(player.id("Ogre"), (7, 3))]
    player.script(script.pop)
    for _ in range(8):
        player.press("space", wait=False)
        player.frame(0.01)
    assert (player.fight.round, player.match.hero, player.position("Ogre")) == (2, player.id("Fighter"), (7, 3))


def test_what_is_shown_is_heard(sit_down, monkeypatch):
    player, heard = sit_down({"fighter": (1, 3)}, {"skeleton": (2, 3)}), []
    monkeypatch.setattr("stonegaze.demo.sounds.play", lambda sound, _: heard.append(sound))
    player.fight.force_dice(10, 8)
    player.click((2, 3))
    assert heard == ["hit", "fall", "victory"]


def test_the_list_of_spells_says_what_each_does(sit_down):
    player = sit_down({"wizard": (1, 3)}, {"ogre": (11, 3)})
    player.click("spells")
    player.hover("Fireball")
    assert "7d6 damage (fire) · 20 ft radius · range 680 ft · Reflex for half" in player.reads()


# A wraith makes no sound, so it is lost once it moves out of sight.
ROUND_A_CORNER = "\n".join(["........", "........", "####.###", "####.###", "####.###", "####.###", "####.###"])


def attacks_made(player):
    return [event for event in player.fight.events if isinstance(event, events.AttackRolled)]


def test_a_walk_that_shows_a_new_creature_holds_the_attack_and_says_so(sit_down):
    player = sit_down({"fighter": (0, 1)}, {"zombie": (5, 1), "wraith": (4, 6)}, rows=ROUND_A_CORNER)
    player.click((5, 1))
    assert not attacks_made(player)
    assert "Someone new comes into view. The attack is not made yet: click a foe." in player.reads()
    assert {"× Move", "Standard"} <= set(player.reads())


def test_a_walk_that_shows_a_creature_met_before_ends_in_the_attack(sit_down):
    player = sit_down({"fighter": (4, 1)}, {"zombie": (6, 1), "wraith": (4, 6)}, rows=ROUND_A_CORNER)
    wraith = player.id("Wraith")
    player.script(iter([EndTurn(player.id("Zombie")), Move(wraith, (4, 5)), EndTurn(wraith)]).__next__)
    player.click((1, 1))
    player.press("space")
    assert wraith not in player.match.scene.figures
    player.click((6, 1))
    assert wraith in player.match.scene.figures
    assert attacks_made(player)
