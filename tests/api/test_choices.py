"""A choice can wait: for a person, for the odds, and across a save."""

from fractions import Fraction

import pytest
from arena import arena, dummy, of, only, start

from stonegaze import Choice, Encounter, EndTurn, IllegalActionError, InvalidValueError, Move, StonegazeError, defer
from stonegaze.components import Eyes, Saves
from stonegaze.events import AttackRolled, Stepped


def before_the_gaze():
    """Fortitude +4 against DC 15: the save fails on 10 faces of 20."""
    fight = arena()
    hero = fight.spawn(dummy(saves=Saves(fort=4)), at=(0, 0), side="heroes")
    medusa = fight.spawn("medusa", at=(3, 0), side="monsters")
    fight.start(order=[medusa, hero])
    return fight, hero, medusa


def running_the_gauntlet():
    fight = arena()
    runner = fight.spawn(dummy(), at=(0, 1), side="monsters")
    guards = [fight.spawn(dummy(), at=at, side="heroes") for at in ((2, 0), (4, 2))]
    start(fight)
    return fight, Move(runner, path=tuple((x, 1) for x in range(1, 7))), guards


def test_the_default_answer_keeps_the_standing_eyes():
    fight, hero, medusa = before_the_gaze()
    fight.add(hero, Eyes("shut"))
    fight.do(EndTurn(medusa))
    assert (fight.pending, fight.get(hero, Eyes)) == (None, Eyes("shut"))


def test_each_answer_has_its_odds():
    fight, hero, medusa = before_the_gaze()
    fight.policies["heroes"] = defer
    fight.do(EndTurn(medusa))
    assert fight.pending == Choice("eyes", hero, ("open", "averted", "shut"), "open", medusa)
    odds = [fight.odds(option, side="heroes").chance(hero, "petrified") for option in fight.pending.options]
    assert odds == [Fraction(1, 2), Fraction(1, 4), 0]


def test_deferring_gives_the_same_trace_as_answering_at_once():
    prompt, move, _ = running_the_gauntlet()
    patient, _, guards = running_the_gauntlet()
    patient.policies["heroes"] = defer
    events = patient.do(move)
    assert (patient.pending.creature, patient.position(move.actor)) == (guards[0], (1, 1))
    events += patient.answer("attack")
    assert patient.pending.creature == guards[1]
    events += patient.answer("attack")
    assert events == prompt.do(move)
    assert (len(of(events, AttackRolled)), patient.pending) == (2, None)


def test_a_deferred_choice_survives_a_save():
    fight, move, guards = running_the_gauntlet()
    fight.policies["heroes"] = defer
    fight.do(move)
    fight.answer("pass")
    loaded = Encounter.loads(fight.dumps())
    assert loaded.pending == fight.pending
    assert loaded.odds("attack").expected_events(AttackRolled) == 1
    events = loaded.answer("attack")
    assert only(events, AttackRolled).attacker == guards[1]
    assert events == fight.answer("attack")
    assert (loaded.dumps(), loaded.policies) == (fight.dumps(), {"heroes": defer})


def test_nothing_else_happens_while_a_choice_waits():
    fight, move, _ = running_the_gauntlet()
    fight.policies["heroes"] = defer
    heard = []
    fight.subscribe(heard.append, Stepped)
    fight.do(move)
    before = fight.dumps()
    with pytest.raises(IllegalActionError, match="waiting for an answer"):
        fight.do(EndTurn(move.actor))
    with pytest.raises(InvalidValueError, match="unknown option 'flee'"):
        fight.answer("flee")
    assert (fight.dumps(), fight.legal(), heard) == (before, [], [])
    fight.answer("pass")
    fight.answer("pass")
    assert len(heard) == 6
    with pytest.raises(StonegazeError, match="no choice is waiting"):
        fight.answer("pass")


def test_a_policy_is_asked_once_though_the_command_is_run_again():
    fight, move, guards = running_the_gauntlet()
    asked = []

    def first_guard_passes(choice):
        asked.append(choice.creature)
        return "pass" if choice.creature == guards[0] else None

    fight.policies["heroes"] = first_guard_passes
    fight.do(move)
    fight.answer("attack")
    assert asked == guards
