import csv
import gc
import io
import json
import socket
import subprocess
import sys
from collections import Counter
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from pathlib import Path
from statistics import median_low
from xml.etree import ElementTree

import pytest
from msgspec.structs import astuple, replace

from stonegaze import (
    AI,
    EndTurn,
    SimulationInterrupted,
    StonegazeError,
    Timeline,
    play_out,
    read_scenario,
    simulate,
    stage,
    vary,
)
from stonegaze.api.excerpts import as_scenario
from stonegaze.api.simulation import intervals, workers
from stonegaze.api.simulation.bouts import Bout
from stonegaze.events import Damaged

DUEL = Path(__file__).parents[1] / "data" / "duel.toml"
EXAMPLES = Path(__file__).parents[2] / "assets" / "examples"
RUNS = 18


@cache
def duels():
    fights = []
    return simulate(DUEL, RUNS, jobs=1, on_fight=fights.extend), fights


def renamed(name):
    duel = read_scenario(DUEL)
    ann, bob = duel.entrants
    return replace(
        duel, title=name, order=None, entrants=(ann, replace(bob, creature=replace(bob.creature, name=name)))
    )


class Idler(AI):
    def choose(self, situation):
        return EndTurn(situation.actor)


def test_the_figures_are_those_of_the_same_seeds_played_one_by_one():
    winners, lengths, taken = Counter(), Counter(), Counter()
    for seed in range(1, RUNS + 1):
        with stage(DUEL, seed=seed) as fight:
            list(play_out(fight))
            winners[fight.winner] += 1
            lengths[fight.round] += 1
            for blow in (event for event in fight.events if isinstance(event, Damaged)):
                taken[fight.sheet(blow.creature)["name"]] += blow.amount
    result, _ = duels()
    ann, bob = result.creatures
    assert (result.wins, result.lengths, result.complete) == (winners, lengths, True)
    assert result.win_rate.low < 2 / 3 < result.win_rate.high
    assert result.rounds.value == pytest.approx(sum(lengths.elements()) / RUNS)
    assert (ann.damage_dealt, ann.damage_taken) == pytest.approx((taken["Bob"] / RUNS, taken["Ann"] / RUNS))
    assert bob.dead == bob.down == result.win_rate
    assert [astuple(row) for row in result.rules] == [
        ("d20.damage", "+1 pike", each.side, each.damage_taken, each.dead.value, each.down.value) for each in (ann, bob)
    ]
    assert result.not_automated == {"Bob": ("swagger",)}


def test_the_typical_fight_is_a_median_win_and_the_worst_is_the_heaviest_defeat():
    result, fights = duels()
    rounds = median_low(fight.rounds for fight in fights if fight.winner == "reds")
    assert result.typical == next(fight for fight in fights if (fight.winner, fight.rounds) == ("reds", rounds))
    assert result.worst == max((f for f in fights if f.winner == "blues"), key=lambda fight: fight.damage_taken)


def test_a_fall_with_no_damage_is_laid_to_its_rule():
    result = simulate(EXAMPLES / "gaze.toml", 2, jobs=1)
    guard = result.creatures[1]
    assert (guard.down.value, guard.dead.value) == (1, 0)
    assert [astuple(row) for row in result.rules] == [("gaze.start-of-turn", "", "heroes", 0, 0, 1)]


def test_one_who_bleeds_to_death_was_felled_by_the_blow_and_killed_by_the_bleeding(tmp_path):
    script = """command = [
        { type = "force-dice", faces = [15, 1, 99] }, # a hit for 21, which leaves -9; then no stabilizing
        { type = "attack", actor = "Ann", target = "Bob" },
        { type = "end-turn", actor = "Ann" },
        { type = "end-turn", actor = "Bob" },
    ]\nmap.rows"""
    (path := tmp_path / "bleed.toml").write_text(
        DUEL.read_text().replace("hp = 5", "hp = 12").replace("map.rows", script)
    )
    rows = simulate(path, 1, jobs=1).rules
    assert [(row.rule, row.down, row.dead) for row in rows] == [("d20.damage", 1, 0), ("condition.dying-check", 0, 1)]


def test_summoned_creatures_have_a_row_of_their_own(tmp_path):
    text = DUEL.read_text().replace('".."', '"""\n....\n....\n"""') + 'spells = ["summon monster i"]\n'
    cast = 'command = [{ type = "cast", actor = "Ann", spell = "summon monster i", at = [1, 1] }]\n'
    (path := tmp_path / "call.toml").write_text(text.replace("map.rows", cast + "map.rows"))
    rows = simulate(path, 3, jobs=1).creatures
    assert [row.latecomer for row in rows[:2]] == [False, False]
    assert {row.latecomer for row in rows[2:]} == {True}


