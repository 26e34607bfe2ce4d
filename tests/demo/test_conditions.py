"""Badges, the actions that have no button, and choices of any kind."""

from typing import get_args

import pygame
import pytest

from stonegaze import (
    Action,
    Attack,
    Choice,
    CoupDeGrace,
    Drag,
    EndTurn,
    Escape,
    FullAttack,
    Grapple,
    Pin,
    Squeeze,
    Trip,
)
from stonegaze.api.foresight import plan_odds
from stonegaze.components import Condition, Damage, DrainEnergy, Envenom, Inflict, SapAbility
from stonegaze.components.base import Duration
from stonegaze.components.conditions import InflictedCondition
from stonegaze.demo.game import advice, offers
from stonegaze.demo.game.statuses import KNOWN, Status, effect_of, source_of, statuses
from stonegaze.demo.game.words import Words
from stonegaze.demo.screen.action_cards import offer_note
from stonegaze.demo.screen.looks import badge_of, token_of
from stonegaze.demo.widgets import icon
from stonegaze.formats.content import poisons


def with_monsters_idle(player):
    player.script(lambda: EndTurn(player.fight.current))
    return player


def next_round(player):
    """What the referee has done shows once the fight moves on."""
    with_monsters_idle(player).press("space")


def badges(player, name):
    scene = player.match.scene
    return [badge.icon for badge in token_of(scene.figures[player.id(name)], scene).badges]


def test_every_condition_has_a_shape_of_its_own_and_a_sentence_in_each_language():
    assert len(KNOWN) == 38 + 8
    assert set(get_args(InflictedCondition)) <= set(KNOWN)
    icons = [badge_of(Status(name)).icon for name in (*KNOWN, "hexed")] + ["dot"]
    assert len({pygame.image.tobytes(icon(name, 14), "RGBA") for name in icons}) == len(icons)
    sentences = [effect_of(Words(lang), Status(name)) for lang in ("en", "fr") for name in KNOWN]
    assert all(sentences)
    assert len(set(sentences)) == len(sentences)


@pytest.mark.parametrize(
    ("rounds", "said"),
    [(1, "1 round"), (10, "1 minute"), (19, "19 rounds"), (50, "5 minutes"), (4800, "8 hours"), (43200, "3 days")],
)
def test_time_is_said_in_a_fitting_unit(rounds, said):
    assert Words("en").time(rounds) == said


def test_a_badge_on_the_heros_panel_gives_its_effect_source_and_time(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)})
    player.fight.add(player.id("Fighter"), Condition("sickened", source="stench", duration=Duration(rounds=4)))
    next_round(player)
    assert badges(player, "Fighter") == ["sickened"]
    player.hover("sickened")
    effect = "−2 on attacks, weapon damage, saves and checks."
    assert {"Sickened", effect, "Source: stench", "3 rounds left"} <= set(player.reads())
    player.press("l")
    assert "encore 3 rounds" in player.reads()


def test_a_card_gives_each_cause_and_the_longest_time(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)})
    for source, rounds in (("flare", 3), ("sunlight", 601)):
        player.fight.add(player.id("Ogre"), Condition("dazzled", source=source, duration=Duration(rounds=rounds)))
    next_round(player)
    player.hover((11, 3))
    note = "−1 on attacks, Spot and Search.\nSource: flare (2 rounds), sunlight (1 hour)"
    assert {"Dazzled", "1 hour left", note} <= set(player.reads())


def test_conditions_past_the_panels_room_are_listed_under_one_badge(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)})
    for name in ("blinded", "dazzled", "deafened", "entangled", "fatigued", "prone", "shaken", "sickened"):
        player.fight.apply(player.id("Fighter"), name, rounds=3)
    next_round(player)
    player.hover("other conditions")
    assert {"Deafened · 2 rounds left", "Dazzled · 2 rounds left"} <= set(player.reads())


def test_more_reaches_an_action_that_has_no_button(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"wolf": (2, 3), "zombie": (2, 4)})
    player.fight.apply(player.id("Wolf"), "paralyzed", rounds=9)
    next_round(player)
    player.click("more", "Grapple…")
    assert {"Wolf", "Zombie"} <= set(player.reads())
    player.press("escape", "0")
    coup = next(entry for entry in player.screen.popup.menu.entries if entry.label.startswith("Coup de grace"))
    player.click(coup.label)
    if player.screen.popup.menu:
        player.press("1")
    assert any("finish off" in line for line in player.log)


