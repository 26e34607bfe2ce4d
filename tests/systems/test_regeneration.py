import pytest
from arena import arena, dummy, next_turn_of, of, only, start
from duels import wounds

from stonegaze import Attack, IllegalActionError
from stonegaze.components import Rider, Weapon
from stonegaze.components.drain import SapAbility
from stonegaze.components.effects import Damage, Deprive, Kill
from stonegaze.components.healing import FastHealing, Regeneration, Severed
from stonegaze.events import SaveRolled
from stonegaze.systems.limbs import PartRegained, Reattach


def duel(*traits, weapon=None, **switches):
    """It is the turn of a foe that stands next to a creature with these traits."""
    fight = arena(**switches)
    foe = fight.spawn(dummy(attacks=(weapon or Weapon("axe", "10"),)), at=(1, 1), side="heroes")
    troll = fight.spawn(dummy(*traits), at=(2, 1), side="monsters")
    start(fight, foe, troll)
    return fight, foe, troll


@pytest.mark.parametrize("dying_check", ["round-end", "own-turn"])
def test_fast_healing_stabilizes_before_the_dying_check(dying_check):
    fight, _, vampire = duel(FastHealing(1), dying_check=dying_check)
    fight.damage(vampire, 49), fight.damage(vampire, 49), fight.damage(vampire, 11)
    next_turn_of(fight, vampire)
    assert fight.sheet(vampire)["hp"] == -8
    assert "stable" in fight.sheet(vampire)["conditions"]


@pytest.mark.parametrize("fate", ["petrified", Kill()])
def test_neither_stone_nor_a_corpse_mends(fate):
    fight, _, troll = duel(FastHealing(5), Regeneration(5))
    fight.damage(troll, 20), fight.damage(troll, 20, "fire")
    fight.apply(troll, fate)
    before = wounds(fight, troll)
    fight.advance(minutes=1)
    assert wounds(fight, troll) == before


@pytest.mark.parametrize(("trait", "left"), [(FastHealing(2), (26, 0)), (Regeneration(2), (0, 26))])
def test_mending_goes_on_outside_combat(trait, left):
    fight, _, troll = duel(trait)
    fight.damage(troll, 40)
    fight.advance(rounds=7)
    assert wounds(fight, troll) == left
    assert len(fight.advance(days=1000)) < 40
    assert wounds(fight, troll) == (0, 0)


@pytest.mark.rule("regeneration.converts-damage", "regeneration.heals-per-round", "regeneration.lethal-types")
def test_regeneration_converts_and_heals_all_but_its_banes():
    fight, _, troll = duel(Regeneration(5))
    fight.damage(troll, 12, "cold"), fight.damage(troll, 3, "fire"), fight.damage(troll, 1, "acid")
    assert wounds(fight, troll) == (4, 12)
    for left in (7, 2, 0):
        next_turn_of(fight, troll)
        assert wounds(fight, troll) == (4, left)


@pytest.mark.parametrize(
    ("bane", "fields", "taken"),
    [
        ("silver", {}, (0, 10)),
        ("silver", {"material": "silver"}, (10, 0)),
        ("silver and good", {"material": "silver"}, (0, 10)),
        ("silver and good", {"material": "silver", "alignments": ("good",)}, (10, 0)),
        ("fire", {"riders": (Rider(Damage("3", "fire"), "energy"),)}, (3, 10)),
    ],
)
def test_a_bane_may_be_a_quality_of_the_weapon(bane, fields, taken):
    fight, foe, troll = duel(Regeneration(5, (bane,)), weapon=Weapon("axe", "10", **fields))
    fight.force_dice(15)
    fight.do(Attack(foe, troll))
    assert wounds(fight, troll) == taken


@pytest.mark.rule("fast-healing.no-deprivation", "regeneration.no-deprivation")
@pytest.mark.parametrize("cause", ["suffocation", "thirst", "starvation"])
def test_what_is_lost_to_deprivation_needs_other_healing(cause):
    fight, _, troll = duel(FastHealing(5), Regeneration(5))
    fight.apply(troll, Deprive("6", cause)), fight.apply(troll, Deprive("4", cause, nonlethal=True))
    fight.damage(troll, 9), fight.damage(troll, 9, "fire")
    fight.advance(minutes=5)
    assert wounds(fight, troll) == (6, 4)
    fight.heal(troll, 5)
    fight.damage(troll, 9), fight.damage(troll, 9, "fire")
    fight.advance(minutes=5)
    assert wounds(fight, troll) == (1, 0)


