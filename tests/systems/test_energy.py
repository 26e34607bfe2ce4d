"""Breath weapons and rays, and what stands up to them: evasion, immunity and energy resistance."""

from fractions import Fraction

import pytest
from adepts import ZAP, cast_on, damage_to, mage, mark, power_on_sheet
from arena import arena, dummy, next_turn_of, of, only, start
from duels import act, alone, conditions, duel, exact_odds, face_off, sword, wounds
from msgspec.structs import replace

from stonegaze import Attack, Cast, FullAttack, InvalidValueError, Move
from stonegaze.components import (
    Abilities,
    Area,
    BreathWeapon,
    Condition,
    Damage,
    EnergyResistance,
    Feat,
    Immunity,
    Inflict,
    Invisible,
    Modifier,
    Rider,
    Spell,
    SpellResistance,
    Vulnerability,
)
from stonegaze.events import AttackRolled, CheckRolled, OpportunityTaken, SaveRolled, SpellCast

BREATH = BreathWeapon(Area("cone", 6), (Damage("25", "fire"),))
MADE, FAILED = 20, 1


def breather(breath=BREATH, **fields):
    return dummy(breath, **{"racial_hit_dice": 7, "abilities": Abilities(con=15), **fields})


def breathe(actor):
    return Cast(actor, "breath weapon", direction=(1, 0))


def breathed_on(target, save, energy="fire"):
    fight, dragon, foe = duel(breather(replace(BREATH, effects=(Damage("25", energy),), recharge=None)), target)
    return damage_to(act(fight, breathe(dragon), save), foe)


@pytest.mark.rule("breath.save", "breath.fills-area")
def test_a_breath_needs_no_attack_and_each_in_it_saves_for_half():
    fight, dragon, near = duel(breather(), mark(ac=99))
    far, beyond = (fight.spawn(mark(), at=(x, 0), side="second") for x in (6, 7))
    events = act(fight, breathe(dragon), 1, 14, 15)
    assert [(save.name, save.dc.value) for save in of(events, SaveRolled)] == [("ref", 15)] * 2  # 10 + 3 + 2
    assert [damage_to(events, each) for each in (near, far, beyond)] == [25, 12, 0]
    assert not of(events, AttackRolled)


@pytest.mark.rule("breath.standard-action")
def test_a_breath_is_a_standard_action_that_does_not_provoke():
    fight, dragon, foe = duel(breather(), dummy())
    assert not of(fight.do(breathe(dragon)), OpportunityTaken)
    assert fight.refusal(Attack(dragon, foe)).rule == "d20.action-economy"
    assert fight.refusal(Move(dragon, (0, 3))) is None


@pytest.mark.rule("breath.supernatural")
def test_a_breath_ignores_spell_resistance_and_fails_in_antimagic_unless_it_is_extraordinary():
    assert breathed_on(mark(SpellResistance(99)), FAILED) == 25
    for kind, works in (("su", False), ("ex", True)):
        fight, dragon, foe = duel(breather(replace(BREATH, kind=kind)), mark())
        fight.apply(foe, "antimagic field")
        assert (fight.refusal(breathe(dragon)) is None) == works
    assert damage_to(act(fight, breathe(dragon), 1, FAILED), foe) == 25


@pytest.mark.rule("breath.limited-use")
@pytest.mark.parametrize("wait", [1, 2, 4])
def test_a_breath_is_back_after_the_rounds_rolled(wait):
    fight, dragon, _ = duel(breather(), mark())
    act(fight, breathe(dragon), wait)
    for left in range(wait, 0, -1):
        assert power_on_sheet(fight, dragon, "breath weapon")["recharge"] == left
        assert fight.refusal(breathe(dragon)).rule == "breath.limited-use"
        next_turn_of(fight, dragon)
    assert fight.refusal(breathe(dragon)) is None


@pytest.mark.rule("breath.limited-use")
def test_daily_breaths_are_back_after_a_night():
    fight, dragon, _ = duel(breather(replace(BREATH, recharge=None, uses=2)), mark())
    for _ in range(2):
        fight.do(breathe(dragon))
        next_turn_of(fight, dragon)
    assert fight.refusal(breathe(dragon)).rule == "breath.limited-use"
    fight.rest()
    assert power_on_sheet(fight, dragon, "breath weapon")["uses"] == 2


