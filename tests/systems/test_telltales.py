from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only

from stonegaze import Attack, Drop, EndTurn, Grope, Move, PickUp, ThrowFlour, TuckAway
from stonegaze.components import Condition, Environment, Floured, Incorporeal, Invisible, Position, Speed, Wind
from stonegaze.events import AttackRolled, Damaged

HITS = Fraction(11, 20)


def search(*traits, rows=(), walls=(), at=(2, 1), size="medium", **stalker):
    """It is the turn of a hero at (1, 1), who has flour and no ear or eye for the invisible."""
    fight = arena(*rows, walls=walls)
    hero = fight.spawn(dummy(Condition("deafened"), skills={"spot": -5}, size=size), at=(1, 1), side="heroes")
    foe = fight.spawn(dummy(Invisible(), *traits, **stalker), at=at, side="foes")
    fight.give(hero, "bag of flour")
    fight.start(order=[hero, foe])
    return fight, hero, foe


def known_at(fight, hero, foe):
    known = fight.awareness(hero, foe)
    return known.at[:2] if known == "located" else None


@pytest.mark.rule("invisibility.groping")
@pytest.mark.parametrize(("dice", "found"), [((10, 51), (2, 1)), ((20, 51), (2, 1)), ((10, 50), None), ((9, 99), None)])
def test_groping_is_a_harmless_touch_attack_at_half_odds_into_two_squares(dice, found):
    fight, hero, foe = search(ac=18, touch=10)
    grope = Grope(hero, ((0, 0), (2, 1)))
    assert fight.odds(grope).expected_events(AttackRolled, "hit") == HITS / 2
    fight.force_dice(20, 99, *dice)
    events = fight.do(grope)
    assert (known_at(fight, hero, foe), of(events, Damaged)) == (found, [])
    assert fight.refusal(grope).rule == "d20.action-economy"


@pytest.mark.rule("invisibility.groping")
@pytest.mark.parametrize("squares", [(), ((3, 1),), ((0, 0), (0, 1), (0, 2)), ((1, 0),)])
def test_groping_takes_one_or_two_open_squares_next_to_the_searcher(squares):
    fight, hero, _ = search(walls=[((0, 1), (3, 1))])
    assert fight.refusal(Grope(hero, squares)).rule == "invisibility.groping"


def test_groping_passes_over_a_corpse_to_what_stands_on_it():
    fight, hero, body = search()
    fight.remove(body, Invisible)
    fight.spawn(dummy(), at=(9, 9), side="foes")
    fight.damage(body, 200)
    foe = fight.spawn(dummy(Invisible()), at=(2, 1), side="foes")
    fight.force_dice(15, 99)
    fight.do(Grope(hero, ((2, 1),)))
    assert known_at(fight, hero, foe) == (2, 1)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_grope_that_misses_reads_like_one_into_thin_air(lang):
    def as_known(at):
        fight, hero, _ = search(at=at)
        fight.force_dice(15, 50)
        return fight.log(fight.do(Grope(hero, ((2, 1),))), side="heroes", lang=lang), fight.view("heroes")

    assert as_known((2, 1)) == as_known((9, 9))


@pytest.mark.parametrize(("size", "count"), [("medium", 5), ("large", 8)])
def test_every_open_square_round_the_searcher_is_offered(size, count):
    fight, _, _ = search(walls=[((0, 1), (9, 1))], at=(5, 4), size=size)
    assert len({at for action in of(fight.legal(), Grope) for at in action.squares}) == count


@pytest.mark.rule("invisibility.flour")
def test_flour_marks_its_square_wherever_it_goes_until_it_falls_off():
    fight, hero, foe = search(at=(3, 1))
    assert fight.refusal(ThrowFlour(hero, (4, 1))).rule == "invisibility.flour"
    assert ThrowFlour(hero, (3, 1, 0)) in fight.legal()
    fight.do(ThrowFlour(hero, (3, 1)))
    fight.do(EndTurn(hero))
    fight.do(Move(foe, (2, 1)))
    next_turn_of(fight, hero)
    assert (known_at(fight, hero, foe), fight.refusal(ThrowFlour(hero, (2, 1))).reason) == ((2, 1), "no-flour")
    assert only(fight.do(Attack(hero, foe)), AttackRolled).miss_chance == 50
    for _ in range(9):
        assert fight.get(foe, Floured)
        next_turn_of(fight, hero)
    fight.do(EndTurn(hero))
    fight.do(Move(foe, (5, 1)))
    assert known_at(fight, hero, foe) is None


