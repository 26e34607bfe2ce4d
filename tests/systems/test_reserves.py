"""What casting needs and uses up: components, concentration, slots and daily uses."""

import pytest
from adepts import ZAP, knows, mage, mark, power_on_sheet
from arena import next_turn_of, of, only
from duels import act, duel, wounds
from msgspec.structs import replace

from stonegaze import Cast
from stonegaze.components import DrainEnergy, Item, Silenced, SpellSlots
from stonegaze.events import CheckRolled, SpellLost

SECOND = replace(ZAP, name="second", level=2)


def rule_against(fight, action):
    return error.rule if (error := fight.refusal(action)) else None


@pytest.mark.rule("d20.spell-components")
def test_a_verbal_component_needs_a_voice():
    powers = ZAP, replace(SECOND, components=("somatic",)), knows(replace(ZAP, name="inborn"), kind="sp")
    fight, caster, foe = duel(mage(*powers, traits=[Silenced()]), mark())
    rules = [rule_against(fight, Cast(caster, name, foe)) for name in ("zap", "second", "inborn")]
    assert rules == ["d20.spell-components", None, None]


@pytest.mark.rule("d20.spell-components")
def test_a_somatic_component_needs_a_free_hand():
    fight, caster, foe = duel(mage(ZAP, replace(SECOND, components=("verbal",)), attacks=()), mark())
    fight.give(caster, "longsword", "wielded")
    assert rule_against(fight, Cast(caster, "zap", foe)) is None
    fight.give(caster, "heavy shield", "worn")
    assert [rule_against(fight, Cast(caster, name, foe)) for name in ("zap", "second")] == [
        "d20.spell-components",
        None,
    ]


@pytest.mark.rule("d20.spell-components")
def test_a_material_is_used_up_and_a_focus_is_not():
    fight, caster, foe = duel(mage(replace(ZAP, material="pearl", focus="mirror")), mark())
    zap = Cast(caster, "zap", foe)
    for name in ("pearl", "mirror"):
        assert name in str(fight.refusal(zap))
        fight.give(caster, Item(name))
    fight.do(zap)
    next_turn_of(fight, caster)
    assert [item["name"] for item in fight.sheet(caster)["items"]] == ["mirror"]
    assert (rule_against(fight, zap), wounds(fight, foe)) == ("d20.spell-components", (10, 0))


@pytest.mark.rule("d20.concentration")
@pytest.mark.parametrize(("die", "lost"), [(14, True), (15, False)])
def test_continuous_damage_counts_half(die, lost):
    fight, archer, caster = duel(mage("acid arrow", level=3), mage(SECOND), at=(5, 0))
    act(fight, Cast(archer, "acid arrow", caster), 15, 4, 3)
    events = act(fight, Cast(caster, "second", archer), die)
    assert (only(events, CheckRolled).dc.value, bool(of(events, SpellLost))) == (10 + 3 + 2, lost)
    next_turn_of(fight, caster)
    assert not of(fight.do(Cast(caster, "second", archer)), CheckRolled)


def test_a_spell_takes_the_lowest_slot_that_holds_it_and_all_are_back_after_a_night():
    fight, caster, foe = duel(mage(ZAP, SECOND, traits=[SpellSlots((3, 1, 2))]), mark())
    for name, left in (("zap", [3, 0, 2]), ("zap", [3, 0, 1]), ("second", [3, 0, 0])):
        fight.do(Cast(caster, name, foe))
        assert fight.sheet(caster)["slots"] == left
        next_turn_of(fight, caster)
    assert fight.refusal(Cast(caster, "zap", foe)) is not None
    fight.advance(hours=9)
    assert fight.sheet(caster)["slots"] == [3, 0, 0]
    fight.rest()
    assert fight.sheet(caster)["slots"] == [3, 1, 2]


def test_a_negative_level_keeps_the_highest_slot_through_a_night():
    fight, caster, _ = duel(mage(ZAP, traits=[SpellSlots((3, 1, 2))]), mark())
    fight.apply(caster, DrainEnergy())
    fight.rest()
    assert fight.sheet(caster)["slots"] == [3, 1, 1]


def test_daily_uses_add_up_spare_the_slots_and_travel():
    fight, caster, foe = duel(mage(knows(ZAP, uses=1), knows(ZAP, uses=2), traits=[SpellSlots((0, 1))]), mark())
    fight.do(Cast(caster, "zap", foe))
    twin = fight.spawn(fight.export(caster), at=(5, 5), side="first")
    assert (power_on_sheet(fight, twin, "zap")["uses"], fight.sheet(twin)["slots"]) == (2, [0, 1])
    fight.rest([caster])
    assert [power_on_sheet(fight, each, "zap")["uses"] for each in (caster, twin)] == [3, 2]
