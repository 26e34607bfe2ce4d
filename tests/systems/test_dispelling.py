"""Dispelling, dismissing and countering spells."""

from fractions import Fraction

import pytest
from arena import dummy, next_turn_of, of, only, rolled, rules_in
from duels import conditions, exact_odds
from fields import FIELD, casting, cells_marked, damage_taken, effects, mage, power, put, scene

from stonegaze import Cast, Counterspell, Dismiss, EndTurn, PutIn, UseItem
from stonegaze.components import Aim
from stonegaze.events import CheckRolled, DispelRolled, ItemDisjoined, SpellCountered, Unaffected

HERE, THERE = (0, 5), (10, 5)


def warded(name, level, *wards, **switches):
    fight, caster, target = scene((mage(name, level=level), HERE), (dummy(), THERE), **switches)
    for ward, its_level in wards:
        fight.force_dice(1)
        fight.apply(target, ward, caster_level=its_level)
    fight.force_dice()
    return fight, caster, target


@pytest.mark.rule("d20.dispel")
@pytest.mark.parametrize(
    ("name", "level", "bonus"),
    [
        ("dispel magic", 7, 7),
        ("dispel magic", 15, 10),
        ("greater dispel magic", 15, 15),
        ("greater dispel magic", 25, 20),
    ],
)
@pytest.mark.parametrize("short_by", [0, 1])
def test_the_check_is_capped_caster_level_against_eleven_and_the_spells(name, level, bonus, short_by):
    fight, caster, target = warded(name, level, ("mage armor", 14))
    action = Cast(caster, name, target)
    assert exact_odds(fight, action).expected_events(DispelRolled, "success") == Fraction(bonus - 4, 20)
    check = only(rolled(fight, action, 25 - bonus - short_by), DispelRolled)
    assert (check.bonus.value, check.dc.value) == (bonus, 25)
    assert fight.sheet(target)["ac"] == (14 if short_by else 10)


@pytest.mark.parametrize(("variant", "left"), [("targeted", {"blur"}), ("area", {"blur", "mage armor"})])
def test_a_targeted_dispel_tries_every_spell_and_an_area_ends_one(variant, left):
    fight, caster, target = warded("dispel magic", 10, ("mage armor", 1), ("blur", 9), ("true seeing", 5))
    rolled(fight, Cast(caster, "dispel magic", target, variant=variant), 1, 20, 20)
    assert set(effects(fight, target)) == left


def test_an_instants_result_takes_break_enchantment():
    fight, caster, statue = scene((mage("dispel magic", "break enchantment", level=20), HERE), (dummy(), THERE))
    fight.force_dice(1)
    fight.apply(statue, "flesh to stone", caster_level=11)
    assert not of(fight.do(Cast(caster, "dispel magic", statue)), DispelRolled)
    next_turn_of(fight, caster)
    check = only(rolled(fight, Cast(caster, "break enchantment", statue), 7), DispelRolled)
    assert (check.total, check.dc.value) == (22, 22) and "petrified" not in conditions(fight, statue)


def test_ones_own_spell_needs_no_check():
    fight, caster = scene((mage("shield", "dispel magic"), HERE))
    fight.do(Cast(caster, "shield"))
    next_turn_of(fight, caster)
    assert not of(fight.do(Cast(caster, "dispel magic", caster)), DispelRolled) and not effects(fight, caster)


@pytest.mark.parametrize("variant", ["targeted", "area"])
@pytest.mark.parametrize(("wall", "symbol", "left"), [("wall of fire", "f", 0), ("wall of force", "F", 5)])
def test_a_wall_is_dispelled_at_a_square_unless_it_withstands(variant, wall, symbol, left):
    fight, caster, _ = warded("dispel magic", 10)
    fight.apply(None, wall, aim=Aim(at=(6, 3), to=(6, 7)))
    rolled(fight, Cast(caster, "dispel magic", at=(6, 5), variant=variant), 20)
    assert len(cells_marked(fight, symbol)) == left


def test_a_disjunction_brings_down_a_wall_of_force():
    fight, caster, _ = warded("mage's disjunction", 17)
    fight.apply(None, "wall of force", aim=Aim(at=(6, 0), to=(6, 11)))
    fight.do(Cast(caster, "mage's disjunction", at=(4, 5)))
    assert not cells_marked(fight, "F")


def test_a_disjoined_bag_of_holding_is_a_plain_bag():
    fight, caster, porter = warded("mage's disjunction", 17)
    for item in ("bag of holding", "torch", "longsword"):
        fight.give(porter, item)
    assert only(rolled(fight, Cast(caster, "mage's disjunction", at=THERE), 1), ItemDisjoined).name == "bag of holding"
    fight.add(porter, FIELD)
    next_turn_of(fight, porter)
    assert fight.refusal(PutIn(porter, "torch", "bag of holding")) is None


def test_a_spell_brought_from_another_fight_is_a_casting_of_its_own():
    old, _, traveller = warded("dispel magic", 10, ("mage armor", 9))
    fight, caster = scene((mage("dispel magic"), HERE))
    arrival = fight.spawn(old.export(traveller), at=THERE, side="b")
    fight.apply(arrival, "blur", caster_level=3)
    rolled(fight, Cast(caster, "dispel magic", arrival), 1, 20)
    assert "mage armor" in effects(fight, arrival) and "blur" not in effects(fight, arrival)


