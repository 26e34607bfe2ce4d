"""How hard a skirmish is: the AI plays it many times over, while the window goes on."""

import threading
from functools import cache, partial

from pygame import Rect, Surface

from ....api.simulation.results import CreatureFigures, Simulation
from ....api.simulation.running import simulate
from ....errors import StonegazeError
from ....formats.rulebook import topic_of, topics
from ....formats.scenarios import PERSON, Scenario
from ...board import draw_portrait
from ...page import Page
from ...settings import Settings
from ...widgets import DETAIL, Button, ScrollList, Style, draw_box, draw_heading, draw_icon, draw_panel, draw_text
from ...widgets.palette import ALLY, CLEAR, FOE, GOLD, GROUND, LINE, MUTED, SECONDARY, SPELL, TEXT, Color, mix
from ..page import GAP, FrontPage
from ..portraits import token_of
from . import recruits

RUNS = 100
_VERDICTS = (
    (0.95, "easy", "tick", CLEAR),
    (0.75, "fair", "scales", ALLY),
    (0.45, "hard", "attack", SPELL),
    (0.15, "grim", "warn", FOE),
    (0, "hopeless", "dead", FOE),
)
_FEWEST_TO_JUDGE = 10


class Trial:
    """A simulation whose fights run in other processes. A thread waits for them, and leaves `result` up to date."""

    def __init__(self, scenario: Scenario) -> None:
        self.result: Simulation | None = None
        self.error: Exception | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(scenario,), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def stop(self, *, wait: bool = False) -> None:
        self._stopping.set()
        if wait:
            self._thread.join()

    def _run(self, scenario: Scenario) -> None:
        ai = {side: "tactical" if player == PERSON else player for side, player in scenario.played_by.items()}
        try:
            show = partial(setattr, self, "result")
            self.result = simulate(scenario, RUNS, ai=ai, progress=show, stop=self._stopping.is_set)
        except Exception as error:  # handed to the window's thread, which alone can report it
            self.error = error


