import base64
import json
import struct
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from map_samples import points

from stonegaze.engine.geometry import Door, Light, Wall
from stonegaze.errors import FileError, InvalidValueError
from stonegaze.formats.maps.uvtt import parse_uvtt


def portal(a, b, closed=True):
    return {"bounds": points(a, b), "closed": closed}


def export(walls=(), objects=(), size=(6, 6), origin=(0, 0), **fields):
    return json.dumps(
        {
            "format": 0.3,
            "resolution": {"map_size": points(size)[0], "map_origin": points(origin)[0], "pixels_per_grid": 70},
            "line_of_sight": [points(*wall) for wall in walls],
            "objects_line_of_sight": [points(*outline) for outline in objects],
            **fields,
        }
    ).encode()


def read(*args, open_portals="window", **fields):
    return parse_uvtt(export(*args, **fields), "test.dd2vtt", open_portals=open_portals)


def png(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


def jpeg(width, height):
    return b"\xff\xd8\xff\xe0\0\4ab\xff\xc0\0\x11\x08" + struct.pack(">HH", height, width)


def webp(kind, header):
    return b"RIFF\0\0\0\0WEBP" + kind + b"\0\0\0\0" + header


PICTURES = [
    png,
    jpeg,
    lambda w, h: webp(b"VP8 ", bytes(6) + struct.pack("<HH", w, h)),
    lambda w, h: webp(b"VP8L", b"\x2f" + struct.pack("<I", w - 1 | h - 1 << 14)),
    lambda w, h: webp(b"VP8X", bytes(4) + (w - 1).to_bytes(3, "little") + (h - 1).to_bytes(3, "little")),
]


@pytest.mark.parametrize(("x", "line"), [(2, 2), (2.3, 2), (1.7, 2), (2.5, 3), (2.4999999, 3), (2.49, 2)])
def test_a_wall_goes_to_the_edge_between_the_centres_it_parts(x, line):
    assert read([[(x, 0), (x, 6)]]).walls == (Wall((line, 0), (line, 6)),)
    assert read([[(6, x), (0, x)]]).walls == (Wall((0, line), (6, line)),)


def test_the_origin_is_subtracted_and_cropped_geometry_dropped():
    grid = read(
        [[(12, -900), (12, 900)], [(40, 20), (40, 26)], [(13, 21), (13, 21)]],
        origin=(10, 20),
        portals=[portal((40, 21), (40, 22))],
        lights=[{"position": at, "range": 3, "color": "ffFF8000"} for at in points((11.5, 22), (40, 22))],
    )
    assert (grid.walls, grid.doors) == ((Wall((2, 0), (2, 6)),), ())
    assert grid.lights == (Light((1.5, 2), 3, (255, 128, 0)),)


halves = st.integers(-2, 14).map(lambda n: n / 2)


@given(st.lists(st.tuples(halves, halves), min_size=3, max_size=7))
def test_a_closed_wall_never_leaks_even_through_cell_centres(corners):
    outline = [*corners, corners[0]]
    walled, rows = read([outline]), read(objects=[outline]).rows
    assert walled == read([outline[::-1]])
    cells = list(product(range(6), repeat=2))
    for a, b in product(cells, cells):
        if walled.distance(a, b) == 1 and rows[a[1]][a[0]] != rows[b[1]][b[0]]:
            assert walled.path_cost(a, b) is None


def test_a_wide_portal_wins_over_the_wall_and_opens_as_one_door():
    grid = read([[(3, 0), (3, 6)]], portals=[portal((3, 4), (3, 2))])
    assert grid.doors == (Door(edges=(((3, 2), (3, 4)),)),)
    assert grid.path_cost((0, 2), (5, 2)) is None
    assert grid.edited(doors={0: True}).path_cost((0, 2), (4, 2), size=2) == 4


@given(st.floats(0.6, 5), st.floats(0.01, 0.4), st.floats(-0.6, 0.6))
def test_a_narrow_portal_anywhere_in_a_slanted_wall_is_a_way_through(start, width, slope):
    top, a, b, bottom = ((3 + slope * (y - 3), y) for y in (-1, start, start + width, 7))
    grid = read([[top, a], [b, bottom]], portals=[portal(a, b)])
    assert grid.path_cost((0, 3), (5, 3)) is None
    assert grid.edited(doors={0: True}).path_cost((0, 3), (5, 3)) is not None


@given(st.floats(1, 4), st.floats(0.6, 1.5), st.floats(-0.4, 0.4))
def test_a_doorway_with_no_door_stays_open_wherever_it_falls(start, width, slope):
    top, a, b, bottom = ((3 + slope * (y - 3), y) for y in (-1, start, start + width, 7))
    assert read([[top, a], [b, bottom]]).path_cost((0, 3), (5, 3)) is not None


@pytest.mark.parametrize("filler", [[(3, 2.61), (3, 3.39)], [(3.1, 0), (3.1, 6)], [(3, 2.7), (3, 3.3)]])
def test_a_gap_that_another_wall_all_but_fills_stays_shut(filler):
    assert read([[(3, 0), (3, 2.6)], [(3, 3.4), (3, 6)], filler]).path_cost((0, 3), (5, 3)) is None


def test_a_lamp_on_a_wall_stays_in_its_own_room():
    grid = read([[(2.7, 0), (2.7, 6)]], lights=[{"position": point} for point in points((2.8, 1.5), (2.6, 1.5))])
    assert grid.walls == (Wall((3, 0), (3, 6)),)
    assert [light.at for light in grid.lights] == [(3.1, 1.5), (2.6, 1.5)]


def test_portals_in_one_square_each_get_an_edge_but_a_duplicate_counts_once():
    leaves = [portal((3, 2), (3, 2.5)), portal((3, 2.5), (3, 3)), portal((3, 2.5), (3, 2))]
    grid = read([[(3, 0), (3, 2)], [(3, 3), (3, 6)]], portals=leaves)
    assert [door.edges for door in grid.doors] == [(((3, 2), (3, 3)),), (((3, 3), (3, 4)),)]


def test_an_open_portal_is_a_window_unless_told_otherwise():
    fields = {"walls": [[(3, 0), (3, 6)]], "portals": [portal((3, 2), (3, 3), closed=False)]}
    window, door = read(**fields), read(**fields, open_portals="door")
    assert window.line_of_sight((0, 2), (5, 2))
    assert (window.path_cost((0, 2), (5, 2)), window.doors) == (None, ())
    assert (door.path_cost((0, 2), (5, 2)), door.doors[0].open) == (5, True)
    with pytest.raises(InvalidValueError, match="'window' or 'door'"):
        read(open_portals="arch")


def test_objects_make_the_cells_they_enclose_solid_even_where_they_overlap():
    table, chair = [(0.2, 0.2), (2.8, 0.2), (2.8, 0.9), (0.2, 0.9)], [(2, 0), (3, 0), (3, 2), (2, 2), (2, 0)]
    grid = read(objects=[table, chair], size=(4, 3))
    assert (grid.rows, grid.walls) == (("###.", "..#.", "...."), ())


def test_an_object_that_encloses_no_cell_is_a_wall():
    post, screen = [(0.8, 0.3), (1.2, 0.3), (1.2, 0.7), (0.8, 0.7)], [(2, 2), (5, 2), (5, 5)]
    grid = read(objects=[post, screen])
    assert set(grid.rows) == {"......"}
    assert set(grid.walls) == {Wall((1, 0), (1, 1)), Wall((2, 2), (5, 2)), Wall((5, 2), (5, 5))}


def test_walls_stretch_with_the_picture_when_the_size_is_not_whole():
    grid = read([[(5.4, 0), (5.4, 6)]], size=(5.6, 6))
    assert (grid.width, grid.walls) == (6, (Wall((6, 0), (6, 6)),))


@pytest.mark.parametrize("make", PICTURES)
def test_pictures_are_decoded_up_to_the_limit(make):
    text = base64.b64encode(make(8192, 8192)).decode()
    for image in (text, text.rstrip("="), f"data:image/png;base64,{text}", f"{text[:8]}\n{text[8:]}"):
        assert read(image=image).picture == make(8192, 8192)
    with pytest.raises(FileError, match=r"8,193 x 8,192 pixels, over the limit of 256 MB"):
        read(image=base64.b64encode(make(8193, 8192)).decode())


@pytest.mark.parametrize("image", ["", None, "maps/cave.png"])
def test_a_map_may_have_no_picture(image):
    assert read(image=image, lights=None).picture is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (export(size=(1025, 5)), "1025 x 5 squares; the limit is 1024 x 1024"),
        (export(size=(0, 5)), "0 x 5 squares"),
        (export([[(0, 0), (1e30, 0)]]), "line_of_sight .* limit of 1,000,000 squares"),
        (export([[(0, 0), (float("nan"), 0)]]), "not finite"),
        (export([[(0, 0), (float("-inf"), 0)]]), "not finite"),
        (export([[(0, 0), ("nan", 0)]]), "must be finite"),
        (export([[(0, 0), (1024, 1024)] * 1100], size=(1024, 1024)), "the limit is 4,194,304"),
        (export(lights=[{"position": {"x": 1, "y": 1}, "range": -1}]), "range -1"),
        (export(lights=[{"position": {"x": 1, "y": 1}, "color": "amber"}]), "'amber'"),
        (export(portals=[{"closed": True}]), "bounds"),
        (export(image="bm90IGEgcGljdHVyZQ=="), "not a PNG, JPEG or WebP"),
        (export()[:-9], "truncated"),
        (b'{"name": "troll"}', "resolution"),
        (b'{"a":' + b"[" * 10_000, "limit of 64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_with_the_cause(data, cause):
    with pytest.raises(FileError, match=f"^bad.uvtt: .*{cause}"):
        parse_uvtt(data, "bad.uvtt")
