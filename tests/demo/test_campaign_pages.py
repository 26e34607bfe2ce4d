import pytest
from campaigns import at, named, rout, won
from msgspec.structs import replace
from visitors import Visitor

from stonegaze.api.campaign import Campaign
from stonegaze.api.campaign.road import ROAD
from stonegaze.components import DrainEnergy
from stonegaze.demo import folders
from stonegaze.demo.campaign.journey import campaign_path
from stonegaze.demo.widgets import DETAIL, render_text


def on_the_road(campaign=None, lang="en"):
    if campaign:
        folders.keep(campaign_path(), campaign.dumps())
    visitor = Visitor(lang)
    visitor.click("campaign")
    return visitor


def saved():
    return Campaign.load(campaign_path())


def end_the_fight(visitor, deed=rout):
    """Behind the screen's back, which then finds it over as the hero ends the turn."""
    visitor.wait_for_a_turn()
    deed(visitor.page.match.fight)
    visitor.press("space")
    visitor.wait_for_a_turn()
    visitor.frame(2)


def wipe_out(fight):
    for creature in fight.creatures:
        if fight.side(creature) == "heroes" and creature != fight.current:
            fight.damage(creature, 200)
    fight.apply(fight.current, "unconscious")


def battered():
    def befall(fight):
        fight.apply(named(fight, "Cleric"), "petrified")
        fight.apply(named(fight, "Wizard"), DrainEnergy(2))

    return won(at(3), befall)


def test_the_keyboard_alone_goes_from_the_title_to_the_first_fight_and_its_victory_is_kept():
    visitor = Visitor()
    visitor.press("return", "return")
    assert "No caravan has crossed" in visitor.reads()
    visitor.press("return")
    end_the_fight(visitor)
    assert (saved().won, saved().fight, saved().camp.gold) == (1, None, 3000)
    visitor.press("return")
    assert (visitor.at, visitor.page.chosen) == ("RoadPage", 1)


def test_a_fight_that_is_left_is_resumed_where_it_stood_and_a_lost_one_costs_nothing():
    visitor = on_the_road(at(0))
    visitor.click("go", "march")
    visitor.wait_for_a_turn()
    visitor.press("space")
    visitor.wait_for_a_turn()
    hero = visitor.page.match.hero
    visitor.page.close()
    visitor = on_the_road()
    visitor.click("go")
    visitor.wait_for_a_turn()
    assert visitor.page.match.hero == hero
    end_the_fight(visitor, wipe_out)
    assert (visitor.page.match.outcome, saved().fight, saved().camps) == ("defeat", None, at(0).camps)


@pytest.mark.parametrize(("answer", "fights_won"), [("cancel", 3), ("agree", 1)])
def test_winning_an_earlier_fight_gives_up_the_later_ones_only_if_the_player_agrees(answer, fights_won):
    visitor = on_the_road(at(3))
    visitor.click("stop 1", "go", "march")
    end_the_fight(visitor)
    visitor.press("return")
    assert "give up 2 later victories" in visitor.reads()
    visitor.click(answer)
    assert saved().won == fights_won


def test_the_mouse_alone_restores_the_fallen_swaps_a_spell_and_buys_gear():
    visitor = on_the_road(before := battered())
    visitor.click("go", "camp", "march")
    assert (visitor.at, visitor.page.notice) == ("CampPage", "The fallen must be restored at the shrine first.")
    visitor.click("rest")
    assert "may cost a real one" in visitor.reads()
    visitor.click("cancel", "flesh Cleric", "hero Wizard", "stall spells", "more shield")
    assert "Every slot of level 1 is filled" in visitor.page.notice
    visitor.click("fewer mage armor", "more shield", "stall gear", "more potion of fly")
    camp = saved().camp
    assert (camp.unfit, camp.gold, camp.hours) == ([], before.camp.gold - 660 - 750, before.camp.hours)
    assert ("shield" in camp.hero("Wizard").spells, camp.hero("Wizard").bought) == (True, ("potion of fly",))


def test_the_keyboard_alone_prepares_a_spell():
    visitor = on_the_road(at(0))
    visitor.press("return", "left", "return")
    visitor.tab_to("fewer magic missile")
    visitor.press("return", "down", "right", "return")
    spells = saved().camp.hero("Wizard").spells
    assert (spells.count("magic missile"), spells.count("burning hands")) == (2, 2)


def test_a_fight_that_has_not_been_reached_cannot_be_begun():
    visitor = on_the_road()
    visitor.click("stop 2", "go")
    assert (visitor.at, visitor.page.notice) == ("RoadPage", "Win the fights below it to come this far.")


def test_a_damaged_campaign_is_kept_and_a_damaged_fight_costs_only_itself():
    folders.keep(campaign_path(), b"{ not json")
    visitor = on_the_road()
    assert "could not be read" in visitor.page.notice
    visitor.click("go")
    assert [path.read_bytes() for path in folders.data_folder().glob("*unreadable*")] == [b"{ not json"]
    visitor = on_the_road(replace(at(1), fight="{}"))
    visitor.click("go")
    assert ("back in its camp" in visitor.page.notice, saved().won, saved().fight) == (True, 1, None)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_no_text_is_cut_short_in_the_smallest_window(lang):
    visitor = on_the_road(at(8), lang)
    for place in (
        "ending",
        "road",
        "stop 5",
        "go",
        "camp",
        "hero Fighter",
        "stall gear",
        "hero Cleric",
        "stall spells",
    ):
        visitor.click(place)
        assert visitor.cut_short() == [], place
    spells = {spell for caster in ROAD.casters.values() for spell in caster.spells}
    assert [s for s in spells if render_text(visitor.page.text(f"spell.{s}"), DETAIL).width > 420] == []
