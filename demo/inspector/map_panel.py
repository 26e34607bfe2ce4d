"""The board with its rulers and overlay switches, and all that the mouse does on it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect, Surface

from ...engine.geometry import Cell
from ...systems.why import Line
from .. import board
from ..board import Board, Camera
from ..game.scene import Scene, center_of
from ..widgets import Pixel, Style, clipped, draw_box, draw_chip, draw_heading, draw_panel, draw_text
from ..widgets.palette import CLEAR, GOLD, GROUND, LINE, MUTED, RAISED, SECONDARY, TEXT, WHITE, mix
from .desk import Desk
from .layers import NAMES, Layers
from .tableau import draw_figures, draw_ground, scene_in, without_margins
from .tabs.sandbox import SandboxTab

_RULER, _SWITCHES, _COLUMNS = 22, 112, 4
_CELLS = (26, 32, 48)  # few, because the floor is baked again for each
_CROWD = 40  # past this many creatures, only those on screen are looked at


class MapPanel:
    def __init__(self, desk: Desk, sandbox: SandboxTab) -> None:
        self._desk, self._sandbox, self._board = desk, sandbox, Board()
        self.layers = Layers(desk)
        self.camera = Camera.fit(Rect(0, 0, 100, 100), (1, 1))
        self._followed: object = None
        self._zoomed_by_hand = False
        self._stroke: dict[Cell, None] | None = None
        self._carried: tuple[int, Cell] | None = None
        """A creature being dragged, and the square by which it is held."""

    @property
    def scene(self) -> Scene:
        study = self._desk.study
        within = self.camera.shown if len(study.present) > _CROWD else None

        def made() -> Scene:
            return scene_in(
                study.timeline.at(study.event, viewer=study.viewer) if study.viewer else study.moment, within
            )

        return study.kept(("scene", study.viewer, within and tuple(within)), made)

    def draw(self, surface: Surface, rect: Rect, line: Line | None) -> None:
        desk, room = self._desk, draw_panel(surface, rect)
        self._aim_camera(Rect(rect.x + _RULER + 2, rect.y + _RULER, rect.w - _RULER - 6, rect.h - _RULER - _SWITCHES))
        camera, scene, mouse = self.camera, self.scene, desk.controls.mouse
        pointed = None if desk.prompt else camera.cell_at(mouse)
        draw_ground(surface, desk, self._board, camera, scene)
        self.layers.draw_under(surface, camera, pointed, pointed and camera.corner_at(mouse))
        if pointed:
            board.draw_cells(
                surface, camera, self._stroke or [pointed], GOLD if self._stroke or self._carried else WHITE
            )
        draw_figures(surface, desk, camera, scene)
        self.layers.draw_rays(surface, camera, line or self.layers.line())
        self._draw_names(surface, scene)
        if pointed:
            words = " · ".join([f"{pointed[0]}, {pointed[1]}", *self.layers.words_for(pointed)])
            with clipped(surface, camera.viewport):
                draw_chip(surface, words, camera.viewport.move(-6, 6).topright, anchor="topright")
        for keys, notches in ((("+", "="), 1), (("-",), -1)):
            desk.controls.key(partial(self.zoom, notches), *keys)
        if "coordinates" in self.layers.on:
            self._draw_rulers(surface, scene)
        self._draw_switches(surface, Rect(room.left, rect.bottom - _SWITCHES + 8, room.width, _SWITCHES - 16))

    def _aim_camera(self, viewport: Rect) -> None:
        """Bring the two creatures into view when they change or move. Meanwhile the person may look elsewhere."""
        study, grid = self._desk.study, self._desk.study.moment.grid
        if (self.camera.viewport, self.camera.map_size) != (viewport, (grid.width, grid.height)):
            self.camera, self._followed = Camera.fit(viewport, (grid.width, grid.height), _CELLS[1]), None
        places = [_cell_of(study.moment.position(each)) for each in (study.creature, study.other) if each is not None]
        if places and places != self._followed and not self._carried and self._desk.tab != "sandbox":
            self._frame(places[0], places[-1])
            self._followed = places

    def _frame(self, first: Cell, second: Cell) -> None:
        camera, view = self.camera, self.camera.viewport
        across, down = (abs(b - a) + 3 for a, b in zip(first, second, strict=True))
        if not self._zoomed_by_hand:
            room = min(view.width // across, view.height // down)
            whole = Camera.fit(view, camera.map_size).cell_size
            camera = replace(camera, cell_size=max(whole, *(size for size in _CELLS if size <= room), _CELLS[0]))
        if camera != self.camera or not all(view.contains(camera.rect_of(c).inflate(40, 60)) for c in (first, second)):
            fits = (across - 2) * camera.cell_size <= view.width and (down - 2) * camera.cell_size <= view.height
            x, y = ((a + (b if fits else a) + 1) / 2 for a, b in zip(first, second, strict=True))
            self.camera = without_margins(camera.centered_on((x, y)))

    def zoom(self, notches: int, around: Pixel | None = None) -> None:
        self.camera, self._zoomed_by_hand = self.camera.zoomed(notches, around), True

    def _draw_names(self, surface: Surface, scene: Scene) -> None:
        desk, study = self._desk, self._desk.study
        pair = [scene.figures[each] for each in (study.creature, study.other) if each in scene.figures]
        for figure in pair:
            text = desk.name(figure.id) if figure.hp is not None else "?"
            if figure.at[2]:
                text += f" · {desk.words.height(figure.at[2])}"
            is_lower = len(pair) == 2 and figure is max(pair, key=lambda each: each.at[1])
            y = figure.at[1] + figure.space + 30 / self.camera.cell_size if is_lower else figure.at[1]
            board.draw_label(surface, self.camera, text, (center_of(figure)[0], y), GOLD if figure is pair[0] else TEXT)

    def _draw_rulers(self, surface: Surface, scene: Scene) -> None:
        camera, study, view = self.camera, self._desk.study, self.camera.viewport
        marked = [scene.figures[each].at for each in (study.creature, study.other) if each in scene.figures]
        shown, every = camera.shown, 24 // camera.cell_size + 1
        for axis, numbers in enumerate((range(shown.left, shown.right), range(shown.top, shown.bottom))):
            for number in (number for number in numbers if number % every == 0):
                x, y = camera.rect_of((number, number)).center
                if view.collidepoint((x, view.top) if axis == 0 else (view.left, y)):
                    at = (x, view.top - _RULER // 2 + 1) if axis == 0 else (view.left - _RULER // 2, y)
                    color = GOLD if any(place[axis] == number for place in marked) else MUTED
                    draw_text(surface, str(number), at, Style(12, color, "semibold"), anchor="center")

    def _draw_switches(self, surface: Surface, room: Rect) -> None:
        desk, width = self._desk, room.width // _COLUMNS
        draw_heading(surface, desk.say("layer.title"), room.topleft, room.width)
        for number, name in enumerate(NAMES):
            cell = Rect(room.left + width * (number % _COLUMNS), room.top + 20 + 26 * (number // _COLUMNS), width, 24)
            is_on, track = name in self.layers.on, Rect(cell.left, cell.top + 4, 28, 16)
            draw_box(surface, track, mix(GROUND, CLEAR, 0.45) if is_on else RAISED, CLEAR if is_on else LINE, radius=8)
            pygame.draw.aacircle(
                surface, TEXT if is_on else MUTED, (track.left + (20 if is_on else 8), track.centery), 5
            )
            style, at = Style(14 if width > 125 else 12, TEXT if is_on else SECONDARY), (track.right + 6, cell.centery)
            draw_text(surface, self.layers.label(name), at, style, anchor="midleft", width=width - 36, lines=1)
            desk.controls.add(f"layer {name}", cell, partial(self.layers.toggle, name))

    def press(self, pixel: Pixel, *, for_the_other: bool) -> None:
        study, cell = self._desk.study, self.camera.cell_at(pixel)
        if cell is None:
            return
        figure, editing = self.scene.figure_at(cell), self._desk.tab == "sandbox" and not for_the_other
        if editing and self._sandbox.brush:
            self._stroke = {cell: None}
        elif figure:
            (study.choose_other if for_the_other else study.choose)(figure.id)
            self._carried = (figure.id, cell) if editing else None

    def drag(self, pixel: Pixel) -> None:
        if self._stroke and (cell := self.camera.cell_at(pixel)):
            self._stroke.update(dict.fromkeys(_between(next(reversed(self._stroke)), cell)))
            self._stroke[cell] = self._stroke.pop(cell)  # the next leg starts here

    def release(self, pixel: Pixel) -> None:
        stroke, carried, cell = self._stroke, self._carried, self.camera.cell_at(pixel)
        self._stroke = self._carried = None
        if stroke and self._sandbox.brush:
            self._sandbox.paint(stroke)
        elif carried and cell and cell != carried[1] and carried[0] in self._desk.study.present:
            (x, y), (from_x, from_y) = self._desk.study.moment.position(carried[0])[:2], carried[1]
            self._sandbox.move(carried[0], (x + cell[0] - from_x, y + cell[1] - from_y))


def _cell_of(at: tuple[int, ...]) -> Cell:
    return at[0], at[1]


def _between(start: Cell, end: Cell) -> Iterator[Cell]:
    """The pointer skips squares when it moves fast."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    for step in range(steps + 1):
        yield round(start[0] + (end[0] - start[0]) * step / steps), round(start[1] + (end[1] - start[1]) * step / steps)
