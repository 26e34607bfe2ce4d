from fractions import Fraction
from itertools import product

import pytest
from arena import arena, dummy, next_turn_of, of, only, rules_in, start

from stonegaze import Attack, Charge, CloseDoor, EndTurn, Listen, Move, OpenDoor, Run, Speak
from stonegaze.components import Abilities, Armor, Condition, Environment, Invisible, Item
from stonegaze.events import Bumped, InitiativeRolled, NoticeRolled, StealthRolled

DEAF, BLIND = Condition("deafened"), Condition("blinded")
FACES = range(1, 21)


def stalked(*traits, x=6, rows=(), skills=None, **stalker):
    """The hero is at (0, 0), and it is the turn of an invisible stalker at (x, 0)."""
    fight = arena(*rows)
    hero = fight.spawn(dummy(*traits, skills=skills or {}), at=(0, 0), side="heroes")
    foe = fight.spawn(dummy(Invisible(), **stalker), at=(x, 0), side="foes")
    fight.start(order=[foe, hero])
    return fight, hero, foe


def checks(fight, skill, *dice):
    """End the turn, and return the checks in this skill that open the next."""
    fight.force_dice(*dice)
    return [check for check in of(fight.do(EndTurn(fight.current)), NoticeRolled) if check.name == skill]


@pytest.mark.rule("invisibility.spot-moving")
@pytest.mark.parametrize(("die", "level"), [(19, "unaware"), (20, "presence")])
def test_spot_20_notices_one_that_moves_without_giving_its_square(die, level):
    fight, hero, foe = stalked(DEAF, x=7, creature_type="undead")
    fight.do(Move(foe, (6, 0)))
    (check,) = checks(fight, "spot", die)
    assert (check.dc.value, fight.awareness(hero, foe), fight.awareness(hero, foe).at) == (20, level, None)


@pytest.mark.parametrize(("traits", "x", "rows"), [((), 7, ()), ((BLIND,), 2, ()), ((), 2, (".#..",))])
def test_spot_needs_eyes_a_clear_line_and_six_squares_at_most(traits, x, rows):
    fight, _, foe = stalked(*traits, x=x + 1, rows=rows)
    fight.do(Move(foe, (x, 0)))
    assert not checks(fight, "spot")


@pytest.mark.rule("invisibility.spot-still", "invisibility.spot-pinpoint")
def test_spot_is_30_for_one_keeping_still_and_gives_the_square_at_50():
    for total, level in ((29, "unaware"), (30, "presence"), (49, "presence"), (50, "located")):
        fight, hero, foe = stalked(skills={"spot": total - 10})
        checks(fight, "spot", 10)
        assert fight.awareness(hero, foe) == level
    assert fight.awareness(hero, foe).at[:2] == (6, 0)


@pytest.mark.rule("invisibility.spot-inert")
@pytest.mark.parametrize("kind", ["undead", "construct", "elemental"])
def test_spot_is_40_for_one_that_keeps_still_and_does_not_breathe(kind):
    fight, _, _ = stalked(creature_type=kind)
    assert [check.dc.value for check in checks(fight, "spot")] == [40]


@pytest.mark.rule("invisibility.spot-inert")
@pytest.mark.parametrize("condition", ["paralyzed", "petrified"])
def test_one_frozen_in_mid_speech_is_motionless_and_silent(condition):
    fight, hero, foe = stalked()
    fight.spawn(dummy(), at=(9, 9), side="foes")
    fight.do(Speak(foe))
    events = fight.add(foe, Condition(condition)) + next_turn_of(fight, hero)
    assert [(check.name, check.dc.value) for check in of(events, NoticeRolled)] == [("spot", 40)]


@pytest.mark.rule("invisibility.listen-table")
@pytest.mark.parametrize(
    ("act", "dc"),
    [
        (lambda foe, _: Speak(foe), 0 + 4),
        (lambda foe, _: Attack(foe, at=(8, 0)), 0 + 4),
        (lambda foe, _: Move(foe, (12, 0)), 14 + 6),
        (lambda foe, _: Move(foe, (13, 0)), 14 - 4 + 6),
        (lambda foe, _: Move(foe, (15, 0), silently=True), 14 + 7),
        (lambda foe, _: Move(foe, (16, 0)), 14 - 4 + 8),
        (lambda foe, _: Run(foe, (19, 0)), 14 - 20 + 9),
        (Charge, 14 - 20),
    ],
)
def test_the_listen_dc_follows_what_it_did_and_how_far_off_it_is(act, dc):
    fight, hero, foe = stalked(BLIND, x=9)
    fight.force_dice(*([1] if act is Charge else []))  # a hit would give its square
    fight.do(act(foe, hero))
    assert [check.dc.value for check in checks(fight, "listen", 14)] == [dc]


