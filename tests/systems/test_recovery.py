from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, start, waited

from stonegaze import Attack, Encounter, IllegalActionError, TotalDefense, UseItem
from stonegaze.components import Abilities
from stonegaze.components.healing import Tended
from stonegaze.events import AttackRolled, CheckRolled, ConditionChanged, DyingCheck, Stabilized
from stonegaze.systems.first_aid import FirstAid
from stonegaze.systems.recovery import RecoveryCheck


def ward(hp, **fields):
    """A healer, whose turn it is, next to a level 3 patient with `hp` of its 40 hit points."""
    fight = arena()
    healer = fight.spawn(dummy(), at=(1, 1), side="heroes")
    patient = fight.spawn(dummy(hp=40, racial_hit_dice=0, class_levels=3, **fields), at=(2, 1), side="heroes")
    start(fight, healer, patient)
    fight.damage(patient, 40 - hp)
    return fight, healer, patient


def state(fight, creature):
    sheet = fight.sheet(creature)
    return sheet["hp"], *(name for name in ("dying", "stable", "disabled", "dead") if name in sheet["conditions"])


def woken_alone(hp):
    fight, healer, patient = ward(hp)
    waited(fight, 10, 10, rounds=601)
    assert state(fight, patient) == (hp, "disabled")
    return fight, healer, patient


@pytest.mark.rule("d20.natural-healing")
@pytest.mark.parametrize(
    ("hours", "in_bed", "hp"),
    [(8, False, 4), (24, False, 4), (32, False, 7), (23, True, 4), (24, True, 7), (72, True, 19), (9999, True, 40)],
)
def test_rest_heals_by_level(hours, in_bed, hp):
    fight, _, patient = ward(1)
    fight.rest(hours=hours, in_bed=in_bed)
    assert state(fight, patient) == (hp,)


def test_only_eight_unbroken_hours_are_a_rest():
    fight, healer, patient = ward(1)
    fight.advance(days=2), fight.rest([healer]), fight.rest(hours=7), fight.advance(rounds=1), fight.rest(hours=7)
    assert state(fight, patient) == (1,)
    fight.rest(hours=1)
    assert state(fight, patient) == (4,)


@pytest.mark.parametrize(("kind", "mind", "hp"), [("construct", 10, 1), ("undead", None, 1), ("undead", 10, 4)])
def test_constructs_and_the_mindless_undead_do_not_heal(kind, mind, hp):
    fight, _, patient = ward(1, creature_type=kind, abilities=Abilities(con=None, int=mind))
    fight.rest()
    assert state(fight, patient) == (hp,)


@pytest.mark.rule("d20.natural-healing")
@pytest.mark.parametrize(("faces", "days", "hp"), [((15,), 1, 13), ((14,), 1, 7), ((15, 14), 2, 19)])
def test_long_term_care_doubles_the_healing_of_each_day_on_a_dc_15_check(faces, days, hp):
    fight, healer, patient = ward(1)
    fight.add(patient, Tended(healer))
    fight.force_dice(*faces)
    assert len(of(fight.rest([patient], days=days, in_bed=True), CheckRolled)) == days
    assert state(fight, patient) == (hp,)


def test_nobody_is_nursed_by_itself_or_by_a_healer_that_is_gone():
    fight, healer, patient = ward(1)
    fight.despawn(healer)
    for nurse in (healer, patient):
        fight.add(patient, Tended(nurse))
        assert not of(fight.rest(days=1), CheckRolled)


@pytest.mark.rule("d20.nonlethal")
def test_nonlethal_damage_fades_by_level_each_hour():
    fight, _, patient = ward(40)
    fight.damage(patient, 7, nonlethal=True)
    for rounds, left in ((599, 7), (1, 4), (600, 1), (600, 0)):
        fight.advance(rounds=rounds)
        assert fight.sheet(patient)["nonlethal"] == left
    assert len(fight.advance(days=1000)) == 1


@pytest.mark.rule("d20.first-aid")
@pytest.mark.parametrize(("die", "then"), [(15, "stable"), (14, "dying")])
def test_first_aid_is_a_standard_action_and_a_dc_15_check(die, then):
    fight, healer, patient = ward(-3)
    assert fight.odds(FirstAid(healer, patient)).chance(patient, "stable") == Fraction(6, 20)
    fight.force_dice(die)
    fight.do(FirstAid(healer, patient))
    assert state(fight, patient) == (-3, then)
    with pytest.raises(IllegalActionError):
        fight.do(TotalDefense(healer))


def test_first_aid_provokes():
    fight, healer, patient = ward(-3)
    foe = fight.spawn(dummy(), at=(0, 1), side="monsters")
    fight.force_dice(50)
    next_turn_of(fight, healer)
    assert only(fight.do(FirstAid(healer, patient)), AttackRolled).attacker == foe


def test_first_aid_needs_a_dying_patient_within_reach():
    fight, healer, patient = ward(0)
    far = fight.spawn(dummy(hp=5), at=(3, 1), side="heroes")
    fight.damage(far, 6)
    for target, reason in ((patient, "needs-no-first-aid"), (healer, "needs-no-first-aid"), (far, "out-of-range")):
        with pytest.raises(IllegalActionError) as refusal:
            fight.do(FirstAid(healer, target))
        assert refusal.value.reason == reason


