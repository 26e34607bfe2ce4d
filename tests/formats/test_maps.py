import json

import msgspec
import pytest

from stonegaze.engine.geometry import Door, Grid, Light, Wall
from stonegaze.errors import FileError
from stonegaze.formats.maps import MapData, read_map

FIELDS = '''
rows = """
    ..#
    .~.
"""
walls = [[[1, 0], [1, 1]], [[1, 1], [1, 2], "door"]]
'''
GRID = Grid(["..#", ".~."], [Wall((1, 0), (1, 1))], doors=[Door(edges=(((1, 1), (1, 2)),))])


def read(tmp_path, text, encoding="utf-8", **options):
    path = tmp_path / "map.txt"
    path.write_bytes(text.encode(encoding))
    return read_map(path, **options)


def test_any_grid_survives_json():
    grid = Grid(
        ["+.+f", "gpFo"],
        [Wall((1, 2), (1, 0), "force"), Wall((0, 0), (4, 0))],
        doors=[Door(edges=(((2, 0), (2, 2)),), cells=((0, 0),), open=True), Door()],
        lights=[Light((0.1, 1.5), 2.5, (1, 2, 3))],
        picture=bytes(range(256)),
    )
    assert msgspec.json.decode(msgspec.json.encode(MapData.of(grid)), type=MapData).to_grid() == grid


def test_absent_fields_are_left_out_since_toml_has_no_null():
    assert msgspec.to_builtins(MapData.of(Grid([".#"]))) == {"rows": (".#",)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_format_is_told_by_content(tmp_path, encoding):
    export = {
        "resolution": {"map_size": {"x": 3, "y": 2}},
        "portals": [{"bounds": [{"x": 1, "y": 0}, {"x": 1, "y": 1}], "closed": False}],
    }
    assert read(tmp_path, "\n" + json.dumps(export), encoding, open_portals="door").doors[0].open
    assert read(tmp_path, f"# A crypt\nformat = 1\n{FIELDS}", encoding) == GRID
    assert read(tmp_path, f'name = "A scenario"\n[map]\n{FIELDS}', encoding) == GRID
    assert read(tmp_path, "\r\n###\r\nf.+ \r\n\r\n", encoding) == Grid(["###", "f.+"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("...\n..", "row 1 has 2 cells"),
        ("..@", r"symbol '@' at \(2, 0\)"),
        ("." * 1025, "limit is 1024 x 1024"),
        (FIELDS, "format = 1"),
        (f"format = 2\n{FIELDS}", "number 1, .* got 2"),
        ('// A crypt\n{"resolution": {"map_size": {}}}', "remove what comes before"),
        (f"format = 1\n{FIELDS}wals = []", "unknown field `wals`"),
        ("format = 1\nrows = [", "not valid TOML"),
        ('format = 1\nmap = "cave.dd2vtt"', "names another file"),
        ('format = 1\nrows = "."\nwalls = [[[0, 0], [0, 99999999]]]', "leaves the 1 x 1 map"),
        ('format = 1\nrows = "."\nlights = [{at = [nan, 0]}]', "light at"),
        ('format = 1\nrows = "."\nlights = [{at = [0, 0], color = [0, 0, 256]}]', "0 to 255"),
        ('format = 1\nrows = "."\npicture = "AAAA"', "not a PNG"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_maps_are_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=f"map.txt: .*{cause}"):
        read(tmp_path, text)
