"""Attack rolls, armor class, damage, full attacks, and the feats that change them."""

from fractions import Fraction

import pytest
from arena import CLUB, arena, dummy, next_turn_of, of, only, rolled, rules_in, start
from readings import missed_swing, refused_for

from stonegaze import (
    Attack,
    Charge,
    Dodge,
    Drop,
    EndTurn,
    FullAttack,
    Move,
    Reload,
    Run,
    StonegazeError,
    TotalDefense,
)
from stonegaze.components import (
    Abilities,
    Ammunition,
    Armor,
    Concealed,
    Condition,
    Damage,
    Feat,
    Immunity,
    Invisible,
    Item,
    Modifier,
    Rider,
    Routine,
    SneakAttack,
    Weapon,
)
from stonegaze.events import AttackRolled, Cleaved, CriticalRolled, Damaged, OpportunityTaken, SaveRolled

BOW = Weapon("bow", "1d6", ranged="projectile", increment=12)
CROSSBOW = Weapon("crossbow", "1d6", ranged="projectile", increment=16, qualities=("crossbow",))
DAGGER = Weapon("dagger", "1d6", grip="light", ranged="thrown", increment=2)
GREATCLUB = Weapon("greatclub", "1d6", grip="two-handed")
BITE = Weapon("bite", "1d6", grip="natural")
CLAWS = Weapon("claw", "1d6", grip="natural", count=2, secondary=True, qualities=("hand",))
STRONG = Abilities(str=16)
NIMBLE = Abilities(dex=16)


def duel(attacker=None, target=None, gap=1):
    """The attacker's right edge is on x = 5, and it is its turn."""
    fight, attacker = arena(), attacker or dummy()
    side = {"large": 2, "huge": 3, "gargantuan": 4, "colossal": 6}.get(attacker.size, 1)
    a = fight.spawn(attacker, at=(6 - side, 5), side="a")
    b = fight.spawn(target or dummy(attacks=()), at=(5 + gap, 5), side="b")
    start(fight)
    return fight, a, b


def wound(fight, action, *dice):
    """The damage of a plain hit whose dice show these faces."""
    return only(rolled(fight, action, 19, *dice), Damaged).amount


def routine(fight, action):
    """The weapon, bonus and damage of each attack, where each hits and rolls 1 for damage."""
    events = rolled(fight, action, *[19, 1] * 8)
    pairs = zip(of(events, AttackRolled), of(events, Damaged), strict=True)
    return [(attack.weapon, attack.bonus.value, damage.amount) for attack, damage in pairs]


def held(*weapons):
    return {"attacks": (), "wielded": tuple(Item(weapon.name, weapon) for weapon in weapons)}


@pytest.mark.rule("d20.attack-roll")
@pytest.mark.parametrize(("die", "result"), [(9, "miss"), (10, "hit")])
def test_an_attack_hits_when_it_reaches_the_ac(die, result):
    fight, a, b = duel(dummy(base_attack=2, abilities=STRONG), dummy(ac=15))
    assert fight.odds(Attack(a, b)).expected_events(AttackRolled, "hit", "critical") == Fraction(11, 20)
    assert only(rolled(fight, Attack(a, b), die), AttackRolled).result == result


@pytest.mark.rule("d20.ability-modifier")
@pytest.mark.parametrize(("score", "bonus"), [(1, -5), (9, -1), (10, 0), (11, 0), (12, 1), (19, 4), (None, 0)])
def test_melee_uses_strength_and_shooting_dexterity(score, bonus):
    for weapon, abilities in (CLUB, Abilities(str=score)), (BOW, Abilities(str=18, dex=score)):
        fight, a, b = duel(dummy(attacks=(weapon,), abilities=abilities))
        assert missed_swing(fight, Attack(a, b)).bonus.value == bonus


@pytest.mark.rule("d20.natural-1-and-20")
@pytest.mark.parametrize(("ac", "die", "hit"), [(50, 20, True), (50, 19, False), (-5, 1, False), (-5, 2, True)])
def test_a_natural_20_always_hits_and_a_natural_1_never(ac, die, hit):
    fight, a, b = duel(target=dummy(ac=ac))
    assert only(rolled(fight, Attack(a, b), die), AttackRolled).hit == hit
    next_turn_of(fight, a)
    assert only(rolled(fight, Attack(a, b), 20 if ac > 0 else 1), AttackRolled).hit == (ac > 0)


