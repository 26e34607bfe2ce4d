import pytest
from arena import arena, dummy, next_turn_of, of, only, rolled, start
from readings import held, saves

from stonegaze import Attack, Cast, Charge, EndTurn, FullAttack, IllegalActionError, Manifest, Move, Run
from stonegaze.components import Abilities, DamageReduction, Eyes, Immunity, Position, Speed, Split, Swarm, Weapon
from stonegaze.events import AttackRolled, Damaged, Spawned
from stonegaze.systems.corrosion import ItemDissolved
from stonegaze.systems.domination import Dominate
from stonegaze.systems.moan import Wail
from stonegaze.systems.monster_attacks import Rent
from stonegaze.systems.song import Sing
from stonegaze.systems.whirlwind import Whirl

HIT, FAIL, PASS = 19, 1, 20


def duel(monster, foe=None, gap=1, foe_first=False):
    """The foe stands `gap` squares to the west."""
    fight = arena()
    beast = fight.spawn(monster, at=(12, 4), side="monsters")
    victim = fight.spawn(foe or dummy(class_levels=9), at=(12 - gap, 4), side="heroes")
    start(fight, *((victim, beast) if foe_first else (beast, victim)))
    return fight, beast, victim


def lasts(fight, creature, condition, clock):
    """For how many more rounds."""
    for rounds in range(1, 20):
        next_turn_of(fight, clock)
        if condition not in held(fight, creature):
            return rounds
    return None


def test_a_troll_rends_for_2d6_plus_9_when_both_claws_hit():
    fight, troll, victim = duel("troll")
    events = rolled(fight, FullAttack(troll, victim), HIT, 1, HIT, 1, 6, 5, FAIL)
    assert [blow.amount for blow in of(events, Damaged)] == [7, 7, 6 + 5 + 9]
    assert "Troll rends Dummy." in fight.log(events)


def test_a_claw_and_a_bite_do_not_rend_nor_do_claws_of_different_rounds():
    fight, troll, victim = duel("troll")
    for _ in range(2):
        assert not of(rolled(fight, FullAttack(troll, victim), HIT, 1, FAIL, HIT, 1), Rent)
        next_turn_of(fight, troll)


def test_a_zombie_moves_or_attacks_and_does_both_only_in_a_short_charge():
    fight, zombie, victim = duel("zombie", gap=7)
    for action in (Run(zombie, (12, 11)), Move(zombie, (19, 4))):
        with pytest.raises(IllegalActionError):
            fight.do(action)
    assert only(fight.do(Charge(zombie, victim)), AttackRolled)
    next_turn_of(fight, zombie)
    fight.do(Attack(zombie, victim))
    with pytest.raises(IllegalActionError):
        fight.do(Move(zombie, (9, 4)))


@pytest.mark.parametrize(("damage", "conditions"), [(34, []), (43, []), (44, ["dead"])])
def test_a_wereboar_fights_on_until_it_is_dead(damage, conditions):
    fight, boar, victim = duel("wereboar")
    fight.damage(boar, damage)
    assert held(fight, boar) == conditions
    if not conditions:
        assert len(of(fight.do(FullAttack(boar, victim)), AttackRolled)) == 2


@pytest.mark.parametrize(("height", "penalty"), [(0, 0), (1, -1)])
def test_an_airborne_foe_is_at_minus_1_against_a_djinni(height, penalty):
    fight, djinni, flier = duel("djinni", dummy(speed=Speed(fly=6, maneuverability="perfect")), foe_first=True)
    fight.add(flier, Position(11, 4, height))
    events = rolled(fight, Attack(flier, djinni), HIT, 4)
    assert (only(events, AttackRolled).bonus.value, only(events, Damaged).amount) == (penalty, 4 + penalty)


def test_a_djinni_turns_invisible_at_will_and_to_gas_once():
    fight, djinni, _ = duel("djinni", gap=5)
    for spell in ("invisibility", "gaseous form"):
        fight.do(Cast(djinni, spell))
        next_turn_of(fight, djinni)
    assert {"invisible", "gaseous"} <= set(held(fight, djinni))
    assert [spell["uses"] for spell in fight.sheet(djinni)["spells"]] == [None, 0]


