from fractions import Fraction

import pytest
from arena import arena, dummy, of, only, rules_in, start
from readings import hp

from stonegaze import Attack, Cast
from stonegaze.components import Abilities, Armed, HitDice, Immunity, Level, Modifier, Power, Rider, Spell, Weapon
from stonegaze.components.drain import DrainEnergy, Restoration, SapAbility
from stonegaze.components.effects import Damage, Kill, Revive
from stonegaze.components.healing import RevivalToll, Severed
from stonegaze.events import DyingCheck, Felled, SaveRolled, Unaffected

WORD = Spell("word of death", 9, (Kill(),), descriptors=("death",))


def duel(**fields):
    fight = arena()
    killer = fight.spawn(dummy(Power(WORD), attacks=(Weapon("maul", "50"),)), at=(1, 1), side="monsters")
    victim = fight.spawn(dummy(**{"racial_hit_dice": 4, **fields}), at=(2, 1), side="heroes")
    start(fight, killer, victim)
    return fight, killer, victim


@pytest.mark.rule("death-attack.save-or-die", "death-attack.no-stabilizing", "death-attack.dead-is-minus-ten")
def test_a_failed_save_kills_at_once_and_beyond_healing():
    fight, _, victim = duel()
    fight.force_dice(16)
    fight.apply(victim, "slay living", dc=17)
    fight.heal(victim, 50)
    assert not of(fight.advance(minutes=1), DyingCheck)
    assert (hp(fight, victim), fight.sheet(victim)["conditions"]) == (-10, ["dead"])


def test_slay_living_deals_3d6_plus_the_caster_level_on_a_save():
    fight, _, victim = duel()
    fight.force_dice(17, 1, 2, 3)
    fight.apply(victim, "slay living", dc=17, caster_level=9)
    assert hp(fight, victim) == 85


@pytest.mark.rule("death-attack.dead-is-minus-ten")
@pytest.mark.parametrize("kind", ["humanoid", "undead"])
@pytest.mark.parametrize("damage", [15, 49])
def test_the_dead_are_at_minus_10_whatever_befalls_them(kind, damage):
    fight, _, victim = duel(hp=5, creature_type=kind)
    fight.damage(victim, damage)
    assert hp(fight, victim) == -10
    fight.add(victim, Modifier("hp", 30))
    assert hp(fight, victim) == -10


@pytest.mark.rule("death-attack.death-ward")
def test_death_ward_stops_death_attacks_for_a_minute_a_level():
    fight, killer, victim = duel()
    fight.apply(victim, "death ward", caster_level=7)
    assert only(fight.do(Cast(killer, WORD.name, victim)), Unaffected)  # a refusal would give the ward away
    fight.advance(rounds=69)
    assert not of(fight.apply(victim, "slay living"), SaveRolled)
    assert hp(fight, victim) == 100
    fight.advance(rounds=1)
    fight.apply(victim, WORD)
    assert hp(fight, victim) == -10


def test_a_listed_immunity_stops_a_death_attack():
    fight, _, victim = duel(traits=(Immunity("death"),))
    fight.apply(victim, WORD)
    assert hp(fight, victim) == 100


@pytest.mark.rule("d20.massive-damage")
@pytest.mark.parametrize(("amount", "die", "left"), [(49, 1, 51), (50, 15, 50), (50, 14, -10)])
def test_50_damage_calls_for_a_dc_15_save(amount, die, left):
    fight, _, victim = duel()
    fight.force_dice(20)
    fight.damage(victim, 50), fight.heal(victim, 50)
    fight.force_dice(die)
    fight.damage(victim, amount)
    assert hp(fight, victim) == left


@pytest.mark.parametrize(("blow", "saves"), [(43, 0), (44, 1), (47, 1), (50, 1)])
def test_a_blow_and_its_riders_are_one_attack(blow, saves):
    fight, killer, victim = duel()
    riders = (Rider(Damage("3", "fire"), "energy"), Rider(Damage("3", "cold"), "energy"))
    fight.add(killer, Armed(Weapon("brand", str(blow), riders=riders)))
    fight.force_dice(15, 20)
    assert len(of(fight.do(Attack(killer, victim, weapon="brand")), SaveRolled)) == saves


def test_massive_damage_shows_in_the_odds_and_fells_through_a_death_ward():
    fight, killer, victim = duel(traits=(Immunity("critical hits"),))
    fight.apply(victim, "death ward")
    assert fight.odds(Attack(killer, victim)).chance(victim, "dead") == Fraction(11, 20) * Fraction(14, 20)
    fight.force_dice(15, 14)
    assert only(fight.do(Attack(killer, victim)), Felled)


@pytest.mark.parametrize(
    ("fields", "nonlethal"),
    [({}, True), ({"hp": 40}, False), ({"creature_type": "undead", "abilities": Abilities(con=None)}, False)],
)
def test_no_save_for_nonlethal_damage_for_the_slain_or_for_the_nonliving(fields, nonlethal):
    fight, _, victim = duel(**fields)
    assert not of(fight.damage(victim, 50, nonlethal=nonlethal), SaveRolled)


