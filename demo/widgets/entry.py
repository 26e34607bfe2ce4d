"""One line of text being typed."""

from pygame import Rect, Surface

from .art import draw_icon
from .boxes import draw_box
from .fonts import Style, font
from .palette import GOLD, GROUND, LINE, MUTED
from .scrolling import clipped
from .text import draw_text

_LONGEST = 4000
_STYLE = Style(15)


class Entry:
    def __init__(self, text: str = "") -> None:
        self.text, self._caret = text, len(text)

    def type(self, text: str) -> None:
        typed = "".join(letter if letter.isprintable() else " " for letter in text[: _LONGEST - len(self.text)])
        self.text = self.text[: self._caret] + typed + self.text[self._caret :]
        self._caret += len(typed)

    def press(self, key: str) -> bool:
        """Whether the key was one for editing."""
        text, caret = self.text, self._caret
        edits = {
            "backspace": (text[: max(caret - 1, 0)] + text[caret:], caret - 1),
            "delete": (text[:caret] + text[caret + 1 :], caret),
            "ctrl backspace": (text[caret:], 0),
            "left": (text, caret - 1),
            "right": (text, caret + 1),
            "home": (text, 0),
            "end": (text, len(text)),
        }
        self.text, caret = edits.get(key, (text, caret))
        self._caret = min(max(caret, 0), len(self.text))
        return key in edits

    def draw(self, surface: Surface, rect: Rect, hint: str = "", *, focused: bool = True, icon: str = "") -> None:
        draw_box(surface, rect, GROUND, GOLD if focused else LINE)
        room = Rect(rect.left + (30 if icon else 9), rect.top, rect.width - (38 if icon else 18), rect.height)
        if icon:
            draw_icon(surface, icon, (rect.left + 16, rect.centery), 14, MUTED)
        first = max(self._caret - 200, 0)
        before = font(_STYLE.face, _STYLE.size).size(self.text[first : self._caret])[0]
        left = room.left - max(before - room.width + 2, 0)
        with clipped(surface, room):
            shown, style = (self.text[first : first + 400], _STYLE) if self.text else (hint, Style(14, MUTED, "italic"))
            draw_text(surface, shown, (left, room.centery), style, anchor="midleft", lines=1)
            if focused:
                surface.fill(GOLD, (left + before, room.centery - 8, 1, 17))
