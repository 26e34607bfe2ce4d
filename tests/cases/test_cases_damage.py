"""Cases on damage reduction, immunity, regeneration and dying."""

from fractions import Fraction

import pytest
from arena import dummy, next_turn_of, of, only, rolled
from duels import act, conditions, duel, exact_odds, sword, wounds

from stonegaze import Attack, CoupDeGrace, EndTurn, poisons
from stonegaze.components import (
    Damage,
    DamageReduction,
    FastHealing,
    Immunity,
    Item,
    Regeneration,
    Rider,
    SneakAttack,
    Spell,
    Weapon,
)
from stonegaze.events import Damaged, DyingCheck, SaveRolled


def damage_from(weapon, target, *more_defenses):
    """The hit points that one plain hit takes."""
    fight, attacker, victim = duel(dummy(attacks=(weapon,)), target)
    for defense in more_defenses:
        fight.add(victim, defense)
    act(fight, Attack(attacker, victim), 19)
    return wounds(fight, victim)[0]


@pytest.mark.rule("dr.subtracts")
def test_w20_dr_comes_off_the_blow():
    assert damage_from(sword(8), dummy(DamageReduction(5))) == 3


@pytest.mark.rule("dr.bypass")
def test_w21_silver_bypasses_a_werewolfs_dr():
    assert [damage_from(sword(14, material=metal), "werewolf") for metal in ("steel", "silver")] == [4, 14]


@pytest.mark.parametrize(
    ("sling", "damage"), [pytest.param("+1 sling", 3 + 1, marks=pytest.mark.rule("dr.magic-launcher")), ("sling", 0)]
)
def test_w22_a_plain_bullet_from_a_magic_sling_is_magic(sling, damage):
    fight, slinger, target = duel(dummy(attacks=()), dummy(DamageReduction(10, "magic")), at=(3, 0))
    fight.give(slinger, sling, "wielded")
    act(fight, Attack(slinger, target), 15, 3)
    assert wounds(fight, target) == (damage, 0)


@pytest.mark.parametrize(
    ("material", "alignments", "reduced_by"),
    [
        pytest.param("steel", (), 10, marks=pytest.mark.rule("dr.best-only")),
        ("silver", (), 5),
        ("steel", ("evil",), 10),
        ("silver", ("evil",), 0),
    ],
)
def test_w24_only_the_best_dr_that_applies_counts(material, alignments, reduced_by):
    weapon, evil = sword(12, material=material, alignments=alignments), DamageReduction(5, "evil")
    assert 12 - damage_from(weapon, "wereboar", evil) == reduced_by
    assert 12 - damage_from(weapon, dummy(evil, DamageReduction(10, "silver"))) == reduced_by  # in the other order


@pytest.mark.rule("regeneration.heals-per-round")
def test_w25_a_troll_regenerates_five_a_round():
    fight, hero, troll = duel(dummy(attacks=(sword(12),)), "troll")
    act(fight, Attack(hero, troll), 19)
    assert wounds(fight, troll) == (0, 12)
    next_turn_of(fight, hero)
    assert wounds(fight, troll) == (0, 7)


@pytest.mark.parametrize(
    ("delivery", "blow", "damage", "saves"),
    [
        ("injury", 10, 0, 0),
        pytest.param("injury", 11, 1, 1, marks=pytest.mark.rule("poison.injury")),
        pytest.param("contact", 10, 0, 1, marks=pytest.mark.rule("poison.contact")),
    ],
)
def test_x09_dr_stops_injury_poison_but_not_contact_poison(delivery, blow, damage, saves):
    poison = poisons()[{"injury": "bloodroot", "contact": "nitharit"}[delivery]]
    fight, poisoner, victim = duel(dummy(attacks=()), dummy(DamageReduction(10, "silver")))
    fight.give(poisoner, Item("sword", sword(blow), coating=poison), "wielded")
    events = act(fight, Attack(poisoner, victim), 15)
    assert wounds(fight, victim) == (damage, 0)
    assert [(save.creature, save.name) for save in of(events, SaveRolled)] == [(victim, "fort")] * saves
    assert not any("{" in fight.explain(events, lang=lang) for lang in ("en", "fr"))


BRAND = Weapon("brand", "0", riders=(Rider(Damage("12", "fire"), "energy"),))
FLAMING_SWORD = sword(15, riders=BRAND.riders)


