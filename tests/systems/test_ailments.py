"""The conditions that hinder, paralysis, statues, and that no condition leaves a trace."""

from fractions import Fraction
from typing import get_args

import pytest
from arena import CLUB, arena, dummy, next_turn_of, of, only, rolled, rules_in, start
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from readings import held

from stonegaze import (
    Attack,
    Cast,
    Charge,
    Delay,
    DropProne,
    EndTurn,
    FiveFootStep,
    IllegalActionError,
    Move,
    Run,
    Speak,
    TotalDefense,
    UseItem,
    Withdraw,
)
from stonegaze.components import (
    Abilities,
    Blindsight,
    Condition,
    Damage,
    Duration,
    Inflict,
    Invisible,
    Item,
    Position,
    Power,
    Rider,
    Speed,
    Spell,
    Weapon,
)
from stonegaze.components.ailments import Anchored, BrokenOff
from stonegaze.components.conditions import InflictedCondition
from stonegaze.events import AttackRolled, CheckRolled, Fell, NoticeRolled, OpportunityTaken, SpellCast, SpellLost
from stonegaze.systems.casting import WordsTested
from stonegaze.systems.drowning import Sank

POND = ["..ww......"] * 3


def zap(*components, kind="spell", reach="close"):
    return Power(Spell("zap", 2, (Damage("3"),), components=components, range=reach), kind=kind)


def duel(first=None, second=None, gap=1):
    fight = arena()
    a = fight.spawn(first or dummy(), at=(5, 5), side="a")
    b = fight.spawn(second or dummy(attacks=()), at=(5 + gap, 5), side="b")
    start(fight)
    return fight, a, b


def refused(fight, *actions):
    rules = set()
    for action in actions:
        with pytest.raises(IllegalActionError) as caught:
            fight.do(action)
        rules.add(caught.value.rule)
    return rules


def body(fight, creature):
    sheet = fight.sheet(creature)
    return sheet["abilities"]["str"], sheet["abilities"]["dex"], sheet["ac"], sheet["speed_ft"]["land"]


@pytest.mark.rule("condition.entangled", "condition.fatigued", "condition.exhausted")
def test_the_entangled_and_the_tired_are_weaker_and_neither_run_nor_charge():
    for name, causes, figures, attack in (
        ("entangled", 2, (10, 6, 8, 15), -2),
        ("exhausted", 2, (4, 4, 7, 15), -3),
        ("fatigued", 1, (8, 8, 9, 30), -1),
    ):
        fight, a, b = duel(gap=3)
        for _ in range(causes):
            fight.apply(a, name)
        assert body(fight, a) == figures
        assert refused(fight, Run(a, (5, 0)), Charge(a, b)) == {f"condition.{name}"}
        fight.do(Move(a, to=(7, 5)))
        assert only(rolled(fight, Attack(a, b), 1), AttackRolled).bonus.value == attack


@pytest.mark.rule("condition.combining")
def test_conditions_add_and_halve_in_turn_but_only_the_worse_stage_counts():
    fight, a, _ = duel(dummy(speed=Speed(land=12), abilities=Abilities(dex=20)))
    for name in "exhausted", "fatigued", "entangled", "blinded":
        fight.apply(a, name)
    assert (body(fight, a), held(fight, a)) == ((4, 10, 8, 5), ["blinded", "entangled", "exhausted"])


@pytest.mark.rule("condition.fatigued-again")
def test_a_second_fatigue_exhausts_for_as_long_as_both_last():
    fight, a, _ = duel()
    fight.apply(a, "fatigued")
    fight.apply(a, "fatigued", rounds=1)
    assert (body(fight, a), held(fight, a)) == ((4, 4, 7, 15), ["exhausted"])
    next_turn_of(fight, a)
    assert (body(fight, a), held(fight, a)) == ((8, 8, 9, 30), ["fatigued"])


@pytest.mark.rule("condition.exhausted-rest", "condition.fatigued-rest")
@pytest.mark.parametrize("causes", [["exhausted"], ["fatigued"] * 3])
def test_an_hour_of_rest_eases_exhaustion_and_eight_more_end_fatigue(causes):
    fight, a, b = duel()
    for name in causes:
        fight.apply(a, name)
    fight.advance(days=1)
    fight.rest([b])
    assert held(fight, a) == ["exhausted"]
    for hours, expected in (1, ["fatigued"]), (7, ["fatigued"]), (1, []):
        fight.rest(hours=hours)
        assert held(fight, a) == expected