@pytest.mark.rule("d20.size-modifiers")
@pytest.mark.parametrize(
    ("size", "bonus", "hide"),
    [
        *[("fine", 8, 16), ("diminutive", 4, 12), ("tiny", 2, 8), ("small", 1, 4)],
        *[("large", -1, -4), ("huge", -2, -8), ("gargantuan", -4, -12), ("colossal", -8, -16)],
    ],
)
def test_size_changes_attack_ac_and_hide(size, bonus, hide):
    fight, a, b = duel(dummy(size=size, reach=1, skill_ranks={"hide": 0}), dummy(size=size))
    attack = missed_swing(fight, Attack(a, b))
    assert (attack.bonus.value, attack.ac.value, fight.sheet(a)["skills"]["hide"]) == (bonus, 10 + bonus, hide)


def knight():
    """AC 23: 10, 8 plate, 2 shield, 1 Dex of 3, 1 deflection and 1 dodge."""
    worn = Item("plate", armor=Armor("heavy", 7, max_dex=1, enhancement=1)), Item("shield", armor=Armor("shield", 2))
    return dummy(Modifier("ac", 1, "deflection"), Modifier("ac", 1, "dodge"), worn=worn, abilities=NIMBLE)


@pytest.mark.rule("d20.armor-class", "d20.touch-ac")
def test_a_touch_leaves_out_armor_shield_and_natural_armor():
    fight, a, b = duel(dummy(attacks=(CLUB, Weapon("touch", "1", qualities=("touch",)))), knight())
    fight.add(b, Modifier("ac", 3, "natural armor"))
    assert missed_swing(fight, Attack(a, b)).ac.value == 26
    next_turn_of(fight, a)
    assert missed_swing(fight, Attack(a, b, weapon="touch")).ac.value == 13


@pytest.mark.rule("d20.denied-dex")
@pytest.mark.parametrize(
    ("target", "ac"), [(knight(), 21), (dummy(Modifier("ac", 1, "dodge"), abilities=Abilities(dex=6)), 8)]
)
def test_dodge_bonuses_go_with_the_dex_bonus_but_a_penalty_stays(target, ac):
    fight, a, b = duel(target=target)
    fight.add(b, Condition("flat-footed"))
    assert missed_swing(fight, Attack(a, b)).ac.value == ac


@pytest.mark.rule("d20.bonus-stacking")
def test_bonuses_of_one_type_or_one_source_do_not_add():
    bonuses = [
        *[(1, "morale", "song"), (2, "morale", "banner"), (-1, "morale", "gloom"), (-3, "morale", "dread")],
        *[(10, "luck", "charm"), (20, "dodge", "haste"), (20, "dodge", "dance")],
        *[(100, "untyped", "gift"), (100, "untyped", "gift"), (200, "untyped", "boon")],
        *[(1000, "circumstance", "height"), (1000, "circumstance", "sun")],
    ]
    fight, a, b = duel(target=dummy(*(Modifier("ac", value, kind, source=name) for value, kind, name in bonuses)))
    ac = missed_swing(fight, Attack(a, b)).ac
    assert ac.value == 10 + 2 - 3 + 10 + 40 + 300 + 2000
    assert [term.source for term in ac.terms if term.cancelled_by] == ["song", "gloom", "gift"]


@pytest.mark.rule("d20.damage")
@pytest.mark.parametrize(
    ("weapon", "gap", "strong", "weak"),
    [
        (CLUB, 1, 3, -2),
        (GREATCLUB, 1, 4, -2),
        (BITE, 1, 4, -2),
        (DAGGER, 2, 3, -2),
        (BOW, 2, 0, -2),
        (Weapon("composite", "1d6", ranged="projectile", increment=9, qualities=("composite",)), 2, 3, -2),
        (CROSSBOW, 2, 0, 0),
    ],
)
def test_how_much_strength_counts_in_damage_depends_on_the_weapon(weapon, gap, strong, weak):
    for strength, bonus in (16, strong), (6, weak):
        fight, a, b = duel(dummy(attacks=(weapon,), abilities=Abilities(str=strength)), gap=gap)
        assert wound(fight, Attack(a, b), 5) == 5 + bonus


