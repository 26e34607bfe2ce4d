"""Finishing off the helpless."""

from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, rolled, start
from readings import refused_under

from stonegaze import Attack, Move
from stonegaze.components import (
    Abilities,
    Condition,
    Damage,
    DamageReduction,
    Immunity,
    Inflict,
    Invisible,
    Rider,
    SneakAttack,
    Weapon,
)
from stonegaze.components.healing import Regeneration
from stonegaze.events import AttackRolled, Damaged, OpportunityTaken, SaveRolled
from stonegaze.systems.coup_de_grace import CoupDeGrace

RULE = "condition.helpless-coup-de-grace"
BOW = Weapon("bow", "1d6", multiplier=3, ranged="projectile", increment=12)
SLING = Weapon("sling", "1d4", ranged="projectile", increment=10, qualities=("sling",))
CROSSBOW = Weapon("crossbow", "1d6", ranged="projectile", increment=16, qualities=("crossbow",))


def scene(killer=None, *traits, gap=1, guard=None, **fields):
    fight = arena()
    a = fight.spawn(killer or dummy(), at=(5, 5), side="a")
    b = fight.spawn(dummy(Condition("paralyzed"), *traits, **fields), at=(5 + gap, 5), side="b")
    if guard:
        fight.spawn(guard, at=(4, 5), side="b")
    start(fight)
    return fight, a, b


@pytest.mark.rule("condition.helpless-coup-de-grace")
def test_it_takes_the_round_always_crits_and_adds_sneak_attack_once():
    fight, a, b = scene(dummy(SneakAttack(1), abilities=Abilities(str=14)), ac=60)
    assert any(isinstance(action, CoupDeGrace) for action in fight.legal())
    events = rolled(fight, CoupDeGrace(a, b), 3, 3, 3, 20)
    assert (of(events, AttackRolled), only(events, Damaged).amount) == ([], 2 * (3 + 2) + 3)
    assert refused_under(fight, Move(a, to=(4, 5))) == "d20.action-economy"


@pytest.mark.rule("condition.helpless-coup-de-grace-save")
@pytest.mark.parametrize(("die", "dead"), [(14, True), (15, False)])
def test_a_survivor_must_save_against_10_plus_the_damage_that_got_through(die, dead):
    fight, a, b = scene(None, DamageReduction(2))
    assert only(rolled(fight, CoupDeGrace(a, b), 3, 4, die), SaveRolled).dc.value == 15
    assert ("dead" in fight.sheet(b)["conditions"]) == dead


def test_the_odds_of_it_are_exact():
    fight, a, b = scene(dummy(attacks=(Weapon("pick", "2"),)))
    assert fight.odds(CoupDeGrace(a, b)).chance(b, "dead") == Fraction(13, 20)


@pytest.mark.parametrize(
    ("traits", "fields", "nonlethal"), [((), {}, True), ((DamageReduction(50),), {}, None), ((), {"hp": 1}, None)]
)
def test_there_is_no_save_without_lethal_damage_or_without_a_survivor(traits, fields, nonlethal):
    fight, a, b = scene(None, *traits, **fields)
    assert not of(rolled(fight, CoupDeGrace(a, b, nonlethal=nonlethal), 6, 6), SaveRolled)


@pytest.mark.parametrize(("riders", "dcs"), [((), []), ((Rider(Damage("12", "fire"), "energy"),), [22])])
def test_only_what_stays_lethal_counts_against_regeneration(riders, dcs):
    fight, a, b = scene(dummy(attacks=(Weapon("sword", "15", riders=riders),)), Regeneration(5))
    assert [save.dc.value for save in of(fight.do(CoupDeGrace(a, b)), SaveRolled)] == dcs
    assert fight.sheet(b)["nonlethal"] == 30


@pytest.mark.rule("condition.helpless-coup-de-grace-immune")
@pytest.mark.parametrize(("traits", "fields"), [((Immunity("critical hits"),), {}), ((), {"creature_type": "plant"})])
def test_immunity_to_criticals_refuses_it(traits, fields):
    fight, a, b = scene(None, *traits, **fields)
    assert refused_under(fight, CoupDeGrace(a, b)) == "condition.helpless-coup-de-grace-immune"


def test_the_target_must_be_helpless_seen_and_in_reach():
    fight, a, b = scene(gap=2)
    assert refused_under(fight, CoupDeGrace(a, b)) == "reach.melee"
    fight, a, b = scene()
    fight.remove(b, Condition)
    fight.apply(b, "stunned")
    assert refused_under(fight, CoupDeGrace(a, b)) == RULE
    fight, a, b = scene()
    fight.add(b, Invisible())
    assert not any(isinstance(action, CoupDeGrace) for action in fight.legal())


def test_a_bow_serves_from_the_next_square_only_and_a_sling_never():
    fight, a, b = scene(dummy(attacks=(BOW, SLING)), gap=2)
    assert refused_under(fight, CoupDeGrace(a, b, weapon="bow")) == RULE
    fight, a, b = scene(dummy(attacks=(BOW, SLING)))
    assert refused_under(fight, CoupDeGrace(a, b, weapon="sling")) == RULE
    assert only(rolled(fight, CoupDeGrace(a, b), 1, 2, 3, 20), Damaged).amount == 6


def test_it_empties_a_crossbow():
    fight, a, b = scene(dummy(attacks=(CROSSBOW,)))
    rolled(fight, CoupDeGrace(a, b), 1, 1, 20)
    next_turn_of(fight, a)
    assert refused_under(fight, Attack(a, b, weapon="crossbow")) == "d20.action-economy"


@pytest.mark.parametrize(("die", "lands"), [(1, True), (19, False)])
def test_it_provokes_and_may_be_stopped(die, lands):
    stunner = Weapon("stunner", "0", riders=(Rider(Inflict("stunned"), "contact"),))
    fight, a, b = scene(guard=dummy(attacks=(stunner,)))
    events = rolled(fight, CoupDeGrace(a, b), die)
    assert only(events, OpportunityTaken).target == a
    assert bool(of(events, Damaged)) == lands


def test_it_ends_an_invisibility_that_an_attack_breaks():
    fight, a, b = scene()
    fight.apply(a, "invisibility")
    fight.do(CoupDeGrace(a, b))
    assert fight.get(a, Invisible) is None
