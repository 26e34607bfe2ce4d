from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, start

from stonegaze import Attack, EndTurn, Hide, IllegalActionError, Listen, Move, Run
from stonegaze.components import Abilities, Concealed, Condition, Environment, Hiding, Invisible, SeeInvisible, Weapon
from stonegaze.events import AttackRolled, GazeMet, NoticeRolled, RoundStarted, StealthRolled

BLUR, DEAF = Concealed(), Condition("deafened")
BOW = Weapon("bow", "1d6", ranged="projectile", increment=12)
PILLAR = ("......", "....#.", "......", "......")


def watched(*traits, x=4, y=0, rows=(), spot=0, hide=0, guard=(), begin=True):
    """A deaf guard at (0, 0), and a sneak whose turn it is."""
    fight = arena(*rows)
    watcher = dummy(DEAF, *guard, skills={"spot": spot}, abilities=Abilities(dex=16))
    guard = fight.spawn(watcher, at=(0, 0), side="guards")
    sneak = fight.spawn(dummy(*traits, skills={"hide": hide}, attacks=(BOW,)), at=(x, y), side="sneaks")
    if begin:
        start(fight, sneak, guard)
    return fight, guard, sneak


def hides(fight, sneak, *dice):
    fight.force_dice(*dice)
    return fight.do(Hide(sneak))


def sees(fight, guard, sneak):
    return fight.awareness(guard, sneak) == "seen"


@pytest.mark.rule("d20.hide-and-spot")
@pytest.mark.parametrize(
    ("traits", "rows", "light", "seen"),
    [
        ((), (), "bright", True),
        ((), (), "shadowy", False),
        ((BLUR,), (), "bright", False),
        ((), PILLAR, "bright", False),
        ((Invisible(),), ["w" * 6] * 3, "bright", False),
    ],
)
def test_hiding_needs_cover_or_concealment(traits, rows, light, seen):
    fight, guard, sneak = watched(*traits, x=5, y=2, rows=rows)
    fight.set_environment(Environment(light=light))
    assert sees(fight, guard, sneak)
    hides(fight, sneak, 20, 1)
    assert sees(fight, guard, sneak) == seen


@pytest.mark.rule("d20.hide-and-spot")
@pytest.mark.parametrize(("x", "die", "seen"), [(1, 11, True), (5, 11, False), (5, 13, True), (6, 12, False)])
def test_spot_takes_1_off_for_every_two_squares(x, die, seen):
    fight, guard, sneak = watched(BLUR, x=x)
    assert only(hides(fight, sneak, 10, die), NoticeRolled).dc.value == 10 + x // 2
    assert sees(fight, guard, sneak) == seen


@pytest.mark.rule("d20.checks")
@pytest.mark.parametrize(
    ("spot", "dice", "seen"), [(6, (9,), True), (4, (11,), False), (5, (10, 50), True), (5, (10, 51), False)]
)
def test_a_tie_goes_to_the_higher_modifier_and_then_to_a_toss(spot, dice, seen):
    fight, guard, sneak = watched(BLUR, spot=spot, hide=3)
    hides(fight, sneak, 10, *dice)
    assert sees(fight, guard, sneak) == seen


@pytest.mark.parametrize(("spot", "chance"), [(2, Fraction(1, 2)), (3, Fraction(229, 400)), (1, Fraction(171, 400))])
def test_the_odds_of_an_opposed_check_count_the_ties(spot, chance):
    fight, _, sneak = watched(BLUR, spot=spot)
    assert fight.odds(Hide(sneak)).expected_events(NoticeRolled, "success") == chance


