from io import BytesIO
from itertools import combinations, product
from math import dist
from typing import get_args

import pygame
import pytest
from pygame import Rect, Surface

from stonegaze.demo import board
from stonegaze.demo.board import Badge, Board, Camera, Token
from stonegaze.demo.board.floor import Floor
from stonegaze.demo.board.tokens import Guise
from stonegaze.demo.widgets.palette import ALLY, FOE, GAZE, GROUND, SPELL
from stonegaze.engine.geometry import Grid, Light

SCREEN = (520, 320)
CAMERA = Camera.fit(Rect(20, 40, 480, 240), (10, 5))
OPEN = ["." * 10] * 5
EVERY_CELL = set(product(range(10), range(5)))


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def count(surface, color):
    return pygame.mask.from_threshold(surface, color, (25, 25, 25, 255)).count()


def square(surface, cell):
    return surface.subsurface(CAMERA.rect_of(cell))


def brightness(surface, cell):
    return sum(pygame.transform.average_color(square(surface, cell))[:3]) / 3


def drawn(grid, camera=CAMERA, **options):
    surface = Surface(SCREEN)
    Board().draw(surface, camera, grid, **options)
    return surface


def overlay(draw, *arguments, camera=CAMERA):
    surface = Surface(SCREEN)
    draw(surface, camera, *arguments)
    return surface


def test_the_camera_maps_cells_and_corners_both_ways():
    assert CAMERA.rect_of((2, 1), 2) == Rect(116, 88, 96, 96)
    assert [CAMERA.cell_at(pixel) for pixel in ((116, 88), (115, 87), (19, 40))] == [(2, 1), (1, 0), None]
    assert [CAMERA.corner_at(pixel) for pixel in ((139, 113), (-99, 999))] == [(2, 2), (0, 5)]
    assert CAMERA.shown == Rect(0, 0, 10, 5)


def test_zoom_keeps_the_point_under_the_pointer_and_has_limits():
    closer = CAMERA.zoomed(2, (116, 88))
    assert closer.cell_size > 48 and closer.to_screen((2, 1)) == (116, 88)
    assert closer.zoomed(-2, (116, 88)) == CAMERA
    assert (CAMERA.zoomed(-99).cell_size, CAMERA.zoomed(99).cell_size) == (6, 100)


def test_the_map_cannot_be_dragged_out_of_sight():
    assert CAMERA.panned(10, -5).to_screen((0, 0)) == (30, 35)
    assert CAMERA.panned(9999, 9999).to_screen((0, 0)) == CAMERA.viewport.center
    assert CAMERA.centered_on((7.5, 1.5)).cell_at(CAMERA.viewport.center) == (7, 1)


def test_every_symbol_and_thin_wall_has_its_own_look():
    cells = [Grid([*OPEN[:2], f"....{symbol}.....", *OPEN[:2]]) for symbol in ".~#gpfFo+wsc^"]
    kinds = ("wall", "glass", "portcullis", "fog", "force", "opening", "door")
    edges = [Grid(OPEN, [((4, 2), (4, 3), kind)]) for kind in kinds]
    assert len({pixels(square(drawn(grid), (4, 2))) for grid in cells + edges}) == 20
    assert pixels(drawn(cells[1])) == pixels(drawn(cells[1]))


def test_a_door_opens_without_a_new_bake_but_new_terrain_shows(monkeypatch):
    grid, view, surface = Grid(["....+....."] * 5), Board(), Surface(SCREEN)
    view.draw(surface, CAMERA, grid)
    shut = surface.copy()
    with monkeypatch.context() as patch:
        patch.delattr(Floor, "_bake")
        view.draw(surface, CAMERA, grid.edited(doors={2: True}))
    assert [cell for cell in EVERY_CELL if pixels(square(surface, cell)) != pixels(square(shut, cell))] == [(4, 2)]
    view.draw(surface, CAMERA, grid.edited(cells={(1, 1): "F"}))
    assert pixels(square(surface, (1, 1))) != pixels(square(shut, (1, 1)))


def test_a_picture_replaces_the_floor_unless_it_cannot_be_read():
    picture, file = Surface((100, 50)), BytesIO()
    picture.fill(ALLY)
    picture.fill(FOE, (90, 40, 10, 10))
    pygame.image.save(picture, file, "map.png")
    surface = drawn(Grid(OPEN, picture=file.getvalue()))
    assert count(square(surface, (0, 0)), ALLY) == 48 * 48 and count(square(surface, (9, 4)), FOE) > 40 * 40
    assert pixels(drawn(Grid(OPEN, picture=b"not a picture"))) == pixels(drawn(Grid(OPEN)))


