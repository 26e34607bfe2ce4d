"""Walking, squeezing, flying, and the other ways of getting about."""

from fractions import Fraction

import pytest
from arena import CLUB, arena, dummy, next_turn_of, of, only, start
from readings import sheet_of, why

from stonegaze import (
    Attack,
    Charge,
    DropProne,
    FiveFootStep,
    Grid,
    IllegalActionError,
    InvalidValueError,
    Move,
    Run,
    StandUp,
    TotalDefense,
    Withdraw,
)
from stonegaze.components import Abilities, Feat, Inflict, Invisible, Modifier, Rider, Speed, Squeezing, Weapon
from stonegaze.events import (
    ActionBegun,
    AttackRolled,
    Bumped,
    CheckRolled,
    OpportunityTaken,
    RouteTaken,
    Stepped,
)

CORRIDOR = "." * 30
BIRD = dummy(speed=Speed(land=2, fly=8))
NIMBLE = dummy(Feat("combat reflexes"), abilities=Abilities(dex=18))


def scene(*rows, mover=None, at=(0, 0), foes=(), foe=None, friends=(), walls=()):
    """The mover is creature 1, and it is its turn. The foes come next."""
    fight = arena(*rows, walls=walls)
    ids = [fight.spawn(mover or dummy(), at=at, side="a")]
    ids += [fight.spawn(foe or dummy(), at=place, side="b") for place in foes]
    ids += [fight.spawn(dummy(), at=place, side="a") for place in friends]
    start(fight, *ids)
    return fight


def cost(fight, action):
    return only(fight.do(action), RouteTaken).squares


def attackers(events):
    return [event.attacker for event in of(events, OpportunityTaken)]


def foe_whose_blow_leaves(condition):
    return dummy(attacks=(Weapon("staff", "1", riders=(Rider(Inflict(condition)),)),))


@pytest.mark.rule("d20.speed")
@pytest.mark.parametrize(
    ("speed", "armor", "pace"),
    [(6, None, 6), (6, "chain shirt", 6), (6, "chainmail", 4), (6, "full plate", 4), (4, "full plate", 3)],
)
def test_a_move_action_covers_the_speed_that_armor_leaves(speed, armor, pace):
    fight = scene(CORRIDOR, mover=dummy(speed=Speed(land=speed)))
    if armor:
        fight.give(1, armor, "worn")
    assert why(fight, Move(1, (2 * pace + 1, 0))) == "too-far"
    assert max(fight.reachable(1)) == (2 * pace, 0)
    assert only(fight.do(Move(1, (pace + 1, 0))), ActionBegun).cost == "double move"
    next_turn_of(fight, 1)
    assert only(fight.do(Move(1, (1, 0))), ActionBegun).cost == "move"
    assert why(fight, Move(1, (pace + 2, 0))) == "too-far"


@pytest.mark.rule("d20.diagonals")
@pytest.mark.parametrize(("to", "squares"), [((1, 1), 1), ((2, 2), 3), ((3, 3), 4), ((4, 4), 6), ((7, 3), 8)])
def test_diagonals_cost_one_and_two_in_turn(to, squares):
    fight = scene()
    assert fight.reachable(1)[to] == cost(fight, Move(1, to)) == squares


def test_a_move_needs_somewhere_to_go_and_an_unbroken_path():
    fight = scene("..#.")
    assert why(fight, Move(1)) == "no-destination"
    assert why(fight, Move(1, (0, 0))) == "already-there"
    assert why(fight, Move(1, (2, 0))) == "no-room"
    assert why(fight, Move(1, (3, 0))) == "no-route"
    assert why(fight, Move(1, path=((3, 0),))) == why(fight, Move(1, (3, 0), ((1, 0),))) == "broken-path"
    with pytest.raises(InvalidValueError):
        fight.do(Move(1, (4, 0)))


@pytest.mark.rule("d20.corners")
@pytest.mark.parametrize(("rows", "walls"), [((".#", ".."), ()), (("..", ".."), [((1, 0), (1, 1))])])
def test_no_step_cuts_the_corner_of_a_wall(rows, walls):
    fight = scene(*rows, walls=walls)
    assert why(fight, Move(1, path=((1, 1),))) == why(fight, FiveFootStep(1, (1, 1))) == "cuts-corner"
    assert [step.cell for step in of(fight.do(Move(1, (1, 1))), Stepped)] == [(0, 1), (1, 1)]


