"""The bestiary's magic, held to its printed figures. The plain totals are in `tests/formats/test_content.py`."""

from collections import Counter

import pytest
from adepts import LIBRARY
from arena import arena, dummy, next_turn_of, of, only, rolled, start
from fields import damage_taken
from readings import held, saves, sheet_of

from stonegaze import AimZone, Attack, Cast, Dismiss, EndTurn, FullAttack, IllegalActionError, TurnUndead, bestiary
from stonegaze.components import Abilities, DamageReduction, Invisible, Power, Weapon
from stonegaze.events import AttackRolled, Damaged, ResistanceTested, SaveRolled
from stonegaze.formats.messages import Messages
from stonegaze.systems.turning import UndeadCowed

HIT, FAIL, PASS = 18, 1, 20
EAST = (1, 0)
VICTIM = dummy(class_levels=30, hp=500, ac=0, abilities=Abilities(con=30))


def duel(monster, foe=VICTIM, gap=1, started=True):
    """The foe stands `gap` squares east of the monster, whose turn it is."""
    fight = arena(*["." * 30] * 12)
    beast = fight.spawn(monster, at=(2, 4), side="monsters")
    wide = max(1, int(fight.sheet(beast)["space_ft"]) // 5)
    other = fight.spawn(foe, at=(1 + wide + gap, 4), side="heroes")
    if started:
        start(fight, beast, other)
    return fight, beast, other


def mage(spell, level=10):
    return dummy(Power(LIBRARY.spell(spell), level, kind="spell"))


def power(fight, creature, name):
    return next(spell for spell in fight.sheet(creature)["spells"] if spell["name"] == name)


def in_the_hush(name):
    return duel("hush warden", name, gap=3)


CELESTIAL = {"acid": 5, "cold": 5, "electricity": 5}
HAG_IMMUNITIES = ["charm", "cold", "disease", "fear", "fire", "sleep"]
DEFENSES = {  # damage reduction, spell resistance, resistances, immunities, vulnerabilities
    "young adult red dragon": ((5, "magic"), 19, {}, ["fire"], ["cold"]),
    "young adult green dragon": ((5, "magic"), 19, {}, ["acid"], []),
    "young adult blue dragon": ((5, "magic"), 19, {}, ["electricity"], []),
    "hell hound": (None, None, {}, ["fire"], ["cold"]),
    "winter wolf": (None, None, {}, ["cold"], ["fire"]),
    "ogre mage": (None, 19, {}, [], []),
    "rakshasa": ((15, "good and piercing"), 27, {}, [], []),
    "iron golem": ((15, "adamantine"), None, {}, ["magic"], []),
    "fire giant": (None, None, {}, ["fire"], ["cold"]),
    "frost giant": (None, None, {}, ["cold"], ["fire"]),
    "janni": (None, None, {"fire": 10}, [], []),
    "gorgon": (None, None, {}, [], []),
    "duergar": (None, None, {}, ["paralysis", "poison"], []),
    "night hag": ((10, "cold iron and magic"), 25, {}, HAG_IMMUNITIES, []),
    "chime moth": (None, 15, {}, ["sonic"], []),
    "hush warden": ((5, "adamantine"), None, {}, [], ["sonic"]),
    "celestial dog": (None, 6, CELESTIAL, [], []),
    "celestial eagle": (None, 6, CELESTIAL, [], []),
    "celestial brown bear": ((5, "magic"), 11, CELESTIAL, [], []),
    "fiendish wolf": (None, 7, {"cold": 5, "fire": 5}, [], []),
    "medium fire elemental": (None, None, {}, ["fire"], ["cold"]),
    "bodak": ((10, "cold iron"), None, {"acid": 10, "fire": 10}, ["electricity"], ["sunlight"]),
    "mummy": ((5, None), None, {}, [], ["fire"]),
    "pixie": ((10, "cold iron"), 15, {}, [], []),
    "thoqqua": (None, None, {}, ["fire"], ["cold"]),
    "vampire": ((10, "silver and magic"), None, {"cold": 10, "electricity": 10}, [], []),
    "vampire spawn": ((5, "silver"), None, {"cold": 10, "electricity": 10}, [], []),
}


@pytest.mark.parametrize("name", DEFENSES)
def test_defenses_are_as_printed(name):
    sheet = sheet_of(name)
    reduction = next(((dr["amount"], dr["bypass"]) for dr in sheet["damage_reduction"]), None)
    others = (sheet[key] for key in ("spell_resistance", "resistances", "immunities", "vulnerabilities"))
    assert (reduction, *others) == DEFENSES[name]


@pytest.mark.parametrize("name", DEFENSES)
def test_no_total_needs_making_up(name):
    assert [m for m in sheet_of(name)["modifiers"] if m["source"] == "printed total" and m["stat"] == "attack"] == []


@pytest.mark.parametrize(
    ("name", "spell", "level", "dc", "uses"),
    [
        ("ogre mage", "charm person", 9, 14, 1),
        ("ogre mage", "cone of cold", 9, 18, 1),
        ("ogre mage", "sleep", 9, 14, 1),
        ("ogre mage", "darkness", 9, None, None),
        ("rakshasa", "charm person", 7, 14, 7 + 7 + 5),
        ("janni", "change size", 12, 13, 2),
        ("night hag", "sleep", 8, 12, None),
        ("night hag", "etherealness", 16, None, None),
        ("lamia", "charm monster", 9, 15, 3),
        ("lamia", "deep slumber", 9, 14, 1),
        ("pixie", "dispel magic", 8, None, 1),
        ("young adult green dragon", "charm person", 3, 13, 6),
    ],
)
def test_spells_have_their_printed_level_dc_and_uses(name, spell, level, dc, uses):
    (entry,) = (entry for entry in sheet_of(name)["spells"] if entry["name"] == spell)
    assert (entry["caster_level"], entry["dc"], entry["uses"]) == (level, dc, uses)


@pytest.mark.parametrize("name", [name for name in bestiary() if sheet_of(name)["spells"]])
def test_every_listed_spell_can_be_cast_in_every_variant(name):
    for entry in sheet_of(name)["spells"]:
        for variant in entry["variants"] or [None]:
            fight, caster, other = duel(name)
            tries = (Cast(caster, entry["name"], target, variant=variant) for target in (other, None))
            refusals = []
            for action in (*tries, Cast(caster, entry["name"], direction=EAST)):
                try:
                    fight.do(action)
                    break
                except IllegalActionError as error:
                    refusals.append(error)
            assert len(refusals) < 3, (entry["name"], variant, refusals)


BREATHS = [  # length, dice, type, DC
    ("young adult red dragon", 10, (10, 10), "fire", 24),
    ("young adult green dragon", 8, (10, 6), "acid", 22),
    ("young adult blue dragon", 16, (10, 8), "electricity", 23),
    ("hell hound", 2, (2, 6), "fire", 13),
    ("winter wolf", 3, (4, 6), "cold", 16),
]


@pytest.mark.parametrize(("name", "length", "dice", "energy", "dc"), BREATHS)
def test_a_breath_has_its_printed_length_dice_and_dc(name, length, dice, energy, dc):
    fight, beast, victim = duel(name, gap=length)
    aim = {"at": fight.position(victim)} if energy == "electricity" else {"direction": EAST}
    breath = Cast(beast, "breath weapon", origin=(fight.position(victim)[0] - length, 4), **aim)
    count, sides = dice
    wait = [2, 2] if name == "hell hound" else [4]
    events = rolled(fight, breath, *wait, *[sides] * count, FAIL, PASS)
    assert saves(events)[0] == ("ref", dc)
    assert (damage_taken(fight, victim), only(events, Damaged).damage_type) == (count * sides, energy)
    assert power(fight, beast, "breath weapon")["recharge"] == 4

    fight, beast, victim = duel(name, gap=length + 1)
    assert saves(fight.do(breath)) == []


def test_a_gorgon_breathes_stone_five_times_a_day():
    fight, gorgon, victim = duel("gorgon", gap=10)
    assert saves(rolled(fight, Cast(gorgon, "breath weapon", direction=EAST), 1, FAIL)) == [("fort", 19)]
    assert "petrified" in held(fight, victim)
    assert power(fight, gorgon, "breath weapon")["uses"] == 4


@pytest.mark.parametrize(
    ("name", "dc"), [("young adult red dragon", 21), ("young adult green dragon", 20), ("young adult blue dragon", 21)]
)
@pytest.mark.parametrize(("hit_dice", "condition"), [(4, "panicked"), (5, "shaken")])
def test_frightful_presence_goes_by_hit_dice(name, dc, hit_dice, condition):
    fight, dragon, victim = duel(name, dummy(racial_hit_dice=hit_dice), gap=20, started=False)
    fight.force_dice(FAIL, 6, 6, 6, 6)
    assert saves(fight.start(order=[dragon, victim])) == [("will", dc)]
    assert (condition, 24) in [(e["condition"], e["rounds_left"]) for e in fight.sheet(victim)["effects"]]


@pytest.mark.parametrize("viewer", [dummy(racial_hit_dice=19), dummy(creature_type="dragon"), "night hag"])
def test_frightful_presence_spares_equals_dragons_and_the_fearless(viewer):
    fight, dragon, other = duel("young adult red dragon", viewer, started=False)
    fight.force_dice(FAIL)
    fight.start(order=[dragon, other])
    assert held(fight, other) == ["flat-footed"]


def test_a_dragon_strikes_six_times_and_as_magic():
    warded = dummy(DamageReduction(10, "magic"), class_levels=30, hp=500, ac=0)
    fight, dragon, victim = duel("young adult red dragon", warded)
    events = rolled(fight, FullAttack(dragon, victim), *[2] * 17)
    assert [roll.bonus.value for roll in of(events, AttackRolled)] == [27, 25, 25, 25, 25, 25]
    assert damage_taken(fight, victim) == 14 + 2 * 9 + 2 * 7 + 19


def test_a_dragon_casts_from_its_slots():
    fight, dragon, _ = duel("young adult red dragon")
    fight.do(Cast(dragon, "resist energy", variant="cold", defensively=True))
    assert (fight.sheet(dragon)["slots"], fight.sheet(dragon)["resistances"]) == ([6, 7, 4], {"cold": 10})


@pytest.mark.parametrize(
    ("name", "weapon", "gap", "faces", "damage"),
    [
        ("hell hound", "bite", 1, [8, 6], 9 + 6),
        ("winter wolf", "bite", 1, [8, 6], 14 + 6),
        ("fire giant", "rock", 20, [6, 6, 5, 5], 22 + 10),
        ("frost giant", "rock", 20, [6, 6], 21),
    ],
)
def test_blows_bring_their_energy(name, weapon, gap, faces, damage):
    fight, beast, victim = duel(name, gap=gap)
    rolled(fight, Attack(beast, victim, weapon=weapon), HIT, *faces)
    assert damage_taken(fight, victim) == damage


@pytest.mark.parametrize(
    ("name", "faces", "condition"),
    [
        ("winter wolf", [1, 1, 20, 1], "prone"),
        ("fiendish wolf", [1, 20, 1], "prone"),
        ("celestial brown bear", [1, 20, 1], "grappling"),
    ],
)
def test_a_hit_trips_or_grabs(name, faces, condition):
    fight, beast, victim = duel(name)
    rolled(fight, Attack(beast, victim), HIT, *faces)
    assert condition in held(fight, victim)


def test_a_fire_elemental_sets_its_foe_alight():
    fight, flame, victim = duel("medium fire elemental")
    assert saves(rolled(fight, Attack(flame, victim), HIT, 1, 1, FAIL, 2)) == [("ref", 14)]
    fight.force_dice(6, 6)
    for _ in range(4):
        next_turn_of(fight, flame)
    assert damage_taken(fight, victim) == 3 + 2 * 6


def test_an_iron_golem_breathes_poison_and_still_strikes():
    fight, golem, victim = duel("iron golem")
    assert saves(rolled(fight, Cast(golem, "breath weapon", at=(5, 5)), 4, FAIL, 4)) == [("fort", 19)]
    assert (fight.sheet(victim)["abilities"]["con"], power(fight, golem, "breath weapon")["recharge"]) == (26, 5)
    assert len(of(rolled(fight, FullAttack(golem, victim), *[2] * 6), AttackRolled)) == 2
    fight.force_dice(FAIL, 4, 4, 4)
    fight.advance(minutes=1)
    assert fight.sheet(victim)["abilities"]["con"] == 14


def test_an_iron_golem_ignores_a_spell():
    fight, wizard, golem = duel(mage("magic missile", 20), "iron golem", gap=5)
    fight.do(Cast(wizard, "magic missile", golem))
    assert damage_taken(fight, golem) == 0


def test_lightning_slows_an_iron_golem_and_fire_mends_it():
    spells = (Power(LIBRARY.spell(name), 6, kind="spell") for name in ("lightning bolt", "fireball"))
    pick = Weapon("pick", "20", bonus=40, material="adamantine", ranged="thrown", increment=20)
    fight, wizard, golem = duel(dummy(*spells, attacks=(pick,)), "iron golem", gap=10)
    rolled(fight, Attack(wizard, golem), HIT)
    next_turn_of(fight, wizard)
    assert saves(fight.do(Cast(wizard, "lightning bolt", golem))) == []
    assert [(e["type"], e["rounds_left"]) for e in fight.sheet(golem)["effects"]] == [("slowed", 3)]
    next_turn_of(fight, wizard)
    rolled(fight, Cast(wizard, "fireball", golem), *[3] * 6)
    assert (damage_taken(fight, golem), fight.sheet(golem)["effects"]) == (20 - 6, [])


@pytest.mark.parametrize(("name", "resistance"), [("rakshasa", 27), ("night hag", 25), ("chime moth", 15)])
@pytest.mark.parametrize("short_by", [0, 1])
def test_spell_resistance_holds_at_its_figure(name, resistance, short_by):
    fight, wizard, beast = duel(mage("magic missile"), name, gap=5)
    events = rolled(fight, Cast(wizard, "magic missile", beast), resistance - 10 - short_by)
    assert only(events, ResistanceTested).success == (damage_taken(fight, beast) > 0) == (not short_by)


@pytest.mark.parametrize(
    ("name", "spell", "variant", "attacks", "strength"),
    [
        ("rakshasa", "change shape", "human", ["unarmed strike"], 12),
        ("vampire", "alternate form", "wolf", ["bite"], 13),
    ],
)
def test_a_change_of_shape_keeps_the_defenses_and_can_be_undone(name, spell, variant, attacks, strength):
    fight, beast, _ = duel(name)
    before = fight.sheet(beast)
    assert of(fight.do(Cast(beast, spell, variant=variant)), AttackRolled) == []
    changed = fight.sheet(beast)
    assert (changed["form"].lower(), [attack["name"] for attack in changed["attacks"]]) == (variant, attacks)
    assert changed["abilities"]["str"] == strength  # only an alternate form brings its own
    assert all(changed[key] == before[key] for key in ("hp", "damage_reduction", "spell_resistance"))
    next_turn_of(fight, beast)
    fight.do(Dismiss(beast, spell))
    after = fight.sheet(beast)
    assert (after["form"], after["attacks"], after["ac"]) == (None, before["attacks"], before["ac"])


@pytest.mark.parametrize(
    ("name", "spell", "variant", "size", "strength"),
    [
        ("duergar", "enlarge person", None, "Large", 15),
        ("janni", "change size", "enlarge person", "Large", 18),
        ("janni", "change size", "reduce person", "Small", 14),
        ("night hag", "polymorph", "troll", "Large", 23),
        ("ogre mage", "polymorph", "wolf", "Medium", 13),
    ],
)
def test_it_changes_its_own_size(name, spell, variant, size, strength):
    fight, beast, _ = duel(name, gap=5)
    fight.do(Cast(beast, spell, variant=variant))
    next_turn_of(fight, beast)
    assert (fight.sheet(beast)["size"], fight.sheet(beast)["abilities"]["str"]) == (size, strength)


@pytest.mark.parametrize(
    ("name", "spell", "condition"),
    [
        ("duergar", "invisibility", "invisible"),
        ("janni", "invisibility", "invisible"),
        ("janni", "ethereal jaunt", "ethereal"),
        ("night hag", "etherealness", "ethereal"),
        ("ogre mage", "gaseous form", "gaseous"),
    ],
)
def test_it_slips_away(name, spell, condition):
    fight, beast, _ = duel(name, gap=5)
    fight.do(Cast(beast, spell))
    assert condition in held(fight, beast)


@pytest.mark.parametrize(("attacker", "ac"), [("ogre", 21), ("wolf", 17)])
def test_a_duergar_dodges_giants(attacker, ac):
    fight, beast, duergar = duel(attacker, "duergar")
    assert only(rolled(fight, Attack(beast, duergar), 2), AttackRolled).ac.value == ac


def test_a_night_hags_bite_carries_demon_fever():
    fight, hag, victim = duel("night hag")
    assert saves(rolled(fight, Attack(hag, victim), HIT, 1, 1, FAIL)) == [("fort", 18)]


def test_a_chime_moth_pays_for_its_powers_and_not_for_its_psi_like_abilities():
    fight, moth, victim = duel("chime moth", gap=5)
    assert saves(rolled(fight, Cast(moth, "mind thrust", victim, points=5), FAIL, *[2] * 5)) == [("will", 15)]
    next_turn_of(fight, moth)
    fight.do(Cast(moth, "force screen"))
    assert (damage_taken(fight, victim), fight.sheet(moth)["power_points"], fight.sheet(moth)["ac"]) == (
        10,
        30 - 5,
        16 + 5,
    )


def test_a_chime_moth_spends_its_focus_on_its_first_blow():
    fight, moth, victim = duel("chime moth")
    rolled(fight, FullAttack(moth, victim), HIT, 1, 1, 1, HIT, 1)
    assert damage_taken(fight, victim) == 4 + 2


def test_a_hush_warden_smothers_magic_where_it_faces():
    fight, warden, lurker = in_the_hush(dummy(Invisible()))
    assert held(fight, lurker) == []
    fight.do(AimZone(warden, (-1, 0)))
    assert held(fight, lurker) == ["invisible"]


@pytest.mark.parametrize("name", ["iron golem", "mummy", "skeleton", "wereboar", "werewolf", "zombie"])
def test_a_hard_body_keeps_its_damage_reduction_in_antimagic(name):
    fight, _, beast = in_the_hush(name)
    assert fight.sheet(beast)["damage_reduction"] == sheet_of(name)["damage_reduction"] != []


@pytest.mark.parametrize("name", ["bodak", "night hag", "rakshasa", "vampire", "young adult green dragon"])
def test_antimagic_takes_supernatural_defenses_and_leaves_natural_weapons_as_good(name):
    fight, _, beast = in_the_hush(name)
    sheet = fight.sheet(beast)
    assert (sheet["damage_reduction"], sheet["spells"]) == ([], [])
    assert sheet_of(name)["attacks"][-1] in sheet["attacks"]


def test_antimagic_grounds_an_ogre_mage():
    fight, _, ogre = in_the_hush("ogre mage")
    assert sheet_of("ogre mage")["speed_ft"] == {"land": 40, "fly": 40}
    assert fight.sheet(ogre)["speed_ft"] == {"land": 40}


def test_antimagic_leaves_a_ghost_in_the_ether():
    fight, _, ghost = duel(mage("antimagic field"), "ghost", gap=2)
    fight.do(Cast(fight.current, "antimagic field"))
    assert "ethereal" in held(fight, ghost)


@pytest.mark.parametrize(
    ("spell", "variant", "faces", "name", "count"),
    [
        ("I", None, [], "Celestial dog", 1),
        ("II", "celestial eagle", [], "Celestial eagle", 1),
        ("II", "1d3 celestial dogs", [3], "Celestial dog", 3),
        ("III", "hell hound", [], "Hell hound", 1),
        ("III", "1d3 fiendish wolves", [2], "Fiendish wolf", 2),
        ("V", "celestial brown bear", [], "Celestial brown bear", 1),
        ("V", "medium fire elemental", [], "Medium fire elemental", 1),
        ("V", "1d4+1 hell hounds", [4], "Hell hound", 5),
    ],
)
def test_summon_monster_brings_what_its_list_says(spell, variant, faces, name, count):
    spell = f"summon monster {spell}"
    fight, wizard, foe = duel(mage(spell), gap=15)
    rolled(fight, Cast(wizard, spell, at=(6, 6), variant=variant), *faces)
    called = [fight.sheet(creature) for creature in fight.creatures if creature not in (wizard, foe)]
    assert [(sheet["name"].rstrip(" 12345"), sheet["side"]) for sheet in called] == [(name, "monsters")] * count


def test_turn_resistance_is_as_printed():
    found = {name: amount for name in bestiary() if (amount := sheet_of(name)["turn_resistance"])}
    assert found == {"ghost": 4, "vampire": 4} | dict.fromkeys(
        ("ghoul", "shadow", "spectre", "vampire spawn", "wraith"), 2
    )


@pytest.mark.parametrize(("undead", "fate"), [("skeleton", "destroyed"), ("ghoul", "turned")])
def test_the_cleric_turns_undead_four_times_a_day(undead, fate):
    fight, cleric, _ = duel("cleric", undead, gap=4)
    assert only(rolled(fight, TurnUndead(cleric), 10, 3, 3), UndeadCowed).fate == fate
    assert fight.sheet(cleric)["turnings"] == 3


@pytest.mark.parametrize(("name", "levels"), [("vampire", 2), ("vampire spawn", 1)])
def test_a_vampire_drains_once_a_round(name, levels):
    fight, vampire, victim = duel(
        name, dummy(class_levels=9, ac=0, attacks=(Weapon("bow", "0", ranged="projectile", increment=9),))
    )
    rolled(fight, Attack(vampire, victim, weapon="slam"), HIT, 1)
    assert fight.sheet(victim)["saves"]["will"] == -levels
    fight.do(EndTurn(vampire))
    events = rolled(fight, Attack(victim, vampire), HIT, 1, FAIL)
    assert [roll.hit for roll in of(events, AttackRolled) if roll.attacker == vampire] == [True]
    assert fight.sheet(victim)["saves"]["will"] == -levels


def test_the_rogue_evades_a_breath():
    fight, hound, rogue = duel("hell hound", "rogue")
    rolled(fight, Cast(hound, "breath weapon", direction=EAST), 1, 1, 6, 6, PASS)
    assert damage_taken(fight, rogue) == 0


@pytest.mark.parametrize(("name", "slots"), [("wizard", [5, 4, 3, 2]), ("cleric", [6, 5, 4, 3])])
def test_prepared_spells_fit_the_slots_of_level_7(name, slots):
    prepared = Counter()
    for spell in sheet_of(name)["spells"]:
        prepared[spell["level"]] += spell["uses"]
    for level in range(1, 5):  # a spell may take a higher slot
        assert sum(prepared[n] for n in range(level, 10)) <= sum(slots[level - 1 :])


def test_a_slot_has_a_french_name():
    assert Messages("fr").name("slot 3") == "emplacement de niveau 3"


@pytest.mark.parametrize("name", ["fire giant", "frost giant"])
def test_a_giant_hurls_one_rock_a_round_even_at_arms_length(name):
    fight, giant, victim = duel(name)
    events = fight.do(FullAttack(giant, victim, weapon="rock"))
    assert [roll.ranged for roll in of(events, AttackRolled) if roll.attacker == giant] == [True]


@pytest.mark.parametrize(("color", "reach"), [("red", 3), ("green", 2), ("blue", 2)])
def test_a_dragons_bite_reaches_a_square_farther_than_its_claws(color, reach):
    def weapons_at(gap):
        fight, dragon, victim = duel(f"young adult {color} dragon", gap=gap)
        return [name for name in ("bite", "claw") if not fight.refusal(Attack(dragon, victim, weapon=name))]

    assert [weapons_at(reach + more) for more in (-1, 0, 1)] == [["bite", "claw"], ["bite"], []]


@pytest.mark.parametrize(("kind", "bonus"), [("spell", 4 + 2), ("sp", 4 + 2), ("su", 4)])
def test_a_duergar_is_hardy_against_spells(kind, bonus):
    fight, duergar, _ = duel("duergar")
    assert only(fight.apply(duergar, "blindness", kind=kind), SaveRolled).bonus.value == bonus


def test_no_phantasm_touches_a_duergar():
    fight, duergar, _ = duel("duergar")
    assert not saves(fight.apply(duergar, "phantasmal killer"))
    assert damage_taken(fight, duergar) == 0


def test_armor_does_not_slow_a_duergar():
    fight, duergar, human = duel("duergar")
    fight.give(human, "chainmail", "worn")
    assert [fight.sheet(creature)["speed_ft"]["land"] for creature in (duergar, human)] == [20, 20]
