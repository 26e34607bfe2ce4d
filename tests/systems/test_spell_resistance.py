from fractions import Fraction

import pytest
from adepts import LIBRARY, ZAP, cast_on, damage_to, knows, mage, mark, resistance_checks, rounds_left
from arena import arena, dummy, next_turn_of, of, only, start
from duels import act, conditions, duel, exact_odds, wounds
from msgspec.structs import replace

from stonegaze import Attack, Cast, EndTurn, LowerResistance, Move, UseItem
from stonegaze.components import (
    Area,
    Condition,
    Damage,
    Duration,
    Feat,
    Grant,
    Inflict,
    Invisible,
    Modifier,
    Outlined,
    Slowed,
    Speed,
    Spell,
    SpellImmunity,
    SpellResistance,
    Susceptibility,
)
from stonegaze.events import OpportunityTaken, ResistanceTested, SaveRolled

SR = SpellResistance(18)
HEX = Spell("hex", 1, (Inflict("sickened"),), duration=Duration(rounds=10), spell_resistance=True)


@pytest.mark.rule("sr.check", "sr.kind", "sr.spell-flag", "sr.targeted")
@pytest.mark.parametrize(("die", "damage"), [(8, 0), (9, 10)])
def test_the_die_and_the_caster_level_must_reach_the_resistance(die, damage):
    fight, foe, events = cast_on(mark(SR), ZAP, die)
    assert (only(events, ResistanceTested).total, wounds(fight, foe)) == (die + 9, (damage, 0))


@pytest.mark.parametrize(("resistance", "chance"), [(10, 1), (18, Fraction(3, 5)), (29, Fraction(1, 20)), (30, 0)])
def test_the_check_has_no_automatic_success_or_failure(resistance, chance):
    fight, caster, foe = duel(mage(ZAP), mark(SpellResistance(resistance)))
    assert exact_odds(fight, Cast(caster, "zap", foe)).expected_damage(foe) == 10 * chance


def test_spell_penetration_adds_two():
    fight, caster, foe = duel(mage(ZAP, traits=[Feat("spell penetration")]), mark(SR))
    assert exact_odds(fight, Cast(caster, "zap", foe)).expected_damage(foe) == 7


def test_the_odds_multiply_the_touch_the_check_and_the_save():
    fight, caster, foe = duel(mage("ray of exhaustion"), mark(SR))
    odds, through = exact_odds(fight, Cast(caster, "ray of exhaustion", foe)), Fraction(11, 20) * Fraction(3, 5)
    assert odds.chance(foe, "exhausted") == through * Fraction(12, 20)
    assert odds.chance(foe, "fatigued") == through * Fraction(8, 20)


def test_the_odds_give_all_the_missiles_at_one_target_one_check():
    fight, caster, foe = duel(mage("magic missile"), mark(SR))
    spread = exact_odds(fight, Cast(caster, "magic missile", foe)).damage(foe)
    assert (spread[0], sorted(spread)[1], max(spread)) == (Fraction(2, 5), 10, 25)


def test_a_resisted_spell_needs_no_save():
    fight, foe, events = cast_on(mark(SR), "hold monster", 8)
    assert not of(events, SaveRolled)
    assert not conditions(fight, foe)


@pytest.mark.rule("sr.spell-flag")
def test_a_spell_that_says_no_meets_no_resistance():
    fight, foe, events = cast_on(mark(SpellResistance(99)), replace(ZAP, spell_resistance=False))
    assert (resistance_checks(events), wounds(fight, foe)) == ([], (10, 0))


def test_antimagic_leaves_inborn_resistance_and_takes_that_of_a_spell():
    fight, blessed, born = duel(mark(), mark(SR))
    fight.apply(blessed, "spell resistance", caster_level=9)
    assert fight.sheet(blessed)["spell_resistance"] == 21
    fight.apply(blessed, "antimagic field")
    assert [fight.sheet(each)["spell_resistance"] for each in (blessed, born)] == [None, 18]


@pytest.mark.rule("sr.always-on")
def test_it_guards_a_sleeper():
    fight, foe, _ = cast_on(mark(SR, Condition("asleep")), ZAP, 8)
    assert wounds(fight, foe) == (0, 0)


@pytest.mark.rule("sr.always-on")
def test_it_guards_against_an_unseen_caster():
    fight, caster, foe = duel(mage(ZAP, traits=[Invisible()]), mark(SR))
    assert resistance_checks(act(fight, Cast(caster, "zap", foe), 8)) == [(foe, 18, False)]


@pytest.mark.rule("sr.spells-and-sp-only")
@pytest.mark.parametrize("kind", ["su", "ex"])
def test_it_ignores_what_is_not_like_a_spell(kind):
    fight, foe, _ = cast_on(mark(SpellResistance(99)), knows(ZAP, kind=kind))
    assert wounds(fight, foe) == (10, 0)


