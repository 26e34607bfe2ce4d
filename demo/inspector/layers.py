"""The overlays: which are on, and how each is drawn. What they show comes from the rules."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Literal, cast

import pygame
from pygame import Surface

from ...components.magic import Aim, Area
from ...engine.geometry import Cell
from ...errors import StonegazeError
from ...systems.actions import Cast, UseItem
from ...systems.overlays import OF_THE_MAP, Overlay
from ...systems.views import Footprint
from ...systems.why import Line
from .. import board
from ..board import Camera
from ..game.aims import point_of_origin
from ..widgets import Color, Option, Style, clipped, draw_chip, draw_icon, draw_text
from ..widgets.palette import ALLY, CLEAR, FOE, GROUND, SECONDARY, SPELL, TEXT, mix
from .desk import Desk

NAMES = (
    "rays", "gaze", "light", "coordinates", "effect", "cover", "threat", "path", "sense", "template", "antimagic",
    "ethereal",
)  # fmt: skip
_SENSES: tuple[Overlay, ...] = ("sight", "darkvision", "low-light", "blindsight", "blindsense", "tremorsense", "scent")
_SHAPES: tuple[Literal["cone", "line", "emanation", "aura"], ...] = ("cone", "line", "emanation", "aura")
_SIZES = (1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24)
_LOOKS: dict[str, tuple[Color, str]] = {
    "effect": (CLEAR, ""),
    "cover": (SPELL, "total-defense"),
    "threat": (FOE, "attack"),
    "antimagic": (SECONDARY, "antimagic"),
    "ethereal": (ALLY, "ethereal"),
    "sense": (mix(ALLY, TEXT, 0.5), "dot"),
}
_SHADE = {"shadowy": (90, "dusk"), "moonlight": (90, "moon"), "dark": (170, "dark")}


class Layers:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.on = {"rays", "gaze", "light", "coordinates"}
        self.sense: Overlay = "sight"
        self.area: Area | None = None
        """A template to aim with the pointer. With none, the current command's own is shown."""

    def label(self, name: str) -> str:
        return self._desk.say(f"sense.{self.sense}" if name == "sense" and name in self.on else f"layer.{name}")

    def toggle(self, name: str) -> None:
        desk = self._desk
        if name in self.on or name not in ("sense", "template"):
            self.on ^= {name}
        elif name == "sense":
            desk.ask(desk.say("layer.sense"), (Option(desk.say(f"sense.{s}"), partial(self._use, s)) for s in _SENSES))
        else:
            areas = (Area(shape, size) for shape in _SHAPES for size in _SIZES)
            options = [Option(self._area_name(area), partial(self._aim, area)) for area in areas]
            own = Option(desk.say("template.own"), partial(self._aim, None))
            desk.ask(desk.say("layer.template"), [own, *options], desk.say("template.note"))

    def _area_name(self, area: Area) -> str:
        return self._desk.say(f"template.{area.shape}", length=self._desk.words.length(area.size))

    def _use(self, sense: Overlay) -> None:
        self.sense, self.on = sense, self.on | {"sense"}

    def _aim(self, area: Area | None) -> None:
        self.area, self.on = area, self.on | {"template"}

    def marks(self, name: str) -> Mapping[Cell, str]:
        """What an overlay says of each square. The gaze may be the other creature's."""
        study, kind = self._desk.study, self.sense if name == "sense" else cast("Overlay", name)
        for creature in (study.creature, study.other)[: 2 if name == "gaze" else 1]:
            grid = study.moment.grid
            if kind in OF_THE_MAP and (creature is None or grid.width * grid.height <= 50 * 50):
                creature = None
            elif creature is None:
                continue
            if found := study.kept((kind, creature), partial(study.moment.overlay, kind, creature)):
                return found
        return {}

    def _shown(self) -> Iterator[tuple[str, Mapping[Cell, str]]]:
        for name in ("light", "effect", "sense", "antimagic", "ethereal", "gaze", "threat", "cover", "path"):
            if name in self.on and not (self._desk.moving and name in ("sense", "cover", "path")):
                yield name, self.marks(name)

    def words_for(self, cell: Cell) -> list[str]:
        desk = self._desk
        said = ((name, marks[cell]) for name, marks in self._shown() if cell in marks)
        return [
            desk.words.length(int(mark)) if name == "path" else desk.words.get(f"inspector.mark.{mark}", mark)
            for name, mark in said
        ]

    def draw_under(self, surface: Surface, camera: Camera, pointed: Cell | None, corner: Cell | None) -> None:
        for name, marks in self._shown():
            if name == "gaze":
                board.draw_gaze(surface, camera, marks)
            elif name in _LOOKS:
                board.draw_cells(surface, camera, marks, _LOOKS[name][0])
            with clipped(surface, camera.viewport):
                shown = camera.shown
                for cell in (cell for cell in marks if shown.collidepoint(cell)):
                    _draw_mark(surface, camera.rect_of(cell), name, marks[cell])
        if footprint := self.footprint(pointed, corner):
            board.draw_spell_area(surface, camera, footprint.cells, point_of_origin(footprint), footprint.clipped)

    def footprint(self, pointed: Cell | None, corner: Cell | None) -> Footprint | None:
        study = self._desk.study
        if "template" not in self.on:
            return None
        try:
            if self.area:
                return self._aimed(self.area, pointed, corner)
            action = study.timeline.command(study.event) if study.happening else None
            if isinstance(action, Cast | UseItem):
                return study.kept("footprint", lambda: study.before_the_command.footprint(action))
        except StonegazeError:
            pass  # it cannot be aimed there
        return None

    def _aimed(self, area: Area, pointed: Cell | None, corner: Cell | None) -> Footprint | None:
        study, source = self._desk.study, self._desk.study.creature
        if area.shape == "emanation":
            aim, source = corner and Aim(at=corner), None
        elif source is None:
            return None
        elif area.shape == "cone":
            x, y = study.moment.position(source)[:2]
            aim = pointed and Aim(direction=(pointed[0] - x, pointed[1] - y))
        else:
            aim = Aim() if area.shape == "aura" else pointed and Aim(at=pointed)
        return study.kept((area, aim, source), partial(study.moment.template, area, aim, source)) if aim else None

    def line(self) -> Line:
        return "cover" if "cover" in self.on else "effect" if "effect" in self.on else "sight"

    def draw_rays(self, surface: Surface, camera: Camera, line: Line) -> None:
        desk, study = self._desk, self._desk.study
        a, b = study.creature, study.other
        if "rays" not in self.on or a is None or b is None:
            return
        rays = study.kept(("rays", a, b, line), lambda: study.moment.rays(a, b, line))
        with clipped(surface, camera.viewport):
            for ray in sorted(rays, key=lambda ray: not ray.blocker):
                start, end = (pygame.Vector2(camera.to_screen(point)) for point in (ray.start, ray.stop or ray.end))
                _draw_ray(surface, start, end, blocked=bool(ray.blocker))
            for point in {point for ray in rays for point in (ray.start, ray.end)}:
                pygame.draw.aacircle(surface, TEXT, camera.to_screen(point), 3)
            at = camera.viewport.move(6, -6).bottomleft
            for blocker, count in Counter(ray.blocker for ray in rays).most_common():
                key, color, icon = ("blocked", FOE, "cross") if blocker else (f"clear-{line}", CLEAR, "tick")
                text = desk.say(f"rays.{key}", count=count, blocker=desk.words.name(blocker or ""))
                at = draw_chip(surface, text, at, color, icon=icon, anchor="bottomleft").move(0, -4).topleft


