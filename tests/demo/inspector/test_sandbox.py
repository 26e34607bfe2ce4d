"""Editing a copy of the fight, and taking things out of the inspector."""

from html.parser import HTMLParser
from pathlib import Path

import pygame
import pytest

from stonegaze import Encounter, EndTurn, Grid, read_scenario, stage
from stonegaze.api.expectations import unmet
from stonegaze.components import DamageReduction, Eyes, Gaze
from stonegaze.demo import inspect


@pytest.fixture
def master(visit, petrified):
    person = visit(petrified, event=petrified.stone)
    person.click("tab sandbox")
    return person


def test_a_painted_wall_cuts_the_gaze_until_it_is_undone(master, petrified):
    master.click((5, 2))
    assert (0, 3) in master.page.map.layers.marks("gaze")
    master.click("brush wall")
    master.drag(master.pixel((2, 0)), master.pixel((2, 3)))
    assert [row[2] for row in master.study.moment.grid.rows] == ["#"] * 4
    master.click("brush drag", (5, 2))
    assert (0, 3) not in master.page.map.layers.marks("gaze")
    master.click("undo")
    assert master.study.moment.grid == petrified.grid


def test_doors_fog_and_light(master):
    master.click("brush door", (2, 0), "brush fog", (2, 2), "brush lamp", (7, 0), "brush door", (2, 0), "light")
    master.answer("darkness")
    grid = master.study.moment.grid
    assert (grid.doors[0].open, grid.rows[2][2]) == (True, "f")
    light = master.page.map.layers.marks("light")
    assert (light[6, 0], light[0, 3]) == ("bright", "shadowy")


def test_creatures_are_dropped_dragged_and_removed_but_not_into_a_wall(master):
    master.click("drop")
    master.answer("wolf", "monsters")
    master.click((7, 0))
    wolf = master.study.subject
    master.drag(master.pixel((7, 0)), master.pixel((6, 1)))
    assert master.study.moment.position(wolf) == (6, 1)
    master.drag(master.pixel((6, 1)), master.pixel((3, 1)))
    assert (master.study.moment.position(wolf), master.page.desk.notice_is_a_fault) == ((6, 1), True)
    master.click("remove")
    assert wolf not in master.study.present


def test_components_are_added_edited_and_removed(master, petrified):
    master.click((5, 2), "component")
    master.answer("DamageReduction", "amount = 'five'")
    assert "amount" in master.page.desk.prompt.fault
    master.answer("amount = 5")
    assert master.study.moment.get(petrified.medusa, DamageReduction).amount == 5
    master.click("filter")
    master.type("gaze range")
    master.click("Gaze.range")
    master.answer("2")
    assert master.study.moment.get(petrified.medusa, Gaze).range == 2
    master.click("remove Gaze")
    assert master.page.map.layers.marks("gaze") == {}


def test_hit_points_and_conditions_are_set(master, petrified):
    master.click((0, 3), "hp")
    master.answer("-3")
    assert "dying" in master.sheet(petrified.fighter)["conditions"]
    master.click("hp")
    master.answer("9999", "12")
    master.click("condition")
    master.answer("shaken")
    sheet = master.sheet(petrified.fighter)
    assert (sheet["hp"], "shaken" in sheet["conditions"], "dying" in sheet["conditions"]) == (12, True, False)
    master.click((0, 0), "condition")
    master.answer("petrified")
    assert "petrified" not in master.sheet(petrified.rogue)["conditions"]


def test_the_tables_real_dice_decide_an_attack(visit):
    fight = Encounter(Grid.from_rows(["...."] * 2), seed=1)
    fight.start([fight.spawn("fighter", at=(0, 0), side="heroes"), fight.spawn("ogre", at=(1, 0), side="monsters")])
    master = visit(fight)
    master.click("tab sandbox", "dice")
    master.answer("14, 6")
    master.click("act")
    master.answer("attack ogre")
    events = master.study.timeline.events_of_command(master.study.event)
    assert next(event.die for event in events if event.rule == "d20.attack-roll") == 14
    assert next(event.roll.faces for event in events if getattr(event, "roll", None)) == (6,)


