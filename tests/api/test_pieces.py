from fractions import Fraction

import pytest

from stonegaze import InvalidValueError, Roller, Weapon, dice_odds, resolve_damage


def test_a_roller_follows_its_seed_and_carries_on_from_a_count():
    whole, first = Roller(5), Roller(5)
    rolls = [whole.roll("3d6+1") for _ in range(4)]
    assert first.roll("3d6+1") == rolls[0] != Roller(6).roll("3d6+1")
    assert Roller(first.seed, first.thrown).roll("3d6+1") == rolls[1]
    assert all(roll.total == sum(roll.faces) + 1 and len(roll.faces) == 3 for roll in rolls)


def test_the_odds_of_dice_are_exact():
    assert dice_odds("2d6+1") == {n + 1: Fraction(6 - abs(n - 7), 36) for n in range(2, 13)}
    assert dice_odds("1d2-1d2") == {-1: Fraction(1, 4), 0: Fraction(1, 2), 1: Fraction(1, 4)}


@pytest.mark.parametrize(
    ("target", "how", "amount", "nonlethal"),
    [
        ("werewolf", {"weapon": "longsword"}, 2, False),  # DR 10/silver
        ("werewolf", {"weapon": "+1 silver dagger"}, 12, False),
        ("skeleton", {"weapon": Weapon("stick", "1d4")}, 12, False),  # DR 5/bludgeoning
        ("skeleton", {"weapon": "longbow"}, 7, False),
        ("troll", {"weapon": "greataxe"}, 12, True),
        ("troll", {"damage_type": "fire"}, 12, False),
        ("hell hound", {"damage_type": "fire"}, 0, False),
        ("hell hound", {"damage_type": "cold"}, 18, False),
        ("shadow", {"weapon": "longsword"}, 0, False),
        ("young adult red dragon", {"weapon": "sap"}, 7, True),  # DR 5/magic
    ],
)
def test_twelve_points_meet_a_creatures_defenses(target, how, amount, nonlethal):
    result = resolve_damage(target, 12, **how)
    assert (result.amount, result.nonlethal) == (amount, nonlethal)


def test_a_resolution_explains_itself():
    result = resolve_damage("zombie", "3d1+18", weapon="club", lang="fr")  # DR 5/slashing, and 16 hit points
    assert (result.amount, result.conditions) == (16, ("dead",))
    assert "[dr.subtracts]" in result.explanation and "dégâts" in result.explanation


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: Roller("seven"), "a seed is"),
        (lambda: Roller(1, -1), "number of dice"),
        (lambda: Roller().roll(6), "expected dice"),
        (lambda: dice_odds("1000d1000"), "too many totals"),
        (lambda: resolve_damage("troll", 5, weapon="torch"), "not a weapon"),
        (lambda: resolve_damage("troll", 5, "fire", weapon="club"), "its weapon's"),
        (lambda: resolve_damage("troll", -5, weapon="club"), "negative"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, said):
    with pytest.raises(InvalidValueError, match=said):
        call()
