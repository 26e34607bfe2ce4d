import base64
import gzip
import json
import struct
import sys
import zlib
from io import BytesIO

import pytest
from PIL import Image

from stonegaze import read_map
from stonegaze.engine.geometry import Door, Light, Wall
from stonegaze.errors import FileError
from stonegaze.formats.maps import looks_like_a_map

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
IDS = [1, 0, 2 | FLIP_X, 0, 0, 3]
PACKED = struct.pack("<6I", *IDS)
ROWS = ("#.#", "..#")
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def tileset(body="", first='firstgid="1"'):
    size = 'tilewidth="16" tileheight="16" margin="1" spacing="2"'
    return f'<tileset {first} name="set" {size}><image source="art/set.png"/>{body}</tileset>'


def layer(name="Walls", ids=IDS, extra="", body="", data=None):
    data = data or f'<data encoding="csv">{",".join(map(str, ids))}</data>'
    return f'<layer name="{name}" width="3" height="2" {extra}>{body}{data}</layer>'


def tmx(*parts, tiles="", size=(3, 2), extra='orientation="orthogonal"', sets=None):
    head = f'<map {extra} width="{size[0]}" height="{size[1]}" tilewidth="16" tileheight="16">'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{head}{sets or tileset(tiles)}{"".join(parts)}</map>'


