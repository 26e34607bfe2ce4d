"""Cases on range, reach, cover and flanking."""

import pytest
from arena import CLUB, arena, dummy, of, start
from duels import BOW, PIKE, act, duel, shot_at, swing

from stonegaze import Attack, IllegalActionError
from stonegaze.components import Armed
from stonegaze.events import OpportunityTaken


def refusal(fight, action):
    with pytest.raises(IllegalActionError) as caught:
        act(fight, action)
    return caught.value.rule


@pytest.mark.rule("range.first-increment", "range.increment-penalty", "range.penalty-cap", "range.maximum")
def test_w38_a_shortbow_loses_two_an_increment_down_to_minus_ten():
    fight, archer, _ = duel(dummy(attacks=()), dummy())
    fight.give(archer, "shortbow", "wielded")
    shortbow = fight.get(archer, Armed).weapon
    bands = {(1, 12): 0, (13, 24): -2, (25, 36): -4, (37, 48): -6, (49, 60): -8, (61, 73, 120): -10}
    expected = {distance: penalty for band, penalty in bands.items() for distance in band} | {121: "range.maximum"}
    assert {distance: shot_at(distance, shortbow) for distance in expected} == expected


@pytest.mark.rule("reach.melee", "reach.default")
def test_w39_an_ogre_reaches_two_squares_and_not_three():
    fight = arena()
    ogre = fight.spawn("ogre", at=(0, 0), side="monsters")  # it fills x = 0 and 1
    near, far = (fight.spawn(dummy(), at=at, side="heroes") for at in ((3, 0), (4, 1)))
    start(fight)
    assert refusal(fight, Attack(ogre, far)) == "reach.melee"
    assert swing(fight, Attack(ogre, near)).distance == 2
    assert refusal(fight, Attack(near, ogre)) == "reach.melee"


@pytest.mark.parametrize(
    ("weapon", "between", "target", "cover"),
    [
        pytest.param(PIKE, "creature", (2, 0), "d20.soft-cover", marks=pytest.mark.rule("d20.soft-cover")),
        pytest.param(PIKE, "wall", (1, 1), "d20.cover", marks=pytest.mark.rule("d20.cover")),
        (BOW, "wall", (1, 1), None),
        (CLUB, "wall", (1, 1), "d20.cover"),
    ],
    ids=["reach past a creature", "reach round a wall", "bow round a wall", "club round a wall"],
)
def test_x31_a_reach_weapon_meets_cover_that_a_bow_leans_round(weapon, between, target, cover):
    rows = ".#." if between == "wall" else "...", "..."
    fight, attacker, foe = duel(dummy(attacks=(weapon,)), dummy(attacks=()), *rows, at=target)
    if between == "creature":
        fight.spawn(dummy(), at=(1, 0), side="second")
    ac = swing(fight, Attack(attacker, foe)).ac
    assert ac.value == (14 if cover else 10)
    assert [(term.rule, term.value) for term in ac.terms if "cover" in term.rule] == ([(cover, 4)] if cover else [])


@pytest.mark.parametrize(("shape", "threatens"), [("long", False), ("tall", True)], ids=["5-ft reach", "10-ft reach"])
def test_f07_size_alone_gives_no_threat_and_no_flank(shape, threatens):
    """The case's (0, 0) is (3, 0) here. The tall pair shows that reach is all that the long pair lacks."""
    fight = arena()
    target = fight.spawn(dummy(attacks=(BOW,)), at=(3, 0), side="heroes")
    pair = [fight.spawn(dummy(size="large", shape=shape), at=(x, 0), side="monsters") for x in (0, 5)]
    start(fight)
    events = fight.do(Attack(target, pair[0]))  # shooting provokes whoever threatens
    assert {event.attacker for event in of(events, OpportunityTaken)} == (set(pair) if threatens else set())
    for beast, opposite in zip(pair, [(4, 0), (2, 0)], strict=True):
        if not threatens:
            assert refusal(fight, Attack(beast, target)) == "reach.melee"
        helper = fight.spawn(dummy(), at=opposite, side="monsters")
        assert swing(fight, Attack(helper, target)).bonus.value == (2 if threatens else 0)
        fight.despawn(helper)
