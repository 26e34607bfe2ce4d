"""Draws the map of a fight, with all that stands on it and all that is marked on it."""

from dataclasses import replace
from functools import lru_cache, partial

from pygame import Rect, Surface

from ...engine.geometry import Cell
from ...engine.geometry.walking import STEPS
from ...systems.actions import Cast, FiveFootStep, UseItem
from ...systems.lighting import Look
from ...systems.views import Footprint
from .. import board
from ..board import Board, Camera
from ..board.zones import ZONE_COLORS
from ..game.advice import Preview
from ..game.aims import Magic, hot_side, point_of_origin
from ..game.clues import points_somewhere
from ..game.orders import Orders, Spot
from ..game.playback import REMARK_SECONDS, Playback
from ..game.scene import Scene, center_of, has_fallen, is_absent
from ..game.words import Words
from ..widgets import Style, clipped, draw_box, draw_icon, render_text
from ..widgets.palette import CLEAR, FOE, GAZE, GOLD, GROUND, SPELL, TEXT, WHITE
from .field import Field
from .looks import token_of
from .map_labels import is_at_no_creature, label_preview, label_standing_marks, threats_on
from .outlook import Outlook
from .zone_looks import ZONE_ICONS, ground_under, in_layers, look_of

_REMARK_COLORS = {
    "damage": FOE,
    "healing": CLEAR,
    "condition": GAZE,
    "saved": CLEAR,
    "miss": TEXT,
    "fall": SPELL,
    "plate": SPELL,
    "flees": GAZE,
    "cornered": GAZE,
    "confused": GAZE,
    "lucid": CLEAR,
    **dict.fromkeys(("resisted", "absorbed", "bolstered"), CLEAR),
    **dict.fromkeys(("countered", "dispelled", "destroyed"), SPELL),
    **dict.fromkeys(("turned", "rebuked", "commanded"), GAZE),
}