@pytest.mark.parametrize(("hours", "left"), [(8, ["fatigued"]), (9, [])])
def test_one_long_rest_goes_down_both_stages(hours, left):
    fight, a, _ = duel()
    fight.apply(a, "exhausted")
    fight.rest(hours=hours)
    assert held(fight, a) == left


def test_rest_counts_only_if_it_is_unbroken_and_comes_after_the_fatigue():
    fight, a, _ = duel()
    fight.rest()
    fight.apply(a, "fatigued")
    fight.rest(hours=7)
    fight.advance(rounds=1)
    fight.rest(hours=7)
    assert held(fight, a) == ["fatigued"]
    fight.apply(a, "fatigued")
    fight.rest(hours=8)
    assert held(fight, a) == ["fatigued"]


def test_rest_keeps_the_longest_cause_and_does_nothing_for_what_an_item_imposes():
    fight, a, b = duel()
    fight.apply(a, "fatigued", rounds=700)
    fight.apply(a, "fatigued")
    fight.give(b, Item("yoke", grants=(Condition("exhausted"),)), "worn")
    fight.rest(hours=2)
    assert (held(fight, a), held(fight, b)) == (["fatigued"], ["exhausted"])


@pytest.mark.rule("condition.entangled-anchored")
def test_anchored_bonds_allow_no_move_but_still_a_blow():
    fight, a, b = duel()
    fight.add(a, Anchored())
    moves = Move(a, to=(4, 5)), FiveFootStep(a, (4, 5)), Withdraw(a, to=(4, 5)), Run(a, (0, 5))
    assert refused(fight, *moves) == {"condition.entangled-anchored"}
    assert (body(fight, a), fight.reachable(a)) == ((10, 6, 8, 0), {})
    assert only(rolled(fight, Attack(a, b), 1), AttackRolled).bonus.value == -2
    fight.remove(a, Anchored)
    fight.do(Move(a, to=(4, 5)))


def test_an_anchored_flier_hangs_in_its_bonds():
    fight = arena()
    bird = fight.spawn(dummy(speed=Speed(fly=8)), at=(1, 1, 4), side="a")
    assert not of(fight.add(bird, Anchored()), Fell)


@pytest.mark.rule("condition.entangled-casting")
@pytest.mark.parametrize("kind", ["spell", "sp"])
def test_the_entangled_must_concentrate_to_cast(kind):
    for die, hp in (16, 100), (17, 97):
        fight, a, b = duel(dummy(zap(kind=kind), Condition("entangled")))
        assert only(rolled(fight, Cast(a, "zap", b), die), CheckRolled).dc.value == 17
        assert fight.sheet(b)["hp"] == hp


@pytest.mark.rule("condition.deafened-casting")
def test_the_deafened_lose_one_spoken_spell_in_five():
    for die, hp in (20, 100), (21, 97):
        fight, a, b = duel(dummy(zap("verbal"), Condition("deafened")))
        assert fight.odds(Cast(a, "zap", b)).expected_events(SpellLost, creature=a) == Fraction(1, 5)
        rolled(fight, Cast(a, "zap", b), die)
        assert fight.sheet(b)["hp"] == hp


@pytest.mark.parametrize(
    ("power", "name"),
    [(zap("somatic"), "deafened"), (zap("verbal", kind="sp"), "deafened"), (zap(kind="su"), "entangled")],
)
def test_other_magic_needs_no_such_roll(power, name):
    fight, a, b = duel(dummy(power, Condition(name)))
    events = fight.do(Cast(a, "zap", b))
    assert of(events, SpellCast)
    assert not of(events, WordsTested | CheckRolled)


@pytest.mark.rule("condition.blinded-skills")
def test_the_blinded_take_4_off_search_and_bodily_skills():
    skills = {"search": 0, "climb": 0, "tumble": 1, "listen": 0, "heal": 0}
    fight, a, _ = duel(dummy(Condition("blinded"), skill_ranks=skills), dummy())
    assert fight.sheet(a)["skills"] == {"search": -4, "climb": -4, "tumble": -3, "listen": 0, "heal": 0}
    assert only(rolled(fight, Move(a, to=(4, 5), tumble=True), 18), CheckRolled).total == 15
    fight.add(a, Blindsight(6))
    assert fight.sheet(a)["skills"] == skills


@pytest.mark.parametrize(("traits", "spots"), [((), True), ((Condition("blinded"),), False)])
def test_the_blinded_get_no_spot_check(traits, spots):
    fight, a, _ = duel(dummy(*traits), dummy(Invisible()), gap=2)
    assert any(check.name == "spot" for check in of(next_turn_of(fight, a), NoticeRolled)) == spots