def test_a_hosts_action_is_named_after_its_class_and_its_fields(sit_down):
    class TauntLoudly(Action, frozen=True):
        target: int
        times: int = 1

    player = sit_down({"fighter": (1, 3)}, {"ogre": (2, 3)})
    taunt, say = TauntLoudly(player.id("Fighter"), player.id("Ogre"), 2), Words("en")
    assert offers.without_a_button([EndTurn(taunt.actor), taunt]) == {"taunt-loudly": [taunt]}
    assert offers.label_of(say, taunt) == "Taunt loudly"
    assert offers.particulars(player.match.scene, say, taunt) == "Ogre · Times 2"


def test_a_frightened_hero_picks_a_way_out_and_then_its_turn_ends(sit_down):
    player = sit_down({"fighter": (6, 3), "cleric": (8, 0)}, {"zombie": (8, 3)})
    player.fight.apply(player.id("Fighter"), "frightened", rounds=5)
    with_monsters_idle(player).press("space", "space")
    while player.match.question is None:
        player.press("space")
    assert "Which way does Fighter flee?" in player.reads()
    player.press("return", wait=False)
    shown = set()
    while not shown or not player.match.waiting:
        player.frame(0.3)
        shown.update(player.reads())
    assert "Fear drives Fighter, who acts without you." in shown
    assert player.position("Fighter")[0] < 6
    assert player.match.hero == player.id("Cleric")


@pytest.mark.parametrize(("die", "waits_for"), [(30, "Cleric"), (15, "Fighter")])
def test_a_confused_hero_is_left_to_the_player_only_when_lucid(sit_down, die, waits_for):
    player = sit_down({"cleric": (1, 1), "fighter": (1, 3)}, {"zombie": (11, 3)})
    player.fight.apply(player.id("Fighter"), "confused", rounds=5)
    player.fight.force_dice(die)
    next_round(player)
    assert player.match.hero == player.id(waits_for)


def test_a_choice_of_an_unknown_kind_shows_all_of_its_options(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (11, 3)})
    runes, answers = tuple(f"rune {n}" for n in range(14)), []
    player.match.question = Choice("lucky rune", player.id("Fighter"), runes, runes[2], player.id("Ogre"))
    player.match.answer = answers.append
    assert {"Lucky rune", "Fighter has a choice to make about Ogre.", "Rune 13"} <= set(player.reads())
    player.click("answer rune 13")
    player.press("return", "2")
    assert answers == ["rune 13", "rune 2", "rune 1"]


def test_a_full_attacks_odds_are_for_the_hovered_foe_alone(sit_down, monkeypatch):
    player = sit_down({"fighter": (1, 3)}, {"zombie": (2, 3), "wolf": (2, 4)})
    asked, done, do = [], [], player.fight.do
    monkeypatch.setattr(advice, "plan_odds", lambda *question: asked.extend(question[1]) or plan_odds(*question))
    monkeypatch.setattr(player.fight, "do", lambda action: done.append(action) or do(action))
    player.press("3")
    player.hover((2, 3))
    assert "expected hits" in player.reads()
    player.click((2, 3))
    assert asked[0] == FullAttack(player.id("Fighter"), player.id("Zombie"))
    assert done[0].then == (player.id("Wolf"),)


def test_a_grapple_names_its_partner_and_brings_its_own_actions(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"zombie": (2, 3)})
    next_round(player)
    player.fight.force_dice(1, 19, 20, 1, 1, 1)  # the zombie misses; the touch lands and the check is won
    player.click("more", "Grapple")
    next_round(player)
    player.hover("grappling")
    assert "Source: Zombie" in player.reads()
    player.click("more")
    assert {"Break free", "Crush…", "Pin…"} <= set(player.reads())
    player.click("Drag the grapple…")
    assert "10 ft to the south" in player.reads()


def test_poison_and_negative_levels_count_down_to_their_next_save(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"zombie": (11, 3)})
    player.fight.apply(player.id("Fighter"), Envenom(poisons()["bloodroot"]))
    player.fight.apply(player.id("Fighter"), DrainEnergy())
    next_round(player)
    assert badges(player, "Fighter") == ["poisoned", "energy-drained"]
    player.hover((1, 3))
    assert {"save in 9 rounds", "save in 24 hours"} <= set(player.reads())


def note_on(player, name, condition, lang="en"):
    scene = player.match.scene
    status = next(each for each in statuses(scene, scene.figures[player.id(name)]) if each.name == condition)
    return source_of(Words(lang), status)