def test_a_fight_under_way_is_taken_up_with_its_dead(tmp_path):
    with stage(DUEL, seed=1) as fight:
        fight.damage(2, 99)
        (path := tmp_path / "moment.toml").write_text(as_scenario(Timeline(fight), fight.events[-1].id), "utf-8")
    result = simulate(path, 2, jobs=1)
    assert [(row.name, row.dead.value) for row in result.creatures] == [("Ann", 0), ("Bob", 1)]
    with pytest.raises(StonegazeError, match="weapons cannot be changed"):
        vary(path, wield={"Ann": "club"})


def test_a_fight_that_nobody_can_win_is_a_draw_at_the_limit():
    result = simulate(DUEL, 2, ai=Idler(), max_rounds=3, jobs=1)
    assert (result.draws, result.unfinished, result.lengths, result.typical.winner) == (2, 2, {3: 2}, None)


def test_intervals_have_their_textbook_values():
    assert astuple(intervals.rate(81, 263)) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)
    assert astuple(intervals.rate(0, 20)) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    for values, margin in (([1, 3], 12.706), (range(1, 12), 2.228)):  # both have a standard error of 1
        series = intervals.Moments()
        for value in values:
            series.add(value)
        assert series.mean().high - series.mean().value == pytest.approx(margin, rel=2e-3)


def test_a_variant_is_played_on_the_same_seeds():
    pairs = []
    same = simulate(DUEL, 4, versus=DUEL, jobs=1).difference
    assert (same.changed, astuple(same.rounds), same.win_rate.value) == (0, (0, 0, 0), 0)
    result = simulate(DUEL, 12, versus_ai={"blues": Idler()}, jobs=1, on_fight=pairs.append)
    assert [first for first, _ in pairs] == duels()[1][:12]
    assert result.versus.wins["reds"] == 12
    assert (result.difference.gained, result.difference.lost) == (result.wins["blues"], 0)
    assert result.difference.win_rate.value == pytest.approx(result.wins["blues"] / 12, abs=1e-6) != 0


