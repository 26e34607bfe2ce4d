"""Choosing creatures for a side, from the bestiary or from what has just been imported, with its report."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from ....formats.files import read_text
from ....formats.importing import import_text
from ....formats.messages import folded
from ....formats.mistakes import MistakeError
from ....formats.statblocks import ImportFault
from ...board import Token, draw_portrait
from ...page import Page
from ...settings import Settings
from ...widgets import (
    DETAIL,
    Button,
    Entry,
    ScrollList,
    Style,
    draw_chip,
    draw_icon,
    draw_panel,
    draw_row_plate,
    draw_text,
)
from ...widgets.palette import CLEAR, FOE, MUTED, TEXT
from .. import shelf
from ..file_picker import FilePicker
from ..page import GAP, FrontPage
from ..portraits import token_of
from . import recruits
from .character_form import CharacterForm
from .lineup import is_same
from .recruits import Recruit
from .stat_card import StatCard
from .workbench import Workbench

_LIST_WIDTH, _ROW = 440, 46


class BestiaryPage(FrontPage):
    def __init__(self, settings: Settings, back: Page, bench: Workbench, side: str) -> None:
        super().__init__(settings, back)
        self._bench, self._side = bench, side
        self._imported: list[Recruit | ImportFault] = []
        self._own: list[Recruit] = []
        self._shelf, self._order = "all", "name"
        self._search, self._list = Entry(), ScrollList(Rect(0, 0, 0, 0))
        self._shown: list[Recruit | ImportFault] = []
        self._shown_for: object = None
        self._chosen: Recruit | ImportFault | None = None
        self._card = StatCard(self)

    def enter(self) -> None:
        self._own, troubles = recruits.kept()
        self._shown_for = None
        if troubles:
            self.warn(troubles[0])

    def take_file(self, path: Path) -> Page:
        """Raises `StonegazeError` if it holds no creature."""
        return self.take_text(read_text(path), str(path))

    def take_text(self, text: str, source: str = "") -> Page:
        if not text.strip() and not source:
            raise MistakeError("empty-clipboard")
        found = import_text(text, source or self.say("bestiary.pasted"), lang=self.settings.lang)
        tables = (recruits.standalone(each.creature, each.table) for each in found.creatures)
        read = (
            Recruit(c.creature, "creatures", t, report=c.report) for c, t in zip(found.creatures, tables, strict=True)
        )
        self._imported, self._shelf, self._search = [*read, *found.faults], "imported", Entry()
        self._shown_for, self._chosen, self.focus.name = None, None, "add"
        self.tell(self.say("bestiary.read", count=len(found.creatures), faults=len(found.faults)))
        return self

    def drop_file(self, path: Path) -> None:
        with self.refusals_shown():
            self.take_file(path)

    def paste(self, text: str) -> None:
        """A word or two is something to search for."""
        if self.controls.typing and 0 < len(text) < 40 and "\n" not in text:
            return super().paste(text)
        with self.refusals_shown():
            self.take_text(text)
        return None

    def _narrow(self) -> None:
        if self._shown_for == (wanted := (self._shelf, self._order, self._search.text)):
            return
        self._shown_for, words = wanted, folded(self._search.text).split()
        if self._shelf == "imported":
            listed = self._imported
        else:
            everyone = [*self._own, *(recruits.bundled().values() if self._shelf == "all" else ())]
            listed = [*sorted(everyone, key=self._rank)]
        self._shown = [each for each in listed if all(word in folded(self._index_of(each)) for word in words)]
        self._shown.sort(key=lambda each: bool(words) and folded(self._name_of(each)).split() != words)
        self._list.set_rows([_ROW] * len(self._shown))
        same = (each for each in self._shown if not words and _is_one(each, self._chosen))
        self._chosen = next(same, self._shown[0] if self._shown else None)
        if self._chosen:
            self._list.reveal(self._shown.index(self._chosen))

    def _rank(self, recruit: Recruit) -> tuple[float, str]:
        return shelf.challenge(recruit.creature) * (self._order == "challenge"), folded(self._name_of(recruit))

    def _name_of(self, entry: Recruit | ImportFault) -> str:
        if isinstance(entry, ImportFault):
            return entry.name or self.say("bestiary.line", line=entry.line)
        return self.words.label(entry.creature.name)

    def _detail_of(self, entry: Recruit | ImportFault) -> str:
        if isinstance(entry, ImportFault):
            return self.say("bestiary.not-read")
        creature = entry.creature
        rank = [self.say("card.cr", cr=creature.cr)] if creature.cr else []
        origin = [self.say(f"bestiary.origin.{entry.origin}")] if entry.origin != "bundled" else []
        return " · ".join((*rank, self.words.label(creature.creature_type), *origin))

    def _index_of(self, entry: Recruit | ImportFault) -> str:
        english = "" if isinstance(entry, ImportFault) else entry.creature.name
        return f"{self._name_of(entry)} {english} {self._detail_of(entry)}"

    def lay_out(self, surface: Surface) -> None:
        is_report = self._shelf == "imported"
        room = self.header(self.say("bestiary.report" if is_report else "bestiary.title"), self.say("bestiary.lead"))
        self._narrow()
        left = draw_panel(surface, Rect(room.topleft, (_LIST_WIDTH, room.height))).inflate(4, -6)
        search = Rect(left.left, left.top + 40, left.width - 106, 34)
        self.field("search", search, self._search, self.say("bestiary.search"), icon="find", confirm=self._add)
        listed = Rect(left.left, left.top + 82, left.width, left.height - 128)
        self.rows("list", self._list, listed, partial(self._draw_row, surface))
        if not self._shown:
            none = self.say("bestiary.no-match" if self._search.text else "bestiary.none-yet")
            draw_text(surface, none, listed.move(8, 16).topleft, Style(15, MUTED, "italic"), width=listed.width - 16)
        rect = Rect(room.left + _LIST_WIDTH + GAP, room.top, room.width - _LIST_WIDTH - GAP, room.height)
        self._draw_chosen(surface, draw_panel(surface, rect).inflate(-12, -8))
        self._draw_tools(left)

    def _draw_tools(self, room: Rect) -> None:
        ways: dict[str, tuple[str, Callable[[], object]]] = {
            "character": ("pencil", partial(self._fill_in, None)),
            "paste": ("paste", self.paste_clipboard),
            "open": ("folder", lambda: self.go_to(FilePicker(self.settings, self, "creatures", self.take_file))),
        }
        left = room.left
        for (name, (icon, press)), width in zip(ways.items(), (178, 108, 118), strict=True):
            button = Button(Rect(left, room.bottom - 38, width, 38), self.say(f"bestiary.{name}"), icon)
            self.button(name, button, press, tip=self.say(f"bestiary.tip.{name}"))
            left += width + 6
        shelves = {
            name: self.say(f"bestiary.shelf.{name}") for name in ("all", "own", *["imported"] * bool(self._imported))
        }
        self.choices(
            "shelf", Rect(room.topleft, (room.width, 32)), shelves, self._shelf, partial(setattr, self, "_shelf")
        )
        other = "challenge" if self._order == "name" else "name"
        order = Button(Rect(room.right - 100, room.top + 40, 100, 34), self.say(f"bestiary.by.{self._order}"))
        self.button("order", order, partial(setattr, self, "_order", other), tip=self.say("bestiary.tip.order"))

    def _draw_row(self, surface: Surface, row: int, rect: Rect) -> None:
        entry, rect = self._shown[row], rect.inflate(0, -2)
        choose, is_chosen = partial(setattr, self, "_chosen", entry), entry is self._chosen
        keys = {"return": self._add} if is_chosen else {}
        hover = self.target(f"row {row}", rect, choose, arrive=choose, keys=keys, leads=is_chosen)
        draw_row_plate(surface, rect, chosen=is_chosen, hover=hover)
        center, width = (rect.left + 24, rect.centery), rect.width - 110
        if isinstance(entry, ImportFault):
            draw_icon(surface, "warn", center, 24, FOE)
        else:
            draw_portrait(surface, self._token(entry), center, 40)
            if count := self._count(entry):
                draw_chip(surface, f"×{count}", (rect.right - 8, rect.centery), CLEAR, icon="tick", anchor="midright")
        style = Style(15, TEXT, "semibold")
        draw_text(surface, self._name_of(entry), (rect.left + 50, rect.top + 3), style, width=width, lines=1)
        draw_text(surface, self._detail_of(entry), (rect.left + 50, rect.top + 22), DETAIL, width=width, lines=1)

    def _token(self, recruit: Recruit) -> Token:
        return token_of(recruit.creature, foe=self._side != next(iter(self._bench.lineup.players)))

    def _count(self, recruit: Recruit) -> int:
        members = self._bench.lineup.members
        return sum(member.side == self._side and is_same(member.creature, recruit.creature) for member in members)

    def _draw_chosen(self, surface: Surface, room: Rect) -> None:
        chosen, foot = self._chosen, Rect(room.left, room.bottom - 44, room.width, 44)
        body = Rect(room.topleft, (room.width, room.height - 96))
        if isinstance(chosen, Recruit):
            self._card.draw(surface, body, chosen, self._token(chosen))
        elif chosen:
            draw_text(surface, self._name_of(chosen), body.topleft, Style(28, FOE, "serif"), width=body.width, lines=1)
            draw_text(
                surface, chosen.describe(self.settings.lang), body.move(0, 50).topleft, Style(16), width=body.width
            )
        add = Button(
            Rect(foot.right - 380, foot.top, 200, foot.height),
            self.say("bestiary.add"),
            "plus",
            primary=True,
            disabled=not isinstance(chosen, Recruit),
        )
        self.button("add", add, self._add, tip="" if isinstance(chosen, Recruit) else self.say("bestiary.choose-first"))
        self.button(
            "done",
            Button(Rect(foot.right - 170, foot.top, 170, foot.height), self.say("bestiary.done"), "tick"),
            self.go_back,
        )
        label = draw_text(
            surface, self.say("bestiary.side"), (foot.left, foot.top - 26), DETAIL._replace(size=15), anchor="midleft"
        )
        sides = {side: self.words.label(side) for side in self._bench.lineup.players}
        row = Rect(label.right + 12, foot.top - 42, min(150 * len(sides), foot.right - label.right - 12), 32)
        self.choices("side", row, sides, self._side, partial(setattr, self, "_side"))
        for place, (name, press) in enumerate(self._other_ways().items()):
            self.button(
                name,
                Button(Rect(foot.left + 170 * place, foot.top, 162, foot.height), self.say(f"bestiary.{name}")),
                press,
            )

    def _other_ways(self) -> dict[str, Callable[[], object]]:
        chosen = self._chosen
        if self._shelf == "imported":
            return {"keep-all": self._keep_all}
        if not isinstance(chosen, Recruit) or chosen.path is None:
            return {}
        question = self.say("bestiary.forget-it", name=chosen.creature.name)
        forget = partial(self.ask, question, self.say("bestiary.forget"), partial(self._forget, chosen.path))
        is_editable = chosen.origin == "party" and chosen.table is not None
        return {"edit": partial(self._fill_in, chosen), "forget": forget} if is_editable else {"forget": forget}

    def _add(self) -> None:
        if not isinstance(chosen := self._chosen, Recruit):
            return
        self._bench.edit(self._bench.lineup.joined_by(chosen.creature, self._side))
        self.tell(self.say("bestiary.added", name=self._name_of(chosen), side=self.words.name(self._side)))
        if self._shelf == "imported":
            recruits.keep(chosen)
            self._own, _ = recruits.kept()

    def _keep_all(self) -> None:
        kept = [recruits.keep(each) for each in self._imported if isinstance(each, Recruit)]
        self._own, _ = recruits.kept()
        self.tell(self.say("bestiary.kept", count=len(kept)))

    def _forget(self, path: Path) -> None:
        shelf.discard(path)
        self.enter()

    def _fill_in(self, old: Recruit | None) -> None:
        def take(new: Recruit) -> None:
            self._chosen, self._shelf, self._search, self.focus.name = new, "own", Entry(), "add"
            if old:
                self._bench.edit(self._bench.lineup.with_changed(old.creature, new.creature))

        self.go_to(CharacterForm(self.settings, self, old, take))


def _is_one(entry: Recruit | ImportFault, other: Recruit | ImportFault | None) -> bool:
    if isinstance(entry, Recruit) and isinstance(other, Recruit):
        return (entry.origin, entry.creature) == (other.origin, other.creature)
    return entry is other
