"""Saves and checks, the conditions, hit points, dying, and what a creature is immune to."""

from fractions import Fraction

import pytest
from arena import CLUB, arena, dummy, next_turn_of, of, only, rolled, rules_in, start
from readings import missed_swing, refused_under

from stonegaze import Attack, Cast, EndTurn, FullAttack, Move, PickUp, UseItem
from stonegaze.components import (
    Abilities,
    Armor,
    Condition,
    Damage,
    Duration,
    Feat,
    Grant,
    Heal,
    Immunity,
    Item,
    Kill,
    Modifier,
    Power,
    Saves,
    SneakAttack,
    Spell,
    TemporaryHp,
    Weapon,
)
from stonegaze.events import AttackRolled, CheckRolled, ConditionChanged, Damaged, DyingCheck, SaveRolled, Unaffected

BOW = Weapon("bow", "1d6", ranged="projectile", increment=12)
CROSSBOW = Weapon("crossbow", "1d6", ranged="projectile", increment=16, qualities=("crossbow",))
NIMBLE = Abilities(dex=16)


def duel(first=None, second=None, **switches):
    """Two foes side by side, on the turn of the first. The second is unarmed unless told otherwise."""
    fight = arena(**switches)
    a = fight.spawn(first or dummy(), at=(5, 5), side="a")
    b = fight.spawn(second or dummy(attacks=()), at=(6, 5), side="b")
    start(fight)
    return fight, a, b


def state(fight, creature):
    sheet = fight.sheet(creature)
    return sheet["hp"], *sheet["conditions"]


def wear_down(fight, creature, amount):
    """In wounds too small to be massive damage."""
    for dealt in range(0, amount, 40):
        fight.damage(creature, min(40, amount - dealt))


def blast(fight, creature, save, die, *, dc=15, amount=25, **spell):
    """Fire, with a save for half."""
    fight.force_dice(die)
    return fight.apply(
        creature, Spell("blast", 1, (Damage(str(amount), "fire"),), save=save, on_save="half", **spell), dc=dc
    )


def tumble(creature, die):
    fight, a, _ = duel(creature, dummy())
    return only(rolled(fight, Move(a, to=(4, 5), tumble=True), die), CheckRolled)


@pytest.mark.rule("d20.saves", "d20.rounding-and-multiples")
@pytest.mark.parametrize(("save", "bonus"), [("fort", 4 + 1), ("ref", 2 + 5), ("will", 1 - 2)])
def test_a_save_adds_its_base_and_its_ability_and_halves_round_down(save, bonus):
    fight, a, _ = duel(dummy(base_saves=Saves(4, 2, 1), abilities=Abilities(con=12, dex=20, wis=6)))
    assert only(blast(fight, a, save, 14 - bonus), Damaged).amount == 25
    assert only(blast(fight, a, save, 15 - bonus), Damaged).amount == 12


@pytest.mark.rule("d20.natural-1-and-20")
def test_a_natural_20_always_saves_and_a_natural_1_never():
    fight, a, _ = duel()
    cases = (20, 50), (19, 50), (1, 0), (2, 0)
    saved = [only(blast(fight, a, "will", die, dc=dc), SaveRolled).success for die, dc in cases]
    assert saved == [True, False, False, True]


def test_a_save_bonus_against_one_descriptor_counts_against_no_other():
    fight, a, _ = duel(dummy(Modifier("saves", 4, against="fear")))
    assert only(blast(fight, a, "will", 9, descriptors=("fear",)), SaveRolled).bonus.value == 4
    assert only(blast(fight, a, "will", 9), SaveRolled).bonus.value == 0


@pytest.mark.rule("d20.checks")
@pytest.mark.parametrize(("die", "success"), [(9, False), (10, True)])
def test_a_check_adds_ranks_ability_and_armor_and_must_reach_the_dc(die, success):
    shirt = Item("shirt", armor=Armor("light", 4, check_penalty=2))
    check = tumble(dummy(skill_ranks={"tumble": 4}, abilities=NIMBLE, worn=(shirt,)), die)
    assert (check.bonus.value, check.dc.value, check.success) == (5, 15, success)


