"""A scrolling list that knows only the heights of its rows."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from pygame import Rect, Surface

from .art import Pixel
from .boxes import draw_box
from .palette import LINE, MUTED, mix

_GUTTER = 10


@contextmanager
def clipped(surface: Surface, rect: Rect) -> Iterator[None]:
    """Keep the drawing of a `with` block inside a rectangle."""
    before = surface.get_clip()
    surface.set_clip(rect.clip(before))
    try:
        yield
    finally:
        surface.set_clip(before)


class ScrollList:
    """Rows of any height in a window. With `follow`, it stays at the end until the reader scrolls away."""

    def __init__(self, rect: Rect, follow: bool = False) -> None:
        self.rect = rect
        self._follow = follow
        self._tops = [0]
        self._offset = 0
        self._at_end = follow

    def __len__(self) -> int:
        return len(self._tops) - 1

    @property
    def row_width(self) -> int:
        """The width left for a row beside the scroll bar."""
        return self.rect.width - _GUTTER

    @property
    def offset(self) -> int:
        """How many pixels have scrolled past the top."""
        return self._overflow if self._at_end else min(self._offset, self._overflow)

    def append(self, height: int) -> None:
        """Add a row at the end."""
        self._tops.append(self._tops[-1] + height)

    def set_rows(self, heights: Iterable[int]) -> None:
        """Replace every row, keeping the reader's place."""
        self._tops = [0]
        for height in heights:
            self.append(height)

    def scroll(self, pixels: int) -> None:
        """Scroll down, or up if negative."""
        self._offset = min(max(self.offset + pixels, 0), self._overflow)
        self._at_end = self._follow and self._offset == self._overflow

    def to_top(self) -> None:
        self.scroll(-self.offset)

    def reveal(self, row: int) -> None:
        """Scroll just enough to show a row."""
        wanted = min(max(self.offset, self._tops[row + 1] - self.rect.height), self._tops[row])
        self.scroll(wanted - self.offset)

    def row_at(self, pixel: Pixel) -> int | None:
        """The row under a point of the screen."""
        row = bisect_right(self._tops, pixel[1] - self.rect.top + self.offset) - 1
        return row if self.rect.collidepoint(pixel) and row < len(self) else None

    def draw(self, surface: Surface, draw_row: Callable[[int, Rect], object], beyond: int = 0) -> None:
        """Call `draw_row(row, rect)` for the visible rows, and `beyond` more at each end, then draw the scroll bar."""
        rect, offset, tops = self.rect, self.offset, self._tops
        first, end = bisect_right(tops, offset) - 1, min(bisect_left(tops, offset + rect.height), len(self))
        with clipped(surface, rect):
            for row in range(max(first - beyond, 0), min(end + beyond, len(self))):
                draw_row(row, Rect(rect.left, rect.top + tops[row] - offset, self.row_width, tops[row + 1] - tops[row]))
            if self._overflow:
                length = max(rect.height * rect.height // tops[-1], 24)
                top = rect.top + (rect.height - length) * offset // self._overflow
                color = mix(LINE, MUTED, 0.4)
                draw_box(surface, Rect(rect.right - 4, top, 4, length), color, color, radius=2)

    @property
    def _overflow(self) -> int:
        return max(self._tops[-1] - self.rect.height, 0)
