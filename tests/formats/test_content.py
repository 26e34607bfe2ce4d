import pytest
from arena import arena
from readings import sheet_of

from stonegaze import Creature, FileError, bestiary, read_creatures
from stonegaze.components import Abilities, Item, Modifier, Saves, Weapon

# From the 3.5 SRD's stat blocks: hp, initiative, AC, touch, flat-footed, saves, attacks.
PRINTED = {
    "basilisk": (45, -1, 16, 9, 16, (9, 4, 3), [(8, "1d8+3")]),
    "invisible stalker": (52, 8, 17, 13, 13, (4, 10, 4), [(10, "2d6+4")]),
    "medusa": (33, 2, 15, 12, 13, (3, 7, 6), [(8, "1d6"), (8, "1d4"), (8, "1d4")]),
    "ogre": (29, -1, 16, 8, 16, (6, 0, 1), [(8, "2d8+7")]),
    "phase spider": (42, 7, 15, 12, 12, (7, 7, 2), [(7, "1d6+4")]),
    "skeleton": (6, 5, 15, 11, 14, (0, 1, 2), [(1, "1d6+1"), (1, "1d4+1")]),
    "werewolf": (20, 6, 16, 12, 14, (8, 5, 2), [(4, "1d4+2"), (0, "1d6+1")]),
    # The block lists no attack, which leaves the unarmed strike that anyone can try.
    "bat": (1, 2, 16, 16, 14, (2, 4, 2), [(4 - 5, "-4")]),
    "grimlock": (11, 1, 15, 11, 14, (1, 4, 2), [(4, "1d8+3")]),
    "pixie": (3, 4, 16, 15, 12, (0, 6, 4), [(5, "1d4-2"), (5, "1d6-2"), (5, "0")]),
    "shadow": (19, 2, 13, 13, 11, (1, 3, 4), [(3, "0")]),
    "spectre": (45, 7, 15, 15, 13, (2, 5, 7), [(6, "1d8")]),
    "thoqqua": (16, 1, 18, 11, 17, (4, 2, 2), [(4, "1d6+3")]),
    "vampire spawn": (29, 6, 15, 12, 13, (1, 5, 5), [(5, "1d6+4")]),
    "wolf": (13, 2, 14, 12, 12, (5, 5, 1), [(3, "1d6+1")]),
    "wraith": (32, 7, 15, 15, 12, (1, 4, 6), [(5, "1d4")]),
    "black pudding": (115, -5, 3, 3, 3, (9, -2, -2), [(8, "2d6+4")]),
    "bodak": (58, 6, 20, 12, 18, (3, 5, 7), [(6, "1d8+1")]),
    "cockatrice": (27, 3, 14, 14, 11, (4, 7, 2), [(9, "1d4-2")]),
    "djinni": (45, 8, 16, 13, 12, (7, 9, 7), [(10, "1d8+4")]),
    "ghoul": (13, 2, 14, 12, 12, (0, 2, 5), [(2, "1d6+1"), (0, "1d3")]),
    "harpy": (31, 2, 13, 12, 11, (2, 7, 6), [(7, "1d6"), (2, "1d3")]),
    "lamia": (58, 2, 18, 11, 16, (7, 8, 7), [(12, "1d6+4"), (12, "1d4+4")]),
    "medium viper": (9, 3, 16, 13, 13, (3, 6, 1), [(4, "1d4-1")]),
    "mummy": (55, 0, 20, 10, 20, (4, 2, 8), [(11, "1d6+10")]),
    "otyugh": (36, 0, 17, 9, 17, (3, 2, 6), [(4, "1d6"), (-2, "1d4")]),
    "troglodyte": (13, -1, 15, 9, 15, (5, -1, 0), [(1, "1d4"), (-1, "1d4")]),
    "troll": (63, 2, 16, 11, 14, (11, 4, 3), [(9, "1d6+6"), (4, "1d6+3")]),
    "wereboar": (34, 0, 18, 10, 18, (9, 3, 3), [(6, "1d8+4"), (6, "1d4+3"), (1, "1d6+1")]),
    "wight": (26, 1, 15, 11, 14, (1, 2, 5), [(3, "1d4+1")]),
    "wyvern": (59, 1, 18, 10, 17, (7, 6, 6), [(10, "1d6+4"), (8, "2d8+4"), (8, "1d8+2"), (8, "2d6+4")]),
    "zombie": (16, -1, 11, 9, 11, (0, -1, 3), [(2, "1d6+1"), (2, "1d6+1")]),
    "duergar": (9, 0, 17, 10, 17, (4, 0, -1), [(2, "1d8+1")]),
    "fire giant": (142, -1, 23, 8, 23, (14, 4, 9), [(20, "3d6+15"), (20, "1d4+10"), (10, "2d6+10")]),
    "frost giant": (133, -1, 21, 8, 21, (14, 3, 6), [(18, "3d6+13"), (18, "1d4+9"), (9, "2d6+9")]),
    "gorgon": (85, 4, 20, 9, 20, (11, 6, 5), [(12, "1d8+7")]),
    "hell hound": (22, 5, 16, 11, 15, (5, 5, 4), [(5, "1d8+1")]),
    "iron golem": (129, -1, 30, 8, 30, (6, 5, 6), [(23, "2d10+11")]),
    "janni": (33, 6, 18, 12, 16, (6, 7, 7), [(9, "1d6+4")]),
    "medium fire elemental": (26, 7, 16, 13, 13, (3, 7, 1), [(6, "1d6+1")]),
    "night hag": (68, 1, 22, 11, 21, (12, 9, 10), [(12, "2d6+6")]),
    "ogre mage": (37, 4, 18, 9, 18, (7, 1, 3), [(7, "3d6+7")]),
    "rakshasa": (52, 2, 21, 12, 19, (8, 7, 6), [(8, "1d4+1"), (3, "1d6")]),
    "winter wolf": (51, 5, 15, 10, 14, (8, 6, 3), [(9, "1d8+6")]),
    # Those of the plain animals, which the templates leave alone.
    "celestial brown bear": (51, 1, 15, 10, 14, (9, 6, 3), [(11, "1d8+8"), (6, "2d6+4")]),
    "celestial dog": (6, 3, 15, 14, 12, (4, 5, 1), [(2, "1d4+1")]),
    "celestial eagle": (5, 2, 14, 13, 12, (3, 4, 2), [(3, "1d4"), (-2, "1d4")]),
    "fiendish wolf": (13, 2, 14, 12, 12, (5, 5, 1), [(3, "1d6+1")]),
    # From the tables by age and by size, with Multiattack.
    "young adult blue dragon": (
        *(189, 0, 26, 9, 26, (15, 11, 13)),
        [(23, "2d6+6"), (21, "1d8+3"), (21, "1d6+3"), (21, "1d8+9")],
    ),
    "young adult green dragon": (
        *(178, 0, 25, 9, 25, (14, 10, 12)),
        [(22, "2d6+6"), (20, "1d8+3"), (20, "1d6+3"), (20, "1d8+9")],
    ),
    "young adult red dragon": (
        *(218, 0, 26, 8, 26, (16, 11, 13)),
        [(27, "2d8+10"), (25, "2d6+5"), (25, "1d8+5"), (25, "2d6+15")],
    ),
    # Our own, worked out from the tables for their types.
    "chime moth": (33 + 12, 3, 10 + 3 + 3, 13, 13, (5 + 2, 5 + 3, 2 + 2), [(6 + 3, "1d6+1")]),
    "hush warden": (60 + 30, 0, 10 - 1 + 12, 9, 21, (3, 3, 3 + 2), [(8 + 6 - 1, "2d6+6")]),
    # Worked out from the template, on a fighter 5 with Str 16, Dex 13 and Wis 12, in a chain shirt.
    "vampire": (32, 3 + 4, 10 + 3 + 6 + 4, 13, 20, (4, 1 + 3 + 2, 1 + 2), [(5 + 6 + 2, "1d8+9"), (5 + 6, "1d6+6")]),
    # Worked out from the template, on a fighter 5 with Dex 13, Wis 12 and Cha 8.
    "ghost": (32, 1 + 4, 10 + 1 + 1, 12, 11, (4, 1 + 1, 1 + 1), [(5 + 1, "1d6")]),
    # Worked out from the class tables at levels 7 to 10, with average hit points after the first die.
    "fighter": (10 + 33 + 14, 5, 10 + 9 + 3 + 1, 11, 22, (5 + 2 + 1, 2 + 1 + 1, 2 + 1 + 2 + 1), [(13, "1d8+7")]),
    "rogue": (6 + 21 + 7, 4, 10 + 4 + 4 + 1, 15, 19, (2 + 1 + 2, 5 + 4 + 2, 2 + 2), [(10, "1d6+2")]),
    "cleric": (8 + 27 + 14, -1, 10 + 9 + 2 - 1, 9, 20, (5 + 2 + 2 + 1, 2 - 1 + 2 + 1, 5 + 4 + 1), [(8, "1d8+2")]),
    "wizard": (4 + 15 + 7 + 3, 6, 15, 13, 13, (2 + 1 + 2 + 2, 2 + 2 + 2, 5 + 1 + 2), [(5, "1d8"), (2, "1d3-1")]),
    "level 8 fighter": (10 + 38 + 16, 5, 24, 12, 23, (6 + 2 + 2, 2 + 1 + 2, 2 + 1 + 2 + 2), [(14, "1d8+7")]),
    "level 9 fighter": (10 + 44 + 18, 5, 24, 12, 23, (6 + 2 + 2, 3 + 1 + 2 + 2, 3 + 1 + 2 + 2), [(16, "1d8+8")]),
    "level 10 fighter": (10 + 49 + 20, 5, 25, 12, 24, (7 + 2 + 2, 3 + 1 + 2 + 2, 3 + 1 + 2 + 2), [(17, "1d8+8")]),
    "level 8 rogue": (6 + 24 + 8, 4, 19, 15, 19, (2 + 1 + 2, 6 + 4 + 2, 2 + 2), [(11, "1d6+2")]),
    "level 9 rogue": (6 + 28 + 9, 4, 20, 15, 20, (3 + 1 + 2 + 2, 6 + 4 + 2, 3 + 2), [(11, "1d6+2")]),
    "level 10 rogue": (6 + 31 + 10, 4, 20, 15, 20, (3 + 1 + 2 + 2, 7 + 4 + 2, 3 + 2), [(13, "1d6+3")]),
    "level 8 cleric": (8 + 31 + 16, -1, 20, 9, 20, (6 + 2 + 2 + 2, 2 - 1 + 2 + 2, 6 + 4 + 2), [(9, "1d8+2")]),
    "level 9 cleric": (8 + 36 + 18, 3, 21, 10, 21, (6 + 2 + 2 + 2, 3 - 1 + 2 + 2, 6 + 4 + 2), [(9, "1d8+2")]),
    "level 10 cleric": (8 + 40 + 20, 3, 22, 10, 22, (7 + 2 + 2 + 2, 3 - 1 + 2 + 2, 7 + 4 + 2), [(10, "1d8+2")]),
    "level 8 wizard": (
        4 + 17 + 8 + 3,
        6,
        15,
        13,
        13,
        (2 + 1 + 2 + 2, 2 + 2 + 2, 6 + 1 + 2),
        [(6, "1d8"), (3, "1d3-1")],
    ),
    "level 9 wizard": (4 + 20 + 9 + 3, 7, 16, 14, 13, (8, 3 + 3 + 2, 6 + 1 + 2), [(7, "1d8"), (3, "1d3-1")]),
    "level 10 wizard": (4 + 22 + 10 + 3, 7, 16, 14, 13, (8, 3 + 3 + 2, 7 + 1 + 2), [(8, "1d8"), (4, "1d3-1")]),
}
SENSES_AND_SPEEDS = {
    "bat": ({"blindsense": 20, "low_light_vision": True}, {"land": 5, "fly": 40}, "good"),
    "ghost": ({"darkvision": 60}, {"land": 30, "fly": 30}, "perfect"),
    "grimlock": ({"blindsight": 40, "scent": True}, {"land": 30}, None),
    "pixie": ({"low_light_vision": True}, {"land": 20, "fly": 60}, "good"),
    "shadow": ({"darkvision": 60}, {"fly": 40}, "good"),
    "spectre": ({"darkvision": 60}, {"land": 40, "fly": 80}, "perfect"),
    "thoqqua": ({"darkvision": 60, "tremorsense": 60}, {"land": 30, "burrow": 20}, None),
    "vampire spawn": ({"darkvision": 60}, {"land": 30}, None),
    "wolf": ({"low_light_vision": True, "scent": True}, {"land": 50}, None),
    "wraith": ({"darkvision": 60}, {"fly": 60}, "good"),
}


