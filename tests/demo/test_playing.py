"""Whole turns, played through pygame's event queue."""

import pygame

from stonegaze import EndTurn, Move, events
from stonegaze.api.foresight import plan_odds
from stonegaze.components import Eyes
from stonegaze.demo.game import advice

DOORWAY = "\n".join(["....#.....", "....+.....", "....#....."])


def begun(player, action):
    return [e for e in player.fight.events if isinstance(e, events.ActionBegun) and e.action == action]


def test_a_click_on_the_ground_moves_and_the_ai_answers(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)})
    player.hover((4, 3))
    assert "15 ft" in player.reads()
    player.click((4, 3))
    assert player.position("Fighter") == (4, 3)
    player.press("space")
    assert player.position("Ogre") != (11, 3)
    assert player.fight.round == 2 or player.match.question


def test_hovering_gives_exact_odds_once_and_a_click_attacks(sit_down, monkeypatch):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (2, 3)})
    asked = []
    monkeypatch.setattr(advice, "plan_odds", lambda *question: asked.append(question[2]) or plan_odds(*question))
    player.hover((2, 3))
    player.hover((3, 4))
    assert {"90%", "to hit", "Chance to fell it"} <= set(player.reads())  # +13 against AC 16
    assert asked == ["heroes"]
    player.fight.force_dice(10, 4)
    player.click((2, 3))
    assert player.sheet("Ogre")["max_hp"] - player.sheet("Ogre")["hp"] == 11
    assert any("10 + 13 = 23 against AC 16" in line for line in player.log)


def test_tactics_and_a_full_attack_need_only_the_keyboard(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (2, 3)})
    player.fight.force_dice(2, 2)
    player.press("9", "2", "2", "3", "escape", "3", "tab")
    assert "Power Attack: 2" in player.reads()
    player.press("return")
    assert [e.bonus.value for e in player.fight.events if isinstance(e, events.AttackRolled)] == [7, 2]


def test_a_refusal_is_said_in_the_engines_words_and_changes_nothing(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)})
    before = player.fight.dumps()
    player.click("attack", (11, 3))
    assert any(text.startswith("The target is 10 squares away") for text in player.reads())
    assert player.fight.dumps() == before
    player.press("escape", "6")
    player.hover("defend")
    assert "Fighter has no standard action left." in player.reads()


def test_the_eyes_prompt_gives_each_stances_odds_and_enter_keeps_the_stance(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"medusa": (5, 3)})
    assert {"Where does Fighter look?", "30%", "15%", "0%"} <= set(player.reads())  # +8 against DC 15
    player.click("answer shut")
    assert player.fight.get(player.id("Fighter"), Eyes).stance == "shut"
    player.press("space")
    assert player.match.question.kind == "eyes"
    player.press("return")
    assert "blinded" in player.sheet("Fighter")["conditions"]


def test_out_of_a_gaze_nobody_is_asked_but_the_stance_can_be_set(sit_down):
    rows = "\n".join(["..........g..."] * 3)
    player = sit_down({"fighter": (0, 1)}, {"medusa": (13, 1)}, rows=rows)
    assert player.match.question is None
    for stance in ("shut", "open"):
        player.click(stance, "end-turn")
        assert (player.match.question, player.fight.get(player.id("Fighter"), Eyes).stance) == (None, stance)


def test_a_fireball_shows_its_clipped_squares_and_its_victims_odds(sit_down):
    rows = "\n".join(["." * 14] * 4 + ["......########"] + ["." * 14] * 2)
    player = sit_down({"wizard": (0, 2)}, {"ogre": (9, 1), "skeleton": (9, 5)}, rows=rows)
    player.click("spells", "Fireball")
    player.hover((9, 2))
    shown = player.reads()
    assert {"Fireball", "Ogre", "Crossed squares are cut off by a barrier."} <= set(shown)
    assert "20%" in shown  # Reflex +0 against DC 17
    player.click((9, 2))
    assert [player.sheet(name)["hp"] < player.sheet(name)["max_hp"] for name in ("Ogre", "Skeleton")] == [True, False]


def test_missiles_can_be_shared(sit_down):
    player = sit_down({"wizard": (0, 2)}, {"ogre": (6, 1), "werewolf": (9, 5)})
    player.press("7", "1", "tab")
    player.press("return", mod=pygame.KMOD_LSHIFT)
    player.press("tab", "return")
    struck = [event.creature for event in player.fight.events if isinstance(event, events.Damaged)]
    assert set(struck) == {player.id("Ogre"), player.id("Werewolf")}


def test_an_attack_of_opportunity_is_offered_and_can_be_passed(sit_down):
    rows = "\n".join(["." * 8] * 2)
    player = sit_down({"fighter": (3, 0)}, {"skeleton": (7, 1)}, rows=rows)
    script = iter([Move(player.id("Skeleton"), (1, 1)), EndTurn(player.id("Skeleton"))])
    player.script(lambda: next(script))
    player.press("space")
    assert {"Attack of opportunity", "95%", "Pass"} <= set(player.reads())
    player.press("2")
    assert (player.position("Skeleton"), player.sheet("Skeleton")["hp"]) == ((1, 1), 6)


