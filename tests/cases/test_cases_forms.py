"""Cases on incorporeal, ethereal and gaseous creatures."""

from fractions import Fraction

import pytest
from arena import dummy, next_turn_of, of
from duels import act, duel, exact_odds, spell_of, swing, sword, wounds

from stonegaze import Attack, Cast, ThrowPoison
from stonegaze.components import (
    Abilities,
    Damage,
    Ethereal,
    Gaseous,
    Incorporeal,
    Modifier,
    Power,
    Rider,
    SeeInvisible,
    Weapon,
)
from stonegaze.events import SaveRolled

GHOST_TOUCH = sword(8, enhancement=1, qualities=("ghost touch",))
TORCH = Weapon("torch", "3", riders=(Rider(Damage("1", "fire"), "energy"),))
TELLS_GAS_FROM_MIST = {"spot": 20}
SPELLS = [Power(spell_of("wizard", name), 5, kind="spell") for name in ("fireball", "magic missile")]


@pytest.mark.parametrize(
    ("means", "chance"),
    [
        pytest.param(sword(8), 0, id="plain sword"),
        pytest.param(TORCH, 0, id="torch"),
        pytest.param(sword(8, enhancement=1), Fraction(1, 2), id="+1 sword"),
        ("fireball", Fraction(1, 2)),
        pytest.param(GHOST_TOUCH, 1, id="ghost touch sword"),
        ("magic missile", 1),
    ],
)
def test_x11_what_lands_on_an_incorporeal_creature(means, chance):
    if isinstance(means, Weapon):
        fight, hero, spirit = duel(dummy(attacks=(means,)), dummy(Incorporeal()))
        action, reaches = Attack(hero, spirit), Fraction(11 + means.enhancement, 20)  # against AC 10
    else:
        fight, hero, spirit = duel(dummy(*SPELLS), dummy(Incorporeal()), at=(8, 0))
        action, reaches = Cast(hero, means, at=(8, 1)) if means == "fireball" else Cast(hero, means, spirit), 1
    assert 1 - exact_odds(fight, action).damage(spirit).get(0, 0) == reaches * chance


@pytest.mark.rule("incorporeal.ignores-armor")
@pytest.mark.parametrize(("mage_armor", "ac"), [(False, 12), (True, 16)])
def test_x12_only_force_armor_stops_an_incorporeal_touch(mage_armor, ac):
    fight, wraith, knight = duel("wraith", dummy(Modifier("ac", 1, "deflection"), abilities=Abilities(dex=12)))
    fight.give(knight, "full plate", "worn")
    fight.give(knight, "heavy shield", "worn")
    assert fight.sheet(knight)["ac"] == 22
    if mage_armor:
        fight.apply(knight, "mage armor")
    assert swing(fight, Attack(wraith, knight)).ac.value == ac


@pytest.mark.parametrize(
    ("means", "sees", "outcome"),
    [
        pytest.param("magic missile", True, "hits", marks=pytest.mark.rule("ethereal.force-crosses")),
        ("magic missile", False, "refused"),
        ("fireball", True, "nothing"),
        ("ghost touch sword", True, "nothing"),
    ],
)
def test_x20_only_force_reaches_an_ethereal_creature(means, sees, outcome):
    hunter = dummy(*SPELLS, *[SeeInvisible()] * sees, attacks=(GHOST_TOUCH,))
    fight, hero, ghost = duel(hunter, dummy(Ethereal()), at=(1 if "sword" in means else 8, 0))
    action = {
        "magic missile": Cast(hero, means, ghost),
        "fireball": Cast(hero, means, at=(8, 1)),
        "ghost touch sword": Attack(hero, at=(1, 0)),
    }[means]
    assert (fight.refusal(action) is not None) == (outcome == "refused")
    if outcome != "refused":
        assert exact_odds(fight, action).damage(ghost).get(0, 0) == {"hits": 0, "nothing": 1}[outcome]
        fight.do(action)
        assert (wounds(fight, ghost) != (0, 0)) == (outcome == "hits")


@pytest.mark.rule("gaseous.damage-reduction", "gaseous.no-breathing")
def test_x21_gas_shrugs_off_plain_steel_and_inhaled_poison():
    for blow_of_12, damage in ((sword(12), 2), (sword(11, enhancement=1), 12)):
        fight, hero, mist = duel(dummy(attacks=(blow_of_12,), skills=TELLS_GAS_FROM_MIST), dummy(Gaseous()))
        act(fight, Attack(hero, mist), 15)
        assert wounds(fight, mist) == (damage, 0)

    fight, hero, mist = duel(dummy(), dummy(Gaseous()), at=(3, 1))
    breather = fight.spawn(dummy(), at=(2, 1), side="second")
    fight.give(hero, "dose of insanity mist")
    before = fight.sheet(mist)
    events = act(fight, ThrowPoison(hero, "dose of insanity mist", at=(3, 1)), 19)
    for _ in range(11):  # past the second save
        events += next_turn_of(fight, hero)
    assert [save.creature for save in of(events, SaveRolled)] == [breather, breather]
    assert fight.sheet(mist) == before