def totals(sheet):
    attacks = [(attack["bonus"], attack["damage"]) for attack in sheet["attacks"]]
    figures = (sheet[key] for key in ("hp", "initiative", "ac", "touch", "flat_footed"))
    return (*figures, tuple(sheet["saves"].values()), attacks)


@pytest.mark.parametrize("name", bestiary())
def test_a_bundled_creatures_parts_add_up_to_its_printed_totals(name):
    assert totals(sheet_of(name)) == PRINTED[name]


@pytest.mark.parametrize("name", SENSES_AND_SPEEDS)
def test_a_bundled_creature_has_its_printed_senses_and_speeds(name):
    sheet = sheet_of(name)
    assert (sheet["senses"], sheet["speed_ft"], sheet["maneuverability"]) == SENSES_AND_SPEEDS[name]


@pytest.mark.parametrize(
    ("name", "conditions", "reductions"),
    [
        ("ghost", ["ethereal"], []),
        ("grimlock", ["blinded"], []),
        ("pixie", ["invisible"], [{"amount": 10, "bypass": "cold iron"}]),
        ("shadow", ["incorporeal"], []),
        ("spectre", ["incorporeal"], []),
        ("vampire spawn", [], [{"amount": 5, "bypass": "silver"}]),
        ("wraith", ["incorporeal"], []),
    ],
)
def test_a_bundled_creature_has_its_printed_defenses(name, conditions, reductions):
    sheet = sheet_of(name)
    assert (sheet["conditions"], sheet["damage_reduction"]) == (conditions, reductions)