@pytest.mark.parametrize(("bonus", "die", "success"), [(14, 1, True), (-6, 20, False)])
def test_a_check_has_no_automatic_success_or_failure(bonus, die, success):
    assert tumble(dummy(skill_ranks={"tumble": 1}, skills={"tumble": bonus}), die).success == success


def check_penalties(names, *, attack, damage, save, spot, climb):
    fight, a, b = duel(dummy(skill_ranks={"spot": 0, "search": 0, "climb": 0}))
    for name in names:
        fight.apply(a, name)
    events = rolled(fight, Attack(a, b), 19, 6)
    assert (only(events, AttackRolled).bonus.value, only(events, Damaged).amount) == (attack, 6 + damage)
    assert only(blast(fight, a, "fort", 9), SaveRolled).bonus.value == save
    sheet = fight.sheet(a)
    assert (sheet["skills"], sheet["initiative"]) == ({"spot": spot, "search": spot, "climb": climb}, climb)


@pytest.mark.rule("condition.shaken", "condition.sickened", "condition.dazzled")
def test_different_conditions_add_and_the_same_one_does_not():
    check_penalties(["shaken"], attack=-2, damage=0, save=-2, spot=-2, climb=-2)
    check_penalties(["sickened", "sickened"], attack=-2, damage=-2, save=-2, spot=-2, climb=-2)
    check_penalties(["dazzled"], attack=-1, damage=0, save=0, spot=-1, climb=0)
    check_penalties(["shaken", "sickened", "dazzled"], attack=-5, damage=-2, save=-4, spot=-5, climb=-4)


@pytest.mark.rule(
    "condition.blinded",
    "condition.cowering",
    "condition.dazed",
    "condition.stunned",
    "condition.helpless",
    "condition.helpless-attack-bonus",
    "condition.paralyzed",
    "condition.petrified",
    "condition.unconscious",
    "condition.prone",
)
def test_each_condition_has_its_price_in_melee_and_at_range():
    # The attack bonus and the AC of a Dex 16 target: in melee, then against a bow.
    helpless = (4, 5), (0, 5)
    for name, expected in {
        "dazed": ((0, 13), (0, 13)),
        "blinded": ((0, 8), (0, 8)),
        "cowering": ((0, 8), (0, 8)),
        "stunned": ((0, 8), (0, 8)),
        "prone": ((0, 9), (0, 17)),
        **dict.fromkeys(("helpless", "asleep", "paralyzed", "petrified", "unconscious"), helpless),
    }.items():
        fight, a, b = duel(dummy(attacks=(CLUB, BOW)), dummy(abilities=NIMBLE, attacks=()))
        fight.apply(b, name)
        for weapon, figures in zip(("club", "bow"), expected, strict=True):
            attack = missed_swing(fight, Attack(a, b, weapon=weapon))
            assert (attack.bonus.value, attack.ac.value) == figures, name
            next_turn_of(fight, a)


@pytest.mark.parametrize("name", ["cowering", "dazed", "stunned", "helpless", "paralyzed", "petrified", "unconscious"])
def test_some_conditions_leave_no_actions(name):
    fight, a, b = duel()
    fight.apply(a, name)
    assert refused_under(fight, Attack(a, b)) == refused_under(fight, Move(a, to=(4, 5))) == f"condition.{name}"


@pytest.mark.rule("condition.flat-footed")
def test_a_creature_has_no_dex_bonus_until_it_first_acts():
    fight = arena()
    a, b = (fight.spawn(dummy(abilities=NIMBLE), at=(x, 0), side=str(x)) for x in (0, 1))
    fight.start(order=[a, b])
    assert missed_swing(fight, Attack(a, b)).ac.value == 10
    next_turn_of(fight, a)
    assert missed_swing(fight, Attack(a, b)).ac.value == 13


