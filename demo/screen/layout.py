"""Where each part of the screen goes."""

from typing import NamedTuple

from pygame import Rect

SMALLEST = (1280, 720)
"""A smaller window shows a scaled-down picture of this size."""

SIDE = 302
"""The width of the column on the right."""
_TOP, _BAR, _GAP = 70, 98, 10
_LEAST_LOG = 110


class Layout(NamedTuple):
    top: Rect
    settings: Rect
    field: Rect
    hint: Rect
    log: Rect
    legend: Rect
    bar: Rect

    @classmethod
    def of(cls, size: tuple[int, int], legend_height: int = 160, hint_height: int = 0) -> "Layout":
        width, height = size
        bar = Rect(_GAP, height - _BAR - 8, width - 2 * _GAP, _BAR)
        legend = Rect(width - SIDE - _GAP, bar.top - _GAP - legend_height, SIDE, legend_height)
        hint = Rect(legend.left, _TOP - 4, SIDE, hint_height)
        top = min(hint.bottom + (_GAP if hint_height else 0), legend.top - _GAP - _LEAST_LOG)
        log = Rect(legend.left, top, SIDE, legend.top - _GAP - top)
        field = Rect(8, _TOP, log.left - 16, bar.top - _TOP - 4)
        return cls(Rect(0, 0, field.right, _TOP), Rect(log.left, 17, SIDE, 34), field, hint, log, legend, bar)

    def margins(self) -> list[Rect]:
        """All that lies outside the field."""
        field, width, height = self.field, self.bar.right + _GAP, self.bar.bottom + 8
        return [
            Rect(0, field.top, field.left, field.height),
            Rect(field.right, 0, width - field.right, field.bottom),
            Rect(0, field.bottom, width, height - field.bottom),
        ]
