from fractions import Fraction

import pytest
from arena import arena, dummy, of, only, rules_in, start

from stonegaze import Attack, Cast, FullAttack
from stonegaze.components import (
    Ammunition,
    Damage,
    DamageReduction,
    Inflict,
    Invisible,
    Item,
    Power,
    Rider,
    Spell,
    Weapon,
)
from stonegaze.events import CheckRolled, DamageReduced, SaveRolled, SpellCast


def sword(damage=12, **fields):
    return Weapon("sword", str(damage), **{"damage_types": ("slashing",), **fields})


def bow(**fields):
    return Weapon("bow", "12", ranged="projectile", increment=12, **fields)


def duel(weapon, *defenses, x=1, **attacker):
    fight = arena()
    hero = fight.spawn(dummy(name="Hero", attacks=(weapon,), **attacker), at=(0, 0), side="heroes")
    foe = fight.spawn(dummy(*defenses, name="Foe"), at=(x, 0), side="monsters")
    start(fight)
    return fight, hero, foe


def lost(fight, creature):
    return 100 - fight.sheet(creature)["hp"]


def hit(weapon, *defenses, shot=None):
    """The hit points that one plain hit takes. An enhancement bonus adds to them."""
    fight, hero, foe = duel(weapon, *defenses, x=3 if weapon.ranged else 1)
    if shot:
        fight.give(hero, Item("arrow", ammunition=shot))
    fight.force_dice(15)
    fight.do(Attack(hero, foe, ammunition="arrow" if shot else None))
    return lost(fight, foe)


@pytest.mark.rule("dr.subtracts")
@pytest.mark.parametrize(("damage", "left"), [(8, 3), (6, 1), (5, 0), (2, 0)])
def test_dr_takes_up_to_its_amount_off_a_blow(damage, left):
    assert hit(sword(damage), DamageReduction(5)) == hit(sword(damage, grip="natural"), DamageReduction(5)) == left


@pytest.mark.rule("dr.subtracts")
def test_each_blow_of_a_full_attack_is_reduced_and_a_critical_hit_only_once():
    fight, hero, foe = duel(sword(8), DamageReduction(5), base_attack=6)
    fight.force_dice(15, 20, 15)
    fight.do(FullAttack(hero, foe))
    assert lost(fight, foe) == (8 - 5) + (16 - 5)


def test_the_odds_and_nonlethal_blows_count_dr_too():
    fight, hero, foe = duel(Weapon("sap", "1d6", multiplier=1, qualities=("nonlethal",)), DamageReduction(4))
    assert fight.odds(Attack(hero, foe)).expected_damage(foe) == Fraction(11, 20) * Fraction(1 + 2, 6)
    fight.force_dice(15, 6)
    fight.do(Attack(hero, foe))
    assert fight.sheet(foe)["nonlethal"] == 2


@pytest.mark.rule("dr.bypass")
@pytest.mark.parametrize(
    ("bypass", "enough", "not_enough"),
    [
        ("silver", {"material": "silver"}, {"material": "adamantine"}),
        ("cold iron", {"material": "cold iron"}, {}),
        ("adamantine", {"material": "adamantine"}, {"material": "silver"}),
        ("bludgeoning", {"damage_types": ("piercing", "bludgeoning")}, {}),
        ("good", {"alignments": ("good",)}, {"alignments": ("evil",)}),
        ("silver or good", {"material": "silver"}, {}),
        ("silver or good", {"alignments": ("good",)}, {}),
        ("silver and good", {"material": "silver", "alignments": ("good",)}, {"material": "silver"}),
        ("silver and good", {"material": "silver", "alignments": ("good",)}, {"alignments": ("good",)}),
    ],
)
def test_the_quality_after_the_slash_ignores_dr(bypass, enough, not_enough):
    reduction = DamageReduction(10, bypass)
    assert (hit(sword(14, **enough), reduction), hit(sword(14, **not_enough), reduction)) == (14, 4)


@pytest.mark.rule("dr.magic-bypass")
def test_magic_takes_an_enhancement_bonus_and_masterwork_is_not_one():
    assert hit(sword(11, enhancement=1), DamageReduction(10, "magic")) == 12
    assert hit(sword(12, masterwork=True), DamageReduction(10, "magic")) == 2
    assert hit(sword(12, material="silver"), DamageReduction(10, "silver and magic")) == 2
    assert hit(sword(11, material="silver", enhancement=1), DamageReduction(10, "silver and magic")) == 12
    assert [hit(sword(12 - plus, enhancement=plus), DamageReduction(10, "epic")) for plus in (5, 6)] == [2, 12]


@pytest.mark.rule("dr.dash")
def test_a_dash_yields_only_to_an_attack_that_says_it_ignores_dr():
    finest = sword(6, enhancement=6, material="adamantine", alignments=("good", "lawful"))
    assert hit(finest, DamageReduction(3, "-")) == 9
    assert hit(sword(qualities=("ignores dr",)), DamageReduction(3, "-")) == 12


