"""Which control the keyboard is on. Tab goes from group to group, and the arrows to whatever lies that way."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from ..widgets import clipped
from ..widgets.controls import ARROWS
from ..widgets.palette import WHITE


class Stop(NamedTuple):
    name: str
    rect: Rect
    press: Callable[[], object]
    group: str = ""
    arrive: Callable[[], object] | None = None
    """Called when the keyboard comes to it."""
    keys: Mapping[str, Callable[[], object]] = {}
    """Those that it takes for itself while it has the focus."""
    within: Rect | None = None
    """The window of the list that it scrolls in."""
    leads: bool = False
    """Whether Tab enters its group here."""


class Focus:
    def __init__(self) -> None:
        self.name = ""
        self.by_keys = False
        self.stops: list[Stop] = []
        self._last_place, self._last_group = Rect(0, 0, 0, 0), ""

    @property
    def stop(self) -> Stop | None:
        return next((stop for stop in self.stops if stop.name == self.name), None)

    def press(self, key: str) -> bool:
        """Whether the key was one of its own."""
        if (stop := self.stop) is None:
            return False
        if key in stop.keys:
            stop.keys[key]()
        elif key in ("return", "space"):
            stop.press()
        elif key in ("tab", "shift tab"):
            self._go(self._next_group(stop, 1 if key == "tab" else -1))
        elif key in ARROWS:
            self._go(self._toward(stop, *ARROWS[key]))
        else:
            return False
        self.by_keys = True
        return True

    def draw(self, surface: Surface) -> None:
        """Call it last in a frame. If what had the focus is gone, the nearest control takes it."""
        if self.stop is None and self.stops:
            here = pygame.Vector2(self._last_place.center)
            kin = [stop for stop in self.stops if stop.group and stop.group == self._last_group]
            nearest = min(kin or self.stops, key=lambda stop: here.distance_to(stop.rect.center))
            self.name = (nearest if self.name else self.stops[0]).name
        if stop := self.stop:
            self._last_place, self._last_group = stop.rect, stop.group
            if self.by_keys:
                with clipped(surface, (stop.within or stop.rect).inflate(6, 6)):
                    pygame.draw.rect(surface, WHITE, stop.rect.inflate(6, 6), 2, border_radius=9)

    def _go(self, stop: Stop | None) -> None:
        if stop is not None:
            self.name = stop.name
            if stop.arrive:
                stop.arrive()

    def _next_group(self, stop: Stop, step: int) -> Stop:
        groups: dict[str, list[Stop]] = {}
        for each in self.stops:
            groups.setdefault(each.group or each.name, []).append(each)
        names = list(groups)
        members = groups[names[(names.index(stop.group or stop.name) + step) % len(names)]]
        return next((each for each in members if each.leads), members[0])

    def _toward(self, stop: Stop, dx: int, dy: int) -> Stop | None:
        ranked = []
        for place, other in enumerate(self.stops):
            (along, across), (other_along, other_across) = _spans(stop.rect, dx, dy), _spans(other.rect, dx, dy)
            ahead = other_along[0] - along[1]
            aside = max(other_across[0] - across[1], across[0] - other_across[1], -1) + 1
            same_list = stop.within is not None and other.within == stop.within
            is_hidden = other.within is not None and not same_list and not other.within.colliderect(other.rect)
            if ahead >= -2 and not is_hidden:
                drift = abs(other_across[0] - across[0]) / 100
                # A list is gone through to its end before anything that lies beyond its window.
                ranked.append(
                    (not (same_list and (dy or not aside)), ahead + 3 * aside + 40 * bool(aside) + drift, place)
                )
        return self.stops[min(ranked)[2]] if ranked else None


def _spans(rect: Rect, dx: int, dy: int) -> tuple[list[int], tuple[int, int]]:
    """Its extent along a direction, and across it."""
    horizontal, vertical = (rect.left, rect.right), (rect.top, rect.bottom)
    along, across = (horizontal, vertical) if dx else (vertical, horizontal)
    return sorted(end * (dx + dy) for end in along), across