@pytest.mark.rule("d20.damage")
def test_a_hit_deals_at_least_1():
    fight, a, b = duel(dummy(abilities=Abilities(str=2)))
    assert wound(fight, Attack(a, b), 1) == 1
    assert fight.sheet(b)["hp"] == 99


def test_the_off_hand_gets_half_strength_even_when_it_strikes_alone():
    fight, a, b = duel(dummy(**held(CLUB, DAGGER), abilities=STRONG))
    assert wound(fight, Attack(a, b, weapon="dagger"), 4) == 5
    fight.do(Drop(a, "club"))
    fight.do(EndTurn(a))
    assert wound(fight, Move(b, to=(7, 5)), 4) == 5


@pytest.mark.parametrize(("quality", "figures"), [({"masterwork": True}, (1, 1)), ({"enhancement": 2}, (2, 3))])
def test_masterwork_helps_to_hit_and_magic_to_hurt_too(quality, figures):
    fight, a, b = duel(dummy(attacks=(Weapon("sword", "1d6", **quality),)))
    assert routine(fight, Attack(a, b)) == [("sword", *figures)]


def test_a_bonus_for_one_weapon_covers_those_based_on_it_and_no_other():
    focus = Modifier("attack", 1, weapon="sword"), Modifier("damage", 2, weapon="sword")
    fight, a, b = duel(dummy(*focus, attacks=(Weapon("heirloom", "1d6", base="sword"), CLUB)))
    assert routine(fight, Attack(a, b, weapon="Sword")) == [("heirloom", 1, 3)]
    next_turn_of(fight, a)
    assert routine(fight, Attack(a, b, weapon="club")) == [("club", 0, 1)]


def test_magic_arrows_do_not_add_to_a_magic_bow_and_run_out():
    bow = Weapon("bow", "1d6", ranged="projectile", increment=12, enhancement=1)
    arrow = Item("arrow", ammunition=Ammunition(enhancement=3))
    fight, a, b = duel(dummy(attacks=(bow,), carried=(arrow, Item("rope")), base_attack=6), gap=3)
    assert refused_for(fight, Attack(a, b, ammunition="rope")) == "not-ammunition"
    assert routine(fight, FullAttack(a, b, ammunition="arrow")) == [("bow", 9, 4), ("bow", 2, 2)]


def test_a_thrown_item_is_gone_after_one_throw():
    fight, a, b = duel(dummy(**held(DAGGER), base_attack=6), gap=2)
    assert routine(fight, FullAttack(a, b)) == [("dagger", 6, 1)]
    assert fight.sheet(a)["items"] == []


@pytest.mark.rule("d20.action-economy")
def test_a_crossbow_shoots_once_and_takes_a_move_action_to_reload():
    fight, a, b = duel(dummy(attacks=(CROSSBOW,), base_attack=6), gap=3)
    assert refused_for(fight, Reload(a)) == "nothing-to-reload"
    assert len(routine(fight, FullAttack(a, b))) == 1
    next_turn_of(fight, a)
    assert refused_for(fight, Attack(a, b)) == "unloaded"
    fight.do(Reload(a))
    assert missed_swing(fight, Attack(a, b)).ranged
    assert refused_for(fight, Reload(a)) == "no-move-left"


@pytest.mark.rule("d20.critical-hit", "d20.rounding-and-multiples")
def test_a_critical_hit_multiplies_dice_and_bonuses_but_not_bonus_dice():
    axe = Weapon("axe", "1d8", multiplier=3, riders=(Rider(Damage("1d6", "fire"), "energy"),))
    fight, a, b = duel(dummy(SneakAttack(1), attacks=(axe,), abilities=STRONG))
    fight.add(b, Condition("flat-footed"))
    events = rolled(fight, Attack(a, b), 20, 7, *[2] * 9)
    assert [damage.amount for damage in of(events, Damaged)] == [3 * (2 + 3) + 2, 2]


