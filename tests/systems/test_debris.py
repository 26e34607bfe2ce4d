import pytest
from arena import arena, dummy, next_turn_of, of, only, rolled, start

from stonegaze import Attack, Cast, Encounter, InvalidValueError, Move, Whirl
from stonegaze.components import Feat, Heal, Position, Power, Spell
from stonegaze.events import AttackRolled, CheckRolled, SpellCast, SpellLost
from stonegaze.systems.debris import DebrisChanged

MEND = Power(Spell("mend", 2, (Heal("1"),), range="personal", harmless=True), kind="spell")


def storm(*places, height=10, traits=()):
    """The djinni fills (10, 4) to (11, 5)."""
    fight = arena()
    djinni = fight.spawn("djinni", at=(10, 4), side="monsters")
    others = [fight.spawn(dummy(MEND, *traits), at=at, side=f"side {n}") for n, at in enumerate(places)]
    start(fight, djinni, *others)
    fight.do(Whirl(djinni, height=height))
    return fight, djinni, *others


def test_the_cloud_conceals_at_one_square_and_hides_beyond():
    fight, _, inside, beside, far = storm((9, 4), (8, 4), (7, 4))
    assert "Djinni whips up a cloud of debris." in fight.log(fight.events)
    assert [fight.awareness(other, inside) == "seen" for other in (beside, far)] == [True, False]
    assert (fight.awareness(inside, far) == "seen", fight.awareness(beside, far)) == (False, "seen")
    next_turn_of(fight, beside)
    assert fight.odds(Attack(beside, inside)).expected_events(AttackRolled, "concealed") * 100 == 55 * 20 // 100


def test_the_cloud_blocks_sight_across_it_until_it_moves_on():
    fight, djinni, west, east = storm((4, 4), (17, 4))
    assert fight.awareness(west, east) != "seen"
    assert Encounter.loads(fight.dumps()).dumps() == fight.dumps()
    fight.do(Move(djinni, (10, 9)))
    assert fight.awareness(west, east) == "seen"


@pytest.mark.parametrize("ends", [lambda djinni: Move(djinni, (10, 4, 1)), lambda djinni: Whirl(djinni, on=False)])
def test_the_cloud_settles_off_the_ground_or_with_the_wind(ends):
    fight, djinni, inside, far = storm((9, 4), (5, 4))
    assert not only(fight.do(ends(djinni)), DebrisChanged).raised
    assert fight.awareness(far, inside) == "seen"


@pytest.mark.parametrize(("height", "hidden"), [(2, []), (4, ["djinni"]), (7, ["djinni"]), (8, ["djinni", "beside"])])
def test_the_cloud_is_half_as_wide_as_the_whirlwind_is_tall(height, hidden):
    fight, djinni, beside, far = storm((9, 4), (5, 4), height=height)
    names = {djinni: "djinni", beside: "beside"}
    assert [name for creature, name in names.items() if fight.awareness(far, creature) != "seen"] == hidden


@pytest.mark.parametrize("height", [1, 11])
def test_a_whirlwind_is_10_to_50_feet_tall(height):
    with pytest.raises(InvalidValueError, match="height"):
        storm((1, 1), height=height)


@pytest.mark.parametrize(("face", "result"), [(17, SpellCast), (16, SpellLost)])
def test_casting_in_the_cloud_takes_dc_15_plus_the_level_whatever_its_training(face, result):
    fight, _, caster = storm((9, 4), traits=[Feat("combat casting")])
    next_turn_of(fight, caster)
    events = rolled(fight, Cast(caster, "mend"), face)
    assert only(events, CheckRolled).dc.value == 17
    assert only(events, SpellCast | SpellLost).__class__ is result


def test_the_swept_up_concentrate_even_with_no_cloud_and_those_outside_do_not():
    fight, djinni, captive, outside = storm((8, 4), (1, 1), height=2)
    rolled(fight, Move(djinni, (8, 4)), 20, 1)
    next_turn_of(fight, captive)
    assert only(rolled(fight, Cast(captive, "mend"), 16), SpellLost)
    next_turn_of(fight, outside)
    assert not of(fight.do(Cast(outside, "mend")), CheckRolled)


def test_a_newcomer_is_in_the_cloud_too_and_takes_none_of_it_away():
    fight, _, far = storm((5, 4))
    newcomer = fight.spawn(dummy(), at=(9, 5), side="others")
    assert fight.awareness(newcomer, far) != "seen"
    assert "Debris" not in repr(fight.export(newcomer))
    fight.add(newcomer, Position(7, 5))
    assert fight.awareness(newcomer, far) == "seen"