def test_a_step_may_cut_between_creatures():
    assert cost(scene(foes=[(1, 0), (0, 1)]), Move(1, (1, 1))) == 1


@pytest.mark.rule("d20.occupied-squares")
def test_an_ally_can_be_passed_but_not_joined():
    fight = scene(CORRIDOR, friends=[(1, 0)])
    assert why(fight, Move(1, (1, 0))) == "occupied"
    assert (1, 0) not in fight.reachable(1)
    assert cost(fight, Move(1, (2, 0))) == 2


@pytest.mark.rule("d20.occupied-squares")
def test_a_foe_bars_the_way_until_it_is_helpless():
    fight = scene(CORRIDOR, foes=[(1, 0)])
    fight.apply(2, "stunned")
    assert why(fight, Move(1, (2, 0))) == "no-route"
    assert why(fight, Move(1, path=((1, 0), (2, 0)))) == "foe-in-the-way"
    fight.apply(2, "asleep")
    assert cost(fight, Move(1, (2, 0))) == cost(fight, Move(1, (1, 0))) + 1


@pytest.mark.rule("d20.occupied-squares")
@pytest.mark.parametrize(("size", "refusal"), [("small", None), ("medium", "no-route")])
def test_a_foe_three_sizes_apart_can_be_passed(size, refusal):
    fight = scene(*[CORRIDOR] * 3, mover=dummy(size=size), foes=[(1, 0)], foe=dummy(size="huge"))
    assert why(fight, Move(1, (4, 0))) == refusal
    assert why(fight, Move(1, (2, 0))) == "occupied"


@pytest.mark.rule("d20.occupied-squares")
@pytest.mark.parametrize("way_in", [Move, FiveFootStep])
def test_a_tiny_creature_attacks_from_its_foes_square_and_provokes_on_the_way_in(way_in):
    fight = scene(mover=dummy(size="tiny"), foes=[(1, 0)], foe=NIMBLE)
    assert why(fight, Attack(1, 2)) == "out-of-reach"
    assert attackers(fight.do(way_in(1, (1, 0)))) == [2]
    assert only(fight.do(Attack(1, 2)), AttackRolled).distance == 0


def test_a_tiny_creature_provokes_once_in_a_move_through_a_foe():
    fight = scene(CORRIDOR, mover=dummy(size="tiny"), foes=[(1, 0)], foe=NIMBLE)
    assert attackers(fight.do(Withdraw(1, (4, 0)))) == [2]


@pytest.mark.rule("d20.occupied-squares")
@pytest.mark.parametrize(("friends", "stop"), [([], (2, 0)), ([(2, 0)], (1, 0))])
def test_bumping_into_the_unseen_locates_it_and_ends_the_move_on_a_free_square(friends, stop):
    fight = scene(CORRIDOR, foes=[(3, 0)], foe=dummy(Invisible(), attacks=()), friends=friends)
    assert fight.reachable(1) == scene(CORRIDOR, friends=friends).reachable(1)
    assert only(fight.do(Move(1, (5, 0))), Bumped).other == 2
    assert (fight.position(1), fight.awareness(1, 2)) == (stop, "located")


@pytest.mark.parametrize(("condition", "stop"), [("stunned", (0, 0)), ("prone", (0, 0)), ("asleep", (1, 0))])
def test_a_walker_stopped_in_an_allys_square_falls_back_unless_it_is_helpless(condition, stop):
    fight = scene(foes=[(2, 1)], foe=foe_whose_blow_leaves(condition), friends=[(1, 0)])
    fight.force_dice(19)
    fight.do(Move(1, path=((1, 0), (2, 0), (3, 0))))
    assert fight.position(1) == stop


@pytest.mark.rule("d20.difficult-terrain")
@pytest.mark.parametrize(("path", "squares"), [([(1, 0)], 2), ([(1, 1)], 3), ([(1, 1), (2, 2)], 6), ([(0, 1)], 1)])
def test_difficult_terrain_costs_double_to_enter(path, squares):
    fight = scene("~~~", ".~~", "~~~")
    assert why(fight, Run(1, (2, 0))) == "hindered"
    assert cost(fight, Move(1, path=tuple(path))) == squares


@pytest.mark.rule("d20.difficult-terrain", "d20.squeezing")
def test_hindrances_multiply():
    assert cost(scene("..~..", mover=dummy(size="large"), at=(1, 0)), Move(1, (2, 0))) == 4


