import re

import pytest
from arena import arena, dummy, next_turn_of, of, only, rolled, start
from readings import sheet_of
from statblock_shapes import SECTIONED, SHAPES
from statblocks import FIGURES, FRENCH_LAYOUTS, LAYOUTS, PARAGRAPHS, ROWS, only_creature, plain

from stonegaze import (
    Attack,
    Cast,
    EndTurn,
    FileError,
    FullAttack,
    UnreadBlockWarning,
    import_text,
    read_creatures,
)
from stonegaze.components import FearAura, Gaze, Regeneration, SapAbility, SpellSlots
from stonegaze.events import AttackRolled, Damaged, EnergyDrained, SaveRolled

TEXTS = LAYOUTS | FRENCH_LAYOUTS | SHAPES
EVERY_LAYOUT = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)


def facing(text, gap=0, foe=None):
    fight = arena()
    monster = fight.spawn(only_creature(text).creature, at=(2, 2), side="monsters")
    victim = fight.spawn(foe or dummy(racial_hit_dice=8), at=(4 + gap, 2), side="heroes")
    fight.start(order=[monster, victim])
    return fight, monster, victim


def with_abilities(attack, line, paragraphs=None, **rows):
    rows = ROWS | {"Attack": attack, "Full Attack": attack, "Special Attacks": line, "Special Qualities": "—"} | rows
    return plain(rows, paragraphs or {})


@EVERY_LAYOUT
def test_every_layout_gives_the_printed_figures(text):
    sheet = sheet_of(only_creature(text).creature)
    assert {key: sheet[key] for key in FIGURES} == FIGURES
    assert [(each["bonus"], each["damage"]) for each in sheet["attacks"]] == [(10, "1d8+4"), (4, "1d4+2"), (7, "0")]
    powers = {each["name"]: (each["uses"], each["dc"]) for each in sheet["spells"]}
    assert powers == {"fog cloud": (None, None), "hold person": (2, 15), "breath weapon": (None, 16)}


@EVERY_LAYOUT
def test_every_layout_gives_abilities_that_fight(text):
    fight, lurker, victim = facing(text)
    events = rolled(fight, FullAttack(lurker, victim), 10, 5, 1, 3, 10, 2, 6, 1)
    assert [attack.bonus.value for attack in of(events, AttackRolled)] == [10, 4, 4]
    assert [(hurt.damage_type, hurt.amount) for hurt in of(events, Damaged)] == [
        ("weapon", 9),
        ("weapon", 4),
        ("cold", 6),
    ]
    assert (only(events, SaveRolled).dc.value, fight.sheet(victim)["abilities"]["str"]) == (18, 7)
    gaze = only(rolled(fight, EndTurn(lurker), 1, 2), SaveRolled)
    assert (gaze.name, gaze.dc.value, fight.get(lurker, Gaze).range) == ("will", 17, 4)
    assert "paralyzed" in fight.sheet(victim)["conditions"]
    next_turn_of(fight, lurker)
    breath = rolled(fight, Cast(lurker, "breath weapon", direction=(1, 0)), 6, 1, 2, 3, 4, 1)
    assert (only(breath, Damaged).amount, only(breath, Damaged).damage_type) == (10, "cold")
    assert fight.get(lurker, Regeneration).lethal == ("fire", "silver")


def test_the_report_accounts_for_everything_listed():
    report = only_creature(plain()).report
    assert set(report.text) == {"Use Rope +1", "Wingover", "speak with frogs", "wallow"}
    assert {"bite", "Breath weapon", "numbing gaze", "poison", "Iron Will", "regeneration 3"} <= set(report.automated)
    assert report.assumed == ()
    assert {"name": "wallow", "says": PARAGRAPHS["Wallow (Ex)"]} in sheet_of(only_creature(plain()).creature)["text"]


def test_an_ability_with_no_paragraph_takes_the_defaults_and_says_what_it_lacks():
    imported = only_creature(with_abilities("Bite +10 melee (1d8+4 plus poison)", "Petrifying gaze, poison"))
    assert [(each.name, each.assumed, each.missing) for each in imported.report.assumed] == [
        ("Petrifying gaze", ("save", "range", "dc"), ()),
        ("poison", ("dc",), ("damage",)),
    ]
    assert "poison" in imported.report.text
    fight, lurker, victim = facing(with_abilities("Bite +10 melee (1d8+4)", "Petrifying gaze"))
    assert only(rolled(fight, EndTurn(lurker), 1), SaveRolled).dc.value == 10 + 3 + 2
    assert "petrified" in fight.sheet(victim)["conditions"]