@pytest.mark.rule("psionics.transparency")
@pytest.mark.parametrize(("name", "ward"), [("dispel magic", "inertial armor"), ("dispel psionics", "mage armor")])
def test_each_art_dispels_the_other_unless_they_are_kept_apart(name, ward):
    for one_and_the_same, ac in ((True, 10), (False, 14)):
        fight, caster, target = warded(name, 10, (ward, 1), psionics_is_magic=one_and_the_same)
        rolled(fight, Cast(caster, name, target), 20)
        assert fight.sheet(target)["ac"] == ac


def test_a_caster_dismisses_its_own_spell_as_a_standard_action():
    fight, _, caster, other = casting("wall of force", (dummy(), THERE), at=(6, 3), to=(6, 7))
    next_turn_of(fight, other)
    assert fight.refusal(Dismiss(other, "wall of force"))
    next_turn_of(fight, caster)
    fight.do(Dismiss(caster, "wall of force"))
    assert not cells_marked(fight, "F") and "standard" not in fight.view().actions_left


def standoff(counterer, caster):
    """The first has readied a counterspell, and it is the turn of the second."""
    fight, one, two = scene((counterer, HERE), (caster, THERE))
    fight.do(Counterspell(one))
    fight.do(EndTurn(one))
    return fight, one, two


@pytest.mark.rule("d20.counterspell")
@pytest.mark.parametrize(("die", "countered"), [(13, True), (12, False)])
def test_the_same_spell_cancels_one_that_is_identified(die, countered):
    scholar = dummy(power("fireball", uses=1), skills={"spellcraft": 5})
    fight, one, two = standoff(scholar, dummy(power("fireball", uses=1)))
    action = Cast(two, "fireball", at=(1, 5))
    assert exact_odds(fight, action).expected_events(SpellCountered) == Fraction(8, 20)
    events = rolled(fight, action, die)
    assert only(events, CheckRolled).dc.value == 15 + 3
    assert (damage_taken(fight, one) == 0) == countered
    assert [fight.sheet(c)["spells"][0]["uses"] for c in (one, two)] == [0 if countered else 1, 0]


@pytest.mark.rule("d20.counterspell", "d20.dispel")
@pytest.mark.parametrize(("die", "countered"), [(11, True), (10, False)])
def test_dispel_magic_counters_with_a_dispel_check(die, countered):
    fight, one, two = standoff(dummy(power("dispel magic", 12, uses=1)), mage("magic missile"))
    rolled(fight, Cast(two, "magic missile", one), die)
    assert (damage_taken(fight, one) == 0) == countered and fight.sheet(one)["spells"][0]["uses"] == 0


@pytest.mark.rule("d20.counterspell")
def test_a_spell_like_ability_neither_counters_nor_is_countered():
    fight, one, two = standoff(mage("dispel magic"), dummy(power("magic missile", kind="sp")))
    assert fight.refusal(Counterspell(two)).rule == "d20.counterspell"
    assert not of(fight.do(Cast(two, "magic missile", one)), DispelRolled) and damage_taken(fight, one)


@pytest.mark.rule("psionics.no-counterspell")
@pytest.mark.parametrize("kind", ["sp", "spell"])
def test_psionics_neither_counters_nor_is_countered(kind):
    psychic = dummy(*(power(name, kind=kind, psionic=True) for name in ("magic missile", "dispel magic")))
    fight, one, two = standoff(mage("dispel magic"), psychic)
    assert fight.refusal(Counterspell(two)).rule == "psionics.no-counterspell"
    events = fight.do(Cast(two, "magic missile", one))
    assert "psionics.no-counterspell" in rules_in(events) and not of(events, DispelRolled) and damage_taken(fight, one)


@pytest.mark.parametrize(("item", "checks"), [("scroll of magic missile", 1), ("wand of magic missile", 0)])
def test_a_scroll_can_be_countered_and_a_wand_cannot(item, checks):
    fight, one, two = standoff(mage("dispel magic"), dummy())
    fight.give(two, item)
    assert len(of(fight.do(UseItem(two, item, one)), DispelRolled)) == checks


def test_nothing_is_countered_from_inside_antimagic():
    fight, _, two = standoff(mage("dispel magic"), mage("shield"))
    put(fight, fight.spawn(dummy(FIELD), at=(19, 0), side="b"), 1, 5)
    assert not of(fight.do(Cast(two, "shield")), DispelRolled) and fight.sheet(two)["ac"] == 14


def test_two_who_wait_spend_one_spell_between_them():
    fight, one, two, foe = scene(
        (mage("dispel magic"), HERE), (mage("dispel magic"), (0, 6), "a"), (mage("shield"), THERE)
    )
    for waiter in (one, two):
        fight.do(Counterspell(waiter))
        fight.do(EndTurn(waiter))
    assert len(of(rolled(fight, Cast(foe, "shield"), 20, 20), DispelRolled)) == 1


@pytest.mark.parametrize(
    ("kinds", "offered"), [((), False), (("su",), False), (("sp",), False), (("spell",), True), (("su", "spell"), True)]
)
def test_a_counterspell_is_offered_to_whoever_has_any_spell(kinds, offered):
    powers = (power(name, kind=kind) for name, kind in zip(("fireball", "haste"), kinds, strict=False))
    fight, *_ = scene((dummy(*powers), HERE), (dummy(), THERE))
    assert bool(of(fight.legal(), Counterspell)) == offered


def test_a_dispel_that_finds_nothing_to_end_says_so():
    fight, caster, target = warded("dispel magic", 10)
    assert [event.creature for event in of(fight.do(Cast(caster, "dispel magic", target)), Unaffected)] == [target]