def _draw_ray(surface: Surface, start: pygame.Vector2, end: pygame.Vector2, *, blocked: bool) -> None:
    if not blocked:
        pygame.draw.aaline(surface, CLEAR, start, end)
        return
    dashes = max(int(start.distance_to(end)) // 10, 1)
    for dash in range(min(dashes, 400)):
        pygame.draw.aaline(surface, FOE, start.lerp(end, dash / dashes), start.lerp(end, (dash + 0.6) / dashes))
    draw_icon(surface, "cross", (end.x, end.y), 16, GROUND)
    draw_icon(surface, "cross", (end.x, end.y), 12, FOE)


def _draw_mark(surface: Surface, square: pygame.Rect, layer: str, mark: str) -> None:
    size = max(square.width // 4, 8)
    if layer == "light" and mark in _SHADE:
        depth, icon = _SHADE[mark]
        surface.fill((255 - depth, 255 - depth, 275 - depth), square.clip(surface.get_clip()), pygame.BLEND_RGB_MULT)
        draw_icon(surface, icon, square.move(size, size).topleft, size, mix(SECONDARY, GROUND, 0.45))
    elif layer == "path":
        pygame.draw.aacircle(surface, GROUND, square.center, size)
        draw_text(surface, mark, square.center, Style(size + 2, mix(ALLY, TEXT, 0.4), "bold"), anchor="center")
    elif layer in _LOOKS and _LOOKS[layer][1]:
        color, icon = _LOOKS[layer]
        faint = mark in ("concealed", "soft", "presence", "direction", "shadowy")
        draw_icon(surface, icon, square.move(-size, -size).bottomright, size, mix(color, GROUND, 0.5 * faint))
