"""A slice of the long checks in scripts/, and proof that each of their alarms can ring."""

from collections import Counter
from fractions import Fraction

import check_odds
import pytest
import seed_log
from arena import arena, dummy, start
from invariants import BrokenInvariantError, Watch
from msgspec.structs import replace
from soak import PLAYERS, Soak

from stonegaze import Attack, EndTurn
from stonegaze import components as c
from stonegaze.components.knowledge import Contact
from stonegaze.engine.chance import Streams
from stonegaze.events import ActionBegun, TurnStarted
from stonegaze.rules import Plugin
from stonegaze.systems.knowledge import learn, record


@pytest.mark.parametrize("seed", range(len(PLAYERS)))
def test_a_random_fight_keeps_the_invariants(seed):
    counts = Soak(seed, [], max_rounds=2).run()
    assert counts["commands"] > 0


@pytest.mark.parametrize("seed", range(2))
def test_the_odds_of_a_random_action_agree_with_play(seed):
    assert check_odds.check(seed, [], samples=40)["figures"] > 0


def wound_in_silence(play):
    play.set(2, replace(play.need(2, c.Health), damage=1))


def stir_a_corpse(play):
    play.emit(ActionBegun(3, "move", "move", rule="d20.speed"))


SABOTAGE = {
    "no illegal overlap": lambda play: play.set(2, c.Position(0, 0)),
    "nobody solid is in a wall": lambda play: play.set(2, c.Position(3, 0)),
    "hit points agree with the events": wound_in_silence,
    "the dead do not act": stir_a_corpse,
    "sight is up to date": lambda play: record(play, 1, 4, Contact(4, "seen", "d20.light-levels"), "d20.light-levels"),
    "nothing is known without the sense": lambda play: learn(play, 1, 4, "located", "tremorsense.locates"),
}


@pytest.mark.parametrize("invariant", SABOTAGE)
def test_a_rule_that_breaks_an_invariant_is_caught(invariant):
    saboteur, armed = Plugin("saboteur"), []
    saboteur.after(TurnStarted)(lambda play, event: armed and play.then(SABOTAGE[invariant]))
    fight = arena("...#.", plugins=[saboteur])
    for x in (0, 1, 2, 4):
        fight.spawn(dummy(), at=(x, 0), side="reds" if x else "blues")
    fight.damage(3, 200)
    fight.start(order=[1, 2, 3, 4])
    watch = Watch(fight)
    armed.append(True)
    with pytest.raises(BrokenInvariantError, match=invariant):
        watch.check(fight.do(EndTurn(1)))


def test_a_refusal_that_shifts_the_dice_is_caught():
    soak = Soak(0, [])

    def clumsy(fight):
        fight._ledger.dice[1] = 99
        fight.do(EndTurn(1))

    with pytest.raises(BrokenInvariantError, match="a refused action changes nothing"):
        soak._command(clumsy, may_be_refused=True)


def test_loaded_dice_are_caught(monkeypatch):
    fight = arena("..")
    attack = Attack(fight.spawn(dummy(), at=(0, 0), side="reds"), fight.spawn(dummy(), at=(1, 0), side="blues"))
    start(fight)
    odds, fair = fight.odds(attack), Streams.face
    monkeypatch.setattr(Streams, "face", lambda *args: max(fair(*args) for _ in range(6)))
    with pytest.raises(BrokenInvariantError, match="damage agrees"):
        check_odds.compare(odds, check_odds.Sample(fight, attack, range(60)), 60)


def test_the_bounds_allow_luck_but_not_a_wrong_chance():
    half = Fraction(1, 2)
    assert [check_odds.agrees(half, count, 2000) for count in (1000, 1090, 1150)] == [True, True, False]
    assert [check_odds.agrees(Fraction(0), count, 2000) for count in (0, 1)] == [True, False]
    assert [check_odds.agrees_on_average(half, Counter({1: count}), 2000) for count in (1050, 1250)] == [True, False]


def test_a_log_lets_a_later_run_do_only_the_new_and_the_failed_seeds(tmp_path):
    tried, log = [], tmp_path / "log.jsonl"

    def check(seed):
        tried.append(seed)
        return {"commands": 10 // (tried != [0, 1])}

    assert seed_log.summarize(seed_log.run(check, range(3), log)) == 1
    log.write_text(log.read_text() + '\n{"seed": 3, "comm')
    assert [line["commands"] for line in seed_log.run(check, range(5), log)] == [10] * 5
    assert tried == [0, 1, 2, 1, 3, 4]
