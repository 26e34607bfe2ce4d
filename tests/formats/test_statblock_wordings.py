"""The many ways in which homebrew blocks say the same thing."""

import pytest
from arena import arena, dummy, of, rolled, start
from readings import sheet_of
from statblocks import ROWS, only_creature, plain

from stonegaze import Grapple, import_text
from stonegaze.components import Gaze
from stonegaze.systems.contests import ContestRolled


def table_of(attack="Bite +10 melee (1d8+4)", special="—", quality="—", rows=None, **paragraphs):
    lines = ROWS | {"Attack": attack, "Full Attack": attack, "Special Attacks": special, "Special Qualities": quality}
    titled = {f"{name.replace('_', ' ').title()} (Su)": text for name, text in paragraphs.items()}
    return only_creature(plain(lines | (rows or {}), titled)).table


def trait(table, kind):
    (found,) = (each for each in table["traits"] if each["type"] == kind)
    return found


def saps(effects):
    return [f"{effect['dice']} {effect['ability']}" for effect in effects]


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        ("Ray +5 ranged touch and bite -1 melee (1d3)", [("ray", 1, 5), ("bite", 1, -1)]),
        ("Bite +9 melee (1d6), and two claws +4 melee (1d4)", [("bite", 1, 9), ("claw", 2, 4)]),
        ("2 touches +8 melee touch (1d6 cold)", [("touch", 2, 8)]),
        ("mwk longbow [+2 Str bonus] +6 ranged (1d8+2)/x3", [("masterwork longbow", 1, 6)]),
    ],
)
def test_attacks(line, attacks):
    table = table_of(line, rows={"Skills": "—", "Feats": "—"})
    assert [(each["name"], each["count"], each["bonus"]) for each in table["attacks"]] == attacks
    assert [each for each in table["traits"] if each["type"] == "text"] == []


@pytest.mark.parametrize(
    ("special", "says", "secondary"),
    [
        ("poison (DC 18, 1d4 Con/1d6 Str)", None, "1d6 str"),
        ("poisonous bite", "Injury, Fort DC 18, 1d4 Con/1d6 Str.", "1d6 str"),
        ("poison", "It deals 1d4 Con damage at once (DC 18) and 1d6 Str damage 1 minute later.", "1d6 str"),
        ("poison", "DC 18 or take 1d4 Con damage. One minute later it must save again.", "1d4 con"),
    ],
)
def test_a_poison_has_two_stages(special, says, secondary):
    table = table_of(
        "Bite +10 melee (1d8+4) plus poison", special, **({special.replace(" ", "_"): says} if says else {})
    )
    poison = table["attacks"][0]["riders"][0]["effect"]["poison"]
    assert (saps(poison["initial"]), saps(poison["secondary"])) == (["1d4 con"], [secondary])
    assert poison["dc_bonus"] == 18 - (10 + 3 + 3)


@pytest.mark.parametrize(
    ("special", "says"),
    [
        ("breath weapon (15-ft. cone, 3d6 fire, Ref DC 14 half, every 2d4 rounds)", None),
        ("breath weapon", "Every 2d4 rounds, a 15-foot cone of flame deals 3d6 points of damage. DC 14 Reflex save."),
        ("breath weapon (DC 14)", "15-foot cone, every 2d4 rounds, 3d6 fire damage, Reflex half."),
        ("—", "15-foot cone, every 2d4 rounds, 3d6 fire damage, Reflex DC 14 half."),
    ],
)
def test_a_breath(special, says):
    breath = trait(table_of(special=special, **({"breath_weapon": says} if says else {})), "breath-weapon")
    assert breath["effects"] == [{"type": "damage", "dice": "3d6", "damage_type": "fire"}]
    assert (breath["area"], breath["dc"], breath["recharge"]) == ({"shape": "cone", "size": 3}, 14, "2d4")


def test_the_day_of_immunity_is_not_how_long_the_fear_lasts():
    says = "Within 20 feet. One who saves (Will DC 16) is immune for 24 hours. The rest are shaken for 4d6 rounds."
    aura = trait(table_of(special="aura of terror", aura_of_terror=says), "fear-aura")
    assert aura["effect"]["duration"] == {"rounds": 1, "times": "4d6"}


