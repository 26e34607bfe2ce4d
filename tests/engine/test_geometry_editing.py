"""Doors and `Grid.edited`."""

from stonegaze import Grid
from stonegaze.engine.geometry import Door, Light

WEST, EAST = (0, 0), (2, 0)


def passage(grid):
    return grid.line_of_sight(WEST, EAST), grid.line_of_effect(WEST, EAST), grid.path_cost(WEST, EAST)


def test_doors_are_numbered_given_first_then_runs_then_cells():
    given = Door(cells=((3, 0),), open=True)
    grid = Grid([".+.+"], [((1, 0), (1, 1), "door")], doors=[given])
    assert grid.doors == (given, Door(edges=(((1, 0), (1, 1)),)), Door(cells=((1, 0),)))


def test_a_door_opens_and_shuts_in_the_copy_alone():
    for shut in (Grid([".+."]), Grid(["..."], [((1, 0), (1, 1), "door")])):
        assert passage(shut) == (False, False, None)
        opened = shut.edited(doors={0: True})
        assert passage(opened) == (True, True, 2)
        assert passage(shut) == (False, False, None)
        assert opened != shut
        assert {opened.edited(doors={0: False})} == {shut}


def test_an_open_door_leaves_the_wall_that_it_overlaps():
    grid = Grid(["..."], [((1, 0), (1, 1), "door"), ((1, 0), (1, 1), "portcullis")])
    assert passage(grid.edited(doors={0: True})) == (True, True, None)


def test_a_new_symbol_changes_the_answers():
    grid = Grid(["..."])
    assert passage(grid.edited(cells={(1, 0): "g"})) == (True, False, None)
    assert passage(grid.edited(cells={(1, 0): "f"})) == (False, True, 2)
    assert passage(grid.edited(cells={(1, 0): "~"})) == (True, True, 3)
    assert passage(grid.edited(cells={(1, 0): "+"})) == (False, False, None)


def test_a_cell_written_over_leaves_its_door_and_the_doors_keep_their_numbers():
    grid = Grid([".+.+"]).edited(cells={(1, 0): "."})
    assert passage(grid) == (True, True, 2)
    assert grid.doors == (Door(), Door(cells=((3, 0),)))


def test_a_copy_keeps_the_walls_lights_and_picture():
    rest = {"walls": [((1, 0), (1, 1), "fog")], "lights": [Light((0.5, 0.5))], "picture": b"png"}
    assert Grid(["..."], **rest).edited(cells={EAST: "#"}) == Grid(["..#"], **rest)


def test_lists_and_tuples_make_the_same_door():
    assert Grid([".+."], doors=[Door(cells=[[1, 0]])]) == Grid([".+."])