def test_printed_totals_follow_later_changes():
    fight, lurker, _ = facing(plain())
    fight.apply(lurker, SapAbility("dex", "4"))
    fight.apply(lurker, SapAbility("con", "2"))
    fight.apply(lurker, SapAbility("str", "2"))
    sheet = fight.sheet(lurker)
    assert (sheet["ac"], sheet["touch"], sheet["flat_footed"], sheet["initiative"]) == (17, 11, 17, 4)
    assert (sheet["hp"], sheet["saves"]) == (45, {"fort": 7, "ref": 5, "will": 5})
    assert (sheet["attacks"][0]["bonus"], sheet["attacks"][0]["damage"]) == (9, "1d8+3")
    assert next(each["dc"] for each in sheet["spells"] if each["name"] == "breath weapon") == 15


def test_a_weapon_has_its_own_reach():
    fight, lurker, victim = facing(plain(), gap=1)
    assert fight.refusal(Attack(lurker, victim, weapon="bite")) is None
    assert fight.refusal(Attack(lurker, victim, weapon="claw")).reason == "out-of-reach"


@pytest.mark.parametrize(
    ("line", "weapon", "bonuses"),
    [
        ("Greataxe +13/+8 melee (3d6+6/x3) and gore +4 melee (1d8+2)", "greataxe", [13, 8, 4]),
        ("2 flails +9/+4 melee (2d6+4)", "flail", [9, 9, 4, 4]),
        ("2 claws +9 melee (1d6+4) or bite +9 melee (1d8+6)", "claw", [9, 9]),
        ("Bite +9 melee (2d6+4) and bite +7 melee (1d8+4)", "bite", [9, 7]),
        ("Slam +9 melee (1d6+4) or rock +7 ranged (2d6+4)", "rock", [7]),
        ("+1 longsword +9/+4 melee (2d6+5/19–20) and short sword +8 melee (1d8+2)", "longsword", [9, 4, 8]),
    ],
)
def test_a_full_attack_is_the_printed_one(line, weapon, bonuses):
    fight, monster, victim = facing(with_abilities(line, "—"), foe=dummy(hp=900))
    events = fight.do(FullAttack(monster, victim, weapon=weapon))
    assert [each.bonus.value for each in of(events, AttackRolled) if each.attacker == monster] == bonuses


def test_a_weapon_keeps_both_its_bonus_alone_and_its_bonus_in_a_full_attack():
    rows = {"Attack": "Tail +9 melee (1d6+4)", "Full Attack": "Club +9/+4 melee (1d8+4) and tail +4 melee (1d6+4)"}
    fight, monster, victim = facing(with_abilities("", "—", **rows))
    assert only(fight.do(Attack(monster, victim, weapon="tail")), AttackRolled).bonus.value == 9
    next_turn_of(fight, monster)
    assert [each.bonus.value for each in of(fight.do(FullAttack(monster, victim, weapon="club")), AttackRolled)] == [
        9,
        4,
        4,
    ]


@pytest.mark.parametrize(
    ("name", "says", "dc", "changes"),
    [
        (
            "Paralysis (Ex)",
            "Those hit by its slam must succeed on a DC 14 Fortitude save or be paralyzed for 1d4+1 rounds.",
            14,
            {"conditions": ["flat-footed", "helpless", "paralyzed"]},
        ),
        (
            "Constitution Drain (Su)",
            "Those hit by its slam must succeed on a DC 19 Fortitude save or take 1d6 points of Constitution drain.",
            19,
            {"abilities": {"str": 10, "dex": 10, "con": 8, "int": 10, "wis": 10, "cha": 10}},
        ),
        (
            "Calcify (Su)",
            "A creature hit by its slam must succeed on a DC 12 Fortitude save or turn to stone.",
            12,
            {"conditions": ["flat-footed", "helpless", "petrified", "unconscious"]},
        ),
    ],
)
def test_a_rider_is_read_from_its_paragraph(name, says, dc, changes):
    fight, monster, victim = facing(with_abilities("Slam +9 melee (1d6+4)", name[:-5], {name: says}))
    assert only(rolled(fight, Attack(monster, victim), 10, 1, 1, 2), SaveRolled).dc.value == dc
    assert {key: fight.sheet(victim)[key] for key in changes} == changes


