"""Any one fight: the bundled encounters, the player's own skirmishes, and those left half way."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect, Surface

from ...components.creature import Creature
from ...errors import StonegazeError
from ...formats.mistakes import worded
from ...formats.scenario_story import in_language
from ...formats.scenarios import Scenario
from ..board import draw_portrait
from ..page import Page
from ..settings import Settings
from ..widgets import (
    DETAIL,
    TITLE,
    Button,
    ScrollList,
    Span,
    Style,
    draw_heading,
    draw_icon,
    draw_panel,
    draw_row_plate,
    draw_text,
    render_text,
)
from ..widgets.palette import FOE, GOLD, SECONDARY, TEXT, mix
from . import saves, shelf
from .fights import Fights, seating_for
from .file_picker import FilePicker
from .map_view import MapView
from .opening import page_for
from .page import GAP, FrontPage
from .portraits import placed_token, token_of
from .skirmish.page import SkirmishPage

_LIST_WIDTH = 380


class _Choice(NamedTuple):
    title: str
    source: str = ""
    """A bundled name or a file. Empty for a fight under way that neither accounts for."""
    scenario: Scenario | None = None
    saved: saves.SavedFight | None = None
    fault: StonegazeError | None = None

    @property
    def name(self) -> str:
        return f"encounter {Path(self.source).name or self.title}"


class EncountersPage(FrontPage):
    def __init__(self, settings: Settings, back: Page) -> None:
        super().__init__(settings, back)
        self._rows: list[str | _Choice] = []
        self._chosen = _Choice("")
        self._list, self._map = ScrollList(Rect(0, 0, 0, 0)), MapView()

    def enter(self) -> None:
        saved = {each.path: each for each in saves.saved_fights()}

        def choice(source: str) -> _Choice:
            try:
                scenario = shelf.scenario(source)
            except StonegazeError as error:
                return _Choice(Path(source).name, source, fault=error)
            return _Choice(scenario.title, source, scenario, saved.pop(saves.save_path(scenario.title), None))

        groups = {
            "bundled": [choice(name) for name in shelf.bundled_names()],
            "own": [choice(str(path)) for path in shelf.skirmish_files()],
            "under-way": [_Choice(each.seating.title, saved=each) for each in saved.values()],
        }
        self._rows = []
        for heading, choices in groups.items():
            self._rows += [heading, *choices] if choices else []
        self._list.set_rows(30 if isinstance(row, str) else 56 for row in self._rows)
        choices = [row for row in self._rows if isinstance(row, _Choice)]
        self._chosen = next((each for each in choices if each.name == self._chosen.name), choices[0])

    def drop_file(self, path: Path) -> None:
        with self.refusals_shown():
            self.go_to(page_for(path, self.settings, self))

    def lay_out(self, surface: Surface) -> None:
        room = self.header(self.say("title.encounters"), self.say("encounters.lead"))
        left = draw_panel(surface, room.move_to(width=_LIST_WIDTH, left=room.left)).inflate(8, -4)
        self.rows(
            "list", self._list, Rect(left.topleft, (left.width, left.height - 46)), partial(self._draw_row, surface)
        )
        rect = Rect(room.left + _LIST_WIDTH + GAP, room.top, room.width - _LIST_WIDTH - GAP, room.height)
        self._draw_chosen(surface, draw_panel(surface, rect).inflate(-12, -8), self._chosen)
        browse = Button(Rect(left.left, left.bottom - 38, left.width, 38), self.say("encounters.open"), "folder", "O")
        take = partial(page_for, settings=self.settings, back=self)
        self.button("open", browse, lambda: self.go_to(FilePicker(self.settings, self, "any", take)), "o")

    def _draw_row(self, surface: Surface, row: int, rect: Rect) -> None:
        choice = self._rows[row]
        if isinstance(choice, str):
            draw_heading(surface, self.say(f"encounters.{choice}"), (rect.left + 4, rect.top + 9), rect.width - 8)
            return
        rect, is_chosen = rect.inflate(0, -4), choice is self._chosen
        choose, keys = (
            partial(setattr, self, "_chosen", choice),
            {"return": self._resume if choice.saved else self._begin},
        )
        hover = self.target(choice.name, rect, choose, arrive=choose, keys=keys if is_chosen else {}, leads=is_chosen)
        draw_row_plate(surface, rect, chosen=is_chosen, hover=hover)
        center, detail = (rect.left + 28, rect.centery), self.say("encounters.unreadable")
        if choice.scenario and (foes := _foes(choice.scenario)):
            draw_portrait(surface, token_of(max(foes, key=_menace), foe=True), center, 44)
            detail = self._roll_call(foes)
        else:
            draw_icon(surface, "warn" if choice.fault else "save", center, 24, FOE if choice.fault else SECONDARY)
            detail = detail if choice.fault else ""
        if choice.saved:
            detail = self.say("encounters.in-round", round=choice.saved.seating.round)
            draw_icon(surface, "play", (rect.right - 18, rect.centery), 16, GOLD)
        left, width = rect.left + 56, rect.width - (86 if choice.saved else 62)
        title = self.words.name(choice.title)
        draw_text(surface, title, (left, rect.top + 6), Style(16, TEXT, "semibold"), width=width, lines=1)
        draw_text(surface, detail, (left, rect.top + 28), DETAIL, width=width, lines=1)

    def _roll_call(self, creatures: list[Creature]) -> str:
        """Each kind once, the most dangerous first."""
        names = (
            creature.name.rstrip("0123456789").strip() for creature in sorted(creatures, key=_menace, reverse=True)
        )
        return ", ".join(
            self.words.label(name) + f"\u00a0×{count}" * (count > 1) for name, count in Counter(names).items()
        )

    def _draw_chosen(self, surface: Surface, room: Rect, choice: _Choice) -> None:
        title = self.words.name(choice.title)
        draw_text(surface, title, room.topleft, TITLE._replace(size=28), width=room.width, lines=1)
        self._draw_buttons(Rect(room.left, room.bottom - 46, room.width, 46), choice)
        paragraphs = [render_text(text, Style(15), room.width, 4) for text in self._story(choice)]
        y = room.bottom - 56 - sum(each.height + 6 for each in paragraphs)
        if level := choice.scenario:
            placed = (placed_token(each, foe=each.side != level.player) for each in level.entrants if each.at)
            # What the foes are is told, but where they lurk is not.
            tokens = [token for token in placed if not token.foe or choice.source not in shelf.bundled_names()]
            self._map.draw(surface, Rect(room.left, room.top + 44, room.width, y - room.top - 54), level.grid, tokens)
        else:
            y = room.top + 50
        for paragraph in paragraphs:
            y = surface.blit(paragraph, (room.left, y)).bottom + 6

    def _story(self, choice: _Choice) -> list[list[Span]]:
        lang, level = self.settings.lang, choice.scenario
        if level is None:
            return [[Span(worded(choice.fault, lang) if choice.fault else self.say("encounters.only-saved"))]]
        briefing = in_language(level.briefing, lang)
        parts = {
            "goal": self.words.name(level.goal),
            "foes": self._roll_call(_foes(level)),
            "lesson": in_language(level.lesson, lang),
        }
        headed = [
            [Span(self.say(f"encounters.{key}"), GOLD, "semibold"), Span(text)] for key, text in parts.items() if text
        ]
        return [[Span(briefing, mix(SECONDARY, TEXT, 0.4), "italic")]] * bool(briefing) + headed

    def _draw_buttons(self, row: Rect, choice: _Choice) -> None:
        ways = [("resume", "play", self._resume)] * bool(choice.saved)
        if choice.scenario:
            ways += [("restart" if choice.saved else "fight", "attack", self._begin), ("edit", "pencil", self._edit)]
        if choice.source not in shelf.bundled_names():
            ways += [("delete", "cross", self._ask_to_delete)]
        width = min(230, (row.width + GAP) // len(ways))
        for place, (name, icon, press) in enumerate(ways):
            rect = Rect(row.right - (place + 1) * width + GAP, row.top, width - GAP, row.height)
            is_main = place == 0 and name != "delete"
            self.button(name, Button(rect, self.say(f"encounters.{name}"), icon, primary=is_main), press)

    def _begin(self) -> None:
        if level := self._chosen.scenario:
            self.go_to(Fights(self.settings, self).begin(level, seating_for(level, self._chosen.source)))

    def _resume(self) -> None:
        if self._chosen.saved:
            self.go_to(Fights(self.settings, self).resume(self._chosen.saved.path))

    def _edit(self) -> None:
        if self._chosen.scenario:
            self.go_to(SkirmishPage(self.settings, self, self._chosen.scenario))

    def _ask_to_delete(self) -> None:
        self.ask(
            self.say("encounters.delete-it", title=self._chosen.title), self.say("encounters.delete"), self._delete
        )

    def _delete(self) -> None:
        if self._chosen.source:
            shelf.discard(Path(self._chosen.source))
        if self._chosen.saved:
            saves.forget(self._chosen.saved.path)
        self.enter()


def _foes(scenario: Scenario) -> list[Creature]:
    return [entrant.creature for entrant in scenario.entrants if entrant.side != scenario.player]


def _menace(creature: Creature) -> tuple[float, int]:
    return shelf.challenge(creature), creature.hp
