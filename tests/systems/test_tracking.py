import pytest
from arena import arena, dummy, next_turn_of, of, only, start

from stonegaze import IllegalActionError, Move, Track
from stonegaze.components import Environment, Feat, Incorporeal, Invisible, MaskingOdor, Odor, Position, Scent, Speed
from stonegaze.events import NoticeRolled, TrailSought

NOSE = Scent(range=0)  # so that only the trail tells of the quarry
QUARRY = dummy(Invisible(), speed=Speed(land=20))


def chase(*traits, row="." * 20, quarry=(QUARRY,), move=None, walls=(), **fields):
    """It is the turn of a tracker at (0, 0), from whose side each quarry has just walked to (10, 0) or beyond."""
    fight = arena(row, row, walls=walls)
    skills = {"listen": -50, "spot": -50}
    tracker = fight.spawn(dummy(Feat("track"), *traits, name="Tracker", skills=skills, **fields), at=(0, 0), side="us")
    foes = [fight.spawn(foe, at=(18 - 2 * number, 0), side="them") for number, foe in enumerate(quarry)]
    start(fight)
    for number, foe in enumerate(foes):
        next_turn_of(fight, foe)
        fight.add(foe, Position(1, 0))
        fight.do(Move(foe, **(move or {"to": (9 + len(foes) - number, 0)})))
    next_turn_of(fight, tracker)
    return fight, tracker, foes[0]


def seek(fight, die=20):
    """The DC of the check, and where the trail led."""
    fight.force_dice(die)
    events = fight.do(Track(fight.current))
    return next((check.dc.value for check in of(events, NoticeRolled)), None), only(events, TrailSought).leads_to


@pytest.mark.rule("scent.tracking", "invisibility.scent-works")
def test_a_fresh_trail_is_followed_by_nose_on_a_survival_check_of_10():
    fight, tracker, quarry = chase(NOSE)
    assert seek(fight, 9) == (10, None)
    assert fight.view("us").last_seen == ()
    assert fight.refusal(Move(tracker, to=(3, 1)))
    next_turn_of(fight, tracker)
    fight.force_dice(10)
    events = fight.do(Track(tracker))
    assert only(events, NoticeRolled).name == "survival"
    assert fight.view("us").last_seen == ((10, 0),)
    assert fight.awareness(tracker, quarry) == "unaware"
    assert any("follows a trail" in line for line in fight.log(events, side="us"))


def test_a_failed_check_reads_like_no_trail_at_all():
    logs = []
    for quarry in (QUARRY, dummy(Invisible(), Incorporeal(), speed=Speed(land=20))):
        fight, tracker, _ = chase(NOSE, quarry=[quarry])
        fight.force_dice(1)
        logs.append(fight.log(fight.do(Track(tracker)), side="us"))
    assert logs[0] == logs[1]


@pytest.mark.parametrize(
    ("quarry", "dc"),
    [
        ([dummy(Invisible(), Odor("strong"))], 8),
        ([dummy(Invisible(), Odor("overpowering"))], 6),
        ([QUARRY] * 2, 10),
        ([QUARRY] * 3, 9),
        ([dummy(Invisible(), size="small")], 11),
        ([dummy(Invisible(), size="large")], 9),
        ([dummy(Invisible(), size="small"), QUARRY], 10),
    ],
)
def test_the_smell_number_and_size_of_the_quarry_change_the_dc(quarry, dc):
    assert seek(chase(NOSE, quarry=quarry)[0])[0] == dc


@pytest.mark.rule("scent.trail-age")
def test_the_dc_rises_by_2_for_each_whole_hour():
    for minutes, dc in ((59, 10), (60, 12), (119, 12), (120, 14)):
        fight, _, _ = chase(NOSE)
        fight.advance(minutes=minutes)
        assert seek(fight)[0] == dc


@pytest.mark.rule("scent.ignores-ground-and-light", "invisibility.tracks")
@pytest.mark.parametrize(
    ("ground", "light", "by_eye"),
    [("s", "bright", 10), (".", "bright", 20), ("s", "shadowy", 13), ("s", "dark", 16), ("f", "bright", 23)],
)
def test_ground_and_light_matter_to_the_eye_but_not_to_the_nose(ground, light, by_eye):
    for traits, dc in (((), by_eye), ((NOSE,), 10)):
        fight, *_ = chase(*traits, row="." + ground + "." * 18)
        fight.set_environment(Environment(light=light))
        assert seek(fight) == (dc, (10, 0) if dc <= 20 else None)