def test_energy_drain_and_disease_are_read_from_their_paragraphs():
    paragraphs = {
        "Energy Drain (Su)": "Those hit by its slam gain two negative levels. The DC is 21 for the Fortitude save.",
        "Disease (Ex)": "Bog ague—slam, Fortitude DC 13, incubation period 2 days, damage 1d3 Dex and 1 Con.",
    }
    fight, monster, victim = facing(
        with_abilities("Slam +9 melee (1d6+4 plus disease)", "Disease, energy drain", paragraphs)
    )
    events = rolled(fight, Attack(monster, victim), 10, 1, 1)
    assert (only(events, SaveRolled).dc.value, only(events, EnergyDrained).levels) == (13, 2)
    fight.force_dice(20, 20, 3)
    assert [save.dc.value for save in of(fight.advance(days=2), SaveRolled)] == [21, 21]
    assert [fight.sheet(victim)["abilities"][score] for score in ("dex", "con")] == [7, 9]


def test_a_fear_aura_is_read_from_its_paragraph():
    says = "Creatures of less than 5 HD within 15 feet must succeed on a DC 20 Will save or be panicked for 2d4 rounds."
    text = with_abilities("Slam +9 melee (1d6+4)", "Fear aura", {"Fear Aura (Su)": says})
    for dice, scared in ((4, True), (5, False)):
        fight = arena()
        monster = fight.spawn(only_creature(text).creature, at=(2, 2), side="monsters")
        victim = fight.spawn(dummy(racial_hit_dice=dice), at=(5, 2), side="heroes")
        fight.force_dice(19)
        assert only(fight.start(order=[monster, victim]), SaveRolled).dc.value == 20
        assert (fight.get(monster, FearAura).range, "panicked" in fight.sheet(victim)["conditions"]) == (3, scared)


def test_a_swarm_fills_more_than_its_size_and_needs_no_attack_roll():
    rows = {"Space/Reach": "10 ft./0 ft.", "Special Qualities": "Immune to weapon damage, swarm traits"}
    rows = ROWS | {"Attack": "Swarm (2d6)", "Full Attack": "Swarm (2d6)", "Special Attacks": "—"} | rows
    fight = arena()
    victim = fight.spawn(dummy(), at=(3, 3), side="heroes")
    swarm = fight.spawn(
        only_creature(plain(rows, {}, kind="Diminutive Vermin (Swarm)")).creature, at=(2, 2), side="pests"
    )
    fight.start(order=[swarm, victim])
    assert fight.sheet(swarm)["space_ft"] == 10
    assert only(rolled(fight, EndTurn(swarm), 3, 4), Damaged).amount == 7
    assert only(rolled(fight, Attack(victim, swarm), 20, 6), Damaged).amount == 0


def test_a_spell_list_gives_slots_or_prepared_spells():
    known = {
        "Spells": "It casts spells as a 4th-level sorcerer.",
        "Typical Sorcerer Spells Known (6/7/4; save DC 12 + spell level)": (
            "0—light; 1st—magic missile, alarm; 2nd—web."
        ),
    }
    sheet = sheet_of(only_creature(with_abilities("—", "Spells", known)).creature)
    assert sheet["slots"] == [6, 7, 4]
    assert [(each["name"], each["caster_level"]) for each in sheet["spells"]] == [
        ("light", 4),
        ("magic missile", 4),
        ("web", 4),
    ]
    prepared = {"Typical Cleric Spells Prepared (4/3; caster level 3rd)": "1st—bless, cure light wounds (2)."}
    sheet = sheet_of(only_creature(with_abilities("—", "Spells", prepared)).creature)
    assert [(each["name"], each["uses"]) for each in sheet["spells"]] == [("bless", 1), ("cure light wounds", 2)]


def two_columns(separator):
    rows = {label: (value, value) for label, value in ROWS.items()} | {
        "Hit Dice": ("6d10+18 (51 hp)", "12d10+36 (102 hp)")
    }
    rows |= {"Skills": ("Hide +5", "(same as the lurker)")}
    lines = [("", "Marsh Lurker", "Elder Lurker"), ("", "Large Magical Beast", "Large Outsider (Evil)")]
    lines += [(f"{label}:", *values) for label, values in rows.items()]
    prose = "\n".join(f"{name}: {says}" for name, says in PARAGRAPHS.items())
    return "Lurkers\n" + "\n".join(separator.join(line) for line in lines) + f"\n{prose}"


