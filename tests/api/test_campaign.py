import json
from collections import Counter
from pathlib import Path

import pytest
from campaigns import at, named, won
from msgspec.structs import replace

from stonegaze import FileError, StonegazeError, UseItem, scenario_names, stage
from stonegaze.api.campaign import CHAPTERS, Campaign
from stonegaze.api.campaign.ailments import ailments
from stonegaze.api.campaign.road import HEROES, ROAD, scenario_of, suggested
from stonegaze.components import DrainEnergy, Kill, LoseLevel, Modifier, SapAbility
from stonegaze.formats.content import bundled_library
from stonegaze.formats.messages import catalogue
from stonegaze.formats.scenario_story import Wording

FIXTURE = Path(__file__).parents[1] / "data" / "campaign-format-1.json"
FIGURES = ("max_hp", "hp", "ac", "touch", "saves", "abilities", "initiative", "attacks", "skills", "turnings")


def troubles(camp, name):
    return [(ailment.kind, ailment.amount) for ailment in ailments(camp.hero(name), camp.level)]


def figures(fight, name):
    sheet = fight.sheet(named(fight, name))
    spells = sorted((spell["name"], spell["uses"], spell["caster_level"], spell["dc"]) for spell in sheet["spells"])
    return [sheet[key] for key in FIGURES], spells, sorted(item["name"] for item in sheet["items"])


@pytest.mark.parametrize("chapter", range(8))
def test_a_party_that_came_unharmed_and_bought_what_was_suggested_is_the_one_of_the_encounter_alone(chapter):
    campaign = at(chapter)
    camp = campaign.camp
    for name, item in camp.suggested_gear():
        camp = camp.buy(name, item)
    for hero in camp.heroes:
        assert hero.level == 7 + chapter // 2
        assert Counter(hero.spells) == Counter(suggested(chapter, hero.name, "spells"))
        assert not any(hero.free_slots(level) for level in range(1, 6))
    with campaign.in_camp(camp).marching()[1] as carried, stage(CHAPTERS[chapter], seed=carried.seed) as alone:
        assert [figures(carried, name) for name in HEROES] == [figures(alone, name) for name in HEROES]


def test_the_road_has_every_kind_of_objective_and_ends():
    scenarios = [scenario_of(chapter) for chapter in range(8)]
    assert sorted(CHAPTERS) == scenario_names()
    assert {each.objective.kind for each in scenarios if each.objective} == {"defeat", "escape", "rescue", "survive"}
    assert (at(7).finished, at(8).finished) == (False, True)
    with pytest.raises(StonegazeError):
        at(8).marching()


def test_all_that_the_campaign_names_and_tells_is_in_french_too():
    scenarios = [scenario_of(chapter) for chapter in range(8)]
    texts = [text for s in scenarios for text in (s.briefing, s.lesson, *(hint.text for hint in s.hints))]
    assert all(isinstance(text, Wording) and text.en and text.fr and "'" not in text.fr for text in texts)
    names = [bundled_library().item(ware.item).name for ware in ROAD.wares]
    names += [bundled_library().spell(spell).name for caster in ROAD.casters.values() for spell in caster.spells]
    assert [name for name in names if f"names.{name.lower()}" not in catalogue("fr")] == []


def test_a_night_closes_wounds_but_leaves_ability_damage_and_negative_levels():
    def befall(fight):
        fight.damage(named(fight, "Rogue"), 36)
        fight.apply(named(fight, "Wizard"), DrainEnergy(1, dc=99))
        fight.apply(named(fight, "Fighter"), SapAbility("str", "3"))

    campaign = won(at(0), befall)
    found = [troubles(campaign.camp, name) for name in HEROES]
    assert found == [[("ability-damaged", 3)], [], [], [("energy-drained", 1)]]
    with campaign.marching()[1] as fight:
        assert fight.sheet(named(fight, "Rogue"))["hp"] == 34
        highest = [spell["uses"] for spell in fight.sheet(named(fight, "Wizard"))["spells"] if spell["level"] == 4]
        assert sum(highest) == 2 - 1
    assert troubles(campaign.after_a_day().camp, "Fighter") == [("ability-damaged", 3 - 2)]


def test_a_poison_takes_its_second_toll_in_camp_and_the_report_tells_of_it():
    def befall(fight):
        fight.add(named(fight, "Wizard"), Modifier("fort", -40))
        fight.apply(named(fight, "Wizard"), "sassone leaf residue")  # hit points now, Constitution in a minute

    camp = won(at(0), befall).camp
    assert [kind for kind, _ in troubles(camp, "Wizard")] == ["ability-damaged"]
    assert any("Con damage" in line.en and "Magicien" in line.fr for line in camp.report)


def test_a_disease_breaks_out_as_the_days_go_by_and_the_shrine_cures_it():
    def befall(fight):
        fight.add(named(fight, "Cleric"), Modifier("fort", -40))
        fight.apply(named(fight, "Cleric"), "filth fever")  # it shows within 3 days

    campaign = won(at(0), befall)
    assert troubles(campaign.camp, "Cleric") == []
    camp = campaign.after_a_day().after_a_day().after_a_day().camp
    assert camp.rites_for("Cleric") == ["cure", "restore"]
    assert camp.after_rite("Cleric", "cure").rites_for("Cleric") == ["restore"]


def test_a_negative_level_left_for_a_day_costs_a_level_and_its_slots_until_the_shrine_gives_it_back():
    campaign = won(at(0), lambda fight: fight.apply(named(fight, "Wizard"), DrainEnergy(1, dc=99)))
    camp = campaign.after_a_day().camp
    assert (camp.hero("Wizard").level, len(camp.hero("Wizard").spells), camp.gold) == (6, 4 + 4 + 3, 3000 - 50)
    camp = camp.after_rite("Wizard", "restore")
    assert (camp.hero("Wizard").level, len(camp.hero("Wizard").spells), troubles(camp, "Wizard")) == (7, 14, [])