@pytest.mark.rule("fast-healing.no-deprivation")
def test_fast_healing_does_not_undo_drowning():
    fight = arena(".ww")
    vampire = fight.spawn(dummy(FastHealing(5)), at=(1, 0), side="monsters")
    fight.apply(vampire, "paralyzed")
    fight.force_dice(1)
    fight.advance(rounds=20)
    assert fight.sheet(vampire)["hp"] == 0
    fight.advance(rounds=1)
    assert fight.sheet(vampire)["hp"] == -1


@pytest.mark.rule("regeneration.non-damage-attacks")
@pytest.mark.parametrize("doom", [SapAbility("con", "10"), "slay living"])
def test_what_deals_no_damage_kills_a_regenerator(doom):
    fight, _, troll = duel(Regeneration(5))
    fight.force_dice(1)
    fight.apply(troll, doom)
    assert fight.sheet(troll)["conditions"] == ["dead"]


@pytest.mark.rule("regeneration.instant-death")
def test_only_lethal_damage_is_massive():
    fight, _, troll = duel(Regeneration(5))
    assert not of(fight.damage(troll, 60), SaveRolled)
    assert only(fight.damage(troll, 50, "fire"), SaveRolled).dc.value == 15


@pytest.mark.rule("regeneration.instant-death")
def test_a_killing_stroke_needs_a_weapon_that_is_lethal_to_it():
    for material, dies in (("steel", False), ("silver", True)):
        dagger = Weapon("dagger", "4", material=material, riders=(Rider(Kill()),))
        fight, foe, troll = duel(Regeneration(5, ("silver",)), weapon=dagger)
        fight.force_dice(15)
        fight.do(Attack(foe, troll))
        assert ("dead" in fight.sheet(troll)["conditions"]) == dies


def attacks(fight, creature):
    return [attack["name"] for attack in fight.sheet(creature)["attacks"]]


@pytest.mark.rule("regeneration.limbs")
def test_a_severed_part_regrows_in_3d6_minutes():
    fight, _, troll = duel(Regeneration(5))
    fight.force_dice(1, 2, 3)
    fight.add(troll, Severed("arm", attack="club"))
    fight.advance(rounds=58)
    assert "club" not in attacks(fight, troll)
    assert not only(fight.advance(rounds=2), PartRegained).rejoined
    assert "club" in attacks(fight, troll)


@pytest.mark.rule("regeneration.limbs")
def test_a_part_held_to_the_wound_rejoins_at_once():
    fight, _, troll = duel(Regeneration(5))
    fight.add(troll, Severed("arm", attack="club"))
    next_turn_of(fight, troll)
    with pytest.raises(IllegalActionError, match="no severed leg"):
        fight.do(Reattach(troll, "leg"))
    assert only(fight.do(Reattach(troll, "arm")), PartRegained).rejoined
    assert "club" in attacks(fight, troll)
    assert not of(fight.advance(hours=1), PartRegained)


@pytest.mark.rule("fast-healing.no-limbs")
def test_fast_healing_neither_regrows_nor_rejoins():
    fight, _, vampire = duel(FastHealing(5))
    fight.add(vampire, Severed("arm", attack="club"))
    fight.advance(days=30)
    next_turn_of(fight, vampire)
    with pytest.raises(IllegalActionError, match=r"fast-healing\.no-limbs"):
        fight.do(Reattach(vampire, "arm"))
    assert "club" not in attacks(fight, vampire)


def test_one_point_of_fire_lets_a_killing_stroke_through():
    brand = Weapon("brand", "4", riders=(Rider(Damage("1", "fire"), "energy"), Rider(Kill())))
    fight, foe, troll = duel(Regeneration(5), weapon=brand)
    fight.force_dice(15)
    fight.do(Attack(foe, troll))
    assert fight.sheet(troll)["conditions"] == ["dead"]


def test_a_part_regrows_only_in_life():
    fight, _, troll = duel(Regeneration(5))
    fight.add(troll, Severed("arm"))
    fight.apply(troll, Kill())
    assert not of(fight.advance(hours=1), PartRegained)
    fight.apply(troll, "raise dead")
    assert only(fight.advance(hours=1), PartRegained)


def test_deprivation_is_no_attack_and_so_never_massive():
    fight, _, victim = duel()
    assert not of(fight.apply(victim, Deprive("50", "thirst")), SaveRolled)
