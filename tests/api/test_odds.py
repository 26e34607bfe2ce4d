from fractions import Fraction

import pytest
from arena import arena, dummy, start

from stonegaze import Attack, Cast, EndTurn, FullAttack, InvalidValueError, Move
from stonegaze.components import Duration, Inflict, Invisible, Rider, Weapon
from stonegaze.events import AttackRolled


def duel(attacker, target):
    fight = arena()
    a, b = fight.spawn(attacker, at=(0, 0), side="a"), fight.spawn(target, at=(1, 0), side="b")
    start(fight)
    return fight, a, b


def test_one_attack_counts_its_criticals():
    fight, a, b = duel(dummy(), dummy(ac=15))
    odds = fight.odds(Attack(a, b))
    hit, critical = Fraction(6, 20), Fraction(1, 20) * Fraction(6, 20)
    assert odds.exact
    assert odds.expected_events(AttackRolled, "hit", "critical") == hit
    assert odds.expected_damage(b) == (hit + critical) * Fraction(7, 2)
    assert (odds.damage(b)[0], odds.damage(b)[12], sum(odds.damage(b).values())) == (1 - hit, critical / 36, 1)


def test_six_attacks_are_merged_and_stay_exact():
    claws = Weapon("claw", "2d6", grip="natural", count=6)
    fight, a, b = duel(dummy(attacks=(claws,)), dummy(hp=500))
    odds = fight.odds(FullAttack(a, b))
    assert odds.exact
    assert odds.expected_damage(b) == 6 * Fraction(11, 20) * Fraction(21, 20) * 7


def test_too_many_branches_are_sampled_and_say_so():
    fight, a, b = duel(dummy(attacks=(Weapon("avalanche", "20d400"),)), dummy(hp=100_000))
    odds = fight.odds(Attack(a, b))
    assert not odds.exact
    assert odds.expected_damage(b) == pytest.approx(0.55 * 1.05 * 20 * 200.5, rel=0.1)


def test_asking_changes_nothing():
    fight, a, b = duel("wizard", "medusa")
    before = fight.dumps()
    fight.odds(Cast(fight.current, "burning hands", b) if fight.current == a else EndTurn(b))
    fight.legal(), fight.view("a"), fight.suggest(), fight.reachable(a), fight.sheet(b)
    assert fight.dumps() == before


def test_odds_keep_their_answers_after_the_fight_moves_on():
    fight, a, b = duel(dummy(), dummy())
    odds = fight.odds(Attack(a, b))
    fight.damage(b, 200)
    assert odds.chance(b, "dead") == 0


def test_a_sides_odds_leave_out_what_it_does_not_know():
    fight = arena()
    walker = fight.spawn(dummy(), at=(0, 0), side="a")
    lurker = fight.spawn(dummy(Invisible()), at=(1, 1), side="b")
    start(fight)
    walk = Move(walker, to=(4, 0))
    assert fight.odds(walk).expected_damage(walker) > 0
    assert fight.odds(walk, side="a").expected_damage(walker) == 0
    assert [figure.id for figure in fight.view("a").creatures] == [walker]
    assert [figure.id for figure in fight.view("b").creatures] == [walker, lurker]


def test_a_misspelt_condition_is_not_given_a_chance_of_nothing():
    fight, a, b = duel(dummy(), dummy())
    with pytest.raises(InvalidValueError, match="did you mean 'petrified'"):
        fight.odds(Attack(a, b)).chance(b, "petrifed")


def test_the_length_of_a_paralysis_does_not_cost_a_full_attack_its_exact_odds():
    numb = Rider(Inflict("paralyzed", Duration(rounds=1, times="10d10")))
    claws = Weapon("claw", "1", grip="natural", count=3, riders=(numb,))
    fight, a, b = duel(dummy(attacks=(claws,)), dummy())
    odds = fight.odds(FullAttack(a, b))
    assert (odds.exact, odds.chance(b, "paralyzed")) == (True, 1 - Fraction(9, 20) ** 3)
