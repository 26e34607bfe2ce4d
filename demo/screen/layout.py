"""Where each part of the screen goes."""

from typing import NamedTuple

from pygame import Rect

SMALLEST = (1280, 720)
"""A smaller window shows a scaled-down picture of this size."""

_TOP, _SIDE, _BAR, _LEGEND, _GAP = 66, 302, 98, 256, 10


class Layout(NamedTuple):
    top: Rect
    field: Rect
    log: Rect
    legend: Rect
    bar: Rect

    @classmethod
    def of(cls, size: tuple[int, int]) -> "Layout":
        width, height = size
        bar = Rect(_GAP, height - _BAR - 8, width - 2 * _GAP, _BAR)
        legend = Rect(width - _SIDE - _GAP, bar.top - _GAP - _LEGEND, _SIDE, _LEGEND)
        log = Rect(legend.left, _TOP, _SIDE, legend.top - _GAP - _TOP)
        field = Rect(8, _TOP + 4, log.left - 16, bar.top - _TOP - 8)
        return cls(Rect(0, 0, width, _TOP), field, log, legend, bar)