def test_a_route_goes_round_difficult_terrain_and_a_flier_over_it():
    rows = ".~~~.", "....."
    assert cost(scene(*rows), Move(1, (4, 0))) == 5
    assert cost(scene(*rows, mover=BIRD), Move(1, (4, 0))) == 4


@pytest.mark.rule("d20.minimum-move")
@pytest.mark.parametrize("mover", [dummy(speed=Speed(land=1)), dummy(Modifier("speed", -6))])
def test_the_slowest_go_one_square_as_a_full_round_action_that_provokes(mover):
    fight = scene("...", ".~.", "...", mover=mover, foes=[(0, 1)])
    assert why(fight, Move(1, (2, 2))) == "too-far"
    assert fight.reachable(1)[1, 1] == 3
    events = fight.do(Move(1, (1, 1)))
    assert (only(events, ActionBegun).cost, attackers(events), fight.position(1)) == ("full-round", [2], (1, 1))


def test_a_creature_without_a_speed_has_no_minimum_move():
    fight = scene(mover=dummy(speed=Speed(land=0)))
    assert (why(fight, Move(1, (1, 0))), fight.reachable(1)) == ("too-far", {})


@pytest.mark.rule("d20.space-and-reach")
@pytest.mark.parametrize(
    ("size", "side", "reaches"),
    [
        ("small", 1, (1, 1)),
        ("medium", 1, (1, 1)),
        ("large", 2, (2, 1)),
        ("huge", 3, (3, 2)),
        ("gargantuan", 4, (4, 3)),
        ("colossal", 6, (6, 4)),
    ],
)
def test_size_and_shape_give_space_and_reach(size, side, reaches):
    for shape, reach in zip(("tall", "long"), reaches, strict=True):
        fight = scene(mover=dummy(size=size, shape=shape), foes=[(side + reach - 1, 0), (side + reach, 0)])
        assert (why(fight, Attack(1, 2)), why(fight, Attack(1, 3))) == (None, "out-of-reach")
        with pytest.raises(IllegalActionError, match="already someone"):
            fight.spawn(dummy(), at=(side - 1, side - 1), side="a")
        fight.spawn(dummy(), at=(0, side), side="a")


@pytest.mark.rule("d20.squeezing")
@pytest.mark.parametrize("gap", [1, 2, 3])
@pytest.mark.parametrize("thin", [True, False])
@pytest.mark.parametrize("upright", [True, False])
def test_an_ogre_gets_through_a_one_square_doorway_both_ways(gap, thin, upright):
    def turned(x, y):
        return (x, y) if upright else (y, x)

    blocks = set() if thin else {turned(3, y) for y in range(7) if y != gap}
    rows = ["".join(".#"[(x, y) in blocks] for x in range(7)) for y in range(7)]
    walls = [(turned(3, 0), turned(3, gap)), (turned(3, gap + 1), turned(3, 7))] if thin else []
    fight = scene(*rows, mover=dummy(size="large"), at=turned(0, 2), walls=walls)
    for goal in (turned(5, 2), turned(0, 2)):
        assert turned(3, gap) in [step.cell for step in of(fight.do(Move(1, goal)), Stepped)]
        assert (fight.position(1), fight.get(1, Squeezing)) == (goal, None)
        next_turn_of(fight, 1)


@pytest.mark.rule("d20.squeezing")
def test_squeezing_costs_double_and_four_points_of_attack_and_armor_class():
    fight = scene("......", "..####", mover=dummy(size="large"), foes=[(5, 0)], foe=dummy(attacks=()))
    assert fight.sheet(1)["ac"] == 9
    assert cost(fight, Move(1, (3, 0))) == 6
    assert (fight.sheet(1)["ac"], fight.view().creatures[0].space) == (5, 1)
    assert only(fight.do(Attack(1, 2)), AttackRolled).bonus.value == -5


@pytest.mark.parametrize(("width", "refusal"), [(1, "no-room"), (2, None)])
def test_a_gap_must_be_half_as_wide_rounded_up(width, refusal):
    fight = scene(*["........"] * width, *["...#####"] * (3 - width), mover=dummy(size="huge"))
    assert why(fight, Move(1, (4, 0))) == refusal