@pytest.mark.rule("d20.critical-hit")
def test_a_threat_must_be_confirmed():
    fight, a, b = duel()
    events = rolled(fight, Attack(a, b), 20, 9, 4)
    assert (only(events, CriticalRolled).confirmed, only(events, Damaged).amount) == (False, 4)


@pytest.mark.parametrize(
    ("threat", "ac", "ways"), [(20, 11, 1 * 10), (18, 11, 3 * 10), (18, 19, 2 * 2), (18, 40, 1 * 1), (20, -5, 1 * 19)]
)
def test_only_a_hit_in_the_threat_range_can_be_critical(threat, ac, ways):
    fight, a, b = duel(dummy(attacks=(Weapon("blade", "1", threat=threat),)), dummy(ac=ac))
    assert fight.odds(Attack(a, b)).expected_events(AttackRolled, "critical") == Fraction(ways, 400)


@pytest.mark.rule("d20.saves")
@pytest.mark.parametrize(("die", "hp"), [(13, 94), (14, 99)])
def test_a_rider_allows_its_save(die, hp):
    fight, a, b = duel(dummy(attacks=(Weapon("sting", "1", riders=(Rider(Damage("5"), save="fort", dc=14),)),)))
    assert only(rolled(fight, Attack(a, b), 19, die), SaveRolled).dc.value == 14
    assert fight.sheet(b)["hp"] == hp


@pytest.mark.rule("d20.full-attack")
@pytest.mark.parametrize(
    "bonuses", [[0], [5], [6, 1], [10, 5], [11, 6, 1], [15, 10, 5], [16, 11, 6, 1], [21, 16, 11, 6]], ids=str
)
def test_base_attack_adds_attacks_at_6_11_and_16(bonuses):
    fight, a, b = duel(dummy(base_attack=bonuses[0]))
    assert [bonus for _, bonus, _ in routine(fight, FullAttack(a, b))] == bonuses


def test_more_than_one_attack_takes_the_whole_turn():
    fight, a, b = duel(dummy(base_attack=11), gap=2)
    fight.do(Move(a, to=(6, 5)))
    assert refused_for(fight, FullAttack(a, b)) == "no-full-round-left"
    assert routine(fight, Attack(a, b)) == [("club", 11, 1)]


def crowd(attacker, hp=1):
    """An attacker with three foes next to it. Undead of 1 hp fall to any hit."""
    fight = arena()
    a = fight.spawn(attacker, at=(5, 5), side="a")
    foes = [fight.spawn(dummy(hp=hp, creature_type="undead"), at=(6, y), side="b") for y in (4, 5, 6)]
    start(fight)
    return fight, a, foes


def targets(fight, action):
    return [attack.target for attack in of(rolled(fight, action, *[19, 1] * 8), AttackRolled)]


def test_the_rest_of_a_full_attack_goes_to_the_next_target():
    fight, a, (b, c, _) = crowd(dummy(base_attack=16))
    assert targets(fight, FullAttack(a, b, then=(c,))) == [b, c]


def test_an_attack_needs_one_target_that_is_not_the_attacker_and_a_weapon_at_hand():
    fight, a, b = duel()
    for action in Attack(a), Attack(a, b, at=(6, 5)), FullAttack(a, at=(4, 5), then=(b,)):
        assert refused_for(fight, action) == "target-or-square"
    for action in Attack(a, a), FullAttack(a, b, then=(a,)):
        assert refused_for(fight, action) == "not-itself"
    assert refused_for(fight, Attack(a, b, weapon="axe")) == "no-such-weapon"
    assert refused_for(fight, FullAttack(a, b, two_weapons=True)) == "no-second-weapon"


@pytest.mark.rule("d20.natural-weapons")
def test_natural_weapons_strike_once_each_and_secondary_ones_less_well():
    spit = Weapon("spit", "1d6", grip="natural", ranged="projectile", increment=6)
    fight, a, b = duel(dummy(attacks=(BITE, CLAWS, spit), base_attack=11, abilities=STRONG))
    assert routine(fight, FullAttack(a, b)) == [("bite", 14, 4), ("claw", 9, 2), ("claw", 9, 2)]