@pytest.mark.parametrize(
    ("weapon", "lethal", "nonlethal", "dcs"),
    [
        pytest.param(sword(15), 0, 30, [], marks=pytest.mark.rule("regeneration.instant-death")),
        (BRAND, 12, 0, [22]),
        (FLAMING_SWORD, 12, 30, [22]),
    ],
    ids=["steel", "fire", "both"],
)
def test_x15_a_coup_de_grace_on_a_troll_counts_only_lethal_damage(weapon, lethal, nonlethal, dcs):
    def finish(save_die):
        fight, hero, troll = duel(dummy(attacks=(weapon,)), "troll")
        fight.apply(troll, "unconscious")
        saves = of(rolled(fight, CoupDeGrace(hero, troll), save_die), SaveRolled)
        assert [(save.name, save.dc.value) for save in saves] == [("fort", dc) for dc in dcs]
        return wounds(fight, troll), "dead" in conditions(fight, troll)

    assert finish(20) == ((lethal, nonlethal), False)
    assert finish(1)[1] == bool(dcs)


@pytest.mark.rule("fast-healing.start-of-turn", "fast-healing.nonlethal-first")
@pytest.mark.parametrize("weaker", [(), (FastHealing(2),)], ids=["alone", "beside a weaker one"])
def test_x24_fast_healing_takes_nonlethal_damage_first(weaker):
    fight, _, vampire = duel(dummy(), dummy(FastHealing(5), *weaker))
    fight.damage(vampire, 10)
    fight.damage(vampire, 3, nonlethal=True)
    for lethal in (8, 3, 0):
        next_turn_of(fight, vampire)
        assert wounds(fight, vampire) == (lethal, 0)


@pytest.mark.rule("condition.dying-check", "condition.dead")
def test_x28_dying_at_minus_five_is_fatal_six_times_in_ten():
    fight, other, victim = duel(dummy(), dummy(hp=10))
    fight.damage(victim, 15)
    chance = 1
    for hp in range(-6, -11, -1):
        assert not of(fight.do(EndTurn(other)), DyingCheck)
        chance *= 1 - exact_odds(fight, EndTurn(victim)).chance(victim, "stable")
        assert only(rolled(fight, EndTurn(victim), 11), DyingCheck).hp == hp
    assert chance == Fraction("0.59049")
    assert (fight.sheet(victim)["hp"], conditions(fight, victim)) == (-10, {"dead"})


@pytest.mark.parametrize(
    ("bypass", "enhancement", "damage"),
    [("silver and magic", 0, 2), ("silver and magic", 1, 12), ("silver or good", 0, 12)],
)
def test_f11_dr_can_ask_for_both_qualities_or_either(bypass, enhancement, damage):
    blow_of_12 = sword(12 - enhancement, material="silver", enhancement=enhancement)
    assert damage_from(blow_of_12, dummy(DamageReduction(10, bypass))) == damage


@pytest.mark.parametrize(("enhancement", "damage"), [(1, 11), (0, 1)], ids=["magic", "plain"])
def test_f12_sneak_attack_meets_dr_as_part_of_the_blow(enhancement, damage):
    dagger = Weapon("dagger", str(4 - enhancement), enhancement=enhancement)
    fight, rogue, victim = duel(dummy(SneakAttack(3), attacks=(dagger,)), dummy(DamageReduction(10, "magic")))
    fight.apply(victim, "stunned")
    act(fight, Attack(rogue, victim), 15, 3, 4)
    assert wounds(fight, victim) == (damage, 0)


def test_f13_the_immune_take_nothing_and_regeneration_heals_only_nonlethal_damage():
    fight, immune, troll = duel(dummy(Immunity("fire")), dummy(Regeneration(5)))
    fight.damage(troll, 12)
    fight.damage(troll, 4, "fire")
    assert wounds(fight, troll) == (4, 12)
    next_turn_of(fight, troll)
    assert wounds(fight, troll) == (4, 7)

    fight.force_dice(20)
    events = fight.apply(immune, Spell("blast", 1, (Damage("20", "fire"),), save="ref", on_save="half"), dc=15)
    assert (only(events, SaveRolled).success, only(events, Damaged).amount) == (True, 0)
    assert wounds(fight, immune) == (0, 0)
