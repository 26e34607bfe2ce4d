import random

import pytest
from arena import arena, dummy, next_turn_of, of, only, start
from readings import refused_for

from stonegaze import Attack, Charge, FiveFootStep, Move, Run
from stonegaze.components import (
    Damage,
    Environment,
    Gaseous,
    Grant,
    Incorporeal,
    Kill,
    Modifier,
    Position,
    Rider,
    Speed,
    Spell,
    Weapon,
)
from stonegaze.events import ActionBegun, AttackRolled, Damaged, Fell, PlatePressed

WALKER, BIRD, HEN = Speed(6), Speed(2, fly=8), Speed(6, fly=4)
FISH, OTTER, PADDLER, MOLE = Speed(0, swim=8), Speed(4, swim=8), Speed(6, swim=3), Speed(6, burrow=4)


def mover(speed, *rows, at=(0, 0), foe=None, traits=(), size="medium", **options):
    """One creature on its turn. A foe, if placed, is the last of `fight.creatures`."""
    fight = arena(*rows, **options)
    one = fight.spawn(dummy(*traits, speed=speed, size=size), at=at, side="first")
    if foe:
        fight.spawn(dummy(speed=BIRD if foe[2:] else WALKER), at=foe, side="second")
    start(fight)
    return fight, one


def cost(fight, action):
    return only(fight.do(action), ActionBegun).cost


@pytest.mark.rule("d20.falling")
@pytest.mark.parametrize(("height", "dice"), [(1, 0), (2, 1), (3, 1), (4, 2), (39, 19), (40, 20), (60, 20)])
def test_a_fall_deals_a_d6_for_every_two_squares_up_to_twenty(height, dice):
    fight, one = mover(WALKER)
    fight.force_dice(*[2] * 30)
    events = fight.add(one, Position(0, 0, height))
    assert (only(events, Fell).squares, fight.position(one)) == (height, (0, 0))
    assert sum(event.amount for event in of(events, Damaged)) == 2 * dice
    assert ("prone" in fight.sheet(one)["conditions"]) == bool(dice)


@pytest.mark.parametrize(("what", "falls"), [("paralyzed", 1), (Kill(), 1), ("dazed", 0)])
def test_a_flier_falls_when_it_is_helpless(what, falls):
    fight, bird = mover(BIRD, at=(0, 0, 4))
    assert len(of(fight.apply(bird, what), Fell)) == falls


@pytest.mark.rule("d20.falling")
def test_whoever_loses_the_floor_lands_at_the_bottom_and_walks_only_there():
    fight, one = mover(WALKER, ".c..")
    fight.set_environment(Environment(chasm_depth=1))
    assert only(fight.edit_map(cells={(0, 0): "c"}), Fell).squares == 1
    assert (fight.position(one), fight.reachable(one)) == ((0, 0, -1), {(1, 0): 1})
    assert fight.refusal(Move(one, (2, 0)))


def test_a_flier_brought_down_on_its_way_goes_no_farther():
    fight = arena()
    net = Weapon("net", "1", riders=(Rider(Grant(Modifier("speed", -8))),))
    bird = fight.spawn(dummy(speed=Speed(10, fly=8)), at=(1, 0, 1), side="first")
    fight.spawn(dummy(attacks=(net,)), at=(0, 0), side="second")
    start(fight)
    fight.force_dice(15)
    assert only(fight.do(Move(bird, (6, 0, 1))), Fell).squares == 1
    assert fight.position(bird) == (1, 0)


def test_climbing_costs_a_flier_as_much_as_going_along():
    fight, bird = mover(BIRD)
    assert [fight.route(Move(bird, to)).cost for to in [(0, 0, 4), (4, 0, 4), (8, 0, 2)]] == [4, 6, 9]
    assert refused_for(fight, Move(bird, (0, 0, 17))) == "too-far"
    assert FiveFootStep(bird, (0, 0, 1)) in fight.legal()
    fight.do(Run(bird, (16, 0, 8)))
    assert fight.position(bird) == (16, 0, 8)


