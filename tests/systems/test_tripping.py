from fractions import Fraction

import pytest
from arena import arena, dummy, of, only, start

from stonegaze import Attack, IllegalActionError
from stonegaze.components import Abilities, Incorporeal, Rider, Speed, Topple, Weapon
from stonegaze.components.grappling import ExtraLegs
from stonegaze.events import OpportunityTaken
from stonegaze.systems.contests import ContestRolled
from stonegaze.systems.tripping import Trip

WOLF = dummy(attacks=(Weapon("bite", "1", grip="natural", riders=(Rider(Topple(), "contact"),)),))


def duel(one=None, other=None, at=(1, 0)):
    fight = arena()
    a, b = fight.spawn(one or dummy(), at=(0, 0), side="a"), fight.spawn(other or dummy(), at=at, side="b")
    start(fight, a, b)
    return fight, a, b


def prone(fight):
    return [creature for creature in fight.creatures if "prone" in fight.sheet(creature)["conditions"]]


@pytest.mark.rule("d20.trip", "d20.size-modifiers")
@pytest.mark.parametrize(
    ("target", "resists"),
    [
        (dummy(abilities=Abilities(str=12, dex=16), size="small"), -1),
        (dummy(abilities=Abilities(str=14, dex=8), size="large", base_attack=5), 6),
        (dummy(ExtraLegs(), size="large"), 8),
        (dummy(shape="long", size="small"), 0),
    ],
)
def test_a_trip_pits_strength_against_the_better_of_strength_and_dex(target, resists):
    fight, a, b = duel(dummy(abilities=Abilities(str=12, dex=18), base_attack=3), target)
    fight.force_dice(19, 20, 1)
    check = only(fight.do(Trip(a, b)), ContestRolled)
    assert (check.bonus.value, check.other_bonus.value, prone(fight)) == (1, resists, [b])


@pytest.mark.rule("d20.trip")
def test_a_loss_lets_the_foe_try_back_once():
    fight, a, b = duel(None, dummy(ac=20, touch=10))
    odds = fight.odds(Trip(a, b))
    assert (odds.chance(b, "prone"), odds.chance(a, "prone")) == (Fraction(11, 40), Fraction(11, 80))
    fight.force_dice(10, 1, 2, 2, 1)
    fight.do(Trip(a, b))
    assert prone(fight) == [a]


@pytest.mark.parametrize(("weapon", "provokes"), [(None, 0), ("unarmed strike", 1)])
def test_only_an_unarmed_trip_provokes(weapon, provokes):
    fight, a, b = duel()
    assert len(of(fight.do(Trip(a, b, weapon)), OpportunityTaken)) == provokes


@pytest.mark.parametrize(
    ("target", "rule"), [(dummy(size="huge"), "d20.trip"), (dummy(Incorporeal()), "incorporeal.no-trip-or-grapple")]
)
def test_the_huge_and_the_bodiless_cannot_be_tripped(target, rule):
    fight, a, b = duel(WOLF, target)
    with pytest.raises(IllegalActionError) as caught:
        fight.do(Trip(a, b))
    assert caught.value.rule == rule
    assert fight.odds(Attack(a, b)).chance(b, "prone") == 0


def test_a_flier_in_the_air_has_no_footing_to_lose():
    fight, a, b = duel(None, dummy(speed=Speed(fly=6)), at=(1, 0, 1))
    assert fight.odds(Trip(a, b)).chance(b, "prone") == 0


def test_a_wolf_trips_for_free_and_risks_nothing():
    fight, a, b = duel(WOLF)
    odds = fight.odds(Attack(a, b))
    assert (odds.chance(b, "prone"), odds.chance(a, "prone")) == (Fraction(11, 40), 0)


def test_a_trip_is_offered_against_a_standing_foe_alone():
    fight, a, b = duel()
    fight.spawn(dummy(), at=(0, 1), side="a")
    assert of(fight.legal(), Trip) == [Trip(a, b)]
    fight.apply(b, "prone")
    assert of(fight.legal(), Trip) == []