@pytest.mark.rule("condition.nauseated")
def test_the_nauseated_take_one_move_action_and_nothing_else():
    fight, a, b = duel(dummy(zap(kind="sp"), Condition("nauseated")))
    others = Attack(a, b), Cast(a, "zap", b), TotalDefense(a), DropProne(a), Run(a, (0, 5)), Withdraw(a, to=(4, 5))
    assert refused(fight, *others) == {"condition.nauseated"}
    assert max(fight.reachable(a).values()) == 6
    assert Delay(a, b) in fight.legal()
    fight.do(Move(a, to=(5, 4)))
    assert refused(fight, Move(a, to=(5, 5))) == {"condition.nauseated"}


@pytest.mark.parametrize("name", ["nauseated", "cowering", "paralyzed"])
def test_whoever_cannot_attack_threatens_nobody(name):
    fight, a, _ = duel(dummy(), dummy(Condition(name)))
    assert not of(fight.do(Move(a, to=(3, 5))), OpportunityTaken)


@pytest.mark.parametrize(
    ("name", "components", "cast"),
    [("nauseated", (), False), ("paralyzed", ("verbal",), False), ("paralyzed", (), True)],
)
def test_what_befalls_a_caster_in_mid_spell_may_spoil_it(name, components, cast):
    sting = Weapon("sting", "0", riders=(Rider(Inflict(name), "contact"),))
    fight, a, b = duel(dummy(zap(*components)), dummy(attacks=(sting,)))
    assert bool(of(rolled(fight, Cast(a, "zap", b), 19), SpellCast)) == cast


@pytest.mark.rule("paralysis.mental-acts")
@pytest.mark.parametrize("power", [zap(), zap("verbal", kind="sp")])
def test_the_paralyzed_keep_magic_that_takes_only_thought(power):
    fight, a, b = duel(dummy(power, Condition("paralyzed")))
    assert {type(action) for action in fight.legal()} == {Cast, EndTurn}
    fight.do(Cast(a, "zap", b))
    assert fight.sheet(b)["hp"] == 97


def test_a_wound_can_spoil_a_spell_of_thought():
    fight, a, b = duel(dummy(zap(), Condition("paralyzed")), dummy())
    assert of(rolled(fight, Cast(a, "zap", b), 19, 6, 17), SpellLost)


@pytest.mark.parametrize("name", ["asleep", "stunned", "dazed", "unconscious", "nauseated"])
def test_thought_takes_a_clear_head(name):
    fight, a, b = duel(dummy(zap(), Condition("paralyzed"), Condition(name)))
    assert refused(fight, Cast(a, "zap", b)) == {"condition.helpless" if name == "asleep" else f"condition.{name}"}


@pytest.mark.rule("paralysis.no-physical-acts")
@pytest.mark.parametrize("power", [zap("verbal"), zap("somatic"), zap(kind="su"), zap(kind="sp", reach="touch")])
def test_the_paralyzed_cannot_speak_gesture_breathe_or_reach_out(power):
    wand = Item("wand", use="wand", spell=zap().spell)
    fight, a, b = duel(dummy(power, Condition("paralyzed"), carried=(wand,)))
    assert refused(fight, Cast(a, "zap", b)) == {"paralysis.no-physical-acts"}
    assert refused(fight, Speak(a), UseItem(a, "wand", b)) == {"condition.paralyzed"}


@pytest.mark.rule("paralysis.magical-source")
@pytest.mark.parametrize("kind", ["sp", "su"])
def test_paralysis_from_a_power_is_as_magical_as_the_power(kind):
    hold = Spell("hold", 2, (Inflict("paralyzed"),), duration=Duration(rounds=2))
    fight, a, b = duel(dummy(Power(hold, kind=kind)))
    fight.do(Cast(a, "hold", b))
    assert fight.get(b, Condition).kind == kind


@pytest.mark.rule("condition.paralyzed-square")
@pytest.mark.parametrize("side", ["a", "b"])
def test_a_paralyzed_creatures_square_costs_double_and_a_sleepers_does_not(side):
    for name, cost, far in ("paralyzed", 4, (5, 0)), ("asleep", 3, (6, 0)):
        fight = arena("." * 10)
        a = fight.spawn(dummy(), at=(0, 0), side="a")
        fight.spawn(dummy(Condition(name)), at=(2, 0), side=side)
        start(fight)
        costs = fight.reachable(a)
        assert (costs[3, 0], costs[far]) == (cost, 6)
        fight.do(Move(a, to=far))


def test_it_costs_nothing_to_fly_over_the_paralyzed():
    fight = arena("." * 10)
    bird = fight.spawn(dummy(speed=Speed(fly=6)), at=(0, 0, 1), side="a")
    fight.spawn(dummy(Condition("paralyzed")), at=(2, 0), side="b")
    start(fight)
    assert fight.reachable(bird)[3, 0] == 3


