"""Choosing a file without leaving the window."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from ...formats.messages import folded
from .. import folders
from ..folders import typed_path
from ..page import Page
from ..settings import Settings
from ..widgets import DETAIL, Button, Entry, ScrollList, Style, draw_icon, draw_panel, draw_row_plate, draw_text
from ..widgets.palette import GOLD, MUTED, SECONDARY, TEXT
from .page import GAP, FrontPage

_ROW = 32


class FilePicker(FrontPage):
    """`take` gives the page that a file leads to. If it refuses the file, the picker stays, and says why."""

    def __init__(self, settings: Settings, back: Page, purpose: str, take: Callable[[Path], Page]) -> None:
        super().__init__(settings, back)
        self._purpose, self._take = purpose, take
        self._entry, self._list = Entry(), ScrollList(Rect(0, 0, 0, 0))
        self._folder = Path()
        self._found: list[tuple[str, bool]] = []
        self._shown: list[tuple[str, bool]] = []
        self._narrowed_by: str | None = None
        last = Path(settings.folder or ".")
        self._visit(last if os.path.isdir(last) else Path())  # noqa: PTH112 (never raises)

    def drop_file(self, path: Path) -> None:
        with self.refusals_shown():
            self._open(path)

    def _open(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112
            self._visit(path)
            return
        page = self._take(path)
        self.settings.change(folder=str(path.absolute().parent).encode(errors="replace").decode())
        self.go_to(page)

    def _visit(self, folder: Path) -> None:
        try:
            folder = folder.resolve()
            found = [(each.name, os.path.isdir(each)) for each in folder.iterdir()]  # noqa: PTH112
        except OSError:
            self.warn(self.say("files.unreadable", folder=folder))
            return
        visible = (each for each in found if not each[0].startswith("."))
        self._folder, self._found = folder, sorted(visible, key=lambda each: (not each[1], folded(each[0])))
        self._entry, self._list, self._narrowed_by = Entry(), ScrollList(self._list.rect), None
        self.focus.name = "path"

    def _confirm(self) -> None:
        """What was typed is a path, or else narrows the list down to its first row."""
        typed = self._folder / typed_path(self._entry.text.strip().strip('"'))
        self._open(self._folder / self._shown[0][0] if self._shown and not os.path.lexists(typed) else typed)

    def lay_out(self, surface: Surface) -> None:
        room = self.header(self.say(f"files.{self._purpose}.title"), self.say(f"files.{self._purpose}.lead"))
        inside = draw_panel(surface, Rect(0, 0, 940, room.height).move_to(center=room.center)).inflate(-8, -12)
        search = Rect(inside.left, inside.top + 74, inside.width, 34)
        self.field("path", search, self._entry, self.say("files.hint"), icon="find", confirm=self._confirm)
        if self._narrowed_by != self._entry.text:
            self._narrowed_by = self._entry.text
            self._shown = [each for each in self._found if folded(self._entry.text.strip()) in folded(each[0])]
            self._list.set_rows([_ROW] * len(self._shown))
        listed = Rect(inside.left, search.bottom + GAP, inside.width, inside.bottom - search.bottom - GAP)
        self.rows("files", self._list, listed, partial(self._draw_row, surface))
        if not self._shown:
            draw_text(
                surface, self.say("files.none"), listed.move(0, 30).midtop, Style(15, MUTED, "italic"), anchor="midtop"
            )
        home = typed_path("~")
        places = {"up": self._folder.parent, "home": home, "here": Path(), "game": folders.data_folder()}
        width = (inside.width + 6) // len(places)
        for place, (name, folder) in enumerate(places.items()):
            rect = Rect(inside.left + place * width, inside.top, width - 6, 34)
            button = Button(rect, self.say(f"files.{name}"), "rise" if name == "up" else "folder")
            self.button(name, button, partial(self._visit, folder), group="places")
        where = str(self._folder)
        where = where if len(where) < 110 else f"…{where[-109:]}"
        draw_text(
            surface, where, (inside.left + 2, inside.top + 45), DETAIL._replace(size=15), width=inside.width, lines=1
        )

    def _draw_row(self, surface: Surface, row: int, rect: Rect) -> None:
        name, is_folder = self._shown[row]
        hover = self.target(f"file {name}", rect, partial(self._open, self._folder / name))
        draw_row_plate(surface, rect, chosen=False, hover=hover)
        icon, color = ("folder", GOLD) if is_folder else ("page", SECONDARY)
        draw_icon(surface, icon, (rect.left + 18, rect.centery), 18, color)
        at = rect.left + 38, rect.centery
        draw_text(surface, name, at, Style(15, TEXT), anchor="midleft", width=rect.width - 46, lines=1)