@pytest.mark.rule("condition.dying-check")
def test_the_dying_bleed_each_round_outside_combat():
    fight, _, patient = ward(-7)
    assert [check.hp for check in of(waited(fight, 11, 11, 11, days=9), DyingCheck)] == [-8, -9, -10]
    assert state(fight, patient) == (-10, "dead")


@pytest.mark.rule("condition.stable-aided", "d20.first-aid")
@pytest.mark.parametrize("by_magic", [False, True])
def test_the_aided_lose_nothing_and_may_wake_each_hour(by_magic):
    fight, healer, patient = ward(-3 - by_magic)
    fight.force_dice(20)
    fight.heal(patient, 1) if by_magic else fight.do(FirstAid(healer, patient))
    assert len(of(waited(fight, 11, 11, hours=2), RecoveryCheck)) == 2
    assert state(fight, patient) == (-3, "stable")
    waited(fight, 10, days=30)
    assert state(fight, patient) == (-3, "disabled")


@pytest.mark.rule("condition.stable-unaided")
def test_the_unaided_lose_a_point_for_each_hour_that_they_do_not_wake():
    fight, _, patient = ward(-8)
    waited(fight, 10, 11, rounds=601)
    assert state(fight, patient) == (-9, "stable")
    waited(fight, 11, hours=1)
    assert state(fight, patient) == (-10, "dead")


def test_the_hourly_clock_survives_a_save_and_a_journey_and_stops_in_stone():
    fight, _, patient = ward(-3)
    waited(fight, 10, rounds=301)
    fight.apply(patient, "petrified")
    assert not of(fight.advance(days=3), RecoveryCheck)
    fight.force_dice(20)
    fight.apply(patient, "stone to flesh")
    later = arena()
    patient = later.spawn(Encounter.loads(fight.dumps()).export(patient), at=(1, 1), side="heroes")
    assert not of(later.advance(rounds=299), RecoveryCheck)
    assert only(waited(later, 11, rounds=1), RecoveryCheck).hp == -4


@pytest.mark.rule("condition.disabled", "condition.disabled-exertion")
def test_awake_below_0_it_is_disabled_and_exertion_leaves_it_dying():
    fight, healer, patient = woken_alone(-3)
    assert fight.sheet(patient)["speed_ft"] == {"land": 15}
    next_turn_of(fight, patient)
    fight.force_dice(1)
    fight.do(Attack(patient, healer))
    assert state(fight, patient) == (-4, "dying")
    fight.heal(patient, 1)
    assert state(fight, patient) == (-3, "stable")


def test_an_act_that_raises_its_hit_points_leaves_it_awake():
    fight, _, patient = woken_alone(-8)
    fight.give(patient, "potion of cure light wounds")
    next_turn_of(fight, patient)
    fight.force_dice(2)
    fight.do(UseItem(patient, "potion of cure light wounds"))
    assert state(fight, patient) == (-6, "disabled")


@pytest.mark.rule("condition.disabled-recovery")
def test_untended_it_sinks_each_day_until_it_starts_to_heal():
    fight, _, patient = woken_alone(-7)
    for face, hp in ((11, -8), (10, -5), (99, -2)):
        fight.force_dice(face)
        fight.rest(days=1)
        assert state(fight, patient) == (hp, "disabled")


@pytest.mark.rule("condition.disabled-recovery")
def test_tended_it_heals_naturally():
    fight, healer, patient = woken_alone(-7)
    fight.add(patient, Tended(healer))
    fight.force_dice(1)
    assert not of(fight.rest([patient], days=1), RecoveryCheck)
    assert state(fight, patient) == (-4, "disabled")


def test_nonlethal_damage_keeps_it_senseless_below_0_until_that_fades():
    fight, _, patient = woken_alone(-3)
    fight.damage(patient, 1, nonlethal=True)
    assert state(fight, patient) == (-3, "stable")
    fight.advance(hours=1)
    assert state(fight, patient) == (-3, "disabled")


def test_first_aid_ends_the_losses_of_one_that_stabilized_alone():
    fight, healer, patient = ward(-3)
    waited(fight, 10, rounds=1)
    fight.force_dice(15)
    fight.do(FirstAid(healer, patient))
    waited(fight, 11, hours=1)
    assert state(fight, patient) == (-3, "stable")


def test_a_healer_that_is_struck_down_gives_no_aid():
    fight, healer, patient = ward(-3)
    fight.spawn(dummy(), at=(0, 1), side="monsters")
    fight.force_dice(50)
    next_turn_of(fight, healer)
    fight.damage(healer, 99, nonlethal=True)
    fight.force_dice(15, 6)
    assert not of(fight.do(FirstAid(healer, patient)), CheckRolled)


def test_the_patient_is_stable_because_of_the_first_aid():
    fight, healer, patient = ward(-3)
    fight.force_dice(15)
    events = fight.do(FirstAid(healer, patient))
    causes = {change.condition: change.cause for change in of(events, ConditionChanged)}
    assert causes == dict.fromkeys(("dying", "stable"), only(events, Stabilized).id)
