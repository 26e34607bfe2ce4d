import pytest
from arena import arena, dummy, next_turn_of, of, only, start

from stonegaze import Attack, Drop, IllegalActionError, Move, Sniff
from stonegaze.components import Environment, Invisible, Item, MaskingOdor, Odor, Position, Scent, Speed, Wind
from stonegaze.events import AttackRolled, AwarenessChanged, NoticeRolled, Perceived

OBLIVIOUS = {"listen": -50, "spot": -50}
FIELD = ("." * 40,) * 14


def hunt(at, *traits, rows=FIELD, walls=(), environment=None, **fields):
    """A hound at (0, 0), whose turn it is, with only its nose to find an invisible foe."""
    fight = arena(*rows, walls=walls)
    fight.set_environment(environment or Environment())
    hound = fight.spawn(dummy(Scent(), name="Hound", skills=OBLIVIOUS, **fields), at=(0, 0), side="pack")
    prey = fight.spawn(dummy(Invisible(), *traits, name="Prey"), at=at, side="prey")
    start(fight)
    return fight, hound, prey


@pytest.mark.rule("scent.range", "scent.presence-only", "invisibility.scent-works")
def test_scent_says_that_something_is_within_6_squares_but_not_where():
    fight, hound, prey = hunt((7, 0))
    assert (fight.awareness(hound, prey), fight.view("pack").hints) == ("unaware", ())
    events = fight.do(Move(hound, to=(1, 0)))
    known, view = fight.awareness(hound, prey), fight.view("pack")
    assert (known, known.rule, known.at, known.heading) == ("presence", "scent.presence-only", None, None)
    assert [(h.observer, h.level, h.origin, h.heading, h.name) for h in view.hints] == [
        (hound, "presence", (1, 0), None, None)
    ]
    assert [figure.id for figure in view.creatures] == [hound]
    assert "Hound senses that something is near." in fight.log(events, side="pack")
    assert not of(events, NoticeRolled)
    assert fight.view("prey").hints == ()


@pytest.mark.parametrize("who_moves", ["hound", "prey"])
def test_a_smell_comes_and_goes_within_one_move_of_either_creature(who_moves):
    fight, _, prey = hunt((7, 0))
    if who_moves == "prey":
        next_turn_of(fight, prey)
    events = fight.do(Move(fight.current, path=((1, 0), (0, 0)) if who_moves == "hound" else ((6, 0), (7, 0))))
    assert [event.level for event in of(events, AwarenessChanged)] == ["presence", "unaware"]
    assert fight.view("pack").hints == ()


@pytest.mark.parametrize(
    ("at", "toward", "level"),
    [
        ((6, 6), (-1, 0), "presence"),
        ((6, 7), (-1, 0), "unaware"),
        ((3, 3), (1, 0), "unaware"),
        ((3, 4), (1, 0), "presence"),
        ((12, 0), (-1, -1), "presence"),
        ((6, 0), (0, 1), "presence"),
        ((7, 0), (0, -1), "unaware"),
    ],
)
def test_wind_counts_up_to_45_degrees_off_its_line(at, toward, level):
    fight, hound, prey = hunt(at)
    fight.set_environment(Environment(wind=Wind(toward)))
    assert fight.awareness(hound, prey) == level


@pytest.mark.rule("scent.direction")
def test_sniffing_takes_a_move_action_and_gives_the_direction_until_the_source_moves():
    fight, hound, prey = hunt((3, 3))
    events = fight.do(Sniff(hound))
    (hint,) = fight.view("pack").hints
    assert (hint.level, hint.rule, hint.origin, hint.heading) == ("direction", "scent.direction", (0, 0), (1, 1))
    assert fight.awareness(hound, prey).at is None
    assert "Hound senses something to the south-east." in fight.log(events, side="pack")
    assert fight.view("pack").actions_left >= {"standard"}
    fight.do(Sniff(hound))
    assert fight.refusal(Sniff(hound))
    next_turn_of(fight, prey)
    fight.do(Move(prey, to=(4, 3)))
    assert fight.awareness(hound, prey) == "presence"


def test_sniffing_reaches_as_far_as_the_smell_carries_and_no_farther():
    for x, level in ((36, "direction"), (37, "unaware")):
        fight, hound, prey = hunt((x, 0), Odor("overpowering"), environment=Environment(wind=Wind((-1, 0))))
        assert Sniff(hound) in fight.legal()
        fight.do(Sniff(hound))
        assert fight.awareness(hound, prey) == level


def test_the_order_of_the_directions_does_not_tell_which_creature_is_where():
    bearings = []
    for first, second in (((4, 0), (0, 4)), ((0, 4), (4, 0))):
        fight, hound, _ = hunt(first)
        fight.spawn(dummy(Invisible()), at=second, side="prey")
        bearings.append([event.bearing for event in of(fight.do(Sniff(hound)), Perceived)])
    assert bearings[0] == bearings[1]
    assert sorted(bearings[0]) == ["east", "south"]


def test_a_creature_without_scent_cannot_sniff():
    fight, _, prey = hunt((3, 0))
    next_turn_of(fight, prey)
    assert Sniff(prey) not in fight.legal()
    with pytest.raises(IllegalActionError) as caught:
        fight.do(Sniff(prey))
    assert caught.value.rule == "scent.direction"