def test_a_derived_condition_names_what_is_behind_it_and_shares_its_clock(sit_down):
    player = sit_down({"cleric": (1, 1), "fighter": (1, 3)}, {"ogre": (11, 3)})
    player.fight.add(player.id("Ogre"), Condition("paralyzed", source="claw", duration=Duration(rounds=4)))
    next_round(player)
    assert note_on(player, "Ogre", "helpless") == "Source: paralyzed by claw"
    assert "paralysé par «\u00a0griffe" in note_on(player, "Ogre", "helpless", "fr")
    player.hover((11, 3))
    assert player.reads().count("4 rounds left") == 2


@pytest.mark.parametrize(
    ("effect", "condition", "source"),
    [
        (Damage("31"), "dying", "wounds"),
        (Damage("31"), "helpless", "wounds"),
        (Damage("29", nonlethal=True), "staggered", "nonlethal damage"),
        (Damage("30", nonlethal=True), "unconscious", "nonlethal damage"),
        (SapAbility("str", "30"), "helpless", "Strength 0"),
        (SapAbility("dex", "30"), "helpless", "Dexterity 0"),
        (SapAbility("wis", "30"), "unconscious", "Wisdom 0"),
        (Inflict("petrified"), "helpless", "petrified"),
    ],
)
def test_a_condition_of_the_body_names_its_state(sit_down, effect, condition, source):
    player = sit_down({"cleric": (1, 1), "fighter": (1, 3)}, {"ogre": (11, 3), "zombie": (12, 6)})
    player.fight.apply(player.id("Ogre"), effect)  # it has 29 hp
    next_round(player)
    assert note_on(player, "Ogre", condition) == f"Source: {source}"


def menu_reads(player):
    for _ in player.screen.popup.menu.entries:
        player.frame()
    return player.reads()


def test_more_gives_the_chance_of_a_trip_and_a_grapple(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"zombie": (2, 3)})
    next_round(player)
    fight, hero, foe, say = player.fight, player.id("Fighter"), player.id("Zombie"), Words("en")
    trips = say.percent(fight.odds(Trip(hero, foe)).chance(foe, "prone"))
    holds = say.percent(fight.odds(Grapple(hero, foe)).chance(foe, "grappling"))
    player.click("more")
    assert {trips, holds} <= set(menu_reads(player))
    player.hover("Grapple")
    assert any(text.startswith(f"{holds} to take hold · Provokes") for text in player.reads())


def test_every_attack_in_a_grapple_has_its_chance(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"zombie": (2, 3)})
    next_round(player)
    player.fight.force_dice(1, 19, 20, 1, 1, 1)
    player.click("more", "Grapple")
    next_round(player)
    scene = player.match.scene
    tries = {type(action): action for action in player.fight.legal() if offers.has_a_chance(scene, action)}
    chances = {offers.chance_of(scene, action, player.fight.odds(action)) for action in tries.values()}
    assert tries.keys() == {Drag, Escape, Pin, Squeeze}
    assert len(chances) == 1 and 0 < min(chances) < 1  # each is one opposed grapple check


def test_a_coup_de_grace_gives_its_chance_to_kill_and_a_stranger_gives_none(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"ogre": (2, 3), "wolf": (1, 4)}, add={"wolf": '{ type = "invisible" }'})
    hero, ogre = player.id("Fighter"), player.id("Ogre")
    player.fight.apply(ogre, "paralyzed", rounds=9)
    next_round(player)
    scene, coup = player.match.scene, CoupDeGrace(hero, ogre)
    odds = player.fight.odds(coup, side="heroes")
    assert offer_note(scene, Words("en"), coup, odds) == f"{Words('en').percent(odds.chance(ogre, 'dead'))} to kill"
    assert not offers.has_a_chance(scene, Trip(hero, player.id("Wolf")))


def test_ability_loss_and_negative_levels_name_what_the_side_saw_cause_them(sit_down):
    player = sit_down({"fighter": (1, 3)}, {"wight": (2, 3)})
    hero, wight = player.id("Fighter"), player.id("Wight")
    player.fight.force_dice(1, 1)
    player.fight.apply(hero, "black adder venom")
    script = [Attack(wight, hero), EndTurn(wight)]
    player.script(lambda: script.pop(0))
    player.fight.force_dice(20, 1, 1)
    player.press("space")
    assert note_on(player, "Fighter", "ability damaged") == "Source: black adder venom"
    player.hover("energy drained")
    assert {"Source: Wight", "save in 24 hours"} <= set(player.reads())
