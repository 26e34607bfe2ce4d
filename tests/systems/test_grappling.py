from fractions import Fraction

import pytest
from arena import CLUB, arena, dummy, next_turn_of, of, only, start
from readings import why

from stonegaze import Attack, Cast, Encounter, EndTurn, FiveFootStep, FullAttack, IllegalActionError, Move, Speak
from stonegaze.components import (
    Abilities,
    Body,
    Condition,
    Damage,
    DamageReduction,
    Duration,
    Ethereal,
    Feat,
    Gaseous,
    Grab,
    Incorporeal,
    Invisible,
    Position,
    Power,
    Rider,
    Spell,
    Weapon,
)
from stonegaze.components.grappling import Constrict
from stonegaze.events import AttackRolled, CheckRolled, OpportunityTaken, SpellCast
from stonegaze.systems.contests import ContestRolled
from stonegaze.systems.wrestling import Drag, Escape, Grapple, Pin, Squeeze

DAGGER = Weapon("dagger", "1d4", grip="light")
WIN, LOSE = (20, 1), (1, 20)


def jaws(**grab):
    return (Weapon("bite", "1", grip="natural", riders=(Rider(Grab(**grab), "contact"),)),)


def duel(one=None, other=None, *rows, third=None):
    fight = arena(*rows)
    a = fight.spawn(one or dummy(), at=(3, 2), side="a")
    wide = {"large": 2, "huge": 3}.get(one and one.size, 1)
    b = fight.spawn(other or dummy(), at=(3 + wide, 2), side="b")
    rest = [fight.spawn(dummy(), at=third, side="c")] if third else []
    start(fight, a, b, *rest)
    return fight, a, b, *rest


def do(fight, action, *dice):
    if fight.current != action.actor:
        next_turn_of(fight, action.actor)
    fight.force_dice(*dice)
    return fight.do(action)


def locked(*args, **kwargs):
    """The two are grappling, and the first has a fresh turn."""
    fight, a, b, *rest = duel(*args, **kwargs)
    do(fight, Grapple(a, b), 1, 20, *WIN)
    assert held(fight, a) == held(fight, b) == {"grappling"}
    next_turn_of(fight, a)
    return fight, a, b, *rest


def held(fight, creature):
    return set(fight.sheet(creature)["conditions"]) & {"grappling", "pinned", "helpless"}


def refused(fight, action):
    with pytest.raises(IllegalActionError) as caught:
        do(fight, action)
    return caught.value.rule


def caster(*components, kind="spell"):
    return dummy(Power(Spell("zap", 2, (Damage("1"),), components=components), kind=kind))


@pytest.mark.rule("d20.grapple-start", "d20.size-modifiers", "condition.grappling")
def test_a_grapple_provokes_then_takes_a_touch_and_an_opposed_check():
    ogre = dummy(size="large", base_attack=3, abilities=Abilities(str=18))
    fight, a, b = duel(ogre, dummy(size="small", ac=25, touch=11))
    events = do(fight, Grapple(a, b), 1, 5, 2, 16)
    assert only(events, OpportunityTaken).attacker == b
    assert of(events, AttackRolled)[1].ac.value == 11
    check = only(events, ContestRolled)
    assert (check.bonus.value, check.other_bonus.value) == (11, -4)
    assert held(fight, a) == held(fight, b) == {"grappling"}
    assert "Dummy takes hold of Dummy." in fight.log(events, lang="en")


@pytest.mark.parametrize("dice", [(20, 1, 3, 20, *WIN), (1, 9, *WIN), (1, 10, 9, 10)])
def test_damage_a_miss_or_a_lost_check_foils_a_grab(dice):
    fight, a, b = duel()
    do(fight, Grapple(a, b), *dice)
    assert not held(fight, b)


def test_a_blow_that_does_no_damage_foils_nothing():
    fight, a, b = duel(dummy(DamageReduction(10)))
    do(fight, Grapple(a, b), 15, 3, 20, *WIN)
    assert held(fight, b)


@pytest.mark.parametrize(("strength", "wins"), [(10, 200), (12, 229), (8, 171)])
def test_the_odds_are_exact_and_a_tie_goes_to_the_higher_modifier(strength, wins):
    fight, a, b = locked(dummy(abilities=Abilities(str=strength)))
    odds = fight.odds(Pin(a, b))
    assert odds.exact
    assert odds.chance(b, "pinned") == Fraction(wins, 400)