@pytest.mark.rule("death-attack.no-raise-dead", "condition.dead-revival")
def test_only_resurrection_undoes_a_death_attack_even_in_another_encounter():
    first, _, victim = duel()
    first.apply(victim, WORD)
    fight = arena()
    victim = fight.spawn(first.export(victim), at=(1, 1), side="heroes")
    for what, left in (("raise dead", -10), ("resurrection", None), (Kill(), -10), (WORD, -10), ("raise dead", 2)):
        fight.apply(victim, what)
        assert hp(fight, victim) == (left or fight.sheet(victim)["max_hp"])


@pytest.mark.rule("condition.dead-revival")
@pytest.mark.parametrize(("late", "preserved", "left"), [(0, False, 3), (1, False, -10), (1, True, 3)])
def test_raise_dead_needs_a_body_that_has_decayed_a_day_a_level_at_most(late, preserved, left):
    fight, _, victim = duel()
    fight.apply(victim, Kill())
    if preserved:
        fight.apply(victim, "gentle repose")
    fight.advance(days=9, rounds=late)
    fight.apply(victim, "raise dead", caster_level=9)
    assert hp(fight, victim) == left


@pytest.mark.parametrize(("spell", "whole"), [("raise dead", False), ("resurrection", True)])
def test_revival_lifts_a_score_of_0_and_only_resurrection_restores_parts(spell, whole):
    fight, _, victim = duel()
    fight.add(victim, Severed("arm", attack="club"))
    fight.apply(victim, SapAbility("con", "10"))
    fight.apply(victim, spell)
    sheet = fight.sheet(victim)
    assert (sheet["abilities"]["con"], sheet["hp"]) == (1, sheet["max_hp"] if whole else 3)
    assert any(attack["name"] == "club" for attack in sheet["attacks"]) == whole


def test_revival_does_nothing_for_the_living_or_the_undead():
    fight, living, undead = duel(creature_type="undead")
    fight.damage(living, 9), fight.apply(undead, Kill())
    fight.apply(living, "resurrection"), fight.apply(undead, "resurrection")
    assert (hp(fight, living), hp(fight, undead)) == (91, -10)


@pytest.mark.rule("condition.petrified")
@pytest.mark.parametrize(("die", "left"), [(15, 100), (14, -10)])
def test_stone_to_flesh_takes_a_dc_15_save_to_survive(die, left):
    fight, _, victim = duel()
    assert not of(fight.apply(victim, "stone to flesh"), SaveRolled)
    fight.apply(victim, "petrified")
    fight.force_dice(die)
    fight.apply(victim, "stone to flesh")
    assert hp(fight, victim) == left
    assert "petrified" not in fight.sheet(victim)["conditions"]


@pytest.mark.parametrize("effect", [Damage("5", "negative"), DrainEnergy()])
def test_death_ward_also_stops_negative_energy_and_energy_drain(effect):
    fight, _, victim = duel()
    fight.apply(victim, "death ward")
    fight.apply(victim, effect)
    assert (hp(fight, victim), fight.sheet(victim)["conditions"]) == (100, [])


@pytest.mark.rule("condition.dead-revival", "level-loss.hit-die")
@pytest.mark.parametrize(("spell", "left"), [("raise dead", 3), ("resurrection", 70)])
def test_coming_back_costs_a_level_that_nothing_restores(spell, left):
    fight, _, victim = duel(racial_hit_dice=0, class_levels=4, levels=(Level(hp=30),))
    fight.apply(victim, Kill())
    assert "Coming back costs Dummy a level for good." in fight.log(fight.apply(victim, spell))
    assert (hp(fight, victim), fight.sheet(victim)["conditions"]) == (left, [])
    fight.apply(victim, Restoration("greater"))
    assert fight.get(victim, HitDice).class_levels == 3


@pytest.mark.parametrize(("con", "after", "left"), [(10, 8, 1), (3, 1, 1), (2, 2, -10)])
def test_at_one_hit_die_it_costs_2_constitution_which_must_leave_some(con, after, left):
    fight, _, victim = duel(racial_hit_dice=1, hp=8, abilities=Abilities(con=con))
    fight.apply(victim, Kill())
    fight.apply(victim, "raise dead"), fight.apply(victim, Restoration("greater"))
    assert (fight.sheet(victim)["abilities"]["con"], hp(fight, victim)) == (after, left)


@pytest.mark.parametrize("fields", [{"racial_hit_dice": 1}, {"levels": (Level(hp=5, ability="con"),)}])
def test_the_cost_does_not_kill_again_one_that_died_at_constitution_0(fields):
    fight, _, victim = duel(**fields)
    fight.apply(victim, SapAbility("con", "10"))
    fight.apply(victim, "raise dead")
    assert (fight.sheet(victim)["abilities"]["con"], fight.sheet(victim)["conditions"]) == (1, ["ability damaged"])


def test_only_a_revival_that_has_just_worked_is_paid_for():
    fight, _, victim = duel()
    for what in (Kill(), Revive(), RevivalToll(), "raise dead", WORD, "raise dead"):
        fight.apply(victim, what)
    assert fight.get(victim, HitDice).racial == 4


def test_only_death_is_said_to_leave_a_creature_at_minus_10():
    fight, _, victim = duel(hp=5)
    assert "death-attack.dead-is-minus-ten" not in rules_in(fight.apply(victim, "sickened") + fight.damage(victim, 6))
    assert "death-attack.dead-is-minus-ten" in rules_in(fight.damage(victim, 9))
