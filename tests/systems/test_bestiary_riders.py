"""The bestiary's special attacks that rest on general rules, each held to its printed DC and dice."""

import pytest
from arena import arena, dummy, next_turn_of, of, only, rolled, start
from readings import held, saves

from stonegaze import Attack, Cast, EndTurn, Move
from stonegaze.components import Abilities, Gaze, Inflict
from stonegaze.components.effects import Revive
from stonegaze.events import Damaged, SaveRolled, Spawned, Unaffected
from stonegaze.systems.corrosion import ItemDissolved
from stonegaze.systems.wrestling import Grapple, Pin

HIT, FAIL = 18, 1
HARDY = dummy(class_levels=9, hp=500, ac=0, abilities=Abilities(30, 10, 40, 10, 10, 20))
VICTIM = dummy(class_levels=9, ac=0)


def duel(monster, foe=VICTIM, gap=1):
    fight = arena()
    beast = fight.spawn(monster, at=(12, 4), side="monsters")
    victim = fight.spawn(foe, at=(12 - gap, 4), side="heroes")
    start(fight, beast, victim)
    return fight, beast, victim


def lost(fight, creature, made):
    now = fight.sheet(creature)["abilities"]
    return {name: loss for name, score in now.items() if (loss := getattr(made.abilities, name) - score)}


@pytest.mark.parametrize(
    ("monster", "weapon", "dc", "ability", "first", "second"),
    [
        ("medusa", "snakes", 14, "str", [6], [6, 6]),
        ("phase spider", "bite", 17, "con", [8], [8]),
        ("medium viper", "bite", 11, "con", [6], [6]),
        ("wyvern", "sting", 17, "con", [6, 6], [6, 6]),
    ],
)
def test_a_venom_has_its_printed_dc_and_dice(monster, weapon, dc, ability, first, second):
    fight = arena()
    beast = fight.spawn(monster, at=(12, 4), side="monsters")
    victim = fight.spawn(HARDY, at=(11, 4), side="heroes")
    fight.apply(victim, "blinded")  # against the medusa's gaze
    start(fight, beast, victim)
    assert saves(rolled(fight, Attack(beast, victim, weapon=weapon), HIT, 4, FAIL, *first)) == [("fort", dc)]
    assert lost(fight, victim, HARDY) == {ability: sum(first)}
    fight.force_dice(FAIL, *second)
    assert saves(fight.advance(minutes=1)) == [("fort", dc)]
    assert lost(fight, victim, HARDY) == {ability: sum(first + second)}


@pytest.mark.parametrize(
    ("monster", "weapon", "faces", "dc", "wait", "losses"),
    [
        ("ghoul", "bite", [20, FAIL], 12, {"days": 1}, {"con": 3, "dex": 3}),
        ("otyugh", "bite", [FAIL, 3], 14, {"days": 3}, {"dex": 3, "con": 3}),
        ("mummy", "slam", [FAIL], 16, {"minutes": 1}, {"con": 6, "cha": 6}),
    ],
)
def test_a_disease_has_its_printed_dc_and_dice(monster, weapon, faces, dc, wait, losses):
    fight, beast, victim = duel(monster, HARDY)
    assert saves(rolled(fight, Attack(beast, victim, weapon=weapon), HIT, 1, *faces))[-1] == ("fort", dc)
    assert not lost(fight, victim, HARDY).keys() & {"con", "cha"}
    fight.force_dice(*losses.values())
    fight.advance(**wait)
    assert lost(fight, victim, HARDY) == losses


@pytest.mark.parametrize(
    ("monster", "weapon", "levels", "dc"),
    [("wight", "slam", 1, 14), ("spectre", None, 2, 15), ("vampire spawn", "slam", 1, 14), ("vampire", "slam", 2, 13)],
)
def test_an_energy_drain_has_its_printed_levels_and_dc(monster, weapon, levels, dc):
    fight, beast, victim = duel(monster)
    rolled(fight, Attack(beast, victim, weapon=weapon), HIT, 1)
    assert (fight.sheet(victim)["saves"]["will"], fight.sheet(beast)["temporary_hp"]) == (-levels, 5 * levels)
    assert saves(fight.advance(days=1)) == [("fort", dc)] * levels