@pytest.mark.parametrize(("ac", "touch", "flat_footed"), [(19, 13, 16), (8, 8, 8), (22, 15, 22), (12, 12, 9)])
def test_printed_totals_are_kept_and_still_follow_the_scores(ac, touch, flat_footed):
    made = Creature(
        name="Brute",
        hp=40,
        racial_hit_dice=4,
        abilities=Abilities(str=16, dex=14, con=14),
        ac=ac,
        touch=touch,
        flat_footed=flat_footed,
        initiative=7,
        saves=Saves(6, 1, -1),
        attacks=(Weapon("maul", "2d6+9", bonus=11),),
        traits=(Modifier("ac", 2, "natural armor"),),
    )
    fight = arena()
    brute = fight.spawn(made, at=(0, 0), side="a")
    assert totals(fight.sheet(brute)) == (40, 7, ac, touch, flat_footed, (6, 1, -1), [(11, "2d6+9")])
    for ability in ("str", "dex", "con"):
        fight.add(brute, Modifier(ability, -2))
    assert totals(fight.sheet(brute)) == (36, 6, ac - 1, touch - 1, flat_footed, (5, 0, -1), [(10, "2d6+8")])


def test_a_file_can_bring_its_own_spells_items_and_feats(tmp_path):
    path = tmp_path / "witch.toml"
    path.write_text(
        """
        format = 1
        [[spell]]
        name = "spark"
        level = 0
        effects = [{ type = "damage", dice = "1d3", damage_type = "electricity" }]
        [[item]]
        name = "sickle"
        weapon = { damage = "1d6", grip = "light" }
        [[feat]]
        name = "wary"
        traits = [{ type = "modifier", stat = "initiative", value = 2 }]
        [[creature]]
        name = "Sorcière"
        hp = 9
        feats = ["wary", "weapon focus (sickle)"]
        wielded = ["+2 evil cold iron sickle"]
        carried = ["wand of spark"]
        spells = ["spark", { spell = "fireball", uses = 1 }]
    """,
        encoding="utf-8",
    )
    (witch,) = read_creatures(path)
    sheet, sickle = sheet_of(witch), witch.wielded[0].weapon
    assert (sheet["name"], sheet["initiative"], totals(sheet)[-1]) == ("Sorcière", 2, [(3, "1d6+2")])
    assert (sickle.material, sickle.alignments, sickle.enhancement) == ("cold iron", ("evil",), 2)
    assert [(spell["name"], spell["uses"]) for spell in sheet["spells"]] == [("spark", None), ("fireball", 1)]
    assert witch.carried[0] == Item("wand of spark", use="wand", spell=witch.traits[-2].spell, charges=50)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('hp = "lots"', r"creature 'Imp'.*`\$.hp`"),
        ("hp = 3\nwings = 2", "unknown field `wings`"),
        ('hp = 3\nfeats = ["cleve"]', "did you mean 'cleave'"),
        ('hp = 3\nfeats = "cleave"', "`feats` must be a list"),
        ('hp = 3\nwielded = ["+1 longsord"]', "unknown item"),
        ('hp = 3\nspells = ["firebal"]', "did you mean 'fireball'"),
        ('hp = 3\ntraits = [{ type = "gaz" }]', "did you mean 'gaze'"),
        ('hp = 3\ntraits = [{ type = "damage-reduction", amount = 5, bypass = "gold" }]', "bypass 'gold'"),
        ('hp = 3\nattacks = [{ name = "sting", damage = "1d" }]', "cannot read the dice '1d'"),
        ('hp = 3\n[[creature]]\nname = "imp"\nhp = 1', "two creatures called"),
        ("hp = ", "not valid TOML"),
    ],
)
def test_a_bad_creature_is_refused_naming_the_file_and_the_field(body, message, tmp_path):
    (tmp_path / "imp.toml").write_text(f'format = 1\n[[creature]]\nname = "Imp"\n{body}\n')
    with pytest.raises(FileError, match=rf"imp\.toml: .*{message}"):
        read_creatures(tmp_path / "imp.toml")
