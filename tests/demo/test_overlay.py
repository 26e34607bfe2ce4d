import pygame
import pytest

from stonegaze import InvalidValueError, Ray
from stonegaze.demo.overlay import draw_overlay, draw_rays

BLACK = (0, 0, 0)


def colour(surface, x, y):
    return tuple(surface.get_at((x, y)))[:3]


def test_cells_are_tinted_where_the_host_has_them_and_outlined_as_one_region():
    surface = pygame.Surface((50, 50))
    draw_overlay(surface, [(0, 0), (1, 0), (99, 99)], (10, 20), origin=(5, 5), colors=(200, 0, 0), alpha=127)
    inside, seam, border = (colour(surface, x, 15) for x in (10, 15, 5))
    assert inside == seam == pytest.approx((100, 0, 0), abs=2)
    assert border[0] > 150
    assert {colour(surface, *at) for at in ((4, 15), (25, 15), (10, 25))} == {BLACK}


def test_words_have_their_own_colours_and_costs_are_written():
    surface = pygame.Surface((90, 30))
    draw_overlay(surface, {(0, 0): "cover", (1, 0): "a host's own", (2, 0): 8}, 30, colors={"cover": (0, 0, 255)})
    assert colour(surface, 15, 15)[:2] == (0, 0) != colour(surface, 45, 15)[:2]
    assert max(min(colour(surface, x, y)) for x in range(62, 88) for y in range(2, 28)) > 200


def test_a_blocked_ray_ends_where_it_stops():
    surface = pygame.Surface((50, 50))
    draw_rays(surface, [Ray((0, 1), (4, 1), "wall", (2, 1)), Ray((0, 3), (4, 3))], 10)
    assert [colour(surface, *at) == BLACK for at in ((10, 10), (35, 10), (35, 30))] == [False, True, False]


@pytest.mark.parametrize("size", [0, 2.5, (1, 2, 3)])
def test_a_bad_cell_size_is_refused(size):
    with pytest.raises(InvalidValueError, match="cell_size"):
        draw_overlay(pygame.Surface((9, 9)), [(0, 0)], size)
