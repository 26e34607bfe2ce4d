"""The odds of an action: a tree of its branches, and a histogram of its damage."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from ....api.odds_tree import OddsTree, Outcome
from ....components.turns import Action
from ....errors import StonegazeError
from ...widgets import ScrollList, Style, draw_box, draw_heading, draw_text
from ...widgets.palette import ALLY, FOE, GOLD, LINE, MUTED, PANEL, TEXT, mix
from ..desk import Desk
from ..looks import SMALL, Press, below, draw_buttons, draw_hint

_CHART = 112  # pixels high
_MOST_BARS = 60


class _Row(NamedTuple):
    depth: int
    outcome: Outcome | None
    creature: int | None = None
    """The heading of one target's tree."""


class Forecast(NamedTuple):
    title: str
    rows: Sequence[_Row]
    exact: bool
    damage: Mapping[int, Mapping[int, Fraction]]
    """For each creature that may be hurt."""


class OddsTab:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._list = desk, ScrollList(Rect(0, 0, 0, 0))
        self._chosen: tuple[object, Action] | None = None
        """An action, with the moment that it was chosen for."""
        self.shown: Forecast | str = ""

    def draw(self, surface: Surface, room: Rect) -> None:
        desk, study = self._desk, self._desk.study
        if self._chosen and self._chosen[0] is not study.moment:
            self._chosen = None
        whose = "" if study.creature is None else desk.name(study.creature)
        presses = [
            Press("this command", desk.say("odds.this"), partial(self._choose, None), not self._chosen),
            Press("another action", desk.say("odds.another", creature=whose), self._ask, bool(self._chosen), not whose),
        ]
        room = draw_buttons(surface, desk.controls, room, presses)
        self.shown = shown = desk.say("odds.wait") if desk.moving else self._forecast()
        if isinstance(shown, str):
            draw_hint(surface, room, shown)
            return
        note = draw_text(
            surface,
            desk.say("odds.exact" if shown.exact else "odds.sampled"),
            room.move(0, 4).topright,
            SMALL,
            anchor="topright",
        )
        draw_text(surface, shown.title, room.topleft, Style(16, GOLD, "serif"), width=note.left - room.left, lines=1)
        room = below(room, 26)
        if shown.damage:
            hurt = next(each for each in (study.other or 0, study.subject or 0, *shown.damage) if each in shown.damage)
            room.height -= _CHART
            self._draw_chart(surface, Rect(room.bottomleft, (room.width, _CHART)), hurt, shown.damage[hurt])
        if not shown.rows:
            draw_hint(surface, room, desk.say("odds.certain"))
        self._list.rect = room
        self._list.set_rows(24 if row.outcome is None else 40 for row in shown.rows)
        draw_row, press = partial(self._draw_row, surface, shown.rows), partial(self._press, shown.rows)
        desk.controls.rows(surface, self._list, draw_row, press, lambda row: f"outcome {row}")

    def _choose(self, action: Action | None) -> None:
        self._chosen = (self._desk.study.moment, action) if action else None

    def _ask(self) -> None:
        study = self._desk.study
        if study.creature is not None:
            self._desk.ask_action(study.moment, study.creature, self._choose, legal_only=True)

    def _forecast(self) -> Forecast | str:
        desk, study = self._desk, self._desk.study
        if self._chosen:
            action = self._chosen[1]
            return study.kept(("odds", action, desk.lang), partial(self._worked_out, action, before=False))
        command = study.timeline.command(study.event) if study.happening else None
        if not isinstance(command, Action):
            return desk.say("odds.no-action")
        key = "odds", study.timeline.events_of_command(study.event)[0].id, desk.lang
        return study.kept(key, partial(self._worked_out, command, before=True), for_the_run=True)

    def _worked_out(self, action: Action, *, before: bool) -> Forecast | str:
        desk = self._desk
        moment = desk.study.before_the_command if before else desk.study.moment
        try:
            tree = moment.odds_tree(action, lang=desk.lang)
        except StonegazeError as error:
            return desk.worded(error)
        spreads = {creature: tree.odds.damage(creature) for creature in moment.creatures}
        title = f"{desk.name(action.actor)} · {desk.action_namer(moment)(action)}"
        return Forecast(title, list(_rows(tree)), tree.odds.exact, {c: s for c, s in spreads.items() if any(s)})

    def _press(self, rows: Sequence[_Row], row: int) -> None:
        _, outcome, creature = rows[row]
        if outcome:
            self._desk.study.rule = outcome.rule
        elif creature in self._desk.study.present:
            self._desk.study.choose_other(creature)

    def _draw_row(self, surface: Surface, rows: Sequence[_Row], row: int, rect: Rect) -> None:
        desk, (depth, outcome, creature) = self._desk, rows[row]
        if outcome is None:
            draw_heading(surface, desk.name(creature or 0), (rect.left, rect.top + 6), rect.width)
            return
        for level in range(depth):
            surface.fill(LINE, Rect(rect.left + 8 + 16 * level, rect.top, 1, rect.height).clip(surface.get_clip()))
        box = Rect(rect.left + 16 * depth, rect.top + 1, rect.width - 16 * depth, rect.height - 3)
        share = Rect(box.topleft, (max(round(box.width * outcome.chance), 3), box.height))
        draw_box(surface, share, mix(PANEL, ALLY, 0.22), mix(PANEL, ALLY, 0.22), radius=4)
        right, chance = box.right - 6, outcome.chance
        draw_text(surface, desk.words.percent(chance), (right, box.top), Style(15, TEXT, "bold"), anchor="topright")
        if chance.denominator < 10**7:
            draw_text(surface, str(chance), (right, box.top + 19), SMALL._replace(color=MUTED), anchor="topright")
        draw_text(surface, outcome.text, (box.left + 8, box.top + 1), Style(14), width=box.width - 76, lines=1)
        damage = [desk.say("odds.damage", amount=desk.words.number(outcome.damage))] * bool(outcome.damage)
        draw_text(surface, " · ".join([outcome.rule, *damage]), (box.left + 8, box.top + 19), SMALL)

    def _draw_chart(self, surface: Surface, room: Rect, creature: int, spread: Mapping[int, Fraction]) -> None:
        """No damage at all is told in words, since its bar would dwarf the others."""
        desk, words = self._desk, self._desk.words
        mean = words.number(sum((amount * chance for amount, chance in spread.items()), Fraction(0)))
        heading = desk.say("odds.chart", creature=desk.name(creature))
        draw_heading(surface, heading, (room.left, room.top + 6), room.width)
        summary = desk.say("odds.summary", mean=mean, none=words.percent(spread.get(0, Fraction(0))))
        draw_text(surface, summary, (room.left, room.top + 21), SMALL)
        low, high = min(filter(None, spread)), max(spread)
        step = (high - low) // _MOST_BARS + 1
        starts = range(low, high + 1, step)
        bars = [sum((spread.get(n, Fraction(0)) for n in range(start, start + step)), Fraction(0)) for start in starts]
        width, floor = min(room.width // len(bars), 36), room.bottom - 20
        for number, (start, chance) in enumerate(zip(starts, bars, strict=True)):
            column = Rect(room.left + number * width, room.top + 40, width - 1, floor - room.top - 40)
            height = max(round(column.height * chance / max(bars)), 1) if chance else 0
            surface.fill(FOE, (column.left, floor - height, column.width, height))
            amounts = str(start) if step == 1 else f"{start}–{start + step - 1}"
            desk.controls.explain(f"bar {start}", column, amounts, [words.percent(chance)], column)
            if number % (28 // width + 1) == 0:
                draw_text(surface, str(start), (column.centerx, floor + 1), SMALL, anchor="midtop")


def _rows(tree: OddsTree) -> Iterator[_Row]:
    def walk(outcomes: Sequence[Outcome], depth: int) -> Iterator[_Row]:
        for outcome in outcomes:
            yield _Row(depth, outcome)
            yield from walk(outcome.branches, depth + 1)

    for creature, outcomes in tree.trees.items():
        if creature is not None:
            yield _Row(0, None, creature)
        yield from walk(outcomes, 0)