@pytest.mark.rule("paralysis.flier-falls")
def test_a_paralyzed_flier_falls_at_once():
    fight = arena()
    bird = fight.spawn(dummy(speed=Speed(fly=8)), at=(1, 1, 4), side="a")
    fight.force_dice(3, 4)
    assert only(fight.apply(bird, "paralyzed"), Fell).squares == 4
    assert (fight.get(bird, Position).z, fight.sheet(bird)["hp"]) == (0, 93)


def swimmer(**fields):
    fight = arena(*POND)
    a = fight.spawn(dummy(**fields), at=(2, 1), side="a")
    assert only(fight.add(a, Condition("paralyzed")), Sank).creature == a
    return fight, a


@pytest.mark.rule("paralysis.swimmer-sinks")
def test_a_paralyzed_swimmer_holds_its_breath_and_then_drowns_in_three_rounds():
    fight, a = swimmer(abilities=Abilities(con=12))
    assert not of(fight.advance(rounds=23), CheckRolled)
    fight.force_dice(9, 9)
    checks = of(fight.advance(rounds=2), CheckRolled)
    assert [(check.dc.value, check.success) for check in checks] == [(10, True), (11, False)]
    assert (fight.sheet(a)["hp"], "unconscious" in held(fight, a)) == (0, True)
    fight.advance(rounds=1)
    assert (fight.sheet(a)["hp"], "dying" in held(fight, a)) == (-1, True)
    fight.advance(rounds=1)
    assert held(fight, a) == ["dead"]


@pytest.mark.parametrize(
    "rescue", [lambda f, c: f.add(c, Position(0, 1)), lambda f, c: f.remove(c, Condition)], ids=["ashore", "freed"]
)
def test_a_swimmer_that_is_rescued_in_time_is_unharmed(rescue):
    fight, a = swimmer()
    fight.advance(rounds=19)
    rescue(fight, a)
    fight.advance(hours=1)
    assert fight.sheet(a)["hp"] == 100


def test_once_it_has_blacked_out_it_drowns_though_the_paralysis_ends():
    fight, a = swimmer()
    fight.force_dice(1)
    fight.advance(rounds=20)
    fight.remove(a, Condition)
    fight.advance(rounds=2)
    assert held(fight, a) == ["dead"]


@pytest.mark.parametrize("fields", [{"subtypes": ("aquatic",)}, {"creature_type": "elemental"}])
def test_what_needs_no_air_sinks_but_does_not_drown(fields):
    fight, a = swimmer(**fields)
    fight.advance(hours=1)
    assert fight.sheet(a)["hp"] == 100


@pytest.mark.rule("condition.petrified-breakage")
def test_only_the_pieces_still_missing_harm_a_statue_that_returns_to_flesh():
    fight, a, _ = duel()
    fight.add(a, Condition("petrified"))
    assert "condition.petrified-breakage" in rules_in(fight.damage(a, 30))
    for piece in BrokenOff(20, "deafened"), BrokenOff(5), BrokenOff(5, "blinded"):
        fight.add(a, piece)
    fight.remove(a, BrokenOff(20, "deafened"))
    assert fight.sheet(a)["max_hp"] == 100
    fight.remove(a, Condition("petrified"))
    fight.heal(a, 50)
    assert (fight.sheet(a)["hp"], fight.sheet(a)["max_hp"], held(fight, a)) == (90, 90, ["blinded"])


EVERY_CAUSE = [Condition(name, source=source) for name in get_args(InflictedCondition) for source in "abc"]


@settings(
    max_examples=25,
    phases=[Phase.generate],
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.permutations(EVERY_CAUSE), st.integers(1, len(EVERY_CAUSE)), st.randoms(use_true_random=True))
def test_any_conditions_added_and_removed_in_any_order_leave_a_creature_as_it_began(causes, count, random):
    # Its club is no item, since what is dropped stays on the ground.
    nimble = dummy(zap(), attacks=(CLUB,), abilities=Abilities(str=14, dex=16), skill_ranks={"hide": 2, "search": 1})
    fight, _, b = duel(dummy(), nimble)
    before = fight.sheet(b), fight.export(b), fight.get(b, Position)
    edits, present = causes[:count] * 2, set()
    random.shuffle(edits)
    for cause in edits:
        (fight.remove if cause in present else fight.add)(b, cause)
        present ^= {cause}
    assert (fight.sheet(b), fight.export(b), fight.get(b, Position)) == before