def test_the_odds_of_a_breath_are_exact():
    fight, dragon, foe = duel(breather(), mark())
    assert exact_odds(fight, breathe(dragon)).damage(foe) == {12: Fraction(6, 20), 25: Fraction(14, 20)}


@pytest.mark.rule("breath.own-immunity")
def test_a_breather_in_its_own_cloud_is_unharmed():
    fight, dragon, foe = duel(breather(replace(BREATH, area=Area("emanation", 2), save=None)), mark())
    events = fight.do(Cast(dragon, "breath weapon", at=(1, 1)))
    assert (damage_to(events, dragon), damage_to(events, foe)) == (0, 25)


@pytest.mark.rule("breath.no-lungs-needed")
def test_a_construct_breathes():
    fight, golem, foe = duel(breather(creature_type="construct", abilities=Abilities(con=None)), mark())
    events = act(fight, breathe(golem), 1, FAILED)
    assert (only(events, SaveRolled).dc.value, damage_to(events, foe)) == (13, 25)


def test_the_paralyzed_cannot_breathe():
    fight, dragon, _ = duel(breather(), mark())
    fight.apply(dragon, "paralyzed")
    assert fight.refusal(breathe(dragon)).rule == "paralysis.no-physical-acts"


RAY = replace(ZAP, ray=True, range=12)


@pytest.mark.rule("ray.ranged-touch")
@pytest.mark.parametrize(("die", "damage"), [(7, 0), (8, 10)])
def test_a_ray_goes_by_dexterity_against_touch_armor_class(die, damage):
    plated = mark(Modifier("ac", 8, "armor"), Modifier("ac", 1, "deflection"))
    fight, caster, foe = duel(mage(RAY, abilities=Abilities(str=18, dex=16)), plated, at=(3, 0))
    events = act(fight, Cast(caster, "zap", foe), die)
    roll = only(events, AttackRolled)
    assert (roll.bonus.value, roll.ac.value, damage_to(events, foe)) == (3, 11, damage)


@pytest.mark.rule("ray.flat-range")
def test_a_ray_has_no_penalty_up_to_its_range_and_goes_no_further():
    fight, caster, foe = duel(mage(RAY), mark(), at=(12, 0))
    beyond = fight.spawn(mark(), at=(13, 1), side="second")
    assert fight.refusal(Cast(caster, "zap", beyond)).rule == "ray.flat-range"
    assert only(fight.do(Cast(caster, "zap", foe)), AttackRolled).bonus.value == 0


@pytest.mark.rule("ray.save")
def test_a_ray_that_hits_may_allow_a_save_but_never_reflex():
    ray = replace(RAY, effects=(Inflict("sickened"),), save="fort")
    for save, left in ((10, {"sickened"}), (11, set())):
        fight, foe, _ = cast_on(mark(), ray, 15, save)
        assert conditions(fight, foe) == left
    with pytest.raises(InvalidValueError):
        Spell("beam", 1, ray=True, save="ref")


def test_a_ray_doubles_its_damage_on_a_critical_hit():
    fight, foe, _ = cast_on(mark(), RAY, 20, 15)
    assert wounds(fight, foe) == (20, 0)


EVASION, IMPROVED = Feat("evasion"), Feat("improved evasion")


@pytest.mark.rule("evasion.no-damage-on-save")
def test_evasion_leaves_nothing_on_a_save():
    assert [breathed_on(mark(EVASION), save) for save in (MADE, FAILED)] == [0, 25]


@pytest.mark.rule("evasion.improved")
def test_improved_evasion_also_halves_on_a_failure():
    assert [breathed_on(mark(IMPROVED), save) for save in (MADE, FAILED)] == [0, 12]


def test_evasion_is_no_help_against_fortitude_for_half():
    fight, foe, _ = cast_on(mark(IMPROVED), replace(ZAP, save="fort", on_save="half"), MADE)
    assert wounds(fight, foe) == (5, 0)


@pytest.mark.rule("evasion.needs-room")
@pytest.mark.parametrize("state", ["helpless", "paralyzed"])
def test_the_helpless_save_but_do_not_evade(state):
    assert [breathed_on(mark(IMPROVED, Condition(state)), save) for save in (MADE, FAILED)] == [12, 25]


@pytest.mark.rule("evasion.works-unaware")
def test_the_flat_footed_evade_an_unseen_foe():
    fight, dragon, foe = face_off(dummy(BREATH, Invisible()), mark(EVASION))
    assert damage_to(act(fight, breathe(dragon), 1, MADE), foe) == 0


