"""A moment on the board: the map, its lasting areas and its creatures, as the referee or one creature knows them."""

from dataclasses import replace

from msgspec import structs
from pygame import Rect, Surface

from ...api.timeline import Moment
from .. import board
from ..board import Board, Camera
from ..game.clues import points_somewhere
from ..game.scene import Scene, has_fallen, is_absent, look, scene_of
from ..screen.looks import token_of
from ..screen.zone_looks import ground_under, in_layers, look_of
from ..widgets import clipped, draw_icon
from ..widgets.palette import GOLD
from .desk import Desk


def scene_in(moment: Moment, within: Rect | None = None) -> Scene:
    """`within` is in squares, and spares the work of those who stand outside it."""
    if moment.viewpoint:
        return look(moment, moment.viewpoint)
    view = moment.view()
    if within:
        near = (figure for figure in view.creatures if within.colliderect(figure.at[:2], (figure.space,) * 2))
        view = structs.replace(view, creatures=tuple(near))
    return scene_of(moment, "", view, moment.grid, {}, frozenset())


def draw_ground(surface: Surface, desk: Desk, floor: Board, camera: Camera, scene: Scene) -> None:
    known = scene.explored if scene.side else None
    floor.draw(
        surface,
        camera,
        ground_under(scene.grid, scene.view.zones),
        lighting=scene.lighting if scene.side else None,
        remembered=scene.explored,
        lamplit=scene.environment.light != "bright",
    )
    for zone in in_layers(scene.view.zones):
        board.draw_zone(surface, camera, {c for c in zone.cells if known is None or c in known}, look_of(zone))
    with clipped(surface, camera.viewport):
        for cell in (cell for item in scene.view.items for cell in item.cells):
            draw_icon(surface, "items", camera.rect_of(cell).center, camera.cell_size // 2, GOLD)
        for cell in scene.view.last_seen:
            board.draw_last_known(surface, camera.rect_of(cell).center, camera.cell_size)


def draw_figures(surface: Surface, desk: Desk, camera: Camera, scene: Scene) -> None:
    for figure in sorted(scene.view.creatures, key=lambda f: (not is_absent(f), not has_fallen(f), f.at[2])):
        token = replace(token_of(figure, scene), foe=desk.is_foe(figure.id), current=figure.id == scene.view.current)
        board.draw_token(surface, camera, token)
    with clipped(surface, camera.viewport):
        for hint in scene.view.hints:
            origin = camera.rect_of(hint.origin).center
            if hint.heading and points_somewhere(hint):
                board.draw_direction(surface, origin, hint.heading, camera.cell_size)
            else:
                board.draw_presence(surface, origin, camera.cell_size)


def without_margins(camera: Camera) -> Camera:
    """Shifted so that the map fills as much of the viewport as it can."""
    view, whole = camera.viewport, Rect(camera.origin, [side * camera.cell_size for side in camera.map_size])
    inside = view.clamp(whole)
    return camera.panned(view.left - inside.left, view.top - inside.top)
