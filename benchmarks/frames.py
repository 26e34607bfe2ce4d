"""Frame times of the fight screen at 1440 x 900, the delay from hover to odds, and the length of an AI's turn.

python benchmarks/frames.py [SCENARIO ...]
"""

import os
import platform
import sys
from collections import defaultdict
from functools import partial
from math import ceil, inf
from time import perf_counter, process_time, thread_time
from typing import NamedTuple

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from stonegaze import defer, read_scenario, stage
from stonegaze.demo.game import spellbook
from stonegaze.demo.screen.screen import Screen
from stonegaze.demo.settings import Settings
from stonegaze.demo.window import SIZE, Window

SCENARIOS = ("gatehouse", "mine", "summit")
FRAME = 1 / 60
ROUNDS = 2
PATIENCE = 30_000  # milliseconds that the pointer rests; odds that take longer count as "inf"
SWEEP, RESTS = 60, 3  # frames in which the pointer crosses the map, and creatures that it then rests on


class Frame(NamedTuple):
    """In milliseconds."""

    thread: float
    """CPU time of the thread that draws."""
    process: float
    """With that of the slices, which it waits for."""
    wall: float


class Bench:
    """Plays both sides with the tactical AI. The heroes' orders go through the screen, as a person's would."""

    def __init__(self, name: str) -> None:
        scenario = read_scenario(name)
        start = partial(stage, scenario, seed=1, policies={scenario.player: defer})
        self.screen = Screen.of(scenario, start, "en", preferences=Settings(muted=True))
        self.window, self.match = Window(self.screen), self.screen.match
        pygame.display.set_mode(SIZE)
        self.frames: dict[str, list[Frame]] = defaultdict(list)
        self.delays: list[float] = []
        self.exact_delays: list[float] = []
        self.turns: dict[tuple[int, int], list[float]] = defaultdict(lambda: [0, 0])
        """For each turn of the AI: how long it lasted, and for how much of that nothing was being shown."""
        self.frame("loading")

    def frame(self, state: str) -> float:
        """Returns how long it would be on a screen of 60 Hz, with the processor to itself."""
        before = thread_time(), process_time(), perf_counter()
        self.window.frame(FRAME)
        pygame.display.flip()
        after = thread_time(), process_time(), perf_counter()
        self.frames[state].append(Frame(*(1000 * (end - start) for start, end in zip(before, after, strict=True))))
        return max(self.frames[state][-1].process, 1000 * FRAME)

    def play(self) -> None:
        match = self.match
        while not match.outcome and match.fight.round <= ROUNDS:
            if match.question:
                self.frame("the party's turns")
                match.answer("averted" if match.question.kind == "eyes" else match.question.default)
            elif match.hero is not None:
                self.hover_templates()
                self.screen.orders.give(match.fight.suggest("tactical"))
            while not match.waiting:
                self.watch()
        self.screen.close()

    def watch(self) -> None:
        playback = self.match.playback
        acting, is_idle = playback.figures.get(playback.acting), playback.idle
        if acting is None or acting.side == self.match.side:
            self.frame("the party's turns")
            return
        turn, shown = self.turns[playback.scene.view.round, acting.id], self.frame("the AI's turns")
        turn[:] = turn[0] + shown, turn[1] + shown * is_idle

    def hover_templates(self) -> None:
        screen, orders = self.screen, self.screen.orders
        for _ in range(12):
            self.frame("the party's turns")
        rows = spellbook.spells(orders).entries if "standard" in self.match.scene.view.actions_left else []
        areas = {row.icon: row for row in rows if row.icon in ("burst", "cone", "line") and not row.refusal}
        for row in areas.values():
            if row.choose() is not None:  # it has variants to choose among
                continue
            field = screen.layout.field
            for step in range(SWEEP):
                self.point((field.left + field.width * step // SWEEP, field.centery + 90 * (step // 20 % 3 - 1)))
            for foe in self.match.scene.foes_from(orders.hero)[:RESTS]:
                self.rest_on(screen.field.camera.rect_of(foe.at[:2]).move(-3, -3).center)
        orders.reset()
        self.point((0, 0), "the party's turns")

    def point(self, pixel: tuple[int, int], state: str = "hovering templates") -> float:
        pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, pos=pixel, buttons=(0, 0, 0)))
        return self.frame(state)

    def rest_on(self, pixel: tuple[int, int]) -> None:
        attention, delay, first = self.screen.attention, self.point(pixel), inf
        if attention.outlook or not attention.preview or attention.preview.refusal:
            return
        while not (attention.outlook and attention.outlook.is_final) and delay < PATIENCE:
            delay += self.frame("hovering templates")
            first = min(first, delay) if attention.outlook else first
        self.delays.append(first)
        self.exact_delays.append(delay if delay < PATIENCE else inf)


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[ceil(share * len(values)) - 1] if values else inf


def print_row(label: str, count: int, *figures: float, digits: int = 1) -> None:
    print(f"| {label} | {count:,} | {' | '.join(f'{figure:,.{digits}f}' for figure in figures)} |")


def main(names: list[str]) -> None:
    benches = []
    for name in names:
        benches.append(Bench(name))
        benches[-1].play()
    print(f"Python {platform.python_version()}, pygame-ce {pygame.__version__}, {platform.machine()}; milliseconds.\n")
    print("| Frames | Count | Median CPU | 99th: drawing thread | 99th: CPU | 99th: wall | Longest CPU |")
    print("|---" * 7 + "|")
    for state in ("hovering templates", "the AI's turns", "the party's turns"):
        if frames := [frame for bench in benches for frame in bench.frames[state]]:
            thread, process, wall = map(list, zip(*frames, strict=True))
            worst = (percentile(times, 0.99) for times in (thread, process, wall))
            print_row(state[0].upper() + state[1:], len(frames), percentile(process, 0.5), *worst, max(process))
    turns = [turn for bench in benches for turn in bench.turns.values()]
    print("\n| At 60 frames a second | Count | Median | 90th | Longest |\n" + "|---" * 5 + "|")
    for label, times in (
        ("From hover to a template's first figures", [delay for bench in benches for delay in bench.delays]),
        ("To its exact odds", [delay for bench in benches for delay in bench.exact_delays]),
        ("An AI creature's turn, at normal speed", [whole for whole, _ in turns]),
        ("Of which waiting for the AI", [waited for _, waited in turns]),
    ):
        print_row(label, len(times), *(percentile(times, share) for share in (0.5, 0.9, 1)), digits=0)
    late = sum(delay == inf for bench in benches for delay in bench.exact_delays)
    print(f"\nExact odds that took more than {PATIENCE // 1000} s: {late}.")


if __name__ == "__main__":
    main(sys.argv[1:] or list(SCENARIOS))
