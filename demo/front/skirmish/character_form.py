"""The form in which a player copies out a character sheet."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

from pygame import Rect, Surface

from ....components.words import Ability, Save
from ....engine.dice import parse_dice
from ....errors import InvalidValueError
from ....formats.content import bundled_library
from ....formats.messages import folded
from ...board import Token, draw_portrait
from ...page import Page
from ...settings import Settings
from ...widgets import (
    DETAIL,
    Button,
    Entry,
    Option,
    Prompt,
    ScrollList,
    Style,
    draw_box,
    draw_heading,
    draw_icon,
    draw_panel,
    draw_text,
)
from ...widgets.palette import GOLD, GROUND, LINE, MUTED, SECONDARY, TEXT
from ..page import GAP, FrontPage
from . import character, recruits
from .character import MOST_ATTACKS, Character, Figure, bonus
from .recruits import Recruit

_EMBLEMS = ("fighter", "rogue", "cleric", "wizard", "type-humanoid", "duergar", "type-fey", "unknown")
_SIZES = ("small", "medium", "large")
_SPEED = Figure(("speed", "land"), 1, 40, 6)
_BODY = {
    "level": Figure(("class_levels",), 1, 40, 1),
    "hp": Figure(("hp",), 1, 9999, 1),
    **{key: Figure((key,), 0, 99, 10) for key in ("ac", "touch", "flat_footed")},
    "initiative": bonus("initiative"),
    "base_attack": Figure(("base_attack",), 0, 40, is_signed=True),
    "speed": _SPEED,
}
_SECTIONS = {
    "abilities": {key: Figure(("abilities", key), 1, 99, 10) for key in get_args(Ability)},
    "saves": {key: bonus("saves", key) for key in get_args(Save)},
    "skills": {key: bonus("skills", key) for key in ("listen", "spot", "hide", "tumble", "concentration")},
}
_CASTER_LEVEL = Figure(("casting", "caster_level"), 1, 40, 1)
_EXTRAS: dict[str, tuple[str, Callable[[], list[str]]]] = {
    "spells": ("cast", character.spell_names),
    "feats": ("flag", character.feat_names),
    "carried": ("items", character.item_names),
}
_LABEL = Style(15, TEXT)


class CharacterForm(FrontPage):
    """It edits `old`, or makes a new one. Once that is kept, it is handed to `take`."""

    def __init__(self, settings: Settings, back: Page, old: Recruit | None, take: Callable[[Recruit], object]) -> None:
        super().__init__(settings, back)
        self._old, self._take = old, take
        self._sheet = Character(old.table) if old and old.table else Character.blank(self.say("form.unnamed"))
        self._name = Entry(self._sheet.table["name"] if old else "")
        self._damages = [Entry(str(attack.get("damage", ""))) for attack in self._sheet.listed("attacks")]
        self._typed = ("", "")
        """The figure that digits last went to, and those digits."""
        self._list = ScrollList(Rect(0, 0, 0, 0))
        self._at_first = self._table()

    def _table(self) -> dict[str, Any]:
        for attack, entry in zip(self._sheet.listed("attacks"), self._damages, strict=True):
            attack["damage"] = entry.text.strip()
        return Character(self._sheet.finished()).table | {"name": self._name.text.strip() or self.say("form.unnamed")}

    def go_back(self) -> None:
        if self._table() == self._at_first:
            super().go_back()
        else:
            self.ask(self.say("form.discard-it"), self.say("form.discard"), super().go_back)

    def _keep(self) -> None:
        for place, entry in enumerate(self._damages):
            try:
                parse_dice(entry.text)
            except InvalidValueError:
                self.focus.name = f"damage {place}"
                return self.warn(self.say("form.bad-dice", text=entry.text))
        table = self._table()
        made = Recruit(bundled_library().creature_from(table), "party", table, self._old.path if self._old else None)
        self._take(recruits.keep(made))
        return super().go_back()

    def lay_out(self, surface: Surface) -> None:
        room = self.header(self.say("form.title"), self.say("form.lead"))
        room = Rect(0, 0, 1248, min(room.height, 700)).move_to(center=room.center)
        if self._typed[0] != self.focus.name:
            self._typed = "", ""
        left = room.left
        for width, draw in ((350, self._draw_body), (298, self._draw_scores), (580, self._draw_arms)):
            draw(surface, draw_panel(surface, Rect(left, room.top, width, room.height)).inflate(-4, -8))
            left += width + GAP

    def _draw_body(self, surface: Surface, room: Rect) -> None:
        table = self._sheet.table
        y = draw_heading(surface, self.say("form.who"), room.topleft, room.width).bottom + 8
        self.field("name", Rect(room.left, y, room.width, 36), self._name, self.say("form.name"))
        for place, art in enumerate(_EMBLEMS):
            rect = Rect(
                room.left + place % 4 * (room.width + 6) // 4, y + 46 + place // 4 * 58, (room.width - 18) // 4, 52
            )
            button = Button(rect, selected=table.get("art") == art)
            self.button(f"emblem {art}", button, partial(table.update, art=art), group="emblem")
            draw_portrait(surface, Token(art, current=button.selected), rect.center, 50 if button.selected else 40)
        sizes = {size: self.say(f"form.size.{size}") for size in _SIZES}
        row = Rect(room.left, y + 168, room.width, 32)
        self.choices("size", row, sizes, table.get("size", "medium"), lambda size: table.update(size=size))
        y = draw_heading(surface, self.say("form.figures"), (room.left, row.bottom + 14), room.width).bottom + 6
        pitch = (room.bottom - y) // len(_BODY)
        for place, (key, figure) in enumerate(_BODY.items()):
            self._draw_line(
                surface, Rect(room.left, y + place * pitch, room.width, pitch), self.say(f"form.{key}"), figure
            )

    def _draw_scores(self, surface: Surface, room: Rect) -> None:
        y, pitch = room.top, (room.height - 26 * len(_SECTIONS)) // sum(map(len, _SECTIONS.values()))
        for section, figures in _SECTIONS.items():
            draw_heading(surface, self.say(f"form.{section}"), (room.left, y + 6 * (y > room.top)), room.width)
            y += 26
            for key, figure in figures.items():
                self._draw_line(surface, Rect(room.left, y, room.width, pitch), self.say(f"form.{key}"), figure)
                y += pitch

    def _draw_line(self, surface: Surface, rect: Rect, label: str, figure: Figure) -> None:
        width = 136 if figure is _SPEED else 118
        draw_text(surface, label, rect.midleft, _LABEL, anchor="midleft", width=rect.width - width - 4, lines=1)
        self._draw_figure(surface, Rect(rect.right - width, rect.centery - 15, width, 30), figure)

    def _draw_figure(self, surface: Surface, rect: Rect, figure: Figure) -> None:
        """Digits replace it, and the left and right arrows or its two buttons nudge it."""
        name, value = " ".join(map(str, figure.path)), self._sheet.get(figure)
        keys: dict[str, Callable[[], object]] = {"return": partial(self.focus.press, "tab")}
        keys |= {key: partial(self._nudge, figure, step) for key, step in (("left", -1), ("right", 1))}
        if figure is not _SPEED:
            keys |= {key: partial(self._type, name, figure, key) for key in (*"0123456789-", "backspace")}
        box = self._draw_nudges(surface, name, rect, partial(self._nudge, figure))
        self.target(name, box, lambda: None, keys=keys)
        draw_box(surface, box, GROUND, GOLD if self.focus.name == name else LINE)
        shown = self.words.length(value) if figure is _SPEED else f"{value:+}" if figure.is_signed else str(value)
        shown = self._typed[1] if self._typed[0] == name else shown
        draw_text(
            surface, shown, box.center, Style(16, TEXT, "semibold"), anchor="center", width=box.width - 2, lines=1
        )

    def _draw_nudges(self, surface: Surface, name: str, rect: Rect, nudge: Callable[[int], object]) -> Rect:
        """The buttons at each end, which are for the mouse alone. It returns the room between them."""
        for icon, step, left in (("minus", -1, rect.left), ("plus", 1, rect.right - 28)):
            button = Button(Rect(left, rect.top, 28, rect.height), icon=icon, color=SECONDARY)
            self.controls.button(surface, f"{name} {icon}", button, partial(nudge, step))
        return rect.inflate(-62, 0)

    def _nudge(self, figure: Figure, step: int) -> None:
        self._typed = "", ""
        self._sheet.set(figure, self._sheet.get(figure) + step)

    def _type(self, name: str, figure: Figure, key: str) -> None:
        before = self._typed[1] if self._typed[0] == name else ""
        typed = before[:-1] if key == "backspace" else "-" if key == "-" else before + key
        if len(typed.lstrip("-")) <= len(str(figure.most)):
            self._typed = name, typed
            self._sheet.set(figure, int(typed) if typed.strip("-") else figure.usual)

    def _draw_arms(self, surface: Surface, room: Rect) -> None:
        attacks = self._sheet.listed("attacks")
        draw_heading(surface, self.say("form.attacks"), room.topleft, room.width)
        for key, left in (("weapon", 0), ("bonus", 218), ("damage", 346)):
            draw_text(surface, self.say(f"form.{key}"), (room.left + left + 2, room.top + 20), DETAIL)
        y = room.top + 40
        for place in range(min(len(attacks), MOST_ATTACKS)):
            self._draw_attack(surface, Rect(room.left, y, room.width, 30), place)
            y += 38
        if len(attacks) < MOST_ATTACKS:
            add = Button(Rect(room.left, y, 208, 30), self.say("form.add.attacks"), "plus")
            self.button("add attacks", add, partial(self._pick, "attacks", character.weapon_names, self._add_attack))
        y = draw_heading(surface, self.say("form.extras"), (room.left, room.top + 166), room.width).bottom + 8
        width = (room.width + 6) // len(_EXTRAS)
        for place, (key, (icon, names)) in enumerate(_EXTRAS.items()):
            button = Button(Rect(room.left + place * width, y, width - 6, 34), self.say(f"form.add.{key}"), icon)
            take = self._sheet.add_spell if key == "spells" else self._sheet.listed(key).append
            self.button(f"add {key}", button, partial(self._pick, key, names, take))
        y += 42
        if self._sheet.listed("spells"):
            self._draw_casting(surface, Rect(room.left, y, room.width, 30))
            y += 38
        self._draw_extras(surface, Rect(room.left, y, room.width, room.bottom - 54 - y))
        keep = Button(Rect(room.right - 280, room.bottom - 44, 280, 44), self.say("form.keep"), "save", primary=True)
        self.button("keep", keep, self._keep, "ctrl s", "ctrl return")

    def _draw_attack(self, surface: Surface, rect: Rect, place: int) -> None:
        attacks, entry = self._sheet.listed("attacks"), self._damages[place]
        draw_icon(
            surface, "ranged-attack" if attacks[place].get("ranged") else "attack", (rect.left + 11, rect.centery), 18
        )
        name, at = self.words.label(attacks[place]["name"]), (rect.left + 28, rect.centery)
        draw_text(surface, name, at, _LABEL, anchor="midleft", width=184, lines=1)
        self._draw_figure(surface, Rect(rect.left + 218, rect.top, 118, rect.height), bonus("attacks", place, "bonus"))

        def nudge(step: int) -> None:
            self._damages[place] = Entry(character.raised(entry.text, step))

        def remove() -> None:
            del attacks[place], self._damages[place]

        box = self._draw_nudges(surface, f"damage {place}", Rect(rect.left + 346, rect.top, 160, rect.height), nudge)
        self.field(f"damage {place}", box, entry, "1d8+3")
        cross = Button(Rect(rect.right - 30, rect.top, 30, rect.height), icon="cross")
        self.button(f"remove attack {place}", cross, remove, tip=self.say("skirmish.remove"))

    def _add_attack(self, name: str) -> None:
        self._sheet.add_attack(name)
        self._damages.append(Entry(self._sheet.listed("attacks")[-1]["damage"]))

    def _draw_casting(self, surface: Surface, rect: Rect) -> None:
        casting = self._sheet.table.setdefault("casting", {})
        self._draw_line(surface, Rect(rect.topleft, (290, rect.height)), self.say("form.caster_level"), _CASTER_LEVEL)
        labels = {key: self.say(f"card.{key}") for key in ("int", "wis", "cha")}
        row = Rect(rect.right - 230, rect.top, 230, rect.height)
        self.choices("casting", row, labels, casting.get("ability", "cha"), lambda key: casting.update(ability=key))

    def _draw_extras(self, surface: Surface, room: Rect) -> None:
        entries = [(key, place) for key in _EXTRAS for place in range(len(self._sheet.listed(key)))]
        if not entries:
            draw_text(
                surface,
                self.say("form.no-extras"),
                room.move(2, 4).topleft,
                Style(14, MUTED, "italic"),
                width=room.width,
            )

        def draw_row(row: int, rect: Rect) -> None:
            key, place = entries[row]
            entry = self._sheet.listed(key)[place]
            table = entry if isinstance(entry, dict) else {"name": entry}
            name = next(str(table[field]) for field in ("spell", "name", "like") if field in table)
            draw_icon(surface, _EXTRAS[key][0], (rect.left + 11, rect.centery), 18, SECONDARY)
            draw_text(
                surface,
                self.words.label(name),
                (rect.left + 28, rect.centery),
                _LABEL,
                anchor="midleft",
                width=290,
                lines=1,
            )
            if "uses" in table:
                draw_text(surface, self.say("form.uses"), (rect.right - 164, rect.centery), DETAIL, anchor="midright")
                self._draw_figure(
                    surface, Rect(rect.right - 156, rect.top + 2, 118, 28), Figure((key, place, "uses"), 1, 99, 1)
                )
            cross = Button(Rect(rect.right - 30, rect.top + 2, 30, 28), icon="cross")
            self.button(
                f"remove {key} {place}",
                cross,
                partial(self._sheet.listed(key).pop, place),
                tip=self.say("skirmish.remove"),
            )

        self._list.set_rows([32] * len(entries))
        self.rows("extras", self._list, room, draw_row)

    def _pick(self, key: str, names: Callable[[], Sequence[str]], take: Callable[[str], object]) -> None:
        options = [Option(self.words.label(name), partial(take, name)) for name in names()]
        self.prompt = Prompt(self.say(f"form.add.{key}"), sorted(options, key=lambda option: folded(option.label)))
