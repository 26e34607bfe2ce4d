"""Reach, range, flanking, cover, concealment, and attacks of opportunity."""

from fractions import Fraction

import pytest
from arena import CLUB, arena, dummy, next_turn_of, of, only, rules_in, start
from readings import refused_under

from stonegaze import Attack, Cast, EndTurn, Move, Reload, UseItem, defer
from stonegaze.components import (
    Abilities,
    Concealed,
    Condition,
    Feat,
    Heal,
    Immunity,
    Invisible,
    Item,
    Position,
    Power,
    SneakAttack,
    Spell,
    Weapon,
)
from stonegaze.events import AttackRolled, Damaged, Healed, OpportunityTaken

BOW = Weapon("bow", "1d6", ranged="projectile", increment=12)
ARCHER = dummy(attacks=(BOW,))
PIKEMAN = dummy(attacks=(Weapon("pike", "1d6", qualities=("reach",)),))
MEND = Spell("mend", 1, (Heal("1"),), range="personal")


def scene(*rows, fight=None, **cast):
    """Capital letters are creatures, dummies unless given in `cast`. A to C are one side, and A acts first."""
    places = {mark: (x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in "ABCXYZ"}
    fight = fight or arena(*floor(*rows))
    ids = [fight.spawn(cast.get(m, dummy()), at=places[m], side="a" if m < "X" else "x") for m in sorted(places)]
    start(fight)
    return fight, *ids


def floor(*rows):
    return [row.translate(str.maketrans("ABCXYZ", "......")) for row in rows]


def rolled(fight, action, *dice):
    """Dice that are not given show 1."""
    fight.force_dice(*dice, *[1] * 20)
    return fight.do(action)


def swing(fight, action):
    return of(rolled(fight, action), AttackRolled)[-1]


def takers(fight, action):
    return [event.attacker for event in of(rolled(fight, action), OpportunityTaken)]


@pytest.mark.rule("reach.weapon-trait")
@pytest.mark.parametrize("dead_zone", [False, True])
def test_a_reach_weapon_doubles_reach_and_strikes_close_in_unless_switched(dead_zone):
    rows = "A..Z", "X...", "..Y."
    fight, a, x, y, z = scene(*rows, fight=arena(*floor(*rows), reach_weapon_dead_zone=dead_zone), A=PIKEMAN)
    assert refused_under(fight, Attack(a, z)) == "reach.melee"
    assert (fight.refusal(Attack(a, x)) is not None) == dead_zone
    assert swing(fight, Attack(a, y)).target == y  # the second diagonal


def shot_penalties(distances, weapon=BOW, **switches):
    """The bonus of a shot at each distance, or the rule that forbids it."""
    results = []
    for distance in distances:
        row = "A" + "." * (distance - 1) + "X"
        fight, a, x = scene(row, fight=arena(*floor(row), **switches), A=dummy(attacks=(weapon,)))
        error = fight.refusal(Attack(a, at=(distance, 0)))  # by its square, since it may be too far to notice
        results.append(error.rule if error else swing(fight, Attack(a, x)).bonus.value)
    return results


@pytest.mark.rule("d20.thrown-range")
@pytest.mark.parametrize("switch", ["capped", "six-increments"])
def test_a_thrown_weapon_carries_five_increments(switch):
    dagger = Weapon("dagger", "1d4", ranged="thrown", increment=2)
    assert shot_penalties([2, 3, 10, 11], dagger, range_penalty=switch) == [0, -2, -8, "d20.thrown-range"]


@pytest.mark.rule("d20.flanking")
@pytest.mark.parametrize(
    ("rows", "cast"),
    [
        (["AXB"], {}),
        (["A", "X", "B"], {}),
        (["A..", ".X.", "..B"], {}),
        (["..A", ".X.", "B.."], {}),
        (["AX..", "...B"], {"X": dummy(size="large")}),
        (["AX.B"], {"B": PIKEMAN}),
        (["A...", "..XB"], {"A": dummy(size="large", abilities=Abilities(str=12))}),
        (["AXB"], {"B": dummy(Feat("improved unarmed strike"), attacks=())}),
    ],
)
def test_allies_on_opposite_sides_flank(rows, cast):
    fight, a, _, x = scene(*rows, **cast)
    assert swing(fight, Attack(a, x)).bonus.value == 2


@pytest.mark.parametrize(
    ("rows", "cast"),
    [
        (["AX.", "..B"], {}),
        (["AX", ".B"], {}),
        (["AX.B"], {}),
        (["AX.", "...", "..B"], {"X": dummy(size="large")}),
        (["AXB"], {"B": ARCHER}),
        (["AXB"], {"B": dummy(attacks=())}),
        (["AXB"], {"B": dummy(Condition("dazed"))}),
        (["AXB"], {"A": dummy(Feat("precise shot"), attacks=(BOW,))}),
        (["AX.B.", "....."], {"B": dummy(size="large", shape="long")}),
    ],
)
def test_there_is_no_flanking_without_a_threat_from_the_far_side(rows, cast):
    fight, a, _, x = scene(*rows, **cast)
    assert swing(fight, Attack(a, x)).bonus.value == 0


def test_an_ally_behind_glass_does_not_flank():
    fight, a, _, x = scene("AXB", fight=arena("...", walls=[((2, 0), (2, 1), "glass")]))
    assert swing(fight, Attack(a, x)).bonus.value == 0


def test_what_cannot_be_flanked_takes_no_sneak_attack_for_it():
    fight, a, _, x = scene("AXB", A=dummy(SneakAttack(1)), X=dummy(Immunity("flanking")))
    assert only(rolled(fight, Attack(a, x), 19), Damaged).amount == 1


def test_the_targets_own_friend_does_not_flank_it():
    fight, a, x, _ = scene("AXY")
    assert swing(fight, Attack(a, x)).bonus.value == 0


@pytest.mark.rule("d20.flanking")
@pytest.mark.parametrize(
    ("kind", "bonus", "damage"), [("humanoid", 2, 2), ("plant", 2, 1), ("ooze", 0, 1), ("elemental", 0, 1)]
)
def test_flanking_allows_a_sneak_attack_unless_the_type_is_immune(kind, bonus, damage):
    fight, a, _, x = scene("AXB", A=dummy(SneakAttack(1)), X=dummy(creature_type=kind))
    events = rolled(fight, Attack(a, x), 19)
    assert (only(events, AttackRolled).bonus.value, only(events, Damaged).amount) == (bonus, damage)


@pytest.mark.rule("d20.shooting-into-melee")
@pytest.mark.parametrize(
    ("cast", "bonus"),
    [
        ({}, -4),
        ({"B": ARCHER}, -4),
        ({"X": ARCHER}, -4),
        ({"A": dummy(Feat("precise shot"), attacks=(BOW,))}, 0),
    ],
)
def test_shooting_at_a_foe_in_melee_with_an_ally_is_at_minus_4(cast, bonus):
    fight, a, _, x = scene("A...XB", **{"A": ARCHER, **cast})
    assert swing(fight, Attack(a, x)).bonus.value == bonus


@pytest.mark.parametrize(
    ("row", "cast"), [("A...X.B", {}), ("A...XY", {}), ("A...XB", {"B": dummy(Condition("asleep"))})]
)
def test_a_foe_that_no_ally_is_fighting_is_a_clear_shot(row, cast):
    fight, a, *_ = scene(row, A=ARCHER, **cast)
    assert swing(fight, Attack(a, at=(4, 0))).bonus.value == 0


@pytest.mark.rule("d20.cover")
def test_cover_is_not_mutual():
    fight, a, x = scene("A#....", ".....X", A=ARCHER, X=ARCHER)
    assert swing(fight, Attack(a, x)).ac.value == 10
    fight.do(EndTurn(a))
    assert swing(fight, Attack(x, a)).ac.value == 14


@pytest.mark.rule("d20.soft-cover")
@pytest.mark.parametrize("attacker", [ARCHER, PIKEMAN])
def test_a_creature_in_the_way_is_cover_until_it_falls(attacker):
    fight, a, x, y = scene("AYX", A=attacker)
    assert swing(fight, Attack(a, x)).ac.value == 14
    fight.damage(y, 200)
    next_turn_of(fight, a)
    assert swing(fight, Attack(a, x)).ac.value == 10


@pytest.mark.rule("d20.total-cover", "d20.cover")
def test_glass_stops_a_shot_and_a_portcullis_is_cover():
    fight, a, x = scene("A...X", fight=arena(".....", walls=[((2, 0), (2, 1), "glass")]), A=ARCHER)
    assert refused_under(fight, Attack(a, x)) == "d20.total-cover"
    fight, a, x = scene("A...X", fight=arena(".....", walls=[((2, 0), (2, 1), "portcullis")]), A=ARCHER)
    assert swing(fight, Attack(a, x)).ac.value == 14


@pytest.mark.rule("d20.concealment")
@pytest.mark.parametrize(("roll", "result"), [(20, "concealed"), (21, "hit")])
def test_concealment_spoils_one_hit_in_five_and_does_not_add_up(roll, result):
    fight, a, x = scene("AX", X=dummy(Concealed(), Concealed(10), Concealed()))
    assert fight.odds(Attack(a, x)).expected_events(AttackRolled, "hit", "critical") == Fraction(11, 20) * 4 / 5
    assert only(rolled(fight, Attack(a, x), 19, roll), AttackRolled).result == result


@pytest.mark.rule("d20.total-concealment")
@pytest.mark.parametrize(("roll", "hp"), [(50, 100), (51, 99)])
def test_a_foe_behind_fog_can_only_be_shot_at_by_its_square_and_half_the_hits_fail(roll, hp):
    fight, a, x = scene("A.f.X", A=ARCHER)
    assert fight.refusal(Attack(a, x)).reason == "no-known-target"
    rolled(fight, Attack(a, at=(4, 0)), 19, roll)
    assert fight.sheet(x)["hp"] == hp


def test_even_a_20_misses_an_empty_square():
    fight, a, _ = scene("A.X")
    assert not only(rolled(fight, Attack(a, at=(1, 0)), 20, 100), AttackRolled).hit


@pytest.mark.rule("d20.squeezing")
def test_squeezing_costs_4_to_hit_and_4_ac():
    fight, a, x = scene("..####", "..A.X.", "######", A=dummy(size="large"), X=ARCHER)
    assert swing(fight, Attack(a, x)).bonus.value == -5
    fight.do(EndTurn(a))
    assert swing(fight, Attack(x, a)).ac.value == 5


@pytest.mark.rule("d20.opportunity-triggers", "d20.opportunity-attack", "d20.threatened-squares", "reach.reaction-zone")
def test_leaving_a_threatened_square_provokes_and_entering_one_does_not():
    fight, a, x = scene("A..X", X=dummy(base_attack=11))
    assert takers(fight, Move(a, to=(2, 0))) == []
    attack = only(rolled(fight, Move(a, to=(0, 0))), AttackRolled)
    assert (attack.attacker, attack.bonus.value, attack.distance) == (x, 11, 1)


@pytest.mark.rule("d20.threatened-squares")
def test_only_an_armed_foe_that_can_act_and_reach_threatens():
    for foe, row, threatens in (
        (dummy(), "X.A..", False),
        (PIKEMAN, "X.A..", True),
        (dummy(), ".XA..", True),
        (ARCHER, ".XA..", False),
        (dummy(attacks=()), ".XA..", False),
        (dummy(Condition("stunned")), ".XA..", False),
        (dummy(size="tiny"), ".XA..", False),
        (dummy(), ".BA.X", False),
    ):
        fight, a, *_ = scene(row, X=foe)
        assert bool(takers(fight, Move(a, to=(3, 0)))) == threatens


@pytest.mark.rule("d20.opportunity-triggers")
def test_shooting_reloading_drinking_and_punching_provoke_but_a_blow_does_not():
    crossbow = Weapon("crossbow", "1d8", ranged="projectile", increment=16, qualities=("crossbow",))
    fight, a, x = scene("AX", A=dummy(attacks=(CLUB, crossbow), carried=(Item("tonic", use="potion", spell=MEND),)))
    assert takers(fight, Attack(a, x)) == []
    for action in (
        Attack(a, x, weapon="crossbow"),
        Reload(a),
        UseItem(a, "tonic"),
        Attack(a, x, weapon="unarmed strike"),
    ):
        next_turn_of(fight, a)
        assert takers(fight, action) == [x]


@pytest.mark.rule("ability.three-kinds", "ability.extraordinary", "ability.spell-like", "ability.supernatural")
def test_spells_and_spell_like_abilities_provoke_and_the_other_kinds_do_not():
    for kind, provokes in ("spell", True), ("sp", True), ("su", False), ("ex", False):
        fight, a, x = scene("AX", A=dummy(Power(MEND, kind=kind)))
        events = rolled(fight, Cast(a, "mend"))
        assert [event.attacker for event in of(events, OpportunityTaken)] == [x] * provokes
        assert of(events, Healed)


@pytest.mark.rule("d20.opportunity-attack")
def test_the_attack_comes_first_and_can_stop_the_act():
    fight, a, x = scene("AX", A=dummy(hp=1, attacks=(BOW,)))
    assert only(rolled(fight, Attack(a, x), 19, 6), AttackRolled).attacker == x


@pytest.mark.rule("d20.opportunity-attack")
@pytest.mark.parametrize(("reflexes", "dex", "count"), [(False, 18, 1), (True, 6, 1), (True, 12, 2), (True, 14, 3)])
def test_there_is_one_a_round_and_combat_reflexes_adds_the_dex_bonus(reflexes, dex, count):
    guard = dummy(*[Feat("combat reflexes")] * reflexes, abilities=Abilities(dex=dex))
    fight, *archers, x = scene("AB", "CX", A=ARCHER, B=ARCHER, C=ARCHER, X=guard)
    for _ in range(2):
        taken = []
        for archer in archers:
            taken.append(takers(fight, Attack(archer, x)) == [x])
            fight.do(EndTurn(archer))
        fight.do(EndTurn(x))
        assert taken == [True] * count + [False] * (3 - count)


def test_one_move_provokes_once_from_each_foe():
    quick = dummy(Feat("combat reflexes"), abilities=Abilities(dex=18))
    fight, a, x, y = scene(".X...", "A....", "..Y..", X=quick, Y=quick)
    assert takers(fight, Move(a, path=((1, 1), (2, 1), (3, 1), (4, 1)))) == [x, y]


@pytest.mark.rule("condition.flat-footed")
@pytest.mark.parametrize("reflexes", [False, True])
def test_the_flat_footed_take_no_opportunity_without_combat_reflexes(reflexes):
    fight, a, x = scene(".AX", X=dummy(Condition("flat-footed"), *[Feat("combat reflexes")] * reflexes))
    assert takers(fight, Move(a, to=(0, 0))) == [x] * reflexes


@pytest.mark.parametrize(
    ("rows", "cast", "rule"),
    [
        ([".A#", "..X"], {}, "d20.cover"),
        ([".ABX"], {"X": PIKEMAN}, "d20.soft-cover"),
        ([".AX"], {"A": dummy(Invisible())}, "d20.total-concealment"),
    ],
)
def test_cover_even_soft_or_total_concealment_prevents_it(rows, cast, rule):
    fight, a, *_ = scene(*rows, **cast)
    events = rolled(fight, Move(a, to=(0, 0)))
    assert not of(events, AttackRolled)
    assert rule in rules_in(events)


def test_a_side_may_pass_and_keep_its_attack_for_later():
    fight, a, x = scene(".AX", A=ARCHER)
    fight.policies["x"] = defer
    fight.do(Attack(a, x))
    assert not of(fight.answer("pass"), OpportunityTaken)
    fight.do(Move(a, to=(0, 0)))
    assert only(fight.answer("attack"), OpportunityTaken).attacker == x


def test_mobility_gives_4_ac_against_attacks_drawn_by_moving_only():
    fight, a, x = scene(".AX", A=dummy(Feat("mobility"), attacks=(BOW,)))
    assert of(rolled(fight, Attack(a, x)), AttackRolled)[0].ac.value == 10
    next_turn_of(fight, a)
    assert swing(fight, Move(a, to=(0, 0))).ac.value == 14


def test_mobility_also_guards_a_tiny_creature_as_it_enters_a_foes_square():
    fight, a, _ = scene("AX", A=dummy(Feat("mobility"), size="tiny"))
    assert swing(fight, Move(a, to=(1, 0))).ac.value == 10 + 2 + 4


@pytest.mark.rule("d20.threatened-squares")
def test_a_tiny_creature_threatens_the_square_that_it_shares():
    fight, a, x = scene(".AX", X=dummy(size="tiny"))
    fight.add(x, Position(1, 0))
    assert takers(fight, Move(a, to=(0, 0))) == [x]


def test_cleave_passes_over_allies_and_foes_out_of_reach():
    fight, a, _, x, _ = scene("BAXY", A=dummy(Feat("cleave")), X=dummy(hp=1))
    assert only(rolled(fight, Attack(a, x), 19, 6), AttackRolled).target == x


def test_a_cleave_after_an_attack_of_opportunity_is_an_ordinary_blow():
    fight, a, b, _ = scene(".AXB", A=dummy(hp=1), B=dummy(Feat("mobility")), X=dummy(Feat("cleave")))
    attack = of(rolled(fight, Move(a, to=(0, 0)), 19, 6), AttackRolled)[-1]
    assert (attack.target, attack.ac.value) == (b, 10)