@pytest.mark.rule("dr.magic-launcher")
def test_a_magic_launcher_makes_its_shot_magic():
    magic = DamageReduction(10, "magic")
    assert (hit(bow(enhancement=1), magic), hit(bow(masterwork=True), magic)) == (13, 2)
    assert hit(bow(), magic, shot=Ammunition(enhancement=1)) == 13


def test_the_material_that_counts_is_that_of_what_flies():
    silver = DamageReduction(10, "silver")
    assert hit(bow(material="silver"), silver) == 2
    assert hit(bow(), silver, shot=Ammunition("silver")) == 12
    assert hit(sword(material="silver", ranged="thrown", increment=2), silver) == 12


@pytest.mark.rule("dr.aligned-launcher")
def test_shot_has_its_launchers_alignment_and_its_own():
    anarchic, unholy = bow(enhancement=2, alignments=("chaotic",)), Ammunition(enhancement=1, alignments=("evil",))
    assert hit(anarchic, DamageReduction(10, "evil and chaotic and magic"), shot=unholy) == 14
    aligned = bow(masterwork=True, alignments=("good",))
    assert [hit(aligned, DamageReduction(10, bypass)) for bypass in ("good", "magic")] == [12, 2]


@pytest.mark.rule("dr.touch-attacks")
def test_a_touch_attack_is_not_reduced():
    assert hit(sword(qualities=("touch",)), DamageReduction(10)) == 12


@pytest.mark.rule("dr.negates-riders", "dr.other-vectors")
def test_a_blow_cut_to_nothing_loses_a_wounds_rider_but_not_one_that_works_by_contact():
    for damage, vector, expected in ((10, "wound", (0, 0)), (11, "wound", (1, 1)), (10, "contact", (0, 1))):
        coated = sword(damage, riders=(Rider(Inflict("sickened"), vector, "fort"),))
        fight, hero, foe = duel(coated, DamageReduction(10, "silver"))
        fight.force_dice(15)
        saves = of(fight.do(Attack(hero, foe)), SaveRolled)
        assert (lost(fight, foe), len(saves)) == expected


@pytest.mark.rule("dr.energy-and-drain-riders")
def test_energy_on_a_blade_gets_through_when_the_blade_does_not():
    assert hit(sword(6, riders=(Rider(Damage("4", "fire"), "energy"),)), DamageReduction(10, "magic")) == 4


@pytest.mark.rule("dr.spells-and-energy")
@pytest.mark.parametrize("kind", ["spell", "sp"])
def test_spells_and_plain_fire_are_not_reduced(kind):
    fight, hero, foe = duel(sword(), DamageReduction(10), x=3)
    fight.add(hero, Power(Spell("blades", 1, (Damage("7", "slashing"),)), kind=kind))
    fight.do(Cast(hero, "blades", foe))
    fight.damage(foe, 3, "fire")
    assert lost(fight, foe) == 10


@pytest.mark.rule("dr.no-concentration")
def test_a_caster_whose_dr_stops_the_blow_needs_no_concentration():
    for reduction, dcs in ((5, []), (4, [10 + 1 + 1])):
        fight, hero, foe = duel(sword())
        fight.add(hero, Power(Spell("spark", 1, (Damage("1"),)), kind="spell"))
        fight.add(hero, DamageReduction(reduction))
        fight.force_dice(15, 5, 20)
        events = fight.do(Cast(hero, "spark", foe))
        assert [check.dc.value for check in of(events, CheckRolled)] == dcs
        assert of(events, SpellCast)


@pytest.mark.rule("dr.is-noticeable")
def test_the_attacker_is_told_what_was_absorbed():
    fight, hero, foe = duel(sword(3), DamageReduction(5, "silver"))
    fight.force_dice(15)
    events = fight.do(Attack(hero, foe))
    told = {entry.event: entry.text for entry in fight.log_entries(of(events, DamageReduced), side="heroes")}
    assert [(event.amount, "3" in text) for event, text in told.items()] == [(3, True)]


def test_an_attacker_who_strikes_blindly_can_tell_too_but_learns_no_name():
    fight, hero, _ = duel(sword(), DamageReduction(5), Invisible())
    fight.force_dice(15, 99)
    (line,) = fight.log(of(fight.do(Attack(hero, at=(1, 0))), DamageReduced), side="heroes")
    assert "Foe" not in line


@pytest.mark.parametrize("reduction", [DamageReduction(0), DamageReduction(5, "slashing")])
def test_dr_that_takes_nothing_off_does_not_show(reduction):
    fight, hero, foe = duel(sword(), reduction)
    fight.force_dice(15)
    assert not of(fight.do(Attack(hero, foe)), DamageReduced)


@pytest.mark.rule("dr.supernatural")
def test_dr_is_supernatural_unless_it_says_otherwise():
    for reduction, supernatural in ((DamageReduction(5), True), (DamageReduction(5, kind="ex"), False)):
        fight, hero, foe = duel(sword(), reduction)
        fight.force_dice(15)
        events = fight.do(Attack(hero, foe))
        assert only(events, DamageReduced).amount == 5
        assert ("dr.supernatural" in rules_in(events)) == supernatural
