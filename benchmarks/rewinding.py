"""What a jump through a long fight costs, beside loading the same state from a save, and what its history weighs.

python benchmarks/rewinding.py
"""

import gc
import tracemalloc
from collections import Counter
from contextlib import suppress
from random import Random
from statistics import median

from timing import microseconds

from stonegaze import Encounter, StonegazeError, Timeline, fork, read_scenario, stage

EVENTS = 10_000
JUMPS = 200


def long_fight() -> Encounter:
    """The temple, where the fallen are replaced so that it goes on."""
    scenario, chance = read_scenario("temple"), Random(1)
    fight, wanted = stage(scenario, seed=1), Counter(entrant.side for entrant in scenario.entrants)
    while fight._ledger.last_event < EVENTS:
        for creature in fight.creatures:
            if {"dead", "petrified", "unconscious"}.intersection(fight.sheet(creature)["conditions"]):
                fight.despawn(creature)
        if len(fight.creatures) < len(scenario.entrants):
            standing = Counter(map(fight.side, fight.creatures))
            newcomer = chance.choice([e for e in scenario.entrants if standing[e.side] < wanted[e.side]])
            with suppress(StonegazeError):  # its square is taken
                fight.spawn(newcomer.creature, at=newcomer.at, side=newcomer.side)
        fight.do(fight.suggest())
    return fight


def state_alone(timeline: Timeline, event: int) -> str:
    """A save with no history in it, which is the quickest to load."""
    with fork(timeline, timeline.resting_point(event)) as fight:
        fight._ledger.history.clear()
        return fight.dumps()


def megabytes() -> float:
    gc.collect()
    return tracemalloc.get_traced_memory()[0] / 1e6


def main() -> None:
    tracemalloc.start()
    fight = long_fight()
    timeline, chance = Timeline(fight), Random(2)
    events = [chance.randint(timeline.first, timeline.last) for _ in range(JUMPS)]
    saves = [state_alone(timeline, event) for event in events]
    count, with_history = len(timeline.events), megabytes()
    del timeline
    fight._ledger.trace.clear()
    fight._ledger.history.clear()
    weight = with_history - megabytes()
    tracemalloc.stop()

    timeline = Timeline(long_fight())

    def jump(event: int, _: str) -> None:
        timeline._rows.clear()  # as if it came from far away
        timeline.at(event)

    def load(_: int, save: str) -> None:
        Encounter.loads(save).close()

    costs = [microseconds([jump, load], [case], repeats=3) for case in zip(events, saves, strict=True)]
    ratios = [jumping / loading for jumping, loading in costs]
    (opening,) = microseconds([Timeline], [(timeline.fight,)], repeats=3)
    print(f"{count:,} events, {len(timeline.at(timeline.last).creatures)} creatures, {JUMPS} random jumps")
    print(f"a jump: {median(c[0] for c in costs) / 1000:.2f} ms; a load: {median(c[1] for c in costs) / 1000:.2f} ms")
    print(f"a jump costs {median(ratios):.2f} loads, and at worst {max(ratios):.2f} (target: under 5)")
    print(f"building the timeline, once: {opening / 1000:.0f} ms")
    print(f"history and timeline: {weight:.1f} MB (target: under 50)")


if __name__ == "__main__":
    main()
