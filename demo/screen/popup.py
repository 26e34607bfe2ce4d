"""A menu, drawn above the button that opened it."""

from functools import partial

from pygame import Rect, Surface

from ...components.turns import Action
from ..game.entries import Entry, Menu
from ..game.offers import has_a_chance
from ..game.orders import Orders
from ..widgets import (
    DETAIL,
    TITLE,
    Pixel,
    ScrollList,
    Style,
    draw_box,
    draw_icon,
    draw_key,
    draw_panel,
    draw_text,
    render_text,
)
from ..widgets.controls import Controls
from ..widgets.palette import FOE, GOLD, GROUND, MUTED, SECONDARY, TEXT, mix
from .action_cards import offer_chance, offer_note
from .layout import Layout

_WIDTH, _ROW, _HEAD, _FOOT = 440, 32, 34, 40
_WIDE = 540  # for a menu with a lead or with long details
_LONG_DETAIL = 20  # characters
_KEYS = "1234567890"
_LEAD_STYLE = Style(14, TEXT)


class Popup:
    def __init__(self, orders: Orders) -> None:
        self._orders = orders
        self.menu: Menu | None = None
        self._button = Rect(0, 0, 0, 0)
        self._list = ScrollList(Rect(0, 0, 0, 0))
        self._row = 0

    def show(self, menu: Menu | None, button: Rect | None = None) -> None:
        if menu and (self.menu is None or menu.title != self.menu.title):
            self._row, self._list = 0, ScrollList(self._list.rect)
        self.menu, self._button = menu, button or self._button
        self._list.set_rows([_ROW] * len(menu.entries if menu else ()))

    def point_at(self, pixel: Pixel) -> None:
        if self.menu and (row := self._list.row_at(pixel)) is not None:
            self._row = row

    def scroll(self, pixels: int) -> None:
        self._list.scroll(pixels)

    def draw(self, surface: Surface, controls: Controls) -> None:
        if (menu := self.menu) is None:
            return
        lead = render_text(menu.lead, _LEAD_STYLE, _WIDE - 28, 3)
        head = _HEAD + (lead.get_height() + 2 if menu.lead else 0)
        width = _WIDE if menu.lead or any(len(entry.detail) > _LONG_DETAIL for entry in menu.entries) else _WIDTH
        rows = min(len(menu.entries), (self._button.top - 146 - head) // _ROW)
        rect = Rect(0, 0, width, rows * _ROW + head + _FOOT + 20)
        rect.midbottom = (
            min(self._button.centerx, Layout.of(surface.get_size()).field.right - width // 2),
            self._button.top - 18,
        )
        room = draw_panel(surface, rect)
        controls.clear()
        controls.add("close", surface.get_rect(), partial(self.show, None), "escape")
        controls.add("menu", rect, lambda: None)
        draw_text(surface, menu.title, room.topleft, TITLE, width=room.width, lines=1)
        surface.blit(lead, (room.left, room.top + _HEAD - 4))
        self._list.rect = Rect(room.left - 4, room.top + head, room.width + 14, rows * _ROW)
        weighed = self._weighed(menu.entries[self._row]) if menu.entries else None
        self._list.draw(surface, partial(self._draw_row, surface, controls, menu))
        for row, key in enumerate(_KEYS[: len(menu.entries)]):
            controls.key(partial(self._choose, menu, row), key)
        if menu.entries:
            controls.key(partial(self._choose, menu, self._row), "return")
            controls.key(partial(self._move, -1), "up")
            controls.key(partial(self._move, 1), "down")
            controls.key(partial(self._move, -min(rows, self._row)), "page up")
            controls.key(partial(self._move, min(rows, len(menu.entries) - 1 - self._row)), "page down")
        keys = self._orders.words("menu.keys" if rows == len(menu.entries) else "menu.long", count=len(menu.entries))
        refusal = menu.entries[self._row].refusal if menu.entries else self._orders.words("menu.empty")
        note, style = (refusal, DETAIL._replace(color=FOE)) if refusal else (keys, DETAIL)
        if not refusal and menu.entries[self._row].note:
            note, style = menu.entries[self._row].note, DETAIL._replace(color=TEXT)
        if weighed and not refusal:
            note, style = weighed[1], DETAIL._replace(color=GOLD)
        draw_text(surface, note, (room.left, room.bottom - 16), style, anchor="midleft", width=room.width, lines=2)

    def _weighed(self, entry: Entry) -> tuple[str, str] | None:
        """The chance of the attack that a row orders, and a note on it, once they have been worked out."""
        orders, choose = self._orders, entry.choose
        if not isinstance(choose, partial) or choose.func != orders.give or entry.refusal:
            return None
        action: Action = choose.args[0]
        if not has_a_chance(orders.match.scene, action):
            return None
        return orders.advice.soon(("row", action), partial(self._weigh, action), haste=1)

    def _weigh(self, action: Action) -> tuple[str, str]:
        facts = self._orders.match.scene, self._orders.words, action, self._orders.advice.forecast(action).odds
        return offer_chance(*facts), offer_note(*facts)

    def _draw_row(self, surface: Surface, controls: Controls, menu: Menu, row: int, rect: Rect) -> None:
        entry = menu.entries[row]
        controls.add(entry.label, rect.clip(self._list.rect), partial(self._choose, menu, row))
        if row == self._row:
            draw_box(surface, rect, mix(GROUND, GOLD, 0.2), mix(GROUND, GOLD, 0.7))
        if row < len(_KEYS):
            draw_key(surface, _KEYS[row], (rect.left + 7, rect.centery), "midleft")
        icon, ink = ("not-applied", MUTED) if entry.refusal else (entry.icon, TEXT)
        draw_icon(surface, icon, (rect.left + 42, rect.centery), 20, MUTED if entry.refusal else GOLD)
        at, style = (rect.right - 8, rect.centery), Style(14, SECONDARY)
        if weighed := self._weighed(entry):
            shown = draw_text(surface, weighed[0], at, Style(15, GOLD, "semibold"), anchor="midright")
            at = shown.left - 10, rect.centery
        detail = draw_text(surface, entry.detail, at, style, anchor="midright", width=170 if weighed else 250, lines=1)
        at, style = (rect.left + 60, rect.centery), Style(15, ink, "italic" if entry.refusal else "semibold")
        draw_text(surface, entry.label, at, style, anchor="midleft", width=detail.left - at[0] - 6, lines=1)

    def _move(self, rows: int) -> None:
        self._row = (self._row + rows) % len(self._list)
        self._list.reveal(self._row)

    def _choose(self, menu: Menu, row: int) -> None:
        self._row, entry = row, menu.entries[row]
        if not entry.refusal:
            self.show(entry.choose())