@pytest.mark.rule("invisibility.flour")
@pytest.mark.parametrize(
    ("row", "force", "found"), [("......", "light", (5, 1)), ("......", "moderate", None), ("...w..", "light", None)]
)
def test_wind_blows_flour_off_and_water_washes_it_off(row, force, found):
    fight, hero, foe = search(rows=[row] * 3)
    fight.set_environment(Environment(wind=Wind((1, 0), force)))
    fight.do(ThrowFlour(hero, (2, 1)))
    fight.do(EndTurn(hero))
    fight.force_dice(1)
    fight.do(Move(foe, (5, 1)))
    assert known_at(fight, hero, foe) == found


@pytest.mark.parametrize(("traits", "light"), [((Incorporeal(),), "bright"), ((), "dark")])
def test_flour_shows_nothing_of_the_bodiless_nor_in_the_dark(traits, light):
    fight, hero, foe = search(*traits)
    fight.set_environment(Environment(light=light))
    fight.do(ThrowFlour(hero, (2, 1)))
    assert fight.awareness(hero, foe) == "unaware"


def thief(item):
    """The invisible foe has dropped an item and picked it up again, and is starting a new turn."""
    fight, hero, foe = search(at=(6, 1))
    fight.give(foe, item)
    fight.do(EndTurn(hero))
    fight.do(Drop(foe, item))
    assert known_at(fight, hero, foe) is None
    fight.do(PickUp(foe, item))
    next_turn_of(fight, foe)
    return fight, hero, foe


@pytest.mark.rule("invisibility.picked-up-objects")
def test_what_it_picks_up_shows_until_it_is_tucked_away():
    fight, hero, foe = thief("dagger")
    fight.do(Move(foe, (7, 1)))
    assert known_at(fight, hero, foe) == (7, 1)
    fight.do(only(fight.legal(), TuckAway))
    next_turn_of(fight, foe)
    assert fight.refusal(TuckAway(foe, "dagger")).rule == "invisibility.picked-up-objects"
    fight.do(Move(foe, (8, 1)))
    assert known_at(fight, hero, foe) is None


@pytest.mark.rule("invisibility.picked-up-objects")
def test_a_big_thing_cannot_be_tucked_away_but_vanishes_when_its_bearer_next_does():
    fight, hero, foe = thief("longsword")
    assert fight.refusal(TuckAway(foe, "longsword")).reason == "too-big-to-tuck"
    fight.remove(foe, Invisible)
    fight.add(foe, Invisible())
    fight.do(Move(foe, (8, 1)))
    assert known_at(fight, hero, foe) is None


@pytest.mark.rule("invisibility.tracks")
def test_prints_in_soft_ground_give_the_square_of_one_that_touches_it():
    fight, hero, foe = search(rows=["....ss.."] * 3, at=(3, 1), speed=Speed(fly=6))
    for place, found in (((4, 1), (4, 1)), ((5, 1), (5, 1)), ((6, 1), None), ((5, 1, 1), None)):
        fight.add(foe, Position(*place))
        assert known_at(fight, hero, foe) == found


@pytest.mark.rule("invisibility.in-water")
def test_in_water_it_shows_and_is_missed_one_time_in_five():
    fight, hero, foe = search(rows=["..w."] * 3)
    assert fight.odds(Attack(hero, foe)).expected_events(AttackRolled, "hit", "critical") == HITS * Fraction(4, 5)
    assert only(fight.do(Attack(hero, foe)), AttackRolled).miss_chance == 20
    next_turn_of(fight, hero)
    fight.remove(foe, Invisible)
    fight.add(foe, Invisible(0))
    assert only(fight.do(Attack(hero, foe)), AttackRolled).miss_chance == 0
