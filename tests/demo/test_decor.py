"""How maps are dressed."""

import pygame
import pytest
from pygame import Rect, Surface

from stonegaze import Grid, read_scenario
from stonegaze.demo.board import Board, Camera, Decor
from stonegaze.demo.board.floor import Floor
from stonegaze.demo.board.plan import Plan, cells_in
from stonegaze.demo.widgets.art import load_art
from stonegaze.formats.scenarios import scenario_names


def drawn(grid, size=16):
    surface = Surface((grid.width * size, grid.height * size))
    Board().draw(surface, Camera.fit(surface.get_rect(), (grid.width, grid.height)), grid)
    return surface


@pytest.mark.parametrize("name", scenario_names())
def test_each_bundled_map_has_decor_that_fits_it(name):
    grid = read_scenario(name).grid
    decor = Decor.of(grid)
    plan = Plan(grid, decor)
    assert decor != Decor()
    assert [at for at in plan.fixtures if not plan.is_pillar(*at) and plan.symbol(*at) != "~"] == []
    assert [at for at in decor.torches if not plan.has_face(*at)] == []
    assert [at for at in cells_in(plan.bounds) if plan.is_covered(at) and plan.is_wall(*at)] == []
    props = [*decor.pillars, *decor.hangings, *decor.rough, *decor.litter, *plan.fixtures.values()]
    props += [inlay.prop for inlay in decor.inlays] + [prop for patch in decor.patches for prop in patch.litter]
    assert all(load_art("props", prop, 32).get_bounding_rect() for prop in props)


def test_decor_follows_the_walls_whatever_else_changes():
    temple = read_scenario("temple").grid

    def has_a_carpet(grid):
        red, green, *_ = pygame.transform.average_color(drawn(grid), Rect(6 * 16, 7 * 16, 16, 16))
        return red > 2 * green

    assert has_a_carpet(Grid(temple.edited(cells={(12, 2): "f"}).rows, lights=temple.lights))
    assert not has_a_carpet(temple.edited(cells={(12, 2): "#"}))


def test_a_torch_that_the_rules_do_not_know_of_is_not_drawn_in_the_dark():
    temple = read_scenario("temple").grid
    assert len(Floor(temple, lamplit=True).lamps) == len(temple.lights) < len(Floor(temple).lamps)


def test_chunks_meet_without_a_seam(monkeypatch):
    summit = read_scenario("summit").grid
    monkeypatch.setattr("stonegaze.demo.board.floor._CHUNK", 2000)
    whole = drawn(summit, 24)
    monkeypatch.setattr("stonegaze.demo.board.floor._CHUNK", 72)
    alike = pygame.mask.from_threshold(drawn(summit, 24), 0, (16, 16, 16, 255), whole)
    assert alike.count() == whole.get_width() * whole.get_height()