@pytest.mark.rule("scent.masking")
def test_a_masking_odor_makes_the_base_dc_20():
    assert seek(chase(NOSE, MaskingOdor())[0], 19) == (20, None)


def test_in_a_vacuum_even_a_hound_tracks_by_eye():
    fight, *_ = chase(NOSE)
    fight.set_environment(Environment(vacuum=True))
    assert seek(fight) == (20, (10, 0))


@pytest.mark.rule("scent.water")
def test_water_breaks_the_trail_except_for_an_aquatic_nose():
    row = ".....w" + "." * 14
    assert seek(chase(NOSE, row=row)[0]) == (10, (4, 0))
    assert seek(chase(NOSE, row=row, subtypes=("aquatic",))[0]) == (10, (10, 0))


def test_one_check_follows_12_squares_and_the_next_goes_on_from_there():
    fight, tracker, _ = chase(NOSE, move={"to": (17, 0)})
    assert seek(fight) == (10, (13, 0))
    next_turn_of(fight, tracker)
    fight.add(tracker, Position(13, 0))
    assert seek(fight) == (10, (17, 0))


def test_a_trail_that_doubles_back_ends_where_the_quarry_did():
    fight, *_ = chase(NOSE, move={"path": ((2, 0), (3, 0), (4, 0), (5, 0), (4, 0))})
    assert seek(fight) == (10, (4, 0))


@pytest.mark.parametrize(("goes_on_from", "end"), [(5, 9), (7, 5)])
def test_a_trail_runs_on_over_rounds_but_not_across_a_gap(goes_on_from, end):
    fight, tracker, quarry = chase(NOSE, move={"to": (5, 0)})
    next_turn_of(fight, quarry)
    fight.add(quarry, Position(goes_on_from, 0))
    fight.do(Move(quarry, to=(9, 0)))
    next_turn_of(fight, tracker)
    assert seek(fight) == (10, (end, 0))


def test_there_is_no_trail_of_a_flier_or_a_foe_in_view_nor_2_squares_away():
    for quarry in (dummy(Invisible(), speed=Speed(fly=20)), dummy()):
        assert seek(chase(NOSE, quarry=[quarry])[0]) == (None, None)
    fight, tracker, _ = chase(NOSE)
    fight.add(tracker, Position(12, 0))
    assert seek(fight) == (None, None)


def test_tracking_needs_the_feat_and_either_eyes_or_a_nose():
    fight, tracker, _ = chase(NOSE)
    fight.apply(tracker, "blinded")
    assert Track(tracker) in fight.legal()
    for lost, rule in ((Scent, "condition.blinded"), (Feat, "scent.tracking")):
        fight.remove(tracker, lost)
        with pytest.raises(IllegalActionError) as caught:
            fight.do(Track(tracker))
        assert caught.value.rule == rule


def test_a_burrower_leaves_no_trail():
    mole = dummy(Invisible(), speed=Speed(burrow=20))
    fight, *_ = chase(NOSE, quarry=[mole], move={"path": ((2, 0, 0), (3, 0, -1), (4, 0, -1), (5, 0, -1))})
    assert seek(fight) == (10, (2, 0))


@pytest.mark.parametrize(("side", "end"), [("them", (4, 1)), ("us", (10, 0))])
def test_the_freshest_trail_of_a_foe_is_the_one_followed(side, end):
    fight, tracker, _ = chase(NOSE)
    latecomer = fight.spawn(QUARRY, at=(1, 1), side=side)
    next_turn_of(fight, latecomer)
    fight.do(Move(latecomer, to=(4, 1)))
    next_turn_of(fight, tracker)
    assert seek(fight) == (10, end)


def test_a_trail_behind_a_wall_is_not_found():
    fight, *_ = chase(NOSE, walls=[((1, 0), (1, 2), "wall")])
    assert seek(fight) == (None, None)
