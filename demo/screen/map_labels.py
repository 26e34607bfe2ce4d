"""The chips that float over the map: what a path costs and risks, what an area is, how far a gaze reaches."""

from functools import lru_cache

from pygame import Surface

from ...components.turns import Action
from ...engine.geometry import Cell, Cube
from ...systems.actions import Cast, FiveFootStep, Move, OpenDoor, UseItem
from ...systems.views import Figure, Footprint, Route
from .. import board
from ..board import Camera
from ..game import spellbook
from ..game.advice import Preview
from ..game.aims import Magic
from ..game.orders import Orders
from ..game.playback import Playback
from ..game.scene import Scene, cells_of
from ..game.spell_notes import shape_of
from ..game.words import Words
from ..widgets.palette import FOE, GAZE, GOLD, SPELL, TEXT, WHITE
from .action_cards import gaze_figure
from .outlook import Outlook

_LINE = 26  # pixels from one chip to the next


def is_at_no_creature(action: Action) -> bool:
    return isinstance(action, Cast | UseItem) and action.target is None and not action.targets


def threats_on(route: Route, outlook: Outlook | None) -> list[tuple[Cube, int]]:
    """Every foe in reach until the odds are known, and then those that are able to strike."""
    return [(at, foe) for at, foe in route.provokes if outlook is None or foe in outlook.blows]


def label_standing_marks(surface: Surface, camera: Camera, playback: Playback, say: Words) -> None:
    scene = playback.scene
    gazes = [gaze for gazer, gaze in scene.gazes.items() if scene.figures[gazer].side != scene.side]
    if gazes and (point := _place_for_a_label(scene, scene.gazed)):
        dcs = "/".join(map(str, sorted({gaze.dc for gaze in gazes})))
        text = say("map.gaze", length=say.length(max(gaze.range for gaze in gazes)))
        board.draw_label(surface, camera, f"{text} · {say('menu.dc', dc=dcs)}", point, GAZE, "eye-open")
    if mission := scene.view.mission:
        if point := _place_for_a_label(scene, frozenset(mission.objective.cells)):
            board.draw_label(surface, camera, say("legend.goal-mark"), point, GOLD, "flag")
        for captive in playback.figures.keys() & mission.captives:
            x, y = playback.center_of(captive)
            board.draw_label(surface, camera, say("map.captive"), (x, y - 0.5), GOLD, "flag")


@lru_cache(maxsize=4)
def _place_for_a_label(scene: Scene, cells: frozenset[Cell]) -> tuple[float, float] | None:
    """On the upper edge of an area, clear of creatures; or under it, where the banner would be in the way."""
    taken = {cell for figure in scene.figures.values() for cell in cells_of(figure)}
    edge = [(x, y) for x, y in cells if (x, y - 1) not in cells]
    clear = [(x, y) for x, y in edge if y > 1 and taken.isdisjoint((x + dx, y - 1) for dx in (-1, 0, 1))] or edge
    row = sorted(cell for cell in clear if cell[1] == min(y for _, y in clear))
    if not row:
        return None
    x, y = row[len(row) // 2]
    return x + 0.5, y if y > 1 else max(below for beside, below in cells if beside == x) + 1.8


def label_preview(
    surface: Surface, camera: Camera, orders: Orders, preview: Preview, outlook: Outlook | None, cell: Cell
) -> None:
    scene, say, action = orders.match.scene, orders.words, preview.action
    pointed = None if is_at_no_creature(action) else scene.figure_at(cell)
    caught = preview.footprint.creatures if preview.footprint else [pointed.id] if pointed else []
    for figure in (scene.figures[creature] for creature in caught):
        board.draw_brackets(surface, camera, figure.at[:2], figure.space, SPELL if orders.magic else WHITE)
    if preview.footprint and orders.magic:
        _label_area(surface, camera, scene, say, orders.magic, preview.footprint)
    elif preview.route and preview.route.path:
        halved = isinstance(action, Move) and (action.tumble or action.silently)
        is_double = isinstance(action, Move) and preview.route.cost > scene.view.pace // (2 if halved else 1)
        x, y, z = preview.route.path[-1]
        notes = [say.length(preview.route.cost), z and say.height(z), is_double and say("map.double-move")]
        place = _clear_of(pointed, camera, (x, y), scene.figures[action.actor].space)
        _label_end(surface, camera, say, [note for note in notes if isinstance(note, str)], place, outlook)
        _label_threats(surface, camera, scene, say, preview.route, outlook)
    elif isinstance(action, FiveFootStep) and not preview.refusal:
        place = _clear_of(pointed, camera, (action.to[0], action.to[1]), scene.figures[action.actor].space)
        _label_end(surface, camera, say, [say("action.step")], place, outlook)
    elif isinstance(action, OpenDoor) and not preview.refusal:
        board.draw_label(surface, camera, say("do.open-door"), (cell[0] + 0.5, cell[1]), GOLD, "door")


def _label_area(surface: Surface, camera: Camera, scene: Scene, say: Words, magic: Magic, footprint: Footprint) -> None:
    if not (shown := scene.explored.intersection(footprint.cells)):
        return
    foot = max(y for _, y in shown)
    row = sorted(x for x, y in shown if y == foot)
    point = (row[0] + row[-1] + 1) / 2, foot + 1 + (_LINE + 3) / camera.cell_size
    text = " · ".join(filter(None, (say.label(magic.listed.name), shape_of(say, magic.spell, magic.level))))
    board.draw_label(surface, camera, text, point, SPELL, spellbook.icon_of(magic.spell))


def _clear_of(foe: Figure | None, camera: Camera, end: Cell, space: int) -> tuple[float, float]:
    """Above the end of a move, or below it if that would hide the foe whom the move is for."""
    is_in_the_way = foe is not None and foe.at[1] < end[1]
    return end[0] + 0.5, end[1] + (space + (_LINE + 3) / camera.cell_size) * is_in_the_way


def _label_end(
    surface: Surface, camera: Camera, say: Words, notes: list[str], place: tuple[float, float], outlook: Outlook | None
) -> None:
    gaze = outlook.gaze if outlook else None
    notes = [*notes, say("map.in-gaze", chance=gaze_figure(say, gaze))] if gaze else notes
    color, icon = (GAZE, "eye-open") if gaze else (TEXT, "")
    board.draw_label(surface, camera, " · ".join(notes), place, color, icon)


def _label_threats(
    surface: Surface, camera: Camera, scene: Scene, say: Words, route: Route, outlook: Outlook | None
) -> None:
    if not (threats := threats_on(route, outlook)):
        return
    names = {foe: say.label(scene.figures[foe].name) for _, foe in threats}
    foes = (f"{name} ({say.percent(outlook.blows[foe])})" if outlook else name for foe, name in names.items())
    (x, y, _), end = threats[0][0], route.path[-1]
    # Above the square where it is provoked, unless the label at the path's end is there.
    above = y - (_LINE / camera.cell_size if abs(end[1] - y) < 1 and abs(end[0] - x) < 6 else 0)
    board.draw_label(surface, camera, say("map.provokes", foes=", ".join(foes)), (x + 0.5, above), FOE, "warn")
