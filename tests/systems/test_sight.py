"""Concealment, and what each creature and side knows of the others."""

from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, start

from stonegaze import Attack, Cast, Encounter, IllegalActionError, Move
from stonegaze.components import (
    Concealed,
    Condition,
    Damage,
    Eyes,
    Gaze,
    Invisible,
    Position,
    Power,
    SeeInvisible,
    Spell,
    Weapon,
)
from stonegaze.components.knowledge import Knowledge
from stonegaze.events import AttackRolled, AwarenessChanged
from stonegaze.rules import ConditionsHeld, Plugin

HITS = Fraction(11, 20)
BOW = Weapon("bow", "1d6", ranged="projectile", increment=12)
DART = Power(Spell("dart", 1, (Damage("1"),)))


def facing(*rows, x=4, target=None, begun=True, **options):
    fight = arena(*rows, **options)
    archer = fight.spawn(dummy(DART, name="Archer", attacks=(BOW,)), at=(0, 0), side="heroes")
    foe = fight.spawn(target or dummy(name="Foe", attacks=()), at=(x, 0), side="monsters")
    if begun:
        start(fight)
    return fight, archer, foe


def miss_chance(fight, archer, at=(4, 0)):
    """The miss chance of a shot, which the odds must bear out."""
    hits = fight.odds(Attack(archer, at=at)).expected_events(AttackRolled, "hit", "critical")
    percent = only(fight.do(Attack(archer, at=at)), AttackRolled).miss_chance
    assert hits == HITS * Fraction(100 - percent, 100)
    return percent


@pytest.mark.rule("d20.concealment")
def test_of_several_concealments_only_the_highest_counts():
    for row, blurs, percent in ((".....", [20], 20), ("....f", [20, 10], 20), ("....f", [30, 10], 30)):
        fight, archer, _ = facing(row, target=dummy(*map(Concealed, blurs)))
        assert miss_chance(fight, archer) == percent


@pytest.mark.rule("d20.fog")
def test_fog_conceals_whoever_is_in_it_and_hides_whoever_is_behind_it():
    for row, percent, level in (
        ("....f", 20, "seen"),
        ("f....", 0, "seen"),
        ("..f..", 50, "unaware"),
        ("ff", 20, "seen"),
    ):
        fight, archer, foe = facing(row, x=len(row) - 1)
        assert fight.awareness(archer, foe) == level
        assert miss_chance(fight, archer, fight.position(foe)) == percent


@pytest.mark.parametrize(("lower_row", "percent"), [("....ff", 20), (".....f", 0)])
def test_a_large_creature_is_concealed_only_if_wholly_in_fog(lower_row, percent):
    fight, archer, _ = facing("....ff", lower_row, target=dummy(size="large", ac=10))
    assert miss_chance(fight, archer) == percent


@pytest.mark.rule("d20.total-concealment")
def test_a_creature_that_only_an_ally_sees_can_be_shot_at_but_not_picked_for_a_spell():
    fight, archer, foe = facing("..f...")
    fight.spawn(dummy(attacks=()), at=(5, 0), side="heroes")
    with pytest.raises(IllegalActionError) as caught:
        fight.do(Cast(archer, "dart", foe))
    assert caught.value.rule == "d20.total-concealment"
    assert only(fight.do(Attack(archer, foe)), AttackRolled).miss_chance == 50


@pytest.mark.rule("condition.blinded")
def test_the_blind_miss_half_the_time_and_remember_where_a_foe_stood():
    fight, archer, foe = facing()
    fight.apply(archer, "blinded")
    assert (fight.awareness(archer, foe), miss_chance(fight, archer)) == ("located", 50)


def test_blindness_from_a_hosts_own_rule_blinds_too():
    plugin = Plugin("sandstorm")

    @plugin.answers(ConditionsHeld)
    def sand_in_the_eyes(play, held):
        if play.has(held.creature, Power):
            held.rules["blinded"] = "condition.blinded"

    fight, archer, foe = facing(plugins=[plugin])
    assert (fight.awareness(archer, foe), miss_chance(fight, archer)) == ("unaware", 50)


@pytest.mark.rule("condition.unconscious")
@pytest.mark.parametrize("condition", ["unconscious", "asleep", "petrified"])
def test_the_senseless_know_of_nobody_until_they_wake(condition):
    fight, archer, foe = facing()
    fight.apply(foe, condition)
    assert (fight.awareness(foe, archer), fight.awareness(archer, foe)) == ("unaware", "seen")
    fight.remove(foe, Condition)
    assert fight.awareness(foe, archer) == "seen"


