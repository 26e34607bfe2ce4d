"""The objective, and what the marks on the map mean."""

from collections.abc import Callable
from functools import lru_cache

from pygame import SRCALPHA, Rect, Surface
from pygame.transform import smoothscale

from ...engine.geometry import Grid
from ...formats.scenario_story import progress
from .. import board
from ..board import Board, Camera, Token
from ..game.clues import points_somewhere
from ..game.scene import Scene
from ..game.words import Words
from ..widgets import DETAIL, Button, Style, clipped, draw_heading, draw_icon, draw_panel, draw_text, render_text
from ..widgets.controls import Controls
from ..widgets.palette import CLEAR, GOLD, TEXT
from .layout import SIDE

_SWATCH, _ROW = 20, 23
_MARKS = (
    *("goal", "unseen", "direction", "presence", "last-seen", "gaze", "zone"),
    *("move", "spell", "shadowy", "grey", "remembered", "bright", "seen"),
)
"""The most telling first."""
_FEW = 6
_GOAL, _GOAL_LINES, _PROGRESS = Style(14, TEXT, "semibold"), 4, Style(13, GOLD, "semibold")


def draw_legend(
    surface: Surface,
    rect: Rect,
    say: Words,
    scene: Scene,
    goal: str,
    controls: Controls,
    *,
    in_full: bool,
    toggle: Callable[[], object],
) -> None:
    """Unless it is in full, it lists only marks that are on the map."""
    room = draw_panel(surface, rect)
    draw_heading(surface, say("legend.objective"), room.topleft, room.width - 84)
    button = Button(Rect(room.right - 80, room.top - 3, 80, 22), say("legend.key"), hotkey="K", selected=in_full)
    controls.button(surface, "legend", button, toggle, "k", tip=say("tip.legend"))
    marks = _marks(scene, in_full)
    top = room.bottom - -(-len(marks) // 2) * _ROW + 4
    _draw_goal(surface, Rect(room.left, room.top + 23, room.width, top - room.top - 23), say, scene, goal, controls)
    width = room.width // 2
    for place, mark in enumerate(marks):
        line = Rect(room.left + place % 2 * width, top + place // 2 * _ROW, width, _SWATCH)
        _draw_swatch(surface, Rect(line.topleft, (_SWATCH, _SWATCH)), mark)
        label, at = (
            say(f"legend.{mark}-mark" if mark == "goal" else f"legend.{mark}"),
            (line.left + _SWATCH + 7, line.centery),
        )
        draw_text(surface, label, at, DETAIL, anchor="midleft", width=width - _SWATCH - 8, lines=1)
        if meaning := say.get(f"meaning.{mark}", ""):
            controls.add(f"legend {mark}", line, lambda: None, title=label, tips=[meaning])


def _draw_goal(surface: Surface, room: Rect, say: Words, scene: Scene, goal: str, controls: Controls) -> None:
    taken = surface.blit(render_text(goal, _GOAL, room.width, _GOAL_LINES), room)
    if standing := _standing(say, scene):
        draw_icon(surface, "flag", (room.left + 7, taken.bottom + 11), 14, GOLD)
        draw_text(surface, standing, (room.left + 19, taken.bottom + 2), _PROGRESS, width=room.width - 19, lines=2)
    controls.explain("goal", room, say("legend.objective"), [goal], room)


@lru_cache(maxsize=4)
def legend_height(say: Words, scene: Scene, goal: str, in_full: bool) -> int:
    width, standing = SIDE - 28, _standing(say, scene)
    height = render_text(goal, _GOAL, width, _GOAL_LINES).get_height()
    height += render_text(standing, _PROGRESS, width - 19, 2).get_height() + 2 if standing else 0
    return 50 + height + _ROW * -(-len(_marks(scene, in_full)) // 2)


def _standing(say: Words, scene: Scene) -> str:
    mission = scene.view.mission
    has_a_count = mission and (mission.needed or mission.objective.rounds)
    return progress(mission, say.messages) if mission and has_a_count else ""


def _marks(scene: Scene, in_full: bool) -> list[str]:
    return list(_MARKS) if in_full else [mark for mark in _MARKS if _is_on_the_map(scene, mark)][:_FEW]


def _is_on_the_map(scene: Scene, mark: str) -> bool:
    view = scene.view
    found: dict[str, object] = {
        "goal": view.mission and view.mission.objective.cells,
        "unseen": scene.located_by,
        "direction": any(map(points_somewhere, view.hints)),
        "presence": not all(map(points_somewhere, view.hints)),
        "last-seen": view.last_seen,
        "gaze": scene.gazed,
        "zone": view.zones,
        "move": True,
        "spell": True,
        "remembered": len(scene.explored) > len(scene.lighting),
        "bright": False,
    }
    return bool(found[mark]) if mark in found else mark in scene.lighting.values()


def _draw_swatch(surface: Surface, rect: Rect, mark: str) -> None:
    """Drawn by the board's own code, on a map of one square."""
    camera, cells = Camera.fit(rect, (1, 1)), [(0, 0)]
    match mark:
        case "move":
            board.draw_move_range(surface, camera, cells)
        case "goal":
            board.draw_goal(surface, camera, cells)
        case "gaze":
            board.draw_gaze(surface, camera, cells)
        case "spell":
            board.draw_spell_area(surface, camera, cells, (0, 0))
        case "zone":
            board.draw_rim(surface, camera, cells, CLEAR)
        case "seen" | "unseen":
            token = Token("unknown", foe=True, state="up" if mark == "seen" else "unseen")
            board.draw_portrait(surface, token, rect.center, _SWATCH + 3)
        case "direction":
            with clipped(surface, rect.inflate(4, 4)):
                board.draw_direction(surface, (rect.centerx - 27, rect.centery), (1, 0), 28)
        case "presence":
            ring = Surface((88, 88), SRCALPHA)
            board.draw_presence(ring, (44, 44), 48)
            surface.blit(smoothscale(ring, (28, 28)), rect.move(-4, -3))
        case "last-seen":
            board.draw_last_known(surface, rect.center, _SWATCH + 5)
        case _:
            surface.blit(_ground(mark), rect)


@lru_cache(maxsize=4)
def _ground(look: str) -> Surface:
    square, cell = Surface((40, 40), depth=32), (0, 0)
    camera, lighting = Camera.fit(square.get_rect(), (1, 1)), {} if look == "remembered" else {cell: look}
    Board().draw(square, camera, Grid(["."]), lighting=lighting, remembered={cell}, lamplit=True)
    return square.subsurface(10, 10, _SWATCH, _SWATCH)
