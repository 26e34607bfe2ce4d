"""A small map in each format, of any size."""

import base64
import io
import json
import struct
import zlib

from PIL import Image


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def picture():
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()).decode()


def rows(width, height):
    return ["#" * width, *[("#..#" * width)[: width - 1] + "#"] * (height - 2), "#" * width]


def uvtt(width=5, height=4, **fields):
    rooms = [(x, y) for x in range(0, width - 3, 4) for y in range(0, height - 3, 4)]
    export = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": width, "y": height}, "pixels_per_grid": 2},
        "line_of_sight": [
            points((x + 3, y + 2), (x + 3, y + 3.1), (x, y + 3), (x, y), (x + 3, y + 1)) for x, y in rooms
        ],
        "objects_line_of_sight": [points((1, 1), (2, 1), (2, 2), (1, 1))],
        "portals": [{"bounds": points((x + 3, y + 1), (x + 3, y + 2)), "closed": True} for x, y in rooms],
        "lights": [{"position": {"x": 1.5, "y": 2.5}, "range": 3, "color": "ffFFEBBF"}],
        "image": picture(),
    }
    return json.dumps(export | fields)


def tile_ids(width, height):
    return [1 + (cell == "#") for row in rows(width, height) for cell in row]


def tmx(width=5, height=4, packed=None, compression="zlib"):
    packed = packed or zlib.compress(struct.pack(f"<{width * height}I", *tile_ids(width, height)))
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<image source="cave.png" width="32" height="16"/>
<tile id="0"><objectgroup><object id="1" x="0" y="0" width="16" height="2"/></objectgroup></tile>
<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<wangsets><wangset name="ground" type="corner"><wangcolor name="Water" color="#00f" tile="0" probability="1"/>
<wangtile tileid="0" wangid="0,1,0,0,0,0,0,0"/></wangset></wangsets></tileset>
<group name="Level" offsetx="0"><layer name="Floor" width="{width}" height="{height}" opacity="1">
<data encoding="base64" compression="{compression}">{base64.b64encode(packed).decode()}</data></layer></group>
<objectgroup name="Walls"><object id="1" x="16" y="16" rotation="30"><polyline points="0,0 16,0 16,32"/></object>
<object id="2" name="torch" x="24" y="24"><properties><property name="radius" value="3"/></properties><point/></object>
<object id="3" type="door" x="32" y="16" width="16" height="16"><ellipse/></object></objectgroup></map>"""


def tmj(width=5, height=4, infinite=False):
    extent = {"x": 0, "y": 0, "width": width, "height": height}
    tiles = extent | {"data": tile_ids(width, height)}
    shapes = [
        {"id": 1, "x": 16, "y": 16, "rotation": 0, "polygon": points((0, 0), (16, 0), (16, 30))},
        {"id": 2, "x": 32, "y": 32, "width": 16, "height": 16, "gid": 2, "type": "door"},
    ]
    wall = {"id": 1, "properties": [{"name": "kind", "type": "string", "value": "wall"}]}
    layers = [
        {"type": "tilelayer", "name": "Ground", **(extent | {"chunks": [tiles]} if infinite else tiles)},
        {"type": "group", "name": "Props", "layers": [{"type": "objectgroup", "name": "Walls", "objects": shapes}]},
    ]
    size = {"tilewidth": 16, "tileheight": 16}
    tileset = {"firstgid": 1, "name": "cave", "tilecount": 2, "columns": 2, "tiles": [wall], **size}
    return json.dumps(extent | size | {"infinite": infinite, "layers": layers, "tilesets": [tileset]})


def donjon(width=5, height=4):
    cells = [[0 if cell == "#" else 2 for cell in row] for row in rows(width, height)]
    return json.dumps({"cell_bit": {"room": 2, "door": 131072}, "cells": cells})


def moving_ai(width=5, height=4):
    return f"type octile\nheight {height}\nwidth {width}\nmap\n" + "\n".join(rows(width, height)).replace("#", "@")


def drawn(width=5, height=4):
    return "The crypt\nT = tree, a-c = water\n\n" + "\n".join(rows(width, height))


def ours(width=5, height=4):
    return f"""format = 1
rows = {json.dumps(rows(width, height))}
walls = [[[2, 1], [2, 2], "glass"]]
doors = [{{ edges = [[[2, 2], [2, 3]]], open = false }}]
lights = [{{ at = [1.5, 1.5], radius = 4, color = [255, 190, 120] }}]
picture = "{picture()}"
"""


MAKERS = (uvtt, tmx, tmj, donjon, moving_ai, drawn, ours)
MAPS = {make.__name__: make() for make in MAKERS} | {
    "infinite": tmj(infinite=True),
    "rulers": "  01234\n0 #####\n1 #.T.+\n2 #####\n| Symbol | Meaning |\n|---|---|\n| `T` | Tree |\n",
    "tsv": "\t\tDST\t\n\tF\tSU\tDPR\n\tF\t\t\n",
}
