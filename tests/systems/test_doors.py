import pytest
from arena import arena, dummy, only, start

from stonegaze import CloseDoor, InvalidValueError, Move, OpenDoor
from stonegaze.components import Ethereal, Squeezing
from stonegaze.events import ActionBegun

THIN = {"rows": (".....",), "walls": [((2, 0), (2, 1), "door")]}
WHOLE = {"rows": ("..+..",), "walls": []}


def at_the_door(rows, walls, at=(1, 0), **fields):
    fight = arena(*rows, walls=walls)
    opener = fight.spawn(dummy(**fields), at=at, side="a")
    start(fight)
    return fight, opener


@pytest.mark.rule("d20.action-economy")
@pytest.mark.parametrize("door", [THIN, WHOLE])
def test_a_door_bars_sight_and_the_way_until_a_move_action_opens_it(door):
    fight, opener = at_the_door(**door)
    foe = fight.spawn(dummy(), at=(4, 0), side="b")
    assert fight.refusal(Move(opener, (3, 0))).reason == "no-route"
    assert fight.refusal(CloseDoor(opener, 0)).reason == "already-shut"
    assert fight.awareness(opener, foe) == "unaware"
    assert only(fight.do(OpenDoor(opener, 0)), ActionBegun).cost == "move"
    assert (fight.awareness(opener, foe), fight.refusal(Move(opener, (3, 0)))) == ("seen", None)
    fight.do(CloseDoor(opener, 0))
    assert not fight.grid.doors[0].open
    assert fight.refusal(OpenDoor(opener, 0)).reason == "no-move-left"


@pytest.mark.rule("reach.melee")
@pytest.mark.parametrize("door", [THIN, WHOLE])
def test_a_door_must_be_touched_to_be_opened(door):
    fight, opener = at_the_door(**door, at=(0, 0))
    assert fight.refusal(OpenDoor(opener, 0)).reason == "door-out-of-reach"
    assert OpenDoor(opener, 0) not in fight.legal()
    fight.do(Move(opener, (1, 0)))
    assert OpenDoor(opener, 0) in fight.legal()
    with pytest.raises(InvalidValueError, match="no door 1"):
        fight.do(OpenDoor(opener, 1))


def test_a_door_cannot_be_opened_through_a_wall():
    fight, opener = at_the_door(("..+..", "....."), [((0, 1), (5, 1))], at=(1, 1))
    assert fight.refusal(OpenDoor(opener, 0)).reason == "door-out-of-reach"


@pytest.mark.rule("d20.occupied-squares")
def test_a_door_does_not_shut_on_a_creature():
    fight, opener = at_the_door(**WHOLE)
    fight.do(OpenDoor(opener, 0))
    fight.spawn(dummy(), at=(2, 0), side="a")
    assert fight.refusal(CloseDoor(opener, 0)).reason == "doorway-taken"


def test_a_creature_stuck_in_a_wall_jams_no_door():
    fight, opener = at_the_door(("..+.#",), [])
    fight.remove(fight.spawn(dummy(Ethereal()), at=(4, 0), side="b"), Ethereal)
    assert fight.refusal(OpenDoor(opener, 0)) is None


@pytest.mark.parametrize("crowded", [True, False])
def test_an_ogre_squeezed_against_a_door_spreads_out_when_it_opens_if_there_is_room(crowded):
    fight, ogre = at_the_door(("....", "...."), [((2, 0), (2, 2), "door")], size="large")
    if crowded:
        fight.spawn(dummy(), at=(2, 1), side="b")
    fight.do(OpenDoor(ogre, 0))
    assert (fight.get(ogre, Squeezing) is not None) == crowded