def test_the_odds_of_a_grapple_cover_all_three_rolls():
    fight, a, b = duel()
    assert fight.odds(Grapple(a, b)).chance(b, "grappling") == Fraction(9, 20) * Fraction(11, 20) / 2


@pytest.mark.rule("d20.grapple-start", "incorporeal.no-trip-or-grapple")
def test_the_huge_the_bodiless_and_the_distant_cannot_be_grappled():
    targets = {
        "d20.grapple-start": dummy(size="huge"),
        "incorporeal.no-trip-or-grapple": dummy(Incorporeal()),
    }
    for rule, target in targets.items():
        fight, a, b = duel(None, target)
        assert refused(fight, Grapple(a, b)) == rule
    fight, a, b = duel()
    fight.add(b, Gaseous())
    assert refused(fight, Grapple(a, b)) == "gaseous.no-physical-attacks"
    fight, a, b, c = duel(None, dummy(size="large"), third=(1, 2))
    assert Grapple(a, b) in fight.legal()
    assert refused(fight, Grapple(a, c)) == "reach.melee"
    assert refused(fight, Escape(a)) == refused(fight, Pin(a, b)) == "d20.grapple-actions"


@pytest.mark.rule("d20.grapple-actions")
def test_a_won_check_deals_unarmed_damage():
    fight, a, b = locked(dummy(abilities=Abilities(str=14), base_attack=6))
    checks = of(do(fight, Squeeze(a, b, full=True), *WIN, 3, *LOSE), ContestRolled)
    assert [check.bonus.value for check in checks] == [8, 3]
    assert (fight.sheet(b)["nonlethal"], fight.sheet(b)["hp"]) == (5, 100)
    next_turn_of(fight, a)
    assert only(do(fight, Squeeze(a, b, nonlethal=False), *WIN, 1), ContestRolled).bonus.value == 4
    assert fight.sheet(b)["hp"] == 97


@pytest.mark.rule("d20.grapple-actions", "condition.grappling")
@pytest.mark.parametrize(("weapons", "used"), [((CLUB, DAGGER), "dagger"), ((CLUB,), "unarmed strike")])
def test_only_light_weapons_serve_at_minus_four_and_only_inside_the_grapple(weapons, used):
    fight, a, b, c = locked(dummy(attacks=weapons), third=(2, 2))
    assert refused(fight, Attack(a, b, weapon="club")) == "d20.grapple-actions"
    for action in (Attack(a, c), Move(a, (3, 4)), FiveFootStep(a, (3, 3))):
        assert refused(fight, action) == "condition.grappling"
    roll = only(do(fight, Attack(a, b), 2), AttackRolled)
    assert (roll.weapon, roll.bonus.value) == (used, -4)


def test_whoever_is_held_at_the_end_of_a_long_arm_can_strike_back():
    fight = arena()
    a = fight.spawn(dummy(size="large", attacks=jaws()), at=(0, 0), side="a")
    b = fight.spawn(dummy(attacks=(DAGGER,)), at=(3, 0), side="b")
    start(fight, a, b)
    do(fight, Attack(a, b), 15, *WIN)
    assert only(do(fight, Attack(b, a), 19, 1), AttackRolled).hit


@pytest.mark.rule("condition.grappling")
def test_a_grappler_threatens_nothing_and_loses_its_dex_against_outsiders():
    fight, a, b, c = locked(None, dummy(abilities=Abilities(dex=16), attacks=(DAGGER,)), third=(4, 3))
    assert only(do(fight, Attack(a, b), 2), AttackRolled).ac.value == 13
    assert only(do(fight, Attack(c, b), 2), AttackRolled).ac.value == 10
    assert not of(do(fight, Move(c, (4, 6))), OpportunityTaken)


@pytest.mark.rule("d20.grapple-pin", "condition.pinned")
def test_a_pin_costs_four_ac_against_others_and_lasts_a_round():
    fight, a, b, c = locked(third=(4, 3))
    do(fight, Pin(a, b), *WIN)
    assert held(fight, b) == {"grappling", "pinned"}
    assert refused(fight, Attack(b, a)) == refused(fight, Pin(b, a)) == "condition.pinned"
    do(fight, Speak(b))
    assert only(do(fight, Attack(c, b), 2), AttackRolled).ac.value == 6
    assert "pinned" in held(fight, b)
    fight.do(EndTurn(c))
    assert held(fight, b) == {"grappling"}


