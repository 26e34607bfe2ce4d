from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, rules_in, start
from duels import conditions

from stonegaze import Attack, Cast, Encounter, EndTurn, Move, defer
from stonegaze.components import Abilities, Condition, Duration, Ethereal, Grant, Inflict, Position, Power, Speed, Spell
from stonegaze.components.minds import FearAura
from stonegaze.events import AttackRolled, SaveRolled, Unaffected
from stonegaze.systems.fear import BroughtToBay

CORRIDOR = ("." * 60,)


def curse(condition, **fields):
    return Spell("curse", 1, (Inflict(condition),), range="long", components=(), **fields)


def scared(condition, rows=CORRIDOR, source_at=(0, 0), at=(3, 0), victim=None, **options):
    """The source has cast its spell, and has yet to end its turn."""
    fight = arena(*rows, **options)
    source = fight.spawn(dummy(Power(curse(condition), kind="su")), at=source_at, side="monsters")
    hero = fight.spawn(victim or dummy(), at=at, side="heroes")
    start(fight, source, hero)
    fight.do(Cast(source, "curse", hero))
    return fight, source, hero


def where(fight, creature):
    return tuple(fight.position(creature)[:2])


@pytest.mark.parametrize("pair", [("shaken", "frightened"), ("frightened", "shaken"), ("frightened", "frightened")])
def test_any_more_fear_panics_the_frightened(pair):
    fight = arena()
    hero = fight.spawn(dummy(*map(Condition, pair)), at=(0, 0), side="heroes")
    assert conditions(fight, hero) == {"panicked"}


@pytest.mark.rule("condition.frightened", "condition.panicked", "condition.turned")
def test_the_terrified_run_four_times_their_speed_and_can_then_only_end_the_turn():
    for condition in ("frightened", "panicked", "turned"):
        fight, source, hero = scared(condition)
        fight.do(EndTurn(source))
        assert where(fight, hero) == (27, 0)
        assert fight.legal() == [fight.suggest()] == [EndTurn(hero)]


@pytest.mark.rule("fear.frightened-picks-route")
def test_a_person_picks_the_way_out_even_across_a_save():
    fight, source, hero = scared("frightened", ["." * 60] * 60, (0, 30), (3, 30))
    fight.policies["heroes"] = defer
    fight.do(EndTurn(source))
    assert {"north", "east", "south"} <= set(fight.pending.options)
    assert "west" not in fight.pending.options
    fight = Encounter.loads(fight.dumps())
    fight.answer("north")
    assert where(fight, hero) == (3, 6)


def test_the_panicked_drop_their_weapon_and_leave_the_route_to_the_dice():
    ends = set()
    for seed in range(6):
        fight, source, hero = scared("shaken", ["." * 30] * 30, (12, 15), (15, 15), seed=seed)
        fight.give(hero, "longsword", "wielded")
        fight.apply(hero, "frightened")
        assert "longsword" not in str(fight.sheet(hero))
        fight.do(EndTurn(source))
        ends.add(where(fight, hero))
    assert len(ends) > 1
    assert all(x >= 15 or abs(y - 15) > 3 for x, y in ends)


@pytest.mark.rule("condition.panicked-cornered")
@pytest.mark.parametrize("at", [(3, 0), (4, 0)])
def test_the_panicked_cower_in_a_dead_end_until_a_way_opens(at):
    fight, source, hero = scared("panicked", (".....#....",), at=at)
    fight.do(EndTurn(source))
    assert (where(fight, hero), conditions(fight, hero)) == ((4, 0), {"panicked", "cowering"})
    assert fight.legal() == [EndTurn(hero)]
    fight.edit_map(cells={(5, 0): "."})
    next_turn_of(fight, hero)
    assert where(fight, hero) == (9, 0)
    fight.remove(hero, Condition)
    assert conditions(fight, hero) == set()


def test_the_cornered_frightened_may_fight_at_minus_two():
    fight, source, hero = scared("frightened", ("..",), at=(1, 0))
    assert of(fight.do(EndTurn(source)), BroughtToBay)
    assert only(fight.do(Attack(hero, source)), AttackRolled).bonus.value == -2


def test_the_turned_cower_when_cornered_and_recover_after_ten_rounds():
    fight, source, hero = scared("turned", ("..",), at=(1, 0), victim=dummy(creature_type="undead"))
    for _ in range(10):
        next_turn_of(fight, hero)
        assert conditions(fight, hero) == {"turned", "cowering"}
    next_turn_of(fight, source)
    assert conditions(fight, hero) == set()


@pytest.mark.rule("fear.frightened-out-of-sight")
def test_out_of_sight_it_acts_freely_and_flees_again_on_meeting_the_source():
    rows = ("." * 80, "#" * 40 + "." + "#" * 39, "." * 80)
    fight, source, hero = scared("frightened", rows)
    fight.add(source, Position(79, 2))
    fight.add(hero, Position(38, 0))
    next_turn_of(fight, hero)
    fight.add(hero, Position(38, 0))
    assert "fear.frightened-out-of-sight" in rules_in(next_turn_of(fight, hero))
    assert where(fight, hero) == (38, 0)
    assert "condition.frightened" in rules_in(fight.do(Move(hero, (40, 2))))
    assert where(fight, hero)[0] <= 36


def test_round_a_corner_it_stops_though_it_remembers_where_the_source_stood():
    fight, _, hero = scared("frightened", ("." * 8, "#######.", "." * 8), at=(5, 0))
    next_turn_of(fight, hero)
    fight.add(hero, Position(6, 2))
    assert "fear.frightened-out-of-sight" in rules_in(next_turn_of(fight, hero))


