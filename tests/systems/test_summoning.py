"""Summoned creatures: how they come, act and go."""

import pytest
from arena import dummy, next_turn_of, of, only, rolled
from duels import exact_odds, sword
from fields import FIELD, casting, mage, power, scene

from stonegaze import Attack, Cast, Dismiss, Encounter, EndTurn, FullAttack, Move
from stonegaze.components import Aim, Summoned
from stonegaze.events import AttackRolled, CreatureSummoned, Despawned, Spawned

SUMMON, SPOT = "summon monster II", (4, 5)


def summoned(foe=None, level=3):
    fight, events, caster, enemy = casting(SUMMON, (foe or dummy(), (5, 5)), level=level, at=SPOT)
    return fight, caster, only(events, Spawned).creature, enemy


@pytest.mark.rule("d20.summoning")
def test_it_acts_at_once_and_for_a_round_a_level():
    fight, caster, wolf, foe = summoned()
    assert (fight.position(wolf), fight.side(wolf), fight.creatures) == (SPOT, "a", [caster, wolf, foe])
    for _ in range(3):
        fight.do(EndTurn(caster))
        assert of(rolled(fight, Attack(wolf, foe), 1), AttackRolled)
        next_turn_of(fight, caster)
    assert fight.creatures == [caster, foe]


@pytest.mark.rule("d20.summoning")
def test_it_cannot_summon():
    fight, imp = scene((dummy(Summoned(kind="spell"), power(SUMMON)), SPOT))
    assert fight.refusal(Cast(imp, SUMMON, at=(5, 5))).rule == "d20.summoning"


@pytest.mark.rule("d20.summoning")
def test_it_vanishes_at_zero_hit_points():
    fight, _, wolf, _ = summoned()
    fight.damage(wolf, fight.sheet(wolf)["hp"] - 1)
    assert wolf in fight.creatures
    assert only(fight.damage(wolf, 1), Despawned).rule == "d20.summoning" and wolf not in fight.creatures


def test_it_is_dispelled_or_dismissed():
    fight, _, wolf, foe = summoned(mage("dispel magic"))
    next_turn_of(fight, foe)
    rolled(fight, Cast(foe, "dispel magic", wolf), 1, 4)  # the wolf's attack of opportunity misses
    assert wolf not in fight.creatures
    fight, caster, wolf, _ = summoned()
    next_turn_of(fight, caster)
    fight.do(Dismiss(caster, SUMMON))
    assert wolf not in fight.creatures


def test_a_full_attack_stops_when_it_vanishes():
    fight, caster, wolf, foe = summoned(dummy(attacks=(sword(50),), base_attack=11))
    next_turn_of(fight, foe)
    odds = exact_odds(fight, FullAttack(foe, wolf))
    assert sum(odds.damage(wolf).values()) == 1 and odds.chance(wolf, "vanished") > 0.9
    events = rolled(fight, FullAttack(foe, wolf), 15)
    assert len(of(events, AttackRolled)) == 1 and fight.creatures == [caster, foe] and fight.current == foe
    assert fight.log(events, side="a") and fight.log(events, lang="fr") and fight.explain(events)


def test_the_turn_passes_on_when_it_is_slain_on_its_own():
    fight, caster, wolf, foe = summoned(dummy(attacks=(sword(50),)))
    fight.do(EndTurn(caster))
    rolled(fight, Move(wolf, (1, 1)), 19)
    assert fight.current == foe and wolf not in fight.creatures
    assert Encounter.loads(fight.dumps()).creatures == [caster, foe]


@pytest.mark.parametrize("fate", ["dies", "leaves"])
def test_it_keeps_its_time_without_its_summoner(fate):
    fight, caster, wolf, _ = summoned()
    fight.do(EndTurn(caster))
    if fate == "dies":
        fight.damage(caster, 200)
    else:
        fight.despawn(caster)
    turns = 0
    for _ in range(10):
        turns += fight.current == wolf
        fight.do(EndTurn(fight.current))
    assert turns == 3 and wolf not in fight.creatures


def test_it_goes_as_time_is_advanced():
    fight, caster, _, foe = summoned()
    fight.do(EndTurn(caster))
    fight.advance(rounds=3)
    assert fight.creatures == [caster, foe] and fight.current == foe


def test_it_comes_beside_a_taken_square_and_not_at_all_without_room():
    fight, events, *_ = casting(SUMMON, (dummy(), SPOT), at=SPOT)
    x, y = fight.position(only(events, Spawned).creature)
    assert abs(x - 4) + abs(y - 5) == 1
    _, events, *_ = casting(SUMMON, (dummy(), (2, 0)), caster_at=(0, 0), rows=[".p."], at=(2, 0))
    assert not only(events, CreatureSummoned).found_room


def test_nothing_is_summoned_into_antimagic():
    _, events, *_ = casting(SUMMON, (dummy(FIELD), (5, 5)), at=SPOT)
    assert not of(events, Spawned)


def test_the_odds_of_summoning_and_the_referees_own_summons():
    fight, caster = scene((mage(SUMMON), (0, 5)))
    assert exact_odds(fight, Cast(caster, SUMMON, at=SPOT)).expected_events(CreatureSummoned) == 1
    assert fight.position(only(fight.apply(None, SUMMON, aim=Aim(at=SPOT)), Spawned).creature) == SPOT