@pytest.mark.rule("d20.five-foot-step")
def test_a_five_foot_step_is_free_and_safe_but_the_turns_only_movement():
    fight = scene(foes=[(1, 0)])
    assert why(fight, FiveFootStep(1, (0, 2))) == "one-square-only"
    assert not attackers(fight.do(FiveFootStep(1, (1, 1))))
    assert "full-round" in fight.view().actions_left
    assert why(fight, FiveFootStep(1, (1, 2))) == "already-moved"
    assert {why(fight, way(1, (1, 4))) for way in (Move, Run, Withdraw)} == {"already-stepped"}
    assert fight.reachable(1) == {}
    next_turn_of(fight, 1)
    fight.do(Move(1, (1, 2)))
    assert why(fight, FiveFootStep(1, (1, 3))) == "already-moved"


@pytest.mark.rule("d20.five-foot-step")
def test_there_is_no_five_foot_step_into_difficult_terrain_or_at_a_crawl():
    fight = scene("~~", "..")
    assert (why(fight, FiveFootStep(1, (1, 0))), why(fight, FiveFootStep(1, (0, 1)))) == ("hindered", None)
    fight.do(DropProne(1))
    assert why(fight, FiveFootStep(1, (0, 1))) == "hindered"


@pytest.mark.rule("d20.run")
@pytest.mark.parametrize(("armor", "limit"), [("leather armor", 24), ("chainmail", 16), ("full plate", 12)])
def test_a_run_covers_four_times_the_speed_or_three_in_heavy_armor(armor, limit):
    fight = scene(CORRIDOR)
    fight.give(1, armor, "worn")
    assert why(fight, Run(1, (limit + 1, 0))) == "too-far"
    assert only(fight.do(Run(1, (limit, 0))), ActionBegun).cost == "full-round"
    assert fight.position(1) == (limit, 0)


@pytest.mark.rule("d20.run")
def test_a_runner_goes_straight_and_has_no_dexterity_bonus_until_its_next_turn():
    fight = scene(".#.", "...", "...", mover=dummy(abilities=Abilities(dex=16)), foes=[(1, 2)])
    assert why(fight, Run(1, (2, 0))) == "no-room"
    assert only(fight.do(Run(1, (0, 2))), AttackRolled).ac.value == 10
    for armor_class in (10, 13):
        next_turn_of(fight, 2)
        assert only(fight.do(Attack(2, 1)), AttackRolled).ac.value == armor_class


@pytest.mark.rule("d20.charge")
@pytest.mark.parametrize(("x", "refusal"), [(2, "too-close-to-charge"), (3, None), (13, None), (14, "too-far")])
def test_a_charge_covers_from_two_squares_to_twice_the_speed(x, refusal):
    fight = scene(foes=[(x, 0)])
    assert why(fight, Charge(1, 2)) == refusal
    if not refusal:
        assert only(fight.do(Charge(1, 2)), ActionBegun).cost == "full-round"
        assert fight.position(1) == (x - 1, 0)


@pytest.mark.rule("d20.charge")
def test_a_charge_is_one_attack_at_plus_two_for_two_points_of_armor_class_until_the_next_turn():
    fight = scene(mover=dummy(base_attack=6), foes=[(5, 3)], foe=dummy(ac=20))
    assert fight.odds(Charge(1, 2)).expected_events(AttackRolled, "hit", "critical") == Fraction(9, 20)
    assert only(fight.do(Charge(1, 2)), AttackRolled).bonus.value == 8
    assert fight.position(1) == (4, 2)
    for armor_class in (8, 10):
        next_turn_of(fight, 2)
        assert only(fight.do(Attack(2, 1)), AttackRolled).ac.value == armor_class


def test_a_charge_stops_where_its_weapon_first_reaches():
    fight = scene(mover=dummy(attacks=(CLUB, Weapon("pike", "1d8", qualities=("reach",)))), foes=[(5, 0)])
    assert fight.route(Charge(1, 2)).path[-1] == (4, 0, 0)
    fight.do(Charge(1, 2, weapon="pike"))
    assert fight.position(1) == (3, 0)


@pytest.mark.rule("d20.charge")
def test_a_charge_needs_a_clear_lane_and_a_visible_foe():
    assert why(scene("..~..", foes=[(4, 0)]), Charge(1, 2)) == "hindered"
    assert why(scene("..p..", foes=[(4, 0)]), Charge(1, 2)) == "charge-blocked"
    fight = scene(".....", foes=[(4, 0)], friends=[(1, 0)])
    assert why(fight, Charge(1, 2)) == "charge-blocked"
    fight.apply(3, "asleep")
    assert why(fight, Charge(1, 2)) is None
    fight.add(2, Invisible())
    assert why(fight, Charge(1, 2)) == "must-see"