class Painter:
    def __init__(self, field: Field, side: str) -> None:
        self._board, self._field, self._side = Board(), field, side
        self.hurried = True

    @property
    def camera(self) -> Camera:
        return self._field.camera

    def draw(
        self, surface: Surface, orders: Orders, spot: Spot | None, preview: Preview | None, outlook: Outlook | None
    ) -> None:
        playback, camera = orders.match.playback, self.camera
        scene, side, self._side = playback.scene, self._side, playback.scene.side
        self._board.draw(
            surface,
            camera,
            ground_under(scene.grid, scene.view.zones),
            lighting=_with_its_walls(scene),
            remembered=scene.explored,
            lamplit=scene.environment.light != "bright",
            blurred=playback.is_from_the_ether,
            seconds=playback.clock,
            hurried=self.hurried and side == scene.side,
        )
        for zone in in_layers(scene.view.zones):
            board.draw_zone(surface, camera, scene.explored.intersection(zone.cells), look_of(zone), playback.clock)
        board.draw_gaze(surface, camera, scene.gazed)
        if mission := scene.view.mission:
            board.draw_goal(surface, camera, mission.objective.cells)
        self._draw_floor_marks(surface, scene)
        if orders.match.hero is not None:
            self._draw_range(surface, orders)
        if orders.felt:
            board.draw_cells(surface, camera, [orders.felt], GOLD)
        if spot:
            board.draw_cells(surface, camera, [spot.cell], FOE if preview and preview.refusal else WHITE)
        if footprint := playback.flash or (preview and preview.footprint):
            self._draw_footprint(surface, scene, footprint, flashing=playback.flash is not None)
        if preview:
            self._draw_way(surface, scene, preview, spot, outlook)
        if orders.waypoints:
            board.draw_brackets(surface, camera, (orders.waypoints[-1][0], orders.waypoints[-1][1]), color=GOLD)
        if orders.magic:
            self._draw_aim(surface, scene, orders.magic, preview)
        if playback.ray:
            board.draw_target_line(surface, camera, *playback.ray)
        self._draw_tokens(surface, playback)
        if missile := playback.missile:
            board.draw_missile(surface, camera, missile)
        label_standing_marks(surface, camera, playback, orders.words)
        with clipped(surface, camera.viewport):
            self._draw_hints(surface, playback)
            self._draw_heights(surface, playback, orders.words)
        if orders.magic and (origin := orders.magic.action.origin):
            board.draw_brackets(surface, camera, (origin[0], origin[1]), color=SPELL)
        for creature in orders.picked:
            board.draw_brackets(surface, camera, scene.figures[creature].at[:2], scene.figures[creature].space, SPELL)
        if spot and spot.cell in scene.explored:
            self._name_zones(surface, scene, orders.words, spot.cell)
        if preview and spot:
            label_preview(surface, camera, orders, preview, outlook, spot.cell)
        for remark in playback.remarks:
            say = orders.words
            detail = say.length(int(remark.detail)) if remark.kind == "fall" else say.label(remark.detail)
            text = say(f"remark.{remark.kind}", detail=detail)
            age = (playback.clock - remark.born) / REMARK_SECONDS
            board.draw_rising_text(surface, camera, text, remark.point, age, _REMARK_COLORS[remark.kind])

    def _draw_floor_marks(self, surface: Surface, scene: Scene) -> None:
        camera = self.camera
        with clipped(surface, camera.viewport):
            for cell in scene.view.last_seen:
                board.draw_last_known(surface, camera.rect_of(cell).center, camera.cell_size)
            for cell in (cell for item in scene.view.items for cell in item.cells):
                center, size = camera.rect_of(cell).center, camera.cell_size // 2
                draw_icon(surface, "items", center, size + 4, GROUND)
                draw_icon(surface, "items", center, size, GOLD)

    def _name_zones(self, surface: Surface, scene: Scene, say: Words, cell: Cell) -> None:
        """Stacked above the place of a route's label."""
        here = {zone.name: look_of(zone) for zone in scene.view.zones if cell in zone.cells}
        for row, (name, look) in enumerate(here.items(), 1):
            point = cell[0] + 0.5, cell[1] - 25 * row / self.camera.cell_size
            if self.camera.to_screen(point)[1] < self.camera.viewport.top + 56:
                point = point[0], cell[1] + 1 + 27 * row / self.camera.cell_size
            board.draw_label(surface, self.camera, say.label(name), point, ZONE_COLORS[look], ZONE_ICONS.get(look, ""))

    def _draw_aim(self, surface: Surface, scene: Scene, magic: Magic, preview: Preview | None) -> None:
        """What a footprint does not show: a wall's first square and its hot side, or the square of a spell."""
        if first := magic.action.at:
            board.draw_cells(surface, self.camera, [(first[0], first[1])], GOLD)
        if preview is None or not isinstance(action := preview.action, Cast | UseItem):
            return
        caster, wall = scene.figures[action.actor], preview.footprint
        if wall and magic.has_a_hot_side and (step := hot_side(action, caster, wall)):
            board.draw_heat(surface, self.camera, scene.explored.intersection(wall.cells), step)
        elif action.at and not magic.spell.area:
            x, y = action.at[:2]
            board.draw_target_line(surface, self.camera, center_of(caster), (x + 0.5, y + 0.5), bool(preview.refusal))
            if not preview.refusal:
                board.draw_brackets(surface, self.camera, (x, y), color=SPELL)

    def _draw_hints(self, surface: Surface, playback: Playback) -> None:
        camera, marks = self.camera, {}
        for hint in sorted(playback.scene.view.hints, key=lambda hint: hint.observer == playback.acting):
            marks[(hint.origin, hint.heading) if points_somewhere(hint) else hint.observer] = hint
        for hint in marks.values():
            if hint.heading and points_somewhere(hint):
                origin, faint = camera.rect_of(hint.origin).center, hint.observer != playback.acting
                board.draw_direction(surface, origin, hint.heading, camera.cell_size, faint=faint)
            else:
                size = camera.cell_size * playback.figures[hint.observer].space
                board.draw_presence(surface, camera.to_screen(playback.center_of(hint.observer)), size)

    def _draw_heights(self, surface: Surface, playback: Playback, say: Words) -> None:
        for figure in playback.figures.values():
            if height := figure.at[2]:
                words = render_text(say.length(abs(height)), Style(11, TEXT, "bold"))
                tag = Rect(0, 0, words.get_width() + 19, 15)
                tag.midtop = (
                    self.camera.rect_of(playback.place_of(figure), figure.space)
                    .move(0, -4 if height > 0 else 3)
                    .midbottom
                )
                draw_box(surface, tag, GROUND, TEXT, radius=4)
                draw_icon(surface, "rise" if height > 0 else "sink", (tag.left + 8, tag.centery), 10)
                surface.blit(words, words.get_rect(midleft=(tag.left + 15, tag.centery)))

    def _draw_range(self, surface: Surface, orders: Orders) -> None:
        scene, hero = orders.match.scene, orders.hero
        here = scene.figures[hero].at[:2]
        if orders.mode not in ("obvious", "move", "sneak", "withdraw", "step") or orders.changes_level:
            return
        halved = orders.tactics.tumble or orders.mode == "sneak"
        if orders.mode == "step":
            costs: dict[Cell, int] | None = dict.fromkeys(orders.steps(), 0)
        else:
            costs = orders.advice.soon(("range", halved), partial(orders.advice.reachable, hero, halved), haste=3)
        if costs and not orders.waypoints:
            pace = scene.view.pace // 2 if halved else scene.view.pace
            near = [cell for cell, cost in costs.items() if cost <= pace]
            board.draw_move_range(surface, self.camera, [here, *near], costs)

    def _draw_footprint(self, surface: Surface, scene: Scene, footprint: Footprint, *, flashing: bool) -> None:
        # What a spell does out of sight is not shown, though where it would fall can be foreseen.
        cells = (scene.lighting.keys() if flashing else scene.explored) & set(footprint.cells)
        blocked = () if flashing else scene.explored.intersection(footprint.clipped)
        for _ in range(4 if flashing else 2 if footprint.shape == "wall" else 1):  # each coat is brighter
            board.draw_spell_area(surface, self.camera, cells, point_of_origin(footprint), blocked)

    def _draw_way(
        self, surface: Surface, scene: Scene, preview: Preview, spot: Spot | None, outlook: Outlook | None
    ) -> None:
        actor = scene.figures[preview.action.actor]
        target = scene.figure_at(spot.cell) if spot else None
        if route := preview.route:
            cells = [at[:2] for at in (actor.at, *route.path)]
            threats = threats_on(route, outlook)
            for at, foe in threats:
                middle = at[0] + actor.space / 2, at[1] + actor.space / 2
                board.draw_threat(surface, self.camera, center_of(scene.figures[foe]), middle)
            board.draw_phantom(surface, self.camera, replace(token_of(actor, scene), cell=cells[-1]))
            board.draw_path(surface, self.camera, cells, [at[:2] for at, _ in threats], actor.space)
        elif isinstance(preview.action, FiveFootStep):
            if not preview.refusal:
                step = [actor.at[:2], (preview.action.to[0], preview.action.to[1])]
                board.draw_path(surface, self.camera, step, space=actor.space)
        elif target and target.id != actor.id and not preview.footprint and not is_at_no_creature(preview.action):
            board.draw_target_line(surface, self.camera, center_of(actor), center_of(target), bool(preview.refusal))

    def _draw_tokens(self, surface: Surface, playback: Playback) -> None:
        for figure in sorted(
            playback.figures.values(),
            key=lambda f: (not is_absent(f), not has_fallen(f), f.id == playback.acting, f.at[2]),
        ):
            token = token_of(figure, playback.scene_for(figure.id))
            if playback.is_from_the_ether:
                distant = "ethereal" not in figure.conditions
                token = replace(token, guises=token.guises | {"distant"} if distant else token.guises)
            token = replace(token, cell=playback.pose_of(figure), current=figure.id == playback.acting)
            board.draw_token(surface, self.camera, token)


@lru_cache(maxsize=2)
def _with_its_walls(scene: Scene) -> dict[Cell, Look]:
    """A wall is lit like the floor beside it. Glimpsed square by square, it would look chequered."""
    lighting, rows = dict(scene.lighting), scene.grid.rows
    for x, y in scene.explored.difference(lighting):
        beside = ((x + dx, y + dy) for dx, dy in STEPS) if rows[y][x] == "#" else ()
        if looks := [scene.lighting[at] for at in beside if at in scene.lighting and rows[at[1]][at[0]] != "#"]:
            lighting[x, y] = max(looks, key=looks.count)
    return lighting