@pytest.mark.rule("d20.hide-and-spot")
@pytest.mark.parametrize("x", [4, 50])
def test_the_watcher_tries_again_each_turn_and_for_a_move_action_however_far_off(x):
    fight, guard, sneak = watched(BLUR, x=x, rows=["." * 60], spot=x // 2)
    hides(fight, sneak, 10, 1)
    fight.force_dice(9, 11)
    assert not of(fight.do(EndTurn(sneak)), StealthRolled)
    assert not sees(fight, guard, sneak)
    fight.do(Listen(guard))
    assert sees(fight, guard, sneak)


@pytest.mark.rule("d20.hide-and-spot")
def test_a_shot_from_hiding_denies_dexterity_and_gives_the_archer_away():
    fight, guard, sneak = watched(BLUR)
    hides(fight, sneak, 20, 1)
    assert only(fight.do(Attack(sneak, guard)), AttackRolled).ac.value == 10
    assert sees(fight, guard, sneak)


def test_one_who_steps_into_the_open_is_seen_and_stays_seen_back_behind_cover():
    fight, guard, sneak = watched(x=5, y=2, rows=PILLAR)
    hides(fight, sneak, 20, 1)
    fight.do(Move(sneak, path=((4, 3), (3, 3), (4, 3), (5, 2))))
    assert sees(fight, guard, sneak)


@pytest.mark.parametrize("end", [lambda fight, c: fight.do(Run(c, (19, 0))), lambda fight, c: fight.damage(c, 200)])
def test_running_or_dying_ends_it(end):
    fight, guard, sneak = watched(BLUR, hide=30)
    hides(fight, sneak)
    next_turn_of(fight, sneak)
    assert not sees(fight, guard, sneak)
    end(fight, sneak)
    assert sees(fight, guard, sneak)


@pytest.mark.rule("d20.hide-and-spot")
@pytest.mark.parametrize(("moves", "hide", "dc"), [(False, 0, 52), (True, 0, 32), (True, -15, 20), (False, -25, 30)])
def test_invisibility_adds_20_to_hide_or_40_when_still_and_hiding_never_makes_it_easier(moves, hide, dc):
    fight, _, sneak = watched(Invisible(), hide=hide)
    hides(fight, sneak, 10)
    if moves:
        fight.do(Move(sneak, (5, 0)))
    assert only(fight.do(EndTurn(sneak)), NoticeRolled).dc.value == dc


@pytest.mark.rule("invisibility.can-also-hide")
def test_one_who_sees_the_invisible_faces_the_plain_hide_check():
    fight, _, sneak = watched(Invisible(), BLUR, guard=[SeeInvisible()])
    assert only(hides(fight, sneak, 10, 1), NoticeRolled).dc.value == 12


@pytest.mark.rule("d20.surprise", "d20.hide-and-spot")
def test_a_spot_check_as_the_fight_starts_decides_whether_an_ambush_surprises():
    for die, surprise in ((11, True), (13, False)):
        fight, guard, sneak = watched(BLUR, begin=False)
        fight.add(sneak, Hiding())
        fight.force_dice(10, die, 20, 1)
        assert of(fight.start(), RoundStarted)[0].surprise == surprise
        assert (fight.current, sees(fight, guard, sneak)) == (sneak if surprise else guard, not surprise)
    with pytest.raises(IllegalActionError):
        fight.start()


def test_a_given_order_rolls_for_no_ambush():
    fight, guard, sneak = watched(BLUR, begin=False)
    fight.add(sneak, Hiding())
    assert not of(fight.start(order=[sneak, guard]), NoticeRolled)


@pytest.mark.parametrize("located", [False, True])
def test_a_side_that_weighs_hiding_learns_nothing_of_an_unseen_watcher(located):
    fight, guard, sneak = watched(BLUR, guard=[] if located else [Invisible()])
    fight.add(guard, Invisible())
    assert Hide(sneak) in fight.legal(side="sneaks")
    assert fight.odds(Hide(sneak), side="sneaks").expected_events(NoticeRolled) == 0


def test_the_odds_of_spotting_four_foes_who_have_yet_to_roll_are_exact():
    fight = arena()
    guard = fight.spawn(dummy(), at=(0, 0), side="guards")
    foes = [fight.spawn(dummy(BLUR), at=(2 * penalty, 0), side="sneaks") for penalty in (1, 2, 3, 4)]
    fight.start(order=[foes[0], guard, *foes[1:]])
    for foe in foes:
        fight.add(foe, Hiding())
    wins = sum(spot - penalty > hide for penalty in (1, 2, 3, 4) for spot in range(1, 21) for hide in range(1, 21))
    odds = fight.odds(EndTurn(foes[0]))
    assert (odds.exact, odds.expected_events(NoticeRolled, "success")) == (True, Fraction(wins, 400))


@pytest.mark.parametrize(("die", "gazes"), [(1, 0), (20, 1)])
def test_a_hidden_gazer_is_looked_for_once_and_before_gazes_are_met(die, gazes):
    fight = arena()
    guard = fight.spawn(dummy(), at=(0, 0), side="guards")
    medusa = fight.spawn("medusa", at=(2, 0), side="sneaks")
    fight.add(medusa, BLUR)
    fight.add(medusa, Hiding(result=10))
    fight.start(order=[medusa, guard])
    fight.force_dice(die, 20, 20)
    events = fight.do(EndTurn(medusa))
    assert (len(of(events, NoticeRolled)), len(of(events, GazeMet))) == (1, gazes)