@pytest.mark.parametrize(("monster", "weapon"), [("wight", "slam"), ("spectre", None), ("shadow", None)])
def test_the_slain_rise_as_their_killers_kind(monster, weapon):
    fight, beast, victim = duel(monster, dummy(ac=0, abilities=Abilities(str=1)))
    rolled(fight, Attack(beast, victim, weapon=weapon), HIT, 1)
    assert "dead" in held(fight, victim)
    assert only(fight.advance(days=1), Spawned).name.lower().startswith(monster)


def test_a_shadows_touch_saps_1d6_strength_with_no_save():
    fight, shadow, victim = duel("shadow")
    assert not saves(rolled(fight, Attack(shadow, victim), HIT, 6))
    assert (lost(fight, victim, VICTIM), held(fight, victim)) == ({"str": 6}, ["ability damaged"])


def test_a_wraiths_touch_drains_1d6_constitution_at_dc_14_and_feeds_it():
    fight, wraith, victim = duel("wraith")
    assert saves(rolled(fight, Attack(wraith, victim), HIT, 1, 13, 6)) == [("fort", 14)]
    assert (lost(fight, victim, VICTIM), held(fight, victim)) == ({"con": 6}, ["ability drained"])
    assert fight.sheet(wraith)["temporary_hp"] == 5


def test_a_lamias_touch_drains_1d4_wisdom_and_does_not_feed_it():
    fight, lamia, victim = duel("lamia")
    rolled(fight, Cast(lamia, "wisdom drain", victim), HIT, 4)
    assert (lost(fight, victim, VICTIM), held(fight, victim)) == ({"wis": 4}, ["ability drained"])
    assert fight.sheet(lamia)["temporary_hp"] == 0


@pytest.mark.parametrize("weapon", ["bite", "claw"])
def test_a_ghoul_paralyzes_for_1d4_plus_1_rounds_at_dc_12(weapon):
    fight, ghoul, victim = duel("ghoul")
    assert saves(rolled(fight, Attack(ghoul, victim, weapon=weapon), HIT, 1, 11, 4))[0] == ("fort", 12)
    for _ in range(5):
        assert "paralyzed" in held(fight, victim)
        next_turn_of(fight, ghoul)
    assert "paralyzed" not in held(fight, victim)


@pytest.mark.parametrize(
    ("monster", "weapon", "foe"), [("ghoul", "claw", dummy(subtypes=("elf",))), ("cockatrice", "bite", "cockatrice")]
)
def test_elves_are_safe_from_a_ghouls_claw_and_cockatrices_from_each_other(monster, weapon, foe):
    fight, beast, victim = duel(monster, foe)
    events = rolled(fight, Attack(beast, victim, weapon=weapon), HIT, 1)
    assert (saves(events), only(events, Unaffected).creature) == ([], victim)


def test_a_cockatrices_bite_petrifies_at_dc_12():
    fight, cockatrice, victim = duel("cockatrice")
    assert saves(rolled(fight, Attack(cockatrice, victim), HIT, 1, 11)) == [("fort", 12)]
    assert "petrified" in held(fight, victim)


def test_the_sight_of_a_mummy_paralyzes_once_for_1d4_rounds_at_dc_16():
    fight = arena()
    mummy = fight.spawn("mummy", at=(19, 4), side="monsters")
    victim = fight.spawn(VICTIM, at=(0, 4), side="heroes")
    fight.force_dice(15, 4)
    events = fight.start(order=(mummy, victim))
    for _ in range(4):
        assert "paralyzed" in held(fight, victim)
        events += next_turn_of(fight, mummy)
    assert "paralyzed" not in held(fight, victim)
    assert saves(events) == [("will", 16)]


def test_a_bodaks_gaze_is_a_death_attack_at_dc_15_whose_victim_rises():
    fight, bodak, victim = duel("bodak", gap=7)
    fight.do(Move(bodak, (11, 4)))
    assert saves(rolled(fight, EndTurn(bodak), 14)) == [("fort", 15)]
    assert only(fight.apply(victim, Revive()), Unaffected).rule == "death-attack.no-raise-dead"
    assert only(fight.advance(days=1), Spawned).name.startswith("Bodak")


def test_a_pixies_arrow_brings_sleep_at_dc_15_and_no_wound():
    fight, pixie, victim = duel("pixie", gap=5)
    events = rolled(fight, Attack(pixie, victim, weapon="sleep arrow"), HIT, 14)
    assert (saves(events), of(events, Damaged)) == ([("fort", 15)], [])
    assert "asleep" in held(fight, victim)


