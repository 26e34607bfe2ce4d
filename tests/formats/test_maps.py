import json
import subprocess
import sys
from io import BytesIO

import msgspec
import pytest
from PIL import Image

from stonegaze.engine.geometry import Door, Grid, Light, Wall
from stonegaze.errors import FileError
from stonegaze.formats.maps import MapData, looks_like_a_map, map_summary, preview, read_map, write_map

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
        picture=picture("red"),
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
        ("Dear diary, nothing happened.", "found no rows"),
        ('{"name": "troll"}', "has no `resolution`"),
        ('{"name": troll}', "line 1"),
        ("<html><p>A troll</p></html>", "no Tiled `<map>`"),
        ("." * 1025, "limit is 1024 x 1024"),
        (FIELDS, "format = 1"),
        (f"format = 2\n{FIELDS}", "format is 2, .* reads format 1"),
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


def picture(color, size=(8, 4)):
    file = BytesIO()
    Image.new("RGB", size, color).save(file, "PNG")
    return file.getvalue()


def furnished(picture=None):
    return Grid(
        ["+.+f#", "gpFow"],
        [Wall((1, 2), (1, 0), "force"), Wall((0, 0), (4, 0)), Wall((4, 1), (5, 1), "fog")],
        doors=[Door(edges=(((2, 0), (2, 2)),), cells=((0, 0),), open=True), Door()],
        lights=[Light((0.1, 1e-7), 2.5, (1, 2, 3))],
        picture=picture,
    )


@pytest.mark.parametrize("grid", [GRID, Grid(["."]), furnished(), furnished(picture("red"))], ids=str)
def test_a_written_map_reads_back_equal(tmp_path, grid):
    write_map(grid, tmp_path / "carte é.toml")
    assert read_map(tmp_path / "carte é.toml") == grid
    assert [looks_like_a_map(path.read_bytes()) for path in tmp_path.iterdir()] == [True]


def test_a_picture_may_take_a_written_map_past_the_limit_for_text(tmp_path):
    grid = Grid(["."], picture=picture("red") + bytes(25 * 1024 * 1024))
    write_map(grid, tmp_path / "big.toml")
    assert read_map(tmp_path / "big.toml").picture == grid.picture


def test_a_map_that_could_not_be_read_back_is_not_written(tmp_path):
    with pytest.raises(FileError, match=r"cannot be written: .*not a PNG"):
        write_map(Grid(["."], picture=b"junk"), tmp_path / "map.toml")
    assert not list(tmp_path.iterdir())


def test_the_summary_counts_what_stops_a_walker():
    counts = {"walls": 11, "wall_squares": 5, "wall_edges": 6, "doors": 3, "lights": 1}
    assert map_summary(furnished()) == {"width": 5, "height": 2, **counts}


def test_the_preview_lies_over_the_picture_and_does_without_a_damaged_one():
    def middle(grid):
        image = Image.open(BytesIO(preview(grid)))
        return image.getpixel((image.width // 2, image.height // 2))

    assert middle(Grid(["."], picture=picture((0, 90, 0)))) == (0, 90, 0)
    assert middle(Grid(["."], picture=picture("red")[:40])) == middle(Grid(["."])) != middle(Grid(["#"]))
    assert preview(furnished()) != preview(furnished(picture("red")))
    assert Image.open(BytesIO(preview(Grid(["#." * 512])))).width > 2048


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<html><map name='menu'></map><td>Hit Dice:</td></html>",
        "# Troll\n\n| | Troll |\n|---|---|\n| Hit Dice: | 6d8+36 (63 hp) |\n| Speed: | 30 ft. |\n",
        "Troll\nHit Dice........6d8\nSpeed...........30\nAC..............16\n",
        "Troll\nDés de vie : 6d8+36 (63 pv)\nInitiative : +2\n",
        "Troll: CR 5; Large giant; HD 6d8+36; hp 63; Init +2; AC 16, touch 11.",
        "It was a dark night.\n\n...\n\nNobody came.\n-----\n+2\n+4\n",
        '[[creature]]\nname = "Troll"\n',
        '[{"name": "Troll"}]',
        '{"stonegaze": "save", "map": {"doors": [{"cells": []}]}}',
    ],
    ids=lambda text: text[:12],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_other_files_do_not_look_like_maps(text, encoding):
    assert not looks_like_a_map(text.encode(encoding))


def test_the_libraries_are_imported_only_when_needed():
    code = "import stonegaze, sys; assert not {'PIL', 'pytiled_parser'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