def test_a_hero_who_lost_a_level_stays_one_behind():
    camp = won(at(1), lambda fight: fight.apply(named(fight, "Rogue"), LoseLevel())).camp
    assert troubles(camp, "Rogue") == [("levels-lost", 1)]
    assert camp.after_rite("Rogue", "restore").hero("Rogue").level == 8


def test_the_shrine_restores_the_dead_the_stone_and_the_cursed_on_credit(tmp_path):
    def befall(fight):
        fight.apply(named(fight, "Fighter"), "bestow curse", dc=99)
        fight.apply(named(fight, "Rogue"), "petrified")
        fight.apply(named(fight, "Cleric"), Kill())
        fight.despawn(named(fight, "Wizard"))

    campaign = won(at(1).in_camp(replace(at(1).camp, gold=0)), befall)
    (tmp_path / "campaign.json").write_bytes(campaign.dumps())
    camp = Campaign.load(tmp_path / "campaign.json").camp
    assert [camp.rites_for(name) for name in HEROES] == [["uncurse"], ["flesh"], ["raise"], ["raise"]]
    with pytest.raises(StonegazeError, match="shrine"):
        campaign.marching()
    for name in HEROES:
        camp = camp.after_rite(name, *camp.rites_for(name))
    assert camp.gold == 3000 - 150 - 660 - 2 * 2500
    assert [(hero.level, troubles(camp, hero.name)) for hero in camp.heroes] == [(8, [])] * 4
    with pytest.raises(StonegazeError, match="not enough gold"):
        camp.buy("Rogue", "bag of flour")
    assert won(campaign.in_camp(camp)).camp.gold == camp.gold + 3500


def test_a_hero_drained_to_death_does_not_rise_in_camp():
    campaign = won(at(0), lambda fight: fight.apply(named(fight, "Rogue"), DrainEnergy(7))).after_a_day()
    camp = campaign.camp.after_rite("Rogue", "raise")
    assert camp.unfit == []


def test_spells_are_swapped_within_the_slots():
    camp = at(0).camp
    with pytest.raises(StonegazeError, match="every slot of level 3"):
        camp.prepare("Wizard", "haste")
    camp = camp.unprepare("Wizard", "fireball").prepare("Wizard", "haste")
    with at(0).in_camp(camp).marching()[1] as fight:
        uses = {spell["name"]: spell["uses"] for spell in fight.sheet(named(fight, "Wizard"))["spells"]}
    assert (uses["fireball"], uses["haste"]) == (1, 1)
    with pytest.raises(StonegazeError, match="domain"):
        camp.unprepare("Cleric", "cure serious wounds").unprepare("Cleric", "cure serious wounds")
    with pytest.raises(StonegazeError, match="not on offer"):
        camp.prepare("Cleric", "fireball")


def test_a_potion_that_is_drunk_is_gone_and_the_rest_sells_at_half():
    camp = replace(at(0).camp, gold=2000)
    assert camp.buy("Rogue", "potion of fly").sell("Rogue", "potion of fly") == camp

    def drink(fight):
        rogue = named(fight, "Rogue")
        fight.do(UseItem(rogue, next(i["id"] for i in fight.sheet(rogue)["items"] if i["name"] == "potion of fly")))

    camp = won(at(0).in_camp(camp.buy("Rogue", "potion of fly").buy("Rogue", "potion of haste")), drink).camp
    assert camp.hero("Rogue").pack == ("potion of haste",)
    assert camp.sell("Rogue", "potion of haste").gold == 2000 - 2 * 750 + 2500 + 375


def test_a_retry_has_new_dice_and_an_earlier_fight_is_replayed_from_its_own_camp():
    again, first = at(2).marching()
    assert again.marching()[1].seed != first.seed
    with pytest.raises(StonegazeError, match="not been won"):
        again.after_victory(first)
    back = at(3).going_to(1)
    assert (back.won, back.camp, won(back).won) == (3, at(1).camp, 2)
    with pytest.raises(StonegazeError):
        back.going_to(4)


def test_a_file_of_format_1_opens_and_plays_on():
    campaign = Campaign.load(FIXTURE)
    assert (campaign.won, campaign.camp.gold, campaign.camp.unfit) == (1, 2700, ["Cleric"])
    assert troubles(campaign.camp, "Wizard") == [("energy-drained", 1)]
    assert won(campaign.in_camp(campaign.camp.after_rite("Cleric", "raise"))).won == 2


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda file: file.update(format=2), "the format is 2"),
        (lambda file: file.update(stonegaze="save"), "not a Stonegaze campaign"),
        (lambda file: file.update(at=5), "damaged"),
        (lambda file: file.update(camps=[]), "damaged"),
        (lambda file: file["camps"][0]["heroes"].pop(), "damaged"),
        (lambda file: file["camps"][0]["heroes"][0].update(pack=["moon"]), "damaged"),
        (lambda file: file["camps"][0]["heroes"][0]["body"].update(parts=[]), "damaged"),
        (lambda file: file["camps"][0]["heroes"][3]["spells"].append("fireball"), "damaged"),
    ],
)
def test_a_damaged_file_is_refused_by_name(tmp_path, damage, fault):
    document = json.loads(FIXTURE.read_text(encoding="utf-8"))
    damage(document)
    (tmp_path / "road.json").write_text(json.dumps(document))
    with pytest.raises(FileError, match=f"road.json.*{fault}"):
        Campaign.load(tmp_path / "road.json")
