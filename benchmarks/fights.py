"""Attacks and turns beside the d20 package, which only rolls the two dice; and a simulation beside itself."""

from collections.abc import Iterator
from time import perf_counter

from crowds import play_turns
from maps import arena
from timing import Line, Stopwatch

from stonegaze import AI, Attack, Creature, Encounter, EndTurn, Grid, read_scenario, simulate

HEROES = ("fighter", "fighter", "rogue", "rogue")
MONSTERS = ("ogre", "ogre", "wolf", "skeleton")
SIMULATED = "temple"


def roll_both(watch: Stopwatch, times: int) -> None:
    import d20  # here, so that the workers of a simulation do not load it

    with watch:
        for _ in range(times):
            d20.roll("1d20+7")
            d20.roll("1d8+4")
    watch.did += times


def attacks() -> Iterator[Line]:
    """`do(Attack)` by a fighter, from its checks to its commit, with the whole trace. Ending turns is not timed."""
    theirs, ours = Stopwatch(), Stopwatch()
    with Encounter(Grid(arena()), seed=1) as fight:
        fighter = fight.spawn("fighter", at=(0, 0), side="heroes")
        post = fight.spawn(Creature(name="post", hp=100_000, ac=20), at=(1, 0), side="monsters")
        fight.start([fighter, post])
        for batch in range(21):
            if batch == 1:  # warm by now
                theirs, ours = Stopwatch(), Stopwatch()
            for _ in range(100):
                with ours:
                    fight.do(Attack(fighter, post))
                fight.do(EndTurn(fighter))
                fight.do(EndTurn(post))
            ours.did += 100
            roll_both(theirs, 1000)
    yield Line("fighter against AC 20", theirs.microseconds, ours.microseconds)


def four_against_four(grid: Grid, seed: int) -> Encounter:
    fight = Encounter(grid, seed=seed, policies=dict.fromkeys(("heroes", "monsters"), AI.named("simple")))
    for side, column, names in (("heroes", 1, HEROES), ("monsters", 11, MONSTERS)):
        for place, name in enumerate(names):
            fight.spawn(name, at=(column, 2 + 3 * place), side=side)
    fight.start()
    return fight


def turns() -> Iterator[Line]:
    """Fights played to their end by the `simple` AI. Setting each up is not timed."""
    grid, theirs, ours = Grid(arena()), Stopwatch(), Stopwatch()
    for seed in range(33):
        if seed == 3:  # warm by now
            theirs, ours = Stopwatch(), Stopwatch()
        with four_against_four(grid, seed) as fight:
            play_turns(fight, 200, ours)
        roll_both(theirs, 1000)
    yield Line("14 x 14 with pillars", theirs.microseconds, ours.microseconds)


def two_processes(runs: int = 160) -> Iterator[Line]:
    """By the clock on the wall, starting the workers included. It needs two idle cores."""
    scenario, seconds = read_scenario(SIMULATED), {1: 0.0, 2: 0.0}
    simulate(scenario, 2, ai="simple", jobs=1)
    for jobs in (1, 2, 2, 1):
        started = perf_counter()
        simulate(scenario, runs, ai="simple", jobs=jobs)
        seconds[jobs] += perf_counter() - started
    yield Line(f"{SIMULATED}, {runs} fights; one fight", *(seconds[jobs] * 1e6 / (2 * runs) for jobs in (1, 2)))