def test_an_unarmed_charge_provokes_like_any_unarmed_attack():
    fight = scene(foes=[(4, 0)])
    assert only(fight.do(Charge(1, 2, weapon="unarmed strike")), OpportunityTaken).provoked_by == "unarmed attack"


@pytest.mark.rule("d20.withdraw", "d20.opportunity-triggers")
def test_withdrawing_is_a_double_move_whose_first_square_is_safe():
    fight = scene(CORRIDOR, at=(1, 0), foes=[(0, 0)])
    assert (attackers(fight.do(Move(1, (2, 0)))), why(fight, Withdraw(1, (3, 0)))) == ([2], "no-full-round-left")
    fight = scene(CORRIDOR, at=(1, 0), foes=[(0, 0)])
    assert why(fight, Withdraw(1, (14, 0))) == "too-far"
    assert not attackers(fight.do(Withdraw(1, (13, 0))))


@pytest.mark.rule("d20.withdraw")
@pytest.mark.parametrize("foe", [dummy(reach=2), dummy(Invisible())])
def test_withdrawing_is_no_guard_against_long_reach_or_the_unseen(foe):
    assert attackers(scene(at=(1, 0), foes=[(0, 0)], foe=foe).do(Withdraw(1, (6, 0)))) == [2]


@pytest.mark.rule("d20.withdraw", "d20.run", "d20.charge")
@pytest.mark.parametrize("condition", ["blinded", "prone"])
def test_the_blinded_and_the_prone_neither_withdraw_run_nor_charge(condition):
    fight = scene(foes=[(3, 0)])
    fight.apply(1, condition)
    assert {why(fight, action) for action in (Withdraw(1, (0, 1)), Run(1, (0, 1)), Charge(1, 2))} == {"not-while"}


@pytest.mark.rule("condition.prone", "condition.prone-stand-up")
def test_standing_up_is_a_move_action_that_provokes_while_still_prone():
    fight = scene(foes=[(1, 0)])
    assert why(fight, StandUp(1)) == "not-prone"
    fight.do(DropProne(1))
    events = fight.do(StandUp(1))
    assert (only(events, ActionBegun).cost, only(events, AttackRolled).ac.value) == ("move", 6)
    assert (fight.sheet(1)["conditions"], why(fight, TotalDefense(1))) == ([], None)


def test_the_prone_crawl_a_square_per_move_action():
    fight = scene(CORRIDOR)
    fight.do(DropProne(1))
    assert why(fight, Move(1, (3, 0))) == "too-far"
    fight.do(Move(1, (2, 0)))
    assert fight.position(1) == (2, 0)


@pytest.mark.rule("d20.checks")
@pytest.mark.parametrize(("dice", "struck_by"), [((10, 12), []), ((10, 11), [3]), ((9, 1, 12), [2])])
def test_tumbling_past_is_dc_15_and_two_more_for_each_further_foe(dice, struck_by):
    fight = scene(mover=dummy(skill_ranks={"tumble": 5}), foes=[(1, 0), (1, 1)])
    assert fight.odds(Move(1, (0, 3), tumble=True)).expected_events(OpportunityTaken) == Fraction(9 + 11, 20)
    fight.force_dice(*dice)
    events = fight.do(Move(1, (0, 3), tumble=True))
    assert ([check.dc.value for check in of(events, CheckRolled)], attackers(events)) == ([15, 17], struck_by)


def test_tumbling_halves_speed_and_needs_training_and_light_armor():
    assert why(scene(), Move(1, (1, 0), tumble=True)) == "cannot-tumble"
    fight = scene(mover=dummy(skill_ranks={"tumble": 1}))
    assert (why(fight, Move(1, (6, 0), tumble=True)), why(fight, Move(1, (7, 0), tumble=True))) == (None, "too-far")
    fight.give(1, "hide armor", "worn")
    assert why(fight, Move(1, (1, 0), tumble=True)) == "cannot-tumble"