@pytest.mark.rule("condition.blinded")
def test_the_blinded_go_at_half_speed_and_miss_half_the_time():
    fight, a, _ = duel()
    fight.apply(a, "blinded")
    assert fight.sheet(a)["speed_ft"] == {"land": 15}
    assert missed_swing(fight, Attack(a, at=(6, 5))).miss_chance == 50


@pytest.mark.rule("condition.stunned")
def test_the_stunned_drop_what_they_hold_but_are_not_helpless():
    fight, a, _ = duel(dummy(attacks=(), wielded=(Item("club", CLUB),), carried=(Item("bow", BOW),)))
    fight.apply(a, "stunned", rounds=1)
    assert state(fight, a) == (100, "stunned")
    assert [item["name"] for item in fight.sheet(a)["items"]] == ["bow"]
    next_turn_of(fight, a)
    fight.do(PickUp(a, "club"))


@pytest.mark.rule("condition.paralyzed")
def test_paralysis_zeroes_strength_and_dexterity_until_its_last_cause_ends():
    fight, a, _ = duel()
    fight.apply(a, "paralyzed", rounds=1)
    fight.apply(a, "paralyzed", rounds=4)
    for _ in range(4):
        assert [fight.sheet(a)["abilities"][name] for name in ("str", "dex", "con")] == [0, 0, 10]
        next_turn_of(fight, a)
    assert state(fight, a) == (100,)


@pytest.mark.rule("condition.helpless")
def test_the_helpless_keep_their_strength_and_can_be_sneak_attacked():
    fight, a, b = duel(dummy(SneakAttack(1)))
    fight.apply(b, "asleep")
    assert only(rolled(fight, Attack(a, b), 19, 1, 6), Damaged).amount == 7
    assert [fight.sheet(b)["abilities"][name] for name in ("str", "dex")] == [10, 0]


@pytest.mark.parametrize(("stacks", "weapon", "ac"), [(False, CLUB, 5), (True, CLUB, 1), (False, BOW, 9)])
def test_helpless_and_prone_are_one_edge_in_melee_unless_switched(stacks, weapon, ac):
    target = dummy(Condition("prone"), Condition("helpless"))
    fight, a, b = duel(dummy(attacks=(weapon,)), target, helpless_stacks_with_prone=stacks)
    assert missed_swing(fight, Attack(a, b)).ac.value == ac


@pytest.mark.rule("condition.prone-attacks")
def test_the_prone_strike_at_minus_4_and_shoot_only_crossbows():
    fight, a, b = duel(dummy(Condition("prone"), attacks=(CLUB, BOW, CROSSBOW)))
    assert refused_under(fight, Attack(a, b, weapon="bow")) == "condition.prone-attacks"
    assert missed_swing(fight, Attack(a, b)).bonus.value == -4
    next_turn_of(fight, a)
    assert missed_swing(fight, Attack(a, b, weapon="crossbow")).bonus.value == 0


@pytest.mark.rule("condition.disabled", "condition.dying", "condition.unconscious", "condition.dead")
def test_a_creature_is_disabled_at_0_dying_below_and_dead_at_minus_10():
    fight, a, _ = duel()
    down = "dying", "helpless", "unconscious"
    for amount, expected in (99, (1,)), (1, (0, "disabled")), (1, (-1, *down)), (8, (-9, *down)), (1, (-10, "dead")):
        wear_down(fight, a, amount)
        assert state(fight, a) == expected


@pytest.mark.rule("condition.dead")
@pytest.mark.parametrize(
    "how", [lambda f, c: f.damage(c, 110), lambda f, c: f.apply(c, Kill())], ids=["wounds", "slain"]
)
def test_nothing_heals_the_dead(how):
    fight, a, _ = duel()
    how(fight, a)
    fight.heal(a, 50)
    assert state(fight, a) == (-10, "dead")
    fight.add(a, Modifier("hp", 50))
    assert fight.sheet(a)["conditions"] == ["dead"]


