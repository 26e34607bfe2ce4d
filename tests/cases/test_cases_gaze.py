"""Cases on gaze attacks."""

from fractions import Fraction

import pytest
from arena import dummy, next_turn_of, of, only, rolled
from duels import BOW, act, chance_to_hit, exact_odds, face_off, gorgon, swing

from stonegaze import AimGaze, Attack, EndTurn, Environment, IllegalActionError
from stonegaze.components import (
    Blindsight,
    Damage,
    Darkvision,
    Ethereal,
    Eyes,
    Gaze,
    Invisible,
    LowLightVision,
    Saves,
    SeeInvisible,
)
from stonegaze.events import AttackRolled, GazeDodged, SaveRolled

STING = Gaze(Damage("1"))


def viewer(*traits, **fields):
    return dummy(*traits, saves=Saves(fort=4), **fields)


def saves_as_its_turn_starts(fight):
    """How many the viewer must expect, asked on the gazer's turn."""
    return exact_odds(fight, EndTurn(fight.current)).expected_events(SaveRolled)


def saves_in_two_rounds(fight, gazer):
    return [len(of(next_turn_of(fight, gazer), SaveRolled)) for _ in range(2)]


@pytest.mark.rule("gaze.two-saves-a-round")
def test_w06_an_aimed_gaze_makes_two_saves_in_the_round():
    fight, gazer, hero = face_off(gorgon(gaze=STING), viewer())
    events = fight.do(AimGaze(gazer, hero)) + next_turn_of(fight, gazer)
    assert [save.creature for save in of(events, SaveRolled)] == [hero, hero]


@pytest.mark.rule("gaze.invisible-gazer")
def test_x01_an_invisible_gazer_has_no_gaze_even_when_seen():
    fight, gazer, hero = face_off(gorgon(Invisible()), viewer(SeeInvisible()))
    assert fight.awareness(hero, gazer) == "seen"
    with pytest.raises(IllegalActionError) as refusal:
        fight.do(AimGaze(gazer, hero))
    assert refusal.value.rule == "gaze.invisible-gazer"
    assert saves_as_its_turn_starts(fight) == 0
    assert saves_in_two_rounds(fight, gazer) == [0, 0]


@pytest.mark.parametrize(("row", "saves"), [(".....", 1), ("....#", 0)], ids=["in the open", "inside a wall"])
def test_x02_a_gaze_reaches_the_ethereal_outside_solids(row, saves):
    fight, gazer, _ = face_off(gorgon(gaze=STING), viewer(Ethereal()), row, at=(4, 0))
    assert saves_as_its_turn_starts(fight) == saves
    assert saves_in_two_rounds(fight, gazer) == [saves, saves]


@pytest.mark.parametrize(
    ("x", "stance", "chance"), [(1, "open", Fraction("0.8")), (1, "averted", Fraction("0.4")), (2, "open", 0)]
)
def test_x04_fog_and_averted_eyes_each_spare_saves(x, stance, chance):
    fight, _, hero = face_off(gorgon(), viewer(), *["fffff"] * 3, at=(x, 0))
    fight.add(hero, Eyes(stance))
    assert saves_as_its_turn_starts(fight) == chance


@pytest.mark.parametrize(
    ("stance", "lucky_dice", "dcs", "either"),
    [("open", [20], [15], Fraction("0.75")), ("averted", [100, 20], [15], Fraction("0.4375")), ("shut", [], [], 0)],
)
def test_x05_an_aimed_and_a_passive_exposure_add_up(stance, lucky_dice, dcs, either):
    fight, gazer, hero = face_off(gorgon(), viewer())
    fight.add(hero, Eyes(stance))
    aimed = exact_odds(fight, AimGaze(gazer, hero)).chance(hero, "petrified")
    assert [save.dc.value for save in of(act(fight, AimGaze(gazer, hero), *lucky_dice), SaveRolled)] == dcs
    passive = exact_odds(fight, EndTurn(gazer)).chance(hero, "petrified")
    assert aimed + (1 - aimed) * passive == either
    assert [save.dc.value for save in of(act(fight, EndTurn(gazer), *lucky_dice), SaveRolled)] == dcs


@pytest.mark.parametrize(("eyes", "saves"), [(Darkvision(12), 1), (LowLightVision(), 0)], ids=repr)
def test_x06_in_darkness_only_darkvision_meets_a_gaze(eyes, saves):
    fight, gazer, _ = face_off(gorgon(gaze=STING), viewer(eyes), at=(5, 0), environment=Environment(light="dark"))
    assert saves_as_its_turn_starts(fight) == saves
    assert saves_in_two_rounds(fight, gazer) == [saves, saves]


@pytest.mark.rule("blindsight.no-gaze-exposure")
def test_x07_blindsight_fights_a_gazer_with_its_eyes_shut():
    fight, gazer, bat = face_off(gorgon(gaze=STING), viewer(Blindsight()))
    assert saves_in_two_rounds(fight, gazer) == [1, 1]  # with its eyes still open
    fight.add(bat, Eyes("shut"))
    assert not of(fight.do(AimGaze(gazer, bat)) + next_turn_of(fight, bat), SaveRolled)
    assert swing(fight, Attack(bat, gazer)).miss_chance == 0


@pytest.mark.parametrize(
    ("between", "saves", "shot"),
    [("g", 1, None), ("p", 1, (14, 0)), ("f", 0, (10, 50))],
    ids=["glass", "portcullis", "fog"],
)
def test_x29_a_gaze_needs_sight_and_an_arrow_a_way_through(between, saves, shot):
    """`shot` is the AC that it meets, which is 10 in the open, and its miss chance."""
    fight, gazer, archer = face_off(gorgon(gaze=STING), viewer(attacks=(BOW,)), f"..{between}..", at=(4, 0))
    assert saves_in_two_rounds(fight, gazer) == [saves, saves]
    next_turn_of(fight, archer)
    by_name, by_square = Attack(archer, gazer), Attack(archer, at=(0, 0))
    if shot is None:
        assert fight.refusal(by_name).rule == fight.refusal(by_square).rule == "d20.total-cover"
        return
    assert (fight.refusal(by_name) is not None) == (between == "f")
    ac, miss_chance = shot
    assert chance_to_hit(fight, by_square) == Fraction(21 - ac, 20) * Fraction(100 - miss_chance, 100)
    roll = only(rolled(fight, by_square, 19), AttackRolled)
    assert (roll.ac.value, roll.miss_chance) == shot


@pytest.mark.parametrize(("row", "chance"), [("f....", Fraction("0.8")), ("....f", 1)], ids=["gazer", "viewer"])
def test_x30_one_square_of_fog_conceals_only_whoever_stands_in_it(row, chance):
    fight, _, _ = face_off(gorgon(), viewer(), row, ".....", ".....", at=(4, 0))
    assert saves_as_its_turn_starts(fight) == chance


@pytest.mark.parametrize(
    ("eyes", "chance"), [("open", Fraction(1, 2)), ("averted", Fraction(1, 4)), ("blinded", 0), ("shut", 0)]
)
def test_f10_a_gaze_works_only_on_those_who_see_the_gazer(eyes, chance):
    fight, gazer, hero = face_off(gorgon(gaze=Gaze(range=6, dc=15)), viewer(), at=(3, 0))
    if eyes == "blinded":
        fight.apply(hero, "blinded")
    else:
        fight.add(hero, Eyes(eyes))
    odds = exact_odds(fight, EndTurn(gazer))
    assert odds.chance(hero, "petrified") == chance
    assert (odds.expected_events(SaveRolled) + odds.expected_events(GazeDodged) == 0) == (chance == 0)