def test_a_lamps_painted_shadow_is_too_slight_to_pass_for_shadowy_light():
    lights = [Light((3.5, 0.5), 6)]
    lit, shaded = (drawn(Grid(OPEN, walls, lights=lights)) for walls in ([], [((4, 0), (4, 5))]))
    dim = drawn(Grid(OPEN, lights=lights), lighting=dict.fromkeys(EVERY_CELL, "shadowy"))
    assert brightness(lit, (5, 0)) / 1.15 > brightness(shaded, (5, 0)) > 1.15 * brightness(dim, (5, 0))
    assert min(brightness(shaded, cell) for cell in EVERY_CELL) > 40


def test_a_map_without_lights_is_evenly_lit():
    surface = drawn(Grid(["....~....."] * 5))
    levels = [brightness(surface, cell) for cell in EVERY_CELL if cell[0] != 4]
    assert min(levels) > 0.65 * max(levels)


@pytest.mark.parametrize(
    "light",
    [
        Light((float("nan"), 0)),
        Light((1e30, 2)),
        Light((2, 2), 1e9),
        Light((-3, 2), 0.01),
        Light((4, 2), 3, (999, -5, 0)),
    ],
)
def test_odd_lights_still_draw(light):
    assert brightness(drawn(Grid(OPEN, [((4, 0), (4, 5))], lights=[light])), (8, 0)) > 40


def test_fog_hides_the_unknown_and_dims_the_remembered():
    grid = Grid(OPEN, lights=[Light((7.5, 2.5)), Light((1.5, 2.5))])
    visible, remembered = ({cell for cell in EVERY_CELL if cell[0] < edge} for edge in (4, 7))
    clear, foggy = drawn(grid), drawn(grid, lighting=dict.fromkeys(visible, "bright"), remembered=remembered)
    assert pixels(square(foggy, (2, 0))) == pixels(square(clear, (2, 0)))
    assert 20 < brightness(foggy, (5, 0)) < 0.7 * brightness(clear, (5, 0))
    assert pygame.mask.from_threshold(square(foggy, (7, 2)), GROUND, (4, 4, 4, 255)).count() == 48 * 48


