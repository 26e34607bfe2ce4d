"""Bad input to `Grid` is refused with an error that names what is wrong."""

import pytest

from stonegaze import Grid, StonegazeError
from stonegaze.engine.geometry import Door, Wall

ROWS = ["...#", "....", "...."]
GRID = Grid(ROWS, [((1, 1), (1, 3), "door")])
A, B, ROCK = (0, 0), (2, 0), (3, 0)

PAIR = {"a": A, "b": B, "size_a": 1, "size_b": 1}
GOOD_ARGUMENTS = {
    "distance": PAIR,
    "in_reach": {**PAIR, "reach": 1},
    "line_of_effect": PAIR,
    "line_of_sight": PAIR,
    "cover": {"attacker": A, "target": B, "attacker_size": 1, "target_size": 1},
    "corner_cover": {"corner": A, "target": B, "side": A},
    "path_cost": {"a": A, "b": B, "size": 1},
    "field_of_view": {"cell": A, "radius": 2},
    "view": {"cell": A, "radius": 2},
    "all_views": {"radius": 2},
    "reachable": {"cell": A, "squares": 2, "size": 1},
    "emanation": {"corner": A, "radius": 2, "side": A, "level": 0},
    "aura": {"cell": A, "size": 1, "radius": 2, "level": 0},
    "cone": {"cell": A, "direction": (1, 0), "length": 2, "level": 0},
    "line": {"cell": A, "toward": B, "length": 2, "width": 1, "level": 0},
}


def assert_refused(words, call, *arguments, **options):
    with pytest.raises(StonegazeError, match=words) as refusal:
        call(*arguments, **options)
    assert isinstance(refusal.value, ValueError)


@pytest.mark.parametrize("query", GOOD_ARGUMENTS)
def test_each_argument_is_checked(query):
    call, good = getattr(GRID, query), GOOD_ARGUMENTS[query]
    call(**good)
    for name, value in good.items():
        if isinstance(value, tuple):
            for bad in (3, "ab", (), (0,), (0, 0, 0, 0), (0.0, 0), (0, 0, 0.5), (0, None), {"x": 0, "y": 0}):
                assert_refused("position", call, **{**good, name: bad})
            if query not in ("distance", "in_reach") and name not in ("toward", "direction"):
                for bad in ((-1, 0), (0, -1), (5, 0), (0, 4)):
                    assert_refused("off the|not an open cell", call, **{**good, name: bad})
        else:
            out_of_range = () if name == "level" else (-1, 10**9)
            for bad in (None, "1", 1.0, (1,), *out_of_range):
                assert_refused("size" if "size" in name else name, call, **{**good, name: bad})


@pytest.mark.parametrize(
    ("words", "query", "arguments"),
    [
        ("size", "distance", (A, B, 0)),
        ("24 at most", "all_views", (25,)),
        ("size 2 at", "line_of_sight", (A, ROCK, 1, 2)),
        ("size 4 at", "path_cost", (A, A, 4)),
        ("inside a barrier", "aura", (B, 2, 1)),
        ("inside a barrier", "cone", (ROCK, (-1, 0), 1)),
        ("inside a barrier", "line", (ROCK, A, 1)),
        ("inside a barrier", "emanation", ((4, 0), 1)),
        ("name a side", "emanation", ((1, 2), 1)),
        ("name a side", "corner_cover", ((1, 2), A)),
        ("not an open cell", "emanation", ((3, 0), 1, ROCK)),
        ("direction", "cone", (A, (0, 0), 1)),
        ("direction", "cone", (A, (2, 0), 1)),
        ("aimed", "line", (A, A, 1)),
        ("width", "line", (A, B, 1, 3)),
        ("hand", "line", (A, B, 1, 2, "up")),
        ("creatures", "cover", (A, B, 1, 1, False, None)),
        ("position", "cover", (A, B, 1, 1, False, (1, 0))),
        ("position", "cover", (A, (1, 0), 1, 1, True, ["orc"])),
        ("position", "contains", (None,)),
        ("size", "contains", (A, 0)),
    ],
)
def test_a_senseless_query(words, query, arguments):
    assert_refused(words, getattr(GRID, query), *arguments)


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ("list of rows", "..."),
        ("list of rows", None),
        ("at least one row", []),
        ("at least one row", [""]),
        ("at least one row", [[".", "."]]),
        ("row 1 has 1", ["..", "."]),
        (r"'é' at \(1, 0\)", [".é"]),
        ("limit", ["." * 1025]),
        ("limit", ["."] * 1025),
    ],
)
def test_bad_rows(words, rows):
    assert_refused(words, Grid, rows)


@pytest.mark.parametrize(
    "wall",
    [
        None,
        "abc",
        (A,),
        (A, A),
        (A, (1, 1)),
        (A, (5, 0)),
        ((-1, 0), A),
        (A, (1.5, 0)),
        (A, B, "hedge"),
        (A, B, "wall", "extra"),
        (A, (1, 1), "door"),
        (A, "east", "door"),
        {"start": A, "end": B, "kind": "wall"},
        Wall(A, B, "hedge"),
        Wall(A, (1.5, 0)),
    ],
    ids=repr,
)
def test_a_bad_wall(wall):
    assert_refused("wall", Grid, ROWS, [wall])


@pytest.mark.parametrize(
    "door",
    [None, A, Door(cells=((4, 0),)), Door(cells=A), Door(edges=(A, B)), Door(cells=((0.5, 0),)), Door(open="no")],
    ids=repr,
)
def test_a_bad_door(door):
    assert_refused("door", Grid, ROWS, doors=[door])


@pytest.mark.parametrize("name", ["walls", "doors", "lights"])
def test_features_come_in_lists(name):
    assert_refused(name, Grid, ROWS, **{name: 3})


@pytest.mark.parametrize(
    ("words", "edit"),
    [
        ("off the", {"cells": {(3, 0): "."}}),
        ("symbol", {"cells": {A: "?"}}),
        ("symbol", {"cells": {A: ""}}),
        ("symbol", {"cells": {A: "##"}}),
        ("symbol", {"cells": {A: None}}),
        ("cells", {"cells": [A]}),
        ("no door 1", {"doors": {1: True}}),
        ("no door -1", {"doors": {-1: True}}),
        ("no door", {"doors": {"front": True}}),
        ("door", {"doors": {0: "shut"}}),
        ("doors", {"doors": [0]}),
    ],
)
def test_a_bad_edit(words, edit):
    assert_refused(words, Grid([".+."]).edited, **edit)


@pytest.mark.parametrize("query", ["line_of_effect", "line_of_sight"])
@pytest.mark.parametrize(("a", "b"), [((0.0, 0.0), (2.0, 0.0)), ((0.5, 0.5), (1.5, 1.5)), (("0", "0"), ("1", "1"))])
def test_a_line_is_refused_when_no_coordinate_at_all_is_a_whole_number(query, a, b):
    assert_refused("position", getattr(GRID, query), a, b)
