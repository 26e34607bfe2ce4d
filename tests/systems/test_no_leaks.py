"""Two boards that differ only in what a side cannot know look the same to it, in every way that it can ask."""

import os
from random import Random

from arena import arena, dummy, start
from boards import GUISES, SENSES, board, cells, creatures, environments, grids
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from stonegaze import Attack, Cast, EndTurn, Move, StonegazeError
from stonegaze import components as c
from stonegaze.events import AttackRolled, AwarenessChanged, Bumped

SIDE = "heroes"
BLAST = c.Power(c.Spell("blast", 1, (c.Damage("2"),), area=c.Area("emanation", 2), save="ref"), kind="sp")
# Light, darkness and stench are there for anyone to notice, so the lurker has none.
DISCREET = [
    traits for traits in SENSES if not any(isinstance(t, c.LightSource | c.Darkness | c.MaskingOdor) for t in traits)
]
FELT_ACROSS = {"d20.soft-cover", "d20.flanking", "d20.shooting-into-melee"}


def attempt(question, *args, **kwargs):
    try:
        return question(*args, **kwargs)
    except StonegazeError as error:
        return str(error)


def all_that_the_side_can_ask(fight, spot, lurker):
    actor = fight.current
    known = {
        "view, with the initiative strip": fight.view(SIDE),
        "lighting": fight.lighting(SIDE),
        "log": fight.log(fight.events, side=SIDE),
    }
    if fight.side(actor) != SIDE:
        return known
    move, blast, stab = Move(actor, to=spot), Cast(actor, "blast", at=spot), Attack(actor, at=spot)
    odds = [attempt(fight.odds, action, side=SIDE) for action in (move, stab, EndTurn(actor))]
    return known | {
        "legal": fight.legal(side=SIDE),
        "paths": (fight.reachable(actor), attempt(fight.route, move)),
        "area": attempt(fight.footprint, blast, side=SIDE),
        "odds": [each if isinstance(each, str) else each.damage(actor) for each in odds],
        "refusals": [
            str(fight.refusal(a, side=side)) for a in (move, stab, Attack(actor, lurker)) for side in (SIDE, None)
        ],
        "ai": fight.suggest(),
    }


def has_given_itself_away(fight, lurker):
    """It has been sensed, or has really touched the fight: by a blow, a bump, or standing in the way of one."""
    if lurker not in fight.creatures:
        return False
    for event in fight.events:
        if isinstance(event, AttackRolled | Bumped) and lurker in event.creatures:
            return True
        sensed = isinstance(event, AwarenessChanged) and event.other == lurker
        if sensed or FELT_ACROSS.intersection(event.rules) or getattr(event, "leads_to", None):
            return True
    return False


def pass_the_lurkers_turn(fight, lurker, dice):
    while fight.current == lurker:
        if spots := sorted(fight.reachable(lurker)):
            fight.do(Move(lurker, to=dice.choice(spots)))
        fight.do(EndTurn(lurker))


lurkers = st.tuples(creatures(DISCREET, GUISES), cells, st.just("monsters"))


@settings(
    max_examples=int(os.environ.get("LEAK_EXAMPLES", 15)),
    phases=[Phase.generate],  # shrinking whole fights takes minutes
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(
    grid=grids(),
    environment=environments,
    heroes=st.lists(st.tuples(creatures(guises=[(BLAST,)]), cells, st.just(SIDE)), min_size=1, max_size=2),
    foe=st.tuples(creatures(), cells, st.just("monsters")),
    lurker=lurkers,
    other_lurker=st.none() | lurkers,
    seed=st.integers(0, 999),
)
def test_what_a_side_cannot_know_changes_nothing_that_it_can_ask(
    grid, environment, heroes, foe, lurker, other_lurker, seed
):
    cast = [*heroes, foe]
    fights = [board(grid, environment, [*cast, *filter(None, [extra])], seed) for extra in (lurker, other_lurker)]
    hidden, dice = len(cast) + 1, Random(seed)
    assume(len(fights[0].creatures) == hidden and fights[0].creatures[:-1] == fights[1].creatures[: len(cast)])
    assume(not any(has_given_itself_away(fight, hidden) for fight in fights))
    for fight in fights:
        order = list(range(1, hidden))
        if hidden in fight.creatures:
            order.insert(dice.randrange(hidden), hidden)
        fight.start(order=order)
    for _ in range(6):
        for fight in fights:
            pass_the_lurkers_turn(fight, hidden, dice)
        if any(has_given_itself_away(fight, hidden) or fight.over for fight in fights):
            return
        spot = dice.randrange(grid.width), dice.randrange(grid.height)
        one, other = (all_that_the_side_can_ask(fight, spot, hidden) for fight in fights)
        for question in one:
            assert one[question] == other[question], question
        action = dice.choice([one["ai"], dice.choice(one["legal"])]) if "legal" in one else EndTurn(fights[0].current)
        for fight in fights:
            fight.do(action)


def test_a_foe_out_of_everyones_ken_brings_no_surprise_round_and_shifts_no_die():
    def opening(with_lurker, seed):
        fight = arena("....#.", seed=seed)
        hero, foe = fight.spawn(dummy(), at=(0, 0), side=SIDE), fight.spawn(dummy(), at=(1, 0), side="monsters")
        if with_lurker:
            fight.spawn(dummy(), at=(5, 0), side="monsters")
        fight.start()
        while fight.current != hero:
            fight.do(EndTurn(fight.current))
        fight.do(Attack(hero, foe))
        return fight.view(SIDE), fight.log(fight.events, side=SIDE)

    assert all(opening(True, seed) == opening(False, seed) for seed in range(60))


def test_a_swing_at_an_empty_square_reads_like_any_miss_at_the_unseen():
    def swing(lurker_at, *faces):
        fight = arena()
        hero = fight.spawn(dummy(), at=(0, 0), side=SIDE)
        fight.spawn(dummy(c.Invisible()), at=lurker_at, side="monsters")
        start(fight)
        fight.force_dice(*faces)
        return fight.log(fight.do(Attack(hero, at=(1, 0))), side=SIDE), fight.view(SIDE)

    empty, concealed, wide = swing((9, 9), 15, 80), swing((1, 0), 15, 20), swing((1, 0), 2, 80)
    assert empty == concealed == wide
    assert swing((1, 0), 15, 80, 3) != empty