def test_a_walker_goes_neither_up_nor_down():
    fight, one = mover(WALKER, foe=(5, 0, 3))
    for kind in (Move, Run, FiveFootStep):
        assert refused_for(fight, kind(one, (0, 0, 1))) == "cannot-fly"
        assert fight.refusal(kind(one, (0, 0, -1)))
    assert refused_for(fight, Charge(one, fight.creatures[-1])) == "charge-blocked"


def test_a_flier_charges_up_to_a_foe_in_the_air():
    fight, bird = mover(BIRD, foe=(5, 0, 3))
    assert only(fight.do(Charge(bird, fight.creatures[-1])), AttackRolled).bonus.value == 2
    assert fight.position(bird) == (4, 0, 3)


@pytest.mark.parametrize(("speed", "crosses"), [(WALKER, False), (BIRD, True), (HEN, True)])
def test_only_wings_cross_a_chasm_however_one_moves(speed, crosses):
    fight, one = mover(speed, ".cc....", foe=(6, 0))
    for action in (Move(one, (4, 0)), Run(one, (4, 0)), FiveFootStep(one, (1, 0)), Charge(one, fight.creatures[-1])):
        refusal = fight.refusal(action)
        assert (refusal is None) == crosses
        assert crosses or refusal.rule in ("d20.speed", "d20.charge")
    assert ((4, 0) in fight.reachable(one)) == crosses


def test_a_slow_flier_walks_unless_its_wings_save_a_move():
    fight, hen = mover(HEN, ".www" + "." * 6, "c" * 10)
    assert cost(fight, Move(hen, (4, 0))) == "move"
    assert cost(fight, Move(hen, (9, 0))) == "move"


def test_a_flier_finds_its_way_down_a_chasm_and_out_again():
    fight, bird = mover(BIRD, "....c....")
    fight.do(Move(bird, (4, 0, -4)))
    next_turn_of(fight, bird)
    assert fight.route(Move(bird, (8, 0))).cost == 8


def test_a_big_creature_strides_over_a_crack_that_it_could_not_fly_down():
    for gap, crosses in [("c.", True), ("cc", False)]:
        fight, ogre = mover(WALKER, *[f"..{gap}..."] * 2, size="large")
        assert ((5, 0) in fight.reachable(ogre)) == crosses
        fight.add(ogre, BIRD)
        assert (fight.refusal(Move(ogre, (2, 0, -1))) is None) != crosses


def test_water_quarters_a_walkers_pace_and_stops_a_run_a_step_and_a_charge():
    fight, one = mover(WALKER, ".ww....", foe=(6, 0))
    assert fight.reachable(one) == {(1, 0): 4, (2, 0): 8, (3, 0): 9, (4, 0): 10, (5, 0): 11}
    for action in (Run(one, (5, 0)), FiveFootStep(one, (1, 0)), Charge(one, fight.creatures[-1])):
        assert refused_for(fight, action) == "hindered"


@pytest.mark.parametrize(("speed", "farthest"), [(FISH, 16), (OTTER, 16), (PADDLER, 6)])
def test_a_swimmer_goes_through_water_at_its_swim_speed(speed, farthest):
    fight, one = mover(speed, "w" * 20)
    assert max(fight.reachable(one)) == (farthest, 0)
    assert fight.refusal(Move(one, (farthest + 1, 0)))
    assert not any(map(fight.refusal, [Move(one, (farthest, 0)), FiveFootStep(one, (1, 0)), Run(one, (12, 0))]))


def test_a_slow_swimmer_is_no_faster_in_water_for_starting_on_land():
    for speed, squares in [(PADDLER, 5), (OTTER, 3)]:
        fight, one = mover(speed, ".ww.")
        assert fight.reachable(one)[3, 0] == squares


@pytest.mark.parametrize(("speed", "lands"), [(FISH, False), (OTTER, True)])
def test_only_a_swimmer_with_legs_leaves_the_water(speed, lands):
    fight, one = mover(speed, "ww.w...", foe=(6, 0))
    for action in (Move(one, (2, 0)), Move(one, (3, 0)), Charge(one, fight.creatures[-1])):
        assert (fight.refusal(action) is None) == lands
    assert ((2, 0) in fight.reachable(one)) == lands


