import pytest
from arena import arena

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
    # Worked out from the class tables at level 7, with average hit points after the first die.
    "fighter": (10 + 33 + 14, 5, 10 + 9 + 3 + 1, 11, 22, (5 + 2 + 1, 2 + 1 + 1, 2 + 1 + 2 + 1), [(13, "1d8+7")]),
    "rogue": (6 + 21 + 7, 4, 10 + 4 + 4 + 1, 15, 19, (2 + 1 + 2, 5 + 4 + 2, 2 + 2), [(10, "1d6+2")]),
    "cleric": (8 + 27 + 14, -1, 10 + 9 + 2 - 1, 9, 20, (5 + 2 + 2 + 1, 2 - 1 + 2 + 1, 5 + 4 + 1), [(8, "1d8+2")]),
    "wizard": (4 + 15 + 7 + 3, 6, 15, 13, 13, (2 + 1 + 2 + 2, 2 + 2 + 2, 5 + 1 + 2), [(5, "1d8"), (2, "1d3-1")]),
}


def totals(sheet):
    attacks = [(attack["bonus"], attack["damage"]) for attack in sheet["attacks"]]
    figures = (sheet[key] for key in ("hp", "initiative", "ac", "touch", "flat_footed"))
    return (*figures, tuple(sheet["saves"].values()), attacks)


def sheet_of(creature):
    fight = arena()
    return fight.sheet(fight.spawn(creature, at=(0, 0), side="a"))


@pytest.mark.parametrize("name", bestiary())
def test_a_bundled_creatures_parts_add_up_to_its_printed_totals(name):
    assert totals(sheet_of(name)) == PRINTED[name]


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