@pytest.mark.rule("d20.natural-weapons")
def test_beside_a_weapon_a_bite_is_secondary_and_hands_are_busy():
    fight, a, b = duel(dummy(attacks=(CLUB, BITE, CLAWS), base_attack=6, abilities=STRONG))
    assert routine(fight, FullAttack(a, b)) == [("club", 9, 4), ("club", 4, 4), ("bite", 4, 2)]


@pytest.mark.parametrize(
    ("trained", "second", "main", "off"),
    [(False, CLUB, -6, -10), (False, DAGGER, -4, -8), (True, CLUB, -4, -4), (True, DAGGER, -2, -2)],
)
def test_two_weapons_cost_less_with_the_feat_or_a_light_one(trained, second, main, off):
    feats = [Feat("two-weapon fighting")] * trained
    fight, a, b = duel(dummy(*feats, **held(Weapon("mace", "1d6"), second), base_attack=6, abilities=STRONG))
    expected = [("mace", 9 + main, 4), ("mace", 4 + main, 4), (second.name, 9 + off, 2)]
    assert routine(fight, FullAttack(a, b, two_weapons=True)) == expected


def test_rapid_shot_adds_a_shot_and_takes_2_off_them_all():
    fight, a, b = duel(dummy(attacks=(BOW,), base_attack=6), gap=3)
    assert refused_for(fight, FullAttack(a, b, rapid_shot=True)) == "needs-feat"
    fight.add(a, Feat("rapid shot"))
    assert sorted(bonus for _, bonus, _ in routine(fight, FullAttack(a, b, rapid_shot=True))) == [-1, 4, 4]


@pytest.mark.parametrize(("weapon", "gap", "bonus"), [(BOW, 6, 1), (BOW, 7, 0), (CLUB, 1, 0)])
def test_point_blank_shot_works_within_6_squares(weapon, gap, bonus):
    fight, a, b = duel(dummy(Feat("point blank shot"), attacks=(weapon,)), gap=gap)
    assert routine(fight, Attack(a, b)) == [(weapon.name, bonus, 1 + bonus)]


@pytest.mark.parametrize(
    ("weapon", "dex", "bonus"),
    [(DAGGER, 18, 4), (Weapon("rapier", "1d6", qualities=("finesse",)), 18, 4), (CLUB, 18, 1), (DAGGER, 8, 1)],
)
def test_weapon_finesse_aims_light_weapons_with_a_better_dexterity(weapon, dex, bonus):
    fight, a, b = duel(dummy(Feat("weapon finesse"), attacks=(weapon,), abilities=Abilities(str=12, dex=dex)))
    assert routine(fight, Attack(a, b)) == [(weapon.name, bonus, 2)]


@pytest.mark.parametrize(("weapon", "bonus", "extra"), [(CLUB, 2, 3), (GREATCLUB, 2, 6), (DAGGER, 2, 0), (BOW, 5, 0)])
def test_power_attack_trades_aim_for_damage_for_one_round(weapon, bonus, extra):
    fight, a, b = duel(dummy(Feat("power attack"), attacks=(weapon,), base_attack=5))
    assert routine(fight, Attack(a, b, power_attack=3)) == [(weapon.name, bonus, 1 + extra)]
    next_turn_of(fight, a)
    assert routine(fight, Attack(a, b)) == [(weapon.name, 5, 1)]


def test_power_attack_needs_the_feat_and_stops_at_base_attack():
    fight, a, b = duel(dummy(base_attack=2))
    assert refused_for(fight, Attack(a, b, power_attack=1)) == "needs-feat"
    fight.add(a, Feat("power attack"))
    assert refused_for(fight, Attack(a, b, power_attack=3)) == "power-attack-limit"
    assert missed_swing(fight, Attack(a, b, power_attack=2)).bonus.value == 0


@pytest.mark.parametrize(("feats", "blows"), [((), 1), (("cleave",), 2), (("cleave", "great cleave"), 3)])
def test_cleave_follows_a_felling_blow_once_and_great_cleave_again(feats, blows):
    fight, a, foes = crowd(dummy(*map(Feat, feats)))
    assert targets(fight, Attack(a, foes[0])) == foes[:blows]


