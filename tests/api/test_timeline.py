"""Rewinding gives back exactly what was there, and the questions of a moment agree with what then happens."""

import os
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stonegaze import Attack, Charge, Encounter, EndTurn, Grid, Move, StonegazeError, defer
from stonegaze.api.branches import branch, dice_of, fork
from stonegaze.api.timeline import Timeline
from stonegaze.engine.play import Play
from stonegaze.formats.content import bestiary

ROWS = ["..........", "...#..f...", "......+...", "..~...#...", "..........", "..........", "..........", ".........."]
CORNERS = [((0, 0), "heroes"), ((0, 4), "heroes"), ((7, 0), "monsters"), ((7, 4), "monsters")]
EXAMPLES = int(os.environ.get("REWIND_EXAMPLES", 4))


def state_of(play):
    rows = {entity: {type(part): part for part in play.rows[entity].stored()} for entity in range(200)}
    return {entity: row for entity, row in rows.items() if row}


def brawl(names, seed, commands=14, **options):
    """AI moves, random legal ones, and the referee's meddling."""
    fight, chance = Encounter(Grid.from_rows(ROWS), seed=seed, **options), Random(seed)
    for name, (at, side) in zip(names, CORNERS, strict=True):
        fight.spawn(name, at=at, side=side)
    fight.start()
    for _ in range(commands):
        if fight.current is None:
            break
        anyone = chance.choice(fight.creatures)
        meddling = [
            lambda c=anyone: fight.apply(c, chance.choice(["haste", "invisibility", "antimagic field"]), rounds=1),
            lambda: fight.edit_map(cells={(5, chance.randrange(8)): chance.choice("#f+")}),
            lambda c=anyone: fight.despawn(c),
            lambda: fight.do(chance.choice(fight.legal() or [fight.suggest()])),
        ]
        try:
            chance.choice(meddling)() if chance.random() < 0.3 else fight.do(fight.suggest())
        except StonegazeError:
            continue
    return fight


@settings(max_examples=EXAMPLES, deadline=None, derandomize=EXAMPLES < 10, database=None)
@given(st.lists(st.sampled_from(bestiary()), min_size=4, max_size=4), st.integers(0, 9999), st.sampled_from([None, 5]))
def test_rewinding_to_any_event_gives_the_state_in_which_it_was_recorded(names, seed, history):
    captured, take_changes, report = {}, Play.take_changes, Play.report_last_changes

    def watch(play):
        if play.last_event_id is not None:
            captured[play.last_event_id] = state_of(play)
        return take_changes(play)

    def watch_the_end(play):  # a command's last event also carries what followed it
        report(play)
        captured[play.last_event_id] = state_of(play)

    with patch.object(Play, "take_changes", watch), patch.object(Play, "report_last_changes", watch_the_end):
        fight = brawl(names, seed, history=history)
    timeline = Timeline(fight)
    events = list(range(timeline.first, timeline.last + 1))
    Random(seed).shuffle(events)
    assert events
    for event in events:
        assert state_of(timeline.at(event)._now()) == captured[event], event
    fight.close()


@pytest.fixture(scope="module")
def timeline():
    with brawl(["fighter", "wizard", "medusa", "ogre"], 3, commands=25) as fight:
        return Timeline(fight)


def test_phases_and_turns_cover_every_event_once(timeline):
    for spans in (timeline.phases, timeline.turns):
        assert [n for span in spans for n in range(span.first, span.last + 1)] == [e.id for e in timeline.events]


def test_a_branch_that_changes_nothing_is_the_same_fight(timeline):
    for turn in timeline.turns[2::4]:
        same = branch(timeline, turn.first, dice=dict(enumerate(die.face for die in dice_of(timeline, turn.first))))
        assert (same.difference, same.refusal) == (None, None)
        assert same.fight.log(same.fight.events) == timeline.fight.log(timeline.events)
        same.fight.close()


def test_why_not_agrees_with_what_the_fight_then_allows(timeline):
    verdicts = set()
    for turn in (turn for turn in timeline.turns if turn.creature):
        with fork(timeline, timeline.resting_point(turn.first)) as fight:
            for other in (each for each in fight.creatures if fight.current not in (None, each)):
                can_charge = fight.can(fight.current, "charge", other).possible
                assert can_charge == (fight.refusal(Charge(fight.current, other)) is None)
                sees = fight.awareness(fight.current, other) == "seen"
                assert fight.can(fight.current, "see", other).possible == sees
                verdicts |= {("charge", can_charge), ("see", sees)}
    assert len(verdicts) == 4


def test_a_waiting_choice_shows_its_events_and_is_left_out_of_a_fork():
    with Encounter(Grid.from_rows(["....."] * 2), seed=1, policies={"b": defer}) as fight:
        hero, ogre = fight.spawn("fighter", at=(0, 0), side="a"), fight.spawn("wolf", at=(1, 0), side="b")
        fight.start([ogre, hero])
        fight.do(Attack(ogre, hero))
        while fight.pending:
            fight.answer(fight.pending.default)
        fight.do(EndTurn(ogre))
        before = fight.events[-1].id
        fight.do(Move(hero, to=(4, 1)))
        waiting = Timeline(fight)
        assert (fight.pending.kind, waiting.last > before) == ("opportunity", True)
        assert waiting.resting_point(waiting.last) == before
        with fork(waiting, waiting.last) as copy:
            assert (copy.pending, copy.position(hero)) == (None, (0, 0))
