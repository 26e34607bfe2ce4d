"""Cases on psionics, spell resistance, turning, energy and changes of shape."""

from fractions import Fraction

import pytest
from adepts import LIBRARY, ZAP, cast_on, damage_to, knows, mage, mark, power_on_sheet, resistance_checks, values_of
from arena import dummy, next_turn_of, of, only
from duels import act, alone, conditions, duel, exact_odds, wounds
from msgspec.structs import replace

from stonegaze import Attack, Cast, Move, TurnUndead, UseItem
from stonegaze.components import (
    Area,
    Damage,
    DamageReduction,
    DrainEnergy,
    EnergyResistance,
    Feat,
    Inflict,
    Invisible,
    Item,
    Manifester,
    Speed,
    Spell,
    SpellResistance,
    Turning,
    TurnResistance,
    When,
)
from stonegaze.events import AttackRolled, Damaged, DiceRolled, SaveRolled, UndeadCowed

THRUST = "mind thrust"
SR = SpellResistance(18)


def learnt(psionic_class, name=THRUST):
    return knows(name, 1, "sp", psionic_class=psionic_class)


@pytest.mark.rule("psionics.same-class-stacks")
def test_w08_class_levels_add_to_innate_ones():
    seventh = learnt("psion", replace(ZAP, level=7, psionic=True))
    fight, mind, foe = duel(dummy(Manifester("psion", 9, innate=True), Manifester("psion", 5), seventh), mark())
    assert (fight.sheet(mind)["power_points"], power_on_sheet(fight, mind, "zap")["caster_level"]) == (170, 14)
    fight.do(Cast(mind, "zap", foe))
    assert (fight.sheet(mind)["power_points"], wounds(fight, foe)) == (170 - 13, (10, 0))


@pytest.mark.rule("psionics.other-class-pools")
def test_w09_two_classes_share_one_reserve():
    classes = Manifester("psion", 9, innate=True), Manifester("psychic warrior", 6)
    fight, mind, foe = duel(dummy(*classes, learnt("psion"), learnt("psychic warrior", "vigor")), mark())
    assert [power["caster_level"] for power in fight.sheet(mind)["spells"]] == [9, 6]
    assert fight.refusal(Cast(mind, "vigor", points=7)).rule == "psionics.manifester-level"
    fight.do(Cast(mind, "vigor", points=6))
    next_turn_of(fight, mind)
    fight.do(Cast(mind, THRUST, foe, points=9))
    assert fight.sheet(mind)["power_points"] == 72 + 11 - 6 - 9


@pytest.mark.rule("psionics.auto-augment", "psionics.save-dc", "psionics.psi-like-is-free")
def test_w10_a_psi_like_mind_thrust_is_augmented_for_free():
    fight, mind, foe = duel(dummy(knows(THRUST, 5, "sp"), Manifester("psion", 1)), mark())
    events = act(fight, Cast(mind, THRUST, foe), 1)
    dc = only(events, SaveRolled).dc
    assert (only(events, DiceRolled).roll.dice, dc.value, fight.sheet(mind)["power_points"]) == ("5d10", 13, 2)
    assert [term.value for term in dc.terms if term.source == "augment"] == [2]


@pytest.mark.rule("psionics.manifester-level")
def test_w11_one_ability_has_a_level_of_its_own():
    fight, mind, foe = duel(dummy(knows("vigor", 7, "sp"), knows("ego whip", 7, "sp"), knows(THRUST, 3, "sp")), mark())
    events = act(fight, Cast(mind, THRUST, foe), 1)
    assert (only(events, DiceRolled).roll.dice, only(events, SaveRolled).dc.value) == ("3d10", 12)


@pytest.mark.rule("psionics.empower-limit", "psionics.quicken-limit")
def test_w12_level_eight_empowers_up_to_the_second_and_quickens_nothing():
    spells = [replace(ZAP, name=str(level), level=level, psionic=True) for level in (1, 2, 3)]
    fight, mind, foe = duel(dummy(*(knows(spell, 8, "sp", empowered=3, quickened=3) for spell in spells)), mark())
    assert [name for name in "123" if not fight.refusal(Cast(mind, name, foe, empower=True))] == ["1", "2"]
    assert [name for name in "123" if not fight.refusal(Cast(mind, name, foe, quicken=True))] == []


@pytest.mark.rule("invisibility.huge-and-slow")
def test_w15_a_ray_at_a_huge_ooze_has_no_miss_chance():
    fight, caster, ooze = duel(mage("ray of frost"), mark(creature_type="ooze", size="huge"))
    fight.add(ooze, Invisible(0))
    events = act(fight, Cast(caster, "ray of frost", ooze), 15, 2)
    assert (only(events, AttackRolled).miss_chance, damage_to(events, ooze)) == (0, 2)


