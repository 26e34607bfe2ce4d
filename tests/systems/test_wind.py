from fractions import Fraction

import pytest
from arena import arena, dummy, of, only, start

from stonegaze import Attack, Charge, EndTurn, FiveFootStep, IllegalActionError, Move, Run
from stonegaze.components import Environment, Ethereal, Gaseous, Incorporeal, Speed, Weapon, Wind
from stonegaze.engine.geometry.features import CHASM
from stonegaze.events import AttackRolled, SaveRolled

FATES = ("blown-away", "knocked-down", "checked")
BOW = Weapon("bow", "1d6", ranged="projectile", increment=20)


def windy(force, *traits, size="medium", flying=False, row="." * 40, toward=(1, 0)):
    """A creature at (4, 1), whose turn is next."""
    fight = arena(*[row] * 10)
    first = fight.spawn(dummy(attacks=(BOW,)), at=(0, 1), side="a")
    creature = dummy(*traits, size=size, speed=Speed(fly=6 * flying))
    second = fight.spawn(creature, at=(4, 1, 2 * flying), side="b")
    start(fight, first, second)
    fight.set_environment(Environment(wind=Wind(toward, force)))
    return fight, first, second


def gust(fight, *dice):
    fight.force_dice(*dice)
    return fight.do(EndTurn(fight.current))


def state(fight, creature):
    sheet = fight.sheet(creature)
    return fight.position(creature)[0] - 4, "prone" in sheet["conditions"], sheet["nonlethal"]


@pytest.mark.rule("d20.wind-force")
@pytest.mark.parametrize(
    ("force", "dc", "fates"),
    [
        ("strong", 10, "k------"),
        ("severe", 15, "bkc----"),
        ("windstorm", 18, "bbkcc--"),
        ("hurricane", 20, "bbbkc--"),
        ("tornado", 30, "bbbbkcc"),
    ],
)
def test_each_force_has_its_dc_and_its_sizes(force, dc, fates):
    for size, fate in zip(("tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"), fates, strict=True):
        fight, _, creature = windy(force, size=size)
        assert [save.dc.value for save in of(gust(fight, 1), SaveRolled)] == [dc] * (fate != "-")
        assert next((name[0] for name in FATES if name in fight.sheet(creature)["conditions"]), "-") == fate


@pytest.mark.rule("condition.checked")
def test_the_checked_cannot_advance_against_the_wind_for_that_turn():
    fight, foe, creature = windy("severe")
    assert fight.odds(EndTurn(foe)).chance(creature, "checked") == Fraction(14, 20)
    gust(fight, 14)
    assert state(fight, creature) == (0, False, 0)
    upwind = Move(creature, (3, 4)), FiveFootStep(creature, (3, 1)), Run(creature, (1, 1)), Charge(creature, foe)
    for action in upwind:
        with pytest.raises(IllegalActionError, match="against the wind"):
            fight.do(action)
    fight.do(Move(creature, (4, 3)))
    gust(fight, 20)
    gust(fight, 15)
    fight.do(Move(creature, (2, 3)))


@pytest.mark.rule("condition.knocked-down")
def test_the_knocked_down_fall_prone_or_are_driven_back():
    fight, _, walker = windy("windstorm")
    gust(fight, 1)
    assert state(fight, walker) == (0, True, 0)
    fight, _, flier = windy("severe", flying=True)
    gust(fight, 1, 6)
    assert state(fight, flier) == (12, False, 0)


@pytest.mark.rule("condition.blown-away")
@pytest.mark.parametrize(
    ("row", "end"), [("." * 20, (6, True, 12)), (".......#..", (2, True, 4)), ("." * 5, (0, True, 0))]
)
def test_the_blown_away_roll_along_and_are_bruised_for_the_ground_covered(row, end):
    fight, _, creature = windy("hurricane", row=row)
    gust(fight, 1, 3, 4, 4, 4)
    assert state(fight, creature) == end


@pytest.mark.rule("condition.blown-away-flying", "d20.wind-side-effects")
def test_a_flier_counts_one_size_smaller():
    fight, foe, flier = windy("windstorm", flying=True)
    assert fight.odds(EndTurn(foe)).expected_damage(flier) == Fraction(17, 20) * 7
    gust(fight, 1, 6, 5, 4, 5)
    assert state(fight, flier) == (22, False, 9)
    fight, _, flier = windy("severe", flying=True, size="large")
    gust(fight, 1, 5)
    assert state(fight, flier) == (5, False, 0)


def test_wind_that_blows_on_a_slant_counts_diagonals_and_can_push_over_an_edge():
    fight, _, creature = windy("hurricane", toward=(1, 1))
    gust(fight, 1, 3)
    assert fight.position(creature) == (8, 5)
    fight, _, creature = windy("hurricane", row=f"......{CHASM}.......")
    gust(fight, 1, 4)
    assert fight.position(creature) == (6, 1, -4)


@pytest.mark.parametrize("form", [Gaseous(), Incorporeal(), Ethereal()])
def test_what_has_no_solid_body_needs_no_save(form):
    fight, _, creature = windy("tornado", form)
    assert not of(gust(fight), SaveRolled)
    assert state(fight, creature)[1:] == (False, 0)


@pytest.mark.rule("d20.wind-side-effects")
def test_wind_spoils_shots_and_a_storm_forbids_them():
    for force, penalty in (("moderate", 0), ("strong", -2), ("severe", -4)):
        fight, archer, target = windy(force)
        assert only(fight.do(Attack(archer, target)), AttackRolled).bonus.value == penalty
    for force in ("windstorm", "hurricane", "tornado"):
        fight, archer, target = windy(force)
        with pytest.raises(IllegalActionError, match="in this wind"):
            fight.do(Attack(archer, target, weapon="bow"))


def test_being_checked_ends_with_the_turn_or_with_the_wind():
    for ending in (gust, lambda fight: fight.set_environment(Environment())):
        fight, _, creature = windy("severe")
        gust(fight, 1)
        fight.force_dice(20)
        ending(fight)
        assert "checked" not in fight.sheet(creature)["conditions"]