class DifficultyPage(FrontPage):
    def __init__(self, settings: Settings, back: Page, scenario: Scenario) -> None:
        super().__init__(settings, back)
        self.trial, self._scenario = Trial(scenario), scenario
        self._creatures = {entrant.creature.name: entrant.creature for entrant in scenario.entrants}
        self._list = ScrollList(Rect(0, 0, 0, 0))
        self._seconds = 0.0

    def go_to(self, page: Page | None) -> None:
        self.trial.stop()
        super().go_to(page)

    def close(self) -> None:
        self.trial.stop(wait=True)
        super().close()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._seconds += seconds
        error, self.trial.error = self.trial.error, None
        if isinstance(error, StonegazeError):
            self.warn(error)
        elif error:
            raise error

    def lay_out(self, surface: Surface) -> None:
        room = self.header(self.say("skirmish.how-hard"), self.say("difficulty.lead"))
        room = Rect(0, 0, min(room.width, 1248), min(room.height, 720)).move_to(center=room.center)
        result = self.trial.result if self.trial.result and self.trial.result.runs else None
        left = draw_panel(surface, Rect(room.topleft, (520, room.height))).inflate(-20, -16)
        right = draw_panel(surface, Rect(room.left + 520 + GAP, room.top, room.width - 520 - GAP, room.height))
        self._draw_verdict(surface, left, result)
        self._draw_progress(surface, Rect(left.left, left.bottom - 44, left.width, 44), result)
        if result:
            self._draw_threats(surface, Rect(left.left, left.top + 252, left.width, left.height - 306), result)
            right = right.inflate(-12, -16)
            right.height = self._draw_left_out(surface, right, result) - right.top
            self._draw_fates(surface, right, result)

    def _percent(self, share: float) -> str:
        return self.words("units.percent", amount=min(max(round(100 * share), share > 0), 99 + (share == 1)))

    def _draw_verdict(self, surface: Surface, room: Rect, result: Simulation | None) -> None:
        heading = self.say("difficulty.wins", side=self.words.name(self._scenario.player))
        draw_heading(surface, heading, room.topleft, room.width)
        if result is None:
            waiting = self.say("difficulty.waiting" if self.trial.is_running else "difficulty.nothing")
            draw_text(surface, waiting, (room.left, room.top + 50), Style(19, MUTED, "italic"), width=room.width)
            return
        rate = result.win_rate
        draw_text(surface, self._percent(rate.value), (room.left, room.top + 14), Style(84, TEXT, "serif"))
        if result.runs >= min(_FEWEST_TO_JUDGE, result.planned):
            _, verdict, icon, color = next(each for each in _VERDICTS if rate.value >= each[0])
            word = self.say(f"difficulty.verdict.{verdict}")
            place = draw_text(surface, word, (room.right, room.top + 76), Style(30, color, "serif"), anchor="midright")
            draw_icon(surface, icon, (place.left - 24, place.centery), 30, color)
        bar = Rect(room.left, room.top + 132, room.width, 16)
        _draw_share(surface, bar, rate.value, ALLY)
        low, high = (bar.left + round((bar.width - 2) * end) for end in (rate.low, rate.high))
        for stroke in ((low, bar.top - 4, 2, 24), (high, bar.top - 4, 2, 24), (low, bar.centery - 1, high - low, 2)):
            surface.fill(TEXT, stroke)
        others = (side for side in result.win_rates if side != result.player)
        shares = [f"{self.words.label(side)} {self._percent(result.win_rates[side].value)}" for side in others]
        shares += [self.say("difficulty.draws", share=self._percent(result.draws / result.runs))] * bool(result.draws)
        lines = (
            self.say("difficulty.interval", low=self._percent(rate.low), high=self._percent(rate.high)),
            self.say("difficulty.rounds", rounds=self.words.number(result.rounds.value)),
            " · ".join(shares),
        )
        y = bar.bottom + 14
        for line in lines:
            y = draw_text(surface, line, (room.left, y), Style(15, SECONDARY), width=room.width, lines=2).bottom + 2

    def _draw_left_out(self, surface: Surface, room: Rect, result: Simulation) -> int:
        """At the foot of the room, with the player's own creatures first. It returns where its top is."""
        is_ours = {name: bool(recruits.bundled_name(creature)) for name, creature in self._creatures.items()}
        listed = sorted(result.not_automated.items(), key=lambda item: is_ours.get(item[0], True))
        if not (names := dict.fromkeys(self.words.name(name) for _, abilities in listed for name in abilities)):
            return room.bottom
        text, style = self.say("difficulty.left-out", names=", ".join(names)), Style(13, MUTED, "italic")
        return draw_text(surface, text, room.bottomleft, style, anchor="bottomleft", width=room.width, lines=5).top - 8

    def _draw_threats(self, surface: Surface, room: Rect, result: Simulation) -> None:
        threats: dict[str, list[float]] = {}
        for figures in (each for each in result.rules if each.against == result.player):
            topic = _topic_titles(self.settings.lang).get(topic_of(figures.rule), figures.rule)
            totals = threats.setdefault(self.words.label(figures.name) or topic, [0, 0])
            totals[:] = totals[0] + figures.down, totals[1] + figures.damage
        threats = {name: totals for name, totals in threats.items() if max(totals) >= 0.05}
        y = draw_heading(surface, self.say("difficulty.threats"), room.topleft, room.width).bottom + 6
        for name, (down, damage) in sorted(threats.items(), key=lambda item: item[1], reverse=True):
            if y + 26 > room.bottom:
                break
            toll = self.say("difficulty.toll", damage=self.words.number(damage), down=self.words.number(down))
            place = draw_text(surface, toll, (room.right, y + 1), Style(14, SECONDARY), anchor="topright")
            style, width = Style(15, TEXT, "semibold"), place.left - room.left - 8
            draw_text(surface, name, (room.left, y), style, width=width, lines=1)
            y += 26

    def _draw_progress(self, surface: Surface, room: Rect, result: Simulation | None) -> None:
        runs, is_running = result.runs if result else 0, self.trial.is_running
        dots = "." * (1 + int(3 * self._seconds) % 3) if is_running else ""
        draw_text(surface, self.say("difficulty.progress", runs=runs, planned=RUNS) + dots, room.topleft, DETAIL)
        _draw_share(surface, Rect(room.left, room.top + 24, room.width - 176, 12), runs / RUNS, GOLD)
        button = Button(
            Rect(room.right - 160, room.top, 160, room.height),
            self.say("difficulty.stop" if is_running else "difficulty.done"),
            primary=not is_running,
        )
        self.button("stop", button, self.trial.stop if is_running else self.go_back)

    def _draw_fates(self, surface: Surface, room: Rect, result: Simulation) -> None:
        rows = sorted(result.creatures, key=lambda each: (each.side != result.player, each.side, each.latecomer))
        for place, column in enumerate(("dealt", "dead", "down")):
            at = room.right - 14 - (0, 110, 190)[place], room.top
            draw_text(surface, self.say(f"difficulty.{column}").upper(), at, Style(11, GOLD, "bold"), anchor="topright")
        self._list.set_rows([42] * len(rows))
        listed = Rect(room.left, room.top + 22, room.width, room.height - 22)
        self.rows("fates", self._list, listed, lambda row, rect: self._draw_fate(surface, rect, rows[row]))

    def _draw_fate(self, surface: Surface, rect: Rect, figures: CreatureFigures) -> None:
        is_foe = figures.side != self._scenario.player
        surface.fill(mix(GROUND, LINE, 0.7), (rect.left, rect.top, rect.width, 1))
        if creature := self._creatures.get(figures.name):
            draw_portrait(surface, token_of(creature, foe=is_foe), (rect.left + 20, rect.centery), 38)
        else:
            draw_icon(surface, "summoned", (rect.left + 20, rect.centery), 22, SECONDARY)
        style, bar = Style(15, TEXT, "semibold"), Rect(rect.right - 390, rect.centery - 5, 140, 11)
        name, at = self.words.label(figures.name), (rect.left + 46, rect.centery)
        draw_text(surface, name, at, style, anchor="midleft", width=bar.left - at[0] - 8, lines=1)
        _draw_share(surface, bar, figures.down.value, FOE if is_foe else ALLY)
        cells = (
            self.words.number(figures.damage_dealt),
            self._percent(figures.dead.value),
            self._percent(figures.down.value),
        )
        for text, offset in zip(cells, (0, 110, 190), strict=True):
            draw_text(surface, text, (rect.right - 4 - offset, rect.centery), Style(15), anchor="midright")


@cache
def _topic_titles(lang: str) -> dict[str, str]:
    return {topic.id: topic.title for topic in topics(lang)}


def _draw_share(surface: Surface, rect: Rect, share: float, color: Color) -> None:
    draw_box(surface, rect, GROUND, LINE, radius=4)
    inside = rect.inflate(-2, -2)
    filled = Rect(inside.topleft, (round(inside.width * share), inside.height))
    draw_box(surface, filled, mix(color, TEXT, 0.25), color, foot=color, radius=3, thickness=0)