def tmj(*layers, **fields):
    layers = [{"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, **found} for found in layers]
    return json.dumps({"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": layers, **fields})


def properties(**values):
    return "<properties>" + "".join(f'<property name="{k}" value="{v}"/>' for k, v in values.items()) + "</properties>"


def objects(*items, name="Things"):
    return f'<objectgroup name="{name}">{"".join(items)}</objectgroup>'


def packed(data, compression=""):
    return f'<data encoding="base64" compression="{compression}">\n {base64.b64encode(data).decode()}\n</data>'


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "level").write_bytes(text.encode(encoding))
        return read_map(tmp_path / "level", **options)

    return read


@pytest.fixture
def art(tmp_path):
    """Tile 1 is red with a green top right quarter; tile 2 is blue."""
    sheet = Image.new("RGB", (36, 18), "white")
    for color, box in ((RED, (1, 1, 17, 17)), (GREEN, (9, 1, 17, 9)), (BLUE, (19, 1, 35, 17))):
        sheet.paste(color, box)
    (tmp_path / "art").mkdir()
    sheet.save(tmp_path / "art/set.png")


def color_at(grid, x, y):
    image = Image.open(BytesIO(grid.picture))
    return image.getpixel((int(x * image.width / grid.width), int(y * image.height / grid.height)))


@pytest.mark.parametrize(
    "text",
    [
        tmx(layer()),
        tmx(layer(data=packed(PACKED))),
        tmx(layer(data=packed(zlib.compress(PACKED), "zlib"))),
        tmx(layer(data=packed(gzip.compress(PACKED), "gzip"))),
        tmx(layer(data="<data>" + "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in IDS) + "</data>")),
        tmx(layer()).replace("\n", '\n<!DOCTYPE map SYSTEM "map.dtd">'),
        tmx(layer(), extra='orientation="isometric"'),
        tmj({"data": IDS, "width": 3.0}, height="2", tilewidth=16.0),
        tmj({"data": IDS, "encoding": "csv", "properties": None}),
        tmj({"data": base64.b64encode(zlib.compress(PACKED)).decode(), "encoding": "base64", "compression": "zlib"}),
        tmj({"type": "group", "name": "Murs", "layers": json.loads(tmj({"name": "a", "data": IDS}))["layers"]}),
    ],
    ids=range(11),
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_encoding_gives_the_same_map(read, text, encoding):
    grid = read(text, encoding)
    assert (grid.rows, grid.picture) == (ROWS, None)
    assert looks_like_a_map(text.encode(encoding))


def test_zstandard(read):
    zstd = pytest.importorskip("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
    assert read(tmx(layer(data=packed(zstd.compress(PACKED), "zstd")))).rows == ROWS
    with pytest.raises(FileError, match="damaged"):
        read(tmx(layer(data=packed(PACKED, "zstd"))))


@pytest.mark.parametrize(
    "part",
    [
        *(layer(name) for name in ("COLLISION", "wall_tops2", "MursExtérieurs", "Walls and doors")),
        layer("a", extra='class="Solid" visible="0"'),
        layer("a", body=properties(Collides="true")),
        layer("a", body=properties(praticable="non")),
        layer("a", body=properties(stonegaze="wall")),
        f'<group name="Walls"><group name="b">{layer("a")}</group></group>',
        layer() + layer("Wall shadows", [1] * 6) + layer("No collision", [1] * 6) + layer("Sol et murs", [1] * 6),
        layer("Sol", [0, 1, 0, 1, 1, 0]) + layer("Walls", [1, 0, 0, 0, 0, 0]),
    ],
    ids=range(11),
)
def test_layers_that_block(read, part):
    assert read(tmx(part)).rows == ROWS


def test_tiles_say_what_they_are(read):
    tiles = (
        f'<tile id="0">{properties(solid=1)}</tile><tile id="1" type="Porte">{properties(collides=1, ouverte=1)}</tile>'
        f'<tile id="2">{properties(terrain="eau")}</tile><tile id="3" class="Torch">{properties(radius=2)}</tile>'
        '<wangsets><wangset name="a"><wangcolor name="Swamp"/><wangtile tileid="4" wangid="0,1,0,1,0,1,0,0"/>'
        "</wangset></wangsets>"
    )
    grid = read(tmx(layer("a", [1, 2, 3, 4, 5, 3]), layer("Bridge", [0, 0, 0, 0, 0, 6]), tiles=tiles))
    assert (grid.rows, grid.lights) == (("#+w", ".~."), (Light((0.5, 1.5), 2),))
    assert grid.doors == (Door(cells=((1, 0),), open=True),)


@pytest.mark.parametrize(
    ("flips", "wall"),
    [(0, ((1, 1), (2, 1))), (FLIP_DIAGONAL, ((1, 1), (1, 2))), (FLIP_DIAGONAL | FLIP_X, ((2, 1), (2, 2)))],
)
def test_collision_shapes_fill_a_cell_or_an_edge_and_turn_with_the_tile(read, flips, wall):
    shapes = ['<object x="2" y="2" width="12" height="12"><ellipse/></object>', '<object width="16" height="3"/>']
    tiles = "".join(f'<tile id="{n}">{objects(shape)}</tile>' for n, shape in enumerate(shapes))
    grid = read(tmx(layer("a", [1, 0, 0, 0, 2 | flips, 0]), tiles=tiles))
    assert (grid.rows, grid.walls) == (("#..", "..."), (Wall(*wall),))


def test_objects_make_walls_doors_windows_and_lights(read):
    things = objects(
        '<object type="wall" x="48" y="0"><polyline points="0,0 0,96"/></object>',
        '<object name="Door 1" x="46" y="16" width="4" height="32"/>',
        '<object name="fenêtre" x="46" y="64" width="4" height="16"/>',
        '<object class="Wall" x="32" y="0" width="16" height="32" rotation="90"/>',
        f'<object name="lumière" x="72" y="8">{properties(portée="2,5", couleur="#ff102030")}<point/></object>',
        '<object type="door" gid="1" x="80" y="96" width="16" height="16"/>',
        '<object name="door trigger" x="0" y="48" width="16" height="16"/>',
    )
    grid = read(tmx(things, size=(6, 6)))
    assert grid.rows == ("##....", *["......"] * 4, ".....+")
    assert grid.doors == (Door(cells=((5, 5),)), Door(edges=(((3, 1), (3, 3)),)))
    assert grid.lights == (Light((4.5, 0.5), 2.5, (16, 32, 48)),)
    assert Wall((3, 4), (3, 5), "glass") in grid.walls
    assert grid.path_cost((2, 2), (4, 2)) is None
    assert grid.edited(doors={1: True}).path_cost((2, 2), (4, 2)) == 2


@pytest.mark.parametrize(
    ("blocking", "rows"),
    [
        ("decor, ete", ROWS),
        ("Décor, été", ROWS),
        ([1, 2, 3], ROWS),
        ("1,2–3", ROWS),
        ([range(1, 4)], ROWS),
        ("set:0-2", ROWS),
        (2, ("..#", "...")),
        (["Décor, été", "2=floor", "3=door"], ("#..", "..+")),
        ({"Décor, été": "water"}, ("w.w", "..w")),
        ("none", ("...", "...")),
    ],
    ids=str,
)
def test_the_option_says_what_blocks(read, blocking, rows):
    assert read(tmx(layer("Décor, été")), blocking=blocking).rows == rows


def test_when_nothing_blocks_the_layers_and_tiles_are_listed(read):
    with pytest.raises(
        FileError, match=r"(?s)level: nothing blocks.*'Cave' \(4 tiles\).*7 \(x3\), 2 \(x1\).*--blocking"
    ):
        read(tmx(layer("Cave", [7, 7 | FLIP_Y, 7, 2, 0, 0])))
    with pytest.raises(FileError, match="no layer 'Cav'; did you mean 'Cave'"):
        read(tmx(layer("Cave")), blocking="Cav")


def test_an_infinite_map_is_cropped_to_its_tiles(read):
    chunks = '<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>'
    chunks += '<chunk x="0" y="0" width="2" height="2">0,1,0,0</chunk>'
    lamp = objects('<object name="lamp" x="8" y="8"/>')
    text = tmx(layer(data=f'<data encoding="csv">{chunks}</data>'), lamp, size=(9999, 1), extra='infinite="1"')
    assert (read(text).rows, read(text).lights) == (("#..", "..#"), (Light((1.5, 1.5)),))
    with pytest.raises(FileError, match="limit is 1024"):
        read(text.replace('x="-2"', 'x="-2000000"'))


def test_external_tilesets_and_templates_in_either_format(read, tmp_path, art):
    (tmp_path / "sets").mkdir()
    tiles = f'<tile id="0">{properties(collides="true")}</tile><tile id="1" type="door"/>'
    (tmp_path / "sets/é.tsx").write_text(tileset(tiles, first="").replace("art/", "../art/"), encoding="utf-16")
    template = {"tileset": {"firstgid": 1, "source": "é.tsx"}, "object": {"gid": 2, "width": 16, "height": 16}}
    (tmp_path / "sets/door.tj").write_text(json.dumps(template))
    door = {"type": "objectgroup", "name": "a", "objects": [{"template": "sets/door.tj", "x": 16, "y": 32}]}
    grid = read(
        tmj({"name": "a", "data": [5, 0, 0, 0, 0, 0]}, door, tilesets=[{"firstgid": 5, "source": "sets\\é.tsx"}])
    )
    assert (grid.rows, color_at(grid, 1.5, 1.5)) == (("#..", ".+."), BLUE)


def test_a_missing_tileset_is_refused_unless_the_option_says_what_blocks(read):
    text = tmx(layer(), sets='<tileset firstgid="1" source="gone.tsx"/>')
    with pytest.raises(FileError, match=r"'gone\.tsx' is missing"):
        read(text)
    assert read(text, blocking="Walls").rows == ROWS


def test_the_picture_is_composed_of_the_visible_tiles(read, art):
    flipped = layer("Walls", [1, 1 | FLIP_X, 1 | FLIP_Y, 1 | FLIP_DIAGONAL, 1 | FLIP_DIAGONAL | FLIP_X, 1])
    veil = f'<group opacity="0.5" offsetx="16">{layer("a", [0, 0, 0, 0, 2, 0])}</group>'
    grid = read(tmx(flipped, layer("b", [2] * 6, 'visible="0"'), veil))
    green = (0.75, 0.25), (1.25, 0.25), (2.75, 0.75), (0.25, 1.75), (1.75, 1.75)
    assert {color_at(grid, *point) for point in green} == {GREEN}
    assert (color_at(grid, 0.25, 0.25), color_at(grid, 2.25, 1.75)) == (RED, (127, 0, 128))


def test_an_image_layer_is_drawn_and_a_damaged_picture_is_no_error(read, art, tmp_path):
    backdrop = '<imagelayer name="a" repeatx="1"><image source="art/set.png" trans="ff0000"/></imagelayer>'
    grid = read(tmx(backdrop, layer(extra='visible="0"'), extra='backgroundcolor="#010203"'))
    assert (color_at(grid, 1.5, 0.5), color_at(grid, 2.5, 0.75)) == (BLUE, (1, 2, 3))
    (tmp_path / "art/set.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    assert read(tmx(backdrop, layer())).picture is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx(layer(), size=(1025, 2)), "1025 x 2 squares; the limit"),
        (tmx(layer(data=packed(zlib.compress(bytes(10**7)), "zlib"))), "limit of 6 tiles, but holds more"),
        (tmj(*[{"width": 1024, "height": 1024, "data": ""}] * 65), "limit of 256 MB"),
        (tmx(layer()).replace("\n", '\n<!DOCTYPE map [<!ENTITY a "aaaa">]>'), "entities"),
        (tmx("<group>" * 70 + "</group>" * 70), "limit of 64"),
        (tmj(extra=json.loads("[" * 70 + "]" * 70)), "limit of 64"),
        (tmx(layer(ids=[1, 2])), "'Walls' .* holds only 2"),
        (tmx(layer(ids=[1, "x", 0, 0, 0, 0])), "damaged tile data"),
        (tmx(layer(data=packed(PACKED, "lzma"))), "unknown compression"),
        (tmx(layer())[:-3], "line 2 is not valid XML"),
        (tmx(layer(), extra='orientation="hexagonal"'), "need squares"),
        (tmx(layer(extra='offsetx="left"')), "offsetx='left'"),
        (tmx(objects('<object name="wall" x="1e30"/>')), "limit of 1,000,000 squares"),
        (tmx(objects('<object template="gone.tx"/>')), "template 'gone.tx' is missing"),
        (tmx(objects(f'<object name="lamp">{properties(radius="far")}</object>')), "'far'"),
        (tmx(layer()).replace(' tileheight="16"', ""), "'tileheight' is missing"),
        (tmj({"data": IDS, "name": 7}), "wrong kind of value"),
        (tileset(), "is a Tiled tileset"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_bad_maps_are_refused_with_the_cause(read, text, cause):
    with pytest.raises(FileError, match=f"level: .*{cause}"):
        read(text)