@pytest.mark.rule("polymorph.speed-caps")
def test_w16_a_borrowed_speed_is_capped():
    fight, caster, _ = duel(mage("polymorph"), mark())
    fight.do(Cast(caster, "polymorph", form=dummy(speed=Speed(land=16, fly=40, maneuverability="poor"))))
    assert fight.sheet(caster)["speed_ft"] == {"land": 5 * 12, "fly": 5 * 24}


@pytest.mark.rule("dr.aligned-launcher")
def test_w23_an_arrow_takes_the_alignment_of_its_bow():
    def bypassed(*gear, aligned=None):
        for quality in ("good", "evil", "chaotic", "magic"):
            fight, archer, foe = duel(mark(), mark(DamageReduction(20, quality)), at=(3, 0))
            for item, state in zip(gear, ("wielded", "stowed"), strict=False):
                fight.give(archer, item, state)
            if aligned:
                fight.apply(archer, "align weapon", variant=aligned)
            shot = Attack(archer, foe, ammunition=gear[1] if gear[1:] else None)
            if damage_to(act(fight, shot, 15, 3), foe):
                yield quality

    assert list(bypassed("+2 chaotic shortbow", "+1 evil arrows")) == ["evil", "chaotic", "magic"]
    assert list(bypassed("masterwork shortbow", aligned="good")) == ["good"]


@pytest.mark.rule("sr.spells-and-sp-only")
def test_w26_what_spell_resistance_stands_against():
    mace = LIBRARY.item("+2 heavy mace")
    rod = replace(mace, name="rod", use="wand", spell=LIBRARY.spell("fear"), caster_level=9, charges=5)
    roar = knows(Spell("roar", 0, (Inflict("deafened"),)), kind="su")

    def is_checked(action, *dice, **fields):
        fight, actor, foe = duel(mage(ZAP, roar, traits=[Turning(9)], attacks=()), mark(SR, **fields))
        fight.give(actor, rod, "wielded")
        events = act(fight, action(actor, foe), *dice)
        assert resistance_checks(events) or conditions(fight, foe) or damage_to(events, foe)
        return bool(resistance_checks(events))

    assert is_checked(lambda actor, _: UseItem(actor, "rod", direction=(1, 0)))
    assert not is_checked(Attack, 15)
    assert is_checked(lambda actor, foe: Cast(actor, "zap", foe))
    assert not is_checked(lambda actor, foe: Cast(actor, "roar", foe))
    assert not is_checked(lambda actor, _: TurnUndead(actor), creature_type="undead")


@pytest.mark.rule("sr.best-only")
def test_w27_the_best_resistance_that_applies_counts():
    def resistance(spell, **fields):
        fight, caster, foe = duel(mage(spell, **fields), mark(SpellResistance(25, against=("evil",))))
        fight.give(foe, Item("warded armor", grants=(SpellResistance(15),)), "worn")
        return [dc for _, dc, _ in resistance_checks(fight.do(Cast(caster, "zap", foe)))]

    evil_spell = replace(ZAP, descriptors=("evil",))
    assert [resistance(evil_spell), resistance(ZAP, subtypes=("evil",)), resistance(ZAP)] == [[25], [25], [15]]


@pytest.mark.rule("sr.targeted")
def test_w28_each_target_of_a_missile_has_its_own_check():
    fight, caster, first = duel(mage("magic missile", level=3), mark(SR))
    second = fight.spawn(mark(SR), at=(2, 1), side="second")
    events = act(fight, Cast(caster, "magic missile", targets=(first, second)), 14, 15, 2)
    assert resistance_checks(events) == [(first, 18, False), (second, 18, True)]
    assert (damage_to(events, first), damage_to(events, second)) == (0, 3)


def behind_a_wall(spell, level):
    """A wall down column 5, and a resistant foe well beyond it."""
    fight, caster, foe = duel(mage(spell, level=level), mark(SR, speed=Speed(12), hp=400), at=(12, 2))
    assert not resistance_checks(fight.do(Cast(caster, spell, at=(5, 0), to=(5, 11))))
    next_turn_of(fight, foe)
    return fight, foe


@pytest.mark.rule("sr.existing-spell")
@pytest.mark.parametrize(("dice", "damage"), [((8,), 0), ((9, 3, 2), 5)])
def test_w29_a_wall_of_fire_is_checked_on_coming_near(dice, damage):
    fight, foe = behind_a_wall("wall of fire", 9)
    assert not resistance_checks(fight.do(Move(foe, (8, 2))))
    events = act(fight, Move(foe, (7, 2)), *dice)
    assert (resistance_checks(events), damage_to(events, foe)) == ([(foe, 18, bool(damage))], damage)


@pytest.mark.rule("sr.once-per-casting")
def test_w30_one_check_serves_both_crossings_of_a_blade_barrier():
    fight, foe = behind_a_wall("blade barrier", 11)
    events = act(fight, Move(foe, (3, 2)), 7) + fight.do(Move(foe, (8, 2)))
    assert (resistance_checks(events), len(of(events, Damaged))) == ([(foe, 18, True)], 2)