@pytest.mark.parametrize("seed", range(6))
def test_the_panicked_take_the_branch_that_no_other_foe_guards(seed):
    rows = ("####.####",) * 4 + (".....####", "####.####", "###..####", "####.####", "####.####")
    fight, source, hero = scared("panicked", rows, (2, 4), (4, 4), seed=seed)
    fight.spawn(dummy(), at=(3, 6), side="monsters")
    fight.add(hero, Speed(land=1))
    next_turn_of(fight, source)
    fight.add(hero, Position(4, 4))
    next_turn_of(fight, hero)
    assert where(fight, hero)[1] < 4


def test_a_way_that_leads_toward_the_source_is_no_way_out():
    fight, source, _ = scared("panicked", ["." * 40] * 2, (3, 0), (0, 1))
    assert of(fight.do(EndTurn(source)), BroughtToBay)


def test_a_fear_aura_does_nothing_to_one_who_cannot_see_its_bearer():
    fight = arena("..#..")
    fight.spawn(dummy(FearAura()), at=(0, 0), side="monsters")
    fight.spawn(dummy(), at=(4, 0), side="heroes")
    assert not of(fight.start(order=fight.creatures), SaveRolled)


def test_it_opens_a_door_and_gets_up_to_get_away():
    fight, source, hero = scared("panicked", ("....+.........",))
    fight.do(EndTurn(source))
    assert where(fight, hero) == (9, 0)
    fight, source, hero = scared("panicked")
    fight.apply(hero, "prone")
    fight.do(EndTurn(source))
    assert where(fight, hero) == (9, 0)


@pytest.mark.rule("condition.frightened-escape-powers")
@pytest.mark.parametrize("condition", ["frightened", "panicked"])
def test_it_must_use_a_power_when_nothing_else_would_get_it_away(condition):
    jaunt = Spell("jaunt", 1, (Grant(Ethereal()),), range="personal", duration=Duration(rounds=5))
    fight, source, hero = scared(condition, ("....#........",), victim=dummy(Power(jaunt)))
    fight.do(EndTurn(source))
    assert fight.get(hero, Ethereal)
    assert where(fight, hero)[0] > 4


def test_the_odds_of_ending_a_turn_cover_the_blow_that_flight_provokes():
    fight, source, hero = scared("panicked", at=(1, 0))
    assert fight.odds(EndTurn(source)).expected_events(AttackRolled) == 1
    assert where(fight, hero) == (1, 0)


def test_fear_with_no_source_drives_it_from_its_foes_and_one_that_cannot_move_is_cornered():
    fight, source, hero = scared("dazzled")
    fight.apply(hero, "frightened")
    fight.do(EndTurn(source))
    assert where(fight, hero) == (27, 0)
    fight.add(hero, Speed(land=0))
    assert of(next_turn_of(fight, hero), BroughtToBay)


@pytest.mark.rule("fear.will-save")
@pytest.mark.parametrize(("x", "chance"), [(6, Fraction(11, 20)), (7, 0)])
def test_a_fear_aura_allows_one_will_save_within_its_range(x, chance):
    fight = arena()
    source = fight.spawn(dummy(abilities=Abilities(cha=14)), at=(0, 0), side="monsters")
    ally = fight.spawn(dummy(), at=(0, 1), side="monsters")
    hero = fight.spawn(dummy(), at=(x, 0), side="heroes")
    start(fight, source, hero, ally)
    fight.add(source, FearAura())
    assert fight.odds(EndTurn(source)).chance(hero, "shaken") == chance
    fight.force_dice(11)
    events = fight.do(EndTurn(source)) + fight.do(Move(hero, (5, 0))) + next_turn_of(fight, hero)
    assert (only(events, SaveRolled).dc.value, conditions(fight, hero)) == (12, {"shaken"})


@pytest.mark.rule("d20.mindless")
@pytest.mark.parametrize("condition", ["shaken", "panicked", "charmed", "compelled", "confused", "fascinated"])
def test_no_mind_effect_reaches_a_creature_with_no_intelligence(condition):
    fight = arena()
    grub = fight.spawn(dummy(abilities=Abilities(int=None)), at=(0, 0), side="monsters")
    beast = fight.spawn(dummy(abilities=Abilities(int=1)), at=(1, 0), side="monsters")
    for what in (condition, curse("dazed", descriptors=("fear",))):
        assert only(fight.apply(grub, what), Unaffected).rule == "d20.mindless"
        fight.apply(beast, what)
    assert (conditions(fight, grub), conditions(fight, beast)) == (set(), {condition, "dazed"})


@pytest.mark.parametrize(("length", "offered"), [(12, True), (11, False)])
def test_a_way_that_gains_under_half_of_the_best_is_no_flight(length, offered):
    rows = ["###." + "#" * 36] * length + ["." * 40] + ["###." + "#" * 36] * 24
    fight, source, _ = scared("frightened", rows, (0, length), (3, length))
    fight.policies["heroes"] = defer
    fight.do(EndTurn(source))
    assert set(fight.pending.options) == {"east", "south", *["north"] * offered}


def test_one_too_slow_to_pay_for_a_square_still_flees_by_one():
    fight, source, hero = scared("frightened", ["....ww.."], victim=dummy(speed=Speed(1)))
    fight.do(EndTurn(source))
    assert where(fight, hero) == (4, 0)
