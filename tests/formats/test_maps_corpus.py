"""Other people's maps, from ../shared/corpus."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from stonegaze import read_map
from stonegaze.errors import FileError
from stonegaze.formats.maps import looks_like_a_map, map_summary, write_map
from stonegaze.formats.placement_ground import Ground

CORPUS = Path(__file__).resolve().parents[3] / "shared" / "corpus"
pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not beside the project")


def each(pattern):
    return pytest.mark.parametrize("path", sorted(CORPUS.glob(pattern)), ids=lambda path: "/".join(path.parts[-2:]))


@each("maps-uvtt/*.dd2vtt")
@pytest.mark.parametrize("doors_open", [False, True])
def test_rooms_are_sealed_and_joined_as_they_were_drawn(path, doors_open):
    """The judge is a flood fill of the file's own lines, at 16 pixels a square."""
    export, grid = json.loads(path.read_bytes()), read_map(path)
    origin, ground = export["resolution"]["map_origin"], Ground(grid)
    shut = [portal["bounds"] for portal in export["portals"] if not (doors_open and portal["closed"])]
    image = Image.new("I", (grid.width * 16, grid.height * 16))
    for line in export["line_of_sight"] + export.get("objects_line_of_sight", []) + shut:
        ImageDraw.Draw(image).line([((p["x"] - origin["x"]) * 16, (p["y"] - origin["y"]) * 16) for p in line], 1, 3)
    pairs = Counter()
    for place, region in enumerate(ground.paths(doors_open=doors_open).regions):
        if region:
            centre = tuple(part * 16 + 8 for part in ground.cell(place))
            if image.getpixel(centre) == 0:
                ImageDraw.floodfill(image, centre, place + 2)
            if image.getpixel(centre) > 1:
                pairs[image.getpixel(centre), region] += 1
    assert len({region for _, region in pairs}) == len(pairs), "a room leaks"
    roomy = [drawn for (drawn, _), cells in pairs.items() if cells > 1]  # a nook in a cave wall may be cut off
    assert len(set(roomy)) == len(roomy), "a way is shut"


@each("maps-uvtt/*.dd2vtt")
def test_universal_vtt_keeps_its_size_lights_and_picture(path, tmp_path):
    export, grid = json.loads(path.read_bytes()), read_map(path)
    assert export["resolution"]["map_size"] == {"x": grid.width, "y": grid.height}
    assert (len(grid.lights), bool(grid.picture)) == (len(export["lights"]), bool(export["image"]))
    write_map(grid, tmp_path / "map.toml")
    assert read_map(tmp_path / "map.toml") == grid


@each("maps-tiled/pytiled/*/map.*")
def test_tiled_encodings_agree(path):
    assert read_map(path, blocking="1-8,48").rows == ("#" * 8, *["." * 8] * 4, ".......#")


def test_tiled_maps_with_pictures():
    dungeon = CORPUS / "maps-tiled/kenney-tiny-dungeon/Tiled/sampleMap.tmx"
    with pytest.raises(FileError, match=r"(?s)nothing blocks.*'Dungeon'.*49 \(x173\)"):
        read_map(dungeon)
    grid = read_map(dungeon, blocking="Dungeon,49-54=floor")
    assert (grid.width, grid.height, grid.rows[0][:3], bool(grid.picture)) == (32, 20, "#.#", True)
    grid = read_map(CORPUS / "maps-tiled/tiled-outside/orthogonal-outside.tmx")
    assert (grid.width, grid.height, grid.rows[10][3], grid.rows[19][30], bool(grid.picture)) == (
        45,
        31,
        "#",
        "w",
        True,
    )


@each("maps-text/donjon/*.json")
def test_a_donjon_dungeon_has_its_rooms_and_doors(path):
    grid = read_map(path)
    for room in filter(None, json.loads(path.read_bytes())["rooms"]):
        for door in (door for side in room.get("doors", {}).values() for door in side):
            assert grid.rows[door["row"]][door["col"]] == {"arch": ".", "portcullis": "p"}.get(door["type"], "+")
    assert grid.width == 51 and 0 < map_summary(grid)["walls"] < grid.width * grid.height


@each("maps-text/movingai/*.map")
def test_moving_ai_routes_can_be_walked(path):
    grid = read_map(path)
    for line in Path(f"{path}.scen").read_text().splitlines()[1:200:20]:
        width, height, x1, y1, x2, y2, length = map(float, line.split()[2:])
        cost = grid.path_cost((int(x1), int(y1)), (int(x2), int(y2)))
        assert (grid.width, grid.height) == (width, height)
        assert length - 1 <= cost <= length * 1.07  # a diagonal costs 1.5 here and 1.41 there


def test_every_angband_vault_is_read_by_the_files_own_legend():
    path = CORPUS / "maps-text/ascii/angband-vault.txt"
    vaults = [re.findall(r"^D:(.*)", text, re.MULTILINE) for text in path.read_text().split("\nname:")[1:]]
    assert len(vaults) == 161
    for number, rows in enumerate(vaults, 1):
        grid = read_map(path, part=number)
        assert (grid.height, len(grid.doors)) == (len(rows), "".join(rows).count("+"))


def test_a_lone_at_sign_is_the_player():
    assert read_map(CORPUS / "maps-text/ascii/libtcod-pillars.txt").rows[10] == "..........#........"


def test_maps_and_only_maps_look_like_maps():
    for path in filter(Path.is_file, CORPUS.rglob("*")):
        if not path.relative_to(CORPUS).parts[0].startswith("maps-") or "licen" in str(path).lower():
            assert not looks_like_a_map(path.read_bytes()), path
        elif path.suffix not in (".png", ".scen"):
            assert looks_like_a_map(path.read_bytes()), path
