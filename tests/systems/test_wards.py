"""The spells that guard and that lift afflictions. The figures are the SRD's."""

from fractions import Fraction

import pytest
from arena import dummy, next_turn_of, only, rolled
from duels import chance_to_hit, conditions, sword
from fields import damage_taken, effects, mage, scene

from stonegaze import Attack, Cast
from stonegaze.components import Concealed, Invisible
from stonegaze.events import Damaged


def warded(name, level, foe=None, **options):
    fight, caster, other = scene((mage(name, level=level, hp=500), (0, 0)), (foe or dummy(), (1, 0)))
    for material in ("diamond dust", "eye ointment"):
        fight.give(caster, material)
    fight.force_dice(1)  # for the attack of opportunity
    fight.do(Cast(caster, name, **options))
    fight.force_dice()
    return fight, caster, other


@pytest.mark.parametrize(
    ("name", "minutes"),
    [
        ("shield", 1),
        ("shield of faith", 1),
        ("blur", 1),
        ("resist energy", 10),
        ("stoneskin", 10),
        ("spell resistance", 1),
        ("true seeing", 1),
    ],
)
def test_the_minutes_that_each_lasts_for_a_level(name, minutes):
    fight, caster, _ = warded(name, 9)
    assert effects(fight, caster) == {name: 9 * minutes * 10}


@pytest.mark.parametrize(
    ("name", "level", "ac", "touch"),
    [("shield", 1, 14, 10), *(("shield of faith", n, ac, ac) for n, ac in ((5, 12), (6, 13), (18, 15), (30, 15)))],
)
def test_armor_class(name, level, ac, touch):
    fight, caster, _ = warded(name, level)
    assert (fight.sheet(caster)["ac"], fight.sheet(caster)["touch"]) == (ac, touch)


@pytest.mark.parametrize(("level", "amount"), [(3, 10), (6, 10), (7, 20), (10, 20), (11, 30), (20, 30)])
@pytest.mark.parametrize("energy", ["fire", "acid", "cold", "electricity", "sonic"])
def test_resist_energy(level, amount, energy):
    fight, caster, _ = warded("resist energy", level, variant=energy)
    fight.damage(caster, 35, energy)
    assert damage_taken(fight, caster) == 35 - amount


@pytest.mark.parametrize(("level", "blows"), [(7, 7), (20, 15)])
def test_stoneskin_stops_ten_a_blow_until_it_is_spent(level, blows):
    fight, caster, foe = warded("stoneskin", level, dummy(attacks=(sword(12),)))
    taken = []
    for _ in range(blows + 1):
        next_turn_of(fight, foe)
        taken.append(only(rolled(fight, Attack(foe, caster), 15), Damaged).amount)
    assert taken == [2] * blows + [12]


def test_spell_resistance_is_twelve_and_the_level():
    fight, caster, _ = warded("spell resistance", 9)
    assert fight.sheet(caster)["spell_resistance"] == 21


def test_blur_spoils_one_blow_in_five_but_not_for_true_seeing():
    fight, caster, foe = warded("blur", 3)
    next_turn_of(fight, foe)
    blow = Attack(foe, caster)
    assert fight.odds(blow).damage(caster)[0] * 100 == 100 - 44
    fight.apply(foe, "true seeing")
    assert chance_to_hit(fight, blow) * 100 == 55 == 100 - fight.odds(blow).damage(caster)[0] * 100


def test_true_seeing_shows_the_invisible_at_120_feet():
    fight, seer, other = scene((dummy(), (0, 0)), (dummy(Invisible()), (24, 0)), rows=["." * 26])
    fight.apply(seer, "true seeing")
    assert fight.awareness(seer, other) == "seen"


@pytest.mark.parametrize(
    ("affliction", "remedy"),
    [
        ("hold person", "remove paralysis"),
        ("slow", "remove paralysis"),
        ("blindness", "remove blindness"),
        ("bestow curse", "remove curse"),
        ("bestow curse", "break enchantment"),
    ],
)
def test_each_remedy_lifts_its_affliction(affliction, remedy):
    fight, healer, patient = scene((mage(remedy), (0, 0)), (dummy(), (1, 0), "a"))
    before = fight.sheet(patient)
    fight.force_dice(1, 20)
    fight.apply(patient, affliction)
    assert fight.sheet(patient) != before
    fight.do(Cast(healer, remedy, patient))
    assert not conditions(fight, patient) and fight.sheet(patient) == before


@pytest.mark.parametrize(("spell", "damage"), [("magic missile", 0), ("concussion blast", 3)])
def test_shield_stops_magic_missile_and_no_other_force(spell, damage):
    fight, foe, shielded = scene((mage(spell, level=3), (0, 0)), (dummy(), (5, 0)))
    fight.apply(shielded, "shield")
    rolled(fight, Cast(foe, spell, shielded), 3, 3)
    assert damage_taken(fight, shielded) == damage


def test_invisibility_purge_leaves_a_blur():
    fight, caster, foe = warded("invisibility purge", 5, dummy(Invisible(), Concealed()))
    next_turn_of(fight, caster)
    assert chance_to_hit(fight, Attack(caster, foe)) == Fraction(11, 20) * Fraction(4, 5)