@pytest.mark.rule("invisibility.listen-table")
@pytest.mark.parametrize(("row", "dc"), [("..+..", 2 + 5), ("..#..", 2 + 15), (".+#..", 2 + 15), ("..p..", 2)])
def test_a_door_adds_5_and_a_wall_15(row, dc):
    fight, _, foe = stalked(x=4, rows=[row])
    fight.do(Speak(foe))
    assert [check.dc.value for check in checks(fight, "listen")] == [dc]


def test_moving_silently_covers_half_the_ground():
    fight, _, foe = stalked()
    assert fight.refusal(Move(foe, (13, 0), silently=True)).rule == "d20.speed"
    fight.do(Move(foe, (10, 0), silently=True))
    assert fight.refusal(Attack(foe, at=(11, 0))).rule == "d20.action-economy"


def test_nothing_is_heard_of_one_that_has_kept_still_since_its_turn_began_nor_in_a_vacuum():
    fight, _, foe = stalked()
    fight.do(Speak(foe))
    next_turn_of(fight, foe)
    fight.do(Listen(foe))
    assert not checks(fight, "listen")
    next_turn_of(fight, foe)
    fight.do(Speak(foe))
    fight.set_environment(Environment(vacuum=True))
    assert not checks(fight, "listen")


@pytest.mark.rule("invisibility.untrained-stealth")
def test_untrained_stealth_is_dexterity_less_the_armor_check_penalty():
    mail = Item("mail", armor=Armor("heavy", bonus=4, check_penalty=5))
    for ranks in (0, 4):
        fight, _, foe = stalked(abilities=Abilities(dex=16), worn=(mail,), skill_ranks={"move silently": ranks})
        fight.do(Move(foe, (7, 0)))
        events = fight.do(EndTurn(foe))
        assert only(events, StealthRolled).bonus.value == ranks + 3 - 5
        assert ("invisibility.untrained-stealth" in rules_in(events)) == (not ranks)


@pytest.mark.rule("invisibility.listen-opposed")
def test_listening_again_costs_a_move_action_and_meets_the_same_stealth_result():
    fight, hero, foe = stalked(BLIND)
    fight.do(Move(foe, (7, 0)))
    checks(fight, "listen", 10, 12)
    for die, level in ((12, "unaware"), (13, "direction")):
        fight.force_dice(die)
        fight.do(Listen(hero))
        assert fight.awareness(hero, foe) == level
    assert fight.refusal(Listen(hero)).rule == "d20.action-economy"


@pytest.mark.rule("condition.deafened")
def test_the_deafened_hear_nothing_and_take_4_off_initiative():
    fight, hero, foe = stalked(DEAF, x=8, skills={"listen": 40})
    fight.do(Speak(foe))
    events = fight.do(EndTurn(foe)) + fight.do(Listen(hero))
    assert (fight.awareness(hero, foe), "condition.deafened" in rules_in(events)) == ("unaware", True)
    fight = arena()
    fight.spawn(dummy(DEAF), at=(0, 0), side="heroes")
    assert only(fight.start(), InitiativeRolled).bonus.value == -4


def test_a_check_that_finds_nothing_leaves_no_mark_on_the_log_the_view_or_the_heros_dice():
    def as_known(x):
        fight, hero, foe = stalked(x=x, rows=["." * 60], skills={"listen": -15, "spot": -5})
        events = fight.do(Move(foe, (x + 1, 0))) + fight.do(EndTurn(foe)) + fight.do(Listen(hero))
        events += fight.do(Attack(hero, at=(1, 0)))
        return [(str(e), e.die) for e in fight.log_entries(events, side="heroes")], fight.view("heroes")

    assert as_known(3) == as_known(55)


