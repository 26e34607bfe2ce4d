"""The timeline, breakpoints, search, branches and the rule book."""

import os
import random

import pygame
import pytest

from stonegaze import Attack, Encounter, EndTurn, Grid, Ruleset
from stonegaze.api.examples import example_rules
from stonegaze.demo.inspector import Inspector, rule_book
from stonegaze.formats.rulebook import rule_texts


def test_stepping_back_undoes_the_stone_and_scrubbing_brings_it_back(visit, petrified):
    person = visit(petrified, event=petrified.stone)
    person.press("left", "left")
    assert "petrified" not in person.sheet(petrified.rogue)["conditions"]
    assert "petrified" not in person.page.map.scene.figures[petrified.rogue].conditions
    lanes, x_of = person.pixel("lanes")[1], person.page.timeline.x_of
    person.drag((x_of(petrified.stone - 6), lanes), (x_of(petrified.stone), lanes))
    assert person.told == "Rogue is petrified."
    person.drag(middle := person.pixel("overview"), (0, middle[1]))
    assert person.study.event == 1
    person.press("end")
    assert person.study.event == petrified.events[-1].id


def test_an_expired_spell_is_back_in_place(visit, petrified):
    cast = petrified.apply(petrified.fighter, "mage armor", rounds=1)[-1]
    petrified.despawn(petrified.medusa)
    petrified.advance(rounds=2)
    person = visit(petrified, event=petrified.events[-1].id)
    assert "mage armor" not in str(person.sheet(petrified.fighter)["effects"])
    while person.study.event > cast.id:
        person.click("previous")
    assert "mage armor" in str(person.sheet(petrified.fighter)["effects"])
    assert petrified.medusa in person.page.map.scene.figures


@pytest.mark.parametrize(
    ("answers", "told"),
    [
        (("petrified gained", "any"), "Rogue is petrified."),
        (("save-rolled", "rogue"), "Rogue fails a Fortitude save against petrifying gaze."),
        (("gaze.averted-eyes", "any"), "Rogue meets the eyes"),
        (("medusa takes part",), "Medusa"),
    ],
)
def test_play_stops_at_a_breakpoint(visit, petrified, answers, told):
    person = visit(petrified, event=1)
    person.click("add breakpoint")
    person.answer(*answers)
    person.press("space")
    person.frame(1000)
    assert person.study.event == person.study.stops[0]
    assert person.told.startswith(told)
    person.click(next(each.name for each in person.page.controls.listed if each.name.startswith("breakpoint ")))
    assert person.study.breakpoints == []


def test_search_finds_an_event_in_french_and_a_second_click_explains_it(visit, petrified):
    person = visit(petrified, event=1)
    person.click("language", "tab events", "search")
    person.type("VIGUEUR")
    (found,) = person.page.tabs["events"].rows
    person.click(f"row {found}", f"row {found}")
    assert (person.study.happening.rule, person.page.desk.tab) == ("d20.saves", "cause")


def test_a_forced_die_spares_her_and_the_fight_is_untouched(visit, petrified):
    saved, person = petrified.dumps(), visit(petrified, event=petrified.stone)
    person.click("tab branch", "die 1")
    person.answer("21")
    assert "One number, from 1 to 20." in person.page.desk.prompt.fault
    person.answer("20")
    assert "Was: Rogue fails a Fortitude save" in person.reads()
    assert "Now: Rogue makes a Fortitude save" in person.reads()
    person.click("follow")
    person.press("end")
    assert "petrified" not in person.sheet(petrified.rogue)["conditions"]
    person.press("z", mod=pygame.KMOD_CTRL)
    assert person.told == "Rogue is petrified."
    assert petrified.dumps() == saved


def test_another_action_and_the_srd_preset(visit):
    fight = Encounter(Grid.from_rows(["..."]), seed=1)
    hero, wolf = fight.spawn("fighter", at=(0, 0), side="heroes"), fight.spawn("wolf", at=(1, 0), side="monsters")
    fight.start([hero, wolf])
    fight.force_dice(1)
    attack = fight.do(Attack(hero, wolf))
    fight.do(EndTurn(hero))
    person = visit(fight, event=attack[-1].id)
    person.click("tab branch", "srd")
    assert "NO DIFFERENCE" in person.reads()
    assert person.page.tabs["branch"].result.fight.ruleset == Ruleset.srd()
    person.click("change action")
    person.answer("defend")
    assert person.page.tabs["branch"].result.difference[0] == attack[0]
    person.click("srd limits")
    assert "whatever the switches" in person.reads()


def test_the_rule_book_opens_a_live_example(visit):
    person = visit(rule_book("fr"), "fr")
    person.click("search")
    person.type("réduction argent")
    rule = next(row.id for row in person.page.tabs["rules"].rows if row.id in example_rules())
    person.click(f"row {rule}", "example")
    assert rule in person.study.happening.rules


def test_a_rule_with_no_example_says_that_its_topics_stands_in(visit):
    rule = next(rule for rule in rule_texts() if rule not in example_rules())
    assert f"{rule} has no example of its own" in visit(Inspector.of_rule(rule, "en")).reads()


def test_a_fight_with_nobody_in_it_has_every_tab(visit):
    person = visit(Encounter(Grid.from_rows(["."])))
    assert "There are no events" in person.reads()
    person.press("2", "3", "4", "5", "6", "7", "tab", "space", "page up", "end", "v")
    assert person.page.desk.tab == "rules"


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEYS", 1))))
def test_random_clicks_and_keys_never_change_the_fight(visit, petrified, seed):
    saved, chance = petrified.dumps(), random.Random(seed)
    person = visit(petrified, "fr" if seed % 2 else "en")
    keys = ["left", "right", "up", "down", "return", "space", "tab", "home", "end", "page up", "v", *"1234555567"]
    for _ in range(int(os.environ.get("MONKEY_STEPS", 60))):
        names = [each for each in person.page.controls.listed if each.rect and each.name not in ("leave", "outside")]
        anywhere = chance.randrange(570), chance.randrange(70, 900)
        match chance.randrange(9):
            case 0:
                person.press(chance.choice(keys))
            case 1:
                person.type(chance.choice(["3", "a", "-40", "e", "none", "amount = 5", "0", "<b>", "[1, 2]"]))
                person.press("return")
            case 2:
                person.drag(anywhere, (chance.randrange(570), chance.randrange(900)), button=chance.choice((1, 1, 3)))
            case 3:
                person.wheel((chance.randrange(1440), chance.randrange(900)), chance.choice((-5, -1, 1)))
                person.frame(0.5)
            case _:
                person.drag(chance.choice(names).rect.center)
        assert person.running
    assert petrified.dumps() == saved