def test_a_stench_sickens_within_30_feet_for_10_rounds_at_dc_13():
    fight, troglodyte, victim = duel("troglodyte", gap=7)
    assert held(fight, victim) == []
    assert saves(rolled(fight, Move(troglodyte, (11, 4)), 12)) == [("fort", 13)]
    assert not saves(fight.do(Move(troglodyte, (15, 4))))
    assert lasts(fight, victim, "sickened", troglodyte) == 10


def test_one_save_against_a_stench_holds_for_a_day():
    fight, troglodyte, _ = duel("troglodyte", gap=7)
    rolled(fight, Move(troglodyte, (11, 4)), 13)
    fight.advance(hours=23)
    assert not saves(next_turn_of(fight, troglodyte))
    fight.advance(hours=1)
    assert saves(next_turn_of(fight, troglodyte)) == [("fort", 13)]


@pytest.mark.parametrize("foe", ["troglodyte", "skeleton", dummy(Immunity("poison"))])
def test_a_stench_spares_kin_the_dead_and_those_immune_to_poison(foe):
    fight, troglodyte, _ = duel("troglodyte", foe, gap=7)
    assert not saves(fight.do(Move(troglodyte, (11, 4))))


def test_a_harpys_song_draws_its_captive_in_at_dc_16():
    fight, harpy, victim = duel("harpy", dummy(abilities=Abilities(dex=14)), gap=10)
    assert saves(rolled(fight, Sing(harpy), 15)) == [("will", 16)]
    fight.do(EndTurn(harpy))
    assert max(abs(fight.get(victim, Position).x - 12), abs(fight.get(victim, Position).y - 4)) == 1
    with pytest.raises(IllegalActionError, match="follow the song"):
        fight.do(Attack(victim, harpy))
    fight.do(EndTurn(victim))
    assert only(fight.do(Attack(harpy, victim)), AttackRolled).ac.value == 10


@pytest.mark.parametrize("silenced", [False, True])
def test_a_song_holds_for_one_round_after_it_ends(silenced):
    fight, harpy, victim = duel("harpy")
    rolled(fight, Sing(harpy), FAIL)
    if silenced:
        fight.apply(harpy, "dazed")
    else:
        fight.do(Sing(harpy, on=False))
    next_turn_of(fight, victim)
    with pytest.raises(IllegalActionError, match="follow the song"):
        fight.do(Attack(victim, harpy))
    next_turn_of(fight, victim)
    assert only(fight.do(Attack(victim, harpy)), AttackRolled)


def test_a_song_is_saved_against_once_and_is_lost_on_harpies_the_deaf_and_the_dead():
    fight, harpy, _ = duel("harpy")
    fight.spawn("harpy", at=(1, 1), side="heroes")
    fight.spawn("skeleton", at=(1, 2), side="heroes")
    fight.apply(fight.spawn(dummy(), at=(1, 3), side="heroes"), "deafened")
    assert len(saves(rolled(fight, Sing(harpy), 16) + next_turn_of(fight, harpy))) == 1


def test_a_ghosts_moan_panics_for_2d4_rounds_at_dc_13():
    fight, ghost, victim = duel("ghost", gap=6)
    fight.do(Manifest(ghost))
    next_turn_of(fight, ghost)
    assert saves(rolled(fight, Wail(ghost), 12, 1, 2)) == [("will", 13)]
    assert lasts(fight, victim, "panicked", ghost) == 3


@pytest.mark.parametrize("action", [Sing, Wail, Whirl, lambda actor: Dominate(actor, actor + 1)])
def test_an_ability_that_the_creature_lacks_is_refused(action):
    fight, ogre, _ = duel("ogre")
    with pytest.raises(IllegalActionError, match="has no"):
        fight.do(action(ogre))