def test_it_stops_a_spell_like_ability_and_a_wand_at_the_level_of_the_wand():
    fight, caster, foe = duel(mage(knows(ZAP, kind="sp")), mark(SR))
    fight.give(caster, "wand of magic missile")
    assert resistance_checks(act(fight, Cast(caster, "zap", foe), 8)) == [(foe, 18, False)]
    next_turn_of(fight, caster)
    assert only(act(fight, UseItem(caster, "wand of magic missile", foe), 16), ResistanceTested).total == 17
    assert wounds(fight, foe) == (0, 0)


@pytest.mark.rule("sr.lowering")
@pytest.mark.parametrize(("to", "checks"), [(0, []), (12, [12])])
def test_lowering_takes_a_standard_action_and_does_not_provoke(to, checks):
    fight, foe, caster = duel(dummy(SR), mage(ZAP))
    assert not of(fight.do(LowerResistance(foe, to)), OpportunityTaken)
    assert fight.refusal(Attack(foe, caster)).rule == "d20.action-economy"
    fight.add(foe, Condition("stunned"))
    assert [dc for _, dc, _ in resistance_checks(act(fight, Cast(caster, "zap", foe), 3))] == checks
    assert wounds(fight, foe) == (10, 0)


def test_there_must_be_resistance_to_lower():
    fight, plain, resistant = duel(mark(), mark(SR))
    assert fight.refusal(LowerResistance(plain)).rule == "sr.lowering"
    next_turn_of(fight, resistant)
    assert fight.refusal(LowerResistance(resistant, 18)).rule == "sr.lowering"


@pytest.mark.rule("sr.keeping-lowered")
def test_it_is_back_on_the_next_turn_unless_kept_down():
    fight, foe, caster = duel(mark(SR), mage(ZAP))
    for _ in range(2):
        fight.do(LowerResistance(foe))
        next_turn_of(fight, caster)
        assert fight.sheet(foe)["spell_resistance"] == 0
        next_turn_of(fight, foe)
        assert fight.sheet(foe)["spell_resistance"] == 18


@pytest.mark.rule("sr.second-chance")
@pytest.mark.parametrize(("die", "left"), [(8, set()), (9, {"sickened"})])
def test_a_spell_that_came_in_while_it_was_down_is_checked_once_when_it_is_back(die, left):
    fight, foe, caster = duel(mark(SR), mage(HEX))
    fight.do(LowerResistance(foe))
    act(fight, Cast(caster, "hex", foe))
    act(fight, LowerResistance(foe))
    assert not resistance_checks(next_turn_of(fight, foe))
    assert resistance_checks(act(fight, EndTurn(foe), die)) == [(foe, 18, bool(left))]
    assert conditions(fight, foe) == left
    assert not resistance_checks(next_turn_of(fight, caster))


def test_a_friends_spell_must_pass_it_too_and_stays_if_it_was_lowered_for_that():
    fight = arena()
    friend = fight.spawn(mark(SR), at=(0, 0), side="a")
    caster = fight.spawn(mage("bull's strength"), at=(1, 0), side="a")
    fight.spawn(mark(), at=(9, 9), side="b")
    start(fight)
    act(fight, Cast(caster, "bull's strength", friend), 8)
    assert fight.sheet(friend)["abilities"]["str"] == 10
    act(fight, LowerResistance(friend))
    act(fight, Cast(caster, "bull's strength", friend))
    assert not resistance_checks(next_turn_of(fight, caster))
    assert fight.sheet(friend)["abilities"]["str"] == 14


@pytest.mark.rule("sr.own-magic")
def test_it_never_hinders_its_bearers_own_spell_or_potion():
    fight, caster, _ = duel(mage("bull's strength", traits=[SpellResistance(99)]), mark())
    fight.damage(caster, 20)
    fight.give(caster, "potion of cure light wounds")
    fight.do(Cast(caster, "bull's strength"))
    next_turn_of(fight, caster)
    act(fight, UseItem(caster, "potion of cure light wounds"), 4)
    assert (fight.sheet(caster)["abilities"]["str"], wounds(fight, caster)) == (14, (15, 0))


@pytest.mark.rule("sr.not-shared")
def test_it_does_nothing_for_a_neighbour():
    fight, caster, foe = duel(mage(ZAP), mark())
    fight.spawn(mark(SpellResistance(99)), at=(2, 0), side="second")
    assert damage_to(fight.do(Cast(caster, "zap", foe)), foe) == 10


@pytest.mark.rule("sr.best-only")
def test_two_resistances_do_not_add():
    _, foe, events = cast_on(mark(SpellResistance(12), SR), ZAP, 9)
    assert resistance_checks(events) == [(foe, 18, True)]


@pytest.mark.rule("sr.area", "sr.instantaneous", "sr.does-not-dispel")
def test_in_an_area_it_guards_its_bearer_alone():
    blast = replace(ZAP, area=Area("emanation", 2))
    fight, caster, foe = duel(mage(blast), mark(SR), at=(5, 0))
    other = fight.spawn(mark(), at=(5, 1), side="second")
    odds = exact_odds(fight, Cast(caster, "zap", at=(5, 1)))
    assert (odds.expected_damage(foe), odds.expected_damage(other)) == (6, 10)
    events = act(fight, Cast(caster, "zap", at=(5, 1)), 8)
    assert (damage_to(events, foe), damage_to(events, other)) == (0, 10)