@pytest.mark.parametrize("foe", [(3, 0), (2, 3)])
def test_a_move_takes_the_safest_of_the_cheapest_routes(foe):
    fight = scene(at=(0, 1), foes=[foe])
    events = fight.do(Move(1, (6, 2)))
    assert (only(events, RouteTaken).squares, attackers(events)) == (6, [])


def test_half_a_square_that_rounds_away_is_spent_on_safety():
    fight = scene(foes=[(2, 0)])
    events = fight.do(Move(1, (2, 2)))
    assert (only(events, RouteTaken).squares, attackers(events)) == (3, [])


def test_a_whole_square_is_not_spent_on_safety():
    fight = scene(at=(0, 1), foes=[(2, 0)])
    assert fight.route(Move(1, (4, 1))).provokes == (((1, 1, 0), 2),)
    assert attackers(fight.do(Move(1, (4, 1)))) == [2]


@pytest.mark.parametrize(("to", "squares"), [((0, 0, 3), 3), ((4, 0, 2), 5), ((4, 4, 4), 7)])
def test_a_flier_pays_for_height(to, squares):
    assert why(scene(), Move(1, to)) == "cannot-fly"
    fight = scene(mover=BIRD)
    assert (cost(fight, Move(1, to)), fight.position(1)) == (squares, to)


@pytest.mark.parametrize("height", [1, 2])
def test_a_flier_rises_above_a_foe_and_lands_beyond_it(height):
    fight = scene(CORRIDOR, mover=BIRD, foes=[(1, 0)])
    fight.do(Move(1, (1, 0, height)))
    assert why(fight, Attack(1, 2)) == (None if height == 1 else "out-of-reach")
    assert why(fight, Move(1, (1, 0))) == "occupied"
    fight.do(Move(1, (3, 0)))
    assert fight.position(1) == (3, 0)


def test_a_slow_flier_hops_over_a_foe_at_its_flying_speed():
    fight = scene(CORRIDOR, mover=dummy(speed=Speed(land=6, fly=2)), foes=[(1, 0)])
    assert only(fight.do(Move(1, path=((1, 0, 1), (2, 0)))), ActionBegun).cost == "double move"


@pytest.mark.parametrize(("own", "its"), [("large", "medium"), ("medium", "large"), ("huge", "large")])
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_charge_from_any_side_stops_as_soon_as_the_foe_is_in_reach(own, its, way):
    sides, (dx, dy) = {"medium": 1, "large": 2, "huge": 3}, way
    foe_at = 9 + 8 * dx, 9 + 8 * dy
    fight = scene(*["." * 20] * 20, mover=dummy(size=own), at=(9, 9), foes=[foe_at], foe=dummy(size=its, attacks=()))
    fight.do(Charge(1, 2))
    x, y = fight.position(1)
    assert Grid.distance((x, y), foe_at, sides[own], sides[its]) == sides[own]  # a tall creature's reach
    assert (y if dx else x) == 9


def test_a_five_foot_step_is_offered_to_each_free_square_around():
    fight = scene("....", "..~.", "....", at=(1, 1), foes=[(0, 2)])
    assert {step.to for step in of(fight.legal(), FiveFootStep)} == {(0, 0), (1, 0), (2, 0), (0, 1), (1, 2), (2, 2)}


@pytest.mark.parametrize(
    ("row", "action", "sentence"),
    [
        (".~.", FiveFootStep(1, (1, 0)), "The going is too hard at (1, 0)."),
        (".c.", Move(1, path=((1, 0), (2, 0))), "Dummy cannot cross what lies at (1, 0)."),
        (".#.", Move(1, path=((1, 0), (2, 0))), "There is no room for Dummy at (1, 0)."),
    ],
)
def test_a_refused_move_names_the_square_at_fault(row, action, sentence):
    refusal = scene(row).refusal(action)
    assert (refusal.sentence, refusal.details["at"]) == (sentence, (1, 0))


def test_a_newcomer_for_which_there_is_no_room_is_refused_by_name():
    with pytest.raises(IllegalActionError, match="no room for Ogre"):
        scene("..#").spawn(dummy(name="Ogre"), at=(2, 0), side="b")


def test_the_sheet_gives_the_space_of_each_size_in_feet():
    feet = {"fine": 0.5, "diminutive": 1, "tiny": 2.5, "small": 5, "medium": 5}
    feet |= {"large": 10, "huge": 15, "gargantuan": 20, "colossal": 30}
    assert {size: sheet_of(dummy(size=size))["space_ft"] for size in feet} == feet