@pytest.mark.parametrize(("monster", "dc", "days"), [("vampire", 13, 12), ("vampire spawn", 14, 5)])
def test_a_vampire_dominates_the_one_that_it_stares_at(monster, dc, days):
    fight, vampire, victim = duel(monster, gap=6)
    assert saves(rolled(fight, Dominate(vampire, victim), dc - 1)) == [("will", dc)]
    fight.advance(days=days - 1, hours=23)
    assert "compelled" in held(fight, victim)
    fight.advance(hours=1)
    assert "compelled" not in held(fight, victim)


@pytest.mark.parametrize(("foe", "stance"), [(dummy(), "shut"), (dummy(creature_type="giant"), "open")])
def test_domination_needs_a_humanoid_with_open_eyes(foe, stance):
    fight, vampire, victim = duel("vampire", foe)
    fight.add(victim, Eyes(stance))
    assert not saves(fight.do(Dominate(vampire, victim)))


def test_a_blade_splits_a_pudding_into_two_halves_of_its_hit_points():
    fight, pudding, foe = duel(
        "black pudding", dummy(attacks=(Weapon("axe", "1d8", 0, ("slashing",)),)), foe_first=True
    )
    twin = only(rolled(fight, Attack(foe, pudding), HIT, 8), Spawned).creature
    assert [fight.sheet(half)["hp"] for half in (pudding, twin)] == [57, 57]
    for left, halves in ((11, 1), (10, 0)):
        next_turn_of(fight, foe)
        fight.heal(pudding, 115)
        fight.damage(pudding, 100 - left)
        fight.damage(pudding, 15)
        assert len(of(rolled(fight, Attack(foe, pudding), HIT, 8), Spawned)) == halves


@pytest.mark.parametrize(("die", "lost"), [(16, ["warhammer"]), (17, [])])
def test_a_hammer_hurts_a_pudding_but_dissolves_at_dc_21(die, lost):
    fight, pudding, foe = duel("black pudding", dummy(attacks=(), abilities=Abilities(dex=18)), foe_first=True)
    fight.give(foe, "warhammer", "wielded")
    events = rolled(fight, Attack(foe, pudding), HIT, 8, die)
    assert (only(events, Damaged).amount, saves(events), of(events, Spawned)) == (8, [("ref", 21)], [])
    assert [gone.name for gone in of(events, ItemDissolved)] == lost
    assert (fight.sheet(foe)["attacks"][0]["name"] == "warhammer") != bool(lost)


def test_a_puddings_slam_burns_for_2d6_and_eats_armor():
    fight, pudding, victim = duel("black pudding")
    fight.give(victim, "chainmail", "worn")
    events = rolled(fight, Attack(pudding, victim), HIT, 1, 1, 6, 5, FAIL)
    assert [(blow.amount, blow.damage_type) for blow in of(events, Damaged)][:2] == [(6, "weapon"), (11, "acid")]
    assert (saves(events), only(events, ItemDissolved).name) == ([("ref", 21)], "chainmail")


def whirling(foe=None):
    fight, djinni, victim = duel("djinni", foe, gap=3)
    fight.do(Whirl(djinni))
    return fight, djinni, victim


@pytest.mark.parametrize(("faces", "damage", "carried"), [((19, 6, 5, 4, 20), [15], False), ((20, 19), [], True)])
def test_a_whirlwind_batters_for_3d6_and_carries_off_at_dc_20(faces, damage, carried):
    fight, djinni, victim = whirling()
    events = rolled(fight, Move(djinni, (8, 4)), *faces)
    assert (saves(events), [blow.amount for blow in of(events, Damaged)]) == ([("ref", 20)] * 2, damage)
    assert not of(events, AttackRolled)
    assert (fight.position(victim) == fight.position(djinni)) == carried