def test_a_new_weapon_replaces_the_old_and_stows_a_shield_that_is_in_the_way():
    fighter = next(e.creature for e in vary("temple", wield={"fighter": "greatsword"}).entrants if e.creature.wielded)
    assert [item.name for item in fighter.wielded] == ["greatsword"]
    assert not any("shield" in item.name for item in fighter.worn)
    result = simulate(vary(DUEL, wield={"duellist": "club"}), 2, jobs=1)
    assert {row.name for row in result.rules if row.damage} == {"club"}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: simulate(DUEL, 0), "`runs` is a whole number"),
        (lambda: simulate(DUEL, 2.5), "`runs` is a whole number"),
        (lambda: simulate(DUEL, jobs=0), "`jobs` is a whole number"),
        (lambda: simulate(DUEL, seed=2**64 - 1), "`seed` is a whole number"),
        (lambda: simulate(DUEL, ai={"greens": "simple"}), "greens"),
        (lambda: simulate(DUEL, executor=4), "Executor"),
        (lambda: simulate(DUEL, stop=True), "take functions"),
        (lambda: simulate(DUEL, ai=type("Local", (AI,), {})()), "jobs=1"),
        (lambda: simulate(DUEL, seed=7, ai=AI(), jobs=1), "seed 7"),
        (lambda: vary(DUEL, switches={"dying": "own-turn"}), "dying_check"),
        (lambda: vary(DUEL, switches={"dying_check": "never"}), "own-turn"),
        (lambda: vary(DUEL, wield={"Anne": "club"}), "'ann'"),
        (lambda: vary(DUEL, wield={"Ann": "full plate"}), "not a weapon"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(call, cause):
    with pytest.raises(StonegazeError, match=cause):
        call()


def test_a_stopped_or_interrupted_run_is_the_start_of_the_whole_one():
    seen = []
    stopped = simulate(DUEL, RUNS, jobs=1, progress=seen.append, stop=lambda: len(seen) == 3)

    def press_ctrl_c(result):
        if result.runs == 3:
            raise KeyboardInterrupt

    with pytest.raises(SimulationInterrupted) as interruption:
        simulate(DUEL, RUNS, jobs=1, progress=press_ctrl_c)
    assert ([result.runs for result in seen], stopped.complete) == ([1, 2, 3], False)
    assert stopped == interruption.value.partial == replace(simulate(DUEL, 3, jobs=1), planned=RUNS)
    nothing = simulate(DUEL, jobs=1, stop=lambda: True)
    assert (nothing.runs, nothing.worst, astuple(nothing.win_rate)) == (0, None, (0, 0, 1))
    assert nothing.to_svg() and nothing.to_csv()


class Counting(Executor):
    """Plays each batch on the spot."""

    submitted = 0

    def submit(self, work, *args):
        self.submitted += 1
        future = Future()
        future.set_result(work(*args))
        return future


def test_a_billion_runs_are_neither_queued_nor_kept():
    executor, seen = Counting(), []
    result = simulate(DUEL, 10**9, executor=executor, jobs=1, progress=seen.append, stop=lambda: len(seen) == 2)
    assert (result.runs, executor.submitted) == (2, 5)
    kept = []
    count = lambda r: r.runs == 8 and kept.append(sum(type(each) is Bout for each in gc.get_objects()))  # noqa: E731
    simulate(DUEL, 8, jobs=1, progress=count)
    assert kept[0] <= 2


def test_threads_give_the_same_result():
    with ThreadPoolExecutor(3) as threads:
        assert simulate(DUEL, RUNS, executor=threads, jobs=3) == duels()[0]


def test_lost_workers_are_a_clear_error():
    class Broken(Executor):
        def submit(self, *work):
            raise BrokenProcessPool

    with pytest.raises(StonegazeError, match="workers stopped"):
        simulate(DUEL, executor=Broken())


def test_processes_give_the_same_result_and_stop_quietly_in_a_script_with_no_guard(tmp_path):
    script = """if True:
        import json, sys, stonegaze
        seen = []
        enough = lambda: bool(seen) and seen[-1].runs >= {0}
        stopped = stonegaze.simulate(sys.argv[1], 10**6, jobs=2, progress=seen.append, stop=enough)
        assert {0} <= stopped.runs < 10**6
        print(json.dumps(stopped.to_dict()))
    """
    (path := tmp_path / "host.py").write_text(script.format(4))
    done = subprocess.run([sys.executable, path, DUEL], capture_output=True, check=True, timeout=120)
    here = replace(simulate(DUEL, json.loads(done.stdout)["runs"], jobs=1), planned=10**6)
    assert (done.stdout.decode().strip(), done.stderr) == (json.dumps(here.to_dict()), b"")


def test_a_dask_cluster_gives_the_same_result_though_a_worker_is_killed():
    distributed = pytest.importorskip("distributed")
    private = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=0, processes=False, protocol="tcp://", **private) as cluster:
        options = [
            "--no-nanny",
            "--no-dashboard",
            "--nthreads=1",
            "--host=127.0.0.1",
            "--dashboard-address=127.0.0.1:0",
        ]
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, *options]
        worker = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        killed_at = []

        def replace_the_worker(result):
            if not killed_at:
                worker.kill()
                killed_at.append(result.runs)
                cluster.worker_spec["spare"] = {"cls": distributed.Worker, "options": spare}
                cluster.scale(1)

        spare = {"nthreads": 1, "host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
        try:
            result = simulate(DUEL, RUNS, scheduler=cluster.scheduler_address, progress=replace_the_worker)
        finally:
            worker.kill()
            worker.wait()
    assert killed_at[0] < RUNS
    assert result == duels()[0]


def test_a_scheduler_that_does_not_answer_is_a_clear_error(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(StonegazeError, match="cannot reach a Dask scheduler"):
            simulate(DUEL, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_without_dask_a_scheduler_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(StonegazeError, match=r"stonegaze\[dask\]"):
        simulate(DUEL, scheduler="unused")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@home", "'@home"),
        ("007", "'007"),
        ("May 2", "'May 2"),
        ("a;=1+1", "a;'=1+1"),
        ('Zoé, "the <b>old"', 'Zoé, "the <b>old"'),
    ],
)
def test_names_stay_text_in_a_spreadsheet_and_in_the_chart(name, cell):
    result = simulate(renamed(name), 1, jobs=1)
    rows = list(csv.DictReader(io.StringIO(result.to_csv())))
    assert {row["name"] for row in rows if row["table"] in ("creatures", "rules")} == {"Ann", cell, "'+1 pike"}
    assert name in ElementTree.fromstring(result.to_svg()).itertext()


def test_the_chart_draws_each_rate_to_scale():
    result, _ = duels()
    picture = ElementTree.fromstring(result.to_svg("fr"))
    track, bar = [float(rect.get("width")) for rect in picture.findall("{*}rect")[1:3]]
    assert bar / track == pytest.approx(result.win_rate.value, abs=1e-4)
    assert "Combats par nombre de rounds" in picture.itertext()