def test_a_provoking_path_is_flagged_and_withdrawing_is_not(sit_down):
    player = sit_down({"fighter": (5, 3)}, {"skeleton": (6, 3)}, order=["skeleton", "fighter"])
    player.hover((2, 3))
    assert "Attack of opportunity: Skeleton (5%)" in player.reads()  # +1 against AC 23
    player.click("more", "Withdraw")
    player.hover((2, 3))
    assert not any(text.startswith("Attack of opportunity") for text in player.reads())
    player.click((2, 3))
    assert begun(player, "withdraw")


def test_the_length_of_a_path_does_not_hide_the_foe_that_it_leads_to(sit_down, monkeypatch):
    player, labels = sit_down({"fighter": (5, 5)}, {"skeleton": (5, 1)}), {}
    monkeypatch.setattr("stonegaze.demo.board.draw_label", lambda _, __, text, at, *how: labels.update({text: at}))
    player.hover((5, 1))
    assert labels["15 ft"][1] > 3


def test_a_click_opens_a_door_and_the_ground_beyond_is_remembered(sit_down):
    player = sit_down({"fighter": (3, 1)}, {"skeleton": (9, 0)}, rows=DOORWAY)
    assert (8, 1) not in player.match.scene.explored
    player.click((4, 1))
    assert (8, 1) in player.match.scene.lighting
    player.click("more", "Shut the door")
    assert (8, 1) in player.match.scene.explored.difference(player.match.scene.lighting)


def test_a_thin_door_opens_from_a_click_on_its_edge(sit_down):
    walls = '[[4, 0], [4, 1], "door"]'
    player = sit_down({"fighter": (3, 0)}, {"skeleton": (9, 0)}, rows="." * 10, walls=walls)
    edge = player.screen.field.camera.rect_of((3, 0)).move(-3, 0).midright
    player.post(pygame.MOUSEBUTTONDOWN, pos=edge, button=pygame.BUTTON_LEFT)
    player.settle()
    assert player.fight.grid.doors[0].open


def test_items_are_wielded_picked_up_and_drunk(sit_down):
    player = sit_down({"fighter": (0, 1)}, {"skeleton": (9, 0)}, rows="\n".join(["....#....."] * 3))
    player.click("items", "Warhammer", "Wield, dropping what is in hand", "items", "Pick up: +1 longsword", "end-turn")
    player.click("items", "Potion of cure moderate wounds", "Drink")
    states = {item["name"]: item["state"] for item in player.sheet("Fighter")["items"]}
    assert (states["warhammer"], states["+1 longsword"]) == ("wielded", "stowed")
    assert "potion of cure moderate wounds" not in states


def test_delaying_readying_and_dropping_prone_are_under_more(sit_down):
    player = sit_down({"fighter": (0, 1), "rogue": (0, 2)}, {"skeleton": (13, 0)})
    player.click("more", "Delay until after…", "Rogue")
    assert player.match.hero == player.id("Rogue")
    player.click("more", "Drop prone", "more", "Stand up", "more", "Ready an action…", "Attack", "When a foe moves")
    assert all(begun(player, action) for action in ("delay", "drop-prone", "stand-up", "ready"))


def test_a_hero_who_cannot_act_is_passed_over(sit_down):
    stunned = {"fighter": '{ type = "condition", name = "stunned" }'}
    player = sit_down({"fighter": (0, 1), "rogue": (0, 2)}, {"skeleton": (13, 0)}, add=stunned)
    assert player.match.hero == player.id("Rogue")


def test_a_win_and_a_new_game(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"skeleton": (5, 3)})
    player.fight.force_dice(15, 8)
    player.click("charge", (5, 3))
    assert "Victory" in player.reads()
    player.click("retry")
    assert (player.match.outcome, player.position("Fighter"), player.sheet("Skeleton")["hp"]) == (None, (1, 3), 6)


def test_a_loss_in_french_and_quitting(sit_down):
    player = sit_down({"wizard": (1, 3)}, {"ogre": (2, 3)})
    player.press("l")
    for _ in range(30):
        if not player.match.outcome:
            player.press("2" if player.match.question else "space")
    assert {"Défaite", "Recommencer"} <= set(player.reads())
    player.press("q")
    assert not player.running


def test_f2_opens_the_inspector_on_the_fight_and_comes_back(sit_down):
    player = sit_down({"fighter": (1, 1)}, {"ogre": (6, 1)})
    game, events = player.screen, player.fight.events
    player.press("f2", wait=False)
    player.frame()
    assert list(player.screen.study.timeline.events) == events
    player.press("f2")
    assert player.screen is game
