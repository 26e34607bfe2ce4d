import pickle
import re
from pathlib import Path

import pytest
from arena import arena, dummy, start

from stonegaze import AI, Attack, EndTurn, InvalidValueError, Move, StonegazeError, defer, play_out, stage
from stonegaze.components import Invisible


class Pacifist(AI):
    def __init__(self):
        self.asked = []

    def choose(self, situation):
        self.asked.append(situation)
        return EndTurn(situation.actor)

    def answer(self, situation, choice):
        self.asked.append(choice)
        return "pass"


class Greedy(AI):
    def think(self, situation):
        ranked = []
        for attack in (action for action in situation.legal() if isinstance(action, Attack) and action.target):
            ranked.append((situation.odds(attack).expected_damage(attack.target), attack))
            yield
        return max(ranked, key=lambda way: way[0])[1]


def duel():
    fight = arena()
    hero, foe = fight.spawn(dummy(), at=(1, 1), side="a"), fight.spawn(dummy(), at=(2, 1), side="b")
    start(fight)
    return fight, hero, foe


def test_a_hosts_ai_is_shown_only_what_its_side_knows():
    fight, mine = arena(), Pacifist()
    hero = fight.spawn(dummy(), at=(1, 1), side="a")
    lurker = fight.spawn(dummy(Invisible()), at=(18, 10), side="b")
    fight.start([hero, lurker])
    assert fight.suggest(mine) == EndTurn(hero)
    (situation,) = mine.asked
    assert (situation.side, [figure.id for figure in situation.view().creatures]) == ("a", [hero])
    assert situation.sheet(hero)["hp"] == 100
    assert situation.reachable() == fight.reachable(hero)
    assert not situation.is_legal(Attack(hero, lurker))
    with pytest.raises(InvalidValueError, match="no creature"):
        situation.sheet(lurker)


def test_an_ai_that_is_a_sides_policy_answers_its_choices():
    fight, hero, _ = duel()
    fight.policies["b"] = mine = Pacifist()
    events = fight.do(Move(hero, (0, 4)))
    assert [choice.kind for choice in mine.asked] == ["opportunity"]
    assert "d20.opportunity-attack" not in {event.rule for event in events}


def test_an_ai_that_only_thinks_can_also_choose():
    fight, _, foe = duel()
    *pauses, action = fight.think(Greedy())
    assert pauses and not any(pauses)
    assert action == fight.suggest(Greedy())
    assert action.target == foe


def test_a_thought_is_refused_once_the_fight_has_changed():
    fight, hero, _ = duel()
    thought = fight.think(Greedy())
    next(thought)
    fight.do(EndTurn(hero))
    with pytest.raises(StonegazeError, match="changed while"):
        next(thought)


def test_play_out_seats_an_ai_for_each_side_and_leaves_the_policies_alone():
    fight, hero, foe = duel()
    fight.policies["b"] = defer
    list(play_out(fight, ai={"a": "tactical", "b": Pacifist()}, max_rounds=12))
    assert fight.sheet(hero)["hp"] == 100 > fight.sheet(foe)["hp"]
    assert fight.policies == {"b": defer}


def test_the_ai_of_a_staged_fight_plays_it_out_and_survives_pickling():
    fight = pickle.loads(pickle.dumps(stage("temple", seed=1, ai={"heroes": "tactical"})))
    assert fight.policies["heroes"].name == "tactical"
    fight, _, _ = duel()
    fight.policies["a"] = mine = Pacifist()
    next(play_out(fight))
    assert mine.asked


@pytest.mark.parametrize(
    ("ai", "complaint"),
    [("tactic", "tactical"), ({"c": "simple"}, "side"), (3, "expected an AI"), (AI(), "must override")],
)
def test_a_bad_ai_is_refused_by_name(ai, complaint):
    with pytest.raises(InvalidValueError, match=complaint):
        list(play_out(duel()[0], ai=ai))


def test_the_examples_in_the_docs_run():
    page = (Path(__file__).parents[2] / "docs" / "ai.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert names["fight"].round == 2