@pytest.mark.rule("sr.direct-only", "sr.school-evocation")
def test_w31_only_magic_on_the_creature_or_its_gear_is_resisted():
    fight, caster, foe = duel(mage("daylight"), mark(SR))
    assert not resistance_checks(fight.do(Cast(caster, "daylight", at=(0, 1))))
    next_turn_of(fight, caster)
    assert resistance_checks(act(fight, Cast(caster, "daylight", foe), 15, 8)) == [(foe, 18, False)]
    fight, foe, events = cast_on(mark(SR), replace(LIBRARY.spell("lightning bolt"), spell_resistance=None))
    assert len(resistance_checks(events)) == 1
    # The engine has no ceilings, so the referee brings this one down.
    falling = fight.damage(foe, 9, "bludgeoning", kind="ex")
    assert (resistance_checks(falling), damage_to(falling, foe)) == ([], 9)


@pytest.mark.rule("sr.effect-spells")
def test_w32_of_what_is_conjured_only_a_web_is_resisted():
    fight, caster, foe = duel(mage("summon monster II"), mark(SR), at=(5, 0))
    fight.do(Cast(caster, "summon monster II", at=(4, 0)))
    (wolf,) = set(fight.creatures) - {caster, foe}
    events = act(fight, Attack(wolf, foe), 15)
    assert (resistance_checks(events), damage_to(events, foe) > 0) == ([], True)

    _, foe, events = cast_on(mark(SR), "web", 9, at=(9, 0))
    assert resistance_checks(events) == [(foe, 18, True)]

    fight, foe = behind_a_wall("wall of stone", 12)
    assert fight.refusal(Move(foe, (4, 2))) is not None


@pytest.mark.rule("turn-resistance.adds-hit-dice", "turn-resistance.turning-only")
@pytest.mark.parametrize(("die", "turned"), [(12, False), (13, True)])
def test_w33_a_shadow_has_five_hit_dice_against_turning_and_three_otherwise(die, turned):
    shadow = mark(TurnResistance(2), creature_type="undead", racial_hit_dice=3)
    fight, cleric, foe = duel(dummy(Turning(4)), shadow, at=(4, 0))
    events = act(fight, TurnUndead(cleric), die)
    assert (bool(of(events, UndeadCowed)), values_of(events, "turn-resistance.turning-only")) == (turned, [3])
    assert damage_to(fight.apply(foe, When(max_hit_dice=3, effects=(Damage("1"),))), foe) == 1


@pytest.mark.rule("energy-resistance.per-attack", "energy-resistance.any-source")
def test_w34_each_fire_of_a_round_meets_the_whole_resistance():
    for kind in ("ex", "spell"):
        fight, janni = alone(mark(EnergyResistance("fire", 10)))
        assert [damage_to(fight.damage(janni, amount, "fire", kind=kind), janni) for amount in (8, 25)] == [0, 15]


def blast(amount, energy):
    return Spell("blast", 3, (Damage(str(amount), energy),), area=Area("emanation", 1), save="ref", on_save="half")


@pytest.mark.rule("immunity.vulnerability-ignores-save", "immunity.fire")
def test_x17_a_fire_creature_in_cold_and_in_fire():
    tries = [
        cast_on(mark(subtypes=("fire",)), blast(21, e), die, at=(4, 0))
        for e, die in (("cold", 1), ("cold", 20), ("fire", 1))
    ]
    assert [damage_to(events, foe) for _, foe, events in tries] == [31, 15, 0]


@pytest.mark.rule("evasion.no-damage-on-save", "evasion.improved", "evasion.needs-room")
def test_x18_evasion_with_and_without_room():
    def damage(feat, die, *rows):
        fight, caster, foe = duel(mage(blast(25, "fire")), mark(Feat(feat), size="large"), *rows, at=(4, 0))
        return damage_to(act(fight, Cast(caster, "blast", at=(5, 0)), die), foe)

    corridor = ("." * 9, "#" * 9)
    assert [damage("evasion", die) for die in (20, 1)] == [0, 25]
    assert [damage("improved evasion", die) for die in (20, 1)] == [0, 12]
    assert [damage("improved evasion", die, *corridor) for die in (20, 1)] == [12, 25]


@pytest.mark.rule("energy-drain.effective-level", "sr.check")
def test_x19_negative_levels_weaken_the_check_against_resistance():
    fight, caster, foe = duel(mage(ZAP), mark(SR))
    zap = Cast(caster, "zap", foe)
    assert exact_odds(fight, zap).damage(foe)[10] == Fraction(3, 5)
    fight.apply(caster, DrainEnergy(2))
    assert exact_odds(fight, zap).damage(foe)[10] == Fraction(1, 2)
    assert resistance_checks(act(fight, zap, 10)) == [(foe, 18, False)]