@pytest.mark.rule("condition.dead")
def test_constitution_0_kills_for_good():
    fight, a, _ = duel()
    fight.add(a, Modifier("con", -9))
    assert state(fight, a) == (95,)
    fight.add(a, Modifier("con", -1))
    assert state(fight, a) == (-10, "dead")
    fight.remove(a, Modifier)
    assert fight.sheet(a)["conditions"] == ["dead"]


@pytest.mark.rule("condition.disabled")
def test_the_disabled_take_one_action_at_half_speed_and_moving_is_safe():
    fight, a, b = duel()
    wear_down(fight, a, 100)
    assert fight.sheet(a)["speed_ft"] == {"land": 15}
    assert refused_under(fight, FullAttack(a, b)) == "condition.disabled"
    fight.do(Move(a, to=(5, 4)))
    assert refused_under(fight, Attack(a, b)) == "condition.disabled"
    assert state(fight, a) == (0, "disabled")


@pytest.mark.rule("condition.disabled-exertion")
def test_a_disabled_creature_completes_its_attack_and_then_is_dying():
    fight, a, b = duel()
    wear_down(fight, a, 100)
    assert [(hurt.creature, hurt.hp) for hurt in of(rolled(fight, Attack(a, b), 19, 6), Damaged)] == [(b, 94), (a, -1)]


@pytest.mark.rule("condition.disabled-exertion")
def test_healing_oneself_while_disabled_costs_the_point_too():
    tonic = Item("tonic", use="potion", spell=Spell("mend", 1, (Heal("5"),), range="touch"))
    fight, a, b = duel(dummy(carried=(tonic,)))
    wear_down(fight, a, 100)
    fight.do(UseItem(a, "tonic"))
    assert state(fight, a) == (4,)
    next_turn_of(fight, a)
    fight.do(Attack(a, b))
    assert state(fight, a) == (4,)


@pytest.mark.rule("condition.stable", "condition.dying-check")
def test_a_stable_creature_stops_bleeding_until_it_is_wounded_again():
    fight, a, b = duel()
    wear_down(fight, b, 105)
    fight.force_dice(10)
    next_turn_of(fight, a)
    assert not of(next_turn_of(fight, a), DyingCheck)
    fight.damage(b, 1, nonlethal=True)
    assert state(fight, b) == (-5, "helpless", "stable", "unconscious")
    fight.damage(b, 1)
    assert state(fight, b) == (-6, "dying", "helpless", "unconscious")


def test_stone_does_not_bleed():
    fight, a, b = duel()
    wear_down(fight, b, 105)
    fight.apply(b, "petrified")
    assert not of(next_turn_of(fight, a), DyingCheck)


@pytest.mark.rule("effect.from-actions", "condition.stable")
def test_any_healing_steadies_the_dying_and_none_goes_past_the_maximum():
    fight, a, _ = duel()
    wear_down(fight, a, 105)
    for amount, expected in (0, (-5, "dying")), (1, (-4, "helpless", "stable")), (4, (0, "disabled")), (500, (100,)):
        fight.heal(a, amount)
        assert state(fight, a)[: len(expected)] == expected


@pytest.mark.rule("condition.staggered", "condition.unconscious", "d20.nonlethal")
def test_nonlethal_damage_staggers_at_current_hp_and_knocks_out_above():
    fight, a, b = duel()
    wear_down(fight, a, 90)
    fight.damage(a, 9, nonlethal=True)
    assert state(fight, a) == (10,)
    fight.damage(a, 1, nonlethal=True)
    assert refused_under(fight, FullAttack(a, b)) == "condition.staggered"
    fight.do(Attack(a, b))
    assert refused_under(fight, Move(a, to=(4, 5))) == "condition.staggered"
    assert state(fight, a) == (10, "staggered")
    fight.damage(a, 1, nonlethal=True)
    assert state(fight, a) == (10, "helpless", "unconscious")
    fight.heal(a, 3)
    assert (state(fight, a), fight.sheet(a)["nonlethal"]) == ((13,), 8)