def test_a_sleeper_learns_nothing_from_a_blow():
    fight, archer, foe = facing()
    fight.apply(foe, "unconscious")
    fight.force_dice(15)
    assert only(fight.do(Attack(archer, foe)), AttackRolled).hit
    assert fight.awareness(foe, archer) == "unaware"


def test_a_foe_behind_a_closing_door_is_located_until_it_moves():
    fight, archer, foe = facing("..+...")
    assert fight.awareness(archer, foe) == "unaware"
    for is_open, level in ((True, "seen"), (False, "located")):
        fight.edit_map(doors={0: is_open})
        assert fight.awareness(archer, foe) == level
    assert Encounter.loads(fight.dumps()).awareness(archer, foe) == "located"
    next_turn_of(fight, foe)
    fight.do(Move(foe, to=(5, 0)))
    assert fight.awareness(archer, foe) == "unaware"


def test_a_foe_that_walks_out_of_sight_is_lost_and_one_walked_away_from_is_not():
    fight, archer, foe = facing(".....", "###..", ".....", ".....", x=3)
    next_turn_of(fight, foe)
    fight.do(Move(foe, to=(1, 3)))
    assert (fight.awareness(archer, foe), fight.awareness(foe, archer)) == ("unaware", "located")


@pytest.mark.parametrize(("x", "level"), [(120, "seen"), (121, "unaware")])
def test_nobody_is_seen_beyond_the_longest_bowshot(x, level):
    fight, archer, foe = facing("." * 122, begun=False)
    fight.add(foe, Position(x, 0))
    assert fight.awareness(archer, foe) == fight.awareness(foe, archer) == level


def test_before_the_fight_only_what_one_chose_not_to_look_at_is_remembered():
    fight, archer, foe = facing(begun=False)
    fight.add(archer, Eyes("shut"))
    assert fight.awareness(archer, foe) == "located"
    fight.apply(archer, "blinded")
    fight.add(archer, Invisible())
    assert fight.awareness(archer, foe) == fight.awareness(foe, archer) == "unaware"


def test_a_turned_back_hides_a_creature_once_it_has_a_gaze():
    fight, archer, foe = facing()
    fight.add(archer, Eyes("back-turned"))
    assert fight.awareness(archer, foe) == "seen"
    fight.add(foe, Gaze())
    assert fight.awareness(archer, foe) == "located"


def test_what_one_sees_its_side_knows_until_it_leaves():
    fight, archer, foe = facing(target=dummy(Invisible(), name="Stalker"))
    seer = fight.spawn(dummy(SeeInvisible()), at=(0, 5), side="heroes")
    assert fight.awareness(archer, foe) == "unaware"
    assert fight.refusal(Attack(archer, foe)) is None
    fight.despawn(seer)
    assert fight.refusal(Attack(archer, foe)).rule == "invisibility.guess-a-square"


def test_a_foe_in_plain_view_stays_seen_when_it_strikes():
    fight, archer, foe = facing()
    fight.force_dice(15)
    assert not of(fight.do(Attack(archer, foe)), AwarenessChanged)
    assert fight.awareness(foe, archer) == "seen"


def test_where_a_foe_was_lost_is_remembered_until_one_comes_next_to_it():
    fight, archer, foe = facing()
    fight.add(foe, Invisible())
    fight.add(foe, Position(9, 9))
    for x, remembered in ((2, [(4, 0, 0)]), (3, [])):
        fight.do(Move(archer, to=(x, 0)))
        assert [contact.at for contact in fight.get(archer, Knowledge).contacts] == remembered


def test_a_side_is_told_nothing_of_an_unseen_foe_but_its_blows():
    fight, _, foe = facing(target=dummy(Invisible(), name="Stalker"))
    next_turn_of(fight, foe)
    assert fight.log(fight.do(Move(foe, to=(1, 0))), side="heroes") == []
    assert fight.log(fight.apply(foe, "shaken"), side="heroes") == []
    fight.force_dice(15)
    events = fight.do(Attack(foe, at=(0, 0)))
    assert fight.log(events, side="heroes")
    assert "Stalker" not in " ".join(fight.log(events, side="heroes"))
    assert "Stalker" in " ".join(fight.log(events, side="monsters"))


def test_a_located_foe_stays_located_when_one_of_those_who_knew_its_square_leaves():
    fight, archer, foe = facing()
    friend = fight.spawn(dummy(attacks=(BOW,)), at=(0, 5), side="heroes")
    fight.add(foe, Invisible())
    fight.despawn(archer)
    next_turn_of(fight, friend)
    assert fight.refusal(Attack(friend, foe), side="heroes") is None