def test_the_sandbox_is_saved_as_a_scenario_and_opened_again(master):
    master.click("brush wall", (7, 3), "save", "confirm")
    with stage("scenario.toml") as again:
        assert again.grid == master.study.moment.grid
    master.click("undo")
    master.post(pygame.DROPFILE, file="scenario.toml")
    master.frame()
    assert master.study.moment.grid.rows[3][7] == "#"


def test_a_moment_is_exported_as_a_test_and_no_file_is_replaced_unasked(visit, petrified):
    person = visit(petrified, event=petrified.stone)
    Path("bug.toml").write_text("mine")
    person.click("export")
    person.answer("test", "bug.toml")
    assert Path("bug.toml").read_text() == "mine"
    person.click("confirm")
    scenario = read_scenario("bug.toml")
    assert scenario.dice[:2] == (63, 2)
    assert "condition.petrified" in [wish.rule for wish in scenario.expectations]
    with stage(scenario) as again:
        assert list(unmet(scenario, again)) == []


def test_a_save_is_exported_and_opens_with_its_events(visit, petrified):
    person = visit(petrified, event=petrified.stone)
    person.click("export")
    person.answer("save", "")
    person.click("open")
    person.answer("~nobody-at-all/nowhere.json")
    assert "nowhere.json" in person.page.desk.prompt.fault
    person.answer("save.json")
    assert list(person.study.timeline.events) == petrified.events


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.links, self.ids, self.text = set(), [], set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.ids |= {f"#{value}" for name, value in attributes if name == "id"}

    def handle_data(self, data):
        self.text += data


def test_the_trace_page_stands_alone_and_names_stay_text(visit):
    name = '"><script>alert(1)</script><marquee>'
    fight = Encounter(Grid.from_rows(["...."]), seed=1)
    hero = fight.spawn("rogue", at=(0, 0), side="<object>", name=name)
    fight.start([medusa := fight.spawn("medusa", at=(3, 0), side="monsters"), hero])
    fight.add(hero, Eyes(stance="averted"))
    fight.do(EndTurn(medusa))
    person = visit(fight)
    person.press("s", mod=pygame.KMOD_CTRL)
    person.answer("web page", "")
    page = Tags(Path("trace.html").read_text(encoding="utf-8"))
    assert page.tags.isdisjoint({"script", "marquee", "object", "link"})
    assert all(line in page.text for line in fight.log(fight.events) if "(" not in line.replace(name, ""))
    assert name in page.text
    pictures = [link for link in page.links if link.startswith("data:image/jpeg;base64,/9j/")]
    assert len(pictures) >= 3
    assert set(page.links) - set(pictures) <= page.ids


def test_one_call_inspects_a_hosts_fight_and_gives_its_window_back(petrified, tmp_path):
    pygame.display.init()
    pygame.display.set_mode((200, 100)).fill((1, 2, 3))
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    inspect(petrified, lang="en")
    own = pygame.display.get_surface()
    assert (own.get_size(), own.get_at((5, 5))[:3]) == ((200, 100), (1, 2, 3))
    inspect(petrified, screenshot=tmp_path / "a.png")
    assert pygame.image.load(tmp_path / "a.png").get_size() == (1440, 900)
    assert petrified.do(petrified.suggest())


def test_roguelike_turns_are_played_on_by_hand_and_by_the_ai(visit):
    fight = Encounter(Grid.from_rows(["......"]), seed=1)
    hero, wolf = fight.spawn("fighter", at=(0, 0), side="heroes"), fight.spawn("wolf", at=(5, 0), side="monsters")
    fight.start(initiative=False)
    master = visit(fight)
    master.click("tab sandbox", (0, 0), "act")
    master.answer("step or strike")
    master.click("ai", "ai")
    played = master.study.timeline.fight
    assert (played.position(hero), played.position(wolf), played.round) == ((1, 0), (4, 0), 2)