def test_at_0_hp_any_nonlethal_damage_knocks_out():
    fight, a, _ = duel()
    wear_down(fight, a, 100)
    fight.damage(a, 1, nonlethal=True)
    assert state(fight, a) == (0, "helpless", "unconscious")


@pytest.mark.rule("d20.temporary-hp")
def test_temporary_hp_go_first_are_not_healed_and_vanish_with_their_effect():
    fight, a, _ = duel()

    def pools():
        return fight.sheet(a)["hp"], fight.sheet(a)["temporary_hp"]

    fight.add(a, TemporaryHp(10))
    fight.damage(a, 4)
    fight.heal(a, 4)
    assert pools() == (100, 6)
    fight.damage(a, 9)
    assert (pools(), fight.get(a, TemporaryHp)) == ((97, 0), None)
    fight.add(a, TemporaryHp(10, duration=Duration(rounds=1)))
    fight.damage(a, 4)
    next_turn_of(fight, a)
    assert pools() == (97, 0)


@pytest.mark.rule("immunity.fire", "immunity.cold")
def test_an_immunity_stops_all_of_its_energy_and_none_of_another():
    for immune, other in ("fire", "cold"), ("cold", "fire"):
        fight, a, _ = duel(dummy(Immunity(immune)))
        fight.damage(a, 20, immune)
        fight.damage(a, 3, other)
        assert state(fight, a) == (97,)


def evaded(fight, creature, save="ref", die=20):
    return only(blast(fight, creature, save, die), Damaged).amount


@pytest.mark.rule("evasion.no-damage-on-save")
def test_evasion_turns_a_reflex_save_for_half_into_no_damage():
    fight, a, _ = duel(dummy(Feat("evasion")))
    assert [evaded(fight, a), evaded(fight, a, die=1), evaded(fight, a, "fort")] == [0, 25, 12]


@pytest.mark.rule("evasion.armor-limit")
def test_evasion_fails_in_medium_or_heavy_armor():
    for weight, damage in ("light", 0), ("shield", 0), ("medium", 12), ("heavy", 12):
        fight, a, _ = duel(dummy(Feat("evasion"), worn=(Item("armor", armor=Armor(weight, 1)),)))
        assert evaded(fight, a) == damage


@pytest.mark.rule("evasion.needs-room")
@pytest.mark.parametrize(
    "plight", [dummy(Feat("evasion"), Condition("helpless")), dummy(Feat("evasion"), size="large")]
)
def test_evasion_fails_for_the_helpless_and_the_squeezed(plight):
    fight = arena("###", "...", "###")
    assert evaded(fight, fight.spawn(plight, at=(1, 1), side="a")) == 12


@pytest.mark.rule("d20.undead-traits", "d20.construct-traits", "d20.other-type-traits")
def test_each_creature_type_has_its_immunities():
    no_anatomy = {"asleep", "paralyzed", "stunned", "critical"}
    for kind, expected in {
        "humanoid": set(),
        "undead": {*no_anatomy, "nonlethal", "mind-affecting", "death"},
        "construct": {*no_anatomy, "nonlethal", "mind-affecting", "death", "necromancy"},
        "elemental": no_anatomy,
        "ooze": {*no_anatomy, "mind-affecting"},
        "plant": {*no_anatomy, "mind-affecting"},
        "dragon": {"asleep", "paralyzed"},
    }.items():
        fight, a, b = duel(second=dummy(creature_type=kind))
        harm = (Damage("1"),)
        shrugged_off = {
            "critical": only(rolled(fight, Attack(a, b), 20, 20), AttackRolled).result == "hit",
            "nonlethal": not only(fight.damage(b, 1, nonlethal=True), Damaged).amount,
            "necromancy": of(fight.apply(b, Spell("hex", 1, harm, "necromancy")), Unaffected),
        }
        for name in "mind-affecting", "death":
            shrugged_off[name] = of(fight.apply(b, Spell("hex", 1, harm, descriptors=(name,))), Unaffected)
        for name in "asleep", "paralyzed", "stunned":
            fight.apply(b, name)
            shrugged_off[name] = name not in fight.sheet(b)["conditions"]
        assert {name for name, immune in shrugged_off.items() if immune} == expected, kind