@pytest.mark.rule("d20.grapple-pin", "d20.grapple-actions")
def test_one_won_check_breaks_the_pin_and_another_the_grapple():
    fight, a, b = locked(None, caster("verbal"))
    do(fight, Pin(a, b, silence=True), *WIN)
    assert refused(fight, Speak(b)) == refused(fight, Cast(b, "zap", a)) == "d20.grapple-pin"
    do(fight, Escape(b), *WIN)
    assert held(fight, b) == {"grappling"}
    for dice, left in ((LOSE, {"grappling"}), (WIN, set())):
        next_turn_of(fight, b)
        do(fight, Escape(b), *dice)
        assert held(fight, a) == held(fight, b) == left


def test_an_escape_must_beat_every_holder_with_one_roll():
    fight, a, b, c = locked(third=(5, 2))
    do(fight, Grapple(c, b), 20, *WIN)
    do(fight, Escape(b), 10, 9, 11)
    assert all(held(fight, creature) for creature in (a, b, c))
    next_turn_of(fight, b)
    do(fight, Escape(b), 10, 9, 9)
    assert not any(held(fight, creature) for creature in (a, b, c))


@pytest.mark.rule("d20.grapple-actions")
@pytest.mark.parametrize(("to", "dice", "ends"), [((0, 2), WIN, 0), ((6, 2), WIN, 5), ((0, 2), LOSE, 3)])
def test_a_drag_moves_both_at_half_speed_until_a_wall_stops_either(to, dice, ends):
    fight, a, b = locked(None, None, *[".......#."] * 8)
    assert refused(fight, Drag(a, (3, 6))) == "d20.grapple-actions"
    do(fight, Drag(a, to), *dice)
    assert [fight.position(c)[:2] for c in (a, b)] == [(ends, 2), (ends + 1, 2)]
    assert held(fight, b)


def test_a_drag_provokes_from_outsiders():
    fight, a, _, c = locked(third=(2, 2))
    assert only(do(fight, Drag(a, (3, 5)), *WIN, 1), OpportunityTaken).attacker == c


@pytest.mark.rule("d20.concentration", "d20.grapple-actions")
def test_a_spell_in_a_grapple_needs_concentration_and_no_gestures():
    fight, a, b = locked(caster("somatic"))
    assert refused(fight, Cast(a, "zap", b)) == "d20.grapple-actions"
    for who in (caster("verbal"), caster("somatic", kind="sp")):
        for die, kept in ((19, False), (20, True)):
            fight, a, b = locked(dummy(*who.traits, skills={"concentration": 2}))
            events = do(fight, Cast(a, "zap", b), die)
            assert (only(events, CheckRolled).dc.value, bool(of(events, SpellCast))) == (22, kept)
    fight, a, b = locked(caster(kind="su"))
    assert not of(do(fight, Cast(a, "zap", b)), CheckRolled)


@pytest.mark.parametrize("who", [0, 1])
@pytest.mark.parametrize(
    "change",
    ["dies", "leaves", Gaseous(), Ethereal(), Condition("unconscious"), Position(9, 9), Body("small")],
    ids=str,
)
def test_a_grapple_ends_when_either_party_can_no_longer_keep_it_up(who, change):
    fight, *pair = locked()
    do(fight, Pin(*pair), *WIN)
    if change == "dies":
        fight.damage(pair[who], 200)
    elif change == "leaves":
        fight.despawn(pair[who])
    else:
        fight.add(pair[who], change)
    assert all(held(fight, creature) <= {"helpless", "unconscious"} for creature in fight.creatures)


def test_a_stunned_victim_stays_held_and_a_stunned_holder_only_loses_its_pin():
    fight, a, b = locked()
    do(fight, Pin(a, b), *WIN)
    fight.apply(b, "stunned")
    assert {"grappling", "pinned"} <= held(fight, b)
    fight.remove(b, Condition)
    fight.apply(a, "stunned")
    assert held(fight, b) == {"grappling"}


def test_a_grapple_is_saved_but_does_not_travel():
    fight, a, b = locked()
    assert held(Encounter.loads(fight.dumps()), b) == {"grappling"}
    elsewhere = arena()
    assert not held(elsewhere, elsewhere.spawn(fight.export(a), at=(0, 0), side="a"))


@pytest.mark.rule("d20.grapple-start")
@pytest.mark.parametrize(
    ("grab", "size", "holds"), [({}, "large", 1), ({}, "huge", 0), ({"up_to": "small"}, "medium", 0)]
)
def test_improved_grab_needs_no_touch_and_does_not_provoke(grab, size, holds):
    fight, a, b = duel(dummy(attacks=jaws(**grab)), dummy(size=size))
    only(do(fight, Attack(a, b), 15, *WIN), AttackRolled)
    assert len(held(fight, b)) == holds


