"""Setting up a skirmish: its sides on the left, its map on the right, and what can be done with it below."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import get_args

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from ....components.surroundings import Ambient
from ....errors import StonegazeError
from ....formats.file_kinds import kind_of
from ....formats.files import MAP_LIMIT, read_bytes
from ....formats.maps.detection import format_of
from ....formats.scenarios import PLAYERS, Scenario, read_scenario
from ...board import draw_portrait
from ...page import Page
from ...settings import Settings
from ...widgets import (
    DETAIL,
    Button,
    Entry,
    Pixel,
    ScrollList,
    Style,
    clipped,
    draw_chip,
    draw_panel,
    draw_row_plate,
    draw_text,
)
from ...widgets.palette import ALLY, FOE, GOLD, LINE, TEXT
from .. import saves
from ..fights import Fights, seating_for
from ..file_picker import FilePicker
from ..page import GAP, FrontPage
from ..portraits import token_of
from .bestiary import BestiaryPage
from .difficulty import DifficultyPage
from .lineup import SIDE_NAMES, Lineup
from .maps import MapsPage
from .placing import Placing, draw_side_number
from .workbench import Workbench, shelf_path

_SIDES_WIDTH, _BAR_HEIGHT = 364, 92
_HEIGHTS = {"side": 78, "member": 34, "add": 46}
_LIGHT_ICONS = {"bright": "sun", "shadowy": "dusk", "moonlight": "moon", "dark": "dark"}
_LONGEST_TITLE = 80


class SkirmishPage(FrontPage):
    def __init__(self, settings: Settings, back: Page, scenario: Scenario | None = None) -> None:
        super().__init__(settings, back)
        self.bench = Workbench(settings.opponents, scenario)
        self.placing = Placing(self.bench)
        self._list = ScrollList(Rect(0, 0, 0, 0))
        self._rows: list[tuple[str, str, int]] = []
        self._names: list[str] = []
        self._listed: Lineup | None = None
        self.warn(self.bench.trouble or "")
        self.focus.name = "fight"

    @property
    def _lineup(self) -> Lineup:
        return self.bench.lineup

    def take_file(self, path: Path) -> Page:
        """The page that goes on with a map, a scenario or creatures. Raises `StonegazeError`."""
        kind = kind_of(data := read_bytes(path, MAP_LIMIT))
        # A picture or JSON holds no stat block, and the map reader can say why it is no map either.
        match "map" if kind == "unknown" and format_of(data) in ("image", "json") else kind:
            case "scenario":
                self.bench.take(read_scenario(path))
                return self
            case "save":
                return Fights(self.settings, self).resume(path)
            case "map":
                return MapsPage(self.settings, self, self.bench).take_file(path)
            case _:
                return self._bestiary().take_file(path)

    def drop_file(self, path: Path) -> None:
        with self.refusals_shown():
            self.go_to(self.take_file(path))

    def paste(self, text: str) -> None:
        if self.controls.typing:
            super().paste(text)
            return
        with self.refusals_shown():
            self.go_to(self._bestiary().take_text(text))

    def _bestiary(self, side: str | None = None) -> BestiaryPage:
        return BestiaryPage(self.settings, self, self.bench, side or list(self._lineup.players)[1])

    def go_to(self, page: Page | None) -> None:
        self.placing.let_go()
        try:
            self.bench.remember()
        except StonegazeError as error:
            if page is self.back:  # said once, before the work would be lost
                return self.warn(error)
        return super().go_to(page)

    def close(self) -> None:
        with self.refusals_shown():
            self.bench.remember()

    def move_mouse(self, pixel: Pixel, dragging: bool) -> None:
        if dragging:
            self.placing.pan(pixel[0] - self.controls.mouse[0], pixel[1] - self.controls.mouse[1])
        self.controls.mouse = pixel
        self.placing.point_at(pixel)

    def press_mouse(self, pixel: Pixel, button: int, shift: bool) -> None:
        self.move_mouse(pixel, dragging=False)
        if button == pygame.BUTTON_RIGHT:
            self.placing.let_go()
        super().press_mouse(pixel, button, shift)

    def release_mouse(self, pixel: Pixel, button: int) -> None:
        if button == pygame.BUTTON_LEFT and self.placing.view.camera.viewport.collidepoint(pixel):
            self.placing.point_at(pixel)
            with self.refusals_shown():
                self.placing.release()

    def turn_wheel(self, notches: int) -> None:
        if not self.controls.turn_wheel(notches):
            self.placing.zoom(notches, self.controls.mouse)

    def _edit(self, lineup: Lineup) -> None:
        self.placing.let_go()
        self.bench.edit(lineup)

    def _undo(self) -> None:
        self.placing.let_go()
        self.bench.undo()

    def lay_out(self, surface: Surface) -> None:
        room = self.header(self.words.name(self._lineup.title), self.say("skirmish.lead"))
        room.height -= _BAR_HEIGHT + GAP
        self._draw_sides(surface, draw_panel(surface, Rect(room.topleft, (_SIDES_WIDTH, room.height))).inflate(10, 0))
        self._draw_map(
            surface, Rect(room.left + _SIDES_WIDTH + GAP, room.top, room.width - _SIDES_WIDTH - GAP, room.height)
        )
        self._draw_bar(draw_panel(surface, Rect(room.left, room.bottom + GAP, room.width, _BAR_HEIGHT)))

    def _draw_sides(self, surface: Surface, room: Rect) -> None:
        if (lineup := self._lineup) is not self._listed:
            self._listed, self._names, self._rows = lineup, [each.creature.name for each in lineup.named], []
            for place, side in enumerate(lineup.players):
                members = (("member", side, n) for n, member in enumerate(lineup.members) if member.side == side)
                self._rows += [("side", side, place), *members, ("add", side, place)]
            self._list.set_rows(_HEIGHTS[kind] for kind, _, _ in self._rows)
        self.rows("sides", self._list, room, partial(self._draw_row, surface))

    def _draw_row(self, surface: Surface, row: int, rect: Rect) -> None:
        kind, side, number = self._rows[row]
        rect = Rect(rect.left + 4, rect.top, rect.width - 4, rect.height)
        if kind == "side":
            self._draw_side(surface, rect, side, number)
        elif kind == "member":
            self._draw_member(surface, rect, number)
        else:
            add = Button(
                Rect(rect.left, rect.top + 4, rect.width, 32), self.say("skirmish.add"), "plus", str(number + 1)
            )
            self.button(f"add {side}", add, lambda: self.go_to(self._bestiary(side)))

    def _draw_side(self, surface: Surface, rect: Rect, side: str, place: int) -> None:
        lineup = self._lineup
        if place:
            surface.fill(LINE, (rect.left, rect.top, rect.width, 1))
        draw_side_number(surface, place + 1, (rect.left + 15, rect.top + 16))
        style, at = Style(20, FOE if place else ALLY, "serif"), (rect.left + 28, rect.top + 20)
        draw_text(surface, self.words.label(side), at, style, anchor="midleft", width=rect.width - 130, lines=1)
        label = self.say("skirmish.disband" if len(lineup.players) > 2 else "skirmish.empty")
        empty = Button(Rect(rect.right - 92, rect.top + 7, 92, 26), label)
        self.button(f"empty {side}", empty, lambda: self._edit(lineup.without_side(side)))
        players = {player: self.say(f"skirmish.player.{player}") for player in PLAYERS}
        row = Rect(rect.left, rect.top + 40, rect.width, 32)
        self.choices(side, row, players, lineup.players[side], lambda player: self._edit(lineup.played(side, player)))

    def _draw_member(self, surface: Surface, rect: Rect, number: int) -> None:
        lineup, plate = self._lineup, Rect(rect.left, rect.top + 1, rect.width - 34, rect.height - 2)
        member, remove = lineup.members[number], lambda: self._edit(lineup.without(number))
        hover = self.target(f"member {number}", plate, partial(self._pick_up, number), keys={"delete": remove})
        pointed = lineup.member_at(self.placing.cursor) == number
        draw_row_plate(surface, plate, chosen=self.placing.held == number, hover=hover or pointed)
        token = token_of(member.creature, foe=member.side != next(iter(lineup.players)))
        draw_portrait(surface, token, (plate.left + 18, plate.centery), 32)
        figures = self.say("skirmish.hp", hp=member.creature.hp)
        width = (
            draw_text(surface, figures, (plate.right - 8, plate.centery), DETAIL, anchor="midright").left - plate.left
        )
        name, at = self.words.label(self._names[number]), (plate.left + 40, plate.centery)
        draw_text(surface, name, at, Style(15, TEXT, "semibold"), anchor="midleft", width=width - 46, lines=1)
        cross = Button(Rect(rect.right - 30, rect.top + 3, 30, 28), icon="cross")
        self.button(f"remove {number}", cross, remove, tip=self.say("skirmish.remove"))

    def _pick_up(self, number: int) -> None:
        self.placing.pick_up(number)
        self.focus.name = "map"

    def _draw_map(self, surface: Surface, rect: Rect) -> None:
        draw_panel(surface, rect)
        inside, placing = rect.inflate(-12, -12), self.placing
        self.target("map", inside, placing.click, keys=placing.keys)
        placing.draw(surface, inside, self.words)
        state = "held" if placing.held is not None else "free"
        hint = self.say(f"skirmish.hint.{state}-{'keys' if self.focus.by_keys else 'mouse'}")
        with clipped(surface, inside):
            draw_chip(surface, hint, (inside.left + 4, inside.top + 4))

    def _draw_bar(self, room: Rect) -> None:
        lineup, light = self._lineup, self._lineup.environment.light
        spare = next((name for name in SIDE_NAMES if name not in lineup.players), None)
        tools = {
            "map": ("map", "m", lambda: self.go_to(MapsPage(self.settings, self, self.bench))),
            "light": (_LIGHT_ICONS[light], "l", self._next_light),
            "arrange": ("die", "a", self._place_all),
            "side": ("flag", "n", lambda: self._edit(lineup.played(spare or "", self.settings.opponents))),
            "undo": ("undo", "z", self._undo),
            "open": ("folder", "o", lambda: self.go_to(FilePicker(self.settings, self, "any", self.take_file))),
            "paste": ("paste", "v", self.paste_clipboard),
            "save": ("save", "s", self._ask_for_title),
        }
        barred = {"side": spare is None or len(lineup.players) >= len(SIDE_NAMES), "undo": not self.bench.can_undo}
        for place, (name, (icon, key, press)) in enumerate(tools.items()):
            label = self.words(f"light.{light}") if name == "light" else self.say(f"skirmish.tool.{name}")
            rect, is_barred = Rect(room.left + 98 * place, room.top, 92, room.height), barred.get(name, False)
            tip = self.say(f"skirmish.{'barred' if is_barred else 'tip'}.{name}")
            button = Button(rect, label, icon, key.upper(), disabled=is_barred)
            self.button(f"tool {name}", button, press, key, f"ctrl {key}", tip=tip, group="tools")
        for place, side in enumerate(lineup.players):
            self.controls.key(partial(self._recruit_for, side), str(place + 1))
        is_ready = len(lineup.sides_present) > 1
        why_not = "" if is_ready else self.say("skirmish.barred.fight")
        fight = Button(
            Rect(room.right - 180, room.top, 180, room.height),
            self.say("skirmish.fight"),
            hotkey="F",
            primary=True,
            disabled=not is_ready,
        )
        rect = Rect(fight.rect.left - 250, room.top, 240, room.height)
        gauge = Button(rect, self.say("skirmish.how-hard"), "scales", "D", color=GOLD, disabled=not is_ready)
        self.button("how-hard", gauge, self._weigh, "d", tip=why_not or self.say("skirmish.tip.how-hard"))
        self.button("fight", fight, self._fight, "f", tip=why_not)

    def _place_all(self) -> None:
        self._edit(self._lineup.placed_afresh())
        self.placing.view.refit()

    def _recruit_for(self, side: str) -> None:
        self.go_to(self._bestiary(side))

    def _next_light(self) -> None:
        lights, lineup = get_args(Ambient), self._lineup
        following = lights[(lights.index(lineup.environment.light) + 1) % len(lights)]
        self._edit(replace(lineup, environment=replace(lineup.environment, light=following)))

    def _ask_for_title(self) -> None:
        self._lineup.scenario()  # refuses one that is no fight yet
        entry, title = Entry(), self.words.name(self._lineup.title)
        self.ask(
            self.say("skirmish.name-it"),
            self.say("skirmish.tool.save"),
            lambda: self._save_as(entry.text.strip() or title),
            entry,
            title,
        )

    def _save_as(self, typed: str) -> None:
        title = typed[:_LONGEST_TITLE]
        if os.path.lexists(shelf_path(title)):
            self.ask(
                self.say("skirmish.replace-it", title=title), self.say("skirmish.replace"), partial(self._save, title)
            )
        else:
            self._save(title)

    def _save(self, title: str) -> None:
        self._edit(replace(self._lineup, title=title))
        self.bench.write(path := shelf_path(title))
        self.tell(self.say("skirmish.saved", file=path))

    def _weigh(self) -> None:
        self.go_to(DifficultyPage(self.settings, self, self._lineup.scenario()))

    def _fight(self) -> None:
        scenario = self._lineup.scenario()
        seating, source = seating_for(scenario), saves.save_path(scenario.title).with_suffix(".toml")
        if seating.people:  # a watched fight has no autosave, and the one that is there belongs to another
            with suppress(StonegazeError):
                self.bench.write(source)  # beside its autosave, so that a resumed fight can be begun again
                seating = replace(seating, scenario=str(source))
        self.go_to(Fights(self.settings, self).begin(scenario, seating))
