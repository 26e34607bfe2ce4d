"""Cases on antimagic, and on what it lets through."""

import pytest
from arena import dummy, next_turn_of, of, only
from duels import conditions, face_off, gorgon
from fields import FIELD, casting, damage_taken, effects, power, put, scene, suppressed

from stonegaze import Cast, EndTurn, Move, PutIn, TakeOut
from stonegaze.components import Ethereal, SpellResistance
from stonegaze.events import ResistanceTested, SaveRolled, Spawned

WARDEN = dummy(FIELD)


@pytest.mark.rule("psionics.null-field")
def test_w13_psi_like_invisibility_works_as_the_spell_until_a_null_field_covers_it():
    psychic = dummy(power("invisibility", 3, kind="sp", psionic=True, uses=1))
    fight, user, other = scene((psychic, (0, 0)), (dummy(), (2, 0)), psionics_is_magic=False)
    fight.do(Cast(user, "invisibility"))
    assert "invisible" in conditions(fight, user) and effects(fight, user) == {"invisibility": 30}
    assert fight.sheet(user)["spells"][0]["uses"] == 0
    fight.apply(other, "null psionics field")
    assert fight.awareness(other, user) == "seen" and suppressed(fight, user)["invisibility"] == "psionics.null-field"


@pytest.mark.rule("antimagic.containers-keep-contents")
def test_w46_a_bag_of_holding_keeps_its_contents_through_antimagic():
    fight, porter, _ = scene((dummy(), (0, 5)), (WARDEN, (5, 5), "a"))
    for item in ("bag of holding", "torch"):
        fight.give(porter, item)
    fight.do(PutIn(porter, "torch", "bag of holding"))
    fight.do(Move(porter, (4, 5)))
    next_turn_of(fight, porter)
    assert fight.refusal(TakeOut(porter, "torch", "bag of holding")).rule == "antimagic.containers-keep-contents"
    fight.do(Move(porter, (9, 5)))
    fight.do(TakeOut(porter, "torch", "bag of holding"))
    assert [item["name"] for item in fight.sheet(porter)["items"]] == ["bag of holding", "torch"]


@pytest.mark.parametrize(("spell", "saves"), [("true seeing", 0), ("ethereal jaunt", 1)])
def test_x03_an_ethereal_gazer_is_harmless_even_to_true_seeing(spell, saves):
    fight, gazer, viewer = face_off(gorgon(Ethereal()), dummy())
    fight.apply(viewer, spell)
    assert fight.awareness(viewer, gazer) == "seen"
    assert len(of(fight.do(EndTurn(gazer)), SaveRolled)) == saves


@pytest.mark.parametrize(("guard", "saves"), [(SpellResistance(30), 1), (FIELD, 0)])
def test_x08_antimagic_stops_a_gaze_and_spell_resistance_does_not(guard, saves):
    fight, gazer, _ = face_off(gorgon(), dummy(guard), at=(5, 0))
    events = fight.do(EndTurn(gazer))
    assert len(of(events, SaveRolled)) == saves and not of(events, ResistanceTested)


@pytest.mark.rule("antimagic.summoned-wink-out")
@pytest.mark.parametrize(("rounds", "left"), [(3, 2), (6, None)])
def test_x13_a_summons_spends_its_time_while_winked_out(rounds, left):
    fight, events, caster, warden = casting("summon monster II", (WARDEN, (15, 5)), level=5, at=(5, 5))
    wolf = only(events, Spawned).creature
    put(fight, warden, 7, 5)
    assert "winked out" in conditions(fight, wolf)
    for _ in range(rounds):
        next_turn_of(fight, caster)
    put(fight, warden, 15, 5)
    if left is None:
        assert wolf not in fight.creatures
    else:
        assert "winked out" not in conditions(fight, wolf)
        assert (fight.position(wolf), effects(fight, wolf)["summon monster II"]) == ((5, 5), left)


def fireball_at(corner):
    others = (WARDEN, (12, 5)), (dummy(), (10, 5)), (dummy(), (9, 5))
    fight, _, _, _, inner, outer = casting("fireball", *others, level=5, dice=[2] * 7, at=corner)
    return damage_taken(fight, inner), damage_taken(fight, outer)


@pytest.mark.rule("antimagic.area-origin-outside", "antimagic.area-origin-inside")
def test_x14_a_fireball_goes_by_where_it_starts():
    assert fireball_at((8, 5)) == (0, 10)
    assert fireball_at((12, 5)) == (0, 0)