@pytest.mark.rule("d20.occupied-squares")
def test_walking_into_something_unseen_stops_the_mover_and_gives_only_its_square():
    fight, hero, foe = stalked(x=3, name="Stalker")
    fight.do(EndTurn(foe))
    assert fight.refusal(Move(hero, (5, 0))) is None
    events = fight.do(Move(hero, (5, 0)))
    assert only(events, Bumped).other == foe
    assert (fight.position(hero)[:2], fight.awareness(hero, foe)) == ((2, 0), "located")
    assert not any("Stalker" in line for line in fight.log(events, side="heroes"))


@pytest.mark.rule("d20.occupied-squares")
def test_a_door_shut_on_something_unseen_stays_open_and_finds_it():
    fight, hero, foe = stalked(DEAF, x=2, rows=[".+."], skills={"spot": -9})
    fight.do(OpenDoor(foe, 0))
    fight.do(Move(foe, (1, 0)))
    fight.do(EndTurn(foe))
    assert (fight.awareness(hero, foe), CloseDoor(hero, 0) in fight.legal()) == ("unaware", True)
    fight.do(CloseDoor(hero, 0))
    assert (fight.grid.doors[0].open, fight.awareness(hero, foe)) == (True, "located")
    assert fight.refusal(CloseDoor(hero, 0)).reason == "doorway-taken"


def chances(spot, listen, away, stealth):
    """Of each result against one moving foe, by counting faces. A foe that Spot pinpoints is not listened for."""
    count = dict.fromkeys(("failure", "success", "pinpoint"), Fraction(0))

    def result(margin):
        return "pinpoint" if margin >= 20 else "success" if margin >= 0 else "failure"

    for eye, ear, step in product(FACES, repeat=3):
        results = [result(eye + spot - 20)] if away <= 6 else []
        if results != ["pinpoint"]:
            results.append(result(ear + listen - (step + stealth + away // 2)))
        for name in results:
            count[name] += 1
    return {name: number / 20**3 for name, number in count.items()}


def test_the_odds_of_noticing_four_unseen_foes_are_exact():
    fight = arena()
    hero = fight.spawn(dummy(skills={"spot": 23, "listen": 12}), at=(0, 0), side="heroes")
    ends = {(3, 0): 0, (0, 6): 5, (9, 0): -2, (0, 10): 4}
    for (x, y), stealth in ends.items():
        fight.spawn(dummy(Invisible(), skills={"move silently": stealth}), at=(x + 1, y), side="foes")
    foes = fight.creatures[1:]
    fight.start(order=[*foes, hero])
    for foe, end in zip(foes, ends, strict=True):
        fight.do(Move(foe, end))
        if foe != foes[-1]:
            fight.do(EndTurn(foe))
    before, odds = fight.dumps(), fight.odds(EndTurn(foes[-1]))
    each = [chances(23, 12, max(end), stealth) for end, stealth in ends.items()]
    assert (odds.exact, fight.dumps()) == (True, before)
    for name in ("success", "pinpoint"):
        assert odds.expected_events(NoticeRolled, name) == sum(one[name] for one in each)


def test_the_odds_of_listening_again_are_exact_and_a_side_learns_nothing_from_them():
    fight = arena()
    hero = fight.spawn(dummy(), at=(0, 0), side="heroes")
    foes = [fight.spawn(dummy(Invisible()), at=(x, 0), side="foes") for x in (8, 10, 12, 14, 19)]
    start(fight, *foes, hero)
    fight.force_dice(*[1] * len(foes))
    for foe in foes:
        fight.do(Speak(foe))
        fight.do(EndTurn(foe))
    odds = fight.odds(Listen(hero))
    assert odds.exact
    assert odds.expected_events(NoticeRolled, "success") == sum(Fraction(21 - dc, 20) for dc in (4, 5, 6, 7, 9))
    assert fight.odds(Listen(hero), side="heroes").expected_events(NoticeRolled) == 0


@pytest.mark.parametrize(("x", "listens"), [(40, True), (41, False)])
def test_a_foe_is_listened_for_up_to_40_squares_away(x, listens):
    fight, hero, foe = stalked(x=x + 1, rows=["." * 45], skills={"listen": 40})
    fight.do(Move(foe, (x, 0)))
    assert (hero in [check.creature for check in checks(fight, "listen")]) == listens