@pytest.mark.parametrize("separator", ["\t", " | ", "    "])
def test_a_table_holds_several_creatures_and_a_relatives_dc_is_not_borrowed(separator):
    first, second = import_text(two_columns(separator)).creatures
    sheets = [sheet_of(each.creature) for each in (first, second)]
    assert [(s["name"], s["type"], s["hp"], s["skills"]) for s in sheets] == [
        ("Marsh Lurker", "Magical Beast", 51, {"hide": 5}),
        ("Elder Lurker", "Outsider", 102, {"hide": 5}),
    ]
    assert [next(each["dc"] for each in s["spells"] if each["name"] == "breath weapon") for s in sheets] == [16, 19]
    assert ("Breath weapon", ("dc",)) in [(each.name, each.assumed) for each in second.report.assumed]


def test_columns_that_have_run_together_are_refused():
    with pytest.raises(FileError, match=r"line 4: .*columns have run together"):
        import_text(two_columns(" "))


DRAGONS = """## Ash Dragon

**Dragon (Fire)**

**Challenge Ratings:** Wyrmling 3; young adult 11

Ash Dragons by Age

| Age | Size | Hit Dice (hp) | Str | Dex | Con | Int | Wis | Cha | Base Attack/Grapple | Attack \
| Fort | Ref | Will | Breath | Fear |
|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|
| Wyrmling | S | 5d12+5 (37) | 13 | 10 | 13 | 10 | 11 | 10 | +5/+2 | +7 | +5 | +4 | +4 | 2d6 (13) | — |
| Young adult | L | 17d12+68 (178) | 23 | 10 | 19 | 14 | 15 | 14 | +17/+27 | +22 | +14 | +10 | +12 | 10d6 (22) | 20 |

| Age | Speed | Initiative | AC | Special Abilities | Caster Level | SR |
|---|---|---|---|---|---|---|
| Wyrmling | 40 ft., fly 100 ft. (average) | +0 | 15 (+1 size, +4 natural), touch 11, flat-footed 15 \
| Immunity to fire | — | — |
| Young adult | 40 ft., fly 150 ft. (poor) | +0 | 25 (–1 size, +16 natural), touch 9, flat-footed 25 \
| DR 5/magic | 3rd | 19 |

**Breath Weapon (Su):** An ash dragon has one type of breath weapon, a cone of fire.

**Other Spell-Like Abilities:** 3/day—_fog cloud_ (young adult or older).
"""


def test_dragons_are_built_by_age():
    young, grown = (each.creature for each in import_text(DRAGONS).creatures)
    assert (young.name, grown.name, young.cr, grown.cr) == (
        "Ash Dragon, Wyrmling",
        "Ash Dragon, Young adult",
        "3",
        "11",
    )
    assert [each["name"] for each in sheet_of(young)["spells"]] == ["breath weapon"]
    sheet = sheet_of(grown)
    assert (sheet["hp"], sheet["ac"], sheet["spell_resistance"]) == (178, 25, 19)
    assert sheet["immunities"] == ["fire", "paralysis", "sleep"]
    assert [(each["bonus"], each["damage"]) for each in sheet["attacks"]] == [
        (22, "2d6+6"),
        (17, "1d8+3"),
        (17, "1d6+3"),
        (17, "1d8+9"),
    ]
    assert {each["name"]: each["dc"] for each in sheet["spells"]} == {"fog cloud": None, "breath weapon": 22}
    fight = arena()
    dragon, victim = (
        fight.spawn(grown, at=(0, 2), side="a"),
        fight.spawn(dummy(racial_hit_dice=20), at=(9, 2), side="b"),
    )
    start(fight, dragon, victim)
    assert fight.footprint(Cast(dragon, "breath weapon", direction=(1, 0))).creatures == (victim,)
    assert fight.get(dragon, FearAura).range == 30


