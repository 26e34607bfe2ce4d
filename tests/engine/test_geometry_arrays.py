import sys

import numpy
import pytest

from stonegaze import Grid, InvalidValueError, StonegazeError

ROWS = ("..#", "#..")
BY_ROW = [[True, True, False], [False, True, True]]
BY_COLUMN = [[True, False], [True, True], [False, True]]


@pytest.mark.parametrize(
    "kind", [list, numpy.array, numpy.asfortranarray, lambda t: numpy.uint8(t), lambda t: list(numpy.array(t))]
)
def test_a_table_of_floors_reads_in_either_order(kind):
    assert Grid.from_array(kind(BY_ROW)).rows == Grid.from_array(kind(BY_COLUMN), order="xy").rows == ROWS


def test_symbols_legends_and_transparency():
    assert Grid.from_array(numpy.array([list(row) for row in ROWS])).rows == Grid.from_array(ROWS).rows == ROWS
    doored = Grid.from_array(numpy.array([[7], [2], [0]]), order="xy", legend={0: ".", 2: "+", 7: "#"})
    assert (doored.rows, doored.doors[0].cells) == (("#+.",), ((1, 0),))
    assert Grid.from_array([[1, 0, 0, 1]], transparent=numpy.array([[1, 0, 1, 0]], bool)).rows == (".#gf",)


def test_cells_come_back_in_either_order():
    grid, floor = Grid.from_rows(ROWS), [(0, 0), (1, 0), (1, 1), (2, 1)]
    assert grid.to_lists(floor) == grid.to_array(floor).tolist() == BY_ROW
    assert grid.to_lists(floor, order="xy") == grid.to_array(set(floor), order="xy").tolist() == BY_COLUMN
    assert (grid.to_array([]).dtype, grid.to_array([]).any()) == (bool, False)


def test_only_an_array_needs_numpy(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert Grid.from_array(BY_ROW).to_lists([(2, 0)])[0] == [False, False, True]
    with pytest.raises(StonegazeError, match="needs NumPy"):
        Grid.from_rows(ROWS).to_array([])


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: Grid.from_array([1, 0]), "two dimensions"),
        (lambda: Grid.from_array("..#"), "two dimensions"),
        (lambda: Grid.from_array(numpy.zeros((0, 3))), "two dimensions"),
        (lambda: Grid.from_array(numpy.zeros((2, 2, 3))), r"no symbol stands for \[0.0"),
        (lambda: Grid.from_array([[1, 1], [1]], order="xy"), "column 1 has 1 cells"),
        (lambda: Grid.from_array([[1], [5]], order="xy"), r"for 5 at \(1, 0\)"),
        (lambda: Grid.from_array([[1]], legend={1: ".."}), "the legend makes 1"),
        (lambda: Grid.from_array([[1]], order="F"), "'yx' for"),
        (lambda: Grid.from_array(BY_ROW, transparent=BY_COLUMN), "3 x 2, but `transparent` is 2 x 3"),
        (lambda: Grid.from_array([[2]], transparent=[[1]]), "only true and false"),
        (lambda: Grid.from_rows(ROWS).to_array([(-1, 0)]), "off the 3 x 2 map"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(call, said):
    with pytest.raises(InvalidValueError, match=said):
        call()