@pytest.mark.rule("d20.nonliving")
@pytest.mark.parametrize("kind", ["undead", "construct"])
def test_the_nonliving_ignore_most_fortitude_effects_and_are_destroyed_at_0(kind):
    fight, a, _ = duel(dummy(creature_type=kind, abilities=Abilities(con=None)))
    assert only(blast(fight, a, "fort", 1), Unaffected).rule == "d20.nonliving"
    blast(fight, a, "fort", 1, descriptors=("objects",))
    blast(fight, a, "ref", 1, amount=74)
    assert state(fight, a) == (1,)
    fight.damage(a, 1)
    assert fight.sheet(a)["conditions"] == ["dead"]


def test_a_harmless_fortitude_effect_reaches_the_nonliving():
    ward = Spell("ward", 1, (Grant(Modifier("ac", 2)),), save="fort", harmless=True)
    fight, a, b = duel(dummy(Power(ward)), dummy(creature_type="undead", attacks=()))
    rolled(fight, Cast(a, "ward", b), 1)
    assert fight.sheet(b)["ac"] == 12


def told(events):
    return [(change.condition, change.gained) for change in of(events, ConditionChanged) if change.in_log]


def test_the_log_tells_of_a_condition_and_not_of_what_it_implies_or_replaces():
    fight, _, b = duel()
    assert told(fight.add(b, Condition("paralyzed"))) == [("paralyzed", True)]
    assert told(fight.remove(b, Condition)) == [("paralyzed", False)]
    wear_down(fight, b, 105)
    assert told(fight.damage(b, 10)) == [("dead", True)]


def test_the_dying_have_one_chance_in_ten_to_become_stable():
    fight, a, b = duel()
    wear_down(fight, b, 105)
    fight.do(EndTurn(a))
    odds = fight.odds(EndTurn(b))  # which ends the round
    assert [odds.expected_events(DyingCheck, way) for way in ("stable", "bleeds")] == [Fraction(1, 10), Fraction(9, 10)]


@pytest.mark.parametrize(("kind", "cited"), [("undead", True), ("construct", True), ("humanoid", False)])
def test_only_the_end_of_the_nonliving_is_put_down_to_their_having_no_life(kind, cited):
    fight, a, _ = duel(dummy(creature_type=kind, hp=5))
    assert ("d20.nonliving" in rules_in(fight.damage(a, 15))) == cited
    assert fight.sheet(a)["conditions"] == ["dead"]


@pytest.mark.parametrize(
    ("fields", "damage_type", "bruises"),
    [({}, "fire", 5), ({"creature_type": "undead"}, "fire", 0), ({"traits": (Immunity("cold"),)}, "cold", 0)],
)
def test_nonlethal_damage_is_stopped_by_immunity_to_it_or_to_its_energy(fields, damage_type, bruises):
    fight, a, _ = duel(dummy(**fields))
    fight.damage(a, 5, damage_type, nonlethal=True)
    assert (fight.sheet(a)["hp"], fight.sheet(a)["nonlethal"]) == (100, bruises)


@pytest.mark.parametrize("printed", [-2, 3, 7])
def test_a_printed_initiative_is_kept_and_still_follows_dexterity(printed):
    fight, a, _ = duel(dummy(initiative=printed, abilities=NIMBLE))
    assert fight.sheet(a)["initiative"] == printed
    fight.apply(a, "cat's grace")
    assert fight.sheet(a)["initiative"] == printed + 2