@pytest.mark.rule("evasion.armor-limit")
def test_medium_armor_stops_evasion_unless_it_is_innate():
    def damage(feat, armor):
        fight, dragon, foe = duel(breather(), mark(feat))
        fight.give(foe, armor, "worn")
        return damage_to(act(fight, breathe(dragon), 1, MADE), foe)

    assert [damage(EVASION, armor) for armor in ("chain shirt", "hide armor", "full plate")] == [0, 12, 12]
    assert damage(replace(EVASION, innate=True), "full plate") == 0


@pytest.mark.parametrize(
    ("own", "other"),
    [
        pytest.param("fire", "cold", marks=pytest.mark.rule("immunity.fire", "immunity.fire-creature-vulnerable")),
        pytest.param("cold", "fire", marks=pytest.mark.rule("immunity.cold", "immunity.cold-creature-vulnerable")),
    ],
)
def test_a_creature_of_fire_or_cold_ignores_its_own_and_fears_the_other(own, other):
    fight, creature = alone(mark(subtypes=(own,)))
    assert [damage_to(fight.damage(creature, 11, energy), creature) for energy in (own, other, "acid")] == [0, 16, 11]
    assert (fight.sheet(creature)["immunities"], fight.sheet(creature)["vulnerabilities"]) == ([own], [other])


@pytest.mark.rule("immunity.vulnerability-ignores-save")
def test_vulnerability_comes_after_the_save_and_after_resistance():
    assert [breathed_on(mark(subtypes=("cold",)), save) for save in (MADE, FAILED)] == [18, 37]
    assert breathed_on(mark(EnergyResistance("fire", 10), Vulnerability("fire")), MADE) == 3


def test_immunity_beats_vulnerability():
    assert breathed_on(mark(Immunity("fire"), subtypes=("cold",)), FAILED) == 0


@pytest.mark.rule("energy-resistance.per-attack")
def test_each_ray_meets_the_whole_resistance():
    fight, foe, _ = cast_on(mark(EnergyResistance("fire", 10)), "scorching ray", *[15, 3, 3, 3, 3] * 2, level=7)
    assert wounds(fight, foe) == (4, 0)
    assert breathed_on(mark(EnergyResistance("fire", 10)), FAILED, "cold") == 25


@pytest.mark.rule("energy-resistance.any-source")
@pytest.mark.parametrize("kind", ["ex", None])
def test_it_works_against_plain_fire_as_against_magic(kind):
    fight, creature = alone(mark(EnergyResistance("fire", 10)))
    assert [damage_to(fight.damage(creature, 14, "fire", kind=k), creature) for k in (kind, "spell")] == [4, 4]


@pytest.mark.rule("energy-resistance.best-only")
def test_two_resistances_do_not_add():
    assert breathed_on(mark(EnergyResistance("fire", 20), EnergyResistance("fire", 5)), FAILED) == 5


@pytest.mark.rule("energy-resistance.no-concentration")
def test_what_it_absorbs_whole_disturbs_no_caster():
    def checks(amount):
        torch = sword(0, riders=(Rider(Damage(str(amount), "fire"), "energy"),))
        fight, caster, foe = duel(mage(ZAP, traits=[EnergyResistance("fire", 10)]), dummy(attacks=(torch,)))
        events = act(fight, Cast(caster, "zap", foe), 15, *[20] * (amount > 10))
        assert of(events, SpellCast)
        return [check.dc.value for check in of(events, CheckRolled)]

    assert (checks(10), checks(13)) == ([], [14])


def test_a_rider_that_comes_once_a_round_skips_the_second_hit():
    claws = sword(1, grip="natural", count=2, riders=(Rider(Damage("10", "cold"), "energy", once_a_round=True),))
    fight = arena()
    beast, foe = fight.spawn(dummy(attacks=(claws,)), at=(0, 0), side="a"), fight.spawn(mark(), at=(1, 0), side="b")
    start(fight)
    assert set(exact_odds(fight, FullAttack(beast, foe)).damage(foe)) == {0, 11, 12, 13, 14}
    for dice, damage in (((15, 15), 12), ((2, 15), 11)):
        assert damage_to(act(fight, FullAttack(beast, foe), *dice), foe) == damage
        next_turn_of(fight, beast)
