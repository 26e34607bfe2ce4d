from contextlib import suppress
from random import Random

import pytest
from arena import CLUB, arena, dummy, start

from stonegaze import (
    Attack,
    EndTurn,
    FullAttack,
    IllegalActionError,
    Move,
    OpenDoor,
    ShiftPlane,
    StandUp,
    bestiary,
    play_out,
)
from stonegaze.components import DamageReduction, Ethereal, EtherealJaunt, Invisible, Position, Speed, Weapon

POST = dummy(hp=1, speed=Speed(land=0), attacks=())
ROOMS = (
    "......##......##.....",
    "..~~..##..#...+......",
    "..............##..g..",
    "......##......##.....",
    "......##..~...##.....",
    "###+##############.##",
    "###.##############.##",
    ".....................",
    ".....~....f..........",
    ".....................",
)
PARTITIONS = [((8, 7), (8, 8)), ((8, 8), (8, 9), "door"), ((8, 9), (8, 10)), ((14, 7), (14, 9), "glass")]


def facing(hunter, *foes, rows=(), walls=(), at=(0, 0)):
    """The hunter is creature 1, and it is its turn. Each foe is a creature and its place."""
    fight = arena(*rows, walls=walls)
    fight.spawn(hunter, at=at, side="a")
    for foe, place in foes:
        fight.spawn(foe, at=place, side="b")
    start(fight)
    return fight


def turn(fight):
    actions = []
    while not isinstance(action := fight.suggest(), EndTurn):
        fight.do(action)
        actions.append(action)
    return actions


def winner(fight, rounds):
    list(play_out(fight, max_rounds=rounds))
    return fight.winner


def test_it_approaches_the_nearest_foe_and_strikes():
    fight = facing(dummy(), (dummy(), (0, 9)), (dummy(), (5, 0)))
    assert turn(fight) == [Move(1, (4, 0, 0)), Attack(1, 3, weapon="club")]


def test_it_attacks_in_full_when_it_can():
    assert turn(facing(dummy(base_attack=6), (dummy(), (1, 0)))) == [FullAttack(1, 2, weapon="club")]
    assert turn(facing(dummy(base_attack=6), (dummy(), (3, 0))))[-1] == Attack(1, 2, weapon="club")


@pytest.mark.parametrize(("traits", "weapon"), [((), "club"), ((DamageReduction(10, "silver"),), "knife")])
def test_it_picks_the_best_average_after_damage_reduction(traits, weapon):
    hunter = dummy(attacks=(Weapon("knife", "1d3", material="silver"), CLUB))
    assert facing(hunter, (dummy(*traits), (1, 0))).suggest().weapon == weapon


def test_it_stands_up_first():
    fight = facing(dummy(), (dummy(), (1, 0)))
    fight.apply(1, "prone")
    assert turn(fight) == [StandUp(1), Attack(1, 2, weapon="club")]


def test_an_undetected_foe_makes_no_difference_to_it():
    fights = (facing(dummy(), (dummy(Invisible()), place), rows=ROOMS) for place in ((1, 0), (5, 4), (20, 9)))
    assert len({fight.suggest() for fight in fights}) == 1


def test_it_goes_to_where_a_foe_was_last_seen():
    fight = facing(dummy(), (dummy(), (2, 5)))
    fight.add(2, Invisible())
    fight.add(2, Position(15, 0))
    assert fight.suggest() == Move(1, (2, 5, 0))


def test_it_opens_a_door_to_look_for_foes():
    fight = facing(dummy(), (POST, (6, 0)), rows=("...+...",))
    assert turn(fight) == [Move(1, (2, 0, 0)), OpenDoor(1, 0)]


@pytest.mark.parametrize("size", ["tiny", "medium", "large"])
@pytest.mark.parametrize("hideout", [(20, 0), (0, 9), (13, 9)])
def test_it_searches_every_room(size, hideout):
    assert winner(facing(dummy(size=size, base_attack=20), (POST, hideout), rows=ROOMS, walls=PARTITIONS), 25) == "a"


def test_it_goes_back_over_all_the_ground_once_it_has_seen_it_all():
    for hideout in ((20, 0), (0, 9), (0, 0), (20, 9)):
        fight = facing(dummy(base_attack=20), rows=ROOMS, walls=PARTITIONS)
        winner(fight, 15)
        fight.spawn(POST, at=hideout, side="b")
        assert winner(fight, 35) == "a"


def test_it_flies_up_to_a_flier():
    bird = dummy(speed=Speed(fly=8))
    assert turn(facing(bird, (bird, (4, 0, 4))))[-1] == Attack(1, 2, weapon="club")


def test_a_jaunter_strikes_and_fades_but_confronts_a_foe_that_it_had_to_chase():
    jaunter = dummy(Ethereal(), EtherealJaunt())
    assert turn(facing(jaunter, (dummy(), (1, 0)))) == [ShiftPlane(1), Attack(1, 2, weapon="club"), ShiftPlane(1)]
    assert turn(facing(jaunter, (dummy(), (11, 0)))) == [Move(1, (10, 0, 0)), ShiftPlane(1)]


@pytest.mark.parametrize("seed", range(12))
def test_random_fights_are_played_legally_to_their_end(seed):
    random, fight = Random(seed), arena(*ROOMS, walls=PARTITIONS, seed=seed)
    # A werewolf can shrug off every blow, and a phase spider can stay out of sight for good.
    names = sorted(set(bestiary()) - {"werewolf", "phase spider"})
    while len(fight.creatures) < 4:
        place = random.randrange(20), random.randrange(9)
        with suppress(IllegalActionError):
            fight.spawn(random.choice(names), at=place, side="ab"[len(fight.creatures) % 2])
    fight.start()
    winner(fight, 60)
    assert fight.over
