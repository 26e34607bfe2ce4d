"""How often `tactical` beats `simple` with the same creatures, and how long it thinks.

python benchmarks/ai.py [SEEDS]

Each seed picks a line-up and a map, and is played twice, with the AIs changing ends.
"""

import platform
import sys
from collections import Counter
from statistics import mean, quantiles
from time import process_time

from stonegaze import AI, Encounter, EndTurn, Grid

LINEUPS = {
    "heroes": ("fighter", "rogue", "cleric", "wizard"),
    "brutes": ("troll", "ogre", "wereboar", "wolf"),
    "undead": ("mummy", "wraith", "wight", "ghoul"),
    "breath": ("winter wolf", "hell hound", "hell hound", "ogre"),
    "gaze": ("medusa", "fighter", "rogue", "grimlock"),
    "wings": ("wyvern", "harpy", "janni", "cleric"),
    "unseen": ("phase spider", "invisible stalker", "wizard", "fighter"),
}
# The west half of each map. The east half is its mirror image.
HALVES = {
    "field": ["..........."] * 12,
    "pillars": [
        "...........",
        "....#...#..",
        "...........",
        "......~~...",
        "....#.~~#..",
        "...........",
        "...........",
        "....#...#..",
        "...........",
        ".......##..",
        "....#......",
        "...........",
    ],
    "rooms": [
        ".....#.....",
        ".....+.....",
        ".....+..#..",
        ".....#..#..",
        ".....#.....",
        "...........",
        "...........",
        ".....#.....",
        ".....#..~~.",
        ".....+..~~.",
        ".....+.....",
        ".....#.....",
    ],
}
STARTS = ((3, 5), (2, 2), (2, 8), (0, 5))
MOST_ROUNDS = 60


def mirror_match(lineup: str, ground: str, seed: int) -> Encounter:
    grid = Grid.from_rows([row + row[::-1] for row in HALVES[ground]])
    fight = Encounter(grid, seed=seed, history=0)
    for name, (x, y) in zip(LINEUPS[lineup], STARTS, strict=True):
        west = fight.spawn(name, at=(x, y), side="west")
        wide = next(figure.space for figure in fight.view().creatures if figure.id == west)
        fight.spawn(name, at=(grid.width - wide - x, y), side="east")
    return fight


class Clock:
    """CPU time spent thinking, in milliseconds."""

    def __init__(self) -> None:
        self.slices: list[float] = []
        self.turns: list[float] = []


def play(fight: Encounter, players: dict[str, str], clocks: dict[str, Clock]) -> str:
    """The name of the AI that wins, or "draw"."""
    fight.policies.update({side: AI.named(name) for side, name in players.items()})
    fight.start()
    spent = 0.0
    while not fight.over and fight.current is not None and fight.round <= MOST_ROUNDS:
        name = players[fight.side(fight.current)]
        started, action = process_time(), None
        for action in fight.think(name):  # noqa: B007 (the last one is the action)
            now = process_time()
            clocks[name].slices.append(1000 * (now - started))
            spent, started = spent + 1000 * (now - started), now
        assert action is not None
        if isinstance(action, EndTurn):
            clocks[name].turns.append(spent)
            spent = 0.0
        fight.do(action)
    return players.get(fight.winner or "", "draw")


def print_heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def main(seeds: int) -> None:
    clocks = {name: Clock() for name in AI.names()}
    results: dict[str, Counter[str]] = {name: Counter() for name in (*LINEUPS, *HALVES, "all")}
    started = process_time()
    for seed in range(seeds):
        lineup, ground = list(LINEUPS)[seed % len(LINEUPS)], list(HALVES)[seed % len(HALVES)]
        for west, east in (("tactical", "simple"), ("simple", "tactical")):
            with mirror_match(lineup, ground, seed) as fight:
                winner = play(fight, {"west": west, "east": east}, clocks)
            for name in (lineup, ground, "all"):
                results[name][winner] += 1
    print(f"Python {platform.python_version()}, {platform.machine()}.")
    print(f"{(process_time() - started) / (2 * seeds):.2f} s of CPU a fight, rules included.")
    print_heading("Mirror matches", "Line-up or map", "Fights", "tactical wins", "Draws")
    for name, counts in results.items():
        if fights := counts.total():
            print(f"| {name} | {fights} | {counts['tactical'] / fights:.0%} | {counts['draw']} |")
    print_heading("Thinking, in ms of CPU", "AI", "Turn, mean", "Turn, 99%", "Slice, 99%", "Slice, 99.9%")
    for name, clock in clocks.items():
        turns, slices = quantiles(clock.turns, n=100), quantiles(clock.slices, n=1000)
        print(f"| {name} | {mean(clock.turns):.1f} | {turns[98]:.1f} | {slices[989]:.1f} | {slices[998]:.1f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