@pytest.mark.rule("sr.does-not-dispel", "sr.once-per-casting", "sr.effect-spells")
def test_a_web_that_is_resisted_lasts_holds_others_and_never_gets_another_check():
    fight, caster, foe = duel(mage("web"), mark(SR, speed=Speed(20)), at=(8, 3))
    assert resistance_checks(act(fight, Cast(caster, "web", at=(8, 0)), 8)) == [(foe, 18, False)]
    other = fight.spawn(mark(), at=(8, 1), side="second")
    events = act(fight, Move(foe, (8, 6))) + fight.do(Move(foe, (8, 3)))
    assert not resistance_checks(events)
    assert "entangled" in conditions(fight, other) - conditions(fight, foe)


def test_a_second_casting_gets_a_check_of_its_own():
    fight, caster, foe = duel(mage(HEX), mark(SR))
    act(fight, Cast(caster, "hex", foe), 9)
    next_turn_of(fight, caster)
    assert resistance_checks(act(fight, Cast(caster, "hex", foe), 8)) == [(foe, 18, False)]


@pytest.mark.rule("sr.guards-own-spells")
def test_a_resisted_slow_does_not_undo_haste():
    fight, caster, foe = duel(mage("slow"), mark())
    fight.apply(foe, "haste")
    fight.add(foe, SR)
    for dice, hasted in (((8,), True), ((9, 1), False)):
        act(fight, Cast(caster, "slow", foe), *dice)
        assert bool(rounds_left(fight, foe, "haste")) == hasted
        next_turn_of(fight, caster)


SICKENED, WEAKER = Inflict("sickened"), Grant(Modifier("str", -2))


@pytest.mark.parametrize(
    ("school", "effect", "checked"),
    [
        pytest.param("abjuration", SICKENED, True, marks=pytest.mark.rule("sr.school-abjuration")),
        pytest.param("abjuration", Grant(Outlined()), False, marks=pytest.mark.rule("sr.school-abjuration")),
        pytest.param("conjuration", Damage("1", "acid"), True, marks=pytest.mark.rule("sr.school-conjuration")),
        pytest.param("conjuration", Damage("1", "piercing"), False, marks=pytest.mark.rule("sr.school-conjuration")),
        pytest.param("divination", SICKENED, False, marks=pytest.mark.rule("sr.school-divination")),
        pytest.param("enchantment", SICKENED, True, marks=pytest.mark.rule("sr.school-enchantment")),
        pytest.param("evocation", Damage("1", "fire"), True, marks=pytest.mark.rule("sr.school-evocation")),
        pytest.param("evocation", Grant(Outlined()), False, marks=pytest.mark.rule("sr.deceive-or-reveal")),
        pytest.param("illusion", SICKENED, False, marks=pytest.mark.rule("sr.school-illusion")),
        pytest.param("illusion", Grant(Invisible()), False, marks=pytest.mark.rule("sr.deceive-or-reveal")),
        pytest.param("necromancy", WEAKER, True, marks=pytest.mark.rule("sr.school-necromancy")),
        pytest.param("transmutation", WEAKER, True, marks=pytest.mark.rule("sr.school-transmutation")),
    ],
)
def test_a_spell_with_no_flag_goes_by_its_school(school, effect, checked):
    _, _, events = cast_on(mark(SR), Spell("home-made", 1, (effect,), school))
    assert bool(resistance_checks(events)) == checked


@pytest.mark.rule("sr.school-illusion")
@pytest.mark.parametrize("name", ["phantasmal killer", "shadow evocation"])
def test_the_guide_agrees_with_the_flags_of_the_illusions_that_attack(name):
    _, foe, events = cast_on(mark(SR), replace(LIBRARY.spell(name), spell_resistance=None), at=(9, 0))
    assert [creature for creature, _, _ in resistance_checks(events)] == [foe]


def test_immunity_to_spells_needs_no_roll_and_leaves_what_ignores_resistance():
    fight, caster, foe = duel(mage(ZAP, "crystal shard", level=1), mark(SpellImmunity()))
    assert exact_odds(fight, Cast(caster, "zap", foe)).expected_damage(foe) == 0
    assert damage_to(act(fight, Cast(caster, "crystal shard", foe), 15, 4), foe) == 4


def test_a_susceptibility_takes_the_place_of_the_damage_even_through_immunity():
    slows = Susceptibility("electricity", (Grant(Slowed(duration=Duration(rounds=3))),))
    heals = Susceptibility("fire", heals_one_per=3, ends=("slowed",))
    fight, caster, foe = duel(mage("shocking grasp", "scorching ray", level=3), mark(SpellImmunity(), slows, heals))
    fight.damage(foe, 20)
    act(fight, Cast(caster, "shocking grasp", foe), 15)
    assert (wounds(fight, foe), fight.sheet(foe)["speed_ft"]["land"]) == ((20, 0), 15)
    next_turn_of(fight, caster)
    act(fight, Cast(caster, "scorching ray", foe), 15, 5, 4, 4, 4)
    assert (wounds(fight, foe), fight.sheet(foe)["speed_ft"]["land"]) == ((15, 0), 30)