@pytest.mark.parametrize(("weapon", "hp"), [(CLUB, 2), (BOW, 1)])
def test_cleave_needs_a_foe_felled_in_melee(weapon, hp):
    fight, a, foes = crowd(dummy(Feat("cleave"), attacks=(weapon,)), hp)
    misses = [1] * len(foes) if weapon.ranged else []  # shooting provokes
    assert not of(rolled(fight, Attack(a, foes[0]), *misses, 19, 1), Cleaved)
    assert fight.sheet(foes[0])["hp"] == (hp - 1 or -10)


@pytest.mark.rule("d20.defensive-actions")
def test_total_defense_gives_4_ac_for_a_round_and_no_attacks_of_opportunity():
    fight, a, b = duel(target=dummy(attacks=(BOW,)))
    fight.do(TotalDefense(a))
    assert refused_for(fight, Attack(a, b)) == "no-standard-left"
    assert [fight.sheet(a)[key] for key in ("ac", "touch", "flat_footed")] == [14, 14, 10]
    fight.do(EndTurn(a))
    assert missed_swing(fight, Attack(b, a)).ac.value == 14  # the only attack: shooting drew none
    fight.do(EndTurn(b))
    assert fight.sheet(a)["ac"] == 10


@pytest.mark.rule("d20.defensive-actions")
def test_fighting_defensively_costs_4_and_gives_2_ac():
    fight, a, b = duel(target=dummy())
    assert missed_swing(fight, Attack(a, b, defensively=True)).bonus.value == -4
    fight.do(EndTurn(a))
    assert missed_swing(fight, Attack(b, a)).ac.value == 12
    fight.do(EndTurn(b))
    assert (missed_swing(fight, Attack(a, b)).bonus.value, fight.sheet(a)["ac"]) == (0, 10)


@pytest.mark.rule("d20.charge")
def test_a_charge_gives_2_to_hit_and_costs_2_ac():
    fight, a, b = duel(target=dummy(), gap=4)
    assert missed_swing(fight, Charge(a, b)).bonus.value == 2
    fight.do(EndTurn(a))
    assert missed_swing(fight, Attack(b, a)).ac.value == 8


@pytest.mark.rule("d20.run")
def test_a_runner_has_no_dex_bonus():
    fight, a, b = duel(dummy(abilities=NIMBLE), dummy(attacks=(BOW,)), gap=2)
    fight.do(Run(a, (0, 5)))
    fight.do(EndTurn(a))
    assert missed_swing(fight, Attack(b, a)).ac.value == 10


@pytest.mark.parametrize(("picks", "acs"), [(False, [11, 10, 10]), (True, [10, 11, 10])])
def test_dodge_guards_against_the_foe_picked_or_else_the_one_attacked(picks, acs):
    fight, a, foes = crowd(dummy(Feat("dodge")), hp=50)
    if picks:
        fight.do(Dodge(a, foes[1]))
    missed_swing(fight, Attack(a, foes[0]))
    for foe, ac in zip(foes, acs, strict=True):
        next_turn_of(fight, foe)
        assert missed_swing(fight, Attack(foe, a)).ac.value == ac


def test_dodge_needs_the_feat_and_a_creature():
    fight, a, b = duel()
    assert refused_for(fight, Dodge(a, b)) == "needs-feat"
    fight.add(a, Feat("dodge"))
    with pytest.raises(StonegazeError):
        fight.do(Dodge(a, -1))


@pytest.mark.rule("condition.flat-footed", "condition.invisible")
def test_uncanny_dodge_keeps_dex_when_flat_footed_or_struck_unseen_but_not_when_stunned():
    fight, a, b = duel(dummy(SneakAttack(1)), dummy(Feat("uncanny dodge"), abilities=NIMBLE))
    fight.add(a, Invisible())
    fight.add(b, Condition("flat-footed"))
    events = rolled(fight, Attack(a, b), 19, 1, 6)
    attack = only(events, AttackRolled)
    assert (attack.bonus.value, attack.ac.value, only(events, Damaged).amount) == (2, 13, 1)
    next_turn_of(fight, a)
    fight.add(b, Condition("stunned"))
    assert missed_swing(fight, Attack(a, b)).ac.value == 8


