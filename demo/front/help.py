"""How to play: the rules in brief, every control, and what can be done outside a fight."""

from functools import partial

from pygame import Rect, Surface

from ...formats.messages import catalogue
from ..page import Page
from ..settings import Settings
from ..widgets import Button, ScrollList, Style, draw_box, draw_icon, draw_panel, draw_text, render_text
from ..widgets.palette import ALLY, CLEAR, FOE, GAZE, GOLD, GROUND, LINE, PANEL, SECONDARY, SPELL, TEXT, mix
from .page import GAP, FrontPage

_TOPICS = {"turn": "end-turn", "controls": "keyboard", "dangers": "eye-open", "own": "die"}
_CARDS = {
    "turn": {
        "actions": ("move", ALLY),
        "attacks": ("attack", TEXT),
        "openings": ("warn", FOE),
        "position": ("total-defense", CLEAR),
        "spells": ("cast", SPELL),
        "odds": ("die", GOLD),
        "wounds": ("dying", FOE),
        "why": ("find", TEXT),
    },
    "dangers": {
        "gaze": ("eye-open", GAZE),
        "reduction": ("strike", FOE),
        "regeneration": ("heal", CLEAR),
        "unseen": ("invisible", TEXT),
        "planes": ("ethereal", ALLY),
        "afflictions": ("poisoned", CLEAR),
        "areas": ("breath", SPELL),
        "antimagic": ("antimagic", GOLD),
    },
    "own": {
        "skirmish": ("die", GOLD),
        "creatures": ("paste", TEXT),
        "party": ("pencil", ALLY),
        "maps": ("map", CLEAR),
        "difficulty": ("scales", SPELL),
        "saves": ("save", TEXT),
        "keyboard": ("keyboard", TEXT),
        "terminal": ("right", SECONDARY),
    },
}
_WIDTH, _CONTROL_ROW = 1248, 30
_BODY = Style(15, mix(SECONDARY, TEXT, 0.5))


class HelpPage(FrontPage):
    def __init__(self, settings: Settings, back: Page) -> None:
        super().__init__(settings, back)
        self._topic = "turn"
        self._list = ScrollList(Rect(0, 0, 0, 0))

    def lay_out(self, surface: Surface) -> None:
        room = self.header(self.words("help.title"), self.say("help.lead"))
        room = Rect(0, 0, _WIDTH, min(room.height, 760)).move_to(center=room.center)
        width = (room.width + GAP) // len(_TOPICS)
        for place, (topic, icon) in enumerate(_TOPICS.items()):
            rect, key = Rect(room.left + place * width, room.top, width - GAP, 42), str(place + 1)
            tab = Button(rect, self.say(f"help.{topic}.title"), icon, key, selected=topic == self._topic)
            show = partial(self._show, topic)
            scrolling = {name: partial(self._list.scroll, 60 * step) for name, step in (("up", -1), ("down", 1))}
            tab.draw(surface, self.target(topic, rect, show, arrive=show, keys=scrolling))
            self.controls.key(show, key)
        inside = draw_panel(surface, Rect(room.left, room.top + 52, room.width, room.height - 52)).inflate(-16, -12)
        (self._draw_controls if self._topic == "controls" else self._draw_cards)(surface, inside)

    def _show(self, topic: str) -> None:
        self._topic = self.focus.name = topic
        self._list = ScrollList(self._list.rect)

    def _draw_controls(self, surface: Surface, room: Rect) -> None:
        keys = (key for key in catalogue("en") if key.startswith("game.help.") and key.endswith(".how"))
        topics = [key.removeprefix("game.").removesuffix(".how") for key in keys]

        def draw_row(row: int, rect: Rect) -> None:
            if row % 2 == 0:
                surface.fill(mix(PANEL, LINE, 0.2), rect)
            how, what = self.words(f"{topics[row]}.how"), self.words(f"{topics[row]}.what")
            draw_text(surface, how, (rect.left + 330, rect.centery), Style(16, GOLD, "semibold"), anchor="midright")
            at = rect.left + 354, rect.centery
            draw_text(surface, what, at, Style(16), anchor="midleft", width=rect.width - 364, lines=1)

        self._list.set_rows([max(room.height // len(topics), _CONTROL_ROW)] * len(topics))
        self.rows("text", self._list, room, draw_row)

    def _draw_cards(self, surface: Surface, room: Rect) -> None:
        cards, width = list(_CARDS[self._topic].items()), room.width // 2
        texts = [render_text(self.say(f"help.{self._topic}.{name}.text"), _BODY, width - 96) for name, _ in cards]

        def draw_row(row: int, rect: Rect) -> None:
            for place in (2 * row, 2 * row + 1):
                (name, (icon, color)), left = cards[place], rect.left + place % 2 * width
                plate = Rect(left + 4, rect.top + 10, 52, 52)
                draw_box(surface, plate, mix(GROUND, color, 0.16), mix(GROUND, color, 0.55), foot=GROUND, radius=10)
                draw_icon(surface, icon, plate.center, 30, color)
                title = self.say(f"help.{self._topic}.{name}.title")
                draw_text(surface, title, (left + 70, rect.top + 6), Style(19, TEXT, "serif"))
                surface.blit(texts[place], (left + 70, rect.top + 32))

        pairs = list(zip(texts[::2], texts[1::2], strict=True))
        self._list.set_rows(max(a.height + 46, b.height + 46, room.height // len(pairs)) for a, b in pairs)
        self.rows("text", self._list, room, draw_row)