def test_a_burrower_passes_under_a_wall_and_is_out_of_sight_and_reach_below():
    fight, mole = mover(MOLE, "..#...", foe=(5, 0))
    foe = fight.creatures[-1]
    assert fight.refusal(Move(mole, (4, 0)))
    assert cost(fight, Move(mole, (4, 0, -1))) == "move"
    assert "seen" not in (fight.awareness(foe, mole), fight.awareness(mole, foe))
    next_turn_of(fight, foe)
    fight.force_dice(19, 90)
    assert not of(fight.do(Attack(foe, at=(4, 0, -1))), Damaged)
    next_turn_of(fight, mole)
    assert refused_for(fight, Move(mole, (2, 0))) == "no-room"
    fight.do(Move(mole, (3, 0)))
    assert fight.awareness(foe, mole) == "seen"


@pytest.mark.parametrize("symbol", "Fwc")
def test_force_water_and_chasms_stop_a_burrower(symbol):
    fight, mole = mover(MOLE, f"..{symbol}..")
    assert refused_for(fight, Move(mole, (4, 0, -1))) == "no-route"


def test_a_burrower_has_to_dive_before_a_thin_wall():
    fight, mole = mover(MOLE, "....", walls=[((1, 0), (1, 1))])
    assert fight.refusal(Move(mole, path=((1, 0, 0), (2, 0, -1))))
    assert not fight.refusal(Move(mole, path=((0, 0, -1), (1, 0, -1), (2, 0, 0))))


@pytest.mark.parametrize(
    ("speed", "size", "to", "presses"),
    [
        (WALKER, "medium", (4, 0), 1),
        (WALKER, "large", (4, 0), 1),
        (BIRD, "medium", (4, 0), 0),
        (BIRD, "medium", (2, 0), 1),
        (BIRD, "medium", (2, 0, 1), 0),
        (MOLE, "medium", (4, 0, -1), 0),
    ],
)
def test_a_plate_goes_off_once_under_whoever_treads_or_lands_on_it(speed, size, to, presses):
    fight, one = mover(speed, "..^...", "......" if size == "large" else "######", size=size)
    fight.set_environment(Environment(plates=Spell("darts", 1, (Damage("5"),))))
    events = fight.do(Move(one, to))
    assert len(of(events, PlatePressed)) == presses
    assert [event.amount for event in of(events, Damaged)] == [5] * presses


def test_a_deadly_plate_ends_the_move():
    fight, one = mover(WALKER, "..^...")
    fight.set_environment(Environment(plates=Spell("blade", 1, (Kill(),))))
    fight.do(Move(one, (5, 0)))
    assert fight.position(one) == (2, 0)


@pytest.mark.parametrize("size", ["medium", "large"])
@pytest.mark.parametrize(
    ("speed", "traits"),
    [*((speed, ()) for speed in (WALKER, BIRD, HEN, OTTER, PADDLER)), (WALKER, [Incorporeal()]), (WALKER, [Gaseous()])],
)
def test_the_reachable_squares_are_those_where_a_move_can_end(speed, traits, size):
    dice = random.Random(f"{speed}{traits}{size}")
    rows = ["".join(dice.choices(".wc~#F+", (9, 5, 3, 1, 1, 1, 1), k=7)) for _ in range(5)]
    ground = "ww" if speed.swim else ".."
    fight, one = mover(speed, *(ground + row for row in rows), traits=traits, size=size)
    moves = [Move(one, (x, y)) for x in range(9) for y in range(5)]
    assert fight.reachable(one) == {move.to: fight.route(move).cost for move in moves if not fight.refusal(move)}


@pytest.mark.parametrize(("size", "depth"), [("medium", -1), ("large", -2)])
def test_a_burrower_dives_its_own_height_to_pass_under_a_wall(size, depth):
    fight, mole = mover(Speed(6, burrow=8), *["....#....."] * 2, size=size)
    path = fight.route(Move(mole, (8, 0, -1))).path
    assert [z for x, _, z in path if x == 4] == [depth]
    assert path[-1] == (8, 0, -1)


def test_a_big_burrower_can_squeeze_along_a_passage_before_it_dives():
    fight, mole = mover(Speed(6, burrow=8), "......", "..##..", size="large")
    fight.do(Move(mole, path=((1, 0, 0), (2, 0, 0), (3, 0, 0), (4, 0, 0), (4, 0, -1))))
    assert fight.position(mole) == (4, 0, -1)