@pytest.mark.parametrize("lamplit", [False, True])
def test_bright_shadowy_grey_and_remembered_ground_are_far_apart(lamplit):
    lighting = {(x, y): ("bright", "shadowy", "grey")[x // 2] for x, y in EVERY_CELL if x < 6}
    grid = Grid(OPEN, lights=[Light((9.5, 0.5), 1)] * lamplit)  # too far to warm any of them
    surface = drawn(grid, lighting=lighting, remembered=EVERY_CELL, lamplit=lamplit)
    tones = [pygame.transform.average_color(surface, CAMERA.rect_of((x, 2), 2))[:3] for x in (0, 2, 4, 6)]
    assert min(dist(*pair) for pair in combinations(tones, 2)) > 30
    assert [max(tone) - min(tone) < 8 for tone in tones] == [False, False, True, False]
    assert min(map(max, tones)) > 45


@pytest.mark.parametrize("blurred", [False, True])
def test_grey_ground_keeps_its_terrain_in_place_on_a_map_narrower_than_the_view(blurred):
    grid, camera = Grid(["..c...."] * 5), Camera.fit(CAMERA.viewport, (7, 5))
    surface = drawn(grid, camera, lighting=dict.fromkeys(EVERY_CELL, "grey"), blurred=blurred)
    assert [x for x in range(7) if surface.get_at(camera.rect_of((x, 3)).center).r < 30] == [2]


def test_lighting_changed_in_place_moves_the_fog():
    view, surface, visible = Board(), Surface(SCREEN), {(0, 0): "bright"}
    view.draw(surface, CAMERA, Grid(OPEN), lighting=visible)
    visible[5, 0] = "bright"
    view.draw(surface, CAMERA, Grid(OPEN), lighting=visible)
    assert brightness(surface, (5, 0)) > 50


def test_the_largest_map_keeps_only_a_few_chunks(monkeypatch):
    monkeypatch.setattr("stonegaze.demo.board.floor._KEPT_CHUNKS", 8)
    floor, surface = Floor(Grid(["." * 1024] * 1024)), Surface(SCREEN)
    camera = Camera.fit(CAMERA.viewport, (1024, 1024), smallest=48)
    for step in range(0, 1025, 128):
        floor.draw(surface, camera.centered_on((step, step)))
    assert len(floor._chunks) == 8 and brightness(surface, (1, 1)) > 50


@pytest.mark.parametrize("steps", range(-8, 5, 2))
def test_nothing_is_drawn_outside_the_viewport_at_any_zoom(steps):
    camera = CAMERA.zoomed(steps).panned(-200, -90)
    surface = drawn(
        Grid(["#+~gpfFo.."] * 5, lights=[Light((4, 2))]),
        camera,
        lighting=dict.fromkeys(EVERY_CELL, "shadowy"),
        blurred=steps > 0,
    )
    board.draw_move_range(surface, camera, {(4, 2)}, EVERY_CELL)
    board.draw_gaze(surface, camera, EVERY_CELL)
    board.draw_spell_area(surface, camera, EVERY_CELL, (0, 0), [(4, 2)])
    board.draw_path(surface, camera, [(x, 2) for x in range(10)], [(4, 2)])
    board.draw_target_line(surface, camera, (0, 0), (9, 4), blocked=True)
    board.draw_token(surface, camera, Token("ogre", (3, 1), 2, hp=(1, 2), current=True, badges=(Badge("prone"),)))
    board.draw_brackets(surface, camera, (3, 1), 2)
    board.draw_label(surface, camera, "Attack of opportunity", (5, 3))
    board.draw_rising_text(surface, camera, "7", (5, 2), 0.5)
    surface.fill("black", camera.viewport)
    assert not any(pixels(surface))


def test_token_states_look_different():
    looks = [{}, {"foe": True}, {"translucent": True}, {"current": True}, {"hp": (1, 2)}, {"badges": (Badge("dying"),)}]
    looks += [{"state": state} for state in ("down", "dead", "petrified", "unseen")]
    looks += [{"guises": frozenset({guise})} for guise in get_args(Guise)] + [{"height": 2}, {"height": -2}]
    assert len({pixels(overlay(board.draw_token, Token("rogue", (2, 2), **look))) for look in looks}) == len(looks)


def test_a_petrified_token_is_grey_and_a_large_one_fills_its_space():
    stone = overlay(board.draw_token, Token("medusa", (2, 1), 3, foe=True, state="petrified"))
    colors = [stone.get_at(CAMERA.rect_of(cell).center)[:3] for cell in ((2, 2), (3, 1), (3, 2), (4, 2), (3, 3))]
    assert all(max(color) - min(color) < 10 and max(color) > 20 for color in colors)


def test_an_unseen_token_gives_nothing_away():
    medusa, rogue = Token("medusa", foe=True, hp=(3, 9), state="unseen"), Token("rogue", state="unseen")
    assert pixels(overlay(board.draw_token, medusa)) == pixels(overlay(board.draw_token, rogue))


def test_a_range_has_a_solid_outline_and_a_gaze_a_dashed_one():
    cells, top = [(2, 2), (3, 2)], Rect(CAMERA.to_screen((2, 2)), (96, 1))
    move, gaze = overlay(board.draw_move_range, cells), overlay(board.draw_gaze, cells)
    assert count(move.subsurface(top), ALLY) == 96 and 48 <= count(gaze.subsurface(top), GAZE) < 80
    assert move.get_at(CAMERA.rect_of((3, 2)).center).b > 200  # the dot
    assert move.get_at(CAMERA.to_screen((3, 2.5))).b < 40  # no line between two cells of the range
    assert brightness(move, (4, 2)) == brightness(gaze, (4, 2)) == 0


def test_a_spell_area_crosses_out_blocked_cells():
    surface = overlay(board.draw_spell_area, [(2, 2)], (2, 2), [(4, 2)])
    assert surface.get_at(CAMERA.rect_of((4, 2)).center)[:3] == SPELL
    assert brightness(surface, (2, 2)) > 20 and brightness(surface, (3, 2)) == 0


def test_a_path_warns_only_where_it_is_told_to():
    path = [(1, 2), (2, 2), (3, 2), (4, 2)]
    assert count(overlay(board.draw_path, path), FOE) == 0
    assert count(square(overlay(board.draw_path, path, [(2, 2)]), (2, 2)), FOE) > 100
    assert not any(pixels(overlay(board.draw_path, [(1, 2)])))