def test_a_whirlwinds_captive_is_hampered_takes_1d8_a_round_and_is_set_down_after_7():
    fight, djinni, victim = whirling()
    rolled(fight, Move(djinni, (8, 4)), 20, FAIL)
    assert only(rolled(fight, EndTurn(djinni), 8), Damaged).amount == 8
    assert (fight.sheet(victim)["abilities"]["dex"], fight.sheet(victim)["attacks"][0]["bonus"]) == (6, -2)
    with pytest.raises(IllegalActionError, match="whirlwind takes it"):
        fight.do(Move(victim, (1, 1)))
    for _ in range(6):
        next_turn_of(fight, djinni)
    assert fight.refusal(Attack(djinni, victim)) and fight.position(victim) == fight.position(djinni)
    next_turn_of(fight, djinni)
    assert fight.sheet(victim)["abilities"]["dex"] == 10
    assert fight.position(victim) != fight.position(djinni)
    assert fight.refusal(Whirl(djinni))
    fight.advance(minutes=10)
    assert not fight.refusal(Whirl(djinni))


def test_a_flier_may_save_to_leave_a_whirlwind():
    fight, djinni, victim = whirling(dummy(speed=Speed(fly=6, maneuverability="good")))
    rolled(fight, Move(djinni, (8, 4)), 20, FAIL)
    assert saves(rolled(fight, EndTurn(djinni), 1, PASS)) == [("ref", 20)]
    assert not fight.refusal(Move(victim, (4, 4)))


def test_a_whirlwind_does_nothing_to_a_creature_of_its_own_size():
    fight, djinni, _ = whirling(dummy(size="large"))
    assert not saves(fight.do(Move(djinni, (8, 4))))


def test_a_vampires_slam_counts_as_magic():
    fight, vampire, victim = duel("vampire", dummy(DamageReduction(5, "magic"), class_levels=9))
    assert only(rolled(fight, Attack(vampire, victim, weapon="slam"), HIT, 1), Damaged).amount == 7


def test_a_captive_of_the_song_shows_it_on_its_sheet():
    fight = arena()
    harpy, hero = fight.spawn("harpy", at=(9, 0), side="a"), fight.spawn(dummy(), at=(0, 0), side="b")
    start(fight)
    fight.force_dice(1)
    fight.do(Sing(harpy))
    sheet = fight.sheet(hero)
    assert (sheet["conditions"], [effect["type"] for effect in sheet["effects"]]) == (["captivated"], ["captivated"])


@pytest.mark.parametrize("toward", [1, -1])
@pytest.mark.parametrize(("room_at", "halves"), [(2, 2), (6, 2), (7, 1)])
def test_a_jelly_divides_only_if_there_is_room_within_6_squares(toward, room_at, halves):
    fight = arena("." * 15, "#" * 7 + "." + "#" * 7)
    cutter = fight.spawn(dummy(attacks=(Weapon("axe", "1", damage_types=("slashing",)),)), at=(7, 1), side="a")
    jelly = fight.spawn(dummy(Split(), name="Jelly"), at=(7, 0), side="b")
    for x in set(range(15)) - {7, 7 + toward * room_at}:
        fight.spawn(dummy(), at=(x, 0), side="b")
    fight.start(order=fight.creatures)
    rolled(fight, Attack(cutter, jelly), HIT)
    places = [fight.position(c) for c in fight.creatures if fight.sheet(c)["name"].startswith("Jelly")]
    assert places == [(7, 0), (7 + toward * room_at, 0)][:halves]


@pytest.mark.parametrize(("traits", "bonus", "damage"), [((), 2, 10), ((Swarm("1"),), 0, 5)])
def test_a_swarm_cannot_be_flanked_or_critically_hit(traits, bonus, damage):
    fight, swarm, hero = duel(dummy(*traits), dummy(attacks=(Weapon("club", "5"),)), foe_first=True)
    fight.spawn(dummy(), at=(13, 4), side="heroes")
    for _ in range(2):
        next_turn_of(fight, hero)
    events = rolled(fight, Attack(hero, swarm), 20, 19)
    assert (only(events, AttackRolled).bonus.value, only(events, Damaged).amount) == (bonus, damage)