@pytest.mark.rule("d20.sneak-attack")
@pytest.mark.parametrize(("level", "dice"), [(1, 1), (2, 1), (3, 2), (10, 5)])
def test_sneak_attack_adds_a_die_per_two_levels_against_a_foe_off_guard(level, dice):
    fight, a, b = duel(dummy(SneakAttack(level)))
    assert wound(fight, Attack(a, b), *[6] * 9) == 6
    next_turn_of(fight, a)
    fight.add(b, Condition("flat-footed"))
    assert wound(fight, Attack(a, b), *[6] * 9) == 6 + 6 * dice


@pytest.mark.rule("d20.sneak-attack")
@pytest.mark.parametrize(
    ("gap", "traits", "damage"), [(6, (), 12), (7, (), 6), (2, (Concealed(),), 6), (2, (Immunity("critical hits"),), 6)]
)
def test_distance_concealment_and_immunity_to_criticals_spoil_a_sneak_attack(gap, traits, damage):
    fight, a, b = duel(dummy(SneakAttack(1), attacks=(BOW,)), dummy(Condition("flat-footed"), *traits), gap)
    assert wound(fight, Attack(a, b), 100, 100, 100) == damage


@pytest.mark.rule("d20.nonlethal")
@pytest.mark.parametrize(
    ("weapon", "feats", "nonlethal", "bonus", "hp"),
    [
        ("club", (), True, -4, 100),
        ("unarmed strike", (), None, 0, 100),
        ("unarmed strike", (), False, -4, 97),
        ("club", (Feat("improved unarmed strike"),), True, -4, 100),
    ],
)
def test_a_weapon_used_against_its_nature_is_at_minus_4(weapon, feats, nonlethal, bonus, hp):
    fight, a, b = duel(dummy(*feats))
    attack = only(rolled(fight, Attack(a, b, weapon=weapon, nonlethal=nonlethal), 19, 3), AttackRolled)
    assert (attack.bonus.value, fight.sheet(b)["hp"], fight.sheet(b)["nonlethal"]) == (bonus, hp, hp - 97)


def test_improved_unarmed_strike_wounds_at_no_penalty_and_does_not_provoke():
    fight, a, b = duel(dummy(Feat("improved unarmed strike"), attacks=()), dummy())
    events = rolled(fight, Attack(a, b, nonlethal=False), 10, 6)
    assert not of(events, OpportunityTaken)
    assert fight.sheet(b)["hp"] == 97  # the die is a d3


@pytest.mark.parametrize(("penalty", "bonuses"), [(0, [0, -5, -10]), (-2, [-2, -7, -12])])
def test_each_attack_of_a_printed_routine_is_at_5_less_than_the_last(penalty, bonuses):
    sword = Weapon("sword", "1d6", routine=Routine(attacks=3, penalty=penalty))
    fight, a, b = duel(dummy(attacks=(sword,)), dummy(ac=1))
    assert [bonus for _, bonus, _ in routine(fight, FullAttack(a, b))] == bonuses


@pytest.mark.parametrize(("ac", "die", "cited"), [(21, 20, True), (20, 20, False), (1, 1, True), (2, 1, False)])
def test_a_natural_roll_is_cited_only_where_it_overturns_the_total(ac, die, cited):
    fight, a, b = duel(target=dummy(ac=ac))
    assert ("d20.natural-1-and-20" in rules_in(rolled(fight, Attack(a, b), die, 10))) == cited


def test_power_attack_and_fighting_defensively_add_up():
    fight, a, b = duel(dummy(Feat("power attack"), Feat("dodge"), base_attack=5))
    events = rolled(fight, Attack(a, b, power_attack=3, defensively=True), 19, 1)
    assert (only(events, AttackRolled).bonus.value, only(events, Damaged).amount) == (5 - 3 - 4, 1 + 3)
    next_turn_of(fight, b)
    assert of(rolled(fight, Attack(b, a), 1, 1), AttackRolled)[-1].ac.value == 10 + 2 + 1


def test_a_dodge_is_against_the_last_foe_named_alone():
    fight, a, foes = crowd(dummy(Feat("dodge")))
    for foe in foes[:2]:
        fight.do(Dodge(a, foe))
    armor = []
    for foe in foes:
        next_turn_of(fight, foe)
        armor.append(only(rolled(fight, Attack(foe, a), 1), AttackRolled).ac.value)
    assert armor == [10, 11, 10]
