"""Choosing the map of a skirmish: a plain arena, that of an encounter, or a file."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect, Surface

from ....components.surroundings import Environment
from ....engine.geometry import Grid
from ....errors import StonegazeError
from ....formats.maps import read_map
from ....formats.mistakes import worded
from ...page import Page
from ...settings import Settings
from ...widgets import (
    DETAIL,
    TITLE,
    Button,
    Entry,
    ScrollList,
    Style,
    draw_heading,
    draw_icon,
    draw_panel,
    draw_row_plate,
    draw_text,
)
from ...widgets.palette import FOE, TEXT
from .. import shelf
from ..file_picker import FilePicker
from ..map_view import MapView
from ..page import GAP, FrontPage
from .arenas import arenas
from .workbench import Workbench

_LIST_WIDTH = 380


class _Map(NamedTuple):
    name: str
    title: str
    grid: Grid | None
    """None for a file that cannot be read as things stand."""
    environment: Environment = Environment()
    path: Path | None = None
    fault: str = ""


class MapsPage(FrontPage):
    def __init__(self, settings: Settings, back: Page, bench: Workbench) -> None:
        super().__init__(settings, back)
        self._bench = bench
        plain = [_Map(name, self.say(f"maps.arena.{name}"), grid) for name, grid in arenas().items()]
        levels = {name: shelf.scenario(name) for name in shelf.bundled_names()}
        known = [_Map(name, self.words.name(s.title), s.grid, s.environment) for name, s in levels.items()]
        self._rows: list[str | _Map] = ["arenas", *plain, "encounters", *known]
        self._chosen = next((each for each in plain + known if each.grid == bench.lineup.grid), plain[0])
        self._list, self._view = ScrollList(Rect(0, 0, 0, 0)), MapView()
        self._options = {"blocking": Entry(), "legend": Entry(), "part": Entry()}
        self.focus.name = f"map {self._chosen.name}"

    def take_file(self, path: Path) -> Page:
        """One that cannot be read is listed all the same, since an option may be all that it needs."""
        self._options = {name: Entry() for name in self._options}
        self._read(path)
        return self

    def drop_file(self, path: Path) -> None:
        self.take_file(path)

    def _read(self, path: Path) -> None:
        given = {name: entry.text.strip() or None for name, entry in self._options.items()}
        try:
            grid, fault = read_map(path, blocking=given["blocking"], legend=given["legend"], part=given["part"]), ""
        except StonegazeError as error:
            grid, fault = None, worded(error, self.settings.lang)
        self._chosen = _Map("file", path.name, grid, path=path, fault=fault)
        self._rows = ["file", self._chosen, *self._rows[self._rows.index("arenas") :]]
        self._list.to_top()
        self.focus.name = "use" if grid else next((name for name in given if f"--{name}" in fault), "map file")

    def lay_out(self, surface: Surface) -> None:
        room = self.header(self.say("maps.title"), self.say("maps.lead"))
        left = draw_panel(surface, Rect(room.topleft, (_LIST_WIDTH, room.height))).inflate(8, -4)
        self._list.set_rows(30 if isinstance(row, str) else 36 for row in self._rows)
        self.rows(
            "list", self._list, Rect(left.topleft, (left.width, left.height - 46)), partial(self._draw_row, surface)
        )
        rect = Rect(room.left + _LIST_WIDTH + GAP, room.top, room.width - _LIST_WIDTH - GAP, room.height)
        self._draw_chosen(surface, draw_panel(surface, rect).inflate(-12, -8))
        browse = Button(Rect(left.left, left.bottom - 38, left.width, 38), self.say("maps.open"), "folder", "O")
        self.button("open", browse, lambda: self.go_to(FilePicker(self.settings, self, "map", self.take_file)), "o")

    def _draw_row(self, surface: Surface, row: int, rect: Rect) -> None:
        entry = self._rows[row]
        if isinstance(entry, str):
            draw_heading(surface, self.say(f"maps.{entry}"), (rect.left + 4, rect.top + 9), rect.width - 8)
            return
        rect, choose, is_chosen = rect.inflate(0, -2), partial(setattr, self, "_chosen", entry), entry is self._chosen
        keys = {"return": self._use} if is_chosen else {}
        hover = self.target(f"map {entry.name}", rect, choose, arrive=choose, keys=keys, leads=is_chosen)
        draw_row_plate(surface, rect, chosen=is_chosen, hover=hover)
        style, at = Style(15, TEXT, "semibold"), (rect.left + 12, rect.centery)
        draw_text(surface, entry.title, at, style, anchor="midleft", width=rect.width - 90, lines=1)
        if entry.grid:
            size = f"{entry.grid.width} × {entry.grid.height}"
            draw_text(surface, size, (rect.right - 10, rect.centery), DETAIL, anchor="midright")

    def _draw_chosen(self, surface: Surface, room: Rect) -> None:
        chosen = self._chosen
        draw_text(surface, chosen.title, room.topleft, TITLE._replace(size=26), width=room.width, lines=1)
        picture = Rect(room.left, room.top + 44, room.width, room.height - (166 if chosen.path else 100))
        if chosen.grid:
            self._view.draw_whole(surface, picture, chosen.grid)
        else:
            draw_icon(surface, "warn", (picture.left + 12, picture.top + 22), 24, FOE)
            at, width = (picture.left + 36, picture.top + 10), picture.width - 36
            top = draw_text(surface, self.say("maps.unread"), at, Style(19, FOE, "serif")).bottom + 8
            draw_text(surface, chosen.fault, (at[0], top), Style(15), width=width, lines=16)
        use = Button(
            Rect(room.right - 260, room.bottom - 46, 260, 46),
            self.say("maps.use"),
            "tick",
            primary=True,
            disabled=not chosen.grid,
        )
        self.button("use", use, self._use, tip="" if chosen.grid else self.say("maps.unread"))
        if chosen.path:
            read, width = partial(self._read, chosen.path), (room.width + GAP) // len(self._options)
            for place, (name, entry) in enumerate(self._options.items()):
                rect = Rect(room.left + place * width, room.bottom - 92, width - GAP, 34)
                draw_text(
                    surface, self.say(f"maps.{name}.label"), rect.move(2, -2).topleft, DETAIL, anchor="bottomleft"
                )
                self.field(name, rect, entry, self.say(f"maps.{name}.hint"), confirm=read)
            self.button("reread", Button(use.rect.move_to(left=room.left, width=200), self.say("maps.reread")), read)

    def _use(self) -> None:
        if self._chosen.grid:
            self._bench.edit(self._bench.lineup.on(self._chosen.grid, self._chosen.environment))
            self.go_back()