@pytest.mark.rule("scent.pinpoint-adjacent")
def test_the_source_is_pinpointed_within_1_square_and_keeps_its_miss_chance():
    fight, hound, prey = hunt((2, 1))
    assert fight.awareness(hound, prey) == "presence"
    fight.do(Move(hound, to=(1, 0)))
    known = fight.awareness(hound, prey)
    assert (known, known.at, fight.view("pack").hints) == ("located", (2, 1, 0), ())
    assert only(fight.do(Attack(hound, prey)), AttackRolled).miss_chance == 50
    fight.add(prey, Position(4, 1))
    assert fight.awareness(hound, prey) == "presence"
    assert fight.view("pack").last_seen == ((2, 1),)


@pytest.mark.parametrize(
    ("rows", "level"),
    [
        ((".#.", ".#.", "..."), "presence"),
        ((".#.", ".#.", ".#.", "..."), "unaware"),
        ((".+.",), "presence"),
        ((".g.",), "unaware"),
    ],
)
def test_a_smell_goes_6_squares_round_corners_and_under_doors(rows, level):
    fight, hound, prey = hunt((2, 0), rows=rows)
    assert fight.awareness(hound, prey) == level


def test_a_neighbor_behind_a_thin_wall_is_not_pinpointed():
    fight, hound, prey = hunt((1, 0), walls=[((1, 0), (1, 2), "wall")])
    assert fight.awareness(hound, prey) == "presence"


def test_nothing_is_smelled_in_a_vacuum_under_the_ground_or_in_sleep():
    fight, hound, prey = hunt((3, 0), environment=Environment(vacuum=True))
    assert fight.awareness(hound, prey) == "unaware"
    fight, hound, prey = hunt((3, 0))
    fight.spawn(dummy(speed=Speed(burrow=2)), at=(0, 1, -1), side="prey")
    assert len(fight.view("pack").creatures) == 1
    fight.apply(hound, "asleep")
    assert fight.awareness(hound, prey) == "unaware"


@pytest.mark.parametrize("row", [".#w", "w#.", "w#w"])
@pytest.mark.parametrize(
    ("subtypes", "level"),
    [pytest.param((), "unaware", marks=pytest.mark.rule("scent.water")), (("Aquatic",), "presence")],
)
def test_only_an_aquatic_creature_smells_through_water(row, subtypes, level):
    fight, hound, prey = hunt((2, 0), rows=(row, ".#.", "..."), subtypes=subtypes)
    assert fight.awareness(hound, prey) == level


@pytest.mark.rule("scent.masking")
def test_a_masking_odor_hides_whoever_is_within_its_radius():
    fight, hound, prey = hunt((3, 0))
    pepper = fight.spawn(dummy(MaskingOdor(radius=4)), at=(8, 0), side="prey")
    assert fight.awareness(hound, prey) == "presence"
    fight.add(pepper, Position(7, 0))
    assert fight.awareness(hound, prey) == "unaware"
    fight.do(Sniff(hound))
    assert fight.awareness(hound, prey) == "unaware"
    fight.despawn(pepper)
    assert fight.awareness(hound, prey) == "presence"


def test_pepper_left_on_the_floor_masks_too():
    fight, hound, prey = hunt((3, 0))
    fight.give(hound, Item(name="pepper", grants=(MaskingOdor(radius=3),)))
    fight.do(Drop(hound, "pepper"))
    assert fight.awareness(hound, prey) == "unaware"
    fight.add(prey, Position(4, 0))
    assert fight.awareness(hound, prey) == "presence"


@pytest.mark.parametrize(
    ("met_at", "name"), [pytest.param(6, "Prey", marks=pytest.mark.rule("scent.familiar-odors")), (7, None)]
)
def test_a_smell_is_named_with_no_check_once_its_owner_was_seen_and_smelled(met_at, name):
    fight, hound, prey = hunt((met_at, 0))
    fight.remove(prey, Invisible)
    next_turn_of(fight, hound)
    fight.add(prey, Invisible())
    events = fight.add(prey, Position(5, 0))
    assert [(hint.level, hint.name) for hint in fight.view("pack").hints] == [("presence", name)]
    events += fight.do(Sniff(hound))
    assert [(hint.level, hint.name) for hint in fight.view("pack").hints] == [("direction", name)]
    assert not of(events, NoticeRolled)


@pytest.mark.parametrize(
    ("dx", "dy", "smelt"), [(6, 6, True), (6, -6, True), (7, 0, True), (5, 6, False), (5, -6, False)]
)
@pytest.mark.parametrize("way", [1, -1])
def test_downwind_takes_in_45_degrees_to_each_side(dx, dy, smelt, way):
    fight = arena(*FIELD)
    fight.set_environment(Environment(wind=Wind((way, 0), "light")))
    hound = fight.spawn(dummy(Scent(), skills=OBLIVIOUS), at=(20 + way * dx, 7 + dy), side="pack")
    prey = fight.spawn(dummy(Invisible()), at=(20, 7), side="prey")
    start(fight)
    assert fight.awareness(hound, prey) == ("presence" if smelt else "unaware")
