from fractions import Fraction

import pytest
from arena import CLUB, arena, dummy, next_turn_of, of, only, start

from stonegaze import Attack, FiveFootStep, IllegalActionError
from stonegaze.components import Abilities, Condition, Feat, Invisible, SeeInvisible, SneakAttack, Weapon
from stonegaze.events import AttackRolled, MissChanceRolled

HITS = Fraction(11, 20)
BLIND_FIGHT = Feat("blind-fight")
BOW = Weapon("bow", "1d6", ranged="projectile", increment=12)
PIKE = Weapon("pike", "1d6", qualities=("reach",))
NIMBLE = Abilities(dex=16)


def duel(attacker, target, x=1):
    fight = arena()
    one, two = fight.spawn(attacker, at=(0, 0), side="first"), fight.spawn(target, at=(x, 0), side="second")
    start(fight)
    return fight, one, two


def chance_to_hit(fight, action):
    return fight.odds(action).expected_events(AttackRolled, "hit", "critical")


@pytest.mark.rule("invisibility.unseen", "invisibility.guess-a-square")
def test_an_invisible_creature_is_not_seen_and_cannot_be_named_as_a_target():
    fight, hero, stalker = duel(dummy(), dummy(Invisible()))
    assert fight.awareness(hero, stalker) == "unaware"
    with pytest.raises(IllegalActionError):
        fight.do(Attack(hero, stalker))
    fight.add(hero, SeeInvisible())
    assert (fight.awareness(hero, stalker), chance_to_hit(fight, Attack(hero, stalker))) == ("seen", HITS)
    fight.remove(hero, SeeInvisible)
    assert fight.awareness(hero, stalker) == "located"


@pytest.mark.rule("condition.invisible")
@pytest.mark.parametrize(
    ("weapon", "traits", "bonus", "ac"),
    [
        (CLUB, (), 2, 10),
        (BOW, (), 2, 10),
        (CLUB, (SeeInvisible(),), 0, 13),
        (CLUB, (Condition("blinded"),), 0, 8),
        (CLUB, (BLIND_FIGHT,), 0, 13),
        (BOW, (BLIND_FIGHT,), 2, 10),
        (CLUB, (Feat("uncanny dodge"),), 2, 13),
    ],
)
def test_an_unseen_attacker_has_two_more_and_denies_dexterity(weapon, traits, bonus, ac):
    attacker = dummy(Invisible(), attacks=(weapon,))
    fight, stalker, hero = duel(attacker, dummy(*traits, abilities=NIMBLE), x=3 if weapon.ranged else 1)
    blow = only(fight.do(Attack(stalker, hero)), AttackRolled)
    assert (blow.bonus.value, blow.ac.value) == (bonus, ac)


@pytest.mark.rule("invisibility.guess-a-square")
@pytest.mark.parametrize(("roll", "result"), [(50, "concealed"), (51, "hit")])
def test_the_right_square_is_missed_half_the_time_and_a_wrong_one_always(roll, result):
    fight, hero, _ = duel(dummy(), dummy(Invisible()))
    assert [chance_to_hit(fight, Attack(hero, at=at)) for at in ((1, 0), (1, 1))] == [HITS / 2, 0]
    fight.force_dice(10, roll)
    assert only(fight.do(Attack(hero, at=(1, 0))), AttackRolled).result == result


@pytest.mark.rule("invisibility.miss-tells-nothing")
@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("dice", [(20, 1, 1), (15, 50, 50), (2, 99, 99)])
@pytest.mark.parametrize("traits", [(), (Invisible(),), (BLIND_FIGHT,)], ids=["plain", "invisible", "blind-fight"])
def test_a_swing_at_an_empty_square_reads_just_like_a_miss(traits, dice, lang):
    def as_known(x):
        fight, hero, stalker = duel(dummy(*traits), dummy(Invisible()), x)
        fight.force_dice(*dice)
        events = fight.do(Attack(hero, at=(1, 0)))
        lines = [(str(e), e.die, e.outcome, e.creature) for e in fight.log_entries(events, side="first", lang=lang)]
        return lines, len(of(events, MissChanceRolled)), fight.awareness(hero, stalker), fight.view("first")

    there, elsewhere = as_known(1), as_known(9)
    assert there == elsewhere
    assert there[0]


