"""The bundled encounters, and the heroes' sheets."""

import pytest
from arena import arena

from stonegaze import FileError, read_scenario, stage
from stonegaze.components import GainLevel, HitDice, Levels, SneakAttack, Turning

GOOD, POOR = {8: 6, 9: 6, 10: 7}, {8: 2, 9: 3, 10: 3}
THREE_QUARTERS = {8: 6, 9: 6, 10: 7}
# From the class tables: Hit Die, base attack, and the Fortitude, Reflex and Will saves.
CLASSES = {
    "fighter": (10, {8: 8, 9: 9, 10: 10}, (GOOD, POOR, POOR)),
    "rogue": (6, THREE_QUARTERS, (POOR, GOOD, POOR)),
    "cleric": (8, THREE_QUARTERS, (GOOD, POOR, GOOD)),
    "wizard": (4, {8: 4, 9: 4, 10: 5}, (POOR, POOR, GOOD)),
}


@pytest.mark.parametrize("hero", CLASSES)
def test_a_hero_follows_its_class_table_and_reaches_each_sheet_by_gaining_levels(hero):
    die, attack, saves = CLASSES[hero]
    fight = arena()
    rising = fight.spawn(hero, at=(0, 0), side="heroes")
    for level in (8, 9, 10):
        fixed = fight.spawn(f"level {level} {hero}", at=(level, 0), side="heroes")
        dice = fight.get(fixed, HitDice)
        assert (dice.hp, dice.base_attack) == (die + (level - 1) * (die + 1) // 2, attack[level])
        assert (dice.base_saves.fort, dice.base_saves.ref, dice.base_saves.will) == tuple(s[level] for s in saves)
        fight.apply(rising, GainLevel(fight.get(fixed, Levels).gained[-1]))
        assert fight.get(rising, HitDice) == dice
        assert sorted(fight.sheet(rising)["feats"]) == sorted(fight.sheet(fixed)["feats"])
        assert all(fight.get_all(rising, kind) == fight.get_all(fixed, kind) for kind in (SneakAttack, Turning))


def test_a_scenario_gives_a_hero_other_spells_and_more_gear():
    fight = stage("forge")
    sheets = {fight.sheet(creature)["name"]: fight.sheet(creature) for creature in fight.creatures}
    spells = {spell["name"]: (spell["uses"], spell["caster_level"]) for spell in sheets["Wizard"]["spells"]}
    assert (spells["acid arrow"], "enervation" in spells) == ((2, 10), False)
    assert "+1 flaming longsword" in [item["name"] for item in sheets["Fighter"]["items"]]


def test_spells_are_refused_for_a_creature_that_prepares_none(tmp_path):
    place = '{ creature = "ogre", side = "a", spells = ["fireball"] }'
    (tmp_path / "ogre.toml").write_text(f'format = 1\nmap.rows = ["..", ".."]\nplace = [{place}]')
    with pytest.raises(FileError, match="prepares no spells"):
        read_scenario(tmp_path / "ogre.toml")