@pytest.mark.parametrize(("die", "conditions"), [(10, ["prone"]), (8, [])])
def test_a_wolfs_bite_trips_at_plus_1(die, conditions):
    fight, wolf, victim = duel("wolf")
    rolled(fight, Attack(wolf, victim), HIT, 1, die, 10)
    assert (held(fight, victim), held(fight, wolf)) == (conditions, [])


@pytest.mark.parametrize(
    ("monster", "weapon", "before", "bonus", "after", "crushed"),
    [
        ("otyugh", "tentacle", [1], 8, [6], [6]),
        ("wyvern", "talon", [1, 1], 15, [HIT, 6, 20], [10]),
        ("black pudding", "slam", [1, 1, 1, 1], 18, [6, 6, 6, 5], [16, 11]),
    ],
)
def test_a_hit_grabs_at_the_printed_bonus_and_constricts(monster, weapon, before, bonus, after, crushed):
    fight, beast, victim = duel(monster)
    events = rolled(fight, Attack(beast, victim, weapon=weapon), HIT, *before, 20, 1, *after)
    (check,) = (event for event in events if type(event).__name__ == "ContestRolled")
    assert check.bonus.value == bonus
    assert "grappling" in held(fight, victim)
    assert [blow.amount for blow in of(events[events.index(check) :], Damaged)] == crushed


def test_armor_in_a_puddings_grip_saves_at_minus_4():
    fight, pudding, victim = duel("black pudding")
    fight.give(victim, "chainmail", "worn")
    events = rolled(fight, Attack(pudding, victim), HIT, 1, 1, 1, 1, 20, 20, 1, 1, 1, 1, 1, 19)
    assert [save.bonus.value for save in of(events, SaveRolled)] == [0, -4]
    assert only(events, ItemDissolved)


@pytest.mark.parametrize("monster", ["vampire", "vampire spawn"])
def test_a_vampire_drains_1d4_constitution_only_from_a_pinned_foe(monster):
    fight, vampire, victim = duel(monster, dummy(attacks=(), class_levels=9))
    rolled(fight, Grapple(vampire, victim), HIT, 20, 1)
    next_turn_of(fight, vampire)
    assert ("grappling" in held(fight, victim), lost(fight, victim, VICTIM)) == (True, {})
    rolled(fight, Pin(vampire, victim), 20, 1)
    rolled(fight, EndTurn(vampire), 4)
    assert (lost(fight, victim, VICTIM), fight.sheet(vampire)["temporary_hp"]) == ({"con": 4}, 5)


@pytest.mark.parametrize(("monster", "amount"), [("vampire", 5), ("vampire spawn", 2)])
def test_a_vampire_heals_fast(monster, amount):
    fight, vampire, _ = duel(monster)
    fight.damage(vampire, 10)
    next_turn_of(fight, vampire)
    sheet = fight.sheet(vampire)
    assert sheet["max_hp"] - sheet["hp"] == 10 - amount


def test_a_troll_regenerates_5_a_round_of_all_but_fire_and_acid():
    fight, troll, _ = duel("troll")
    for damage_type, amount in (("slashing", 20), ("fire", 2), ("acid", 1)):
        fight.damage(troll, amount, damage_type)
    next_turn_of(fight, troll)
    assert (fight.sheet(troll)["hp"], fight.sheet(troll)["nonlethal"]) == (60, 15)


@pytest.mark.rule("death-attack.death-ward")
def test_death_ward_spares_the_save_against_a_death_gaze():
    fight, bodak, victim = duel("bodak", gap=7)
    fight.apply(victim, "death ward")
    fight.do(Move(bodak, (11, 4)))
    events = fight.do(EndTurn(bodak))
    assert (saves(events), only(events, Unaffected).rule) == ([], "death-attack.death-ward")


@pytest.mark.parametrize(("kind", "count"), [("humanoid", 1), ("undead", 0), ("construct", 0)])
def test_a_type_that_ignores_a_gazes_descriptor_makes_no_save(kind, count):
    gazer = dummy(Gaze(Inflict("dazzled"), "will", descriptors=("death",)), name="Gazer")
    fight, gazer, _ = duel(gazer, dummy(creature_type=kind), gap=3)
    assert len(saves(fight.do(EndTurn(gazer)))) == count