@pytest.mark.rule("invisibility.pinpointed-still-concealed", "invisibility.pinpoint-lost-on-move")
def test_one_who_vanishes_in_view_can_be_attacked_at_half_odds_until_it_moves():
    fight, hero, mage = duel(dummy(), dummy())
    fight.apply(mage, "invisibility")
    assert (fight.awareness(hero, mage), chance_to_hit(fight, Attack(hero, mage))) == ("located", HITS / 2)
    fight.do(Attack(hero, mage))
    next_turn_of(fight, mage)
    assert fight.awareness(hero, mage) == "located"
    fight.do(FiveFootStep(mage, (1, 1)))
    assert fight.awareness(hero, mage) == "unaware"


@pytest.mark.rule("invisibility.huge-and-slow")
@pytest.mark.parametrize("percent", [0, 20])
def test_a_huge_slow_creature_may_have_a_lower_miss_chance(percent):
    fight, hero, ooze = duel(dummy(), dummy())
    fight.add(ooze, Invisible(percent))
    assert chance_to_hit(fight, Attack(hero, ooze)) == HITS * Fraction(100 - percent, 100)
    assert only(fight.do(Attack(hero, ooze)), AttackRolled).miss_chance == percent


@pytest.mark.rule("invisibility.blind-fight")
@pytest.mark.parametrize(("rolls", "result"), [((50, 50), "concealed"), ((50, 51), "hit"), ((51, 50), "hit")])
def test_blind_fight_loses_a_melee_blow_only_if_both_rolls_fail(rolls, result):
    fight, hero, _ = duel(dummy(BLIND_FIGHT, attacks=(CLUB, BOW)), dummy(Invisible(), attacks=()))
    assert chance_to_hit(fight, Attack(hero, at=(1, 0))) == HITS * Fraction(3, 4)
    assert chance_to_hit(fight, Attack(hero, at=(1, 0), weapon="bow")) == HITS / 2
    fight.force_dice(10, *rolls)
    assert only(fight.do(Attack(hero, at=(1, 0))), AttackRolled).result == result


@pytest.mark.rule("invisibility.crits-yes-precision-no")
def test_an_invisible_creature_takes_critical_hits_but_no_sneak_attack():
    for traits, dice, lost in (((), (20, 99, 15), 2 * 5), ((SeeInvisible(),), (20, 15, 6), 2 * 5 + 6)):
        rogue = dummy(SneakAttack(1), *traits, attacks=(Weapon("dagger", "5"),))
        fight, hero, stalker = duel(rogue, dummy(Invisible(), Condition("stunned")))
        fight.force_dice(*dice)
        fight.do(Attack(hero, at=(1, 0)))
        assert fight.sheet(stalker)["hp"] == 100 - lost


@pytest.mark.rule("invisibility.strike-reveals")
def test_a_hit_from_next_door_gives_away_the_square_and_a_miss_does_not():
    fight, stalker, hero = duel(dummy(Invisible()), dummy())
    for die, level in ((2, "unaware"), (15, "located")):
        next_turn_of(fight, stalker)
        fight.force_dice(die)
        fight.do(Attack(stalker, hero))
        assert fight.awareness(hero, stalker) == level


@pytest.mark.rule("invisibility.reach-strike-direction")
@pytest.mark.parametrize(
    ("fields", "x"), [({"reach": 2}, 1), ({"attacks": (PIKE,)}, 1), ({"attacks": (PIKE,)}, 2), ({"attacks": (BOW,)}, 1)]
)
def test_a_hit_with_longer_reach_gives_only_the_direction(fields, x):
    fight, stalker, hero = duel(dummy(Invisible(), **fields), dummy(), x)
    fight.force_dice(15)
    fight.do(Attack(stalker, hero))
    assert fight.awareness(hero, stalker) == "direction"
    next_turn_of(fight, hero)
    assert fight.refusal(Attack(hero, stalker)).rule == "invisibility.guess-a-square"


def test_the_spell_gives_its_edge_to_the_blow_that_ends_it():
    fight, mage, hero = duel(dummy(), dummy())
    fight.apply(mage, "invisibility")
    assert only(fight.do(Attack(mage, hero)), AttackRolled).bonus.value == 2
    assert fight.awareness(hero, mage) == "seen"