def test_a_grab_in_passing_stops_a_move():
    fight, _, b = duel(dummy(attacks=jaws()))
    do(fight, Move(b, (8, 2)), 15, *WIN)
    assert (fight.position(b)[:2], held(fight, b)) == ((4, 2), {"grappling"})


@pytest.mark.rule("d20.concentration")
def test_a_caster_that_is_grabbed_in_mid_spell_must_concentrate():
    fight, a, b = duel(dummy(attacks=jaws()), caster("verbal"))
    events = do(fight, Cast(b, "zap", a), 15, 20, *WIN, 20)
    assert [check.dc.value for check in of(events, CheckRolled)] == [13, 22]
    assert not of(events, SpellCast)


def test_a_constrictor_crushes_with_each_check_that_it_wins():
    fight, a, b = duel(dummy(Constrict("1d3+4"), attacks=jaws()), dummy(DamageReduction(1)))
    do(fight, Attack(a, b), 15, *WIN, 2)
    assert fight.sheet(b)["hp"] == 95
    for dice, left in ((LOSE, 95), ((*WIN, 3), 89)):
        next_turn_of(fight, a)
        do(fight, Pin(a, b), *dice)
        assert fight.sheet(b)["hp"] == left


def test_an_unseen_holder_is_felt_but_its_figures_stay_hidden():
    fight, a, b = duel(dummy(Invisible(), attacks=jaws()))
    log = fight.log(do(fight, Attack(a, b), 15, *WIN), side="b", lang="en")
    assert "Something wins a grapple check against Dummy." in log
    next_turn_of(fight, b)
    assert fight.awareness(b, a) == "located"
    assert Escape(b) in fight.legal(side="b")
    assert fight.odds(Escape(b), side="b").chance(b, "grappling") == Fraction(1, 2)
    assert fight.odds(Pin(b, a), side="b").exact
    fight.do(fight.suggest())


def test_a_pin_is_fought_against_its_holder_alone():
    fight, a, b, c = locked(third=(5, 2))
    do(fight, Grapple(c, b), 20, *WIN)
    do(fight, Pin(a, b), *WIN)
    assert only(do(fight, Escape(b), *WIN), ContestRolled).other == a


def test_neither_two_weapons_nor_a_sling_serve_in_a_grapple():
    fight, a, b = locked(dummy(attacks=(Weapon("sling", "1d4", grip="light", ranged="projectile", increment=10),)))
    assert refused(fight, Attack(a, b, weapon="sling")) == "d20.grapple-actions"
    assert refused(fight, FullAttack(a, b, two_weapons=True)) == "condition.grappling"


def test_what_bears_on_checks_bears_on_a_grapple():
    fight, a, b = locked(dummy(*caster("verbal").traits, Condition("shaken"), Feat("combat casting")))
    assert only(do(fight, Pin(a, b), *LOSE), ContestRolled).bonus.value == -2
    next_turn_of(fight, a)
    assert only(do(fight, Cast(a, "zap", b), 1), CheckRolled).bonus.value == 2


def test_wrestling_is_an_attack_for_what_an_attack_ends():
    fight, a, b = locked()
    fight.add(a, Invisible(duration=Duration(until="attack")))
    do(fight, Squeeze(a, b), *LOSE)
    assert fight.get(a, Invisible) is None


def test_a_wall_that_comes_between_them_ends_a_grapple():
    fight = arena()
    a = fight.spawn(dummy(size="large", attacks=jaws()), at=(0, 0), side="a")
    b = fight.spawn(dummy(), at=(3, 0), side="b")
    start(fight, a, b)
    do(fight, Attack(a, b), 15, *WIN)
    assert held(fight, b)
    fight.edit_map(cells={(2, y): "#" for y in range(4)})
    assert not held(fight, b)


@pytest.mark.parametrize("move", [Pin, Squeeze])
def test_only_a_partner_in_the_grapple_can_be_pinned_or_squeezed(move):
    fight, a, b = duel()
    assert why(fight, move(a, b)) == "not-grappling"
    fight, a, b, outsider = locked(third=(2, 2))
    assert (why(fight, move(a, b)), why(fight, move(a, outsider))) == (None, "outside-the-grapple")