def test_a_block_that_cannot_be_read_is_named_and_the_rest_are_read(tmp_path):
    broken = plain(ROWS | {"Armor Class": "see below"}, {}, name="Broken Thing")
    (tmp_path / "two.txt").write_text(f"{broken}\n{plain()}", encoding="utf-8")
    with pytest.warns(
        UnreadBlockWarning, match="line 3: Broken Thing: its armor class line cannot be read: “see below”"
    ):
        assert [creature.name for creature in read_creatures(tmp_path / "two.txt")] == ["Marsh Lurker"]


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("Pathfinder", "Bog Imp CR 1\nInit +2\nAC 14, touch 12\nhp 9 (2d8)\nBase Atk +1; CMB +0; CMD 12"),
        ("5e", "Bog Imp\nSmall fey\nArmor Class 13\nHit Points 9 (2d6 + 2)\nSpeed 30 ft.\nChallenge 1 (200 XP)"),
        ("Pathfinder 2", "Bog Imp Creature 1\nSmall Fey\nPerception +6; darkvision\nAC 16; HP 20"),
        ("3.0", plain().replace("Space/Reach: 10 ft./5 ft.", "Face/Reach: 5 ft. by 10 ft./5 ft.")),
        ("2e", "Bog Imp\nArmor Class: 6\nHit Dice: 2\nTHAC0: 19"),
    ],
)
def test_another_games_block_is_refused_as_such(game, text):
    with pytest.raises(FileError, match=rf"another game or edition \({game}\)"):
        import_text(text)


@pytest.mark.parametrize(
    "text", ["", "A shopping list", "<table><tr><td>Hit Dice:</td></tr></table>", "Hit Dice: Increase to d12."]
)
def test_a_file_with_no_block_says_so(text):
    with pytest.raises(FileError, match=r"no 3\.5 stat block was found"):
        import_text(text)


@pytest.mark.parametrize("text", [LAYOUTS["plain text"], FRENCH_LAYOUTS["in metres"]], ids=["English", "French"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace(" ", "\u00a0").encode(),
        lambda text: text.replace(" :", "\u202f:").encode(),
        lambda text: text.replace("–", "−").replace("—", "-").replace("’", "'").encode(),
        lambda text: text.upper().encode(),
        lambda text: text.lower().encode(),
        lambda text: text.replace("1,50", "1.5").encode(),
        lambda text: text.replace("\n", "\n\n").encode(),
        lambda text: f"My campaign\nChapter 2\n\n{text}".encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, text, saved):
    path = tmp_path / "créature à lire.txt"
    path.write_bytes(saved(text))
    sheet, clean = sheet_of(read_creatures(path)[0]), sheet_of(only_creature(text).creature)
    assert sheet | {"text": len(sheet["text"])} == clean | {"text": len(clean["text"])}


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_two_blocks_in_a_row_keep_their_own_names_and_figures(text):
    other = re.sub(r"(?i)marsh lurker", "Fen Stalker", text).replace("51", "52")
    found = import_text(f"{text}\n\n{other}")
    assert [(each.creature.name, each.creature.hp) for each in found.creatures] == [
        ("Marsh Lurker", 51),
        ("Fen Stalker", 52),
    ]
    assert (found.faults, found.creatures[0].creature) == ((), only_creature(text).creature)


def test_a_caster_by_section_has_its_slots_and_keeps_its_gear_as_text():
    spells = "Sorcerer Spells Known (CL 4th):\n2nd (3/day)—web (DC 14)\n1st (6/day)—magic missile, shield\n"
    text = SECTIONED.replace("Abilities Str", f"{spells}Combat Gear odd bottle\nAbilities Str")
    imported = only_creature(text.replace("Always NE", "Male lurker sorcerer 4\nNE"))
    powers = {each["name"]: each["caster_level"] for each in sheet_of(imported.creature)["spells"]}
    assert (imported.creature.name, powers["web"], powers["magic missile"]) == ("Marsh Lurker", 4, 4)
    assert SpellSlots((0, 6, 3)) in imported.creature.traits
    assert "odd bottle" in imported.report.text


HABITS = {
    "capitals": str.upper,
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "two spaces": lambda text: text.replace(" ", "  "),
    "typewriter dashes": lambda text: text.replace("—", "--").replace("–", "-"),
    "old line ends": lambda text: text.replace("\n", "\r"),
    "blank lines and a title": lambda text: f"My monsters\n{text}".replace("\n", "\n\n"),
    "colour codes": lambda text: text.replace("\n", "\x1b[0m\n\x1b[1;32m"),
    "a stray marked section": lambda text: f"<![x[ ]]>\n{text}",
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("layout", ["plain text", "in metres", "by section, as in later books", "DokuWiki"])
def test_a_habit_of_typing_changes_nothing(layout, habit):
    clean, typed = (only_creature(text).creature for text in (TEXTS[layout], HABITS[habit](TEXTS[layout])))
    assert {key: sheet_of(typed)[key] for key in ("spells", *FIGURES)} == FIGURES | {
        "spells": sheet_of(clean)["spells"]
    }
    assert typed.attacks == clean.attacks