def test_an_effect_may_follow_sentences_that_set_the_scene():
    says = "It is dreadful. It never blinks. All within 30 feet make a DC 13 Will save or take 1d4 Str and Dex damage."
    gaze = trait(table_of(special="withering gaze", withering_gaze=says), "gaze")
    assert saps(gaze["effect"]["effects"]) == ["1d4 str", "1d4 dex"]


def test_defences_in_brackets():
    table = table_of(quality="immunities (acid, sleep), regeneration 5 (fire, cold iron)")
    assert trait(table, "regeneration")["lethal"] == ["fire", "cold iron"]
    assert [each["to"] for each in table["traits"] if each["type"] == "immunity"] == ["acid", "asleep"]


def test_hit_points_left_out_are_the_average_and_said_to_be():
    imported = only_creature(plain(ROWS | {"Hit Dice": "6d10+18"}))
    assert (imported.creature.hp, imported.report.describe()[1]) == (51, "Assumed: hit points")


def test_the_printed_grapple_is_kept():
    with arena() as fight:
        creature = only_creature(plain(ROWS | {"Base Attack/Grapple": "+6/+21"})).creature
        lurker, victim = fight.spawn(creature, at=(0, 0), side="a"), fight.spawn(dummy(attacks=()), at=(2, 0), side="b")
        fight.remove(lurker, Gaze)
        start(fight, lurker, victim)
        assert of(rolled(fight, Grapple(lurker, victim), 15, 10, 10), ContestRolled)[0].bonus.value == 21


def test_a_cell_that_spans_columns_is_each_creatures():
    def row(label, value):
        cells = f'<td colspan="2">{value}</td>' if label.startswith("Special") else f"<td>{value}</td>" * 2
        return f"<tr><th>{label}:</th>{cells}</tr>"

    rows = "".join(row(*each) for each in ({"Size/Type": "Large Ooze"} | ROWS).items())
    found = import_text(f"<h1>Oozes</h1><table><tr><td></td><th>Lesser</th><th>Greater</th></tr>{rows}</table>")
    sheets = [sheet_of(each.creature) for each in found.creatures]
    assert [(sheet["name"], sheet["spell_resistance"]) for sheet in sheets] == [("Lesser", 14), ("Greater", 14)]


@pytest.mark.parametrize(
    ("block", "fault"),
    [
        (plain(name="Typo").replace("Hit Dice", "Hit Dise"), "line 6: Typo: it has no hit dice line"),
        ("Dire Rats (4): hp 5 each; Book of Beasts 64.\n", "line 1: Dire Rats: it only refers to"),
    ],
)
def test_a_block_without_hit_dice_is_not_passed_over_in_silence(block, fault):
    found = import_text(f"{block}\n{plain()}")
    assert [each.describe()[: len(fault)] for each in found.faults] == [fault]
    assert len(found.creatures) == 1


def test_a_tag_left_open_hides_nothing():
    assert only_creature(f"<a title='x>\n<!-- <b>\nold --> 1 <b 2\n{plain()}").line == 6


def test_what_opens_the_next_family_is_not_taken_for_an_unlisted_ability():
    family = "Effigy\nEffigies are made of straw.\nCombat\nImmunity to Magic (Ex): Spells fail against them.\n"
    lurker, _ = import_text(f"{plain()}{family}{plain(name='Straw Effigy')}").creatures
    assert "spell-immunity" not in [each["type"] for each in lurker.table["traits"]]


def test_the_sheet_lists_named_senses_as_the_block_does_and_not_as_immunities():
    qualities = "All-around vision, cannot be tripped, keen senses, lifesense 60 ft."
    sheet = sheet_of(only_creature(plain(ROWS | {"Special Qualities": qualities}, {})).creature)
    assert {"all_around_vision": True, "keen_senses": True, "lifesense": 60}.items() <= sheet["senses"].items()
    assert {"flanking", "prone"}.isdisjoint(sheet["immunities"])
