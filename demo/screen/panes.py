"""Parts of the screen that are drawn again only when what they show has changed."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect, Surface

from ..widgets.controls import Control, Controls
from ..widgets.palette import GROUND


class _Kept(NamedTuple):
    shows: object
    image: Surface
    controls: list[Control]
    hovered: list[bool]


class Panes:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._kept: dict[str, _Kept] = {}

    def forget(self) -> None:
        self._kept.clear()

    def draw(self, surface: Surface, name: str, rect: Rect, shows: object, paint: Callable[[], object]) -> None:
        """`shows` stands for all that `paint` draws from, but for the mouse. It must keep inside `rect`."""
        controls, kept = self._controls, self._kept.get(name)
        if kept and kept.shows == (rect, shows) and kept.hovered == self._hovered(kept.controls):
            surface.blit(kept.image, rect)
            controls.listed += kept.controls
            return
        first = len(controls.listed)
        surface.fill(GROUND, rect)
        paint()
        listed = controls.listed[first:]
        self._kept[name] = _Kept((rect, shows), surface.subsurface(rect).copy(), listed, self._hovered(listed))

    def _hovered(self, listed: list[Control]) -> list[bool]:
        return [control.rect.collidepoint(self._controls.mouse) for control in listed]
